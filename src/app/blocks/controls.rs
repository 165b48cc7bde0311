//! From keys to actions: our own key repeat, and the guards against drops that nobody meant.

use crate::app::settings::delay::{self, PARTS_PER_TICK, Remainder};
use crate::app::settings::keys::Command;
use crate::app::settings::values::Settings;
use crate::blocks::{Action, Game};
use crate::input::{Input, Key};

/// After a piece locks by itself, a hard drop this soon was meant for that piece.
const MISDROP_GUARD_TICKS: u32 = 10;

/// A key that repeats while it is held.
#[derive(Clone, Copy)]
struct Held {
    key: Key,
    action: Action,
    /// Parts of a tick until it next acts.
    wait: i32,
    /// It is repeating at a rate of 0, which takes the piece as far as it goes at once.
    is_instant: bool,
}

impl Held {
    /// Queues the steps that are due, one for every `rate` milliseconds.
    fn repeat(&mut self, rate: u32, queue: &mut Vec<Action>) {
        self.is_instant = self.wait <= 0 && rate == 0;
        while self.wait <= 0 && rate > 0 {
            queue.push(self.action.repeated());
            self.wait += delay::parts_of(rate);
        }
        self.wait = self.wait.max(0);
    }

    fn wait_for(&mut self, parts: i32) {
        self.wait = parts;
        self.is_instant = false;
    }
}

/// One human's keys.
#[derive(Default)]
pub struct Controls {
    pub key_set: usize,
    /// The last one pressed is the one that moves.
    sideways: Vec<Held>,
    soft_drop: Option<Held>,
    queue: Vec<Action>,
    /// How many pieces had locked when an action was last asked for.
    pieces_seen: Option<u32>,
    /// The last action was a hard drop, so the lock that follows is no surprise.
    hard_dropped: bool,
    /// The ticks for which hard drops are still ignored.
    misdrop_guard: u32,
    /// These two are the settings as they were at the last press.
    cut_delay: u32,
    keeps_soft_drop: bool,
    repeat_delay_remainder: Remainder,
    cut_delay_remainder: Remainder,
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
                if let Some(Command::Act(action)) = settings.keys[self.key_set].command(key) {
                    self.key_down(key, action, settings);
                    return true;
                }
            }
            Input::KeyUp(key) => self.key_up(key, settings),
            Input::FocusLost => self.release(),
            _ => {}
        }
        false
    }

    fn key_down(&mut self, key: Key, action: Action, settings: &Settings) {
        self.cut_delay = settings.cut_delay;
        self.keeps_soft_drop = settings.keeps_soft_drop;
        self.queue.push(action);
        match action {
            Action::Left | Action::Right => {
                self.sideways.retain(|held| held.key != key);
                self.sideways.push(Held {
                    key,
                    action,
                    wait: self
                        .repeat_delay_remainder
                        .round(settings.repeat_delay)
                        .max(PARTS_PER_TICK),
                    is_instant: false,
                });
            }
            Action::SoftDrop => {
                self.soft_drop = Some(Held {
                    key,
                    action,
                    wait: delay::parts_of(settings.soft_drop),
                    is_instant: settings.soft_drop == 0,
                });
            }
            _ => {}
        }
    }

    fn key_up(&mut self, key: Key, settings: &Settings) {
        if self.soft_drop.is_some_and(|held| held.key == key) {
            self.soft_drop = None;
        }
        let was_moving = self.sideways.last().is_some_and(|held| held.key == key);
        self.sideways.retain(|held| held.key != key);
        // The direction that is still held has gone on charging, and takes over at once.
        if was_moving && let Some(resumed) = self.sideways.last_mut() {
            resumed.repeat(settings.repeat_rate, &mut self.queue);
        }
    }

    /// For a countdown or a pause: a press does nothing, but a left or right that is held is charged.
    pub fn note_held_keys(&mut self, input: &Input, settings: &Settings) {
        self.handle(input, settings);
        self.queue.clear();
        self.soft_drop = None;
        for held in &mut self.sideways {
            held.wait_for(PARTS_PER_TICK);
        }
    }

    /// Forgets the held keys, for when their release may have gone to another screen.
    pub fn release(&mut self) {
        *self = Controls::new(self.key_set);
    }

    /// Whether a key that repeats is held.
    pub fn is_repeating(&self) -> bool {
        !self.sideways.is_empty() || self.soft_drop.is_some()
    }

    pub fn tick(&mut self, settings: &Settings) {
        self.misdrop_guard = self.misdrop_guard.saturating_sub(1);
        if let Some((moving, overridden)) = self.sideways.split_last_mut() {
            for held in overridden {
                held.wait_for((held.wait - PARTS_PER_TICK).max(0));
            }
            moving.wait -= PARTS_PER_TICK;
            moving.repeat(settings.repeat_rate, &mut self.queue);
        }
        if let Some(held) = &mut self.soft_drop {
            held.wait -= PARTS_PER_TICK;
            held.repeat(settings.soft_drop, &mut self.queue);
        }
    }

    /// After each input and before each tick, ask until the answer is `None`, applying each action.
    pub fn next_action(&mut self, game: &Game) -> Option<Action> {
        if game.is_over() {
            self.queue.clear();
            return None;
        }
        self.notice_new_piece(game);
        while !self.queue.is_empty() {
            let action = self.queue.remove(0);
            match action {
                Action::HardDrop if !game.rules().hard_drop => return Some(Action::Turn),
                Action::HardDrop if self.misdrop_guard > 0 => continue,
                // A hold brings another piece, for which a soft drop has to be pressed again.
                Action::Hold if game.can_hold() && !self.keeps_soft_drop => self.soft_drop = None,
                _ => {}
            }
            self.hard_dropped = action == Action::HardDrop;
            return Some(action);
        }
        self.instant_repeat(game)
    }

    /// One more step for a key that repeats at once, as long as the piece has room.
    fn instant_repeat(&self, game: &Game) -> Option<Action> {
        let can_move = |dx, dy| game.grid().fits(game.piece(), game.falling().at.moved(dx, dy));
        if let Some(held) = self.sideways.last()
            && held.is_instant
        {
            let dx = if held.action == Action::Left { -1 } else { 1 };
            if can_move(dx, 0) {
                return Some(held.action.repeated());
            }
        }
        if let Some(held) = self.soft_drop
            && held.is_instant
            && can_move(0, -1)
        {
            return Some(held.action);
        }
        None
    }

    fn notice_new_piece(&mut self, game: &Game) {
        let is_new = self.pieces_seen.is_some_and(|seen| seen < game.pieces_locked());
        self.pieces_seen = Some(game.pieces_locked());
        if !is_new {
            return;
        }
        self.misdrop_guard = if self.hard_dropped { 0 } else { MISDROP_GUARD_TICKS };
        self.hard_dropped = false;
        if self.soft_drop.is_some() {
            self.queue.retain(|&action| action != Action::SoftDrop);
            self.soft_drop.take_if(|_| !self.keeps_soft_drop);
        }
        let cut = self.cut_delay_remainder.round(self.cut_delay);
        if cut > 0 {
            self.queue
                .retain(|action| !matches!(action, Action::RepeatLeft | Action::RepeatRight));
            for held in &mut self.sideways {
                held.wait_for(held.wait.max(cut));
            }
        }
    }
}
