//! Reads commands on a thread of its own, so that they are heard during a search.

use std::io::BufRead;
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::commands::bounded_line::read_line;

const QUEUED_LINES: usize = 1024;
/// More lines than any board has points.
const MOST_BLOCK_LINES: usize = 1024;
/// A script that is piped in all at once ends with `END` but still wants its answers, so only
/// what arrives this long after a search began interrupts it.
const SCRIPT_GRACE: Duration = Duration::from_millis(20);

/// What has been read and not yet served.
#[derive(Default)]
struct Heard {
    lines: usize,
    stops: usize,
    last_stop: Option<Instant>,
    last_end: Option<Instant>,
    is_closed: bool,
}

#[derive(Clone, Default)]
pub(super) struct Signals(Arc<Mutex<Heard>>);

fn is_stop(line: &str) -> bool {
    line.eq_ignore_ascii_case("YXSTOP")
}

impl Signals {
    fn heard(&self) -> MutexGuard<'_, Heard> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn ends_after(&self, start: Instant) -> bool {
        self.heard().last_end.is_some_and(|at| at > start + SCRIPT_GRACE)
    }

    pub fn stops_after(&self, start: Instant) -> bool {
        self.heard().last_stop.is_some_and(|at| at > start + SCRIPT_GRACE)
    }

    pub fn has_stop_waiting(&self) -> bool {
        self.heard().stops > 0
    }

    /// Whether a line, or the end of the input, is there to be served.
    pub fn has_input(&self) -> bool {
        let heard = self.heard();
        heard.lines > 0 || heard.is_closed
    }

    fn note(&self, line: &str) {
        let mut heard = self.heard();
        heard.lines += 1;
        if is_stop(line) {
            heard.stops += 1;
            heard.last_stop = Some(Instant::now());
        } else if line.eq_ignore_ascii_case("END") {
            heard.last_end = Some(Instant::now());
        }
    }
}

pub(super) struct Inbox {
    lines: Receiver<String>,
    signals: Signals,
}

impl Inbox {
    pub fn read(mut input: impl BufRead + Send + 'static) -> Inbox {
        let (sender, lines) = sync_channel(QUEUED_LINES);
        let signals = Signals::default();
        let noted = signals.clone();
        std::thread::spawn(move || {
            while let Ok(Some(line)) = read_line(&mut input) {
                let line = line.trim_start_matches('\u{feff}').trim().to_owned();
                noted.note(&line);
                if sender.send(line).is_err() {
                    break;
                }
            }
            noted.heard().is_closed = true;
        });
        Inbox { lines, signals }
    }

    /// The next line, trimmed, or `None` at the end of the input.
    pub fn next(&self) -> Option<String> {
        let line = self.lines.recv().ok()?;
        let mut heard = self.signals.heard();
        heard.lines -= 1;
        heard.stops -= usize::from(is_stop(&line));
        Some(line)
    }

    /// The lines up to `DONE`, or `None` if the session ends first.
    pub fn block(&self) -> Option<Vec<String>> {
        let mut lines = Vec::new();
        loop {
            match self.next()? {
                line if line.eq_ignore_ascii_case("DONE") => return Some(lines),
                line if line.eq_ignore_ascii_case("END") => return None,
                line if line.is_empty() || lines.len() == MOST_BLOCK_LINES => {}
                line => lines.push(line),
            }
        }
    }

    pub fn signals(&self) -> Signals {
        self.signals.clone()
    }
}
