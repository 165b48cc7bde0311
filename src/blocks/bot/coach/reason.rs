//! Why one placement is worse than another, in a player's words.

use super::stack::Stack;
use crate::blocks::RuleSet;
use crate::blocks::bot::field::Field;
use crate::blocks::bot::hint::Hint;
use crate::blocks::bot::search::Plan;
use crate::blocks::bot::shape::Shape;
use crate::blocks::bot::view::View;
use crate::blocks::piece::Tetromino;
use crate::blocks::score::Spin;
use crate::text::Text;
use crate::tr;

/// A clear of this many rows is a big one.
const BIG_CLEAR: u32 = 4;
/// Smaller differences in height and in steps, in rows, are not worth a word.
const NOTABLE_HEIGHT: u32 = 2;
const NOTABLE_STEPS: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    TopsOut,
    FinishesLater,
    MissesTSpin,
    BlocksTSlot,
    MissesBigClear,
    MakesHole,
    MissesDig,
    CoversHole,
    BreaksBackToBack,
    SmallClear,
    MissesTSlot,
    WastesT,
    DeepGap,
    MissesClear,
    LeavesHole,
    TooHigh,
    Uneven,
    NextPieces,
}

impl Reason {
    /// What the placement does, to follow the piece's name or number.
    pub fn text(self) -> Text {
        match self {
            Reason::TopsOut => tr!("leads to topping out"),
            Reason::FinishesLater => tr!("puts off the finish"),
            Reason::MissesTSpin => tr!("misses a T-spin"),
            Reason::BlocksTSlot => tr!("blocks the T-slot"),
            Reason::MissesBigClear => tr!("misses a big clear"),
            Reason::MakesHole => tr!("makes a hole"),
            Reason::MissesDig => tr!("misses a row to dig out"),
            Reason::CoversHole => tr!("covers a hole"),
            Reason::BreaksBackToBack => tr!("breaks the back-to-back"),
            Reason::SmallClear => tr!("spends rows on a small clear"),
            Reason::MissesTSlot => tr!("passes up a T-slot"),
            Reason::WastesT => tr!("spends a T without a spin"),
            Reason::DeepGap => tr!("leaves a deep, narrow gap"),
            Reason::MissesClear => tr!("misses a clear"),
            Reason::LeavesHole => tr!("leaves a hole that could be mended"),
            Reason::TooHigh => tr!("builds too high"),
            Reason::Uneven => tr!("leaves the surface uneven"),
            Reason::NextPieces => tr!("suits the next pieces badly"),
        }
    }
}

/// What a move does at once.
struct Effect {
    stack: Stack,
    rows: u32,
    dug_rows: u32,
    is_t: bool,
    is_spin_clear: bool,
}

impl Effect {
    fn new(view: &View, plan: Plan) -> Effect {
        let piece = &view.pieces[Hint::new(view, plan).piece];
        let mut field = Field::new(&view.grid);
        let cleared = field.lock(
            Shape::new(piece, &view.rules).outline(plan.target.rotation),
            plan.target,
        );
        Effect {
            stack: Stack::new(view, field),
            rows: cleared.count_ones(),
            dug_rows: (cleared & view.rows_to_dig).count_ones(),
            is_t: piece.tetromino == Some(Tetromino::T),
            is_spin_clear: cleared != 0 && plan.target.spin != Spin::None,
        }
    }

    fn is_small_clear(&self) -> bool {
        (1..BIG_CLEAR).contains(&self.rows) && !self.is_spin_clear
    }
}

/// The most telling thing that `played` does worse than `better`. `attacks` if spins and big clears count.
pub(super) fn explain(view: &View, played: Plan, better: Plan, attacks: bool) -> Reason {
    let before = Stack::of(view);
    let (own, best) = (Effect::new(view, played), Effect::new(view, better));
    let spins = attacks && view.rules.set == RuleSet::Modern;
    let keeps_slot = own.stack.has_t_slot || own.is_spin_clear;
    let spends_rows = attacks && own.is_small_clear() && !best.is_small_clear();
    let has_more_holes = own.stack.holes > best.stack.holes;
    let reasons = [
        (Reason::MissesTSpin, spins && best.is_spin_clear && !own.is_spin_clear),
        (
            Reason::BlocksTSlot,
            spins && before.has_t_slot && best.stack.has_t_slot && !keeps_slot,
        ),
        (Reason::MissesBigClear, best.rows >= BIG_CLEAR && own.rows < BIG_CLEAR),
        (Reason::MakesHole, has_more_holes && own.stack.holes > before.holes),
        (Reason::MissesDig, own.dug_rows < best.dug_rows),
        (Reason::CoversHole, own.stack.cover > best.stack.cover.max(before.cover)),
        (Reason::BreaksBackToBack, spends_rows && view.streak.difficult),
        (Reason::SmallClear, spends_rows),
        (Reason::MissesTSlot, spins && best.stack.has_t_slot && !keeps_slot),
        (Reason::WastesT, spins && own.is_t && !best.is_t && !own.is_spin_clear),
        (
            Reason::DeepGap,
            own.stack.deep_gaps > best.stack.deep_gaps.max(u32::from(attacks)),
        ),
        (Reason::MissesClear, own.rows < best.rows),
        (Reason::LeavesHole, has_more_holes),
        (Reason::TooHigh, own.stack.height >= best.stack.height + NOTABLE_HEIGHT),
        (Reason::Uneven, own.stack.steps >= best.stack.steps + NOTABLE_STEPS),
    ];
    let first = reasons.iter().find(|(_, holds)| *holds);
    first.map_or(Reason::NextPieces, |(reason, _)| *reason)
}
