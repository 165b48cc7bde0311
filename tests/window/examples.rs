//! The lesson's programs in real windows. `cargo test` builds them if all its arguments follow `--`.

use crate::support::desktop::{Desktop, Game, executable};

fn launch<'a>(desktop: &'a Desktop, name: &str) -> Game<'a> {
    let program = executable().with_file_name("examples").join(name);
    desktop.launch_titled(name, &mut desktop.command(program))
}

#[test]
#[ignore = "needs Xvfb"]
fn the_square_has_its_own_title_moves_and_closes() {
    let desktop = Desktop::start();
    let mut square = launch(&desktop, "square");
    assert_eq!(square.xdotool("getwindowname", ""), "Square");
    square.change_by(|| desktop.keys("Right"));
    desktop.keys("alt+F4");
    assert!(square.wait_for_exit().success());
}

#[test]
#[ignore = "needs Xvfb"]
fn the_snake_is_lost_started_again_and_quit() {
    let desktop = Desktop::start();
    let mut snake = launch(&desktop, "snake");
    snake.wait_for_text("Press an arrow");
    desktop.keys("Up");
    snake.wait_for_text("Game over");
    desktop.keys("Return");
    snake.wait_for_text("Press an arrow");
    desktop.keys("Escape");
    assert!(snake.wait_for_exit().success());
}
