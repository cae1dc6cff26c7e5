//! Everything that the page stores, as the file that the terminal reads too.

use teban_engine::library::Collection;
use teban_engine::session::{Backup, Progress};
use wasm_bindgen::prelude::*;

use super::profile::progress;
use super::{Data, Refusal, from_data, to_data};

/// A [`Backup`].
#[wasm_bindgen(js_name = Backup)]
pub struct PageBackup(Backup);

#[wasm_bindgen(js_class = Backup)]
impl PageBackup {
    /// A backup with no collections yet.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "data.BackedUpGame[]")] games: &Data,
        #[wasm_bindgen(unchecked_param_type = "Record<string, string>")] kept: &Data,
    ) -> Result<PageBackup, Refusal> {
        let mut backup = Backup::default();
        backup.games = from_data(games)?;
        backup.kept = from_data(kept)?;
        Ok(PageBackup(backup))
    }

    /// Reads and checks a file.
    pub fn read(bytes: &[u8]) -> Result<PageBackup, Refusal> {
        Ok(PageBackup(Backup::from_json(bytes)?))
    }

    /// The file.
    pub fn write(&self) -> String {
        self.0.to_json()
    }

    /// Adds a collection, from what is stored of it and its file.
    #[wasm_bindgen(js_name = addCollection)]
    pub fn add_collection(&mut self, about: &str, source: &[u8]) -> Result<(), Refusal> {
        self.0.add_collection(Collection::from_json(about)?, source);
        Ok(())
    }

    /// All that it holds but the collections' files.
    #[wasm_bindgen(unchecked_return_type = "[data.BackedUpGame[], Record<string, string>, string[]]")]
    pub fn contents(&self) -> Data {
        let collections: Vec<String> =
            self.0.collections().flatten().map(|(collection, _)| collection.to_json()).collect();
        to_data(&(&self.0.games, &self.0.kept, collections))
    }

    /// The file of the collection at an index.
    pub fn source(&self, index: usize) -> Vec<u8> {
        self.0.collections().nth(index).and_then(Result::ok).map(|(_, source)| source).unwrap_or_default()
    }
}

/// The stored progress, with a backup's added.
#[wasm_bindgen(js_name = mergeProgress)]
pub fn merge_progress(stored: Option<String>, other: &str) -> Result<String, Refusal> {
    let mut progress = progress(stored)?;
    progress.merge(Progress::from_json(other)?);
    Ok(progress.to_json())
}
