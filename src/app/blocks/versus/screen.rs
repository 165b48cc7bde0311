//! A match of two to four boards on one machine.

use super::local_players::LocalPlayers;
use super::phase::Phase;
use crate::app::blocks::library::saves::{self, AUTOSAVE_TICKS};
use crate::app::blocks::library::watch;
use crate::app::blocks::pause_menu;
use crate::app::blocks::play_keys::{self, is_command};
use crate::app::blocks::review;
use crate::app::blocks::view::countdown;
use crate::app::blocks::view::{map_picture, match_result};
use crate::app::gamepad::GamepadUse;
use crate::app::names;
use crate::app::scenery::Backdrop;
use crate::app::screen::{Context, Page, Screen};
use crate::app::settings::keys::Command;
use crate::app::ui::painter::Painter;
use crate::app::ui::result_page::EndingPause;
use crate::blocks::terms::{self, Terms};
use crate::blocks::versus::{Match, Outcome};
use crate::blocks::{Replay, Setup};
use crate::game_loop::Pace;
use crate::input::Input;
use crate::os::autosave::Autosave;
use crate::play::player::Player;
use crate::tr;

pub struct Versus {
    game: Match,
    players: Vec<Player>,
    local_players: LocalPlayers,
    wins: Vec<u32>,
    phase: Phase,
    autosave: Autosave,
    is_resumed: bool,
}

impl Versus {
    pub fn new(setup: Setup, players: Vec<Player>) -> Versus {
        Versus::with_match(Match::new(setup.into(), players.len()), players)
    }

    pub fn on_terms(mut self, terms: Terms) -> Versus {
        self.game.terms = terms;
        self
    }

    pub fn resume(replay: Replay, autosave: Autosave) -> Versus {
        let players = replay
            .names
            .iter()
            .map(|name| Player::parse(name.as_ref()).unwrap_or(Player::Human))
            .collect();
        let versus = Versus::with_match(Match::resume(replay.boards), players).on_terms(replay.terms);
        Versus {
            phase: Phase::Paused,
            autosave,
            is_resumed: true,
            wins: replay.wins,
            ..versus
        }
    }

    fn with_match(game: Match, players: Vec<Player>) -> Versus {
        Versus {
            local_players: LocalPlayers::new(&players, 0, game.boards()),
            wins: vec![0; players.len()],
            phase: Phase::Countdown(countdown::TICKS),
            autosave: Autosave::default(),
            is_resumed: false,
            game,
            players,
        }
    }

    /// As a replay holds them.
    fn names(&self) -> Vec<String> {
        self.players.iter().map(Player::word).collect()
    }

    fn replay(&self) -> Replay {
        Replay {
            wins: self.wins.clone(),
            terms: self.game.terms,
            ..Replay::of_match(self.game.boards().into(), self.names())
        }
    }

    fn champion(&self) -> Option<usize> {
        terms::champion(&self.wins, self.game.terms.first_to)
    }

    fn ticks(&self) -> u32 {
        self.game
            .boards()
            .iter()
            .map(|board| board.game().ticks())
            .max()
            .unwrap_or(0)
    }

    fn advance(&mut self, ctx: &mut Context) {
        self.local_players.advance(&mut self.game, ctx);
        match self.game.outcome() {
            Some(outcome) => self.finish(outcome, ctx),
            None if self.ticks().is_multiple_of(AUTOSAVE_TICKS) => self.save(ctx),
            None => {}
        }
    }

    fn finish(&mut self, outcome: Outcome, ctx: &mut Context) {
        self.keep_replay(ctx);
        if let Outcome::Winner(board) = outcome {
            self.wins[board] += 1;
        }
        ctx.play(self.local_players.end_sound(outcome));
        let is_given_up = self.phase == Phase::Paused;
        let pause = if is_given_up {
            EndingPause::OVER
        } else {
            EndingPause::default()
        };
        self.phase = Phase::Over(outcome, pause);
        if !is_given_up && self.champion().is_none() {
            self.keep_series(ctx);
        }
        self.local_players.ignore_play_keys(ctx);
        ctx.refocus();
    }

    /// Moves this game to the replays. The next one gets a file of its own.
    fn keep_replay(&mut self, ctx: &mut Context) {
        saves::save_replay(&std::mem::take(&mut self.autosave), self.replay(), ctx);
    }

    /// Between the games of a series, its next game waits under Continue with the tally.
    fn keep_series(&mut self, ctx: &mut Context) {
        if self.wins.iter().any(|&wins| wins > 0) {
            saves::save(&self.autosave, self.next_game().replay(), ctx);
        }
    }

    /// Play goes on with a countdown, so that nobody is caught with their hands away.
    fn toggle_pause(&mut self, ctx: &mut Context) {
        self.phase = if self.phase == Phase::Paused {
            Phase::Countdown(countdown::TICKS)
        } else {
            Phase::Paused
        };
        self.save(ctx);
        ctx.refocus();
    }

    /// Calls the match off; nobody wins.
    fn give_up(&mut self, ctx: &mut Context) {
        self.finish(Outcome::Draw, ctx);
    }

