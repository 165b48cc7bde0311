//! From keys to actions: our own key repeat, and the guards against drops that nobody meant.

use crate::app::screen::{Context, Page, Screen};
use crate::app::settings::keys::{Command, KeySet, SOLO};
use crate::app::settings::values::Settings;
use crate::app::ui::item::key_name;
use crate::blocks::{Action, Game, Rules};
use crate::input::{Input, Key};
use crate::play::bot_thread::BotThread;
use crate::play::player::Player;
use crate::tr;

/// After a piece locks by itself, a hard drop this soon was meant for that piece.
const MISDROP_GUARD_TICKS: u32 = 10;

/// A key that repeats while it is held.
#[derive(Clone, Copy)]
struct Held {
    key: Key,
    action: Action,
    /// Ticks until it next acts.
    wait: u32,
}

#[derive(Default)]
pub struct Controls {
    key_set: usize,
    /// The last one pressed is the one that moves.
    sideways: Vec<Held>,
    soft_drop: Option<Held>,
    queue: Vec<Action>,
    /// Repeats that go all the way at once.
    sliding: bool,
    plunging: bool,
    pieces_seen: Option<u32>,
    dropped_by_key: bool,
    guard: u32,
}

impl Controls {
    pub fn new(key_set: usize) -> Controls {
        Controls {
            key_set,
            ..Controls::default()
        }
    }

    /// Whether the input was one of this player's keys going down.
    pub fn handle(&mut self, input: &Input, settings: &Settings) -> bool {
        match *input {
            Input::KeyDown(key) => {
                let Some(Command::Act(action)) = settings.keys[self.key_set].command(key) else {
                    return false;
                };
                self.queue.push(action);
                if matches!(action, Action::Left | Action::Right) {
                    self.sideways.retain(|held| held.key != key);
                    self.sideways.push(Held {
                        key,
                        action,
                        wait: settings.repeat_delay,
                    });
                    self.sliding = false;
                } else if action == Action::SoftDrop {
                    self.soft_drop = Some(Held {
                        key,
                        action,
                        wait: settings.soft_drop,
                    });
                    self.plunging = settings.soft_drop == 0;
                }
                return true;
            }
            Input::KeyUp(key) => {
                self.soft_drop.take_if(|held| held.key == key);
                let was_moving = self.sideways.last().is_some_and(|held| held.key == key);
                self.sideways.retain(|held| held.key != key);
                // The direction that is still held takes over after the delay, so that a tap the other way is not undone.
                if let Some(resumed) = self.sideways.last_mut().filter(|_| was_moving) {
                    (resumed.wait, self.sliding) = (settings.repeat_delay, false);
                }
            }
            Input::FocusLost => self.release(),
            _ => {}
        }
        false
    }

    /// Like [`handle`](Controls::handle), but a press does nothing by itself: only holding counts.
    pub fn prime(&mut self, input: &Input, settings: &Settings) {
        self.handle(input, settings);
        self.queue.clear();
    }

    /// Forgets the held keys, for a pause.
    pub fn release(&mut self) {
        *self = Controls::new(self.key_set);
    }

    pub fn tick(&mut self, settings: &Settings) {
        self.guard = self.guard.saturating_sub(1);
        let mut repeat = |held: Option<&mut Held>, rate: u32| {
            let Some(held) = held else { return false };
            held.wait = held.wait.saturating_sub(1);
            if held.wait == 0 && rate > 0 {
                held.wait = rate;
                self.queue.push(held.action);
            }
            held.wait == 0
        };
        self.sliding = repeat(self.sideways.last_mut(), settings.repeat_rate);
        self.plunging = repeat(self.soft_drop.as_mut(), settings.soft_drop);
    }

    /// After each input and before each tick, ask until the answer is `None`, applying each action.
    pub fn next_action(&mut self, game: &Game) -> Option<Action> {
        if game.is_over() {
            self.queue.clear();
            return None;
        }
        self.notice_new_piece(game);
        while !self.queue.is_empty() {
            match self.queue.remove(0) {
                Action::HardDrop if !game.rules().hard_drop => return Some(Action::Turn),
                Action::HardDrop if self.guard > 0 => {}
                action => {
                    self.dropped_by_key = action == Action::HardDrop;
                    self.soft_drop.take_if(|_| action == Action::Hold && game.can_hold());
                    return Some(action);
                }
            }
        }
        let can_move = |dx, dy| game.grid().fits(game.piece(), game.falling().at.moved(dx, dy));
        let slide = self
            .sideways
            .last()
            .filter(|held| self.sliding && can_move(if held.action == Action::Left { -1 } else { 1 }, 0));
        slide
            .or(self.soft_drop.as_ref().filter(|_| self.plunging && can_move(0, -1)))
            .map(|held| held.action)
    }

