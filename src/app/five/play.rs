//! The game. The [`Series`] knows whose turn it is; this screen adds the
//! cursor, the hint and the pace at which a person can follow the computer.

use super::board_layout::{self, BoardLayout};
use super::board_view::{self, SETTLED};
use super::review::ReviewScreen;
use super::saves;
use crate::app::scenery::Backdrop;
use crate::app::screen::{Answer, Context, Page, Screen};
use crate::app::ui::layout;
use crate::app::ui::painter::{Align, Painter};
use crate::five::board::{Cell, Side};
use crate::five::game::Outcome;
use crate::game_loop::Pace;
use crate::gfx::Rect;
use crate::input::{Input, Key};
use crate::os::autosave::Autosave;
use crate::play::five::Fault;
use crate::play::five::analysis::Analyser;
use crate::play::five::series::Series;
use crate::play::player::Player;
use crate::sound::Sound;
use crate::text::Text;
use crate::{join, tr};

/// A computer's move is held back this long, or two stones would seem to land at once.
const LEAST_TURN_TICKS: u32 = 12;
const DOT_TICKS: u32 = 20;
const HINT_ROUNDS: u32 = 2;
const AGAIN_ROW_HEIGHT: i32 = 18;
const PLAY_KEYS: [Key; 7] = [
    Key::Left,
    Key::Right,
    Key::Up,
    Key::Down,
    Key::Space,
    Key::Enter,
    Key::PadEnter,
];

/// What answering no to `Again (y/n)?` does.
pub type Leave = fn(&mut Context);

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Stone,
    /// A resignation, a forfeit, an undo or a new game.
    Other,
}

pub struct PlayScreen {
    series: Series,
    /// Keeps the series until the player ends it. `None` after that.
    autosave: Option<Autosave>,
    /// Keeps the present game once it is over. If that is undone, its next end takes the place of this one.
    finished_game: Autosave,
    leave: Leave,
    cursor: Cell,
    /// Ticks since the last move.
    age: u32,
    analyser: Analyser,
    hint: Option<Cell>,
}

impl PlayScreen {
    pub fn new(mut series: Series, autosave: Autosave, leave: Leave) -> PlayScreen {
        series.think();
        let cursor = series.game().board().centre();
        PlayScreen {
            series,
            autosave: Some(autosave),
            finished_game: Autosave::default(),
            leave,
            cursor,
            age: SETTLED,
            analyser: Analyser::default(),
            hint: None,
        }
    }

    fn is_over(&self) -> bool {
        self.series.game().outcome().is_some()
    }

    /// Follows up a change of the game: the computer's turn, the save and the sound.
    fn game_changed(&mut self, change: Change, ctx: &mut Context) {
        self.age = match change {
            Change::Stone => 0,
            Change::Other => SETTLED,
        };
        self.hint = None;
        self.analyser.stop();
        self.series.think();
        if self.is_over() {
            saves::save_game(ctx, &self.finished_game, &self.series);
        }
        self.autosave.get_or_insert_default();
        self.save(ctx);
        let is_human = |side| self.series.is_human(side);
        match self.series.game().winner() {
            Some(winner) if is_human(winner.other()) && !is_human(winner) => ctx.play(Sound::Lose),
            Some(_) => ctx.play(Sound::Win),
            None if change == Change::Stone => ctx.play(Sound::Stone),
            None => {}
        }
        if self.is_over() {
            if self.series.options().players.contains(&Player::Human) {
                ctx.play_key_guard.start(PLAY_KEYS.into());
            }
            ctx.refocus();
        }
    }

    fn place(&mut self, ctx: &mut Context) {
        if self.series.place(self.cursor) {
            self.game_changed(Change::Stone, ctx);
        } else {
            ctx.play(Sound::Refuse);
        }
    }

    fn resign(&mut self, ctx: &mut Context) {
        if self.series.resign() {
            self.game_changed(Change::Other, ctx);
        } else {
            ctx.play(Sound::Refuse);
        }
    }

    fn undo(&mut self, ctx: &mut Context) {
        if self.series.undo() {
            self.game_changed(Change::Other, ctx);
        } else {
            ctx.play(Sound::Refuse);
        }
    }

