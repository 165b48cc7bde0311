//! A run of games between the same two players, as the window plays it: the
//! computers think in the background and are polled, the wins add up, and the
//! starter alternates.

use super::Fault;
use super::referee::ComputerPlayer;
use super::time_limits::{GRACE_MILLIS, MAX_MOVE_MILLIS};
use super::timed_engine::millis_since;
use crate::five::board::{Cell, MAX_SIZE, MIN_SIZE, Rule, Side, USUAL_SIZE};
use crate::five::game::{Game, Move, Outcome};
use crate::five::psq::{self, Record};
use crate::os::files;
use crate::os::job::{Job, lock};
use crate::play::player::Player;
use crate::record::{Reader, Writer};
use crate::text::{Language, ParseError, Text};
use std::sync::{Arc, Mutex};
use std::time::Instant;

/// What is agreed before the first game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeriesOptions {
    /// O and X.
    pub players: [Player; 2],
    pub move_millis: u32,
    /// By how much a `pole.dat` program may overrun that.
    pub pole_grace_millis: u32,
    pub size: u8,
    pub rule: Rule,
}

impl Default for SeriesOptions {
    fn default() -> SeriesOptions {
        SeriesOptions {
            players: [Player::Human, Player::Cpu(3)],
            move_millis: 2000,
            pole_grace_millis: GRACE_MILLIS,
            size: USUAL_SIZE,
            rule: Rule::FiveOrMore,
        }
    }
}

impl SeriesOptions {
    const RULES: [&str; 2] = ["five-or-more", "exactly-five"];

    pub fn to_text(&self) -> String {
        self.write("five-terms").finish()
    }

    pub fn parse(text: &str) -> Result<SeriesOptions, ParseError> {
        let mut reader = Reader::new(text, "five-terms")?;
        let options = SeriesOptions::read(&mut reader)?;
        reader.finish()?;
        Ok(options)
    }

    fn write(&self, kind: &str) -> Writer {
        let mut writer = Writer::new(kind);
        for player in &self.players {
            let word = match player {
                // The next start may be from another folder.
                Player::Program(path) => files::absolute(path).display().to_string(),
                _ => player.word(),
            };
            writer.field("player", &word);
        }
        writer.field("move-ms", &self.move_millis);
        writer.field("pole-grace-ms", &self.pole_grace_millis);
        writer.field("size", &self.size);
        writer.field("rule", &SeriesOptions::RULES[self.rule as usize]);
        writer
    }

    fn read(reader: &mut Reader) -> Result<SeriesOptions, ParseError> {
        let mut player = || Player::parse(reader.field("player")?.as_ref()).ok_or_else(|| reader.unreadable());
        Ok(SeriesOptions {
            players: [player()?, player()?],
            move_millis: reader.number("move-ms", 0..=MAX_MOVE_MILLIS.into())? as u32,
            pole_grace_millis: match reader.optional("pole-grace-ms") {
                Some(millis) => reader.number_in(millis, 0..=MAX_MOVE_MILLIS.into())? as u32,
                None => GRACE_MILLIS,
            },
            size: reader.number("size", MIN_SIZE.into()..=MAX_SIZE.into())? as u8,
            rule: Rule::BOTH[reader.choice("rule", &SeriesOptions::RULES)?],
        })
    }
}

pub struct Series {
    options: SeriesOptions,
    game: Game,
    /// Without the present game, which an undo may still change.
    earlier_wins: [u32; 2],
    /// Shared with the job that thinks, so that an abandoned one ends before the next begins.
    computers: [Option<Arc<Mutex<ComputerPlayer>>>; 2],
    thinking: Option<Job<Result<Move, Fault>>>,
    fault: Option<Fault>,
    turn_start: Instant,
}

impl Series {
    pub fn new(options: SeriesOptions) -> Series {
        let computer = |player| {
            let computer = ComputerPlayer::new(player, options.pole_grace_millis)?;
            Some(Arc::new(Mutex::new(computer)))
        };
        Series {
            game: Game::new(options.size, options.rule, Side::O),
            earlier_wins: [0; 2],
            computers: options.players.each_ref().map(computer),
            thinking: None,
            fault: None,
            turn_start: Instant::now(),
            options,
        }
    }

    pub fn options(&self) -> &SeriesOptions {
        &self.options
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn name(&self, side: Side) -> Text {
        Player::name(&self.options.players[side as usize])
    }

    pub fn record(&self, language: Language) -> Record {
        Record {
            game: self.game.clone(),
            names: Side::BOTH.map(|side| self.name(side).get(language).into()),
        }
    }

    pub fn wins(&self, side: Side) -> u32 {
        let has_won = self.game.winner() == Some(side);
        self.earlier_wins[side as usize].saturating_add(has_won.into())
    }

    /// What went wrong with the player to move.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    pub fn is_human(&self, side: Side) -> bool {
        self.options.players[side as usize] == Player::Human
    }

