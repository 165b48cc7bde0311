//! A series of games at one computer. The [`Series`] knows whose turn it is and the [`GameView`] shows it;
//! this screen adds the keys, the hint, the saves and the pace at which a person can follow the computer.

use super::game_view::{self, GameView, Handled, Playing};
use super::result_view;
use super::review::ReviewScreen;
use super::saves;
use super::shown_game::ShownGame;
use super::{board_view, clipboard};
use crate::app::names;
use crate::app::scenery::Backdrop;
use crate::app::screen::{Answer, Context, Page, Screen};
use crate::app::ui::painter::Painter;
use crate::five::board::Side;
use crate::five::game::Game;
use crate::five::match_game::{Action, Phase, Seat};
use crate::five::psq::Record;
use crate::game_loop::Pace;
use crate::input::{Input, Key};
use crate::net::Act;
use crate::os::autosave::Autosave;
use crate::play::five::Fault;
use crate::play::five::analysis::Analyser;
use crate::play::five::series::Series;
use crate::play::player::Player;
use crate::sound::Sound;
use crate::text::Text;
use crate::{join, tr};

/// A computer's move is held back this long, or two stones would seem to land at once.
const LEAST_TURN_TICKS: u32 = 12;
const DOT_TICKS: u32 = 20;
const HINT_ROUNDS: u32 = 2;
/// How much of a program's own words the narrowest margin has room for.
const QUOTED_CHARS: usize = 54;
const QUOTED_ERROR_LINES: usize = 2;
const REVIEW: Text = tr!("Review");

/// What answering no to `Again (y/n)?` does.
pub type Leave = fn(&mut Context);

pub struct PlayScreen {
    series: Series,
    view: GameView,
    /// Keeps the series until the player ends it. `None` after that.
    autosave: Option<Autosave>,
    /// Keeps the present game once it is over. If that is undone, its next end takes the place of this one.
    finished_game: Autosave,
    leave: Leave,
    analyser: Analyser,
}

/// The game as the series knows it.
fn shown(series: &Series) -> ShownGame<'_> {
    let game = series.match_game();
    let sides = Seat::BOTH.map(|seat| game.side_of(seat));
    let mut shown = ShownGame {
        game,
        names: sides.map(|side| series.name(side)),
        wins: sides.map(|side| series.wins(side)),
        millis_left: sides.map(|side| series.millis_left(side)),
        is_here: sides.map(|side| series.is_human(side)),
        undo_asker: None,
        message: None,
        notes: Vec::new(),
        is_trouble: series.fault().is_some(),
    };
    let quoted = |words: &str| Text::plain(words.chars().take(QUOTED_CHARS).collect::<String>());
    let side = series.to_act();
    let is_program = |side: &Side| matches!(series.player(*side), Player::Program(_));
    if let Some(Fault::Forfeit(cause) | Fault::Unusable(cause)) = series.fault() {
        shown.message = Some(join!("{}: {}"; side.letter(), cause));
        shown.notes.push(join!("{}: {}"; series.name(side), cause));
        let lines = series.error_lines();
        for line in &lines[lines.len().saturating_sub(QUOTED_ERROR_LINES)..] {
            shown.notes.push(quoted(line));
        }
    } else if let Some(program) = [side, side.other()].into_iter().find(is_program) {
        shown.message = Some(series.name(program));
        shown.notes.extend(series.message(program).as_deref().map(quoted));
    }
    shown
}

/// Opens the review, from which the player can come to a game of this screen again.
pub fn review(record: Record, ctx: &mut Context) {
    ctx.open(ReviewScreen::new(record, |ctx, series| {
        ctx.replace(PlayScreen::new(series, Autosave::default(), Context::back))
    }));
}

pub fn review_unnamed(game: Game, ctx: &mut Context) {
    let names = Default::default();
    review(Record { game, names }, ctx);
}

impl PlayScreen {
    pub fn new(mut series: Series, autosave: Autosave, leave: Leave) -> PlayScreen {
        series.restart_clock();
        series.think();
        PlayScreen {
            view: GameView::new(series.match_game()),
            series,
            autosave: Some(autosave),
            finished_game: Autosave::default(),
            leave,
            analyser: Analyser::default(),
        }
    }

    fn is_over(&self) -> bool {
        self.series.match_game().is_over()
    }

    fn is_waiting(&self) -> bool {
        self.series.awaits_computer() || self.analyser.is_busy()
    }

