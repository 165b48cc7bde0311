//! The sockets and the clock under a network match. Nothing here blocks.

mod address;
mod machine;

pub use address::{Address, DEFAULT_PORT, Listen};

use super::job::Job;
use super::player::Player;
use crate::blocks::Setup;
use crate::blocks::net::{self, Fault, Guest, Host, Machine, Millis, OnEvent, Pipe, Room, Seat};
use crate::text::Text;
use std::net::{TcpListener, TcpStream};
use std::time::Instant;

/// On each poll, so that a hail of connections can neither hold the loop nor push a guest out before its hello.
const MOST_ACCEPTED: usize = 4;

/// This machine's part in a lobby and its matches. Dropping it hangs up and stops listening.
pub struct Session {
    role: Role,
    opened: Instant,
}

enum Role {
    Host(Host, Vec<TcpListener>),
    Connecting(Job<Result<TcpStream, Text>>, Vec<Seat>, Room),
    Guest(Guest),
}

/// A seat for a player, with this name if it is a human.
pub fn seat(player: &Player, name: &str) -> Seat {
    match player {
        Player::Cpu(level) => Seat::new(&format!("cpu:{level}"), false),
        _ => Seat::new(name, true),
    }
}

impl Session {
    /// Opens a lobby for at most `capacity` boards.
    pub fn host(listen: Listen, port: u16, setup: Setup, seats: Vec<Seat>, capacity: usize) -> Result<Session, Text> {
        let role = Role::Host(Host::new(setup, seats, capacity), listen.bind(port)?);
        Ok(Session { role, opened: Instant::now() })
    }

    pub fn join(address: Address, seats: Vec<Seat>) -> Session {
        let job = Job::spawn(move |stop| address.connect(stop));
        Session { role: Role::Connecting(job, seats, Room::default()), opened: Instant::now() }
    }

    pub fn now(&self) -> Millis {
        self.opened.elapsed().as_millis() as Millis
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
    pub fn whereabouts(&self) -> Option<(u16, Vec<String>)> {
        let Role::Host(_, listeners) = &self.role else { return None };
        let bound: Vec<_> = listeners.iter().filter_map(|listener| listener.local_addr().ok()).collect();
        let first = bound.first()?;
        let names = if first.ip().is_unspecified() {
            machine::names()
        } else {
            bound.iter().map(|address| address.ip().to_string()).collect()
        };
        Some((first.port(), names))
    }

    /// What a guest has sent, without the headers of TCP and IP.
    pub fn bytes_sent(&self) -> Option<u64> {
        if let Role::Guest(guest) = &self.role { Some(guest.bytes_sent()) } else { None }
    }

    /// For the host only, as is [`remove`](Session::remove).
    pub fn start(&mut self, seed: u64) {
        let now = self.now();
        if let Role::Host(host, _) = &mut self.role {
            host.start(seed, now);
        }
    }

    pub fn remove(&mut self, machine: Machine) {
        let now = self.now();
        if let Role::Host(host, _) = &mut self.role {
            host.remove(machine, Fault::Removed, now, &mut |_, _, _| {});
        }
    }

    /// Call it on every tick. An error is final, though a match may have ended before it.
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
    // Without `nodelay` the system holds small packets back, hoping for more.
    stream.set_nonblocking(true).and_then(|()| stream.set_nodelay(true)).map_err(Text::plain)?;
    Ok(Box::new(stream))
}
