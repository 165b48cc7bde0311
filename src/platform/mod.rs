//! The window, the gamepads, the file dialogs and the sound device.
//!
//! There are two kinds of window with the same methods. `plain/` uses nothing but
//! minifb, and is the one to read first. `tuned/` adds what minifb lacks on X11 and
//! on Windows. The cargo feature `plain-window` chooses the plain one there too.

mod audio;
#[cfg(windows)]
mod console;
mod dialog;
mod events;
mod gamepads;
pub mod interrupt;
#[cfg(all(unix, not(target_os = "macos")))]
mod library;
mod locale;
mod scaling;
#[cfg(unix)]
mod signals;
#[cfg_attr(
    any(feature = "plain-window", target_os = "macos", target_os = "redox"),
    path = "plain/mod.rs"
)]
#[cfg_attr(
    not(any(feature = "plain-window", target_os = "macos", target_os = "redox")),
    path = "tuned/mod.rs"
)]
mod window;

#[cfg(windows)]
pub use console::{attach_console, without_console};
pub use locale::locale;

use crate::gfx::Canvas;
use crate::input::{DialogAnswer, Input, MAX_CLIPBOARD, Request};
use crate::os::job::Job;
use crate::text::Text;
use crate::tr;
use audio::Speaker;
use events::{Events, sooner};
use gamepads::Gamepads;
use std::time::{Duration, Instant};
use window::Window;

pub struct Platform {
    window: Window,
    events: Events,
    canvas: Canvas,
    dialog: Option<Job<DialogAnswer>>,
    gamepads: Gamepads,
    speaker: Speaker,
}

impl Platform {
    /// Opens the window; call it before any thread is started. The first inputs are the zoom and the canvas's size.
    pub fn open(title: &str) -> Result<Platform, Text> {
        #[cfg(unix)]
        dialog::serve_if_helper();
        let mut events = Events::default();
        let window = Window::open(title, &mut events)
            .map_err(|cause| tr!("{}: cannot open a window: {}"; title.to_ascii_lowercase(), cause))?;
        #[cfg(unix)]
        signals::catch();
        let (width, height) = events.scaling.canvas_size();
        Ok(Platform {
            window,
            events,
            canvas: Canvas::new(width, height),
            dialog: None,
            gamepads: Gamepads::open(),
            speaker: Speaker::default(),
        })
    }

    /// Sleeps until something happens, at most for `timeout`, and returns the input so far.
    pub fn wait(&mut self, timeout: Option<Duration>) -> Vec<Input> {
        let began = Instant::now();
        loop {
            let left = timeout.map(|timeout| timeout.saturating_sub(began.elapsed()));
            self.gather_input(left);
            if !self.events.queue.is_empty() || timeout.is_some_and(|timeout| began.elapsed() >= timeout) {
                break;
            }
        }
        let (width, height) = self.events.scaling.canvas_size();
        if (width, height) != (self.canvas.width(), self.canvas.height()) {
            self.canvas.resize(width, height);
        }
        std::mem::take(&mut self.events.queue)
    }

    /// Sleeps once, at most for `limit`, and then asks each source of input.
    fn gather_input(&mut self, mut limit: Option<Duration>) {
        if !self.events.queue.is_empty() {
            limit = Some(Duration::ZERO);
        } else if self.dialog.is_some() {
            limit = Some(limit.unwrap_or(dialog::POLL).min(dialog::POLL));
        }
        limit = sooner(limit, self.gamepads.deadline());
        let files = self.gamepads.files();
        #[cfg(unix)]
        let files = Vec::from_iter(files.into_iter().chain(signals::file()));
        self.window.wait(limit, &files, &mut self.events, &self.canvas);
        self.gamepads.poll(&mut self.events);
        if let Some(answer) = self.dialog.as_mut().and_then(Job::poll) {
            self.dialog = None;
            self.events.queue.push(Input::Dialog(answer));
        }
        #[cfg(unix)]
        if signals::is_caught() {
            self.events.end();
        }
    }

    /// Whether an [`Input::Close`] was only the player's wish, which the program may refuse.
    pub fn can_stay_open(&self) -> bool {
        !self.events.has_to_end()
    }

    /// As large as the last [`Input::Resize`] said.
    pub fn canvas(&mut self) -> &mut Canvas {
        &mut self.canvas
    }

    /// Puts the canvas on the screen.
    pub fn present(&mut self) {
        self.window.present(&self.canvas, self.events.scaling);
    }

    pub fn carry_out(&mut self, request: Request) {
        match request {
            // The answer comes later, as an input. While one dialog is open, it answers for any other.
            Request::Dialog(dialog) if self.dialog.is_none() => {
                self.dialog = Some(Job::spawn(move |_| dialog::ask(&dialog)));
            }
            Request::Fullscreen(on) => self.window.set_fullscreen(on),
            Request::WindowSize(width, height) => self.window.resize(width, height),
            Request::Copy(text) if text.len() <= MAX_CLIPBOARD => self.window.copy(text),
            Request::Paste => self.window.paste(&mut self.events),
            Request::Play(sound, volume) => self.speaker.play(sound, volume),
            Request::Dialog(_) | Request::Copy(_) | Request::Quit => {}
        }
    }
}
