//! The sockets and the clock under a network match of either game. Nothing here blocks.
//!
//! A screen makes a [`Session`], polls it on every tick, and shows its [`Room`]. It plays through the room's
//! round: [`Room::blocks_mut`] or [`Room::five_in_play`]. [`Finder`](super::finder::Finder) lists lobbies to join.

use super::player::Player;
use super::reconnector::{HostIsGone, Reconnector};
use crate::blocks::terms::Handicap;
use crate::net::announcement::{ANNOUNCE_EVERY, Announcement};
use crate::net::{self, Fault, Guest, Host, LobbySeat, Machine, Millis, OnEvent, Pipe, Room};
use crate::os::address::Address;
use crate::os::interfaces::Subnet;
use crate::os::job::Job;
use crate::os::listener::Listener;
use crate::os::{broadcast, clock, interfaces};
use crate::text::Text;
use std::net::{IpAddr, TcpStream};

/// This machine's part in a lobby and its matches. Dropping it hangs up and stops listening.
pub struct Session {
    role: Role,
    opened: Millis,
}

enum Role {
    Host(Host, Acceptor),
    Connecting(Job<Result<TcpStream, Text>>, Vec<LobbySeat>, Room),
    Guest(Guest, Reconnector),
}

/// The seats of this machine's players, with their `handicaps` in the same order.
/// The first human gets the name; others are known by their boards.
pub fn seats(players: &[Player], mut name: &str, handicaps: &[Handicap]) -> Vec<LobbySeat> {
    let mut seats = Vec::new();
    for (index, player) in players.iter().enumerate() {
        let mut seat = match player {
            Player::Human => LobbySeat::new(std::mem::take(&mut name), true),
            _ => LobbySeat::new(&player.word(), false),
        };
        seat.handicap = handicaps.get(index).copied().unwrap_or_default();
        seats.push(seat);
    }
    seats
}

impl Session {
    /// Opens a lobby on what `Listen::bind` gave, and announces it as far as it can be joined.
    pub fn host(listener: Listener, host: Host) -> Session {
        let acceptor = Acceptor::new(listener, &host.room.seats);
        Session {
            role: Role::Host(host, acceptor),
            opened: clock::millis(),
        }
    }

    /// The host chooses the game. A guest who has dropped out of five in a row gets its seat back this way too.
    pub fn join(address: Address, seats: Vec<LobbySeat>) -> Session {
        let job = Job::spawn(move |stop| address.connect(stop));
        Session {
            role: Role::Connecting(job, seats, Room::default()),
            opened: clock::millis(),
        }
    }

    /// For changing the rules, the wins played for and the handicaps. `None` on a guest.
    pub fn host_mut(&mut self) -> Option<&mut Host> {
        match &mut self.role {
            Role::Host(host, _) => Some(host),
            _ => None,
        }
    }

    pub fn now(&self) -> Millis {
        clock::millis() - self.opened
    }

    pub fn room(&self) -> &Room {
        match &self.role {
            Role::Host(Host { room, .. }, _) | Role::Connecting(.., room) | Role::Guest(Guest { room, .. }, _) => room,
        }
    }

    pub fn room_mut(&mut self) -> &mut Room {
        match &mut self.role {
            Role::Host(Host { room, .. }, _) | Role::Connecting(.., room) | Role::Guest(Guest { room, .. }, _) => room,
        }
    }

    /// Only a host has one: it knows the port, the names that lead to it, and who can join.
    pub fn listener(&self) -> Option<&Listener> {
        match &self.role {
            Role::Host(_, acceptor) => Some(&acceptor.listener),
            _ => None,
        }
    }

    /// The last peer that was turned away for being outside the local network, once. The host may want to know.
    pub fn take_refused(&mut self) -> Option<IpAddr> {
        match &mut self.role {
            Role::Host(_, acceptor) => acceptor.refused.take(),
            _ => None,
        }
    }

    /// What a guest has sent, without the headers of TCP and IP.
    pub fn bytes_sent(&self) -> Option<u64> {
        if let Role::Guest(guest, _) = &self.role {
            Some(guest.bytes_sent())
        } else {
            None
        }
    }

    /// For the host only, as is [`remove`](Session::remove). The first match has the setup's seed.
    pub fn start(&mut self) {
        let now = self.now();
        if let Role::Host(host, _) = &mut self.role {
            let is_first_match = host.room.round.is_none();
            let seed = match host.room.blocks_setup() {
                Some(setup) if is_first_match => setup.seed,
                _ => fastrand::u64(..),
            };
            host.start(seed, now);
        }
    }

