//! The window on macOS. minifb opens it and presents. Events are dispatched here,
//! one at a time, with a look at minifb's mouse after each, so a quick click is
//! seen and the wait ends as soon as a key comes.

use super::keys;
use crate::gfx::Rect;
use crate::input::{Button, Input, Key};
use crate::platform::{events::Events, frame::Frame, open_window, whole_frame::WholeFrame};
use crate::text::Text;
use minifb::{MouseButton, MouseMode};
use std::cell::RefCell;
use std::ffi::{c_char, c_void};
use std::ptr::null_mut;
use std::time::Duration;

/// The pointer's movement sends no event, so it is looked for this often.
const POINTER_POLL: Duration = Duration::from_millis(33);

type Object = *mut c_void;

#[link(name = "objc")]
unsafe extern "C" {
    fn objc_getClass(name: *const c_char) -> Object;
    fn sel_registerName(name: *const c_char) -> Object;
    fn objc_msgSend();
    fn objc_autoreleasePoolPush() -> Object;
    fn objc_autoreleasePoolPop(pool: Object);
}

#[link(name = "Cocoa", kind = "framework")]
unsafe extern "C" {
    static NSApp: Object;
    static NSDefaultRunLoopMode: Object;
    fn CGMainDisplayID() -> u32;
    fn CGDisplayPixelsWide(display: u32) -> usize;
    fn CGDisplayPixelsHigh(display: u32) -> usize;
}

/// Calls an Objective-C method, whose types the caller states.
macro_rules! send {
    ($result:ty, $object:expr, $method:literal $(, $value:expr => $kind:ty)*) => {{
        type Method = unsafe extern "C" fn(Object, Object $(, $kind)*) -> $result;
        let method = std::mem::transmute::<unsafe extern "C" fn(), Method>(objc_msgSend);
        method($object, sel_registerName($method.as_ptr()) $(, $value)*)
    }};
}

enum Typed {
    Key(Key, bool),
    Letter(char),
}

thread_local! {
    static TYPED: RefCell<Vec<Typed>> = const { RefCell::new(Vec::new()) };
}

struct Listener;

impl minifb::InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        // Arrows and the like come as letters from a private range.
        let letter = char::from_u32(code).filter(|_| !(0xF700..0xF900).contains(&code));
        TYPED.with_borrow_mut(|typed| typed.extend(letter.map(Typed::Letter)));
    }

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        TYPED.with_borrow_mut(|typed| typed.extend(keys::key(key).map(|key| Typed::Key(key, down))));
    }
}

pub struct Window {
    owner: minifb::Window,
    pixels: WholeFrame,
    buttons: [(Button, MouseButton, bool); 2],
    focused: bool,
}

impl Window {
    pub fn open(events: &mut Events) -> Result<Window, Text> {
        // SAFETY: these take and return plain numbers.
        let screen = unsafe { (CGDisplayPixelsWide(CGMainDisplayID()), CGDisplayPixelsHigh(CGMainDisplayID())) };
        let mut owner = open_window(screen.0 as i32, screen.1 as i32)?;
        owner.set_input_callback(Box::new(Listener));
        // minifb connects its callbacks in its first update.
        owner.update();
        let buttons = [(Button::Left, MouseButton::Left, false), (Button::Right, MouseButton::Right, false)];
        let mut window = Window { owner, pixels: WholeFrame::default(), buttons, focused: false };
        window.look(events);
        Ok(window)
    }

    /// Sleeps until there is an event, at most for `limit`, and passes all of them on.
    pub fn wait(&mut self, limit: Option<Duration>, events: &mut Events) {
        // Presenting dispatches events too, so some may have come already.
        self.look(events);
        let mut seconds =
            if events.queue.is_empty() { limit.unwrap_or(POINTER_POLL).min(POINTER_POLL).as_secs_f64() } else { 0.0 };
        while dispatch_event(std::mem::take(&mut seconds)) {
            self.look(events);
        }
        self.take_wheel(events);
        self.owner.update();
        self.take_wheel(events);
        self.look(events);
        if !self.owner.is_open() {
            events.queue.push(Input::Close);
        }
    }

    /// minifb keeps the last turn of the wheel until its next update.
    fn take_wheel(&self, events: &mut Events) {
        let notches = self.owner.get_scroll_wheel().map_or(0, |(_, up)| -(up.abs().ceil().copysign(up) as i32));
        events.queue.extend((notches != 0).then_some(Input::Wheel(notches)));
    }

    /// Passes on what has changed since the last look.
    fn look(&mut self, events: &mut Events) {
        let (width, height) = self.owner.get_size();
        events.resized(width as i32, height as i32);
        for typed in TYPED.take() {
            match typed {
                // A change of any modifier reports all of them again.
                Typed::Key(key, true) if is_modifier(key) && events.is_held(key) => {}
                Typed::Key(key, down) => events.key(key, down),
                Typed::Letter(letter) => events.letter(letter),
            }
        }
        let pointer = self.owner.get_unscaled_mouse_pos(MouseMode::Pass).map_or((0, 0), |(x, y)| (x as i32, y as i32));
        if self.focused {
            events.pointer_moved(pointer);
        }
        for (button, theirs, down) in &mut self.buttons {
            if self.owner.get_mouse_down(*theirs) != *down {
                *down = !*down;
                events.button(*button, *down, pointer);
            }
        }
        // minifb's `is_active` is inverted, and does not follow the focus.
        // SAFETY: the handle is an NSWindow, and the method returns a BOOL.
        let focused = unsafe { send!(i8, self.owner.get_window_handle(), c"isKeyWindow") } != 0;
        if std::mem::replace(&mut self.focused, focused) && !focused {
            events.focus_lost();
        }
    }

    pub fn show(&mut self, frame: &Frame, parts: &[Rect]) {
        self.pixels.show(&mut self.owner, frame, parts);
    }

    pub fn set_fullscreen(&mut self, on: bool) {
        const FULL_SCREEN_STYLE: usize = 1 << 14;
        const MAY_FILL_SCREEN: usize = 1 << 7;
        let window = self.owner.get_window_handle();
        // SAFETY: the handle is an NSWindow, and the types are AppKit's.
        unsafe {
            if (send!(usize, window, c"styleMask") & FULL_SCREEN_STYLE != 0) != on {
                send!((), window, c"setCollectionBehavior:", MAY_FILL_SCREEN => usize);
                send!((), window, c"toggleFullScreen:", null_mut() => Object);
            }
        }
    }
}

fn is_modifier(key: Key) -> bool {
    matches!(key, Key::Shift | Key::RightShift | Key::Ctrl | Key::RightCtrl | Key::Alt | Key::RightAlt)
}

/// Waits for one event and hands it to its window; false if none came in time.
fn dispatch_event(seconds: f64) -> bool {
    // SAFETY: minifb has made the application, this is its thread, and the types are AppKit's.
    unsafe {
        let pool = objc_autoreleasePoolPush();
        let until = send!(Object, objc_getClass(c"NSDate".as_ptr()), c"dateWithTimeIntervalSinceNow:", seconds => f64);
        let event = send!(Object, NSApp, c"nextEventMatchingMask:untilDate:inMode:dequeue:",
            u64::MAX => u64, until => Object, NSDefaultRunLoopMode => Object, 1 => i8);
        if !event.is_null() {
            send!((), NSApp, c"sendEvent:", event => Object);
        }
        objc_autoreleasePoolPop(pool);
        !event.is_null()
    }
}
