//! The time that each move took, and so the time that each seat has left. No clock runs here.

use super::Match;
use crate::base::{Error, ErrorKind};
use crate::record::{Reason, TimeControl};
use crate::rules::Turn;
use crate::tr;

impl Match {
    /// The time that each seat was given, in a timed game.
    pub fn clock(&self) -> Option<TimeControl> {
        self.clock
    }

    /// The milliseconds that a seat has left here, in a timed game.
    pub fn time_left(&self, seat: usize) -> Option<u64> {
        let clock = self.clock?;
        if self.departures_so_far().any(|left| left.seat == seat && left.reason == Reason::Time) {
            return Some(0);
        }
        let mut left = u64::from(clock.initial_ms());
        for &node in &self.line[..self.ply] {
            let node = self.history.node(node);
            if node.mover == Turn::Seat(seat) && !node.automated {
                left = left.saturating_sub(node.ms.into()) + u64::from(clock.increment_ms());
            }
        }
        let is_in_play = self.position.turn() == Turn::Seat(seat);
        Some(left.saturating_sub(if is_in_play { self.turn_ms().into() } else { 0 }))
    }

    pub(super) fn set_clock(&mut self, clock: Option<TimeControl>) -> Result<(), Error> {
        if clock.is_some() && self.players.len() < 2 {
            let game = self.entry.info().id;
            let message = tr!("{game} has one seat, and a clock needs several", game);
            return Err(Error::new(ErrorKind::BadOption, message));
        }
        self.clock = clock;
        Ok(())
    }

    /// The time spent so far on the move to come.
    pub(crate) fn turn_ms(&self) -> u32 {
        let (node, ms) = self.pondered;
        if node == self.here() { ms } else { 0 }
    }

    pub(crate) fn set_turn_ms(&mut self, ms: u32) {
        self.pondered = (self.here(), ms);
    }

    /// Notes the time that the last move took.
    pub(crate) fn set_move_ms(&mut self, ms: u32) {
        self.history.set_ms(self.here(), ms);
        self.set_turn_ms(0);
    }
}
