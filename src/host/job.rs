//! Work that must not hold up the loop: it runs on a thread, is polled each
//! tick, and is told to stop when its [`Job`] is dropped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

pub struct Job<T> {
    thread: Option<JoinHandle<T>>,
    stop: Stop,
}

/// Tells the work that nobody wants its result any more.
#[derive(Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl FnOnce(&Stop) -> T + Send + 'static) -> Job<T> {
        let stop = Stop::default();
        let theirs = stop.clone();
        Job { thread: Some(thread::spawn(move || work(&theirs))), stop }
    }

    /// The result, once, as soon as the work is done.
    pub fn poll(&mut self) -> Option<T> {
        if self.thread.as_ref()?.is_finished() { self.wait() } else { None }
    }

    /// Blocks for the result; `None` if it was taken before.
    pub fn wait(&mut self) -> Option<T> {
        self.thread.take()?.join().ok()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop.0.store(true, Ordering::Relaxed);
    }
}
