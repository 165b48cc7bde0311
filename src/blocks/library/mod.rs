//! The built-in piece sets and maps, and the documents that the editor works on.
//!
//! The built-in files are in the player's own formats and go through the same parsers.

pub mod campaign;
pub mod document;
pub mod editing;

use super::{Bitmap, Pieces, RuleSet, Setup, format, piece};
use crate::text::Text;
use crate::tr;
use std::sync::LazyLock;

pub struct BuiltIn {
    /// What stored data calls it. No file's name has a `/`, so the two are never confused.
    pub name: &'static str,
    pub title: Text,
    pub text: &'static str,
}

macro_rules! built_in {
    ($file:literal, $title:expr) => {
        BuiltIn {
            name: $file,
            title: $title,
            text: include_str!(concat!($file, ".txt")),
        }
    };
}

pub static PIECE_SETS: [BuiltIn; 4] = [
    // The set that a game has when none is loaded.
    BuiltIn {
        title: tr!("Tetrominoes"),
        name: "",
        text: include_str!("pieces/tetrominoes.txt"),
    },
    built_in!("pieces/small", tr!("Small Pieces")),
    built_in!("pieces/pentominoes", tr!("Pentominoes")),
    built_in!("pieces/strange", tr!("Strange Pieces")),
];

/// In the campaign's order, easiest first.
pub static MAPS: [BuiltIn; 15] = [
    built_in!("maps/steps", tr!("Steps")),
    built_in!("maps/valley", tr!("Valley")),
    built_in!("maps/castle", tr!("Castle")),
    built_in!("maps/pyramid", tr!("Pyramid")),
    built_in!("maps/lightning", tr!("Lightning")),
    built_in!("maps/mushroom", tr!("Mushroom")),
    built_in!("maps/sailboat", tr!("Sailboat")),
    built_in!("maps/fir", tr!("Fir Tree")),
    built_in!("maps/heart", tr!("Heart")),
    built_in!("maps/fish", tr!("Fish")),
    built_in!("maps/ghost", tr!("Ghost // the name of a map")),
    built_in!("maps/rocket", tr!("Rocket")),
    built_in!("maps/cat", tr!("Cat")),
    built_in!("maps/maze", tr!("Maze")),
    built_in!("maps/chessboard", tr!("Chessboard")),
];

impl BuiltIn {
    /// For one of [`PIECE_SETS`].
    pub fn pieces(&self) -> Pieces {
        format::parse_pieces(self.text).unwrap_or_else(|_| piece::tetrominoes())
    }

    /// `None` unless it is one of [`MAPS`].
    pub fn map(&self) -> Option<Bitmap> {
        format::parse_map(self.text).ok()
    }
}

/// The place in [`MAPS`] of a setup's map, if it is a built-in one.
pub fn map_index(setup: &Setup) -> Option<usize> {
    // It is asked for every frame, so the maps are read only once.
    static BITMAPS: LazyLock<[Option<Bitmap>; MAPS.len()]> = LazyLock::new(|| MAPS.each_ref().map(BuiltIn::map));
    setup.map.as_ref()?;
    BITMAPS.iter().position(|bitmap| *bitmap == setup.map)
}

/// The name of the built-in set or map that has this [`Setup::pieces_hash`] or [`Setup::map_hash`].
pub fn name_of(hash: u64) -> Option<&'static str> {
    let has_hash = |built_in: &&BuiltIn| {
        let setup = Setup {
            pieces: built_in.pieces(),
            map: built_in.map(),
            ..Setup::standard(RuleSet::Modern, 0)
        };
        let own_hash = if setup.map.is_some() {
            setup.map_hash()
        } else {
            setup.pieces_hash()
        };
        own_hash == hash
    };
    PIECE_SETS
        .iter()
        .chain(&MAPS)
        .find(has_hash)
        .map(|built_in| built_in.name)
}
