//! A game in progress, at one computer or over a network: the cursor, the sounds and the picture.

use super::board_layout::{self, BoardLayout};
use super::board_view::{self, SETTLED};
use super::clipboard;
use super::game_choices::clock_face;
use super::result_view;
use super::shown_game::{Question, ShownGame};
use crate::app::screen::{Context, Page, Press, Screen};
use crate::app::state::AppState;
use crate::app::ui::layout::{GAP, Rows};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::result_page::EndingPause;
use crate::five::board::{Cell, Side};
use crate::five::match_game::{MatchGame, Phase, Seat};
use crate::gfx::{Rect, bold};
use crate::input::{Input, Key};
use crate::net::Act;
use crate::sound::Sound;
use crate::text::Text;
use crate::tr;

/// With less than this, a clock is written in red.
const SHORT_TIME_MILLIS: u32 = 10_000;
const CLOCK_INDENT: i32 = 20;
/// From the top of the margin. In a tall window the answers stay near their question.
const LOWEST_ANSWER: i32 = 270;
const PLACE_KEYS: [Key; 3] = [Key::Space, Key::Enter, Key::PadEnter];

/// A screen at which somebody plays.
pub trait Playing: Screen + Sized {
    fn act(&mut self, act: Act, ctx: &mut Context);
}

fn press<S: Playing>(screen: &mut S, ctx: &mut Context, press: Press) {
    screen.act(Act::PLAIN[press.tag], ctx);
}

pub fn add_key<S: Playing>(page: &mut Page<S>, key: Key, label: Text, act: Act, is_enabled: bool) {
    page.key(key, label, press).tag(act.place()).enabled(is_enabled);
}

fn answers_rect(mut notes: Rect, question: &Question) -> Rect {
    notes.h = notes.h.min(LOWEST_ANSWER);
    notes.cut_bottom(question.answers.len() as i32 * Rows::PITCH)
}

/// The buttons that answer the game's question, if it has one, in the margin.
pub fn add_answers<S: Playing>(page: &mut Page<S>, shown: &ShownGame, state: &AppState) {
    let Some(question) = shown.question() else {
        return page.hint("Space", tr!("Place"));
    };
    let notes = BoardLayout::new(state, shown.game.game().board()).notes;
    let mut rows = Rows::inside(answers_rect(notes, &question));
    for (label, act) in question.answers {
        page.button(rows.next(), label, press).tag(act.place());
    }
}

/// What became of an input.
pub enum Handled {
    No,
    Yes,
    /// The player wants a stone here.
    Place(Cell),
}

/// Make a new one for each game.
pub struct GameView {
    pub cursor: Cell,
    pub hint: Option<Cell>,
    /// Ticks since the last stone.
    pub age: u32,
    ending: EndingPause,
    // The game as it was last followed.
    stones: usize,
    is_over: bool,
    question: Option<Text>,
    seconds_left: [Option<u32>; 2],
}

impl GameView {
    pub fn new(game: &MatchGame) -> GameView {
        GameView {
            cursor: game.game().board().centre(),
            hint: None,
            age: SETTLED,
            ending: EndingPause::OVER,
            stones: game.game().moves().len(),
            is_over: game.is_over(),
            question: None,
            seconds_left: [None; 2],
        }
    }

    pub fn shows_result(&self) -> bool {
        self.is_over && self.ending.is_over()
    }

    pub fn is_at_rest(&self) -> bool {
        self.age >= SETTLED && self.ending.is_over()
    }

    /// Reacts to whatever has changed in the game since the last call.
    pub fn follow(&mut self, shown: &ShownGame, ctx: &mut Context) {
        let game = shown.game;
        let stones = game.game().moves().len();
        if stones > self.stones {
            self.age = 0;
            ctx.play(Sound::Stone);
        }
        if game.is_over() && !self.is_over {
            self.end(shown, ctx);
        }
        let question = shown.question().map(|question| question.words);
        if question.is_some() && question != self.question {
            // A key that was meant for a stone must not answer it.
            ctx.play_key_guard.start(PLACE_KEYS.into());
            ctx.refocus();
        }
        let seconds_left = shown.millis_left.map(|left| left.map(|millis| millis.div_ceil(1000)));
        if seconds_left != self.seconds_left {
            ctx.redraw();
        }
        self.stones = stones;
        self.is_over = game.is_over();
        self.question = question;
        self.seconds_left = seconds_left;
    }

    fn end(&mut self, shown: &ShownGame, ctx: &mut Context) {
        if let Some(winner) = shown.game.winner() {
            let has_lost_here = shown.is_here(winner.other()) && !shown.is_here(winner);
            ctx.play(if has_lost_here { Sound::Lose } else { Sound::Win });
        }
        if shown.is_here.contains(&true) {
            let arrows = [Key::Left, Key::Right, Key::Up, Key::Down];
            ctx.play_key_guard.start([&arrows[..], &PLACE_KEYS].concat());
        }
        self.ending = EndingPause::default();
        ctx.refocus();
    }

