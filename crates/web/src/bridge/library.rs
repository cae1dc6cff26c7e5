//! The library. The page stores each collection's file and index, and hands them in.

use serde_json::json;
use teban_engine::formats::Reader;
use teban_engine::library::{Collection, Filter, Index, Library, Listing, OWN_SHELF};
use wasm_bindgen::prelude::*;

use super::playing::PageMatch;
use super::studying::PageStudy;
use super::{Data, Refusal, catalog, from_data, report_progress, to_data, to_json};

/// A [`Library`]. The methods without documentation of their own are its.
#[wasm_bindgen(js_name = Library)]
pub struct PageLibrary {
    library: Library,
    /// Each of the player's games that has been read, so that it is read once.
    own: Vec<Listing>,
}

#[wasm_bindgen(js_class = Library)]
#[allow(missing_docs)]
impl PageLibrary {
    #[wasm_bindgen(constructor)]
    pub fn empty() -> PageLibrary {
        PageLibrary { library: Library::new(catalog().clone()), own: Vec::new() }
    }

    /// Reads one of the player's games, and gives the number that its rows will have.
    #[wasm_bindgen(js_name = readOwn)]
    pub fn read_own(&mut self, link: &str, seat: Option<usize>) -> Result<usize, Refusal> {
        self.own.push(Listing::of_own(&PageMatch::load(link)?.0, self.own.len(), seat));
        Ok(self.own.len() - 1)
    }

    /// Puts these of the games that have been read on the player's shelf, in place of what was there.
    #[wasm_bindgen(js_name = shelveOwn)]
    pub fn shelve_own(&mut self, numbers: Vec<usize>) {
        self.library.clear(OWN_SHELF);
        self.library.extend(OWN_SHELF, numbers.into_iter().filter_map(|number| self.own.get(number).cloned()));
    }

    /// Adds a run of a collection's index. Returns false if the index must be made again.
    pub fn extend(&mut self, shelf: &str, run: &str) -> bool {
        Index::from_json(run).map(|index| self.library.extend(shelf, index.listings)).is_some()
    }

    pub fn clear(&mut self, shelf: &str) {
        self.library.clear(shelf);
    }

    #[wasm_bindgen(unchecked_return_type = "data.Found")]
    pub fn search(
        &self,
        #[wasm_bindgen(unchecked_param_type = "data.Filter")] filter: &Data,
        from: usize,
        to: usize,
    ) -> Result<Data, Refusal> {
        Ok(to_data(&self.library.search(&from_data::<Filter>(filter)?, from..to)))
    }

    #[wasm_bindgen(unchecked_return_type = "data.Text[]")]
    pub fn openings(&self) -> Data {
        to_data(&self.library.openings())
    }
}

#[wasm_bindgen(js_class = StudySession)]
impl PageStudy {
    /// What the library's games played from the position on the board, and how many they are in words.
    #[wasm_bindgen(unchecked_return_type = "[data.Exploration, data.Text]")]
    pub fn explore(&self, library: &PageLibrary) -> Data {
        let game = self.session.game();
        let found = library.library.explore(game.entry(), game.position(), false);
        to_data(&(&found, found.summary()))
    }
}

/// Reads and indexes a file, in a worker. `about` is what was stored of it, if it is not new.
#[wasm_bindgen(js_name = indexCollection, unchecked_return_type = "data.Indexed")]
pub fn index_collection(bytes: &[u8], name: &str, about: Option<String>) -> Result<Data, Refusal> {
    let collection = about.map_or_else(
        || Ok(Collection::new(name, bytes, &Reader::new(catalog()))),
        |json| Collection::from_json(&json),
    )?;
    let reader = collection.reader(catalog());
    let document = reader.open_named(bytes, &collection.name)?;
    let read = |games: std::ops::Range<usize>| {
        report_progress(&to_json(&(games.start, document.count())));
        Index::of(&document, games)
    };
    let runs: Vec<Index> = Collection::runs(&document).into_iter().map(read).collect();
    Ok(to_data(&json!({
        "id": collection.id(),
        "name": collection.name,
        "about": collection.to_json(),
        "games": runs.iter().map(|run| run.listings.len()).sum::<usize>(),
        "runs": runs.iter().map(Index::to_json).collect::<Vec<_>>(),
        "report": Index::report(runs.iter()),
    })))
}

/// One game of a collection.
#[wasm_bindgen(js_name = openListed)]
pub fn open_listed(about: &str, bytes: &[u8], number: usize) -> Result<PageMatch, Refusal> {
    let collection = Collection::from_json(about)?;
    let reader = collection.reader(catalog());
    Ok(PageMatch(reader.open_named(bytes, &collection.name)?.game(number).map_err(|refusal| refusal.error)?.game))
}
