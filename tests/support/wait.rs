//! Waiting for what another thread or process does.

use std::time::{Duration, Instant};

/// Long enough for a loaded machine; it is only ever used up by a failure.
const TIMEOUT: Duration = Duration::from_secs(60);

/// Polls until `attempt` gives a value, and fails the test if it never does.
#[track_caller]
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(began.elapsed() < TIMEOUT, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// [`wait_for`] with a condition.
#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    wait_for(what, || holds().then_some(()));
}
