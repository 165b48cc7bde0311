//! What a match on one machine and a match over the network share: the players
//! at this machine's boards, and the effects on everybody's.

use crate::app::blocks::controls::{Controls, Seat};
use crate::app::blocks::view::effects::Effects;
use crate::app::blocks::view::versus_view::{self, Contestant};
use crate::app::screen::Context;
use crate::blocks::net::{OnEvent, Round};
use crate::blocks::versus::{Match, Outcome};
use crate::blocks::{self, Event, Game, RecordedGame};
use crate::input::Input;
use crate::play::player::Player;
use crate::sound::Sound;
use crate::text::Text;

/// The boards of a match, wherever it is played.
pub trait Boards {
    fn all(&self) -> &[RecordedGame];
    /// Whether a board takes inputs now.
    fn takes_input(&self, board: usize) -> bool;
    fn feed(&mut self, board: usize, input: blocks::GameInput, on_event: OnEvent);
}

impl Boards for Match {
    fn all(&self) -> &[RecordedGame] {
        self.boards()
    }

    fn takes_input(&self, board: usize) -> bool {
        !self.boards()[board].game().is_over()
    }

    fn feed(&mut self, board: usize, input: blocks::GameInput, on_event: OnEvent) {
        self.apply(board, input, on_event);
    }
}

impl Boards for Round {
    fn all(&self) -> &[RecordedGame] {
        self.boards()
    }

    fn takes_input(&self, board: usize) -> bool {
        self.is_open(board)
    }

    fn feed(&mut self, board: usize, input: blocks::GameInput, on_event: OnEvent) {
        self.apply(board, input, on_event);
    }
}

#[derive(Default)]
pub struct LocalPlayers {
    pub seats: Vec<Seat>,
    /// The board of the first seat; the others follow it.
    first: usize,
    effects: Vec<Effects>,
}

impl LocalPlayers {
    pub fn new(players: &[Player], first: usize, boards: &[RecordedGame]) -> LocalPlayers {
        let seed = boards[0].game().setup().seed.wrapping_add(first as u64);
        LocalPlayers {
            seats: Seat::for_players(players, seed),
            first,
            effects: vec![Effects::default(); boards.len()],
        }
    }

    /// Acts on a key at once, and says whether it was a player's.
    pub fn handle(&mut self, input: &Input, boards: &mut dyn Boards, ctx: &mut Context) -> bool {
        let mut taken = false;
        for seat in 0..self.seats.len() {
            if let Some(controls) = self.seats[seat].controls() {
                taken |= controls.handle(input, &ctx.settings);
                self.follow(seat, boards, ctx);
            }
        }
        taken
    }

    /// Notes held keys during a countdown, so that they work from the first tick.
    pub fn prime(&mut self, input: &Input, ctx: &Context) {
        self.seats
            .iter_mut()
            .filter_map(Seat::controls)
            .for_each(|controls| controls.prime(input, &ctx.settings));
    }

    /// Lets every player act, then runs a tick on this machine's boards.
    pub fn advance(&mut self, boards: &mut dyn Boards, ctx: &mut Context) {
        for seat in 0..self.seats.len() {
            if let Some(controls) = self.seats[seat]
                .controls()
                .filter(|_| boards.takes_input(self.first + seat))
            {
                controls.tick(&ctx.settings);
            }
            self.follow(seat, boards, ctx);
        }
        for board in self.first..self.first + self.seats.len() {
            self.apply(board, blocks::GameInput::Tick, boards, ctx);
        }
        if boards
            .all()
            .iter()
            .any(|board| !board.game().is_over() && versus_view::meter_changed(board.game()))
        {
            ctx.redraw();
        }
    }

    pub fn on_event(&mut self, board: usize, event: Event, ctx: &mut Context) {
        let is_audible = self.is_human(board);
        self.effects[board].on_event(event, is_audible, ctx);
    }

    pub fn release_keys(&mut self) {
        self.seats
            .iter_mut()
            .filter_map(Seat::controls)
            .for_each(Controls::release);
    }

    pub fn age_effects(&mut self, ctx: &mut Context) {
        self.effects.iter_mut().for_each(|effects| effects.tick(ctx));
    }

    pub fn has_effects(&self) -> bool {
        self.effects.iter().any(Effects::is_active)
    }

    /// The sound for the end of the match.
    pub fn fanfare(&self, outcome: Outcome) -> Sound {
        if matches!(outcome, Outcome::Winner(board) if self.is_human(board)) {
            Sound::Win
        } else {
            Sound::Lose
        }
    }

    /// A board for the arena, large if it is played here.
    pub fn contestant<'a>(&'a self, board: usize, game: &'a Game, name: Text, wins: u32) -> Contestant<'a> {
        Contestant {
            game,
            effects: &self.effects[board],
            name,
            wins,
            is_large: self.seat(board).is_some(),
        }
    }

    fn seat(&self, board: usize) -> Option<&Seat> {
        self.seats.get(board.checked_sub(self.first)?)
    }

    fn is_human(&self, board: usize) -> bool {
        matches!(self.seat(board), Some(Seat::Human(_)))
    }

    fn follow(&mut self, seat: usize, boards: &mut dyn Boards, ctx: &mut Context) {
        let board = self.first + seat;
        while boards.takes_input(board)
            && let Some(action) = self.seats[seat].next_action(boards.all()[board].game())
        {
            self.apply(board, blocks::GameInput::Act(action), boards, ctx);
        }
    }

    fn apply(&mut self, board: usize, input: blocks::GameInput, boards: &mut dyn Boards, ctx: &mut Context) {
        boards.feed(board, input, &mut |board, _, event| self.on_event(board, event, ctx));
    }
}
