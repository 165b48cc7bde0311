//! Network versus, from the bytes up to real processes. Everything stays in memory or on loopback.

#[cfg(target_os = "linux")]
#[path = "../desktop/mod.rs"]
mod desktop;
mod hostile;
mod messages;
#[path = "../player/mod.rs"]
mod player;
mod processes;
mod screens;
mod simulation;
#[cfg(target_os = "linux")]
mod windows;
mod wire;

/// A count that an environment variable can raise.
fn rounds(variable: &str, usual: u64) -> u64 {
    std::env::var(variable).map_or(usual, |text| text.parse().expect(variable))
}
