//! Playing along with a lesson.

use super::{Action, Effect, Exercise, Task, Tone};
use crate::base::{Error, ErrorKind};
use crate::catalog::{Catalog, Entry};
use crate::matches::{Match, Next};
use crate::rules::Viewer;
use crate::session::refuse;
use crate::tr;

impl Exercise {
    /// A game's first lesson.
    ///
    /// # Errors
    /// If it has none, or the rules refuse its record.
    pub fn lesson(entry: &Entry, beat_ms: u32) -> Result<Exercise, Error> {
        let lesson = entry.lesson().ok_or_else(|| {
            let game = entry.info().id;
            Error::new(ErrorKind::UnknownGame, tr!("{game} has no lesson", game))
        })?;
        let mut game = Match::load(&Catalog::new().with(entry.clone()), &lesson.record)?;
        game.follow_main_line();
        game.seek(0);
        let viewer = Viewer::Seat(game.only_person().unwrap_or(0));
        let mut exercise = Exercise::new(game, Task::Lesson(Box::new(lesson.clone())), viewer, beat_ms);
        exercise.arrive_in_lesson();
        Ok(exercise)
    }

    /// The move that the person is to make now.
    pub(super) fn lesson_move(&self) -> Option<&str> {
        self.game.id_at(self.game.ply()).filter(|_| matches!(self.game.next(), Next::Person(_)))
    }

    /// Says what there is to say here. A note holds the game until it has been read.
    pub(super) fn arrive_in_lesson(&mut self) {
        let Task::Lesson(lesson) = &self.task else { return };
        let note = lesson.notes.get(&self.game.ply());
        if let Some(note) = note {
            self.words = (note.clone(), Tone::Even);
        }
        match self.game.id_at(self.game.ply()) {
            None => {
                self.words.1 = Tone::Good;
                self.effects.extend([Effect::Update, Effect::Ended { is_success: true }]);
            }
            Some(id) if note.is_none() && self.lesson_move().is_none() => self.queue.push_back(id.to_owned()),
            Some(_) => {}
        }
    }

    pub(super) fn follow_lesson(&mut self, input: &str) -> Result<(), Error> {
        let Some(wanted) = self.lesson_move().map(str::to_owned) else { return Ok(()) };
        if self.game.position().interpret(input)? != wanted {
            let label = self.game.position().label(&wanted).unwrap_or_default();
            return Err(refuse(tr!("In a game you could. For this lesson, choose: {label}"; label)));
        }
        self.take_step(&wanted)?;
        self.arrive_in_lesson();
        Ok(())
    }

    pub(super) fn act_in_lesson(&mut self, action: Action) {
        match action {
            Action::Continue => {
                self.queue.extend(self.game.id_at(self.game.ply()).map(str::to_owned));
                self.next_step_at = self.now;
            }
            Action::Retry => {
                self.game.seek(0);
                self.arrive_in_lesson();
            }
            _ => {}
        }
    }

    pub(super) fn lesson_actions(&self) -> Vec<Action> {
        match self.game.id_at(self.game.ply()) {
            None => vec![Action::Play, Action::Retry],
            Some(_) if self.queue.is_empty() && self.lesson_move().is_none() => vec![Action::Continue],
            Some(_) => Vec::new(),
        }
    }
}
