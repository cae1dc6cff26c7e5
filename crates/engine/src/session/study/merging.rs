//! Merging a file into a book.

use super::{Effect, StudySession};
use crate::base::{Error, Text};
use crate::formats::Reader;
use crate::matches::{Match, Merged};
use crate::rules::Options;
use crate::tr;

/// A collection repeats much the same notes for each of its games.
const MOST_NOTES: usize = 4;

/// What [`merge_file`] did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MergedFile {
    /// What its games added, all together.
    pub merged: Merged,
    /// How many of its games were damaged or did not fit, in whole or in part.
    pub bad_games: usize,
    /// What was assumed in reading it, and what was wrong with those games.
    pub notes: Vec<Text>,
}

impl MergedFile {
    /// All this in words.
    pub fn text(&self) -> Text {
        let (mut words, bad) = (self.merged.text(), self.bad_games);
        if bad > 0 {
            words = tr!("{words} Games not merged whole: {bad}.", bad; words);
        }
        if self.notes.is_empty() {
            return words;
        }
        tr!("{words} ({notes})"; words, notes = Text::list(self.notes.clone()))
    }

    fn note(&mut self, note: Text) {
        if self.notes.len() < MOST_NOTES && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

/// Adds every game of a file to a book. The book's rule and size stand in for what the file leaves out.
///
/// # Errors
/// If nothing in the file can be merged.
pub fn merge_file(book: &mut Match, reader: Reader<'_>, bytes: &[u8]) -> Result<MergedFile, Error> {
    let mut options = Options::new();
    for (key, value) in book.options().iter().filter(|(key, _)| matches!(*key, "rule" | "size")) {
        options.set(key, value.clone());
    }
    let reader = reader.options(options).game(book.entry().info().id);
    let document = reader.open(bytes)?;
    let mut all = MergedFile::default();
    let mut first_fault = None;
    let mut has_merged = false;
    for index in 0..document.count() {
        let (game, notes, mut fault) = match document.game(index) {
            Ok(opened) => (Some(opened.game), opened.notes, None),
            Err(refusal) => (refusal.beginning.map(|game| *game), refusal.notes, Some(refusal.error)),
        };
        match game.map(|game| book.merge(&game)) {
            Some(Ok(merged)) => {
                all.merged.add(merged);
                has_merged = true;
            }
            Some(Err(error)) => fault = Some(error),
            None => {}
        }
        if let Some(fault) = fault {
            all.bad_games += 1;
            all.note(fault.message().clone());
            first_fault.get_or_insert(fault);
        }
        notes.into_iter().for_each(|note| all.note(note));
    }
    first_fault.filter(|_| !has_merged).map_or(Ok(all), Err)
}

impl StudySession {
    /// Adds the lines, comments, labels and marks of a file to the study.
    pub fn merge(&mut self, reader: Reader<'_>, bytes: &[u8], now: u64) -> Vec<Effect> {
        self.change(now, true, |session| {
            let file = session.walk().edit(|book| merge_file(book, reader, bytes), |file| file.merged.has_grown())?;
            session.writing.has_merged |= file.merged.remarks > 0;
            session.say(file.text());
            Ok(())
        })
    }
}
