//! The player's results. The page stores their JSON and passes it in.

use teban_engine::Statistics;
use wasm_bindgen::prelude::*;

use super::{Data, Refusal, to_data};

pub(super) fn statistics(stored: Option<String>) -> Result<Statistics, Refusal> {
    Ok(stored.map_or_else(|| Ok(Statistics::new()), |json| Statistics::from_json(&json))?)
}

/// One game's results, as pairs of an opponent and a tally.
#[wasm_bindgen(unchecked_return_type = "[string, data.Tally][]")]
pub fn tallies(stored: Option<String>, game: &str) -> Result<Data, Refusal> {
    Ok(to_data(&statistics(stored)?.of(game).collect::<Vec<_>>()))
}
