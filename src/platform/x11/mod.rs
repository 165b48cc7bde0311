//! Linux and the BSDs: X11 and ALSA, both opened at run time, so that neither is needed to build.

mod alsa;
mod keyboard;
mod window;

pub use alsa::SoundDevice;
pub use window::Window;

/// The language for messages, by the variables that other programs go by.
pub fn locale() -> String {
    let value = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    ["LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(value).unwrap_or_default()
}
