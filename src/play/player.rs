//! Who takes a side or a board.

use crate::blocks::bot::{Level, Speed};
use crate::text::Text;
use crate::{join, tr};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// Both computer players have the levels 1 to this.
pub const STRONGEST: u8 = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    Human,
    Cpu(u8),
    /// A level at a speed of the player's choice; falling blocks only.
    PacedCpu(u8, Speed),
    /// An external program.
    Program(PathBuf),
}

impl Player {
    /// Reads `_`, `cpu`, `cpu:1` to `cpu:5`, those with a speed as in `cpu:3@1.5`, or a path.
    /// `None` is a level or speed that does not exist.
    pub fn parse(word: &OsStr) -> Option<Player> {
        let text = word.to_string_lossy();
        if let Some((cpu, speed)) = text.split_once('@')
            && let Player::Cpu(level) = Player::parse(cpu.as_ref())?
        {
            return Some(Player::PacedCpu(level, Speed::parse(speed)?));
        }
        if let Some(level) = text.strip_prefix("cpu:") {
            return match level.parse() {
                Ok(level @ 1..=STRONGEST) => Some(Player::Cpu(level)),
                _ => None,
            };
        }
        match &*text {
            "_" => Some(Player::Human),
            "cpu" => Some(Player::Cpu(STRONGEST)),
            _ => Some(Player::Program(word.into())),
        }
    }

    /// What a screen offers: a human, the levels, and the `program` that was last picked.
    pub fn choices(program: Option<&Player>) -> Vec<Player> {
        let mut choices = vec![Player::Human];
        for level in 1..=STRONGEST {
            choices.push(Player::Cpu(level));
        }
        choices.extend(program.cloned());
        choices
    }

    pub fn name(&self) -> Text {
        match self {
            Player::Human => tr!("Human"),
            Player::Cpu(level) => tr!("Computer {}"; level),
            Player::PacedCpu(level, speed) => join!("{} @{}"; Player::Cpu(*level).name(), speed.to_string()),
            Player::Program(path) => Text::plain(path.file_name().unwrap_or(path.as_os_str()).display()),
        }
    }

    /// The name of `players[index]`. Programs with one file name get as much of their paths as tells them apart.
    pub fn name_among(players: &[Player], index: usize) -> Text {
        let Player::Program(path) = &players[index] else {
            return players[index].name();
        };
        let others_ending_in = |end: &Path| {
            let ends_so = |player: &&Player| matches!(player, Player::Program(other) if other.ends_with(end));
            players.iter().filter(ends_so).count() - 1
        };
        for folder in path.ancestors().skip(1) {
            if let Ok(end) = path.strip_prefix(folder)
                && others_ending_in(end) == 0
            {
                return Text::plain(end.display());
            }
        }
        join!("{} ({})"; players[index].name(), index + 1)
    }

    /// The word that [`parse`](Player::parse) reads.
    pub fn word(&self) -> String {
        match self {
            Player::Human => "_".into(),
            Player::Cpu(level) => format!("cpu:{level}"),
            Player::PacedCpu(level, speed) => format!("cpu:{level}@{speed}"),
            Player::Program(path) => path.display().to_string(),
        }
    }

    /// Its level, if it is our computer player.
    pub fn level(&self) -> Option<u8> {
        match *self {
            Player::Cpu(level) | Player::PacedCpu(level, _) => Some(level),
            Player::Human | Player::Program(_) => None,
        }
    }

    /// How it plays falling blocks, if it is our computer player.
    pub fn block_level(&self) -> Option<Level> {
        match *self {
            Player::Cpu(level) => Some(Level::new(level)),
            Player::PacedCpu(level, speed) => Some(Level::new(level).at_speed(speed)),
            Player::Human | Player::Program(_) => None,
        }
    }
}
