//! The settings screen, and the choices that other screens borrow from it.

use super::blocks::{names, tiles::Tiles};
use super::context::Context;
use super::keys_screen::KeysScreen;
use super::screen::{Page, Screen};
use super::settings::Setting;
use super::ui::layout::Rows;
use super::ui::painter::{Align, Painter};
use super::ui::{item::Item, palette};
use crate::blocks::{Mode, RuleSet, TICKS_PER_SECOND};
use crate::gfx::Rect;
use crate::text::Text;
use crate::{join, tr};

/// Adds the choice for a setting; it is applied and stored when pressed.
pub fn choice<'a, S: Screen>(page: &'a mut Page<S>, rect: Rect, setting: Setting, ctx: &Context) -> &'a mut Item {
    let (label, value) = describe(setting, ctx);
    let usable = setting != Setting::Level || RuleSet::ALL[ctx.settings.get(Setting::Rules)].has_levels();
    let value = if usable { value } else { Text::joined("-") };
    let item =
        page.choice(rect, label, value, |_, ctx, press| ctx.change_setting(Setting::all()[press.tag], press.step));
    item.tag(setting as usize).enabled(usable)
}

fn describe(setting: Setting, ctx: &Context) -> (Text, Text) {
    let value = ctx.settings.get(setting);
    let switch = if value == 0 { tr!("Off", "Ne", "Nie") } else { tr!("On", "Ano", "Áno") };
    let time = match (value * 1000 + TICKS_PER_SECOND as usize / 2) / TICKS_PER_SECOND as usize {
        0 => tr!("Instant", "Ihned", "Ihneď"),
        millis => join!("{} ms"; millis),
    };
    match setting {
        Setting::Rules => (tr!("Rules", "Pravidla", "Pravidlá"), names::rules(RuleSet::ALL[value])),
        Setting::Mode => (tr!("Mode", "Režim", "Režim"), names::mode(Mode::ALL[value])),
        Setting::Level => (names::LEVEL, Text::plain(value)),
        Setting::Shadow => {
            let values = [switch, tr!("Bar", "Pruh", "Pás"), tr!("Ghost", "Obrys", "Obrys")];
            (tr!("Show shadow", "Zobrazit stín", "Zobraziť tieň"), values[value].clone())
        }
        Setting::ShowNext => (tr!("Show next piece", "Zobrazit další dílek", "Zobraziť ďalší dielik"), switch),
        Setting::Animations => (tr!("Enable animations", "Povolit animace", "Povoliť animácie"), switch),
        Setting::BlockSize => (tr!("Block size", "Velikost kostky", "Dĺžka bloku"), Text::plain(value)),
        Setting::Patterns => (tr!("Colour-blind tiles", "Pro barvoslepé", "Pre farboslepých"), switch),
        Setting::Fullscreen => (tr!("Fullscreen (F11)", "Celá obrazovka (F11)", "Celá obrazovka (F11)"), switch),
        Setting::RepeatDelay => (tr!("Repeat delay", "Prodleva opakování", "Oneskorenie opakovania"), time),
        Setting::RepeatRate => (tr!("Repeat rate", "Krok opakování", "Krok opakovania"), time),
        Setting::SoftDrop => (tr!("Soft drop, per row", "Rychlý pád, na řadu", "Rýchly pád, na riadok"), time),
        Setting::Volume => (tr!("Volume", "Hlasitost", "Hlasitosť"), Text::plain(value)),
        Setting::Muted => (tr!("Mute (F2)", "Ztlumit (F2)", "Stlmiť (F2)"), switch),
        Setting::Language => {
            let values = [
                tr!("System", "Systém", "Systém"),
                Text::joined("English"),
                Text::joined("Čeština"),
                Text::joined("Slovenčina"),
            ];
            (tr!("Language", "Jazyk", "Jazyk"), values[value].clone())
        }
    }
}

pub const TITLE: Text = tr!("Settings", "Nastavení", "Nastavenia");

pub struct SettingsScreen;

fn sample_box(ctx: &Context) -> Rect {
    let stage = ctx.stage();
    Rect::new(stage.x + 318, stage.y + 46, 142, 238)
}

impl Screen for SettingsScreen {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let stage = ctx.stage();
        let mut rows = Rows::new(stage.x + 20, stage.y + 46, 288);
        for &setting in &Setting::all()[Setting::Shadow as usize..] {
            choice(page, rows.next(), setting, ctx);
        }
        rows.skip(4);
        page.button(rows.next(), super::keys_screen::TITLE, |_, ctx, _| ctx.open(KeysScreen::default()));
        page.return_button(rows.next());
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        painter.heading(ctx.stage(), &TITLE);
        let sample = sample_box(ctx);
        painter.inset_panel(sample);
        let tiles = Tiles::new(&ctx.settings, ctx.settings.get(Setting::BlockSize) as i32);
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
        let note = tr!(
            "A well too big for the window shrinks to fit.",
            "Pole větší než okno se zmenší, aby se vešlo.",
            "Plocha väčšia ako okno sa zmenší, aby sa zmestila."
        );
        painter.paragraph(
            Rect::new(sample.x + 8, sample.bottom() - 56, sample.w - 16, 48),
            &note,
            palette::MUTED,
            Align::Centre,
        );
    }
}
