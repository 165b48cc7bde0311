//! Network play, from the bytes up to real processes.
//! Everything stays in memory, on loopback, or in network namespaces with no way out.

mod discovery;
mod five;
mod five_screens;
mod five_simulation;
mod hostile;
#[cfg(target_os = "linux")]
mod lan;
mod messages;
mod mock;
#[cfg(target_os = "linux")]
mod namespaces;
mod process;
mod processes;
mod screens;
mod simulation;
mod wire;
