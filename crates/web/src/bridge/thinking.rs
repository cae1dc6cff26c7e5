//! Opponents and hints. `answer_task` runs in the worker.

use std::cell::RefCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;

use teban_engine::opponents::{Advice, Computer, Search};
use teban_engine::session::Task;
use teban_engine::{Entry, Request};
use wasm_bindgen::prelude::*;

use super::playing::PageMatch;
use super::{Data, Refusal, from_data, now, profile, report_progress, to_data, to_json};

const PROGRESS_EVERY_MS: f64 = 100.0;

thread_local! {
    /// The opponents of the game last played, by their ids, kept for their tables.
    static COMPUTERS: RefCell<(&'static str, HashMap<String, Computer>)> = RefCell::default();
}

/// The answer to a session's task, about the match in a link.
#[wasm_bindgen(js_name = answerTask, unchecked_return_type = "data.Advice")]
pub fn answer_task(
    link: &str,
    #[wasm_bindgen(unchecked_param_type = "data.Task")] task: &Data,
    memory: Option<String>,
) -> Result<Data, Refusal> {
    let task: Task = from_data(task)?;
    let game = PageMatch::from_link(link)?.0;
    advise(game.entry(), &task.request(&game), task.lines, task.ms, memory)
}

fn advise(entry: &Entry, request: &Request, lines: usize, ms: u32, memory: Option<String>) -> Result<Data, Refusal> {
    let deadline = now() + f64::from(ms);
    let memory = profile::memory(memory)?;
    COMPUTERS.with_borrow_mut(|(kept_for, computers)| {
        if std::mem::replace(kept_for, entry.info().id) != entry.info().id {
            computers.clear();
        }
        let computer = match computers.entry(request.opponent.clone()) {
            Slot::Occupied(slot) => slot.into_mut(),
            Slot::Vacant(slot) => slot.insert(entry.computer(&request.opponent)?),
        };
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
        Ok(to_data(&computer.think(&request.position, &mut search)?))
    })
}
