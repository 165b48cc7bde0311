//! What the host can change in the lobby, between matches.

use crate::app::blocks::versus::terms_choices::{GARBAGE_IN_WORDS, TermsChoices};
use crate::app::five::game_choices;
use crate::app::names;
use crate::app::screen::{Handler, Page, Press, Screen};
use crate::app::ui::cycle::cycle;
use crate::app::ui::layout::Rows;
use crate::blocks::rules::MAX_START_LEVEL;
use crate::blocks::terms::Terms;
use crate::blocks::{RuleSet, Setup};
use crate::gfx::{Rect, font};
use crate::net::{GameSetup, Host, Room};
use crate::play::five::series_options::PISQ;
use crate::text::Text;
use crate::tr;

const EXPLANATION_LINES: i32 = 5;

// The tags of these choices follow those of the terms.
const GAME: usize = 10;
const RULES: usize = 11;
const LEVEL: usize = 12;

pub struct HostChoices {
    terms: TermsChoices,
    /// The game that is not being played, as it was last.
    other_game: GameSetup,
}

fn terms_of(room: &Room) -> Terms {
    let mut terms = Terms {
        first_to: room.first_to,
        ..Terms::default()
    };
    for (handicap, seat) in terms.handicaps.iter_mut().zip(&room.seats) {
        *handicap = seat.handicap;
    }
    terms
}

impl HostChoices {
    /// `blocks` is what a lobby for five in a row would change to.
    pub fn new(room: &Room, blocks: Setup) -> HostChoices {
        let other_game = match room.setup {
            Some(GameSetup::Five(_)) => blocks.into(),
            _ => GameSetup::Five(PISQ),
        };
        HostChoices {
            terms: TermsChoices::default(),
            other_game,
        }
    }

    /// `on_press` passes its press on to [`press`](HostChoices::press).
    pub fn add<S: Screen>(&self, page: &mut Page<S>, mut rect: Rect, room: &Room, on_press: Handler<S>) {
        let explanation = rect.cut_bottom(EXPLANATION_LINES * font::HEIGHT);
        // Five in a row has more choices, which in a small window take the explanation's place.
        if room.blocks_setup().is_some() || rect.h >= (2 + game_choices::ROWS as i32) * Rows::PITCH {
            page.explanation(explanation);
        }
        let mut rows = Rows::inside(rect);
        let terms = terms_of(room);
        let (game, explanation) = match room.blocks_setup() {
            Some(_) => (names::FALLING_BLOCKS, GARBAGE_IN_WORDS),
            None => (names::FIVE_IN_A_ROW, Text::default()),
        };
        page.choice(rows.next(), Text::default(), game, on_press)
            .tag(GAME)
            .explain(explanation);
        TermsChoices::add_first_to(page, &mut rows, &terms, on_press);
        if let Some(GameSetup::Five(setup)) = &room.setup {
            game_choices::add(page, &mut rows, setup, on_press);
        }
        if let Some(setup) = room.blocks_setup() {
            let set = setup.rules.set;
            page.choice(rows.next(), tr!("Rules"), names::rules(set), on_press)
                .tag(RULES)
                .explain(names::rules_in_words(set));
            page.choice(rows.next(), names::LEVEL, Text::plain(setup.level), on_press)
                .tag(LEVEL)
                .enabled(set.has_levels());
            self.terms.add_handicap(page, &mut rows, &terms, on_press);
        }
    }

    pub fn press(&mut self, host: &mut Host, press: Press) -> Result<(), Text> {
        match (press.tag, host.room.setup.clone()) {
            (GAME, Some(game)) => {
                if let GameSetup::Blocks(setup) = &self.other_game {
                    setup.check()?;
                }
                host.set_setup(self.other_game.clone())?;
                self.other_game = game;
            }
            (_, Some(GameSetup::Five(setup))) if game_choices::owns(press) => {
                host.set_setup(GameSetup::Five(game_choices::step(setup, press)))?;
            }
            (RULES | LEVEL, Some(GameSetup::Blocks(setup))) => {
                let mut setup = Setup::clone(&setup);
                if press.tag == LEVEL {
                    setup.level = setup.level.saturating_add_signed(press.step).clamp(1, MAX_START_LEVEL);
                } else {
                    setup.rules = RuleSet::ALL[cycle(setup.rules.set as usize, press.step, RuleSet::ALL.len())].rules();
                }
                setup.check()?;
                host.set_setup(setup.into())?;
            }
            _ => {
                let before = terms_of(&host.room);
                let mut terms = before;
                self.terms.step(&mut terms, host.room.seats.len(), press);
                if terms.first_to != before.first_to {
                    host.set_first_to(terms.first_to)?;
                }
                for seat in (0..host.room.seats.len()).filter(|&seat| terms.handicaps[seat] != before.handicaps[seat]) {
                    host.set_handicap(seat, terms.handicaps[seat])?;
                }
            }
        }
        Ok(())
    }
}
