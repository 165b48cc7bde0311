//! The settings screen, and the choices that other screens borrow from it.

use super::block_size::BlockSize;
use super::keys_screen::{self, KeysScreen};
use super::sample_well::SampleWell;
use super::values::{Setting, Settings, Shadow};
use crate::app::names;
use crate::app::screen::{Context, Handler, Page, Screen};
use crate::app::ui::cycle::cycle;
use crate::app::ui::item::Item;
use crate::app::ui::layout::{self, MARGIN, Rows};
use crate::app::ui::painter::Painter;
use crate::game_loop::Pace;
use crate::gfx::{Rect, font};
use crate::input::Input;
use crate::text::Text;
use crate::{join, tr};

pub const TITLE: Text = tr!("Settings");

const SIDE_WIDTH: i32 = 136;
const SIDE_PADDING: i32 = 5;
const EXPLANATION_LINES: i32 = 7;

/// The settings of each tab. Those that choose a game are on the menus instead.
const TABS: [(Text, &[Setting]); 4] = {
    use Setting::*;
    [
        (
            tr!("Picture"),
            &[
                Shadow,
                ShowNext,
                Animations,
                BlockSize,
                Patterns,
                Fullscreen,
                LiveStatistics,
            ],
        ),
        (
            tr!("Handling"),
            &[RepeatDelay, RepeatRate, SoftDrop, CutDelay, KeepsSoftDrop],
        ),
        (tr!("General"), &[Volume, Muted, Language]),
        (tr!("Five // the tab of five in a row"), &[DarkBoard, MoveNumbers]),
    ]
};
const HANDLING_TAB: usize = 1;
/// A key that has repeated this many times steps a delay by [`QUICK_STEP`] milliseconds.
const SLOW_REPEATS: u32 = 10;
const QUICK_STEP: i32 = 5;

/// Adds the choice for a setting; it is applied and stored when pressed.
pub fn choice<'a, S: Screen>(page: &'a mut Page<S>, rect: Rect, setting: Setting, ctx: &Context) -> &'a mut Item {
    add_choice(page, rect, setting, ctx, |_, ctx, press| {
        ctx.change_setting(Setting::ALL[press.tag], press.step)
    })
}

/// The press's tag is the setting's place in [`Setting::ALL`].
fn add_choice<'a, S: Screen>(
    page: &'a mut Page<S>,
    rect: Rect,
    setting: Setting,
    ctx: &Context,
    handler: Handler<S>,
) -> &'a mut Item {
    let (label, value) = describe(setting, &ctx.settings);
    let usable = setting != Setting::Level || ctx.settings.rules.has_levels();
    let value = if usable { value } else { Text::fixed("-") };
    let item = page.choice(rect, label, value, handler);
    item.tag(setting as usize).enabled(usable).explain(explain(setting))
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
        Setting::DarkBoard => (tr!("Dark board"), switch(settings.dark_board)),
        Setting::MoveNumbers => (tr!("Move numbers"), switch(settings.move_numbers)),
        Setting::RepeatDelay => (tr!("Repeat delay (DAS)"), delay(settings.repeat_delay)),
        Setting::RepeatRate => (tr!("Repeat rate (ARR)"), delay(settings.repeat_rate)),
        Setting::SoftDrop => (tr!("Soft drop (SDF)"), delay(settings.soft_drop)),
        Setting::CutDelay => (tr!("Cut delay (DCD)"), join!("{} ms"; settings.cut_delay)),
        Setting::KeepsSoftDrop => (tr!("Soft drop carries on"), switch(settings.keeps_soft_drop)),
        Setting::LiveStatistics => (tr!("Speed and finesse"), switch(settings.live_statistics)),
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

