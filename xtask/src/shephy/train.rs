//! Temporal-difference learning from self-play. One thread and a seed fix the result.

use teban_engine::games::shephy::{Move, Rank, Shephy};
use teban_engine::opponents::shephy_training::{Features, Network, Outcomes, Sums, final_value};
use teban_engine::{Game, Moves, Rng, Turn};

use super::Mode;
use super::starts::Starts;

/// Positions played between two rounds of learning.
const ROUND: usize = 16_384;
const BATCH: usize = 256;
const PEAK_RATE: f32 = 2e-3;
/// How far a target looks past the next position: the λ of TD(λ).
const TRACE: f32 = 0.6;
/// The share of cards played at random, which teaches what a mistake costs.
const EXPLORATION: f64 = 0.02;
/// Cards played before the reward for merely having sheep has faded to nothing.
const SHAPED_CARDS: f32 = 3e6;
/// A game this near to its result teaches little, and is often cut short.
const SETTLED: f32 = 0.003;
const CUT_SHORT: f64 = 0.12;

/// Trains a network on `cards` played cards. `watch` sees it after each twentieth.
pub fn train(mode: Mode, cards: u64, seed: u64, mut watch: impl FnMut(u64, &Network)) -> Network {
    let mut trainer = Trainer::new(mode, seed);
    let mut optimiser = Adam::default();
    let rounds = cards.div_ceil(ROUND as u64);
    for round in 0..rounds {
        let shaping = (1.0 - (round * ROUND as u64) as f32 / SHAPED_CARDS).max(0.0);
        trainer.samples.clear();
        while trainer.samples.len() < ROUND {
            trainer.play_game(shaping);
        }
        trainer.rng.shuffle(&mut trainer.samples);
        let left = 1.0 - round as f32 / rounds as f32;
        for batch in trainer.samples.chunks_exact(BATCH) {
            for &(features, target) in batch {
                trainer.network.add_gradient(features, target, &mut optimiser.gradient);
            }
            optimiser.step(&mut trainer.network, PEAK_RATE * (left * left).max(0.005));
        }
        if (round + 1) * 20 / rounds > round * 20 / rounds {
            watch((round + 1) * ROUND as u64, &trainer.network);
        }
    }
    trainer.network
}

struct Trainer {
    network: Network,
    starts: Starts,
    outcomes: Outcomes,
    rng: Rng,
    samples: Vec<(Features, f32)>,
}

/// One card of a game.
struct Step {
    /// The position after the card before.
    from: Features,
    /// The value of the best card.
    best: f32,
    explored: bool,
}

impl Trainer {
    fn new(mode: Mode, seed: u64) -> Trainer {
        let (mut network, mut rng) = (Network::default(), Rng::new(seed));
        network.weights_mut().fill_with(|| (rng.fraction() as f32 - 0.5) * 0.2);
        Trainer { network, starts: Starts::new(mode), outcomes: Outcomes::default(), rng, samples: Vec::new() }
    }

