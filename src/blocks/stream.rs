//! The inputs of one board, and their record: a byte for each action or run of ticks.

use super::score::MAX_ATTACK;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Left,
    Right,
    /// One row down. Where there is no lock delay, it locks a piece that cannot fall.
    SoftDrop,
    HardDrop,
    /// Clockwise.
    Turn,
    TurnBack,
    Hold,
    HalfTurn,
    /// [`Left`](Action::Left), made by a key that is being held. Only the statistics tell the two apart.
    RepeatLeft,
    RepeatRight,
}

impl Action {
    pub const ALL: [Action; 10] = [
        Self::Left,
        Self::Right,
        Self::SoftDrop,
        Self::HardDrop,
        Self::Turn,
        Self::TurnBack,
        Self::Hold,
        Self::HalfTurn,
        Self::RepeatLeft,
        Self::RepeatRight,
    ];

    /// What the key of this action does when it repeats.
    pub fn repeated(self) -> Action {
        match self {
            Action::Left => Action::RepeatLeft,
            Action::Right => Action::RepeatRight,
            other => other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameInput {
    /// A sixtieth of a second passes.
    Tick,
    Act(Action),
    /// An attack of 1 to [`MAX_ATTACK`] rows arrives.
    Garbage(u8),
    /// The player leaves.
    Forfeit,
}

/// A byte is an action's number, `FORFEIT`, `FORFEIT` plus rows of garbage, or `WAIT` plus ticks.
const FORFEIT: u8 = Action::ALL.len() as u8;
const WAIT: u8 = FORFEIT + MAX_ATTACK as u8;
const LONGEST_WAIT: u8 = 99;
const BYTES_PER_LINE: usize = 64;
/// The text form of the actions and of a forfeit.
const LETTERS: &[u8; 11] = b"LRDXCAHFlrQ";

/// A byte's input, and how many times it comes.
#[inline(always)]
fn decode(byte: u8) -> (GameInput, u8) {
    match byte {
        ..FORFEIT => (GameInput::Act(Action::ALL[usize::from(byte)]), 1),
        FORFEIT => (GameInput::Forfeit, 1),
        _ if byte <= WAIT => (GameInput::Garbage(byte - FORFEIT), 1),
        _ => (GameInput::Tick, byte - WAIT),
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stream(Vec<u8>);

/// A place in a [`Stream`]. It stays good while the stream grows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    byte: usize,
    taken: u8,
}

impl Stream {
    pub fn from_bytes(bytes: &[u8]) -> Option<Stream> {
        if bytes.iter().any(|&byte| byte > WAIT + LONGEST_WAIT) {
            return None;
        }
        Some(Stream(bytes.into()))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn push(&mut self, input: GameInput) {
        match (input, self.0.last_mut()) {
            (GameInput::Tick, Some(last)) if (WAIT + 1..WAIT + LONGEST_WAIT).contains(last) => *last += 1,
            (GameInput::Tick, _) => self.0.push(WAIT + 1),
            (GameInput::Act(action), _) => self.0.push(action as u8),
            (GameInput::Garbage(rows), _) => self.0.push(FORFEIT + rows.clamp(1, MAX_ATTACK as u8)),
            (GameInput::Forfeit, _) => self.0.push(FORFEIT),
        }
    }

    /// The input at `cursor`, which moves past it.
    #[inline(always)]
    pub fn next(&self, cursor: &mut Cursor) -> Option<GameInput> {
        let (mut input, times) = decode(*self.0.get(cursor.byte)?);
        // The cursor leaves a byte only when there is another, since the last run of ticks may still grow.
        if cursor.taken >= times {
            (input, _) = decode(*self.0.get(cursor.byte + 1)?);
            cursor.byte += 1;
            cursor.taken = 0;
        }
        cursor.taken += 1;
        Some(input)
    }

    pub fn ticks(&self) -> u64 {
        self.0.iter().map(|byte| u64::from(byte.saturating_sub(WAIT))).sum()
    }

    pub fn inputs(&self) -> impl Iterator<Item = GameInput> {
        let mut cursor = Cursor::default();
        std::iter::from_fn(move || self.next(&mut cursor))
    }

    /// The text form, a line at a time: `12LL3X+2,` is 12 ticks, left twice, 3 ticks, a drop and 2 rows of garbage.
    pub(super) fn lines(&self) -> impl Iterator<Item = String> {
        self.0.chunks(BYTES_PER_LINE).map(|bytes| {
            let mut line = String::with_capacity(2 * BYTES_PER_LINE);
            for &byte in bytes {
                match decode(byte) {
                    (GameInput::Tick, ticks) => {
                        // No wait has more than two digits.
                        if ticks >= 10 {
                            line.push(char::from(b'0' + ticks / 10));
                        }
                        line.push(char::from(b'0' + ticks % 10));
                        // More ticks may follow the longest wait, so a comma keeps the numbers apart.
                        if ticks == LONGEST_WAIT {
                            line.push(',');
                        }
                    }
                    (GameInput::Garbage(rows), _) => line += &format!("+{rows},"),
                    _ => line.push(LETTERS[usize::from(byte)].into()),
                }
            }
            line
        })
    }

    /// Appends one of [`lines`](Stream::lines); `None` if it is no such line.
    pub(super) fn push_line(&mut self, line: &str) -> Option<()> {
        let mut rest = line.as_bytes();
        while let [first, after_first @ ..] = rest {
            let (base, most) = match first {
                b'0'..=b'9' => (WAIT, LONGEST_WAIT),
                b'+' => {
                    rest = after_first;
                    (FORFEIT, MAX_ATTACK as u8)
                }
                _ => {
                    self.0.push(LETTERS.iter().position(|letter| letter == first)? as u8);
                    rest = after_first;
                    continue;
                }
            };
            let mut number = 0u8;
            while let [digit @ b'0'..=b'9', after_digit @ ..] = rest {
                number = number.checked_mul(10)?.checked_add(digit - b'0')?;
                rest = after_digit;
            }
            if number == 0 || number > most {
                return None;
            }
            self.0.push(base + number);
            if let [b',', after_comma @ ..] = rest {
                rest = after_comma;
            }
        }
        Some(())
    }
}
