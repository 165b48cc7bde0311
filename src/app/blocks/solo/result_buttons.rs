//! The buttons of a solo game's result page, and where they lead.

use super::result::SoloResult;
use crate::app::blocks::library::history::History;
use crate::app::blocks::library::scores::Scores;
use crate::app::blocks::library::watch;
use crate::app::blocks::review;
use crate::app::names;
use crate::app::screen::{Context, Handler, Page, Screen};
use crate::app::ui::layout;
use crate::blocks::Replay;
use crate::blocks::high_scores::Category;
use crate::text::Text;
use crate::tr;

/// What the buttons need of the game that has ended.
pub trait EndedGame: Screen + Sized {
    fn replay(&self) -> Replay;
    fn play_again(&mut self, ctx: &mut Context);
    /// Whether it has cleared a map of the campaign.
    fn has_next_map(&self) -> bool;
    fn play_next_map(&mut self, ctx: &mut Context);
    fn toggle_splits(&mut self);
}

pub fn add<S: EndedGame>(page: &mut Page<S>, game: &S, result: &SoloResult, ctx: &Context) {
    let at = SoloResult::layout(ctx);
    let mut buttons: Vec<(Text, Handler<S>)> = vec![(tr!("Retry"), |game, ctx, _| game.play_again(ctx))];
    if game.has_next_map() {
        buttons.insert(0, (tr!("Next Map"), |game, ctx, _| game.play_next_map(ctx)));
    }
    buttons.push((names::REVIEW, |game, ctx, _| review::screen::open(ctx, game.replay())));
    let count = buttons.len();
    for (index, (label, handler)) in buttons.into_iter().enumerate() {
        page.button(at.main_button(index, count), label, handler).bold();
    }
    // In Czech and Slovak, High Scores needs more than a quarter of the row.
    let [progress, back] = layout::columns(at.other_button(2, 3));
    page.button(at.other_button(0, 3), names::WATCH_REPLAY, |game, ctx, _| {
        watch::open_replay(ctx, game.replay())
    });
    page.button(at.other_button(1, 3), names::HIGH_SCORES, |game, ctx, _| {
        ctx.open(Scores::for_setup(game.replay().setup()));
    });
    page.button(progress, names::PROGRESS, |game, ctx, _| {
        ctx.open(History::new(Category::of(game.replay().setup())));
    });
    page.return_button(back);
    if let Some(place) = result.tabs(ctx) {
        let labels = vec![tr!("Statistics"), tr!("Splits")];
        page.tabs(place, labels, result.shows_splits.into(), |game, _, press| {
            if press.step != 0 {
                game.toggle_splits();
            }
        });
    }
}
