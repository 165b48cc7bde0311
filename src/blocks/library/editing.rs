//! Changing a [`Document`], with undo and redo.
//!
//! Every change replaces a short run of the document's parts, and is remembered as the change that
//! would put them back. Undo and redo are then one operation, and a step is as small in a set of
//! thousands as in a set of one.

use super::document::{Document, Kind, Notes, Part};
use crate::blocks::Bitmap;
use std::mem;
use std::ops::Range;

pub const UNDO_STEPS: usize = 500;

struct Change {
    replaced: Range<usize>,
    parts: Vec<Part>,
    tail: Notes,
    selected: usize,
    version: u32,
}

pub struct Editing {
    document: Document,
    selected: usize,
    undo: Vec<Change>,
    redo: Vec<Change>,
    version: u32,
    versions_made: u32,
}

impl Editing {
    pub fn new(document: Document) -> Editing {
        Editing {
            document,
            selected: 0,
            undo: Vec::new(),
            redo: Vec::new(),
            version: 0,
            versions_made: 0,
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Names the document's state: 0 at first, new after a change, and the old one again after undo.
    pub fn version(&self) -> u32 {
        self.version
    }

    pub fn count(&self) -> usize {
        self.document.parts.len()
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn select(&mut self, index: usize) {
        self.selected = index.min(self.count() - 1);
    }

    /// The selected piece, or the map.
    pub fn bitmap(&self) -> &Bitmap {
        &self.document.parts[self.selected].bitmap
    }

    /// Fills or empties a cell. If the document has changed since the version at which this stroke
    /// began, the cell joins the stroke's undo step.
    pub fn paint(&mut self, (x, y): (usize, usize), filled: bool, stroke_began: u32) {
        let mut bitmap = self.bitmap().clone();
        if filled {
            bitmap.rows[y] |= 1 << x;
        } else {
            bitmap.rows[y] &= !(1 << x);
        }
        let joins = self.version != stroke_began;
        let has_changed = self.redraw(bitmap);
        if has_changed && joins {
            self.undo.pop();
        }
    }

    pub fn clear(&mut self) {
        self.redraw(Bitmap::empty(self.bitmap().width, self.bitmap().height()));
    }

    /// A map keeps its floor when its height changes, and a piece its top.
    pub fn grows_upwards(&self) -> bool {
        self.document.kind == Kind::Map
    }

    /// Grows or shrinks within the limits of its kind.
    pub fn resize(&mut self, wider: i32, higher: i32) {
        let old = self.bitmap();
        let (widths, heights) = self.document.kind.sizes();
        let width = old
            .width
            .saturating_add_signed(wider as isize)
            .clamp(*widths.start(), *widths.end());
        let height = old
            .height()
            .saturating_add_signed(higher as isize)
            .clamp(*heights.start(), *heights.end());
        let sunk = if self.grows_upwards() {
            height.wrapping_sub(old.height())
        } else {
            0
        };
        let row = |y: usize| old.rows.get(y.wrapping_sub(sunk)).map_or(0, |row| row & columns(width));
        self.redraw(Bitmap {
            width,
            rows: (0..height).map(row).collect(),
        });
    }

    /// Moves the picture right and down. What leaves by one edge comes in by the other.
    pub fn slide(&mut self, right: i32, down: i32) {
        let old = self.bitmap();
        let width = old.width;
        let by = right.rem_euclid(old.width as i32) as usize;
        let row = |y: i32| {
            let bits = u32::from(old.rows[(y - down).rem_euclid(old.height() as i32) as usize]) << by;
            (bits | bits >> width) as u16 & columns(width)
        };
        self.redraw(Bitmap {
            width,
            rows: (0..old.height() as i32).map(row).collect(),
        });
    }

    pub fn can_add(&self) -> bool {
        self.count() < self.document.kind.most_bitmaps()
    }

    /// Adds a piece after the selected one: its copy, or a blank of its size.
    pub fn add(&mut self, copy: bool) {
        let old = self.bitmap();
        let at = self.selected + 1;
        let bitmap = if copy {
            old.clone()
        } else {
            Bitmap::empty(old.width, old.height())
        };
        if self.can_add() {
            self.change(at..at, vec![Part::piece(bitmap)], at);
        }
    }

    /// Removes the selected piece, unless it is the only one. Its comments stay in the file.
    pub fn remove(&mut self) {
        if self.count() == 1 {
            return;
        }
        let at = self.selected;
        let mut orphans = self.document.parts[at].notes.clone();
        orphans.retain(|run| run.contains(&b'%'));
        match self.document.parts.get(at + 1).cloned() {
            Some(mut next) => {
                orphans.append(&mut next.notes);
                self.change(at..at + 2, vec![Part { notes: orphans, ..next }], at);
            }
            None => {
                self.change(at..at + 1, Vec::new(), at - 1);
                orphans.append(&mut self.document.tail);
                self.document.tail = orphans;
            }
        }
    }

    /// Swaps the selected piece with a neighbour. Each takes its comments along.
    pub fn reorder(&mut self, later: bool) {
        if !later && self.selected == 0 {
            return;
        }
        let target = if later { self.selected + 1 } else { self.selected - 1 };
        let first = target.min(self.selected);
        if let [one, other, ..] = &self.document.parts[first..] {
            self.change(first..first + 2, vec![other.clone(), one.clone()], target);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(change) = self.undo.pop() {
            let inverse = self.apply(change);
            self.redo.push(inverse);
        }
    }

    pub fn redo(&mut self) {
        if let Some(change) = self.redo.pop() {
            let inverse = self.apply(change);
            self.undo.push(inverse);
        }
    }

    /// Replaces the selected bitmap, and says whether that changed anything.
    pub fn redraw(&mut self, bitmap: Bitmap) -> bool {
        if bitmap == *self.bitmap() {
            return false;
        }
        let at = self.selected;
        let notes = self.document.parts[at].notes.clone();
        self.change(at..at + 1, vec![Part { notes, bitmap }], at);
        true
    }

    fn change(&mut self, replaced: Range<usize>, parts: Vec<Part>, selected: usize) {
        self.versions_made += 1;
        let tail = self.document.tail.clone();
        let inverse = self.apply(Change {
            replaced,
            parts,
            tail,
            selected,
            version: self.versions_made,
        });
        if self.undo.len() > UNDO_STEPS {
            self.undo.remove(0);
        }
        self.undo.push(inverse);
        self.redo.clear();
    }

    /// Makes a change, and gives the one that takes it back.
    fn apply(&mut self, mut change: Change) -> Change {
        let Range { start, end } = change.replaced;
        let parts = &mut self.document.parts;
        let replaced = start..start + change.parts.len();
        let mut after = parts.split_off(end);
        let taken = parts.split_off(start);
        parts.append(&mut change.parts);
        parts.append(&mut after);
        // Undo and redo show the piece that they change, wherever the selection has gone since.
        let first_touched = if taken.is_empty() { start - 1 } else { start };
        let last_touched = start + taken.len() - 1;
        let selected = mem::replace(&mut self.selected, change.selected).clamp(first_touched, last_touched);
        let tail = mem::replace(&mut self.document.tail, change.tail);
        Change {
            replaced,
            parts: taken,
            tail,
            selected,
            version: mem::replace(&mut self.version, change.version),
        }
    }
}

/// The bits of a full row.
fn columns(width: usize) -> u16 {
    u16::MAX >> (u16::BITS as usize - width)
}
