//! The screen of practice.

use super::brush::Brush;
use super::command::PracticeCommand;
use super::draft;
use crate::app::blocks::controls::Controls;
use crate::app::blocks::fumen_clipboard;
use crate::app::blocks::hint::{self, ShownHint};
use crate::app::blocks::play_keys::{self, is_command};
use crate::app::blocks::view::effects::Effects;
use crate::app::blocks::view::map_picture;
use crate::app::blocks::view::side_panel::SidePanel;
use crate::app::gamepad::GamepadUse;
use crate::app::names;
use crate::app::scenery::Backdrop;
use crate::app::screen::{Answer, Context, Page, Screen};
use crate::app::settings::keys::{Command, SOLO};
use crate::app::ui::hotkey::Hotkey;
use crate::app::ui::layout::Rows;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::app::ui::prompt::Prompt;
use crate::app::ui::text_field::TextField;
use crate::blocks::practice::{MAX_QUEUE, Practice};
use crate::blocks::{Ending, Event, Game, GameInput, fumen};
use crate::game_loop::{Pace, TICKS_PER_SECOND};
use crate::gfx::{Color, font};
use crate::input::{Input, Key};
use crate::os::autosave::Autosave;
use crate::text::Text;
use crate::{join, tr};

/// Without gravity the screen rests this long after the last key, when the keys' own timers have run out.
const AWAKE_TICKS: u32 = TICKS_PER_SECOND / 2;

/// Goes on from the position that was left last, or else starts this game.
pub fn open(ctx: &mut Context, game: Game) {
    ctx.load_and_open(draft::restore, |ctx, restored| {
        ctx.open(match restored {
            Some((practice, draft)) => PracticeScreen::of(practice, draft),
            None => PracticeScreen::new(game),
        })
    });
}

pub struct PracticeScreen {
    practice: Practice,
    /// `None` once the player has chosen to leave the position.
    draft: Option<Autosave>,
    controls: Controls,
    effects: Effects,
    brush: Brush,
    /// The arrows and Enter work the buttons.
    is_paused: bool,
    held_keys: Vec<Key>,
    awake_ticks: u32,
    /// As last typed, to be changed the next time.
    queue: String,
    hint: ShownHint,
}

impl PracticeScreen {
    pub fn new(game: Game) -> PracticeScreen {
        PracticeScreen::of(Practice::new(game), Autosave::default())
    }

    /// It starts without gravity, so that there is time to look.
    fn of(mut practice: Practice, draft: Autosave) -> PracticeScreen {
        practice.has_gravity = false;
        PracticeScreen {
            practice,
            draft: Some(draft),
            controls: Controls::new(SOLO),
            effects: Effects::default(),
            brush: Brush::default(),
            is_paused: false,
            held_keys: Vec::new(),
            awake_ticks: 0,
            queue: String::new(),
            hint: ShownHint::default(),
        }
    }

    /// The position of a pasted fumen code, under the rules of `like`.
    pub fn pasted_game(pasted: &str, like: &Game, ctx: &mut Context) -> Option<Game> {
        let pages = fumen_clipboard::read(pasted, ctx)?;
        let practice = Practice::of_fumen(&pages, like.rules().set, fastrand::u64(..));
        Some(practice.game().clone())
    }

    fn is_playing(&self) -> bool {
        !self.is_paused && !self.brush.is_in_use() && !self.practice.game().is_over()
    }

    fn apply(&mut self, input: GameInput, ctx: &mut Context) {
        let Some(event) = self.practice.apply(input) else {
            return;
        };
        self.effects.on_event(event, self.practice.game(), true, ctx);
        self.hint.on_event(event);
        if let Event::Locked(_) = event {
            self.save(ctx);
        }
    }

    fn apply_keys(&mut self, ctx: &mut Context) {
        while let Some(action) = self.controls.next_action(self.practice.game()) {
            self.apply(GameInput::Act(action), ctx);
        }
    }

    /// Forgets all that belonged to the position as it was.
    fn interrupt(&mut self) {
        self.controls.release();
        self.effects = Effects::default();
        self.hint = ShownHint::default();
    }

    fn toggle_pause(&mut self, ctx: &mut Context) {
        self.is_paused = !self.is_paused;
        self.take_keys_from_brush();
        ctx.refocus();
    }

    fn take_keys_from_brush(&mut self) {
        self.brush.has_keys = false;
        self.brush.lift(&mut self.practice);
        // A gamepad's button stands for another key from now on, so its release would not be seen.
        self.held_keys.clear();
    }

    fn allows(&self, command: PracticeCommand) -> bool {
        command != PracticeCommand::Redo || self.practice.can_redo()
    }

