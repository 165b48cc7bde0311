//! What a match on one machine and a match over the network share: the players
//! at this machine's boards, and the effects on everybody's.

use super::controller::Controller;
use crate::app::blocks::view::effects::Effects;
use crate::app::blocks::view::versus_view::{self, ShownBoard};
use crate::app::state::AppState;
use crate::blocks::terms::Handicap;
use crate::blocks::versus::{Match, Outcome};
use crate::blocks::{Event, Game, GameInput, RecordedGame};
use crate::input::Input;
use crate::net::{BlocksRound, OnEvent};
use crate::play::player::Player;
use crate::sound::Sound;
use crate::text::Text;

/// The boards of a match, wherever it is played.
pub trait Boards {
    fn all(&self) -> &[RecordedGame];
    /// Whether a board takes inputs now.
    fn takes_input(&self, board: usize) -> bool;
    fn apply_to(&mut self, board: usize, input: GameInput, on_event: OnEvent);
}

impl Boards for Match {
    fn all(&self) -> &[RecordedGame] {
        self.boards()
    }

    fn takes_input(&self, board: usize) -> bool {
        !self.boards()[board].game().is_over()
    }

    fn apply_to(&mut self, board: usize, input: GameInput, on_event: OnEvent) {
        self.apply(board, input, on_event);
    }
}

impl Boards for BlocksRound {
    fn all(&self) -> &[RecordedGame] {
        self.boards()
    }

    fn takes_input(&self, board: usize) -> bool {
        self.is_open(board)
    }

    fn apply_to(&mut self, board: usize, input: GameInput, on_event: OnEvent) {
        self.apply(board, input, on_event);
    }
}

pub struct LocalPlayers {
    controllers: Vec<Controller>,
    /// The board of the first controller; the others follow it.
    first_board: usize,
    effects: Vec<Effects>,
    /// A person here has moved a piece.
    pub is_touched: bool,
}

impl LocalPlayers {
    pub fn new(players: &[Player], first_board: usize, boards: &[RecordedGame]) -> LocalPlayers {
        let seed = boards[0].game().setup().seed.wrapping_add(first_board as u64);
        LocalPlayers {
            controllers: Controller::for_players(players, seed),
            first_board,
            effects: vec![Effects::default(); boards.len()],
            is_touched: false,
        }
    }

    /// One for each person here.
    pub fn key_sets(&self) -> Vec<usize> {
        let mut key_sets = Vec::new();
        for controller in &self.controllers {
            if let Controller::Human(controls) = controller {
                key_sets.push(controls.key_set);
            }
        }
        key_sets
    }

    /// For when the match ends or is interrupted under the players' hands.
    pub fn ignore_play_keys(&self, state: &mut AppState) {
        let mut keys = Vec::new();
        for key_set in self.key_sets() {
            keys.extend(state.settings.keys[key_set].all_keys());
        }
        state.play_key_guard.start(keys);
    }

    /// Acts on a key at once, and says whether it was a player's.
    pub fn handle(&mut self, input: &Input, boards: &mut dyn Boards, state: &mut AppState) -> bool {
        let mut taken = false;
        for player in 0..self.controllers.len() {
            if let Some(controls) = self.controllers[player].controls() {
                taken |= controls.handle(input, &state.settings);
                self.apply_actions(player, boards, state);
            }
        }
        taken
    }

    /// Notes held keys during a countdown, so that they work from the first tick.
    pub fn note_held_keys(&mut self, input: &Input, state: &AppState) {
        for controls in self.controllers.iter_mut().filter_map(Controller::controls) {
            controls.note_held_keys(input, &state.settings);
        }
    }

    /// Lets every player act, then runs a tick on this machine's boards.
    pub fn advance(&mut self, boards: &mut dyn Boards, state: &mut AppState) {
        for player in 0..self.controllers.len() {
            if boards.takes_input(self.first_board + player)
                && let Some(controls) = self.controllers[player].controls()
            {
                controls.tick(&state.settings);
            }
            self.apply_actions(player, boards, state);
        }
        for board in self.first_board..self.first_board + self.controllers.len() {
            self.apply(board, GameInput::Tick, boards, state);
        }
        let mut games = boards.all().iter().map(RecordedGame::game);
        if games.any(|game| !game.is_over() && versus_view::meter_changed(game)) {
            state.redraw();
        }
    }

    pub fn on_event(&mut self, board: usize, game: &Game, event: Event, state: &mut AppState) {
        let is_audible = self.is_human(board);
        self.effects[board].on_event(event, game, is_audible, state);
    }

    pub fn release_keys(&mut self) {
        for controls in self.controllers.iter_mut().filter_map(Controller::controls) {
            controls.release();
        }
    }

    pub fn age_effects(&mut self, state: &mut AppState) {
        for effects in &mut self.effects {
            effects.tick(state);
        }
    }

    /// The sound for the end of the match.
    pub fn end_sound(&self, outcome: Outcome) -> Sound {
        if matches!(outcome, Outcome::Winner(board) if self.is_human(board)) {
            Sound::Win
        } else {
            Sound::Lose
        }
    }

    /// The boards as they are to be drawn: large if they are played here.
    pub fn shown_boards<'a>(
        &'a self,
        boards: &'a [RecordedGame],
        names: Vec<Text>,
        wins: &[u32],
        handicaps: &[Handicap],
    ) -> Vec<ShownBoard<'a>> {
        let mut shown = Vec::new();
        for (index, name) in names.into_iter().enumerate() {
            shown.push(ShownBoard {
                game: boards[index].game(),
                effects: &self.effects[index],
                name,
                wins: wins[index],
                handicap: handicaps[index],
                is_large: self.is_large(index),
            });
        }
        shown
    }

    fn controller(&self, board: usize) -> Option<&Controller> {
        self.controllers.get(board.checked_sub(self.first_board)?)
    }

    /// A board that is played here. In a crowd, the computer's boards make room for people's.
    fn is_large(&self, board: usize) -> bool {
        let boards = self.effects.len();
        let makes_room = boards > 2 && !self.is_human(board) && (0..boards).any(|other| self.is_human(other));
        self.controller(board).is_some() && !makes_room
    }

    fn is_human(&self, board: usize) -> bool {
        matches!(self.controller(board), Some(Controller::Human(_)))
    }

    /// Applies all that one player of this machine has asked for.
    fn apply_actions(&mut self, player: usize, boards: &mut dyn Boards, state: &mut AppState) {
        let board = self.first_board + player;
        while boards.takes_input(board)
            && let Some(action) = self.controllers[player].next_action(boards.all()[board].game())
        {
            self.is_touched |= self.is_human(board);
            self.apply(board, GameInput::Act(action), boards, state);
        }
        if boards.takes_input(board)
            && let Controller::Program(program) = &self.controllers[player]
            && let Some(forfeit) = program.forfeit()
        {
            state.refuse(forfeit);
            self.apply(board, GameInput::Forfeit, boards, state);
        }
    }

    fn apply(&mut self, board: usize, input: GameInput, boards: &mut dyn Boards, state: &mut AppState) {
        boards.apply_to(board, input, &mut |board, game, event| {
            self.on_event(board, game, event, state)
        });
    }
}
