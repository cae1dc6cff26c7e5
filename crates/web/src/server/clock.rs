//! The time of the games: it is kept in the database, and passes only while a server can store a move.

use std::sync::Mutex;
use std::time::Instant;

use super::lock;
use super::store::LONGEST_BEAT_MS;

pub struct Clock(Mutex<Reading>);

struct Reading {
    at_beat: u64,
    beat: Instant,
    latest: u64,
}

impl Clock {
    pub fn new(running_ms: u64) -> Clock {
        Clock(Mutex::new(Reading { at_beat: running_ms, beat: Instant::now(), latest: running_ms }))
    }

    pub fn set(&self, running_ms: u64) {
        let mut reading = lock(&self.0);
        reading.at_beat = running_ms;
        reading.beat = Instant::now();
    }

    /// It stands still when the beats stop, and never goes back.
    pub fn now(&self) -> u64 {
        let mut reading = lock(&self.0);
        let since_beat = (reading.beat.elapsed().as_millis() as u64).min(LONGEST_BEAT_MS);
        reading.latest = reading.latest.max(reading.at_beat + since_beat);
        reading.latest
    }
}

/// Milliseconds since 1970.
pub fn wall_ms() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

/// The date in UTC.
pub fn today() -> String {
    jiff::Timestamp::now().strftime("%F").to_string()
}
