//! What the forms keep from one run to the next.

use crate::app::state::AppState;
use crate::os::address::DEFAULT_PORT;
use crate::os::folder::Folder;
use crate::record::{Reader, Writer};
use crate::text::ParseError;

const FILE: &str = "network.txt";

pub struct NetworkSettings {
    /// The host last joined, or nothing.
    pub address: String,
    /// For hosting, as is `is_local`.
    pub port: u16,
    /// Only this machine may join.
    pub is_local: bool,
}

impl Default for NetworkSettings {
    fn default() -> NetworkSettings {
        NetworkSettings {
            address: String::new(),
            port: DEFAULT_PORT,
            is_local: false,
        }
    }
}

impl NetworkSettings {
    pub fn load(folder: &mut Folder) -> NetworkSettings {
        folder.load(FILE, NetworkSettings::parse).unwrap_or_default()
    }

    pub fn save(&self, state: &mut AppState) {
        state.store.save(FILE, self.to_text());
    }

    /// Leaves the rest of the file as it is.
    pub fn save_address(address: String, state: &mut AppState) {
        state.store.update(FILE, NetworkSettings::parse, move |on_disk| {
            let mut settings = on_disk.unwrap_or_default();
            settings.address = address.clone();
            settings.to_text()
        });
    }

    fn to_text(&self) -> String {
        let mut out = Writer::new("network");
        out.field("address", &self.address);
        out.field("port", &self.port);
        out.field("local", &u8::from(self.is_local));
        out.finish()
    }

    /// The lines may come in any order, and a missing one has its default.
    fn parse(text: &str) -> Result<NetworkSettings, ParseError> {
        let mut reader = Reader::new(text, "network")?;
        let mut settings = NetworkSettings {
            // If the line that says so is damaged, the safe guess is the one that lets nobody in.
            is_local: true,
            ..NetworkSettings::default()
        };
        while let Some((key, value)) = reader.any() {
            match key {
                "address" => settings.address = value.into(),
                "port" => settings.port = reader.number_in(value, 0..=u16::MAX.into())? as u16,
                "local" => settings.is_local = reader.number_in(value, 0..=1)? == 1,
                _ => return Err(reader.unreadable()),
            }
        }
        Ok(settings)
    }
}
