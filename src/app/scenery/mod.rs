//! What is behind a screen: a still landscape, drawn once and kept.

mod landscapes;
mod scene;
mod shapes;

pub use scene::Scene;

use crate::gfx::{Canvas, Color, IndexedPicture, Rect, mix};
use std::cell::RefCell;

/// Where text stands straight on a scene, it is night: black becomes the first of these, and white the second.
const NIGHT: [Color; 2] = [0x05061C, 0x263A96];

#[derive(Clone, Copy, PartialEq)]
pub enum Backdrop {
    /// In full colour. Text needs a panel or an outline.
    Bright(Scene),
    Dimmed(Scene),
    /// For a screen that paints every pixel itself.
    None,
}

fn by_night(color: Color) -> Color {
    let [_, red, green, blue] = color.to_be_bytes().map(i32::from);
    mix(NIGHT[0], NIGHT[1], (red + green + blue) * 100 / (3 * 255))
}

/// The last scene that was shown. Drawing takes `&self`, and keeping this changes nothing that can be seen.
#[derive(Default)]
pub struct SceneCache(RefCell<Option<(Scene, Rect, IndexedPicture)>>);

impl SceneCache {
    pub fn draw(&self, canvas: &mut Canvas, backdrop: Backdrop) {
        let (scene, colors) = match backdrop {
            Backdrop::None => return,
            Backdrop::Bright(scene) => (scene, scene.palette()),
            Backdrop::Dimmed(scene) => (scene, scene.palette().map(by_night)),
        };
        let bounds = canvas.bounds();
        let mut kept = self.0.borrow_mut();
        kept.take_if(|(kept_scene, kept_bounds, _)| (*kept_scene, *kept_bounds) != (scene, bounds));
        let (.., picture) = kept.get_or_insert_with(|| {
            landscapes::draw(canvas, scene);
            (scene, bounds, IndexedPicture::capture(canvas))
        });
        picture.draw(canvas, &colors);
    }
}
