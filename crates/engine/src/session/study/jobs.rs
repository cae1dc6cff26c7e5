//! The slow work of the analysis board. A job is plain data, so it can go to a thread or a worker.

use serde::{Deserialize, Serialize};

use super::{LineSettings, Verdict};
use crate::analysis::puzzles::{Puzzle, mine};
use crate::analysis::review::{Review, Reviewer, Study};
use crate::base::{Error, Text};
use crate::catalog::Catalog;
use crate::matches::Match;
use crate::opponents::gomoku_proof::{self, By};
use crate::opponents::memory::Memory;
use crate::opponents::{Advice, Computer, Level, Search, Threads};
use crate::record::Record;

const PROGRESS_EVERY_MS: u64 = 100;
/// These bound the memory that a search for a win takes, which on a phone is scarce.
const PROOF_NODES: u64 = if cfg!(target_arch = "wasm32") { 2_000_000 } else { gomoku_proof::DEFAULT_NODES };

/// A question that takes long to answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Job {
    /// Its reports go back under this number.
    pub id: u32,
    /// Whether it needs the learner's memory.
    pub learns: bool,
    pub(super) task: Task,
    /// Only the line that it is about.
    pub(super) record: Record,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Task {
    Reply { opponent: String },
    Lines(LineSettings),
    Prove(By),
    Review,
}

/// What a job has found.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Report {
    /// The best lines so far, or at the end.
    Lines { advice: Advice<String>, is_last: bool },
    /// The opponent's move.
    Reply { id: String },
    /// Whether there is a forced win.
    Proved(Verdict),
    /// How many decisions have been weighed, and how many there are.
    Progress(usize, usize),
    /// The finished review, and the puzzles in what it found.
    Reviewed(Box<Review>, Vec<Puzzle>),
    /// Why there is no answer.
    Failed(Text),
}

/// What a frontend lends a job.
pub struct Means<'a> {
    /// The games.
    pub catalog: &'a Catalog,
    /// The opponent of the last job with its game's id, kept for its tables.
    pub kept: &'a mut Option<(&'static str, Computer)>,
    /// The learner's memory, if the job [learns](Job::learns).
    pub memory: &'a Memory,
    /// More threads, if there are any.
    pub threads: Option<&'a dyn Threads>,
    /// The milliseconds since the job began.
    pub elapsed_ms: &'a (dyn Fn() -> u64 + Sync),
    /// Whether it has been called off.
    pub is_cancelled: &'a (dyn Fn() -> bool + Sync),
    /// Where its reports go before the last.
    pub progress: &'a mut dyn FnMut(Report),
}

impl Job {
    /// Whether it runs beside the other jobs, and has no use for a [kept](Means::kept) opponent.
    pub fn is_review(&self) -> bool {
        self.task == Task::Review
    }

    /// Does the work, and gives the last report.
    pub fn run(&self, means: Means<'_>) -> Report {
        self.try_to_run(means).unwrap_or_else(|error| Report::Failed(error.message().clone()))
    }

    fn try_to_run(&self, means: Means<'_>) -> Result<Report, Error> {
        let game = Match::load(means.catalog, &self.record)?;
        match &self.task {
            Task::Review => review(&game, means),
            Task::Prove(by) => {
                let proof = gomoku_proof::prove(game.position(), *by, PROOF_NODES, &means.is_cancelled)?;
                Ok(Report::Proved(proof.into()))
            }
            Task::Reply { opponent } => {
                let ms = game.entry().opponent(opponent)?.think_ms.into();
                let advice = think(game, opponent, 1, ms, Means { progress: &mut drop, ..means })?;
                Ok(Report::Reply { id: advice.best })
            }
            Task::Lines(settings) => {
                let ms = if settings.endless { u64::MAX } else { LineSettings::SECONDS * 1000 };
                let advice = think(game, Level::Best.id(), settings.count, ms, means)?;
                Ok(Report::Lines { advice, is_last: true })
            }
        }
    }
}

fn review(game: &Match, means: Means<'_>) -> Result<Report, Error> {
    let mut reviewer = Reviewer::new(game)?;
    let mut due = 0;
    loop {
        if (means.elapsed_ms)() >= due {
            due = (means.elapsed_ms)() + PROGRESS_EVERY_MS;
            let (done, total) = reviewer.progress();
            (means.progress)(Report::Progress(done, total));
        }
        if (means.is_cancelled)() {
            return Ok(Report::Failed(Text::default()));
        }
        if !reviewer.step() {
            let review = reviewer.finish();
            let puzzles = mine(game, &review);
            return Ok(Report::Reviewed(Box::new(review), puzzles));
        }
    }
}

fn think(game: Match, opponent: &str, lines: usize, ms: u64, means: Means<'_>) -> Result<Advice<String>, Error> {
    let Means { kept, memory, threads, elapsed_ms, is_cancelled, progress, .. } = means;
    let id = game.entry().info().id;
    kept.take_if(|(kept_for, computer)| *kept_for != id || computer.info().id != opponent);
    let (_, computer) = match kept {
        Some(kept) => kept,
        None => kept.insert((id, game.entry().computer(opponent)?)),
    };
    let request = Study::new(game).request(opponent).ok_or_else(crate::rules::no_move)?;
    let stop = || is_cancelled() || elapsed_ms() >= ms;
    let mut report = |advice: Advice<String>| progress(Report::Lines { advice, is_last: false });
    let mut search =
        Search::new(request.seed).lines(lines).remembering(memory).stop_when(&stop).on_progress(&mut report);
    if let Some(threads) = threads {
        search = search.on_threads(threads);
    }
    computer.think(&request.position, &mut search)
}
