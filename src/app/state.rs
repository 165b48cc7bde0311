//! What all the screens share: the settings, the store, the notices, and requests to the platform.

use super::blocks::library::content::Content;
use super::settings::values::{Setting, Settings};
use super::ui::layout::{FOOTER_HEIGHT, STAGE};
use crate::blocks::Setup;
use crate::blocks::library::document::Kind;
use crate::game_loop::TICKS_PER_SECOND;
use crate::gfx::Rect;
use crate::input::{Dialog, Request};
use crate::loop_stats::LoopStats;
use crate::os::store::Store;
use crate::sound::Sound;
use crate::text::{Language, Text};
use std::path::PathBuf;

const NOTICE_TICKS: u32 = 7 * TICKS_PER_SECOND;
const MAX_NOTICES: usize = 3;

/// A message across the top of any screen.
pub struct Notice {
    pub message: Text,
    ticks_left: u32,
}

pub struct AppState {
    pub settings: Settings,
    pub content: Content,
    pub store: Store,
    /// The settings as this copy last read or saved them.
    saved_settings: String,
    system_language: Language,
    pub(super) size: (i32, i32),
    pub(super) changed: bool,
    pub(super) requests: Vec<Request>,
    /// The file dialog that is open.
    pub(super) dialog: Option<Dialog>,
    pub(super) notices: Vec<Notice>,
    /// Present while F3 shows them.
    pub(super) loop_stats: Option<LoopStats>,
}

impl AppState {
    pub(super) fn new(home: PathBuf, system_language: Language) -> AppState {
        let mut store = Store::new(home);
        let settings: Settings = store.load(Settings::FILE, Settings::parse).unwrap_or_default();
        let mut requests = Vec::new();
        if settings.fullscreen {
            requests.push(Request::Fullscreen(true));
        }
        AppState {
            requests,
            saved_settings: settings.to_text(),
            settings,
            content: store.load(Content::FILE, Content::parse).unwrap_or_default(),
            store,
            system_language,
            size: (STAGE.0, STAGE.1 + FOOTER_HEIGHT),
            changed: true,
            dialog: None,
            notices: Vec::new(),
            loop_stats: None,
        }
    }

    pub fn language(&self) -> Language {
        self.settings.language.unwrap_or(self.system_language)
    }

    /// The whole canvas.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.size.0, self.size.1)
    }

    /// The canvas above the line of keys.
    pub fn area(&self) -> Rect {
        Rect::new(0, 0, self.size.0, self.size.1 - FOOTER_HEIGHT)
    }

    /// Where menus go: the middle of the [`area`](AppState::area), at the size it has in the smallest window.
    pub fn stage(&self) -> Rect {
        self.area().centred(STAGE.0, STAGE.1)
    }

    /// A new game with the chosen rules, mode and level, and the loaded pieces and map.
    pub fn chosen_setup(&self) -> Setup {
        Setup {
            rules: self.settings.rules.rules(),
            mode: self.settings.mode,
            level: self.settings.level,
            seed: fastrand::u64(..),
            pieces: self.content.pieces.clone(),
            map: self.content.map.clone(),
        }
    }

    /// Whether a game can start with this setup. If not, the player is told why.
    pub fn accepts(&mut self, setup: &Setup) -> bool {
        let Err(cause) = setup.check() else { return true };
        self.refuse(crate::tr!("Cannot start: {}"; cause));
        false
    }

    pub fn change_setting(&mut self, setting: Setting, step: i32) {
        self.settings.step(setting, step);
        if setting == Setting::Fullscreen {
            self.requests.push(Request::Fullscreen(self.settings.fullscreen));
        }
        self.save_settings();
    }

    /// Saves only what has changed here, since another running copy may have changed the rest.
    pub fn save_settings(&mut self) {
        let new = self.settings.to_text();
        let old = std::mem::replace(&mut self.saved_settings, new.clone());
        self.store.update(Settings::FILE, Settings::parse, move |on_disk| {
            Settings::merged(on_disk, &old, &new)
        });
    }

    /// Saves the loaded pieces or the loaded map. The other stays as stored, since another copy may have changed it.
    pub fn save_content(&mut self, kind: Kind) {
        let ours = self.content.clone();
        self.store
            .update(Content::FILE, Content::parse, move |on_disk| match on_disk {
                Some(on_disk) => on_disk.with(kind, ours).to_text(),
                None => ours.to_text(),
            });
    }

    pub fn redraw(&mut self) {
        self.changed = true;
    }

    pub fn play(&mut self, sound: Sound) {
        let request = Request::Play(sound, self.settings.volume as u8);
        if !self.settings.muted && !self.requests.contains(&request) {
            self.requests.push(request);
        }
    }

    /// Shows a message for a few seconds, over any screen.
    pub fn notify(&mut self, message: Text) {
        self.notices.retain(|notice| notice.message != message);
        self.notices.push(Notice {
            message,
            ticks_left: NOTICE_TICKS,
        });
        if self.notices.len() > MAX_NOTICES {
            self.notices.remove(0);
        }
        self.redraw();
    }

    /// Says why something cannot be done.
    pub fn refuse(&mut self, cause: Text) {
        self.play(Sound::Refuse);
        self.notify(cause);
    }

    /// Opens the native dialog, or a prompt if there is none. The path comes to `Screen::answered`.
    pub fn ask_for_path(&mut self, dialog: Dialog) {
        self.requests.push(Request::Dialog(dialog.clone()));
        self.dialog = Some(dialog);
    }

    pub(super) fn toggle_loop_stats(&mut self) {
        self.loop_stats = match self.loop_stats {
            Some(_) => None,
            None => Some(LoopStats::default()),
        };
    }

    pub(super) fn age_notices(&mut self) {
        for notice in &mut self.notices {
            notice.ticks_left -= 1;
            if notice.ticks_left == 0 {
                self.changed = true;
            }
        }
        self.notices.retain(|notice| notice.ticks_left > 0);
    }

    pub(super) fn needs_ticks(&self) -> bool {
        !self.notices.is_empty() || self.store.is_busy() || self.loop_stats.is_some()
    }
}
