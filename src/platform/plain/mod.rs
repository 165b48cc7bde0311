//! The window with nothing but minifb: update, poll, present.
//!
//! minifb cannot sleep until there is input, so [`Window::wait`] takes a short nap and then looks.

mod clipboard;
mod keys;
#[cfg(target_os = "macos")]
mod macos;

use super::events::Events;
use super::scaling::{Scaling, USUAL_HEIGHT, USUAL_WIDTH};
use crate::gfx::{Canvas, Color};
use crate::input::{Button, Input};
use clipboard::Clipboard;
use keys::Keyboard;
use minifb::{MouseButton, WindowOptions};
use std::time::{Duration, Instant};

/// minifb tells only where the mouse is now, so a click that is shorter than a nap can be missed.
const NAP: Duration = Duration::from_millis(4);
/// On X11 minifb leaves an uncovered window black, so even a still picture is presented this often.
const REPAINT: Duration = Duration::from_millis(500);

pub struct Window {
    window: minifb::Window,
    /// The framebuffer: one `0xRRGGBB` for each of the window's pixels.
    pixels: Vec<Color>,
    presented: Instant,
    keyboard: Keyboard,
    /// Presenting is an update too, and the next one would make minifb forget a turn of the wheel.
    has_unpolled_update: bool,
    held_buttons: Vec<Button>,
    clipboard: Clipboard,
}

impl Window {
    pub fn open(title: &str, events: &mut Events) -> Result<Window, String> {
        let options = WindowOptions {
            resize: true,
            ..Default::default()
        };
        let (width, height) = (2 * USUAL_WIDTH, 2 * USUAL_HEIGHT);
        let opened = minifb::Window::new(title, width as usize, height as usize, options);
        let mut window = opened.map_err(|error| error.to_string())?;
        // The game loop keeps the time, so minifb must not sleep too.
        window.set_target_fps(0);
        #[cfg(target_os = "macos")]
        macos::catch_quit();
        let keyboard = Keyboard::listen_to(&mut window);
        events.resized(width, height);
        Ok(Window {
            window,
            pixels: Vec::new(),
            presented: Instant::now(),
            keyboard,
            has_unpolled_update: false,
            held_buttons: Vec::new(),
            clipboard: Clipboard::default(),
        })
    }

    /// Takes a nap, lets minifb update what it knows, and polls it. No file can end the nap early.
    pub fn wait(&mut self, limit: Option<Duration>, _files: &[i32], events: &mut Events, canvas: &Canvas) {
        if self.presented.elapsed() > REPAINT && events.queue.is_empty() {
            self.present(canvas, events.scaling);
        }
        if !std::mem::take(&mut self.has_unpolled_update) {
            std::thread::sleep(limit.unwrap_or(NAP).min(NAP));
            self.window.update();
        }
        self.poll(events);
        self.clipboard.poll(events);
    }

    /// Passes on what has changed since the last look.
    fn poll(&mut self, events: &mut Events) {
        let (width, height) = self.window.get_size();
        events.resized(width as i32, height as i32);
        self.keyboard.poll(events);
        #[cfg(target_os = "macos")]
        let pointer = macos::pointer(&self.window);
        #[cfg(not(target_os = "macos"))]
        let pointer = self.window.get_unscaled_mouse_pos(minifb::MouseMode::Pass);
        if let Some((x, y)) = pointer {
            events.pointer_moved((x as i32, y as i32));
            for (button, theirs) in [(Button::Left, MouseButton::Left), (Button::Right, MouseButton::Right)] {
                let is_down = self.window.get_mouse_down(theirs);
                if is_down != self.held_buttons.contains(&button) {
                    self.held_buttons.retain(|&held| held != button);
                    self.held_buttons.extend(is_down.then_some(button));
                    events.button(button, is_down, (x as i32, y as i32));
                }
            }
        }
        if let Some((_, up)) = self.window.get_scroll_wheel().filter(|&(_, up)| up != 0.0) {
            events.queue.push(Input::Wheel(if up > 0.0 { -1 } else { 1 }));
        }
        // On macOS, minifb does not follow the focus.
        let has_focus = self.window.is_active() || cfg!(target_os = "macos");
        if events.has_focus && !has_focus {
            events.focus_lost();
        }
        events.has_focus = has_focus;
        if !self.window.is_open() {
            events.end();
        }
    }

    pub fn present(&mut self, canvas: &Canvas, scaling: Scaling) {
        let (width, height) = (scaling.window.w as usize, scaling.window.h as usize);
        self.pixels.resize(width * height, 0);
        scaling.enlarge(canvas, scaling.window, &mut self.pixels, width);
        // Its only error is a buffer smaller than the stated size.
        let _ = self.window.update_with_buffer(&self.pixels, width, height);
        self.presented = Instant::now();
        self.has_unpolled_update = true;
    }

    /// minifb has no full screen; outside macOS, the window's own maximise button is the nearest thing.
    pub fn set_fullscreen(&mut self, _on: bool) {
        #[cfg(target_os = "macos")]
        macos::set_fullscreen(&self.window, _on);
    }

    /// Nor can it resize its window.
    pub fn resize(&mut self, _width: i32, _height: i32) {}

    pub fn copy(&mut self, text: String) {
        self.clipboard.copy(text);
    }

    pub fn paste(&mut self, events: &mut Events) {
        self.clipboard.paste(events);
    }
}
