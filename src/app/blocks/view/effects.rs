//! A board's short-lived decoration, and its sounds. It follows the engine's events and never changes the game.
//! Whatever moves is drawn behind the cells or outside the well, so it cannot hide the play.

use super::callout;
use super::well_view::{self, WellView};
use crate::app::state::AppState;
use crate::app::ui::painter::Painter;
use crate::app::ui::palette;
use crate::blocks::bitmap::set_bits;
use crate::blocks::score::Spin;
use crate::blocks::{Event, Game, Lock};
use crate::gfx::{Rect, mix};
use crate::input::Point;
use crate::sound::Sound;

/// How long the cells of a locked piece gleam, and the trail of a hard drop shows.
const LANDING_TICKS: i32 = 5;
/// How long a cleared row glows and its shards fly.
const CLEAR_TICKS: i32 = 24;
/// How long the name of a clear shows.
const CALLOUT_TICKS: i32 = 70;
/// How far the well is pushed down on each tick after a feat, in tenths of a tile.
/// It never rises above its place, where a new piece would leave the window.
const BOUNCE: [i32; 9] = [2, 4, 4, 3, 1, 0, 1, 1, 0];
/// How far from its place a callout is on its first ticks, in pixels.
const SLIDE: [i32; 5] = [24, 12, 5, 1, 0];

/// At each end of each row. A plain clear has one fewer than its rows.
const FEAT_SHARDS: i32 = 7;
const LONGEST_TRAIL_ROWS: i32 = 7;
// How opaque each thing is at its strongest.
const TRAIL_PERCENT: i32 = 30;
const GLEAM_PERCENT: i32 = 45;
const BAND_PERCENT: i32 = 90;

/// Each effect is drawn from a lock and its age in ticks, so little else needs keeping.
#[derive(Clone, Default)]
pub struct Effects {
    landing: Option<(Lock, i32)>,
    clear: Option<(Lock, i32)>,
    is_animated: bool,
    was_in_danger: bool,
}

impl Effects {
    /// Takes an event, with the game after it. Only an `audible` board makes sounds.
    pub fn on_event(&mut self, event: Event, game: &Game, audible: bool, state: &mut AppState) {
        if audible && let Some(sound) = sound(event) {
            state.play(sound);
        }
        if let Event::Locked(lock) = event {
            self.is_animated = state.settings.animations;
            self.landing = Some((lock, 0)).filter(|_| self.is_animated);
            if lock.clear.rows > 0 || lock.clear.spin != Spin::None {
                self.clear = Some((lock, 0));
            }
            let is_in_danger = well_view::is_in_danger(game);
            if audible && is_in_danger && !self.was_in_danger {
                state.play(Sound::Warning);
            }
            self.was_in_danger = is_in_danger;
        }
        state.redraw();
    }

    pub fn tick(&mut self, state: &mut AppState) {
        let is_moving = self.landing.is_some() || self.moving_clear().is_some();
        for (_, age) in self.landing.iter_mut().chain(&mut self.clear) {
            *age += 1;
        }
        self.landing.take_if(|(_, age)| *age >= LANDING_TICKS);
        let has_ended = self.clear.take_if(|(_, age)| *age >= CALLOUT_TICKS).is_some();
        if is_moving || has_ended {
            state.redraw();
        }
    }

    pub fn is_active(&self) -> bool {
        self.landing.is_some() || self.clear.is_some()
    }

    fn moving_clear(&self) -> Option<(Lock, i32)> {
        self.clear.filter(|&(_, age)| self.is_animated && age < CLEAR_TICKS)
    }

    fn moving_feat(&self) -> Option<(Lock, i32)> {
        self.moving_clear()
            .filter(|(lock, _)| callout::color_of_feat(&lock.clear).is_some())
    }

    /// How far down the well is now, in tenths of a tile.
    pub fn bounce(&self) -> i32 {
        self.moving_feat()
            .and_then(|(_, age)| BOUNCE.get(age as usize).copied())
            .unwrap_or(0)
    }

    /// The whole well, with the effects inside it.
    pub fn draw_well(&self, painter: &mut Painter, view: &WellView, game: &Game, state: &AppState) {
        view.draw_empty(painter, game);
        if let Some((lock, age)) = self.moving_clear() {
            draw_bands(painter, view, &lock, age);
        }
        if let Some((lock, age)) = self.landing {
            draw_trail(painter, view, game, &lock, age);
        }
        view.draw_cells(painter, game);
        if let Some((lock, age)) = self.landing {
            for cell in landed_cells(view, game, &lock) {
                painter.blend(
                    cell.intersect(view.rect),
                    palette::WHITE,
                    GLEAM_PERCENT * (LANDING_TICKS - age) / LANDING_TICKS,
                );
            }
        }
        view.draw_falling(painter, game, state);
    }

    /// Shards that burst from the ends of the cleared rows. Draw it first: everything else covers it.
    pub fn draw_around(&self, painter: &mut Painter, view: &WellView, game: &Game) {
        let Some((lock, age)) = self.moving_clear() else { return };
        let each_side = if self.moving_feat().is_some() {
            FEAT_SHARDS
        } else {
            lock.clear.rows as i32 - 1
        };
        let tile = view.tiles.size;
        let size = tile * (CLEAR_TICKS - age) / (2 * CLEAR_TICKS) + 1;
        for y in set_bits(lock.cleared_rows) {
            // Seeded by the row, so that every frame draws the same shards.
            let mut rng = fastrand::Rng::with_seed(y as u64);
            for (x, outwards) in [(0, -1), (game.grid().width - 1, 1)] {
                for _ in 0..each_side {
                    // In hundredths of a tile a tick. A shard is thrown upwards, and pulled down as it ages.
                    let (speed_x, speed_y) = (outwards * rng.i32(12..50), rng.i32(-55..0) + age * 3 / 2);
                    let color = view.tiles.color(rng.u8(..palette::PIECES.len() as u8));
                    let start = view.cell(x, y).centred(size, size);
                    painter.fill(
                        start.moved(speed_x * age * tile / 100, speed_y * age * tile / 100),
                        color,
                    );
                }
            }
        }
    }

