//! Five in a row in a real window.

use crate::support::desktop::{Desktop, Game};
use crate::support::wait::{wait_for, wait_until};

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
    // X may give the next window this one's id, which would then not count as new.
    wait_until("the window to go", || desktop.windows("kostky").is_empty());

    let mut game = desktop.launch(&["five"]);
    game.click_text("Continue");
    let ((_, y), (x, _)) = (game.wait_for_text("18"), game.wait_for_text("002"));
    game.click(x + 8, y + 12);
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
    review.wait_for_text("Mistakes: ");
}

/// The stored game, once there is one.
fn finished_game(desktop: &Desktop) -> String {
    wait_for("the game among the replays", || {
        let mut paths = desktop
            .home()
            .join("replays")
            .read_dir()
            .ok()?
            .flatten()
            .map(|file| file.path());
        paths
            .find(|path| path.extension() == Some("psq".as_ref()))
            .map(|path| read(&path))
    })
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_whole_swap2_game_by_keyboard() {
    let desktop = Desktop::start();
    let game = desktop.launch(&["five"]);
    game.wait_for_text("Classic");
    desktop.keys("Down Right Down Down Down Down Down Down Down Right Right Right");
    desktop.keys("Down Down Down Return");
    game.wait_for_text("O, X, O");
    desktop.keys("space Down space Up Right space");
    wait_for_focus(&game, "Play as O");
    desktop.keys("Down Down Return");
    game.wait_for_text("Place X, O");
    desktop.keys("Down space Up Right space");
    wait_for_focus(&game, "Play as O");
    desktop.keys("Return Down space Up Right space Down space Up Right space");
    game.wait_for_text("Rematch");
    assert!(finished_game(&desktop).ends_with("1,Kostky Standard\n"));
}

/// The keys that place a stone are ignored until they have stopped for a moment.
fn wait_for_focus(game: &Game, button: &str) {
    const FOCUS_COLOR: u32 = 0xFFEC80;
    let (x, y) = game.wait_for_text(button);
    wait_until("the focus", || game.picture().at(x - 12, y) == FOCUS_COLOR);
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_whole_swap2_game_by_mouse() {
    let desktop = Desktop::start();
    let game = desktop.launch(&["five"]);
    game.click_text("Classic");
    for level in ["Computer 3", "Computer 4", "Computer 5"] {
        game.click_text(level);
    }
    game.click_text("New Game");
    let left = game.wait_for_text("000").0;
    let ((_, upper), (_, lower)) = (game.wait_for_text("13"), game.wait_for_text("12"));
    let pitch = lower - upper;
    let place = |cells: &[(i32, i32)]| {
        for (x, y) in cells {
            game.click(left + x * pitch + pitch / 2, upper + y * pitch + pitch / 3);
        }
    };
    place(&[(4, 4), (4, 5), (5, 4)]);
    game.click_text("Play as O");
    place(&[(5, 5), (6, 4), (6, 5), (7, 4), (7, 5), (8, 4)]);
    game.click_text("Rematch");
    game.wait_for_text("X, O, X");
    assert!(finished_game(&desktop).ends_with("1,Kostky Standard\n"));
}

fn read(path: &std::path::Path) -> String {
    std::fs::read_to_string(path).unwrap_or_default()
}
