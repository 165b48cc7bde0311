//! File dialogs that go wrong. A script stands in for zenity.

use crate::support::desktop::{Desktop, Game, executable};
use crate::support::wait::wait_until;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// Opens the editor on a new map, with this script as its zenity.
fn editor<'a>(desktop: &'a Desktop, game: &Path, script: &str) -> Game<'a> {
    let zenity = desktop.path("zenity");
    let text = format!("#!/bin/sh\ncase \"$*\" in *--file-selection*) {script};; esac\n");
    std::fs::write(&zenity, text).unwrap();
    std::fs::set_permissions(&zenity, PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = desktop.command(game);
    command.env("PATH", format!("{}:/usr/bin:/bin", desktop.path("").display()));
    let editor = desktop.launch_command(command.env("LANG", "xx_XX.UTF-8").arg("edit"));
    editor.change_by(|| desktop.keys("Down Return"));
    editor
}

#[test]
#[ignore = "needs Xvfb"]
fn a_failed_dialog_or_a_dropped_name_leads_to_the_typed_path() {
    for (script, words) in [("exit 255", "has failed"), ("echo $HOME/12:30.txt", "cannot pass on")] {
        let desktop = Desktop::start();
        let game = editor(&desktop, &executable(), script);
        desktop.keys("ctrl+s");
        game.wait_for_text(words);
        desktop.type_text("12:30.txt");
        desktop.keys("Return");
        wait_until("the file", || desktop.path("12:30.txt").exists());
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn cancel_is_not_a_failure() {
    let desktop = Desktop::start();
    let game = editor(&desktop, &executable(), "exit 1");
    desktop.keys("ctrl+s");
    game.wait_for_text("Not saved");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_dialog_opens_in_a_unicode_locale_even_after_the_executable_is_replaced() {
    let desktop = Desktop::start();
    let copy = desktop.path("kostky");
    std::fs::copy(executable(), &copy).unwrap();
    let _game = editor(&desktop, &copy, "echo $HOME/$(locale charmap).txt");
    std::fs::remove_file(&copy).unwrap();
    desktop.keys("ctrl+s");
    wait_until("the file", || desktop.path("UTF-8.txt").exists());
}
