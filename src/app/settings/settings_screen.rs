//! The settings screen, and the choices that other screens borrow from it.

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
use crate::gfx::Rect;
use crate::text::Text;
use crate::{join, tr};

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
        Setting::BlockSize => (tr!("Block size"), Text::plain(settings.block_size)),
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

pub const TITLE: Text = tr!("Settings");

pub struct SettingsScreen;

fn sample_box(ctx: &Context) -> Rect {
    let stage = ctx.stage();
    Rect::new(stage.x + 318, stage.y + 46, 142, 238)
}

impl Screen for SettingsScreen {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let stage = ctx.stage();
        let mut rows = Rows::new(stage.x + 20, stage.y + 46, 288);
        for &setting in &Setting::ALL[Setting::Shadow as usize..] {
            choice(page, rows.next(), setting, ctx);
        }
        rows.skip(4);
        page.button(rows.next(), super::keys_screen::TITLE, |_, ctx, _| {
            ctx.open(KeysScreen::default())
        });
        page.return_button(rows.next());
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        painter.heading(ctx.stage(), &TITLE);
        let sample = sample_box(ctx);
        painter.inset_panel(sample);
        let tiles = Tiles::new(&ctx.settings, ctx.settings.block_size as i32);
        painter.set_clip(sample.inset(2));
        let cells = [
            (1, 0, 2),
            (0, 1, 2),
            (1, 1, 2),
            (2, 1, 2),
            (0, 2, 0),
            (1, 2, 1),
            (2, 2, 3),
            (0, 3, 4),
            (1, 3, 5),
            (2, 3, 6),
        ];
        let stack = Rect { h: 174, ..sample }.centred(3 * tiles.size, 4 * tiles.size);
        for (x, y, color) in cells {
            tiles.tile(painter, stack.x + x * tiles.size, stack.y + y * tiles.size, color);
        }
        painter.set_clip(ctx.bounds());
        let note = tr!("A well too big for the window shrinks to fit.");
        painter.paragraph(
            Rect::new(sample.x + 8, sample.bottom() - 56, sample.w - 16, 48),
            &note,
            palette::MUTED,
            Align::Centre,
        );
    }
}
