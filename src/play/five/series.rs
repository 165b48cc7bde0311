//! A run of games between the same two players, as the window plays it: the
//! computers think in the background and are polled, the clocks run, the wins
//! add up, and the starter alternates. Each game is a [`MatchGame`].

use super::referee::ComputerPlayer;
pub use super::series_options::SeriesOptions;
use super::time_limits::{GRACE_MILLIS, Limits, USUAL_MEMORY};
use super::timed_engine::millis_since;
use super::{Fault, Turn};
use crate::five::board::Side;
use crate::five::game::{Game, Move};
use crate::five::gomocup;
use crate::five::match_game::{Action, MatchGame, Seat, Step};
use crate::five::psq::{self, Record};
use crate::os::job::{Job, lock};
use crate::os::transcript::Transcript;
use crate::play::player::Player;
use crate::record::Reader;
use crate::text::{Language, ParseError, Text};
use std::sync::{Arc, Mutex};
use std::time::Instant;

/// Its arrays are by [`Seat`]. Its methods take a [`Side`], and mean the player who has that side now.
pub struct Series {
    options: SeriesOptions,
    present: MatchGame,
    /// Without the present game, which an undo may still change.
    earlier_wins: [u32; 2],
    /// Shared with the job that thinks, so that an abandoned one ends before the next begins.
    computers: [Option<Arc<Mutex<ComputerPlayer>>>; 2],
    transcripts: [Transcript; 2],
    would_draw: [bool; 2],
    thinking: Option<Job<Result<Turn, Fault>>>,
    fault: Option<Fault>,
    /// What the present turn had taken when the clock was last stopped.
    earlier_millis: u32,
    /// `None` while the clock is stopped.
    running_since: Option<Instant>,
}

impl Series {
    pub fn new(options: SeriesOptions) -> Series {
        let start = Game::new(options.size, options.rule, Side::O);
        Series::starting_from(options, start)
    }

    /// A series whose first game goes on from `start`, which has the size and the rule of `options`.
    pub fn starting_from(options: SeriesOptions, start: Game) -> Series {
        let limits = Limits {
            move_millis: options.move_millis,
            grace_millis: GRACE_MILLIS,
            pole_grace_millis: options.pole_grace_millis,
            memory: USUAL_MEMORY,
        };
        let transcripts: [Transcript; 2] = Default::default();
        let computer = |index: usize| {
            let computer = ComputerPlayer::new(&options.players[index], limits, transcripts[index].clone())?;
            Some(Arc::new(Mutex::new(computer)))
        };
        Series {
            present: MatchGame::new(start, options.swap2, options.clock),
            earlier_wins: [0; 2],
            computers: [computer(0), computer(1)],
            transcripts,
            would_draw: [false; 2],
            thinking: None,
            fault: None,
            earlier_millis: 0,
            running_since: Some(Instant::now()),
            options,
        }
    }

    pub fn options(&self) -> &SeriesOptions {
        &self.options
    }

    pub fn game(&self) -> &Game {
        self.present.game()
    }

    /// For the phase of swap2, an offer of a draw, and what is allowed now.
    pub fn match_game(&self) -> &MatchGame {
        &self.present
    }

    /// The side of the player whose turn it is. In swap2's opening the next stone may be the other side's.
    pub fn to_act(&self) -> Side {
        self.present.side_of(self.present.to_act())
    }

    fn index(&self, side: Side) -> usize {
        self.present.seat_of(side) as usize
    }

    pub fn player(&self, side: Side) -> &Player {
        &self.options.players[self.index(side)]
    }

    pub fn name(&self, side: Side) -> Text {
        self.options.name(self.present.seat_of(side))
    }

    pub fn record(&self, language: Language) -> Record {
        Record {
            game: self.game().clone(),
            names: Side::BOTH.map(|side| self.name(side).get(language).into()),
        }
    }

    pub fn wins(&self, side: Side) -> u32 {
        let has_won = self.game().winner() == Some(side);
        self.earlier_wins[self.index(side)].saturating_add(has_won.into())
    }

