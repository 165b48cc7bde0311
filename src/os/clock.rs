//! A clock that runs on while the computer sleeps, as the clocks of other computers do.

/// Milliseconds since some fixed moment. Unlike `Instant` on Linux and macOS, it counts a sleep.
#[cfg(unix)]
pub fn millis() -> u64 {
    #[cfg(target_os = "linux")]
    const CLOCK: libc::clockid_t = libc::CLOCK_BOOTTIME;
    #[cfg(not(target_os = "linux"))]
    const CLOCK: libc::clockid_t = libc::CLOCK_MONOTONIC;
    // SAFETY: zeros are a valid time, and the call writes only to that.
    let time = unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        libc::clock_gettime(CLOCK, &mut time);
        time
    };
    time.tv_sec as u64 * 1000 + time.tv_nsec as u64 / 1_000_000
}

/// Milliseconds since some fixed moment. On Windows, `Instant` counts a sleep.
#[cfg(not(unix))]
pub fn millis() -> u64 {
    use std::{sync::LazyLock, time::Instant};
    static FIRST_CALL: LazyLock<Instant> = LazyLock::new(Instant::now);
    FIRST_CALL.elapsed().as_millis() as u64
}
