//! The form before hosting or joining: who plays here, and where to meet.

use super::NetStart;
use super::remembered::Remembered;
use crate::app::blocks::versus::versus_setup::{Lineup, match_setup};
use crate::app::blocks::view::summary;
use crate::app::screen::{Answer, Context, Page, Screen};
use crate::app::settings::settings_screen;
use crate::app::settings::values::Setting;
use crate::app::ui::field::Field;
use crate::app::ui::layout::Rows;
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::app::ui::prompt::Prompt;
use crate::blocks::net::Seat;
use crate::gfx::Rect;
use crate::os::address::{Address, Listen};
use crate::play::player::Player;
use crate::text::{Text, Words};
use crate::{join, tr};

const TOP: i32 = 58;

/// A line of the form that is typed at a prompt.
#[derive(Clone, Copy)]
enum Line {
    Name,
    Port,
    Address,
}

impl Line {
    const ALL: [Line; 3] = [Line::Name, Line::Port, Line::Address];

    fn title(self) -> Text {
        match self {
            Line::Name => tr!("Name"),
            Line::Port => Text::fixed("Port"),
            Line::Address => tr!("Address"),
        }
    }

    /// The prompt's question, and the most letters that it takes.
    fn question(self) -> (Text, usize) {
        match self {
            Line::Name => (tr!("What the others see:"), Seat::NAME_LIMIT),
            Line::Port => (tr!("A TCP port up to 65535, or 0 for any free one:"), 5),
            Line::Address => (
                tr!("The name or address in the host's lobby (ADDRESS:PORT if the port was changed):"),
                260,
            ),
        }
    }
}

pub struct Form {
    is_host: bool,
    lineup: Lineup,
    remembered: Remembered,
    /// The line last asked for.
    asked: Line,
    /// Join was pressed with no address, and goes ahead once there is one.
    is_eager: bool,
}

impl Form {
    pub fn new(is_host: bool, ctx: &mut Context) -> Form {
        let lineup = Lineup([Some(Player::Human), None, None, None]);
        Form {
            is_host,
            lineup,
            remembered: Remembered::load(ctx),
            asked: Line::Name,
            is_eager: false,
        }
    }

    fn value(&self, line: Line, ctx: &Context) -> String {
        match line {
            Line::Name => ctx.settings.name.clone(),
            Line::Port => self.remembered.port.words(ctx.language()).into(),
            Line::Address => self.remembered.address.clone(),
        }
    }

    fn line(&self, page: &mut Page<Self>, rect: Rect, line: Line, ctx: &Context) {
        let value = self.value(line, ctx);
        let label = join!("{}: {}"; line.title(), if value.is_empty() { "…" } else { &value });
        page.button(rect, label, |form, ctx, press| form.ask(Line::ALL[press.tag], ctx))
            .tag(line as usize);
    }

    fn ask(&mut self, line: Line, ctx: &mut Context) {
        (self.asked, self.is_eager) = (line, false);
        let (question, most) = line.question();
        ctx.open(Prompt::new(
            line.title(),
            question,
            Field::new(&self.value(line, ctx), most),
        ));
    }

    fn go(&mut self, ctx: &mut Context) {
        let (players, setup) = (self.lineup.players(), match_setup(ctx));
        let start = match self.is_host {
            true if !ctx.accepts(&setup) => return,
            true => {
                let listen = if self.remembered.is_local {
                    Listen::ThisMachine
                } else {
                    Listen::Everywhere
                };
                listen
                    .bind(self.remembered.port)
                    .map(|listeners| NetStart::Host(listeners, setup, players))
            }
            false if self.remembered.address.is_empty() => {
                self.ask(Line::Address, ctx);
                self.is_eager = true;
                return;
            }
            false => Address::parse(&self.remembered.address).map(|address| NetStart::Join(address, players)),
        };
        match start {
            Ok(start) => super::start(ctx, start),
            Err(cause) => ctx.refuse(cause),
        }
    }
}

impl Screen for Form {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let (left, width, label) = match self.is_host {
            true => (24, 206, tr!("Open the Lobby")),
            false => (100, 280, tr!("Join")),
        };
        let mut rows = Rows::new(ctx.stage().x + left, ctx.stage().y + TOP, width);
        page.button(rows.next(), label, |form, ctx, _| form.go(ctx))
            .enabled(!self.lineup.players().is_empty());
        rows.skip(8);
        if self.is_host {
            let reach = match self.remembered.is_local {
                true => tr!("This computer"),
                false => tr!("The network"),
            };
            page.choice(rows.next(), tr!("Open to"), reach, |form, ctx, _| {
                form.remembered.is_local ^= true;
                form.remembered.save(ctx);
            });
        }
        self.line(
            page,
            rows.next(),
            if self.is_host { Line::Port } else { Line::Address },
            ctx,
        );
        self.line(page, rows.next(), Line::Name, ctx);
        rows.skip(8);
        self.lineup.add_choices(page, &mut rows, |form, _, press| {
            form.lineup.step(press.tag, press.step)
        });
        rows.skip(8);
        if self.is_host {
            settings_screen::choice(page, rows.next(), Setting::Rules, ctx);
            settings_screen::choice(page, rows.next(), Setting::Level, ctx);
            rows.skip(8);
        }
        page.return_button(rows.next());
    }

    fn answered(&mut self, answer: Answer, ctx: &mut Context) {
        let Answer::Typed(typed) = answer else { return };
        match (self.asked, typed.parse::<u64>()) {
            (Line::Name, _) => {
                ctx.settings.name = typed;
                return ctx.save_settings();
            }
            (Line::Port, Ok(port @ ..=65535)) => self.remembered.port = port as u16,
            (Line::Port, _) => {
                return ctx.refuse(tr!("A port is 0 to 65535."));
            }
            (Line::Address, _) => self.remembered.address = typed,
        }
        self.remembered.save(ctx);
        if self.is_eager {
            self.go(ctx);
        }
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let stage = ctx.stage();
        let note = if self.is_host {
            painter.heading(stage, &tr!("Host a Match"));
            summary::draw(
                painter,
                Rect::new(stage.x + 240, stage.y + TOP, 216, 196),
                ctx,
                &match_setup(ctx),
            );
            Rect::new(stage.x + 240, stage.y + 266, 216, 48)
        } else {
            painter.heading(stage, &tr!("Join a Match"));
            Rect::new(stage.x + 100, stage.y + 266, 280, 48)
        };
        let words = tr!("Everyone gets the host's rules, pieces and map. For a local network: nothing is encrypted.");
        painter.paragraph(note, &words, palette::MUTED, Align::Centre);
    }
}
