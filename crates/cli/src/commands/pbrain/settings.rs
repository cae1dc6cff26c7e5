//! What `INFO` sets, and the time and memory that follow from it.

use std::time::Duration;

use super::clock::Allowance;
use super::quoted;

/// The value of `time_left` that stands for no limit.
const UNLIMITED_MS: i64 = i32::MAX as i64;
/// The time for a move when the manager sets no limit of any kind.
const DEFAULT_TURN: Duration = Duration::from_secs(5);
/// The program without its table, generously.
const OTHER_MEMORY_BYTES: i64 = 8 << 20;
const LEAST_TABLE_BYTES: i64 = 1 << 16;
/// The most for the table unless `hash_size` says otherwise.
const USUAL_TABLE_BYTES: i64 = 256 << 20;
/// The most that `hash_size` may ask for, as a power of two: 1 GiB.
pub(super) const MOST_HASH_LOG_KB: u32 = 20;
pub(super) const MOST_THREADS: i64 = 64;

/// `None` is "not given" or "no limit".
#[derive(Default)]
pub(super) struct Settings {
    turn_ms: Option<i64>,
    match_ms: Option<i64>,
    left_ms: Option<i64>,
    increment_ms: i64,
    memory_bytes: Option<i64>,
    hash_kb: Option<i64>,
    rule_bits: i64,
    threads: i64,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    pub ponders: bool,
    pub shows_detail: bool,
    /// Whether a command has come that only Yixin-Board sends.
    pub is_yixin: bool,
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
            "time_increment" => self.increment_ms = number()?.clamp(0, UNLIMITED_MS),
            "hash_size" => self.hash_kb = Some(number()?).filter(|&size| size >= 0),
            "pondering" => self.ponders = number()? > 0,
            "show_detail" => self.shows_detail = number()? > 0,
            "max_memory" => self.memory_bytes = limit()?,
            "max_node" => self.nodes = limit()?.map(i64::cast_unsigned),
            "max_depth" => self.depth = limit()?.map(|depth| depth.try_into().unwrap_or(u32::MAX)),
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
            2 if self.is_yixin => Ok("renju"),
            4 | 5 => Ok("renju"),
            bits @ 8..16 => Err(format!("rule {bits} is caro, which is not supported")),
            bits @ 2..8 => Err(format!("rule {bits} is a continuous game, which is not supported")),
            bits => Err(format!("rule {bits} is unknown")),
        }
    }

    /// The same, if the engine can play within the other settings too.
    pub fn rule_to_play(&self) -> Result<&'static str, String> {
        match self.memory_bytes {
            Some(limit) if limit < OTHER_MEMORY_BYTES => {
                Err(format!("max_memory {limit} is too little: the engine needs {OTHER_MEMORY_BYTES} bytes"))
            }
            _ => self.rule(),
        }
    }

    pub fn reset_clock(&mut self) {
        self.left_ms = self.match_ms;
    }

    /// Keeps the match clock for a manager that does not send `time_left`.
    pub fn spend(&mut self, time: Duration) {
        self.left_ms = self.left_ms.map(|left| left - time.as_micros().div_ceil(1000) as i64 + self.increment_ms);
    }

    /// How long to think about the next move.
    pub fn allowance(&self) -> Option<Allowance> {
        let otherwise = Allowance { most: DEFAULT_TURN, share: None };
        let has_no_other_limit = self.nodes.is_none() && self.depth.is_none();
        Allowance::new(self.turn_ms, self.left_ms, self.increment_ms).or(has_no_other_limit.then_some(otherwise))
    }

    pub fn threads(&self) -> usize {
        let affordable = self.memory_bytes.map_or(MOST_THREADS, |limit| limit / OTHER_MEMORY_BYTES);
        self.threads.min(affordable).clamp(1, MOST_THREADS) as usize
    }

    /// At most half of the spare memory, since a table that grows briefly exists twice, and the
    /// provers may take as much as the table.
    pub fn table_bytes(&self) -> usize {
        let wanted = self.hash_kb.map_or(USUAL_TABLE_BYTES, |size| size.min(1 << MOST_HASH_LOG_KB) << 10);
        let spare = self.memory_bytes.map_or(wanted, |limit| (limit - OTHER_MEMORY_BYTES) / 2);
        wanted.min(spare).max(LEAST_TABLE_BYTES) as usize
    }
}
