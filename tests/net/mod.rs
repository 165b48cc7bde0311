//! Network versus, from the bytes up to real processes. Everything stays in memory or on loopback.

mod hostile;
mod messages;
mod processes;
mod screens;
mod simulation;
mod wire;
