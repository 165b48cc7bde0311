//! Work that must not hold up the loop: it runs on a thread, is polled each
//! tick, and is told to stop when its [`Job`] is dropped.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

/// The result's type is forgotten on the way, so that the executable holds one copy of the thread code.
type Outcome = Box<dyn Any + Send>;

pub struct Job<T> {
    thread: Option<JoinHandle<Outcome>>,
    result: PhantomData<T>,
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
        let work: Box<dyn FnOnce() -> Outcome + Send> = Box::new(move || Box::new(work(&theirs)));
        Job {
            thread: Some(thread::spawn(work)),
            result: PhantomData,
            stop,
        }
    }

    /// The result, once, as soon as the work is done.
    pub fn poll(&mut self) -> Option<T> {
        if self.thread.as_ref()?.is_finished() {
            self.wait()
        } else {
            None
        }
    }

    /// Blocks for the result; `None` if it was taken before.
    pub fn wait(&mut self) -> Option<T> {
        self.thread.take()?.join().ok()?.downcast().ok().map(|result| *result)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.stop.0.store(true, Ordering::Relaxed);
    }
}
