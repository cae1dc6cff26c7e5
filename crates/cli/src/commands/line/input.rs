//! Standard input, a line at a time, with a limit on the wait so that clocks can run.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

/// No move is this long; the rest of such a line is skipped.
const LONGEST_LINE: u64 = 4096;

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
        thread::spawn(move || asked.iter().try_for_each(|()| answers.send(read_line())));
        Lines { asks, lines, is_reading: false }
    }

    pub fn next(&mut self, patience: Option<Duration>) -> io::Result<Heard> {
        if !self.is_reading {
            if patience.is_none() {
                return read_line();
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

fn read_line() -> io::Result<Heard> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok(if length == 0 { Heard::End } else { Heard::Line(String::from_utf8_lossy(&line).into_owned()) })
}
