//! One board filling the screen, with the figures that matter in its mode.

use super::effects::Effects;
use super::hud::{self, Figure, Hud};
use super::well_view::{FRAME, WellView};
use crate::app::names;
use crate::app::state::AppState;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::library::{MAPS, campaign};
use crate::blocks::setup::ULTRA_TICKS;
use crate::blocks::{Game, Mode, RuleSet};
use crate::game_loop::TICKS_PER_SECOND;
use crate::gfx::{Rect, bold, font};
use crate::text::Text;
use crate::tr;

/// A column beside the well is this many tiles wide, within the two limits.
const SIDE_TILES: i32 = 5;
const NARROWEST_SIDE: i32 = 76;
const WIDEST_SIDE: i32 = 116;
/// The columns need this much, however low the well is.
const SIDE_HEIGHT: i32 = 256;
const GOAL_PADDING: i32 = 3;
/// The countdown leaves this many rows above the stack to the ghost.
const GHOST_ROWS: i32 = 2;
const LEAST_COUNTDOWN: i32 = 3 * bold::HEIGHT;

/// The figures that only a game in play has.
#[derive(Default)]
pub struct Live {
    /// Finesse faults, for a player who wants them.
    pub faults: Option<u32>,
    /// The difference from the best game.
    pub split: Option<Figure>,
    /// With help, a campaign map earns one star at most.
    pub is_assisted: bool,
}

/// Whether the clock shows another second after this tick.
pub fn clock_changed(game: &Game) -> bool {
    game.ticks().is_multiple_of(TICKS_PER_SECOND)
}

pub fn draw(painter: &mut Painter, area: Rect, game: &Game, effects: &Effects, state: &AppState) {
    draw_board(painter, area, game, Some(effects), Live::default(), state);
}

/// With no `effects`, the well and the queue are empty, so that a pause gives no time to think.
pub fn draw_board(
    painter: &mut Painter,
    area: Rect,
    game: &Game,
    effects: Option<&Effects>,
    live: Live,
    state: &AppState,
) -> SoloView {
    let is_hidden = effects.is_none();
    let no_effects = Effects::default();
    let effects = effects.unwrap_or(&no_effects);
    let beside = NARROWEST_SIDE + 2 * hud::GAP;
    let tile = WellView::largest_tile(game, area.w - 2 * beside, area.h).min(state.largest_tile());
    let mut view = WellView::new(game, area, tile, state);
    let free_side = view.rect.x - area.x - FRAME - 2 * hud::GAP;
    let side = (SIDE_TILES * tile).min(WIDEST_SIDE).min(free_side).max(NARROWEST_SIDE);
    effects.draw_around(painter, &view, game);
    let mut hud = Hud::new(&view, side, 0, SIDE_HEIGHT.min(area.h), state);
    hud.draw_pieces(painter, game, is_hidden, state);
    let is_assisted = live.is_assisted;
    let (main, others) = figures(game, live);
    hud.draw_left_figures(painter, &others);
    hud.draw_main_figure(painter, main);
    draw_goal(painter, hud.right, game, is_assisted, &view);

    view.bounce(effects.bounce());
    // A callout may reach out of its column, as far as the edge of the screen.
    let free = Rect::new(
        area.x + hud::GAP,
        hud.left.y,
        hud.left.right() - area.x - hud::GAP,
        hud.left.h - font::HEIGHT,
    );
    effects.draw_callout(painter, free);
    if is_hidden {
        view.draw_empty(painter, game);
    } else {
        effects.draw_well(painter, &view, game, state);
    }
    SoloView {
        well: view,
        note_place: Rect::new(free.x, free.bottom(), free.w, font::HEIGHT),
    }
}

/// Where a board was drawn, for what a screen adds to it.
pub struct SoloView {
    pub well: WellView,
    note_place: Rect,
}

impl SoloView {
    /// A few words beside the well, such as "Slow motion".
    pub fn draw_note(&self, painter: &mut Painter, note: &Text) {
        painter.outlined_label(self.note_place, note, palette::ACCENT, Align::Right);
    }

