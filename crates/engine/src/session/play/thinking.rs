//! Asking opponents for moves and hints.

use serde::{Deserialize, Serialize};

use super::{Effect, Session};
use crate::base::{Error, Text};
use crate::matches::{Match, Next, Request};
use crate::opponents::{Advice, Level};
use crate::rules::Turn;
use crate::session::advice::{best_worth, progress};
use crate::session::{Hint, refuse};
use crate::tr;

/// How many of the best lines a hint asks for.
const HINT_LINES: usize = 9;

/// A question for an opponent, about the game as it stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    /// To hand back with the answer.
    pub id: u32,
    /// The seat in play.
    pub seat: usize,
    /// The id of the opponent to ask.
    pub opponent: String,
    /// How many of the best lines are wanted.
    pub lines: usize,
    /// How long it may think.
    pub ms: u32,
    /// Whether it must be lent the memory.
    pub learns: bool,
}

impl Task {
    /// The position to think about, redealt for the seat. `game` is the session's, or a copy.
    pub fn request(&self, game: &Match) -> Request {
        game.request_for(self.seat, self.opponent.clone())
    }
}

/// A search under way, as a screen shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Thinking {
    /// Whether it is for a hint, and not for an opponent's move.
    pub for_hint: bool,
    /// How far it has got.
    pub progress: Text,
}

#[derive(Clone, Debug)]
pub(super) struct Question {
    pub task: Task,
    pub thinking: Thinking,
    /// An opponent's move, which waits for its moment.
    pub answer: Option<String>,
}

impl Session {
    /// Hands in the advice so far. It is dropped if the task has been called off.
    pub fn progress(&mut self, task: u32, advice: &Advice<String>) {
        if let Some(question) = self.question.as_mut().filter(|question| question.task.id == task) {
            question.thinking.progress = progress(advice);
        }
    }

    /// Hands in an opponent's answer, or why it has none. A late answer is dropped.
    pub fn answer(&mut self, task: u32, answer: Result<Advice<String>, Text>, now: u64) {
        self.set_time(now);
        self.charge_clock();
        if let Some(question) = self.question.take_if(|asked| asked.task.id == task && asked.answer.is_none()) {
            match answer {
                Ok(advice) => self.hear(question, &advice),
                Err(cause) => self.fail(cause),
            }
        }
        self.go_on();
    }

    fn hear(&mut self, question: Question, advice: &Advice<String>) {
        match self.game.next() {
            Next::ChooseSeat => self.hint = Some(Hint::of_seat(self.game.position(), advice)),
            Next::Opponent(seat) => {
                self.worths[seat] = best_worth(advice);
                self.question = Some(Question { answer: Some(advice.best.clone()), ..question });
                self.let_computers_answer_offer();
            }
            _ => self.hint = Some(Hint::of_move(self.game.position(), advice)),
        }
    }

    pub(super) fn has_answer(&self) -> bool {
        self.question.as_ref().is_some_and(|question| question.answer.is_some())
    }

    pub(super) fn take_answer(&mut self) -> Option<String> {
        self.question.take_if(|question| question.answer.is_some())?.answer
    }

    pub(super) fn ask_opponent(&mut self) {
        if self.paused || self.question.is_some() || self.spin.is_some() {
            return;
        }
        if let Some(Request { seat, opponent, .. }) = self.game.request() {
            self.ask(seat, opponent, false);
        }
    }

    /// The seat that a hint would be for.
    pub(super) fn seat_to_hint(&self) -> Option<usize> {
        match (self.game.next(), self.game.position().turn()) {
            (Next::Person(_) | Next::ChooseSeat, Turn::Seat(seat)) if self.spin.is_none() && self.awaited.is_none() => {
                Some(seat)
            }
            _ => None,
        }
    }

    pub(super) fn ask_for_hint(&mut self) -> Result<(), Error> {
        let Some(seat) = self.seat_to_hint() else {
            return Err(refuse(tr!("Hints come on your turn.")));
        };
        self.note_help();
        if self.question.is_none() && self.hint.is_none() {
            self.fault = None;
            self.ask(seat, Level::Best.id().to_owned(), true);
        }
        Ok(())
    }

    fn ask(&mut self, seat: usize, opponent: String, for_hint: bool) {
        let (usual_ms, learns) = match self.game.entry().opponent(&opponent) {
            Ok(info) => (info.think_ms, info.learns),
            Err(refusal) => return self.fail(refusal.message().clone()),
        };
        self.tasks_set = self.tasks_set.wrapping_add(1);
        let (lines, ms) = if for_hint { (HINT_LINES, usual_ms) } else { (1, self.budget(seat, usual_ms)) };
        let task = Task { id: self.tasks_set, seat, opponent, lines, ms, learns };
        self.effects.push_back(Effect::Think { task: task.clone() });
        let thinking = Thinking { for_hint, progress: Text::default() };
        self.question = Some(Question { task, thinking, answer: None });
    }

    pub(super) fn stop_thinking(&mut self) {
        if self.question.take().is_some_and(|question| question.answer.is_none()) {
            // A task that has not been handed out yet is about a position that is gone.
            self.effects.retain(|effect| !matches!(effect, Effect::Think { .. }));
            self.effects.push_back(Effect::StopThinking);
        }
    }
}
