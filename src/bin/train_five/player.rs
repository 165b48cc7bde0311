//! The engine with given weights, search numbers and effort.

use crate::error::Fallible;
use kostky::five::engine::search_state::SearchState;
use kostky::five::engine::tuning::Tuning;
use kostky::vector::Processor;

const TABLE_BYTES_PER_NODE: usize = 64;
const MAX_TABLE_BYTES: usize = 4 << 20;

pub struct Player {
    pub state: SearchState,
    /// For each move.
    pub nodes: u64,
}

impl Player {
    pub fn new(weights: &[u8], nodes: u64) -> Player {
        let table_bytes = (nodes as usize * TABLE_BYTES_PER_NODE).min(MAX_TABLE_BYTES);
        let state = SearchState::new(weights, table_bytes, Processor::fastest());
        Player { state, nodes }
    }
}

/// Applies a setting such as `futility=40`.
pub fn set_parameter(tuning: &mut Tuning, setting: &str) -> Fallible {
    let (name, value) = setting.split_once('=').ok_or("a setting is KNOB=VALUE")?;
    let value = value.parse()?;
    for parameter in tuning.parameters() {
        if parameter.name == name {
            *parameter.value = value;
            return Ok(());
        }
    }
    Err(format!("no knob '{name}'").into())
}
