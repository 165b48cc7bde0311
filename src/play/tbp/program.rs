//! A running TBP bot, which is not trusted.
//!
//! The protocol has no clock, and real bots think and take memory for as long as they run.
//! So the process is paused except during its own thinking time, which also keeps a match fair.

use crate::blocks::Game;
use crate::blocks::bot::Plan;
use crate::blocks::bot::tbp::{Frontend, LINE_LIMIT, Reply, check_setup};
use crate::os::files;
use crate::os::job::Stop;
use crate::os::process::{Launch, LineKind, Process, Timeout};
use crate::os::transcript::Transcript;
use crate::text::Text;
use crate::tr;
use std::path::Path;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

/// For each of `info` and `ready`.
const SETUP_MILLIS: u32 = 5000;
/// For an answer to `suggest`, beyond the thinking time once more: some bots think only when asked.
const GRACE_MILLIS: u32 = 2000;
const QUIT_MILLIS: u32 = 500;
/// Between two looks at the stop flag, and before a bot that had no move yet is asked again.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

pub struct TbpProgram {
    process: Process,
    frontend: Frontend,
}

impl TbpProgram {
    /// Starts a bot in its own folder, and waits until it is ready for `game`.
    pub fn start(program: &Path, game: &Game, transcript: &Transcript, stop: &Stop) -> Result<TbpProgram, Text> {
        check_setup(game.setup())?;
        let program = files::absolute(program);
        let prepare = |command: &mut Command| {
            command.current_dir(program.parent().unwrap_or(&program));
        };
        let launch = Launch {
            program: &program,
            scratch: None,
            line_limit: LINE_LIMIT,
            classify: |line| Reply::parse(line).map_or(LineKind::Other, |_| LineKind::Reply),
            transcript,
        };
        let mut bot = TbpProgram {
            process: Process::start(&launch, &prepare)?,
            frontend: Frontend::default(),
        };
        let missing = |message: &str, cause: Text| tr!("sent no '{}': {}"; Text::plain(message), cause);
        bot.reply(SETUP_MILLIS, stop, |reply| matches!(reply, Reply::Info))
            .map_err(|cause| missing("info", cause))?;
        bot.process.send(Frontend::RULES.into());
        bot.reply(SETUP_MILLIS, stop, |reply| matches!(reply, Reply::Ready))
            .map_err(|cause| missing("ready", cause))?;
        bot.process.set_paused(true);
        Ok(bot)
    }

    /// Blocks for a move in `game`, which need not follow from the last. An error is the reason for a forfeit.
    /// After a `stop` the result means nothing.
    pub fn choose(&mut self, game: &Game, millis: u32, stop: &Stop) -> Result<Plan, Text> {
        self.process.set_paused(false);
        self.process.send(self.frontend.update(game));
        let thinking_ends = Instant::now() + Duration::from_millis(millis.into());
        while let Some(left) = thinking_ends.checked_duration_since(Instant::now())
            && !stop.is_requested()
        {
            thread::sleep(left.min(POLL_INTERVAL));
        }
        let patience = millis + GRACE_MILLIS;
        loop {
            self.process.send(Frontend::SUGGEST.into());
            let reply = self.reply(patience, stop, |reply| matches!(reply, Reply::Suggestion(_)))?;
            let is_overdue = thinking_ends.elapsed().as_millis() > patience.into() || stop.is_requested();
            if let Reply::Suggestion(moves) = reply
                && (!moves.is_empty() || is_overdue)
            {
                self.process.set_paused(true);
                return self.frontend.choose(game, &moves);
            }
            thread::sleep(POLL_INTERVAL);
        }
    }

    fn reply(&mut self, millis: u32, stop: &Stop, wanted: fn(&Reply) -> bool) -> Result<Reply, Text> {
        let parse = |line: &str| Reply::parse(line).filter(|reply| wanted(reply) || matches!(reply, Reply::Error(_)));
        match self.process.reply(Timeout { millis, stop }, parse)? {
            Reply::Error(reason) => Err(tr!("refuses to play: {}"; reason)),
            reply => Ok(reply),
        }
    }
}

impl Drop for TbpProgram {
    /// Gives the bot a moment to end by itself before it is killed.
    fn drop(&mut self) {
        self.process.set_paused(false);
        self.process.send(Frontend::QUIT.into());
        let _ = self.process.finish(Timeout {
            millis: QUIT_MILLIS,
            stop: &Stop::default(),
        });
    }
}
