//! The screens.

use crate::input::{Input, Request};

/// What the window opens on.
pub enum Start {
    Menu,
}

/// How fast the game's clock runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Nothing changes without input, so the loop may sleep until some comes.
    Resting,
    /// 60 ticks a second.
    Normal,
    /// Slow motion: a tick lasts this many times longer.
    Slowed(u32),
}

/// What the loop measured in its last full second, for the F3 overlay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LoopStats {
    pub ticks: u32,
    pub frames: u32,
    pub input_micros: u32,
    pub tick_micros: u32,
    pub draw_micros: u32,
    pub present_micros: u32,
}

pub struct App {
    requests: Vec<Request>,
    changed: bool,
}

impl App {
    /// Opens the player's stored data; `locale` is the system's, such as `cs_CZ`.
    pub fn launch(_start: Start, _locale: &str) -> App {
        App { requests: Vec::new(), changed: true }
    }

    pub fn handle(&mut self, input: Input) {
        if input == Input::Close {
            self.requests.push(Request::Quit);
        }
    }

    pub fn tick(&mut self) {}

    pub fn pace(&self) -> Pace {
        Pace::Resting
    }

    pub fn set_loop_stats(&mut self, _stats: LoopStats) {}

    /// Whether the picture changed since this was last asked.
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }
}
