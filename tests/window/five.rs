//! Five in a row in a real window.

use crate::support::desktop::Desktop;
use crate::support::wait::wait_until;

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and zenity"]
fn a_game_against_a_program_is_killed_continued_saved_and_reviewed() {
    let desktop = Desktop::start();
    let game = desktop.launch(&["five", "_", env!("CARGO_BIN_EXE_kostky")]);
    desktop.keys("Left Up space");
    game.wait_for_text("I11");
    game.wait_for_text("002");
    let games = desktop.home().join("five-games");
    wait_until("both moves are stored", || {
        let mut files = games.read_dir().into_iter().flatten().flatten().map(|file| file.path());
        files.any(|path| path.extension() == Some("txt".as_ref()) && read(&path).ends_with("moves 2\n"))
    });
    drop(game);

    let mut game = desktop.launch(&["five"]);
    game.click_text("Continue");
    let ((_, y), (x, _)) = (game.wait_for_text("18"), game.wait_for_text("002"));
    game.click(x, y + 12);
    game.wait_for_text("A18");
    game.wait_for_text("004");
    desktop.keys("s");
    game.wait_for_text("Again (y/n)?");
    desktop.keys("w");
    let path = desktop.path("má hra.psq");
    desktop.choose_in_dialog(&path);
    game.wait_for_text("Saved as");
    game.focus();
    desktop.keys("n");
    assert!(game.wait_for_exit().success());

    let review = desktop.launch(&["watch", path.to_str().unwrap()]);
    review.wait_for_text("X wins");
    desktop.keys("Left");
    review.wait_for_text("Move 3 of 4");
    review.wait_for_text("Best line");
}

fn read(path: &std::path::Path) -> String {
    std::fs::read_to_string(path).unwrap_or_default()
}
