//! Tunes the block player.

fn main() {}
