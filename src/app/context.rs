//! What every screen can see and ask for.

use super::LoopStats;
use super::content::Content;
use super::screen::{Answer, AnyScreen, Screen};
use super::settings::{Setting, Settings};
use super::ui::layout::{FOOTER_HEIGHT, STAGE};
use crate::blocks::library::document::Kind;
use crate::blocks::{Mode, RuleSet, Setup, TICKS_PER_SECOND};
use crate::gfx::Rect;
use crate::host::store::Store;
use crate::input::{Dialog, Request};
use crate::sound::Sound;
use crate::text::{Language, Text};
use std::path::PathBuf;

const NOTICE_TICKS: u32 = 7 * TICKS_PER_SECOND;

pub(super) enum Navigation {
    Open(Box<dyn AnyScreen>),
    Replace(Box<dyn AnyScreen>),
    Back(Option<Answer>),
    Refocus,
    FocusFirst,
    Quit,
}

pub struct Context {
    pub settings: Settings,
    pub content: Content,
    pub store: Store,
    /// The settings as this copy last read or saved them.
    saved_settings: String,
    system_language: Language,
    pub(super) size: (i32, i32),
    pub(super) changed: bool,
    pub(super) navigation: Vec<Navigation>,
    pub(super) requests: Vec<Request>,
    /// The file dialog that is open.
    pub(super) dialog: Option<Dialog>,
    /// Messages across the top, each with the ticks it has left.
    pub(super) notices: Vec<(Text, u32)>,
    /// Present while F3 shows them.
    pub(super) loop_stats: Option<LoopStats>,
}

impl Context {
    pub(super) fn new(home: PathBuf, system_language: Language) -> Context {
        let mut store = Store::new(home);
        let settings: Settings = store.load(Settings::FILE, Settings::parse).unwrap_or_default();
        Context {
            requests: settings.is_on(Setting::Fullscreen).then_some(Request::Fullscreen(true)).into_iter().collect(),
            saved_settings: settings.to_text(),
            settings,
            content: store.load(Content::FILE, Content::parse).unwrap_or_default(),
            store,
            system_language,
            size: (STAGE.0, STAGE.1 + FOOTER_HEIGHT),
            changed: true,
            navigation: Vec::new(),
            dialog: None,
            notices: Vec::new(),
            loop_stats: None,
        }
    }

    pub fn language(&self) -> Language {
        self.settings.language().unwrap_or(self.system_language)
    }

    /// The whole canvas.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.size.0, self.size.1)
    }

    /// The canvas above the line of keys.
    pub fn area(&self) -> Rect {
        Rect::new(0, 0, self.size.0, self.size.1 - FOOTER_HEIGHT)
    }

    /// A box of the smallest [`area`](Context::area)'s size, in the middle: where menus go.
    pub fn stage(&self) -> Rect {
        self.area().centred(STAGE.0, STAGE.1)
    }

    /// A new game with the chosen rules, mode and level, and the loaded pieces and map.
    pub fn chosen_setup(&self) -> Setup {
        Setup {
            rules: RuleSet::ALL[self.settings.get(Setting::Rules)].rules(),
            mode: Mode::ALL[self.settings.get(Setting::Mode)],
            level: self.settings.get(Setting::Level) as u32,
            seed: fastrand::u64(..),
            pieces: self.content.pieces.clone(),
            map: self.content.map.clone(),
        }
    }

    /// Whether a game can start with this setup. If not, the player is told why.
    pub fn accepts(&mut self, setup: &Setup) -> bool {
        let Err(cause) = setup.check() else { return true };
        self.refuse(crate::tr!("Cannot start: {}", "Nelze začít: {}", "Nedá sa začať: {}"; cause));
        false
    }

    pub fn change_setting(&mut self, setting: Setting, step: i32) {
        self.settings.step(setting, step);
        if setting == Setting::Fullscreen {
            self.requests.push(Request::Fullscreen(self.settings.is_on(setting)));
        }
        self.save_settings();
    }

    /// Saves only what has changed here, since another running copy may have changed the rest.
    pub fn save_settings(&mut self) {
        let new = self.settings.to_text();
        let old = std::mem::replace(&mut self.saved_settings, new.clone());
        self.store.update(Settings::FILE, Settings::parse, move |on_disk| Settings::merged(on_disk, &old, &new));
    }

    /// Saves the loaded pieces or the loaded map, and likewise leaves the other as it is.
    pub fn save_content(&mut self, kind: Kind) {
        let ours = self.content.clone();
        self.store.update(Content::FILE, Content::parse, move |on_disk| match on_disk {
            Some(on_disk) => on_disk.with(kind, ours).to_text(),
            None => ours.to_text(),
        });
    }

    pub fn redraw(&mut self) {
        self.changed = true;
    }

    pub fn play(&mut self, sound: Sound) {
        let request = Request::Play(sound, self.settings.get(Setting::Volume) as u8);
        if !self.settings.is_on(Setting::Muted) && !self.requests.contains(&request) {
            self.requests.push(request);
        }
    }

    /// Shows a message for a few seconds, over any screen.
    pub fn notify(&mut self, message: Text) {
        self.notices.retain(|notice| notice.0 != message);
        self.notices.push((message, NOTICE_TICKS));
        self.notices.drain(..self.notices.len().saturating_sub(3));
        self.redraw();
    }

    /// Says why something cannot be done.
    pub fn refuse(&mut self, cause: Text) {
        self.play(Sound::Refuse);
        self.notify(cause);
    }

    /// Opens the native dialog, or a prompt if there is none. The path comes to [`Screen::answered`].
    pub fn ask_for_path(&mut self, dialog: Dialog) {
        self.requests.push(Request::Dialog(dialog.clone()));
        self.dialog = Some(dialog);
    }

    pub fn open(&mut self, screen: impl Screen) {
        self.navigation.push(Navigation::Open(Box::new(screen)));
    }

    /// Closes the top screen and opens another in its place.
    pub fn replace(&mut self, screen: impl Screen) {
        self.navigation.push(Navigation::Replace(Box::new(screen)));
    }

    pub fn back(&mut self) {
        self.navigation.push(Navigation::Back(None));
    }

    /// Closes the top screen with an answer for the one below.
    pub fn answer(&mut self, answer: Answer) {
        self.navigation.push(Navigation::Back(Some(answer)));
    }

    /// Puts the focus back on the page's first choice, for when its buttons have changed.
    pub fn refocus(&mut self) {
        self.navigation.push(Navigation::Refocus);
    }

    /// The same on a page that has not changed, where a held key goes on repeating.
    pub fn focus_first(&mut self) {
        self.navigation.push(Navigation::FocusFirst);
    }

    /// Closes every screen and ends the program.
    pub fn quit(&mut self) {
        self.navigation.push(Navigation::Quit);
    }

    pub(super) fn age_notice(&mut self) {
        let before = self.notices.len();
        self.notices.retain_mut(|(_, ticks)| {
            *ticks -= 1;
            *ticks > 0
        });
        self.changed |= self.notices.len() != before;
    }

    pub(super) fn needs_ticks(&self) -> bool {
        !self.notices.is_empty() || self.store.is_busy() || self.loop_stats.is_some()
    }
}
