//! A piece: its four rotations and its kicks.

use super::bitmap::{Bitmap, set_bits};
use std::sync::Arc;

pub const MAX_SIDE: usize = 16;
pub const MAX_PIECES: usize = 4096;

pub type Pieces = Arc<[Piece]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tetromino {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

impl Tetromino {
    pub const ALL: [Tetromino; 7] = [Self::I, Self::O, Self::T, Self::S, Self::Z, Self::J, Self::L];

    pub fn letter(self) -> char {
        char::from(b"IOTSZJL"[self as usize])
    }

    /// Padded so that turning the picture about its centre is SRS rotation.
    fn bitmap(self) -> Bitmap {
        let rows: &[u16] = match self {
            Self::I => &[0, 0b1111, 0, 0],
            Self::O => &[0b11, 0b11],
            Self::T => &[0b010, 0b111, 0],
            Self::S => &[0b110, 0b011, 0],
            Self::Z => &[0b011, 0b110, 0],
            Self::J => &[0b001, 0b111, 0],
            Self::L => &[0b100, 0b111, 0],
        };
        Bitmap {
            width: rows.len(),
            rows: rows.into(),
        }
    }
}

/// Where a piece is: the bottom left of its unturned bitmap, and the quarter turns clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub x: i32,
    pub y: i32,
    pub rotation: u8,
}

impl Position {
    #[inline(always)]
    pub fn moved(self, dx: i32, dy: i32) -> Position {
        Position {
            x: self.x + dx,
            y: self.y + dy,
            ..self
        }
    }

    pub fn turned(self, clockwise: bool) -> Position {
        Position {
            rotation: (self.rotation + if clockwise { 1 } else { 3 }) % 4,
            ..self
        }
    }
}

/// One rotation, cut down to the box around its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    /// The box's bottom left, from the piece's [`Position`].
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    rows: [u16; MAX_SIDE],
}

impl Form {
    /// `bitmap` shares its centre with one of the unturned size.
    fn new(bitmap: &Bitmap, unturned: &Bitmap) -> Form {
        let columns = bitmap.rows.iter().fold(0, |all, row| all | row);
        let left = columns.trailing_zeros();
        let below = bitmap.rows.iter().rev().take_while(|&&row| row == 0).count();
        let above = bitmap.rows.iter().take_while(|&&row| row == 0).count();
        let mut rows = [0; MAX_SIDE];
        for (row, source) in rows.iter_mut().zip(bitmap.rows.iter().rev().skip(below)) {
            *row = source >> left;
        }
        let centring = (unturned.width as i32 - bitmap.width as i32) / 2;
        Form {
            x: left as i32 + centring,
            y: below as i32 - centring,
            width: (u16::BITS - columns.leading_zeros() - left) as i32,
            height: (bitmap.height() - below - above) as i32,
            rows,
        }
    }

    /// Bottom row first; bit 0 is the box's left column.
    #[inline(always)]
    pub fn rows(&self) -> &[u16] {
        self.rows.get(..self.height as usize).unwrap_or_default()
    }

