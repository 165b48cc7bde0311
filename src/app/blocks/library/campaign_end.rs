//! The campaign's ending: every map in its colours, under the town's sunset.

use crate::app::blocks::view::map_picture;
use crate::app::names;
use crate::app::scenery::{Backdrop, Scene};
use crate::app::screen::{Context, Page, Screen};
use crate::app::ui::layout::{self, MARGIN};
use crate::app::ui::painter::{Align, Painter};
use crate::app::ui::palette;
use crate::app::ui::result_page::ResultPage;
use crate::blocks::library::MAPS;
use crate::blocks::library::campaign;
use crate::gfx::bold;
use crate::sound::Sound;
use crate::{join, tr};

const COLUMNS: i32 = 5;
const SUMMARY_PERCENT: i32 = 36;

pub struct CampaignEnd;

impl Screen for CampaignEnd {
    fn page(&self, page: &mut Page<Self>, ctx: &Context) {
        let at = ResultPage::new(ctx.stage(), SUMMARY_PERCENT);
        page.button(at.main_button(0, 1), tr!("Back to the Maps"), |_, ctx, _| ctx.back())
            .bold();
        page.button(at.other_button(0, 1), names::MAIN_MENU, |_, ctx, _| ctx.main_menu());
    }

    fn shown(&mut self, ctx: &mut Context) {
        ctx.play(Sound::Record);
    }

    fn backdrop(&self, _: &Context) -> Backdrop {
        Backdrop::Bright(Scene::Town)
    }

    fn draw(&self, painter: &mut Painter, ctx: &Context) {
        let mut at = ResultPage::new(ctx.stage(), SUMMARY_PERCENT);
        at.draw(painter, &tr!("All Dug Out!"), palette::ACCENT, Scene::Town.tint());
        let (stars, most) = campaign::all_stars(&ctx.scores);
        at.summary = at.summary.centred(at.summary.w, at.summary.h.min(12 * bold::HEIGHT));
        painter.icon(at.summary.cut_top(4 * bold::HEIGHT), '★', palette::ACCENT, 5);
        let tally = at.summary.cut_top(3 * bold::HEIGHT);
        painter.big_label(tally, &join!("{}/{}"; stars, most), palette::ACCENT, Align::Centre, 3);
        let words = if stars == most {
            tr!("Every star is yours. Now draw a map of your own in the editor!")
        } else {
            tr!("You have cleared every map. Fewer pieces earn more stars.")
        };
        painter.paragraph(at.summary, &words, palette::TEXT, Align::Centre);
        for map in 0..MAPS.len() {
            let place = layout::grid_cell(at.details, COLUMNS, MAPS.len() as i32 / COLUMNS, map, MARGIN);
            map_picture::draw(
                painter,
                place.centred(place.w, place.w.min(place.h)),
                map,
                map_picture::color(map),
                ctx,
            );
        }
    }
}
