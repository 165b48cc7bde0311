//! Trains the five-in-a-row network.

fn main() {}
