//! Why a connection ended. The words suit both of its ends.

use super::greeting::VERSION;
use crate::text::Text;
use crate::tr;

/// Its number is what goes over the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Closed,
    Silent,
    Stranger,
    OtherVersion,
    Full,
    InProgress,
    Removed,
    Garbled,
    Flood,
    Illegal,
    Stalled,
    TooFast,
    GarbageLeftOut,
    Checksum,
    Frozen,
    NotNearby,
    TooLate,
    GaveUp,
}

impl Fault {
    pub const ALL: [Fault; 18] = [
        Self::Closed,
        Self::Silent,
        Self::Stranger,
        Self::OtherVersion,
        Self::Full,
        Self::InProgress,
        Self::Removed,
        Self::Garbled,
        Self::Flood,
        Self::Illegal,
        Self::Stalled,
        Self::TooFast,
        Self::GarbageLeftOut,
        Self::Checksum,
        Self::Frozen,
        Self::NotNearby,
        Self::TooLate,
        Self::GaveUp,
    ];

    /// Nobody has done anything wrong.
    pub fn is_lost_connection(self) -> bool {
        matches!(self, Self::Closed | Self::Silent)
    }

    pub fn text(self) -> Text {
        match self {
            Self::Closed => tr!("the connection was closed"),
            Self::Silent => tr!("the connection went silent"),
            Self::Stranger => {
                tr!("the other side is not Kostky")
            }
            Self::OtherVersion => tr!("the other side has another protocol version (ours is {})";
                VERSION
            ),
            Self::Full => tr!("there are not enough free seats"),
            Self::InProgress => tr!("a match is in progress"),
            Self::Removed => tr!("removed from the lobby"),
            Self::Garbled => tr!("a message made no sense"),
            Self::Flood => tr!("too much data"),
            Self::Illegal => tr!("a move broke the rules"),
            Self::Stalled => tr!("the game fell too far behind"),
            Self::TooFast => tr!("the game ran too fast"),
            Self::GarbageLeftOut => {
                tr!("garbage was left out")
            }
            Self::Checksum => tr!("the games differ (checksum mismatch)"),
            Self::NotNearby => tr!("the host takes only its local network, unless it is started with --listen"),
            Self::TooLate => tr!("the game has ended in the meantime"),
            Self::GaveUp => tr!("the match was given up"),
            Self::Frozen => tr!("this computer froze or slept for too long"),
        }
    }
}
