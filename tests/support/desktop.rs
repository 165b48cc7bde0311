//! A private desktop for tests with a real window: Xvfb and openbox, driven by
//! xdotool. Nothing here sleeps for a fixed time; it polls until a thing is so.
//! With KOSTKY_WINDOWS_EXE set, it plays that executable under Wine instead.
//!
//! ```ignore
//! let desktop = Desktop::start();
//! let game = desktop.launch(&["play"]);
//! game.change_by(|| desktop.keys("Left"));
//! ```

use super::wait::{wait_for, wait_until};
use kostky::gfx::{bold, font};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// Openbox's own settings grab every click, and in a burst the server then drops some, whatever the program.
const OPENBOX_SETTINGS: &str = r#"<openbox_config xmlns="http://openbox.org/3.4/rc">
    <theme><animateIconify>no</animateIconify></theme>
    <keyboard>
        <keybind key="A-F4"><action name="Close"/></keybind>
        <keybind key="S-XF86AudioMute"><action name="Execute"><command>sh -c "touch $HOME/muted"</command></action></keybind>
    </keyboard>
    <mouse><context name="Titlebar"><mousebind button="Left" action="Drag"><action name="Move"/></mousebind></context></mouse>
</openbox_config>"#;

/// A child process that ends with the test, even a failed one.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Process {
        Process(
            command
                .spawn()
                .unwrap_or_else(|error| panic!("cannot start {:?}: {error}", command.get_program())),
        )
    }

    /// Sends a signal, by its name: `"TERM"`.
    pub fn signal(&self, name: &str) {
        let _ = Command::new("sh")
            .arg("-c")
            .arg(format!("kill -s {name} {}", self.0.id()))
            .status();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            // Asked politely, Xvfb removes its socket.
            self.signal("TERM");
            let _ = self.0.wait();
        }
    }
}

#[cfg_attr(
    feature = "plain-window",
    allow(dead_code, reason = "only the tuned window's tests end them early")
)]
pub struct Desktop {
    // Fields are dropped in this order.
    pub manager: Process,
    pub server: Process,
    folder: TempDir,
    pub display: String,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    /// A screen of 1280x960. One desktop runs at a time; the other tests wait here.
    pub fn start() -> Desktop {
        Desktop::start_with("-screen 0 1280x960x24")
    }

