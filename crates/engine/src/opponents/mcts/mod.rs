//! Monte Carlo tree search for any game: any number of seats, chance and secrets included.

mod hidden;
mod tactics;
#[cfg(test)]
mod tests;
mod tree;

use hidden::Forest;
use tactics::Outlook;
use tree::Tree;

use super::{Advice, Level, Opponent, Search};
use crate::base::Rng;
use crate::rules::{Game, Moves, Turn, Viewer, legal_moves, narration};

/// Simulations for a search that nothing else would end.
const MODEST_SIMULATIONS: u64 = 50_000;
/// Enough to put a worth on a move that is forced anyway.
const FORCED_SIMULATIONS: u64 = 256;
const DEFAULT_MEMORY: usize = 64 << 20;
/// Deals that must agree before a position counts as free of secrets, or a tactic as sure.
const TRIAL_DEALS: usize = 32;

/// Upper-confidence tree search with random playouts, which needs only the rules. It proves wins
/// and losses where the game has no secrets, and searches over what each seat knows where it has.
///
/// A node of its budget is one simulation. Its tree stops growing at 64 MiB, and the search goes
/// on within it.
#[derive(Clone, Debug)]
pub struct Mcts {
    most_simulations: Option<u64>,
    memory: usize,
    sees_threats: bool,
}

impl Default for Mcts {
    fn default() -> Mcts {
        Mcts::new()
    }
}

impl Mcts {
    /// A search that uses its whole budget.
    pub fn new() -> Mcts {
        Mcts { most_simulations: None, memory: DEFAULT_MEMORY, sees_threats: true }
    }

    /// Stops after this many simulations, however large the budget.
    #[must_use]
    pub fn simulations(self, most: u64) -> Mcts {
        Mcts { most_simulations: Some(most), ..self }
    }

    /// Sets the most bytes that the tree takes, however long it thinks. The moves of the first
    /// position always fit.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Mcts {
        Mcts { memory: bytes, ..self }
    }

    pub(crate) fn at_level(level: Level) -> Mcts {
        match level {
            Level::Easy => Mcts { sees_threats: false, ..Mcts::new().simulations(12) },
            Level::Medium => Mcts::new().simulations(150),
            Level::Hard => Mcts::new().simulations(2_500),
            Level::Best => Mcts::new(),
        }
    }
}

impl<G: Game> Opponent<G> for Mcts {
    fn choose(&mut self, position: &G, search: &mut Search<'_>) -> Advice<G::Move> {
        let Turn::Seat(seat) = position.turn() else {
            return Advice::new(position.random_move(search.rng(), &mut Moves::new()));
        };
        let mut deals: Vec<G> = (0..TRIAL_DEALS).map(|_| position.redeal(Viewer::Seat(seat), search.rng())).collect();
        let has_secrets = deals.iter().any(|deal| deal != position);
        deals.truncate(if has_secrets { TRIAL_DEALS } else { 1 });

        let mut moves: Vec<G::Move> = legal_moves(position).iter().map(|choice| choice.mv).collect();
        search.rng().shuffle(&mut moves);
        // Where points count, a sure win may be worth less than another move.
        let is_won_or_lost = !tactics::counts_points(position);
        let losing = match is_won_or_lost.then(|| tactics::look(&deals, seat, &mut moves, self.sees_threats)) {
            Some(Outlook::Decided(advice)) => return advice,
            Some(Outlook::Open { losing }) => losing,
            None => Vec::new(),
        };

        let most = self.most_simulations.or((moves.len() == 1).then_some(FORCED_SIMULATIONS));
        let limit = search.node_limit(most.unwrap_or(MODEST_SIMULATIONS)).min(most.unwrap_or(u64::MAX)).max(1);
        let is_kept_from = |other: usize| narration(position, moves[0], Viewer::Seat(other)).secret;
        let mut advice = if has_secrets || (0..position.seats()).any(is_kept_from) {
            run(&mut Forest::new(position, seat, &moves, self.memory), limit, search)
        } else {
            run(&mut Tree::new(position, seat, &moves, is_won_or_lost, self.memory), limit, search)
        };
        advice.lines.extend(losing);
        advice
    }
}

/// A search that grows by one simulation at a time.
trait Growing<M> {
    fn simulate(&mut self, rng: &mut Rng);

    fn advice(&self, simulations: u64) -> Advice<M>;

    fn is_solved(&self) -> bool {
        false
    }
}

fn run<M: ToString>(growing: &mut impl Growing<M>, limit: u64, search: &mut Search<'_>) -> Advice<M> {
    let mut done: u64 = 0;
    while done < limit && !growing.is_solved() {
        growing.simulate(search.rng());
        done += 1;
        if done.is_multiple_of(32) && search.should_stop() {
            break;
        }
        if done.is_multiple_of(1 << 14) {
            search.report(|| growing.advice(done));
        }
    }
    growing.advice(done)
}
