//! What a lobby says about itself once a second. Anybody may have sent it, so none of it is trusted.
//!
//! Every version starts it alike: the [greeting](super::greeting) and version, the TCP port in two
//! bytes, the lobby's id in four, and the host's name. So another version's lobby can still be listed.

use super::fault::Fault;
use super::fields::{Fields, put, put_name};
use super::five_log::FiveSetup;
use super::greeting::{GREETING, VERSION};
use super::lobby_seat::plain_name;
use super::millis::Millis;
use crate::blocks::RuleSet;
use crate::blocks::versus::MAX_BOARDS;

pub const ANNOUNCE_EVERY: Millis = 1000;
/// In bytes. No later version may send more.
pub const SIZE_LIMIT: usize = 128;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Announcement {
    pub port: u16,
    /// Random. It tells that a lobby heard by two routes is one.
    pub id: u32,
    /// The hosting player's name or the computer's, as short plain text.
    pub host: String,
    /// `None` from another version.
    pub details: Option<Details>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Details {
    pub free_seats: u8,
    pub is_playing: bool,
    /// A seat is kept for a guest who has dropped out, and who gets it back by joining.
    pub awaits_return: bool,
    pub game: GameSummary,
}

/// Enough of a setup to choose a lobby by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameSummary {
    Blocks(RuleSet),
    Five(FiveSetup),
}

impl Announcement {
    /// Why joining would be refused now.
    pub fn obstacle(&self) -> Option<Fault> {
        match self.details {
            None => Some(Fault::OtherVersion),
            Some(details) if details.awaits_return => None,
            Some(details) if details.is_playing => Some(Fault::InProgress),
            Some(details) if details.free_seats == 0 => Some(Fault::Full),
            Some(_) => None,
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = GREETING.to_vec();
        out.push(VERSION);
        put(&mut out, &self.port.to_be_bytes());
        put(&mut out, &self.id.to_be_bytes());
        put_name(&mut out, &plain_name(&self.host));
        if let Some(details) = self.details {
            put(
                &mut out,
                &[
                    details.free_seats,
                    details.is_playing.into(),
                    details.awaits_return.into(),
                ],
            );
            match details.game {
                GameSummary::Blocks(set) => put(&mut out, &[b'B', set as u8]),
                GameSummary::Five(setup) => {
                    out.push(b'F');
                    setup.write(&mut out);
                }
            }
        }
        out
    }

    pub fn parse(bytes: &[u8]) -> Option<Announcement> {
        let mut fields = Fields(bytes.strip_prefix(GREETING)?);
        let version = fields.byte()?;
        let announcement = Announcement {
            port: fields.number(size_of::<u16>())? as u16,
            id: fields.u32()?,
            host: plain_name(fields.name()?),
            details: if version == VERSION {
                Some(Details::read(fields)?)
            } else {
                None
            },
        };
        (bytes.len() <= SIZE_LIMIT && announcement.port != 0).then_some(announcement)
    }
}

impl Details {
    fn read(mut fields: Fields) -> Option<Details> {
        let details = Details {
            free_seats: fields.byte()?,
            is_playing: fields.one_of(&[false, true])?,
            awaits_return: fields.one_of(&[false, true])?,
            game: match fields.byte()? {
                b'B' => GameSummary::Blocks(fields.one_of(&RuleSet::ALL)?),
                b'F' => GameSummary::Five(FiveSetup::read(&mut fields)?),
                _ => return None,
            },
        };
        (fields.0.is_empty() && usize::from(details.free_seats) < MAX_BOARDS).then_some(details)
    }
}
