//! The lines of a book that the rules refuse. They cannot be moves, so they are kept as comments.

use crate::base::{Error, Text};
use crate::tr;

#[derive(Default)]
pub(super) struct Aside {
    /// The comment being written, while the file is within such a line.
    words: Option<String>,
    /// How many moves have been set aside.
    pub moves: usize,
    first_cause: Option<Text>,
}

impl Aside {
    pub fn is_open(&self) -> bool {
        self.words.is_some()
    }

    /// Begins a line with the move that was refused.
    pub fn open(&mut self, id: &str, cause: &Error) {
        self.words = Some(format!("{cause}: {id}"));
        self.count_move(cause);
    }

    /// Counts a move that was refused, and that the caller has made a comment of.
    pub fn count_move(&mut self, cause: &Error) {
        self.moves += 1;
        self.first_cause.get_or_insert_with(|| cause.message().clone());
    }

    pub fn add_move(&mut self, id: &str) {
        self.moves += 1;
        self.add(id);
    }

    pub fn add_comment(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.add(&format!("{{{}}}", text.trim()));
        }
    }

    pub fn open_branch(&mut self) {
        self.add("(");
    }

    pub fn close_branch(&mut self) {
        self.add(")");
    }

    /// Ends the line, and gives its comment.
    pub fn close(&mut self) -> Option<String> {
        self.words.take()
    }

    /// What was not kept as moves, if anything.
    pub fn note(&self) -> Option<Text> {
        let (moves, cause) = (self.moves, self.first_cause.as_ref()?);
        Some(tr!("moves that the rule refuses are kept only in comments: {moves} (the first: {cause})", moves; cause))
    }

    fn add(&mut self, word: &str) {
        if let Some(words) = &mut self.words {
            words.push(' ');
            words.push_str(word);
        }
    }
}
