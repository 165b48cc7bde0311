//! The screen of a review: the cursor is on a piece, and the well is as that piece found it.

use super::statistics_screen::{self, StatisticsScreen};
use super::verdict_view;
use crate::app::blocks::fumen_clipboard;
use crate::app::blocks::practice::screen::PracticeScreen;
use crate::app::blocks::view::side_panel::SidePanel;
use crate::app::blocks::view::{map_picture, statistics_table};
use crate::app::names;
use crate::app::review::{self, Review, Reviewing, TALLY_HEIGHT};
use crate::app::scenery::Backdrop;
use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::hotkey::Hotkey;

use crate::app::ui::layout::{GAP, Rows};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::bot::coach::{Coach, Positions, Verdict};
use crate::blocks::statistics::Statistics;
use crate::blocks::{Game, Replay, fumen};
use crate::game_loop::Pace;
use crate::gfx::{Rect, font};
use crate::input::{Input, Key};
use crate::os::job::Feed;
use crate::play::player::Player;
use crate::sound::Sound;
use crate::tr;
use std::sync::Arc;

/// The graph's share of the card's height.
const GRAPH_PERCENT: i32 = 18;
/// While the coach works, the graph is drawn anew only once in this many ticks.
const TICKS_PER_UPDATE: u32 = 4;

/// Reviews a replay from its start: in a match, the first board that a person played.
pub fn open(ctx: &mut Context, replay: Replay) {
    let is_person = |name: &String| {
        !matches!(
            Player::parse(name.as_ref()),
            Some(Player::Cpu(_) | Player::PacedCpu(..))
        )
    };
    let board = replay.names.iter().position(is_person).unwrap_or(0);
    open_at(ctx, replay, board, 0);
}

/// `board` and `piece` count from 0.
pub fn open_at(ctx: &mut Context, replay: Replay, board: usize, piece: usize) {
    // A replay of many hours takes longer than a tick to play through.
    ctx.load_and_open(
        move |_| ReviewScreen::new(Arc::new(replay), board, piece),
        |ctx, screen| ctx.open(screen),
    );
}

struct ReviewScreen {
    replay: Arc<Replay>,
    board: usize,
    positions: Positions,
    review: Review,
    coach: Feed<Verdict>,
    /// Of the first pieces, as far as the coach has come.
    verdicts: Vec<Verdict>,
    /// As the piece at the cursor entered.
    game: Game,
}

/// The card's parts.
struct Layout {
    panel: SidePanel,
    name: Rect,
    graph: Rect,

    buttons: Rect,
}

impl ReviewScreen {
    fn new(replay: Arc<Replay>, board: usize, piece: usize) -> ReviewScreen {
        let recorded = &replay.boards[board];
        let positions = Positions::new(recorded);
        let review = Review::new(recorded.game().pieces_locked() as usize, piece);
        let coach = Coach::new(&replay, board);
        ReviewScreen {
            game: positions.before(review.cursor()),
            coach: Feed::spawn(|stop, send| coach.take_while(|_| !stop.is_requested()).for_each(send)),
            verdicts: Vec::new(),
            replay,
            board,
            positions,
            review,
        }
    }

    fn is_match(&self) -> bool {
        self.replay.boards.len() > 1
    }

    fn last_position(&self) -> &Game {
        self.replay.boards[self.board].game()
    }

    fn verdict(&self) -> Option<&Verdict> {
        self.verdicts.get(self.review.cursor())
    }

    fn layout(&self, ctx: &Context) -> Layout {
        let mut panel = SidePanel::new(&self.game, ctx);
        let graph_height = panel.body.h * GRAPH_PERCENT / 100 + TALLY_HEIGHT;
        let name = panel.body.cut_top(if self.is_match() { font::HEIGHT + GAP } else { 0 });
        let graph = panel.body.cut_top(graph_height);
        panel.body.cut_top(2 * GAP);
        Layout {
            name,
            graph,
            buttons: panel.cut_buttons(2 + usize::from(self.is_match())),
            panel,
        }
    }