    /// The cells, from the box's bottom left.
    pub fn cells(&self) -> impl Iterator<Item = (i32, i32)> {
        (0..)
            .zip(self.rows())
            .flat_map(|(y, &row)| set_bits(row.into()).map(move |x| (x, y)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// As its file drew it.
    pub bitmap: Bitmap,
    pub forms: [Form; 4],
    pub tetromino: Option<Tetromino>,
    /// 0 to 6 for the tetrominoes, and higher for the rest of a set, in order.
    pub color: u8,
}

/// Colours repeat after this many.
pub const COLORS: u8 = 247;

/// A set from bitmaps of at most [`MAX_SIDE`] a side, none of them blank.
pub fn piece_set(bitmaps: Vec<Bitmap>) -> Pieces {
    let known = Tetromino::ALL.map(|tetromino| (tetromino, forms(&tetromino.bitmap())));
    let mut custom_colors = (Tetromino::ALL.len() as u8..COLORS).cycle();
    let piece = |bitmap: Bitmap| {
        let own = forms(&bitmap);
        match known
            .iter()
            .find(|(_, forms)| forms.iter().any(|form| form.rows == own[0].rows))
        {
            Some(&(tetromino, forms)) => Piece {
                bitmap,
                forms,
                tetromino: Some(tetromino),
                color: tetromino as u8,
            },
            None => Piece {
                bitmap,
                forms: own,
                tetromino: None,
                color: custom_colors.next().unwrap_or(0),
            },
        }
    };
    bitmaps.into_iter().map(piece).collect()
}

/// The built-in set, in the order of [`Tetromino::ALL`].
pub fn tetrominoes() -> Pieces {
    let unpadded = |tetromino: Tetromino| {
        let mut bitmap = tetromino.bitmap();
        bitmap.rows.retain(|&row| row != 0);
        bitmap
    };
    piece_set(Tetromino::ALL.map(unpadded).into())
}

/// Whether a set is the seven tetrominoes, in any order.
pub fn are_tetrominoes(pieces: &[Piece]) -> bool {
    let has = |&known: &Tetromino| pieces.iter().any(|piece| piece.tetromino == Some(known));
    pieces.len() == Tetromino::ALL.len() && Tetromino::ALL.iter().all(has)
}

fn forms(unturned: &Bitmap) -> [Form; 4] {
    let mut bitmap = unturned.clone();
    std::array::from_fn(|_| {
        let form = Form::new(&bitmap, unturned);
        bitmap = bitmap.turned();
        form
    })
}

type KickTable = [[(i8, i8); 5]; 4];

/// SRS, by the rotation that a clockwise turn starts from.
const KICKS: KickTable = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const I_KICKS: KickTable = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];
/// What a half turn tries, by the rotation that it starts from. An I tries only the first two.
const HALF_TURN_KICKS: [[(i8, i8); 6]; 4] = [
    [(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    [(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    [(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    [(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];
/// The number of SRS's last kick, which makes any T-spin a full one.
pub const LAST_KICK: usize = 4;

impl Piece {
    #[inline(always)]
    pub fn form(&self, rotation: u8) -> &Form {
        &self.forms[usize::from(rotation % 4)]
    }

    /// The well's cells that the piece covers.
    pub fn cells(&self, at: Position) -> impl Iterator<Item = (i32, i32)> {
        let form = self.form(at.rotation);
        form.cells().map(move |(x, y)| (at.x + form.x + x, at.y + form.y + y))
    }

    /// The shifts that a half turn from `rotation` tries in order, the first being none.
    pub fn half_turn_kicks(&self, rotation: u8) -> Vec<(i32, i32)> {
        let table = &HALF_TURN_KICKS[usize::from(rotation % 4)];
        let kicks = match self.tetromino {
            None | Some(Tetromino::O) => return self.kicks(rotation, true).collect(),
            Some(Tetromino::I) => &table[..2],
            Some(_) => table,
        };
        kicks.iter().map(|&(x, y)| (x.into(), y.into())).collect()
    }

    /// The shifts that a turn from `rotation` tries in order, the first being none.
    #[inline]
    pub fn kicks(&self, rotation: u8, clockwise: bool) -> impl Iterator<Item = (i32, i32)> + use<> {
        let reach = (self.bitmap.width.max(self.bitmap.height()) / 2) as i32;
        let (table, count) = match self.tetromino {
            Some(Tetromino::O) => (None, 1),
            Some(Tetromino::I) => (Some(&I_KICKS), 5),
            Some(_) => (Some(&KICKS), 5),
            None => (None, 1 + 4 * reach),
        };
        // A turn back undoes the clockwise turn from where it ends.
        let (sign, row) = if clockwise {
            (1, rotation % 4)
        } else {
            (-1, (rotation + 3) % 4)
        };
        (0..count).map(move |number| match table {
            Some(table) => {
                let (x, y) = table[usize::from(row)][number as usize];
                (sign * i32::from(x), sign * i32::from(y))
            }
            // Any other shape tries both sides, down and up, further each time.
            None => {
                let far = (number + 3) / 4;
                [(0, far), (-sign * far, 0), (sign * far, 0), (0, -far)][number as usize % 4]
            }
        })
    }
}
