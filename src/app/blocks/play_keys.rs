//! The keys of play, as the player has bound them: in the footer, and as they are pressed.

use crate::app::screen::{Handler, Page, Screen};
use crate::app::settings::keys::{Command, SOLO};
use crate::app::state::AppState;
use crate::blocks::{Action, Rules};
use crate::input::{Input, Key};
use crate::text::Text;
use crate::tr;

/// A narrower footer has no room for a hint for each key.
const WIDE_FOOTER: i32 = 640;

/// Whether the input is any of a command's keys going down.
pub fn is_command(input: &Input, command: Command, state: &AppState) -> bool {
    matches!(*input, Input::KeyDown(key) if state.settings.keys[SOLO].command(key) == Some(command))
}

/// Shows the first key of a command, which can be clicked.
pub fn add_command<S: Screen>(page: &mut Page<S>, state: &AppState, command: Command, handler: Handler<S>) {
    if let Some(key) = shown_key(command, state) {
        page.key(key, command.title(), handler);
    }
}

/// The key of [`Command::Pause`] during a pause.
pub fn add_resume<S: Screen>(page: &mut Page<S>, state: &AppState, handler: Handler<S>) {
    if let Some(key) = shown_key(Command::Pause, state) {
        page.key(key, tr!("Resume"), handler);
    }
}

/// Esc comes first where it is bound, since it then no longer quits.
fn shown_key(command: Command, state: &AppState) -> Option<Key> {
    let keys = &state.settings.keys[SOLO];
    if keys.command(Key::Esc) == Some(command) {
        Some(Key::Esc)
    } else {
        keys.first_key(command)
    }
}

/// Shows the keys of those who play with these sets. [`add_rarer`] has the rest.
pub fn add<S: Screen>(page: &mut Page<S>, key_sets: &[usize], rules: &Rules, state: &AppState) {
    for &key_set in key_sets {
        if key_set == SOLO {
            add_solo(page, rules, state);
        } else {
            page.hint(&run_together(key_set, rules, state), tr!("P{}"; key_set));
        }
    }
}

/// Several players' keys for one action share a hint, as in "Q/U Turn back".
pub fn add_rarer<S: Screen>(page: &mut Page<S>, key_sets: &[usize], rules: &Rules, state: &AppState) {
    for (action, is_allowed) in [
        (Action::HalfTurn, rules.half_turn),
        (Action::Hold, rules.hold),
        (Action::TurnBack, rules.turn_back),
    ] {
        // One player has been shown the other two already, and in a crowded footer all three.
        let is_left =
            key_sets.len() > 1 || key_sets == [SOLO] && action == Action::HalfTurn && !is_crowded(rules, state);
        if is_allowed && is_left {
            let names: Vec<&str> = key_sets.iter().map(|&set| key_name(state, set, action)).collect();
            page.hint(&names.join("/"), title(action, state));
        }
    }
}

fn add_solo<S: Screen>(page: &mut Page<S>, rules: &Rules, state: &AppState) {
    let name = |action| key_name(state, SOLO, action);
    let mut moves = key_pair(name(Action::Left), name(Action::Right));
    let mut turns = if rules.turn_back {
        key_pair(name(Action::Turn), name(Action::TurnBack))
    } else {
        name(Action::Turn).into()
    };
    let is_crowded = is_crowded(rules, state);
    if is_crowded {
        moves = key_pair(&moves, name(Action::SoftDrop));
        turns = key_pair(&turns, name(Action::HalfTurn));
    }
    page.hint(&moves, tr!("Move"));
    page.hint(&turns, title(Action::Turn, state));
    for (action, is_allowed) in [
        (Action::SoftDrop, !is_crowded),
        (Action::HardDrop, rules.hard_drop),
        (Action::Hold, rules.hold),
    ] {
        if is_allowed {
            page.hint(name(action), title(action, state));
        }
    }
}

/// Whether one player's keys fit only if all the moves share a hint, and all the turns.
fn is_crowded(rules: &Rules, state: &AppState) -> bool {
    rules.half_turn && state.bounds().w < WIDE_FOOTER
}

/// The keys of one of several players, with no room between them, as in "WASD Space".
fn run_together(key_set: usize, rules: &Rules, state: &AppState) -> String {
    let name = |action| key_name(state, key_set, action);
    let moves = [Action::Turn, Action::Left, Action::SoftDrop, Action::Right].map(name);
    let mut keys = moves.concat().replace("Pad", "");
    if rules.hard_drop {
        keys.push(' ');
        keys.push_str(name(Action::HardDrop));
    }
    keys
}

/// "A/D", or "←→": an arrow needs no slash after it.
fn key_pair(first: &str, second: &str) -> String {
    let separator = if first.ends_with(|last: char| last.is_ascii()) {
        "/"
    } else {
        ""
    };
    [first, second].join(separator)
}

fn title(action: Action, state: &AppState) -> Text {
    if action == Action::HalfTurn && state.bounds().w < WIDE_FOOTER {
        Text::fixed("180")
    } else {
        Command::Act(action).title()
    }
}

fn key_name(state: &AppState, key_set: usize, action: Action) -> &str {
    let key = state.settings.keys[key_set].first_key(Command::Act(action));
    key.map_or("-", |key| state.key_name(key))
}
