//! The screen where keys are bound.

use super::keys::{self, Command, KEY_SETS, KeySet, SLOTS, SOLO};
use crate::app::gamepad::GamepadUse;
use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::cycle::cycle;
use crate::app::ui::key_names::key_name;
use crate::app::ui::layout::{self, GAP, Rows};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::Action;
use crate::gfx::{Rect, font};
use crate::input::{Input, Key};
use crate::sound::Sound;
use crate::text::Text;
use crate::tr;

pub const TITLE: Text = tr!("Configure Keys");

/// Narrower than the table, or the tabs would read as the titles of its columns.
const TABS_WIDTH: i32 = 320;
const NAME_INDENT: i32 = 3;

#[derive(Default)]
pub struct KeysScreen {
    set: usize,
    /// The slot that takes the next key, counted across the rows.
    listening: Option<usize>,
}

struct Layout {
    tabs: Rect,
    /// A row for each command.
    table: Rect,
    note: Rect,
    buttons: Rect,
}

impl Layout {
    fn new(stage: Rect) -> Layout {
        let mut table = layout::body(stage);
        let tabs = table.cut_top(Rows::HEIGHT).centred(TABS_WIDTH, Rows::HEIGHT);
        let buttons = table.cut_bottom(Rows::HEIGHT);
        let note = table.cut_bottom(2 * font::HEIGHT + 2 * GAP).inset(GAP);
        table.cut_top(GAP);
        Layout {
            tabs,
            table,
            note,
            buttons,
        }
    }

    /// Column 0 has a command's name, and the others its slots.
    fn cell(&self, command: usize, column: usize) -> Rect {
        let columns = SLOTS + 1;
        layout::grid_cell(
            self.table,
            columns as i32,
            Command::ALL.len() as i32,
            command * columns + column,
            1,
        )
    }
}

fn explain(command: Command) -> Text {
    match command {
        Command::Act(Action::SoftDrop) => tr!("Soft drop: the piece falls faster while you hold the key."),
        Command::Act(Action::HardDrop) => tr!("Hard drop: the piece lands at once. Under Original, it turns."),
        Command::Act(Action::Turn) => tr!("Turns the piece clockwise."),
        Command::Act(Action::TurnBack) => tr!("Turns the piece anticlockwise. Not under Original."),
        Command::Act(Action::HalfTurn) => tr!("Turns the piece by 180 degrees. Only under Modern."),
        Command::Act(Action::Hold) => tr!("Puts the piece aside for later. Only under Modern."),
        Command::Act(_) => tr!("Moves the piece. Hold the key to slide it."),
        Command::Pause => tr!("Esc can pause too. It then quits only outside a game."),
        Command::Hint => tr!("Shows a good place for the piece. The game is then not scored."),
        Command::Restart => tr!("Starts a new game at once. After a minute of play, it asks first."),
    }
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

    /// Whether the slot that listens would take this key.
    fn accepts(&self, key: Key) -> bool {
        self.listening
            .is_some_and(|slot| Command::ALL[slot / SLOTS].accepts(key))
    }

    /// What matters more than the explanation of the focused key.
    fn warning(&self, ctx: &Context) -> Option<Text> {
        if self.listening.is_some() {
            return Some(tr!("Press the new key."));
        }
        let mut keys = ctx.settings.keys[self.set].all_keys();
        keys.any(|key| self.in_conflict(Some(key), ctx))
            .then_some(tr!("Conflict: a key marked ! has more than one job."))
    }
}

impl Screen for KeysScreen {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let at = Layout::new(ctx.stage());
        let who = |set| {
            if set == SOLO {
                tr!("One player")
            } else {
                tr!("Player {}"; set)
            }
        };
        page.tabs(
            at.tabs,
            (0..KEY_SETS).map(who).collect(),
            self.set,
            |screen, _, press| {
                screen.set = cycle(screen.set, press.step, KEY_SETS);
            },
        )
        .explain(tr!(
            "Players 1 to 4 have their own keys in versus. J1 to J4 are gamepads."
        ));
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
                let item = page.button(at.cell(command, index + 1), label, |screen, _, press| {
                    screen.listening = Some(press.tag)
                });
                item.tag(tag).warning(conflict).explain(explain(Command::ALL[command]));
            }
        }
        let [reset, back] = layout::columns(at.buttons);
        page.button(reset, tr!("Reset to Defaults"), |_, ctx, _| {
            let question = tr!("Replace these keys with the defaults?");
            ctx.confirm(question, tr!("Replace"), |screen: &mut Self, ctx| {
                ctx.settings.keys[screen.set] = KeySet::defaults(screen.set);
                ctx.save_settings();
            });
        })
        .explain(tr!("Keys keep their places when the layout changes."));
        page.return_button(back);
        if self.warning(ctx).is_none() {
            page.explanation(at.note);
        }
        if self.listening.is_some() {
            page.can_go_back = false;
            page.hint(key_name(Key::Backspace), tr!("No key"));
        }
        if self.accepts(Key::Esc) {
            page.key(Key::Esc, Command::Pause.title(), |screen, ctx, _| {
                screen.bind(Some(Key::Esc), ctx)
            });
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
            Input::KeyDown(key) if self.accepts(key) => self.bind(Some(key), ctx),
            Input::KeyDown(_) => ctx.play(Sound::Refuse),
            Input::PointerDown(..) => self.listening = None,
            _ => {}
        }
        true
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let at = Layout::new(ctx.stage());
        painter.heading(ctx.stage(), &TITLE);
        for (index, command) in Command::ALL.iter().enumerate().take(KeySet::commands_in(self.set)) {
            let mut name = at.cell(index, 0);
            painter.rounded(name, palette::GRID);
            name.cut_left(NAME_INDENT);
            painter.label(name, &command.title(), palette::MUTED, Align::Left);
        }
        if let Some(warning) = self.warning(ctx) {
            let color = if self.listening.is_some() {
                palette::ACCENT
            } else {
                palette::DANGER
            };
            painter.outlined_label(at.note, &warning, color, Align::Centre);
        }
    }
}
