//! `kostky --help` is `help.txt`. Each command's own help is its page in `commands.txt`.
//!
//! A page starts with a line such as `== watch`. One with a name in capitals explains
//! that word, and is printed after each page that uses it.

use super::output::print_lines;
use crate::packed::{Packed, packed};

static OVERVIEW: Packed = packed!("cli/help.txt");
static PAGES: Packed = packed!("cli/commands.txt");

/// Each page's names and text.
fn pages() -> impl Iterator<Item = (&'static str, &'static str)> {
    PAGES.text().split("== ").filter_map(|page| page.split_once('\n'))
}

/// With no command, or one that has no page, it prints the overview.
pub fn print(command: Option<&str>) {
    let Some((_, page)) = pages().find(|(names, _)| names.split_whitespace().any(|name| Some(name) == command)) else {
        return print_lines(OVERVIEW.text());
    };
    print_lines(page);
    for (word, explanation) in pages() {
        if word.starts_with(|letter: char| letter.is_ascii_uppercase()) && page.contains(word.trim_end()) {
            super::output::print(&"");
            print_lines(explanation);
        }
    }
}
