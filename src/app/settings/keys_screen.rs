//! The screen where keys are bound.

use super::keys::{self, Command, KEY_SETS, KeySet, RESERVED, SLOTS, SOLO};
use crate::app::gamepad::GamepadUse;
use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::focus::cycle;
use crate::app::ui::item::key_name;
use crate::app::ui::layout::{self, Rows};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::gfx::{Rect, font};
use crate::input::{Input, Key};
use crate::sound::Sound;
use crate::text::Text;
use crate::tr;

pub const TITLE: Text = tr!("Configure Keys");

const MARGIN: i32 = 50;
const SET_CHOICE_TOP: i32 = 42;
const COMMANDS_TOP: i32 = 68;
const NOTE_TOP: i32 = 274;
const BUTTONS_TOP: i32 = 306;
const NAME_INDENT: i32 = 6;

#[derive(Default)]
pub struct KeysScreen {
    set: usize,
    /// The slot that takes the next key, counted across the rows.
    listening: Option<usize>,
}

fn row_at(top: i32, ctx: &Context) -> Rect {
    let stage = ctx.stage();
    Rows::new(stage.x + MARGIN, stage.y + top, stage.w - 2 * MARGIN).next()
}

/// A command's name, then its slots.
fn cells(ctx: &Context, command: usize) -> [Rect; SLOTS + 1] {
    layout::columns(row_at(COMMANDS_TOP + command as i32 * Rows::PITCH, ctx))
}

impl KeysScreen {
    fn bind(&mut self, key: Option<Key>, ctx: &mut Context) {
        if let Some(slot) = self.listening.take() {
            ctx.settings.keys[self.set].0[slot / SLOTS][slot % SLOTS] = key;
            ctx.save_settings();
        }
    }

    fn in_conflict(&self, slot: Option<Key>, ctx: &Context) -> bool {
        slot.is_some_and(|key| keys::has_conflict(&ctx.settings.keys, self.set, key))
    }
}

impl Screen for KeysScreen {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let who = match self.set {
            SOLO => tr!("One player"),
            set => tr!("Versus, player {}"; set),
        };
        let top = row_at(SET_CHOICE_TOP, ctx);
        page.choice(top, tr!("Keys for"), who, |screen, _, press| {
            screen.set = cycle(screen.set, press.step, KEY_SETS);
        });
        for command in 0..KeySet::commands_in(self.set) {
            let slots = &ctx.settings.keys[self.set].0[command];
            for (index, &slot) in slots.iter().enumerate() {
                let tag = command * SLOTS + index;
                let name = if self.listening == Some(tag) {
                    "…"
                } else {
                    slot.map_or("-", |key| ctx.key_name(key))
                };
                let conflict = self.in_conflict(slot, ctx);
                let label = Text::plain(format_args!("{}{name}", if conflict { "! " } else { "" }));
                let item = page.button(cells(ctx, command)[index + 1], label, |screen, _, press| {
                    screen.listening = Some(press.tag)
                });
                item.tag(tag).warning(conflict);
            }
        }
        let [reset, back] = layout::columns(row_at(BUTTONS_TOP, ctx));
        page.button(reset, tr!("Reset to Defaults"), |_, ctx, _| {
            let question = tr!("Replace these keys with the defaults?");
            ctx.confirm(question, tr!("Replace"), |screen: &mut Self, ctx| {
                ctx.settings.keys[screen.set] = KeySet::defaults(screen.set);
                ctx.save_settings();
            });
        });
        page.return_button(back);
        if self.listening.is_some() {
            page.can_go_back = false;
            page.hint(key_name(Key::Backspace), tr!("No key"));
        }
    }

    fn gamepad_use(&self) -> GamepadUse {
        self.listening.map_or(GamepadUse::Menu, |_| GamepadUse::Binding)
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        if self.listening.is_none() {
            return false;
        }
        match *input {
            Input::KeyDown(Key::Backspace) => self.bind(None, ctx),
            Input::KeyDown(key) if RESERVED.contains(&key) => ctx.play(Sound::Refuse),
            Input::KeyDown(key) => self.bind(Some(key), ctx),
            Input::PointerDown(..) => self.listening = None,
            _ => {}
        }
        true
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let stage = ctx.stage();
        painter.heading(stage, &TITLE);
        for (index, command) in Command::ALL.iter().enumerate().take(KeySet::commands_in(self.set)) {
            painter.label(
                cells(ctx, index)[0].moved(NAME_INDENT, 0),
                &command.title(),
                palette::TEXT,
                Align::Left,
            );
        }
        let conflict = ctx.settings.keys[self.set]
            .0
            .as_flattened()
            .iter()
            .any(|&slot| self.in_conflict(slot, ctx));
        let (note, color) = if self.listening.is_some() {
            (tr!("Press the new key."), palette::ACCENT)
        } else if conflict {
            let note = tr!("Conflict: a key marked ! has more than one job.");
            (note, palette::DANGER)
        } else {
            let note = tr!("Keys keep their places when the layout changes.");
            (note, palette::MUTED)
        };
        painter.label(
            Rect::new(stage.x, stage.y + NOTE_TOP, stage.w, font::HEIGHT),
            &note,
            color,
            Align::Centre,
        );
    }
}
