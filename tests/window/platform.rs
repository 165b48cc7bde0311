//! The platform layer alone, in a real window: every input is counted and every pixel compared.

use crate::support::desktop::{self, Desktop, Process};
use crate::support::wait::wait_until;
use kostky::gfx::Rect;
use kostky::input::Input::*;
use kostky::input::{Button, Input, Key, Request};
use kostky::platform::Platform;
use kostky::sound::{Mixer, Sound};
use std::time::Duration;

/// Opens the window in this process, gives it the focus, and takes its first input.
pub fn open(desktop: &Desktop) -> (Platform, desktop::Window<'_>) {
    // SAFETY: the other tests are waiting for their turn at the desktop.
    unsafe { std::env::set_var("DISPLAY", &desktop.display) };
    let mut platform = Platform::open("Kostky").unwrap();
    let window = desktop.window("kostky");
    window.focus();
    assert_eq!(platform.wait(None)[..2], [Zoom(2), Resize(480, 360)]);
    (platform, window)
}

/// The input up to and including `last`, without the pointer's moves.
#[track_caller]
pub fn inputs_until(platform: &mut Platform, last: Input) -> Vec<Input> {
    let mut inputs = Vec::new();
    wait_until(&format!("{last:?}"), || {
        inputs.extend(
            platform
                .wait(Some(Duration::ZERO))
                .into_iter()
                .filter(|input| !matches!(input, PointerMove(_))),
        );
        inputs.contains(&last)
    });
    inputs
}

/// The input that xdotool has made so far.
pub fn inputs(platform: &mut Platform, desktop: &Desktop) -> Vec<Input> {
    desktop.keys("F12");
    let mut inputs = inputs_until(platform, KeyUp(Key::F12));
    inputs.retain(|input| !matches!(input, KeyDown(Key::F12) | KeyUp(Key::F12)));
    inputs
}

fn present_pattern(platform: &mut Platform) {
    let canvas = platform.canvas();
    canvas.fill(canvas.bounds(), 0x232842);
    canvas.disc(canvas.bounds(), 0xFFC857);
    canvas.text(3, 3, "Kostky", 0xF2EEE3);
    platform.present();
}

