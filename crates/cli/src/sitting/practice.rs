//! A puzzle or a lesson, with the data folder and a thread to judge on.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use teban_engine::puzzles::{Puzzle, Ruling};
use teban_engine::session::exercise::{Command, Effect, Exercise, View};
use teban_engine::{Catalog, Entry, Error, Match};

use super::News;
use crate::store::Store;
use crate::store::context::Context;
use crate::store::puzzles::today;

/// How often the judge is looked in on.
const GLANCE: Duration = Duration::from_millis(15);

pub(crate) struct Practice {
    exercise: Exercise,
    catalog: Catalog,
    store: Store,
    judge: Option<JoinHandle<Ruling>>,
    opened_at: Instant,
}

impl Practice {
    pub fn puzzle(context: &Context, puzzle: Puzzle) -> Result<Practice, Error> {
        let exercise = Exercise::puzzle(&context.catalog, puzzle, &context.store.read(), context.settings.beat_ms)?;
        Ok(Practice::new(context, exercise))
    }

    pub fn lesson(context: &Context, entry: &Entry) -> Result<Practice, Error> {
        Ok(Practice::new(context, Exercise::lesson(entry, context.settings.beat_ms)?))
    }

    fn new(context: &Context, exercise: Exercise) -> Practice {
        let (catalog, store) = (context.catalog.clone(), context.store.clone());
        Practice { exercise, catalog, store, judge: None, opened_at: Instant::now() }
    }

    pub fn view(&self) -> View {
        self.exercise.view()
    }

    pub fn game(&self) -> &Match {
        self.exercise.game()
    }

    /// Takes a command, and returns what came of it. A remark is a refusal.
    pub fn send(&mut self, command: Command) -> Vec<News> {
        let mut news = Vec::new();
        for effect in self.exercise.send(command, self.opened_at.elapsed().as_millis() as u64) {
            match effect {
                Effect::Show { step } => news.push(News::Step(step)),
                Effect::Refuse { why } => news.push(News::Remark(why)),
                Effect::Judge { job } => {
                    let catalog = self.catalog.clone();
                    self.judge = Some(thread::spawn(move || job.run(&catalog)));
                }
                Effect::Update => drop(self.store.update(|progress| self.exercise.update(progress, today()))),
                Effect::Ended { .. } => {}
            }
        }
        news
    }

    pub fn tick(&mut self) -> Vec<News> {
        match self.judge.take_if(|judge| judge.is_finished()) {
            Some(judge) => self.send(Command::Ruled { ruling: judge.join().unwrap_or(Ruling::Unsettled) }),
            None => self.send(Command::Tick),
        }
    }

    /// How soon it wants another tick, if it does without a command.
    pub fn wake_in(&self) -> Option<Duration> {
        let step = self.exercise.wake_at().map(|at| Duration::from_millis(at).saturating_sub(self.opened_at.elapsed()));
        step.into_iter().chain(self.judge.as_ref().map(|_| GLANCE)).min()
    }
}
