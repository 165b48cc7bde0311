//! What the tests of several areas share.

#[cfg(target_os = "linux")]
pub mod desktop;
pub mod looks;
pub mod player;
pub mod programs;
pub mod wait;

/// A count that an environment variable can raise.
pub fn rounds(variable: &str, usual: u64) -> u64 {
    std::env::var(variable).map_or(usual, |text| text.parse().expect(variable))
}
