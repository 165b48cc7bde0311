//! One game of five in a row as one machine sees it.
//!
//! The host puts both players' acts into one log and keeps the clocks. The guest asks for an act,
//! and plays it when it comes back in the log. Both check every entry on a game of their own.

use super::fault::Fault;
use super::five_log::{Act, Entry, FiveSetup};
use super::link::SILENCE;
use super::lobby_seat::{HOST, LobbySeat, Machine};
use super::message::Message;
use super::millis::Millis;
use crate::five::board::Side;
use crate::five::game::Game;
use crate::five::match_game::{self, Action, MatchGame, Step};
use crate::five::psq;
use crate::record;
use crate::text::Text;
use crate::tr;

const HOST_SEAT: match_game::Seat = match_game::Seat::One;
const GUEST_SEAT: match_game::Seat = match_game::Seat::Two;
/// The host charges no more for the time between two polls, so that its own pauses cost nobody.
const LONGEST_CHARGE: Millis = 250;
/// The guest may hear of its turn late by a freeze and a slow link. Beyond that, the host's clock is false.
const CLOCK_TOLERANCE: u32 = 2 * SILENCE as u32;

pub struct FiveRound {
    seats: Vec<LobbySeat>,
    me: match_game::Seat,
    game: MatchGame,
    log: Vec<Entry>,
    /// The host's entries that have been sent.
    sent: usize,
    /// What the guest has asked for and not yet seen in the log.
    request: Option<Act>,
    /// The guest has sent its request, or its checksum, since the log last grew.
    has_spoken: bool,
    undo_asker: Option<match_game::Seat>,
    /// Who has asked for an undo since the last move. Nobody may ask twice.
    has_asked: [bool; 2],
    /// Since the last move.
    elapsed: u32,
    polled_at: Millis,
    /// The guest has told the host that it has the same finished game.
    is_confirmed: bool,
}

/// For the players' side.
impl FiveRound {
    /// The host's, who is player 1, and the guest's.
    pub fn seats(&self) -> &[LobbySeat] {
        &self.seats
    }

    /// The player at this machine.
    pub fn me(&self) -> match_game::Seat {
        self.me
    }

    /// The same on both machines, and whole, so either can keep it.
    pub fn game(&self) -> &MatchGame {
        &self.game
    }

    /// The stones, the result and the names, for a `.psq` file.
    pub fn record(&self) -> psq::Record {
        psq::Record {
            game: self.game.game().clone(),
            names: Side::BOTH.map(|side| self.seats[self.game.seat_of(side) as usize].name().into()),
        }
    }

    /// Everything that has happened, questions and answers included. It only grows, so its length shows a change.
    pub fn log(&self) -> &[Entry] {
        &self.log
    }

    /// What a player's clock shows; `None` without clocks.
    pub fn millis_left(&self, seat: match_game::Seat) -> Option<u32> {
        self.game.millis_left(seat, self.elapsed)
    }

    /// Who waits for [`Act::AllowUndo`] or [`Act::RefuseUndo`].
    pub fn undo_asker(&self) -> Option<match_game::Seat> {
        self.undo_asker.filter(|_| !self.game.is_over())
    }

    /// A guest's act that is still on its way, which a screen can show at once.
    pub fn request(&self) -> Option<Act> {
        self.request
    }

    /// Whether [`act`](FiveRound::act) would take this now, or why not.
    pub fn check(&self, act: Act) -> Result<(), Text> {
        if self.request.is_some() {
            return Err(tr!("Waiting for the host…"));
        }
        if is_for_referee(act) {
            return Err(tr!("that is not possible now"));
        }
        self.check_for(self.me, act)
    }

    /// Acts for the player at this machine: at once on the host, and on a guest when the host has answered.
    pub fn act(&mut self, act: Act) -> Result<(), Text> {
        self.check(act)?;
        if self.me == HOST_SEAT {
            return self.accept(HOST_SEAT, act);
        }
        self.request = Some(act);
        self.has_spoken = false;
        Ok(())
    }

