//! The player's piece files and map files. `docs/files.md` describes them.

use super::bitmap::{Bitmap, is_cells, row_bits};
use super::piece::{self, MAX_PIECES, MAX_SIDE, Pieces};
use super::rules::{HEIGHTS, WIDTHS};
use crate::text::{ParseError, Text, is_space, numbered_lines};
use crate::tr;

/// The size of a map that states none.
pub const MAP_SIZE: (usize, usize) = (16, 20);

pub fn parse_pieces(text: &str) -> Result<Pieces, ParseError> {
    let mut lines = lines(text);
    let Some(first) = lines.find(Line::has_content) else {
        return Err(end_of(text, tr!("the number of pieces is missing")));
    };
    if first.is_row() {
        return Err(first.error(
            1,
            tr!("this looks like a map: a piece file starts with the number of pieces"),
        ));
    }
    let [count] = first.numbers(MAX_PIECES, tr!("the number of pieces"))?;
    let mut bitmaps: Vec<Bitmap> = Vec::new();
    while let Some(header) = lines.find(Line::has_content) {
        header.refuse_unreadable()?;
        if header.is_row()
            && let Some(last) = bitmaps.last()
        {
            return Err(header.error(1, more_rows_than(last.height())));
        }
        if bitmaps.len() == count {
            return Err(header.error(
                1,
                tr!("more pieces than the {} stated";
                    count
                ),
            ));
        }
        let size = tr!("a piece's width and height");
        let [width, height] = header.numbers(MAX_SIDE, size)?;
        let mut bitmap = Bitmap {
            width,
            rows: Vec::new(),
        };
        while bitmap.height() < height {
            let Some(line) = lines.next() else {
                return Err(end_of(text, fewer_rows(bitmap.height(), height)));
            };
            if !line.has_content() {
                let rows_go_on = lines.find(Line::has_content).is_some_and(|next| next.is_row());
                if rows_go_on {
                    return Err(line.interruption());
                }
            }
            if !line.is_row() && (!line.has_content() || line.is_numbers()) {
                return Err(line.error(1, fewer_rows(bitmap.height(), height)));
            }
            bitmap.rows.push(line.row(width)?);
        }
        if bitmap.is_blank() {
            let cause = tr!("this piece has no cell");
            return Err(header.error(1, cause));
        }
        bitmaps.push(bitmap);
    }
    if bitmaps.len() < count {
        return Err(first.error(
            1,
            tr!("fewer pieces than stated: found {} of {}";
                bitmaps.len(), count
            ),
        ));
    }
    Ok(piece::piece_set(bitmaps))
}

pub fn parse_map(text: &str) -> Result<Bitmap, ParseError> {
    let mut rest = lines(text).skip_while(|line| !line.has_content()).peekable();
    // One row past the limit is enough to refuse the map.
    let rows: Vec<Line> = std::iter::from_fn(|| rest.next_if(Line::has_content))
        .take(HEIGHTS.end() + 1)
        .collect();
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else {
        return Err(end_of(text, tr!("there is no map in this file")));
    };
    if first.is_numbers() {
        return Err(first.error(
            1,
            match first.words().count() {
                1 => tr!("this looks like a piece file: a map has only rows of '#' and '.'"),
                _ => tr!("a map has no size line, only rows of '#' and '.'"),
            },
        ));
    }
    for row in &rows {
        row.refuse_wrong_cell()?;
    }
    if let Some(gap) = rest.next()
        && !gap.has_content()
        && let Some(line) = rest.find(Line::has_content)
    {
        line.refuse_wrong_cell()?;
        return Err(gap.interruption());
    }
    let (width, height) = map_size(text, &rows)?;
    let bits = rows
        .iter()
        .map(|line| line.row(width))
        .collect::<Result<Vec<u16>, _>>()?;
    match rows.get(height) {
        Some(extra) => Err(extra.error(1, more_rows_than(height))),
        None if rows.len() < height => Err(last.error(1, fewer_rows(rows.len(), height))),
        None => Ok(Bitmap { width, rows: bits }),
    }
}

/// The size that the rows are held to.
fn map_size(text: &str, rows: &[Line]) -> Result<(usize, usize), ParseError> {
    let drawn = (rows[0].text.len(), rows.len());
    if drawn == MAP_SIZE {
        return Ok(MAP_SIZE);
    }
    let allowed = |(width, height): (usize, usize)| WIDTHS.contains(&width) && HEIGHTS.contains(&height);

    // Of several size comments, the one that agrees with the rows counts, or else the first.
    let mut stated = lines(text).filter_map(|line| Some((line, line.stated_size()?)));
    let agreeing = stated.clone().find(|(_, size)| *size == drawn);
    if let Some((line, size)) = agreeing.or_else(|| stated.next()) {
        if !allowed(size) {
            return Err(line.error(1, tr!("a map is 4 to 16 wide and 4 to 40 high")));
        }
        return Ok(size);
    }

    let (width, height) = drawn;
    let is_rectangle = rows.iter().all(|row| row.text.len() == width);
    if width != MAP_SIZE.0 && allowed(drawn) && is_rectangle {
        let cause = tr!("a map is 16x20 unless a comment states its size: add '% size {} {}'"; width, height);
        return Err(rows[0].error(width + 1, cause));
    }
    Ok(MAP_SIZE)
}

/// A piece file in its plainest form.
pub fn pieces_text(pieces: &Pieces) -> String {
    let mut text = format!("{}\n", pieces.len());
    for bitmap in pieces.iter().map(|piece| &piece.bitmap) {
        text += &format!("\n{} {}\n{}\n", bitmap.width, bitmap.height(), bitmap.to_text('\n'));
    }
    text
}

