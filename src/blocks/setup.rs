//! Everything that is fixed before a game starts.

pub use super::mode::{Mode, ULTRA_TICKS};

use super::bitmap::Bitmap;
use super::garbage::{self, Garbage};
use super::piece::{self, MAX_PIECES, MAX_SIDE, Pieces};
use super::rules::{HEIGHTS, MAX_START_LEVEL, RuleSet, Rules, WIDTHS};
use super::well::{Grid, Well};
use crate::record::{self, Reader, Writer};
use crate::text::{ParseError, Text};
use crate::tr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub rules: Rules,
    pub mode: Mode,
    /// The start level.
    pub level: u32,
    pub seed: u64,
    pub pieces: Pieces,
    pub map: Option<Bitmap>,
}

impl Setup {
    /// An endless game with the tetrominoes in an empty well.
    pub fn standard(set: RuleSet, seed: u64) -> Setup {
        Setup {
            rules: set.rules(),
            mode: Mode::Endless,
            level: 1,
            seed,
            pieces: piece::tetrominoes(),
            map: None,
        }
    }

    /// The same game with another seed.
    pub fn with_seed(&self, seed: u64) -> Setup {
        Setup { seed, ..self.clone() }
    }

    /// The well as the game starts, and the garbage generator that may have filled it.
    pub(super) fn start(&self) -> (Well, Garbage) {
        let blank = Bitmap::empty(self.rules.width as usize, self.rules.height as usize);
        let map = self.map.as_ref().unwrap_or(&blank);
        let mut well = Well::of_map(map);
        let mut garbage = Garbage::new(self.seed);
        garbage.buried = match (self.mode, self.mode.goal()) {
            (Mode::Dig, _) if map.is_blank() => garbage::dig_depth(&well),
            (Mode::Dig18 | Mode::Dig100, Some(goal)) => goal.saturating_sub(well.garbage_rows()),
            _ => 0,
        };
        garbage.refill(&mut well);
        (well, garbage)
    }

    /// Refuses a setup in which some piece could never enter the well.
    pub fn check(&self) -> Result<(), Text> {
        let grid = *self.start().0.grid();
        let empty = Grid::new(grid.width, grid.height);
        let rotations = if self.rules.random_rotation { 4 } else { 1 };
        for (number, piece) in (1usize..).zip(self.pieces.iter()) {
            for at in (0..rotations).map(|rotation| self.rules.entry(&grid, piece, rotation)) {
                let form = piece.form(at.rotation);
                if !empty.fits(piece, at) {
                    return Err(tr!("piece {} ({}x{}) cannot enter the {}x{} well";
                        number, form.width, form.height, grid.width, grid.height
                    ));
                }
                if !grid.fits(piece, at) {
                    return Err(tr!("the map leaves no room for piece {} to enter";
                        number
                    ));
                }
            }
        }
        Ok(())
    }

    /// Equal for sets with the same pieces, in whatever order and from whichever file.
    pub fn pieces_hash(&self) -> u64 {
        let piece_hash = |piece: &piece::Piece| record::hash(piece.form(0).rows().iter().map(|&row| row.into()));
        self.pieces.iter().map(piece_hash).fold(0, u64::wrapping_add)
    }

    /// 0 with no map.
    pub fn map_hash(&self) -> u64 {
        let map_hash = |map: &Bitmap| record::hash(map.rows.iter().map(|&row| row.into()).chain([map.width as u64]));
        self.map.as_ref().map_or(0, map_hash)
    }

    pub fn write(&self, out: &mut Writer) {
        self.rules.write(out);
        out.field("mode", &self.mode.name());
        out.field("level", &self.level);
        out.field("seed", &self.seed);
        write_pieces(out, &self.pieces);
        write_map(out, self.map.as_ref());
    }

    /// Reads what [`write`](Setup::write) wrote, and checks it as strictly as the player's own files.
    pub fn read(reader: &mut Reader) -> Result<Setup, ParseError> {
        let setup = Setup {
            rules: Rules::read(reader)?,
            mode: Mode::ALL[reader.choice("mode", &Mode::NAMES)?],
            level: reader.number("level", 1..=MAX_START_LEVEL.into())? as u32,
            seed: reader.number("seed", 0..=u64::MAX)?,
            pieces: read_pieces(reader)?,
            map: read_map(reader)?,
        };
        setup.check().map_err(|cause| reader.error(cause))?;
        Ok(setup)
    }
}

pub fn write_pieces(out: &mut Writer, pieces: &Pieces) {
    for piece in pieces.iter() {
        out.field("piece", &piece.bitmap.to_text('/'));
    }
}

pub fn read_pieces(reader: &mut Reader) -> Result<Pieces, ParseError> {
    let mut bitmaps = Vec::new();
    let mut next = Some(reader.field("piece")?);
    while let Some(start) = next {
        let line = reader.unwrapped(start, is_bitmap_part);
        let bitmap = Bitmap::from_line(&line).ok_or_else(|| reader.unreadable())?;
        if bitmap.height() > MAX_SIDE || bitmap.is_blank() || bitmaps.len() >= MAX_PIECES {
            return Err(reader.unreadable());
        }
        bitmaps.push(bitmap);
        next = reader.optional("piece");
    }
    Ok(piece::piece_set(bitmaps))
}

fn is_bitmap_part(word: &str) -> bool {
    word.starts_with(['#', '.', '/'])
}

pub fn write_map(out: &mut Writer, map: Option<&Bitmap>) {
    if let Some(map) = map {
        out.field("map", &map.to_text('/'));
    }
}

pub fn read_map(reader: &mut Reader) -> Result<Option<Bitmap>, ParseError> {
    let Some(start) = reader.optional("map") else {
        return Ok(None);
    };
    match Bitmap::from_line(&reader.unwrapped(start, is_bitmap_part)) {
        Some(map) if WIDTHS.contains(&map.width) && HEIGHTS.contains(&map.height()) => Ok(Some(map)),
        _ => Err(reader.unreadable()),
    }
}
