//! Watching a replay, with pause, speed and seeking.

use crate::app::blocks::names;
use crate::app::blocks::view::effects::Effects;
use crate::app::blocks::view::solo_view;
use crate::app::blocks::view::versus_view::{self, Contestant};
use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::Replay;
use crate::blocks::playback::Playback;
use crate::game_loop::{Pace, TICKS_PER_SECOND};
use crate::gfx::Rect;
use crate::input::{Input, Key};
use crate::play::recording::Recording;
use crate::{join, tr};
use std::path::Path;

/// In quarters of a tick for each real one.
const SPEEDS: [(u32, &str); 7] = [
    (1, "1/4"),
    (2, "1/2"),
    (4, "1"),
    (8, "2"),
    (16, "4"),
    (32, "8"),
    (64, "16"),
];
const NORMAL_SPEED: usize = 2;
const BAR_HEIGHT: i32 = 16;

pub fn open(ctx: &mut Context, recording: Recording) {
    match recording {
        Recording::Blocks(replay) => ctx.open(Watch::new(replay)),
        Recording::Five(record) => crate::app::five::review(ctx, record),
    }
}

pub fn open_file(ctx: &mut Context, path: &Path) {
    ctx.store.flush();
    match Recording::load(path) {
        Ok(recording) => open(ctx, recording),
        Err(error) => ctx.notify(error.text()),
    }
}

pub struct Watch {
    playback: Playback,
    effects: Vec<Effects>,
    paused: bool,
    speed: usize,
    quarters: u32,
    dragging: bool,
}

impl Watch {
    pub fn new(replay: Replay) -> Watch {
        let effects = vec![Effects::default(); replay.boards.len()];
        Watch {
            playback: Playback::new(replay),
            effects,
            paused: false,
            speed: NORMAL_SPEED,
            quarters: 0,
            dragging: false,
        }
    }

    fn at_end(&self) -> bool {
        self.playback.tick() >= self.playback.length()
    }

    fn seek(&mut self, tick: i64) {
        self.playback.seek(tick.clamp(0, self.playback.length().into()) as u32);
        self.effects.fill(Effects::default());
    }

    fn toggle_pause(&mut self) {
        if self.at_end() {
            self.seek(0);
            self.paused = false;
        } else {
            self.paused = !self.paused;
        }
    }
}

fn timeline(ctx: &Context) -> Rect {
    let area = ctx.area();
    Rect::new(area.x + 70, area.bottom() - BAR_HEIGHT, area.w - 190, BAR_HEIGHT)
}

impl Screen for Watch {
    fn page(&self, page: &mut Page<Self>, _: &Context) {
        let label = if self.paused || self.at_end() {
            names::PLAY
        } else {
            crate::app::settings::keys::Command::Pause.title()
        };
        page.key(Key::Space, label, |watch, _, _| watch.toggle_pause());
        page.hint("←→", join!("{} s"; 5));
        page.hint("PgUp/PgDn", join!("{} min"; 1));
        page.key(Key::Down, tr!("Slower"), |watch, _, _| {
            watch.speed = watch.speed.saturating_sub(1)
        });
        page.key(Key::Up, tr!("Faster"), |watch, _, _| {
            watch.speed = (watch.speed + 1).min(SPEEDS.len() - 1)
        });
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        let (now, second, bar) = (
            i64::from(self.playback.tick()),
            i64::from(TICKS_PER_SECOND),
            timeline(ctx),
        );
        match *input {
            Input::PointerDown(_, point) => self.dragging = bar.inset(-4).contains(point) && point.1 < bar.bottom(),
            Input::PointerUp(..) | Input::FocusLost => self.dragging = false,
            _ => {}
        }
        let target = match *input {
            Input::PointerDown(_, (x, _)) | Input::PointerMove((x, _)) if self.dragging => {
                i64::from(self.playback.length()) * (i64::from(x) - i64::from(bar.x)) / i64::from(bar.w.max(1))
            }
            Input::KeyDown(key) | Input::KeyRepeat(key) => match key {
                Key::Left => now - 5 * second,
                Key::Right => now + 5 * second,
                Key::PageUp => now - 60 * second,
                Key::PageDown => now + 60 * second,
                Key::Home => 0,
                Key::End => i64::MAX,
                _ => return false,
            },
            _ => return false,
        };
        self.seek(target);
        ctx.redraw();
        true
    }

    fn tick(&mut self, ctx: &mut Context) {
        self.effects.iter_mut().for_each(|effects| effects.tick(ctx));
        if !self.paused {
            self.quarters += SPEEDS[self.speed].0;
        }
        while self.quarters >= 4 && !self.at_end() {
            self.quarters -= 4;
            let audible = self.speed <= NORMAL_SPEED && self.effects.len() == 1;
            self.playback
                .advance(&mut |board, _, event| self.effects[board].on_event(event, audible, ctx));
            let meter_changed = self.playback.games().iter().any(versus_view::meter_changed);
            if self.playback.tick().is_multiple_of(TICKS_PER_SECOND) || meter_changed || self.at_end() {
                ctx.redraw();
            }
        }
        self.quarters %= 4;
    }

    fn pace(&self) -> Pace {
        let still = (self.paused || self.at_end()) && !self.effects.iter().any(Effects::is_active);
        if still { Pace::Resting } else { Pace::Normal }
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let area = Rect {
            h: ctx.area().h - BAR_HEIGHT,
            ..ctx.area()
        };
        match self.playback.games() {
            [game] => _ = solo_view::draw(painter, area, game, &self.effects[0], ctx),
            games => {
                let contestant = |index: usize| Contestant {
                    game: &games[index],
                    effects: &self.effects[index],
                    name: names::board(&self.playback.replay().names[index], index),
                    wins: self.playback.replay().wins[index],
                    is_large: games.len() <= 4,
                };
                versus_view::draw(
                    painter,
                    area,
                    &(0..games.len()).map(contestant).collect::<Vec<_>>(),
                    ctx,
                );
            }
        }
        let (bar, now, length) = (timeline(ctx), self.playback.tick(), self.playback.length());
        let track = bar.centred(bar.w, 3);
        let played = (i64::from(bar.w) * i64::from(now) / i64::from(length)) as i32;
        painter.fill(track, palette::EDGE);
        painter.fill(Rect { w: played, ..track }, palette::ACCENT);
        painter.panel(Rect::new(bar.x + played - 2, bar.y + 3, 5, 10), palette::TEXT);
        painter.label(
            Rect {
                x: bar.x - 64,
                w: 56,
                ..bar
            },
            &names::time(now),
            palette::TEXT,
            Align::Right,
        );
        let rest = join!("{}  ×{}"; names::time(length), SPEEDS[self.speed].1);
        painter.label(
            Rect {
                x: bar.right() + 8,
                w: 108,
                ..bar
            },
            &rest,
            palette::MUTED,
            Align::Left,
        );
    }
}