    pub fn awaits_human(&self) -> bool {
        self.game.outcome().is_none() && self.is_human(self.game.to_move())
    }

    pub fn awaits_computer(&self) -> bool {
        self.game.outcome().is_none() && self.fault.is_none() && !self.is_human(self.game.to_move())
    }

    /// Sets the computer thinking if it is its turn.
    pub fn think(&mut self) {
        if let Some(computer) = self.computers[self.game.to_move() as usize].clone()
            && self.awaits_computer()
            && self.thinking.is_none()
        {
            let game = self.game.clone();
            let millis = self.options.move_millis;
            self.thinking = Some(Job::spawn(move |stop| lock(&computer).choose(&game, millis, stop)));
        }
    }

    /// Whether the computer has just moved, or failed to.
    pub fn poll(&mut self) -> bool {
        let Some(result) = self.thinking.as_mut().and_then(Job::poll) else {
            return false;
        };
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
        self.thinking = None;
        self.fault = None;
        self.turn_start = Instant::now();
    }

    /// A human's move; false if it is not allowed.
    pub fn place(&mut self, cell: Cell) -> bool {
        let allowed = self.awaits_human() && self.game.legal(cell.x.into(), cell.y.into()).is_ok();
        if allowed {
            self.game.play(Move {
                cell,
                millis: millis_since(self.turn_start),
            });
            self.begin_turn();
        }
        allowed
    }

    /// The human to move gives up, or else the human who waits. False if there is none, or no game.
    pub fn resign(&mut self) -> bool {
        if self.game.outcome().is_some() {
            return false;
        }
        let to_move = self.game.to_move();
        let loser = [to_move, to_move.other()].into_iter().find(|&side| self.is_human(side));
        let Some(loser) = loser else {
            return false;
        };
        self.game.concede(loser);
        self.begin_turn();
        true
    }

    /// Takes back a resignation, or else the last move of a human with all that followed.
    pub fn undo(&mut self) -> bool {
        let moves = self.game.moves();
        let unresigned = self.game.after(moves.len());
        let by_human = |step: &Move| self.game.board().get(step.cell).is_some_and(|side| self.is_human(side));
        let was_resigned = unresigned != self.game && self.fault.is_none();
        if was_resigned {
            self.game = unresigned;
        } else if let Some(index) = moves.iter().rposition(by_human) {
            self.game = self.game.after(index);
        } else {
            return false;
        }
        self.begin_turn();
        true
    }

    pub fn next_game(&mut self) {
        self.earlier_wins = Side::BOTH.map(|side| self.wins(side));
        self.game = Game::new(self.options.size, self.options.rule, self.game.starter().other());
        self.begin_turn();
    }

    /// Ends the programs in the background, since a brain may take a moment to exit.
    pub fn end_programs(&mut self) {
        self.thinking = None;
        let computers = std::mem::take(&mut self.computers);
        Job::spawn(move |_| drop(computers));
    }

    pub fn to_text(&self) -> String {
        let mut writer = self.options.write("five-game");
        for wins in &self.earlier_wins {
            writer.field("wins", wins);
        }
        writer.field("starter", &self.game.starter().number());
        for Move { cell, millis } in self.game.moves() {
            writer.field("move", &format!("{},{},{millis}", cell.x + 1, cell.y + 1));
        }
        if let Some(Outcome::Conceded(winner)) = self.game.outcome() {
            writer.field("conceded", &winner.other().number());
        }
        // Without a last line, a file that was cut short would pass for an earlier position.
        writer.field("moves", &self.game.moves().len());
        writer.finish()
    }

    pub fn parse(text: &str) -> Result<Series, ParseError> {
        let mut reader = Reader::new(text, "five-game")?;
        let mut series = Series::new(SeriesOptions::read(&mut reader)?);
        for wins in &mut series.earlier_wins {
            *wins = reader.number("wins", 0..=u32::MAX.into())? as u32;
        }
        let starter = Side::BOTH[reader.choice("starter", &["1", "2"])?];
        let game = &mut series.game;
        *game = Game::new(series.options.size, series.options.rule, starter);
        while let Some(line) = reader.optional("move") {
            game.play(psq::read_move(game, line).map_err(|cause| reader.error(cause))?);
        }
        if let Some(loser) = reader.optional("conceded") {
            game.concede(Side::BOTH[reader.number_in(loser, 1..=2)? as usize - 1]);
        }
        let count = game.moves().len() as u64;
        reader.number("moves", count..=count)?;
        reader.finish()?;
        Ok(series)
    }
}
