//! What every machine knows: who is in the lobby, what they play, and the match.

use super::blocks_round::BlocksRound;
use super::fault::Fault;
use super::five_round::FiveRound;
use super::lobby_seat::{LobbySeat, Machine};
use super::millis::Millis;
use super::round::{GameSetup, Round};
use crate::blocks::versus::Outcome;
use crate::blocks::{Setup, terms};
use crate::text::Text;
use crate::tr;

/// The room keeps this many for a screen that is slow to take them.
const MOST_DEPARTURES: usize = 16;
/// How long a game of five in a row waits for a guest who has dropped out.
pub const ABSENCE_LIMIT: Millis = 60_000;

/// What everybody is told about a match that the host has called off.
pub const CALLED_OFF: Text = tr!("The host's computer froze, slept or lost its network, so the match has no result.");

/// A guest who is gone, by its first seat.
pub struct Departure {
    pub seat: usize,
    /// As they were shown before it went: the match's during one, and otherwise the lobby's.
    pub seats: Vec<LobbySeat>,
    pub fault: Fault,
}

impl Departure {
    /// With the name as it should be shown.
    pub fn text(&self, name: &Text) -> Text {
        tr!("{} is gone: {}"; name, self.fault.text())
    }
}

/// A game of five in a row has lost its connection, and waits with its clocks stopped.
#[derive(Clone, Copy)]
pub struct Absence {
    /// The guest's machine, on both sides.
    pub machine: Machine,
    pub fault: Fault,
    pub since: Millis,
}

impl Absence {
    pub fn millis_left(&self, now: Millis) -> Millis {
        (self.since + ABSENCE_LIMIT).saturating_sub(now)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    /// There has been no match yet.
    #[default]
    Gathering,
    Playing,
    /// With the checksum. Both are the same on every machine, and the seats' wins include it.
    Decided(Outcome, u64),
    /// The last match has no result: see [`CALLED_OFF`].
    CalledOff,
}

#[derive(Default)]
pub struct Room {
    /// This machine.
    pub me: Machine,
    /// Empty until the host has let a guest in.
    pub seats: Vec<LobbySeat>,
    /// For the next match.
    pub setup: Option<GameSetup>,
    /// The wins that make a [champion](Room::champion); 0 for none.
    pub first_to: u8,
    pub stage: Stage,
    /// Counts the matches, and starts again after 255.
    pub match_number: u8,
    /// The match in progress, or the last one.
    pub round: Option<Round>,
    pub absence: Option<Absence>,
    /// For the player to take and read.
    pub departures: Vec<Departure>,
}

impl Room {
    pub fn is_playing(&self) -> bool {
        self.stage == Stage::Playing
    }

    pub fn can_start(&self) -> bool {
        let suits = |setup: &GameSetup| setup.suits(&self.seats);
        self.seats.len() > 1 && self.setup.as_ref().is_some_and(suits) && !self.is_playing()
    }

    /// The seat that has reached the wins played for. The next match starts a new tally.
    pub fn champion(&self) -> Option<usize> {
        let wins: Vec<u32> = self.seats.iter().map(|seat| seat.wins.into()).collect();
        terms::champion(&wins, self.first_to)
    }

    pub fn blocks_setup(&self) -> Option<&Setup> {
        match &self.setup {
            Some(GameSetup::Blocks(setup)) => Some(setup),
            _ => None,
        }
    }

    pub fn blocks(&self) -> Option<&BlocksRound> {
        match &self.round {
            Some(Round::Blocks(round)) => Some(round),
            _ => None,
        }
    }

    pub fn blocks_mut(&mut self) -> Option<&mut BlocksRound> {
        match &mut self.round {
            Some(Round::Blocks(round)) => Some(round),
            _ => None,
        }
    }

    pub fn five(&self) -> Option<&FiveRound> {
        match &self.round {
            Some(Round::Five(round)) => Some(round),
            _ => None,
        }
    }

    /// The game of five in a row, only while it is being played.
    pub fn five_in_play(&mut self) -> Option<&mut FiveRound> {
        match self.playing() {
            Some(Round::Five(round)) => Some(round),
            _ => None,
        }
    }

    pub(super) fn playing(&mut self) -> Option<&mut Round> {
        self.round.as_mut().filter(|_| self.stage == Stage::Playing)
    }

    /// `None` if no match can start.
    pub(super) fn start(&mut self, number: u8, seed: u64, now: Millis) -> Option<()> {
        if !self.can_start() {
            return None;
        }
        if self.champion().is_some() {
            self.clear_tally();
        }
        self.round = Some(Round::new(
            self.setup.as_ref()?,
            &self.seats,
            self.me,
            number,
            seed,
            now,
        ));
        self.match_number = number;
        self.stage = Stage::Playing;
        Some(())
    }

    pub(super) fn clear_tally(&mut self) {
        for seat in &mut self.seats {
            seat.wins = 0;
        }
    }

    pub(super) fn run_clock(&mut self, now: Millis) {
        let is_guest_away = self.absence.is_some();
        if let Some(round) = self.five_in_play() {
            round.run_clock(now, is_guest_away);
        }
    }

    pub(super) fn finish(&mut self, outcome: Outcome, checksum: u64) {
        self.stage = Stage::Decided(outcome, checksum);
        let (Outcome::Winner(winner), Some(round)) = (outcome, &self.round) else {
            return;
        };
        // Others may have left the lobby since the start, but a machine's seats go or stay together.
        let machine = round.seats()[winner].machine;
        let nth = round.seats()[..winner]
            .iter()
            .filter(|seat| seat.machine == machine)
            .count();
        if let Some(seat) = self.seats.iter_mut().filter(|seat| seat.machine == machine).nth(nth) {
            seat.wins = seat.wins.saturating_add(1);
        }
    }

    pub(super) fn call_off(&mut self) {
        self.stage = Stage::CalledOff;
        if let Some(round) = self.blocks_mut() {
            round.stop();
        }
    }

    pub(super) fn unseat(&mut self, machine: Machine, fault: Fault) {
        let seats = match &self.round {
            Some(round) if self.is_playing() && round.seats().iter().any(|seat| seat.machine == machine) => {
                round.seats()
            }
            _ => &self.seats,
        };
        if self.seats.iter().any(|seat| seat.machine == machine)
            && let Some(seat) = seats.iter().position(|seat| seat.machine == machine)
            && self.departures.len() < MOST_DEPARTURES
        {
            self.departures.push(Departure {
                seat,
                seats: seats.to_vec(),
                fault,
            });
        }
        self.seats.retain(|seat| seat.machine != machine);
    }
}
