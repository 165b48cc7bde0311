//! Everything that is not on the first screen, a tile each.

use super::modes::{self, Modes};
use crate::app::blocks::editor;
use crate::app::blocks::library::scores::Scores;
use crate::app::blocks::versus::versus_setup::VersusSetup;
use crate::app::names;
use crate::app::network;
use crate::app::replays::Replays;
use crate::app::screen::{Context, Handler, Page, Screen};
use crate::app::settings::settings_screen::{self, SettingsScreen};
use crate::app::ui::layout::{self, MARGIN};
use crate::app::ui::painter::Painter;
use crate::app::ui::palette;
use crate::gfx::font;
use crate::text::Text;
use crate::tr;

const COLUMNS: i32 = 3;
const ROWS: i32 = 3;

pub struct More;

impl Screen for More {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let mut body = layout::body(ctx.stage());
        let back = layout::bottom_button(&mut body);
        let explanation = body.cut_bottom(2 * font::HEIGHT + MARGIN / 2);
        body.cut_bottom(MARGIN);
        let mut index = 0;
        let mut tile = |icon: char, label: Text, explanation: Text, handler: Handler<More>| {
            let place = layout::grid_cell(body, COLUMNS, ROWS, index, MARGIN / 2);
            let color = palette::PIECES[index % palette::PIECES.len()];
            page.button(place, label, handler)
                .icon(icon, color)
                .explain(explanation);
            index += 1;
        };
        tile(
            '⌛',
            modes::TITLE,
            tr!("Race the clock, dig, start at a higher level, or watch the demo."),
            |_, ctx, _| ctx.open(Modes::default()),
        );
        tile(
            '✎',
            tr!("Editor"),
            tr!("Draw your own pieces and maps."),
            |_, ctx, _| editor::edit(ctx, None),
        );
        tile(
            '⚑',
            names::PRACTICE,
            tr!("Take pieces back, paint the well and choose what comes next."),
            |_, ctx, _| modes::practise(ctx),
        );
        tile(
            '⚔',
            names::VERSUS,
            tr!("Up to four players at this keyboard, or against the computer."),
            |_, ctx, _| ctx.open(VersusSetup::default()),
        );
        tile(
            '⌂',
            tr!("Host"),
            tr!("Start a game that friends on your network can join."),
            |_, ctx, _| network::host(ctx),
        );
        tile(
            '→',
            tr!("Join"),
            tr!("Join a friend's game on your network."),
            |_, ctx, _| network::join(ctx),
        );
        tile(
            '♛',
            names::HIGH_SCORES,
            tr!("Your ten best games of each kind."),
            |_, ctx, _| ctx.open(Scores::for_setup(&ctx.chosen_setup())),
        );
        tile(
            '▶',
            names::REPLAYS,
            tr!("Watch any game that you have finished."),
            |_, ctx, _| ctx.open(Replays::finished()),
        );
        tile(
            '⚙',
            settings_screen::TITLE,
            tr!("Keys, sound, language and the look of the game."),
            |_, ctx, _| ctx.open(SettingsScreen::default()),
        );
        page.explanation(explanation);
        page.return_button(back);
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        painter.heading(ctx.stage(), &tr!("More"));
    }
}
