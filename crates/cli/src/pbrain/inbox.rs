//! Reads commands on a thread of its own, so that `END` and `YXSTOP` are heard during a search.

use std::io::{BufRead, Read};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 4096;
const QUEUED_LINES: usize = 1024;
/// A script that is piped in all at once ends with `END` but still wants its answers, so only
/// what arrives this long after a search began interrupts it.
const SCRIPT_GRACE: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Interruption {
    MoveNow,
    End,
}

/// The latest interruption, and when it came.
#[derive(Clone, Default)]
pub(super) struct Interruptions(Arc<Mutex<Option<(Interruption, Instant)>>>);

impl Interruptions {
    pub fn since(&self, start: Instant) -> Option<Interruption> {
        let (interruption, at) = (*self.0.lock().unwrap_or_else(PoisonError::into_inner))?;
        (at > start + SCRIPT_GRACE).then_some(interruption)
    }

    fn note(&self, line: &str) {
        let interruption = match line.to_ascii_uppercase().as_str() {
            "END" => Interruption::End,
            "YXSTOP" => Interruption::MoveNow,
            _ => return,
        };
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some((interruption, Instant::now()));
    }
}

pub(super) struct Inbox {
    lines: Receiver<String>,
    interruptions: Interruptions,
}

impl Inbox {
    pub fn read(mut input: impl BufRead + Send + 'static) -> Inbox {
        let (sender, lines) = sync_channel(QUEUED_LINES);
        let interruptions = Interruptions::default();
        let noted = interruptions.clone();
        std::thread::spawn(move || {
            while let Some(line) = read_line(&mut input) {
                noted.note(&line);
                if sender.send(line).is_err() {
                    break;
                }
            }
        });
        Inbox { lines, interruptions }
    }

    /// The next line, trimmed, or `None` at the end of the input.
    pub fn next(&self) -> Option<String> {
        self.lines.recv().ok()
    }

    pub fn interruptions(&self) -> Interruptions {
        self.interruptions.clone()
    }
}

fn read_line(input: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    input.take(LONGEST_LINE).read_until(b'\n', &mut bytes).ok().filter(|&read| read > 0)?;
    if bytes.len() as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned())
}
