//! Whether this computer has anything to play sound on. Asking ALSA would load its plug-ins, and
//! PulseAudio's keeps 3 MiB of libraries in memory for good, even when it finds no server.

use std::ffi::OsString;
use std::path::Path;

/// A variable that starts so may name a device or a server anywhere.
const VARIABLES: [&str; 4] = ["ALSA_", "PULSE_", "PIPEWIRE_", "JACK_"];
/// A server's socket, or settings that may name one: the variable that holds a folder, and a path in it.
const USERS_FILES: [(&str, &str); 7] = [
    ("XDG_RUNTIME_DIR", "pulse/native"),
    ("XDG_RUNTIME_DIR", "pipewire-0"),
    ("XDG_CONFIG_HOME", "alsa"),
    ("XDG_CONFIG_HOME", "pulse"),
    ("HOME", ".config/alsa"),
    ("HOME", ".config/pulse"),
    ("HOME", ".asoundrc"),
];
const SYSTEMS_FILES: [&str; 3] = ["etc/asound.conf", "run/pulse", "run/pipewire"];

/// In doubt, the answer is yes.
pub fn may_exist() -> bool {
    !cfg!(target_os = "linux") || shows_any(Path::new("/"), &Vec::from_iter(std::env::vars_os()))
}

fn shows_any(root: &Path, environment: &[(OsString, OsString)]) -> bool {
    let leads_to_one = |(name, value): &(OsString, OsString)| {
        let name = name.to_string_lossy();
        let holds = |&(folder, file): &(&str, &str)| name == folder && Path::new(value).join(file).exists();
        VARIABLES.iter().any(|start| name.starts_with(start)) || USERS_FILES.iter().any(holds)
    };
    let has_card = std::fs::read_dir(root.join("dev/snd")).is_ok_and(|devices| {
        let is_card = |device: std::fs::DirEntry| device.file_name().as_encoded_bytes().starts_with(b"pcm");
        devices.flatten().any(is_card)
    });
    has_card || SYSTEMS_FILES.iter().any(|file| root.join(file).exists()) || environment.iter().any(leads_to_one)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_one_sign_of_a_card_a_server_or_a_setting_is_enough() {
        let shows = |file: &str, variable: &str| {
            let root = tempfile::tempdir().unwrap();
            std::fs::create_dir_all(root.path().join(file)).unwrap();
            shows_any(root.path(), &[(variable.into(), root.path().join("mine").into())])
        };
        assert!(!shows("dev/snd/timer", "HOME"));
        assert!(
            !shows("mine/pulse", "XDG_RUNTIME_DIR"),
            "a client that found no server leaves this"
        );
        assert!(shows("dev/snd/pcmC1D0p", "HOME"));
        assert!(shows("etc/asound.conf", "HOME"));
        assert!(shows("mine/.asoundrc", "HOME"));
        assert!(shows("mine/pulse/native", "XDG_RUNTIME_DIR"));
        assert!(shows("mine/pipewire-0", "XDG_RUNTIME_DIR"));
        assert!(shows("mine", "PULSE_SERVER"));
    }
}
