//! The analysis board's jobs, each on a thread of its own.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use teban_engine::extras::Memory;
use teban_engine::opponents::Computer;
use teban_engine::session::study::{Job, Means, Report};
use teban_engine::{Catalog, tr};

use crate::sitting::thinker::Cores;
use crate::store::Store;
use crate::store::context::Context;

pub(super) struct Jobs {
    catalog: Catalog,
    store: Store,
    kept: Arc<Mutex<Option<(&'static str, Computer)>>>,
    running: HashMap<u32, Running>,
    sender: Sender<(u32, Report)>,
    reports: Receiver<(u32, Report)>,
}

/// Dropping it calls the job off.
struct Running {
    is_cancelled: Arc<AtomicBool>,
    thread: Option<JoinHandle<Report>>,
}

impl Jobs {
    pub fn new(context: &Context) -> Jobs {
        let (sender, reports) = mpsc::channel();
        let (catalog, store) = (context.catalog.clone(), context.store.clone());
        Jobs { catalog, store, kept: Arc::default(), running: HashMap::new(), sender, reports }
    }

    pub fn start(&mut self, job: Job) {
        let (id, is_cancelled) = (job.id, Arc::<AtomicBool>::default());
        let (catalog, kept, sender) = (self.catalog.clone(), self.kept.clone(), self.sender.clone());
        let memory = if job.learns { self.store.read() } else { Memory::new() };
        let flag = is_cancelled.clone();
        let thread = thread::spawn(move || {
            let mut kept = (!job.is_review()).then(|| kept.lock().unwrap_or_else(PoisonError::into_inner));
            let start = Instant::now();
            job.run(Means {
                catalog: &catalog,
                kept: kept.as_deref_mut().unwrap_or(&mut None),
                memory: &memory,
                threads: Some(&Cores::all()),
                elapsed_ms: &|| start.elapsed().as_millis() as u64,
                is_cancelled: &|| flag.load(Ordering::Relaxed),
                progress: &mut |report| drop(sender.send((id, report))),
            })
        });
        self.running.insert(id, Running { is_cancelled, thread: Some(thread) });
    }

    pub fn cancel(&mut self, job: u32) {
        self.running.remove(&job);
    }

    pub fn are_running(&self) -> bool {
        !self.running.is_empty()
    }

    /// What has come in since the last call.
    pub fn reports(&mut self) -> Vec<(u32, Report)> {
        let crashed = |_| Report::Failed(tr!("the opponent has crashed"));
        let mut last = Vec::new();
        self.running.retain(|&id, running| {
            let finished = running.thread.take_if(|thread| thread.is_finished());
            last.extend(finished.map(|thread| (id, thread.join().unwrap_or_else(crashed))));
            running.thread.is_some()
        });
        self.reports.try_iter().chain(last).collect()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}
