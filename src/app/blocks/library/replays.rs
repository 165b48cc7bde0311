//! The lists of stored games: replays to watch, and unfinished games to continue.

use super::archive::{self, FINISHED, Label, UNFINISHED};
use super::watch;
use crate::app::blocks::names;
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
        let mut rows = Rows::new(
            ctx.stage().x + 30,
            ctx.stage().y + 48,
            if self.folder == FINISHED { 420 } else { 350 },
        );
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
                page.row(rect, |list, ctx, press| archive::resume(ctx, &list.files[press.tag]))
                    .tag(index);
                let beside = Rect {
                    x: rect.right() + 4,
                    w: 66,
                    ..rect
                };
                page.button(beside, names::GIVE_UP, |list, ctx, press| list.give_up(press.tag, ctx))
                    .tag(index);
            }
        }
        let mut rows = Rows::new(ctx.stage().x + 30, ctx.stage().y + 278, 420);
        let which = tr!("Page {} of {}"; self.page + 1, self.pages());
        let pager = page.choice(rows.next(), Text::default(), which, |list, _, press| {
            list.page = cycle(list.page, press.step, list.pages())
        });
        pager.enabled(self.pages() > 1);
        rows.skip(10);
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
        painter.heading(
            ctx.stage(),
            &if self.folder == FINISHED {
                names::REPLAYS
            } else {
                names::CONTINUE
            },
        );
        if self.files.is_empty() {
            let none = tr!("No games here yet.");
            painter.label(ctx.stage().moved(0, -20), &none, palette::MUTED, Align::Centre);
        }
        for (_, name, rect) in self.rows(ctx) {
            painter.fill(rect, palette::HOLLOW);
            let line = Rect {
                x: rect.x + 6,
                w: rect.w - 12,
                ..rect
            };
            let Some(label) = Label::of(name) else {
                painter.label(line, name, palette::TEXT, Align::Left);
                continue;
            };
            let kind = if label.boards > 1 {
                join!("{} ×{}"; names::VERSUS, label.boards)
            } else {
                names::mode(label.mode)
            };
            painter.label(
                line,
                &join!("{} · {}"; names::rules(label.rules), kind),
                palette::TEXT,
                Align::Left,
            );
            painter.label(
                line.moved(rect.w * 2 / 5, 0),
                &join!("{}: {}"; names::ROWS, label.lines),
                palette::TEXT,
                Align::Left,
            );
            painter.label(line, &age(label.seconds_ago), palette::MUTED, Align::Right);
        }
    }
}

/// An age needs no time zone.
fn age(seconds: u64) -> Text {
    match seconds / 60 {
        0 => tr!("just now"),
        minutes @ ..120 => tr!("{} min ago"; minutes),
        minutes @ ..2880 => tr!("{} h ago"; minutes / 60),
        minutes => tr!("{} days ago"; minutes / 1440),
    }
}
