//! Choosing the players, or an unfinished game to continue, or a saved one to review.

use super::board_view;
use super::play::{Leave, PlayScreen};
use super::review::ReviewScreen;
use super::{board_layout, saves};
use crate::app::archive::{self, StoredGame, UNFINISHED_SERIES};
use crate::app::screen::{Answer, Context, Page, Screen};
use crate::app::ui::focus::cycle;
use crate::app::ui::layout::{self, Rows};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::five::board::{Cell, Rule, Side, USUAL_SIZE};
use crate::five::game::{Game, Move};
use crate::five::psq;
use crate::gfx::Rect;
use crate::input::{Dialog, Key};
use crate::os::autosave::Autosave;
use crate::os::files::{self, TEXT_LIMIT};
use crate::os::folder::Folder;
use crate::play::five::series::{Series, SeriesOptions};
use crate::play::player::{Player, STRONGEST};
use crate::text::Text;
use crate::{join, tr};

const MOVE_MILLIS: [u32; 8] = [100, 500, 1000, 2000, 5000, 10_000, 30_000, 60_000];
const SIZES: [u32; 3] = [15, USUAL_SIZE as u32, 20];
const DISCARD: Text = tr!("Discard");
const OPEN: Text = tr!("Open a .psq Game");

// On the stage, the buttons are on the left and a picture of a game is on the right.
const ROWS_LEFT: i32 = 20;
const ROWS_TOP: i32 = 64;
const ROWS_WIDTH: i32 = 220;
const GROUP_GAP: i32 = 10;
const PICTURE_LEFT: i32 = 256;
const PICTURE_TOP: i32 = 60;
const PICTURE_SIZE: i32 = 204;
const PICTURE_PADDING: i32 = 4;
const CAPTION_LINE_HEIGHT: i32 = 16;

pub struct SetupScreen {
    options: SeriesOptions,
    leave: Leave,
    /// The program last picked for each side, which stays among its choices.
    programs: [Option<Player>; 2],
    /// The side for which the open dialog picks a program.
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
        let mut order = vec![Player::Human];
        order.extend((1..=STRONGEST).map(Player::Cpu));
        order.extend(self.programs[side].clone());
        let player = &mut self.options.players[side];
        let at = order.iter().position(|choice| choice == player).unwrap_or(0);
        *player = order.swap_remove(cycle(at, step, order.len()));
    }

    fn ask_for_file(&mut self, picking: Option<usize>, title: Text, ctx: &mut Context) {
        self.picking = picking;
        let title = title.literal(ctx.language());
        ctx.ask_for_path(Dialog {
            title,
            saving: false,
            start: None,
        });
    }

    fn declare_unfinished(&self, page: &mut Page<Self>, index: usize, row: Rect) {
        let [resume, which] = layout::columns(row);
        let several = self.unfinished.len() > 1;
        let label = tr!("Continue");
        let button = page.button(if several { resume } else { row }, label, |setup, ctx, _| {
            if let Some((index, series)) = setup.offered.take() {
                let autosave = Autosave::of(setup.unfinished[index].file());
                ctx.replace(PlayScreen::new(series, autosave, setup.leave));
            }
        });
        button.first();
        if several {
            let place = join!("{}/{}"; index + 1, self.unfinished.len());
            page.choice(which, Text::default(), place, |setup, ctx, press| {
                setup.offer(cycle(press.tag, press.step, setup.unfinished.len()), ctx);
            })
            .tag(index);
        }
        page.key(Key::Delete, DISCARD, |_, ctx, _| {
            ctx.confirm(archive::GIVE_UP_QUESTION, DISCARD, SetupScreen::discard)
        });
    }
}

fn step_among(values: &[u32], value: u32, step: i32) -> u32 {
    let at = values.iter().position(|&other| other >= value).unwrap_or(0);
    values[cycle(at, step, values.len())]
}

fn program_title(side: usize) -> Text {
    match Side::BOTH[side] {
        Side::O => tr!("Program as O"),
        Side::X => tr!("Program as X"),
    }
}

