//! One match of falling blocks as one machine sees it: its own boards, and mirrors of the others.
//!
//! The streams arrive with different delays, so nothing here depends on the
//! order of their arrival. An attack made at some tick goes to the next board in
//! the ring that outlives that tick, and waits until the streams tell which that is.

use super::fault::Fault;
use super::lobby_seat::{HOST, LobbySeat, Machine};
use super::message::Chunk;
use super::millis::Millis;
use crate::blocks::score::MAX_ATTACK;
use crate::blocks::versus::{self, Outcome};
use crate::blocks::{Event, Game, GameInput, RecordedGame, Replay, Setup, Stream};
use crate::game_loop::TICKS_PER_SECOND;
use std::ops::Range;
use std::sync::Arc;

/// Told each event, with its board's number and game.
pub type OnEvent<'a> = &'a mut dyn FnMut(usize, &Game, Event);

/// Only people need to get ready.
const COUNTDOWN: Millis = 3000;
/// Ten packets a second look fluid enough. More would add little but headers, which already outweigh the moves.
const SEND_EVERY: Millis = 100;
/// The ticks by which the host lets a stream be early, late, or late with its garbage.
const TOLERANCE: u32 = 5 * TICKS_PER_SECOND;
/// Good computer players never lose, so this long after the last human is out, garbage comes in growing waves.
const OVERTIME_AFTER: u32 = 20 * TICKS_PER_SECOND;
const WAVE_EVERY: u32 = 2 * TICKS_PER_SECOND;
/// A machine may run this many ticks ahead of the clock, so that a loop just out of phase does not stutter.
const SLACK_TICKS: u32 = 2;
/// A machine that is behind runs one extra tick at a time for each this many that it lacks.
const CATCH_UP_TICKS: u32 = 8;

pub struct BlocksRound {
    seats: Vec<LobbySeat>,
    boards: Vec<RecordedGame>,
    states: Vec<BoardState>,
    /// Attacks whose victim is not known yet.
    pending_attacks: Vec<PendingAttack>,
    me: Machine,
    starts_at: Millis,
    /// The ticks that this machine has run.
    ticks: u32,
    outgoing: Vec<Chunk>,
    sent_at: Millis,
    /// The match's clock when a peer's stream last came.
    mirrored_at: u32,
    /// The boards as they were when the match was decided.
    final_boards: Option<Vec<RecordedGame>>,
    is_stopped: bool,
}

/// What the network keeps for each board.
#[derive(Clone, Default)]
struct BoardState {
    unsent: Stream,
    /// Garbage that has yet to show in the stream: its rows, and the board's tick when it fell due.
    owed: Vec<(u8, u32)>,
    waves: u32,
}

struct PendingAttack {
    from: usize,
    tick: u32,
    rows: u8,
}

/// For the players' side.
impl BlocksRound {
    pub fn seats(&self) -> &[LobbySeat] {
        &self.seats
    }

    pub fn boards(&self) -> &[RecordedGame] {
        &self.boards
    }

    /// A machine's boards are neighbours.
    pub fn my_boards(&self) -> Range<usize> {
        let first = self.seats.iter().take_while(|seat| seat.machine != self.me).count();
        let count = self.seats[first..]
            .iter()
            .take_while(|seat| seat.machine == self.me)
            .count();
        first..first + count
    }

    /// Whether one of this machine's boards takes inputs now.
    pub fn is_open(&self, index: usize) -> bool {
        let is_running = self.ticks > 0 && !self.is_stopped && versus::outcome(&self.boards).is_none();
        is_running && self.is_mine(index) && !self.boards[index].game().is_over()
    }

    /// The time left before the first tick.
    pub fn countdown(&self, now: Millis) -> Millis {
        self.starts_at.saturating_sub(now)
    }

    pub fn is_overtime(&self) -> bool {
        self.states.iter().any(|state| state.waves > 0)
    }

    /// The match so far. Once it is decided, this is the same on every machine.
    pub fn replay(&self) -> Replay {
        let names = self.seats.iter().map(|seat| seat.name().into()).collect();
        let boards = self.final_boards.as_ref().unwrap_or(&self.boards);
        let mut replay = Replay::of_match(boards.clone(), names);
        for (handicap, seat) in replay.terms.handicaps.iter_mut().zip(&self.seats) {
            *handicap = seat.handicap;
        }
        replay
    }

    /// How many ticks to run on this beat of a 60 Hz loop: one, unless the loop has strayed from the clock.
    pub fn take_due_ticks(&mut self, now: Millis) -> u32 {
        let allowed = self.clock(now) + SLACK_TICKS;
        if now < self.starts_at || self.ticks > allowed {
            return 0;
        }
        let due = 1 + (allowed - self.ticks) / CATCH_UP_TICKS;
        self.ticks += due;
        due
    }

