//! The window, the file dialogs and the sound device.
//!
//! minifb opens the window everywhere. What it lacks (sleeping until input,
//! clicks too quick for polling, keys by place, full screen, sound) is added in
//! one folder for each system, and all three folders offer the same names.
//! The app sees only logical pixels; [`frame`] enlarges them.

mod dialog;
mod events;
mod frame;
#[cfg(not(target_os = "macos"))]
mod icon;
#[cfg(no_unwind_tables)]
mod no_backtrace;
#[cfg(not(target_os = "macos"))]
mod scan_codes;
mod speaker;
#[cfg_attr(windows, path = "windows/mod.rs")]
#[cfg_attr(target_os = "macos", path = "macos/mod.rs")]
#[cfg_attr(all(unix, not(target_os = "macos")), path = "x11/mod.rs")]
mod system;
#[cfg(any(windows, target_os = "macos"))]
mod whole_frame;

pub use system::locale;

use crate::gfx::{Canvas, Rect};
use crate::host::job::Job;
use crate::input::{Dialog, DialogAnswer, Input};
use crate::sound::Sound;
use crate::text::Text;
use crate::tr;
use events::Events;
use frame::Frame;
use speaker::Speaker;
use std::time::Duration;

/// How often an open dialog is asked whether it has closed.
const DIALOG_POLL: Duration = Duration::from_millis(50);

/// What `main` does first, before anything is printed.
pub fn prepare_process() {
    #[cfg(windows)]
    system::attach_console();
    #[cfg(unix)]
    dialog::serve_if_helper();
}

pub struct Platform {
    window: system::Window,
    events: Events,
    frame: Frame,
    dialog: Option<Job<DialogAnswer>>,
    speaker: Speaker,
}

impl Platform {
    /// Opens the window; call it before any thread is started. The first input is its size.
    pub fn open() -> Result<Platform, Text> {
        let mut events = Events::default();
        let window = system::Window::open(&mut events)?;
        let frame = Frame::new(events.view);
        Ok(Platform { window, events, frame, dialog: None, speaker: Speaker::default() })
    }

    /// Sleeps until something happens, at most for `limit`, and returns the input so far.
    pub fn wait(&mut self, mut limit: Option<Duration>) -> Vec<Input> {
        if !self.events.queue.is_empty() {
            limit = Some(Duration::ZERO);
        } else if self.dialog.is_some() {
            limit = Some(limit.unwrap_or(DIALOG_POLL).min(DIALOG_POLL));
        }
        self.window.wait(limit, &mut self.events);
        if let Some(answer) = self.dialog.as_mut().and_then(Job::poll) {
            self.dialog = None;
            self.events.queue.push(Input::Dialog(answer));
        }
        if self.frame.view() != self.events.view {
            self.frame = Frame::new(self.events.view);
        }
        // What another window has uncovered is repainted here; the app need not know.
        let uncovered = std::mem::take(&mut self.events.uncovered);
        if self.frame.is_drawn() && !uncovered.is_empty() {
            self.window.show(&self.frame, &uncovered);
        }
        std::mem::take(&mut self.events.queue)
    }

    /// As large as the last [`Input::Resize`] said.
    pub fn canvas(&mut self) -> &mut Canvas {
        &mut self.frame.canvas
    }

    /// Puts the canvas on the screen.
    pub fn present(&mut self) {
        let changed = self.frame.take_changes();
        if !changed.is_empty() {
            self.window.show(&self.frame, &changed);
        }
    }

    /// The answer comes later, as an input. While one dialog is open, it answers for any other.
    pub fn open_dialog(&mut self, dialog: Dialog) {
        self.dialog.get_or_insert_with(|| Job::spawn(move |_| dialog::ask(&dialog)));
    }

    pub fn set_fullscreen(&mut self, on: bool) {
        self.window.set_fullscreen(on);
    }

    pub fn play(&mut self, sound: Sound, volume: u8) {
        self.speaker.play(sound, volume);
    }
}

/// Has minifb open a window that suits a screen of this size.
fn open_window(screen_width: i32, screen_height: i32) -> Result<minifb::Window, Text> {
    let (width, height) = frame::opening_size(screen_width, screen_height);
    let options =
        minifb::WindowOptions { resize: true, scale_mode: minifb::ScaleMode::UpperLeft, ..Default::default() };
    let mut window =
        minifb::Window::new("Kostky", width as usize, height as usize, options).map_err(|error| no_window(&error))?;
    // minifb's limiter would sleep between reading an input and showing its effect.
    window.set_target_fps(0);
    // A screen this wide is several monitors, whose middle is a gap: the system knows a better place.
    if screen_width * 5 < screen_height * 12 {
        let place = Rect::new(0, 0, screen_width, screen_height).centred(width, height);
        window.set_position(place.x.max(0) as isize, place.y.max(0) as isize);
    }
    Ok(window)
}

fn no_window(cause: &dyn std::fmt::Display) -> Text {
    tr!("kostky: cannot open a window: {}", "kostky: nelze otevřít okno: {}", "kostky: nedá sa otvoriť okno: {}"; Text::plain(cause))
}
