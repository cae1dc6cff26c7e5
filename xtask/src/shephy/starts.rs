//! Where training games start. From the real start an untrained player never wins, and a trained
//! one hardly ever loses, so neither would learn much there alone.

use teban_engine::games::shephy::{Event, Rank, Shephy};
use teban_engine::{Options, Rng, start};

use super::Mode;

/// How many critical positions are kept.
const KEPT: usize = 1 << 16;

pub struct Starts {
    mode: Mode,
    opening: Shephy,
    /// Positions from earlier games whose result was in doubt.
    critical: Vec<Shephy>,
}

impl Starts {
    pub fn new(mode: Mode) -> Starts {
        Starts { mode, opening: mode.opening(), critical: Vec::new() }
    }

    /// A position to play from. `made_up` is the share of random later positions.
    pub fn pick(&self, made_up: f64, rng: &mut Rng) -> Shephy {
        if rng.fraction() < made_up {
            return self.make_up(rng);
        }
        match rng.pick(&self.critical) {
            Some(&position) if rng.below(2) == 0 => position,
            _ => self.opening,
        }
    }

    pub fn keep(&mut self, position: Shephy, rng: &mut Rng) {
        if self.critical.len() < KEPT {
            self.critical.push(position);
        } else {
            self.critical[rng.below(KEPT as u64) as usize] = position;
        }
    }

    fn make_up(&self, rng: &mut Rng) -> Shephy {
        let mut below = |bound: usize| rng.below(bound as u64) as usize;
        let round = below(3);
        let ranks = if self.mode == Mode::Challenge { 7 } else { 6 };
        let top = (below(ranks - round) + round).saturating_sub(below(2));
        let field: Vec<i64> = (0..=below(7)).map(|_| Rank::ALL[top.saturating_sub(below(3))].sheep().into()).collect();
        let exiled = if below(8) == 0 { below(12) } else { below(2 * round + 2) };
        let mut cards: Vec<&str> =
            Event::ALL.iter().flat_map(|card| std::iter::repeat_n(card.id(), card.copies().into())).collect();
        let discarded = below(cards.len() - exiled);
        rng.shuffle(&mut cards);
        // Good players exile Shephion and Meteor before anything else.
        for (place, id) in [Event::Shephion.id(), Event::Meteor.id()].into_iter().enumerate() {
            if let Some(at) = cards.iter().position(|&card| card == id).filter(|_| rng.below(2) == 0) {
                cards.swap(place, at);
            }
        }
        let (exile, rest) = cards.split_at(exiled);
        let options = Options::new()
            .with("mode", self.mode.id())
            .with("field", field)
            .with("enemy", 10_i64.pow(round as u32))
            .with("exile", exile.to_vec())
            .with("discard", rest[..discarded].to_vec());
        start(&options).expect("the position is made of the game's own cards")
    }
}
