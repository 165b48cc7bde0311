//! What every machine knows: who is in the lobby, the setup, and the match.

use super::Millis;
use super::fault::Fault;
use super::round::Round;
use crate::blocks::Setup;
use crate::text::Text;
use crate::tr;
use std::sync::Arc;

/// A number that the host gives to each machine in the lobby.
pub type Machine = u8;
pub const HOST: Machine = 0;

/// The room keeps this many for a screen that is slow to take them.
const MOST_DEPARTURES: usize = 16;

/// A player, who gets a board when a match starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    name: String,
    pub is_human: bool,
    pub machine: Machine,
    pub wins: u8,
}

impl Seat {
    /// In letters.
    pub const NAME_LIMIT: usize = 16;

    /// Keeps to Latin text, so that no name can steer a terminal or start a new line in a replay.
    pub fn new(name: &str, is_human: bool) -> Seat {
        let shown = |letter| {
            if matches!(letter, ' '..='~' | '\u{c0}'..='\u{24f}') {
                letter
            } else {
                '?'
            }
        };
        let name: String = name.trim().chars().take(Seat::NAME_LIMIT).map(shown).collect();
        Seat {
            name: name.trim().into(),
            is_human,
            machine: HOST,
            wins: 0,
        }
    }

    /// It may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// A guest who is gone, by its first seat.
pub struct Departure {
    pub seat: usize,
    pub name: String,
    pub fault: Fault,
}

impl Departure {
    /// With the name as it should be shown.
    pub fn text(&self, name: &Text) -> Text {
        tr!("{} is gone: {}"; name, self.fault.text())
    }
}

#[derive(Default)]
pub struct Room {
    /// This machine.
    pub me: Machine,
    /// Empty until the host has let a guest in.
    pub seats: Vec<Seat>,
    pub setup: Option<Arc<Setup>>,
    /// The match in progress, or the last one.
    pub round: Option<Round>,
    /// For the player to take and read.
    pub departures: Vec<Departure>,
}

impl Room {
    pub fn is_playing(&self) -> bool {
        self.round.as_ref().is_some_and(|round| round.result().is_none())
    }

    pub fn can_start(&self) -> bool {
        self.seats.len() > 1 && self.setup.is_some() && !self.is_playing()
    }

    pub(super) fn playing(&mut self) -> Option<&mut Round> {
        self.round.as_mut().filter(|round| round.result().is_none())
    }

    /// `None` if no match can start.
    pub(super) fn start(&mut self, seed: u64, now: Millis) -> Option<()> {
        let setup = self.setup.as_ref().filter(|_| self.can_start())?.with_seed(seed);
        self.round = Some(Round::new(setup.into(), &self.seats, self.me, now));
        Some(())
    }

    pub(super) fn unseat(&mut self, machine: Machine, fault: Fault) {
        if let Some(seat) = self.seats.iter().position(|seat| seat.machine == machine)
            && self.departures.len() < MOST_DEPARTURES
        {
            self.departures.push(Departure {
                seat,
                name: self.seats[seat].name.clone(),
                fault,
            });
        }
        self.seats.retain(|seat| seat.machine != machine);
    }
}
