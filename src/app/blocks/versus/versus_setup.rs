//! Choosing the players of a match on one machine.

use super::screen::Versus;
use crate::app::blocks::names;
use crate::app::blocks::view::summary;
use crate::app::screen::{Answer, Context, Handler, Page, Screen};
use crate::app::settings::keys_screen::{self, KeysScreen};
use crate::app::settings::settings_screen;
use crate::app::settings::values::Setting;
use crate::app::ui::focus::cycle;
use crate::app::ui::layout::Rows;
use crate::app::ui::painter::Painter;
use crate::blocks::bot::{Speed, tbp};
use crate::blocks::{Mode, Setup};
use crate::gfx::Rect;
use crate::input::Dialog;
use crate::os::files;
use crate::play::player::{Player, STRONGEST};
use crate::text::Text;
use crate::tr;

const CHOOSE_PROGRAM: Text = tr!("Choose a TBP Program");
/// The speeds on offer, in tenths of a piece a second.
const SPEEDS: [u8; 14] = [3, 4, 5, 6, 8, 10, 12, 15, 18, 20, 25, 30, 40, 60];

// Places are from the top left of the stage.
const TOP: i32 = 70;
const BUTTONS_LEFT: i32 = 24;
const BUTTONS_WIDTH: i32 = 206;
/// Between two groups of buttons.
const GROUP_GAP: i32 = 10;
const SUMMARY: Rect = Rect::new(240, TOP, 216, 208);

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
        self.step_with(board, step, None);
    }

    /// `program` is one more player to choose.
    fn step_with(&mut self, board: usize, step: i32, program: Option<Player>) {
        let mut order = vec![None, Some(Player::Human)];
        for level in 1..=STRONGEST {
            order.push(Some(Player::Cpu(level)));
        }
        if program.is_some() {
            order.push(program);
        }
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

pub struct VersusSetup {
    lineup: Lineup,
    /// Of every computer player. With none, each level has its own.
    speed: Option<Speed>,
    /// The TBP program that was chosen last.
    program: Option<Player>,
}

impl VersusSetup {
    fn play(&self, ctx: &mut Context) {
        let setup = match_setup(ctx);
        let mut players = self.lineup.players();
        for player in &mut players {
            match (&*player, self.speed) {
                (&Player::Cpu(level), Some(speed)) => *player = Player::PacedCpu(level, speed),
                (Player::Program(_), _) => {
                    if let Err(cause) = tbp::check_setup(&setup) {
                        return ctx.refuse(cause);
                    }
                }
                _ => {}
            }
        }
        if ctx.accepts(&setup) {
            ctx.open(Versus::new(setup, players));
        }
    }

    fn step_speed(&mut self, step: i32) {
        let at = SPEEDS.iter().position(|&tenths| Some(Speed(tenths)) == self.speed);
        // One place past the end stands for no speed.
        let at = cycle(at.unwrap_or(SPEEDS.len()), step, SPEEDS.len() + 1);
        self.speed = SPEEDS.get(at).copied().map(Speed);
    }
}

impl Default for VersusSetup {
    fn default() -> VersusSetup {
        VersusSetup {
            lineup: Lineup([Some(Player::Human), Some(Player::Cpu(2)), None, None]),
            speed: None,
            program: None,
        }
    }
}

impl Screen for VersusSetup {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let mut rows = Rows::new(ctx.stage().x + BUTTONS_LEFT, ctx.stage().y + TOP, BUTTONS_WIDTH);
        let play = page.button(rows.next(), names::PLAY, |screen, ctx, _| screen.play(ctx));
        play.enabled(self.lineup.players().len() >= 2);
        rows.skip(GROUP_GAP);
        self.lineup.add_choices(page, &mut rows, |screen, _, press| {
            screen.lineup.step_with(press.tag, press.step, screen.program.clone())
        });
        let speed = match self.speed {
            Some(speed) => tr!("{} pieces/s"; speed.to_string()),
            None => tr!("By level"),
        };
        page.choice(rows.next(), tr!("Computer speed"), speed, |screen, _, press| {
            screen.step_speed(press.step)
        });
        page.button(rows.next(), CHOOSE_PROGRAM, |_, ctx, _| {
            let title = CHOOSE_PROGRAM.literal(ctx.language());
            ctx.ask_for_path(Dialog {
                title,
                saving: false,
                start: None,
            });
        });
        rows.skip(GROUP_GAP);
        settings_screen::choice(page, rows.next(), Setting::Rules, ctx);
        settings_screen::choice(page, rows.next(), Setting::Level, ctx);
        rows.skip(GROUP_GAP);
        page.button(rows.next(), keys_screen::TITLE, |_, ctx, _| {
            ctx.open(KeysScreen::default())
        });
        page.return_button(rows.next());
    }

    /// The program takes the first board that is not a human's.
    fn answered(&mut self, answer: Answer, _: &mut Context) {
        let Answer::Path(path) = answer else { return };
        self.program = Some(Player::Program(files::absolute(&path)));
        if let Some(board) = self.lineup.0.iter_mut().find(|player| **player != Some(Player::Human)) {
            board.clone_from(&self.program);
        }
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let stage = ctx.stage();
        painter.heading(stage, &names::VERSUS);
        summary::draw(painter, SUMMARY.moved(stage.x, stage.y), ctx, &match_setup(ctx));
    }
}
