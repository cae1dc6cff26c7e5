//! The engine's session, for whoever holds the screen. Times are the page's `performance.now()`.

use serde::Deserialize;
use teban_engine::session::{Actor, Session, Setting};
use wasm_bindgen::prelude::*;

use super::playing::PageMatch;
use super::profile::{memory, purse, statistics};
use super::scenes::in_words;
use super::{Data, Refusal, from_data, to_data};

/// A save packs the whole game, so one that runs by itself is saved no more often than this.
const SAVE_EVERY_MS: u32 = 1000;

/// A [`Session`]. The methods without documentation of their own are its.
#[wasm_bindgen(js_name = Session)]
pub struct PageSession(Session);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Kept {
    Statistics,
    Purse,
    Memory,
}

#[wasm_bindgen(js_class = Session)]
#[allow(missing_docs)]
impl PageSession {
    /// Goes on with a match, which `key` names in the statistics.
    #[wasm_bindgen(constructor)]
    pub fn open(game: PageMatch, key: &str, beat_ms: u32, now: f64) -> PageSession {
        let setting = Setting { save_every_ms: SAVE_EVERY_MS, ..Setting::local(key, beat_ms) };
        PageSession(Session::open(game.0, setting, now as u64))
    }

    /// A copy of the match.
    pub fn game(&self) -> PageMatch {
        PageMatch(self.0.game().clone())
    }

    #[wasm_bindgen(unchecked_return_type = "data.View")]
    pub fn view(&self) -> Data {
        to_data(&self.0.view(Actor::Screen))
    }

    #[wasm_bindgen(unchecked_return_type = "data.Step[]")]
    pub fn steps(&self, from: usize, to: usize) -> Data {
        to_data(&self.0.steps(from..to, Actor::Screen))
    }

    /// The table as text, for a screen reader.
    #[wasm_bindgen(unchecked_return_type = "data.Text")]
    pub fn describe(&self) -> Data {
        in_words(&self.0.view(Actor::Screen).scene)
    }

    pub fn command(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "data.Command")] command: &Data,
        now: f64,
    ) -> Result<(), Refusal> {
        Ok(self.0.command(Actor::Screen, from_data(command)?, now as u64)?)
    }

    pub fn tick(&mut self, now: f64) {
        self.0.tick(now as u64);
    }

    #[wasm_bindgen(js_name = wakeAt)]
    pub fn wake_at(&self) -> Option<f64> {
        self.0.wake_at().map(|at| at as f64)
    }

    #[wasm_bindgen(js_name = nextEffect, unchecked_return_type = "data.Effect | null")]
    pub fn next_effect(&mut self) -> Data {
        to_data(&self.0.next_effect())
    }

    pub fn saved(&mut self, is_saved: bool) {
        self.0.saved(is_saved);
    }

    /// Takes a stored part of the profile, and gives it back if it has changed.
    pub fn update(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "data.Kept")] kept: &Data,
        stored: Option<String>,
    ) -> Result<Option<String>, Refusal> {
        Ok(match from_data(kept)? {
            Kept::Statistics => {
                let mut statistics = statistics(stored)?;
                self.0.update_statistics(&mut statistics).then(|| statistics.to_json())
            }
            Kept::Purse => {
                let mut purse = purse(stored)?;
                self.0.update_purse(&mut purse).then(|| purse.to_json())
            }
            Kept::Memory => {
                let mut memory = memory(stored)?;
                self.0.update_memory(&mut memory).then(|| memory.to_json())
            }
        })
    }

    pub fn progress(
        &mut self,
        task: u32,
        #[wasm_bindgen(unchecked_param_type = "data.Advice")] advice: &Data,
    ) -> Result<(), Refusal> {
        self.0.progress(task, &from_data(advice)?);
        Ok(())
    }

    pub fn answer(&mut self, task: u32, #[wasm_bindgen(unchecked_param_type = "data.Advice")] advice: &Data, now: f64) {
        self.0.answer(task, from_data(advice).map_err(|refusal| refusal.0), now as u64);
    }

    /// Says why an opponent has no answer.
    pub fn fail(&mut self, task: u32, cause: String, now: f64) {
        self.0.answer(task, Err(cause.into()), now as u64);
    }
}
