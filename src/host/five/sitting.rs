//! A run of games between the same two players, as the window plays it: the
//! computers think in the background and are polled, the wins add up, and the
//! starter alternates.

use super::referee::{self, Contestant, MAX_MOVE_MILLIS};
use super::thinker::millis_since;
use super::{Fault, lock};
use crate::five::board::{Cell, Rule, Side, USUAL_SIZE};
use crate::five::game::{Game, Move};
use crate::five::psq::{self, Record};
use crate::host::job::Job;
use crate::host::player::Player;
use crate::text::{Language, ParseError, Text, numbered_lines};
use crate::tr;
use std::sync::{Arc, Mutex};
use std::time::Instant;

/// What is agreed before the first game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    /// O and X.
    pub players: [Player; 2],
    pub move_millis: u32,
    pub size: u8,
    pub rule: Rule,
}

impl Default for Terms {
    fn default() -> Terms {
        Terms { players: [Player::Human, Player::Cpu(3)], move_millis: 2000, size: USUAL_SIZE, rule: Rule::FiveOrMore }
    }
}

pub struct Sitting {
    terms: Terms,
    game: Game,
    /// Without the present game, which an undo may still change.
    earlier_wins: [u32; 2],
    /// Shared with the job that thinks, so that an abandoned one ends before the next begins.
    contestants: [Option<Arc<Mutex<Contestant>>>; 2],
    thinking: Option<Job<Result<Move, Fault>>>,
    fault: Option<Fault>,
    turn_start: Instant,
}

impl Sitting {
    pub fn new(terms: Terms) -> Sitting {
        Sitting {
            game: Game::new(terms.size, terms.rule, Side::O),
            earlier_wins: [0; 2],
            contestants: terms.players.each_ref().map(|player| Some(Arc::new(Mutex::new(Contestant::new(player)?)))),
            thinking: None,
            fault: None,
            turn_start: Instant::now(),
            terms,
        }
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn name(&self, side: Side) -> Text {
        referee::name(&self.terms.players[side as usize])
    }

    pub fn record(&self, language: Language) -> Record {
        Record { game: self.game.clone(), names: [Side::O, Side::X].map(|side| self.name(side).get(language).into()) }
    }

    pub fn wins(&self, side: Side) -> u32 {
        self.earlier_wins[side as usize].saturating_add((self.game.winner() == Some(side)).into())
    }

    /// What went wrong with the player to move.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    pub fn is_human(&self, side: Side) -> bool {
        self.terms.players[side as usize] == Player::Human
    }

    pub fn awaits_human(&self) -> bool {
        self.game.outcome().is_none() && self.is_human(self.game.to_move())
    }

    pub fn awaits_computer(&self) -> bool {
        self.game.outcome().is_none() && self.fault.is_none() && !self.is_human(self.game.to_move())
    }

    /// Sets the computer thinking if it is its turn.
    pub fn think(&mut self) {
        if let Some(contestant) = self.contestants[self.game.to_move() as usize].clone()
            && self.awaits_computer()
            && self.thinking.is_none()
        {
            let (game, millis) = (self.game.clone(), self.terms.move_millis);
            self.thinking = Some(Job::spawn(move |stop| lock(&contestant).choose(&game, millis, stop)));
        }
    }

    /// Whether the computer has just moved, or failed to.
    pub fn poll(&mut self) -> bool {
        let Some(result) = self.thinking.as_mut().and_then(Job::poll) else { return false };
        self.begin_turn();
        match result {
            Ok(step) => self.game.play(step),
            Err(fault) => {
                if matches!(fault, Fault::Forfeit(_)) {
                    self.game.concede(self.game.to_move());
                }
                self.fault = Some(fault);
            }
        }
        true
    }

    fn begin_turn(&mut self) {
        (self.thinking, self.fault, self.turn_start) = (None, None, Instant::now());
    }

