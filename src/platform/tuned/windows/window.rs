//! The window on Windows. minifb opens it, pumps its messages and presents. A
//! procedure of ours stands before minifb's and notes each message, since
//! minifb keeps only the mouse's latest state and would lose a quick click.

use super::clipboard::{self, Clipboard};
use super::keyboard::{self, key};
use crate::gfx::{Canvas, Color, Rect};
use crate::input::{Button, Input};
use crate::platform::events::Events;
use crate::platform::scaling::Scaling;
use crate::platform::window::damage::Damage;
use crate::platform::window::{icon, opening};
use std::cell::{Cell, RefCell};
use std::mem::{transmute, zeroed};
use std::ptr::{null, null_mut};
use std::time::Duration;
use winapi::shared::minwindef::{LPARAM, LRESULT, UINT, WPARAM};
use winapi::shared::windef::{HWND, RECT};
use winapi::um::timeapi::timeBeginPeriod;
use winapi::um::winbase::INFINITE;
use winapi::um::winuser::*;

thread_local! {
    static MESSAGES: RefCell<Vec<(UINT, WPARAM, LPARAM)>> = const { RefCell::new(Vec::new()) };
    static MINIFB_PROCEDURE: Cell<WNDPROC> = const { Cell::new(None) };
}

unsafe extern "system" fn note_message(window: HWND, message: UINT, w: WPARAM, l: LPARAM) -> LRESULT {
    MESSAGES.with_borrow_mut(|messages| messages.push((message, w, l)));
    // SAFETY: Windows calls this for a live window, whose earlier procedure is the stored one.
    unsafe {
        match message {
            // The app saves and then quits; until then the window stays.
            WM_CLOSE => return 0,
            WM_GETMINMAXINFO => {
                let (width, height) = opening::least_size(rect(monitor_of(window).rcMonitor));
                let frame = frame_of(window);
                let least = &mut (*(l as *mut MINMAXINFO)).ptMinTrackSize;
                (least.x, least.y) = (width + frame.w, height + frame.h);
                return 0;
            }
            // So that a button let go outside the window is heard too.
            WM_LBUTTONDOWN | WM_RBUTTONDOWN => {
                SetCapture(window);
            }
            WM_LBUTTONUP | WM_RBUTTONUP if w & (MK_LBUTTON | MK_RBUTTON) == 0 => {
                ReleaseCapture();
            }
            _ => {}
        }
        CallWindowProcW(MINIFB_PROCEDURE.get(), window, message, w, l)
    }
}

fn rect(area: RECT) -> Rect {
    Rect::new(area.left, area.top, area.right - area.left, area.bottom - area.top)
}

fn monitor_of(window: HWND) -> MONITORINFO {
    // SAFETY: the structure is plain C data that states its own size.
    unsafe {
        let mut monitor = MONITORINFO {
            cbSize: size_of::<MONITORINFO>() as u32,
            ..zeroed()
        };
        GetMonitorInfoW(MonitorFromWindow(window, MONITOR_DEFAULTTOPRIMARY), &mut monitor);
        monitor
    }
}

/// The frame around an inside of no size, at the origin.
fn frame_of(window: HWND) -> Rect {
    // SAFETY: the structure is plain C data.
    unsafe {
        let mut frame = zeroed();
        AdjustWindowRect(&mut frame, GetWindowLongW(window, GWL_STYLE) as u32, 0);
        rect(frame)
    }
}

pub struct Window {
    owner: minifb::Window,
    /// Valid for as long as `owner` lives; every call below relies on that.
    handle: HWND,
    /// The whole window's. minifb repaints from them later, so they live as long as the window.
    pixels: Vec<Color>,
    damage: Damage,
    /// Where to go back to, while the window fills the screen.
    windowed: Option<WINDOWPLACEMENT>,
    /// Turning of the wheel that is not yet a whole notch.
    wheel: i32,
    clipboard: Clipboard,
}

