//! Choosing the rules, the mode and the level of a game alone.

use crate::app::blocks::library::content;
use crate::app::blocks::practice;
use crate::app::blocks::solo::demo::Demo;
use crate::app::blocks::solo::screen::Solo;
use crate::app::blocks::view::tiles::Tiles;
use crate::app::names;
use crate::app::screen::{Context, Page, Screen};
use crate::app::settings::settings_screen;
use crate::app::settings::values::Setting;
use crate::app::ui::cycle::cycle;
use crate::app::ui::layout::{self, GAP, MARGIN, Rows};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::high_scores::Category;
use crate::blocks::well::GARBAGE;
use crate::blocks::{Game, Mode, RuleSet};
use crate::gfx::{Rect, bold, font};
use crate::input::{Input, Key};
use crate::sound::Sound;
use crate::text::Text;
use crate::{join, tr};

pub const TITLE: Text = tr!("Game Modes");
const PLAY_HEIGHT: i32 = 28;
const PICTURE_TILES: i32 = 7;

/// Each kind of game with its picture. A letter is a tile in that piece's colour, and `#` a grey one.
const KINDS: [(Mode, &str); 5] = [
    (Mode::Endless, "..TTT../...T.../......./J....OO/JJJ..OO/SZZ.LLL/SSZZL.I"),
    (
        Mode::Marathon,
        "#OZOZOZ/#ZOZOZO/#OZOZOZ/#ZOZOZO/#....../#....../SSS....",
    ),
    (Mode::Sprint, "...OOO./..OOO../.OOO.../.OOOOO./...LL../..LL.../..L...."),
    (Mode::Ultra, "JJJJJJJ/.IOOOI./..IOI../...O.../..I.I../.IOOOI./JJJJJJJ"),
    (Mode::Dig, "..LL.../...L.../...L.../......./###.###/#.#####/#####.#"),
];

#[derive(Default)]
pub struct Modes {
    /// The last input was a key that confirms. On the kind or the goal, that starts the game.
    is_confirmed: bool,
}

/// Starts the game that the player has chosen, or says why it cannot start.
pub fn play(ctx: &mut Context) {
    let setup = ctx.chosen_setup();
    if ctx.accepts(&setup) {
        ctx.open(Solo::new(setup));
    }
}

pub fn practise(ctx: &mut Context) {
    let setup = ctx.chosen_setup();
    if ctx.accepts(&setup) {
        practice::screen::open(ctx, Game::new(setup.into()));
    }
}

fn demo(ctx: &mut Context) {
    let setup = ctx.chosen_setup();
    if ctx.accepts(&setup) {
        ctx.open(Demo::new(setup));
    }
}

/// The three rule sets side by side.
pub fn rules_tabs<S: Screen>(page: &mut Page<S>, rect: Rect, ctx: &Context) {
    let labels = RuleSet::ALL.map(names::rules).into();
    page.tabs(rect, labels, ctx.settings.rules as usize, |_, ctx, press| {
        ctx.change_setting(Setting::Rules, press.step)
    });
}

/// The goals of the chosen kind of game.
fn goals(ctx: &Context) -> Vec<Mode> {
    let mut modes = Mode::ALL.to_vec();
    modes.retain(|mode| mode.kind() == ctx.settings.mode.kind());
    modes
}

fn goal_label(mode: Mode, ctx: &Context) -> Text {
    match mode.goal() {
        Some(_) if mode == Mode::Dig && ctx.content.map.is_some() => tr!("The map"),
        Some(rows) => tr!("{} rows"; rows),
        None if mode == Mode::Ultra => tr!("2 minutes"),
        None => tr!("No end"),
    }
}

fn choose(mode: Mode, ctx: &mut Context) {
    ctx.settings.mode = mode;
    ctx.save_settings();
}

/// The kind that is chosen already keeps its goal.
fn mode_of_kind(index: usize, ctx: &Context) -> Mode {
    let chosen = ctx.settings.mode;
    if KINDS[index].0 == chosen.kind() {
        chosen
    } else {
        KINDS[index].0
    }
}

fn chosen_kind(ctx: &Context) -> usize {
    KINDS
        .iter()
        .position(|kind| kind.0 == ctx.settings.mode.kind())
        .unwrap_or(0)
}

fn chosen_goal(ctx: &Context) -> usize {
    goals(ctx)
        .iter()
        .position(|&mode| mode == ctx.settings.mode)
        .unwrap_or(0)
}

struct Layout {
    /// A card for each kind, with its tab under it.
    cards: Rect,
    kinds: Rect,
    choices: Rect,
    words: Rect,
    play: Rect,
    other_buttons: Rect,
}

impl Layout {
    fn new(stage: Rect) -> Layout {
        let mut cards = layout::body(stage);
        let mut other_buttons = cards.cut_bottom(PLAY_HEIGHT);
        let play = other_buttons.cut_left(cards.w / 2);
        other_buttons.cut_left(2 * GAP);
        cards.cut_bottom(GAP);
        let mut words = cards.cut_bottom(4 * Rows::PITCH);
        words.cut_bottom(GAP);
        let choices = words.cut_left(play.w);
        words.cut_left(2 * GAP);
        cards.cut_bottom(MARGIN - GAP);
        let kinds = cards.cut_bottom(Rows::HEIGHT);
        Layout {
            cards,
            kinds,
            choices,
            words,
            play,
            other_buttons,
        }
    }