    /// With these options for Xvfb. Pictures can be read only at depth 24.
    pub fn start_with(options: &str) -> Desktop {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(|failed_test| failed_test.into_inner());
        let folder = tempfile::tempdir().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(options.split(' '));
        xvfb.args("-displayfd 1 -nolisten tcp -noreset -nocursor -fbdir".split(' '));
        let mut server = Process::start(xvfb.arg(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        let display = format!(":{}", number.trim());
        std::fs::write(folder.path().join("rc.xml"), OPENBOX_SETTINGS).unwrap();
        let mut openbox = Command::new("openbox");
        openbox
            .args(["--config-file", "rc.xml", "--startup", "touch ready"])
            .current_dir(&folder)
            .env("DISPLAY", &display)
            .env("HOME", folder.path());
        let manager = Process::start(openbox.stdout(Stdio::null()).stderr(Stdio::null()));
        wait_until("openbox", || folder.path().join("ready").exists());
        let desktop = Desktop {
            manager,
            server,
            folder,
            display,
            _turn: turn,
        };
        desktop.xdotool("mousemove 0 0");
        desktop
    }

    /// A place in the desktop's temporary folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The game's KOSTKY_HOME.
    pub fn home(&self) -> PathBuf {
        self.path("home")
    }

    /// A command that runs on this desktop, in English, with no sound and none of the user's files.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .env_clear()
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)))
            .current_dir(&self.folder);
        command
            .env("DISPLAY", &self.display)
            .env("HOME", self.folder.path())
            .env(kostky::os::confinement::VARIABLE, "1")
            .env("KOSTKY_HOME", self.home());
        command.env("KOSTKY_GAMEPADS", self.path("pads"));
        command.env("LANG", "C.UTF-8").env("ALSA_CONFIG_PATH", "/dev/null");
        command
            .env("NO_AT_BRIDGE", "1")
            .env("GSETTINGS_BACKEND", "memory")
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        command
            .envs(std::env::vars().filter(|(name, _)| name.starts_with("WINE")))
            .stdin(Stdio::null());
        command
    }

    /// Runs a program to its end and returns what it printed.
    pub fn run(&self, program: &str, arguments: &[&str]) -> String {
        let output = self.command(program).args(arguments).output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    pub fn xdotool(&self, words: &str) -> String {
        self.run("xdotool", &words.split(' ').collect::<Vec<_>>())
    }

    /// Taps keys, by their X11 names: `"Down Return ctrl+z"`.
    pub fn keys(&self, names: &str) {
        self.xdotool(&format!("key {names}"));
    }

    pub fn type_text(&self, text: &str) {
        self.run("xdotool", &["type", "--", text]);
    }

    /// Starts the game with these arguments.
    pub fn launch(&self, arguments: &[&str]) -> Game<'_> {
        let Some(exe) = windows_exe() else {
            return self.launch_command(self.command(executable()).args(arguments));
        };
        self.launch_command(self.command("wine").arg(exe).args(arguments))
    }

    /// Starts a [`Desktop::command`] that runs the game.
    pub fn launch_command(&self, command: &mut Command) -> Game<'_> {
        self.launch_titled("kostky", command)
    }

    /// Starts a program, and waits until its window has the focus and a picture.
    pub fn launch_titled(&self, title: &str, command: &mut Command) -> Game<'_> {
        let search = format!("--name ^{title}$");
        let known = self.search(&search);
        let process = Process::start(command);
        let window = wait_for("the program's window", || {
            self.search(&search)
                .into_iter()
                .find(|new| known.iter().all(|old| old.id != new.id))
        });
        window.focus();
        wait_until("the first frame", || window.picture().colors() > 2);
        Game { window, process }
    }

    /// The windows on the screen whose WM_CLASS matches.
    pub fn windows(&self, class: &str) -> Vec<Window<'_>> {
        self.search(&format!("--class {class}"))
    }

    fn search(&self, condition: &str) -> Vec<Window<'_>> {
        let ids = self.xdotool(&format!("search --onlyvisible {condition}"));
        ids.lines()
            .map(|id| Window {
                desktop: self,
                id: id.to_owned(),
            })
            .collect()
    }

    #[track_caller]
    pub fn window(&self, class: &str) -> Window<'_> {
        wait_for(class, || self.windows(class).pop())
    }

    /// Waits for the file dialog, and gives it the focus.
    pub fn dialog(&self) -> Window<'_> {
        let dialog = match windows_exe() {
            None => self.window("zenity"),
            Some(_) => wait_for("Wine's dialog", || {
                self.windows("kostky")
                    .into_iter()
                    .find(|window| window.xdotool("getwindowname", "") != "Kostky")
            }),
        };
        dialog.focus();
        wait_until("the dialog's picture", || dialog.picture().colors() > 2);
        dialog
    }

    /// Waits for the file dialog and gives it this path.
    pub fn choose_in_dialog(&self, path: &Path) {
        let (dialog, path) = (self.dialog(), path.to_str().unwrap());
        if windows_exe().is_some() {
            self.type_text(&format!("Z:{}", path.replace('/', "\\")));
            self.keys("Return");
            return wait_until("the dialog to close", || !dialog.is_shown());
        }
        // Typed while the dialog is still filling in, a path can be lost; then it is typed again.
        wait_until("the dialog to take the path", || {
            self.keys("ctrl+l ctrl+a");
            self.type_text(path);
            dialog.settled_picture();
            self.keys("Return");
            let began = Instant::now();
            wait_until("a moment", || {
                !dialog.is_shown() || began.elapsed() > Duration::from_secs(5)
            });
            !dialog.is_shown()
        });
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Wine's own programs hold on to this display, and would not move to the next test's.
        if windows_exe().is_some() {
            self.run("wineserver", &["--wait"]);
        }
    }
}

/// The game under test.
pub fn executable() -> PathBuf {
    windows_exe().unwrap_or(env!("CARGO_BIN_EXE_kostky").into()).into()
}

fn windows_exe() -> Option<std::ffi::OsString> {
    std::env::var_os("KOSTKY_WINDOWS_EXE")
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    pub id: String,
}

