//! One "win in N" puzzle: the player attacks, and a job finds the longest defence.

use super::board_layout::{self, BoardLayout};
use super::board_view::{self, SETTLED};
use super::play;
use crate::app::scenery::Backdrop;
use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::hotkey::Hotkey;
use crate::app::ui::layout::Rows;
use crate::app::ui::painter::Painter;
use crate::five::board::Cell;
use crate::five::game::{Game, Move};
use crate::five::puzzles::{self, Puzzle, Reply, Solved};
use crate::game_loop::Pace;
use crate::input::{Input, Key};
use crate::os::job::Job;
use crate::sound::Sound;
use crate::text::Text;
use crate::tr;

pub struct PuzzleScreen {
    index: usize,
    puzzle: Puzzle,
    game: Game,
    defence: Option<Job<Option<Reply>>>,
    /// The last move has let the win go.
    has_failed: bool,
    /// The last move wins, but not within the puzzle's number.
    is_slow: bool,
    shows_hint: bool,
    cursor: Cell,
    age: u32,
}

pub fn goal(moves: usize) -> Text {
    tr!("Win in {}"; moves)
}

impl PuzzleScreen {
    /// `None` past the last puzzle.
    pub fn new(index: usize) -> Option<PuzzleScreen> {
        let puzzle = Puzzle::get(index)?;
        Some(PuzzleScreen {
            index,
            game: puzzle.start.clone(),
            cursor: puzzle.start.moves().last()?.cell,
            puzzle,
            defence: None,
            has_failed: false,
            is_slow: false,
            shows_hint: false,
            age: SETTLED,
        })
    }

    fn is_solved(&self) -> bool {
        self.game.winner() == Some(self.puzzle.start.to_move())
    }

    fn moves_made(&self) -> usize {
        (self.game.moves().len() - self.puzzle.start.moves().len()).div_ceil(2)
    }

    fn add_stone(&mut self, cell: Cell, ctx: &mut Context) {
        self.game.play(Move { cell, millis: 0 });
        self.age = 0;
        self.shows_hint = false;
        ctx.play(Sound::Stone);
    }

    fn place(&mut self, ctx: &mut Context) {
        let Cell { x, y } = self.cursor;
        if self.defence.is_some() || self.has_failed || self.game.legal(x.into(), y.into()).is_err() {
            return ctx.play(Sound::Refuse);
        }
        self.add_stone(self.cursor, ctx);
        if self.is_solved() {
            let index = self.index;
            ctx.store.update(Solved::FILE, Solved::parse, move |on_disk| {
                on_disk.unwrap_or_default().with(index).to_text()
            });
            ctx.play(Sound::Win);
        } else {
            let (game, limit) = (self.game.clone(), self.puzzle.moves - 1);
            self.defence = Some(Job::spawn(move |_| puzzles::defend(&game, limit)));
        }
    }

    /// Goes back to where the player had made so many moves.
    fn go_back_to(&mut self, moves: usize) {
        self.game = self.game.after(self.puzzle.start.moves().len() + 2 * moves);
        self.defence = None;
        self.has_failed = false;
        self.is_slow = false;
        self.age = SETTLED;
    }

    fn undo(&mut self) {
        self.go_back_to(self.moves_made().saturating_sub(1));
    }

    fn open_next(&self, ctx: &mut Context) {
        match PuzzleScreen::new(self.index + 1) {
            Some(next) => ctx.replace(next),
            None => ctx.back(),
        }
    }

    fn advice(&self) -> Text {
        let (made, shortest) = (self.moves_made(), self.puzzle.moves);
        if self.is_solved() && made > shortest {
            tr!("You took {} moves. It can be done in {}."; made, shortest)
        } else if self.is_solved() {
            tr!("No win is shorter.")
        } else if self.has_failed {
            tr!("This answer holds you off. Undo, and try another move.")
        } else if self.defence.is_some() {
            tr!("Thinking")
        } else if self.is_slow {
            tr!("That wins too, but more slowly.")
        } else if made > 0 {
            tr!("That wins. Go on to five.")
        } else {
            tr!("You are {}. Make five in a row against any defence."; self.game.to_move().letter())
        }
    }
}

