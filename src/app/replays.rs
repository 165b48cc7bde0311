//! The lists of stored games of both kinds: replays to watch, and unfinished games to continue.

use crate::app::archive::{self, BlocksSummary, FINISHED, Figures, State, StoredGame, Summary, UNFINISHED_SERIES};
use crate::app::blocks::library::{content, saves, watch};
use crate::app::blocks::solo::screen::Solo;
use crate::app::blocks::versus::screen::Versus;
use crate::app::blocks::view::thumbnail;
use crate::app::five;
use crate::app::names;
use crate::app::screen::{Answer, Context, Page, Screen};
use crate::app::ui::layout::{self, Rows};
use crate::app::ui::pager::Pager;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::blocks::Replay;
use crate::gfx::{Rect, font};
use crate::os::autosave::Autosave;
use crate::os::files;
use crate::os::folder::Folder;
use crate::play::five::series::Series;
use crate::play::recording::Recording;
use crate::text::{Language, Text};
use crate::{join, tr};
use std::ops::Range;

const ROWS: usize = 4;
const OPEN_FILE: Text = tr!("Open a File");

const GIVE_UP_WIDTH: i32 = 72;
const CARD_GAP: i32 = 3;
const CARD_PADDING: i32 = 3;

const GONE: Text = tr!("That game is no longer here.");

/// Opens an unfinished game, paused.
pub fn resume(ctx: &mut Context, game: StoredGame) {
    let file = game.file();
    if game.folder == UNFINISHED_SERIES {
        let load = move |folder: &mut Folder| folder.load(&file, Series::parse);
        return ctx.load_and_open(load, move |ctx, series| match series {
            Some(series) => five::resume(ctx, series, Autosave::of(game.file())),
            None => ctx.refuse(GONE),
        });
    }
    let load = move |folder: &mut Folder| folder.load(&file, Replay::parse);
    ctx.load_and_open(load, move |ctx, replay| match replay {
        Some(replay) if replay.boards.len() > 1 => ctx.open(Versus::resume(replay, Autosave::of(game.file()))),
        Some(replay) => {
            let solo = Solo::resume(replay, &game, ctx);
            ctx.open(solo);
        }
        None => ctx.refuse(GONE),
    });
}

/// A visible row's game, read from its file.
pub struct Preview {
    pub recording: Recording,
    /// The map of a block game, or who played five in a row.
    pub title: Text,
}

pub struct Replays {
    is_finished: bool,
    /// `None` until the folder has been listed.
    games: Option<Vec<StoredGame>>,
    pager: Pager,
    /// For the rows of this page. It is empty while they are read, and has `None` for a file that cannot be.
    previews: Vec<Option<Preview>>,
}

impl Replays {
    pub fn finished() -> Replays {
        Replays {
            is_finished: true,
            games: None,
            pager: Pager::new(2 * ROWS),
            previews: Vec::new(),
        }
    }

    pub fn unfinished() -> Replays {
        Replays {
            is_finished: false,
            // An unfinished game has a button beside it, and so a row of its own.
            pager: Pager::new(ROWS),
            ..Replays::finished()
        }
    }

    fn games(&self) -> &[StoredGame] {
        self.games.as_deref().unwrap_or_default()
    }

    /// The numbers of the games on this page.
    fn visible(&self) -> Range<usize> {
        self.pager.visible(self.games().len())
    }

    /// The games on this page, each by its number and with its place.
    fn rows(&self, ctx: &Context) -> impl Iterator<Item = (usize, Rect)> {
        let (mut list, _) = parts(ctx);
        if !self.is_finished {
            list.cut_right(GIVE_UP_WIDTH + CARD_GAP);
        }
        let per_page = self.pager.per_page;
        let columns = (per_page / ROWS) as i32;
        self.visible().map(move |index| {
            (
                index,
                layout::grid_cell(list, columns, ROWS as i32, index % per_page, CARD_GAP),
            )
        })
    }

    fn load_previews(&mut self, ctx: &mut Context) {
        self.previews.clear();
        let games = self.games()[self.visible()].to_vec();
        let language = ctx.language();
        ctx.load_in_background(
            move |folder| read_games(&games, folder, language),
            |list: &mut Self, ctx, recordings| {
                for recording in recordings {
                    list.previews
                        .push(recording.map(|recording| Preview::new(recording, ctx)));
                }
            },
        );
    }

    fn open(&self, index: usize, ctx: &mut Context) {
        let game = &self.games()[index];
        if self.is_finished {
            watch::open_file(ctx, ctx.store.home().join(game.file()));
        } else {
            resume(ctx, game.clone());
        }
    }
}

/// The list's part of the screen, and the row of buttons under it.
fn parts(ctx: &Context) -> (Rect, Rect) {
    let mut body = layout::body(ctx.stage());
    let buttons = layout::bottom_row(&mut body);
    (body, buttons)
}

/// Ends an unfinished game without losing it: it stays among the replays, and its score counts.
fn give_up(game: StoredGame, ctx: &mut Context) {
    let file = game.file();
    let load = move |folder: &mut Folder| match game.folder {
        UNFINISHED_SERIES => (None, folder.load(&file, Series::parse)),
        _ => (folder.load(&file, Replay::parse), None),
    };
    ctx.use_disk(load, move |list: &mut Replays, ctx, loaded| {
        match loaded {
            (Some(replay), _) => {
                if let Some(ranked) = saves::give_up(&game, replay, ctx) {
                    ctx.notify(tr!("No. {}!"; ranked.place + 1));
                }
            }
            (_, Some(series)) => five::give_up(ctx, &series, Autosave::of(game.file())),
            _ => ctx.refuse(GONE),
        }
        list.shown(ctx);
    });
}

