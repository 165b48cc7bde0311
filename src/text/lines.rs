//! Cutting a text file into lines, and saying where one is wrong.

use super::message::Text;

/// White space as all our text formats see it: a byte order mark counts.
pub fn is_space(letter: char) -> bool {
    letter.is_whitespace() || letter == '\u{feff}'
}

/// The lines of a file with their one-based numbers, whether they end in LF,
/// CRLF or CR, and without trailing white space or a leading byte order mark.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines.map(|line| line.trim_start_matches('\u{feff}').trim_end_matches(is_space)))
}

/// Why a text file was refused, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    /// One-based.
    pub line: usize,
    /// One-based, in characters.
    pub column: usize,
    pub cause: Text,
}

impl ParseError {
    pub fn new(line: usize, column: usize, cause: Text) -> ParseError {
        ParseError { line, column, cause }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_counts_once() {
        let lines: Vec<_> = numbered_lines("\u{feff}a \r\nb\rc\n\nd").collect();
        assert_eq!(lines, [(1, "a"), (2, "b"), (3, "c"), (4, ""), (5, "d")]);
    }
}
