//! Making text of bytes, cutting it into lines, and saying where one is wrong.

use super::message::Text;
use std::borrow::Cow;

/// The one place where bytes become text. What is not UTF-8 becomes U+FFFD, so a comment in another encoding does no harm.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

/// White space as all our text formats see it: a byte order mark counts.
pub fn is_space(letter: char) -> bool {
    !letter.is_ascii_graphic() && (letter.is_whitespace() || letter == '\u{feff}')
}

/// The lines of a file with their one-based numbers, whether they end in LF,
/// CRLF or CR, and without trailing white space or a leading byte order mark.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let mut rest = text;
    // Several CRs before an LF or the file's end are one line end. Elsewhere each is its own.
    let mut lone_returns = 0;
    let lines = std::iter::from_fn(move || {
        if lone_returns > 1 {
            lone_returns -= 1;
            return Some("");
        }
        if rest.is_empty() {
            return None;
        }
        let length = rest.as_bytes().iter().position(|byte| matches!(byte, b'\r' | b'\n'));
        let (line, end) = rest.split_at(length.unwrap_or(rest.len()));
        let returns = end.as_bytes().iter().take_while(|&&byte| byte == b'\r').count();
        (rest, lone_returns) = match end.as_bytes().get(returns) {
            None => ("", 0),
            Some(b'\n') => (&end[returns + 1..], 0),
            Some(_) => (&end[returns..], returns),
        };
        Some(trimmed(line))
    });
    (1..).zip(lines)
}

fn trimmed(line: &str) -> &str {
    match line.as_bytes() {
        // Most lines have nothing to trim, and their bytes tell that sooner than their letters.
        [..0x80, .., b'!'..=b'~'] => line,
        _ => line.trim_start_matches('\u{feff}').trim_end_matches(is_space),
    }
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

    #[test]
    fn every_short_text_is_cut_at_lf_and_then_at_the_crs_inside() {
        for length in 0..=6 {
            for code in 0..5usize.pow(length) {
                let letter = |place| ['\r', '\n', ' ', 'a', '\u{feff}'][code / 5usize.pow(place) % 5];
                let text: String = (0..length).map(letter).collect();
                let cut = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
                let expected = cut.map(|line| line.trim_start_matches('\u{feff}').trim_end_matches(is_space));
                assert!(numbered_lines(&text).eq((1..).zip(expected)), "{text:?}");
            }
        }
    }
}
