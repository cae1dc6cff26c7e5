//! The one error type of the engine.

use std::fmt;

use crate::base::Text;

/// What kind of request was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The catalog has no such game.
    UnknownGame,
    /// An option is unknown or out of range.
    BadOption,
    /// The players do not fit the game.
    BadPlayer,
    /// The move cannot be played here.
    IllegalMove,
    /// The position changed while an opponent was thinking.
    LateAnswer,
    /// Stored data is damaged, or contradicts itself.
    Malformed,
    /// Stored data comes from a later release.
    NewerVersion,
    /// The input or the task is past a stated limit.
    TooLarge,
}

/// A refusal, with its cause in words for the player. Whatever returns one has changed nothing.
///
/// ```
/// use teban_engine::{Catalog, ErrorKind, Lang};
///
/// let error = Catalog::builtin().get("chess").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::UnknownGame);
/// assert!(error.message().get(Lang::En).starts_with("there is no game"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: Text,
    step: Option<usize>,
}

impl Error {
    /// An error of `kind`, where `message` names the cause.
    pub fn new(kind: ErrorKind, message: impl Into<Text>) -> Error {
        Error { kind, message: message.into(), step: None }
    }

    /// Places the error at a step of a game, counted from 1, and says so in the message.
    #[must_use]
    pub fn at_step(self, step: usize) -> Error {
        let cause = self.message;
        let message = crate::tr!("step {step}: {cause}", step; cause);
        Error { kind: self.kind, message, step: Some(step) }
    }

    /// The same error with more said around its message.
    pub(crate) fn reword(self, reword: impl FnOnce(Text) -> Text) -> Error {
        Error { message: reword(self.message), ..self }
    }

    /// What kind of request was refused.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The cause.
    pub fn message(&self) -> &Text {
        &self.message
    }

    /// The step of the game that failed, counted from 1.
    pub fn step(&self) -> Option<usize> {
        self.step
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl std::error::Error for Error {}
