//! The player's results. The page stores their JSON and passes it in.

use teban_engine::Statistics;
use wasm_bindgen::prelude::*;

use super::playing::PageMatch;
use super::{Answer, Refusal, to_json};

fn read(stored: Option<String>) -> Result<Statistics, Refusal> {
    Ok(stored.map_or_else(|| Ok(Statistics::new()), |json| Statistics::from_json(&json))?)
}

/// The stored statistics with a finished match counted.
#[wasm_bindgen(js_name = countMatch)]
pub fn count_match(stored: Option<String>, game: &PageMatch) -> Answer {
    let mut statistics = read(stored)?;
    statistics.add(&game.0);
    Ok(statistics.to_json())
}

/// One game's results, as pairs of an opponent and a tally.
#[wasm_bindgen]
pub fn tallies(stored: Option<String>, game: &str) -> Answer {
    Ok(to_json(&read(stored)?.of(game).collect::<Vec<_>>()))
}