fn explain(setting: Setting) -> Text {
    match setting {
        Setting::Rules | Setting::Mode | Setting::Level => Text::default(),
        Setting::Shadow => tr!("Shows where the piece will land: as its outline, or as a bar under the well."),
        Setting::ShowNext => tr!("Shows the pieces that come next. It is harder without."),
        Setting::Animations => tr!("Trails, sparks and bounces. Without them, only the game moves."),
        Setting::BlockSize => tr!("Fit makes the well as large as the window. A larger number makes the window grow."),
        Setting::Patterns => tr!("Other colours, and a mark on each kind of piece."),
        Setting::Fullscreen => tr!("The game fills the whole screen."),
        Setting::DarkBoard => tr!("Five in a row in chalk on a blackboard."),
        Setting::MoveNumbers => tr!("Each O and X shows the number of its move."),
        Setting::RepeatDelay => tr!("How long you hold left or right before the piece starts to slide."),
        Setting::RepeatRate => tr!("How long each step of that slide takes."),
        Setting::SoftDrop => tr!("How long a row takes while you hold down."),
        Setting::CutDelay => tr!("How long a new piece waits before a held left or right slides it."),
        Setting::KeepsSoftDrop => tr!("Holding down drops the next piece too. Otherwise you press it again."),
        Setting::LiveStatistics => {
            tr!("Shows your pieces a second while you play, and faults: moves and turns that were not needed.")
        }
        Setting::Volume => tr!("How loud the sounds are."),
        Setting::Muted => tr!("Turns all sounds off."),
        Setting::Language => tr!("System follows your computer's language."),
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

fn delay(millis: u32) -> Text {
    if millis == 0 {
        tr!("Instant")
    } else {
        join!("{} ms"; millis)
    }
}

#[derive(Default)]
pub struct SettingsScreen {
    tab: usize,
    sample: SampleWell,
    /// How many times the key that is held has repeated.
    repeats: u32,
}

/// The column of settings, and the box beside it: the sample well above, the explanation below.
struct Layout {
    column: Rect,
    side: Rect,
    sample: Rect,
    explanation: Rect,
}

impl Layout {
    fn new(stage: Rect) -> Layout {
        let mut column = layout::body(stage);
        let side = column.cut_right(SIDE_WIDTH.max(column.w / 3));
        column.cut_right(MARGIN);
        let mut sample = side.inset(SIDE_PADDING);
        let explanation = sample.cut_bottom(EXPLANATION_LINES * font::HEIGHT);
        Layout {
            column,
            side,
            sample,
            explanation,
        }
    }
}

impl Screen for SettingsScreen {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let mut at = Layout::new(ctx.stage());
        let mut rows = Rows::inside(at.column);
        let titles = TABS.iter().map(|tab| tab.0.clone()).collect();
        page.tabs(rows.next(), titles, self.tab, |screen, _, press| {
            screen.tab = cycle(screen.tab, press.step, TABS.len())
        })
        .explain(tr!("Left and right choose a page of settings."));
        rows.skip(MARGIN / 2);
        for &setting in TABS[self.tab].1 {
            add_choice(page, rows.next(), setting, ctx, |screen, ctx, press| {
                let is_quick = screen.tab == HANDLING_TAB && screen.repeats > SLOW_REPEATS;
                ctx.change_setting(
                    Setting::ALL[press.tag],
                    press.step * if is_quick { QUICK_STEP } else { 1 },
                );
            });
        }
        if self.tab == HANDLING_TAB {
            let (label, explanation) = if self.sample.is_playing() {
                (tr!("Stop"), tr!("Move the piece with your keys. Enter stops."))
            } else {
                (tr!("Try It"), tr!("Feel these settings in the small well."))
            };
            page.button(rows.next(), label, |screen, _, _| screen.sample.toggle())
                .explain(explanation);
        }
        let [keys, back] = layout::columns(at.column.cut_bottom(Rows::HEIGHT));
        page.button(keys, keys_screen::TITLE, |_, ctx, _| ctx.open(KeysScreen::default()))
            .explain(tr!("Choose what each key or gamepad button does."));
        page.return_button(back);
        page.explanation(at.explanation);
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        match input {
            Input::KeyRepeat(_) => self.repeats += 1,
            Input::KeyDown(_) | Input::KeyUp(_) => self.repeats = 0,
            _ => {}
        }
        self.sample.handle(input, ctx)
    }

    fn tick(&mut self, ctx: &mut Context) {
        self.sample.tick(ctx);
    }

    fn pace(&self) -> Pace {
        if self.sample.is_playing() {
            Pace::Normal
        } else {
            Pace::Resting
        }
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let at = Layout::new(ctx.stage());
        painter.heading(ctx.stage(), &TITLE);
        painter.inset_panel(at.side);
        self.sample.draw(painter, at.sample, ctx);
    }
}
