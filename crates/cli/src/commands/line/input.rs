//! Standard input, a line at a time, with a limit on the wait so that clocks can run.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crate::commands::bounded_line::read_line;

pub(super) enum Heard {
    Line(String),
    /// The time ran out first.
    Nothing,
    End,
}

/// Reads a line only when asked for one, so that it never takes a line that is meant for another.
pub(super) struct Lines {
    asks: Sender<()>,
    lines: Receiver<io::Result<Heard>>,
    is_reading: bool,
}

impl Lines {
    pub fn new() -> Lines {
        let (asks, asked) = mpsc::channel();
        let (answers, lines) = mpsc::channel();
        thread::spawn(move || asked.iter().try_for_each(|()| answers.send(hear())));
        Lines { asks, lines, is_reading: false }
    }

    pub fn next(&mut self, patience: Option<Duration>) -> io::Result<Heard> {
        if !self.is_reading {
            if patience.is_none() {
                return hear();
            }
            self.is_reading = self.asks.send(()).is_ok();
        }
        match self.lines.recv_timeout(patience.unwrap_or(Duration::MAX)) {
            Ok(heard) => {
                self.is_reading = false;
                heard
            }
            Err(RecvTimeoutError::Timeout) => Ok(Heard::Nothing),
            Err(RecvTimeoutError::Disconnected) => Ok(Heard::End),
        }
    }
}

fn hear() -> io::Result<Heard> {
    Ok(read_line(&mut io::stdin().lock())?.map_or(Heard::End, Heard::Line))
}
