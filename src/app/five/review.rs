//! Stepping through a game with the engine's verdicts, and leaving it for a variation or a position of one's own.

use super::board_layout::{self, BoardLayout};
use super::board_view::{self, SETTLED};
use super::play_on::{PlayOnScreen, StartSeries};
use super::position_editor::PositionEditor;
use super::{clipboard, review_view, saves};
use crate::app::archive::FiveSummary;
use crate::app::review::{self, BEST_VALUE, Review, Reviewing, TALLY_HEIGHT};
use crate::app::scenery::Backdrop;
use crate::app::screen::{Answer, Context, Page, Screen};
use crate::app::ui::hotkey::Hotkey;
use crate::app::ui::layout::Rows;
use crate::app::ui::painter::Painter;
use crate::five::board::{Cell, Side};
use crate::five::engine::Analysis;
use crate::five::game::{Game, Move};
use crate::five::psq::Record;
use crate::five::review::{Verdict, judge};
use crate::game_loop::Pace;
use crate::gfx::{Rect, font};
use crate::input::{Input, Key};
use crate::os::autosave::Autosave;
use crate::os::job::Feed;
use crate::play::five::analysis::Analyser;
use crate::sound::Sound;
use crate::text::Text;
use crate::{join, tr};

/// Some four seconds in all.
const ANALYSIS_ROUNDS: u32 = 4;
/// Each plays one of the best moves.
const BEST_MOVE_KEYS: [Key; 3] = [Key::Digit1, Key::Digit2, Key::Digit3];
/// The graph's share of the margin's height.
const GRAPH_PERCENT: i32 = 17;
/// A variation with fewer stones of the player's own is quickly made again, and would only clutter the replays.
const KEPT_STONES: usize = 8;
const VARIATION: Text = tr!("Variation");

enum Mode {
    Game,
    /// The board has left the game, and the arrows move a cursor on it.
    Variation,
    SetUp(PositionEditor),
}

pub struct ReviewScreen {
    record: Record,
    start_series: StartSeries,
    review: Review,
    judge: Feed<Verdict>,
    /// By the number of stones.
    verdicts: Vec<Option<Verdict>>,
    mode: Mode,
    /// What is on the board: a part of the game, or a variation.
    position: Game,
    /// The file of the present variation or set-up position.
    kept: Autosave,
    age: u32,
    cursor: Cell,
    analyser: Analyser,
    shows_analysis: bool,
}

/// The page, with the parts that are cut from the bottom of its margin.
struct Places {
    layout: BoardLayout,
    graph: Rect,
    buttons: Rect,
}

impl ReviewScreen {
    pub fn new(record: Record, start_series: StartSeries) -> ReviewScreen {
        let game = record.game.clone();
        let count = game.moves().len();
        let mut screen = ReviewScreen {
            start_series,
            review: Review::new(count + 1, count),
            verdicts: vec![None; count + 1],
            mode: Mode::Game,
            position: game.clone(),
            kept: Autosave::default(),
            age: SETTLED,
            cursor: game.board().centre(),
            analyser: Analyser::default(),
            shows_analysis: true,
            judge: Feed::spawn(move |stop, send| judge(&game, &|| stop.is_requested(), &mut |verdict| send(verdict))),
            record,
        };
        screen.analyse();
        screen
    }

    fn places(&self, ctx: &Context) -> Places {
        let mut layout = BoardLayout::new(ctx, self.position.board());
        let notes = &mut layout.notes;
        let graph_height = notes.h * GRAPH_PERCENT / 100 + TALLY_HEIGHT;
        Places {
            buttons: notes.cut_bottom(2 * Rows::PITCH),
            graph: notes.cut_bottom(graph_height),
            layout,
        }
    }

    /// Without any resignation, so that the position in which it came can be judged and played on.
    fn stones(&self) -> Game {
        self.position.after(usize::MAX)
    }

    fn analyse(&mut self) {
        self.analyser.stop();
        // The engine does not search an empty board, so it has no chances to show there.
        if self.shows_analysis && !self.position.moves().is_empty() {
            self.analyser
                .start_on_several(&self.stones(), ANALYSIS_ROUNDS, BEST_MOVE_KEYS.len());
        }
    }

