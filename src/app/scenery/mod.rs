//! What is behind a screen: a still landscape, drawn once and kept.

mod landscapes;
mod scene;
mod shapes;

pub use scene::Scene;

use crate::gfx::{Canvas, Color, IndexedPicture, Rect, mix};
use std::cell::RefCell;

/// How far a scene is darkened where text stands straight on it, in percent.
const DIMMING: i32 = 80;
const DUSK: Color = 0x0A0C28;

#[derive(Clone, Copy, PartialEq)]
pub enum Backdrop {
    /// In full colour. Text needs a panel or an outline.
    Bright(Scene),
    Dimmed(Scene),
    /// For a screen that paints every pixel itself.
    None,
}

/// The last scene that was shown. Drawing takes `&self`, and keeping this changes nothing that can be seen.
#[derive(Default)]
pub struct SceneCache(RefCell<Option<(Scene, Rect, IndexedPicture)>>);

impl SceneCache {
    pub fn draw(&self, canvas: &mut Canvas, backdrop: Backdrop) {
        let (scene, colors) = match backdrop {
            Backdrop::None => return,
            Backdrop::Bright(scene) => (scene, scene.palette()),
            Backdrop::Dimmed(scene) => (scene, scene.palette().map(|color| mix(color, DUSK, DIMMING))),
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
