//! A game of Janken as a wager, for its odds.

use super::Janken;
use crate::base::Error;
use crate::rules::{Options, Wager, Wagering};

impl Wagering for Janken {
    fn wager(&self) -> Wager {
        let (wins, rounds) = self.machine.win_chance();
        let wheel = self.machine.wheel();
        // Ties are replayed, so they do not come into it.
        let lamp = f64::from(wins) / f64::from(rounds) / wheel.len() as f64;
        let loss = (0, f64::from(rounds - wins) / f64::from(rounds));
        Wager {
            medals: self.medals,
            stops_at: (self.medals + self.hopper).saturating_sub(self.machine.top_prize()),
            prizes: wheel.iter().map(|&prize| (prize, lamp)).chain([loss]).collect(),
            payback: self.machine.payback(),
            win_chance: format!("{wins}/{rounds}"),
        }
    }

    fn with_payback(&self, options: &Options, payback: &str) -> Result<Options, Error> {
        let (wins, rounds) = self.machine.chance_for_payback(payback)?;
        Ok(options.clone().with("win_chance", format!("{wins}/{rounds}")))
    }
}
