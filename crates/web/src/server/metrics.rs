//! The figures at `/metrics`, in Prometheus's text format.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// The upper bounds of the buckets of `teban_write_seconds`.
const BOUNDS: [f64; 7] = [0.001, 0.005, 0.01, 0.05, 0.25, 1.0, f64::INFINITY];

#[derive(Default)]
pub struct Count(AtomicU64);

impl Count {
    pub fn add(&self, more: u64) {
        self.0.fetch_add(more, Relaxed);
    }

    pub fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }

    pub fn set(&self, count: u64) {
        self.0.store(count, Relaxed);
    }
}

#[derive(Default)]
pub struct Metrics {
    pub rooms_stored: Count,
    pub rooms_made: Count,
    pub rows: Count,
    pub failed_writes: Count,
    pub crashes: Count,
    pub slow_readers: Count,
    pub turned_away: Count,
    writes: [Count; BOUNDS.len()],
    write_micros: Count,
}

impl Metrics {
    pub fn note_write(&self, took: Duration) {
        self.writes[BOUNDS.partition_point(|&bound| bound < took.as_secs_f64())].add(1);
        self.write_micros.add(took.as_micros() as u64);
    }

    pub fn report(&self, connections: u64, rooms_in_memory: usize) -> String {
        let figures = [
            ("connections", "Open connections and sockets.", connections),
            ("rooms_in_memory", "Rooms that this server holds.", rooms_in_memory as u64),
            ("rooms_stored", "Rooms in the database.", self.rooms_stored.get()),
            ("rooms_made_total", "Rooms made.", self.rooms_made.get()),
            ("rows_total", "Steps and other changes stored.", self.rows.get()),
            ("failed_writes_total", "Writes that the database refused.", self.failed_writes.get()),
            ("crashes_total", "Rooms ended by their game's failure.", self.crashes.get()),
            ("slow_readers_total", "Sockets closed for not reading.", self.slow_readers.get()),
            ("turned_away_total", "Requests past a limit on connections or rate.", self.turned_away.get()),
        ];
        let mut report = String::new();
        for (name, help, figure) in figures {
            let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
            report += &format!("# HELP teban_{name} {help}\n# TYPE teban_{name} {kind}\nteban_{name} {figure}\n");
        }
        report += "# HELP teban_write_seconds The time to store a change.\n# TYPE teban_write_seconds histogram\n";
        let mut count = 0;
        for (bound, writes) in BOUNDS.iter().zip(&self.writes) {
            count += writes.get();
            let bound = if bound.is_finite() { bound.to_string() } else { "+Inf".to_owned() };
            report += &format!("teban_write_seconds_bucket{{le=\"{bound}\"}} {count}\n");
        }
        let sum = self.write_micros.get() as f64 / 1e6;
        report + &format!("teban_write_seconds_sum {sum}\nteban_write_seconds_count {count}\n")
    }
}
