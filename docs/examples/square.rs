//! The smallest program on Kostky's loop: a square that the arrow keys steer.
//!
//! Run it with `cargo run --example square`.

use kostky::{Canvas, Input, Key, Program, Rect, Text, run};

#[derive(Default)]
pub struct Square {
    position: (i32, i32),
    /// In pixels a tick.
    velocity: (i32, i32),
}

impl Program for Square {
    fn handle(&mut self, input: Input) {
        match input {
            Input::KeyDown(Key::Left) => self.velocity = (-2, 0),
            Input::KeyDown(Key::Right) => self.velocity = (2, 0),
            Input::KeyDown(Key::Up) => self.velocity = (0, -2),
            Input::KeyDown(Key::Down) => self.velocity = (0, 2),
            Input::KeyDown(Key::Space) => self.velocity = (0, 0),
            _ => {}
        }
    }

    fn tick(&mut self) {
        self.position.0 += self.velocity.0;
        self.position.1 += self.velocity.1;
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.fill(canvas.bounds(), 0x0C0E1A);
        canvas.text(8, 8, "Arrows steer, Space stops", 0xF2EEE3);
        // The position counts from the middle, and wraps round at the edges.
        let x = (canvas.width() / 2 + self.position.0).rem_euclid(canvas.width());
        let y = (canvas.height() / 2 + self.position.1).rem_euclid(canvas.height());
        canvas.fill(Rect::new(x - 10, y - 10, 20, 20), 0xFFC857);
    }
}

fn main() -> Result<(), Text> {
    run("Square", Square::default)
}
