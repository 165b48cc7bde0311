//! The setting for the size of the blocks.

use super::field::AnyChoice;
use crate::app::ui::cycle::cycle_among;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockSize {
    /// As large as the window allows.
    Fit,
    /// In the screen's pixels. The window grows to make room.
    Pixels(u32),
}

/// What the setting steps through. Fit stands where the blocks of the smallest window would.
const STEPS: [u32; 14] = [8, 12, 16, 20, FIT, 24, 28, 32, 36, 40, 48, 56, 72, 96];
const FIT: u32 = 22;
/// A window is this many blocks high, with its margins and the line of keys.
const BLOCKS_IN_WINDOW: i32 = 25;

impl BlockSize {
    /// What format 1 stored for a player who had never chosen.
    pub const FORMER_DEFAULT: BlockSize = BlockSize::Pixels(15);

    /// The least window that shows a usual well at this size, in the screen's pixels.
    pub fn window(self) -> Option<(i32, i32)> {
        let BlockSize::Pixels(size) = self else { return None };
        let height = size as i32 * BLOCKS_IN_WINDOW;
        Some((height * 4 / 3, height))
    }
}

impl AnyChoice for BlockSize {
    fn step(&mut self, step: i32) {
        let size = match *self {
            BlockSize::Fit => FIT,
            BlockSize::Pixels(size) => size,
        };
        *self = match STEPS[cycle_among(&STEPS, size, step)] {
            FIT => BlockSize::Fit,
            size => BlockSize::Pixels(size),
        };
    }

    fn write(&self) -> String {
        match self {
            BlockSize::Fit => "fit".into(),
            BlockSize::Pixels(size) => size.to_string(),
        }
    }

    fn read(&mut self, word: &str) -> Option<()> {
        *self = match word {
            "fit" => BlockSize::Fit,
            _ => BlockSize::Pixels(word.parse().ok().filter(|size| (6..=96).contains(size))?),
        };
        Some(())
    }
}
