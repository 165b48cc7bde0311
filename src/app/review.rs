//! What the reviews of both games share: a cursor over a game's positions, its keys, the graph and the tally.
//!
//! A screen keeps a [`Review`] and a [`Feed`](crate::os::job::Feed) of verdicts, and implements
//! [`Reviewing`]. It passes each verdict to [`Review::judge`], and calls [`add_keys`] and [`handle`].

use super::screen::{Context, Page, Screen};
use super::ui::graph::{self, Graph};
use super::ui::painter::{Align, Painter};
use crate::gfx::{Color, Rect, font};
use crate::input::{Input, Key};
use crate::text::Text;
use crate::tr;

/// The top of the graph; its bottom is 0.
pub const BEST_VALUE: i32 = 100;
/// Under the graph, for the count of mistakes.
pub const TALLY_HEIGHT: i32 = font::HEIGHT + 2;
/// The positions that Page Up and Page Down skip.
const PAGE_STEPS: isize = 10;

pub struct Review {
    cursor: usize,
    /// One for each position; `None` until it is judged.
    values: Vec<Option<i32>>,
    /// The positions at which a mistake is shown, each with the colour of its dot.
    mistakes: Vec<(usize, Color)>,
    is_dragging: bool,
}

impl Review {
    /// There is always at least one position.
    pub fn new(positions: usize, cursor: usize) -> Review {
        let positions = positions.max(1);
        Review {
            cursor: cursor.min(positions - 1),
            values: vec![None; positions],
            mistakes: Vec::new(),
            is_dragging: false,
        }
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// Gives a position its value, from 0 to [`BEST_VALUE`], and a dot if it shows a mistake.
    /// Positions may come in any order, and again with a better verdict.
    pub fn judge(&mut self, position: usize, value: i32, mistake: Option<Color>) {
        let Some(slot) = self.values.get_mut(position) else {
            return;
        };
        if slot.replace(value).is_some() {
            self.mistakes.retain(|&(marked, _)| marked != position);
        }
        self.mistakes.extend(mistake.map(|color| (position, color)));
    }

    fn tally(&self, is_judging: bool) -> Text {
        match 100 * self.values.iter().flatten().count() / self.values.len() {
            _ if !is_judging => tr!("Mistakes: {}"; self.mistakes.len()),
            // Every position has a verdict, and some are getting a better one.
            100 => tr!("Judging…"),
            percent => tr!("Judging… {}%"; percent),
        }
    }

    /// The graph, and the tally in the last [`TALLY_HEIGHT`] pixels of `rect`.
    pub fn draw(&self, painter: &mut Painter, mut rect: Rect, is_judging: bool) {
        let tally = rect.cut_bottom(TALLY_HEIGHT);
        let graph = Graph {
            values: &self.values,
            scale: 0..=BEST_VALUE,
            marks: &self.mistakes,
            cursor: Some(self.cursor),
        };
        graph.draw(painter, rect);
        painter.label(tally, &self.tally(is_judging), painter.theme.muted, Align::Centre);
    }

    fn next_mistake(&self) -> Option<usize> {
        let positions = self.mistakes.iter().map(|&(position, _)| position);
        positions.filter(|&position| position > self.cursor).min()
    }

    fn previous_mistake(&self) -> Option<usize> {
        let positions = self.mistakes.iter().map(|&(position, _)| position);
        positions.filter(|&position| position < self.cursor).max()
    }

    /// The position that an input asks for. It may lie past the last.
    fn target(&mut self, input: &Input, graph: Rect) -> Option<usize> {
        match *input {
            Input::PointerDown(_, point) => self.is_dragging = graph.contains(point),
            Input::PointerUp(..) | Input::FocusLost => self.is_dragging = false,
            _ => {}
        }
        let steps = match *input {
            Input::PointerDown(_, (x, _)) | Input::PointerMove((x, _)) if self.is_dragging => {
                return Some(graph::index_at(graph, self.values.len(), x));
            }
            Input::Wheel(notches) => notches as isize,
            Input::KeyDown(key) | Input::KeyRepeat(key) => match key {
                Key::Left | Key::Up => -1,
                Key::Right | Key::Down | Key::Space => 1,
                Key::PageUp => -PAGE_STEPS,
                Key::PageDown => PAGE_STEPS,
                Key::Home => isize::MIN,
                Key::End => isize::MAX,
                _ => return None,
            },
            _ => return None,
        };
        Some(self.cursor.saturating_add_signed(steps))
    }
}

/// A screen that has a [`Review`].
pub trait Reviewing: Screen + Sized {
    fn review(&mut self) -> &mut Review;

    /// The cursor has moved here from the position `from`.
    fn moved(&mut self, from: usize, ctx: &mut Context);

    /// The player wants to play on from the position that is shown.
    fn take_over(&mut self, ctx: &mut Context);

    /// Moves the cursor as near to `position` as it can go.
    fn go_to(&mut self, position: Option<usize>, ctx: &mut Context) {
        let (review, Some(position)) = (self.review(), position) else {
            return;
        };
        let from = review.cursor;
        review.cursor = position.min(review.values.len() - 1);
        if review.cursor != from {
            self.moved(from, ctx);
            ctx.redraw();
        }
    }
}

/// The keys of every review. A screen adds its own after them.
pub fn add_keys<S: Reviewing>(page: &mut Page<S>, review: &Review) {
    page.key(Key::Left, Text::fixed("-1"), |screen, ctx, _| {
        let previous = screen.review().cursor.checked_sub(1);
        screen.go_to(previous, ctx);
    });
    page.key(Key::Right, Text::fixed("+1"), |screen, ctx, _| {
        let next = screen.review().cursor + 1;
        screen.go_to(Some(next), ctx);
    });
    page.key(Key::N, tr!("Next mistake"), |screen, ctx, _| {
        let mistake = screen.review().next_mistake();
        screen.go_to(mistake, ctx);
    })
    .enabled(review.next_mistake().is_some());
    page.key(Key::P, tr!("Previous"), |screen, ctx, _| {
        let mistake = screen.review().previous_mistake();
        screen.go_to(mistake, ctx);
    })
    .enabled(review.previous_mistake().is_some());
    page.key(Key::T, tr!("Take over"), |screen, ctx, _| screen.take_over(ctx));
}

/// For [`Screen::handle`]: the arrows, Page Up and Down, Home, End, the wheel, and dragging on the graph.
pub fn handle(screen: &mut impl Reviewing, input: &Input, graph: Rect, ctx: &mut Context) -> bool {
    let target = screen.review().target(input, graph);
    screen.go_to(target, ctx);
    target.is_some()
}