    /// Applies a tick, an action or a forfeit to one of this machine's boards, at once.
    pub fn apply(&mut self, index: usize, input: GameInput, on_event: OnEvent) -> Option<Event> {
        if !self.is_open(index) {
            return None;
        }
        let event = self.play(index, input, on_event);
        self.deliver(on_event);
        event
    }
}

/// For the network's side.
impl BlocksRound {
    pub(super) fn new(setup: Arc<Setup>, seats: &[LobbySeat], me: Machine, now: Millis) -> BlocksRound {
        let has_humans = seats.iter().any(|seat| seat.is_human);
        BlocksRound {
            seats: seats.into(),
            boards: vec![RecordedGame::new(setup); seats.len()],
            states: vec![BoardState::default(); seats.len()],
            pending_attacks: Vec::new(),
            me,
            starts_at: if has_humans { now + COUNTDOWN } else { now },
            ticks: 0,
            outgoing: Vec::new(),
            sent_at: now,
            mirrored_at: 0,
            final_boards: None,
            is_stopped: false,
        }
    }

    /// Plays what a peer sent, up to the first thing that its board could not have done.
    pub(super) fn mirror(
        &mut self,
        from: Machine,
        chunks: &[Chunk],
        now: Millis,
        on_event: OnEvent,
    ) -> Result<(), Fault> {
        self.mirrored_at = self.clock(now);
        let latest_tick = self.mirrored_at + self.tolerance();
        for &Chunk {
            board: index,
            ref inputs,
            checksum,
        } in chunks
        {
            let owner = self.seats.get(index).ok_or(Fault::Garbled)?.machine;
            if owner == self.me || (from != HOST && from != owner) {
                return Err(Fault::Illegal);
            }
            for input in inputs.inputs() {
                let game = self.boards[index].game();
                if game.ticks() > latest_tick {
                    return Err(Fault::TooFast);
                }
                // A stream holds only inputs that change something, and only garbage that is owed.
                if game.is_over() {
                    return Err(Fault::Illegal);
                }
                if let GameInput::Garbage(rows) = input {
                    self.take_owed(index, rows)?;
                }
                let event = self.play(index, input, on_event);
                if event.is_none() && input != GameInput::Tick {
                    return Err(Fault::Illegal);
                }
            }
            if self.boards[index].game().checksum() as u32 != checksum {
                return Err(Fault::Checksum);
            }
        }
        self.deliver(on_event);
        Ok(())
    }

    /// Finds a mirrored board that has stalled or left out its garbage.
    pub(super) fn find_late_board(&self, now: Millis) -> Option<(Machine, Fault)> {
        let is_late = |due: u32, tick: u32| tick > due + self.tolerance();
        for (index, seat) in self.seats.iter().enumerate() {
            let game = self.boards[index].game();
            if self.is_mine(index) || game.is_over() {
                continue;
            }
            if is_late(game.ticks(), self.clock(now)) {
                return Some((seat.machine, Fault::Stalled));
            }
            if let Some(&(_, due)) = self.states[index].owed.first()
                && is_late(due, game.ticks())
            {
                return Some((seat.machine, Fault::GarbageLeftOut));
            }
        }
        // Once the match is decided every board stops, and the host's word is overdue.
        let latest_tick = self.boards.iter().map(|board| board.game().ticks()).max()?;
        if self.me != HOST && is_late(latest_tick, self.clock(now)) {
            return Some((HOST, Fault::Stalled));
        }
        None
    }

    /// The host ends the streams of a guest who is gone.
    pub(super) fn forfeit(&mut self, machine: Machine, on_event: OnEvent) {
        for index in 0..self.seats.len() {
            if self.seats[index].machine == machine {
                self.play(index, GameInput::Forfeit, on_event);
            }
        }
    }

    /// What the peers have not seen, when it is time to send it.
    pub(super) fn take_chunks(&mut self, now: Millis) -> Vec<Chunk> {
        if now < self.sent_at + SEND_EVERY && versus::outcome(&self.boards).is_none() {
            return Vec::new();
        }
        self.sent_at = now;
        self.close_chunks();
        std::mem::take(&mut self.outgoing)
    }

    /// The outcome and checksum, if the streams decide it. Machines have seen different amounts of the
    /// winner's stream, so all cut it at the tick that outlived the others.
    pub(super) fn decide(&mut self) -> Option<(Outcome, u64)> {
        let outcome = versus::outcome(&self.boards)?;
        let mut boards = self.boards.clone();
        if let Outcome::Winner(winner) = outcome {
            boards[winner] = RecordedGame::new(boards[0].game().setup().clone());
            let last_tick = boards.iter().map(|board| board.game().ticks()).max()?;
            for input in self.boards[winner].stream().inputs() {
                if boards[winner].game().ticks() > last_tick {
                    break;
                }
                boards[winner].apply(input);
            }
        }
        self.final_boards = Some(boards);
        Some((outcome, self.replay().checksum()))
    }

