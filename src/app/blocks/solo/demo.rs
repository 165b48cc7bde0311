//! The computer plays alone, game after game.

use crate::app::blocks::view::effects::Effects;
use crate::app::blocks::view::map_picture;
use crate::app::blocks::view::solo_view;
use crate::app::scenery::Backdrop;
use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::painter::Painter;
use crate::blocks::bot::Level;
use crate::blocks::{Game, GameInput, Setup};
use crate::game_loop::{Pace, TICKS_PER_SECOND};
use crate::input::Key;
use crate::play::bot_thread::BotThread;
use crate::play::player::{Player, STRONGEST};
use crate::tr;

const TICKS_BETWEEN_GAMES: u32 = 2 * TICKS_PER_SECOND;

pub struct Demo {
    /// Not a `RecordedGame`: a demo may run for days, and its record would keep growing.
    game: Game,
    level: u8,
    bot: BotThread,
    effects: Effects,
    ticks_since_end: u32,
}

impl Demo {
    pub fn new(setup: Setup) -> Demo {
        Demo::at_level(setup, STRONGEST - 1)
    }

    fn at_level(setup: Setup, level: u8) -> Demo {
        let bot = BotThread::new(Level::new(level), setup.seed);
        Demo {
            game: Game::new(setup.into()),
            level,
            bot,
            effects: Effects::default(),
            ticks_since_end: 0,
        }
    }

    fn restart(&mut self, level: u8, ctx: &mut Context) {
        *self = Demo::at_level(self.game.setup().with_seed(fastrand::u64(..)), level);
        ctx.redraw();
    }

    fn apply(&mut self, input: GameInput, ctx: &mut Context) {
        if let Some(event) = self.game.apply(input) {
            self.effects.on_event(event, &self.game, false, ctx);
        }
    }
}

impl Screen for Demo {
    fn page(&self, page: &mut Page<Self>, _: &Context) {
        page.key(Key::L, Player::Cpu(self.level).name(), |demo, ctx, _| {
            let next_level = if demo.level < STRONGEST { demo.level + 1 } else { 1 };
            demo.restart(next_level, ctx);
        });
        page.key(Key::N, tr!("New game"), |demo, ctx, _| demo.restart(demo.level, ctx));
    }

    fn tick(&mut self, ctx: &mut Context) {
        self.effects.tick(ctx);
        while !self.game.is_over()
            && let Some(action) = self.bot.next_action(&self.game)
        {
            self.apply(GameInput::Act(action), ctx);
        }
        self.apply(GameInput::Tick, ctx);
        if self.game.is_over() {
            self.ticks_since_end += 1;
        }
        if self.ticks_since_end == TICKS_BETWEEN_GAMES {
            self.restart(self.level, ctx);
        } else if solo_view::clock_changed(&self.game) {
            ctx.redraw();
        }
    }

    fn pace(&self) -> Pace {
        Pace::Normal
    }

    fn backdrop(&self, _: &Context) -> Backdrop {
        Backdrop::Bright(map_picture::scene(&self.game))
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        solo_view::draw(painter, ctx.area(), &self.game, &self.effects, ctx);
    }
}