    /// Of the whole log, the times included.
    pub fn checksum(&self) -> u64 {
        let mut bytes = Vec::new();
        Entry::write_all(&self.log, &mut bytes);
        record::hash(bytes.into_iter().map(u64::from))
    }
}

/// For the network's side.
impl FiveRound {
    /// The players take turns to open, by the match's `number`.
    pub(super) fn new(setup: FiveSetup, seats: &[LobbySeat], me: Machine, number: u8, now: Millis) -> FiveRound {
        let starter = if number.is_multiple_of(2) { Side::X } else { Side::O };
        FiveRound {
            seats: seats.into(),
            me: if me == HOST { HOST_SEAT } else { GUEST_SEAT },
            game: MatchGame::new(Game::new(setup.size, setup.rule, starter), setup.swap2, setup.clock),
            log: Vec::new(),
            sent: 0,
            request: None,
            has_spoken: false,
            undo_asker: None,
            has_asked: [false; 2],
            elapsed: 0,
            polled_at: now,
            is_confirmed: false,
        }
    }

    /// Call it first on every poll. The clocks stand while the guest is away.
    pub(super) fn run_clock(&mut self, now: Millis, is_guest_away: bool) {
        let mut passed = now - std::mem::replace(&mut self.polled_at, now);
        if self.me == HOST_SEAT {
            passed = passed.min(LONGEST_CHARGE);
        }
        if !is_guest_away {
            self.elapsed = self.elapsed.saturating_add(passed as u32);
        }
    }

    /// The host takes a guest's request, made when the log had `seen` entries. One that has
    /// crossed a newer entry is dropped: the guest sees that entry, and asks again if it still can.
    pub(super) fn consider(&mut self, seen: u32, act: Act) -> Result<(), Fault> {
        let seen = seen as usize;
        if seen < self.log.len() {
            return Ok(());
        }
        if seen > self.log.len() || is_for_referee(act) {
            return Err(Fault::Illegal);
        }
        self.accept(GUEST_SEAT, act).map_err(|_| Fault::Illegal)
    }

    /// The host takes the guest's word that the game is over.
    pub(super) fn confirm(&mut self, checksum: u64) -> Result<(), Fault> {
        self.is_confirmed = self.game.is_over() && checksum == self.checksum();
        if self.is_confirmed {
            Ok(())
        } else {
            Err(Fault::Checksum)
        }
    }

    /// The host ends the game of a guest who is gone for good. If it was over, its result stands.
    pub(super) fn forfeit(&mut self) {
        let _ = self.accept(GUEST_SEAT, Act::Do(Action::Forfeit));
        self.is_confirmed = true;
    }

    /// On the host, the game is decided only once the guest is known to have seen its end.
    pub(super) fn is_decided(&self) -> bool {
        self.game.is_over() && (self.is_confirmed || self.me == GUEST_SEAT)
    }

    /// The host's new entries, after a look at the clock.
    pub(super) fn take_news(&mut self) -> Option<Message> {
        let to_act = self.game.to_act();
        if self.millis_left(to_act) == Some(0) {
            let _ = self.accept(to_act, Act::Do(Action::RunOutOfTime));
        }
        let news = &self.log[std::mem::replace(&mut self.sent, self.log.len())..];
        (!news.is_empty()).then(|| Message::Entries(news.into()))
    }

    /// The whole game, for a guest who has come back.
    pub(super) fn catch_up(&mut self, number: u8) -> Message {
        self.sent = self.log.len();
        Message::Resume(number, self.elapsed, self.log.clone())
    }

    /// What the guest has yet to tell the host.
    pub(super) fn take_request(&mut self) -> Option<Message> {
        if std::mem::replace(&mut self.has_spoken, true) {
            return None;
        }
        if self.game.is_over() {
            return Some(Message::End(self.checksum()));
        }
        Some(Message::Request(self.log.len() as u32, self.request?))
    }

