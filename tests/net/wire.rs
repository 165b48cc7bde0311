//! An imaginary connection with delay, jitter and split packets, on an imaginary clock.

use fastrand::Rng;
use kostky::net::Millis;
use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{IpAddr, Ipv4Addr};
use std::rc::Rc;

/// Where an imaginary connection comes from.
pub const PEER: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

pub type Clock = Rc<Cell<Millis>>;

/// One direction: packets with their times of arrival. An empty one is the hang-up.
type Lane = Rc<RefCell<VecDeque<(Millis, Vec<u8>)>>>;

#[derive(Clone, Copy, Default)]
pub struct Quality {
    pub delay: Millis,
    pub jitter: Millis,
    /// Packets are cut at random, and writes are sometimes refused.
    pub splits: bool,
}

pub struct End {
    incoming: Lane,
    outgoing: Lane,
    clock: Clock,
    quality: Quality,
    rng: Rng,
    /// While set, nothing gets through in either direction, as with a pulled cable.
    pub is_cut: Rc<Cell<bool>>,
}

pub fn connection(clock: &Clock, quality: Quality, seed: u64) -> (End, End) {
    let there = Lane::default();
    let back = Lane::default();
    let is_cut = Rc::new(Cell::new(false));
    let end = |incoming: &Lane, outgoing: &Lane, seed| End {
        incoming: incoming.clone(),
        outgoing: outgoing.clone(),
        clock: clock.clone(),
        quality,
        rng: Rng::with_seed(seed),
        is_cut: is_cut.clone(),
    };
    (end(&back, &there, seed), end(&there, &back, !seed))
}

impl End {
    fn post(&mut self, bytes: &[u8]) {
        if !self.is_cut.get() {
            let arrival = self.clock.get() + self.quality.delay + self.rng.u64(..=self.quality.jitter);
            self.outgoing.borrow_mut().push_back((arrival, bytes.into()));
        }
    }
}

impl Read for End {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut lane = self.incoming.borrow_mut();
        let (_, packet) = lane
            .front_mut()
            .filter(|packet| packet.0 <= self.clock.get())
            .ok_or(ErrorKind::WouldBlock)?;
        let count = packet.as_slice().read(buffer)?;
        packet.drain(..count);
        if count > 0 && packet.is_empty() {
            lane.pop_front();
        }
        Ok(count)
    }
}

impl Write for End {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = if self.quality.splits {
            self.rng.usize(..=2 * bytes.len()).min(bytes.len())
        } else {
            bytes.len()
        };
        if count == 0 {
            return Err(ErrorKind::WouldBlock.into());
        }
        self.post(&bytes[..count]);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for End {
    fn drop(&mut self) {
        self.post(&[]);
    }
}
