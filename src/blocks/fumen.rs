//! Fumen, the `v115@...` codes in which stackers exchange positions.
//!
//! A code is a row of numbers in base 64, lowest digit first. Each page has its field, as runs of
//! differences from what the page before left behind, then a piece with some flags, then maybe a comment.

use super::bitmap::Bitmap;
use super::game::{Event, Game};
use super::piece::{self, Piece, Position, Tetromino};
use super::recorded_game::RecordedGame;
use super::well::{GARBAGE, Well};
use crate::text::{Text, is_space};
use crate::tr;

pub const WIDTH: usize = 10;
pub const HEIGHT: usize = 23;
pub const MAX_PAGES: usize = 10_000;
/// In bytes.
pub const SIZE_LIMIT: usize = 1 << 20;
/// The height of a page's well, if its cells fit that.
const USUAL_HEIGHT: usize = 20;
/// With the spare row below the floor.
const CELLS: usize = WIDTH * (HEIGHT + 1);

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// A cell is 0 if empty, 1 to 7 for these, or [`GREY`].
const KINDS: [Tetromino; 7] = {
    use Tetromino::*;
    [I, L, O, Z, T, J, S]
};
const GREY: u8 = 8;
/// A run is `(difference + GREY) * CELLS + length - 1`. This one is a whole field without a change.
const UNCHANGED: usize = GREY as usize * CELLS + CELLS - 1;

/// The flags of a page.
const RAISES: usize = 1;
const MIRRORS: usize = 2;
const USUAL_COLORS: usize = 4;
const HAS_COMMENT: usize = 8;
const DOES_NOT_LOCK: usize = 16;

/// From the top left, row by row.
type Field = [u8; CELLS];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    field: Field,
    /// It lies within the field.
    piece: Option<(Tetromino, Position)>,
}

impl Page {
    const EMPTY: Page = Page {
        field: [0; CELLS],
        piece: None,
    };

    pub fn of_map(map: &Bitmap) -> Result<Page, Text> {
        Page::of_well(&Well::of_map(map))
    }

    /// The stack, and the piece in play where it would land.
    pub fn of_game(game: &Game) -> Result<Page, Text> {
        let page = Page::of_well(game.well())?;
        if game.is_over() {
            return Ok(page);
        }
        page.with_piece(game.piece(), game.grid().landing(game.piece(), game.falling().at))
    }

    pub fn of_well(well: &Well) -> Result<Page, Text> {
        let width = well.grid().width;
        if width != WIDTH as i32 {
            return Err(tr!("fumen needs a well 10 wide, not {}"; width));
        }
        let mut page = Page::EMPTY;
        for (x, y, color) in well.cells() {
            let kind = Tetromino::ALL.get(usize::from(color));
            page.field[index_of(x, y).ok_or(TOO_HIGH)?] = kind.map_or(GREY, |&kind| code_of(kind));
        }
        Ok(page)
    }

    /// Fumen has only the tetrominoes, so any other piece is drawn into the field in grey.
    pub fn with_piece(mut self, piece: &Piece, at: Position) -> Result<Page, Text> {
        for (x, y) in piece.cells(at) {
            let index = index_of(x, y).ok_or(TOO_HIGH)?;
            if piece.tetromino.is_none() {
                self.field[index] = GREY;
            }
        }
        self.piece = piece.tetromino.map(|kind| (kind, at));
        Ok(self)
    }

    pub fn piece(&self) -> Option<(Tetromino, Position)> {
        self.piece
    }

    /// The field without the piece: 20 rows high, or 23 if it needs that.
    pub fn well(&self) -> Well {
        let is_tall = self.field[..(HEIGHT - USUAL_HEIGHT) * WIDTH]
            .iter()
            .any(|&cell| cell > 0);
        let mut well = Well::new(WIDTH as i32, if is_tall { HEIGHT } else { USUAL_HEIGHT } as i32);
        for (index, &cell) in self.field[..WIDTH * HEIGHT].iter().enumerate() {
            if cell > 0 {
                let (x, y) = place_of(index);
                well.paint(x, y, Some(kind_of(cell.into()).map_or(GARBAGE, |kind| kind as u8)));
            }
        }
        well
    }

    /// [`well`](Page::well) as a map.
    pub fn map(&self) -> Bitmap {
        let grid = *self.well().grid();
        let rows = grid.rows[..grid.height as usize].iter().rev().copied().collect();
        Bitmap { width: WIDTH, rows }
    }

