//! Both games over a network, without the sockets or the clock. See `docs/programming/network-protocol.md`.
//!
//! One machine is the [`Host`]: it seats each [`Guest`], checks what it plays and passes that on.
//! Every machine has a [`Room`] with the same seats, setup and match. The winner and the tally are
//! never sent: each machine works them out, so nobody can claim either.
//!
//! The link and the lobby serve both games, and reach them through [`Round`]:
//! a [`BlocksRound`] mirrors streams of inputs, and a [`FiveRound`] follows one log of acts.
//!
//! Bytes come and go through a [`Pipe`], and the time is an argument, so a test can run the whole of
//! this on an imaginary network. [`Session`](crate::play::network::Session) adds the real ones.

pub mod announcement;
mod blocks_round;
mod fault;
mod fields;
mod five_log;
mod five_round;
mod freeze;
pub mod greeting;
mod guest;
mod host;
mod link;
pub mod lobby_list;
mod lobby_seat;
pub mod message;
mod millis;
mod room;
mod round;

pub use blocks_round::{BlocksRound, OnEvent};
pub use fault::Fault;
pub use five_log::{Act, Entry, FiveSetup, MAX_CLOCK_MILLIS};
pub use five_round::FiveRound;
pub use guest::{Guest, cannot_join, lost_the_host};
pub use host::Host;
pub use link::Pipe;
pub use lobby_seat::{HOST, LobbySeat, Machine};
pub use millis::Millis;
pub use room::{ABSENCE_LIMIT, Absence, CALLED_OFF, Departure, Room, Stage};
pub use round::{GameSetup, Round};
