//! The form before hosting or joining: who plays here, and where to meet.

use super::connect::{self, NetStart};
use super::game_list::GameList;
use super::network_settings::NetworkSettings;
use crate::app::blocks::versus::lineup::{Lineup, match_setup};
use crate::app::blocks::view::summary;
use crate::app::listed_enum::listed_enum;
use crate::app::names;
use crate::app::screen::{Answer, Context, Page, Screen};
use crate::app::settings::settings_screen;
use crate::app::settings::values::Setting;
use crate::app::ui::layout::{self, GAP, MARGIN, Rows};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::prompt::Prompt;
use crate::app::ui::text_field::TextField;
use crate::app::ui::{palette, paper};
use crate::blocks::terms::{Handicaps, Terms};
use crate::game_loop::Pace;
use crate::gfx::{Rect, font};
use crate::net::{self, GameSetup, LobbySeat};
use crate::os::address::Address;
use crate::os::listener::Listen;
use crate::play::five::series_options::PISQ;
use crate::play::player::Player;
use crate::text::{Text, Words};
use crate::{join, tr};

const COLUMN_WIDTH: i32 = 186;
const MAIN_BUTTON_HEIGHT: i32 = 26;
/// Between two groups of buttons.
const GROUP_GAP: i32 = 4;
const NOTE_LINES: i32 = 3;

const LONGEST_PORT: usize = "65535".len();
/// Room for the longest host name, a colon and a port.
const LONGEST_ADDRESS: usize = 260;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Host,
    Guest,
}

listed_enum! {
    /// A line of the form that is typed at a prompt.
    enum Line {
        Name,
        Port,
        Address,
    }
}

impl Line {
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
            Line::Name => (tr!("What the others see:"), LobbySeat::NAME_LIMIT),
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
    settings: NetworkSettings,
    /// The line last asked for.
    asked: Line,
    /// Join was pressed with no address, and goes ahead once there is one.
    joins_once_answered: bool,
    /// The game to host is five in a row.
    is_five: bool,
    /// A guest's, while the form is on the screen.
    games: Option<GameList>,
}

impl Form {
    pub fn new(role: Role, settings: NetworkSettings) -> Form {
        let lineup = Lineup([Some(Player::Human), None, None, None]);
        Form {
            role,
            lineup,
            settings,
            asked: Line::Name,
            joins_once_answered: false,
            is_five: false,
            games: None,
        }
    }

    fn value(&self, line: Line, ctx: &Context) -> String {
        match line {
            Line::Name => ctx.settings.name.clone(),
            Line::Port => self.settings.port.words(ctx.language()).into(),
            Line::Address => self.settings.address.clone(),
        }
    }

    fn line(&self, page: &mut Page<Self>, rect: Rect, line: Line, ctx: &Context) {
        let value = self.value(line, ctx);
        let label = join!("{}: {}"; line.title(), if value.is_empty() { "…" } else { &value });
        page.button(rect, label, |form, ctx, press| form.ask(Line::ALL[press.tag], ctx))
            .icon('✎', palette::MUTED)
            .tag(line as usize);
    }

    fn ask(&mut self, line: Line, ctx: &mut Context) {
        self.asked = line;
        self.joins_once_answered = false;
        let (question, most) = line.question();
        let mut prompt = Prompt::new(line.title(), question, TextField::new(&self.value(line, ctx), most));
        prompt.takes_empty = line == Line::Name;
        ctx.open(prompt);
    }

    /// With `starts_at_once`, the match starts as soon as somebody has joined.
    fn host(&self, starts_at_once: bool, ctx: &mut Context) {
        let blocks = match_setup(ctx);
        let players = self.lineup.players();
        if self.is_five && players.len() > 1 {
            return ctx.refuse(tr!("Five in a row takes one player at each of two computers."));
        }
        if !self.is_five && !ctx.accepts(&blocks) {
            return;
        }
        let setup = if self.is_five {
            GameSetup::Five(PISQ)
        } else {
            blocks.into()
        };
        let listen = if self.settings.is_local {
            Listen::ThisMachine
        } else {
            Listen::LocalNetwork
        };
        match listen.bind(self.settings.port) {
            Ok(listener) => {
                let mut online = connect::connect(ctx, NetStart::Host(listener, setup, players, Terms::default()));
                online.starts_at_once = starts_at_once;
                ctx.open(online);
            }
            Err(cause) => ctx.refuse(cause),
        }
    }

    fn join(&mut self, ctx: &mut Context) {
        if self.settings.address.is_empty() {
            self.ask(Line::Address, ctx);
            self.joins_once_answered = true;
            return;
        }
        match Address::parse(&self.settings.address) {
            Ok(address) => self.join_at(address, ctx),
            Err(cause) => ctx.refuse(cause),
        }
    }

    fn join_at(&mut self, address: Address, ctx: &mut Context) {
        self.games = None;
        connect::start(
            ctx,
            NetStart::Join(address, self.lineup.players(), Handicaps::default()),
        );
    }