impl Window {
    pub fn open(title: &str, events: &mut Events) -> Result<Window, String> {
        // SAFETY: the icon's data has the stated size and is copied; the procedure has the type that Windows calls.
        unsafe {
            // Otherwise Windows would enlarge the picture itself, and blur it.
            SetProcessDPIAware();
            // Otherwise a sleep would last a multiple of 15.6 ms, and the ticks would limp.
            timeBeginPeriod(1);
            let monitor = rect(monitor_of(GetForegroundWindow()).rcMonitor);
            let place = opening::place_on(monitor);
            let mut owner = opening::open(title, place.w, place.h, false)?;
            let handle = owner.get_window_handle().cast();
            let frame = frame_of(handle);
            owner.set_position((place.x + frame.x) as isize, (place.y + frame.y) as isize);
            let (opaque, colors) = ([0; (icon::SIDE * icon::SIDE / 8) as usize], icon::pixels(title));
            let icon = CreateIcon(
                null_mut(),
                icon::SIDE,
                icon::SIDE,
                1,
                32,
                opaque.as_ptr(),
                colors.as_ptr().cast(),
            );
            for size in [ICON_SMALL, ICON_BIG] {
                SendMessageW(handle, WM_SETICON, size as WPARAM, icon as LPARAM);
            }
            let before = SetWindowLongPtrW(handle, GWLP_WNDPROC, note_message as *const () as _);
            MINIFB_PROCEDURE.set(transmute::<usize, WNDPROC>(before as usize));
            let mut inside = zeroed();
            GetClientRect(handle, &mut inside);
            events.resized(inside.right, inside.bottom);
            keyboard::read_labels(events);
            events.has_focus = GetFocus() == handle;
            Ok(Window {
                owner,
                handle,
                pixels: Vec::new(),
                damage: Damage::default(),
                windowed: None,
                wheel: 0,
                clipboard: Clipboard::default(),
            })
        }
    }

    /// Sleeps until there is a message, at most for `limit`, and passes all of them on.
    pub fn wait(&mut self, mut limit: Option<Duration>, _files: &[i32], events: &mut Events, _canvas: &Canvas) {
        let had_both_shifts = keyboard::are_both_shifts_held(events);
        if had_both_shifts || self.clipboard.is_pasting() {
            limit = Some(limit.unwrap_or(clipboard::POLL).min(clipboard::POLL));
        }
        // Presenting pumps messages too, so some may be here already.
        if MESSAGES.with_borrow(Vec::is_empty) {
            let millis = limit.map_or(INFINITE, |limit| limit.as_micros().div_ceil(1000) as u32);
            // SAFETY: with a count of none, no handle is read.
            unsafe { MsgWaitForMultipleObjectsEx(0, null(), millis, QS_ALLINPUT, MWMO_INPUTAVAILABLE) };
        }
        self.owner.update();
        for (message, w, l) in MESSAGES.take() {
            let point = (i32::from(l as i16), i32::from((l >> 16) as i16));
            match message {
                WM_CLOSE => events.queue.push(Input::Close),
                // minifb keeps Alt+F4 from the system.
                WM_SYSKEYDOWN if w == VK_F4 as WPARAM => events.queue.push(Input::Close),
                WM_KEYDOWN | WM_SYSKEYDOWN => key(l, true, events),
                WM_KEYUP | WM_SYSKEYUP => key(l, false, events),
                WM_CHAR => char::from_u32(w as u32)
                    .into_iter()
                    .for_each(|letter| events.letter(letter)),
                WM_INPUTLANGCHANGE => keyboard::read_labels(events),
                WM_DEVICECHANGE => events.devices_changed = true,
                WM_SETFOCUS => events.has_focus = true,
                WM_KILLFOCUS => events.focus_lost(),
                WM_MOUSEMOVE => events.pointer_moved(point),
                WM_LBUTTONDOWN | WM_LBUTTONUP => events.button(Button::Left, message == WM_LBUTTONDOWN, point),
                WM_RBUTTONDOWN | WM_RBUTTONUP => events.button(Button::Right, message == WM_RBUTTONDOWN, point),
                WM_MOUSEWHEEL => {
                    self.wheel -= i32::from(GET_WHEEL_DELTA_WPARAM(w));
                    let notches = self.wheel / i32::from(WHEEL_DELTA);
                    self.wheel %= i32::from(WHEEL_DELTA);
                    events.queue.extend((notches != 0).then_some(Input::Wheel(notches)));
                }
                WM_SIZE if w != SIZE_MINIMIZED => events.resized(point.0, point.1),
                _ => {}
            }
        }
        if had_both_shifts {
            keyboard::check_shifts(events);
        }
        self.clipboard.poll(events);
    }

