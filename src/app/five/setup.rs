//! Choosing the players, or an unfinished game to continue, or a saved one to review.

use super::inks::Inks;
use super::play::{self, Leave, PlayScreen};
use super::puzzle_list::{self, PuzzleList};
use super::{board_view, clipboard, game_choices, saves};
use crate::app::archive::{self, StoredGame, UNFINISHED_SERIES};
use crate::app::names;
use crate::app::scenery::Backdrop;
use crate::app::screen::{Answer, Context, Page, Press, Screen};
use crate::app::ui::cycle::{cycle, cycle_among};
use crate::app::ui::layout::{self, GAP, MARGIN, Rows};
use crate::app::ui::painter::Painter;
use crate::app::ui::prompt::Prompt;
use crate::app::ui::text_field::TextField;
use crate::five::board::{Rule, Side, USUAL_SIZE};
use crate::five::game::Game;
use crate::five::match_game::Seat;
use crate::five::{notation, psq};
use crate::gfx::{Rect, font};
use crate::input::{Input, Key};
use crate::os::autosave::Autosave;
use crate::os::files::{self, TEXT_LIMIT};
use crate::os::folder::Folder;
use crate::play::five::series::{Series, SeriesOptions};
use crate::play::five::series_options::MAX_NAME_CHARS;
use crate::play::player::Player;
use crate::text::Text;
use crate::{join, tr};

const MOVE_MILLIS: [u32; 8] = [100, 500, 1000, 2000, 5000, 10_000, 30_000, 60_000];
const DISCARD: Text = tr!("Discard");
const OPEN: Text = tr!("Open a .psq Game");
const NAME: Text = tr!("Name");
/// Shows a newcomer what winning looks like.
const SAMPLE_GAME: &str = "j10 j11 k11 i10 k12 k10 i9 l9 l12 m13 h8";

const CHOICES_PERCENT: i32 = 55;
const EXPLANATION_LINES: i32 = 4;
/// In the column of choices: New Game, two for each player, and the time per move.
const OTHER_ROWS: i32 = 6;
/// Under the picture, besides Continue.
const SIDE_BUTTONS: i32 = 3;

/// The choices for a new game are on the left; on the right are a picture, an explanation and the other buttons.
struct Layout {
    choices: Rect,
    card: Rect,
    picture: Rect,
    explanation: Rect,
    buttons: Rect,
}

pub struct SetupScreen {
    options: SeriesOptions,
    leave: Leave,
    /// The program last picked for each side, which stays among its choices.
    programs: [Option<Player>; 2],
    /// The player whose program or name is being asked for.
    picking: Option<usize>,
    unfinished: Vec<StoredGame>,
    /// Which of `unfinished` is on show, and its game.
    offered: Option<(usize, Series)>,
}

impl SetupScreen {
    pub fn open(leave: Leave, ctx: &mut Context) {
        ctx.load_and_open(saves::load_options, move |ctx, options| {
            ctx.open(SetupScreen::new(options, leave))
        });
    }

    fn new(options: SeriesOptions, leave: Leave) -> SetupScreen {
        let programs = options.players.clone().map(|player| match player {
            Player::Program(_) => Some(player),
            _ => None,
        });
        SetupScreen {
            options,
            leave,
            programs,
            picking: None,
            unfinished: Vec::new(),
            offered: None,
        }
    }

    /// Lists the unfinished games, and shows this one or the next that can be read.
    fn offer(&mut self, index: usize, ctx: &mut Context) {
        let load = move |folder: &mut Folder| {
            let mut unfinished = archive::list(folder, UNFINISHED_SERIES);
            while !unfinished.is_empty() {
                let index = index % unfinished.len();
                if let Some(series) = folder.load(&unfinished[index].file(), Series::parse) {
                    return (unfinished, Some((index, series)));
                }
                unfinished.remove(index);
            }
            (unfinished, None)
        };
        ctx.use_disk(load, |setup: &mut Self, _, (unfinished, offered)| {
            setup.unfinished = unfinished;
            setup.offered = offered;
        });
    }

    fn discard(&mut self, ctx: &mut Context) {
        if let Some((index, series)) = self.offered.take() {
            saves::give_up(ctx, &series, Autosave::of(self.unfinished[index].file()));
            self.offer(index, ctx);
            ctx.refocus();
        }
    }

