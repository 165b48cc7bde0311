//! The puzzles, a line for each length of win, with those that are solved ticked off.

use super::inks::Inks;
use super::puzzle::{self, PuzzleScreen};
use crate::app::scenery::Backdrop;
use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::layout::{self, GAP};
use crate::app::ui::painter::{Align, Painter};
use crate::five::board::Side;
use crate::five::puzzles::{self, PER_LENGTH, SHORTEST, Solved};
use crate::gfx::{Rect, font};
use crate::text::Text;
use crate::{join, tr};

pub const TITLE: Text = tr!("Puzzles");
const LINES: usize = puzzles::COUNT / PER_LENGTH;

#[derive(Default)]
pub struct PuzzleList {
    solved: Solved,
}

/// The heading of a line, its buttons, and Return.
fn places(line: usize, ctx: &Context) -> [Rect; 3] {
    let mut body = layout::body(ctx.stage());
    let back = layout::bottom_button(&mut body);
    let mut buttons = layout::grid_cell(body, 1, LINES as i32, line, 2 * GAP);
    [buttons.cut_top(font::HEIGHT + GAP), buttons, back]
}

fn tile(index: usize, ctx: &Context) -> Rect {
    let [_, line, _] = places(index / PER_LENGTH, ctx);
    layout::grid_cell(line, PER_LENGTH as i32, 1, index % PER_LENGTH, 2 * GAP)
}

impl Screen for PuzzleList {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let first_unsolved = (0..puzzles::COUNT).find(|&index| !self.solved.has(index));
        for index in 0..puzzles::COUNT {
            let button = page.row(tile(index, ctx), |_, ctx, press| {
                if let Some(screen) = PuzzleScreen::new(press.tag) {
                    ctx.open(screen);
                }
            });
            button.tag(index);
            if first_unsolved == Some(index) {
                button.first();
            }
        }
        let [.., back] = places(0, ctx);
        page.return_button(back);
    }

    fn shown(&mut self, ctx: &mut Context) {
        ctx.use_disk(
            |folder| folder.load(Solved::FILE, Solved::parse).unwrap_or_default(),
            |list: &mut Self, ctx, solved| {
                if list.solved != solved {
                    list.solved = solved;
                    ctx.focus_first();
                }
            },
        );
    }

    fn backdrop(&self, _: &Context) -> Backdrop {
        Backdrop::None
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let inks = Inks::of(ctx);
        inks.draw_blank_page(painter, ctx.area());
        painter.heading(
            ctx.stage(),
            &join!("{} {}/{}"; TITLE, self.solved.count(), puzzles::COUNT),
        );
        for line in 0..LINES {
            let [heading, ..] = places(line, ctx);
            painter.label(heading, &puzzle::goal(SHORTEST + line), inks.pen(Side::X), Align::Left);
        }
        for index in 0..puzzles::COUNT {
            let rect = tile(index, ctx);
            let (face, ink, tick) = if self.solved.has(index) {
                (inks.good, inks.background, "✓")
            } else {
                (inks.background, inks.pen(Side::O), "")
            };
            painter.rounded(rect, inks.ruling);
            painter.rounded(rect.inset(1), face);
            painter.label(rect, &join!("{}{}"; index + 1, tick), ink, Align::Centre);
        }
    }
}
