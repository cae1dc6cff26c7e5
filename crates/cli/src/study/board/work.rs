//! What goes on by itself: autoplay, the review, the best lines and the opponent's answers.

use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use teban_engine::Viewer;
use teban_engine::opponents::Level;
use teban_engine::review::{Review, Reviewer};
use teban_engine::scene::Pace;

use super::{Board, Mode};
use crate::context::Context;
use crate::table::Marks;

const FRAME: Duration = Duration::from_millis(20);
/// Lines and progress need fewer frames than moves do.
const SLOW_FRAME: Duration = Duration::from_millis(100);
const ANALYSIS_TIME: Duration = Duration::from_secs(20);
pub(super) const LINES: usize = 3;

enum Report {
    Progress((usize, usize)),
    Done(Review),
}

/// A review on a thread of its own. Dropping it calls the review off.
pub(super) struct Reviewing {
    /// The decisions weighed so far, and their number.
    pub progress: (usize, usize),
    /// Where the board was when it began.
    ply: usize,
    reports: Receiver<Report>,
}

impl Board {
    pub(super) fn start_review(&mut self) {
        let mut reviewer = match Reviewer::new(self.study.game()) {
            Ok(reviewer) => reviewer,
            Err(error) => return self.refuse(error.message().clone()),
        };
        let (sender, reports) = mpsc::channel();
        self.reviewing = Some(Reviewing { progress: reviewer.progress(), ply: self.study.game().ply(), reports });
        thread::spawn(move || {
            while reviewer.step() {
                sender.send(Report::Progress(reviewer.progress())).ok()?;
            }
            sender.send(Report::Done(reviewer.finish())).ok()
        });
    }

    pub(super) fn start_thinking(&mut self) {
        self.thought = match self.study.opponent().filter(|_| self.study.awaits_answer()) {
            Some(opponent) => self.study.request(opponent).map(|request| self.thinker.ask(request, 1)),
            None if self.is_analysing && self.mode != Mode::Playing => {
                self.study.request(Level::Best.id()).map(|request| self.thinker.ponder(request, LINES, ANALYSIS_TIME))
            }
            None => None,
        };
    }

    pub(super) fn go_on(&mut self, context: &Context) {
        self.hear_reviewer();
        self.hear_thinker();
        let game = self.study.game();
        if self.mode == Mode::Playing && self.question.is_none() && self.prompt.is_none() {
            let pace = game.last_step(Viewer::Spectator).map_or(Pace::Normal, |step| step.pace);
            if self.shown_at.elapsed() >= Duration::from_millis(pace.millis(context.settings.beat_ms).into()) {
                self.study.seek(game.ply() + 1);
                self.mode = if self.study.game().can_redo() { Mode::Playing } else { Mode::Walking };
                self.refresh();
            }
        }
    }

    pub(super) fn next_change(&self) -> Option<Duration> {
        let is_soon = self.mode == Mode::Playing || (self.thought.is_some() && self.shown_at.elapsed() < SLOW_FRAME);
        let is_busy = self.reviewing.is_some() || self.thought.is_some();
        is_soon.then_some(FRAME).or(is_busy.then_some(SLOW_FRAME))
    }

    fn hear_reviewer(&mut self) {
        let Some(reviewing) = &mut self.reviewing else { return };
        let review = match reviewing.reports.try_iter().last() {
            Some(Report::Done(review)) => review,
            Some(Report::Progress(progress)) => return reviewing.progress = progress,
            None => return,
        };
        let is_idle = reviewing.ply == self.study.game().ply() && self.mode == Mode::Walking;
        let is_idle = is_idle && self.question.is_none() && self.prompt.is_none();
        let (losing_step, verdict) = (review.losing_step, review.summary.first().cloned());
        self.reviewing = None;
        self.study.set_review(review);
        if let Some(step) = losing_step.filter(|_| is_idle) {
            self.study.seek_main(step);
            self.refresh();
        }
        self.message = verdict.map(|verdict| (verdict, false));
    }

    fn hear_thinker(&mut self) {
        let Some(thought) = &mut self.thought else { return };
        let (answer, ticket, progress) = (thought.poll(), thought.ticket, thought.progress.take());
        self.thought.take_if(|_| answer.is_some());
        match answer.transpose() {
            Err(error) => self.refuse(error.message().clone()),
            Ok(Some(advice)) if self.study.awaits_answer() => {
                let answered = self.study.answer(ticket, &advice.best);
                self.conclude(answered.map(drop));
            }
            Ok(answer) => {
                if let Some(advice) = answer.or(progress).filter(|_| !self.study.awaits_answer()) {
                    self.table.show_marks(Marks::of(&advice));
                    self.advice = Some(advice);
                }
            }
        }
    }
}
