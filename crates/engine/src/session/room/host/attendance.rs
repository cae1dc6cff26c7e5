//! Who is there, what their lag earns them, and when their absence loses the game.

use serde::{Deserialize, Serialize};

use super::Host;
use crate::matches::Next;
use crate::session::room::Phase;

/// The most that one move is credited.
const MOST_CREDIT_MS: u32 = 1000;
/// What each move adds to a seat's quota of credit, and the most that the quota holds.
const QUOTA_GAIN_MS: u32 = 200;
const FULL_QUOTA_MS: u32 = 2000;
/// A seat may stay away for this fraction of its starting time, if that is the longer.
const CLOCK_PER_ABSENCE: u64 = 10;

/// Who is connected to a room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attendance {
    /// Each seat that is there, with the milliseconds that its messages take there and back.
    pub seats: Vec<(usize, u32)>,
    /// How many others watch.
    pub spectators: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Attendee {
    pub away_since: Option<u64>,
    lag_ms: u32,
    quota_ms: u32,
}

impl Attendee {
    pub fn away_since(now: u64) -> Attendee {
        Attendee { away_since: Some(now), lag_ms: 0, quota_ms: FULL_QUOTA_MS }
    }
}

impl Host {
    /// Says who is connected, through any server.
    pub fn attend(&mut self, attendance: &Attendance, now: u64) {
        let mut has_changed = self.spectators != attendance.spectators;
        self.spectators = attendance.spectators;
        for (seat, attendee) in self.attendees.iter_mut().enumerate() {
            let lag_ms = attendance.seats.iter().filter(|(there, _)| *there == seat).map(|&(_, ms)| ms).max();
            has_changed |= lag_ms.is_some() == attendee.away_since.is_some();
            attendee.away_since = if lag_ms.is_some() { None } else { attendee.away_since.or(Some(now)) };
            attendee.lag_ms = lag_ms.unwrap_or(0);
        }
        if has_changed {
            self.version += 1;
            self.room_version += 1;
        }
    }

    /// Starts the clock of a turn that has just begun later by its seat's lag.
    pub(super) fn credit_lag(&mut self) {
        let Next::Person(seat) = self.session.game().next() else { return };
        let attendee = &mut self.attendees[seat];
        let credit = attendee.lag_ms.min(attendee.quota_ms).min(MOST_CREDIT_MS);
        attendee.quota_ms = (attendee.quota_ms - credit + QUOTA_GAIN_MS).min(FULL_QUOTA_MS);
        self.session.delay_clock(credit);
    }

    /// The seat in play if it is away, and the moment from which the others may claim the game.
    pub(super) fn claim(&self) -> Option<(usize, u64)> {
        let Next::Person(seat) = self.session.game().next() else { return None };
        let away_since = self.attendees[seat].away_since.filter(|_| self.phase() == Phase::Playing)?;
        let turn_began = self.session.turn_began();
        let Some(clock) = self.plan.clock else {
            return Some((seat, turn_began.saturating_add(self.limits.silence_ms)));
        };
        let allowed = self.limits.absence_ms.max(u64::from(clock.initial_ms()) / CLOCK_PER_ABSENCE);
        Some((seat, away_since.max(turn_began).saturating_add(allowed)))
    }
}
