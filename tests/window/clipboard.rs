//! The clipboard, against xclip.

use super::platform::{inputs_until, open};
use crate::support::desktop::{Desktop, Process, executable};
use crate::support::wait::{wait_for, wait_until};
use kostky::input::{Input, MAX_CLIPBOARD, Request};
use kostky::platform::Platform;
use std::process::Stdio;
use std::time::Duration;

fn paste(platform: &mut Platform) -> String {
    platform.carry_out(Request::Paste);
    loop {
        // With no timeout: the answer itself has to end the sleep.
        for input in platform.wait(None) {
            if let Input::Paste(text) = input {
                return text;
            }
        }
    }
}

/// Another program that holds this text on the clipboard.
fn owner_of(desktop: &Desktop, text: &str) -> Process {
    std::fs::write(desktop.path("copied"), text).unwrap();
    let mut xclip = desktop.command("xclip");
    xclip.args(["-quiet", "-selection", "clipboard", "copied"]);
    let owner = Process::start(xclip.stderr(Stdio::null()));
    wait_until("xclip", || {
        desktop.run("xclip", &["-o", "-selection", "clipboard"]) == text.trim()
    });
    owner
}

#[test]
#[ignore = "needs Xvfb and xclip"]
fn text_is_pasted_from_another_program_within_limits_of_size_and_time() {
    let desktop = Desktop::start();
    let (mut platform, _window) = open(&desktop);
    assert_eq!(paste(&mut platform), "", "nobody has copied anything");
    let owner = owner_of(&desktop, "žluťoučký\nkůň");
    assert_eq!(paste(&mut platform), "žluťoučký\nkůň");

    owner.signal("STOP");
    let from_a_frozen_owner = paste(&mut platform);
    owner.signal("KILL");
    assert_eq!(from_a_frozen_owner, "");

    // xclip sends so much in parts.
    let long = "0123456789".repeat(500_000);
    let _owner = owner_of(&desktop, &long);
    for _ in 0..2 {
        assert!(paste(&mut platform) == long[..MAX_CLIPBOARD]);
    }
}

#[test]
#[ignore = "needs Xvfb and xclip"]
fn a_text_field_pastes_and_copies() {
    let desktop = Desktop::start();
    let _owner = owner_of(&desktop, " first line\r\nsecond line");
    // With no dialog program, a path is typed.
    let game = desktop.launch_command(desktop.command(executable()).env("PATH", desktop.home()).arg("edit"));
    desktop.keys("Down Return ctrl+s");
    game.wait_for_text("Cancel");
    desktop.keys("ctrl+v");
    game.wait_for_text("first line");
    desktop.keys("s ctrl+c");
    wait_until("the copied text", || {
        desktop.run("xclip", &["-o", "-selection", "clipboard"]) == "first lines"
    });
}

#[test]
#[ignore = "needs Xvfb and xclip"]
fn copied_text_reaches_another_program_and_this_one() {
    let desktop = Desktop::start();
    let (mut platform, _window) = open(&desktop);
    for text in ["kůň".to_owned(), "x".repeat(MAX_CLIPBOARD)] {
        platform.carry_out(Request::Copy(text.clone()));
        assert!(paste(&mut platform) == text);
        let file = std::fs::File::create(desktop.path("pasted")).unwrap();
        let mut xclip = Process::start(
            desktop
                .command("xclip")
                .args(["-o", "-selection", "clipboard"])
                .stdout(file),
        );
        wait_for("xclip", || {
            platform.wait(Some(Duration::from_millis(10)));
            xclip.0.try_wait().unwrap()
        });
        assert!(std::fs::read_to_string(desktop.path("pasted")).unwrap() == text);
    }
    desktop.keys("ctrl+v");
    inputs_until(&mut platform, Input::Shortcut('V'));
}
