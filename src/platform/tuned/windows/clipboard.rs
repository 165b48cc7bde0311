//! The clipboard. Its calls wait for whichever program has it open or owes its text, so they are made on jobs.

use crate::input::{MAX_CLIPBOARD, PASTE_PATIENCE};
use crate::os::job::Job;
use crate::platform::events::Events;
use std::time::{Duration, Instant};
use winapi::shared::windef::HWND;
use winapi::um::winbase::{GMEM_MOVEABLE, GlobalAlloc, GlobalFree, GlobalLock, GlobalSize, GlobalUnlock};
use winapi::um::winuser::*;

/// How often a busy clipboard is tried again, and a paste is looked at.
pub const POLL: Duration = Duration::from_millis(5);

#[derive(Default)]
pub struct Clipboard {
    copying: Option<Job<()>>,
    /// The text to come, and when it was asked for.
    pasting: Option<(Job<String>, Instant)>,
}

impl Clipboard {
    pub fn copy(&mut self, window: HWND, text: String) {
        let window = window as usize;
        self.copying = Some(Job::spawn(move |_| write(window as HWND, &text)));
    }

    /// While one paste is under way, it answers for any other.
    pub fn paste(&mut self) {
        if self.pasting.is_none() {
            let mut copying = self.copying.take();
            let job = Job::spawn(move |_| {
                copying.as_mut().and_then(Job::wait);
                read()
            });
            self.pasting = Some((job, Instant::now()));
        }
    }

    pub fn is_pasting(&self) -> bool {
        self.pasting.is_some()
    }

    pub fn poll(&mut self, events: &mut Events) {
        let Some((job, asked)) = &mut self.pasting else { return };
        let answer = job.poll();
        if answer.is_some() || asked.elapsed() > PASTE_PATIENCE {
            events.pasted(answer.unwrap_or_default().as_bytes());
            self.pasting = None;
        }
    }
}

fn open(window: HWND) -> bool {
    let began = Instant::now();
    // SAFETY: a window that is gone only makes the call fail.
    while unsafe { OpenClipboard(window) } == 0 {
        if began.elapsed() > PASTE_PATIENCE {
            return false;
        }
        std::thread::sleep(POLL);
    }
    true
}

fn write(window: HWND, text: &str) {
    let units: Vec<u16> = text.encode_utf16().chain([0]).collect();
    if !open(window) {
        return;
    }
    // SAFETY: the memory is as large as what is copied in, and is freed unless the system has taken it over.
    unsafe {
        let memory = GlobalAlloc(GMEM_MOVEABLE, size_of_val(&units[..]));
        let first = GlobalLock(memory).cast::<u16>();
        if !first.is_null() {
            first.copy_from_nonoverlapping(units.as_ptr(), units.len());
            GlobalUnlock(memory);
            EmptyClipboard();
            if SetClipboardData(CF_UNICODETEXT, memory).is_null() {
                GlobalFree(memory);
            }
        }
        CloseClipboard();
    }
}

fn read() -> String {
    let mut text = String::new();
    if !open(std::ptr::null_mut()) {
        return text;
    }
    // SAFETY: the memory is read only within its size, while it is locked and the clipboard is open.
    unsafe {
        let memory = GetClipboardData(CF_UNICODETEXT);
        let first = GlobalLock(memory).cast::<u16>();
        if !first.is_null() {
            let units = std::slice::from_raw_parts(first, (GlobalSize(memory) / 2).min(MAX_CLIPBOARD));
            text = String::from_utf16_lossy(units.split(|&unit| unit == 0).next().unwrap_or_default());
            GlobalUnlock(memory);
        }
        CloseClipboard();
    }
    text
}
