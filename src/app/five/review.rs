//! Stepping through a game, with the engine's evaluation and best line for each position.

use super::board_layout::{self, BoardLayout};
use super::board_view::{self, SETTLED};
use super::saves;
use crate::app::screen::{Answer, Context, Page, Screen};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::five::board::Side;
use crate::five::engine::{Analysis, Score};
use crate::five::game::Game;
use crate::five::psq::Record;
use crate::game_loop::Pace;
use crate::gfx::{Rect, mix};
use crate::input::{Input, Key};
use crate::play::five::analysis::Analyser;
use crate::sound::Sound;
use crate::text::Text;
use crate::{join, tr};

/// Four seconds in all.
const ANALYSIS_ROUNDS: u32 = 4;
/// One digit each on the board.
const SHOWN_LINE: usize = 9;

pub struct Review {
    record: Record,
    /// The part of the game that is on the board.
    position: Game,
    age: u32,
    analyser: Option<Analyser>,
}

impl Review {
    pub fn new(record: Record) -> Review {
        let mut review = Review {
            position: record.game.clone(),
            record,
            age: SETTLED,
            analyser: None,
        };
        review.toggle_analysis();
        review
    }

    fn toggle_analysis(&mut self) {
        self.analyser = self.analyser.is_none().then(Analyser::default);
        self.analyse();
    }

    fn analyse(&mut self) {
        if let Some(analyser) = &mut self.analyser {
            // Without any resignation, so that the position in which it came can be judged.
            analyser.start(&self.position.after(usize::MAX), ANALYSIS_ROUNDS);
        }
    }

    fn is_analysing(&self) -> bool {
        self.analyser.as_ref().is_some_and(Analyser::is_busy)
    }

    fn step(&mut self, by: i32, ctx: &mut Context) {
        let (game, now) = (&self.record.game, self.position.moves().len());
        let count = now.saturating_add_signed(by as isize).min(game.moves().len());
        if count != now {
            self.position = if count == game.moves().len() {
                game.clone()
            } else {
                game.after(count)
            };
            self.age = if count > now { 0 } else { SETTLED };
            self.analyse();
            ctx.play(if count > now { Sound::Stone } else { Sound::Select });
        }
    }

    fn draw_analysis(&self, painter: &mut Painter, frame: &BoardLayout, analysis: &Analysis) {
        let (mover, notes) = (self.position.to_move(), frame.notes);
        let forced = |winner: Side, moves: u32| tr!("{} wins in {}"; winner.letter(), moves.div_ceil(2));
        let (chance, proof) = match analysis.score {
            Score::Chance(percent) => (i32::from(percent), None),
            Score::WinsIn(stones) => (100, Some(forced(mover, stones))),
            Score::LosesIn(stones) => (0, Some(forced(mover.other(), stones))),
        };
        let for_o = if mover == Side::O { chance } else { 100 - chance };
        let verdict = proof.unwrap_or_else(|| join!("O {}% · X {}%"; for_o, 100 - for_o));
        let row = |y, h| Rect {
            y: notes.y + y,
            h,
            ..notes
        };
        painter.label(row(4, 16), &verdict, palette::TEXT, Align::Centre);
        painter.panel(row(22, 8), board_view::color(Side::X));
        painter.panel(
            Rect {
                w: notes.w * for_o / 100,
                ..row(22, 8)
            },
            board_view::color(Side::O),
        );
        painter.label(
            row(34, 12),
            &tr!("Depth {}"; analysis.depth),
            palette::MUTED,
            Align::Centre,
        );
        let title = tr!("Best line");
        painter.label(row(56, 12), &title, palette::TEXT, Align::Centre);

        for (index, &cell) in (0..).zip(analysis.line.iter().take(SHOWN_LINE)) {
            let color = board_view::color(if index % 2 == 0 { mover } else { mover.other() });
            let square = frame.grid.square(cell);
            painter.fill(square, mix(palette::HOLLOW, color, if index == 0 { 100 } else { 22 }));
            painter.label(
                square,
                &(index + 1),
                if index == 0 { palette::BACKGROUND } else { color },
                Align::Centre,
            );
            let place = Rect::new(notes.x + 8 + index % 3 * 46, notes.y + 72 + index / 3 * 13, 46, 12);
            painter.label(place, &(index + 1), palette::GARBAGE, Align::Left);
            painter.label(place.moved(10, 0), &board_view::cell_name(cell), color, Align::Left);
        }
    }
}

impl Screen for Review {
    fn page(&self, page: &mut Page<Self>, _: &Context) {
        page.key(Key::Left, Text::fixed("-1"), |review, ctx, _| review.step(-1, ctx));
        page.key(Key::Right, Text::fixed("+1"), |review, ctx, _| review.step(1, ctx));
        page.key(Key::Home, tr!("First"), |review, ctx, _| review.step(i32::MIN, ctx));
        page.key(Key::End, tr!("Last"), |review, ctx, _| review.step(i32::MAX, ctx));
        page.key(Key::A, tr!("Analysis"), |review, _, _| review.toggle_analysis());
        page.key(Key::W, saves::SAVE, |_, ctx, _| saves::ask_where_to_export(ctx));
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        let by = match *input {
            Input::Wheel(notches) => notches,
            Input::KeyDown(key) | Input::KeyRepeat(key) => match key {
                Key::Left | Key::Up => -1,
                Key::Right | Key::Down | Key::Space => 1,
                Key::PageUp => -10,
                Key::PageDown => 10,
                _ => return false,
            },
            // A click on a stone goes to its move.
            Input::PointerDown(_, point) => {
                let (board, moves) = (self.position.board(), self.position.moves());
                let cell = BoardLayout::new(ctx, board).grid.cell_at(board, point);
                let Some(later) = moves.iter().rev().position(|step| Some(step.cell) == cell) else {
                    return false;
                };
                -(later as i32)
            }
            _ => return false,
        };
        self.step(by, ctx);
        true
    }

    fn tick(&mut self, ctx: &mut Context) {
        if self.analyser.as_mut().is_some_and(Analyser::poll) || self.age < SETTLED {
            ctx.redraw();
        }
        self.age = (self.age + 1).min(SETTLED);
    }

    fn pace(&self) -> Pace {
        if self.age < SETTLED || self.is_analysing() {
            Pace::Normal
        } else {
            Pace::Resting
        }
    }

    fn answered(&mut self, answer: Answer, ctx: &mut Context) {
        if let Answer::Path(path) = answer {
            saves::export(ctx, path, &self.record);
        }
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let (position, game) = (&self.position, &self.record.game);
        let frame = BoardLayout::new(ctx, game.board());
        let (shown, state) = (position.moves().len(), board_layout::state(position));
        let message = tr!("Move {} of {} · {}"; shown, game.moves().len(), state);
        frame.draw_status(painter, position, None, (&message, palette::TEXT));
        let names = Side::BOTH.map(|side| match &*self.record.names[side as usize] {
            "" => tr!("Player {}"; side.number()),
            name => Text::plain(name),
        });
        frame.draw_players(painter, position, &names);
        frame.draw_moves(painter, game, shown);
        frame.grid.draw(painter, position, self.age);
        frame
            .grid
            .draw_coordinates(painter, game.board(), position.moves().last().map(|step| step.cell));
        match self.analyser.as_ref().and_then(Analyser::latest) {
            Some(analysis) => self.draw_analysis(painter, &frame, analysis),
            None if self.is_analysing() => {}
            None => frame.draw_state(painter, position),
        }
    }
}