    /// What the player's clock shows now; `None` without clocks.
    pub fn millis_left(&self, side: Side) -> Option<u32> {
        let seat = self.present.seat_of(side);
        self.present.millis_left(seat, self.turn_millis())
    }

    fn turn_millis(&self) -> u32 {
        let running = self.running_since.map_or(0, millis_since);
        self.earlier_millis.saturating_add(running)
    }

    /// A brain's latest `MESSAGE`, even while it thinks.
    pub fn message(&self, side: Side) -> Option<String> {
        gomocup::message(&self.transcripts[self.index(side)].remark()).map(str::to_owned)
    }

    /// What went wrong with the player to act.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// The last lines of stderr from the program at fault.
    pub fn error_lines(&self) -> Vec<String> {
        match self.fault {
            Some(_) => self.transcripts[self.present.to_act() as usize].error_lines(),
            None => Vec::new(),
        }
    }

    pub fn is_human(&self, side: Side) -> bool {
        *self.player(side) == Player::Human
    }

    pub fn awaits_human(&self) -> bool {
        !self.present.is_over() && self.is_human(self.to_act())
    }

    pub fn awaits_computer(&self) -> bool {
        !self.present.is_over() && self.fault.is_none() && !self.is_human(self.to_act())
    }

    /// Sets the computer thinking if it is its turn.
    pub fn think(&mut self) {
        if let Some(computer) = self.computers[self.present.to_act() as usize].clone()
            && self.awaits_computer()
            && self.thinking.is_none()
        {
            let game = self.present.clone();
            self.thinking = Some(Job::spawn(move |stop| lock(&computer).choose(&game, stop)));
        }
    }

    /// Whether the computer has just moved or failed to, or a human's clock has just run out.
    pub fn poll(&mut self) -> bool {
        let seat = self.present.to_act();
        if self.awaits_human() && self.millis_left(self.to_act()) == Some(0) {
            return self.apply(seat, Action::RunOutOfTime);
        }
        let Some(result) = self.thinking.as_mut().and_then(Job::poll) else {
            return false;
        };
        self.begin_turn();
        let played = result.and_then(|turn| {
            self.would_draw[seat as usize] = turn.would_draw;
            turn.play(&mut self.present)
        });
        if let Err(fault) = played {
            if matches!(fault, Fault::Forfeit(_)) {
                self.apply(seat, Action::Forfeit);
            }
            self.fault = Some(fault);
        }
        true
    }

    /// Starts the time of the player to act anew.
    fn begin_turn(&mut self) {
        self.thinking = None;
        self.fault = None;
        self.earlier_millis = 0;
        self.running_since = Some(Instant::now());
    }

    /// It stands until [`restart_clock`](Series::restart_clock) or the next turn.
    pub fn stop_clock(&mut self) {
        self.earlier_millis = self.turn_millis();
        self.running_since = None;
    }

    pub fn restart_clock(&mut self) {
        self.running_since.get_or_insert_with(Instant::now);
    }

    fn apply(&mut self, seat: Seat, action: Action) -> bool {
        let millis = self.turn_millis();
        let is_applied = self.present.apply(Step { seat, action, millis }).is_ok();
        // An offer and its refusal leave the turn running.
        let is_talk = matches!(action, Action::OfferDraw | Action::DeclineDraw) && !self.present.is_over();
        if is_applied && !is_talk {
            self.begin_turn();
        }
        is_applied
    }

    /// An action by the human who has `side`; false if it is not allowed. A computer answers an offer at once.
    pub fn act(&mut self, side: Side, action: Action) -> bool {
        let seat = self.present.seat_of(side);
        if !self.is_human(side) || !self.apply(seat, action) {
            return false;
        }
        if action == Action::Undo {
            self.would_draw = [false; 2];
        }
        if self.present.draw_offer() == Some(seat) && !self.is_human(self.present.side_of(seat.other())) {
            let accepts = self.would_draw[seat.other() as usize];
            self.apply(
                seat.other(),
                if accepts {
                    Action::OfferDraw
                } else {
                    Action::DeclineDraw
                },
            );
        }
        true
    }

