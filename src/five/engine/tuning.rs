//! The numbers that steer the search. `train-five` tunes them while it plays.
//!
//! Depths are in parts of [`PLY`]; scores and surprises are in the network's unit.

/// The depth that an ordinary move uses up.
pub const PLY: i32 = 32;

/// One of the numbers, as the trainer sees it.
#[cfg(feature = "tuners")]
pub struct Parameter<'a> {
    pub name: &'static str,
    pub value: &'a mut i32,
    /// A change that is just large enough to show in games.
    pub step: i32,
}

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $value:literal +- $step:literal,)*) => {
        #[derive(Clone, Copy)]
        pub struct Tuning {
            $($(#[$doc])* pub $name: i32,)*
        }

        impl Tuning {
            pub const BEST: Tuning = Tuning { $($name: $value,)* };

            #[cfg(feature = "tuners")]
            pub fn parameters(&mut self) -> Vec<Parameter<'_>> {
                vec![$(Parameter { name: stringify!($name), value: &mut self.$name, step: $step },)*]
            }
        }
    };
}

tuning! {
    /// The depth used by an answer to an open three.
    defence_cost = 2 +- 6,
    /// The depth used by a four together with its answer.
    four_cost = 16 +- 8,
    /// Later moves lose this much depth for each unit of surprise...
    surprise_reduction = 40 +- 6,
    /// ...and up to this much more, with eight plies left...
    deep_surprise_reduction = -12 +- 10,
    /// ...and when they answer an open three (a negative loss is a gain)...
    defence_reduction = -34 +- 14,
    /// ...and for each doubling of their number...
    late_reduction = 26 +- 6,
    /// ...and where a cut-off was expected...
    cut_reduction = 20 +- 10,
    /// ...but keep this much...
    reduction_relief = 14 +- 14,
    /// ...and this much more if the score is expected to rise by a unit...
    rise_relief = 32 +- 40,
    /// ...and this much more on the best line.
    best_line_relief = 48 +- 14,
    /// Moves more surprising than this are skipped...
    surprise_limit = 380 +- 150,
    /// ...which rises by this much with each ply.
    surprise_limit_per_ply = 185 +- 50,
    /// So are all moves once a quarter of this number have not lost.
    move_limit = 36 +- 8,
    move_limit_per_ply = 2 +- 4,
    /// How far beyond its depth the search still answers an open three.
    danger_extension = 33 +- 14,
    /// A position this far above beta is not searched...
    futility = -52 +- 50,
    futility_per_ply = 65 +- 35,
    /// ...where this percentage of its expected fall is added to the margin...
    fall_margin = 126 +- 60,
    fall_margin_per_ply = 50 +- 30,
    /// ...and this percentage of its lead is not believed.
    futility_discount = 24 +- 30,
    /// Nor is one searched that lies this far below alpha, and this percentage of its expected rise more.
    razor = 118 +- 70,
    razor_per_ply = 232 +- 45,
    rise_margin = 58 +- 60,
    rise_margin_per_ply = 56 +- 40,
    /// What an open three of the opponent adds to the first margin.
    danger_margin = 223 +- 80,
    /// The depth lost by a position that the table does not know.
    unknown_reduction = 16 +- 8,
    /// The depth lost for each unit that the position is below the window.
    behind_reduction = 8 +- 6,
    /// How fast a move's rank rises when it causes a cut-off, and falls when it fails to.
    history_gain = 30 +- 12,
    history_loss = 20 +- 8,
    history_limit = 596 +- 120,
    /// Half the width of the first window at the root.
    aspiration = 41 +- 25,
}
