//! Opponents and hints. `think` runs in the worker.

use std::cell::RefCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;

use teban_engine::opponents::{Advice, Computer, Search};
use teban_engine::{review, text};
use wasm_bindgen::prelude::*;

use super::playing::PageMatch;
use super::{Answer, Refusal, from_json, now, report_progress, to_json};

const PROGRESS_EVERY_MS: f64 = 100.0;

thread_local! {
    /// The opponents of the game last played, by their ids, kept for their tables.
    static COMPUTERS: RefCell<(&'static str, HashMap<String, Computer>)> = RefCell::default();
}

/// The advice of the opponent in play in a record, or else a hint for the person in play.
#[wasm_bindgen]
pub fn think(record: &str, lines: usize, memory: Option<String>) -> Answer {
    let memory = super::extras::memory(memory)?;
    let mut game = PageMatch::load(record)?.0;
    let request = game.request().or_else(|| game.hint());
    let request = request.ok_or_else(|| Refusal(text!("no one is to move", "手番の人がいません", "现在无人行棋")))?;
    let entry = game.entry();
    COMPUTERS.with_borrow_mut(|(kept_for, computers)| {
        if std::mem::replace(kept_for, entry.info().id) != entry.info().id {
            computers.clear();
        }
        let computer = match computers.entry(request.opponent.clone()) {
            Slot::Occupied(slot) => slot.into_mut(),
            Slot::Vacant(slot) => slot.insert(entry.computer(&request.opponent)?),
        };
        let deadline = now() + f64::from(computer.info().think_ms);
        let is_late = || now() >= deadline;
        let mut reported = f64::NEG_INFINITY;
        let mut report = |advice: Advice<String>| {
            if now() - reported >= PROGRESS_EVERY_MS {
                reported = now();
                report_progress(&to_json(&advice));
            }
        };
        let mut search =
            Search::new(request.seed).lines(lines).remembering(&memory).stop_when(&is_late).on_progress(&mut report);
        Ok(to_json(&computer.think(&request.position, &mut search)?))
    })
}

/// A worth in a few words.
#[wasm_bindgen(js_name = describeWorth)]
pub fn describe_worth(worth: &str) -> Answer {
    Ok(to_json(&review::describe(from_json(worth)?)))
}
