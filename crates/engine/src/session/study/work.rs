//! What goes on by itself: autoplay, the opponent's replies, the best lines and the review.

use super::jobs::Task;
use super::keeping::main_line_key;
use super::proofs::Proving;
use super::{BestLines, Effect, Job, PositionKey, Report, StudySession, Tool};
use crate::analysis::review::Review;
use crate::base::{Error, ErrorKind};
use crate::opponents::Level;
use crate::record::Record;
use crate::rules::Viewer;
use crate::scene::Pace;

/// Someone who is stepping through the moves has not stopped to look yet.
pub(super) const SETTLE_MS: u64 = 200;
/// Autoplay shows every step, however short the beat.
const SHORTEST_STEP_MS: u32 = 20;

#[derive(Debug, Default)]
pub(super) struct Work {
    /// The number of the last job.
    jobs: u32,
    /// When the board came to this position.
    arrived_at: u64,
    thinking: Option<Thinking>,
    pub lines: Option<BestLines>,
    pub proving: Option<Proving>,
    pub reviewing: Option<Reviewing>,
    /// How many puzzles the last review found.
    pub puzzles: usize,
}

/// The one question that is asked about the position on the board.
#[derive(Debug)]
struct Thinking {
    task: Task,
    position: PositionKey,
    progress: Progress,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    Waiting { until: u64 },
    Running { job: u32 },
    Finished,
}

#[derive(Debug)]
pub(super) struct Reviewing {
    job: u32,
    /// The decisions weighed so far, and their number.
    pub progress: (usize, usize),
    main_line: u64,
    /// Whether the board is where it was when the review began.
    is_unmoved: bool,
}

impl Work {
    pub fn arrive(&mut self, now: u64) {
        self.arrived_at = now;
        if let Some(reviewing) = &mut self.reviewing {
            reviewing.is_unmoved = false;
        }
    }

    /// Whether the answer to the question about this position is still to come.
    pub fn is_thinking(&self) -> bool {
        self.thinking.as_ref().is_some_and(|thinking| thinking.progress != Progress::Finished)
    }
}

impl StudySession {
    /// Makes the jobs under way those that the board now wants.
    pub(super) fn plan_work(&mut self) {
        let is_stale = |reviewing: &Reviewing| reviewing.main_line != main_line_key(self.game());
        if self.keeping.is_touched(&self.study) && self.work.reviewing.as_ref().is_some_and(is_stale) {
            self.cancel_review();
        }
        self.work.proving.take_if(|proving| proving.position != self.shown || self.is_playing);
        let (wanted, position) = (self.wanted_task(), self.shown);
        let is_unwanted = |old: &mut Thinking| Some(&old.task) != wanted.as_ref() || old.position != position;
        if let Some(old) = self.work.thinking.take_if(is_unwanted) {
            self.work.lines = None;
            if let Progress::Running { job } = old.progress {
                self.effects.push(Effect::Cancel { job });
            }
        }
        let Some(task) = wanted else { return };
        let until = if matches!(task, Task::Lines(_)) { self.work.arrived_at + SETTLE_MS } else { self.now };
        let mut thinking =
            self.work.thinking.take().unwrap_or(Thinking { task, position, progress: Progress::Waiting { until } });
        if matches!(thinking.progress, Progress::Waiting { until } if until <= self.now) {
            let job = self.start(thinking.task.clone(), self.game().position_record());
            thinking.progress = Progress::Running { job };
        }
        self.work.thinking = Some(thinking);
    }

    /// When there is next something to do.
    pub(super) fn work_due(&self) -> Option<u64> {
        match self.work.thinking {
            _ if self.is_playing => Some(self.next_step_at()),
            Some(Thinking { progress: Progress::Waiting { until }, .. }) => Some(until),
            _ => None,
        }
    }

    pub(super) fn step_if_due(&mut self) {
        if self.is_playing && self.now >= self.next_step_at() {
            self.study.seek(self.game().ply() + 1);
            self.is_playing = self.game().can_redo();
        }
    }