    fn play_game(&mut self, shaping: f32) {
        let mut game = self.starts.pick(0.12 + 0.6 * f64::from(shaping), &mut self.rng);
        let (mut steps, mut moves, mut sums) = (Vec::new(), Moves::new(), Sums::NONE);
        let mut value = 0.0;
        while game.turn() != Turn::Over {
            let from = Features::of(&game);
            refill(&mut game, &mut self.rng, &mut moves);
            if game.turn() == Turn::Over {
                value = reward(&game, shaping);
                steps.push(Step { from, best: value, explored: false });
                break;
            }
            sums = self.network.sums(Features::of(&game), &sums);
            let explored = self.rng.fraction() < EXPLORATION;
            let wanted = explored.then(|| game.random_move(&mut self.rng, &mut moves));
            let (mut best, mut chosen) = (0.0_f32, (-1.0, game));
            self.outcomes.for_each(&game, |mv, end| {
                let value = judge(&self.network, &sums, end, shaping);
                best = best.max(value);
                if wanted.is_none_or(|wanted| wanted == mv) {
                    // An explored card is played out at random too, in half of the games.
                    let merit = if explored && steps.len() % 2 == 0 { self.rng.fraction() as f32 } else { value };
                    if merit > chosen.0 {
                        chosen = (merit, *end);
                    }
                }
            });
            steps.push(Step { from, best, explored });
            (value, game) = (best, chosen.1);
            let doubt = best.min(1.0 - best);
            if doubt < SETTLED && self.rng.fraction() < CUT_SHORT {
                break;
            }
            if !explored && game.turn() != Turn::Over && self.rng.fraction() < f64::from(doubt) {
                self.starts.keep(game, &mut self.rng);
            }
        }
        for step in steps.iter().rev() {
            // What followed a random card says nothing about the best one.
            value = if step.explored { step.best } else { step.best + TRACE * (value - step.best) };
            self.samples.push((step.from, value));
        }
    }
}

/// The mean result of 2,000 fixed games played by the network alone, with no lookahead.
pub fn greedy_value(mode: Mode, network: &Network) -> f32 {
    const GAMES: u16 = 2000;
    let (mut outcomes, mut moves, mut sums) = (Outcomes::default(), Moves::new(), Sums::NONE);
    let play = |index: u16| {
        let (mut game, mut rng) = (mode.opening(), Rng::new(index.into()));
        refill(&mut game, &mut rng, &mut moves);
        while game.turn() != Turn::Over {
            sums = network.sums(Features::of(&game), &sums);
            let mut best = (-1.0, game);
            outcomes.for_each(&game, |_, end| {
                let value = judge(network, &sums, end, 0.0);
                if value > best.0 {
                    best = (value, *end);
                }
            });
            game = best.1;
            refill(&mut game, &mut rng, &mut moves);
        }
        final_value(&game)
    };
    (0..GAMES).map(play).sum::<f32>() / f32::from(GAMES)
}

/// Plays the draws and the new round that come between two cards.
fn refill(game: &mut Shephy, rng: &mut Rng, moves: &mut Moves<Move>) {
    while game.turn() == Turn::Chance || (game.turn() != Turn::Over && game.hand().next().is_none()) {
        game.apply(game.random_move(rng, moves));
    }
}

fn judge(network: &Network, similar: &Sums, game: &Shephy, shaping: f32) -> f32 {
    match game.turn() {
        Turn::Over => reward(game, shaping),
        _ => network.value(&network.sums(Features::of(game), similar)),
    }
}

/// A finished game's value, mixed with a reward for its number of sheep.
fn reward(game: &Shephy, shaping: f32) -> f32 {
    let sheep: u32 = game.field().map(Rank::sheep).sum();
    let value = final_value(game);
    value + shaping * (1.0 - value) * 0.1 * (sheep as f32).ln_1p()
}

/// Adam, with a little weight decay.
#[derive(Default)]
struct Adam {
    gradient: Network,
    mean: Network,
    square: Network,
    steps: u32,
}

impl Adam {
    fn step(&mut self, network: &mut Network, rate: f32) {
        self.steps += 1;
        let rate = rate * (self.steps as f32 / 1000.0).min(1.0);
        let moments = self.mean.weights_mut().iter_mut().zip(self.square.weights_mut());
        let slopes = network.weights_mut().iter_mut().zip(self.gradient.weights_mut());
        for ((weight, slope), (mean, square)) in slopes.zip(moments) {
            // The tiny terms keep unused weights out of the slow subnormal range.
            *mean = 0.9 * *mean + 0.1 * *slope + 1e-20;
            *square = 0.998 * *square + 0.002 * *slope * *slope + 1e-12;
            *weight -= rate * (*mean / square.sqrt() + 0.01 * *weight);
            *slope = 0.0;
        }
    }
}
