//! A system whose gamepads are not read.

use crate::platform::events::Events;
use std::time::Instant;

pub struct Gamepads;

impl Gamepads {
    pub fn open() -> Gamepads {
        Gamepads
    }

    pub fn files(&self) -> Vec<i32> {
        Vec::new()
    }

    pub fn deadline(&self) -> Option<Instant> {
        None
    }

    pub fn poll(&mut self, _events: &mut Events) {}
}