    fn poll_computer(&mut self, ctx: &mut Context) {
        if self.series.poll() {
            let change = if self.series.fault().is_none() {
                Change::Stone
            } else {
                Change::Other
            };
            self.game_changed(change, ctx);
        }
    }

    fn again(&mut self, ctx: &mut Context) {
        self.series.next_game();
        self.finished_game = Autosave::default();
        ctx.play_key_guard.end();
        self.cursor = self.series.game().board().centre();
        self.game_changed(Change::Other, ctx);
    }

    /// Ends the series. Its games are among the replays, and the last one's name has the score.
    fn decline(&mut self, ctx: &mut Context) {
        if let Some(autosave) = self.autosave.take() {
            autosave.remove(&mut ctx.store);
        }
        ctx.play_key_guard.end();
        (self.leave)(ctx);
    }

    /// Takes the typed letter as well as the key's position, because a Czech keyboard has Y elsewhere.
    fn answer_again(&mut self, input: &Input, ctx: &mut Context) -> bool {
        let yes = tr!("Yes").literal(ctx.language());
        match *input {
            Input::KeyDown(Key::Y) | Input::Char('y' | 'Y') => self.again(ctx),
            // "Ano" and "áno" are the Czech and Slovak for "yes".
            Input::Char('a' | 'A' | 'á') if yes.starts_with(['A', 'Á']) => self.again(ctx),
            Input::KeyDown(Key::N) | Input::Char('n' | 'N') => self.decline(ctx),
            // This was meant for a stone, and must not wipe the result away.
            Input::KeyDown(Key::Space) => {}
            _ => return false,
        }
        true
    }

    fn move_cursor(&mut self, input: &Input, ctx: &mut Context) -> bool {
        let board = self.series.game().board();
        let target = BoardLayout::new(ctx, board).view.target(board, self.cursor, input);
        let Some(target) = target else { return false };
        if self.cursor != target {
            self.cursor = target;
            ctx.redraw();
        }
        if board_view::is_placing(input) {
            self.place(ctx);
        }
        true
    }

    /// For the status line: a program's fault, or else its name.
    fn message(&self) -> Text {
        let series = &self.series;
        let side = series.game().to_move();
        let is_program = |side: &Side| matches!(series.player(*side), Player::Program(_));
        match series.fault() {
            Some(Fault::Forfeit(cause) | Fault::Unusable(cause)) => join!("{}: {}"; side.letter(), cause),
            None => [side, side.other()]
                .into_iter()
                .find(is_program)
                .map(|side| series.name(side))
                .unwrap_or_default(),
        }
    }

    /// What is going on, under the line that says who moves or has won.
    fn detail(&self) -> Text {
        let series = &self.series;
        let game = series.game();
        let name = series.name(game.to_move());
        let dots = &"..."[..(self.age / DOT_TICKS % 4) as usize];
        match (series.fault(), game.outcome(), self.hint) {
            (Some(Fault::Unusable(cause)), ..) => join!("{}: {}"; name, cause),
            (Some(Fault::Forfeit(cause)), ..) => tr!("Forfeit: {}"; cause),
            (_, Some(Outcome::Conceded(winner)), _) => {
                tr!("{} resigned"; winner.other().letter())
            }
            (_, None, Some(hint)) => tr!("Try {}"; board_view::cell_name(hint, game.board())),
            _ if self.is_waiting() => join!("{}{}"; tr!("Thinking"), format!("{dots:3}")),
            _ => Text::default(),
        }
    }

    fn is_waiting(&self) -> bool {
        self.series.awaits_computer() || self.analyser.is_busy()
    }
}

/// The line for `Again (y/n)?`, and the one for its buttons.
fn again_rows(notes: Rect) -> [Rect; 2] {
    let buttons = Rect {
        y: notes.bottom() - AGAIN_ROW_HEIGHT,
        h: AGAIN_ROW_HEIGHT,
        ..notes
    };
    [buttons.moved(0, -AGAIN_ROW_HEIGHT), buttons]
}