    /// Between the piece and the stack, or above the note where that has no room.
    pub fn countdown_place(&self, game: &Game) -> Rect {
        let SoloView { well, note_place } = self;
        let top = well.cell(0, game.falling().at.y).bottom();
        let bottom = well.cell(0, game.grid().stack_height() + GHOST_ROWS).bottom();
        if bottom - top >= LEAST_COUNTDOWN {
            return Rect::new(well.rect.x, top, well.rect.w, bottom - top);
        }
        let (left, top) = (note_place.right() - NARROWEST_SIDE, note_place.y - LEAST_COUNTDOWN);
        Rect::new(left, top, NARROWEST_SIDE, LEAST_COUNTDOWN)
    }
}

/// What the mode is about, and the lesser figures.
fn figures(game: &Game, live: Live) -> (Figure, Vec<Figure>) {
    let mode = game.setup().mode;
    let mut others = Vec::new();
    let (rows_title, rows) = match game.rows_to_goal() {
        Some(left) => (tr!("Rows left"), Text::plain(left)),
        None => (names::ROWS, Text::plain(game.lines())),
    };
    let main = if mode.is_race() {
        others.push(Figure::new(tr!("Pieces"), Text::plain(game.pieces_locked())));
        Figure::main(rows_title, rows)
    } else {
        // The column has room for five figures and a callout.
        if game.rules().set.has_levels() && (live.faults.is_none() || live.split.is_none()) {
            others.push(Figure::new(names::LEVEL, Text::plain(game.level())));
        }
        others.push(Figure::new(rows_title, rows));
        Figure::main(names::SCORE, Text::plain(game.score()))
    };
    // Speed means something only to those who race, or ask for it.
    if live.faults.is_some() || (mode.kind() == Mode::Sprint && game.rules().set == RuleSet::Modern) {
        others.push(Figure::new(tr!("Pieces/s"), pieces_per_second(game)));
    }
    others.extend(
        live.faults
            .map(|faults| Figure::new(tr!("Faults"), Text::plain(faults))),
    );
    others.extend(live.split);
    others.push(Figure::new(names::TIME, clock(game)));
    (main, others)
}

/// At the bottom of what is free: a campaign map's name and its stars, or else the rules and the mode.
fn draw_goal(painter: &mut Painter, mut free: Rect, game: &Game, is_assisted: bool, view: &WellView) {
    let map = campaign::map_of(game.setup());
    let lines = if map.is_some() { 4 } else { 2 };
    let frame = free.cut_bottom(lines * font::HEIGHT + 2 * GOAL_PADDING);
    painter.card(frame, view.tint);
    let mut inside = frame.inset(GOAL_PADDING);
    let mut line = || inside.cut_top(font::HEIGHT);
    let Some(map) = map else {
        painter.label(line(), &names::mode(game.setup().mode), palette::TEXT, Align::Centre);
        return painter.label(line(), &names::rules(game.rules().set), palette::MUTED, Align::Centre);
    };
    painter.label(line(), &MAPS[map].title, palette::TEXT, Align::Centre);
    painter.label(line(), &tr!("Dig it out"), palette::MUTED, Align::Centre);
    if is_assisted {
        return super::map_picture::draw_stars(painter, line(), 1, 1);
    }
    // The piece in play will count too.
    let stars = campaign::stars(map, game.pieces_locked() + u32::from(!game.is_over()));
    super::map_picture::draw_stars(painter, line(), stars, 1);
    if let Some(most) = campaign::most_pieces(map, stars) {
        painter.label(line(), &tr!("{} pieces"; most), palette::MUTED, Align::Centre);
    }
}

fn clock(game: &Game) -> Text {
    if game.setup().mode == Mode::Ultra {
        // It counts down, and rounds up so that 0:00 is the very end.
        let ticks_left = ULTRA_TICKS.saturating_sub(game.ticks());
        names::time(ticks_left.next_multiple_of(TICKS_PER_SECOND))
    } else if game.is_over() {
        names::exact_time(game.ticks())
    } else {
        names::time(game.ticks())
    }
}

fn pieces_per_second(game: &Game) -> Text {
    let mut ticks = game.ticks();
    if !game.is_over() {
        // Whole seconds only, so that the figure changes with the clock and needs no redraw of its own.
        ticks -= ticks % TICKS_PER_SECOND;
    }
    let ticks = u64::from(ticks.max(TICKS_PER_SECOND));
    names::hundredths(100 * u64::from(game.pieces_locked()) * u64::from(TICKS_PER_SECOND) / ticks)
}
