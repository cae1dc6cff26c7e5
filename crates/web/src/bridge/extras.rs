//! What games offer beside play. The page stores the memory's and the purse's JSON and passes it in.

use serde_json::json;
use teban_engine::Options;
use teban_engine::extras::{Memory, Odds, Table};
use wasm_bindgen::prelude::*;

use super::playing::PageMatch;
use super::profile::{memory, purse};
use super::{Data, Refusal, catalog, from_data, to_data};

/// The stored memory with the games of a file added.
#[wasm_bindgen(js_name = mergeMemory)]
pub fn merge_memory(stored: Option<String>, file: &str) -> Result<String, Refusal> {
    let mut memory = memory(stored)?;
    memory.merge(&Memory::from_json(file)?);
    Ok(memory.to_json())
}

/// The stored memory after up to `games` games of training.
#[wasm_bindgen(js_name = trainMemory)]
pub fn train_memory(stored: Option<String>, games: u32, seed: u32) -> Result<String, Refusal> {
    let mut memory = memory(stored)?;
    memory.train(games, seed.into());
    Ok(memory.to_json())
}

/// What the memory holds after these moves.
#[wasm_bindgen(js_name = walkMemory, unchecked_return_type = "data.MemoryNode")]
pub fn walk_memory(stored: Option<String>, moves: Vec<String>) -> Result<Data, Refusal> {
    Ok(to_data(&memory(stored)?.walk(moves)?))
}

/// What the memory holds of a match's position.
#[wasm_bindgen(js_name = recallMatch, unchecked_return_type = "data.MemoryNode")]
pub fn recall_match(stored: Option<String>, game: &PageMatch) -> Result<Data, Refusal> {
    Ok(to_data(&memory(stored)?.walk(game.0.line().take(game.0.ply()))?))
}

/// The learning curve, and its last point in words.
#[wasm_bindgen(js_name = learningCurve, unchecked_return_type = "data.Learning")]
pub fn learning_curve(stored: Option<String>) -> Result<Data, Refusal> {
    let memory = memory(stored)?;
    let curve = memory.curve();
    Ok(to_data(&json!({ "games": memory.games(), "text": curve.last().map(|exam| exam.text()), "curve": curve })))
}

/// The figures and the chart of a run of games, and the options that they are for.
#[wasm_bindgen(unchecked_return_type = "data.Odds")]
pub fn odds(
    game: &str,
    #[wasm_bindgen(unchecked_param_type = "data.Options")] options: &Data,
    games: &str,
    payback: &str,
    bars: usize,
) -> Result<Data, Refusal> {
    let (entry, mut options): (_, Options) = (catalog().get(game)?, from_data(options)?);
    if !payback.trim().is_empty() {
        options = Odds::with_payback(entry, &options, payback)?;
    }
    let odds = Odds::new(entry, &options, Odds::read_games(games)?)?;
    Ok(to_data(&json!({ "figures": odds.figures(), "bars": odds.bars(bars), "mean": odds.mean, "options": options })))
}

/// One page of a game's table: the page with row `near`, or else with the match's position.
#[wasm_bindgen(js_name = winningTable, unchecked_return_type = "data.TablePage")]
pub fn winning_table(
    game: &str,
    #[wasm_bindgen(unchecked_param_type = "data.Options")] options: &Data,
    page_rows: usize,
    near: Option<usize>,
    link: Option<String>,
) -> Result<Data, Refusal> {
    let table = Table::new(catalog().get(game)?, &from_data(options)?)?;
    let played = link.map(|link| PageMatch::load(&link)).transpose()?;
    let (current, total) = (played.and_then(|game| table.row_of(game.0.position())), table.rows().len());
    let first = near.or(current).unwrap_or(0).min(total.saturating_sub(1)) / page_rows.max(1) * page_rows;
    let rows: Vec<Vec<String>> = table.rows().skip(first).take(page_rows).collect();
    Ok(to_data(&json!({ "table": table, "rows": rows, "first": first, "total": total, "current": current })))
}

/// The options for a new game, with the purse's medals if they name none.
#[wasm_bindgen(unchecked_return_type = "data.Options")]
pub fn stake(
    stored: Option<String>,
    game: &str,
    #[wasm_bindgen(unchecked_param_type = "data.Options")] options: &Data,
) -> Result<Data, Refusal> {
    Ok(to_data(&purse(stored)?.stake(catalog().get(game)?, &from_data(options)?)))
}

/// What the purse holds, in words.
#[wasm_bindgen(js_name = describePurse, unchecked_return_type = "data.Text")]
pub fn describe_purse(stored: Option<String>, game: &str) -> Result<Data, Refusal> {
    Ok(to_data(&purse(stored)?.text(catalog().get(game)?)))
}
