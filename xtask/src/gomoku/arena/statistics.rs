//! Elo and the sequential test, over pairs of games. The two games of an opening are far from
//! independent, so the pair is the unit.

use std::fmt;

/// ln(0.95 / 0.05): the test's bound for 5% errors of either kind.
const DECISIVE_RATIO: f64 = 2.944;
/// Fewer pairs give too poor an idea of the variance.
const FEWEST_PAIRS: f64 = 10.0;

/// How many pairs gave the first engine 0, 1, 2, 3 and 4 half points.
#[derive(Default)]
pub struct Pairs([u32; 5]);

fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

impl Pairs {
    pub fn add(&mut self, half_points: usize) {
        self.0[half_points] += 1;
    }

    fn count(&self) -> f64 {
        self.0.iter().sum::<u32>().into()
    }

    fn average(&self, of: impl Fn(f64) -> f64) -> f64 {
        (0u8..).zip(self.0).map(|(half_points, pairs)| of(f64::from(half_points) / 4.0) * f64::from(pairs)).sum::<f64>()
            / self.count()
    }

    /// The mean score, and the variance of that mean.
    fn estimate(&self) -> (f64, f64) {
        let mean = self.average(|score| score);
        // The floor stands in for the spread that a run of equal results has yet to show.
        let variance = self.average(|score| (score - mean).powi(2)).max(0.25 / self.count());
        (mean, variance / self.count())
    }

    /// How much likelier the results are with a lead of `gain` Elo than with none, by the normal approximation.
    pub fn log_likelihood_ratio(&self, gain: f64) -> f64 {
        let (mean, variance) = self.estimate();
        let hoped = 1.0 / (1.0 + 10f64.powf(-gain / 400.0));
        (hoped - 0.5) * (2.0 * mean - 0.5 - hoped) / (2.0 * variance)
    }

    /// Whether the first engine is stronger, once the test can tell.
    pub fn verdict(&self, gain: f64) -> Option<bool> {
        let ratio = self.log_likelihood_ratio(gain);
        (self.count() >= FEWEST_PAIRS && ratio.abs() >= DECISIVE_RATIO).then_some(ratio > 0.0)
    }
}

impl fmt::Display for Pairs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count() == 0.0 {
            return f.write_str("no score");
        }
        let (mean, variance) = self.estimate();
        let [low, high] = [-1.96, 1.96].map(|deviations| elo(mean + deviations * variance.sqrt()));
        write!(f, "{:.1}%, {:+.0} Elo (95%: {low:+.0} to {high:+.0})", 100.0 * mean, elo(mean))
    }
}

#[cfg(test)]
mod tests {
    use super::Pairs;

    #[test]
    fn three_points_in_four_is_191_elo() {
        assert_eq!(Pairs([0, 0, 50, 0, 50]).to_string(), "75.0%, +191 Elo (95%: +148 to +240)");
    }

    #[test]
    fn the_sequential_test_waits_for_evidence() {
        let verdicts =
            [[2, 0, 5, 0, 4], [20, 0, 50, 0, 70], [70, 0, 50, 0, 20]].map(|pairs| Pairs(pairs).verdict(20.0));
        assert_eq!(verdicts, [None, Some(true), Some(false)]);
    }
}
