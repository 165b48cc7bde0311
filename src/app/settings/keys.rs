//! Which key does what in a block game.

use crate::blocks::Action;
use crate::input::{GamepadButton, Key};
use crate::text::Text;
use crate::tr;

/// Keys for one command. Any slot takes any key, but by default the last is a gamepad's.
pub const SLOTS: usize = 4;
const GAMEPAD_SLOT: usize = SLOTS - 1;
/// The keys of a lone player, then those of players 1 to 4 when several share the keyboard.
pub const KEY_SETS: usize = 5;
pub const SOLO: usize = 0;
/// These work on every screen, or in every solo game.
const RESERVED: [Key; 7] = [Key::Esc, Key::Backspace, Key::F2, Key::F3, Key::F4, Key::F5, Key::F11];

/// For each set, the keys of each command in the order of [`Command::ALL`].
const DEFAULTS: [&[&[Key]]; KEY_SETS] = {
    use Key::*;
    [
        &[
            &[Left, A],
            &[Right, D],
            &[Down, S],
            &[Space],
            &[Up, W, X],
            &[Z, Y],
            &[C, Shift],
            &[V],
            &[P],
            &[H],
            &[R],
        ],
        &[&[A], &[D], &[S], &[Space], &[W], &[Q], &[C, Shift], &[E]],
        &[
            &[Left],
            &[Right],
            &[Down],
            &[Enter],
            &[Up],
            &[RightCtrl, Period],
            &[RightShift, Slash],
            &[Comma],
        ],
        &[&[J], &[L], &[K], &[M], &[I], &[U], &[O], &[N]],
        &[&[Pad4], &[Pad6], &[Pad5], &[Pad0], &[Pad8], &[Pad7], &[Pad9], &[Pad1]],
    ]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Act(Action),
    Pause,
    Hint,
    Restart,
}

impl Command {
    pub const ALL: [Command; 11] = [
        Command::Act(Action::Left),
        Command::Act(Action::Right),
        Command::Act(Action::SoftDrop),
        Command::Act(Action::HardDrop),
        Command::Act(Action::Turn),
        Command::Act(Action::TurnBack),
        Command::Act(Action::Hold),
        Command::Act(Action::HalfTurn),
        Command::Pause,
        Command::Hint,
        Command::Restart,
    ];
    pub const NAMES: [&str; 11] = [
        "left",
        "right",
        "soft-drop",
        "hard-drop",
        "turn",
        "turn-back",
        "hold",
        "half-turn",
        "pause",
        "hint",
        "restart",
    ];

    /// Its place in [`ALL`](Command::ALL).
    fn index(self) -> usize {
        Command::ALL.iter().position(|&command| command == self).unwrap_or(0)
    }

    fn default_button(self) -> Option<GamepadButton> {
        match self {
            Command::Act(Action::Left) => Some(GamepadButton::Left),
            Command::Act(Action::Right) => Some(GamepadButton::Right),
            Command::Act(Action::SoftDrop) => Some(GamepadButton::Down),
            Command::Act(Action::HardDrop) => Some(GamepadButton::Up),
            Command::Act(Action::Turn) => Some(GamepadButton::A),
            Command::Act(Action::TurnBack) => Some(GamepadButton::B),
            Command::Act(Action::Hold) => Some(GamepadButton::L),
            Command::Act(Action::HalfTurn) => Some(GamepadButton::X),
            Command::Pause => Some(GamepadButton::Start),
            _ => None,
        }
    }

    pub fn title(self) -> Text {
        match self {
            Command::Act(Action::Left | Action::RepeatLeft) => tr!("Left"),
            Command::Act(Action::Right | Action::RepeatRight) => tr!("Right"),
            Command::Act(Action::SoftDrop) => tr!("Down"),
            Command::Act(Action::HardDrop) => tr!("Drop"),
            Command::Act(Action::Turn) => tr!("Turn"),
            Command::Act(Action::TurnBack) => tr!("Turn back"),
            Command::Act(Action::Hold) => tr!("Hold"),
            Command::Act(Action::HalfTurn) => tr!("Half turn"),
            Command::Pause => tr!("Pause"),
            Command::Hint => tr!("Hint"),
            Command::Restart => tr!("Restart"),
        }
    }

