//! The block game's screens, played through `App` with no window.

mod again;
mod editor;
mod feel;
mod flows;
mod gamepads;
mod library;
mod looks;
mod monkey;
mod nothing_lost;
mod practice;
mod progress;
mod quiet;
mod slips;
mod storage;
mod typed_files;

use crate::support::player::Player;
use kostky::app::Start;
use kostky::blocks::piece::piece_set;
use kostky::blocks::{Bitmap, Replay, RuleSet, Setup};
use kostky::game_loop::Pace;
use kostky::game_loop::Program;
use kostky::input::{DialogAnswer, Input, Key, Request};
use std::fs;
use std::path::PathBuf;

/// The ticks before a timed game alone starts.
const COUNTDOWN: u32 = 91;

/// A game with only this piece, such as `##/##`.
fn only(set: RuleSet, piece: &str) -> Setup {
    Setup {
        pieces: piece_set(vec![Bitmap::from_line(piece).unwrap()]),
        ..Setup::standard(set, 1)
    }
}

fn files_in(player: &Player, folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(player.home().join(folder)).into_iter().flatten();
    entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|end| end == "txt"))
        .collect()
}

/// Presses Esc, and reads the one game that was stored in this folder.
fn stored_game(player: &mut Player, folder: &str) -> Replay {
    player.tap(Key::Esc);
    let [file] = &files_in(player, folder)[..] else {
        panic!("not just one file in {folder}")
    };
    Replay::parse(&fs::read_to_string(file).unwrap()).unwrap()
}

/// Starts a game with these lines in the settings file.
fn with_settings(lines: &str, start: Start) -> Player {
    let first = Player::new(Start::Menu);
    fs::create_dir_all(first.home()).unwrap();
    fs::write(first.home().join("settings.txt"), format!("kostky settings 1\n{lines}")).unwrap();
    first.another(start)
}

/// Drops pieces until the game ends, and lets its last screen settle.
fn lose(player: &mut Player) {
    for _ in 0..40 {
        player.tap(Key::Space);
    }
    player.wait(60);
    player.expect("Game Over");
}
