//! What goes over the network for five in a row: the setup, and the entries of a game's log.

use super::fields::{Fields, put};
use crate::five::board::{Cell, MAX_SIZE, MIN_SIZE, Rule};
use crate::five::match_game::{Action, Clock, Seat};

/// For a clock and for its increment: a day.
pub const MAX_CLOCK_MILLIS: u32 = 24 * 60 * 60 * 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FiveSetup {
    pub size: u8,
    pub rule: Rule,
    pub swap2: bool,
    pub clock: Option<Clock>,
}

/// What a player asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    /// Any action but an undo or a redo, which nobody may do alone.
    Do(Action),
    /// Asks to take back the asker's last move. The question stands until it is answered or somebody moves.
    AskUndo,
    AllowUndo,
    RefuseUndo,
}

/// An act that the host has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub seat: Seat,
    pub act: Act,
    /// Since the last move, on the host's clock.
    pub millis: u32,
}

/// The byte of a stone, which its cell follows. That of any other act is its place in [`Act::PLAIN`].
const STONE: u8 = b'@';

impl FiveSetup {
    /// No clock is written as one of no time.
    pub(super) fn write(&self, out: &mut Vec<u8>) {
        put(out, &[self.size, self.rule as u8, self.swap2.into()]);
        put(out, &self.clock.map_or(0, |clock| clock.millis).to_be_bytes());
        put(out, &self.clock.map_or(0, |clock| clock.increment_millis).to_be_bytes());
    }

    pub(super) fn read(fields: &mut Fields) -> Option<FiveSetup> {
        let size = fields.byte().filter(|size| (MIN_SIZE..=MAX_SIZE).contains(size))?;
        let rule = fields.one_of(&Rule::PLAYED)?;
        let swap2 = fields.one_of(&[false, true])?;
        let millis = fields.u32().filter(|&millis| millis <= MAX_CLOCK_MILLIS)?;
        let increment_millis = fields.u32().filter(|&millis| millis <= MAX_CLOCK_MILLIS)?;
        let clock = (millis > 0).then_some(Clock {
            millis,
            increment_millis,
        });
        Some(FiveSetup {
            size,
            rule,
            swap2,
            clock,
        })
    }
}

impl Act {
    /// All but a stone.
    pub const PLAIN: [Act; 11] = [
        Act::Do(Action::TakeFirst),
        Act::Do(Action::TakeSecond),
        Act::Do(Action::AddTwo),
        Act::Do(Action::Resign),
        Act::Do(Action::OfferDraw),
        Act::Do(Action::DeclineDraw),
        Act::Do(Action::RunOutOfTime),
        Act::Do(Action::Forfeit),
        Act::AskUndo,
        Act::AllowUndo,
        Act::RefuseUndo,
    ];

    /// Its place in [`PLAIN`](Act::PLAIN).
    pub fn place(self) -> usize {
        Act::PLAIN.iter().take_while(|&&act| act != self).count()
    }

    pub(super) fn write(self, out: &mut Vec<u8>) {
        match self {
            Act::Do(Action::Place(cell)) => put(out, &[STONE, cell.x, cell.y]),
            _ => out.push(self.place() as u8),
        }
    }

    pub(super) fn read(fields: &mut Fields) -> Option<Act> {
        match fields.byte()? {
            STONE => Some(Act::Do(Action::Place(Cell {
                x: fields.byte()?,
                y: fields.byte()?,
            }))),
            place => Act::PLAIN.get(usize::from(place)).copied(),
        }
    }
}

impl Entry {
    pub(super) fn write_all(entries: &[Entry], out: &mut Vec<u8>) {
        for entry in entries {
            out.push(entry.seat as u8);
            entry.act.write(out);
            put(out, &entry.millis.to_be_bytes());
        }
    }

    /// To the end of the fields.
    pub(super) fn read_all(fields: &mut Fields) -> Option<Vec<Entry>> {
        let mut entries = Vec::new();
        while !fields.0.is_empty() {
            entries.push(Entry {
                seat: fields.one_of(&Seat::BOTH)?,
                act: Act::read(fields)?,
                millis: fields.u32()?,
            });
        }
        Some(entries)
    }
}
