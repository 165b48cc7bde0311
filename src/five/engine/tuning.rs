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
    defence_cost = 3 +- 6,
    /// The depth used by a four together with its answer.
    four_cost = 16 +- 8,
    /// Later moves lose this much depth for each unit of surprise...
    surprise_reduction = 43 +- 6,
    /// ...and up to this much more, with eight plies left...
    deep_surprise_reduction = -26 +- 10,
    /// ...and when they answer an open three (a negative loss is a gain)...
    defence_reduction = -37 +- 14,
    /// ...and for each doubling of their number...
    late_reduction = 27 +- 6,
    /// ...and where a cut-off was expected...
    cut_reduction = 9 +- 10,
    /// ...but keep this much...
    reduction_relief = 13 +- 14,
    /// ...and this much more if the score is expected to rise by a unit...
    rise_relief = 27 +- 40,
    /// ...and this much more on the best line.
    best_line_relief = 40 +- 14,
    /// Moves more surprising than this are skipped...
    surprise_limit = 346 +- 150,
    /// ...which rises by this much with each ply.
    surprise_limit_per_ply = 203 +- 50,
    /// So are all moves once a quarter of this number have not lost.
    move_limit = 39 +- 8,
    move_limit_per_ply = 3 +- 4,
    /// How far beyond its depth the search still answers an open three.
    danger_extension = 43 +- 14,
    /// A position this far above beta is not searched...
    futility = -100 +- 50,
    futility_per_ply = 38 +- 35,
    /// ...where this percentage of its expected fall is added to the margin...
    fall_margin = 115 +- 60,
    fall_margin_per_ply = 84 +- 30,
    /// ...and this percentage of its lead is not believed.
    futility_discount = 33 +- 30,
    /// Nor is one searched that lies this far below alpha, and this percentage of its expected rise more.
    razor = 119 +- 70,
    razor_per_ply = 241 +- 45,
    rise_margin = 163 +- 60,
    rise_margin_per_ply = 14 +- 40,
    /// What an open three of the opponent adds to the first margin.
    danger_margin = 194 +- 80,
    /// The depth lost by a position that the table does not know.
    unknown_reduction = 12 +- 8,
    /// The depth lost for each unit that the position is below the window.
    behind_reduction = 6 +- 6,
    /// How fast a move's rank rises when it causes a cut-off, and falls when it fails to.
    history_gain = 25 +- 12,
    history_loss = 30 +- 8,
    history_limit = 592 +- 120,
    /// Half the width of the first window at the root.
    aspiration = 19 +- 25,
}
