//! A board's short-lived decoration. It feeds on the engine's events and never touches the rules.

use super::well_view::WellView;
use crate::app::blocks::names;
use crate::app::screen::Context;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::bitmap::set_bits;
use crate::blocks::score::Spin;
use crate::blocks::{Event, Game, Lock};
use crate::gfx::{Rect, font, mix};
use crate::join;
use crate::sound::Sound;

const FLASH_TICKS: i32 = 4;
const TRAIL_TICKS: i32 = 6;
const CLEAR_TICKS: i32 = 18;
const LABEL_TICKS: i32 = 45;

/// Each effect is drawn from a lock and its age in ticks, so nothing else needs keeping.
#[derive(Clone, Default)]
pub struct Effects {
    lock: Option<(Lock, i32)>,
    clear: Option<(Lock, i32)>,
}

impl Effects {
    /// Takes an event of the board. Only an `audible` board makes sounds.
    pub fn on_event(&mut self, event: Event, audible: bool, ctx: &mut Context) {
        if let Event::Locked(lock) = event {
            self.lock = ctx.settings.animations.then_some((lock, 0));
            if lock.clear.rows > 0 || lock.clear.spin != Spin::None {
                self.clear = Some((lock, 0));
            }
        }
        if let Some(sound) = sound(event).filter(|_| audible) {
            ctx.play(sound);
        }
        ctx.redraw();
    }

    pub fn tick(&mut self, ctx: &mut Context) {
        if let Some((lock, age)) = self.lock {
            self.lock = (age + 1
                < if lock.dropped.is_some() {
                    TRAIL_TICKS
                } else {
                    FLASH_TICKS
                })
            .then_some((lock, age + 1));
            ctx.redraw();
        }
        if let Some((lock, age)) = self.clear {
            self.clear = (age + 1 < LABEL_TICKS).then_some((lock, age + 1));
            if self.clear.is_none() || (age < CLEAR_TICKS && ctx.settings.animations) {
                ctx.redraw();
            }
        }
    }

    pub fn is_active(&self) -> bool {
        self.lock.is_some() || self.clear.is_some()
    }

    pub fn draw(&self, painter: &mut Painter, view: &WellView, game: &Game, ctx: &Context) {
        if let Some((lock, age)) = self.lock {
            draw_landing(painter, view, game, &lock, age);
        }
        if let Some((lock, age)) = self.clear {
            let animated = ctx.settings.animations;
            if animated && age < CLEAR_TICKS {
                set_bits(lock.cleared_rows).for_each(|y| draw_cleared_row(painter, view, game, y, age));
            }
            draw_label(
                painter,
                view,
                &lock,
                if animated { age.min(CLEAR_TICKS) / 2 } else { 0 },
            );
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
        if !piece.cells(lock.at).any(|other| other.0 == x && other.1 > y) {
            let length = lock.dropped.unwrap_or(0).min(7) as i32 * (TRAIL_TICKS - age) / TRAIL_TICKS;
            for step in 1..=length {
                painter.blend(
                    cell.moved(0, -step * cell.h).intersect(view.rect),
                    glow,
                    30 * (length + 1 - step) / length,
                );
            }
        }
        if lock.cleared_rows >> y & 1 == 0 {
            painter.blend(cell, palette::WHITE, 70 * (FLASH_TICKS - age) / FLASH_TICKS);
        }
    }
}

/// A band of light that closes, and sparks that fly from it.
fn draw_cleared_row(painter: &mut Painter, view: &WellView, game: &Game, y: i32, age: i32) {
    let left = CLEAR_TICKS - age;
    let row = Rect {
        w: view.rect.w,
        ..view.cell(0, y)
    };
    painter.blend(
        row.centred(row.w, row.h * left / CLEAR_TICKS + 1),
        palette::WHITE,
        90 * left / CLEAR_TICKS,
    );
    let mut rng = fastrand::Rng::with_seed(y as u64);
    for x in 0..game.grid().width {
        let (speed_x, speed_y, size) = (rng.i32(-8..=8), rng.i32(-22..-4), row.h * left / (3 * CLEAR_TICKS) + 1);
        let spark = view
            .cell(x, y)
            .centred(size, size)
            .moved(speed_x * age * row.h / 120, (speed_y + age) * age * row.h / 90);
        painter.fill(spark, mix(view.tiles.color(rng.u8(..7)), palette::WHITE, 30));
    }
}

/// The clear's name and points, if the well has room for words.
fn draw_label(painter: &mut Painter, view: &WellView, lock: &Lock, rise: i32) {
    let mut lines = names::clear(&lock.clear);
    lines.push(join!("+{}"; lock.points));
    let width = lines.iter().map(|line| painter.width_of(line)).max().unwrap_or(0) + 10;
    if view.tiles.size < 8 {
        return;
    }
    let plate = Rect {
        h: view.rect.h * 2 / 3,
        ..view.rect
    }
    .centred(width, lines.len() as i32 * font::HEIGHT + 6)
    .moved(0, -rise);
    painter.blend(plate, palette::BACKGROUND, 70);
    for (row, line) in (0..).zip(&lines) {
        let color = if row + 1 == lines.len() as i32 {
            palette::ACCENT
        } else {
            palette::TEXT
        };
        painter.label(
            Rect {
                y: plate.y + 3 + row * font::HEIGHT,
                h: font::HEIGHT,
                ..plate
            },
            line,
            color,
            Align::Centre,
        );
    }
}
