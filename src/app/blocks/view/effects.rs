//! A board's short-lived decoration. It follows the engine's events and never changes the game.

use super::well_view::WellView;
use crate::app::blocks::names;
use crate::app::state::AppState;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::bitmap::set_bits;
use crate::blocks::score::Spin;
use crate::blocks::{Event, Game, Lock};
use crate::gfx::{Rect, font, mix};
use crate::join;
use crate::sound::Sound;

/// How long the cells of a locked piece flash.
const FLASH_TICKS: i32 = 4;
/// How long the trail of a hard drop shows.
const TRAIL_TICKS: i32 = 6;
/// How long a cleared row glows.
const CLEAR_TICKS: i32 = 18;
/// How long the name of a clear shows.
const LABEL_TICKS: i32 = 45;

const LONGEST_TRAIL_ROWS: i32 = 7;
// How opaque each thing is at its strongest.
const TRAIL_PERCENT: i32 = 30;
const FLASH_PERCENT: i32 = 70;
const BAND_PERCENT: i32 = 90;
const PLATE_PERCENT: i32 = 70;

/// A well with smaller tiles has no room for words.
const SMALLEST_LABELLED_TILE: i32 = 8;
const PLATE_PADDING_X: i32 = 5;
const PLATE_PADDING_Y: i32 = 3;

/// Each effect is drawn from a lock and its age in ticks, so nothing else needs keeping.
#[derive(Clone, Default)]
pub struct Effects {
    lock: Option<(Lock, i32)>,
    clear: Option<(Lock, i32)>,
}

impl Effects {
    /// Takes an event of the board. Only an `audible` board makes sounds.
    pub fn on_event(&mut self, event: Event, audible: bool, state: &mut AppState) {
        if let Event::Locked(lock) = event {
            self.lock = if state.settings.animations {
                Some((lock, 0))
            } else {
                None
            };
            if lock.clear.rows > 0 || lock.clear.spin != Spin::None {
                self.clear = Some((lock, 0));
            }
        }
        if audible && let Some(sound) = sound(event) {
            state.play(sound);
        }
        state.redraw();
    }

    pub fn tick(&mut self, state: &mut AppState) {
        if let Some((lock, age)) = &mut self.lock {
            let lifetime = if lock.dropped.is_some() {
                TRAIL_TICKS
            } else {
                FLASH_TICKS
            };
            *age += 1;
            if *age >= lifetime {
                self.lock = None;
            }
            state.redraw();
        }
        if let Some((_, age)) = &mut self.clear {
            let is_moving = state.settings.animations && *age < CLEAR_TICKS;
            *age += 1;
            if *age >= LABEL_TICKS {
                self.clear = None;
                state.redraw();
            } else if is_moving {
                state.redraw();
            }
        }
    }

    pub fn is_active(&self) -> bool {
        self.lock.is_some() || self.clear.is_some()
    }

    pub fn draw(&self, painter: &mut Painter, view: &WellView, game: &Game, state: &AppState) {
        if let Some((lock, age)) = self.lock {
            draw_landing(painter, view, game, &lock, age);
        }
        if let Some((lock, age)) = self.clear {
            let animated = state.settings.animations;
            if animated && age < CLEAR_TICKS {
                for y in set_bits(lock.cleared_rows) {
                    draw_cleared_row(painter, view, game, y, age);
                }
            }
            let rise = if animated { age.min(CLEAR_TICKS) / 2 } else { 0 };
            draw_label(painter, view, &lock, rise);
        }
    }
}

fn sound(event: Event) -> Option<Sound> {
    Some(match event {
        Event::Moved => Sound::Move,
        Event::Turned => Sound::Turn,
        Event::Held => Sound::Hold,
        Event::Threatened => Sound::Garbage,
        Event::Locked(lock) if lock.level_up => Sound::LevelUp,
        Event::Locked(lock) if lock.clear.rows >= 4 || lock.clear.spin != Spin::None => Sound::BigClear,
        Event::Locked(lock) if lock.clear.rows > 0 => Sound::Clear,
        Event::Locked(lock) if lock.dropped.is_some() => Sound::HardDrop,
        Event::Locked(_) => Sound::Lock,
        Event::Fell | Event::Ended => return None,
    })
}

