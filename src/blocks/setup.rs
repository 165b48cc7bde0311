//! Everything that is fixed before a game starts.

use super::bitmap::Bitmap;
use super::garbage::Garbage;
use super::piece::{self, MAX_PIECES, MAX_SIDE, Pieces};
use super::rules::{HEIGHTS, MAX_START_LEVEL, RuleSet, Rules, WIDTHS};
use super::well::{Grid, Well};
use crate::record::{self, Reader, Writer};
use crate::text::{ParseError, Text};
use crate::tr;

pub const SPRINT_ROWS: u32 = 40;
pub const ULTRA_TICKS: u32 = 120 * crate::game_loop::TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Endless,
    /// [`SPRINT_ROWS`] against the clock.
    Sprint,
    /// The best score in [`ULTRA_TICKS`].
    Ultra,
    /// Clear the map's cells, or generated garbage if it has none.
    Dig,
}

impl Mode {
    pub const ALL: [Mode; 4] = [Mode::Endless, Mode::Sprint, Mode::Ultra, Mode::Dig];
    pub const NAMES: [&str; 4] = ["endless", "sprint", "ultra", "dig"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether a result is a time rather than a score.
    pub fn is_race(self) -> bool {
        matches!(self, Mode::Sprint | Mode::Dig)
    }
}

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
        let mut well = Well::new(map.width as i32, map.height() as i32);
        for &row in map.rows.iter() {
            well.raise(row);
        }
        let mut garbage = Garbage::new(self.seed);
        if self.mode == Mode::Dig && map.is_blank() {
            garbage.bury(&mut well);
        }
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
    while let Some(line) = next {
        let bitmap = Bitmap::from_line(line).ok_or_else(|| reader.unreadable())?;
        if bitmap.height() > MAX_SIDE || bitmap.is_blank() || bitmaps.len() >= MAX_PIECES {
            return Err(reader.unreadable());
        }
        bitmaps.push(bitmap);
        next = reader.optional("piece");
    }
    Ok(piece::piece_set(bitmaps))
}

pub fn write_map(out: &mut Writer, map: Option<&Bitmap>) {
    if let Some(map) = map {
        out.field("map", &map.to_text('/'));
    }
}

pub fn read_map(reader: &mut Reader) -> Result<Option<Bitmap>, ParseError> {
    let Some(line) = reader.optional("map") else {
        return Ok(None);
    };
    match Bitmap::from_line(line) {
        Some(map) if WIDTHS.contains(&map.width) && HEIGHTS.contains(&map.height()) => Ok(Some(map)),
        _ => Err(reader.unreadable()),
    }
}
