//! The whole game in a real window, played by xdotool and read off the screen.

use crate::support::desktop::{Desktop, Game, executable};
use crate::support::wait::wait_until;
use std::path::PathBuf;

fn write_pieces(desktop: &Desktop, name: &str, text: &str) -> PathBuf {
    let path = desktop.path(name);
    std::fs::write(&path, text).unwrap();
    path
}

/// From the main menu, presses the Load Objects screen's own button.
fn ask_for_pieces(desktop: &Desktop, game: &Game) {
    game.click_text("Load Objects");
    game.wait_for_text("Return");
    desktop.keys("Return");
}

#[test]
#[ignore = "needs Xvfb"]
fn falling_blocks_are_played_to_the_end_and_esc_quits() {
    let desktop = Desktop::start();
    let mut game = desktop.launch(&["play", "--rules", "modern", "--seed", "1"]);
    wait_until("the game to be lost", || {
        desktop.keys("Left Up Right space");
        game.picture().find_text("Watch Replay").is_some()
    });
    desktop.keys("Escape");
    assert!(game.wait_for_exit().success());
}

#[test]
#[ignore = "needs Xvfb"]
fn five_in_a_row_is_lost_to_an_external_program() {
    let desktop = Desktop::start();
    std::fs::copy(executable(), desktop.path("pbrain-copy.exe")).unwrap();
    let game = desktop.launch(&["five", "_", "./pbrain-copy.exe"]);
    let mut rng = fastrand::Rng::with_seed(1);
    wait_until("the game to be lost", || {
        let arrow = ["Up", "Left", "Down", "Right"][rng.usize(..4)];
        desktop.keys(&format!("space {arrow} {arrow} {arrow}"));
        game.picture().find_text("wins").is_some()
    });
    assert_eq!(game.picture().find_text("Forfeit"), None);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_mouse_works_after_a_resize() {
    let desktop = Desktop::start();
    let mut game = desktop.launch(&[]);
    let before = game.wait_for_text("End Game");
    game.resize(700, 500);
    wait_until("the new layout", || {
        game.picture().find_text("End Game").is_some() && game.wait_for_text("End Game") != before
    });
    game.click_text("Load Map");
    game.click_text("Return");
    game.click_text("End Game");
    assert!(game.wait_for_exit().success());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_pauses_when_the_focus_goes_and_closes_with_its_window() {
    let desktop = Desktop::start();
    let mut game = desktop.launch(&["play"]);
    game.xdotool("windowminimize", "");
    wait_until("the window to hide", || !game.is_shown());
    game.focus();
    game.wait_for_text("Paused");
    desktop.keys("alt+F4");
    assert!(game.wait_for_exit().success());
}

#[test]
#[ignore = "needs Xvfb and zenity"]
fn pieces_are_loaded_through_the_systems_dialog() {
    let desktop = Desktop::start();
    let game = desktop.launch(&[]);
    ask_for_pieces(&desktop, &game);
    desktop.choose_in_dialog(&write_pieces(
        &desktop,
        "two $(pieces).txt",
        "2\n\n2 1\n##\n\n2 2\n##\n#.\n",
    ));
    game.wait_for_text("two $(pieces).txt (2)");
}

#[test]
#[ignore = "needs Xvfb"]
fn every_notch_of_the_wheel_counts() {
    let desktop = Desktop::start();
    let game = desktop.launch(&[]);
    game.click_text("Classic");
    game.wait_for_text("As in KSirtet");
    desktop.xdotool("click 4");
    game.wait_for_text("Hold, five previews");
}

mod unix {
    use super::*;

    #[test]
    fn with_no_display_the_error_is_one_line() {
        let output = std::process::Command::new(executable())
            .env_remove("DISPLAY")
            .output()
            .unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(
            error.starts_with("kostky: cannot open a window: ") && error.lines().count() == 1,
            "{error}"
        );
        assert_eq!(output.status.code(), Some(1));
    }

    #[test]
    #[ignore = "needs Xvfb"]
    fn with_no_dialog_program_the_path_is_typed() {
        let desktop = Desktop::start();
        let game = desktop.launch_command(desktop.command(executable()).env("PATH", desktop.home()));
        ask_for_pieces(&desktop, &game);
        game.wait_for_text("Cancel");
        desktop.type_text(write_pieces(&desktop, "One.txt", "1\n\n3 1\n###\n").to_str().unwrap());
        desktop.keys("Return");
        game.wait_for_text("One.txt (1)");
    }

    #[test]
    #[ignore = "needs Xvfb and zenity"]
    fn a_dialog_can_be_cancelled_and_does_not_outlive_the_game() {
        let desktop = Desktop::start();
        let mut game = desktop.launch(&[]);
        ask_for_pieces(&desktop, &game);
        let first = desktop.dialog();
        desktop.keys("Escape");
        wait_until("the dialog to close", || !first.is_shown());
        game.focus();
        wait_until("another dialog", || {
            game.xdotool("key --window", "Return");
            !desktop.windows("zenity").is_empty()
        });
        game.process.0.kill().unwrap();
        game.wait_for_exit();
        wait_until("the dialog to go with the game", || {
            desktop.windows("zenity").is_empty()
        });
    }

    #[test]
    #[ignore = "needs Xvfb"]
    fn the_systems_language_is_spoken() {
        let desktop = Desktop::start();
        let game = desktop.launch_command(desktop.command(executable()).env("LANG", "cs_CZ.UTF-8"));
        game.wait_for_text("Nastavení");
    }

    #[test]
    #[ignore = "needs Xvfb"]
    #[cfg(not(feature = "plain-window"))]
    fn the_menu_and_a_pause_do_not_wake_the_process() {
        let desktop = Desktop::start();
        for (arguments, words) in [(&[][..], "Load Map"), (&["play"], "Paused")] {
            let game = desktop.launch(arguments);
            desktop.keys("p");
            game.wait_for_text(words);
            let naps = || {
                let status = std::fs::read_to_string(format!("/proc/{}/status", game.process.0.id())).unwrap();
                let count = status
                    .lines()
                    .find(|line| line.starts_with("voluntary_ctxt_switches"))
                    .unwrap();
                status.contains("(sleeping)").then(|| count.to_owned())
            };
            wait_until("a second of unbroken sleep", || {
                let before = naps();
                std::thread::sleep(std::time::Duration::from_secs(1));
                before.is_some() && naps() == before
            });
        }
    }
}