    /// A human's move; false if it is not allowed.
    pub fn place(&mut self, cell: Cell) -> bool {
        let allowed = self.awaits_human() && self.game.legal(cell.x.into(), cell.y.into()).is_ok();
        if allowed {
            self.game.play(Move { cell, millis: millis_since(self.turn_start) });
            self.begin_turn();
        }
        allowed
    }

    /// The human to move gives up, or else the human who waits. False if there is none, or no game.
    pub fn resign(&mut self) -> bool {
        let to_move = self.game.to_move();
        let loser = [to_move, to_move.other()].into_iter().find(|&side| self.is_human(side));
        let Some(loser) = loser.filter(|_| self.game.outcome().is_none()) else { return false };
        self.game.concede(loser);
        self.begin_turn();
        true
    }

    /// Takes back a resignation, or else the last move of a human with all that followed.
    pub fn undo(&mut self) -> bool {
        let moves = self.game.moves();
        let unresigned = self.game.after(moves.len());
        let by_human = |step: &Move| self.game.board().get(step.cell).is_some_and(|side| self.is_human(side));
        self.game = match moves.iter().rposition(by_human) {
            _ if unresigned != self.game && self.fault.is_none() => unresigned,
            Some(index) => self.game.after(index),
            None => return false,
        };
        self.begin_turn();
        true
    }

    pub fn next_game(&mut self) {
        self.earlier_wins = [Side::O, Side::X].map(|side| self.wins(side));
        self.game = Game::new(self.terms.size, self.terms.rule, self.game.starter().other());
        self.begin_turn();
    }

    /// Ends the programs in the background, since a brain may take a moment to exit.
    pub fn dismiss(&mut self) {
        self.thinking = None;
        let contestants = std::mem::take(&mut self.contestants);
        Job::spawn(move |_| drop(contestants));
    }

    /// Five `name value` lines, then the present game as `.psq`.
    pub fn write(&self) -> String {
        let [o, x] = self.terms.players.each_ref().map(|player| match player {
            Player::Human => "_".into(),
            Player::Cpu(level) => format!("cpu:{level}"),
            // The next start may be from another folder.
            Player::Program(path) => std::path::absolute(path).unwrap_or_default().to_string_lossy().replace('\n', "?"),
        });
        let ([o_wins, x_wins], millis, rule) = (self.earlier_wins, self.terms.move_millis, self.terms.rule as u8);
        let game = psq::write(&self.record(Language::English));
        format!("o {o}\nx {x}\nwins {o_wins}:{x_wins}\nmove-ms {millis}\nrule {rule}\n{game}")
    }

    pub fn parse(text: &str) -> Result<Sitting, ParseError> {
        let mut lines = numbered_lines(text).map(|(_, line)| line);
        let mut value = |name: &str| lines.next()?.strip_prefix(name)?.strip_prefix(' ');
        let damaged = |line| ParseError::new(line, 1, tr!("damaged line", "poškozený řádek", "poškodený riadok"));
        let o = value("o").and_then(|word| Player::parse(word.as_ref())).ok_or(damaged(1))?;
        let x = value("x").and_then(|word| Player::parse(word.as_ref())).ok_or(damaged(2))?;
        let wins = value("wins").and_then(|wins| wins.split_once(':'));
        let earlier_wins = wins.and_then(|(o, x)| Some([o.parse().ok()?, x.parse().ok()?])).ok_or(damaged(3))?;
        let millis = value("move-ms").and_then(|millis| millis.parse().ok());
        let move_millis = millis.filter(|&millis| millis <= MAX_MOVE_MILLIS).ok_or(damaged(4))?;
        let rule = value("rule").and_then(|rule| Rule::numbered(rule.parse().ok()?)).ok_or(damaged(5))?;
        // Blank lines stand for the five above, to keep the line numbers of errors right.
        let rest = lines.fold("\n".repeat(5), |rest, line| rest + line + "\n");
        let game = psq::parse_under(&rest, rule)?.game;
        let terms = Terms { players: [o, x], move_millis, size: game.board().size(), rule };
        Ok(Sitting { game, earlier_wins, ..Sitting::new(terms) })
    }
}
