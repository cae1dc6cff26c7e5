//! Everything that a player keeps, as one file that the browser and the terminal both read.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::{Deserialize, Serialize};

use super::{Progress, Purse, Statistics};
use crate::analysis::library::Collection;
use crate::base::{Error, ErrorKind};
use crate::opponents::memory::Memory;
use crate::record::Record;
use crate::tr;

const FORMAT: u32 = 1;
const KIND: &str = "teban-backup";
const COMPRESSION_LEVEL: u8 = 3;

/// A backup.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Backup {
    kind: String,
    format: u32,
    /// The player's games and studies.
    pub games: Vec<BackedUpGame>,
    /// What exists once, as it is stored. `statistics`, `purse`, `memory` and `puzzles` are shared;
    /// a name that starts with `browser/` or `terminal/` is that frontend's own.
    pub kept: BTreeMap<String, String>,
    collections: Vec<Packed>,
}

/// One game of a [`Backup`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BackedUpGame {
    /// Its record.
    pub link: String,
    /// When it was last changed, in milliseconds since 1970.
    pub updated: u64,
    /// Whether it is a study, and no game that was played.
    #[serde(default)]
    pub study: bool,
    /// What else the frontend that wrote it keeps beside a game.
    #[serde(default, skip_serializing_if = "serde_json::Value::is_null")]
    pub notes: serde_json::Value,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Packed {
    collection: Collection,
    /// The file, compressed and in base 64.
    source: String,
}

impl Default for Backup {
    fn default() -> Backup {
        Backup {
            kind: KIND.to_owned(),
            format: FORMAT,
            games: Vec::new(),
            kept: BTreeMap::new(),
            collections: Vec::new(),
        }
    }
}

impl Backup {
    /// Reads a backup, and checks all of it before anything is restored.
    ///
    /// # Errors
    /// If any part is damaged, or has a newer format.
    pub fn from_json(json: &[u8]) -> Result<Backup, Error> {
        #[derive(Deserialize)]
        struct Header {
            kind: String,
            format: u64,
        }

        let json = str::from_utf8(json).map_err(|_| damaged())?;
        let header =
            serde_json::from_str(json).ok().filter(|header: &Header| header.kind == KIND).ok_or_else(damaged)?;
        if header.format > FORMAT.into() {
            let message = tr!("this backup was made by a newer release; update Teban");
            return Err(Error::new(ErrorKind::NewerVersion, message));
        }
        let backup: Backup = serde_json::from_str(json).map_err(|_| damaged())?;
        backup.games.iter().try_for_each(|game| Record::from_link(&game.link).map(drop))?;
        backup.collections().try_for_each(|collection| collection.map(drop))?;
        for (name, json) in &backup.kept {
            match name.as_str() {
                "statistics" => drop(Statistics::from_json(json)?),
                "purse" => drop(Purse::from_json(json)?),
                "memory" => drop(Memory::from_json(json)?),
                "puzzles" => drop(Progress::from_json(json)?),
                _ => {}
            }
        }
        Ok(backup)
    }

    /// The file.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a backup has only string keys")
    }

    /// Adds a collection, with the file that it was read from.
    pub fn add_collection(&mut self, collection: Collection, source: &[u8]) {
        self.collections
            .push(Packed { collection, source: STANDARD.encode(compress_to_vec_zlib(source, COMPRESSION_LEVEL)) });
    }

    /// Each collection with its file, unpacked when it is reached.
    pub fn collections(&self) -> impl ExactSizeIterator<Item = Result<(&Collection, Vec<u8>), Error>> {
        self.collections.iter().map(|Packed { collection, source }| {
            let packed = STANDARD.decode(source).map_err(|_| damaged())?;
            Ok((collection, decompress_to_vec_zlib_with_limit(&packed, Record::MAX_BYTES).map_err(|_| damaged())?))
        })
    }
}

fn damaged() -> Error {
    let message = tr!("that file is not a backup, or it is damaged; nothing was changed");
    Error::new(ErrorKind::Malformed, message)
}
