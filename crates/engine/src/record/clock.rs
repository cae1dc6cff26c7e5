//! The time that each seat is given.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::{Error, ErrorKind, fold_typed, quoted};
use crate::tr;

const MINUTE_MS: f64 = 60_000.0;
const SECOND_MS: f64 = 1000.0;
const DAY_MS: u32 = 24 * 60 * 60 * 1000;

/// Each seat's time: so much to start with, and so much more after each of its moves.
///
/// ```
/// use teban_engine::record::TimeControl;
///
/// let blitz = TimeControl::parse("2.5+3")?;
/// assert_eq!((blitz.initial_ms(), blitz.increment_ms()), (150_000, 3000));
/// assert_eq!(blitz.to_string(), "2.5+3");
/// # Ok::<(), teban_engine::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct TimeControl {
    initial_ms: u32,
    increment_ms: u32,
}

#[derive(Deserialize)]
struct Unchecked {
    initial_ms: u32,
    #[serde(default)]
    increment_ms: u32,
}

impl TryFrom<Unchecked> for TimeControl {
    type Error = Error;

    fn try_from(given: Unchecked) -> Result<TimeControl, Error> {
        TimeControl::new(given.initial_ms, given.increment_ms)
    }
}

impl TimeControl {
    /// The clocks that a menu offers, quickest first.
    #[doc(hidden)]
    pub const USUAL: [&str; 7] = ["1+0", "3+2", "5+3", "10+0", "10+5", "15+5", "30+5"];

    /// A clock, in milliseconds.
    ///
    /// # Errors
    /// If it starts with no time, or either figure is more than a day.
    pub fn new(initial_ms: u32, increment_ms: u32) -> Result<TimeControl, Error> {
        if (1..=DAY_MS).contains(&initial_ms) && increment_ms <= DAY_MS {
            return Ok(TimeControl { initial_ms, increment_ms });
        }
        let message = tr!("a clock must start above zero, and neither its time nor its increment may pass a day");
        Err(Error::new(ErrorKind::BadOption, message))
    }

    /// Reads minutes and seconds a move, such as `5+3`, `0.5+0` or `10`.
    ///
    /// # Errors
    /// If it has another form, or is out of range.
    pub fn parse(typed: &str) -> Result<TimeControl, Error> {
        let folded = fold_typed(typed);
        let (minutes, seconds) = folded.split_once('+').unwrap_or((&folded, "0"));
        match (millis(minutes, MINUTE_MS), millis(seconds, SECOND_MS)) {
            (Some(initial_ms), Some(increment_ms)) => TimeControl::new(initial_ms, increment_ms),
            _ => {
                let typed = quoted(typed);
                let message = tr!("{typed} is not a clock; write minutes and seconds a move, such as 5+3", typed);
                Err(Error::new(ErrorKind::BadOption, message))
            }
        }
    }

    /// The time that each seat starts with.
    pub fn initial_ms(self) -> u32 {
        self.initial_ms
    }

    /// The time that a seat gains by each move.
    pub fn increment_ms(self) -> u32 {
        self.increment_ms
    }
}

/// A decimal number or a fraction of `unit`.
fn millis(number: &str, unit: f64) -> Option<u32> {
    let decimal = |digits: &str| {
        let digits = digits.trim();
        digits.parse::<f64>().ok().filter(|_| digits.chars().all(|c| c.is_ascii_digit() || c == '.'))
    };
    let (above, below) = number.split_once('/').unwrap_or((number, "1"));
    let value = decimal(above)? / decimal(below)?;
    value.is_finite().then_some((value * unit).round() as u32)
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Five places tell every millisecond apart.
        let minutes = (f64::from(self.initial_ms) / MINUTE_MS * 1e5).round() / 1e5;
        write!(f, "{minutes}+{}", f64::from(self.increment_ms) / SECOND_MS)
    }
}

/// A time as a clock shows it: `1:05:00`, `4:59`, and with tenths under ten seconds, `0:07.3`.
#[doc(hidden)]
pub fn clock_face(ms: u64) -> String {
    let seconds = ms / 1000;
    match seconds {
        0..10 => format!("0:{seconds:02}.{}", ms % 1000 / 100),
        10..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        _ => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}
