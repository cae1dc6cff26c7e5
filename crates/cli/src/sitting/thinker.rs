//! Opponents at work on a thread of their own, so that the screen stays live.

use std::collections::HashMap;
use std::collections::hash_map::Entry as Slot;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::{Duration, Instant};

use teban_engine::extras::Memory;
use teban_engine::opponents::{Advice, Computer, Search, Threads};
use teban_engine::{Entry, Error, ErrorKind, Request, tr};

use crate::store::Store;

/// So many threads, to lend to a search.
pub(crate) struct Cores(pub usize);

impl Cores {
    pub fn all() -> Cores {
        // Finding out reads several files on Linux, which is too slow to do at every move.
        static COUNT: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
        Cores(*COUNT)
    }
}

impl Threads for Cores {
    fn count(&self) -> usize {
        self.0
    }

    fn run(&self, helper: &(dyn Fn(usize) + Sync), main: &mut dyn FnMut()) {
        thread::scope(|scope| {
            for index in 1..self.count() {
                scope.spawn(move || helper(index));
            }
            main();
        });
    }
}

type Answer = Result<Advice<String>, Error>;

enum Report {
    Progress(Advice<String>),
    Done(Answer),
}

struct Job {
    request: Request,
    lines: usize,
    time: Duration,
    cancelled: Arc<AtomicBool>,
    reports: Sender<Report>,
}

/// The opponents of one game. Each seat's keeps its tables from move to move.
pub(crate) struct Thinker(Sender<Job>);

impl Thinker {
    pub fn new(store: &Store, entry: &Entry) -> Thinker {
        let (jobs, queue) = mpsc::channel::<Job>();
        let (store, entry) = (store.clone(), entry.clone());
        thread::spawn(move || {
            let mut computers = HashMap::new();
            for job in queue.iter().filter(|job| !job.cancelled.load(Ordering::Relaxed)) {
                let Request { seat, opponent, .. } = &job.request;
                let computer = match computers.entry((*seat, opponent.clone())) {
                    Slot::Occupied(slot) => Ok(slot.into_mut()),
                    Slot::Vacant(slot) => entry.computer(opponent).map(|made| slot.insert(made)),
                };
                let _ = job.reports.send(Report::Done(computer.and_then(|computer| job.run(computer, &store))));
            }
        });
        Thinker(jobs)
    }

    /// Starts to think about a request for up to `time`, for as many of the best `lines` as are wanted.
    pub fn ponder(&self, request: Request, lines: usize, time: Duration) -> Thought {
        let (sender, reports) = mpsc::channel();
        let cancelled = Arc::<AtomicBool>::default();
        // If the thread has died, the thought finds that out by its closed channel.
        let _ = self.0.send(Job { request, lines, time, cancelled: cancelled.clone(), reports: sender });
        Thought { progress: None, cancelled, reports, heard: None }
    }
}

impl Job {
    fn run(&self, computer: &mut Computer, store: &Store) -> Answer {
        let memory = if computer.info().learns { store.read() } else { Memory::new() };
        let deadline = Instant::now() + self.time;
        let stop = || self.cancelled.load(Ordering::Relaxed) || Instant::now() >= deadline;
        let mut report = |advice| drop(self.reports.send(Report::Progress(advice)));
        let cores = Cores::all();
        let search = Search::new(self.request.seed).lines(self.lines).stop_when(&stop).on_threads(&cores);
        computer.think(&self.request.position, &mut search.remembering(&memory).on_progress(&mut report))
    }
}

/// A search under way. Dropping it calls the search off.
pub(crate) struct Thought {
    /// The advice so far, as of the last [`poll`](Thought::poll).
    pub progress: Option<Advice<String>>,
    cancelled: Arc<AtomicBool>,
    reports: Receiver<Report>,
    /// A report that has been waited for.
    heard: Option<Report>,
}

impl Thought {
    /// The answer, if it has come. It is given once.
    pub fn poll(&mut self) -> Option<Answer> {
        loop {
            match self.heard.take().map_or_else(|| self.reports.try_recv(), Ok) {
                Ok(Report::Progress(advice)) => self.progress = Some(advice),
                Ok(Report::Done(answer)) => return Some(answer),
                Err(mpsc::TryRecvError::Empty) => return None,
                Err(mpsc::TryRecvError::Disconnected) => return Some(Err(crashed())),
            }
        }
    }

    /// Blocks until there is something to [`poll`](Thought::poll) for, or for `patience`.
    pub fn wait(&mut self, patience: Option<Duration>) {
        self.heard = self.heard.take().or_else(|| self.reports.recv_timeout(patience.unwrap_or(Duration::MAX)).ok());
    }
}

impl Drop for Thought {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

fn crashed() -> Error {
    Error::new(ErrorKind::BadPlayer, tr!("the opponent has crashed"))
}
