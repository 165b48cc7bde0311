//! minifb's keys as ours. It names them by their place on macOS, and by their letter on X11.

use crate::input::Key;
use crate::platform::events::Events;
use std::sync::mpsc::{Receiver, Sender, channel};

const MODIFIERS: [Key; 6] = [
    Key::Shift,
    Key::RightShift,
    Key::Ctrl,
    Key::RightCtrl,
    Key::Alt,
    Key::RightAlt,
];
/// macOS reports arrows and the like as letters from this private range of Unicode.
const MAC_FUNCTION_KEYS: std::ops::Range<u32> = 0xF700..0xF900;

pub struct Keyboard(Receiver<Typed>);

enum Typed {
    Key(Key, bool),
    Letter(char),
}

impl Keyboard {
    pub fn listen_to(window: &mut minifb::Window) -> Keyboard {
        let (sender, receiver) = channel();
        window.set_input_callback(Box::new(Listener {
            sender,
            shortcut_keys: [false; 3],
        }));
        Keyboard(receiver)
    }

    /// Passes on what was typed during minifb's updates.
    pub fn poll(&self, events: &mut Events) {
        for typed in self.0.try_iter() {
            match typed {
                // When one modifier changes, macOS reports all of them again.
                Typed::Key(key, true) if MODIFIERS.contains(&key) && events.is_held(key) => {}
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
    }
}

/// minifb calls this for every key during an update, so that even the quickest tap is heard.
struct Listener {
    sender: Sender<Typed>,
    /// Which of [`MAC_SHORTCUT_KEYS`] are down.
    shortcut_keys: [bool; 3],
}

/// On macOS shortcuts are made with Cmd, so all of these count as Ctrl.
const MAC_SHORTCUT_KEYS: [minifb::Key; 3] = [minifb::Key::LeftCtrl, minifb::Key::LeftSuper, minifb::Key::RightSuper];

impl minifb::InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        if let Some(letter) = char::from_u32(code).filter(|_| !MAC_FUNCTION_KEYS.contains(&code)) {
            let _ = self.sender.send(Typed::Letter(letter));
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        if cfg!(target_os = "macos")
            && let Some(index) = MAC_SHORTCUT_KEYS.iter().position(|&known| known == key)
        {
            self.shortcut_keys[index] = is_down;
            let _ = self
                .sender
                .send(Typed::Key(Key::Ctrl, self.shortcut_keys.contains(&true)));
        } else if let Some(key) = our_key(key) {
            let _ = self.sender.send(Typed::Key(key, is_down));
        }
    }
}

fn our_key(theirs: minifb::Key) -> Option<Key> {
    macro_rules! translate {
        ($($same:ident)+; $($from:ident $to:ident),+) => {
            match theirs {
                $(minifb::Key::$same => Some(Key::$same),)+
                $(minifb::Key::$from => Some(Key::$to),)+
                _ => None,
            }
        };
    }
    translate! {
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
        Left Right Up Down Space Enter Backspace Tab Insert Delete Home End PageUp PageDown
        RightShift RightCtrl RightAlt Minus Equal Backslash Semicolon Comma Period Slash CapsLock;
        Key0 Digit0, Key1 Digit1, Key2 Digit2, Key3 Digit3, Key4 Digit4,
        Key5 Digit5, Key6 Digit6, Key7 Digit7, Key8 Digit8, Key9 Digit9,
        Escape Esc, LeftShift Shift, LeftCtrl Ctrl, LeftAlt Alt,
        LeftBracket LBracket, RightBracket RBracket, Apostrophe Quote, Backquote Grave,
        NumPad0 Pad0, NumPad1 Pad1, NumPad2 Pad2, NumPad3 Pad3, NumPad4 Pad4,
        NumPad5 Pad5, NumPad6 Pad6, NumPad7 Pad7, NumPad8 Pad8, NumPad9 Pad9,
        NumPadDot PadDot, NumPadSlash PadSlash, NumPadAsterisk PadStar,
        NumPadMinus PadMinus, NumPadPlus PadPlus, NumPadEnter PadEnter
    }
}