    /// Sends a guest away, or stops waiting for one who has dropped out.
    pub fn remove(&mut self, machine: Machine) {
        let now = self.now();
        if let Role::Host(host, _) = &mut self.role {
            host.remove(machine, Fault::Removed, now, &mut |_, _, _| {});
        }
    }

    /// For a guest who leaves a match for good. Drop the session after it.
    pub fn give_up(&mut self) {
        let now = self.now();
        if let Role::Guest(guest, _) = &mut self.role {
            guest.give_up(now);
        }
    }

    /// Call it on every tick. An error is final.
    pub fn poll(&mut self, on_event: OnEvent) -> Result<(), Text> {
        let now = self.now();
        match &mut self.role {
            Role::Host(host, acceptor) => {
                acceptor.admit(host, now);
                host.poll(now, on_event);
                acceptor.announce(host, now);
            }
            Role::Connecting(job, seats, _) => {
                let Some(stream) = job.poll() else { return Ok(()) };
                let stream = stream.map_err(net::cannot_join)?;
                // Without an address, the connection has already broken.
                let host = stream.peer_addr().map_err(|_| net::cannot_join(Fault::Closed.text()))?;
                let pipe = pipe(stream).map_err(net::cannot_join)?;
                self.role = Role::Guest(Guest::new(pipe, std::mem::take(seats), now), Reconnector::to(host));
                return self.poll(on_event);
            }
            Role::Guest(guest, reconnector) => {
                if guest.needs_connection() {
                    let stream = reconnector
                        .poll(now)
                        .map_err(|HostIsGone| net::lost_the_host(Fault::Closed))?;
                    if let Some(Ok(pipe)) = stream.map(pipe) {
                        guest.reconnect(pipe, now);
                    }
                }
                guest.poll(now, on_event)?;
            }
        }
        Ok(())
    }
}

impl Drop for Session {
    /// A last act, such as resigning, still goes out.
    fn drop(&mut self) {
        let now = self.now();
        match &mut self.role {
            Role::Host(host, _) => host.close(now),
            Role::Guest(guest, _) => guest.close(now),
            Role::Connecting(..) => {}
        }
    }
}

/// How guests find a host and get in.
struct Acceptor {
    listener: Listener,
    announcement: Announcement,
    announce_at: Millis,
    refused: Option<IpAddr>,
    /// As of the last announcement.
    subnets: Vec<Subnet>,
}

impl Acceptor {
    /// The lobby goes by the first human's name, or else by the computer's.
    fn new(listener: Listener, seats: &[LobbySeat]) -> Acceptor {
        let named = seats.iter().find(|seat| seat.is_human && !seat.name().is_empty());
        Acceptor {
            announcement: Announcement {
                port: listener.port(),
                id: fastrand::u32(..),
                host: named.map_or_else(interfaces::computer_name, |seat| seat.name().into()),
                details: None,
            },
            listener,
            announce_at: 0,
            refused: None,
            subnets: Vec::new(),
        }
    }

    fn admit(&mut self, host: &mut Host, now: Millis) {
        for (stream, peer) in self.listener.accept() {
            let Ok(pipe) = pipe(stream) else { continue };
            if self.listener.allows(peer) {
                host.admit(pipe, peer, now);
            } else {
                host.refuse(pipe, peer, Fault::NotNearby, now);
                self.refused = Some(peer);
            }
        }
    }

    fn announce(&mut self, host: &mut Host, now: Millis) {
        if now >= self.announce_at {
            self.announce_at = now + ANNOUNCE_EVERY;
            let before = std::mem::replace(&mut self.subnets, interfaces::subnets());
            if before.iter().any(|subnet| !self.subnets.contains(subnet)) {
                host.note_outage(now);
            }
            self.announcement.details = host.details();
            broadcast::send(self.listener.listen(), &self.announcement.to_bytes());
        }
    }
}

fn pipe(stream: TcpStream) -> Result<Box<dyn Pipe>, Text> {
    stream.set_nonblocking(true).map_err(Text::plain)?;
    // Without `nodelay` the system holds small packets back, hoping for more.
    stream.set_nodelay(true).map_err(Text::plain)?;
    Ok(Box::new(stream))
}
