//! Whoever plays a board of a match on this machine: a person, our computer player or a program.

use crate::app::blocks::controls::Controls;
use crate::app::settings::keys::{KEY_SETS, SOLO};
use crate::blocks::{Action, Game};
use crate::play::bot_thread::BotThread;
use crate::play::player::Player;
use crate::play::tbp::ProgramThread;

pub enum Controller {
    Human(Controls),
    Cpu(Box<BotThread>),
    Program(Box<ProgramThread>),
}

impl Controller {
    /// A lone human has the solo keys; several have a set each, in order.
    pub fn for_players(players: &[Player], seed: u64) -> Vec<Controller> {
        let humans = players.iter().filter(|player| **player == Player::Human).count();
        let mut key_set = if humans > 1 { SOLO + 1 } else { SOLO };
        let mut controllers = Vec::new();
        for (index, player) in players.iter().enumerate() {
            if let Some(level) = player.block_level() {
                let bot = BotThread::new(level, seed.wrapping_add(index as u64));
                controllers.push(Controller::Cpu(Box::new(bot)));
            } else if let Player::Program(path) = player {
                controllers.push(Controller::Program(Box::new(ProgramThread::new(path.clone()))));
            } else {
                controllers.push(Controller::Human(Controls::new(key_set.min(KEY_SETS - 1))));
                key_set += 1;
            }
        }
        controllers
    }

    pub fn controls(&mut self) -> Option<&mut Controls> {
        match self {
            Controller::Human(controls) => Some(controls),
            Controller::Cpu(_) | Controller::Program(_) => None,
        }
    }

    /// See [`Controls::next_action`]. A computer player is asked only before a tick.
    pub fn next_action(&mut self, game: &Game) -> Option<Action> {
        match self {
            Controller::Human(controls) => controls.next_action(game),
            _ if game.is_over() => None,
            Controller::Program(program) => program.next_action(game),
            Controller::Cpu(bot) => bot.next_action(game),
        }
    }
}