/// A map file in its plainest form.
pub fn map_text(map: &Bitmap) -> String {
    match (map.width, map.height()) {
        MAP_SIZE => map.to_text('\n') + "\n",
        (width, height) => format!("% size {width} {height}\n{}\n", map.to_text('\n')),
    }
}

fn more_rows_than(height: usize) -> Text {
    tr!("more rows than the {} expected"; height)
}

fn fewer_rows(found: usize, height: usize) -> Text {
    tr!("too few rows: found {} of {}"; found, height)
}

fn end_of(text: &str, cause: Text) -> ParseError {
    ParseError::new(lines(text).count().max(1), 1, cause)
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    numbered_lines(text).map(|(number, text)| Line { number, text })
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    /// Neither blank nor a comment.
    fn has_content(&self) -> bool {
        !matches!(self.text.as_bytes(), [] | [b'%', ..])
    }

    fn is_row(&self) -> bool {
        matches!(self.text.as_bytes(), [b'#' | b'.', ..])
    }

    fn is_numbers(&self) -> bool {
        self.text
            .chars()
            .all(|letter| letter.is_ascii_digit() || is_space(letter))
    }

    fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text.split(is_space).filter(|word| !word.is_empty())
    }

    /// The numbers of a `% size WIDTH HEIGHT` comment, which people also write as `% Size: 6x5`.
    fn stated_size(&self) -> Option<(usize, usize)> {
        let comment = self.text.strip_prefix('%')?.trim_start_matches(is_space);
        let (label, numbers) = comment.split_at_checked("size".len())?;
        if !label.eq_ignore_ascii_case("size") {
            return None;
        }
        let is_separator = |letter| is_space(letter) || "xX×*,;:=".contains(letter);
        let mut words = numbers.split(is_separator).filter(|word| !word.is_empty());
        Some((words.next()?.parse().ok()?, words.next()?.parse().ok()?))
    }

    /// Exactly `N` numbers from 1 to `most`; `meaning` says what they are.
    fn numbers<const N: usize>(&self, most: usize, meaning: Text) -> Result<[usize; N], ParseError> {
        self.refuse_unreadable()?;
        if let Some((column, letter)) = self.find(|letter| !letter.is_ascii_digit() && !is_space(letter)) {
            let name = name_of(letter);
            let cause = tr!("expected {}, found {}"; meaning, name);
            return Err(self.error(column, cause));
        }
        if self.words().count() != N {
            let cause = tr!("expected just {} on this line"; meaning);
            return Err(self.error(1, cause));
        }
        let mut numbers = [0; N];
        for (number, word) in numbers.iter_mut().zip(self.words()) {
            *number = word.parse().unwrap_or(usize::MAX);
            let cause = match *number {
                0 => tr!("{} cannot be zero"; meaning),
                number if number <= most => continue,
                _ => {
                    tr!("{} cannot be over the limit of {}"; meaning, most)
                }
            };
            let before = &self.text[..word.as_ptr().addr() - self.text.as_ptr().addr()];
            return Err(self.error(before.chars().count() + 1, cause));
        }
        Ok(numbers)
    }

    /// A row of a bitmap of this width.
    fn row(&self, width: usize) -> Result<u16, ParseError> {
        self.refuse_wrong_cell()?;
        let length = self.text.len();
        if length == width {
            return Ok(row_bits(self.text));
        }
        Err(self.error(
            length.min(width) + 1,
            tr!("this row's length is {}, but the width is {}";
                length, width
            ),
        ))
    }

    fn refuse_wrong_cell(&self) -> Result<(), ParseError> {
        if is_cells(self.text) {
            return Ok(());
        }
        self.refuse_unreadable()?;
        match self.find(|letter| letter != '#' && letter != '.') {
            Some((column, letter)) => Err(self.error(column, tr!("expected '#' or '.', found {}"; name_of(letter)))),
            None => Ok(()),
        }
    }

    /// The two faults that can stand on any line and have their own advice.
    fn refuse_unreadable(&self) -> Result<(), ParseError> {
        if let Some((column, '%')) = self.find(|letter| !is_space(letter)) {
            return Err(self.error(column, tr!("a comment's '%' must not be indented")));
        }
        match self.find(|letter| letter == '\0' || letter == char::REPLACEMENT_CHARACTER) {
            Some((column, _)) => Err(self.error(column, tr!("this byte is not text: save the file as UTF-8"))),
            None => Ok(()),
        }
    }

    /// The error for a blank line or a comment between two rows.
    fn interruption(&self) -> ParseError {
        let cause = if self.text.is_empty() {
            tr!("a blank line inside a bitmap")
        } else {
            tr!("a comment inside a bitmap")
        };
        self.error(1, cause)
    }

    /// The first such letter, and its column.
    fn find(&self, wanted: fn(char) -> bool) -> Option<(usize, char)> {
        (1..).zip(self.text.chars()).find(|&(_, letter)| wanted(letter))
    }

    fn error(&self, column: usize, cause: Text) -> ParseError {
        ParseError::new(self.number, column, cause)
    }
}

/// Names a character so that even an invisible one can be found.
fn name_of(letter: char) -> Text {
    match letter {
        ' ' => tr!("a space"),
        '\t' => tr!("a tab"),
        _ if letter.is_ascii_graphic() => Text::plain(format_args!("'{letter}'")),
        _ if letter.is_control() || is_space(letter) => Text::plain(format_args!("U+{:04X}", u32::from(letter))),
        _ => Text::plain(format_args!("'{letter}' (U+{:04X})", u32::from(letter))),
    }
}
