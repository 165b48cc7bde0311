//! Stepping through a game, with the engine's evaluation and best line for each position.

use super::board_layout::{self, BoardLayout};
use super::board_view::{self, SETTLED};
use super::saves;
use crate::app::scenery::Backdrop;
use crate::app::screen::{Answer, Context, Page, Screen};
use crate::app::ui::painter::Painter;
use crate::five::board::Side;
use crate::five::engine::{Analysis, Score};
use crate::five::game::Game;
use crate::five::psq::Record;
use crate::game_loop::Pace;
use crate::input::{Input, Key};
use crate::play::five::analysis::Analyser;
use crate::sound::Sound;
use crate::text::Text;
use crate::{join, tr};

/// Four seconds in all.
const ANALYSIS_ROUNDS: u32 = 4;
/// One digit each on the board.
const SHOWN_LINE: usize = 9;
/// The moves that Page Up and Page Down skip.
const PAGE_MOVES: i32 = 10;

pub struct ReviewScreen {
    record: Record,
    /// The part of the game that is on the board.
    position: Game,
    age: u32,
    analyser: Option<Analyser>,
}

impl ReviewScreen {
    pub fn new(record: Record) -> ReviewScreen {
        let mut review = ReviewScreen {
            position: record.game.clone(),
            record,
            age: SETTLED,
            analyser: None,
        };
        review.toggle_analysis();
        review
    }

    fn toggle_analysis(&mut self) {
        self.analyser = match self.analyser {
            Some(_) => None,
            None => Some(Analyser::default()),
        };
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
        let game = &self.record.game;
        let now = self.position.moves().len();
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

    fn draw_analysis(&self, painter: &mut Painter, layout: &mut BoardLayout, analysis: &Analysis) {
        let mover = self.position.to_move();
        let forced = |winner: Side, moves: u32| tr!("{} wins in {}"; winner.letter(), moves.div_ceil(2));
        let (chance, proof) = match analysis.score {
            Score::Chance(percent) => (i32::from(percent), None),
            Score::WinsIn(stones) => (100, Some(forced(mover, stones))),
            Score::LosesIn(stones) => (0, Some(forced(mover.other(), stones))),
        };
        let for_o = if mover == Side::O { chance } else { 100 - chance };
        let verdict = proof.unwrap_or_else(|| join!("O {}% · X {}%"; for_o, 100 - for_o));
        layout.write_headline(painter, &verdict, layout.inks.text);
        layout.write(painter, &tr!("Depth {}"; analysis.depth), layout.inks.muted);
        layout.write(painter, &tr!("Best line"), layout.inks.text);
        let mut names = String::new();
        for (index, &cell) in analysis.line.iter().take(SHOWN_LINE).enumerate() {
            let side = if index % 2 == 0 { mover } else { mover.other() };
            layout.view.draw_numbered(painter, cell, side, index + 1);
            names += &board_view::cell_name(cell, self.position.board());
            names.push(' ');
        }
        layout.write(painter, &Text::plain(names), layout.inks.muted);
    }
}

impl Screen for ReviewScreen {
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
                Key::PageUp => -PAGE_MOVES,
                Key::PageDown => PAGE_MOVES,
                _ => return false,
            },
            // A click on a stone goes to its move.
            Input::PointerDown(_, point) => {
                let board = self.position.board();
                let moves = self.position.moves();
                let cell = BoardLayout::new(ctx, board).view.cell_at(board, point);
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
        let has_new_analysis = self.analyser.as_mut().is_some_and(Analyser::poll);
        if has_new_analysis || self.age < SETTLED {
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

    fn backdrop(&self, _: &Context) -> Backdrop {
        Backdrop::None
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let position = &self.position;
        let game = &self.record.game;
        let mut layout = BoardLayout::new(ctx, game.board());
        let shown = position.moves().len();
        let state = board_layout::state(position);
        let message = tr!("Move {} of {} · {}"; shown, game.moves().len(), state);
        let leader = board_layout::leading(position);
        layout.draw_paper(painter);
        layout.draw_status(painter, position, leader, None, (&message, layout.inks.text));
        for side in Side::BOTH {
            let name = match &*self.record.names[side as usize] {
                "" => tr!("Player {}"; side.number()),
                name => Text::plain(name),
            };
            layout.write_player(painter, Some(side), &name, leader == Some(side));
        }
        layout.write_rule(painter, game.board());
        layout.view.draw(painter, position, self.age);
        let last = position.moves().last().map(|step| step.cell);
        layout.view.draw_coordinates(painter, game.board(), last);
        match self.analyser.as_ref().and_then(Analyser::latest) {
            Some(analysis) => self.draw_analysis(painter, &mut layout, analysis),
            None if self.is_analysing() => {}
            None => layout.write_headline(painter, &state, layout.inks.text),
        }
        layout.write_moves(painter, game, shown);
    }
}
