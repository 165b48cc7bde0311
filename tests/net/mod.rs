//! Network versus, from the bytes up to real processes. Everything stays in memory or on loopback.

mod discovery;
mod hostile;
mod messages;
mod processes;
mod screens;
mod simulation;
mod wire;
