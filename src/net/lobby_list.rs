//! The lobbies that have lately been heard, with bounds on what a flood of announcements can do.

use super::announcement::{ANNOUNCE_EVERY, Announcement};
use super::millis::Millis;
use std::net::{IpAddr, SocketAddr};

pub const MOST_LOBBIES: usize = 32;
/// So that one machine cannot fill the list.
pub const MOST_FROM_ONE_ADDRESS: usize = 8;
/// Two announcements in a row may be lost.
const FORGET_AFTER: Millis = 3 * ANNOUNCE_EVERY + ANNOUNCE_EVERY / 2;
/// A lobby's line changes no more often, however fast it announces.
const LEAST_INTERVAL: Millis = ANNOUNCE_EVERY / 2;

pub struct FoundLobby {
    /// Where it was heard from, which is the only address that an announcement can lead to.
    pub address: SocketAddr,
    pub announcement: Announcement,
    heard_at: Millis,
}

#[derive(Default)]
pub struct LobbyList(Vec<FoundLobby>);

impl LobbyList {
    /// In the order of finding, so that a new lobby never moves the one that a player is about to click.
    pub fn lobbies(&self) -> &[FoundLobby] {
        &self.0
    }

    /// Takes a datagram, and says whether the list has changed.
    pub fn hear(&mut self, datagram: &[u8], sender: IpAddr, now: Millis) -> bool {
        let Some(announcement) = Announcement::parse(datagram) else {
            return false;
        };
        let address = SocketAddr::new(sender, announcement.port);
        if let Some(known) = self.0.iter_mut().find(|known| known.address == address) {
            if now < known.heard_at + LEAST_INTERVAL {
                return false;
            }
            let has_changed = known.announcement != announcement;
            known.announcement = announcement;
            known.heard_at = now;
            return has_changed;
        }
        let is_second_route = self.0.iter().any(|known| known.announcement.id == announcement.id);
        let from_sender = self.0.iter().filter(|known| known.address.ip() == sender).count();
        if is_second_route || from_sender >= MOST_FROM_ONE_ADDRESS || self.0.len() >= MOST_LOBBIES {
            return false;
        }
        self.0.push(FoundLobby {
            address,
            announcement,
            heard_at: now,
        });
        true
    }

    /// Forgets the lobbies that have gone quiet, and says whether there were any.
    pub fn expire(&mut self, now: Millis) -> bool {
        let before = self.0.len();
        self.0.retain(|known| now < known.heard_at + FORGET_AFTER);
        self.0.len() < before
    }
}
