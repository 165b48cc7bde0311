//! The screens of five in a row: [`setup`] chooses the players, [`play`] is the
//! game and [`review`] steps through one. [`network_game`] is the game over
//! a network. [`puzzle_list`] leads to each [`puzzle`].
//! The rest is what they draw and store.

mod board_layout;
mod board_view;
mod clipboard;
pub mod game_choices;
mod game_view;
mod inks;
mod network_game;
mod play;
mod play_on;
mod position_editor;
mod puzzle;
mod puzzle_list;
mod result_view;
mod review;
mod review_view;
mod saves;
mod setup;
mod shown_game;

use super::screen::Context;
use crate::five::psq::Record;
use crate::os::autosave::Autosave;
use crate::play::five::series::{Series, SeriesOptions};
use crate::play::player::Player;

use play::PlayScreen;
use setup::SetupScreen;

pub use game_view::Playing;
pub use network_game::NetworkGame;
pub use saves::give_up;

/// Pisq has no clock, so a program written for it does not know its time. This only tells a slow one from a hung one.
const PISQ_GRACE_MILLIS: u32 = 30_000;

/// From the main menu.
pub fn open(ctx: &mut Context) {
    SetupScreen::open(Context::back, ctx);
}

/// From `kostky five`. With players it is Pisq's game, at the time per move last chosen on screen.
pub fn start(ctx: &mut Context, players: Option<[Player; 2]>) {
    let Some(players) = players else {
        return SetupScreen::open(Context::quit, ctx);
    };
    ctx.load_and_open(saves::load_options, |ctx, last_chosen| {
        let options = SeriesOptions {
            players,
            move_millis: last_chosen.move_millis,
            pole_grace_millis: PISQ_GRACE_MILLIS,
            ..SeriesOptions::default()
        };
        ctx.open(PlayScreen::new(
            Series::new(options),
            Autosave::default(),
            Context::quit,
        ));
    });
}

/// From Continue.
pub fn resume(ctx: &mut Context, series: Series, autosave: Autosave) {
    ctx.open(PlayScreen::new(series, autosave, Context::back));
}

pub fn review(ctx: &mut Context, record: Record) {
    play::review(record, ctx);
}
