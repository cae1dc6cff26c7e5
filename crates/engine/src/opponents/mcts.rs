//! Monte Carlo tree search for any game: any number of seats, chance and secrets included.

use super::{Advice, Level, Line, Opponent, Search, Worth, win_in_one};
use crate::{Game, Moves, Rng, Turn, Viewer};

/// Simulations for a search that nothing else would end.
const MODEST_SIMULATIONS: u64 = 50_000;
/// The tree stops growing at this size, and the search goes on within it.
const MEMORY_CAP: usize = 64 << 20;
/// A playout that runs this long counts as a draw, so that a game that can loop still ends.
const LONGEST_PLAYOUT: usize = 10_000;
const EXPLORATION: f64 = 0.7;

/// Upper-confidence tree search with random playouts, which needs only the rules. A node of its
/// budget is one simulation. Its tree never takes more than 64 MiB.
#[derive(Clone, Debug, Default)]
pub struct Mcts {
    most_simulations: Option<u64>,
}

impl Mcts {
    /// A search that uses its whole budget.
    pub fn new() -> Mcts {
        Mcts::default()
    }

    /// Stops after this many simulations, however large the budget.
    #[must_use]
    pub fn simulations(mut self, most: u64) -> Mcts {
        self.most_simulations = Some(most);
        self
    }

    pub(crate) fn at_level(level: Level) -> Mcts {
        match level {
            Level::Easy => Mcts::new().simulations(20),
            Level::Medium => Mcts::new().simulations(300),
            Level::Hard => Mcts::new().simulations(5_000),
            Level::Best => Mcts::new(),
        }
    }
}

impl<G: Game> Opponent<G> for Mcts {
    fn choose(&mut self, position: &G, search: &mut Search<'_>) -> Advice<G::Move> {
        let most = self.most_simulations;
        let mut limit = search.node_limit(most.unwrap_or(MODEST_SIMULATIONS)).min(most.unwrap_or(u64::MAX));
        let Turn::Seat(seat) = position.turn() else {
            return Advice::new(position.random_move(search.rng(), &mut Moves::new()));
        };
        if let Some(win) = win_in_one(position) {
            return Advice::new(win);
        }
        if crate::legal_moves(position).len() == 1 {
            limit = limit.min(64);
        }
        let mut tree = Tree::new();
        let mut done: u64 = 0;
        while done == 0 || (done < limit && !(done.is_multiple_of(16) && search.should_stop())) {
            let world = position.redeal(Viewer::Seat(seat), search.rng());
            tree.simulate(world, search.rng());
            done += 1;
            if done.is_multiple_of(1 << 14) {
                search.report(|| tree.advice(done));
            }
        }
        tree.advice(done)
    }
}

struct Node<M> {
    mv: Option<M>,
    visits: u32,
    /// The sum of the scores of the seat that played `mv`.
    total: f64,
    first_child: u32,
    next_sibling: u32,
}

/// Index 0 is the root, which is nobody's child, so 0 also means "no node".
struct Tree<G: Game> {
    nodes: Vec<Node<G::Move>>,
    lowest: f64,
    highest: f64,
    path: Vec<(u32, Turn)>,
    moves: Moves<G::Move>,
    untried: Vec<G::Move>,
}

impl<G: Game> Tree<G> {
    fn new() -> Self {
        let root = Node { mv: None, visits: 0, total: 0.0, first_child: 0, next_sibling: 0 };
        Tree {
            nodes: vec![root],
            lowest: 0.0,
            highest: 0.0,
            path: Vec::new(),
            moves: Moves::new(),
            untried: Vec::new(),
        }
    }

    fn children(&self, parent: u32) -> impl Iterator<Item = u32> {
        let first = self.nodes[parent as usize].first_child;
        std::iter::successors(Some(first), |&at| Some(self.nodes[at as usize].next_sibling)).take_while(|&at| at != 0)
    }

    fn simulate(&mut self, mut world: G, rng: &mut Rng) {
        self.path.clear();
        let mut at = 0;
        while world.turn() != Turn::Over {
            let turn = world.turn();
            let mv = if turn == Turn::Chance {
                world.random_move(rng, &mut self.moves)
            } else {
                self.select(at, &world, rng)
            };
            world.apply(mv);
            let known = self.children(at).find(|&child| self.nodes[child as usize].mv == Some(mv));
            let Some(child) = known.or_else(|| self.grow(at, mv)) else { break };
            self.path.push((child, turn));
            at = child;
            if known.is_none() {
                break;
            }
        }
        if world.evaluate(0).is_none() {
            for _ in 0..LONGEST_PLAYOUT {
                if world.turn() == Turn::Over {
                    break;
                }
                world.apply(world.random_move(rng, &mut self.moves));
            }
        }
        self.nodes[0].visits = self.nodes[0].visits.saturating_add(1);
        for &(at, turn) in &self.path {
            let node = &mut self.nodes[at as usize];
            node.visits = node.visits.saturating_add(1);
            if let Turn::Seat(seat) = turn {
                let over = world.turn() == Turn::Over;
                let score = if over { world.score(seat) as f64 } else { world.evaluate(seat).unwrap_or(0.0) };
                node.total += score;
                self.lowest = self.lowest.min(score);
                self.highest = self.highest.max(score);
            }
        }
    }

    /// An untried move, or else the most promising. A redealt world may offer only some children.
    fn select(&mut self, parent: u32, world: &G, rng: &mut Rng) -> G::Move {
        self.moves.clear();
        world.moves(&mut self.moves);
        let mut untried = std::mem::take(&mut self.untried);
        untried.clear();
        untried.extend(self.moves.iter().map(|choice| choice.mv));
        let log_visits = f64::from(self.nodes[parent as usize].visits.max(1)).ln();
        let exploration = EXPLORATION * (self.highest - self.lowest).max(1.0);
        let mut best = (f64::NEG_INFINITY, untried[0]);
        for child in self.children(parent).map(|child| &self.nodes[child as usize]) {
            if let Some(index) = untried.iter().position(|&mv| Some(mv) == child.mv) {
                let visits = f64::from(child.visits);
                let promise = child.total / visits + exploration * (log_visits / visits).sqrt();
                let mv = untried.swap_remove(index);
                if promise > best.0 {
                    best = (promise, mv);
                }
            }
        }
        let mv = rng.pick(&untried).copied().unwrap_or(best.1);
        self.untried = untried;
        mv
    }

    fn grow(&mut self, parent: u32, mv: G::Move) -> Option<u32> {
        // Half the cap, because a vector doubles as it grows.
        if self.nodes.len() * size_of::<Node<G::Move>>() >= MEMORY_CAP / 2 {
            return None;
        }
        let child = self.nodes.len() as u32;
        let next_sibling = std::mem::replace(&mut self.nodes[parent as usize].first_child, child);
        self.nodes.push(Node { mv: Some(mv), visits: 0, total: 0.0, first_child: 0, next_sibling });
        Some(child)
    }

    fn advice(&self, simulations: u64) -> Advice<G::Move> {
        let mut tried: Vec<&Node<G::Move>> = self.children(0).map(|child| &self.nodes[child as usize]).collect();
        tried.sort_by(|a, b| b.visits.cmp(&a.visits).then(b.total.total_cmp(&a.total)));
        let line = |node: &&Node<G::Move>| {
            Line::new(node.mv.into_iter().collect(), Worth::estimate(node.total / f64::from(node.visits)))
        };
        let lines: Vec<Line<G::Move>> = tried.iter().map(line).collect();
        Advice { nodes: simulations, lines: lines.clone(), ..Advice::new(lines[0].moves[0]) }
    }
}
