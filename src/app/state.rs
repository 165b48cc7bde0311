//! What all the screens share: the settings, the store, the notices, and requests to the platform.

use super::blocks::library::content::Content;
use super::play_key_guard::PlayKeyGuard;
use super::settings::block_size::BlockSize;
use super::settings::values::{Setting, Settings};
use super::ui::key_names;
use super::ui::layout::{FOOTER_HEIGHT, LARGEST_STAGE, LEAST_STAGE};
use crate::blocks::Setup;
use crate::blocks::high_scores::HighScores;
use crate::blocks::library::document::Kind;
use crate::game_loop::TICKS_PER_SECOND;
use crate::gfx::{Rect, font};
use crate::input::{Dialog, Key, Request};
use crate::loop_stats::LoopStats;
use crate::os::folder::Folder;
use crate::os::job::Stop;
use crate::os::store::Store;
use crate::sound::Sound;
use crate::text::{Language, Text};
use std::path::PathBuf;

const NOTICE_TICKS: u32 = 7 * TICKS_PER_SECOND;
const MAX_NOTICES: usize = 3;

/// A message across the bottom of any screen.
pub struct Notice {
    pub message: Text,
    ticks_left: u32,
}

pub struct AppState {
    pub settings: Settings,
    pub content: Content,
    /// As last read from the disk, with this copy's own new entries.
    pub scores: HighScores,
    pub store: Store,
    pub play_key_guard: PlayKeyGuard,
    /// The settings as this copy last read or saved them.
    saved_settings: String,
    system_language: Language,
    pub(super) size: (i32, i32),
    /// How many of the window's pixels make the side of one of the canvas's.
    pub(super) zoom: i32,
    /// What is printed on the keys in the player's layout.
    key_labels: Vec<(Key, String)>,
    /// Whether the window has said its size yet.
    is_sized: bool,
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
        // The loop has not started, so this is the one place that may wait for the disk.
        let mut folder = Folder::new(home.clone(), Stop::default());
        let settings: Settings = folder.load(Settings::FILE, Settings::parse).unwrap_or_default();
        let mut requests = Vec::new();
        if settings.fullscreen {
            requests.push(Request::Fullscreen(true));
        }
        let mut state = AppState {
            requests,
            saved_settings: settings.to_text(),
            settings,
            content: folder.load(Content::FILE, Content::parse).unwrap_or_default(),
            scores: folder.load(HighScores::FILE, HighScores::parse).unwrap_or_default(),
            store: Store::new(home),
            play_key_guard: PlayKeyGuard::default(),
            system_language,
            size: (LEAST_STAGE.0, LEAST_STAGE.1 + FOOTER_HEIGHT),
            zoom: 1,
            is_sized: false,
            key_labels: Vec::new(),
            changed: true,
            dialog: None,
            notices: Vec::new(),
            loop_stats: None,
        };
        for notice in folder.notices {
            state.notify(notice);
        }
        state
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

    /// Where menus go: the [`area`](AppState::area), or its middle in a large window.
    pub fn stage(&self) -> Rect {
        let area = self.area();
        area.centred(
            area.w.clamp(LEAST_STAGE.0, LARGEST_STAGE.0),
            area.h.clamp(LEAST_STAGE.1, LARGEST_STAGE.1),
        )
    }

    pub(super) fn resize(&mut self, width: i32, height: i32) {
        self.size = (width, height);
        if !self.is_sized {
            self.is_sized = true;
            self.make_room_for_blocks();
        }
    }

    pub(super) fn set_key_labels(&mut self, labels: Vec<(Key, char)>) {
        // Digits are printed on the digit keys of every layout, and Latin letters beside those of other alphabets.
        let is_digit_key = |key: Key| key.name().starts_with(|first: char| first.is_ascii_digit());
        let shown = labels
            .into_iter()
            .filter(|&(key, label)| font::has(label) && !is_digit_key(key));
        self.key_labels = shown
            .map(|(key, label)| (key, label.to_ascii_uppercase().into()))
            .collect();
    }

    /// A key's name as it is printed on the player's keyboard.
    pub fn key_name(&self, key: Key) -> &str {
        let label = self.key_labels.iter().find(|(labelled, _)| *labelled == key);
        label.map_or(key_names::key_name(key), |(_, label)| label)
    }

    /// Asks for a window with room for the chosen size of block, if this one has none.
    fn make_room_for_blocks(&mut self) {
        let (width, height) = (self.size.0 * self.zoom, self.size.1 * self.zoom);
        if let Some((least_width, least_height)) = self.settings.block_size.window()
            && (width < least_width || height < least_height)
            && !self.settings.fullscreen
        {
            self.requests
                .push(Request::WindowSize(width.max(least_width), height.max(least_height)));
        }
    }

    /// The side of the largest block that the player wants, in the canvas's pixels.
    pub fn largest_tile(&self) -> i32 {
        match self.settings.block_size {
            BlockSize::Fit => i32::MAX,
            BlockSize::Pixels(size) => (size as i32 + self.zoom / 2) / self.zoom,
        }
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
        if setting == Setting::BlockSize {
            self.make_room_for_blocks();
        }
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
                Some(on_disk) => on_disk.with(kind, ours.clone()).to_text(),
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
    pub fn ask_to_open(&mut self, title: Text, start: Option<PathBuf>) {
        self.ask_for_path(title, false, start);
    }

    /// The same for a file that is to be written.
    pub fn ask_to_save(&mut self, title: Text, start: Option<PathBuf>) {
        self.ask_for_path(title, true, start);
    }

    fn ask_for_path(&mut self, title: Text, saving: bool, start: Option<PathBuf>) {
        let title = title.literal(self.language());
        let dialog = Dialog { title, saving, start };
        self.requests.push(Request::Dialog(dialog.clone()));
        self.dialog = Some(dialog);
    }

    /// The clipboard's text comes to the screen as an `Input::Paste`.
    pub fn ask_to_paste(&mut self) {
        self.requests.push(Request::Paste);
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
        !self.notices.is_empty()
            || self.store.is_writing()
            || self.play_key_guard.is_active()
            || self.loop_stats.is_some()
    }
}