    fn step_player(&mut self, side: usize, step: i32) {
        let player = &mut self.options.players[side];
        *player = game_choices::step_player(player, &self.programs[side], step);
    }

    fn ask_for_file(&mut self, picking: Option<usize>, title: Text, ctx: &mut Context) {
        self.picking = picking;
        ctx.ask_to_open(title, None);
    }

    fn layout(&self, ctx: &Context) -> Layout {
        let mut card = layout::body(ctx.stage());
        let choices = card.cut_left(card.w * CHOICES_PERCENT / 100);
        card.cut_left(MARGIN);
        let buttons = card.cut_bottom((SIDE_BUTTONS + i32::from(self.offered.is_some())) * Rows::HEIGHT);
        card.cut_bottom(2 * GAP);
        let mut picture = card.inset(2 * GAP);
        let explanation = picture.cut_bottom(EXPLANATION_LINES * font::HEIGHT);
        picture.cut_bottom(GAP);
        Layout {
            choices,
            card,
            picture,
            explanation,
            buttons,
        }
    }

    fn step_game(&mut self, _: &mut Context, press: Press) {
        let setup = game_choices::step(self.options.setup(), press);
        self.options = self.options.clone().with_setup(setup);
    }

    fn ask_for_name(&mut self, ctx: &mut Context, press: Press) {
        self.picking = Some(press.tag);
        let field = TextField::new(&self.options.names[press.tag], MAX_NAME_CHARS);
        let mut prompt = Prompt::new(NAME, tr!("Player {}"; press.tag + 1), field);
        prompt.takes_empty = true;
        ctx.open(prompt);
    }

    fn declare_player(&self, page: &mut Page<Self>, rows: &mut Rows, seat: Seat) {
        let index = seat as usize;
        let label = tr!("Player {} ({})"; seat.number(), Side::BOTH[index].letter());
        page.choice(rows.next(), label, self.options.name(seat), |setup, _, press| {
            setup.step_player(press.tag, press.step)
        })
        .tag(index)
        .explain(tr!(
            "A person, or the computer: level 1 is for beginners, and 5 is the strongest."
        ));
        let [program, name] = layout::columns(rows.next());
        page.button(program, join!("{}…"; program_title(index)), |setup, ctx, press| {
            setup.ask_for_file(Some(press.tag), program_title(press.tag), ctx);
        })
        .tag(index);
        page.button(name, join!("{}…"; NAME), SetupScreen::ask_for_name)
            .tag(index)
            .enabled(self.options.players[index] == Player::Human);
    }

    fn declare_unfinished(&self, page: &mut Page<Self>, index: usize, series: &Series, row: Rect) {
        let [o, x] = Side::BOTH.map(|side| series.name(side));
        let [o_wins, x_wins] = Side::BOTH.map(|side| series.wins(side));
        let score = join!("{}: {} {}:{} {}"; tr!("Unfinished game"), o, o_wins, x_wins, x);
        let [resume, which] = layout::columns(row);
        let several = self.unfinished.len() > 1;
        let label = tr!("Continue");
        let button = page.button(if several { resume } else { row }, label, |setup, ctx, _| {
            if let Some((index, series)) = setup.offered.take() {
                let autosave = Autosave::of(setup.unfinished[index].file());
                ctx.replace(PlayScreen::new(series, autosave, setup.leave));
            }
        });
        button.first().explain(score.clone());
        if several {
            let place = join!("{}/{}"; index + 1, self.unfinished.len());
            page.choice(which, Text::default(), place, |setup, ctx, press| {
                setup.offer(cycle(press.tag, press.step, setup.unfinished.len()), ctx);
            })
            .tag(index)
            .explain(score);
        }
        page.key(Key::Delete, DISCARD, |_, ctx, _| {
            ctx.confirm(archive::GIVE_UP_QUESTION, DISCARD, SetupScreen::discard)
        });
    }
}

fn program_title(side: usize) -> Text {
    match Side::BOTH[side] {
        Side::O => tr!("Program as O"),
        Side::X => tr!("Program as X"),
    }
}

