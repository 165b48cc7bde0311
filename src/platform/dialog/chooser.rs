//! The call into tinyfiledialogs, and the meaning of the name that it returns.

use crate::input::DialogAnswer;
use crate::tr;
use std::path::Path;
use std::time::Duration;

/// How often the game looks whether its dialog has closed, and the helper whether its game has ended.
pub const POLL: Duration = Duration::from_millis(50);

/// The chosen name, or nothing.
pub fn show(saving: bool, title: &str, start: &str) -> String {
    let name = if saving {
        tinyfiledialogs::save_file_dialog(title, start)
    } else {
        tinyfiledialogs::open_file_dialog(title, start, None)
    };
    name.unwrap_or_default()
}

pub fn answer(name: &str) -> DialogAnswer {
    if name.is_empty() {
        DialogAnswer::Cancelled
    } else if name.contains(char::REPLACEMENT_CHARACTER) && !Path::new(name).exists() {
        unusable_name()
    } else {
        DialogAnswer::Chosen(name.into())
    }
}

pub fn unusable_name() -> DialogAnswer {
    DialogAnswer::Failed(tr!("The dialog cannot pass on this file's name. Type the file's path:"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_name_is_reported() {
        assert_eq!(answer(""), DialogAnswer::Cancelled);
        assert_eq!(answer("/a/kůň.txt"), DialogAnswer::Chosen("/a/kůň.txt".into()));
        assert_eq!(answer("/a/k\u{fffd}.txt"), unusable_name());
    }
}
