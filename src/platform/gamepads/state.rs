//! From the buttons that are down on one gamepad to presses, repeats and releases of its keys.

use crate::input::{GamepadButton, Key};
use crate::platform::events::Events;
use std::time::{Duration, Instant};

/// A held direction repeats as an arrow key does, for menus.
const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_RATE: Duration = Duration::from_millis(80);
/// Of a stick's 32,767. It lets go nearer the middle than it presses, so that a trembling thumb does not tap.
const STICK_PRESS: i32 = 16_000;
const STICK_RELEASE: i32 = 11_000;

/// A bit for each [`GamepadButton`].
pub type Buttons = u32;

pub fn bit(button: GamepadButton) -> Buttons {
    1 << button as u32
}

fn each(buttons: Buttons) -> impl Iterator<Item = GamepadButton> {
    GamepadButton::ALL
        .into_iter()
        .filter(move |&button| buttons & bit(button) != 0)
}

#[derive(Default)]
pub struct PadState {
    down: Buttons,
    stick: Option<GamepadButton>,
    /// The direction that was pressed last, and when it next repeats.
    repeat: Option<(Key, Instant)>,
}

impl PadState {
    /// The stick is one direction at a time, so that a push to the side never drops the piece. `y` grows downwards.
    pub fn move_stick(&mut self, x: i32, y: i32) {
        use GamepadButton::*;
        let (mut furthest, mut direction) = (STICK_PRESS, None);
        for (button, push) in [(Left, -x), (Right, x), (Up, -y), (Down, y)] {
            let head_start = if self.stick == Some(button) {
                STICK_PRESS - STICK_RELEASE
            } else {
                0
            };
            if push + head_start > furthest {
                (furthest, direction) = (push + head_start, Some(button));
            }
        }
        self.stick = direction;
    }

    /// What is down as a pad is found is no press.
    pub fn found_down(&mut self, pad: usize, buttons: Buttons, events: &mut Events) {
        let before = self.down;
        self.down = buttons | self.stick.map_or(0, bit);
        for button in each(before & !self.down) {
            events.key(Key::of_gamepad(pad, button), false);
        }
    }

    /// A pad talks to every program at once, so its presses count only while the window has the focus.
    pub fn update(&mut self, pad: usize, buttons: Buttons, events: &mut Events) {
        let before = self.down;
        self.found_down(pad, buttons, events);
        if !events.has_focus {
            return;
        }
        for button in each(self.down & !before) {
            let key = Key::of_gamepad(pad, button);
            events.key(key, true);
            if button.is_direction() {
                self.repeat = Some((key, Instant::now() + REPEAT_DELAY));
            }
        }
    }

    pub fn unplug(&mut self, pad: usize, events: &mut Events) {
        self.stick = None;
        self.update(pad, 0, events);
    }

    #[cfg(target_os = "linux")]
    pub fn next_repeat(&self) -> Option<Instant> {
        self.repeat.map(|(_, due)| due)
    }

    pub fn repeat(&mut self, events: &mut Events) {
        self.repeat.take_if(|(key, _)| !events.is_held(*key));
        if let Some((key, due)) = &mut self.repeat
            && *due <= Instant::now()
        {
            *due = Instant::now() + REPEAT_RATE;
            events.key(*key, true);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Input::*;

    #[test]
    fn a_stick_is_one_steady_direction() {
        let (mut pad, mut events) = (PadState::default(), Events::default());
        events.has_focus = true;
        for (x, y) in [
            (9000, 0),
            (17_000, 0),
            (15_000, 0),
            (23_000, -24_000),
            (9000, -30_000),
            (0, 0),
        ] {
            pad.move_stick(x, y);
            pad.update(1, 0, &mut events);
        }
        let (right, up) = (Key::Joy2Right, Key::Joy2Up);
        assert_eq!(events.queue, [KeyDown(right), KeyUp(right), KeyDown(up), KeyUp(up)]);
    }
}
