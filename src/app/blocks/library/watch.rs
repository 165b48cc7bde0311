//! Watching a replay, with pause, speed and seeking.

use crate::app::blocks::review;
use crate::app::blocks::view::effects::Effects;
use crate::app::blocks::view::map_picture;
use crate::app::blocks::view::solo_view;
use crate::app::blocks::view::versus_view::{self, ShownBoard};
use crate::app::names;
use crate::app::scenery::Backdrop;
use crate::app::screen::{Context, Page, Screen};
use crate::app::settings::keys::Command;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::Replay;
use crate::blocks::playback::Playback;
use crate::game_loop::{Pace, TICKS_PER_SECOND};
use crate::gfx::Rect;
use crate::input::{Input, Key};
use crate::play::recording::Recording;
use crate::{join, tr};
use std::path::PathBuf;

const QUARTERS_PER_TICK: u32 = 4;
/// Each speed in quarters of a replay's tick for each real tick, and as it is shown.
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
const SHORT_SEEK_SECONDS: i64 = 5;
const LONG_SEEK_MINUTES: i64 = 1;
/// With more boards than this, all are drawn small.
const MOST_LARGE_BOARDS: usize = 4;

const BAR_HEIGHT: i32 = 16;
/// Left of the timeline, for the time played.
const PLAYED_WIDTH: i32 = 56;
/// Right of the timeline, for the length and the speed.
const LENGTH_WIDTH: i32 = 108;
const LABEL_GAP: i32 = 8;
const LEFT_MARGIN: i32 = 6;
const RIGHT_MARGIN: i32 = 4;
const TRACK_HEIGHT: i32 = 3;
const KNOB_WIDTH: i32 = 5;
const KNOB_HEIGHT: i32 = 10;
/// A click this far beside or above the timeline still hits it.
const CLICK_SLACK: i32 = 4;

pub fn open(ctx: &mut Context, recording: Recording) {
    match recording {
        Recording::Blocks(replay) => open_replay(ctx, replay),
        Recording::Five(record) => crate::app::five::review(ctx, record),
    }
}

pub fn open_replay(ctx: &mut Context, replay: Replay) {
    // A replay of many hours takes longer than a tick to play through.
    ctx.load_and_open(|_| Watch::new(replay), |ctx, watch| ctx.open(watch));
}

pub fn open_file(ctx: &mut Context, path: PathBuf) {
    ctx.load_and_open(
        move |_| Recording::load(&path),
        |ctx, loaded| match loaded {
            Ok(recording) => open(ctx, recording),
            Err(error) => ctx.refuse(error.text()),
        },
    );
}

struct Watch {
    playback: Playback,
    effects: Vec<Effects>,
    paused: bool,
    /// An index into [`SPEEDS`].
    speed: usize,
    /// Quarters of a tick that are due and not yet played.
    quarters: u32,
    dragging: bool,
}