    /// Whether the key may be bound to it. Esc may pause instead of quitting.
    pub fn accepts(self, key: Key) -> bool {
        !RESERVED.contains(&key) || (key == Key::Esc && self == Command::Pause)
    }
}

/// One player's keys, by the order of [`Command::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeySet(pub [[Option<Key>; SLOTS]; Command::ALL.len()]);

impl KeySet {
    pub fn defaults(set: usize) -> KeySet {
        let mut keys = KeySet([[None; SLOTS]; Command::ALL.len()]);
        for (slots, defaults) in keys.0.iter_mut().zip(DEFAULTS[set]) {
            for (slot, &key) in slots.iter_mut().zip(*defaults) {
                *slot = Some(key);
            }
        }
        // A lone player and player 1 both have the first gamepad.
        let pad = set.saturating_sub(1);
        for (slots, command) in keys.0.iter_mut().zip(Command::ALL).take(KeySet::commands_in(set)) {
            slots[GAMEPAD_SLOT] = command.default_button().map(|button| Key::of_gamepad(pad, button));
        }
        keys
    }

    /// How many of the commands a set has: those from pause on are only in the solo set.
    pub fn commands_in(set: usize) -> usize {
        if set == SOLO {
            Command::ALL.len()
        } else {
            Command::Pause.index()
        }
    }

    pub fn all_keys(&self) -> impl Iterator<Item = Key> {
        self.0.as_flattened().iter().flatten().copied()
    }

    pub fn command(&self, key: Key) -> Option<Command> {
        self.0
            .iter()
            .position(|slots| slots.contains(&Some(key)))
            .map(|index| Command::ALL[index])
    }

    /// How many commands a key is bound to.
    fn jobs_of(&self, key: Key) -> usize {
        self.0.iter().filter(|slots| slots.contains(&Some(key))).count()
    }

    /// The key to show for a command.
    pub fn first_key(&self, command: Command) -> Option<Key> {
        self.0[command.index()].into_iter().flatten().next()
    }
}

/// Reads up to [`SLOTS`] key names, with `-` for an empty slot. If the last is not named, as in format 1, it stays as `before`.
pub fn parse_slots(names: &str, command: Command, before: [Option<Key>; SLOTS]) -> Option<[Option<Key>; SLOTS]> {
    let mut slots = [None; SLOTS];
    if names.split_whitespace().nth(GAMEPAD_SLOT).is_none() {
        slots[GAMEPAD_SLOT] = before[GAMEPAD_SLOT];
    }
    for (index, name) in names.split_whitespace().enumerate() {
        if name == "-" {
            continue;
        }
        let key = Key::named(name)?;
        if index >= SLOTS || !command.accepts(key) {
            return None;
        }
        slots[index] = Some(key);
    }
    Some(slots)
}

/// Format 1 has no half turn and no restart, so their default keys may have other jobs there, which they keep.
pub fn unbind_taken_defaults(sets: &mut [KeySet; KEY_SETS]) {
    for command in [Command::Act(Action::HalfTurn), Command::Restart] {
        for set in 0..KEY_SETS {
            if sets[set]
                .first_key(command)
                .is_some_and(|key| has_conflict(sets, set, key))
            {
                sets[set].0[command.index()][0] = None;
            }
        }
    }
}

/// Whether a key has two jobs among the sets that are in use together with this one.
pub fn has_conflict(sets: &[KeySet; KEY_SETS], set: usize, key: Key) -> bool {
    let versus_jobs: usize = sets[SOLO + 1..].iter().map(|keys| keys.jobs_of(key)).sum();
    // The solo set's pause key works in versus games too.
    let pauses = sets[SOLO].command(key) == Some(Command::Pause);
    if set == SOLO {
        sets[SOLO].jobs_of(key) > 1 || (pauses && versus_jobs > 0)
    } else {
        versus_jobs + usize::from(pauses) > 1
    }
}
