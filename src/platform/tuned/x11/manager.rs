//! What the window manager is told and asked, as the ICCCM and the Extended Window Manager Hints prescribe.

use super::connection::Connection;
use super::screen::Screen;
use crate::gfx::Rect;
use crate::platform::window::{icon, opening};
use std::ffi::{CStr, c_long, c_ulong};
use std::mem::zeroed;
use std::time::{Duration, Instant};
use x11_dl::xlib::{self, XEvent};

/// Gives a window that minifb has just opened its class, its icon, its size and its place.
///
/// A manager applies its rules only to a new window, and minifb has shown this one already. Usually the
/// manager has not looked yet, and can be made to wait. If it has, the window is hidden and shown again.
pub fn introduce(link: &Connection, title: &str, monitor: Rect) {
    let place = opening::place_on(monitor);
    // SAFETY: the display is open.
    unsafe {
        (link.x.XGrabServer)(link.display);
        // A manager asks to hear of changes to a window's properties before it reads them.
        let is_seen = link.attributes().all_event_masks & xlib::PropertyChangeMask != 0;
        describe(link, title, monitor);
        if !is_seen {
            move_unmanaged(link, place);
        }
        (link.x.XUngrabServer)(link.display);
        if is_seen && wait_until_managed(link, true) {
            (link.x.XWithdrawWindow)(link.display, link.window, (link.x.XDefaultScreen)(link.display));
            if wait_until_managed(link, false) {
                move_unmanaged(link, place);
            }
            // The events so far would tell of a lost focus, and pause a game that has not begun.
            (link.x.XSync)(link.display, xlib::True);
            (link.x.XMapRaised)(link.display, link.window);
        }
    }
    // For a manager that is slow, or that has measured the window before anything else.
    move_to(link, place);
}

fn describe(link: &Connection, title: &str, monitor: Rect) {
    let class = format!("{}\0{title}\0", title.to_ascii_lowercase());
    link.set_bytes(link.window, xlib::XA_WM_CLASS, xlib::XA_STRING, class.as_bytes());
    let mut icon_data = vec![icon::SIDE as c_ulong; 2];
    icon_data.extend(icon::pixels(title).into_iter().map(c_ulong::from));
    link.set_numbers(link.window, link.atom(c"_NET_WM_ICON"), xlib::XA_CARDINAL, &icon_data);
    let (min_width, min_height) = opening::least_size(monitor);
    // SAFETY: the structures are plain C data, and their flags name the fields that count.
    unsafe {
        let mut size_hints = xlib::XSizeHints {
            flags: xlib::PMinSize | xlib::PPosition | xlib::PWinGravity,
            min_width,
            min_height,
            // A place is that of the window's inside, not of its frame.
            win_gravity: xlib::StaticGravity,
            ..zeroed()
        };
        (link.x.XSetWMNormalHints)(link.display, link.window, &mut size_hints);
        let mut hints = xlib::XWMHints {
            flags: xlib::InputHint,
            input: xlib::True,
            ..zeroed()
        };
        (link.x.XSetWMHints)(link.display, link.window, &mut hints);
        // minifb asks for no frame around a window with opacity, but ours is opaque and needs one.
        (link.x.XDeleteProperty)(link.display, link.window, link.atom(c"_MOTIF_WM_HINTS"));
    }
}

/// Asks the manager to move the window.
fn move_to(link: &Connection, Rect { x, y, w, h }: Rect) {
    // SAFETY: the display is open.
    unsafe { (link.x.XMoveResizeWindow)(link.display, link.window, x, y, w as u32, h as u32) };
}

/// Moves it at once, past a manager that has not taken it over yet.
fn move_unmanaged(link: &Connection, place: Rect) {
    // SAFETY: the structure is plain C data, and the mask names the field that counts.
    let bypass_manager = |override_redirect| unsafe {
        let mut wishes = xlib::XSetWindowAttributes {
            override_redirect,
            ..zeroed()
        };
        (link.x.XChangeWindowAttributes)(link.display, link.window, xlib::CWOverrideRedirect, &mut wishes);
    };
    bypass_manager(xlib::True);
    move_to(link, place);
    bypass_manager(xlib::False);
}

/// Waits for the manager to take the window over, or to let go of it, and says whether it did in time.
fn wait_until_managed(link: &Connection, wanted: bool) -> bool {
    const PATIENCE: Duration = Duration::from_millis(500);
    const POLL: Duration = Duration::from_micros(500);
    const WITHDRAWN: c_ulong = 0;
    let began = Instant::now();
    while began.elapsed() < PATIENCE {
        let state = numbers(link, link.window, c"WM_STATE");
        if state.first().is_some_and(|&state| state != WITHDRAWN) == wanted {
            return true;
        }
        std::thread::sleep(POLL);
    }
    false
}

pub fn asks_to_close(link: &Connection, message: &xlib::XClientMessageEvent) -> bool {
    message.data.get_long(0) == link.atom(c"WM_DELETE_WINDOW") as c_long
}

pub fn set_fullscreen(link: &Connection, on: bool) {
    let mut data = xlib::ClientMessageData::new();
    data.set_long(0, on.into());
    data.set_long(1, link.atom(c"_NET_WM_STATE_FULLSCREEN") as c_long);
    let message = xlib::XClientMessageEvent {
        type_: xlib::ClientMessage,
        window: link.window,
        message_type: link.atom(c"_NET_WM_STATE"),
        format: 32,
        data,
        // SAFETY: the event is plain C data.
        ..unsafe { zeroed() }
    };
    let manager = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
    link.send(link.root, manager, XEvent::from(message));
}

/// A manager leaves a window that is tiled, maximised or in full screen as it is.
pub fn resize(link: &Connection, width: i32, height: i32) {
    let Some(screen) = Screen::measure(&link.x) else { return };
    let size = link.attributes();
    let mut now = Rect::new(0, 0, size.width, size.height);
    // SAFETY: each pointer is to a live value.
    unsafe {
        (link.x.XTranslateCoordinates)(
            link.display,
            link.window,
            link.root,
            0,
            0,
            &mut now.x,
            &mut now.y,
            &mut 0,
        )
    };
    let monitor = screen.monitor_at((now.x + now.w / 2, now.y + now.h / 2));
    move_to(link, opening::resized(now, width, height, room_on(link, monitor)));
    link.flush();
}

/// Where the window's inside may lie: the monitor without the desktop's panels and the window's frame.
fn room_on(link: &Connection, monitor: Rect) -> Rect {
    let four = |window, name| {
        numbers(link, window, name)
            .first_chunk()
            .map(|four: &[c_ulong; 4]| four.map(|n| n as i32))
    };
    let free = four(link.root, c"_NET_WORKAREA")
        .map(|[x, y, w, h]| Rect::new(x, y, w, h).intersect(monitor))
        // Some managers state the free area of the first monitor alone.
        .filter(|free| free.w > monitor.w / 2 && free.h > monitor.h / 2)
        .unwrap_or(monitor);
    let [left, right, top, bottom] = four(link.window, c"_NET_FRAME_EXTENTS").unwrap_or_default();
    Rect::new(
        free.x + left,
        free.y + top,
        free.w - left - right,
        free.h - top - bottom,
    )
}

/// The first four numbers of a property.
fn numbers(link: &Connection, window: xlib::Window, name: &CStr) -> Vec<c_ulong> {
    link.property(window, link.atom(name), 4 * size_of::<u32>()).numbers
}