    fn show_statistics(&self, ctx: &mut Context) {
        let board = self.replay.boards[self.board].clone();
        ctx.load_and_open(
            move |_| statistics_table::rows(board.game(), &Statistics::of(&board)),
            |ctx, rows| ctx.open(StatisticsScreen { rows }),
        );
    }

    fn next_board(&self, ctx: &mut Context) {
        let replay = self.replay.clone();
        let board = (self.board + 1) % replay.boards.len();
        ctx.load_and_open(
            move |_| ReviewScreen::new(replay, board, 0),
            |ctx, screen| ctx.replace(screen),
        );
    }

    fn copy(&self, ctx: &mut Context) {
        let page = match self.verdict() {
            Some(Verdict { played, .. }) => fumen::Page::of_well(self.game.well())
                .and_then(|page| page.with_piece(&self.game.setup().pieces[played.piece], played.at)),
            None => fumen::Page::of_game(&self.game),
        };
        fumen_clipboard::copy(page, ctx);
    }
}

impl Reviewing for ReviewScreen {
    fn review(&mut self) -> &mut Review {
        &mut self.review
    }

    fn moved(&mut self, _: usize, ctx: &mut Context) {
        self.game = self.positions.before(self.review.cursor());
        ctx.play(Sound::Select);
    }

    fn take_over(&mut self, ctx: &mut Context) {
        ctx.open(PracticeScreen::new(self.game.clone()));
    }
}

impl Screen for ReviewScreen {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        review::add_keys(page, &self.review);
        let mut rows = Rows::inside(self.layout(ctx).buttons);
        if self.is_match() {
            page.button(rows.next(), tr!("Next Board"), |screen, ctx, _| screen.next_board(ctx))
                .hotkey(Hotkey::Plain(Key::B));
        }
        page.button(rows.next(), statistics_screen::TITLE, |screen, ctx, _| {
            screen.show_statistics(ctx)
        })
        .hotkey(Hotkey::Plain(Key::S));
        page.button(rows.next(), fumen_clipboard::COPY, |screen, ctx, _| screen.copy(ctx))
            .hotkey(Hotkey::Ctrl('C'));
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        match *input {
            Input::Shortcut('V') => ctx.ask_to_paste(),
            // A code has no keys or times to review, so it is opened to be played.
            Input::Paste(ref text) => {
                if let Some(game) = PracticeScreen::pasted_game(text, &self.game, ctx) {
                    ctx.open(PracticeScreen::new(game));
                }
            }
            _ => return review::handle(self, input, self.layout(ctx).graph, ctx),
        }
        true
    }

    fn tick(&mut self, ctx: &mut Context) {
        if !self.coach.is_busy() {
            return;
        }
        for verdict in self.coach.take() {
            let dot = verdict.mistake().map(|_| verdict_view::grade(&verdict).1);
            self.review.judge(verdict.index, verdict.quality.into(), dot);
            self.verdicts.push(verdict);
        }
        ctx.redraw();
    }

    fn pace(&self) -> Pace {
        if self.coach.is_busy() {
            Pace::Slowed(TICKS_PER_UPDATE)
        } else {
            Pace::Resting
        }
    }

    fn backdrop(&self, _: &Context) -> Backdrop {
        Backdrop::Bright(map_picture::scene(&self.game))
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let at = self.layout(ctx);
        let (game, well) = (&self.game, &at.panel.well);
        let pieces = self.last_position().pieces_locked() as usize;
        let title = tr!("Piece {}/{}"; pieces.min(self.review.cursor() + 1), pieces);
        at.panel.draw(painter, game, &title, ctx);
        well.draw_stack(painter, game);
        if self.is_match() {
            let name = &names::boards(&self.replay.names)[self.board];
            painter.label(at.name.moved(0, -GAP), name, palette::ACCENT, Align::Centre);
        }
        self.review.draw(painter, at.graph, self.coach.is_busy());
        if !game.is_over() {
            well.draw_piece(painter, game.piece(), game.falling().at);
        }
        if let Some(verdict) = self.verdict() {
            verdict_view::draw_in_well(painter, well, game, verdict);
            verdict_view::draw_beside(painter, at.panel.body, game, verdict, ctx);
        }
    }
}
