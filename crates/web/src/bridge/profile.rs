//! What a player keeps between games. The page stores each part's JSON, and passes it in.

use teban_engine::extras::{Memory, Purse};
use teban_engine::session::Progress;
use teban_engine::{Error, Statistics};
use wasm_bindgen::prelude::*;

use super::{Data, Refusal, to_data};

pub(super) fn statistics(stored: Option<String>) -> Result<Statistics, Refusal> {
    read_or_default(stored, Statistics::from_json)
}

pub(super) fn memory(stored: Option<String>) -> Result<Memory, Refusal> {
    read_or_default(stored, Memory::from_json)
}

pub(super) fn purse(stored: Option<String>) -> Result<Purse, Refusal> {
    read_or_default(stored, Purse::from_json)
}

pub(super) fn progress(stored: Option<String>) -> Result<Progress, Refusal> {
    read_or_default(stored, Progress::from_json)
}

fn read_or_default<T: Default>(stored: Option<String>, read: fn(&str) -> Result<T, Error>) -> Result<T, Refusal> {
    Ok(stored.as_deref().map(read).transpose()?.unwrap_or_default())
}

/// One game's results, as pairs of an opponent and a tally.
#[wasm_bindgen(unchecked_return_type = "[string, data.Tally][]")]
pub fn tallies(stored: Option<String>, game: &str) -> Result<Data, Refusal> {
    Ok(to_data(&statistics(stored)?.of(game).collect::<Vec<_>>()))
}
