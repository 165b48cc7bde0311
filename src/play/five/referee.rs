//! Gets one legal turn in time out of any computer player, or says why not.

use super::brain_program::BrainPlayer;
use super::time_limits::Limits;
use super::timed_engine::TimedEngine;
use super::{Fault, Turn, pole_program};
use crate::five::engine::Score;
use crate::five::match_game::{Action, MatchGame, Phase, Step};
use crate::os::files;
use crate::os::job::Stop;
use crate::os::transcript::Transcript;
use crate::play::player::Player;
use std::path::{Path, PathBuf};

/// The engine takes a draw when its chance is below the first figure, or late in a game below the second.
const DRAW_CHANCE: u8 = 35;
const LATE_DRAW_CHANCE: u8 = 56;
const LATE_STONES: usize = 40;

/// A computer player with what it keeps from move to move.
pub struct ComputerPlayer {
    kind: Kind,
    limits: Limits,
    transcript: Transcript,
}

enum Kind {
    Cpu { level: u8, engine: Box<TimedEngine> },
    Pole { program: PathBuf, has_moved: bool },
    Brain(BrainPlayer),
}

impl ComputerPlayer {
    /// Starts nothing yet. `None` for a human.
    pub fn new(player: &Player, limits: Limits, transcript: Transcript) -> Option<ComputerPlayer> {
        let kind = match player {
            Player::Human | Player::PacedCpu(..) => return None,
            &Player::Cpu(level) => Kind::Cpu {
                level,
                engine: Box::default(),
            },
            Player::Program(path) => {
                // Programs run in other folders than ours.
                let program = files::absolute(path);
                if is_brain(&program) {
                    Kind::Brain(BrainPlayer::new(program))
                } else {
                    Kind::Pole {
                        program,
                        has_moved: false,
                    }
                }
            }
        };
        Some(ComputerPlayer {
            kind,
            limits,
            transcript,
        })
    }

    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    /// Blocks until the player to act in the unfinished `game` has chosen. After a `stop` the result means nothing.
    pub fn choose(&mut self, game: &MatchGame, stop: &Stop) -> Result<Turn, Fault> {
        let (limits, transcript) = (&self.limits, &self.transcript);
        let mut grace_millis = limits.grace_millis;
        let mut setup_millis = 0;
        let mut would_draw = false;
        let (actions, millis) = match &mut self.kind {
            Kind::Cpu { level, engine } => {
                let (actions, analysis) =
                    engine.take_turn(game.game(), game.phase(), *level, limits.planned_millis(game), stop);
                // Before its choice in swap2, the score may be the opponent's.
                let own_analysis = analysis.filter(|_| game.phase() == Phase::Play);
                would_draw = own_analysis.is_some_and(|analysis| is_worth_a_draw(analysis.score, game));
                (actions, engine.last_millis())
            }
            Kind::Pole { program, has_moved } => {
                grace_millis = limits.pole_grace_millis;
                let mut result = pole_program::choose(program, game, limits, transcript, stop);
                if !*has_moved {
                    result = result.map_err(|fault| pole_program::hint_at_protocol(fault, program, stop));
                }
                let (cell, millis) = result?;
                *has_moved = true;
                (vec![Action::Place(cell)], millis)
            }
            Kind::Brain(brain) => {
                let answer = brain.choose(game, limits, transcript, stop)?;
                if game.clock().is_some() {
                    setup_millis = answer.setup_millis;
                }
                (answer.actions, answer.millis)
            }
        };
        let mut charged = millis.saturating_sub(setup_millis);
        // The grace covers the clock too, until the clock is empty.
        if let Some(left @ 1..) = game.millis_left(game.to_act(), 0)
            && charged <= left.saturating_add(grace_millis)
        {
            charged = charged.min(left);
        }
        Ok(Turn {
            steps: timed_steps(game, actions, charged),
            millis,
            would_draw,
        })
    }
}

/// The time goes on the turn's last step, which is its stone if it has one.
fn timed_steps(game: &MatchGame, actions: Vec<Action>, millis: u32) -> Vec<Step> {
    let seat = game.to_act();
    let untimed = |action| Step {
        seat,
        action,
        millis: 0,
    };
    let mut steps: Vec<Step> = actions.into_iter().map(untimed).collect();
    if let Some(last) = steps.last_mut() {
        last.millis = millis;
    }
    steps
}

fn is_worth_a_draw(score: Score, game: &MatchGame) -> bool {
    let is_late = game.game().moves().len() >= LATE_STONES;
    score.percent() < if is_late { LATE_DRAW_CHANCE } else { DRAW_CHANCE }
}

pub fn is_brain(program: &Path) -> bool {
    program
        .file_name()
        .is_some_and(|name| name.to_string_lossy().to_ascii_lowercase().starts_with("pbrain-"))
}