impl Screen for SetupScreen {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let at = self.layout(ctx);
        let mut rows = Rows::inside(at.choices);
        // What the column has to spare goes to its first button and between its groups.
        let spare = (at.choices.h - (game_choices::ROWS as i32 + OTHER_ROWS) * Rows::PITCH + GAP) / 4;
        let mut new_game = rows.next();
        new_game.h += 2 * spare;
        page.button(new_game, tr!("New Game"), |setup, ctx, _| {
            let series = Series::new(setup.options.clone());
            ctx.replace(PlayScreen::new(series, Autosave::default(), setup.leave));
        })
        .bold()
        .explain(tr!(
            "Take turns. The first with five in a row across, down or diagonally wins."
        ));
        rows.skip(3 * spare);
        game_choices::add(page, &mut rows, &self.options.setup(), SetupScreen::step_game);
        rows.skip(spare);
        for seat in Seat::BOTH {
            self.declare_player(page, &mut rows, seat);
        }
        let time = match self.options.move_millis {
            millis if millis.is_multiple_of(1000) => join!("{} s"; millis / 1000),
            millis => join!("{} ms"; millis),
        };
        page.choice(rows.next(), tr!("Time per move"), time, |setup, _, press| {
            let millis = &mut setup.options.move_millis;
            *millis = MOVE_MILLIS[cycle_among(&MOVE_MILLIS, *millis, press.step)];
        })
        .explain(tr!("The longest that the computer or a program may think."));

        let mut rows = Rows::inside(at.buttons);
        if let Some((index, series)) = &self.offered {
            self.declare_unfinished(page, *index, series, rows.next());
        }
        let [puzzles, analysis] = layout::columns(rows.next());
        page.button(puzzles, puzzle_list::TITLE, |_, ctx, _| ctx.open(PuzzleList::default()))
            .explain(tr!("Find the forced win, from easy to hard."));
        page.button(analysis, tr!("Analysis"), |setup, ctx, _| {
            play::review_unnamed(Game::new(setup.options.size, setup.options.rule, Side::O), ctx)
        })
        .explain(tr!("Try moves on an empty board, or set up a position."));
        page.button(rows.next(), OPEN, |setup, ctx, _| setup.ask_for_file(None, OPEN, ctx))
            .explain(tr!("Ctrl+C and Ctrl+V exchange moves as h8i9j7."));
        page.return_button(rows.next());
        page.explanation(at.explanation);
    }

    fn handle(&mut self, input: &Input, ctx: &mut Context) -> bool {
        match input {
            Input::Shortcut('V') => ctx.ask_to_paste(),
            Input::Paste(text) => {
                let empty = Game::new(self.options.size, self.options.rule, Side::O);
                if let Some(game) = clipboard::read(text, &empty, ctx) {
                    play::review_unnamed(game, ctx);
                }
            }
            _ => return false,
        }
        true
    }

    fn answered(&mut self, answer: Answer, ctx: &mut Context) {
        let path = match (answer, self.picking) {
            (Answer::Typed(name), Some(player)) => {
                self.options.names[player] = name;
                return;
            }
            (Answer::Typed(_), None) => return,
            (Answer::Path(path), Some(player)) => {
                self.options.players[player] = Player::Program(path);
                self.programs[player] = Some(self.options.players[player].clone());
                return;
            }
            (Answer::Path(path), None) => path,
        };
        ctx.load_and_open(
            move |_| files::load(&path, TEXT_LIMIT, psq::parse),
            |ctx, loaded| match loaded {
                Ok(record) => play::review(record, ctx),
                Err(error) => ctx.refuse(error.text()),
            },
        );
    }

    fn shown(&mut self, ctx: &mut Context) {
        self.offer(self.offered.as_ref().map_or(0, |(index, _)| *index), ctx);
    }

    fn save(&mut self, ctx: &mut Context) {
        saves::save_options(ctx, &self.options);
    }

    fn backdrop(&self, _: &Context) -> Backdrop {
        Backdrop::None
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let at = self.layout(ctx);
        Inks::of(ctx).draw_blank_page(painter, ctx.area());
        painter.heading(ctx.stage(), &names::FIVE_IN_A_ROW);
        painter.inset_panel(at.card);
        let game = match &self.offered {
            Some((_, series)) => Ok(series.game().clone()),
            None => notation::parse(SAMPLE_GAME, USUAL_SIZE, Rule::FiveOrMore),
        };
        if let Ok(game) = game {
            board_view::draw_picture(painter, at.picture, &game, ctx);
        }
    }
}