/// It only looks: a file that cannot be read is left as it is.
fn read_games(games: &[StoredGame], folder: &Folder, language: Language) -> Vec<Option<Recording>> {
    let mut recordings = Vec::new();
    for game in games.iter().take_while(|_| !folder.stop.is_requested()) {
        let path = folder.path(&game.file());
        recordings.push(if game.folder == UNFINISHED_SERIES {
            let series = files::load(&path, files::TEXT_LIMIT, Series::parse).ok();
            series.map(|series| Recording::Five(series.record(language)))
        } else {
            Recording::load(&path).ok()
        });
    }
    recordings
}

impl Preview {
    fn new(recording: Recording, ctx: &Context) -> Preview {
        let title = match &recording {
            Recording::Blocks(replay) => content::map_title(&saves::named_table(replay.setup(), ctx).map_name),
            Recording::Five(record) => join!("{} - {}"; record.names[0], record.names[1]),
        };
        Preview { recording, title }
    }
}

impl Screen for Replays {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        for (index, rect) in self.rows(ctx) {
            page.row(rect, |list, ctx, press| list.open(press.tag, ctx)).tag(index);
            if !self.is_finished {
                let beside = Rect {
                    x: rect.right() + CARD_GAP,
                    w: GIVE_UP_WIDTH,
                    ..rect
                };
                let button = page.button(beside, names::GIVE_UP, |list, ctx, press| {
                    let game = list.games()[press.tag].clone();
                    ctx.confirm(archive::GIVE_UP_QUESTION, names::GIVE_UP, |_: &mut Self, ctx| {
                        give_up(game, ctx)
                    });
                });
                button.tag(index);
            }
        }
        let [pages, open, back] = layout::columns(parts(ctx).1);
        self.pager
            .add_choice(page, pages, self.games().len(), |list, ctx, press| {
                list.pager.turn(list.games().len(), press.step);
                list.load_previews(ctx);
            });
        page.button(open, OPEN_FILE, |_, ctx, _| ctx.ask_to_open(OPEN_FILE, None));
        page.return_button(back);
    }

    fn shown(&mut self, ctx: &mut Context) {
        let is_finished = self.is_finished;
        let list = move |folder: &mut Folder| {
            if is_finished {
                archive::list(folder, FINISHED)
            } else {
                archive::unfinished(folder)
            }
        };
        // Input waits for it, since the rows decide what has the focus.
        ctx.use_disk(list, |list: &mut Self, ctx, games| {
            list.games = Some(games);
            list.load_previews(ctx);
        });
    }

    fn answered(&mut self, answer: Answer, ctx: &mut Context) {
        if let Answer::Path(path) = answer {
            watch::open_file(ctx, path);
        }
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let title = if self.is_finished {
            names::REPLAYS
        } else {
            names::CONTINUE
        };
        painter.heading(ctx.stage(), &title);
        if self.games.as_ref().is_some_and(Vec::is_empty) {
            let none = tr!("No games here yet.");
            painter.label(ctx.stage().moved(0, -Rows::PITCH), &none, palette::MUTED, Align::Centre);
        }
        for (row, (index, rect)) in self.rows(ctx).enumerate() {
            let preview = self.previews.get(row).and_then(Option::as_ref);
            draw_row(painter, rect, &self.games()[index], preview, ctx);
        }
    }
}

fn draw_row(painter: &mut Painter, rect: Rect, game: &StoredGame, preview: Option<&Preview>, ctx: &Context) {
    painter.inset_panel(rect);
    let mut words = rect.inset(CARD_PADDING);
    let picture = words.cut_left(words.h.min(words.w / 4));
    words.cut_left(CARD_PADDING);
    words = words.centred(words.w - CARD_PADDING, words.h.min(4 * font::HEIGHT));
    let [mut top_line, kind_line, title_line] = [0, 1, 2].map(|line| layout::grid_cell(words, 1, 3, line, 0));
    let (kind, figure) = match game.summary {
        Summary::Blocks(summary) => {
            let mode = if summary.boards > 1 {
                join!("{} ×{}"; names::VERSUS, summary.boards)
            } else {
                names::mode(summary.mode)
            };
            (
                join!("{} · {}"; names::rules(summary.rules), mode),
                ranking_figure(summary, preview),
            )
        }
        Summary::Five(summary) => (names::FIVE_IN_A_ROW, join!("{}:{}"; summary.wins[0], summary.wins[1])),
        Summary::Unknown if game.folder == UNFINISHED_SERIES => (names::FIVE_IN_A_ROW, Text::default()),
        Summary::Unknown => (Text::plain(&game.name), Text::default()),
    };
    if let Some(millis) = game.saved_millis {
        let age = names::age(millis);
        let place = top_line.cut_right(painter.width_of(&age));
        painter.label(place, &age, palette::MUTED, Align::Right);
    }
    painter.big_label(top_line, &figure, palette::ACCENT, Align::Left, 1);
    painter.shortened_label(kind_line, &kind, palette::TEXT);
    if let Some(preview) = preview {
        thumbnail::draw(painter, picture.inset(1), &preview.recording, ctx);
        painter.shortened_label(title_line, &preview.title, palette::MUTED);
    }
}

/// What the mode ranks by: a finished race's time, or a score. Anything else shows its rows.
fn ranking_figure(summary: BlocksSummary, preview: Option<&Preview>) -> Text {
    let figures = summary.figures.or_else(|| match &preview?.recording {
        Recording::Blocks(replay) => Some(Figures::of(replay)),
        Recording::Five(_) => None,
    });
    match figures.filter(|_| summary.boards == 1) {
        Some(figures) if !summary.mode.is_race() => Text::plain(figures.score),
        Some(figures) if figures.state == State::Cleared => names::exact_time(figures.ticks),
        _ => join!("{}: {}"; names::ROWS, summary.lines),
    }
}
