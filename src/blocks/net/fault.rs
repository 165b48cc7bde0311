//! Why a connection ended. The words suit both of its ends.

use super::message::VERSION;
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
}

impl Fault {
    pub const ALL: [Fault; 14] = [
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
    ];

    pub fn text(self) -> Text {
        match self {
            Self::Closed => tr!("the connection was closed", "spojení bylo ukončeno", "spojenie bolo ukončené"),
            Self::Silent => tr!("the connection went silent", "spojení se odmlčelo", "spojenie sa odmlčalo"),
            Self::Stranger => {
                tr!("the other side is not Kostky", "na druhé straně nejsou Kostky", "na druhej strane nie sú Kostky")
            }
            Self::OtherVersion => tr!(
                "the other side has another protocol version (ours is {})",
                "druhá strana má jinou verzi protokolu (naše je {})",
                "druhá strana má inú verziu protokolu (naša je {})";
                VERSION
            ),
            Self::Full => tr!("there are not enough free seats", "není dost volných míst", "nie je dosť voľných miest"),
            Self::InProgress => tr!("a match is in progress", "právě probíhá zápas", "práve prebieha zápas"),
            Self::Removed => tr!("removed from the lobby", "vyřazení z čekárny", "vyradenie z čakárne"),
            Self::Garbled => tr!("a message made no sense", "zpráva nedávala smysl", "správa nedávala zmysel"),
            Self::Flood => tr!("too much data", "příliš mnoho dat", "príliš veľa dát"),
            Self::Illegal => tr!("a move broke the rules", "tah porušil pravidla", "ťah porušil pravidlá"),
            Self::Stalled => tr!("the game fell too far behind", "hra se příliš opozdila", "hra sa príliš oneskorila"),
            Self::TooFast => tr!("the game ran too fast", "hra běžela příliš rychle", "hra bežala príliš rýchlo"),
            Self::GarbageLeftOut => {
                tr!("garbage was left out", "trestné řady byly vynechány", "trestné riadky boli vynechané")
            }
            Self::Checksum => tr!(
                "the games differ (checksum mismatch)",
                "hry se rozešly (nesouhlasí kontrolní součet)",
                "hry sa rozišli (nesúhlasí kontrolný súčet)"
            ),
        }
    }
}
