//! A game's first lesson.

use std::collections::BTreeMap;

use crate::base::Text;
use crate::record::Record;

/// A short game that a newcomer plays along with, and what is said on the way.
///
/// The newcomer makes the moves of the record's `human` seats, and the rest play themselves. The
/// comments on the record's main line are its notes, so a lesson can be written on the analysis board.
///
/// ```
/// use teban_engine::games::TicTacToe;
/// use teban_engine::{Entry, Lesson, Options, Record};
///
/// let mut record = Record::new("tictactoe", Options::new());
/// record.players = vec!["human".into(), "easy".into()];
/// record.moves = vec!["b2".into(), "b3".into()];
/// let lesson = Lesson::new(record).note(0, "The centre lies on four lines. Take it.").note(2, "Now play on.");
/// let entry: Entry = Entry::of::<TicTacToe>().lesson(lesson).into();
/// assert!(entry.lesson().is_some());
/// ```
#[derive(Clone, Debug)]
pub struct Lesson {
    pub(crate) record: Record,
    pub(crate) notes: BTreeMap<usize, Text>,
}

impl Lesson {
    /// A lesson along a record's main line.
    pub fn new(record: Record) -> Lesson {
        let on_main_line = record.comments.iter().filter(|comment| comment.at.line == 0);
        let mut notes = BTreeMap::new();
        notes.extend(on_main_line.map(|comment| (comment.at.ply, comment.text.clone().into())));
        Lesson { record, notes }
    }

    /// Says something after `ply` moves, automated and chance ones included.
    #[must_use]
    pub fn note(mut self, ply: usize, text: impl Into<Text>) -> Lesson {
        self.notes.insert(ply, text.into());
        self
    }
}