    fn choose_game(&mut self, index: usize, ctx: &mut Context) {
        let Some(lobby) = self.games.as_ref().and_then(|games| games.shown().get(index)) else {
            return;
        };
        let address = lobby.address.into();
        match lobby.announcement.obstacle() {
            Some(fault) => ctx.refuse(net::cannot_join(fault.text())),
            None if self.lineup.players().is_empty() => ctx.refuse(tr!("Choose who plays here.")),
            None => self.join_at(address, ctx),
        }
    }

    fn add_host_items(&self, page: &mut Page<Self>, rows: &mut Rows, ctx: &Context) {
        let game = if self.is_five {
            names::FIVE_IN_A_ROW
        } else {
            names::FALLING_BLOCKS
        };
        page.choice(rows.next(), Text::default(), game, |form, _, _| {
            form.is_five = !form.is_five
        });
        let reach = if self.settings.is_local {
            tr!("This computer")
        } else {
            tr!("The network")
        };
        page.choice(rows.next(), tr!("Open to"), reach, |form, ctx, _| {
            form.settings.is_local = !form.settings.is_local;
            form.settings.save(ctx);
        });
        self.line(page, rows.next(), Line::Port, ctx);
    }
}

/// The column of buttons, the part beside it, and the note under both.
fn parts(ctx: &Context) -> (Rect, Rect, Rect) {
    let mut side = layout::body(ctx.stage());
    let column = side.cut_left(COLUMN_WIDTH.max(side.w * 2 / 5));
    side.cut_left(MARGIN);
    let note = side.cut_bottom(NOTE_LINES * font::HEIGHT);
    side.cut_bottom(GROUP_GAP);
    (column, side, note)
}

impl Screen for Form {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let (mut column, mut side, _) = parts(ctx);
        let has_players = !self.lineup.players().is_empty();
        if self.role == Role::Host {
            page.button(
                column.cut_top(MAIN_BUTTON_HEIGHT),
                tr!("Play When a Friend Joins"),
                |form, ctx, _| form.host(true, ctx),
            )
            .bold()
            .enabled(has_players);
        } else {
            let place = column.cut_top(MAIN_BUTTON_HEIGHT);
            page.button(place, tr!("Join by Address"), |form, ctx, _| form.join(ctx))
                .bold()
                .enabled(has_players);
        }
        column.cut_top(GAP);
        let mut rows = Rows::inside(column);
        if self.role == Role::Host {
            page.button(rows.next(), tr!("Open the Lobby"), |form, ctx, _| form.host(false, ctx))
                .enabled(has_players);
            rows.skip(GROUP_GAP);
            self.add_host_items(page, &mut rows, ctx);
            if !self.is_five {
                settings_screen::choice(page, side.cut_top(Rows::HEIGHT), Setting::Rules, ctx);
            }
        } else {
            self.line(page, rows.next(), Line::Address, ctx);
            rows.skip(GROUP_GAP);
        }
        self.line(page, rows.next(), Line::Name, ctx);
        rows.skip(GROUP_GAP);
        self.lineup.add_choices(page, &mut rows, |form, _, press| {
            form.lineup.step(press.tag, press.step, None)
        });
        rows.skip(GROUP_GAP);
        page.return_button(rows.next());
        if let Some(games) = &self.games {
            games.add_items(
                page,
                side,
                |form, ctx, press| form.choose_game(press.tag, ctx),
                |form, _, press| {
                    if let Some(games) = &mut form.games {
                        games.turn_page(press.step);
                    }
                },
            );
        }
    }

    fn shown(&mut self, _: &mut Context) {
        if self.role == Role::Guest && self.games.is_none() {
            self.games = Some(GameList::open());
        }
    }

    fn tick(&mut self, ctx: &mut Context) {
        if self.games.as_mut().is_some_and(GameList::poll) {
            ctx.redraw();
        }
    }

    fn pace(&self) -> Pace {
        if self.games.is_some() {
            Pace::Normal
        } else {
            Pace::Resting
        }
    }

    fn answered(&mut self, answer: Answer, ctx: &mut Context) {
        let Answer::Typed(typed) = answer else { return };
        match self.asked {
            Line::Name => {
                ctx.settings.name = typed;
                return ctx.save_settings();
            }
            Line::Port => match typed.parse() {
                Ok(port) => self.settings.port = port,
                Err(_) => return ctx.refuse(tr!("A port is 0 to 65535.")),
            },
            Line::Address => self.settings.address = typed,
        }
        self.settings.save(ctx);
        if self.joins_once_answered {
            self.join(ctx);
        }
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let stage = ctx.stage();
        let (_, mut side, note) = parts(ctx);
        let title = match self.role {
            Role::Host => tr!("Host a Match"),
            Role::Guest => tr!("Join a Match"),
        };
        painter.heading(stage, &title);
        if let Some(games) = &self.games {
            games.draw(painter, side);
        } else if self.is_five {
            paper::sample_game(painter, side);
        } else {
            side.cut_top(Rows::PITCH);
            summary::draw(painter, side, ctx, &match_setup(ctx));
        }
        let words = tr!("Everyone plays by the host's rules. For a local network: nothing is encrypted.");
        painter.paragraph(note, &words, palette::MUTED, Align::Centre);
    }
}
