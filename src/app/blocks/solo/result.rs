//! The end of a solo game: its result and statistics, and the name for a high score.

use super::splits;
use crate::app::blocks::library::saves::{self, Ranked};
use crate::app::blocks::view::{map_picture, statistics_table, thumbnail};
use crate::app::names;
use crate::app::state::AppState;
use crate::app::ui::layout::GAP;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::app::ui::result_page::{EndingPause, ResultPage};
use crate::app::ui::table;
use crate::app::ui::text_field::TextField;
use crate::blocks::high_scores::{Category, Table};
use crate::blocks::library::{MAPS, campaign};
use crate::blocks::statistics::Statistics;
use crate::blocks::{Ending, Game, Mode};
use crate::gfx::{Color, Rect, bold, font};
use crate::input::{Input, Key};
use crate::sound::Sound;
use crate::text::Text;
use crate::{join, tr};

const LONGEST_NAME: usize = 20;

const SUMMARY_PERCENT: i32 = 44;
const NAME_HEIGHT: i32 = 20;
const TABS_HEIGHT: i32 = 16;
const STARS_HEIGHT: i32 = 3 * bold::HEIGHT;
const LARGEST_PICTURE: i32 = 86;

pub struct SoloResult {
    pub pause: EndingPause,
    statistics: Statistics,
    /// Empty in a mode with no goal, and before the first row.
    splits: Vec<table::Row>,
    pub shows_splits: bool,
    /// The best score or time before this game, in points or ticks.
    best: Option<u64>,
    high_score: Option<HighScore>,
}

struct HighScore {
    /// Just this game's entry.
    table: Table,
    place: usize,
    name: TextField,
    naming: Naming,
}

#[derive(Clone, Copy, PartialEq)]
enum Naming {
    Offered,
    /// Enter now confirms the name, and presses no button.
    Typing,
    Done,
}

impl HighScore {
    fn draw(&self, painter: &mut Painter, mut rect: Rect) {
        let field = rect.cut_bottom(NAME_HEIGHT);
        let line = rect.cut_bottom(font::HEIGHT + 2);
        let rank = tr!("No. {}!"; self.place + 1);
        if self.naming == Naming::Done {
            painter.label(line, &rank, palette::GOOD, Align::Centre);
            painter.label(field, &self.name.text(), palette::TEXT, Align::Centre);
        } else {
            painter.label(line, &tr!("{} Type your name:"; rank), palette::GOOD, Align::Centre);
            self.name.draw(painter, field);
        }
    }

    /// Edits the name. Only Enter changes it, in the table and for later games.
    fn handle(&mut self, input: &Input, state: &mut AppState) -> bool {
        match (self.naming, input) {
            // Until something is typed, the arrows belong to the buttons.
            (Naming::Done, _) | (Naming::Offered, Input::KeyDown(Key::Left | Key::Right)) => false,
            (Naming::Typing, Input::KeyDown(Key::Enter | Key::PadEnter)) => {
                self.naming = Naming::Done;
                self.table.entries[0].name = self.name.text();
                saves::rename_entry(self.table.clone(), state);
                state.settings.name = self.name.text();
                state.save_settings();
                true
            }
            // While the play keys go on, a key beside them is a slip too.
            (_, Input::Char(_) | Input::KeyDown(Key::Backspace)) if state.play_key_guard.is_active() => true,
            _ => {
                let taken = self.name.handle(input, state);
                if self.name.text() != self.table.entries[0].name {
                    self.naming = Naming::Typing;
                }
                taken
            }
        }
    }
}

/// What the mode ranks by, if the game has a result: a race's time in ticks, or the score.
fn figure(game: &Game) -> Option<u64> {
    if game.setup().mode.is_race() {
        is_finished(game).then_some(game.ticks().into())
    } else {
        Some(game.score())
    }
}

fn is_finished(game: &Game) -> bool {
    game.ending() == Some(Ending::Finished)
}

impl SoloResult {
    /// For a game that has just been `ranked`, or not.
    pub fn new(
        game: &Game,
        statistics: Statistics,
        best_game: Option<&Statistics>,
        ranked: Option<Ranked>,
        state: &mut AppState,
    ) -> SoloResult {
        let mode = game.setup().mode;
        let has_splits = mode.goal().is_some() && !statistics.row_ticks.is_empty();
        let is_first = ranked.as_ref().is_some_and(|ranked| ranked.place == 0);
        let table = state.scores.table(Category::of(game.setup()));
        let best = table.and_then(|table| table.entries.get(usize::from(is_first)));
        let best = best.map(|entry| entry.result(mode));
        state.play(match best {
            Some(_) if is_first => Sound::Record,
            _ if is_finished(game) => Sound::Win,
            _ => Sound::Lose,
        });
        let high_score = ranked.map(|Ranked { table, place }| HighScore {
            table,
            place,
            name: TextField::new(&state.settings.name, LONGEST_NAME),
            naming: Naming::Offered,
        });
        SoloResult {
            pause: if game.ending() == Some(Ending::Forfeited) {
                EndingPause::OVER
            } else {
                EndingPause::default()
            },
            splits: if has_splits {
                splits::table(mode, &statistics, best_game)
            } else {
                Vec::new()
            },
            shows_splits: false,
            statistics,
            best,
            high_score,
        }
    }

    pub fn layout(state: &AppState) -> ResultPage {
        ResultPage::new(state.stage(), SUMMARY_PERCENT)
    }

    /// Whether no game of this kind had a result before.
    pub fn is_first_result(&self) -> bool {
        self.best.is_none()
    }

