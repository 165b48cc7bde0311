//! What a game is played for.

pub const ULTRA_TICKS: u32 = 120 * crate::game_loop::TICKS_PER_SECOND;

/// Each goal is a mode of its own, because results compare only within one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Endless,
    /// The best score in 150 rows.
    Marathon,
    Sprint20,
    /// 40 rows against the clock.
    Sprint,
    Sprint100,
    /// The best score in [`ULTRA_TICKS`].
    Ultra,
    /// Clear the map's cells, or up to 10 rows of generated garbage if it has none.
    Dig,
    /// Clear 18 rows of garbage, which rise as there is room. A map's rows are the first of them.
    Dig18,
    Dig100,
}

impl Mode {
    pub const ALL: [Mode; 9] = {
        use Mode::*;
        [
            Endless, Marathon, Sprint20, Sprint, Sprint100, Ultra, Dig, Dig18, Dig100,
        ]
    };
    pub const NAMES: [&str; 9] = [
        "endless",
        "marathon",
        "sprint20",
        "sprint",
        "sprint100",
        "ultra",
        "dig",
        "dig18",
        "dig100",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The rows that end the game. A [`Mode::Dig`] has its map's rows instead, or fewer in a low well.
    pub fn goal(self) -> Option<u32> {
        match self {
            Mode::Endless | Mode::Ultra => None,
            Mode::Dig => Some(10),
            Mode::Dig18 => Some(18),
            Mode::Sprint20 => Some(20),
            Mode::Sprint => Some(40),
            Mode::Sprint100 | Mode::Dig100 => Some(100),
            Mode::Marathon => Some(150),
        }
    }

    /// The mode without its choice of goal: [`Mode::Sprint`] for every sprint, [`Mode::Dig`] for every dig.
    pub fn kind(self) -> Mode {
        match self {
            Mode::Sprint20 | Mode::Sprint100 => Mode::Sprint,
            Mode::Dig18 | Mode::Dig100 => Mode::Dig,
            _ => self,
        }
    }

    /// The mode of the same kind that has this goal.
    pub fn with_goal(self, rows: u32) -> Option<Mode> {
        Mode::ALL
            .into_iter()
            .find(|mode| mode.kind() == self.kind() && mode.goal() == Some(rows))
    }

    /// Whether a result is a time rather than a score.
    pub fn is_race(self) -> bool {
        matches!(self.kind(), Mode::Sprint | Mode::Dig)
    }
}