#[track_caller]
fn wait_for_picture(platform: &mut Platform, window: &desktop::Window, scale: i32) {
    wait_until("the canvas on the screen", || {
        platform.wait(Some(Duration::ZERO));
        let (picture, canvas) = (window.picture(), platform.canvas());
        let drawn = |at: i32| {
            canvas.pixels()[(at / picture.width / scale * canvas.width() + at % picture.width / scale) as usize]
        };
        (0..).zip(&picture.pixels).all(|(at, &pixel)| pixel == drawn(at))
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_is_centred_named_and_has_an_icon() {
    let desktop = Desktop::start();
    let (_platform, window) = open(&desktop);
    let [x, y, width, height] = window.area();
    assert!(
        (x - 160).abs() < 30 && (y - 120).abs() < 30 && (width, height) == (960, 720),
        "{x} {y} {width} {height}"
    );
    let properties = desktop.run("xprop", &["-id", &window.id]);
    for expected in [
        r#"WM_CLASS(STRING) = "kostky", "Kostky""#,
        r#"WM_NAME(STRING) = "Kostky""#,
        "Icon (48 x 48)",
    ] {
        assert!(properties.contains(expected), "{expected} in {properties}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn no_quick_tap_or_click_is_lost() {
    let desktop = Desktop::start();
    let (mut platform, window) = open(&desktop);
    desktop.xdotool("key --delay 0 --repeat 40 Left");
    assert_eq!(
        inputs(&mut platform, &desktop),
        vec![[KeyDown(Key::Left), KeyUp(Key::Left)]; 40].concat()
    );
    window.xdotool(
        "mousemove --window",
        "201 100 click --delay 0 --repeat 30 1 click 3 click 4 click 5",
    );
    let click = |button| [PointerDown(button, (100, 50)), PointerUp(button, (100, 50))];
    let mut expected = vec![click(Button::Left); 30];
    expected.extend([click(Button::Right), [Wheel(-1), Wheel(1)]]);
    let mut inputs = inputs_until(&mut platform, Wheel(1));
    assert!(inputs.contains(&DoubleClick));
    inputs.retain(|input| *input != DoubleClick);
    assert_eq!(inputs, expected.concat());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_held_key_repeats_is_let_go_with_the_focus_and_does_not_come_back_with_it() {
    let desktop = Desktop::start();
    let (mut platform, window) = open(&desktop);
    desktop.xdotool("keydown Down");
    let mut held = inputs_until(&mut platform, KeyRepeat(Key::Down));
    window.xdotool("windowminimize", "");
    held.extend(inputs_until(&mut platform, FocusLost));
    held.dedup();
    assert_eq!(
        held,
        [KeyDown(Key::Down), KeyRepeat(Key::Down), KeyUp(Key::Down), FocusLost]
    );
    window.focus();
    desktop.xdotool("sleep 0.3 keyup Down key Down");
    let mut later = inputs(&mut platform, &desktop);
    later.retain(|input| *input != FocusLost);
    assert_eq!(later, [KeyDown(Key::Down), KeyUp(Key::Down)]);
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_go_by_place_and_letters_by_layout() {
    let desktop = Desktop::start();
    let (mut platform, _window) = open(&desktop);
    // The server takes the layout from the keyboard last used, so xdotool's must have been.
    inputs(&mut platform, &desktop);
    // By key code: the places of Y, 2 and ; then the dead acute with U, the dead caron with Shift+R and with D.
    let czech = ("cz", "29 11 47 21 30 50+21 50+27 50+21 40", "zěůúŘď");
    for (layout, codes, letters) in [("us", "29 11 47", "y2;"), czech, ("ru", "29 11 47", "н2ж")] {
        desktop.run("setxkbmap", &[layout]);
        desktop.keys(codes);
        let (mut keys, mut typed) = (Vec::new(), String::new());
        for input in inputs(&mut platform, &desktop) {
            match input {
                KeyDown(key) => keys.push(key),
                Char(letter) => typed.push(letter),
                _ => {}
            }
        }
        assert_eq!(
            (&keys[..3], typed.as_str()),
            (&[Key::Y, Key::Digit2, Key::Semicolon][..], letters),
            "{layout}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_labels_of_the_keys_follow_the_layout() {
    let desktop = Desktop::start();
    let (mut platform, _window) = open(&desktop);
    inputs(&mut platform, &desktop);
    let mut expect = |expected: &str| {
        wait_until(expected, || {
            platform.wait(Some(Duration::ZERO)).iter().any(|input| {
                let KeyLabels(labels) = input else { return false };
                let label = |wanted| labels.iter().find(|(key, _)| *key == wanted).map(|&(_, label)| label);
                let keys = [Key::Z, Key::Q, Key::Digit2, Key::Semicolon, Key::LBracket, Key::Space];
                keys.into_iter().filter_map(label).eq(expected.chars())
            })
        });
    };
    desktop.run("setxkbmap", &["fr"]);
    expect("WA2M^");
    desktop.run("setxkbmap", &["cz,ru", "-option", "grp:caps_switch"]);
    expect("YQ2ŮÚ");
    desktop.xdotool("keydown 66");
    expect("ЯЙ2ЖХ");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_takes_the_size_asked_for_within_its_limits() {
    let desktop = Desktop::start();
    let (mut platform, window) = open(&desktop);
    platform.carry_out(Request::WindowSize(700, 500));
    assert_eq!(inputs_until(&mut platform, Resize(700, 500))[0], Zoom(1));
    platform.carry_out(Request::WindowSize(1000, 5000));
    wait_until("a window as tall as the screen lets it be", || {
        let [_, top, width, height] = window.area();
        width == 1000 && height > 900 && top > 0 && top + height <= 960
    });
    window.xdotool("windowsize", "100 100");
    wait_until("the least size", || window.area()[2..] == [640, 480]);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_picture_survives_being_covered_hidden_and_resized() {
    let desktop = Desktop::start();
    let (mut platform, window) = open(&desktop);
    present_pattern(&mut platform);
    wait_for_picture(&mut platform, &window, 2);

    let cover = Process::start(
        desktop
            .command("zenity")
            .arg("--info")
            .stderr(std::process::Stdio::null()),
    );
    desktop.window("zenity").xdotool("windowmove", "400 400");
    platform.canvas().fill(Rect::new(100, 100, 300, 77), 0x4FD6E8);
    platform.present();
    drop(cover);
    wait_for_picture(&mut platform, &window, 2);

    window.xdotool("windowminimize --sync", "");
    inputs_until(&mut platform, FocusLost);
    platform.canvas().fill(Rect::new(7, 300, 9, 9), 0xF0566A);
    platform.present();
    window.focus();
    wait_for_picture(&mut platform, &window, 2);

    for (width, height, scale) in [(1001, 723, 2), (700, 500, 1)] {
        window.resize(width, height);
        inputs_until(
            &mut platform,
            Resize((width + scale - 1) / scale, (height + scale - 1) / scale),
        );
        present_pattern(&mut platform);
        wait_for_picture(&mut platform, &window, scale);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn full_screen_comes_and_goes_and_closing_is_reported() {
    let desktop = Desktop::start();
    let (mut platform, window) = open(&desktop);
    platform.carry_out(Request::Fullscreen(true));
    inputs_until(&mut platform, Resize(640, 480));
    wait_until("the whole screen", || window.area() == [0, 0, 1280, 960]);
    platform.carry_out(Request::Fullscreen(false));
    inputs_until(&mut platform, Resize(480, 360));
    desktop.keys("alt+F4");
    inputs_until(&mut platform, Close);
    window.xdotool("windowclose", "");
    inputs_until(&mut platform, Close);
}

#[test]
#[ignore = "needs Xvfb and libasound"]
fn a_sound_reaches_alsa_whole_and_then_nothing_does() {
    let desktop = Desktop::start();
    let (sink, settings) = (desktop.path("sound.raw"), desktop.path("alsa.conf"));
    std::fs::write(
        &settings,
        format!("pcm.!default {{ type file slave.pcm {{ type null }} file {sink:?} format raw }}"),
    )
    .unwrap();
    // SAFETY: as in `open`.
    unsafe { std::env::set_var("ALSA_CONFIG_PATH", &settings) };
    let (mut platform, _window) = open(&desktop);
    assert!(!sink.exists(), "the device is opened by the first sound");
    let mut expected = Vec::new();
    for sound in [Sound::Clear, Sound::HardDrop] {
        let (mut mixer, mut block) = (Mixer::default(), [0; 480]);
        mixer.start(sound, 7);
        while mixer.fill(&mut block) {
            expected.extend(block.iter().flat_map(|sample| sample.to_ne_bytes()));
        }
        platform.carry_out(Request::Play(sound, 7));
        wait_until("the sound", || {
            std::fs::read(&sink).is_ok_and(|heard| heard.starts_with(&expected))
        });
        // This sink never blocks: a feeder that went on would write megabytes in this time.
        std::thread::sleep(Duration::from_millis(500));
        let heard = std::fs::read(&sink).unwrap();
        let tail = &heard[expected.len()..];
        assert!(
            tail.len() < 48_000 && tail.iter().all(|&byte| byte == 0),
            "{} bytes follow",
            tail.len()
        );
        expected = heard;
    }
}
