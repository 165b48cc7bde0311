//! The form before hosting or joining: who plays here, and where to meet.

use super::connect::{self, NetStart};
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
use crate::blocks::terms::{Handicaps, Terms};
use crate::gfx::Rect;
use crate::net::Seat;
use crate::os::address::Address;
use crate::os::listener::Listen;
use crate::play::player::Player;
use crate::text::{Text, Words};
use crate::{join, tr};

// Places are from the top left of the stage.
const TOP: i32 = 58;
const HOST_LEFT: i32 = 24;
const HOST_WIDTH: i32 = 206;
const GUEST_LEFT: i32 = 100;
const GUEST_WIDTH: i32 = 280;
/// Between two groups of buttons.
const GROUP_GAP: i32 = 8;
const SUMMARY: Rect = Rect::new(240, TOP, 216, 196);
const NOTE_TOP: i32 = 266;
const NOTE_HEIGHT: i32 = 48;

const LONGEST_PORT: usize = "65535".len();
/// Room for the longest host name, a colon and a port.
const LONGEST_ADDRESS: usize = 260;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Host,
    Guest,
}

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
            Line::Port => (tr!("A TCP port up to 65535, or 0 for any free one:"), LONGEST_PORT),
            Line::Address => (
                tr!("The name or address in the host's lobby (ADDRESS:PORT if the port was changed):"),
                LONGEST_ADDRESS,
            ),
        }
    }
}

pub struct Form {
    role: Role,
    lineup: Lineup,
    remembered: Remembered,
    /// The line last asked for.
    asked: Line,
    /// Join was pressed with no address, and goes ahead once there is one.
    joins_once_answered: bool,
}

impl Form {
    pub fn new(role: Role, remembered: Remembered) -> Form {
        let lineup = Lineup([Some(Player::Human), None, None, None]);
        Form {
            role,
            lineup,
            remembered,
            asked: Line::Name,
            joins_once_answered: false,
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
        self.asked = line;
        self.joins_once_answered = false;
        let (question, most) = line.question();
        ctx.open(Prompt::new(
            line.title(),
            question,
            Field::new(&self.value(line, ctx), most),
        ));
    }

    fn submit(&mut self, ctx: &mut Context) {
        match self.role {
            Role::Host => self.host(ctx),
            Role::Guest => self.join(ctx),
        }
    }

    fn host(&self, ctx: &mut Context) {
        let setup = match_setup(ctx);
        if !ctx.accepts(&setup) {
            return;
        }
        let listen = if self.remembered.is_local {
            Listen::ThisMachine
        } else {
            Listen::LocalNetwork
        };
        match listen.bind(self.remembered.port) {
            Ok(listener) => connect::start(
                ctx,
                NetStart::Host(listener, setup.into(), self.lineup.players(), Terms::default()),
            ),
            Err(cause) => ctx.refuse(cause),
        }
    }

    fn join(&mut self, ctx: &mut Context) {
        if self.remembered.address.is_empty() {
            self.ask(Line::Address, ctx);
            self.joins_once_answered = true;
            return;
        }
        match Address::parse(&self.remembered.address) {
            Ok(address) => connect::start(
                ctx,
                NetStart::Join(address, self.lineup.players(), Handicaps::default()),
            ),
            Err(cause) => ctx.refuse(cause),
        }
    }
}

impl Screen for Form {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let (left, width, label) = match self.role {
            Role::Host => (HOST_LEFT, HOST_WIDTH, tr!("Open the Lobby")),
            Role::Guest => (GUEST_LEFT, GUEST_WIDTH, tr!("Join")),
        };
        let mut rows = Rows::new(ctx.stage().x + left, ctx.stage().y + TOP, width);
        page.button(rows.next(), label, |form, ctx, _| form.submit(ctx))
            .enabled(!self.lineup.players().is_empty());
        rows.skip(GROUP_GAP);
        if self.role == Role::Host {
            let reach = if self.remembered.is_local {
                tr!("This computer")
            } else {
                tr!("The network")
            };
            page.choice(rows.next(), tr!("Open to"), reach, |form, ctx, _| {
                form.remembered.is_local = !form.remembered.is_local;
                form.remembered.save(ctx);
            });
            self.line(page, rows.next(), Line::Port, ctx);
        } else {
            self.line(page, rows.next(), Line::Address, ctx);
        }
        self.line(page, rows.next(), Line::Name, ctx);
        rows.skip(GROUP_GAP);
        self.lineup.add_choices(page, &mut rows, |form, _, press| {
            form.lineup.step(press.tag, press.step)
        });
        rows.skip(GROUP_GAP);
        if self.role == Role::Host {
            settings_screen::choice(page, rows.next(), Setting::Rules, ctx);
            settings_screen::choice(page, rows.next(), Setting::Level, ctx);
            rows.skip(GROUP_GAP);
        }
        page.return_button(rows.next());
    }

    fn answered(&mut self, answer: Answer, ctx: &mut Context) {
        let Answer::Typed(typed) = answer else { return };
        match self.asked {
            Line::Name => {
                ctx.settings.name = typed;
                return ctx.save_settings();
            }
            Line::Port => match typed.parse() {
                Ok(port) => self.remembered.port = port,
                Err(_) => return ctx.refuse(tr!("A port is 0 to 65535.")),
            },
            Line::Address => self.remembered.address = typed,
        }
        self.remembered.save(ctx);
        if self.joins_once_answered {
            self.join(ctx);
        }
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let stage = ctx.stage();
        let note = if self.role == Role::Host {
            painter.heading(stage, &tr!("Host a Match"));
            summary::draw(painter, SUMMARY.moved(stage.x, stage.y), ctx, &match_setup(ctx));
            Rect::new(stage.x + SUMMARY.x, stage.y + NOTE_TOP, SUMMARY.w, NOTE_HEIGHT)
        } else {
            painter.heading(stage, &tr!("Join a Match"));
            Rect::new(stage.x + GUEST_LEFT, stage.y + NOTE_TOP, GUEST_WIDTH, NOTE_HEIGHT)
        };
        let words = tr!("Everyone gets the host's rules, pieces and map. For a local network: nothing is encrypted.");
        painter.paragraph(note, &words, palette::MUTED, Align::Centre);
    }
}
