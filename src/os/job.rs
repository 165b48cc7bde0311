//! Work that must not hold up the loop: it runs on a thread, is polled each
//! tick, and is told to stop when its [`Job`] is dropped.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

/// Results of every type are boxed alike, so that the executable holds one copy of the thread code.
type AnyResult = Box<dyn Any + Send>;

pub struct Job<T> {
    thread: Option<JoinHandle<AnyResult>>,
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
        let stop_for_work = stop.clone();
        let work: Box<dyn FnOnce() -> AnyResult + Send> = Box::new(move || Box::new(work(&stop_for_work)));
        Job {
            thread: Some(thread::spawn(work)),
            result: PhantomData,
            stop,
        }
    }

    /// Whether [`wait`](Job::wait) would give a result at once.
    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_some_and(JoinHandle::is_finished)
    }

    /// The result, once, as soon as the work is done.
    pub fn poll(&mut self) -> Option<T> {
        if self.is_finished() { self.wait() } else { None }
    }

    /// Blocks for the result; `None` if it was taken before.
    pub fn wait(&mut self) -> Option<T> {
        let result = self.thread.take()?.join().ok()?;
        Some(*result.downcast().ok()?)
    }
}

impl<T> Job<T> {
    /// Tells the work to stop. It can still be polled, to learn when it has.
    pub fn request_stop(&self) {
        self.stop.0.store(true, Ordering::Relaxed);
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.request_stop();
    }
}

/// A job that hands its results over one by one, so that a screen can fill in while it works.
pub struct Feed<T> {
    job: Job<()>,
    ready: Arc<Mutex<Vec<T>>>,
}

impl<T: Send + 'static> Feed<T> {
    /// `work` passes each result to its second argument.
    pub fn spawn(work: impl FnOnce(&Stop, &dyn Fn(T)) + Send + 'static) -> Feed<T> {
        let ready = Arc::new(Mutex::new(Vec::new()));
        let shared = ready.clone();
        let job = Job::spawn(move |stop| work(stop, &|result| lock(&shared).push(result)));
        Feed { job, ready }
    }

    /// The results that have come since the last call.
    pub fn take(&mut self) -> Vec<T> {
        // The job is looked at first: once it is seen to be done, no result can come after this call.
        self.job.poll();
        std::mem::take(&mut lock(&self.ready))
    }

    /// Whether [`take`](Feed::take) may still give something.
    pub fn is_busy(&self) -> bool {
        self.job.thread.is_some()
    }
}

/// Locks what is shared with a job, even if a job has panicked while holding it.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
