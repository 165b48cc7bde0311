//! The settings screen, and the choices that other screens borrow from it.

use super::block_size::BlockSize;
use super::keys_screen::KeysScreen;
use super::values::{Setting, Settings, Shadow};
use crate::app::blocks::names;
use crate::app::blocks::view::tiles::Tiles;
use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::item::Item;
use crate::app::ui::layout::Rows;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::game_loop::TICKS_PER_SECOND;
use crate::gfx::{Rect, font};
use crate::text::Text;
use crate::{join, tr};

pub const TITLE: Text = tr!("Settings");

const TOP: i32 = 46;
const CHOICES_LEFT: i32 = 20;
const CHOICE_WIDTH: i32 = 288;
/// Between the choices and the buttons.
const GROUP_GAP: i32 = 4;
const SAMPLE_LEFT: i32 = 318;
const SAMPLE_WIDTH: i32 = 142;
const SAMPLE_HEIGHT: i32 = 238;
const SAMPLE_BORDER: i32 = 2;
/// The part of the sample box above the note.
const STACK_HEIGHT: i32 = 174;
const NOTE_PADDING: i32 = 8;
const NOTE_HEIGHT: i32 = 4 * font::HEIGHT;
/// The piece colours of the sample's tiles: a T on top of one tile of each other piece.
const SAMPLE_STACK: [[Option<u8>; 3]; 4] = [
    [None, Some(2), None],
    [Some(2), Some(2), Some(2)],
    [Some(0), Some(1), Some(3)],
    [Some(4), Some(5), Some(6)],
];

/// Adds the choice for a setting; it is applied and stored when pressed.
pub fn choice<'a, S: Screen>(page: &'a mut Page<S>, rect: Rect, setting: Setting, ctx: &Context) -> &'a mut Item {
    let (label, value) = describe(setting, &ctx.settings);
    let usable = setting != Setting::Level || ctx.settings.rules.has_levels();
    let value = if usable { value } else { Text::fixed("-") };
    let item = page.choice(rect, label, value, |_, ctx, press| {
        ctx.change_setting(Setting::ALL[press.tag], press.step)
    });
    item.tag(setting as usize).enabled(usable)
}

/// A setting's label and its value.
fn describe(setting: Setting, settings: &Settings) -> (Text, Text) {
    match setting {
        Setting::Rules => (tr!("Rules"), names::rules(settings.rules)),
        Setting::Mode => (tr!("Mode"), names::mode(settings.mode)),
        Setting::Level => (names::LEVEL, Text::plain(settings.level)),
        Setting::Shadow => (tr!("Show shadow"), shadow(settings.shadow)),
        Setting::ShowNext => (tr!("Show next piece"), switch(settings.show_next)),
        Setting::Animations => (tr!("Enable animations"), switch(settings.animations)),
        Setting::BlockSize => (tr!("Block size"), block_size(settings.block_size)),
        Setting::Patterns => (tr!("Colour-blind tiles"), switch(settings.patterns)),
        Setting::Fullscreen => (tr!("Fullscreen (F11)"), switch(settings.fullscreen)),
        Setting::RepeatDelay => (tr!("Repeat delay"), delay(settings.repeat_delay)),
        Setting::RepeatRate => (tr!("Repeat rate"), delay(settings.repeat_rate)),
        Setting::SoftDrop => (tr!("Soft drop, per row"), delay(settings.soft_drop)),
        Setting::Volume => (tr!("Volume"), Text::plain(settings.volume)),
        Setting::Muted => (tr!("Mute (F2)"), switch(settings.muted)),
        Setting::Language => (
            tr!("Language"),
            settings
                .language
                .map_or(tr!("System"), |language| Text::fixed(language.name)),
        ),
    }
}

fn block_size(size: BlockSize) -> Text {
    match size {
        BlockSize::Fit => tr!("Fit"),
        BlockSize::Pixels(size) => join!("{} px"; size),
    }
}

fn switch(is_on: bool) -> Text {
    if is_on { tr!("On") } else { tr!("Off") }
}

fn shadow(shadow: Shadow) -> Text {
    match shadow {
        Shadow::Off => tr!("Off"),
        Shadow::Bar => tr!("Bar"),
        Shadow::Ghost => tr!("Ghost"),
    }
}

fn delay(ticks: u32) -> Text {
    let rounded_millis = (ticks * 1000 + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND;
    if ticks == 0 {
        tr!("Instant")
    } else {
        join!("{} ms"; rounded_millis)
    }
}

pub struct SettingsScreen;

impl Screen for SettingsScreen {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let stage = ctx.stage();
        let mut rows = Rows::new(stage.x + CHOICES_LEFT, stage.y + TOP, CHOICE_WIDTH);
        // The settings before this one are on the main menu.
        for &setting in &Setting::ALL[Setting::Shadow as usize..] {
            choice(page, rows.next(), setting, ctx);
        }
        rows.skip(GROUP_GAP);
        page.button(rows.next(), super::keys_screen::TITLE, |_, ctx, _| {
            ctx.open(KeysScreen::default())
        });
        page.return_button(rows.next());
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let stage = ctx.stage();
        painter.heading(stage, &TITLE);
        let sample = Rect::new(stage.x + SAMPLE_LEFT, stage.y + TOP, SAMPLE_WIDTH, SAMPLE_HEIGHT);
        painter.inset_panel(sample);
        painter.set_clip(sample.inset(SAMPLE_BORDER));
        draw_sample_stack(
            painter,
            Rect {
                h: STACK_HEIGHT,
                ..sample
            },
            &ctx.settings,
        );
        painter.set_clip(ctx.bounds());
        let note = tr!("A well too big for the window shrinks to fit.");
        let inner = sample.inset(NOTE_PADDING);
        let place = Rect::new(inner.x, inner.bottom() - NOTE_HEIGHT, inner.w, NOTE_HEIGHT);
        painter.paragraph(place, &note, palette::MUTED, Align::Centre);
    }
}

fn draw_sample_stack(painter: &mut Painter, room: Rect, settings: &Settings) {
    let tiles = Tiles::new(settings, 24);
    let width = SAMPLE_STACK[0].len() as i32 * tiles.size;
    let height = SAMPLE_STACK.len() as i32 * tiles.size;
    let stack = room.centred(width, height);
    for (y, row) in (0..).zip(SAMPLE_STACK) {
        for (x, cell) in (0..).zip(row) {
            if let Some(color) = cell {
                tiles.tile(painter, stack.x + x * tiles.size, stack.y + y * tiles.size, color);
            }
        }
    }
}
