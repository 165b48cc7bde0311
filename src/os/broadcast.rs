//! Datagrams to whoever listens on this machine or its subnets, over IPv4. Nothing here blocks.

use super::listener::Listen;
use super::{confinement, interfaces};
use crate::text::Text;
use crate::tr;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket};
use std::ops::Range;

/// Each receiver takes one of these UDP ports, and a datagram goes to all of them. Systems differ
/// in how programs may share one port, and on loopback most give a datagram to only one of them.
pub const PORTS: Range<u16> = 28765..28773;

/// Sends a datagram as far as a lobby that listens like this can be reached, and no further.
/// A failure is not reported: the lobby can still be joined by its address.
pub fn send(listen: Listen, datagram: &[u8]) {
    let only = match listen {
        Listen::On(ip) if !ip.is_unspecified() => Some(ip),
        _ => None,
    };
    match only {
        None => send_from(Ipv4Addr::LOCALHOST.into(), Ipv4Addr::LOCALHOST, datagram),
        Some(ip) if ip.is_ipv4() && ip.is_loopback() => send_from(ip, Ipv4Addr::LOCALHOST, datagram),
        Some(_) => {}
    }
    if listen.is_loopback() || confinement::is_confined() {
        return;
    }
    for subnet in interfaces::subnets() {
        if let Some(everyone) = subnet.broadcast()
            && only.is_none_or(|ip| ip == subnet.address)
        {
            send_from(subnet.address, everyone, datagram);
        }
    }
}

/// The receivers join the address that a datagram comes from, so it must be one on which the lobby listens.
fn send_from(from: IpAddr, to: Ipv4Addr, datagram: &[u8]) {
    if let Ok(socket) = open(from, 0)
        && socket.set_broadcast(true).is_ok()
    {
        for port in PORTS {
            let _ = socket.send_to(datagram, SocketAddr::new(to.into(), port));
        }
    }
}

fn open(ip: IpAddr, port: u16) -> std::io::Result<UdpSocket> {
    let socket = UdpSocket::bind(SocketAddr::new(ip, port))?;
    socket.set_nonblocking(true)?;
    Ok(socket)
}

/// Only listens, and never sends.
pub struct Receiver(UdpSocket);

impl Receiver {
    pub fn open() -> Result<Receiver, Text> {
        let ip = if confinement::is_confined() {
            Ipv4Addr::LOCALHOST
        } else {
            Ipv4Addr::UNSPECIFIED
        };
        let mut cause = Text::default();
        for port in PORTS {
            match open(ip.into(), port) {
                Ok(socket) => return Ok(Receiver(socket)),
                Err(error) => cause = Text::plain(error),
            }
        }
        Err(tr!("Cannot look for games on UDP ports {} to {}: {}"; PORTS.start, PORTS.end - 1, cause))
    }

    /// The next datagram, cut to the buffer's size, and its sender.
    pub fn receive<'a>(&self, buffer: &'a mut [u8]) -> Option<(&'a [u8], IpAddr)> {
        let (length, sender) = self.0.recv_from(buffer).ok()?;
        Some((&buffer[..length], sender.ip()))
    }
}
