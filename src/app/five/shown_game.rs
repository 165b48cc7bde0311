//! A game between two players as a screen shows it, wherever they sit, and what it has to tell and ask them.

use crate::five::board::Side;
use crate::five::game::Outcome;
use crate::five::match_game::{Action, FINAL_CHOICE_STONES, FIRST_CHOICE_STONES, MatchGame, Phase, Seat};
use crate::net::Act;
use crate::text::Text;
use crate::{join, tr};

/// A player is reminded of their side until the board has this many stones.
const REMINDER_STONES: usize = FINAL_CHOICE_STONES + 3;

/// Its arrays are by [`Seat`].
pub struct ShownGame<'a> {
    pub game: &'a MatchGame,
    pub names: [Text; 2],
    /// With this game's.
    pub wins: [u32; 2],
    pub millis_left: [Option<u32>; 2],
    /// The people at this computer.
    pub is_here: [bool; 2],
    pub undo_asker: Option<Seat>,
    /// For the status line, in place of the rule.
    pub message: Option<Text>,
    /// Paragraphs for the margin and the result page.
    pub notes: Vec<Text>,
    /// The message and the notes tell of something that went wrong.
    pub is_trouble: bool,
}

/// What somebody here has to answer, with a button for each answer. The first is the one that loses nothing.
pub struct Question {
    pub words: Text,
    pub answers: Vec<(Text, Act)>,
}

impl ShownGame<'_> {
    pub fn name(&self, seat: Seat) -> &Text {
        &self.names[seat as usize]
    }

    pub fn is_here(&self, seat: Seat) -> bool {
        self.is_here[seat as usize]
    }

    /// Whether somebody here is to place a stone.
    pub fn awaits_stone(&self) -> bool {
        let is_choice = matches!(self.game.phase(), Phase::FirstChoice | Phase::FinalChoice);
        self.is_here(self.game.to_act()) && !self.game.is_over() && !is_choice
    }

    /// Whoever is to act or has won; nobody after a draw.
    pub fn leader(&self) -> Option<Seat> {
        if self.game.is_over() {
            self.game.winner()
        } else {
            Some(self.game.to_act())
        }
    }

    pub fn verdict(&self) -> Text {
        match self.game.winner() {
            Some(winner) if self.names[0] == self.names[1] => tr!("{} wins"; self.game.side_of(winner).letter()),
            Some(winner) => tr!("{} wins"; self.name(winner)),
            None => tr!("Draw"),
        }
    }

    pub fn question(&self) -> Option<Question> {
        let asker = |seat: Option<Seat>| seat.filter(|seat| self.is_here(seat.other()));
        let yes_or_no = |words, yes, no| Question {
            words,
            answers: vec![(tr!("No"), no), (tr!("Yes"), yes)],
        };
        if let Some(seat) = asker(self.undo_asker) {
            let words = tr!("{} asks to take a move back. Allow it?"; self.name(seat));
            return Some(yes_or_no(words, Act::AllowUndo, Act::RefuseUndo));
        }
        if let Some(seat) = asker(self.game.draw_offer()) {
            let words = tr!("{} offers a draw. Accept it?"; self.name(seat));
            return Some(yes_or_no(
                words,
                Act::Do(Action::OfferDraw),
                Act::Do(Action::DeclineDraw),
            ));
        }
        if !self.is_here(self.game.to_act()) || self.game.is_over() || self.awaits_stone() {
            return None;
        }
        let first = self.game.game().starter();
        let take = |side: Side, action| (tr!("Play as {}"; side.letter()), Act::Do(action));
        let mut question = Question {
            words: tr!("Pick the side that stands better. {} moves next."; first.other().letter()),
            answers: vec![take(first, Action::TakeFirst), take(first.other(), Action::TakeSecond)],
        };
        if self.game.phase() == Phase::FirstChoice {
            question.words = tr!("{} Or add two stones, and let your opponent pick."; question.words);
            question.answers.push((tr!("Add Two Stones"), Act::Do(Action::AddTwo)));
        }
        Some(question)
    }

    /// Where the game stands, for when nothing is asked.
    pub fn guide(&self) -> Text {
        let (game, stones) = (self.game, self.game.game());
        if let Some(Outcome::Conceded(winner)) = stones.outcome() {
            return tr!("{} resigned"; winner.other().letter());
        }
        let refusal = game.steps().last().filter(|step| step.action == Action::DeclineDraw);
        let to_act = game.to_act();
        let count = stones.moves().len();
        match (game.phase(), refusal) {
            _ if game.is_over() => Text::default(),
            _ if game.draw_offer().is_some() => tr!("You have offered a draw."),
            (_, Some(step)) => tr!("{} declines the draw."; self.name(step.seat)),
            (Phase::Play, _) if self.is_here[0] != self.is_here[1] && count < REMINDER_STONES => {
                let me = Seat::BOTH[usize::from(self.is_here[1])];
                tr!("You play as {}."; game.side_of(me).letter())
            }
            (Phase::Play, _) => Text::default(),
            (Phase::FirstChoice | Phase::FinalChoice, _) => tr!("{} picks a side."; self.name(to_act)),
            _ if !self.is_here(to_act) => {
                tr!("{} places stones of both sides. The other player then picks one."; self.name(to_act))
            }
            (phase, _) => {
                let end = if phase == Phase::PlaceThree {
                    FIRST_CHOICE_STONES
                } else {
                    FINAL_CHOICE_STONES
                };
                let mut side = stones.to_move();
                let mut letters = join!("{}"; side.letter());
                for _ in count + 1..end {
                    side = side.other();
                    letters = join!("{}, {}"; letters, side.letter());
                }
                tr!("Place {} anywhere. Keep the game even: your opponent then picks a side."; letters)
            }
        }
    }
}
