//! The lists of stored games: replays to watch, and unfinished games to continue.

use super::archive::{Autosave, FINISHED, GameInfo, UNFINISHED};
use super::watch;
use crate::app::blocks::names;
use crate::app::blocks::solo::screen::Solo;
use crate::app::blocks::versus::screen::Versus;
use crate::app::screen::{Answer, Context, Page, Screen};
use crate::app::ui::focus::cycle;
use crate::app::ui::layout::{self, Rows};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::gfx::Rect;
use crate::input::Dialog;
use crate::text::Text;
use crate::{join, tr};

const PER_PAGE: usize = 11;
const OPEN_FILE: Text = tr!("Open a File");

// Places are from the top left of the stage.
const LEFT: i32 = 30;
const LIST_TOP: i32 = 48;
const BUTTONS_TOP: i32 = 278;
const WIDTH: i32 = 420;
const GIVE_UP_WIDTH: i32 = 66;
const GIVE_UP_GAP: i32 = 4;
/// Between the page number and the buttons below it.
const BUTTONS_GAP: i32 = 10;
const ROW_PADDING: i32 = 6;

/// Opens an unfinished game, paused.
pub fn resume(ctx: &mut Context, name: &str) {
    let Some((replay, autosave)) = Autosave::load(name, ctx) else {
        return ctx.notify(tr!("That game is no longer here."));
    };
    match replay.boards.len() {
        1 => ctx.open(Solo::resume(replay, autosave)),
        _ => ctx.open(Versus::resume(replay, autosave)),
    }
}

pub struct Replays {
    folder: &'static str,
    files: Vec<String>,
    page: usize,
}

impl Replays {
    pub fn finished() -> Replays {
        Replays {
            folder: FINISHED,
            files: Vec::new(),
            page: 0,
        }
    }

    pub fn unfinished() -> Replays {
        Replays {
            folder: UNFINISHED,
            ..Replays::finished()
        }
    }

    fn pages(&self) -> usize {
        self.files.len().div_ceil(PER_PAGE).max(1)
    }

    /// The files on this page, each with its number and its place.
    fn rows(&self, ctx: &Context) -> impl Iterator<Item = (usize, &String, Rect)> {
        let width = if self.folder == FINISHED {
            WIDTH
        } else {
            WIDTH - GIVE_UP_GAP - GIVE_UP_WIDTH
        };
        let mut rows = Rows::new(ctx.stage().x + LEFT, ctx.stage().y + LIST_TOP, width);
        self.files
            .iter()
            .enumerate()
            .skip(self.page * PER_PAGE)
            .take(PER_PAGE)
            .map(move |(index, name)| (index, name, rows.next()))
    }

    /// Ends an unfinished game without losing it: it stays among the replays.
    fn give_up(&mut self, index: usize, ctx: &mut Context) {
        let name = self.files[index].clone();
        ctx.store
            .later(move |folder| folder.rename(&format!("{UNFINISHED}/{name}"), &format!("{FINISHED}/{name}")));
        self.shown(ctx);
    }
}

impl Screen for Replays {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        for (index, _, rect) in self.rows(ctx) {
            if self.folder == FINISHED {
                page.row(rect, |list, ctx, press| {
                    watch::open_file(ctx, &ctx.store.path(FINISHED).join(&list.files[press.tag]))
                })
                .tag(index);
            } else {
                page.row(rect, |list, ctx, press| resume(ctx, &list.files[press.tag]))
                    .tag(index);
                let beside = Rect {
                    x: rect.right() + GIVE_UP_GAP,
                    w: GIVE_UP_WIDTH,
                    ..rect
                };
                page.button(beside, names::GIVE_UP, |list, ctx, press| list.give_up(press.tag, ctx))
                    .tag(index);
            }
        }
        let mut rows = Rows::new(ctx.stage().x + LEFT, ctx.stage().y + BUTTONS_TOP, WIDTH);
        let which = tr!("Page {} of {}"; self.page + 1, self.pages());
        let pager = page.choice(rows.next(), Text::default(), which, |list, _, press| {
            list.page = cycle(list.page, press.step, list.pages())
        });
        pager.enabled(self.pages() > 1);
        rows.skip(BUTTONS_GAP);
        let [open, back] = layout::columns(rows.next());
        page.button(open, OPEN_FILE, |_, ctx, _| {
            let title = OPEN_FILE.literal(ctx.language());
            ctx.ask_for_path(Dialog {
                title,
                saving: false,
                start: None,
            });
        });
        page.return_button(back);
    }

    fn shown(&mut self, ctx: &mut Context) {
        self.files = ctx.store.list(self.folder);
        self.page = self.page.min(self.pages() - 1);
    }

    fn answered(&mut self, answer: Answer, ctx: &mut Context) {
        if let Answer::Path(path) = answer {
            watch::open_file(ctx, &path);
        }
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let title = if self.folder == FINISHED {
            names::REPLAYS
        } else {
            names::CONTINUE
        };
        painter.heading(ctx.stage(), &title);
        if self.files.is_empty() {
            let none = tr!("No games here yet.");
            painter.label(ctx.stage().moved(0, -Rows::PITCH), &none, palette::MUTED, Align::Centre);
        }
        for (_, name, rect) in self.rows(ctx) {
            draw_row(painter, rect, name);
        }
    }
}

/// What a file's name says of its game, or the name itself if the player has changed it.
fn draw_row(painter: &mut Painter, rect: Rect, file_name: &str) {
    painter.fill(rect, palette::HOLLOW);
    let line = Rect::new(rect.x + ROW_PADDING, rect.y, rect.w - 2 * ROW_PADDING, rect.h);
    let Some(info) = GameInfo::of(file_name) else {
        return painter.label(line, &file_name, palette::TEXT, Align::Left);
    };
    let kind = if info.boards > 1 {
        join!("{} ×{}"; names::VERSUS, info.boards)
    } else {
        names::mode(info.mode)
    };
    let game = join!("{} · {}"; names::rules(info.rules), kind);
    let rows = join!("{}: {}"; names::ROWS, info.lines);
    painter.label(line, &game, palette::TEXT, Align::Left);
    painter.label(line.moved(rect.w * 2 / 5, 0), &rows, palette::TEXT, Align::Left);
    painter.label(line, &age(info.seconds_ago), palette::MUTED, Align::Right);
}

/// The list gives an age and not a date, because an age needs no time zone.
fn age(seconds: u64) -> Text {
    let minutes = seconds / 60;
    let hours = minutes / 60;
    let days = hours / 24;
    if days >= 2 {
        tr!("{} days ago"; days)
    } else if hours >= 2 {
        tr!("{} h ago"; hours)
    } else if minutes >= 1 {
        tr!("{} min ago"; minutes)
    } else {
        tr!("just now")
    }
}