    /// The move that comes next in the game, if it is a mistake, and the verdict on it.
    fn next_mistake(&self) -> Option<(Cell, &Verdict)> {
        let Mode::Game = self.mode else { return None };
        let shown = self.review.cursor();
        let verdict = self.verdicts[shown]
            .as_ref()
            .filter(|verdict| verdict.mistake.is_some())?;
        Some((self.record.game.moves().get(shown)?.cell, verdict))
    }

    /// Never the game's mistake: the judge has seen what came of that, which this search may not reach.
    fn best_moves(&self) -> Vec<&Analysis> {
        let mistake = self.next_mistake().map(|(played, _)| played);
        let moves = self.analyser.moves().iter();
        moves.filter(|analysis| Some(analysis.line[0]) != mistake).collect()
    }

    fn show(&mut self, position: Game, mode: Mode, ctx: &mut Context) {
        let has_grown = position.moves().len() > self.position.moves().len();
        self.age = if has_grown { 0 } else { SETTLED };
        self.position = position;
        self.mode = mode;
        self.analyse();
        ctx.play(if has_grown { Sound::Stone } else { Sound::Select });
        ctx.redraw();
    }

    fn show_game(&mut self, ctx: &mut Context) {
        let game = &self.record.game;
        let position = if self.review.cursor() == game.moves().len() {
            game.clone()
        } else {
            game.after(self.review.cursor())
        };
        self.kept = Autosave::default();
        self.show(position, Mode::Game, ctx);
    }

    /// Stores a variation or a set-up position among the replays, so that leaving it or quitting loses no work.
    fn keep(&self, game: Game, ctx: &mut Context) {
        let start = self.record.game.after(self.review.cursor());
        let is_own = |step: &&Move| start.board().get(step.cell) != game.board().get(step.cell);
        if game.moves().iter().filter(is_own).count() >= KEPT_STONES {
            let summary = FiveSummary {
                moves: game.moves().len() as u32,
                wins: [0; 2],
            };
            let names = Side::BOTH.map(|side| side.letter().into());
            saves::save_record(ctx, &self.kept, Record { game, names }, summary);
        }
    }

    fn try_move(&mut self, cell: Cell, ctx: &mut Context) {
        let mut position = self.stones();
        if position.legal(cell.x.into(), cell.y.into()).is_err() {
            return ctx.play(Sound::Refuse);
        }
        position.play(Move { cell, millis: 0 });
        self.cursor = cell;
        self.keep(position.clone(), ctx);
        self.show(position, Mode::Variation, ctx);
    }

    /// Taking back a variation's first move returns to the game.
    fn take_back(&mut self, ctx: &mut Context) {
        let position = self.position.after(self.position.moves().len().saturating_sub(1));
        if position == self.record.game.after(self.review.cursor()) {
            self.show_game(ctx);
        } else {
            self.show(position, Mode::Variation, ctx);
        }
    }

    /// What is set up next gets a file of its own.
    fn clear_set_up(&mut self) {
        self.kept = Autosave::default();
        self.change_set_up(PositionEditor::clear);
    }

    fn change_set_up(&mut self, change: fn(&mut PositionEditor)) {
        if let Mode::SetUp(editor) = &mut self.mode {
            change(editor);
        }
    }

    fn start_set_up(&mut self) {
        self.analyser.stop();
        self.mode = Mode::SetUp(PositionEditor::new(&self.position));
    }

    fn finish_set_up(&mut self, ctx: &mut Context) {
        let Mode::SetUp(editor) = &self.mode else { return };
        match editor.to_game() {
            Ok(position) => {
                self.keep(position.clone(), ctx);
                self.show(position, Mode::Variation, ctx);
            }
            Err(cause) => ctx.refuse(cause),
        }
    }

    /// The two buttons of the margin.
    fn add_buttons(&self, page: &mut Page<Self>, mut rows: Rows) {
        let first = match &self.mode {
            Mode::Game => page.button(rows.next(), VARIATION, |screen, _, _| screen.mode = Mode::Variation),
            Mode::Variation => page.button(rows.next(), tr!("To the Game"), |screen, ctx, _| screen.show_game(ctx)),
            Mode::SetUp(editor) => {
                let mover = tr!("{} to move"; editor.mover().letter());
                page.button(rows.next(), mover, |screen, _, _| {
                    screen.change_set_up(PositionEditor::change_mover)
                })
            }
        };
        first.hotkey(Hotkey::Plain(Key::V));
        let second = match self.mode {
            Mode::SetUp(_) => page.button(rows.next(), tr!("Done"), |screen, ctx, _| screen.finish_set_up(ctx)),
            _ => page.button(rows.next(), tr!("Set Up"), |screen, _, _| screen.start_set_up()),
        };
        second.hotkey(Hotkey::Plain(Key::E));
    }

