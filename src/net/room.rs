//! What every machine knows: who is in the lobby, the setup, and the match.

use super::Millis;
use super::blocks_round::Round;
use super::fault::Fault;
use super::seat::{Machine, Seat};
use crate::blocks::Setup;
use crate::text::Text;
use crate::tr;
use std::sync::Arc;

/// The room keeps this many for a screen that is slow to take them.
const MOST_DEPARTURES: usize = 16;

/// What everybody is told about a match that the host has called off.
pub const CALLED_OFF: Text = tr!("The host's computer froze or slept, so the match has no result.");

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
        self.round.as_ref().is_some_and(|round| !round.is_over())
    }

    pub fn can_start(&self) -> bool {
        self.seats.len() > 1 && self.setup.is_some() && !self.is_playing()
    }

    pub(super) fn playing(&mut self) -> Option<&mut Round> {
        self.round.as_mut().filter(|round| !round.is_over())
    }

    /// `None` if no match can start.
    pub(super) fn start(&mut self, seed: u64, now: Millis) -> Option<()> {
        if !self.can_start() {
            return None;
        }
        let setup = self.setup.as_ref()?.with_seed(seed);
        self.round = Some(Round::new(setup.into(), &self.seats, self.me, now));
        Some(())
    }

    pub(super) fn unseat(&mut self, machine: Machine, fault: Fault) {
        if let Some(seat) = self.seats.iter().position(|seat| seat.machine == machine)
            && self.departures.len() < MOST_DEPARTURES
        {
            self.departures.push(Departure {
                seat,
                name: self.seats[seat].name().into(),
                fault,
            });
        }
        self.seats.retain(|seat| seat.machine != machine);
    }
}
