//! Checks of how a screen looks: nothing is clipped, overlaps or is hard to read, in any window.

use super::player::Player;
use kostky::app::Written;
use kostky::gfx::{Canvas, Color, Rect, contrast, font};
use kostky::input::Input;
use std::path::Path;

/// Windows that the look is judged in, each with its zoom. The last has the smallest canvas that there can be.
pub const WINDOWS: [(i32, i32, i32); 7] = [
    (640, 480, 1),
    (1024, 570, 1),
    (1366, 700, 2),
    (960, 720, 2),
    (1920, 1061, 3),
    (3840, 2160, 6),
    (800, 602, 2),
];
pub const LEAST_CONTRAST: f64 = 4.5;

/// The colour behind a text that it stands out from least. A few stray pixels, such as a caret, do not count.
fn worst_background(canvas: &Canvas, written: &Written) -> Option<Color> {
    let Rect { x, y, w, h } = written.rect.inset(1).intersect(canvas.bounds());
    let mut counts: Vec<(Color, i32)> = Vec::new();
    for row in y..y + h {
        for &color in &canvas.pixels()[(row * canvas.width() + x) as usize..][..w as usize] {
            match counts.iter_mut().find(|(known, _)| *known == color) {
                Some((_, count)) => *count += 1,
                None => counts.push((color, 1)),
            }
        }
    }
    counts.retain(|&(color, count)| color != written.color && count > w * h / 8);
    let colors = counts.into_iter().map(|(color, _)| color);
    colors.min_by(|&a, &b| contrast(a, written.color).total_cmp(&contrast(b, written.color)))
}

fn faults(canvas: &Canvas, transcript: &[Written]) -> Vec<String> {
    let mut faults = Vec::new();
    let shown: Vec<&Written> = transcript
        .iter()
        .filter(|written| !written.is_covered && !written.text.is_empty())
        .collect();
    for (index, written) in shown.iter().enumerate() {
        let Written { text, rect, .. } = written;
        if !text.chars().all(font::has) {
            faults.push(format!("a glyph is missing for {text:?}"));
        }
        if !written.fits || rect.intersect(canvas.bounds()) != *rect {
            faults.push(format!("no room for {text:?}"));
        }
        // The outermost pixels of a line are blank.
        if let Some(other) = shown[..index]
            .iter()
            .find(|other| other.rect.inset(1).intersect(*rect).w > 0)
        {
            faults.push(format!("{text:?} overlaps {:?}", other.text));
        }
        if let Some(behind) = worst_background(canvas, written).filter(|_| !written.is_outlined)
            && contrast(behind, written.color) < LEAST_CONTRAST
        {
            faults.push(format!("{text:?} is {:06X} on {behind:06X}", written.color));
        }
    }
    faults
}

impl Player {
    /// Checks the screen in each of [`WINDOWS`]. With `KOSTKY_SHOTS` set to a folder, it also saves the pictures there.
    #[track_caller]
    pub fn check_every_size(&mut self, name: &str) {
        let before = self.canvas.bounds();
        let mut all = Vec::new();
        for (width, height, zoom) in WINDOWS {
            self.send(Input::Resize(width / zoom, (height + zoom - 1) / zoom));
            let transcript = self.read();
            let file = format!("{name}-{:?}-{width}x{height}", self.language);
            if let Some(folder) = std::env::var_os("KOSTKY_SHOTS") {
                self.save_picture(&Path::new(&folder).join(format!("{file}.png")));
            }
            all.extend(
                faults(&self.canvas, &transcript)
                    .iter()
                    .map(|fault| format!("{file}: {fault}")),
            );
        }
        assert!(all.is_empty(), "\n{}", all.join("\n"));
        self.send(Input::Resize(before.w, before.h));
    }
}