    /// The keys and clicks that lead the cursor. In the game only a click does, as the arrows step through it.
    fn handle_on_board(&mut self, input: &Input, at: &Places, ctx: &mut Context) -> bool {
        let is_in_game = matches!(self.mode, Mode::Game);
        let target = at.layout.view.target(self.position.board(), self.cursor, input);
        let Some(cell) = target.filter(|_| !is_in_game || matches!(input, Input::PointerDown(..))) else {
            return false;
        };
        if cell != self.cursor {
            self.cursor = cell;
            ctx.redraw();
        }
        if board_view::is_placing(input) {
            let stone = self.position.moves().iter().position(|step| step.cell == cell);
            match (&mut self.mode, stone) {
                (Mode::SetUp(editor), _) => {
                    editor.change_cell(cell);
                    if let Ok(position) = editor.to_game() {
                        self.keep(position, ctx);
                    }
                    ctx.play(Sound::Stone);
                    ctx.redraw();
                }
                (Mode::Game, Some(index)) => self.go_to(Some(index + 1), ctx),
                _ => self.try_move(cell, ctx),
            }
        }
        true
    }
}

impl Reviewing for ReviewScreen {
    fn review(&mut self) -> &mut Review {
        &mut self.review
    }

    fn moved(&mut self, _: usize, ctx: &mut Context) {
        self.show_game(ctx);
    }

    fn take_over(&mut self, ctx: &mut Context) {
        let start = self.stones();
        if !start.board().rule().is_played() {
            ctx.refuse(review_view::unknown_rule(&start));
        } else if start.outcome().is_some() {
            ctx.refuse(tr!("The game is over here. Step back first."));
        } else {
            self.analyser.stop();
            PlayOnScreen::open(start, self.start_series, ctx);
        }
    }
}

