//! Finds the lobbies on this machine and its network, by listening alone.

use crate::net::Millis;
use crate::net::announcement::{self, ANNOUNCE_EVERY};
use crate::net::lobby_list::{FoundLobby, LobbyList};
use crate::os::broadcast::Receiver;
use crate::os::clock;
use crate::os::interfaces::{self, Subnet};
use crate::text::Text;

/// Datagrams read on each poll. The system drops the rest of a flood.
const MOST_READ: usize = 64;

/// Dropping it stops listening.
pub struct Finder {
    receiver: Receiver,
    list: LobbyList,
    subnets: Vec<Subnet>,
    subnets_due_at: Millis,
}

impl Finder {
    /// An error still leaves joining by address.
    pub fn open() -> Result<Finder, Text> {
        Ok(Finder {
            receiver: Receiver::open()?,
            list: LobbyList::default(),
            subnets: Vec::new(),
            subnets_due_at: 0,
        })
    }

    /// To join one, pass `lobby.address.into()` to [`Session::join`](super::network::Session::join).
    pub fn lobbies(&self) -> &[FoundLobby] {
        self.list.lobbies()
    }

    /// Call it on every tick. It never blocks, and says whether the list has changed.
    pub fn poll(&mut self) -> bool {
        let now = clock::millis();
        if now >= self.subnets_due_at {
            self.subnets = interfaces::subnets();
            self.subnets_due_at = now + ANNOUNCE_EVERY;
        }
        let mut has_changed = false;
        // One byte more shows a datagram that is too long.
        let mut buffer = [0; announcement::SIZE_LIMIT + 1];
        for _ in 0..MOST_READ {
            let Some((datagram, sender)) = self.receiver.receive(&mut buffer) else {
                break;
            };
            if interfaces::is_nearby(sender, &self.subnets) {
                has_changed |= self.list.hear(datagram, sender, now);
            }
        }
        self.list.expire(now) || has_changed
    }
}
