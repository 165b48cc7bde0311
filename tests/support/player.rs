//! Plays the whole game through `App`, with no window: keys and clicks go in, and the screen is read back.

use kostky::app::{App, Start, Written};
use kostky::game_loop::{Pace, Program};
use kostky::gfx::Canvas;
use kostky::input::{Button, DialogAnswer, Input, Key, Request};
use kostky::text::{Language, Text};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub struct Player {
    pub app: App,
    pub canvas: Canvas,
    /// Everything that the app has asked of the platform.
    pub requests: Vec<Request>,
    pub language: Language,
    home: Arc<TempDir>,
}

impl Player {
    /// A first run, in English, on the smallest canvas that screens are made for.
    pub fn new(start: Start) -> Player {
        Player::speaking(Language::ENGLISH, start)
    }

    pub fn speaking(language: Language, start: Start) -> Player {
        Player::in_home(Arc::new(TempDir::new().unwrap()), language, start)
    }

    /// Another copy of the game on the same stored data.
    pub fn another(&self, start: Start) -> Player {
        Player::in_home(self.home.clone(), self.language, start)
    }

    /// Ends the program with Esc and starts it again.
    pub fn restart(mut self, start: Start) -> Player {
        self.tap(Key::Esc);
        assert!(self.has_quit());
        self.another(start)
    }

    fn in_home(home: Arc<TempDir>, language: Language, start: Start) -> Player {
        let app = App::new(start, home.path().join("data"), language);
        let mut player = Player {
            app,
            canvas: Canvas::new(0, 0),
            requests: Vec::new(),
            language,
            home,
        };
        player.send(Input::Resize(480, 360));
        player
    }

    /// The folder of stored data.
    pub fn home(&self) -> PathBuf {
        self.home.path().join("data")
    }

    /// Makes one of the player's own files.
    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.home.path().join(name);
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn send(&mut self, input: Input) {
        if let Input::Resize(width, height) = input {
            self.canvas.resize(width, height);
        }
        self.app.handle(input);
        self.app.wait_for_disk();
        self.requests.extend(self.app.take_requests());
    }

    pub fn tap(&mut self, key: Key) {
        self.send(Input::KeyDown(key));
        self.send(Input::KeyUp(key));
    }

    /// Taps keys by their names: `"Down Down Enter"`.
    pub fn keys(&mut self, names: &str) {
        names
            .split(' ')
            .for_each(|name| self.tap(Key::named(name).unwrap_or_else(|| panic!("no key {name}"))));
    }

    pub fn type_text(&mut self, text: &str) {
        text.chars().for_each(|letter| self.send(Input::Char(letter)));
    }