impl Window<'_> {
    /// Runs an xdotool command that takes a window: `window.xdotool("windowsize", "640 480")`.
    pub fn xdotool(&self, command: &str, arguments: &str) -> String {
        self.desktop
            .xdotool(format!("{command} {} {arguments}", self.id).trim())
    }

    pub fn focus(&self) {
        wait_until("the focus", || {
            self.xdotool("windowactivate", "");
            self.desktop.xdotool("getwindowfocus") == self.id
        });
    }

    pub fn is_shown(&self) -> bool {
        self.desktop.run("xwininfo", &["-id", &self.id]).contains("IsViewable")
    }

    /// The inside's left, top, width and height on the screen; zeros once the window is gone.
    pub fn area(&self) -> [i32; 4] {
        let info = self.desktop.run("xwininfo", &["-id", &self.id]);
        ["Absolute upper-left X:", "Absolute upper-left Y:", "Width:", "Height:"].map(|label| {
            info.lines()
                .find_map(|line| line.trim().strip_prefix(label)?.trim().parse().ok())
                .unwrap_or(0)
        })
    }

    pub fn resize(&self, width: i32, height: i32) {
        self.xdotool("windowsize", &format!("{width} {height}"));
        wait_until("the new size", || self.area()[2..] == [width, height]);
    }

    /// Clicks at a place in the window's own pixels: twice the logical ones, in a new window.
    pub fn click(&self, x: i32, y: i32) {
        // The plain window polls the mouse, and so needs a click that takes some time, as a finger's does.
        let click = if cfg!(feature = "plain-window") {
            "mousedown 1 sleep 0.2 mouseup 1 sleep 0.1"
        } else {
            "click 1"
        };
        self.xdotool("mousemove --window", &format!("{x} {y} {click}"));
    }

    /// What the screen shows where the window is.
    pub fn picture(&self) -> Picture {
        let [left, top, width, height] = self.area();
        // Xvfb keeps its screen in an XWD file: a header of big-endian words, a palette, and the rows.
        let file = std::fs::read(self.desktop.path("Xvfb_screen0")).unwrap();
        let header = |word: usize| i32::from_be_bytes(file[word * 4..][..4].try_into().unwrap());
        let (first, screen_width, screen_height) = (header(0) + header(19) * 12, header(4), header(5));
        let pixel = |x: i32, y: i32| match (0..screen_width).contains(&x) && (0..screen_height).contains(&y) {
            true => u32::from_ne_bytes(
                file[(first + y * header(12) + x * 4) as usize..][..4]
                    .try_into()
                    .unwrap(),
            ),
            false => 0,
        };
        let pixels = (0..width * height)
            .map(|at| pixel(left + at % width, top + at / width) & 0xFF_FFFF)
            .collect();
        Picture { width, pixels }
    }

    /// The picture, once it has stayed the same for a moment. Not for a screen that keeps moving.
    pub fn settled_picture(&self) -> Picture {
        let (mut last, mut since) = (self.picture(), Instant::now());
        wait_until("the picture to settle", || {
            let now = self.picture();
            if now != last {
                (last, since) = (now, Instant::now());
            }
            since.elapsed() > Duration::from_millis(300)
        });
        last
    }

    /// Waits until the window shows these words, and returns a place on them.
    #[track_caller]
    pub fn wait_for_text(&self, words: &str) -> (i32, i32) {
        let (x, y) = wait_for(&format!("the words '{words}'"), || self.picture().find_text(words));
        (x + 4, y + 8)
    }

    #[track_caller]
    pub fn click_text(&self, words: &str) {
        let (x, y) = self.wait_for_text(words);
        self.click(x, y);
    }

    /// Does something that must change the picture, and waits until it has.
    #[track_caller]
    pub fn change_by(&self, action: impl FnOnce()) {
        let before = self.picture();
        action();
        wait_until("the picture to change", || self.picture() != before);
    }
}

/// The running game. It is also its [`Window`].
pub struct Game<'a> {
    window: Window<'a>,
    pub process: Process,
}

impl<'a> std::ops::Deref for Game<'a> {
    type Target = Window<'a>;

    fn deref(&self) -> &Window<'a> {
        &self.window
    }
}

impl Game<'_> {
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        wait_for("the game to end", || self.process.0.try_wait().unwrap())
    }
}

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub width: i32,
    /// `0xRRGGBB`, row after row.
    pub pixels: Vec<u32>,
}

impl Picture {
    pub fn at(&self, x: i32, y: i32) -> u32 {
        self.pixels[(y * self.width + x) as usize]
    }

    pub fn colors(&self) -> usize {
        let mut runs = self.pixels.clone();
        runs.dedup();
        runs.into_iter().collect::<std::collections::BTreeSet<_>>().len()
    }

    /// Where these words stand in either of the game's faces, in any colour, at any size up to 4: their top left.
    pub fn find_text(&self, words: &str) -> Option<(i32, i32)> {
        // Only the rows of a capital count: a line of text may stand close to other things.
        let small = words
            .chars()
            .map(|letter| (font::glyph(letter)[..10].to_vec(), font::WIDTH));
        let bold = words
            .chars()
            .map(bold::glyph)
            .map(|glyph| (glyph[..13].to_vec(), bold::advance(&glyph)));
        self.find_glyphs(small.collect())
            .or_else(|| self.find_glyphs(bold.collect()))
    }

    /// Each glyph comes with the distance to the next.
    fn find_glyphs(&self, glyphs: Vec<(Vec<u8>, i32)>) -> Option<(i32, i32)> {
        let height = self.pixels.len() as i32 / self.width.max(1);
        let (mut lit, mut unlit) = (Vec::new(), Vec::new());
        let mut width = 0;
        for (rows, advance) in &glyphs {
            for (y, row) in (0..).zip(rows).skip(3) {
                for x in 0..advance - 1 {
                    if row >> x & 1 == 1 { &mut lit } else { &mut unlit }.push((width + x, y));
                }
            }
            width += advance;
        }
        (1..=4).find_map(|scale| {
            let (columns, rows) = (self.width - width * scale, height - glyphs[0].0.len() as i32 * scale);
            (0..=rows)
                .flat_map(|y| (0..=columns).map(move |x| (x, y)))
                .find(|&(left, top)| {
                    let color = |&(x, y): &(i32, i32)| self.at(left + x * scale, top + y * scale);
                    let ink = color(&lit[0]);
                    unlit.iter().all(|dot| color(dot) != ink) && lit.iter().all(|dot| color(dot) == ink)
                })
        })
    }
}
