//! The sockets and the clock under a network match. Nothing here blocks.

use super::player::Player;
use crate::blocks::Setup;
use crate::net::announcement::{ANNOUNCE_EVERY, Announcement};
use crate::net::{self, Fault, Guest, Host, Machine, Millis, OnEvent, Pipe, Room, Seat};
use crate::os::address::Address;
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
    Host(Host, Entrance),
    Connecting(Job<Result<TcpStream, Text>>, Vec<Seat>, Room),
    Guest(Guest),
}

/// The seats of this machine's players. The first human gets the name; others are known by their boards.
pub fn seats(players: &[Player], mut name: &str) -> Vec<Seat> {
    let seat = |player: &Player| match player {
        Player::Human => Seat::new(std::mem::take(&mut name), true),
        _ => Seat::new(&player.word(), false),
    };
    players.iter().map(seat).collect()
}

impl Session {
    /// Opens a lobby for at most `capacity` boards, on what `Listen::bind` gave.
    pub fn host(listener: Listener, setup: Setup, seats: Vec<Seat>, capacity: usize) -> Session {
        let entrance = Entrance::new(listener, &seats);
        Session {
            role: Role::Host(Host::new(setup, seats, capacity), entrance),
            opened: clock::millis(),
        }
    }

    pub fn join(address: Address, seats: Vec<Seat>) -> Session {
        let job = Job::spawn(move |stop| address.connect(stop));
        Session {
            role: Role::Connecting(job, seats, Room::default()),
            opened: clock::millis(),
        }
    }

    pub fn now(&self) -> Millis {
        clock::millis() - self.opened
    }

    pub fn room(&self) -> &Room {
        match &self.role {
            Role::Host(Host { room, .. }, _) | Role::Connecting(.., room) | Role::Guest(Guest { room, .. }) => room,
        }
    }

    pub fn room_mut(&mut self) -> &mut Room {
        match &mut self.role {
            Role::Host(Host { room, .. }, _) | Role::Connecting(.., room) | Role::Guest(Guest { room, .. }) => room,
        }
    }

    /// Only a host has one: it knows the port, the names that lead to it, and who can join.
    pub fn listener(&self) -> Option<&Listener> {
        match &self.role {
            Role::Host(_, entrance) => Some(&entrance.listener),
            _ => None,
        }
    }

    /// The last peer that was turned away for being outside the local network, once. The host may want to know.
    pub fn take_refused(&mut self) -> Option<IpAddr> {
        match &mut self.role {
            Role::Host(_, entrance) => entrance.refused.take(),
            _ => None,
        }
    }

    /// What a guest has sent, without the headers of TCP and IP.
    pub fn bytes_sent(&self) -> Option<u64> {
        if let Role::Guest(guest) = &self.role {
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
            let seed = match &host.room.setup {
                Some(setup) if is_first_match => setup.seed,
                _ => fastrand::u64(..),
            };
            host.start(seed, now);
        }
    }

    pub fn remove(&mut self, machine: Machine) {
        let now = self.now();
        if let Role::Host(host, _) = &mut self.role {
            host.remove(machine, Fault::Removed, now, &mut |_, _, _| {});
        }
    }

    /// Call it on every tick. An error is final.
    pub fn poll(&mut self, on_event: OnEvent) -> Result<(), Text> {
        let now = self.now();
        match &mut self.role {
            Role::Host(host, entrance) => {
                entrance.admit(host, now);
                host.poll(now, on_event);
                entrance.announce(host, now);
            }
            Role::Connecting(job, seats, _) => {
                let Some(stream) = job.poll() else { return Ok(()) };
                let pipe = stream.and_then(pipe).map_err(net::cannot_join)?;
                self.role = Role::Guest(Guest::new(pipe, std::mem::take(seats), now));
                return self.poll(on_event);
            }
            Role::Guest(guest) => guest.poll(now, on_event)?,
        }
        Ok(())
    }
}

/// How guests find a host and get in.
struct Entrance {
    listener: Listener,
    announcement: Announcement,
    announce_at: Millis,
    refused: Option<IpAddr>,
}

impl Entrance {
    /// The lobby goes by the first human's name, or else by the computer's.
    fn new(listener: Listener, seats: &[Seat]) -> Entrance {
        let named = seats.iter().find(|seat| seat.is_human && !seat.name().is_empty());
        Entrance {
            announcement: Announcement {
                port: listener.port(),
                id: fastrand::u32(..),
                host: named.map_or_else(interfaces::computer_name, |seat| seat.name().into()),
                details: None,
            },
            listener,
            announce_at: 0,
            refused: None,
        }
    }

    fn admit(&mut self, host: &mut Host, now: Millis) {
        for (stream, peer) in self.listener.accept() {
            let Ok(pipe) = pipe(stream) else { continue };
            if self.listener.allows(peer) {
                host.admit(pipe, now);
            } else {
                host.refuse(pipe, Fault::NotNearby, now);
                self.refused = Some(peer);
            }
        }
    }

    fn announce(&mut self, host: &Host, now: Millis) {
        if now >= self.announce_at {
            self.announce_at = now + ANNOUNCE_EVERY;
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
