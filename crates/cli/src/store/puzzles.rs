//! The player's puzzles: which come next, and files of them in and out.

use std::path::Path;

use teban_engine::puzzles::{Puzzle, STARTER_SET, StarterSet, read_problems, worksheet};
use teban_engine::session::Progress;
use teban_engine::session::exercise::{Course, Sources};
use teban_engine::{Error, Text, tr};

use super::context::Context;
use super::failure::Failure;
use super::input::{FileArgs, open_input, read_input};
use super::{Stored, write_file};

impl Stored for Progress {
    const FILE: &str = "puzzles.json";

    fn parse(json: &str) -> Result<Progress, Error> {
        Progress::from_json(json)
    }

    fn print(&self) -> String {
        self.to_json()
    }
}

/// The days since 1970 by the player's calendar, or else of the date in `TEBAN_TODAY`.
pub(crate) fn today() -> u32 {
    let given = std::env::var("TEBAN_TODAY").ok().and_then(|date| date.parse().ok());
    let date = given.unwrap_or_else(|| jiff::Zoned::now().date());
    (date.duration_since(jiff::civil::date(1970, 1, 1)).as_hours() / 24).try_into().unwrap_or(0)
}

impl Context {
    /// Asks something of the starter set and the player's progress.
    pub fn ask_sources<T>(&self, ask: impl FnOnce(Sources<'_>) -> T) -> T {
        let starter = StarterSet::read(STARTER_SET).unwrap_or_default();
        ask(Sources { catalog: &self.catalog, starter: &starter, progress: &self.store.read(), today: today() })
    }

    /// The next puzzles of a course, of which there is at least one.
    pub fn next_puzzles(&self, course: &Course, count: usize) -> Result<Vec<Puzzle>, Failure> {
        self.ask_sources(|sources| Ok(sources.next(course, count)?))
    }

    /// The puzzles in a file or a link, and a line for each fault in it.
    pub fn read_puzzles(&self, path: &Path, reading: &FileArgs) -> Result<(Vec<Puzzle>, Vec<Text>), Failure> {
        let bytes = read_input(&self.catalog, path).map_err(|cause| Failure::in_file(path, cause))?;
        let reader = reading.reader(&self.catalog);
        let document = open_input(&reader, &bytes, path).map_err(|cause| Failure::in_file(path, cause))?;
        let (puzzles, faults): (Vec<_>, Vec<_>) =
            read_problems(&document).map(|problem| (problem.puzzle, problem.fault)).unzip();
        Ok((puzzles.into_iter().flatten().collect(), faults.into_iter().flatten().collect()))
    }

    /// Adds puzzles to the player's own, and says how many were new.
    pub fn add_puzzles(&self, puzzles: Vec<Puzzle>) -> Result<Text, Failure> {
        let mut count = 0;
        self.store.try_update(|progress: &mut Progress| count = progress.add(puzzles, today()))?;
        Ok(tr!("Puzzles added: {count}.", count))
    }

    pub fn write_worksheet(&self, puzzles: &[Puzzle], path: &Path) -> Result<Text, Failure> {
        let page = worksheet(&self.catalog, puzzles, self.lang())?;
        write_file(path, &page).map_err(|cause| Failure::in_file(path, cause))?;
        let name = path.display();
        Ok(tr!("Wrote {name}. Print it from a browser.", name))
    }
}
