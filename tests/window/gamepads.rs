//! Gamepads on Linux. Named pipes stand in for the devices, and are fed events in the kernel's format.

use super::platform::{inputs, inputs_until, open};
use crate::support::desktop::Desktop;
use kostky::input::Input::*;
use kostky::input::Key::*;
use std::fs::File;
use std::io::Write;

const BUTTON: u8 = 1;
const AXIS: u8 = 2;
const OPENING: u8 = 0x80;

/// The pad is unplugged when the file is dropped.
fn plug_in(desktop: &Desktop, name: &str) -> File {
    desktop.run("mkfifo", &["pipe"]);
    let pad = File::options()
        .read(true)
        .write(true)
        .open(desktop.path("pipe"))
        .unwrap();
    std::fs::rename(desktop.path("pipe"), desktop.path("pads").join(name)).unwrap();
    pad
}

/// Each event is a kind, a number and a value.
fn send(mut pad: &File, events: &[(u8, u8, i16)]) {
    for &(kind, number, value) in events {
        let [first, second] = value.to_ne_bytes();
        pad.write_all(&[0, 0, 0, 0, first, second, kind, number]).unwrap();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn pads_are_plugged_in_played_and_unplugged() {
    let desktop = Desktop::start();
    std::fs::create_dir(desktop.path("pads")).unwrap();
    // SAFETY: the other tests are waiting for their turn at the desktop.
    unsafe { std::env::set_var("KOSTKY_GAMEPADS", desktop.path("pads")) };
    let first = plug_in(&desktop, "js3");
    let (mut platform, window) = open(&desktop);
    inputs(&mut platform, &desktop);

    // B is down as the pad is found, and the left trigger is at rest. Axis 5 is a stick, as it rests in the middle.
    send(
        &first,
        &[
            (BUTTON | OPENING, 1, 1),
            (AXIS | OPENING, 2, -32767),
            (AXIS | OPENING, 5, 0),
        ],
    );
    send(
        &first,
        &[
            (BUTTON, 1, 0),
            (AXIS, 5, 32767),
            (AXIS, 200, 1),
            (BUTTON, 255, 1),
            (9, 9, 9),
        ],
    );
    send(
        &first,
        &[(BUTTON, 0, 1), (BUTTON, 0, 0), (AXIS, 2, 30000), (AXIS, 2, -32767)],
    );
    assert_eq!(
        inputs_until(&mut platform, KeyUp(Joy1L2)),
        [KeyDown(Joy1A), KeyUp(Joy1A), KeyDown(Joy1L2), KeyUp(Joy1L2)]
    );

    // Plugging in, pressing, repeating and unplugging each end a sleep that has no timeout.
    let second = plug_in(&desktop, "js0");
    send(&second, &[(AXIS, 6, -32767)]);
    assert_eq!(platform.wait(None), [KeyDown(Joy2Left)]);
    assert_eq!(platform.wait(None), [KeyRepeat(Joy2Left)]);
    drop(second);
    assert_eq!(platform.wait(None), [KeyUp(Joy2Left)]);

    send(&first, &[(BUTTON, 4, 1)]);
    inputs_until(&mut platform, KeyDown(Joy1L));
    window.xdotool("windowminimize", "");
    assert_eq!(inputs_until(&mut platform, FocusLost)[0], KeyUp(Joy1L));
    send(&first, &[(BUTTON, 4, 0), (BUTTON, 0, 1)]);
    assert!(!platform.wait(Some(std::time::Duration::ZERO)).contains(&KeyDown(Joy1A)));
    window.focus();
    inputs(&mut platform, &desktop);
    send(&first, &[(BUTTON, 0, 0), (BUTTON, 7, 1)]);
    assert_eq!(inputs_until(&mut platform, KeyDown(Joy1Start)), [KeyDown(Joy1Start)]);
}
