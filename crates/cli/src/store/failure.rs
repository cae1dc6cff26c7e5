//! Why a command stops, in words for the player.

use std::io;
use std::path::Path;

use teban_engine::{Text, tr};

/// Why a command stops.
#[derive(Debug)]
pub(crate) enum Failure {
    /// The reader of our output has gone, which is not worth a message.
    ClosedPipe,
    Refused(Text),
}

impl Failure {
    /// A fault of the file at `path`.
    pub fn in_file(path: &Path, cause: impl Into<Failure>) -> Failure {
        let (path, cause) = (path.display(), cause.into().text());
        tr!("{path}: {cause}", path; cause).into()
    }

    pub fn text(self) -> Text {
        match self {
            Failure::ClosedPipe => Text::default(),
            Failure::Refused(text) => text,
        }
    }
}

impl From<Text> for Failure {
    fn from(text: Text) -> Failure {
        Failure::Refused(text)
    }
}

impl From<teban_engine::Error> for Failure {
    fn from(error: teban_engine::Error) -> Failure {
        error.message().clone().into()
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Text::from(error.to_string()).into(),
        }
    }
}