    fn card(&self, index: usize) -> Rect {
        layout::grid_cell(self.cards, KINDS.len() as i32, 1, index, 0).inset(1)
    }

    fn choice(&self, index: usize) -> Rect {
        layout::grid_cell(self.choices, 1, 3, index, GAP)
    }
}

/// A kind's picture, and the best result under it.
fn draw_card(painter: &mut Painter, card: Rect, index: usize, category: Category, ctx: &Context) {
    let is_chosen = index == chosen_kind(ctx);
    painter.card(card, if is_chosen { palette::ACCENT } else { palette::PANEL });
    let mode = mode_of_kind(index, ctx);
    let best = ctx.scores.best(Category { mode, ..category });
    let mut inside = card.inset(2 * GAP);
    let mut result = inside.cut_bottom(best.map_or(0, |_| font::HEIGHT + bold::HEIGHT));
    let title = result.cut_top(font::HEIGHT);
    let tiles = Tiles::new(&ctx.settings, (inside.w.min(inside.h) - GAP) / PICTURE_TILES);
    let picture = inside.centred(PICTURE_TILES * tiles.size, PICTURE_TILES * tiles.size);
    for (y, row) in (0..).zip(KINDS[index].1.split('/')) {
        for (x, letter) in (0..).zip(row.chars()).filter(|&(_, letter)| letter != '.') {
            let color = "IOTSZJL".find(letter).map_or(GARBAGE, |color| color as u8);
            tiles.tile(painter, picture.x + x * tiles.size, picture.y + y * tiles.size, color);
        }
    }
    let Some(best) = best else { return };
    let best = names::result(mode, best.result(mode));
    painter.label(title, &tr!("Your best"), palette::MUTED, Align::Centre);
    painter.big_label(
        result,
        &best,
        if is_chosen { palette::ACCENT } else { palette::MUTED },
        Align::Centre,
        1,
    );
}

impl Modes {
    fn play_or_choose(&self, mode: Mode, ctx: &mut Context) {
        if self.is_confirmed {
            play(ctx)
        } else {
            choose(mode, ctx)
        }
    }
}

impl Screen for Modes {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let at = Layout::new(ctx.stage());
        let kinds = KINDS.iter().map(|kind| names::mode(kind.0)).collect();
        page.tabs(at.kinds, kinds, chosen_kind(ctx), |modes, ctx, press| {
            modes.play_or_choose(mode_of_kind(cycle(chosen_kind(ctx), press.step, KINDS.len()), ctx), ctx)
        });
        let labels: Vec<Text> = goals(ctx).iter().map(|&mode| goal_label(mode, ctx)).collect();
        page.tabs(at.choice(0), labels, chosen_goal(ctx), |modes, ctx, press| {
            let goals = goals(ctx);
            modes.play_or_choose(goals[cycle(chosen_goal(ctx), press.step, goals.len())], ctx)
        });
        rules_tabs(page, at.choice(1), ctx);
        settings_screen::choice(page, at.choice(2), Setting::Level, ctx);
        page.button(at.play, names::PLAY, |_, ctx, _| play(ctx)).bold();
        let [practice, watch_demo, back] = layout::columns(at.other_buttons);
        page.button(practice, names::PRACTICE, |_, ctx, _| practise(ctx));
        page.button(watch_demo, names::DEMO, |_, ctx, _| demo(ctx));
        page.return_button(back);
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        self.is_confirmed = matches!(input, Input::KeyDown(Key::Enter | Key::PadEnter | Key::Space));
        let at = Layout::new(ctx.stage());
        if let Input::PointerDown(_, point) = *input
            && let Some(index) = (0..KINDS.len()).find(|&index| at.card(index).contains(point))
        {
            choose(mode_of_kind(index, ctx), ctx);
            ctx.play(Sound::Select);
        }
        false
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let at = Layout::new(ctx.stage());
        let setup = ctx.chosen_setup();
        painter.heading(ctx.stage(), &TITLE);
        for index in 0..KINDS.len() {
            draw_card(painter, at.card(index), index, Category::of(&setup), ctx);
        }
        painter.inset_panel(at.words);
        let mut words = at.words.inset(GAP).centred(at.words.w - MARGIN, 6 * font::HEIGHT);
        let goal = names::goal_in_words(&setup);
        painter.paragraph(words.cut_top(2 * font::HEIGHT), &goal, palette::TEXT, Align::Centre);
        let rules = names::rules_in_words(ctx.settings.rules);
        painter.paragraph(words.cut_top(3 * font::HEIGHT), &rules, palette::MUTED, Align::Centre);
        let pieces = content::pieces_title(&ctx.content.pieces_name);
        let played_with = join!("{} · {}"; pieces, content::map_title(&ctx.content.map_name));
        painter.label(words, &played_with, palette::MUTED, Align::Centre);
    }
}
