//! Where to connect, with errors that a player can act on.

use super::confinement;
use super::job::Stop;
use crate::text::Text;
use crate::{join, tr};
use std::io::ErrorKind;
use std::net::{IpAddr, SocketAddr, TcpStream, ToSocketAddrs};
use std::time::Duration;

/// Below the ranges from which systems pick ports for outgoing connections.
pub const DEFAULT_PORT: u16 = 28765;
/// For each of a name's addresses.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(4);

/// A host to join.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    name: String,
    port: u16,
}

impl Address {
    /// Reads `NAME`, `NAME:PORT`, a bare IPv6 address or `[IPV6]:PORT`.
    pub fn parse(text: &str) -> Result<Address, Text> {
        let text = text.trim();
        let (name, port) = match text.rsplit_once(':') {
            Some((name, port)) if name.ends_with(']') || !name.contains(':') => (name, port.parse().unwrap_or(0)),
            _ => (text, DEFAULT_PORT),
        };
        let name = name
            .strip_prefix('[')
            .and_then(|name| name.strip_suffix(']'))
            .unwrap_or(name);
        if name.is_empty() || name.contains([' ', '/', '[', ']']) || port == 0 {
            return Err(tr!("An address is HOST or HOST:PORT, with a port from 1 to 65535"));
        }
        Ok(Address {
            name: name.into(),
            port,
        })
    }

    /// As [`parse`](Address::parse) reads it.
    pub fn to_text(&self) -> String {
        match self.port {
            DEFAULT_PORT => self.name.clone(),
            port if self.name.contains(':') => format!("[{}]:{port}", self.name),
            port => format!("{}:{port}", self.name),
        }
    }

    /// Looks the name up and tries each of its addresses. It blocks, so it runs as a job.
    pub fn connect(&self, stop: &Stop) -> Result<TcpStream, Text> {
        let is_loopback = self.name == "localhost" || self.name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        if confinement::is_confined() && !is_loopback {
            return Err(join!("{}: {}"; self.to_text(), tr!("this copy is confined to this computer")));
        }
        let refused = tr!("connection refused: nobody is hosting there");
        let mut cause = tr!("no computer has this name");
        for address in (self.name.as_str(), self.port).to_socket_addrs().unwrap_or_default() {
            cause = match TcpStream::connect_timeout(&address, CONNECT_TIMEOUT) {
                Ok(stream) => return Ok(stream),
                Err(_) if stop.is_requested() => break,
                // A refusal shows that the machine exists, so it is reported over any later error.
                Err(error) if error.kind() == ErrorKind::ConnectionRefused || cause == refused => refused.clone(),
                Err(error) if error.kind() == ErrorKind::TimedOut => {
                    tr!("no answer")
                }
                Err(error) => Text::plain(error),
            };
        }
        Err(join!("{}: {}"; self.to_text(), cause))
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Address {
        Address {
            name: address.ip().to_string(),
            port: address.port(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_people_type_them() {
        for (typed, name, port) in [
            (" localhost ", "localhost", DEFAULT_PORT),
            ("localhost:80", "localhost", 80),
            ("127.0.0.1:65535", "127.0.0.1", 65535),
            ("::1", "::1", DEFAULT_PORT),
            ("[::1]", "::1", DEFAULT_PORT),
            ("[::1]:7", "::1", 7),
        ] {
            let address = Address {
                name: name.into(),
                port,
            };
            assert_eq!(Address::parse(&address.to_text()).as_ref(), Ok(&address));
            assert_eq!(Address::parse(typed), Ok(address));
        }
        for typed in [
            "",
            ":7",
            "localhost:",
            "localhost:0",
            "localhost:65536",
            "[::1]:x",
            "[::1",
            "a b",
            "http://a",
        ] {
            assert!(Address::parse(typed).is_err(), "{typed}");
        }
    }
}