/// The flash of the locked cells, and the trail of a hard drop above them.
fn draw_landing(painter: &mut Painter, view: &WellView, game: &Game, lock: &Lock, age: i32) {
    let piece = &game.setup().pieces[lock.piece];
    let glow = view.tiles.color(piece.color);
    for (x, y) in piece.cells(lock.at) {
        let cleared_below = set_bits(lock.cleared_rows).filter(|&row| row < y).count() as i32;
        let cell = view.cell(x, y - cleared_below + lock.risen as i32);
        let is_top_of_column = !piece
            .cells(lock.at)
            .any(|(other_x, other_y)| other_x == x && other_y > y);
        if is_top_of_column {
            let full_length = (lock.dropped.unwrap_or(0) as i32).min(LONGEST_TRAIL_ROWS);
            let length = full_length * (TRAIL_TICKS - age) / TRAIL_TICKS;
            for step in 1..=length {
                let above = cell.moved(0, -step * cell.h).intersect(view.rect);
                painter.blend(above, glow, TRAIL_PERCENT * (length + 1 - step) / length);
            }
        }
        let is_cleared = lock.cleared_rows >> y & 1 == 1;
        if !is_cleared {
            painter.blend(cell, palette::WHITE, FLASH_PERCENT * (FLASH_TICKS - age) / FLASH_TICKS);
        }
    }
}

/// A band of light that closes, and sparks that fly from it.
fn draw_cleared_row(painter: &mut Painter, view: &WellView, game: &Game, y: i32, age: i32) {
    // A spark at this speed moves one tile in a tick.
    const TILE_SPEED_X: i32 = 120;
    const TILE_SPEED_Y: i32 = 90;
    let ticks_left = CLEAR_TICKS - age;
    let row = Rect {
        w: view.rect.w,
        ..view.cell(0, y)
    };
    let band = row.centred(row.w, row.h * ticks_left / CLEAR_TICKS + 1);
    painter.blend(band, palette::WHITE, BAND_PERCENT * ticks_left / CLEAR_TICKS);

    let spark_size = row.h * ticks_left / (3 * CLEAR_TICKS) + 1;
    // Seeded by the row, so that every frame draws the same sparks.
    let mut rng = fastrand::Rng::with_seed(y as u64);
    for x in 0..game.grid().width {
        let speed_x = rng.i32(-8..=8);
        // Thrown upwards, and pulled back down as it ages.
        let speed_y = rng.i32(-22..-4) + age;
        let color = view.tiles.color(rng.u8(..palette::PIECES.len() as u8));
        let start = view.cell(x, y).centred(spark_size, spark_size);
        let spark = start.moved(
            speed_x * age * row.h / TILE_SPEED_X,
            speed_y * age * row.h / TILE_SPEED_Y,
        );
        painter.fill(spark, mix(color, palette::WHITE, 30));
    }
}

/// The clear's name and points, if the well has room for words.
fn draw_label(painter: &mut Painter, view: &WellView, lock: &Lock, rise: i32) {
    if view.tiles.size < SMALLEST_LABELLED_TILE {
        return;
    }
    let titles = names::clear(&lock.clear);
    let points = join!("+{}"; lock.points);
    let widest = titles.iter().chain([&points]).map(|line| painter.width_of(line)).max();
    let width = widest.unwrap_or(0) + 2 * PLATE_PADDING_X;
    let height = (titles.len() as i32 + 1) * font::HEIGHT + 2 * PLATE_PADDING_Y;
    let upper_well = Rect {
        h: view.rect.h * 2 / 3,
        ..view.rect
    };
    let plate = upper_well.centred(width, height).moved(0, -rise);
    painter.blend(plate, palette::BACKGROUND, PLATE_PERCENT);

    let mut line = Rect::new(plate.x, plate.y + PLATE_PADDING_Y, plate.w, font::HEIGHT);
    for title in &titles {
        painter.label(line, title, palette::TEXT, Align::Centre);
        line.y += font::HEIGHT;
    }
    painter.label(line, &points, palette::ACCENT, Align::Centre);
}
