//! Every socket keeps to loopback until the program asks for more.
//!
//! Only the window and the network commands ask, so a test or a benchmark that
//! plays the screens cannot reach a network, whatever it clicks.

use std::sync::atomic::{AtomicBool, Ordering};

/// While it is set, the executable stays confined too. The tests set it for the copies that they run.
pub const VARIABLE: &str = "KOSTKY_LOOPBACK_ONLY";

static IS_CONFINED: AtomicBool = AtomicBool::new(true);

pub fn allow_the_network() {
    IS_CONFINED.store(std::env::var_os(VARIABLE).is_some(), Ordering::Relaxed);
}

pub fn is_confined() -> bool {
    IS_CONFINED.load(Ordering::Relaxed)
}
