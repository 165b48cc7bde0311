//! Where a host listens, and whom it lets in.

use super::{confinement, interfaces};
use crate::text::Text;
use crate::tr;
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};

/// Connections accepted from each socket at a time. With no limit, a flood of them could hold
/// up the loop, or push a real guest out before it has sent its first message.
const MOST_ACCEPTED: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listen {
    ThisMachine,
    /// The default: on every address, but only for peers that are [nearby](interfaces::is_nearby).
    LocalNetwork,
    /// On every address, for any peer.
    Anywhere,
    /// On this address, for any peer.
    On(IpAddr),
}

impl Listen {
    /// Reads `localhost`, `anywhere` or an IP address.
    pub fn parse(text: &str) -> Option<Listen> {
        match text.trim_matches(['[', ']']) {
            "localhost" => Some(Listen::ThisMachine),
            "anywhere" | "::" => Some(Listen::Anywhere),
            address => address.parse().ok().map(Listen::On),
        }
    }

    pub fn is_loopback(self) -> bool {
        self == Listen::ThisMachine || matches!(self, Listen::On(ip) if ip.is_loopback())
    }

    /// Says who can join, as a sentence for the lobby.
    pub fn who_can_join(self) -> Text {
        match self {
            _ if self.is_loopback() => tr!("Only this computer can join."),
            Listen::LocalNetwork => tr!("Only the local network can join."),
            _ => tr!("Anyone who can reach this computer can join."),
        }
    }

    /// Port 0 is any free one.
    pub fn bind(mut self, mut port: u16) -> Result<Listener, Text> {
        if confinement::is_confined() && !self.is_loopback() {
            self = Listen::ThisMachine;
        }
        let is_on_every_address = matches!(self, Listen::LocalNetwork | Listen::Anywhere);
        let ips: &[IpAddr] = match self {
            Listen::ThisMachine => &[Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()],
            Listen::On(ip) => &[ip],
            _ => &[Ipv6Addr::UNSPECIFIED.into(), Ipv4Addr::UNSPECIFIED.into()],
        };
        let mut sockets = Vec::new();
        let mut cause = Text::default();
        for &ip in ips {
            let bound = TcpListener::bind(SocketAddr::new(ip, port)).and_then(|socket| {
                socket.set_nonblocking(true)?;
                port = socket.local_addr()?.port();
                Ok(socket)
            });
            match bound {
                Ok(socket) => sockets.push(socket),
                // On Unix, our own IPv6 socket for every address has taken IPv4 too.
                Err(_) if cfg!(unix) && is_on_every_address && !sockets.is_empty() => {}
                Err(error) if error.kind() == ErrorKind::AddrInUse => {
                    cause = tr!("the port is already in use");
                    sockets.clear();
                    break;
                }
                // A machine without IPv6 still hosts on IPv4.
                Err(error) => cause = Text::plain(error),
            }
        }
        if sockets.is_empty() {
            return Err(tr!("Cannot host on port {}: {}"; port, cause));
        }
        Ok(Listener {
            sockets,
            listen: self,
            port,
        })
    }
}

/// An open port. Nothing here blocks.
pub struct Listener {
    sockets: Vec<TcpListener>,
    listen: Listen,
    port: u16,
}

impl Listener {
    pub fn listen(&self) -> Listen {
        self.listen
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// The names and addresses that lead here.
    pub fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for address in self.sockets.iter().flat_map(TcpListener::local_addr) {
            if address.ip().is_unspecified() {
                return interfaces::names();
            }
            names.push(address.ip().to_string());
        }
        names
    }

    /// Some of the connections that wait, each with its peer. Ask [`allows`](Listener::allows) about each.
    pub fn accept(&self) -> Vec<(TcpStream, IpAddr)> {
        let mut accepted = Vec::new();
        for socket in &self.sockets {
            for _ in 0..MOST_ACCEPTED {
                let Ok((stream, peer)) = socket.accept() else { break };
                accepted.push((stream, peer.ip().to_canonical()));
            }
        }
        accepted
    }

    /// The subnets are asked for each time, since a laptop may change networks with its lobby open.
    pub fn allows(&self, peer: IpAddr) -> bool {
        self.listen != Listen::LocalNetwork || interfaces::is_nearby(peer, &interfaces::subnets())
    }
}

#[test]
fn a_test_listens_only_on_loopback_whatever_it_asks_for() {
    assert!(confinement::is_confined());
    for listen in [
        Listen::LocalNetwork,
        Listen::Anywhere,
        Listen::On(Ipv4Addr::UNSPECIFIED.into()),
    ] {
        let listener = listen.bind(0).unwrap();
        assert_eq!(listener.listen(), Listen::ThisMachine);
        assert!(
            listener
                .sockets
                .iter()
                .all(|socket| socket.local_addr().unwrap().ip().is_loopback())
        );
    }
}