    fn notice_new_piece(&mut self, game: &Game) {
        if self
            .pieces_seen
            .replace(game.pieces_locked())
            .is_some_and(|seen| seen < game.pieces_locked())
        {
            self.guard = if std::mem::take(&mut self.dropped_by_key) {
                0
            } else {
                MISDROP_GUARD_TICKS
            };
            // A soft drop has to be pressed again for the next piece.
            if self.soft_drop.take().is_some() {
                self.queue.retain(|&action| action != Action::SoftDrop);
            }
        }
    }
}

/// Whoever works a board on this machine.
pub enum Seat {
    Human(Controls),
    Cpu(Box<BotThread>),
}

impl Seat {
    /// A lone human has the solo keys; several have a set each, in order.
    pub fn for_players(players: &[Player], seed: u64) -> Vec<Seat> {
        let humans = players.iter().filter(|player| **player == Player::Human).count();
        let mut key_sets = if humans > 1 { 1.. } else { SOLO.. };
        let seat = |(index, player): (u64, &Player)| match player {
            Player::Cpu(level) => Seat::Cpu(Box::new(BotThread::new(*level, seed.wrapping_add(index)))),
            _ => Seat::Human(Controls::new(
                key_sets
                    .next()
                    .unwrap_or(SOLO)
                    .min(crate::app::settings::keys::KEY_SETS - 1),
            )),
        };
        (0..).zip(players).map(seat).collect()
    }

    pub fn controls(&mut self) -> Option<&mut Controls> {
        if let Seat::Human(controls) = self {
            Some(controls)
        } else {
            None
        }
    }

    /// See [`Controls::next_action`]. A computer player is asked only before a tick.
    pub fn next_action(&mut self, game: &Game) -> Option<Action> {
        match self {
            Seat::Human(controls) => controls.next_action(game),
            Seat::Cpu(_) if game.is_over() => None,
            Seat::Cpu(bot) => bot.next_action(game),
        }
    }
}

/// Shows the keys of the humans among `seats` at the bottom.
pub fn hint_seats<S: Screen>(page: &mut Page<S>, seats: &[Seat], rules: &Rules, ctx: &Context) {
    for seat in seats {
        match seat {
            Seat::Human(Controls { key_set: SOLO, .. }) => hint_keys(page, rules, ctx),
            Seat::Human(Controls { key_set, .. }) => {
                let keys = &ctx.settings.keys[*key_set];
                let moves = [Action::Turn, Action::Left, Action::SoftDrop, Action::Right]
                    .map(|action| first_name(keys, action));
                let drop = if rules.hard_drop {
                    first_name(keys, Action::HardDrop)
                } else {
                    ""
                };
                page.hint(
                    format!("{} {drop}", moves.concat().replace("Pad", "")).trim_end(),
                    tr!("P{}"; key_set),
                );
            }
            Seat::Cpu(_) => {}
        }
    }
}

/// Shows a lone player's keys at the bottom.
pub fn hint_keys<S: Screen>(page: &mut Page<S>, rules: &Rules, ctx: &Context) {
    let name = |action| first_name(&ctx.settings.keys[SOLO], action);
    let together = |first: &str, second: &str| {
        [first, second].join(if first.is_ascii() && !second.is_empty() {
            "/"
        } else {
            ""
        })
    };
    page.hint(&together(name(Action::Left), name(Action::Right)), tr!("Move"));
    let turns = together(
        name(Action::Turn),
        if rules.turn_back { name(Action::TurnBack) } else { "" },
    );
    page.hint(&turns, Command::Act(Action::Turn).title());
    for (action, allowed) in [
        (Action::SoftDrop, true),
        (Action::HardDrop, rules.hard_drop),
        (Action::Hold, rules.hold),
    ] {
        if allowed {
            page.hint(name(action), Command::Act(action).title());
        }
    }
}

fn first_name(keys: &KeySet, action: Action) -> &'static str {
    keys.first_key(Command::Act(action)).map_or("-", key_name)
}