    pub fn takes_name(&self) -> bool {
        self.high_score
            .as_ref()
            .is_some_and(|score| score.naming != Naming::Done)
    }

    /// Whether a letter belongs to the name. A stored name is changed only once its editing has begun.
    pub fn takes_letters(&self) -> bool {
        let is_open = |score: &HighScore| match score.naming {
            Naming::Offered => score.name.text().is_empty(),
            naming => naming == Naming::Typing,
        };
        self.pause.is_over() && self.high_score.as_ref().is_some_and(is_open)
    }

    /// The place of the choice between the statistics and the splits, if there are any.
    pub fn tabs(&self, state: &AppState) -> Option<Rect> {
        (!self.splits.is_empty()).then(|| SoloResult::layout(state).details.cut_top(TABS_HEIGHT))
    }

    pub fn handle(&mut self, input: &Input, state: &mut AppState) -> bool {
        if !self.pause.is_over() {
            return self.pause.handle(input);
        }
        match &mut self.high_score {
            Some(high_score) => high_score.handle(input, state),
            None => false,
        }
    }

    pub fn draw(&self, painter: &mut Painter, game: &Game, is_assisted: bool, state: &AppState) {
        let mut at = SoloResult::layout(state);
        let (verdict, color) = verdict(game);
        at.draw(painter, &verdict, color, map_picture::scene(game).tint());
        at.details.cut_top(self.tabs(state).map_or(0, |tabs| tabs.h));
        if self.shows_splits {
            table::draw(painter, at.details, &self.splits);
        } else {
            table::draw(painter, at.details, &statistics_table::rows(game, &self.statistics));
        }
        self.draw_summary(painter, at.summary, game, is_assisted, state);
    }

    /// From the top: a picture, the result and how it compares, a map's stars, and the name for a high score.
    fn draw_summary(&self, painter: &mut Painter, rect: Rect, game: &Game, is_assisted: bool, state: &AppState) {
        let (title, value) = match figure(game) {
            None => (tr!("Rows left"), Text::plain(game.rows_to_goal().unwrap_or(0))),
            Some(_) if game.setup().mode.is_race() => (names::TIME, names::exact_time(game.ticks())),
            Some(score) => (names::SCORE, Text::plain(score)),
        };
        let map = campaign::map_of(game.setup()).filter(|_| is_finished(game));
        let stars_height = if map.is_some() { STARS_HEIGHT + font::HEIGHT } else { 0 };
        let name_height = if self.high_score.is_some() {
            2 * font::HEIGHT + NAME_HEIGHT
        } else {
            0
        };
        let height = 2 * font::HEIGHT + 3 * bold::HEIGHT + stars_height + name_height;
        let picture_height = (rect.h - height).min(LARGEST_PICTURE);
        let mut column = rect.centred(rect.w, height + picture_height);
        let picture = column.cut_top(picture_height).inset(GAP);
        match map {
            _ if picture.h < game.grid().height => {}
            Some(map) => map_picture::draw(painter, picture, map, map_picture::color(map), state),
            None => thumbnail::draw_well(painter, picture, game, state),
        }
        let title = map.map_or(title, |map| MAPS[map].title.clone());
        painter.label(column.cut_top(font::HEIGHT), &title, palette::MUTED, Align::Centre);
        painter.big_label(
            column.cut_top(3 * bold::HEIGHT),
            &value,
            palette::ACCENT,
            Align::Centre,
            3,
        );
        let (comparison, color) = self.comparison(game);
        painter.label(column.cut_top(font::HEIGHT), &comparison, color, Align::Centre);
        if let Some(map) = map {
            draw_stars(painter, column.cut_top(stars_height), map, game, is_assisted);
        }
        if let Some(high_score) = &self.high_score {
            high_score.draw(painter, column);
        }
    }

    /// How far the result is from the best before it.
    fn comparison(&self, game: &Game) -> (Text, Color) {
        let (Some(result), Some(best)) = (figure(game), self.best) else {
            return (Text::default(), palette::MUTED);
        };
        let gap = result.abs_diff(best);
        let (gap, is_better) = if game.setup().mode.is_race() {
            (join!("{} s"; names::seconds(gap)), result < best)
        } else {
            (Text::plain(gap), result > best)
        };
        match &self.high_score {
            Some(_) if is_better => (tr!("New record, by {}!"; gap), palette::GOOD),
            _ if is_better => (tr!("Not scored"), palette::MUTED),
            _ => (tr!("{} from your best"; gap), palette::MUTED),
        }
    }
}

pub fn verdict(game: &Game) -> (Text, Color) {
    match game.setup().mode {
        Mode::Ultra if is_finished(game) => (tr!("Time Is Up"), palette::ACCENT),
        _ if is_finished(game) => (tr!("Cleared!"), palette::GOOD),
        _ => (tr!("Game Over"), palette::TEXT),
    }
}

/// A campaign map's stars, and what the next one takes.
fn draw_stars(painter: &mut Painter, mut rect: Rect, map: usize, game: &Game, is_assisted: bool) {
    let stars = if is_assisted {
        1
    } else {
        campaign::stars(map, game.pieces_locked())
    };
    map_picture::draw_stars(painter, rect.cut_top(STARS_HEIGHT), stars, 3);
    if let Some(most) = campaign::most_pieces(map, stars + 1).filter(|_| !is_assisted) {
        painter.label(rect, &tr!("Next star: {} pieces"; most), palette::MUTED, Align::Centre);
    }
}
