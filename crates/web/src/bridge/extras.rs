//! What games offer beside play. The page stores the memory's and the purse's JSON and passes it in.

use serde_json::json;
use teban_engine::Options;
use teban_engine::extras::{Memory, Odds, Purse, Table};
use wasm_bindgen::prelude::*;

use super::playing::PageMatch;
use super::{Answer, Refusal, catalog, from_json, to_json};

pub(super) fn memory(stored: Option<String>) -> Result<Memory, Refusal> {
    Ok(stored.map_or_else(|| Ok(Memory::new()), |json| Memory::from_json(&json))?)
}

fn purse(stored: Option<String>) -> Result<Purse, Refusal> {
    Ok(stored.map_or_else(|| Ok(Purse::new()), |json| Purse::from_json(&json))?)
}

/// The stored memory with a match added.
#[wasm_bindgen(js_name = rememberMatch)]
pub fn remember_match(stored: Option<String>, game: &PageMatch) -> Answer {
    let mut memory = memory(stored)?;
    memory.add(&game.0);
    Ok(memory.to_json())
}

/// The stored memory with the games of a file added.
#[wasm_bindgen(js_name = mergeMemory)]
pub fn merge_memory(stored: Option<String>, file: &str) -> Answer {
    let mut memory = memory(stored)?;
    memory.merge(&Memory::from_json(file)?);
    Ok(memory.to_json())
}

/// The stored memory after up to `games` games of training.
#[wasm_bindgen(js_name = trainMemory)]
pub fn train_memory(stored: Option<String>, games: u32, seed: u32) -> Answer {
    let mut memory = memory(stored)?;
    memory.train(games, seed.into());
    Ok(memory.to_json())
}

/// What the memory holds after these moves.
#[wasm_bindgen(js_name = walkMemory)]
pub fn walk_memory(stored: Option<String>, moves: Vec<String>) -> Answer {
    Ok(to_json(&memory(stored)?.walk(moves)?))
}

/// What the memory holds of a match's position.
#[wasm_bindgen(js_name = recallMatch)]
pub fn recall_match(stored: Option<String>, game: &PageMatch) -> Answer {
    Ok(to_json(&memory(stored)?.walk(game.0.line().take(game.0.ply()))?))
}

/// The learning curve, and its last point in words.
#[wasm_bindgen(js_name = learningCurve)]
pub fn learning_curve(stored: Option<String>) -> Answer {
    let memory = memory(stored)?;
    let curve = memory.curve();
    Ok(to_json(&json!({ "games": memory.games(), "text": curve.last().map(|exam| exam.text()), "curve": curve })))
}

/// The figures and the chart of a run of games, and the options that they are for.
#[wasm_bindgen]
pub fn odds(game: &str, options: &str, games: &str, payback: &str, bars: usize) -> Answer {
    let (entry, mut options): (_, Options) = (catalog().get(game)?, from_json(options)?);
    if !payback.trim().is_empty() {
        options = Odds::with_payback(entry, &options, payback)?;
    }
    let odds = Odds::new(entry, &options, Odds::read_games(games)?)?;
    Ok(to_json(&json!({ "figures": odds.figures(), "bars": odds.bars(bars), "mean": odds.mean, "options": options })))
}

/// One page of a game's table: the page with row `near`, or else with the match's position.
#[wasm_bindgen(js_name = winningTable)]
pub fn winning_table(game: &str, options: &str, page_rows: usize, near: Option<usize>, link: Option<String>) -> Answer {
    let table = Table::new(catalog().get(game)?, &from_json(options)?)?;
    let played = link.map(|link| PageMatch::load(&link)).transpose()?;
    let (current, total) = (played.and_then(|game| table.row_of(game.0.position())), table.rows().len());
    let first = near.or(current).unwrap_or(0).min(total - 1) / page_rows.max(1) * page_rows;
    let rows: Vec<Vec<String>> = table.rows().skip(first).take(page_rows).collect();
    Ok(to_json(&json!({ "table": table, "rows": rows, "first": first, "total": total, "current": current })))
}

/// The options for a new game, with the purse's medals if they name none.
#[wasm_bindgen]
pub fn stake(stored: Option<String>, game: &str, options: &str) -> Answer {
    Ok(to_json(&purse(stored)?.stake(catalog().get(game)?, &from_json(options)?)))
}

/// The options for a rematch.
#[wasm_bindgen]
pub fn restake(stored: Option<String>, game: &PageMatch) -> Answer {
    Ok(to_json(&purse(stored)?.restake(&game.0)))
}

/// The stored purse after a step of a match.
#[wasm_bindgen(js_name = updatePurse)]
pub fn update_purse(stored: Option<String>, game: &PageMatch) -> Answer {
    let mut purse = purse(stored)?;
    purse.update(&game.0);
    Ok(purse.to_json())
}

/// What the purse holds, in words.
#[wasm_bindgen(js_name = describePurse)]
pub fn describe_purse(stored: Option<String>, game: &str) -> Answer {
    Ok(to_json(&purse(stored)?.text(catalog().get(game)?)))
}
