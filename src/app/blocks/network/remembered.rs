//! What the forms keep from one run to the next.

use crate::app::state::AppState;
use crate::os::address::DEFAULT_PORT;
use crate::record::{Reader, Writer};
use crate::text::ParseError;

const FILE: &str = "network.txt";

pub struct Remembered {
    /// The host last joined, or nothing.
    pub address: String,
    /// For hosting, as is `is_local`.
    pub port: u16,
    /// Only this machine may join.
    pub is_local: bool,
}

impl Remembered {
    pub fn load(state: &mut AppState) -> Remembered {
        let usual = Remembered {
            address: String::new(),
            port: DEFAULT_PORT,
            is_local: false,
        };
        state.store.load(FILE, Remembered::parse).unwrap_or(usual)
    }

    pub fn save(&self, state: &mut AppState) {
        let mut out = Writer::new("network");
        out.field("address", &self.address);
        out.field("port", &self.port);
        out.field("local", &u8::from(self.is_local));
        state.store.save(FILE, out.finish());
    }

    fn parse(text: &str) -> Result<Remembered, ParseError> {
        let mut reader = Reader::new(text, "network")?;
        let remembered = Remembered {
            address: reader.field("address")?.into(),
            port: reader.number("port", 0..=u16::MAX.into())? as u16,
            is_local: reader.number("local", 0..=1)? == 1,
        };
        reader.finish()?;
        Ok(remembered)
    }
}
