//! Two real windows play each other on loopback.

use crate::support::desktop::Desktop;
use crate::support::wait::{wait_for, wait_until};
use std::net::TcpListener;

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn two_windows_play_a_match() {
    let desktop = Desktop::start();
    let port = TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port()
        .to_string();
    let host = desktop.launch(&["host", "--rules", "modern", "--listen", "127.0.0.1", "--port", &port]);
    host.resize(640, 480);
    host.xdotool("windowmove", "0 0");
    let mut command = desktop.command(env!("CARGO_BIN_EXE_kostky"));
    let mut guest = desktop.launch_command(command.env("KOSTKY_HOME", desktop.path("guest")));
    guest.resize(640, 480);
    guest.xdotool("windowmove", "638 400");
    guest.settled_picture();
    guest.click_text("Join");
    guest.click_text("Address:");
    guest.wait_for_text("Cancel");
    desktop.type_text(&format!("localhost:{port}"));
    desktop.keys("Return Up Return");
    guest.wait_for_text("Connected to");

    host.wait_for_text("Player 2");
    host.focus();
    host.click_text("Start");
    // The guest's window has lost the focus, and plays on all the same.
    wait_until("the host to top out", || {
        desktop.keys("space");
        desktop.home().join("replays").exists()
    });
    guest.wait_for_text("Player 2 wins");
    host.wait_for_text("Player 2 wins");
    let replay = |home: std::path::PathBuf| {
        let is_replay = |path: &std::path::PathBuf| path.extension().is_some_and(|extension| extension == "txt");
        let find = || {
            home.join("replays")
                .read_dir()
                .ok()?
                .flatten()
                .map(|file| file.path())
                .find(is_replay)
        };
        std::fs::read(wait_for("the replay", find)).unwrap()
    };
    assert_eq!(replay(desktop.home()), replay(desktop.path("guest")));

    drop(host);
    guest.wait_for_text("Lost the host");
    guest.focus();
    desktop.keys("Escape");
    assert!(guest.wait_for_exit().success());
}
