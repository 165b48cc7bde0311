//! Choosing the players of a match on one machine.

use super::screen::Versus;
use crate::app::blocks::names;
use crate::app::blocks::view::summary;
use crate::app::screen::{Context, Handler, Page, Screen};
use crate::app::settings::keys_screen::{self, KeysScreen};
use crate::app::settings::settings_screen;
use crate::app::settings::values::Setting;
use crate::app::ui::focus::cycle;
use crate::app::ui::layout::Rows;
use crate::app::ui::painter::Painter;
use crate::blocks::{Mode, Setup};
use crate::gfx::Rect;
use crate::play::player::{Player, STRONGEST};
use crate::tr;

/// Up to four boards on this machine, each empty, a human's or a computer's.
pub struct Lineup(pub [Option<Player>; 4]);

impl Lineup {
    pub fn players(&self) -> Vec<Player> {
        self.0.iter().flatten().cloned().collect()
    }

    /// A choice for each board, tagged with its number; `on_step` passes it on to [`step`](Lineup::step).
    pub fn add_choices<S: Screen>(&self, page: &mut Page<S>, rows: &mut Rows, on_step: Handler<S>) {
        for (board, player) in self.0.iter().enumerate() {
            let value = player.as_ref().map_or(tr!("Nobody"), Player::name);
            page.choice(rows.next(), tr!("Board {}"; board + 1), value, on_step)
                .tag(board);
        }
    }

    pub fn step(&mut self, board: usize, step: i32) {
        let order: Vec<Option<Player>> = [None, Some(Player::Human)]
            .into_iter()
            .chain((1..=STRONGEST).map(|level| Some(Player::Cpu(level))))
            .collect();
        let at = order.iter().position(|player| *player == self.0[board]).unwrap_or(0);
        self.0[board] = order[cycle(at, step, order.len())].clone();
    }
}

/// The chosen rules, pieces and map; a match has no mode.
pub fn match_setup(ctx: &Context) -> Setup {
    Setup {
        mode: Mode::Endless,
        ..ctx.chosen_setup()
    }
}

pub struct VersusSetup(Lineup);

impl Default for VersusSetup {
    fn default() -> VersusSetup {
        VersusSetup(Lineup([Some(Player::Human), Some(Player::Cpu(2)), None, None]))
    }
}

impl Screen for VersusSetup {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let mut rows = Rows::new(ctx.stage().x + 24, ctx.stage().y + 70, 206);
        let play = page.button(rows.next(), names::PLAY, |screen, ctx, _| {
            let setup = match_setup(ctx);
            if ctx.accepts(&setup) {
                ctx.open(Versus::new(setup, screen.0.players()));
            }
        });
        play.enabled(self.0.players().len() >= 2);
        rows.skip(10);
        self.0
            .add_choices(page, &mut rows, |screen, _, press| screen.0.step(press.tag, press.step));
        rows.skip(10);
        settings_screen::choice(page, rows.next(), Setting::Rules, ctx);
        settings_screen::choice(page, rows.next(), Setting::Level, ctx);
        rows.skip(10);
        page.button(rows.next(), keys_screen::TITLE, |_, ctx, _| {
            ctx.open(KeysScreen::default())
        });
        page.return_button(rows.next());
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let stage = ctx.stage();
        painter.heading(stage, &names::VERSUS);
        summary::draw(
            painter,
            Rect::new(stage.x + 240, stage.y + 70, 216, 208),
            ctx,
            &match_setup(ctx),
        );
    }
}
