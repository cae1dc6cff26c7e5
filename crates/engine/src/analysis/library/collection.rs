//! A file of games that the player has imported. The file is kept as it came; its index can be made again.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Listing;
use crate::base::{Error, Text};
use crate::catalog::Catalog;
use crate::formats::{Document, Reader};
use crate::record::{read_versioned, write_json};
use crate::rules::Options;
use crate::tr;

const FORMAT: u32 = 1;
const INDEX_FORMAT: u32 = 1;
/// How many of the games that cannot be read are named.
const NAMED_FAULTS: usize = 5;

/// What is kept beside an imported file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Collection {
    format: u32,
    /// Made from the file's bytes, so that a file is imported once.
    id: String,
    /// The file's name.
    pub name: String,
    /// What the person said where the file does not.
    options: Options,
    encoding: Option<String>,
}

/// The listings of a run of a collection's games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Index {
    format: u32,
    /// The games that were read whole.
    pub listings: Vec<Listing>,
    /// How many were not, and the first few causes.
    pub refused: usize,
    /// See `refused`.
    pub faults: Vec<Text>,
}

impl Collection {
    /// How many games one [`Index`] should cover: few enough to be read between two frames.
    pub const RUN: usize = 1000;

    /// The collection in a file, as `reader` reads it.
    pub fn new(name: &str, source: &[u8], reader: &Reader<'_>) -> Collection {
        let (options, encoding) = reader.settings();
        let mut checksum = flate2::Crc::new();
        checksum.update(source);
        let id = format!("{:08x}{:08x}", checksum.sum(), source.len());
        Collection { format: FORMAT, id, name: name.replace(char::is_control, " "), options, encoding }
    }

    /// Reads the stored form.
    ///
    /// # Errors
    /// If it is damaged, or has a newer format.
    pub fn from_json(json: &str) -> Result<Collection, Error> {
        read_versioned(json, FORMAT)
    }

    /// The stored form.
    pub fn to_json(&self) -> String {
        write_json(self)
    }

    /// The id of its shelf: letters and digits alone, whatever a backup says.
    pub fn id(&self) -> String {
        let is_well_formed = self.id.len() == 16 && self.id.chars().all(|c| c.is_ascii_hexdigit());
        if is_well_formed { self.id.clone() } else { "0".to_owned() }
    }

    /// The reader for its file.
    pub fn reader<'a>(&self, catalog: &'a Catalog) -> Reader<'a> {
        let reader = Reader::new(catalog).options(self.options.clone());
        match &self.encoding {
            Some(label) => reader.encoding(label),
            None => reader,
        }
    }

    /// The runs that a file's games are indexed in.
    pub fn runs(document: &Document<'_>) -> Vec<Range<usize>> {
        (0..document.count())
            .step_by(Collection::RUN)
            .map(|first| first..document.count().min(first + Collection::RUN))
            .collect()
    }
}

impl Index {
    /// Reads and checks a run of a file's games.
    pub fn of(document: &Document<'_>, games: Range<usize>) -> Index {
        let mut index = Index { format: INDEX_FORMAT, listings: Vec::new(), refused: 0, faults: Vec::new() };
        for at in games {
            match document.game(at) {
                Ok(opened) => index.listings.push(Listing::of(&opened.game, at)),
                Err(refusal) => {
                    let (number, cause) = (at + 1, refusal.error.message());
                    index.refused += 1;
                    if index.faults.len() < NAMED_FAULTS {
                        index.faults.push(tr!("game {number}: {cause}", number; cause));
                    }
                }
            }
        }
        index
    }

    /// Reads the stored form. Nothing if it is damaged or another release's, and must be made again.
    pub fn from_json(json: &str) -> Option<Index> {
        serde_json::from_str(json).ok().filter(|index: &Index| index.format == INDEX_FORMAT)
    }

    /// The stored form, on one line.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("an index has only string keys")
    }

    /// What came of reading a whole file, in a line and then a line for each of the first faults.
    pub fn report<'a>(runs: impl Iterator<Item = &'a Index> + Clone) -> Vec<Text> {
        let games: usize = runs.clone().map(|run| run.listings.len()).sum();
        let summary = match runs.clone().map(|run| run.refused).sum() {
            0_usize => tr!("Games read: {games}.", games),
            refused => tr!("Games read: {games}. Left out, as they cannot be read: {refused}.", games, refused),
        };
        [summary].into_iter().chain(runs.flat_map(|run| run.faults.iter().cloned()).take(NAMED_FAULTS)).collect()
    }
}
