//! Imported collections. Each has a folder with the file as it came, what is known of it, and its index.

use std::fs;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use teban_engine::formats::Document;
use teban_engine::library::{Collection, Index};
use teban_engine::{Catalog, Text};

use super::failure::Failure;
use super::{Store, read_bytes, read_text, write_atomically};

const ABOUT: &str = "collection.json";
const SOURCE: &str = "source";
/// An [`Index`] a line.
const INDEX: &str = "index.jsonl";

/// A collection, and where its file is.
#[derive(Clone)]
pub(crate) struct Source {
    pub collection: Collection,
    pub path: PathBuf,
}

/// Reads and checks every game of a file, on all cores. `done` hears of each run of games.
pub fn index(document: &Document<'_>, done: &(dyn Fn(usize) + Sync)) -> Vec<Index> {
    let run = |games: std::ops::Range<usize>| {
        let index = Index::of(document, games.clone());
        done(games.len());
        index
    };
    Collection::runs(document).into_par_iter().map(run).collect()
}

impl Store {
    fn collections_folder(&self) -> PathBuf {
        self.folder.join("library")
    }

    /// The collections, by name.
    pub fn collections(&self) -> Vec<Source> {
        let folders = fs::read_dir(self.collections_folder()).into_iter().flatten().flatten();
        let read = |folder: fs::DirEntry| {
            let about = folder.path().join(ABOUT);
            let read =
                read_text(&about).and_then(|json| Collection::from_json(&json).map_err(super::Unreadable::Content));
            let collection = read.map_err(|cause| self.deal_with(&about, cause)).ok()?;
            Some(Source { collection, path: folder.path().join(SOURCE) })
        };
        let mut sources: Vec<Source> = folders.filter_map(read).collect();
        sources.sort_by(|one, other| one.collection.name.cmp(&other.collection.name));
        sources
    }

    /// Keeps a file among the collections, unless none of its games can be read, and says how that went.
    pub fn import(&self, collection: &Collection, bytes: &[u8], runs: &[Index]) -> Result<Vec<Text>, Failure> {
        let report = Index::report(runs.iter());
        if runs.iter().all(|run| run.listings.is_empty()) {
            return Err(Text::list(report.into_iter().skip(1)).into());
        }
        let folder = self.collections_folder().join(collection.id());
        let keep = || {
            fs::create_dir_all(&folder)?;
            write_atomically(&folder.join(SOURCE), bytes, true)?;
            write_index(&folder.join(INDEX), runs)?;
            // Last, so that an import that is cut short is no collection.
            write_atomically(&folder.join(ABOUT), collection.to_json().as_bytes(), true)
        };
        keep().map(|()| report).map_err(|cause| Failure::in_file(&folder, cause))
    }
}

impl Source {
    /// Its index, made again if it is missing, damaged or another release's.
    pub fn index(&self, catalog: &Catalog) -> Result<Vec<Index>, Failure> {
        let path = self.path.with_file_name(INDEX);
        if let Some(runs) = read_index(&path).filter(|runs| !runs.is_empty()) {
            return Ok(runs);
        }
        let bytes = read_bytes(&self.path).map_err(|cause| Failure::in_file(&self.path, cause))?;
        let reader = self.collection.reader(catalog);
        let runs = index(&reader.open_named(&bytes, &self.collection.name)?, &drop);
        // Where it cannot be kept, it is only made again next time.
        let _ = write_index(&path, &runs);
        Ok(runs)
    }

    /// Deletes an imported collection.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub fn remove(&self) -> Result<(), Failure> {
        fs::remove_dir_all(self.folder()).map_err(|cause| Failure::in_file(self.folder(), cause))
    }
}

fn read_index(path: &Path) -> Option<Vec<Index>> {
    let lines: Vec<String> = BufReader::new(fs::File::open(path).ok()?).lines().collect::<io::Result<_>>().ok()?;
    lines.into_par_iter().map(|line| Index::from_json(&line)).collect()
}

fn write_index(path: &Path, runs: &[Index]) -> io::Result<()> {
    write_atomically(path, runs.par_iter().map(|run| run.to_json() + "\n").collect::<String>().as_bytes(), false)
}