    /// The field from which the next page starts. `None` if the piece sticks out.
    fn field_after(&self, flags: usize, tetrominoes: &[Piece]) -> Option<Field> {
        let mut field = self.field;
        if let Some((kind, at)) = self.piece {
            for (x, y) in tetrominoes[kind as usize].cells(at) {
                field[index_of(x, y)?] = code_of(kind);
            }
        }
        if flags & DOES_NOT_LOCK != 0 {
            return Some(self.field);
        }
        for start in (0..HEIGHT).map(|row| row * WIDTH) {
            if !field[start..start + WIDTH].contains(&0) {
                field.copy_within(..start, WIDTH);
                field[..WIDTH].fill(0);
            }
        }
        if flags & RAISES != 0 {
            field.copy_within(WIDTH.., 0);
            field[WIDTH * HEIGHT..].fill(0);
        }
        if flags & MIRRORS != 0 {
            field[..WIDTH * HEIGHT].chunks_mut(WIDTH).for_each(<[u8]>::reverse);
        }
        Some(field)
    }
}

const TOO_HIGH: Text = tr!("fumen has no room for a cell above row 23");
const TOO_LONG: Text = tr!("a fumen code has at most 10,000 pages and 1 MiB");
const DAMAGED: Text = tr!("the fumen code is damaged");

/// A page for each piece that locked. With none, one page shows the well.
pub fn pages_of(board: &RecordedGame) -> Result<Vec<Page>, Text> {
    if board.game().pieces_locked() as usize > MAX_PAGES {
        return Err(TOO_LONG);
    }
    let setup = board.game().setup();
    let mut game = Game::new(setup.clone());
    let mut page = Page::of_well(game.well());
    let mut pages = Vec::new();
    for input in board.stream().inputs() {
        if let Some(Event::Locked(lock)) = game.apply(input) {
            pages.push(page?.with_piece(&setup.pieces[lock.piece], lock.at)?);
            page = Page::of_well(game.well());
        }
    }
    if pages.is_empty() {
        pages.push(page?);
    }
    Ok(pages)
}

pub fn encode(pages: &[Page]) -> String {
    let tetrominoes = piece::tetrominoes();
    let mut digits: Vec<u8> = Vec::new();
    let push = |digits: &mut Vec<u8>, number: usize, count: usize| {
        digits.extend((0..count).map(|place| (number >> (6 * place) & 63) as u8));
    };
    let mut before = Page::EMPTY.field;
    // The place of the digit that counts the further pages whose field has no change.
    let mut unchanged_count: Option<usize> = None;
    for (number, page) in pages.iter().enumerate() {
        let is_unchanged = page.field == before;
        if let Some(place) = unchanged_count.filter(|&place| is_unchanged && digits[place] < 63) {
            digits[place] += 1;
        } else {
            let differences: Field = std::array::from_fn(|index| page.field[index] + GREY - before[index]);
            for run in differences.chunk_by(|first, second| first == second) {
                push(&mut digits, usize::from(run[0]) * CELLS + run.len() - 1, 2);
            }
            unchanged_count = is_unchanged.then_some(digits.len());
            push(&mut digits, 0, usize::from(is_unchanged));
        }
        let flags = if number == 0 { USUAL_COLORS } else { 0 };
        push(&mut digits, flags * PIECE_NUMBERS + piece_number(page.piece), 3);
        before = page.field_after(flags, &tetrominoes).unwrap_or(page.field);
    }
    let mut code = String::from("v115@");
    code.extend(digits.iter().map(|&digit| char::from(DIGITS[usize::from(digit)])));
    code
}

/// Reads a code, alone or in a link. There is at least one page; comments are skipped.
pub fn decode(text: &str) -> Result<Vec<Page>, Text> {
    let tetrominoes = piece::tetrominoes();
    let mut digits = Digits::find(text)?;
    let mut pages = Vec::new();
    let mut field = Page::EMPTY.field;
    let mut unchanged_pages = 0;
    while pages.is_empty() || digits.0.len() > 0 {
        if pages.len() == MAX_PAGES {
            return Err(TOO_LONG);
        }
        if unchanged_pages > 0 {
            unchanged_pages -= 1;
        } else {
            unchanged_pages = digits.change_field(&mut field)?;
        }
        let number = digits.take(3)?;
        let flags = number / PIECE_NUMBERS;
        if flags & HAS_COMMENT != 0 {
            // Four letters take five digits.
            for _ in 0..digits.take(2)?.div_ceil(4) {
                digits.take(5)?;
            }
        }
        let page = Page {
            field,
            piece: numbered_piece(number % PIECE_NUMBERS),
        };
        field = page.field_after(flags, &tetrominoes).ok_or(DAMAGED)?;
        pages.push(page);
    }
    if unchanged_pages > 0 {
        return Err(CUT_SHORT);
    }
    Ok(pages)
}

