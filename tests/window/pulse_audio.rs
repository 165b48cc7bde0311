//! Sound through a private PulseAudio server with a null sink.

use crate::support::desktop::{Desktop, Process, executable};
use crate::support::wait::wait_until;
use std::process::Stdio;

fn start_server(desktop: &Desktop) -> Process {
    let mut server = desktop.command("pulseaudio");
    server.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]);
    server.args(["-L", "module-null-sink", "-L", "module-suspend-on-idle timeout=0"]);
    server.args(["-L", "module-native-protocol-unix"]);
    let server = Process::start(server.env("XDG_RUNTIME_DIR", desktop.path("")).stderr(Stdio::null()));
    wait_until("PulseAudio", || list(desktop, "sinks").contains("null"));
    server
}

fn list(desktop: &Desktop, what: &str) -> String {
    let mut pactl = desktop.command("pactl");
    pactl
        .env("XDG_RUNTIME_DIR", desktop.path(""))
        .args(["list", "short", what]);
    String::from_utf8_lossy(&pactl.output().unwrap().stdout).into_owned()
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn the_sink_sleeps_after_a_sound_and_sound_comes_back_with_the_server() {
    let desktop = Desktop::start();
    std::fs::write(desktop.path("alsa.conf"), "pcm.default { type pulse }").unwrap();
    let mut command = desktop.command(executable());
    command.env("ALSA_CONFIG_PATH", desktop.path("alsa.conf"));
    let _game = desktop.launch_command(command.env("XDG_RUNTIME_DIR", desktop.path("")));
    // The first sound finds no server.
    desktop.keys("Down");
    for _ in 0..2 {
        let _server = start_server(&desktop);
        wait_until("a stream", || {
            desktop.keys("Down");
            !list(&desktop, "sink-inputs").is_empty()
        });
        wait_until("the sink to sleep under the open stream", || {
            list(&desktop, "sinks").contains("SUSPENDED")
        });
        assert!(!list(&desktop, "sink-inputs").is_empty());
    }
}
