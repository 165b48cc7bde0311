//! Where to listen and where to connect, with errors that a player can act on.

use super::job::Stop;
use crate::text::Text;
use crate::{join, tr};
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::time::Duration;

/// Below the ranges from which systems pick ports for outgoing connections.
pub const DEFAULT_PORT: u16 = 28765;
/// For each of a name's addresses.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listen {
    Everywhere,
    ThisMachine,
    On(IpAddr),
}

impl Listen {
    /// Reads `localhost` or an IP address.
    pub fn parse(text: &str) -> Option<Listen> {
        match text {
            "localhost" => Some(Listen::ThisMachine),
            _ => text.trim_matches(['[', ']']).parse().ok().map(Listen::On),
        }
    }

    /// Port 0 is any free one.
    pub fn bind(self, mut port: u16) -> Result<Vec<TcpListener>, Text> {
        let ips: &[IpAddr] = match self {
            Listen::Everywhere => &[Ipv6Addr::UNSPECIFIED.into(), Ipv4Addr::UNSPECIFIED.into()],
            Listen::ThisMachine => &[Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()],
            Listen::On(ip) => &[ip],
        };
        let mut listeners = Vec::new();
        let mut cause = Text::default();
        for &ip in ips {
            let bound = TcpListener::bind(SocketAddr::new(ip, port)).and_then(|listener| {
                listener.set_nonblocking(true)?;
                port = listener.local_addr()?.port();
                Ok(listener)
            });
            match bound {
                Ok(listener) => listeners.push(listener),
                // On Unix, our own IPv6 socket for every address has taken IPv4 too.
                Err(_) if cfg!(unix) && self == Listen::Everywhere && !listeners.is_empty() => {}
                Err(error) if error.kind() == ErrorKind::AddrInUse => {
                    cause = tr!("the port is already in use");
                    listeners.clear();
                    break;
                }
                // A machine without IPv6 still hosts on IPv4.
                Err(error) => cause = Text::plain(error),
            }
        }
        if listeners.is_empty() {
            return Err(tr!("Cannot host on port {}: {}";
                port, cause
            ));
        }
        Ok(listeners)
    }
}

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
