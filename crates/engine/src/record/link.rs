//! A whole record as the fragment of a web address: `teban`, a version, a dot, and the record's
//! JSON compressed with zlib and written in URL-safe Base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::base::{Error, ErrorKind};
use crate::record::Record;
use crate::tr;

const PREFIX: &str = "teban";
const VERSION: &str = "1";
const COMPRESSION_LEVEL: u8 = 6;

impl Record {
    /// The record as a link: what follows the `#` in the address of any Teban site.
    ///
    /// ```
    /// use teban_engine::{Options, Record};
    ///
    /// let record = Record::new("gomoku", Options::new());
    /// let address = format!("https://example.org/games/#{}", record.to_link());
    /// assert_eq!(Record::from_link(&address)?, record);
    /// # Ok::<(), teban_engine::Error>(())
    /// ```
    pub fn to_link(&self) -> String {
        pack(&serde_json::to_vec(self).expect("a record has only string keys"))
    }

    /// Whether `text` has the form of a link, whole or damaged.
    pub fn is_link(text: &str) -> bool {
        split(text).is_some()
    }

    /// Reads a link, with or without the address before its `#`. Line breaks that a mail program
    /// put in, and punctuation after it, do no harm.
    ///
    /// # Errors
    /// If it is damaged, has a newer version, or unpacks to more than [`Record::MAX_BYTES`].
    pub fn from_link(text: &str) -> Result<Record, Error> {
        let (version, payload) = split(text).ok_or_else(damaged)?;
        if version != VERSION {
            let message = tr!("the link was made by a newer version; update Teban");
            return Err(Error::new(ErrorKind::NewerVersion, message));
        }
        let in_alphabet = |c: &char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
        let payload: String = payload.chars().filter(|c| !c.is_whitespace()).take_while(in_alphabet).collect();
        let packed = URL_SAFE_NO_PAD.decode(payload).map_err(|_| damaged())?;
        let json = decompress_to_vec_zlib_with_limit(&packed, Record::MAX_BYTES)
            .map_err(|error| if error.status == TINFLStatus::HasMoreOutput { too_large() } else { damaged() })?;
        Record::from_json(str::from_utf8(&json).map_err(|_| damaged())?)
    }
}

fn pack(json: &[u8]) -> String {
    format!("{PREFIX}{VERSION}.{}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(json, COMPRESSION_LEVEL)))
}

/// The version and the payload.
fn split(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches('\u{feff}').trim();
    // A record or an SGF file may quote a link in a comment, and is not one for that.
    let is_address = |start: &str| !start.contains(['{', '[', '\n']);
    let fragment = text.split_once('#').filter(|(start, _)| is_address(start)).map_or(text, |(_, fragment)| fragment);
    let (version, payload) = fragment.strip_prefix(PREFIX)?.split_once('.')?;
    (!version.is_empty() && version.bytes().all(|byte| byte.is_ascii_digit())).then_some((version, payload))
}

fn damaged() -> Error {
    let message = tr!("the link is damaged or cut short; copy the whole of it again");
    Error::new(ErrorKind::Malformed, message)
}

fn too_large() -> Error {
    let message = tr!("the link holds more than 64 MB");
    Error::new(ErrorKind::TooLarge, message)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::record::{Comment, Place};
    use crate::rules::Options;

    fn records() -> impl Strategy<Value = Record> {
        (any::<u64>(), prop::collection::vec("[a-o][1-9]", 0..40), ".{0,40}").prop_map(|(seed, moves, remark)| {
            let comments = vec![Comment::new(Place::new(0, 0), remark)];
            Record { seed, moves, comments, ..Record::new("gomoku", Options::new().with("size", 19)) }
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(3),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_link_gives_its_record_back(record in records(), wrap in 8..20usize) {
            let mut link = record.to_link();
            prop_assert_eq!(&Record::from_link(&link)?, &record);
            link.insert_str(wrap, "\r\n");
            prop_assert_eq!(Record::from_link(&format!(" <https://example.org/a/?b#{link}>."))?, record);
        }

        #[test]
        fn a_link_cut_short_is_refused(record in records(), cut in any::<prop::sample::Index>()) {
            let link = record.to_link();
            prop_assert_eq!(Record::from_link(&link[..cut.index(link.len())]), Err(damaged()));
        }

        #[test]
        fn a_changed_letter_never_gives_another_game(
            record in records(),
            at in any::<prop::sample::Index>(),
            letter in "[ -~]",
        ) {
            let mut link = record.to_link();
            let at = at.index(link.len());
            link.replace_range(at..=at, &letter);
            prop_assert!(Record::from_link(&link).ok().is_none_or(|read| read == record));
        }

        #[test]
        fn noise_is_refused(noise in ".{0,80}", bytes in prop::collection::vec(any::<u8>(), 0..80)) {
            for text in [format!("teban1.{noise}"), noise, pack(&bytes)] {
                prop_assert!(Record::from_link(&text).is_err());
            }
        }
    }

    #[test]
    fn a_newer_link_is_refused_as_such() {
        assert_eq!(Record::from_link("#teban2.AAAA").unwrap_err().kind(), ErrorKind::NewerVersion);
    }

    #[test]
    fn a_link_unpacks_only_so_far() {
        assert_eq!(Record::from_link(&pack(&vec![b' '; Record::MAX_BYTES + 1])), Err(too_large()));
    }

    #[test]
    fn a_record_that_quotes_a_link_is_not_one() {
        let mut record = Record::new("gomoku", Options::new());
        record.comments.push(Comment::new(Place::new(0, 0), format!("#{}", record.to_link())));
        assert!(!Record::is_link(&record.to_json()));
    }
}
