//! How long a move may take: a share of the match clock that grows while the search is unsettled.

use std::time::Duration;

/// A move of ordinary difficulty takes this part of what is left on the clock.
const MOVES_TO_PLAN_FOR: i64 = 12;
/// No move takes more than this part, whatever the increment.
const FEWEST_MOVES: i64 = 4;
/// Never spent, so that the last moves of a long game can still be answered.
const RESERVE_MS: i64 = 150;
/// The multiples of its share that a settled move takes, and the most unsettled.
const SETTLED: f64 = 0.6;
const UNSETTLED: f64 = 2.5;
/// The share that is added by a new best move, and by a fall of 1 in the score.
const PER_CHANGE: f64 = 0.7;
const PER_FALL: f64 = 6.0;
/// How much of that is left after one more iteration.
const FADE: f64 = 0.6;

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Allowance {
    pub most: Duration,
    /// Its share of a match clock. Without one, time that is not used is lost.
    pub share: Option<Duration>,
}

impl Allowance {
    /// From the limit for a turn and the time left in the match, of which one must be given.
    pub fn new(turn_ms: Option<i64>, left_ms: Option<i64>, increment_ms: i64) -> Option<Allowance> {
        let time = |ms: i64| Duration::from_millis(ms.clamp(0, i32::MAX.into()).cast_unsigned());
        let by_turn = turn_ms.map(|turn| turn - (2 + turn / 25).min(250));
        let spare = left_ms.map(|left| left - RESERVE_MS);
        let most = by_turn.into_iter().chain(spare.map(|spare| spare / FEWEST_MOVES)).min()?;
        let share = spare.map(|spare| time(spare / MOVES_TO_PLAN_FOR + increment_ms * 3 / 4));
        Some(Allowance { most: time(most), share })
    }

    /// An equal part of what is left after `spent`, for the next of several steps.
    pub fn part(self, spent: Duration, steps: u32) -> Allowance {
        let whole = self.share.map_or(self.most, |share| share.min(self.most));
        Allowance { most: whole.saturating_sub(spent) / steps, share: None }
    }

    pub fn time(self, unrest: &Unrest) -> Duration {
        let multiple = (SETTLED + unrest.level).min(UNSETTLED);
        self.share.map_or(self.most, |share| share.mul_f64(multiple).min(self.most))
    }
}

/// How much the search has changed its mind lately.
#[derive(Default)]
pub(super) struct Unrest {
    level: f64,
    last: Option<(String, f64)>,
}

impl Unrest {
    /// Takes in the best move of an iteration, and its score.
    pub fn observe(&mut self, best: &str, score: f64) {
        self.level *= FADE;
        if let Some((last_best, last_score)) = self.last.replace((best.to_owned(), score)) {
            self.level += if last_best == best { 0.0 } else { PER_CHANGE };
            self.level += PER_FALL * (last_score - score).max(0.0);
        }
    }
}
