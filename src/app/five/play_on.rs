//! Choosing who plays on from a position of the review.

use super::inks::Inks;
use super::{board_layout, board_view, game_choices, saves};
use crate::app::names;
use crate::app::scenery::Backdrop;
use crate::app::screen::{Answer, Context, Page, Screen};
use crate::app::ui::layout::{self, MARGIN, Rows};
use crate::app::ui::painter::Painter;
use crate::five::board::Side;
use crate::five::game::Game;
use crate::gfx::Rect;
use crate::play::five::series::{Series, SeriesOptions};
use crate::play::player::Player;
use crate::text::Text;
use crate::{join, tr};

/// Puts the game in the place of the top screen. The game's screen opens the review, so it hands this down.
pub type StartSeries = fn(&mut Context, Series);

const PROGRAM: Text = tr!("Program");
const CHOICES_PERCENT: i32 = 55;

pub struct PlayOnScreen {
    start: Game,
    start_series: StartSeries,
    /// As last chosen for a new game.
    options: SeriesOptions,
    own_side: Side,
    opponent: Player,
    /// The program last picked, which stays among the choices.
    program: Option<Player>,
}

impl PlayOnScreen {
    pub fn open(start: Game, start_series: StartSeries, ctx: &mut Context) {
        ctx.load_and_open(saves::load_options, move |ctx, options| {
            let usual = options.players.iter().rfind(|player| **player != Player::Human);
            let opponent = usual.cloned().unwrap_or(Player::Human);
            ctx.open(PlayOnScreen {
                own_side: start.to_move(),
                program: matches!(opponent, Player::Program(_)).then(|| opponent.clone()),
                opponent,
                start,
                start_series,
                options,
            });
        });
    }

    fn play(&mut self, ctx: &mut Context) {
        let mut options = self.options.clone();
        if options.players[0] != Player::Human {
            options.names.reverse();
        }
        options.players = [Player::Human, self.opponent.clone()];
        if self.own_side == Side::X {
            options.players.reverse();
            options.names.reverse();
        }
        options.clock = None;
        options.size = self.start.board().size();
        options.rule = self.start.board().rule();
        options.swap2 = false;
        (self.start_series)(ctx, Series::starting_from(options, self.start.clone()));
    }
}

/// The places of the choices and of the picture.
fn halves(ctx: &Context) -> [Rect; 2] {
    let mut picture = layout::body(ctx.stage());
    let choices = picture.cut_left(picture.w * CHOICES_PERCENT / 100);
    picture.cut_left(MARGIN);
    [choices, picture].map(|half| half.centred(half.w, picture.w))
}

impl Screen for PlayOnScreen {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let [mut choices, _] = halves(ctx);
        let back = choices.cut_bottom(Rows::PITCH);
        page.button(choices.cut_top(2 * Rows::PITCH), names::PLAY, |screen, ctx, _| {
            screen.play(ctx)
        })
        .bold();
        let mut rows = Rows::inside(choices);
        rows.skip(MARGIN);
        let side = join!("{}"; self.own_side.letter());
        page.choice(rows.next(), tr!("You play"), side, |screen, _, _| {
            screen.own_side = screen.own_side.other();
        });
        page.choice(
            rows.next(),
            tr!("Opponent"),
            self.opponent.name(),
            |screen, _, press| {
                screen.opponent = game_choices::step_player(&screen.opponent, &screen.program, press.step);
            },
        );
        page.button(rows.next(), join!("{}…"; PROGRAM), |_, ctx, _| {
            ctx.ask_to_open(PROGRAM, None)
        });
        page.return_button(back);
    }

    fn answered(&mut self, answer: Answer, _: &mut Context) {
        if let Answer::Path(path) = answer {
            self.opponent = Player::Program(path);
            self.program = Some(self.opponent.clone());
        }
    }

    fn backdrop(&self, _: &Context) -> Backdrop {
        Backdrop::None
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let [_, picture] = halves(ctx);
        Inks::of(ctx).draw_blank_page(painter, ctx.area());
        painter.heading(ctx.stage(), &board_layout::state(&self.start));
        painter.inset_panel(picture);
        board_view::draw_picture(painter, picture.inset(MARGIN / 2), &self.start, ctx);
    }
}
