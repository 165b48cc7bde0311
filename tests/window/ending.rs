//! However the window is made to go, the game is saved.

use crate::support::desktop::{Desktop, Game, executable};

/// Starts a game, makes a move, ends it in this way, and looks for the saved game.
fn is_saved_after(end: impl FnOnce(&Desktop, &Game)) -> bool {
    let desktop = Desktop::start();
    // A shell's background job ignores Ctrl+C, and the game would inherit that.
    let mut command = desktop.command("env");
    command.arg("--default-signal").arg(executable());
    let mut game = desktop.launch_command(command.args(["play", "--rules", "modern"]));
    game.change_by(|| desktop.keys("space space"));
    end(&desktop, &game);
    assert!(game.wait_for_exit().success());
    desktop
        .run("grep", &["-rlE", "^kostky.(replay|save)", "home"])
        .contains("home")
}

#[test]
#[ignore = "needs Xvfb"]
fn a_signal_saves_the_game() {
    for signal in ["TERM", "INT", "HUP"] {
        assert!(is_saved_after(|_, game| game.process.signal(signal)), "{signal}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
#[cfg(not(feature = "plain-window"))]
fn while_the_disk_fails_closing_the_window_asks_and_a_signal_does_not() {
    let desktop = Desktop::start();
    // A folder in the lock's place makes every write fail.
    std::fs::create_dir_all(desktop.home().join(".lock")).unwrap();
    let mut game = desktop.launch(&[]);
    desktop.keys("F2 alt+F4");
    game.wait_for_text("Quit Anyway");
    game.process.signal("TERM");
    assert!(game.wait_for_exit().success());
}

#[test]
#[ignore = "needs Xvfb"]
#[cfg(not(feature = "plain-window"))]
fn losing_the_x_server_saves_the_game() {
    assert!(is_saved_after(|_, game| drop(game.xdotool("windowkill", ""))));
    assert!(is_saved_after(|desktop, _| desktop.server.signal("TERM")));
}
