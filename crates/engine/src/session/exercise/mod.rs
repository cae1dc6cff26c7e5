//! A puzzle or a lesson being played, as one state machine behind every frontend.
//!
//! A frontend [sends](Exercise::send) it commands with the time, carries out the [`Effect`]s that come
//! back, draws its [`View`], and sleeps until [`wake_at`](Exercise::wake_at).

mod course;
mod lesson;
mod puzzle;
mod view;

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

pub use course::{Course, Offered, Sources};
pub use puzzle::Job;
pub use view::View;

use self::puzzle::Solving;
use super::profile::Progress;
use super::study::Tone;
use crate::analysis::puzzles::Ruling;
use crate::base::{Error, Text};
use crate::catalog::Lesson;
use crate::matches::{Match, Step};
use crate::rules::Viewer;
use crate::scene::Orientation;

/// A puzzle or a lesson on the table.
#[derive(Clone, Debug)]
pub struct Exercise {
    game: Match,
    task: Task,
    /// The seat of the person.
    viewer: Viewer,
    orientation: Orientation,
    /// What is said now, and whether that is good news.
    words: (Text, Tone),
    /// The moves that are to play themselves, and when the next does.
    queue: VecDeque<String>,
    next_step_at: u64,
    beat_ms: u32,
    now: u64,
    effects: Vec<Effect>,
}

#[derive(Clone, Debug)]
enum Task {
    Puzzle(Box<Solving>),
    Lesson(Box<Lesson>),
}

/// What the person, the judge or the clock tells an exercise.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each variant's line covers its fields")]
pub enum Command {
    /// Plays a move, by its id or as it was typed.
    Play { input: String },
    /// Presses one of the view's buttons.
    Act { action: Action },
    /// The answer to an [`Effect::Judge`].
    Ruled { ruling: Ruling },
    /// Takes the next step that is due, with no pause.
    Skip,
    /// Time has passed.
    Tick,
}

/// A button beside the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    /// Gives the next hint.
    Hint,
    /// Goes back to before the wrong move, or to the start of a lesson.
    Retry,
    /// Plays the answer.
    Reveal,
    /// Lets a lesson go on.
    Continue,
    /// The frontend's to carry out: it opens the next puzzle.
    Next,
    /// The frontend's to carry out: it opens [the game](Exercise::game) on the analysis board.
    Analyse,
    /// The frontend's to carry out: it starts a real game.
    Play,
}

/// What a frontend must do.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[allow(missing_docs, reason = "each variant's line covers its fields")]
pub enum Effect {
    /// A step has been taken: play its sound and animation.
    Show { step: Step },
    /// Tell the person why nothing happened.
    Refuse { why: Text },
    /// [Run](Job::run) a job away from the screen, and send its [`Command::Ruled`].
    Judge { job: Box<Job> },
    /// Read the player's progress, pass it to [`Exercise::update`], and store it.
    Update,
    /// A puzzle is solved or a lesson is over; or else a move was wrong.
    Ended { is_success: bool },
}

impl Exercise {
    fn new(game: Match, task: Task, viewer: Viewer, beat_ms: u32) -> Exercise {
        let seat = if let Viewer::Seat(seat) = viewer { Some(seat) } else { None };
        Exercise {
            orientation: game.position().view(viewer).facing(seat),
            game,
            task,
            viewer,
            words: (Text::default(), Tone::Even),
            queue: VecDeque::new(),
            next_step_at: 0,
            beat_ms,
            now: 0,
            effects: Vec::new(),
        }
    }

    /// Takes a command at `now`, in milliseconds on any clock that never goes back.
    pub fn send(&mut self, command: Command, now: u64) -> Vec<Effect> {
        self.now = self.now.max(now);
        if let Err(error) = self.handle(command) {
            self.effects.push(Effect::Refuse { why: error.message().clone() });
        }
        std::mem::take(&mut self.effects)
    }

    /// When [`Command::Tick`] next has something to do.
    pub fn wake_at(&self) -> Option<u64> {
        (!self.queue.is_empty()).then_some(self.next_step_at)
    }

    /// The game as it stands.
    pub fn game(&self) -> &Match {
        &self.game
    }

    /// Writes what has happened into the player's progress.
    pub fn update(&mut self, progress: &mut Progress, today: u32) {
        match &mut self.task {
            Task::Puzzle(solving) => solving.update(progress, today),
            Task::Lesson(_) => progress.learn(self.game.entry().info().id),
        }
    }

    fn handle(&mut self, command: Command) -> Result<(), Error> {
        let is_lesson = matches!(self.task, Task::Lesson(_));
        match command {
            Command::Tick if self.wake_at().is_some_and(|at| at <= self.now) => self.take_queued_step()?,
            Command::Tick => {}
            Command::Skip => self.take_queued_step()?,
            // A tap on a table that is busy hurries it.
            Command::Play { .. } if !self.queue.is_empty() => self.take_queued_step()?,
            Command::Play { input } if is_lesson => self.follow_lesson(&input)?,
            Command::Play { input } => self.try_move(&input)?,
            Command::Act { action } if !self.actions().contains(&action) => {}
            Command::Act { action } if is_lesson => self.act_in_lesson(action),
            Command::Act { action } => self.act_in_puzzle(action),
            Command::Ruled { ruling } => self.hear(ruling),
        }
        Ok(())
    }

    fn take_queued_step(&mut self) -> Result<(), Error> {
        let Some(id) = self.queue.pop_front() else { return Ok(()) };
        self.take_step(&id).inspect_err(|_| self.queue.clear())?;
        match &self.task {
            Task::Lesson(_) => self.arrive_in_lesson(),
            Task::Puzzle(_) => self.arrive_in_puzzle(),
        }
        Ok(())
    }

    fn take_step(&mut self, id: &str) -> Result<(), Error> {
        self.game.make(id)?;
        if let Some(step) = self.game.last_step(self.viewer) {
            self.next_step_at = self.now + u64::from(step.pace.millis(self.beat_ms));
            self.effects.push(Effect::Show { step });
        }
        Ok(())
    }
}
