//! The computer's seats, which share a few threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use teban_engine::opponents::{Advice, Search};
use teban_engine::session::Task;
use teban_engine::{Entry, Request, Text};
use tokio::sync::Semaphore;
use tokio::task::{JoinHandle, spawn_blocking};

type Answer = Result<Advice<String>, Text>;

pub struct Thinkers {
    threads: usize,
    /// Each search that waits or runs holds a copy.
    turns: Arc<Semaphore>,
}

/// A search that waits or runs. Dropping it calls it off.
pub struct Thought {
    pub task: u32,
    is_called_off: Arc<AtomicBool>,
    answer: JoinHandle<Answer>,
}

impl Thinkers {
    /// One core is left to the people's moves, and no one search can take the whole pool.
    pub fn new() -> Thinkers {
        let threads = (super::cores() - 1).max(2);
        Thinkers { threads, turns: Arc::new(Semaphore::new(threads)) }
    }

    pub fn ask(&self, entry: Entry, task: &Task, request: Request) -> Thought {
        let (turns, threads, ms) = (self.turns.clone(), self.threads, task.ms);
        let is_called_off = Arc::<AtomicBool>::default();
        let stop = is_called_off.clone();
        let answer = tokio::spawn(async move {
            let turn = turns.clone().acquire_owned().await;
            // With a queue, each search is cut short, so that all of them take about as long as one.
            let searches = (Arc::strong_count(&turns) - 1).saturating_sub(threads).max(threads);
            let time = Duration::from_millis(ms.into()).mul_f64(threads as f64 / searches as f64);
            let think = move || {
                let _turn = turn;
                let deadline = Instant::now() + time;
                let should_stop = || stop.load(Relaxed) || Instant::now() >= deadline;
                let mut search = Search::new(request.seed).stop_when(&should_stop);
                entry.computer(&request.opponent)?.think(&request.position, &mut search)
            };
            let thought = spawn_blocking(think).await.map_err(|crash| Text::from(crash.to_string()))?;
            thought.map_err(|error| error.message().clone())
        });
        Thought { task: task.id, is_called_off, answer }
    }
}

impl Thought {
    pub async fn answer(&mut self) -> Answer {
        (&mut self.answer).await.unwrap_or_else(|crash| Err(crash.to_string().into()))
    }
}

impl Drop for Thought {
    fn drop(&mut self) {
        self.is_called_off.store(true, Relaxed);
        self.answer.abort();
    }
}