    fn run(&mut self, command: PracticeCommand, ctx: &mut Context) {
        self.interrupt();
        self.brush.lift(&mut self.practice);
        let practice = &mut self.practice;
        match command {
            PracticeCommand::Undo => _ = practice.undo(),
            PracticeCommand::Redo => _ = practice.redo(),
            PracticeCommand::Retry => practice.restart(),
            PracticeCommand::NewGame => {
                let setup = practice.game().setup().with_seed(fastrand::u64(..));
                practice.replace(Game::new(setup.into()));
            }
            PracticeCommand::Gravity => practice.has_gravity = !practice.has_gravity,
            PracticeCommand::Paint => {
                self.brush.has_keys = !self.brush.has_keys;
                self.is_paused = false;
            }
            PracticeCommand::Queue => {
                let question = tr!(
                    "Type the coming pieces by letter, as TSZ, or by their number in the set. One in brackets is held: [I] TSZ"
                );
                ctx.open(Prompt::new(
                    command.label(),
                    question,
                    TextField::new(&self.queue, MAX_QUEUE),
                ));
            }
            PracticeCommand::Copy => fumen_clipboard::copy(fumen::Page::of_game(practice.game()), ctx),
            PracticeCommand::Paste => ctx.ask_to_paste(),
        }
        if command.changes_position() {
            self.save(ctx);
        }
    }

    fn follow_held_keys(&mut self, input: &Input) {
        match *input {
            Input::KeyDown(key) if !self.held_keys.contains(&key) => self.held_keys.push(key),
            Input::KeyUp(key) => self.held_keys.retain(|&held| held != key),
            _ => return,
        }
        self.awake_ticks = AWAKE_TICKS;
    }

    /// Whether a Ctrl key is held that the player has bound to a move. It then gives no commands.
    fn is_playing_with_ctrl(&self, ctx: &Context) -> bool {
        let is_played = |key: &Key| self.held_keys.contains(key) && ctx.settings.keys[SOLO].command(*key).is_some();
        [Key::Ctrl, Key::RightCtrl].iter().any(is_played)
    }

    fn label(&self, command: PracticeCommand) -> Text {
        match command {
            PracticeCommand::Gravity if self.practice.has_gravity => tr!("Gravity: on"),
            PracticeCommand::Paint if self.brush.has_keys => join!("{} ✓"; command.label()),
            _ => command.label(),
        }
    }

    fn note(&self) -> (Text, Color) {
        match self.practice.game().ending() {
            _ if self.is_paused => (Text::default(), palette::MUTED),
            _ if self.brush.has_keys => (tr!("Space paints; hold it for a line."), palette::ACCENT),
            Some(Ending::Finished) => (tr!("Cleared!"), palette::GOOD),
            Some(_) => (tr!("No room. Undo takes the piece back."), palette::DANGER),
            None if self.hint.needs_hold() => (hint::HOLD_FIRST, palette::ACCENT),
            None => (tr!("Click to paint cells."), palette::MUTED),
        }
    }
}