    /// The match is called off, so no board takes inputs any more.
    pub(super) fn stop(&mut self) {
        self.is_stopped = true;
    }

    /// Whether this machine crawls so badly that the guests will soon take it for stalled.
    pub(super) fn is_far_behind(&self, now: Millis) -> bool {
        self.clock(now) > self.ticks + 2 * TOLERANCE
    }

    fn is_mine(&self, index: usize) -> bool {
        self.seats[index].machine == self.me
    }

    /// The tick that the match should have reached.
    fn clock(&self, now: Millis) -> u32 {
        (now.saturating_sub(self.starts_at) * u64::from(TICKS_PER_SECOND) / 1000) as u32
    }

    /// A guest waits longer, so that it blames the host only for what the host has let pass.
    fn tolerance(&self) -> u32 {
        if self.me == HOST { TOLERANCE } else { 3 * TOLERANCE }
    }

    fn play(&mut self, index: usize, input: GameInput, on_event: OnEvent) -> Option<Event> {
        if self.boards[index].game().is_over() {
            return None;
        }
        if let GameInput::Garbage(_) = input {
            // The peers must see the attack before the garbage, or they would refuse it.
            self.close_chunks();
        }
        let event = self.boards[index].apply(input);
        if (event.is_some() || input == GameInput::Tick) && (self.me == HOST || self.is_mine(index)) {
            self.states[index].unsent.push(input);
        }
        let game = self.boards[index].game();
        let handicap = self.seats[index].handicap;
        if input == GameInput::Tick && handicap.brings_a_row(game) {
            self.states[index].owed.push((1, game.ticks().max(self.mirrored_at)));
        }
        let event = event?;
        on_event(index, game, event);
        if let Event::Locked(lock) = event
            && let rows @ 1.. = handicap.attack(game, &lock)
        {
            self.pending_attacks.push(PendingAttack {
                from: index,
                tick: game.ticks(),
                rows,
            });
        }
        Some(event)
    }

    fn close_chunks(&mut self) {
        for (board, state) in self.states.iter_mut().enumerate() {
            if !state.unsent.bytes().is_empty() {
                let checksum = self.boards[board].game().checksum() as u32;
                self.outgoing.push(Chunk {
                    board,
                    inputs: std::mem::take(&mut state.unsent),
                    checksum,
                });
            }
        }
    }

    /// Adds to what each board is owed: attacks whose victim the streams have settled, and overtime's waves.
    fn assign_garbage(&mut self) {
        let BlocksRound {
            boards,
            states,
            mirrored_at,
            ..
        } = self;
        let game = |index: usize| boards[index].game();
        self.pending_attacks.retain(|attack| {
            let outlives = |index| game(index).ticks() > attack.tick;
            let may_outlive = |index| outlives(index) || !game(index).is_over();
            let Some(victim) = versus::next_in_ring(attack.from, boards.len(), &may_outlive) else {
                return false;
            };
            if outlives(victim) {
                // After a pause here the victim's mirror is out of date, and the time lost is not the victim's fault.
                let due = game(victim).ticks().max(*mirrored_at);
                states[victim].owed.push((attack.rows, due));
            }
            !outlives(victim)
        });

        self.assign_overtime_waves();
    }

    fn assign_overtime_waves(&mut self) {
        let mut humans_out_at = 0;
        for (seat, board) in self.seats.iter().zip(&self.boards) {
            if seat.is_human {
                if !board.game().is_over() {
                    return;
                }
                humans_out_at = humans_out_at.max(board.game().ticks());
            }
        }
        for (state, board) in self.states.iter_mut().zip(&self.boards) {
            let ticks = board.game().ticks();
            while ticks >= humans_out_at + OVERTIME_AFTER + state.waves * WAVE_EVERY {
                state.waves += 1;
                state
                    .owed
                    .push((state.waves.min(MAX_ATTACK) as u8, ticks.max(self.mirrored_at)));
            }
        }
    }

    /// Takes garbage that has shown in a mirrored board's stream off what that board is owed.
    fn take_owed(&mut self, index: usize, rows: u8) -> Result<(), Fault> {
        self.assign_garbage();
        let owed = &mut self.states[index].owed;
        let place = owed.iter().position(|&(owed_rows, _)| owed_rows == rows);
        owed.remove(place.ok_or(Fault::Illegal)?);
        Ok(())
    }

    /// Puts the garbage that this machine's boards are owed into their streams.
    fn deliver(&mut self, on_event: OnEvent) {
        self.assign_garbage();
        for index in self.my_boards() {
            for (rows, _) in std::mem::take(&mut self.states[index].owed) {
                self.play(index, GameInput::Garbage(rows), on_event);
            }
        }
    }
}