    /// Lets this many ticks of time pass. As in the real loop, none runs while the app rests.
    pub fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            if self.app.pace() != Pace::Resting {
                self.app.tick();
                self.app.wait_for_disk();
            }
        }
        self.requests.extend(self.app.take_requests());
    }

    /// Ticks until something holds, giving background jobs time to run.
    pub fn wait_until(&mut self, what: &str, mut holds: impl FnMut(&mut Player) -> bool) {
        let began = Instant::now();
        while !holds(self) {
            assert!(
                began.elapsed() < Duration::from_secs(120),
                "no {what}; the screen has:\n{}",
                self.screen()
            );
            self.wait(1);
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |player| player.sees(text));
    }

    pub fn read(&mut self) -> Vec<Written> {
        self.app.draw_and_read(&mut self.canvas)
    }

    /// Every piece of text on the screen, a line each, in the order drawn.
    pub fn screen(&mut self) -> String {
        self.read()
            .iter()
            .map(|written| format!("{}\n", written.text))
            .collect()
    }

    pub fn sees(&mut self, text: &str) -> bool {
        self.screen().contains(text)
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) {
        assert!(self.sees(text), "no {text:?}; the screen has:\n{}", self.screen());
    }

    /// The text drawn straight after a label, such as the figure under `Score`.
    #[track_caller]
    pub fn value_of(&mut self, label: &str) -> String {
        let screen = self.screen();
        let mut after = screen.lines().skip_while(|line| *line != label).skip(1);
        after
            .find(|line| !["◀", "▶"].contains(line))
            .unwrap_or_else(|| panic!("no {label:?} in:\n{screen}"))
            .into()
    }

    /// Clicks the topmost text that reads exactly so.
    #[track_caller]
    pub fn click(&mut self, text: &str) {
        let found = self.read().into_iter().rfind(|written| written.text == text);
        let rect = found
            .unwrap_or_else(|| panic!("no {text:?} to click in:\n{}", self.screen()))
            .rect;
        self.click_at((rect.x + rect.w / 2, rect.y + rect.h / 2));
    }

    /// Clicks a message, given in English, in whatever language the screen has.
    #[track_caller]
    pub fn choose(&mut self, english: &'static str) {
        self.click(&Text::message(english).get(self.language));
    }

    /// From the first screen, opens one of the tiles under More.
    #[track_caller]
    pub fn open_more(&mut self, english: &'static str) {
        self.choose("Editor, Versus, Network and More");
        self.choose(english);
    }

    /// Answers the open question with the button that is not Cancel.
    #[track_caller]
    pub fn say_yes(&mut self) {
        self.expect(&Text::message("Cancel").get(self.language));
        self.keys("Right Enter");
    }

    pub fn click_at(&mut self, point: (i32, i32)) {
        self.send(Input::PointerMove(point));
        self.send(Input::PointerDown(Button::Left, point));
        self.send(Input::PointerUp(Button::Left, point));
    }

    /// Answers the file dialog that the app has just asked for.
    #[track_caller]
    pub fn answer_dialog(&mut self, answer: DialogAnswer) {
        let asked = self
            .requests
            .iter()
            .position(|request| matches!(request, Request::Dialog(_)));
        self.requests.remove(asked.expect("no dialog was opened"));
        self.send(Input::Dialog(answer));
    }

    #[track_caller]
    pub fn choose_file(&mut self, path: &Path) {
        self.answer_dialog(DialogAnswer::Chosen(path.into()));
    }

    /// Presses Ctrl+C, and gives what was last put on the clipboard.
    pub fn copy(&mut self) -> String {
        self.send(Input::Shortcut('C'));
        let text = self.requests.iter().rev().find_map(|request| match request {
            Request::Copy(text) => Some(text.clone()),
            _ => None,
        });
        text.unwrap()
    }

    pub fn has_quit(&self) -> bool {
        self.requests.contains(&Request::Quit)
    }

    pub fn pixels(&mut self) -> Vec<u32> {
        self.app.draw(&mut self.canvas);
        self.canvas.pixels().into()
    }

    /// Compares the screen with `tests/golden/NAME.png`. `KOSTKY_BLESS=1` rewrites that file.
    #[track_caller]
    pub fn check_golden(&mut self, name: &str) {
        let golden = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/golden/{name}.png"));
        self.app.draw(&mut self.canvas);
        if std::env::var_os("KOSTKY_BLESS").is_some() {
            self.save_picture(&golden);
        }
        let mut reader = png::Decoder::new(std::fs::File::open(&golden).unwrap())
            .read_info()
            .unwrap();
        let mut expected = vec![0; reader.output_buffer_size()];
        reader.next_frame(&mut expected).unwrap();
        if expected != self.rgb() {
            let failed = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
            self.save_picture(&failed);
            panic!(
                "the screen differs from {}; it is saved as {}",
                golden.display(),
                failed.display()
            );
        }
    }

    fn rgb(&self) -> Vec<u8> {
        self.canvas
            .pixels()
            .iter()
            .flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1))
            .collect()
    }

    pub fn save_picture(&self, path: &Path) {
        let (width, height) = (self.canvas.width() as u32, self.canvas.height() as u32);
        let mut encoder = png::Encoder::new(std::fs::File::create(path).unwrap(), width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Default);
        encoder.write_header().unwrap().write_image_data(&self.rgb()).unwrap();
    }
}