impl Screen for PracticeScreen {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let game = self.practice.game();
        // In a pause, Resume takes the place of the note.
        let buttons = PracticeCommand::ALL.len() + usize::from(self.is_paused);
        let mut rows = Rows::inside(SidePanel::new(game, ctx).cut_buttons(buttons));
        if self.is_paused {
            page.button(rows.next(), tr!("Resume"), |screen, ctx, _| screen.toggle_pause(ctx));
        }
        for command in PracticeCommand::ALL {
            page.button(rows.next(), self.label(command), |screen, ctx, press| {
                screen.run(PracticeCommand::ALL[press.tag], ctx)
            })
            .tag(command as usize)
            .enabled(self.allows(command))
            .hotkey(Hotkey::Ctrl(command.letter()))
            .is_focusable = self.is_paused;
        }
        if self.brush.has_keys {
            page.hint("↑↓←→", tr!("Move"));
            page.hint("Space", PracticeCommand::Paint.label());
            page.hint("Ctrl+P", names::PLAY);
            return;
        }
        if self.is_paused {
            return play_keys::add_resume(page, ctx, |screen, ctx, _| screen.toggle_pause(ctx));
        }
        play_keys::add(page, &[SOLO], game.rules(), ctx);
        play_keys::add_command(page, ctx, Command::Hint, |screen, _, _| {
            screen.hint.ask(screen.practice.game())
        });
        play_keys::add_command(page, ctx, Command::Pause, |screen, ctx, _| screen.toggle_pause(ctx));
        play_keys::add_rarer(page, &[SOLO], game.rules(), ctx);
    }

    fn gamepad_use(&self) -> GamepadUse {
        if self.brush.has_keys {
            GamepadUse::Menu
        } else if self.is_paused {
            GamepadUse::Pause
        } else {
            GamepadUse::Play
        }
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        self.follow_held_keys(input);
        let well = SidePanel::new(self.practice.game(), ctx).well;
        if self.brush.handle(input, &well, &mut self.practice) {
            self.interrupt();
            self.save(ctx);
            ctx.redraw();
            return true;
        }
        let ctrl_plays = self.is_playing_with_ctrl(ctx);
        match *input {
            Input::Shortcut(_) if ctrl_plays => {}
            Input::Shortcut('Z') if ctx.modifiers.shift => self.run(PracticeCommand::Redo, ctx),
            Input::Shortcut(_) => return false,
            // Ctrl+C must not hold the piece as C does.
            Input::KeyDown(_) if ctx.modifiers.ctrl && !ctrl_plays => {}
            Input::Paste(ref text) => {
                if let Some(game) = PracticeScreen::pasted_game(text, self.practice.game(), ctx) {
                    self.interrupt();
                    self.practice.replace(game);
                    self.save(ctx);
                }
            }
            Input::FocusLost => {
                self.held_keys.clear();
                self.controls.release();
                self.is_paused |= self.practice.has_gravity && self.is_playing();
            }
            _ if is_command(input, Command::Pause, ctx) => {
                self.controls.note_held_keys(input, &ctx.settings);
                self.toggle_pause(ctx);
            }
            _ if is_command(input, Command::Restart, ctx) => self.run(PracticeCommand::Retry, ctx),
            _ if !self.is_playing() => {
                self.controls.note_held_keys(input, &ctx.settings);
                return false;
            }
            _ if is_command(input, Command::Hint, ctx) => self.hint.ask(self.practice.game()),
            _ => {
                let is_taken = self.controls.handle(input, &ctx.settings);
                self.apply_keys(ctx);
                return is_taken;
            }
        }
        true
    }

    fn tick(&mut self, ctx: &mut Context) {
        self.hint.tick(ctx);
        if self.held_keys.is_empty() {
            self.awake_ticks = self.awake_ticks.saturating_sub(1);
        }
        self.effects.tick(ctx);
        if self.is_playing() {
            self.controls.tick(&ctx.settings);
            self.apply_keys(ctx);
            self.apply(GameInput::Tick, ctx);
            self.apply_keys(ctx);
        }
    }

    fn pace(&self) -> Pace {
        let moves = self.is_playing() && (self.practice.has_gravity || self.awake_ticks > 0);
        if moves || self.effects.is_active() || self.hint.is_searching() {
            Pace::Normal
        } else {
            Pace::Resting
        }
    }

    fn shown(&mut self, _: &mut Context) {
        // Keys that were let go over another screen were not seen here.
        self.held_keys.clear();
    }

    fn answered(&mut self, answer: Answer, ctx: &mut Context) {
        let Answer::Typed(queue) = answer else { return };
        if let Err(cause) = self.practice.set_queue(&queue) {
            ctx.refuse(tr!("The queue is unchanged: {}"; cause));
        }
        self.queue = queue;
        self.save(ctx);
    }

    fn back(&mut self, ctx: &mut Context) {
        if self.brush.has_keys {
            return self.take_keys_from_brush();
        }
        if !self.practice.has_work() {
            return ctx.back();
        }
        let question = tr!("Leave practice? The position is not kept.");
        ctx.confirm(question, tr!("Leave"), |screen: &mut Self, ctx| {
            if let Some(draft) = screen.draft.take() {
                draft.remove(&mut ctx.store);
            }
            ctx.back();
        });
    }

    fn save(&mut self, ctx: &mut Context) {
        if let Some(draft) = &self.draft {
            draft::save(draft, &self.practice, ctx);
        }
    }

    fn backdrop(&self, _: &Context) -> Backdrop {
        Backdrop::Bright(map_picture::scene(self.practice.game()))
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let game = self.practice.game();
        let mut at = SidePanel::new(game, ctx);
        at.draw(painter, game, &names::PRACTICE, ctx);
        self.effects.draw_well(painter, &at.well, game, ctx);
        self.hint.draw(painter, &at.well, game);
        self.brush.draw(painter, &at.well, &self.practice);

        at.cut_buttons(PracticeCommand::ALL.len());
        let mut figures = vec![(tr!("Pieces"), game.pieces_locked()), (names::ROWS, game.lines())];
        figures.extend(game.rows_to_goal().map(|left| (tr!("Rows left"), left)));
        for (name, value) in figures {
            let line = at.body.cut_top(font::HEIGHT);
            painter.label(line, &name, palette::MUTED, Align::Left);
            painter.label(line, &value, palette::TEXT, Align::Right);
        }
        let (note, color) = self.note();
        let height = painter.paragraph_height(at.body.w, &note);
        let place = at.body.centred(at.body.w, height);
        if !self.effects.draw_callout_in_line(painter, place) {
            painter.paragraph(place, &note, color, Align::Centre);
        }
    }
}
