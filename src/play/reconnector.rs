//! A guest's attempts to connect again, after it has dropped out of a game that waits for it.

use crate::net::Millis;
use crate::os::job::Job;
use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

const RETRY_EVERY: Millis = 1000;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Reconnector {
    /// The very address that worked, since the host knows a guest by where it comes from.
    host: SocketAddr,
    attempt: Option<Job<io::Result<TcpStream>>>,
    next_attempt_at: Millis,
}

/// Nothing listens there any more.
pub struct HostIsGone;

impl Reconnector {
    pub fn to(host: SocketAddr) -> Reconnector {
        Reconnector {
            host,
            attempt: None,
            next_attempt_at: 0,
        }
    }

    /// Call it on every tick while a connection is wanted.
    pub fn poll(&mut self, now: Millis) -> Result<Option<TcpStream>, HostIsGone> {
        if self.attempt.is_none() && now >= self.next_attempt_at {
            let host = self.host;
            self.attempt = Some(Job::spawn(move |_| TcpStream::connect_timeout(&host, CONNECT_TIMEOUT)));
            self.next_attempt_at = now + RETRY_EVERY;
        }
        let Some(connected) = self.attempt.as_mut().and_then(Job::poll) else {
            return Ok(None);
        };
        self.attempt = None;
        match connected {
            Err(error) if error.kind() == ErrorKind::ConnectionRefused => Err(HostIsGone),
            connected => Ok(connected.ok()),
        }
    }
}