    /// The clock waits, or a hint would cost more on a slower machine.
    fn ask_for_hint(&mut self) {
        self.series.stop_clock();
        self.analyser.start(self.series.game(), HINT_ROUNDS);
    }

    /// Follows up an attempt to change the game: the computer's turn, the save and the sound.
    fn change(&mut self, change: impl FnOnce(&mut Series) -> bool, ctx: &mut Context) {
        if change(&mut self.series) {
            self.game_changed(ctx);
        } else {
            ctx.play(Sound::Refuse);
        }
    }

    fn game_changed(&mut self, ctx: &mut Context) {
        self.view.hint = None;
        self.analyser.stop();
        self.series.restart_clock();
        self.series.think();
        if self.is_over() {
            saves::save_game(ctx, &self.finished_game, &self.series);
        }
        self.save(ctx);
        self.view.follow(&shown(&self.series), ctx);
        ctx.redraw();
    }

    fn again(&mut self, ctx: &mut Context) {
        self.series.next_game();
        self.begin_game(ctx);
    }

    fn begin_game(&mut self, ctx: &mut Context) {
        self.autosave.get_or_insert_default();
        self.finished_game = Autosave::default();
        ctx.play_key_guard.end();
        self.view = GameView::new(self.series.match_game());
        self.game_changed(ctx);
    }

    /// Ends the series. Its games are among the replays, and the last one's name has the score.
    fn decline(&mut self, ctx: &mut Context) {
        if let Some(autosave) = self.autosave.take() {
            autosave.remove(&mut ctx.store);
        }
        ctx.play_key_guard.end();
        (self.leave)(ctx);
    }

    fn review(&mut self, ctx: &mut Context) {
        let record = self.series.record(ctx.language());
        review(record, ctx);
    }

    /// A finished game is reviewed, and any other is played on.
    fn paste(&mut self, text: &str, ctx: &mut Context) {
        let Some(game) = clipboard::read(text, self.series.game(), ctx) else {
            return;
        };
        if game.outcome().is_some() {
            review_unnamed(game, ctx);
        } else if self.is_over() || self.series.game().moves().is_empty() {
            self.play_on_from(game, ctx);
        } else {
            let question = tr!("Play on from the pasted moves? This game stays among the replays.");
            ctx.confirm(question, names::PLAY, |play: &mut Self, ctx| {
                saves::save_game(ctx, &play.finished_game, &play.series);
                play.play_on_from(game, ctx);
            });
        }
    }

    fn play_on_from(&mut self, game: Game, ctx: &mut Context) {
        self.series.next_game_from(game);
        self.begin_game(ctx);
    }

    /// Takes the typed letter as well as the key's position, because a Czech keyboard has Y elsewhere.
    fn answer_again(&mut self, input: &Input, ctx: &mut Context) -> bool {
        let yes = tr!("Yes").literal(ctx.language());
        match *input {
            // There Ctrl+Z is on the key in Y's place.
            _ if ctx.modifiers.ctrl => return false,
            Input::KeyDown(Key::Y) | Input::Char('y' | 'Y') => self.again(ctx),
            // "Ano" and "áno" are the Czech and Slovak for "yes".
            Input::Char('a' | 'A') if yes.starts_with(['A', 'Á']) => self.again(ctx),
            Input::KeyDown(Key::N) | Input::Char('n' | 'N') => self.decline(ctx),
            _ => return false,
        }
        true
    }

    /// What this screen has to say in the margin.
    fn note(&self) -> Option<Text> {
        let game = self.series.game();
        let dots = &"..."[..(self.view.age / DOT_TICKS % 4) as usize];
        match self.view.hint {
            _ if self.is_over() => Some(tr!("Again (y/n)?")),
            Some(hint) => Some(tr!("Try {}"; board_view::cell_name(hint, game.board()))),
            _ if self.is_waiting() => Some(join!("{}{}"; tr!("Thinking"), dots)),
            _ if game.moves().is_empty() && self.series.awaits_human() => {
                Some(tr!("Ctrl+C and Ctrl+V exchange moves as h8i9j7."))
            }
            _ => None,
        }
    }
}

