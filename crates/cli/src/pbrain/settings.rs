//! What `INFO` sets, and the time and memory that follow from it.

use std::time::Duration;

use super::quoted;

/// The value of `time_left` that stands for no limit.
const UNLIMITED_MS: i64 = i32::MAX as i64;
/// The time for a move when the manager sets no limit of any kind.
const DEFAULT_TURN_MS: i64 = 5_000;
/// Each move may use this part of what is left on the clock.
const MOVES_TO_PLAN_FOR: i64 = 16;
/// Never spent, so that the last moves of a long game can still be answered.
const CLOCK_RESERVE_MS: i64 = 150;
/// The program without its table, generously.
const OTHER_MEMORY_BYTES: i64 = 8 << 20;
const MOST_TABLE_BYTES: i64 = 256 << 20;
const MOST_THREADS: i64 = 64;

/// `None` is "not given" or "no limit".
#[derive(Default)]
pub(super) struct Settings {
    turn_ms: Option<i64>,
    match_ms: Option<i64>,
    left_ms: Option<i64>,
    memory_bytes: Option<i64>,
    rule_bits: i64,
    threads: i64,
    pub nodes: Option<u64>,
    pub depth: Option<u64>,
}

impl Settings {
    /// Unknown keys are ignored, as the protocol asks.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let number = || {
            let number: i128 =
                value.parse().map_err(|_| format!("ignored INFO {key}: {} is not a whole number", quoted(value)))?;
            Ok::<_, String>(number.clamp(-(1 << 50), 1 << 50) as i64)
        };
        let limit = || number().map(|number| (number > 0).then_some(number));
        match key.to_ascii_lowercase().as_str() {
            "timeout_turn" => self.turn_ms = Some(number()?),
            "timeout_match" => {
                self.match_ms = limit()?;
                self.reset_clock();
            }
            "time_left" => self.left_ms = Some(number()?).filter(|&left| left < UNLIMITED_MS),
            "max_memory" => self.memory_bytes = limit()?,
            "max_node" => self.nodes = limit()?.map(i64::cast_unsigned),
            "max_depth" => self.depth = limit()?.map(i64::cast_unsigned),
            "thread_num" => self.threads = number()?,
            "rule" => self.rule_bits = number()?,
            _ => {}
        }
        Ok(())
    }

    /// The game's name for the rule in force.
    pub fn rule(&self) -> Result<&'static str, String> {
        match self.rule_bits {
            0 => Ok("freestyle"),
            1 => Ok("standard"),
            4 | 5 => Ok("renju"),
            bits @ 8..16 => Err(format!("rule {bits} is caro, which is not supported")),
            bits @ 2..8 => Err(format!("rule {bits} is a continuous game, which is not supported")),
            bits => Err(format!("rule {bits} is unknown")),
        }
    }

    pub fn reset_clock(&mut self) {
        self.left_ms = self.match_ms;
    }

    /// Keeps the match clock for a manager that does not send `time_left`.
    pub fn spend(&mut self, time: Duration) {
        self.left_ms = self.left_ms.map(|left| left - time.as_micros().div_ceil(1000) as i64);
    }

    /// How long to think about the next move.
    pub fn thinking_time(&self) -> Option<Duration> {
        let by_turn = self.turn_ms.map(|turn| turn - (2 + turn / 25).min(250));
        let by_clock = self.left_ms.map(|left| (left - CLOCK_RESERVE_MS) / MOVES_TO_PLAN_FOR);
        let otherwise = (self.nodes.is_none() && self.depth.is_none()).then_some(DEFAULT_TURN_MS);
        let ms = by_turn.into_iter().chain(by_clock).min().or(otherwise)?;
        Some(Duration::from_millis(ms.clamp(0, UNLIMITED_MS).cast_unsigned()))
    }

    pub fn threads(&self) -> usize {
        let affordable = self.memory_bytes.map_or(MOST_THREADS, |limit| limit / OTHER_MEMORY_BYTES);
        self.threads.min(affordable).clamp(1, MOST_THREADS) as usize
    }

    /// Half of the spare memory, since a table that grows briefly exists twice.
    pub fn table_bytes(&self) -> usize {
        let spare = self.memory_bytes.map_or(MOST_TABLE_BYTES, |limit| (limit - OTHER_MEMORY_BYTES) / 2);
        spare.clamp(1 << 16, MOST_TABLE_BYTES) as usize
    }
}
