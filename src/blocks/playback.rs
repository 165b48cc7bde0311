//! Plays a replay again, a tick at a time or by jumps.

use super::game::{Event, Game};
use super::replay::Replay;
use super::stream::{Cursor, GameInput};

/// The boards are kept this often, so that a jump never plays more than a minute.
const TICKS_PER_SNAPSHOT: u32 = 60 * crate::game_loop::TICKS_PER_SECOND;

pub struct Playback {
    replay: Replay,
    now: Snapshot,
    snapshots: Vec<Snapshot>,
}

#[derive(Clone)]
struct Snapshot {
    tick: u32,
    games: Vec<Game>,
    cursors: Vec<Cursor>,
}

impl Playback {
    /// Plays the replay through once, which takes as long as reading it, so that every jump is quick.
    pub fn new(replay: Replay) -> Playback {
        let count = replay.boards.len();
        let games = vec![Game::new(replay.setup().clone()); count];
        let now = Snapshot {
            tick: 0,
            games,
            cursors: vec![Cursor::default(); count],
        };
        let mut playback = Playback {
            replay,
            snapshots: vec![now.clone()],
            now,
        };
        for minute in 1..=playback.length() / TICKS_PER_SNAPSHOT {
            playback.seek(minute * TICKS_PER_SNAPSHOT);
            playback.snapshots.push(playback.now.clone());
        }
        playback.seek(0);
        playback
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn games(&self) -> &[Game] {
        &self.now.games
    }

    pub fn tick(&self) -> u32 {
        self.now.tick
    }

    /// One more than the last tick, for the actions that follow it.
    pub fn length(&self) -> u32 {
        let ticks = self.replay.boards.iter().map(|board| board.game().ticks());
        ticks.max().unwrap_or(0) + 1
    }

    /// Plays each board up to and including its next tick.
    pub fn advance(&mut self, on_event: &mut dyn FnMut(usize, &Game, Event)) {
        let Snapshot { tick, games, cursors } = &mut self.now;
        for (index, (game, cursor)) in games.iter_mut().zip(cursors).enumerate() {
            while let Some(input) = self.replay.boards[index].stream().next(cursor) {
                if let Some(event) = game.apply(input) {
                    on_event(index, game, event);
                }
                if input == GameInput::Tick {
                    break;
                }
            }
        }
        *tick += 1;
    }

    pub fn seek(&mut self, tick: u32) {
        let tick = tick.min(self.length());
        let nearest = &self.snapshots[((tick / TICKS_PER_SNAPSHOT) as usize).min(self.snapshots.len() - 1)];
        if !(nearest.tick..=tick).contains(&self.now.tick) {
            self.now = nearest.clone();
        }
        while self.now.tick < tick {
            self.advance(&mut |_, _, _| {});
        }
    }
}