impl Screen for ReviewScreen {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        match &self.mode {
            Mode::Game => review::add_keys(page, &self.review),
            Mode::Variation => {
                page.hint("↑↓←→ Space", tr!("Place"));
                page.key(Key::U, tr!("Undo"), |screen, ctx, _| screen.take_back(ctx));
                page.key(Key::T, tr!("Take over"), |screen, ctx, _| screen.take_over(ctx));
            }
            Mode::SetUp(_) => {
                page.hint("↑↓←→ Space", tr!("Place"));
                page.key(Key::Delete, tr!("Clear"), |screen, _, _| screen.clear_set_up());
            }
        }
        if !matches!(self.mode, Mode::SetUp(_)) {
            page.key(Key::A, tr!("Analysis"), |screen, _, _| {
                screen.shows_analysis = !screen.shows_analysis;
                screen.analyse();
            });
            page.key(Key::W, saves::SAVE, |_, ctx, _| saves::ask_where_to_export(ctx));
        }
        self.add_buttons(page, Rows::inside(self.places(ctx).buttons));
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        let at = self.places(ctx);
        match (input, &self.mode) {
            (_, Mode::SetUp(_)) => return self.handle_on_board(input, &at, ctx),
            (Input::Shortcut('C'), _) => clipboard::copy(&self.position, ctx),
            (Input::Shortcut('V'), _) => ctx.ask_to_paste(),
            (Input::Paste(text), _) => {
                if let Some(game) = clipboard::read(text, &self.position, ctx) {
                    let names = Default::default();
                    ctx.replace(ReviewScreen::new(Record { game, names }, self.start_series));
                }
            }
            (Input::KeyDown(key), _) if BEST_MOVE_KEYS.contains(key) => {
                if let Some(analysis) = self.best_moves().get(*key as usize - Key::Digit1 as usize) {
                    self.try_move(analysis.line[0], ctx);
                }
            }
            (Input::Wheel(..0), Mode::Variation) => self.take_back(ctx),
            // These would step through the game, and lose the variation.
            (Input::KeyDown(_) | Input::KeyRepeat(_) | Input::Wheel(_), Mode::Variation) => {
                return self.handle_on_board(input, &at, ctx);
            }
            _ => return self.handle_on_board(input, &at, ctx) || review::handle(self, input, at.graph, ctx),
        }
        true
    }

    fn back(&mut self, ctx: &mut Context) {
        match self.mode {
            Mode::Game => ctx.back(),
            _ => self.show_game(ctx),
        }
    }

    fn shown(&mut self, _: &mut Context) {
        if self.analyser.moves().is_empty() && !self.analyser.is_busy() {
            self.analyse();
        }
    }

    fn tick(&mut self, ctx: &mut Context) {
        let was_judging = self.judge.is_busy();
        let verdicts = self.judge.take();
        for &verdict in &verdicts {
            let is_o_to_move = (self.record.game.starter() == Side::O) == verdict.position.is_multiple_of(2);
            let chance = i32::from(verdict.before);
            let for_o = if is_o_to_move { chance } else { BEST_VALUE - chance };
            let dot = verdict.mistake.map(|(mistake, _)| review_view::dot(mistake));
            self.review.judge(verdict.position, for_o, dot);
            self.verdicts[verdict.position] = Some(verdict);
        }
        let has_verdicts = !verdicts.is_empty() || was_judging != self.judge.is_busy();
        if self.analyser.poll() || has_verdicts || self.age < SETTLED {
            ctx.redraw();
        }
        self.age = (self.age + 1).min(SETTLED);
    }

    fn pace(&self) -> Pace {
        if self.age < SETTLED || self.analyser.is_busy() || self.judge.is_busy() {
            Pace::Normal
        } else {
            Pace::Resting
        }
    }

    fn answered(&mut self, answer: Answer, ctx: &mut Context) {
        if let Answer::Path(path) = answer {
            let mut record = self.record.clone();
            if matches!(self.mode, Mode::Variation) {
                record.game = self.position.clone();
            }
            saves::export(ctx, path, &record);
        }
    }

    fn backdrop(&self, _: &Context) -> Backdrop {
        Backdrop::None
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let Places { mut layout, graph, .. } = self.places(ctx);
        let BoardLayout { view, inks, .. } = layout;
        let (position, game) = (&self.position, &self.record.game);
        let shown = position.moves().len();
        let is_in_game = matches!(self.mode, Mode::Game);
        let last = position.moves().last().map(|step| step.cell);
        layout.draw_paper(painter);
        view.draw_coordinates(painter, game.board(), if is_in_game { last } else { Some(self.cursor) });
        if let Mode::SetUp(editor) = &self.mode {
            editor.draw(painter, &mut layout);
            return view.draw_frame(painter, self.cursor, inks.text);
        }
        let message = if is_in_game {
            tr!("Move {} of {} · {}"; shown, game.moves().len(), board_layout::state(position))
        } else {
            join!("{} · {}"; VARIATION, board_layout::state(position))
        };
        let leader = board_layout::leading(position);
        layout.draw_status(painter, position, leader, None, (&message, inks.text));
        for side in Side::BOTH {
            let name = match &*self.record.names[side as usize] {
                "" => tr!("Player {}"; side.number()),
                name => Text::plain(name),
            };
            layout.write_player(painter, Some(side), &name, leader == Some(side));
        }
        view.draw(painter, position, self.age);
        let best_moves = self.best_moves();
        if best_moves.is_empty() {
            layout.write_headline(painter, &board_layout::state(position), inks.text);
        }
        if shown == 0 && self.shows_analysis && game.board().rule().is_played() {
            layout.write(painter, &tr!("The best moves show after the first stone."), inks.muted);
        }
        review_view::draw_best_moves(painter, &mut layout, position, &best_moves);
        if !is_in_game {
            view.draw_frame(painter, self.cursor, inks.text);
        } else if let Some((played, verdict)) = self.next_mistake() {
            review_view::draw_mistake(painter, &mut layout, position, played, verdict);
        }
        if !game.board().rule().is_played() {
            layout.write(painter, &review_view::unknown_rule(game), inks.text);
        } else if !game.moves().is_empty() {
            self.review.draw(painter, graph, self.judge.is_busy());
        }
        if layout.notes.h >= 2 * font::HEIGHT {
            layout.write_rule(painter, game.board());
        }
        layout.write_moves(painter, if is_in_game { game } else { position }, shown);
    }
}