impl Screen for PlayScreen {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let series = &self.series;
        let has_human = series.options().players.contains(&Player::Human);
        if self.is_over() {
            let [_, buttons] = again_rows(BoardLayout::new(ctx, series.game().board()).notes);
            let [yes, no] = layout::columns(buttons);
            page.button(yes, tr!("Yes"), |play, ctx, _| play.again(ctx));
            page.button(no, tr!("No"), |play, ctx, _| play.decline(ctx));
        } else if has_human {
            page.hint("↑↓←→ Space", tr!("Place"));
            page.key(Key::H, tr!("Hint"), |play, _, _| {
                play.analyser.start(play.series.game(), HINT_ROUNDS)
            })
            .enabled(series.awaits_human());
            page.key(Key::S, tr!("Resign"), |play, ctx, _| play.resign(ctx));
        }
        if has_human {
            page.key(Key::U, tr!("Undo"), |play, ctx, _| play.undo(ctx));
        }
        page.key(Key::R, tr!("Review"), |play, ctx, _| {
            let record = play.series.record(ctx.language());
            ctx.open(ReviewScreen::new(record));
        });
        page.key(Key::W, saves::SAVE, |_, ctx, _| saves::ask_where_to_export(ctx));
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        if self.is_over() {
            self.answer_again(input, ctx)
        } else {
            self.move_cursor(input, ctx)
        }
    }

    fn tick(&mut self, ctx: &mut Context) {
        self.age = self.age.saturating_add(1);
        let dots_change = self.is_waiting() && self.age.is_multiple_of(DOT_TICKS);
        if self.age <= SETTLED || dots_change {
            ctx.redraw();
        }
        if self.age >= LEAST_TURN_TICKS {
            self.poll_computer(ctx);
        }
        let round_ended = self.analyser.poll();
        if round_ended && !self.analyser.is_busy() {
            self.hint = self.analyser.latest().map(|analysis| analysis.line[0]);
            self.cursor = self.hint.unwrap_or(self.cursor);
            ctx.redraw();
        }
    }

    fn pace(&self) -> Pace {
        if self.age < SETTLED || self.is_waiting() {
            Pace::Normal
        } else {
            Pace::Resting
        }
    }

    fn answered(&mut self, answer: Answer, ctx: &mut Context) {
        if let Answer::Path(path) = answer {
            let record = self.series.record(ctx.language());
            saves::export(ctx, path, &record);
        }
    }

    fn save(&mut self, ctx: &mut Context) {
        if let Some(autosave) = &self.autosave {
            saves::save_series(ctx, autosave, &self.series);
        }
    }

    fn closed(&mut self, _: &mut Context) {
        self.series.end_programs();
    }

    fn backdrop(&self, _: &Context) -> Backdrop {
        Backdrop::None
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let series = &self.series;
        let game = series.game();
        let mut layout = BoardLayout::new(ctx, game.board());
        let BoardLayout { view, inks, .. } = layout;
        let tone = if series.fault().is_some() {
            inks.danger
        } else {
            inks.muted
        };
        let leader = board_layout::leading(game);
        let wins = Side::BOTH.map(|side| series.wins(side));
        layout.draw_paper(painter);
        layout.draw_status(painter, game, leader, Some(wins), (&self.message(), tone));
        for side in Side::BOTH {
            layout.write_player(painter, Some(side), &series.name(side), leader == Some(side));
        }
        layout.write_rule(painter, game.board());

        let has_cursor = !self.is_over() && series.options().players.contains(&Player::Human);
        view.draw(painter, game, self.age);
        view.draw_coordinates(painter, game.board(), has_cursor.then_some(self.cursor));
        if series.awaits_human() && game.board().get(self.cursor).is_none() {
            view.draw_ghost(painter, self.cursor, game.to_move());
        }
        if has_cursor {
            view.draw_frame(painter, self.cursor, inks.text);
        }
        if let Some(hint) = self.hint {
            view.draw_frame(painter, hint, inks.good);
        }

        layout.write_headline(painter, &board_layout::state(game), inks.text);
        layout.write(painter, &self.detail(), tone);
        if self.is_over() {
            let [question, _] = again_rows(layout.notes);
            painter.label(question, &tr!("Again (y/n)?"), inks.text, Align::Centre);
            layout.notes.cut_bottom(2 * AGAIN_ROW_HEIGHT);
        }
        layout.write_moves(painter, game, game.moves().len());
    }
}