    pub fn copy(&mut self, text: String) {
        self.clipboard.copy(self.handle, text);
    }

    pub fn paste(&mut self, _events: &mut Events) {
        self.clipboard.paste();
    }

    /// A window that is maximised or in full screen stays so.
    pub fn resize(&mut self, width: i32, height: i32) {
        let (frame, free) = (frame_of(self.handle), rect(monitor_of(self.handle).rcWork));
        let inside = |outer: Rect| {
            Rect::new(
                outer.x - frame.x,
                outer.y - frame.y,
                outer.w - frame.w,
                outer.h - frame.h,
            )
        };
        // SAFETY: the structure is plain C data.
        unsafe {
            if self.windowed.is_none() && IsZoomed(self.handle) == 0 {
                let mut now = zeroed();
                GetWindowRect(self.handle, &mut now);
                let new = opening::resized(inside(rect(now)), width, height, inside(free));
                MoveWindow(
                    self.handle,
                    new.x + frame.x,
                    new.y + frame.y,
                    new.w + frame.w,
                    new.h + frame.h,
                    1,
                );
            }
        }
    }

    pub fn present(&mut self, canvas: &Canvas, scaling: Scaling) {
        let changes = self.damage.take_changes(canvas, scaling);
        if changes.is_empty() {
            return;
        }
        let (width, height) = (scaling.window.w as usize, scaling.window.h as usize);
        self.pixels.resize(width * height, 0);
        for part in changes {
            let part = part.intersect(scaling.window);
            let first_pixel = part.y as usize * width + part.x as usize;
            scaling.enlarge(canvas, part, &mut self.pixels[first_pixel..], width);
        }
        // Its only error is a buffer smaller than the stated size.
        let _ = self.owner.update_with_buffer(&self.pixels, width, height);
    }

    /// Full screen is the window without its frame, as large as its monitor.
    pub fn set_fullscreen(&mut self, on: bool) {
        // SAFETY: the structures are plain C data that state their own size.
        unsafe {
            let style = GetWindowLongW(self.handle, GWL_STYLE);
            if on && self.windowed.is_none() {
                let place = self.windowed.insert(WINDOWPLACEMENT {
                    length: size_of::<WINDOWPLACEMENT>() as u32,
                    ..zeroed()
                });
                GetWindowPlacement(self.handle, place);
                let area = rect(monitor_of(self.handle).rcMonitor);
                SetWindowLongW(self.handle, GWL_STYLE, style & !WS_OVERLAPPEDWINDOW as i32);
                SetWindowPos(self.handle, HWND_TOP, area.x, area.y, area.w, area.h, SWP_FRAMECHANGED);
            } else if let Some(place) = self.windowed.take_if(|_| !on) {
                SetWindowLongW(self.handle, GWL_STYLE, style | WS_OVERLAPPEDWINDOW as i32);
                SetWindowPlacement(self.handle, &place);
                SetWindowPos(
                    self.handle,
                    null_mut(),
                    0,
                    0,
                    0,
                    0,
                    SWP_FRAMECHANGED | SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER,
                );
            }
        }
    }
}