    pub(super) fn start_review(&mut self) -> Result<(), Error> {
        self.game().entry().opponent(Level::Best.id())?;
        if self.work.reviewing.is_none() {
            let job = self.start(Task::Review, self.game().main_line_record());
            let main_line = main_line_key(self.game());
            self.work.reviewing = Some(Reviewing { job, progress: (0, 1), main_line, is_unmoved: true });
        }
        Ok(())
    }

    pub(super) fn cancel_review(&mut self) {
        self.effects.extend(self.work.reviewing.take().map(|reviewing| Effect::Cancel { job: reviewing.job }));
    }

    /// Takes a job's report. One of a job that has been called off is dropped.
    pub(super) fn hear(&mut self, job: u32, report: Report) -> Result<(), Error> {
        if let Some(mut reviewing) = self.work.reviewing.take_if(|reviewing| reviewing.job == job) {
            match report {
                Report::Progress(done, total) => {
                    reviewing.progress = (done, total);
                    self.work.reviewing = Some(reviewing);
                }
                Report::Reviewed(review, puzzles) => {
                    self.show_review(*review, reviewing.is_unmoved);
                    self.work.puzzles = puzzles.len();
                    self.effects.extend((!puzzles.is_empty()).then_some(Effect::Puzzles { puzzles }));
                }
                Report::Failed(why) => return Err(Error::new(ErrorKind::BadPlayer, why)),
                _ => {}
            }
            return Ok(());
        }
        let is_asked = |thinking: &&mut Thinking| thinking.progress == Progress::Running { job };
        let Some(thinking) = self.work.thinking.as_mut().filter(is_asked) else { return Ok(()) };
        if !matches!(report, Report::Lines { is_last: false, .. }) {
            thinking.progress = Progress::Finished;
        }
        let heard = match report {
            Report::Lines { advice, .. } => {
                self.work.lines = Some(BestLines::new(&self.study, advice, self.lines.count));
                Ok(())
            }
            Report::Reply { id } => self.study.answer(self.game().ticket(), &id).map(drop),
            Report::Proved(verdict) => self.show_verdict(verdict),
            Report::Failed(why) => Err(Error::new(ErrorKind::BadPlayer, why)),
            _ => Ok(()),
        };
        // Nothing may go on waiting for an answer that will never come.
        if heard.is_err() && self.work.proving.take().is_none() {
            self.study.stop_playing();
        }
        heard
    }

    fn wanted_task(&self) -> Option<Task> {
        if let Some(proving) = self.work.proving {
            return Some(Task::Prove(proving.by));
        }
        let game = self.game();
        let has_choice = game.position().scores().is_none() && !game.position().is_automatic();
        match self.study.opponent().filter(|_| self.study.awaits_answer()) {
            _ if self.is_playing || !has_choice => None,
            // The reply would take the position away from under the dialog.
            Some(_) if self.is_held => None,
            Some(opponent) => Some(Task::Reply { opponent: opponent.to_owned() }),
            None => self.lines.on.then_some(Task::Lines(self.lines)),
        }
    }

    fn start(&mut self, task: Task, record: Record) -> u32 {
        let learns = match &task {
            Task::Reply { opponent } => self.game().entry().opponent(opponent).is_ok_and(|info| info.learns),
            _ => false,
        };
        self.work.jobs += 1;
        self.effects.push(Effect::Start { job: Box::new(Job { id: self.work.jobs, learns, task, record }) });
        self.work.jobs
    }

    fn next_step_at(&self) -> u64 {
        let pace = self.game().last_step(Viewer::Spectator).map_or(Pace::Normal, |step| step.pace);
        self.work.arrived_at + u64::from(pace.millis(self.beat_ms).max(SHORTEST_STEP_MS))
    }

    /// Shows the move that lost, unless the person has turned to something else meanwhile.
    fn show_review(&mut self, review: Review, is_unmoved: bool) {
        let is_busy = self.is_held || self.is_playing || self.tool != Tool::Move || self.study.opponent().is_some();
        if let Some(step) = review.losing_step.filter(|_| is_unmoved && !is_busy) {
            self.study.seek_main(step);
        }
        self.effects.extend(review.summary.first().map(|verdict| Effect::Reviewed { verdict: verdict.clone() }));
        self.study.keep_review(review);
        self.keeping.is_unsaved = true;
        self.revision = self.revision.wrapping_add(1);
    }
}