impl Playing for PlayScreen {
    fn act(&mut self, act: Act, ctx: &mut Context) {
        let Act::Do(action) = act else { return };
        let game = self.series.match_game();
        // An offer is answered by the other player, whoever's turn it is.
        let is_answer = matches!(action, Action::OfferDraw | Action::DeclineDraw);
        let answering = game
            .draw_offer()
            .filter(|_| is_answer)
            .map(|seat| game.side_of(seat.other()));
        let act = |series: &mut Series| match answering {
            Some(side) => series.act(side, action),
            None => series.act_as_human(action),
        };
        self.change(act, ctx);
    }
}

impl Screen for PlayScreen {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let series = &self.series;
        let game = series.match_game();
        let has_human = series.options().players.contains(&Player::Human);
        if self.view.shows_result() {
            let at = result_view::layout(ctx);
            page.button(at.main_button(0, 1), names::REMATCH, |play, ctx, _| play.again(ctx))
                .bold();
            page.button(at.other_button(0, 2), REVIEW, |play, ctx, _| play.review(ctx));
            page.button(at.other_button(1, 2), tr!("Leave"), |play, ctx, _| play.decline(ctx));
        } else if has_human && !self.is_over() {
            game_view::add_answers(page, &shown(series), ctx);
            page.key(Key::H, tr!("Hint"), |play, _, _| play.ask_for_hint())
                .enabled(series.awaits_human() && game.phase() == Phase::Play);
            game_view::add_key(page, Key::S, tr!("Resign"), Act::Do(Action::Resign), true);
            let can_offer = game.draw_offer().is_none();
            game_view::add_key(page, Key::D, tr!("Draw"), Act::Do(Action::OfferDraw), can_offer);
        }
        if has_human {
            page.key(Key::U, tr!("Undo"), |play, ctx, _| play.change(Series::undo, ctx));
        }
        if game.can_redo() {
            page.key(Key::I, tr!("Redo"), |play, ctx, _| play.change(Series::redo, ctx));
        }
        page.key(Key::R, REVIEW, |play, ctx, _| play.review(ctx));
        page.key(Key::W, saves::SAVE, |_, ctx, _| saves::ask_where_to_export(ctx));
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        match input {
            Input::Shortcut('Z') => self.change(Series::undo, ctx),
            Input::Shortcut('Y') => self.change(Series::redo, ctx),
            Input::Shortcut('V') => ctx.ask_to_paste(),
            Input::Paste(text) => self.paste(text, ctx),
            _ => match self.view.handle(input, &shown(&self.series), ctx) {
                Handled::No => return self.is_over() && self.answer_again(input, ctx),
                Handled::Yes => {}
                Handled::Place(cell) => self.act(Act::Do(Action::Place(cell)), ctx),
            },
        }
        true
    }

    fn tick(&mut self, ctx: &mut Context) {
        self.view.tick(ctx);
        if self.is_waiting() && self.view.age.is_multiple_of(DOT_TICKS) {
            ctx.redraw();
        }
        if self.view.age >= LEAST_TURN_TICKS && self.series.poll() {
            self.game_changed(ctx);
        }
        self.view.follow(&shown(&self.series), ctx);
        let round_ended = self.analyser.poll();
        if round_ended && !self.analyser.is_busy() {
            self.series.restart_clock();
            self.view.hint = self.analyser.latest().map(|analysis| analysis.line[0]);
            self.view.cursor = self.view.hint.unwrap_or(self.view.cursor);
            ctx.redraw();
        }
    }

    fn pace(&self) -> Pace {
        let is_clock_running = self.series.options().clock.is_some() && self.series.awaits_human();
        if self.view.is_at_rest() && !self.is_waiting() && !is_clock_running {
            Pace::Resting
        } else {
            Pace::Normal
        }
    }

    fn covered(&mut self) {
        self.series.stop_clock();
    }

    fn shown(&mut self, _: &mut Context) {
        self.series.restart_clock();
    }

    fn answered(&mut self, answer: Answer, ctx: &mut Context) {
        if let Answer::Path(path) = answer {
            let record = self.series.record(ctx.language());
            saves::export(ctx, path, &record);
        }
    }

    fn save(&mut self, ctx: &mut Context) {
        if let Some(autosave) = &self.autosave {
            saves::save_series(ctx, autosave, &self.series);
        }
    }

    fn closed(&mut self, _: &mut Context) {
        self.series.end_programs();
    }

    fn backdrop(&self, _: &Context) -> Backdrop {
        Backdrop::None
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let mut shown = shown(&self.series);
        shown.notes.extend(self.note());
        self.view.draw(painter, &shown, ctx);
    }
}
