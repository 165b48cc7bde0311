//! The sockets and the clock under a network match. Nothing here blocks.

use super::player::Player;
use crate::blocks::Setup;
use crate::net::{self, Fault, Guest, Host, Machine, Millis, OnEvent, Pipe, Room, Seat};
use crate::os::address::Address;
use crate::os::job::Job;
use crate::os::{clock, interfaces};
use crate::text::Text;
use std::net::{TcpListener, TcpStream};

/// Connections accepted on each poll. With no limit, a flood of them could hold
/// up the loop, or push a real guest out before it has sent its first message.
const MOST_ACCEPTED: usize = 4;

/// This machine's part in a lobby and its matches. Dropping it hangs up and stops listening.
pub struct Session {
    role: Role,
    opened: Millis,
}

enum Role {
    Host(Host, Vec<TcpListener>),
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
    pub fn host(listeners: Vec<TcpListener>, setup: Setup, seats: Vec<Seat>, capacity: usize) -> Session {
        Session {
            role: Role::Host(Host::new(setup, seats, capacity), listeners),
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

    /// The port on which this machine hosts, and the names and addresses that lead to it.
    pub fn whereabouts(&self) -> Option<(u16, String)> {
        let Role::Host(_, listeners) = &self.role else {
            return None;
        };
        let bound: Vec<_> = listeners
            .iter()
            .filter_map(|listener| listener.local_addr().ok())
            .collect();
        let first = bound.first()?;
        let names = if first.ip().is_unspecified() {
            interfaces::names()
        } else {
            bound.iter().map(|address| address.ip().to_string()).collect()
        };
        Some((first.port(), names.join(", ")))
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
            Role::Host(host, listeners) => {
                for listener in listeners {
                    for stream in listener.incoming().take(MOST_ACCEPTED).map_while(Result::ok) {
                        if let Ok(pipe) = pipe(stream) {
                            host.admit(pipe, now);
                        }
                    }
                }
                host.poll(now, on_event);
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

fn pipe(stream: TcpStream) -> Result<Box<dyn Pipe>, Text> {
    stream.set_nonblocking(true).map_err(Text::plain)?;
    // Without `nodelay` the system holds small packets back, hoping for more.
    stream.set_nodelay(true).map_err(Text::plain)?;
    Ok(Box::new(stream))
}
