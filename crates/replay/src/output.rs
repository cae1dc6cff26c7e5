//! Writing to a terminal that must obey nothing in a file, or to a pipe that may close.

use std::io::{self, BufWriter, StdoutLock, Write};

use indicatif::{ProgressBar, ProgressStyle};
use teban_cli::__private::printable;
use teban_engine::{Error, Lang, Text};

/// Why a command stops.
pub(crate) enum Failure {
    /// The reader of our output has gone, which is not worth a message.
    ClosedPipe,
    /// The output has said what is wrong.
    Reported,
    Refused(Text),
}

impl From<Text> for Failure {
    fn from(text: Text) -> Failure {
        Failure::Refused(text)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        error.message().clone().into()
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Failure::ClosedPipe
        } else {
            Text::from(error.to_string()).into()
        }
    }
}

/// Standard output. Flush it with [`finish`](Output::finish).
pub(crate) struct Output(BufWriter<StdoutLock<'static>>);

impl Output {
    pub fn new() -> Output {
        Output(BufWriter::new(io::stdout().lock()))
    }

    pub fn line(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.0, "{}", printable(text).trim_end())
    }

    /// For a pipe or a file only.
    pub fn bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }

    /// JSON may hold DEL and the C1 controls as they are, and some terminals obey those.
    pub fn json(&mut self, json: &str) -> io::Result<()> {
        let mut written = 0;
        for (at, control) in json.match_indices(|c: char| c.is_control() && c > ' ') {
            write!(self.0, "{}\\u{:04x}", &json[written..at], control.chars().next().map_or(0, u32::from))?;
            written = at + control.len();
        }
        writeln!(self.0, "{}", json[written..].trim_end())
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        Ok(self.0.flush()?)
    }
}

/// A bar on standard error, which shows only on a terminal.
pub(crate) fn progress(length: usize, label: &Text, lang: Lang) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}").expect("the template is valid");
    ProgressBar::new(length as u64).with_style(style.progress_chars("=> ")).with_message(label.get(lang).to_owned())
}
