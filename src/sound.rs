//! The sound effects.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Select,
    Confirm,
    Refuse,
    Move,
    Turn,
    Hold,
    Lock,
    HardDrop,
    Clear,
    BigClear,
    LevelUp,
    Garbage,
    Countdown,
    Go,
    Stone,
    Win,
    Lose,
}