    pub fn tick(&mut self, state: &mut AppState) {
        self.age = self.age.saturating_add(1);
        if self.age <= SETTLED {
            state.redraw();
        } else {
            // The ending starts when the pen has gone through the five.
            self.ending.tick(state);
        }
    }

    pub fn handle(&mut self, input: &Input, shown: &ShownGame, ctx: &mut Context) -> Handled {
        let game = shown.game.game();
        if *input == Input::Shortcut('C') {
            clipboard::copy(game, ctx);
            return Handled::Yes;
        }
        // Space was meant for a stone, and must not wipe the result away.
        if self.is_over {
            let is_taken = *input == Input::KeyDown(Key::Space) || self.age >= SETTLED && self.ending.handle(input);
            return if is_taken { Handled::Yes } else { Handled::No };
        }
        // While something is asked, the keys belong to its buttons.
        if shown.question().is_some() && matches!(input, Input::KeyDown(_) | Input::KeyRepeat(_)) {
            return Handled::No;
        }
        let view = BoardLayout::new(ctx, game.board()).view;
        let Some(target) = view.target(game.board(), self.cursor, input) else {
            return Handled::No;
        };
        if self.cursor != target {
            self.cursor = target;
            ctx.redraw();
        }
        if board_view::is_placing(input) {
            Handled::Place(target)
        } else {
            Handled::Yes
        }
    }

    pub fn draw(&self, painter: &mut Painter, shown: &ShownGame, state: &AppState) {
        let game = shown.game;
        let board = game.game().board();
        let mut layout = BoardLayout::new(state, board);
        let inks = layout.inks;
        let tone = if shown.is_trouble { inks.danger } else { inks.muted };
        let leader = shown.leader().map(|seat| game.side_of(seat));
        let wins = Side::BOTH.map(|side| shown.wins[game.seat_of(side) as usize]);
        let rule = board_layout::rule_line(board);
        let message = shown
            .message
            .as_ref()
            .map_or((&rule, inks.muted), |message| (message, tone));
        if self.shows_result() {
            layout.status.y = 0;
            layout.draw_squares(painter);
        } else {
            layout.draw_paper(painter);
        }
        layout.draw_status(painter, game.game(), leader, Some(wins), message);
        if self.shows_result() {
            return result_view::draw(painter, shown, state);
        }
        let question = shown.question();
        if let Some(question) = &question {
            layout.notes.h = answers_rect(layout.notes, question).y - layout.notes.y - GAP;
        }
        write_players(painter, &mut layout, shown);
        if game.phase() == Phase::Play || game.is_over() {
            let ink = leader.map_or(inks.text, |side| inks.pen(side));
            layout.write_headline(painter, &board_layout::state(game.game()), ink);
        } else {
            layout.write_headline(painter, &Text::fixed("Swap2"), inks.text);
        }
        let words = question.map_or_else(|| shown.guide(), |question| question.words);
        layout.write(painter, &words, inks.text);
        for note in &shown.notes {
            layout.write(painter, note, tone);
        }
        layout.write_moves(painter, game.game(), game.game().moves().len());
        self.draw_board(painter, &layout, shown);
    }

    fn draw_board(&self, painter: &mut Painter, BoardLayout { view, inks, .. }: &BoardLayout, shown: &ShownGame) {
        let game = shown.game.game();
        let has_cursor = game.outcome().is_none() && shown.is_here.contains(&true);
        view.draw(painter, game, self.age);
        view.draw_coordinates(painter, game.board(), has_cursor.then_some(self.cursor));
        if shown.awaits_stone() && game.board().get(self.cursor).is_none() {
            view.draw_ghost(painter, self.cursor, game.to_move());
        }
        if has_cursor {
            let ink = if shown.awaits_stone() {
                inks.pen(game.to_move())
            } else {
                inks.ruling
            };
            view.draw_frame(painter, self.cursor, ink);
        }
        if let Some(hint) = self.hint {
            view.draw_frame(painter, hint, inks.good);
        }
    }
}

fn write_players(painter: &mut Painter, layout: &mut BoardLayout, shown: &ShownGame) {
    let (game, inks) = (shown.game, layout.inks);
    for seat in Seat::BOTH {
        let stone = (game.phase() == Phase::Play).then_some(game.side_of(seat));
        let leads = shown.leader() == Some(seat);
        layout.write_player(painter, stone, shown.name(seat), leads);
        if let Some(millis) = shown.millis_left[seat as usize] {
            let ink = match millis {
                ..SHORT_TIME_MILLIS => inks.danger,
                _ if leads => inks.text,
                _ => inks.muted,
            };
            let mut line = layout.notes.cut_top(bold::HEIGHT + GAP);
            line.cut_left(CLOCK_INDENT);
            painter.big_label(line, &clock_face(millis), ink, Align::Left, 1);
        }
    }
}
