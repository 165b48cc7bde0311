//! minifb has no clipboard. macOS has two programs for it; elsewhere the text stays inside this one.

use crate::input::{MAX_CLIPBOARD, PASTE_PATIENCE};
use crate::os::job::Job;
use crate::platform::events::Events;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

#[derive(Default)]
pub struct Clipboard {
    text: String,
    /// What `pbpaste` will print, and when it was asked.
    pasting: Option<(Job<Vec<u8>>, Instant)>,
}

impl Clipboard {
    pub fn copy(&mut self, text: String) {
        self.text = text.clone();
        if cfg!(target_os = "macos") {
            std::thread::spawn(move || {
                let mut pbcopy = start("/usr/bin/pbcopy")?;
                let _ = pbcopy.stdin.take()?.write_all(text.as_bytes());
                pbcopy.wait().ok()
            });
        }
    }

    pub fn paste(&mut self, events: &mut Events) {
        if cfg!(target_os = "macos") {
            self.pasting = Some((Job::spawn(|_| read_pbpaste().unwrap_or_default()), Instant::now()));
        } else {
            events.pasted(self.text.as_bytes());
        }
    }

    pub fn poll(&mut self, events: &mut Events) {
        let Some((job, asked)) = &mut self.pasting else { return };
        let answer = job.poll();
        if answer.is_some() || asked.elapsed() > PASTE_PATIENCE {
            events.pasted(&answer.unwrap_or_default());
            self.pasting = None;
        }
    }
}

fn read_pbpaste() -> Option<Vec<u8>> {
    let mut pbpaste = start("/usr/bin/pbpaste")?;
    let mut bytes = Vec::new();
    let read = pbpaste
        .stdout
        .take()?
        .take(MAX_CLIPBOARD as u64)
        .read_to_end(&mut bytes);
    let _ = pbpaste.wait();
    read.ok().map(|_| bytes)
}

fn start(program: &str) -> Option<Child> {
    let mut command = Command::new(program);
    // Both programs take their encoding from the locale.
    command.env("LC_ALL", "en_US.UTF-8");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().ok()
}