impl Watch {
    fn new(replay: Replay) -> Watch {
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

    /// A lone board is reviewed from the piece in play.
    fn review(&mut self, ctx: &mut Context) {
        self.paused = true;
        let replay = self.playback.replay().clone();
        match self.playback.games() {
            [game] if !self.at_end() => review::screen::open_at(ctx, replay, 0, game.pieces_locked() as usize),
            _ => review::screen::open(ctx, replay),
        }
    }

    fn draw_boards(&self, painter: &mut Painter, area: Rect, ctx: &Context) {
        let games = self.playback.games();
        if let [game] = games {
            solo_view::draw(painter, area, game, &self.effects[0], ctx);
            return;
        }
        let replay = self.playback.replay();
        let mut boards = Vec::new();
        for (index, (game, name)) in games.iter().zip(names::boards(&replay.names)).enumerate() {
            boards.push(ShownBoard {
                game,
                effects: &self.effects[index],
                name,
                handicap: replay.terms.handicaps[index],
                wins: replay.wins[index],
                is_large: games.len() <= MOST_LARGE_BOARDS,
            });
        }
        versus_view::draw(painter, area, &boards, ctx);
    }

    fn draw_timeline(&self, painter: &mut Painter, bar: Rect) {
        let now = self.playback.tick();
        let length = self.playback.length();
        let track = bar.centred(bar.w, TRACK_HEIGHT);
        let played = (i64::from(bar.w) * i64::from(now) / i64::from(length)) as i32;
        let knob = Rect::new(bar.x + played, bar.y, 1, bar.h).centred(KNOB_WIDTH, KNOB_HEIGHT);
        painter.fill(track, palette::EDGE);
        painter.fill(Rect { w: played, ..track }, palette::ACCENT);
        painter.panel(knob, palette::TEXT);

        let left = Rect::new(bar.x - LABEL_GAP - PLAYED_WIDTH, bar.y, PLAYED_WIDTH, bar.h);
        let right = Rect::new(bar.right() + LABEL_GAP, bar.y, LENGTH_WIDTH, bar.h);
        let length_and_speed = join!("{}  ×{}"; names::time(length), SPEEDS[self.speed].1);
        painter.label(left, &names::time(now), palette::TEXT, Align::Right);
        painter.label(right, &length_and_speed, palette::MUTED, Align::Left);
    }
}

fn timeline(ctx: &Context) -> Rect {
    let area = ctx.area();
    let left = area.x + LEFT_MARGIN + PLAYED_WIDTH + LABEL_GAP;
    let right = area.right() - RIGHT_MARGIN - LENGTH_WIDTH - LABEL_GAP;
    Rect::new(left, area.bottom() - BAR_HEIGHT, right - left, BAR_HEIGHT)
}

impl Screen for Watch {
    fn page(&self, page: &mut Page<Self>, _: &Context) {
        let label = if self.paused || self.at_end() {
            names::PLAY
        } else {
            Command::Pause.title()
        };
        page.key(Key::Space, label, |watch, _, _| watch.toggle_pause());
        page.key(Key::R, names::REVIEW, |watch, ctx, _| watch.review(ctx));
        page.hint("←→", join!("{} s"; SHORT_SEEK_SECONDS as u32));
        page.hint("PgUp/PgDn", join!("{} min"; LONG_SEEK_MINUTES as u32));
        page.key(Key::Down, tr!("Slower"), |watch, _, _| {
            watch.speed = watch.speed.saturating_sub(1)
        });
        page.key(Key::Up, tr!("Faster"), |watch, _, _| {
            watch.speed = (watch.speed + 1).min(SPEEDS.len() - 1)
        });
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        let now = i64::from(self.playback.tick());
        let short_seek = SHORT_SEEK_SECONDS * i64::from(TICKS_PER_SECOND);
        let long_seek = LONG_SEEK_MINUTES * 60 * i64::from(TICKS_PER_SECOND);
        let bar = timeline(ctx);
        match *input {
            Input::PointerDown(_, (x, y)) => {
                // Below the timeline are the footer's keys, which keep their own clicks.
                self.dragging = bar.inset(-CLICK_SLACK).contains((x, y)) && y < bar.bottom();
            }
            Input::PointerUp(..) | Input::FocusLost => self.dragging = false,
            _ => {}
        }
        let target = match *input {
            Input::PointerDown(_, (x, _)) | Input::PointerMove((x, _)) if self.dragging => {
                i64::from(self.playback.length()) * (i64::from(x) - i64::from(bar.x)) / i64::from(bar.w.max(1))
            }
            Input::KeyDown(key) | Input::KeyRepeat(key) => match key {
                Key::Left => now - short_seek,
                Key::Right => now + short_seek,
                Key::PageUp => now - long_seek,
                Key::PageDown => now + long_seek,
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
        for effects in &mut self.effects {
            effects.tick(ctx);
        }
        if !self.paused {
            self.quarters += SPEEDS[self.speed].0;
        }
        while self.quarters >= QUARTERS_PER_TICK && !self.at_end() {
            self.quarters -= QUARTERS_PER_TICK;
            let audible = self.speed <= NORMAL_SPEED && self.effects.len() == 1;
            self.playback
                .advance(&mut |board, game, event| self.effects[board].on_event(event, game, audible, ctx));
            let meter_changed = self.playback.games().iter().any(versus_view::meter_changed);
            if self.playback.tick().is_multiple_of(TICKS_PER_SECOND) || meter_changed || self.at_end() {
                ctx.redraw();
            }
        }
        self.quarters %= QUARTERS_PER_TICK;
    }

    fn pace(&self) -> Pace {
        let still = (self.paused || self.at_end()) && !self.effects.iter().any(Effects::is_active);
        if still { Pace::Resting } else { Pace::Normal }
    }

    fn backdrop(&self, _: &Context) -> Backdrop {
        Backdrop::Bright(map_picture::scene(&self.playback.games()[0]))
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let mut area = ctx.area();
        let strip = area.cut_bottom(BAR_HEIGHT);
        self.draw_boards(painter, area, ctx);
        painter.fill(strip, palette::BACKGROUND);
        painter.fill(
            Rect { h: 1, ..strip },
            map_picture::scene(&self.playback.games()[0]).tint(),
        );
        self.draw_timeline(painter, timeline(ctx));
    }
}