impl Screen for PuzzleScreen {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        page.hint("↑↓←→ Space", tr!("Place"));
        page.key(Key::H, tr!("Hint"), |screen, _, _| {
            screen.go_back_to(0);
            screen.shows_hint = true;
            screen.cursor = screen.puzzle.key;
        });
        page.key(Key::R, tr!("Review"), |screen, ctx, _| {
            play::review_unnamed(screen.game.clone(), ctx)
        });
        let mut notes = BoardLayout::new(ctx, self.game.board()).notes;
        let mut rows = Rows::inside(notes.cut_bottom(2 * Rows::PITCH));
        page.button(rows.next(), tr!("Undo"), |screen, _, _| screen.undo())
            .hotkey(Hotkey::Plain(Key::U))
            .enabled(self.moves_made() > 0);
        page.button(rows.next(), tr!("Next Puzzle"), |screen, ctx, _| screen.open_next(ctx))
            .hotkey(Hotkey::Plain(Key::N));
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        if *input == Input::Shortcut('Z') {
            self.undo();
            return true;
        }
        let board = self.game.board();
        let Some(cell) = BoardLayout::new(ctx, board).view.target(board, self.cursor, input) else {
            return false;
        };
        if cell != self.cursor {
            self.cursor = cell;
            ctx.redraw();
        }
        if board_view::is_placing(input) {
            self.place(ctx);
        }
        true
    }

    fn tick(&mut self, ctx: &mut Context) {
        // The answer waits for the player's stone to settle, or both would seem to land at once.
        if self.age < SETTLED {
            self.age += 1;
            ctx.redraw();
        } else if let Some(Some(reply)) = self.defence.as_mut().and_then(Job::poll) {
            self.defence = None;
            self.has_failed = !reply.still_wins;
            self.is_slow = reply
                .moves_left
                .is_none_or(|left| self.moves_made() + left > self.puzzle.moves);
            self.add_stone(reply.cell, ctx);
            if self.has_failed {
                ctx.play(Sound::Lose);
            }
        }
    }

    fn pace(&self) -> Pace {
        if self.age < SETTLED || self.defence.is_some() {
            Pace::Normal
        } else {
            Pace::Resting
        }
    }

    fn backdrop(&self, _: &Context) -> Backdrop {
        Backdrop::None
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let game = &self.game;
        let mut layout = BoardLayout::new(ctx, game.board());
        let BoardLayout { view, inks, .. } = layout;
        let title = tr!("Puzzle {}/{}"; self.index + 1, puzzles::COUNT);
        let state = board_layout::state(game);
        layout.draw_paper(painter);
        layout.draw_status(painter, game, board_layout::leading(game), None, (&state, inks.text));
        layout.write_player(painter, Some(self.puzzle.start.to_move()), &title, true);
        view.draw(painter, game, self.age);
        view.draw_coordinates(painter, game.board(), Some(self.cursor));
        let (headline, ink) = if self.is_solved() {
            (tr!("Solved!"), inks.good)
        } else if self.has_failed {
            (tr!("Not this way"), inks.danger)
        } else {
            if self.defence.is_none() && game.board().get(self.cursor).is_none() {
                view.draw_ghost(painter, self.cursor, game.to_move());
            }
            view.draw_frame(painter, self.cursor, inks.text);
            (goal(self.puzzle.moves), inks.text)
        };
        if self.shows_hint {
            view.draw_frame(painter, self.puzzle.key, inks.good);
        }
        layout.write_headline(painter, &headline, ink);
        layout.write(painter, &self.advice(), inks.text);
        layout.notes.cut_bottom(2 * Rows::PITCH);
        layout.write_moves(painter, game, game.moves().len());
    }
}
