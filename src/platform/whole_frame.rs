//! Presenting through minifb, which takes the whole window's pixels at once.

use super::frame::Frame;
use crate::gfx::{Color, Rect};

/// On Windows minifb repaints from these pixels later, so they live as long as the window.
#[derive(Default)]
pub struct WholeFrame(Vec<Color>);

impl WholeFrame {
    pub fn show(&mut self, window: &mut minifb::Window, frame: &Frame, changed: &[Rect]) {
        let (width, height) = (frame.view().bounds.w as usize, frame.view().bounds.h as usize);
        self.0.resize(width * height, 0);
        for &rect in changed {
            let rect = frame.visible(rect);
            frame.enlarge(rect, &mut self.0[rect.y as usize * width + rect.x as usize..], width);
        }
        // Its only error is a buffer smaller than the stated size.
        let _ = window.update_with_buffer(&self.0, width, height);
    }
}
