//! Running the clocks. The match holds the time spent; this measures it.

use super::Session;
use crate::matches::Next;
use crate::record::Reason;

/// The computer plans for this many more moves, however many it has made.
const MOVES_TO_PLAN_FOR: u64 = 25;
/// With time in hand it thinks this many times as long as it does with no clock.
const LONGEST_THOUGHT: u64 = 3;
/// An answer that comes later than this past its budget was held up by the machine, not by thought.
const GRACE_MS: u64 = 200;

impl Session {
    /// Starts or stops the clock of the seat in play. None runs while a step is being shown.
    pub(super) fn run_clock(&mut self) {
        if self.timed_seat().is_none() {
            self.running_since = None;
        } else if self.running_since.is_none() {
            self.running_since = Some(self.now.max(self.visible_at));
        }
    }

    /// The seat whose clock runs.
    pub(super) fn timed_seat(&self) -> Option<usize> {
        if self.game.clock().is_none() || self.paused || self.spin.is_some() || self.awaited.is_some() {
            return None;
        }
        match self.game.next() {
            Next::Person(seat) => Some(seat),
            Next::Opponent(seat) if !self.has_answer() && !self.game.has_left(seat) => Some(seat),
            _ => None,
        }
    }

    /// The time that has run and is not in the match yet. The computer's flag never falls.
    fn uncharged_ms(&self, seat: usize) -> u64 {
        let Some(since) = self.running_since.filter(|_| self.timed_seat() == Some(seat)) else { return 0 };
        let elapsed = self.now.saturating_sub(since);
        let left = self.game.time_left(seat).unwrap_or(0);
        match (self.game.next(), &self.question) {
            (Next::Opponent(_), Some(question)) => elapsed.min(u64::from(question.task.ms) + GRACE_MS).min(left / 2),
            _ => elapsed.min(left),
        }
    }

    /// The time that a seat has now.
    pub(super) fn time_left(&self, seat: usize) -> Option<u64> {
        Some(self.game.time_left(seat)? - self.uncharged_ms(seat))
    }

    /// Writes the time that has run into the match.
    pub(super) fn charge_clock(&mut self) {
        let Some(seat) = self.timed_seat() else { return };
        let spent = u64::from(self.game.turn_ms()) + self.uncharged_ms(seat);
        self.game.set_turn_ms(spent.try_into().unwrap_or(u32::MAX));
        self.running_since = self.running_since.map(|since| since.max(self.now));
    }

    pub(super) fn flag_falls_at(&self) -> Option<u64> {
        let Next::Person(seat) = self.game.next() else { return None };
        Some(self.running_since? + self.game.time_left(seat)?)
    }

    pub(super) fn drop_fallen_flag(&mut self) {
        if let Next::Person(seat) = self.game.next()
            && self.flag_falls_at().is_some_and(|falls| falls <= self.now)
            && let Err(refusal) = self.leave(seat, Reason::Time)
        {
            self.fail(refusal.message().clone());
        }
    }

    /// How long the opponent in a seat may think about this move.
    pub(super) fn budget(&self, seat: usize, usual_ms: u32) -> u32 {
        let (Some(clock), Some(left)) = (self.game.clock(), self.game.time_left(seat)) else { return usual_ms };
        let share = left / MOVES_TO_PLAN_FOR + u64::from(clock.increment_ms()) * 3 / 4;
        let ms = share.min(left / 4).min(u64::from(usual_ms) * LONGEST_THOUGHT);
        ms.try_into().unwrap_or(usual_ms)
    }
}
