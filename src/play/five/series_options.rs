//! What the players of a series agree on before the first game.

use super::time_limits::{GRACE_MILLIS, MAX_CLOCK_MILLIS, MAX_MOVE_MILLIS};
use crate::five::board::{MAX_SIZE, MIN_SIZE, Rule, TOURNAMENT_SIZE, USUAL_SIZE};
use crate::five::match_game::{Clock, Seat};
use crate::net::FiveSetup;
use crate::os::files;
use crate::play::player::Player;
use crate::record::{Reader, Writer};
use crate::text::{ParseError, Text};

pub const MAX_NAME_CHARS: usize = 24;
/// The game of the original program, Pisq.
pub const PISQ: FiveSetup = FiveSetup {
    size: USUAL_SIZE,
    rule: Rule::FiveOrMore,
    swap2: false,
    clock: None,
};
/// Tournament gomoku: ten minutes each, and five seconds more for every move.
pub const TOURNAMENT: FiveSetup = FiveSetup {
    size: TOURNAMENT_SIZE,
    rule: Rule::ExactlyFive,
    swap2: true,
    clock: Some(Clock {
        millis: 600_000,
        increment_millis: 5000,
    }),
};
const NAME_KEYS: [&str; 2] = ["name-1", "name-2"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeriesOptions {
    /// Player 1 and player 2.
    pub players: [Player; 2],
    /// For the players who are people; empty for no name.
    pub names: [String; 2],
    /// It binds only computers and programs.
    pub move_millis: u32,
    /// By how much a `pole.dat` program may overrun that.
    pub pole_grace_millis: u32,
    pub size: u8,
    pub rule: Rule,
    pub swap2: bool,
    pub clock: Option<Clock>,
}

impl Default for SeriesOptions {
    fn default() -> SeriesOptions {
        SeriesOptions {
            players: [Player::Human, Player::Cpu(3)],
            names: Default::default(),
            move_millis: 2000,
            pole_grace_millis: GRACE_MILLIS,
            size: PISQ.size,
            rule: PISQ.rule,
            swap2: PISQ.swap2,
            clock: PISQ.clock,
        }
    }
}

impl SeriesOptions {
    pub fn setup(&self) -> FiveSetup {
        FiveSetup {
            size: self.size,
            rule: self.rule,
            swap2: self.swap2,
            clock: self.clock,
        }
    }

    /// The same players at another game.
    pub fn with_setup(self, setup: FiveSetup) -> SeriesOptions {
        SeriesOptions {
            size: setup.size,
            rule: setup.rule,
            swap2: setup.swap2,
            clock: setup.clock,
            ..self
        }
    }

    pub fn name(&self, seat: Seat) -> Text {
        let name = &self.names[seat as usize];
        if self.players[seat as usize] == Player::Human && !name.is_empty() {
            Text::plain(name)
        } else {
            Player::name_among(&self.players, seat as usize)
        }
    }

    pub fn to_text(&self) -> String {
        self.write("five-terms").finish()
    }

    pub fn parse(text: &str) -> Result<SeriesOptions, ParseError> {
        let mut reader = Reader::new(text, "five-terms")?;
        let options = SeriesOptions::read(&mut reader)?;
        reader.finish()?;
        Ok(options)
    }

    pub(super) fn write(&self, kind: &str) -> Writer {
        let mut writer = Writer::new(kind);
        for player in &self.players {
            let word = match player {
                // The next start may be from another folder.
                Player::Program(path) => files::absolute(path).display().to_string(),
                _ => player.word(),
            };
            writer.field("player", &word);
        }
        for (key, name) in NAME_KEYS.iter().zip(&self.names) {
            if !name.is_empty() {
                writer.field(key, name);
            }
        }
        writer.field("move-ms", &self.move_millis);
        writer.field("pole-grace-ms", &self.pole_grace_millis);
        writer.field("size", &self.size);
        writer.field("rule", &self.rule.word());
        if self.swap2 {
            writer.field("opening", &"swap2");
        }
        if let Some(clock) = self.clock {
            writer.field("clock-ms", &clock.millis);
            writer.field("increment-ms", &clock.increment_millis);
        }
        writer
    }

    pub(super) fn read(reader: &mut Reader) -> Result<SeriesOptions, ParseError> {
        let mut player = || Player::parse(reader.field("player")?.as_ref()).ok_or_else(|| reader.unreadable());
        Ok(SeriesOptions {
            players: [player()?, player()?],
            names: NAME_KEYS.map(|key| {
                let name = reader.optional(key).unwrap_or_default();
                name.chars().take(MAX_NAME_CHARS).collect()
            }),
            move_millis: reader.number("move-ms", 0..=MAX_MOVE_MILLIS.into())? as u32,
            pole_grace_millis: match reader.optional("pole-grace-ms") {
                Some(millis) => reader.number_in(millis, 0..=MAX_MOVE_MILLIS.into())? as u32,
                None => GRACE_MILLIS,
            },
            size: reader.number("size", MIN_SIZE.into()..=MAX_SIZE.into())? as u8,
            rule: Rule::PLAYED[reader.choice("rule", &Rule::PLAYED.map(Rule::word))?],
            swap2: match reader.optional("opening") {
                Some("swap2") => true,
                Some(_) => return Err(reader.unreadable()),
                None => false,
            },
            clock: match reader.optional("clock-ms") {
                Some(millis) => Some(Clock {
                    millis: reader.number_in(millis, 1..=MAX_CLOCK_MILLIS.into())? as u32,
                    increment_millis: reader.number("increment-ms", 0..=MAX_MOVE_MILLIS.into())? as u32,
                }),
                None => None,
            },
        })
    }
}
