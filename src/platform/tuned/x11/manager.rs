//! What the window manager is told and asked, as the ICCCM and the Extended Window Manager Hints prescribe.

use super::connection::Connection;
use super::screen::Screen;
use crate::gfx::Rect;
use crate::platform::window::{icon, opening};
use std::ffi::{CStr, c_long, c_ulong};
use std::mem::zeroed;
use x11_dl::xlib::{self, XEvent};

/// Gives a window that minifb has just opened its class, its icon, its size and its place, and then shows it.
/// A manager applies its rules only then. `x11_dl` keeps minifb from showing the window sooner.
///
/// Returns the place that it asks for. If the manager chooses another, an event will say so.
pub fn introduce(link: &Connection, title: &str, monitor: Rect) -> Rect {
    let place = opening::place_on(monitor);
    describe(link, title, monitor);
    move_to(link, place);
    // SAFETY: the display is open.
    unsafe { (link.x.XMapWindow)(link.display, link.window) };
    link.flush();
    place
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
