//! Has minifb open a window that suits the screen, and keeps it there.

use crate::gfx::Rect;

/// The player cannot make the window smaller than this.
const LEAST_WINDOW: (i32, i32) = (640, 480);
/// About what a title bar and a panel take of a monitor's height.
const BARS_HEIGHT: i32 = 60;

/// The caller moves it to its [`place_on`] the monitor.
pub fn open(title: &str, width: i32, height: i32, has_opacity: bool) -> Result<minifb::Window, String> {
    let options = minifb::WindowOptions {
        resize: true,
        scale_mode: minifb::ScaleMode::UpperLeft,
        transparency: has_opacity,
        // minifb allows the one only with the other. A window manager that honours this draws no frame.
        borderless: has_opacity,
        ..Default::default()
    };
    let opened = minifb::Window::new(title, width as usize, height as usize, options);
    let mut window = opened.map_err(|error| error.to_string())?;
    // minifb's limiter would sleep between reading an input and showing its effect.
    window.set_target_fps(0);
    Ok(window)
}

/// Where a new window's inside lies.
pub fn place_on(monitor: Rect) -> Rect {
    let (width, height) = opening_size(monitor.w, monitor.h);
    monitor.centred(width.min(monitor.w), height.min(monitor.h - BARS_HEIGHT).max(1))
}

pub fn least_size(monitor: Rect) -> (i32, i32) {
    let (width, height) = LEAST_WINDOW;
    (width.min(monitor.w), height.min(monitor.h - BARS_HEIGHT).max(1))
}

/// A window with a new size about the same middle, shrunk and moved as far as it takes to stay in `room`.
pub fn resized(window: Rect, width: i32, height: i32, room: Rect) -> Rect {
    let width = width.max(LEAST_WINDOW.0).min(room.w).max(1);
    let height = height.max(LEAST_WINDOW.1).min(room.h).max(1);
    let wish = window.centred(width, height);
    let x = wish.x.min(room.right() - width).max(room.x);
    let y = wish.y.min(room.bottom() - height).max(room.y);
    Rect::new(x, y, width, height)
}

/// A canvas of 480x360, enlarged as far as leaves a fifth of the screen free.
fn opening_size(screen_width: i32, screen_height: i32) -> (i32, i32) {
    const CANVAS: (i32, i32) = (480, 360);
    match (screen_width * 4 / 5 / CANVAS.0).min(screen_height * 4 / 5 / CANVAS.1) {
        // A cheap laptop's screen still has room for a lower canvas at twice the size.
        ..=1 if screen_width >= 1024 && screen_height >= 768 => (960, 680),
        ..=1 => LEAST_WINDOW,
        factor => (CANVAS.0 * factor, CANVAS.1 * factor),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_stays_on_its_monitor() {
        let (room, window) = (Rect::new(1000, 20, 1366, 700), Rect::new(1700, 30, 640, 480));
        assert_eq!(resized(window, 800, 600, room), Rect::new(1566, 20, 800, 600));
        assert_eq!(resized(window, i32::MAX, i32::MAX, room), room);
        assert_eq!(resized(window, -1, 0, room), window);
        assert_eq!(least_size(Rect::new(0, 0, 800, 480)), (640, 420));
    }

    #[test]
    fn the_window_opens_at_a_size_that_suits_the_screen() {
        let sizes =
            [(1024, 600), (1366, 768), (1280, 960), (1920, 1080), (3840, 2160)].map(|(w, h)| opening_size(w, h));
        assert_eq!(sizes, [(640, 480), (960, 680), (960, 720), (960, 720), (1920, 1440)]);
    }
}