impl Screen for SetupScreen {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let stage = ctx.stage();
        let options = &self.options;
        let mut rows = Rows::new(stage.x + ROWS_LEFT, stage.y + ROWS_TOP, ROWS_WIDTH);
        if let Some((index, _)) = self.offered {
            self.declare_unfinished(page, index, rows.next());
        }
        page.button(rows.next(), tr!("New Game"), |setup, ctx, _| {
            ctx.replace(PlayScreen::new(
                Series::new(setup.options.clone()),
                Autosave::default(),
                setup.leave,
            ));
        });
        rows.skip(GROUP_GAP);
        for (index, side) in Side::BOTH.into_iter().enumerate() {
            let label = tr!("Player {} ({})"; side.number(), side.letter());
            let name = Player::name(&options.players[index]);
            page.choice(rows.next(), label, name, |setup, _, press| {
                setup.step_player(press.tag, press.step)
            })
            .tag(index);
        }
        for (index, rect) in layout::columns::<2>(rows.next()).into_iter().enumerate() {
            page.button(rect, join!("{}…"; program_title(index)), |setup, ctx, press| {
                setup.ask_for_file(Some(press.tag), program_title(press.tag), ctx);
            })
            .tag(index);
        }
        rows.skip(GROUP_GAP);
        let time = match options.move_millis {
            millis if millis.is_multiple_of(1000) => join!("{} s"; millis / 1000),
            millis => join!("{} ms"; millis),
        };
        page.choice(rows.next(), tr!("Time per move"), time, |setup, _, press| {
            setup.options.move_millis = step_among(&MOVE_MILLIS, setup.options.move_millis, press.step);
        });
        let size = join!("{}×{}"; options.size, options.size);
        page.choice(rows.next(), tr!("Board"), size, |setup, _, press| {
            setup.options.size = step_among(&SIZES, setup.options.size.into(), press.step) as u8;
        });
        page.choice(
            rows.next(),
            tr!("Winning row"),
            board_layout::rule_name(options.rule),
            |setup, _, _| {
                setup.options.rule = Rule::BOTH[1 - setup.options.rule as usize];
            },
        );
        rows.skip(GROUP_GAP);
        page.button(rows.next(), OPEN, |setup, ctx, _| setup.ask_for_file(None, OPEN, ctx));
        page.return_button(rows.next());
    }

    fn answered(&mut self, answer: Answer, ctx: &mut Context) {
        let Answer::Path(path) = answer else { return };
        if let Some(side) = self.picking {
            self.options.players[side] = Player::Program(path);
            self.programs[side] = Some(self.options.players[side].clone());
            return;
        }
        ctx.load_and_open(
            move |_| files::load(&path, TEXT_LIMIT, psq::parse),
            |ctx, loaded| match loaded {
                Ok(record) => ctx.open(ReviewScreen::new(record)),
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

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let stage = ctx.stage();
        painter.heading(stage, &tr!("Five in a Row"));
        let picture = Rect::new(
            stage.x + PICTURE_LEFT,
            stage.y + PICTURE_TOP,
            PICTURE_SIZE,
            PICTURE_SIZE,
        );
        let below = Rect {
            y: picture.bottom() + PICTURE_PADDING,
            h: 3 * CAPTION_LINE_HEIGHT,
            ..picture
        };
        let (game, caption) = match &self.offered {
            Some((_, series)) => {
                let [o, x] = Side::BOTH.map(|side| series.name(side));
                let [o_wins, x_wins] = Side::BOTH.map(|side| series.wins(side));
                let caption = tr!("Unfinished game");
                let score = join!("{} {}:{} {}"; o, o_wins, x_wins, x);
                painter.paragraph(
                    below.moved(0, CAPTION_LINE_HEIGHT),
                    &score,
                    palette::TEXT,
                    Align::Centre,
                );
                (series.game().clone(), caption)
            }
            None => {
                let goal = tr!("Take turns. The first with five in a row across, down or diagonally wins.");
                (sample_game(), goal)
            }
        };
        board_view::draw_picture(painter, picture.inset(PICTURE_PADDING), &game, ctx);
        painter.paragraph(below, &caption, palette::MUTED, Align::Centre);
    }
}

/// Shows a newcomer what winning looks like.
fn sample_game() -> Game {
    let mut game = Game::new(9, Rule::FiveOrMore, Side::O);
    for (x, y) in [
        (4, 4),
        (4, 3),
        (5, 3),
        (3, 4),
        (5, 2),
        (5, 4),
        (3, 5),
        (6, 5),
        (6, 2),
        (7, 1),
        (2, 6),
    ] {
        game.play(Move {
            cell: Cell { x, y },
            millis: 0,
        });
    }
    game
}
