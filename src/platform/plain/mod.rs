//! The window with nothing but minifb: update, poll, present.
//!
//! minifb cannot sleep until there is input, so [`Window::wait`] takes short naps and looks after each.

mod keys;

use super::events::Events;
use super::scaling::{LEAST_HEIGHT, LEAST_WIDTH, Scaling};
use crate::gfx::{Canvas, Color};
use crate::input::{Button, Input};
use minifb::{MouseButton, MouseMode, WindowOptions};
use std::sync::mpsc::{Receiver, Sender, channel};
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
    keyboard: Receiver<Typed>,
    buttons: [(Button, MouseButton, bool); 2],
    had_focus: bool,
}

impl Window {
    pub fn open(title: &str, events: &mut Events) -> Result<Window, String> {
        let options = WindowOptions {
            resize: true,
            ..Default::default()
        };
        let (width, height) = (2 * LEAST_WIDTH, 2 * LEAST_HEIGHT);
        let opened = minifb::Window::new(title, width as usize, height as usize, options);
        let mut window = opened.map_err(|error| error.to_string())?;
        // The game loop keeps the time, so minifb must not sleep too.
        window.set_target_fps(0);
        let (sender, keyboard) = channel();
        window.set_input_callback(Box::new(Listener(sender)));
        events.resized(width, height);
        let buttons = [
            (Button::Left, MouseButton::Left, false),
            (Button::Right, MouseButton::Right, false),
        ];
        Ok(Window {
            window,
            pixels: Vec::new(),
            presented: Instant::now(),
            keyboard,
            buttons,
            had_focus: false,
        })
    }

    /// Lets minifb update what it knows and polls it, until there is input or the time is up.
    pub fn wait(&mut self, timeout: Option<Duration>, events: &mut Events, canvas: &Canvas) {
        let began = Instant::now();
        loop {
            self.window.update();
            self.poll(events);
            let left = timeout.unwrap_or(Duration::MAX).saturating_sub(began.elapsed());
            if left.is_zero() || !events.queue.is_empty() {
                return;
            }
            std::thread::sleep(left.min(NAP));
            if self.presented.elapsed() > REPAINT {
                self.present(canvas, events.scaling);
            }
        }
    }

    /// Passes on what has changed since the last look.
    fn poll(&mut self, events: &mut Events) {
        let (width, height) = self.window.get_size();
        events.resized(width as i32, height as i32);
        for typed in self.keyboard.try_iter() {
            match typed {
                Typed::Key(key, is_down) => {
                    events.key(key, is_down);
                    if is_down {
                        events.shortcut_by_place(key);
                    }
                }
                Typed::Letter(letter) if !events.is_ctrl_held() => events.letter(letter),
                Typed::Letter(_) => {}
            }
        }
        if let Some((x, y)) = self.window.get_unscaled_mouse_pos(MouseMode::Pass) {
            events.pointer_moved((x as i32, y as i32));
            for (button, theirs, is_down) in &mut self.buttons {
                if self.window.get_mouse_down(*theirs) != *is_down {
                    *is_down = !*is_down;
                    events.button(*button, *is_down, (x as i32, y as i32));
                }
            }
        }
        if let Some((_, up)) = self.window.get_scroll_wheel().filter(|&(_, up)| up != 0.0) {
            events.queue.push(Input::Wheel(if up > 0.0 { -1 } else { 1 }));
        }
        // On macOS, minifb does not follow the focus.
        let has_focus = self.window.is_active() || cfg!(target_os = "macos");
        if self.had_focus && !has_focus {
            events.focus_lost();
        }
        self.had_focus = has_focus;
        if !self.window.is_open() {
            events.queue.push(Input::Close);
        }
    }

    pub fn present(&mut self, canvas: &Canvas, scaling: Scaling) {
        let (width, height) = (scaling.window.w as usize, scaling.window.h as usize);
        self.pixels.resize(width * height, 0);
        scaling.enlarge(canvas, scaling.window, &mut self.pixels, width);
        // Its only error is a buffer smaller than the stated size.
        let _ = self.window.update_with_buffer(&self.pixels, width, height);
        self.presented = Instant::now();
    }

    /// minifb has no full screen; the window's own maximise button is the nearest thing.
    pub fn set_fullscreen(&mut self, _on: bool) {}
}

enum Typed {
    Key(crate::input::Key, bool),
    Letter(char),
}

/// minifb calls this for every key during an update, so that even the quickest tap is heard.
struct Listener(Sender<Typed>);

impl minifb::InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        // macOS reports arrows and the like as letters from a private range.
        if let Some(letter) = char::from_u32(code).filter(|_| !(0xF700..0xF900).contains(&code)) {
            let _ = self.0.send(Typed::Letter(letter));
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        if let Some(key) = keys::key(key) {
            let _ = self.0.send(Typed::Key(key, is_down));
        }
    }
}
