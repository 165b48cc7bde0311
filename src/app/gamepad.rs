//! What a gamepad does beside its bound commands. Screens know only the keyboard, so its buttons stand in for keys.

use super::settings::keys::{Command, KEY_SETS, KeySet, SOLO};
use crate::input::{GamepadButton, Input, Key};

/// What a screen does with gamepads just now.
#[derive(Clone, Copy)]
pub enum GamepadUse {
    /// Every pad has the arrows, Enter and Backspace.
    Menu,
    /// As in a menu, but left and right come as they are, so that they can be held into the game.
    Pause,
    /// Buttons do what they are bound to.
    Play,
    /// A button is being bound, so each comes as it is.
    Binding,
}

/// The keyboard's input that this one of a gamepad's stands for, if any.
pub fn stand_in(input: &Input, usage: GamepadUse, sets: &[KeySet; KEY_SETS]) -> Option<Input> {
    match usage {
        GamepadUse::Menu => in_menus(input),
        GamepadUse::Pause => in_menus(input).filter(|key| !matches!(key, Input::KeyDown(Key::Left | Key::Right))),
        GamepadUse::Play => in_play(input, sets),
        GamepadUse::Binding => None,
    }
}

fn in_menus(input: &Input) -> Option<Input> {
    let stand_in = |key: Key| match key.gamepad_button()? {
        GamepadButton::Left => Some(Key::Left),
        GamepadButton::Right => Some(Key::Right),
        GamepadButton::Up => Some(Key::Up),
        GamepadButton::Down => Some(Key::Down),
        GamepadButton::A | GamepadButton::Start => Some(Key::Enter),
        GamepadButton::B | GamepadButton::Select => Some(Key::Backspace),
        GamepadButton::R => Some(Key::Tab),
        _ => None,
    };
    match *input {
        Input::KeyDown(key) => stand_in(key).map(Input::KeyDown),
        Input::KeyRepeat(key) => stand_in(key).map(Input::KeyRepeat),
        Input::KeyUp(key) => stand_in(key).map(Input::KeyUp),
        _ => None,
    }
}

/// In play, any pad's Start pauses and its Select goes back, unless they are bound to something.
fn in_play(input: &Input, sets: &[KeySet; KEY_SETS]) -> Option<Input> {
    let Input::KeyDown(key) = *input else { return None };
    let stand_in = match key.gamepad_button()? {
        _ if sets.iter().any(|set| set.command(key).is_some()) => None,
        GamepadButton::Start => sets[SOLO].first_key(Command::Pause),
        GamepadButton::Select => Some(Key::Backspace),
        _ => None,
    };
    stand_in.map(Input::KeyDown)
}
