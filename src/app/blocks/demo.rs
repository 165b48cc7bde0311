//! The computer plays alone, game after game.

use super::effects::Effects;
use super::solo_view;
use crate::app::Pace;
use crate::app::context::Context;
use crate::app::screen::{Page, Screen, cycle};
use crate::app::ui::painter::Painter;
use crate::blocks::{Game, Input, Setup, TICKS_PER_SECOND};
use crate::host::pilot::Pilot;
use crate::host::player::{Player, STRONGEST};
use crate::input::Key;
use crate::tr;

const TICKS_BETWEEN_GAMES: u32 = 2 * TICKS_PER_SECOND;

pub struct Demo {
    /// Not a recorded board: a demo may run for days.
    game: Game,
    level: u8,
    pilot: Pilot,
    effects: Effects,
    ticks_since_end: u32,
}

impl Demo {
    pub fn new(setup: Setup) -> Demo {
        Demo::at_level(setup, STRONGEST - 1)
    }

    fn at_level(setup: Setup, level: u8) -> Demo {
        let pilot = Pilot::new(level, setup.seed);
        Demo { game: Game::new(setup.into()), level, pilot, effects: Effects::default(), ticks_since_end: 0 }
    }

    fn restart(&mut self, level: u8, ctx: &mut Context) {
        *self = Demo::at_level(self.game.setup().with_seed(fastrand::u64(..)), level);
        ctx.redraw();
    }

    fn apply(&mut self, input: Input, ctx: &mut Context) {
        if let Some(event) = self.game.apply(input) {
            self.effects.on_event(event, false, ctx);
        }
    }
}

impl Screen for Demo {
    fn page(&self, page: &mut Page<Self>, _: &Context) {
        page.key(Key::L, Player::name(&Player::Cpu(self.level)), |demo, ctx, _| {
            demo.restart(cycle(usize::from(demo.level) - 1, 1, STRONGEST.into()) as u8 + 1, ctx);
        });
        page.key(Key::N, tr!("New game", "Nová hra", "Nová hra"), |demo, ctx, _| demo.restart(demo.level, ctx));
    }

    fn tick(&mut self, ctx: &mut Context) {
        self.effects.tick(ctx);
        while !self.game.is_over()
            && let Some(action) = self.pilot.next_action(&self.game)
        {
            self.apply(Input::Act(action), ctx);
        }
        self.apply(Input::Tick, ctx);
        self.ticks_since_end += u32::from(self.game.is_over());
        if self.ticks_since_end == TICKS_BETWEEN_GAMES {
            self.restart(self.level, ctx);
        } else if solo_view::clock_changed(&self.game) {
            ctx.redraw();
        }
    }

    fn pace(&self) -> Pace {
        Pace::Normal
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        solo_view::draw(painter, ctx.area(), &self.game, &self.effects, ctx);
    }
}