    /// An attack on its way from this well to `target`. Draw it first too.
    pub fn draw_attack(&self, painter: &mut Painter, view: &WellView, target: Point) {
        const TAIL: i32 = 5;
        let Some((lock, age)) = self.moving_clear().filter(|(lock, _)| lock.sent > 0) else {
            return;
        };
        let color = callout::color_of_feat(&lock.clear).unwrap_or(palette::DANGER);
        let x = if target.0 > view.rect.x {
            view.rect.right()
        } else {
            view.rect.x
        };
        let y = view.cell(0, lock.cleared_rows.trailing_zeros() as i32).y;
        for behind in (0..TAIL.min(age + 1)).rev() {
            let step = age - behind;
            let arc = view.rect.h * step * (CLEAR_TICKS - step) / (CLEAR_TICKS * CLEAR_TICKS);
            let at = Rect::new(
                x + (target.0 - x) * step / CLEAR_TICKS,
                y + (target.1 - y) * step / CLEAR_TICKS - arc,
                0,
                0,
            );
            let size = (6 + 2 * lock.sent.min(6) as i32) * (TAIL - behind) / TAIL;
            painter.disc(at.centred(size + 2, size + 2), palette::BACKGROUND);
            painter.disc(
                at.centred(size, size),
                if behind == 0 {
                    mix(color, palette::WHITE, 50)
                } else {
                    color
                },
            );
        }
    }

    /// The name of the last clear, in the free room left of the well.
    pub fn draw_callout(&self, painter: &mut Painter, room: Rect) {
        if let Some((lock, _)) = self.clear {
            let slide = self.moving_feat().and_then(|(_, age)| SLIDE.get(age as usize).copied());
            callout::draw_beside(painter, room.moved(0, slide.unwrap_or(0) / 2), &lock);
        }
    }

    /// The name of the last feat on one line. Says whether there was one to write.
    pub fn draw_callout_in_line(&self, painter: &mut Painter, strip: Rect) -> bool {
        self.clear
            .is_some_and(|(lock, _)| callout::draw_in_line(painter, strip, &lock))
    }
}

fn sound(event: Event) -> Option<Sound> {
    Some(match event {
        Event::Moved => Sound::Move,
        Event::Turned => Sound::Turn,
        Event::Held => Sound::Hold,
        Event::Threatened => Sound::Garbage,
        Event::Locked(lock) if lock.clear.perfect => Sound::PerfectClear,
        Event::Locked(lock) if lock.clear.rows >= 4 || lock.clear.spin != Spin::None => Sound::BigClear,
        Event::Locked(lock) if lock.level_up => Sound::LevelUp,
        Event::Locked(lock) if lock.clear.combo > 0 => Sound::Combo(lock.clear.combo.min(u8::MAX.into()) as u8),
        Event::Locked(lock) if lock.clear.rows > 0 => Sound::Clear,
        Event::Locked(lock) if lock.dropped.is_some() => Sound::HardDrop,
        Event::Locked(_) => Sound::Lock,
        Event::Fell | Event::Ended => return None,
    })
}

/// Where the cells of a locked piece are now, those that were cleared aside.
fn landed_cells(view: &WellView, game: &Game, lock: &Lock) -> Vec<Rect> {
    let mut cells = Vec::new();
    for (x, y) in game.setup().pieces[lock.piece].cells(lock.at) {
        let cleared_below = set_bits(lock.cleared_rows).filter(|&row| row < y).count() as i32;
        if lock.cleared_rows >> y & 1 == 0 {
            cells.push(view.cell(x, y - cleared_below + lock.risen as i32));
        }
    }
    cells
}

/// The trail of a hard drop, above each of the piece's columns.
fn draw_trail(painter: &mut Painter, view: &WellView, game: &Game, lock: &Lock, age: i32) {
    let glow = view.tiles.color(game.setup().pieces[lock.piece].color);
    let full_length = (lock.dropped.unwrap_or(0) as i32).min(LONGEST_TRAIL_ROWS);
    let length = full_length * (LANDING_TICKS - age) / LANDING_TICKS;
    for cell in landed_cells(view, game, lock) {
        for step in 1..=length {
            let color = mix(palette::HOLLOW, glow, TRAIL_PERCENT * (length + 1 - step) / length);
            painter.fill(cell.moved(0, -step * cell.h).intersect(view.rect), color);
        }
    }
}

/// A band of light that closes where each cleared row was. It reaches over the frame, so it shows beside a full stack too.
fn draw_bands(painter: &mut Painter, view: &WellView, lock: &Lock, age: i32) {
    let ticks_left = CLEAR_TICKS - age;
    let color = callout::color_of_feat(&lock.clear).unwrap_or(palette::WHITE);
    for y in set_bits(lock.cleared_rows) {
        let row = Rect {
            w: view.rect.w,
            ..view.cell(0, y)
        };
        let band = row.centred(row.w + 2 * well_view::FRAME, row.h * ticks_left / CLEAR_TICKS + 1);
        painter.blend(band, color, BAND_PERCENT * ticks_left / CLEAR_TICKS);
    }
}