    /// An action by the human to act, or else by the human who waits.
    pub fn act_as_human(&mut self, action: Action) -> bool {
        let to_act = self.to_act();
        self.act(if self.is_human(to_act) { to_act } else { to_act.other() }, action)
    }

    /// Takes back the last decision of a human, with all that followed.
    pub fn undo(&mut self) -> bool {
        let [by_o, by_x] = Side::BOTH.map(|side| {
            let point = self.present.undo_point(self.present.seat_of(side));
            point.filter(|_| self.is_human(side))
        });
        self.act(if by_o > by_x { Side::O } else { Side::X }, Action::Undo)
    }

    pub fn redo(&mut self) -> bool {
        self.act_as_human(Action::Redo)
    }

    pub fn next_game(&mut self) {
        self.next_game_from(Game::new(
            self.options.size,
            self.options.rule,
            self.game().starter().other(),
        ));
    }

    /// `start` has the series' size and rule.
    pub fn next_game_from(&mut self, start: Game) {
        self.earlier_wins = Seat::BOTH.map(|seat| self.wins(self.present.side_of(seat)));
        self.present = MatchGame::new(start, self.options.swap2, self.options.clock);
        self.would_draw = [false; 2];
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
        writer.field("starter", &self.game().starter().number());
        for Move { cell, millis } in self.present.start().moves() {
            writer.field("given", &format!("{},{},{millis}", cell.x + 1, cell.y + 1));
        }
        for &step in self.present.steps() {
            writer.field("step", &self.present.step_words(step));
        }
        // A computer starts its thinking anew, so it gets its time back.
        if self.options.clock.is_some() && self.awaits_human() {
            writer.field("turn-ms", &self.turn_millis());
        }
        // Without a last line, a file that was cut short would pass for an earlier position.
        writer.field("moves", &self.game().moves().len());
        writer.finish()
    }

    /// Its clock is stopped, since a stored series may wait on a list.
    pub fn parse(text: &str) -> Result<Series, ParseError> {
        let mut reader = Reader::new(text, "five-game")?;
        let options = SeriesOptions::read(&mut reader)?;
        let mut earlier_wins = [0; 2];
        for wins in &mut earlier_wins {
            *wins = reader.number("wins", 0..=u32::MAX.into())? as u32;
        }
        let starter = Side::BOTH[reader.choice("starter", &["1", "2"])?];
        let mut start = Game::new(options.size, options.rule, starter);
        while let Some(line) = reader.optional("given") {
            start.play(psq::read_move(&start, line).map_err(|cause| reader.error(cause))?);
        }
        let mut series = Series::starting_from(options, start);
        series.earlier_wins = earlier_wins;
        while let Some(step) = read_step(&mut reader, &series.present) {
            let applied = step.and_then(|step| series.present.apply(step));
            applied.map_err(|cause| reader.error(cause))?;
        }
        let turn_millis = reader.optional("turn-ms").unwrap_or("0");
        series.earlier_millis = reader.number_in(turn_millis, 0..=u32::MAX.into())? as u32;
        series.running_since = None;
        let count = series.game().moves().len() as u64;
        reader.number("moves", count..=count)?;
        reader.finish()?;
        Ok(series)
    }
}

fn read_step(reader: &mut Reader, game: &MatchGame) -> Option<Result<Step, Text>> {
    if let Some(words) = reader.optional("step") {
        // We store neither, and each would replay the whole game.
        return Some(match game.parse_step(words) {
            Ok(step) if matches!(step.action, Action::Undo | Action::Redo) => Err(reader.unreadable().cause),
            step => step,
        });
    }
    // Format 1 has only stones.
    let stone = psq::read_move(game.game(), reader.optional("move")?);
    Some(stone.map(|Move { cell, millis }| Step {
        seat: game.to_act(),
        action: Action::Place(cell),
        millis,
    }))
}