    /// The guest plays the host's new entries.
    pub(super) fn follow(&mut self, entries: &[Entry]) -> Result<(), Fault> {
        for &entry in entries {
            let is_charged = matches!(entry.act, Act::Do(action) if action.is_move() || action == Action::RunOutOfTime);
            if entry.seat == GUEST_SEAT && is_charged && entry.millis > self.elapsed.saturating_add(CLOCK_TOLERANCE) {
                return Err(Fault::TooFast);
            }
            self.follow_entry(entry)?;
        }
        Ok(())
    }

    /// The guest plays what it has missed. One that was started anew cannot know which acts were its own.
    pub(super) fn resume(&mut self, elapsed: u32, log: &[Entry], is_started_anew: bool) -> Result<(), Fault> {
        for &entry in log.strip_prefix(&self.log[..]).ok_or(Fault::Checksum)? {
            if is_started_anew {
                self.request = Some(entry.act);
            }
            self.follow_entry(entry)?;
            self.request = self.request.filter(|_| !is_started_anew);
        }
        self.elapsed = elapsed;
        self.has_spoken = false;
        Ok(())
    }

    fn follow_entry(&mut self, entry: Entry) -> Result<(), Fault> {
        let is_fair = match entry.act {
            Act::Do(Action::RunOutOfTime) => self.game.millis_left(entry.seat, entry.millis) == Some(0),
            // Only a guest who is gone forfeits, and it is not there to hear of it.
            Act::Do(Action::Forfeit) => false,
            act => entry.seat == HOST_SEAT || self.request.take() == Some(act),
        };
        if !is_fair || self.play(entry).is_err() {
            return Err(Fault::Illegal);
        }
        // After an undo, a stone that was on its way would land in another position.
        let still_holds = |&act: &Act| entry.act != Act::AllowUndo && self.check_for(GUEST_SEAT, act).is_ok();
        self.request = self.request.filter(still_holds);
        self.has_spoken = false;
        Ok(())
    }

    fn accept(&mut self, seat: match_game::Seat, act: Act) -> Result<(), Text> {
        let millis = self.elapsed;
        self.play(Entry { seat, act, millis })
    }

    fn check_for(&self, seat: match_game::Seat, act: Act) -> Result<(), Text> {
        let is_allowed = match act {
            _ if self.game.is_over() => return Err(tr!("the game is already over")),
            Act::Do(Action::Undo | Action::Redo) => false,
            Act::Do(action) => return self.game.check(seat, action),
            Act::AskUndo => {
                self.undo_asker.is_none() && !self.has_asked[seat as usize] && self.game.undo_point(seat).is_some()
            }
            Act::AllowUndo | Act::RefuseUndo => self.undo_asker == Some(seat.other()),
        };
        if is_allowed {
            Ok(())
        } else {
            Err(tr!("that is not possible now"))
        }
    }

    fn play(&mut self, entry: Entry) -> Result<(), Text> {
        let Entry { seat, act, millis } = entry;
        self.check_for(seat, act)?;
        match act {
            Act::Do(action) => self.apply(Step { seat, action, millis })?,
            Act::AskUndo => {
                self.undo_asker = Some(seat);
                self.has_asked[seat as usize] = true;
            }
            Act::AllowUndo => self.apply(Step {
                seat: seat.other(),
                action: Action::Undo,
                millis,
            })?,
            Act::RefuseUndo => self.undo_asker = None,
        }
        self.log.push(entry);
        Ok(())
    }

    fn apply(&mut self, step: Step) -> Result<(), Text> {
        self.game.apply(step)?;
        if step.action.is_move() || step.action == Action::Undo {
            self.elapsed = 0;
            self.undo_asker = None;
            self.has_asked = [false; 2];
        }
        Ok(())
    }
}

/// No player asks for these: the host finds them.
fn is_for_referee(act: Act) -> bool {
    matches!(act, Act::Do(Action::RunOutOfTime | Action::Forfeit))
}
