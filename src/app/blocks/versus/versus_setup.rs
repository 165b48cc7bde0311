//! Choosing the players of a match on one machine.

use super::lineup::{Lineup, match_setup};
use super::screen::Versus;
use super::terms_choices::{GARBAGE_IN_WORDS, TermsChoices};
use crate::app::blocks::view::summary;
use crate::app::names;
use crate::app::screen::{Answer, Context, Handler, Page, Screen};
use crate::app::settings::keys_screen::{self, KeysScreen};
use crate::app::settings::settings_screen;
use crate::app::settings::values::Setting;
use crate::app::ui::cycle::cycle;
use crate::app::ui::layout::{self, GAP, MARGIN, Rows};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::bot::{Speed, tbp};
use crate::blocks::terms::Terms;
use crate::gfx::{Rect, font};
use crate::os::files;
use crate::play::player::Player;
use crate::text::Text;
use crate::tr;

const CHOOSE_PROGRAM: Text = tr!("Choose a TBP Program");
/// The speeds on offer, in tenths of a piece a second.
const SPEEDS: [u8; 14] = [3, 4, 5, 6, 8, 10, 12, 15, 18, 20, 25, 30, 40, 60];

const PLAY_HEIGHT: i32 = 24;
const EXPLANATION_LINES: i32 = 6;
const PADDING: i32 = 5;

pub struct VersusSetup {
    lineup: Lineup,
    /// Of every computer player. With none, each level has its own.
    speed: Option<Speed>,
    /// The TBP program that was chosen last.
    program: Option<Player>,
    /// The handicaps are by the place in the lineup, empty places included.
    terms: Terms,
    terms_choices: TermsChoices,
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
            let terms = Terms {
                handicaps: self.lineup.by_board(&self.terms.handicaps),
                ..self.terms
            };
            ctx.open(Versus::new(setup, players).on_terms(terms));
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
            terms: Terms::default(),
            terms_choices: TermsChoices::default(),
        }
    }
}

/// The column of choices, the box beside it, and the row of buttons under both.
fn parts(ctx: &Context) -> (Rect, Rect, Rect) {
    let mut column = layout::body(ctx.stage());
    let buttons = layout::bottom_row(&mut column);
    let side = column.cut_right(column.w * 2 / 5);
    column.cut_right(MARGIN);
    (column, side, buttons)
}

impl Screen for VersusSetup {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let (mut column, side, buttons) = parts(ctx);
        page.button(column.cut_top(PLAY_HEIGHT), names::PLAY, |screen, ctx, _| {
            screen.play(ctx)
        })
        .bold()
        .enabled(self.lineup.players().len() >= 2)
        .explain(names::rules_in_words(ctx.settings.rules));
        column.cut_top(GAP);
        let mut rows = Rows::inside(column);
        self.lineup.add_choices(page, &mut rows, |screen, _, press| {
            screen.lineup.step(press.tag, press.step, screen.program.as_ref())
        });
        let speed = match self.speed {
            Some(speed) => tr!("{} pieces/s"; speed.to_string()),
            None => tr!("By level"),
        };
        page.choice(rows.next(), tr!("Computer speed"), speed, |screen, _, press| {
            screen.step_speed(press.step)
        })
        .explain(tr!("How many pieces a second the computer may place."));
        settings_screen::choice(page, rows.next(), Setting::Rules, ctx)
            .explain(names::rules_in_words(ctx.settings.rules));
        settings_screen::choice(page, rows.next(), Setting::Level, ctx);
        let on_terms: Handler<Self> = |screen, _, press| {
            screen
                .terms_choices
                .step(&mut screen.terms, screen.lineup.0.len(), press)
        };
        TermsChoices::add_first_to(page, &mut rows, &self.terms, on_terms);
        self.terms_choices.add_handicap(page, &mut rows, &self.terms, on_terms);
        page.explanation(side.inset(PADDING).cut_bottom(EXPLANATION_LINES * font::HEIGHT));
        let [program, keys, back] = layout::columns(buttons);
        page.button(program, CHOOSE_PROGRAM, |_, ctx, _| {
            ctx.ask_to_open(CHOOSE_PROGRAM, None)
        });
        page.button(keys, keys_screen::TITLE, |_, ctx, _| ctx.open(KeysScreen::default()));
        page.return_button(back);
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
        let (_, side, _) = parts(ctx);
        painter.inset_panel(side);
        let mut inside = side.inset(PADDING);
        inside.cut_bottom(EXPLANATION_LINES * font::HEIGHT + PADDING);
        let height = painter.paragraph(inside, &GARBAGE_IN_WORDS, palette::TEXT, Align::Centre);
        inside.cut_top(height + PADDING);
        let setup = match_setup(ctx);
        let [well, pieces] = layout::columns(inside);
        summary::draw_start(painter, well, ctx, &setup);
        summary::draw_pieces(painter, pieces, ctx, &setup.pieces);
    }
}
