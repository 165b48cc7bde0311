//! Where the games of both kinds are kept, and what their files' names say.
//!
//! A name has all that a list or a graph needs, so ten thousand games need no reading:
//!
//! - `MILLISECONDS-RANDOM-RULES-MODE-BOARDS-ROWS-SCORE-TICKS-PIECES-PIECESHASH-MAPHASH-STATE-HELP.txt`
//!   for falling blocks, which in format 1 ended after the rows;
//! - `MILLISECONDS-RANDOM-five-MOVES-OWINS-XWINS.txt` for a series of five in a row, which in format 1
//!   ended after the random part, and the same with `.psq` for one of its games.

use crate::blocks::{Ending, Game, Mode, Replay, RuleSet};
use crate::os::folder::Folder;
use crate::os::store;
use crate::play::recording::Recording;
use crate::text::Text;
use crate::tr;
use std::str::Split;

pub const FINISHED: &str = "replays";
pub const UNFINISHED_BLOCKS: &str = "unfinished";
pub const UNFINISHED_SERIES: &str = "five-games";

pub const GIVE_UP_QUESTION: Text = tr!("Give up this game? It stays among the replays, but cannot be continued.");

/// In the order of [`State`].
const STATES: [&str; 3] = ["open", "ended", "cleared"];
/// For a game that was not assisted, and for one that was.
const HELP: [&str; 2] = ["alone", "helped"];

#[derive(Clone)]
pub struct StoredGame {
    pub folder: &'static str,
    pub name: String,
    /// When it was last saved. `None` if the player has renamed the file.
    pub saved_millis: Option<u64>,
    pub summary: Summary,
}

#[derive(Clone, Copy)]
pub enum Summary {
    Blocks(BlocksSummary),
    Five(FiveSummary),
    /// The name says nothing.
    Unknown,
}

#[derive(Clone, Copy)]
pub struct BlocksSummary {
    pub rules: RuleSet,
    pub mode: Mode,
    pub boards: u32,
    /// Over all the boards.
    pub lines: u32,
    /// `None` for a name from format 1.
    pub figures: Option<Figures>,
}

/// Of the first board.
#[derive(Clone, Copy)]
pub struct Figures {
    pub score: u64,
    pub ticks: u32,
    pub pieces: u32,
    /// Each is a [`short_hash`].
    pub pieces_hash: u32,
    pub map_hash: u32,
    pub state: State,
    pub assisted: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Open,
    /// By a top-out or by giving up.
    Ended,
    /// The mode's goal was reached.
    Cleared,
}

#[derive(Clone, Copy)]
pub struct FiveSummary {
    pub moves: u32,
    /// The series' score, for O and X.
    pub wins: [u32; 2],
}

/// The part of a pieces' or a map's hash that a name holds.
pub fn short_hash(hash: u64) -> u32 {
    (hash >> 32) as u32
}

impl Figures {
    pub fn of(replay: &Replay) -> Figures {
        let game: &Game = replay.boards[0].game();
        Figures {
            score: game.score(),
            ticks: game.ticks(),
            pieces: game.pieces_locked(),
            pieces_hash: short_hash(game.setup().pieces_hash()),
            map_hash: short_hash(game.setup().map_hash()),
            state: match game.ending() {
                None => State::Open,
                Some(Ending::Finished) => State::Cleared,
                Some(_) => State::Ended,
            },
            assisted: replay.assisted,
        }
    }

    fn read(parts: &mut Parts) -> Option<Figures> {
        Some(Figures {
            score: parts.next()?.parse().ok()?,
            ticks: number(parts, 10)?,
            pieces: number(parts, 10)?,
            pieces_hash: number(parts, 16)?,
            map_hash: number(parts, 16)?,
            state: [State::Open, State::Ended, State::Cleared][place_in(&STATES, parts.next()?)?],
            assisted: place_in(&HELP, parts.next()?)? == 1,
        })
    }
}

/// A new name for a block game's file, without its folder.
pub fn blocks_name(replay: &Replay) -> String {
    let setup = replay.setup();
    let lines: u32 = replay.boards.iter().map(|board| board.game().lines()).sum();
    let figures = Figures::of(replay);
    format!(
        "{}-{}-{}-{}-{lines}-{}-{}-{}-{:x}-{:x}-{}-{}.txt",
        store::stamp(),
        setup.rules.set.name(),
        setup.mode.name(),
        replay.boards.len(),
        figures.score,
        figures.ticks,
        figures.pieces,
        figures.pieces_hash,
        figures.map_hash,
        STATES[figures.state as usize],
        HELP[usize::from(figures.assisted)],
    )
}

/// A new name for a five-in-a-row file, without its folder and its extension.
pub fn five_name(FiveSummary { moves, wins: [o, x] }: FiveSummary) -> String {
    format!("{}-five-{moves}-{o}-{x}", store::stamp())
}

type Parts<'a> = Split<'a, char>;

fn number(parts: &mut Parts, radix: u32) -> Option<u32> {
    u32::from_str_radix(parts.next()?, radix).ok()
}

fn place_in(words: &[&str], word: &str) -> Option<usize> {
    words.iter().position(|&known| known == word)
}

impl Summary {
    fn read(parts: &mut Parts) -> Option<Summary> {
        let _random = parts.next()?;
        Some(match parts.next()? {
            "five" => Summary::Five(FiveSummary {
                moves: number(parts, 10)?,
                wins: [number(parts, 10)?, number(parts, 10)?],
            }),
            rules => Summary::Blocks(BlocksSummary {
                rules: RuleSet::ALL[place_in(&RuleSet::NAMES, rules)?],
                mode: Mode::ALL[place_in(&Mode::NAMES, parts.next()?)?],
                boards: number(parts, 10)?,
                lines: number(parts, 10)?,
                figures: Figures::read(parts),
            }),
        })
    }
}

impl StoredGame {
    fn new(folder: &'static str, name: String) -> StoredGame {
        let (stem, _extension) = name.rsplit_once('.').unwrap_or_default();
        let mut parts = stem.split('-');
        StoredGame {
            folder,
            saved_millis: parts.next().and_then(|millis| millis.parse().ok()),
            summary: Summary::read(&mut parts).unwrap_or(Summary::Unknown),
            name,
        }
    }

    /// Its name in the store.
    pub fn file(&self) -> String {
        format!("{}/{}", self.folder, self.name)
    }
}

/// The games in one of the three folders, newest first.
pub fn list(store: &Folder, folder: &'static str) -> Vec<StoredGame> {
    let mut games = Vec::new();
    for name in store.list(folder) {
        games.push(StoredGame::new(folder, name));
    }
    games
}

/// It only looks: a file that cannot be read is left as it is.
pub fn read_replay(store: &Folder, file: &str) -> Option<Replay> {
    match Recording::load(&store.path(file)).ok()? {
        Recording::Blocks(replay) => Some(replay),
        Recording::Five(_) => None,
    }
}

/// All that can be continued, newest first.
pub fn unfinished(store: &mut Folder) -> Vec<StoredGame> {
    let mut games = list(store, UNFINISHED_BLOCKS);
    for series in list(store, UNFINISHED_SERIES) {
        let place = games.partition_point(|game| game.name > series.name);
        games.insert(place, series);
    }
    games
}
