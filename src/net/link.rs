//! One connection: messages in and out, with a bound on everything that a peer controls.

use super::fault::Fault;
use super::greeting::{GREETING, VERSION};
use super::message::{self, LENGTH_BYTES, Message};
use super::millis::Millis;
use std::io::{ErrorKind, Read, Write};

/// Carries bytes in order, and answers `WouldBlock` rather than wait.
pub trait Pipe: Read + Write {}

impl<T: Read + Write> Pipe for T {}

/// A peer is given up after this long without a byte, or without its first message.
pub const SILENCE: Millis = 4000;
const PING_AFTER: Millis = 500;
/// Counted against a peer for each message, so that very many tiny ones are a flood too.
const MESSAGE_COST: usize = 32;
/// More than this waits only for a peer that does not read.
const OUTBOX_LIMIT: usize = 2 << 20;
/// A longer pause earns no more allowance, so that the sum cannot overflow.
const LONGEST_REFILL: Millis = 60_000;

/// What a peer may send, in bytes.
pub struct Limits {
    message: usize,
    at_once: usize,
    per_milli: usize,
}

impl Limits {
    /// How long a peer takes to earn this many bytes.
    pub fn time_for(&self, bytes: usize) -> Millis {
        (bytes / self.per_milli) as Millis
    }
}

pub const FROM_GUEST: Limits = Limits {
    message: 16 << 10,
    at_once: 64 << 10,
    per_milli: 8,
};
/// The largest piece set takes 1.1 MiB, and the host passes on all that nine guests may send.
pub const FROM_HOST: Limits = Limits {
    message: 2 << 20,
    at_once: 4 << 20,
    per_milli: 128,
};

pub struct Link {
    pipe: Box<dyn Pipe>,
    limits: &'static Limits,
    inbox: Vec<u8>,
    /// The bytes of the inbox that are dealt with.
    taken: usize,
    outbox: Vec<u8>,
    greeted: bool,
    /// Reported once the messages that came before it are taken.
    broken: Option<Fault>,
    /// The bytes that the peer may still send; time refills it.
    allowance: usize,
    pub opened_at: Millis,
    read_at: Millis,
    heard_at: Millis,
    spoke_at: Millis,
    pub bytes_sent: u64,
}

impl Link {
    pub fn new(pipe: Box<dyn Pipe>, limits: &'static Limits, now: Millis) -> Link {
        let mut outbox = GREETING.to_vec();
        outbox.push(VERSION);
        Link {
            pipe,
            limits,
            inbox: Vec::new(),
            taken: 0,
            outbox,
            greeted: false,
            broken: None,
            allowance: limits.at_once,
            opened_at: now,
            read_at: now,
            heard_at: now,
            spoke_at: now,
            bytes_sent: 0,
        }
    }

    pub fn send(&mut self, message: &Message) {
        if self.outbox.len() < OUTBOX_LIMIT {
            self.outbox.extend_from_slice(&message.to_frame());
        } else {
            self.broken = Some(Fault::Stalled);
        }
    }

    /// Writes what the pipe takes now.
    pub fn flush(&mut self, now: Millis) {
        if self.outbox.is_empty() && now >= self.spoke_at + PING_AFTER {
            self.send(&Message::Ping);
        }
        // A failure is left for reading to find, after the messages that the peer sent before it.
        while !self.outbox.is_empty()
            && let Ok(written @ 1..) = self.pipe.write(&self.outbox)
        {
            self.outbox.drain(..written);
            self.bytes_sent += written as u64;
            self.spoke_at = now;
        }
    }

    /// Reads what has arrived, for [`next`](Link::next) to take apart.
    pub fn fill(&mut self, now: Millis) {
        let earned = (now - self.read_at).min(LONGEST_REFILL) as usize * self.limits.per_milli;
        self.inbox.drain(..std::mem::take(&mut self.taken));
        // What still waits in the inbox counts, so the inbox is bounded too.
        let room = self.limits.at_once.saturating_sub(self.inbox.len());
        self.allowance = room.min(self.allowance + earned);
        self.read_at = now;
        let mut buffer = [0; 4096];
        while self.broken.is_none() {
            self.broken = match self.pipe.read(&mut buffer).map_err(|error| error.kind()) {
                Ok(count @ 1..) => {
                    self.inbox.extend_from_slice(&buffer[..count]);
                    self.heard_at = now;
                    self.spend(count).err()
                }
                Err(ErrorKind::WouldBlock | ErrorKind::Interrupted) if now < self.heard_at + SILENCE => break,
                Err(ErrorKind::WouldBlock | ErrorKind::Interrupted) => Some(Fault::Silent),
                _ => Some(Fault::Closed),
            };
        }
    }

    /// The next whole message.
    pub fn next(&mut self) -> Result<Option<Message>, Fault> {
        if !self.greeted {
            self.take_greeting()?;
        }
        let rest = &self.inbox[self.taken..];
        if self.greeted
            && let Some(length) = message::frame_length(rest)
        {
            if length > self.limits.message {
                return Err(Fault::Flood);
            }
            if let Some(body) = rest[LENGTH_BYTES..].get(..length) {
                let message = Message::parse(body).ok_or(Fault::Garbled)?;
                self.taken += LENGTH_BYTES + length;
                self.spend(MESSAGE_COST)?;
                return Ok(Some(message));
            }
        }
        match self.broken {
            Some(fault) => Err(fault),
            None => Ok(None),
        }
    }

    /// Throws away what has arrived, and says whether more can come.
    pub fn discard(&mut self) -> bool {
        self.taken = self.inbox.len();
        self.broken.is_none()
    }

    fn take_greeting(&mut self) -> Result<(), Fault> {
        match self.inbox.strip_prefix(GREETING) {
            Some([VERSION, ..]) => {
                self.greeted = true;
                self.taken = GREETING.len() + 1;
            }
            Some([_, ..]) => return Err(Fault::OtherVersion),
            _ if GREETING.starts_with(&self.inbox) => {}
            _ => return Err(Fault::Stranger),
        }
        Ok(())
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Fault> {
        self.allowance = self.allowance.checked_sub(bytes).ok_or(Fault::Flood)?;
        Ok(())
    }
}