const CUT_SHORT: Text = tr!("the fumen code is cut short");

/// The digits that are still to be read.
struct Digits(std::vec::IntoIter<u8>);

impl Digits {
    fn find(text: &str) -> Result<Digits, Text> {
        if text.len() > SIZE_LIMIT {
            return Err(TOO_LONG);
        }
        let mut text = text.to_owned();
        // As a link may spell them.
        for (escape, letter) in [
            ("%40", "@"),
            ("%2B", "+"),
            ("%2b", "+"),
            ("%2F", "/"),
            ("%2f", "/"),
            ("%3F", ""),
            ("%3f", ""),
        ] {
            text = text.replace(escape, letter);
        }
        let code = match text.split_once("115@") {
            Some((before, code)) if before.ends_with(['v', 'm', 'd']) => code,
            _ => return Err(tr!("there is no fumen code here: one starts with v115@")),
        };
        let mut digits = Vec::new();
        for letter in code.chars().take_while(|&letter| letter != '&' && letter != '#') {
            match DIGITS.iter().position(|&digit| char::from(digit) == letter) {
                Some(digit) => digits.push(digit as u8),
                None if letter == '?' || is_space(letter) => {}
                None => return Err(tr!("a fumen code cannot hold '{}'"; Text::plain(letter))),
            }
        }
        Ok(Digits(digits.into_iter()))
    }

    fn take(&mut self, count: usize) -> Result<usize, Text> {
        let mut number = 0;
        for place in 0..count {
            number |= usize::from(self.0.next().ok_or(CUT_SHORT)?) << (6 * place);
        }
        Ok(number)
    }

    /// The answer is the number of pages after this one that have no field of their own.
    fn change_field(&mut self, field: &mut Field) -> Result<usize, Text> {
        let mut start = 0;
        while start < CELLS {
            let run = self.take(2)?;
            let end = start + run % CELLS + 1;
            for cell in field.get_mut(start..end).ok_or(DAMAGED)? {
                let changed = (*cell + (run / CELLS) as u8).checked_sub(GREY);
                *cell = changed.filter(|&changed| changed <= GREY).ok_or(DAMAGED)?;
            }
            if run == UNCHANGED {
                return self.take(1);
            }
            start = end;
        }
        Ok(0)
    }
}

/// A piece's number holds its kind in three bits, its rotation in two, and then its cell. The flags come above it.
const PIECE_NUMBERS: usize = CELLS << 5;

fn piece_number(piece: Option<(Tetromino, Position)>) -> usize {
    let Some((kind, at)) = piece else { return 0 };
    let (dx, dy) = anchor(kind, at.rotation);
    let cell = index_of(at.x + dx, at.y + dy).unwrap_or(0);
    cell << 5 | usize::from(other_rotation(at.rotation)) << 3 | usize::from(code_of(kind))
}

fn numbered_piece(number: usize) -> Option<(Tetromino, Position)> {
    let kind = kind_of(number & 7)?;
    let rotation = other_rotation((number >> 3 & 3) as u8);
    let (x, y) = place_of(number >> 5);
    let (dx, dy) = anchor(kind, rotation);
    Some((kind, Position { x, y, rotation }.moved(-dx, -dy)))
}

/// Fumen counts south, east, north, west. This turns its count into ours, and back.
fn other_rotation(rotation: u8) -> u8 {
    [2, 1, 0, 3][usize::from(rotation % 4)]
}

/// The cell by which fumen places a piece, from our [`Position`].
fn anchor(kind: Tetromino, rotation: u8) -> (i32, i32) {
    match (kind, rotation) {
        (Tetromino::O, _) | (Tetromino::Z, 3) => (0, 1),
        (Tetromino::S | Tetromino::Z, 0) | (Tetromino::I, 0 | 3) => (1, 2),
        (Tetromino::S, 1) => (2, 1),
        (Tetromino::I, 1) => (2, 2),
        _ => (1, 1),
    }
}

fn code_of(kind: Tetromino) -> u8 {
    KINDS
        .iter()
        .position(|&known| known == kind)
        .map_or(GREY, |place| place as u8 + 1)
}

fn kind_of(code: usize) -> Option<Tetromino> {
    KINDS.get(code.checked_sub(1)?).copied()
}

fn index_of(x: i32, y: i32) -> Option<usize> {
    let is_inside = (0..WIDTH as i32).contains(&x) && (0..HEIGHT as i32).contains(&y);
    is_inside.then(|| (HEIGHT - 1 - y as usize) * WIDTH + x as usize)
}

fn place_of(index: usize) -> (i32, i32) {
    ((index % WIDTH) as i32, HEIGHT as i32 - 1 - (index / WIDTH) as i32)
}