    fn next_game(&self) -> Versus {
        let setup = self.game.boards()[0].game().setup().with_seed(fastrand::u64(..));
        let mut next = Versus::new(setup, self.players.clone()).on_terms(self.game.terms);
        if self.champion().is_none() {
            next.wins.clone_from(&self.wins);
        }
        next
    }

    fn rematch(&mut self) {
        *self = Versus {
            autosave: self.autosave.clone(),
            ..self.next_game()
        };
    }
}

impl Screen for Versus {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        match self.phase {
            Phase::Countdown(_) | Phase::Playing => {
                let rules = self.game.boards()[0].game().rules();
                let key_sets = self.local_players.key_sets();
                play_keys::add(page, &key_sets, rules, ctx);
                play_keys::add_command(page, ctx, Command::Pause, |versus, ctx, _| versus.toggle_pause(ctx));
                play_keys::add_rarer(page, &key_sets, rules, ctx);
            }
            Phase::Paused => pause_menu::add_buttons(
                page,
                ctx,
                |versus, ctx, _| versus.toggle_pause(ctx),
                |_, ctx, _| {
                    let question = tr!("Start again? This game ends here, and stays among the replays.");
                    ctx.confirm(question, names::RESTART, |versus: &mut Versus, ctx| {
                        versus.keep_replay(ctx);
                        versus.keep_series(ctx);
                        versus.rematch();
                    });
                },
                |_, ctx, _| pause_menu::ask_to_give_up(ctx, Versus::give_up),
            ),
            Phase::Over(_, pause) if pause.is_over() => {
                let at = match_result::layout(ctx.stage());
                page.button(at.main_button(0, 2), names::REMATCH, |versus, _, _| versus.rematch())
                    .bold();
                page.button(at.main_button(1, 2), names::REVIEW, |versus, ctx, _| {
                    review::screen::open(ctx, versus.replay())
                })
                .bold();
                page.button(at.other_button(0, 2), names::WATCH_REPLAY, |versus, ctx, _| {
                    watch::open_replay(ctx, versus.replay())
                });
                page.button(at.other_button(1, 2), tr!("Return"), |versus, ctx, _| versus.back(ctx));
            }
            Phase::Over(..) => {}
        }
    }

    fn gamepad_use(&self) -> GamepadUse {
        self.phase.gamepad_use()
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        let has_human = self.players.contains(&Player::Human);
        let human_left_window = has_human && *input == Input::FocusLost && self.phase != Phase::Paused;
        let toggles_pause = human_left_window || is_command(input, Command::Pause, ctx);
        if self.phase != Phase::Playing || toggles_pause {
            self.local_players.note_held_keys(input, ctx);
        }
        match &mut self.phase {
            Phase::Over(_, pause) => pause.handle(input),
            _ if toggles_pause => {
                self.toggle_pause(ctx);
                true
            }
            Phase::Countdown(_) | Phase::Paused => false,
            Phase::Playing => self.local_players.handle(input, &mut self.game, ctx),
        }
    }

    fn tick(&mut self, ctx: &mut Context) {
        self.local_players.age_effects(ctx);
        match self.phase {
            Phase::Countdown(left) => {
                countdown::announce(left, ctx);
                self.phase = if left == 0 {
                    Phase::Playing
                } else {
                    Phase::Countdown(left - 1)
                };
            }
            Phase::Playing => self.advance(ctx),
            Phase::Over(_, ref mut pause) => pause.tick(ctx),
            Phase::Paused => {}
        }
    }

    fn shown(&mut self, _: &mut Context) {
        self.local_players.release_keys();
    }

    fn pace(&self) -> Pace {
        match self.phase {
            Phase::Paused => Pace::Resting,
            Phase::Over(_, pause) if pause.is_over() => Pace::Resting,
            _ => Pace::Normal,
        }
    }

    fn back(&mut self, ctx: &mut Context) {
        // Whoever leaves after one game, with no wins to play for, was playing no series.
        let is_lone_game = self.game.terms.first_to == 0 && self.wins.iter().filter(|&&wins| wins > 0).eq(&[1]);
        if is_lone_game && matches!(self.phase, Phase::Over(..)) {
            self.autosave.remove(&mut ctx.store);
        }
        ctx.back();
    }

    fn save(&mut self, ctx: &mut Context) {
        let is_played = self.local_players.is_touched || (self.ticks() > 0 && !self.players.contains(&Player::Human));
        let is_worth_keeping = is_played || self.is_resumed || self.wins.iter().any(|&wins| wins > 0);
        if is_worth_keeping && !matches!(self.phase, Phase::Over(..)) {
            saves::save(&self.autosave, self.replay(), ctx);
        }
    }

    fn backdrop(&self, _: &Context) -> Backdrop {
        Backdrop::Bright(map_picture::scene(self.game.boards()[0].game()))
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let terms = &self.game.terms;
        let names = names::boards(&self.names());
        let boards = self
            .local_players
            .shown_boards(self.game.boards(), names, &self.wins, &terms.handicaps);
        self.phase.draw(painter, &boards, terms.first_to, ctx);
    }
}
