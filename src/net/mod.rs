//! Versus over a network, without the sockets or the clock. `docs/network.md` describes it.
//!
//! Each machine plays its own boards at once and sends their input streams; the
//! others play those streams again. One machine is the [`Host`]: it checks what
//! each [`Guest`] sends and passes it on. Attacks and the winner are never sent.
//! Every machine works them out from the streams, so nobody can claim either.
//!
//! Bytes come and go through a [`Pipe`], and the time is an argument, so a test
//! can run the whole of this on an imaginary network.

pub mod announcement;
mod blocks_round;
mod fault;
mod fields;
mod freeze;
pub mod greeting;
mod guest;
mod host;
mod link;
pub mod lobby_list;
pub mod message;
mod room;
mod seat;

pub use blocks_round::{OnEvent, Round};
pub use fault::Fault;
pub use guest::{Guest, cannot_join};
pub use host::Host;
pub use link::Pipe;
pub use room::{CALLED_OFF, Departure, Room};
pub use seat::{HOST, Machine, Seat};

/// Milliseconds since any fixed moment.
pub type Millis = u64;
