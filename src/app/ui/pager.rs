//! A list that is shown a page at a time.

use super::cycle::cycle;
use crate::app::screen::{Handler, Page, Screen};
use crate::gfx::Rect;
use crate::text::Text;
use crate::tr;
use std::ops::Range;

/// Its methods take the list's length, which may change at any time. A page past the end means the last.
pub struct Pager {
    pub per_page: usize,
    page: usize,
}

impl Pager {
    pub fn new(per_page: usize) -> Pager {
        Pager { per_page, page: 0 }
    }

    pub fn pages(&self, length: usize) -> usize {
        length.div_ceil(self.per_page).max(1)
    }

    fn page(&self, length: usize) -> usize {
        self.page.min(self.pages(length) - 1)
    }

    /// The places in the list that are on this page.
    pub fn visible(&self, length: usize) -> Range<usize> {
        let first = self.page(length) * self.per_page;
        first..length.min(first + self.per_page)
    }

    pub fn turn(&mut self, length: usize, step: i32) {
        self.page = cycle(self.page(length), step, self.pages(length));
    }

    /// `on_turn` passes its step on to [`turn`](Pager::turn).
    pub fn add_choice<S: Screen>(&self, page: &mut Page<S>, rect: Rect, length: usize, on_turn: Handler<S>) {
        let which = tr!("Page {} of {}"; self.page(length) + 1, self.pages(length));
        page.choice(rect, Text::default(), which, on_turn)
            .enabled(self.pages(length) > 1);
    }
}
