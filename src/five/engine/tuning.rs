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
    defence_cost = 1 +- 6,
    /// The depth used by a four together with its answer.
    four_cost = 17 +- 8,
    /// Later moves lose this much depth for each unit of surprise...
    surprise_reduction = 33 +- 6,
    /// ...and up to this much more, with eight plies left...
    deep_surprise_reduction = -9 +- 10,
    /// ...and when they answer an open three (a negative loss is a gain)...
    defence_reduction = -29 +- 14,
    /// ...and for each doubling of their number...
    late_reduction = 21 +- 6,
    /// ...and where a cut-off was expected...
    cut_reduction = 14 +- 10,
    /// ...but keep this much...
    reduction_relief = 34 +- 14,
    /// ...and this much more on the best line.
    best_line_relief = 27 +- 14,
    /// Moves more surprising than this are skipped...
    surprise_limit = 344 +- 150,
    /// ...which rises by this much with each ply.
    surprise_limit_per_ply = 208 +- 50,
    /// So are all moves once a quarter of this number have not lost.
    move_limit = 35 +- 8,
    move_limit_per_ply = 4 +- 4,
    /// How far beyond its depth the search still answers an open three.
    danger_extension = 23 +- 14,
    /// A position this far above beta is not searched...
    futility = -12 +- 50,
    futility_per_ply = 122 +- 35,
    /// ...nor one this far below alpha.
    razor = 125 +- 70,
    razor_per_ply = 225 +- 45,
    /// What an open three of the opponent adds to the first margin.
    danger_margin = 203 +- 80,
    /// The depth lost by a position that the table does not know.
    unknown_reduction = 11 +- 8,
    /// The depth lost for each unit that the position is above beta, and below alpha.
    ahead_reduction = 6 +- 6,
    behind_reduction = 12 +- 6,
    /// How fast a move's rank rises when it causes a cut-off, and falls when it fails to.
    history_gain = 38 +- 12,
    history_loss = 13 +- 8,
    history_limit = 556 +- 120,
    /// Half the width of the first window at the root.
    aspiration = 35 +- 25,
}
