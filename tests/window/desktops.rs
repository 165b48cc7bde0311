//! Other X servers and window managers than the usual ones.

use super::platform::{inputs, inputs_until, open};
use crate::support::desktop::{Desktop, Process, executable};
use crate::support::wait::{wait_for, wait_until};
use kostky::input::Input::*;
use kostky::input::Key;
use kostky::platform::Platform;
use std::ffi::CString;
use std::process::Stdio;
use std::time::Duration;

#[test]
#[ignore = "needs Xvfb"]
fn colours_are_right_at_depths_16_and_30() {
    // Pure green, as each screen stores it.
    for (screen, green) in [
        ("-screen 0 800x600x16", &0x07E0_u16.to_ne_bytes()[..]),
        ("-screen 0 800x600x30", &(0x3FF_u32 << 10).to_ne_bytes()[..]),
    ] {
        let desktop = Desktop::start_with(screen);
        // SAFETY: the other tests are waiting for their turn at the desktop.
        unsafe { std::env::set_var("DISPLAY", &desktop.display) };
        let mut platform = Platform::open("Kostky").unwrap();
        let run = green.repeat(600);
        wait_until(screen, || {
            platform.wait(Some(Duration::ZERO));
            let canvas = platform.canvas();
            canvas.fill(canvas.bounds(), 0x00FF00);
            platform.present();
            let mut pixels = std::fs::read(desktop.path("Xvfb_screen0")).unwrap();
            if green.len() == 4 {
                // The top two bits belong to no colour.
                pixels.iter_mut().skip(3).step_by(4).for_each(|byte| *byte &= 0x3F);
            }
            pixels.windows(run.len()).any(|row| row == run)
        });
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_screen_that_cannot_show_our_pixels_gets_advice() {
    let desktop = Desktop::start_with("-screen 0 800x600x16 -extension Composite");
    let output = desktop.command(executable()).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("start it with depth 24"));
}

#[test]
#[ignore = "needs Xvfb and xrandr"]
fn the_window_opens_on_the_monitor_that_has_the_pointer() {
    let desktop = Desktop::start_with("-screen 0 2048x768x24");
    desktop.run("xrandr", &["--setmonitor", "left", "1024/1x768/1+0+0", "screen"]);
    desktop.run("xrandr", &["--setmonitor", "right", "1024/1x768/1+1024+0", "none"]);
    desktop.xdotool("mousemove 2000 10");
    let game = desktop.launch(&[]);
    let [left, _, width, _] = game.area();
    assert!(left >= 1024 && left + width <= 2048, "{left} {width}");
}

/// Were it shown sooner, a quick window manager would find it without its class and its size.
#[test]
#[ignore = "needs Xvfb"]
fn the_window_is_described_before_it_is_first_shown() {
    use x11_dl::xlib;
    let mut desktop = Desktop::start();
    desktop.manager.signal("TERM");
    desktop.manager.0.wait().unwrap();
    let (x, name) = (xlib::Xlib::open().unwrap(), CString::new(&*desktop.display).unwrap());
    // SAFETY: the display is used only while it is open, and an event's type says which field is filled in.
    unsafe {
        let display = (x.XOpenDisplay)(name.as_ptr());
        (x.XSelectInput)(display, (x.XDefaultRootWindow)(display), xlib::SubstructureNotifyMask);
        // Waiting for an answer makes sure that the server has heard the above.
        (x.XInternAtom)(display, c"KOSTKY_TEST".as_ptr(), xlib::False);
        let _game = Process::start(&mut desktop.command(executable()));
        let (mut event, mut width) = (std::mem::zeroed::<xlib::XEvent>(), 0);
        while event.type_ != xlib::MapNotify {
            wait_until("an event", || (x.XPending)(display) > 0);
            (x.XNextEvent)(display, &mut event);
            if event.type_ == xlib::ConfigureNotify {
                width = event.configure.width;
            }
        }
        (x.XCloseDisplay)(display);
        assert_eq!(width, 960, "the size is set last, after the class");
    }
}

#[test]
#[ignore = "needs Xvfb and i3"]
fn a_rule_by_class_holds_at_every_start() {
    let mut desktop = Desktop::start();
    desktop.manager.signal("TERM");
    desktop.manager.0.wait().unwrap();
    let settings = "# i3 config file (v4)\nfont fixed\nassign [class=\"Kostky\"] 7\nexec touch i3-ready\n";
    std::fs::write(desktop.path("i3.conf"), settings).unwrap();
    let mut i3 = desktop.command("i3");
    i3.args(["-c", "i3.conf"]).env("XDG_RUNTIME_DIR", desktop.path(""));
    let _i3 = Process::start(i3.stdout(Stdio::null()).stderr(Stdio::null()));
    wait_until("i3", || desktop.path("i3-ready").exists());
    let is_assigned = || {
        desktop
            .run("i3-msg", &["-t", "get_workspaces"])
            .contains(r#""name":"7""#)
    };
    for _ in 0..8 {
        let game = Process::start(&mut desktop.command(executable()));
        wait_until("the window on its workspace", is_assigned);
        drop(game);
        wait_until("the workspace to go", || !is_assigned());
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_shortcut_of_the_window_manager_lets_go_of_the_keys_but_keeps_the_focus() {
    let desktop = Desktop::start();
    let (mut platform, _window) = open(&desktop);
    desktop.xdotool("keydown Shift_L");
    inputs_until(&mut platform, KeyDown(Key::Shift));
    desktop.keys("XF86AudioMute");
    wait_until("the shortcut's action", || desktop.path("muted").exists());
    assert_eq!(inputs_until(&mut platform, KeyUp(Key::Shift)), [KeyUp(Key::Shift)]);
    desktop.xdotool("keyup Shift_L");
    assert!(!inputs(&mut platform, &desktop).contains(&FocusLost));
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_keep_their_places_under_other_key_codes() {
    let desktop = Desktop::start();
    let (mut platform, _window) = open(&desktop);
    inputs(&mut platform, &desktop);
    desktop.run("setxkbmap", &["-keycodes", "macintosh(old)"]);
    // The old Macintosh codes of Space, C and Z.
    desktop.keys("57 16 14");
    let mut keys = Vec::new();
    wait_for("three keys", || {
        let inputs = platform.wait(Some(Duration::ZERO));
        keys.extend(inputs.into_iter().filter(|input| matches!(input, KeyDown(_))));
        keys.get(2).cloned()
    });
    assert_eq!(keys, [Key::Space, Key::C, Key::Z].map(KeyDown));
}
