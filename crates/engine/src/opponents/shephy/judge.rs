//! The networks' opinion of a position between two cards.

use super::features::Features;
use super::final_value;
use super::network::{Network, Sums};
use crate::games::Shephy;
use crate::rules::{Game, Turn};

/// For the standard game and the challenge. The site's build finds these bytes by this name, and ships them apart.
static SHEPHY_WEIGHTS: [[u8; include_bytes!("standard.weights").len()]; 2] =
    [*include_bytes!("standard.weights"), *include_bytes!("challenge.weights")];
/// The share of a chance of winning that rests on the flock's prospects in the challenge. Every
/// move looks like a sure win from far ahead, and without this the player fritters its lead away.
const CAUTION: f32 = 0.01;

/// A value from 0 to 1, and whether it is proved.
#[derive(Clone, Copy)]
pub(super) struct Value {
    pub mean: f32,
    pub exact: bool,
}

/// A network, with its sums for a position like those that it will be asked about.
struct Adviser {
    network: Network,
    similar: Sums,
}

impl Adviser {
    fn new(weights: &[u8]) -> Adviser {
        let network = Network::from_bytes(weights).expect("the built-in weights fit the network");
        Adviser { network, similar: Sums::NONE }
    }

    fn value(&self, features: Features) -> f32 {
        self.network.value(&self.network.sums(features, &self.similar))
    }
}

pub(super) struct Judge {
    standard: Adviser,
    challenge: Adviser,
}

impl Judge {
    pub fn new() -> Judge {
        let [standard, challenge] = &SHEPHY_WEIGHTS;
        Judge { standard: Adviser::new(standard), challenge: Adviser::new(challenge) }
    }

    /// Makes positions like `game` quick to judge. Starting `afresh` drops the rounding that
    /// earlier positions left, so that a decision does not depend on those before it.
    pub fn prepare(&mut self, game: &Shephy, afresh: bool) {
        let features = Features::of(game);
        for Adviser { network, similar } in [&mut self.standard, &mut self.challenge] {
            *similar = network.sums(features, if afresh { &Sums::NONE } else { similar });
        }
    }

    pub fn judge(&self, game: &Shephy) -> Value {
        if game.turn() == Turn::Over || (game.enemy >= 100 && game.deck.is_empty() && game.hand.is_empty()) {
            return Value { mean: final_value(game), exact: true };
        }
        let features = Features::of(game);
        let prospects = self.challenge.value(features);
        let mean = if game.challenge {
            prospects
        } else {
            self.standard.value(features) * (1.0 - CAUTION * (1.0 - prospects))
        };
        Value { mean, exact: false }
    }
}
