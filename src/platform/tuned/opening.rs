//! Has minifb open a window that suits the screen.

use crate::gfx::Rect;
use crate::platform::scaling::{LEAST_HEIGHT, LEAST_WIDTH, Scaling};

pub fn open_centred(title: &str, screen_width: i32, screen_height: i32) -> Result<minifb::Window, String> {
    let (width, height) = opening_size(screen_width, screen_height);
    let options = minifb::WindowOptions {
        resize: true,
        scale_mode: minifb::ScaleMode::UpperLeft,
        ..Default::default()
    };
    let opened = minifb::Window::new(title, width as usize, height as usize, options);
    let mut window = opened.map_err(|error| error.to_string())?;
    // minifb's limiter would sleep between reading an input and showing its effect.
    window.set_target_fps(0);
    // A screen wider than 12:5 is several monitors, whose middle is a gap: the system knows a better place.
    let is_one_monitor = screen_width * 5 < screen_height * 12;
    if is_one_monitor {
        let place = Rect::new(0, 0, screen_width, screen_height).centred(width, height);
        window.set_position(place.x.max(0) as isize, place.y.max(0) as isize);
    }
    Ok(window)
}

/// The largest whole multiple of the least canvas that leaves a fifth of the screen free.
fn opening_size(screen_width: i32, screen_height: i32) -> (i32, i32) {
    match Scaling::new(screen_width * 4 / 5, screen_height * 4 / 5).factor() {
        1 => (640, 480),
        factor => (LEAST_WIDTH * factor, LEAST_HEIGHT * factor),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_opens_at_a_size_that_suits_the_screen() {
        let sizes = [(1366, 768), (1280, 960), (1920, 1080), (3840, 2160)].map(|(w, h)| opening_size(w, h));
        assert_eq!(sizes, [(640, 480), (960, 720), (960, 720), (1920, 1440)]);
    }
}
