//! Where the two games meet the lobby: the host and the guest know a match only through this.

use super::blocks_round::{BlocksRound, OnEvent};
use super::fault::Fault;
use super::five_log::FiveSetup;
use super::five_round::FiveRound;
use super::lobby_seat::{HOST, LobbySeat, Machine};
use super::message::Message;
use super::millis::Millis;
use crate::blocks::versus::{MAX_BOARDS, Outcome};
use crate::blocks::{Mode, Setup};
use crate::five::psq;
use crate::record::{Reader, Writer};
use crate::text::ParseError;
use std::sync::Arc;

/// What a lobby plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameSetup {
    Blocks(Arc<Setup>),
    Five(FiveSetup),
}

impl From<Setup> for GameSetup {
    /// Where a game can be finished, finishing first would lose the match, so the mode is always endless.
    fn from(setup: Setup) -> GameSetup {
        GameSetup::Blocks(Arc::new(Setup {
            mode: Mode::Endless,
            ..setup
        }))
    }
}

impl GameSetup {
    pub fn most_seats(&self) -> usize {
        match self {
            GameSetup::Blocks(_) => MAX_BOARDS,
            GameSetup::Five(_) => 2,
        }
    }

    /// Whether these players can sit in its lobby. Five in a row takes one at each of two machines.
    pub fn suits(&self, seats: &[LobbySeat]) -> bool {
        let shares_a_machine = matches!(seats, [first, second] if first.machine == second.machine);
        seats.len() <= self.most_seats() && !(shares_a_machine && matches!(self, GameSetup::Five(_)))
    }

    pub(super) fn to_message(&self) -> Message {
        match self {
            GameSetup::Blocks(setup) => {
                let mut text = Writer::new("setup");
                setup.write(&mut text);
                Message::Setup(text.finish())
            }
            GameSetup::Five(setup) => Message::FiveSetup(*setup),
        }
    }

    /// Reads a [`Message::Setup`], and checks it as the player's own files are.
    pub(super) fn read_blocks(text: &str) -> Result<GameSetup, ParseError> {
        let mut reader = Reader::new(text, "setup")?;
        let setup = Setup::read(&mut reader)?;
        reader.finish()?;
        if setup.mode == Mode::Endless {
            Ok(setup.into())
        } else {
            Err(reader.unreadable())
        }
    }
}

/// A match of either game.
pub enum Round {
    Blocks(BlocksRound),
    Five(FiveRound),
}

impl Round {
    /// With the wins from before it.
    pub fn seats(&self) -> &[LobbySeat] {
        match self {
            Round::Blocks(round) => round.seats(),
            Round::Five(round) => round.seats(),
        }
    }

    /// The match as a file: a replay, or a `.psq` game.
    pub fn to_text(&self) -> String {
        match self {
            Round::Blocks(round) => round.replay().to_text(),
            Round::Five(round) => psq::write(&round.record()),
        }
    }

    pub(super) fn new(
        setup: &GameSetup,
        seats: &[LobbySeat],
        me: Machine,
        number: u8,
        seed: u64,
        now: Millis,
    ) -> Round {
        match setup {
            GameSetup::Blocks(setup) => Round::Blocks(BlocksRound::new(setup.with_seed(seed).into(), seats, me, now)),
            GameSetup::Five(setup) => Round::Five(FiveRound::new(*setup, seats, me, number, now)),
        }
    }

    /// The host takes a guest's part of the match. Moves that are too late for their match are no fault.
    pub(super) fn hear_guest(
        &mut self,
        guest: Machine,
        message: Message,
        number: u8,
        now: Millis,
        on_event: OnEvent,
    ) -> Result<(), Fault> {
        match (self, message) {
            (_, Message::Moves(of_match, _)) if of_match != number => Ok(()),
            (Round::Blocks(round), Message::Moves(_, chunks)) => round.mirror(guest, &chunks, now, on_event),
            (Round::Five(round), Message::Request(seen, act)) => round.consider(seen, act),
            (Round::Five(round), Message::End(checksum)) => round.confirm(checksum),
            _ => Err(Fault::Garbled),
        }
    }

    /// A guest takes the host's part of the match.
    pub(super) fn hear_host(&mut self, message: Message, now: Millis, on_event: OnEvent) -> Result<(), Fault> {
        match (self, message) {
            (Round::Blocks(round), Message::Moves(_, chunks)) => round.mirror(HOST, &chunks, now, on_event),
            (Round::Five(round), Message::Entries(entries)) => round.follow(&entries),
            _ => Err(Fault::Garbled),
        }
    }

    /// What this machine has to send now.
    pub(super) fn take_message(&mut self, is_host: bool, number: u8, now: Millis) -> Option<Message> {
        match self {
            Round::Blocks(round) => {
                let chunks = round.take_chunks(now);
                (!chunks.is_empty()).then_some(Message::Moves(number, chunks))
            }
            Round::Five(round) if is_host => round.take_news(),
            Round::Five(round) => round.take_request(),
        }
    }

    /// The host's message without what a guest has sent itself; `None` if nothing is left.
    pub(super) fn relayed_to(&self, guest: Machine, message: &Message) -> Option<Message> {
        let mut message = message.clone();
        if let Message::Moves(_, chunks) = &mut message {
            chunks.retain(|chunk| self.seats()[chunk.board].machine != guest);
            chunks.first()?;
        }
        Some(message)
    }

    /// A machine that does not keep up with the match.
    pub(super) fn find_late_machine(&self, now: Millis) -> Option<(Machine, Fault)> {
        match self {
            Round::Blocks(round) => round.find_late_board(now),
            Round::Five(_) => None,
        }
    }

    pub(super) fn forfeit(&mut self, machine: Machine, on_event: OnEvent) {
        match self {
            Round::Blocks(round) => round.forfeit(machine, on_event),
            Round::Five(round) => round.forfeit(),
        }
    }

    /// The outcome and the checksum, if this machine's own record of the match decides it.
    pub(super) fn decide(&mut self) -> Option<(Outcome, u64)> {
        match self {
            Round::Blocks(round) => round.decide(),
            Round::Five(round) if round.is_decided() => {
                let winner = round.game().winner().map(|seat| Outcome::Winner(seat as usize));
                Some((winner.unwrap_or(Outcome::Draw), round.checksum()))
            }
            Round::Five(_) => None,
        }
    }
}
