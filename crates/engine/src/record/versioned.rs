//! JSON files that state their format, and the limits on them.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Record;
use crate::base::{Error, ErrorKind};
use crate::tr;

const DEEPEST: usize = 64;
/// Room for the lists in a record that are not moves: its players and options.
const OTHER_ITEMS: usize = 10_000;

/// Reads a stored file. Its `format` is looked at first, so that a file from a later release is
/// refused as such and not as damaged. Teban's frontends share it; it is no part of the API.
#[doc(hidden)]
pub fn read_versioned<T: DeserializeOwned>(json: &str, newest: u32) -> Result<T, Error> {
    #[derive(Deserialize)]
    struct Header {
        format: u64,
    }

    if json.len() > Record::MAX_BYTES {
        return Err(too_many_bytes());
    }
    let json = json.trim_start_matches('\u{feff}');
    let damaged = |cause: serde_json::Error| {
        // The cause may quote a value of any length, and ends with its place in the file.
        let mut cause: String = cause.to_string().chars().filter(|c| !c.is_control()).collect();
        let cut = cause.char_indices().nth(100).zip(cause.char_indices().nth_back(100));
        if let Some(((start, _), (end, _))) = cut.filter(|(start, end)| start < end) {
            cause.replace_range(start..end, "...");
        }
        let message = tr!("not a valid Teban file: {cause}", cause);
        Error::new(ErrorKind::Malformed, message)
    };
    let header = serde_json::from_str(json).map(|Header { format }| format);
    if let Ok(format) = header
        && format > u64::from(newest)
    {
        let message =
            tr!("format version {format} is newer than this program reads ({newest}); update Teban", format, newest);
        return Err(Error::new(ErrorKind::NewerVersion, message));
    }
    check_shape(json)?;
    header.and_then(|_| serde_json::from_str(json)).map_err(damaged)
}

pub(crate) fn too_many_bytes() -> Error {
    let message = tr!("the file is larger than 64 MB");
    Error::new(ErrorKind::TooLarge, message)
}

pub(crate) fn write_json(stored: &impl Serialize) -> String {
    serde_json::to_string_pretty(stored).expect("stored types have only string keys") + "\n"
}

pub(crate) fn too_many_moves() -> Error {
    let message = tr!("a record holds at most 1,000,000 moves");
    Error::new(ErrorKind::TooLarge, message)
}

pub(crate) fn too_deep() -> Error {
    let message = tr!("the file is nested too deeply");
    Error::new(ErrorKind::TooLarge, message)
}

/// Refuses JSON that is past the limits, before anything is allocated for it.
pub(super) fn check_shape(json: &str) -> Result<(), Error> {
    let mut open = Vec::new();
    let (mut items, mut containers) = (0, 0);
    for (_, byte) in structure(json) {
        let in_list = open.last() == Some(&b'[');
        match byte {
            b'{' | b'[' if open.len() == DEEPEST => return Err(too_deep()),
            b'{' | b'[' => {
                containers += usize::from(in_list);
                items += usize::from(byte == b'[');
                open.push(byte);
            }
            b'}' | b']' => drop(open.pop()),
            b',' => items += usize::from(in_list),
            _ => {}
        }
        // Each move may start a variation, and have a comment and an annotation.
        if items > containers + Record::MAX_MOVES + OTHER_ITEMS || containers > 3 * Record::MAX_MOVES + OTHER_ITEMS {
            return Err(too_many_moves());
        }
    }
    Ok(())
}

/// The brackets and commas outside strings, and the quote that ends each string, with their offsets.
pub(crate) fn structure(json: &str) -> impl Iterator<Item = (usize, u8)> {
    let mut bytes = json.bytes().enumerate();
    std::iter::from_fn(move || {
        let found = bytes.find(|(_, byte)| matches!(byte, b'{' | b'}' | b'[' | b']' | b',' | b'"'))?;
        if found.1 != b'"' {
            return Some(found);
        }
        loop {
            match bytes.find(|(_, byte)| matches!(byte, b'"' | b'\\'))? {
                (_, b'\\') => bytes.next()?,
                quote => return Some(quote),
            };
        }
    })
}
