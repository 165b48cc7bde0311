//! A TBP bot at the controls of a board that runs in real time. Our driver presses the keys for it.

use super::THINK_MILLIS;
use super::program::TbpProgram;
use crate::blocks::bot::{Driver, Plan, Turn};
use crate::blocks::{Action, Game};
use crate::os::job::Job;
use crate::os::transcript::Transcript;
use crate::play::player::Player;
use crate::text::Text;
use crate::{join, tr};
use std::path::PathBuf;

/// How much of a program's stderr a notice has room for.
const QUOTED_ERROR_LINES: usize = 2;
const QUOTED_CHARS: usize = 140;

/// The program comes back with its move, so a program at fault is ended on the job's thread.
type Answer = Result<(TbpProgram, Plan), Text>;

/// Plays one game.
pub struct ProgramThread {
    path: PathBuf,
    driver: Driver,
    /// The running program, between two questions.
    idle: Option<TbpProgram>,
    /// The number of pieces locked when it was asked, and its answer to come.
    thinking: Option<(u32, Job<Answer>)>,
    /// Its last answer, likewise.
    wish: Option<(u32, Plan)>,
    fault: Option<Text>,
    transcript: Transcript,
}

impl ProgramThread {
    /// The program starts with the first piece.
    pub fn new(path: PathBuf) -> ProgramThread {
        ProgramThread {
            path,
            driver: Driver::for_program(),
            idle: None,
            thinking: None,
            wish: None,
            fault: None,
            transcript: Transcript::default(),
        }
    }

    /// As [`BotThread::next_action`](crate::play::bot_thread::BotThread::next_action).
    pub fn next_action(&mut self, game: &Game) -> Option<Action> {
        let piece = game.pieces_locked();
        if let Some((asked_at, job)) = &mut self.thinking
            && let Some(answer) = job.poll()
        {
            match answer {
                Ok((program, plan)) => {
                    self.wish = Some((*asked_at, plan));
                    self.idle = Some(program);
                }
                Err(reason) => self.fault = Some(reason),
            }
            self.thinking = None;
        }
        if self.fault.is_some() {
            return None;
        }
        if let Turn::Press(action) = self.driver.turn(game) {
            return Some(action);
        }
        match self.wish {
            // Gravity can take the move out of reach, which is no fault of the bot's.
            Some((asked_at, wish)) if asked_at == piece => self.driver.accept_nearest(game, wish),
            _ if self.thinking.is_none() => self.ask(game),
            _ => {}
        }
        None
    }

    /// Once the program has forfeited: its name, the reason and its last lines of stderr.
    pub fn forfeit(&self) -> Option<Text> {
        let reason = self.fault.as_ref()?;
        let mut notice = tr!("{} forfeits: {}"; Player::Program(self.path.clone()).name(), reason);
        let lines = self.transcript.error_lines();
        for line in &lines[lines.len().saturating_sub(QUOTED_ERROR_LINES)..] {
            notice = join!("{} · {}"; notice, line.chars().take(QUOTED_CHARS).collect::<String>());
        }
        Some(notice)
    }

    fn ask(&mut self, game: &Game) {
        let (running, path, game) = (self.idle.take(), self.path.clone(), game.clone());
        let piece = game.pieces_locked();
        let transcript = self.transcript.clone();
        let job = Job::spawn(move |stop| {
            let mut program = match running {
                Some(program) => program,
                None => TbpProgram::start(&path, &game, &transcript, stop)?,
            };
            let plan = program.choose(&game, THINK_MILLIS, stop)?;
            Ok((program, plan))
        });
        self.thinking = Some((piece, job));
    }
}

impl Drop for ProgramThread {
    /// Ending a program takes a moment, which the loop cannot spare.
    fn drop(&mut self) {
        let leftovers = (self.idle.take(), self.thinking.take());
        Job::spawn(move |_| drop(leftovers));
    }
}
