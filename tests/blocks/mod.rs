//! The falling-block engine and its files, with no screen.

mod bot;
mod coach;
mod files;
mod fumen;
mod library;
mod locking;
mod modes;
mod practice;
mod replays;
mod rotation;
mod rules;
mod statistics;
mod tbp;
mod versus;

use fastrand::Rng;
use kostky::blocks::piece::piece_set;
use kostky::blocks::{Action, Bitmap, Event, Game, GameInput, Lock, Mode, RuleSet, Setup};

const I: &str = "####";
const O: &str = "##/##";
const T: &str = ".#./###";

/// One kind of piece over a 10x20 map whose bottom rows are given, top first.
fn setup(set: RuleSet, piece: &str, bottom: &[&str]) -> Setup {
    let rows = [vec![".........."; 20 - bottom.len()], bottom.into()].concat();
    let mut setup = Setup::standard(set, 1);
    setup.rules.random_rotation = false;
    Setup {
        pieces: piece_set(vec![bitmap(piece)]),
        map: Some(bitmap(&rows.join("/"))),
        ..setup
    }
}

fn bitmap(line: &str) -> Bitmap {
    Bitmap::from_line(line).unwrap()
}

/// Plays the letters of a replay's stream, with `_` for a soft drop to the floor. The answer is the last lock.
fn play(game: &mut Game, letters: &str) -> Option<Lock> {
    let mut last = None;
    for letter in letters.chars() {
        while letter == '_' && !game.is_grounded() {
            game.apply(GameInput::Act(Action::SoftDrop));
        }
        if let Some(Event::Locked(lock)) = "LRDXCAHFlr"
            .find(letter)
            .and_then(|at| game.apply(GameInput::Act(Action::ALL[at])))
        {
            last = Some(lock);
        }
    }
    last
}

fn wait(game: &mut Game, ticks: u32) {
    for _ in 0..ticks {
        game.apply(GameInput::Tick);
    }
}

fn random_bitmap(rng: &mut Rng, width: usize, height: usize) -> Bitmap {
    let mut rows: Vec<u16> = (0..height).map(|_| rng.u16(..) >> (16 - width)).collect();
    rows[rng.usize(..height)] |= 1 << rng.usize(..width);
    Bitmap { width, rows }
}

/// Any rules, mode and level; half the time with odd pieces, and half the time on an odd map.
pub fn random_setup(rng: &mut Rng) -> Setup {
    loop {
        let mut setup = Setup::standard(RuleSet::ALL[rng.usize(..3)], rng.u64(..));
        setup.mode = Mode::ALL[rng.usize(..Mode::ALL.len())];
        setup.level = rng.u32(1..=20);
        if rng.bool() {
            let most = [2, 4, 16][rng.usize(..3)];
            let sizes: Vec<_> = (0..rng.usize(1..6))
                .map(|_| (rng.usize(1..=most), rng.usize(1..=most)))
                .collect();
            setup.pieces = piece_set(
                sizes
                    .into_iter()
                    .map(|(width, height)| random_bitmap(rng, width, height))
                    .collect(),
            );
        }
        if rng.bool() {
            let (width, height) = (rng.usize(4..=16), rng.usize(4..=40));
            let mut map = random_bitmap(rng, width, height);
            map.rows[..height * 2 / 3].fill(0);
            setup.map = Some(map);
        }
        if setup.check().is_ok() {
            return setup;
        }
    }
}

pub fn random_input(rng: &mut Rng) -> GameInput {
    match rng.u32(..200) {
        0 => GameInput::Garbage(rng.u8(1..=4)),
        1..100 => GameInput::Tick,
        _ => GameInput::Act(Action::ALL[rng.usize(..Action::ALL.len())]),
    }
}

/// Damages a text in a few random places, for each of the fuzzing rounds.
fn for_each_mutation(text: &str, mut check: impl FnMut(&str)) {
    let mut rng = Rng::with_seed(text.len() as u64);
    for _ in 0..crate::support::rounds("KOSTKY_FUZZ_ROUNDS", 2000) {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..bytes.len());
            let end = bytes.len().min(at + rng.usize(..24));
            let insertions: [&[u8]; 10] = [
                b"#",
                b".",
                b"%",
                b"\n",
                b" ",
                b"\r",
                b"0",
                b"99999999999999999999",
                b"\xef\xbb\xbf",
                b"/",
            ];
            match rng.u32(..4) {
                0 => bytes[at] = rng.u8(..),
                1 => {
                    bytes.splice(at..at, insertions[rng.usize(..insertions.len())].iter().copied());
                }
                2 => {
                    bytes.splice(at..at, bytes[at..end].to_vec());
                }
                _ => {
                    bytes.drain(at.max(1)..end.max(1));
                }
            }
        }
        check(&String::from_utf8_lossy(&bytes));
    }
}
