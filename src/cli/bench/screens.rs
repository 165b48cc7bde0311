//! Times the drawing of each screen, reached as a player would reach it.

use super::timing::time;
use crate::app::{App, Start};
use crate::blocks::bot::{Driver, Level};
use crate::blocks::versus::MAX_BOARDS;
use crate::blocks::{RecordedGame, Replay, RuleSet, Setup};
use crate::cli::args::Failure;
use crate::five::psq::Record;
use crate::game_loop::{Pace, Program};
use crate::gfx::Canvas;
use crate::input::{Button, Input, Key};
use crate::play::player::Player;
use crate::play::recording::Recording;
use crate::text::{Language, Text};
use std::path::Path;
use std::time::Duration;

/// The canvases of a 640x480 window and of a 3840x2160 one, which enlarges its pixels six times.
const CANVASES: [(i32, i32); 2] = [(640, 480), (640, 360)];

const MORE: &str = "Editor, Versus, Network and More";
/// The buttons that lead from the menu to each screen. Join is left out, as it opens a socket.
const ROUTES: &[&[&str]] = &[
    &["Load Objects"],
    &["Load Objects", "Edit"],
    &["Load Map"],
    &["Campaign"],
    &[MORE],
    &[MORE, "Game Modes"],
    &[MORE, "Practice"],
    &[MORE, "Versus"],
    &["Host"],
    &["Five in a Row"],
    &[MORE, "High Scores"],
    &[MORE, "Replays"],
    &["Settings"],
    &["Settings", "Configure Keys"],
];

pub fn run(five: Record) -> Result<(), Failure> {
    // Not the player's own data, which a benchmark must neither show nor change.
    let home = std::env::temp_dir().join(format!("kostky-bench-{:x}", fastrand::u64(..)));
    let result = visit_all(&home, five);
    let _ = std::fs::remove_dir_all(&home);
    result
}

fn visit_all(home: &Path, five: Record) -> Result<(), Failure> {
    let setup = Setup::standard(RuleSet::Modern, 1);
    let mut board = RecordedGame::new(setup.clone().into());
    let mut driver = Driver::new(Level::STRONGEST, 0);
    for _ in 0..16 {
        driver.play_piece(&mut board, &|| false);
    }
    let solo = Replay::solo(board.clone());
    let ten = Replay::of_match(vec![board; MAX_BOARDS], vec![String::new(); MAX_BOARDS]);
    let direct = [
        ("play", Start::Play(setup.clone()), Key::Space),
        (
            "four-boards",
            Start::Versus(setup, vec![Player::Human; 4], Default::default()),
            Key::Space,
        ),
        ("ten-boards", Start::Watch(Recording::Blocks(ten)), Key::End),
        (
            "five-play",
            Start::Five(Some([Player::Human, Player::Human])),
            Key::Space,
        ),
        ("five-review", Start::Watch(Recording::Five(five)), Key::End),
    ];
    for (name, start, key) in direct {
        let mut app = App::new(start, home.into(), Language::ENGLISH);
        for _ in 0..8 {
            app.handle(Input::KeyDown(key));
            app.handle(Input::KeyUp(key));
        }
        time_drawing(name, &mut app);
    }
    let mut app = App::new(Start::Watch(Recording::Blocks(solo)), home.into(), Language::ENGLISH);
    time_drawing("replay", &mut app);
    click(&mut app, "Review")?;
    while app.pace() != Pace::Resting {
        std::thread::sleep(Duration::from_millis(10));
        app.tick();
    }
    time_drawing("review", &mut app);
    time_drawing("menu", &mut App::new(Start::Menu, home.into(), Language::ENGLISH));
    for route in ROUTES {
        let mut app = App::new(Start::Menu, home.into(), Language::ENGLISH);
        for button in *route {
            click(&mut app, button)?;
        }
        time_drawing(
            &route
                .join(" ")
                .replace(MORE, "More")
                .to_ascii_lowercase()
                .replace(' ', "-"),
            &mut app,
        );
    }
    Ok(())
}

fn click(app: &mut App, button: &str) -> Result<(), Text> {
    app.wait_for_disk();
    let written = app
        .draw_and_read(&mut Canvas::new(480, 360))
        .into_iter()
        .rfind(|written| written.text == button);
    let place = written
        .ok_or_else(|| Text::plain(format_args!("there is no button '{button}'")))?
        .rect;
    app.handle(Input::PointerDown(Button::Left, (place.x, place.y + place.h / 2)));
    // Some screens open only once a file has been read.
    app.wait_for_disk();
    Ok(())
}

fn time_drawing(name: &str, app: &mut App) {
    for (width, height) in CANVASES {
        let mut canvas = Canvas::new(width, height);
        app.handle(Input::Resize(width, height));
        time(&format!("draw-{name}-{width}x{height}"), &mut || app.draw(&mut canvas));
    }
}
