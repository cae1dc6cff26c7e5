//! The search tree: one flat array, in which the children of a node lie side by side.

use std::ops::Range;

use super::Growing;
use crate::base::{Rng, Sort};
use crate::opponents::{Advice, Line, Worth};
use crate::rules::{Game, Moves, Turn, Verdict};
use crate::tr;

/// A playout that runs this long counts as a draw, so that a game that can loop still ends.
const LONGEST_PLAYOUT: usize = 10_000;
/// The weight of the unknown, as a share of the range of the scores.
pub(super) const EXPLORATION: f32 = 0.6;
const LONGEST_LINE: usize = 8;
const NOBODY: u8 = u8::MAX;

#[derive(Clone, Copy)]
struct Node<M> {
    mv: M,
    /// The seat that is proved to win from here.
    winner: u8,
    visits: u32,
    /// The mean score of the seat that played `mv`.
    mean: f32,
    /// One over the square root of `visits`, kept because selection reads it far more often.
    doubt: f32,
    first_child: u32,
    children: u32,
}

impl<M> Node<M> {
    fn new(mv: M) -> Node<M> {
        Node { mv, winner: NOBODY, visits: 0, mean: 0.0, doubt: 0.0, first_child: 0, children: 0 }
    }

    fn children(&self) -> Range<usize> {
        self.first_child as usize..(self.first_child + self.children) as usize
    }
}

/// The root is at index 0, and its move means nothing.
pub(super) struct Tree<G: Game> {
    nodes: Vec<Node<G::Move>>,
    most_nodes: usize,
    root: G,
    seat: usize,
    /// Whether a win is all that there is to play for, so that one can be proved.
    proves: bool,
    lowest: f32,
    highest: f32,
    deepest: usize,
    /// Each node of this simulation, with the turn on which its move was played.
    path: Vec<(usize, Turn)>,
    moves: Moves<G::Move>,
}

impl<G: Game> Tree<G> {
    /// A tree whose root chooses among `moves`, which must not be empty.
    pub fn new(position: &G, seat: usize, moves: &[G::Move], proves: bool, memory: usize) -> Self {
        let root = Node { first_child: 1, children: moves.len() as u32, ..Node::new(moves[0]) };
        Tree {
            nodes: [root].into_iter().chain(moves.iter().copied().map(Node::new)).collect(),
            // While the array moves to a larger home, it and the old half exist together.
            most_nodes: (memory / 3 * 2 / size_of::<Node<G::Move>>()).min(u32::MAX as usize),
            root: position.clone(),
            seat,
            proves,
            lowest: f32::INFINITY,
            highest: f32::NEG_INFINITY,
            deepest: 0,
            path: Vec::new(),
            moves: Moves::new(),
        }
    }

    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<Node<G::Move>>()
    }

    /// Plays down to a node that is new, decided or at the edge of the tree.
    fn descend(&mut self, world: &mut G, rng: &mut Rng) -> usize {
        self.path.clear();
        let mut at = 0;
        loop {
            let turn = world.turn();
            let node = &self.nodes[at];
            if turn == Turn::Over || node.winner != NOBODY || (at != 0 && node.visits == 0) {
                return at;
            }
            if node.children == 0 && !self.expand(at, world, rng) {
                return at;
            }
            let child = match turn {
                Turn::Seat(seat) => self.select(at, seat),
                _ => {
                    let drawn = world.random_move(rng, &mut self.moves);
                    self.nodes[at].children().find(|&child| self.nodes[child].mv == drawn)
                }
            };
            let Some(child) = child else { return at };
            world.apply(self.nodes[child].mv);
            self.path.push((child, turn));
            at = child;
        }
    }

    /// Gives a node the moves of `world` as children, if there is room.
    fn expand(&mut self, at: usize, world: &G, rng: &mut Rng) -> bool {
        self.moves.clear();
        world.moves(&mut self.moves);
        let first = self.nodes.len();
        let needed = first + self.moves.len();
        if needed > self.most_nodes {
            return false;
        }
        if needed > self.nodes.capacity() {
            let halvings = (self.most_nodes / needed).ilog2();
            self.nodes.reserve_exact((self.most_nodes >> halvings) - first);
        }
        self.nodes.extend(self.moves.iter().map(|choice| Node::new(choice.mv)));
        // New children are tried in order, so the order must not favour any.
        rng.shuffle(&mut self.nodes[first..]);
        (self.nodes[at].first_child, self.nodes[at].children) = (first as u32, (self.nodes.len() - first) as u32);
        true
    }

    fn exploration(&self, visits: u32) -> f32 {
        EXPLORATION * (self.highest - self.lowest).max(1.0) * (visits.max(1) as f32).ln().sqrt()
    }

    /// The next untried child, or else the most promising of those not proved to lose.
    fn select(&self, parent: usize, seat: usize) -> Option<usize> {
        let parent = &self.nodes[parent];
        let children = &self.nodes[parent.children()];
        let first = parent.first_child as usize;
        if children.last()?.visits == 0 {
            return Some(first + children.partition_point(|child| child.visits > 0));
        }
        let exploration = self.exploration(parent.visits);
        let mut best = (f32::NEG_INFINITY, 0);
        for (index, child) in children.iter().enumerate() {
            let promise = child.mean + exploration * child.doubt;
            if promise > best.0 && (child.winner == NOBODY || usize::from(child.winner) == seat) {
                best = (promise, index);
            }
        }
        Some(first + best.1)
    }

    /// Marks a finished game that is simply won or lost, and every ancestor that this decides.
    fn prove(&mut self, leaf: usize, end: &G) {
        let seats = 0..end.seats();
        let mut winners = seats.clone().filter(|&seat| end.verdict(seat) == Verdict::Win);
        let (Some(winner), None) = (winners.next(), winners.next()) else { return };
        let is_plain = seats.clone().all(|seat| end.score(seat) == if seat == winner { 1 } else { -1 });
        if !self.proves || !is_plain || winner >= NOBODY.into() {
            return;
        }
        self.nodes[leaf].winner = winner as u8;
        for step in (0..self.path.len()).rev() {
            let parent = step.checked_sub(1).map_or(0, |before| self.path[before].0);
            let children = &self.nodes[self.nodes[parent].children()];
            if self.path[step].1 != Turn::Seat(winner) && children.iter().any(|child| child.winner != winner as u8) {
                return;
            }
            self.nodes[parent].winner = winner as u8;
        }
    }

    fn back_up(&mut self, world: &G, winner: u8) {
        let over = world.turn() == Turn::Over;
        self.deepest = self.deepest.max(self.path.len());
        self.nodes[0].visits = self.nodes[0].visits.saturating_add(1);
        for &(at, turn) in &self.path {
            let node = &mut self.nodes[at];
            node.visits = node.visits.saturating_add(1);
            let Turn::Seat(seat) = turn else { continue };
            let score = match winner {
                NOBODY if over => world.score(seat) as f32,
                NOBODY => world.evaluate(seat).unwrap_or(0.0) as f32,
                _ if usize::from(winner) == seat => 1.0,
                _ => -1.0,
            };
            let share = 1.0 / node.visits as f32;
            node.mean += (score - node.mean) * share;
            node.doubt = share.sqrt();
            if score < self.lowest {
                self.lowest = score;
            }
            if score > self.highest {
                self.highest = score;
            }
        }
    }

    /// A move and the most visited replies.
    fn expected_play(&self, start: &Node<G::Move>) -> Vec<G::Move> {
        let reply = |node: &&Node<G::Move>| {
            let children =
                self.nodes[node.children()].iter().filter(|child| child.visits > 1 || child.winner != NOBODY);
            children.max_by_key(|child| (node.winner != NOBODY && child.winner == node.winner, child.visits))
        };
        std::iter::successors(Some(start), reply).take(LONGEST_LINE).map(|node| node.mv).collect()
    }
}

impl<G: Game> Growing<G::Move> for Tree<G> {
    fn is_solved(&self) -> bool {
        self.nodes[0].winner != NOBODY
    }

    fn simulate(&mut self, rng: &mut Rng) {
        let mut world = self.root.clone();
        let leaf = self.descend(&mut world, rng);
        if self.nodes[leaf].winner == NOBODY {
            if world.turn() == Turn::Over {
                self.prove(leaf, &world);
            } else if world.evaluate(0).is_none() {
                play_out(&mut world, rng, &mut self.moves);
            }
        }
        self.back_up(&world, self.nodes[leaf].winner);
    }

    fn advice(&self, simulations: u64) -> Advice<G::Move> {
        let proof = |node: &Node<G::Move>| match node.winner {
            NOBODY => 0,
            winner if usize::from(winner) == self.seat => 1,
            _ => -1_i8,
        };
        let mut tried: Vec<&Node<G::Move>> = self.nodes[self.nodes[0].children()].iter().collect();
        let untried = tried[0].mv;
        tried.retain(|node| node.visits > 0);
        tried.order_by(|a, b| (proof(b), b.visits).cmp(&(proof(a), a.visits)).then(b.mean.total_cmp(&a.mean)));
        let line = |node: &&Node<G::Move>| {
            let worth = match proof(node) {
                0 => Worth::estimate(node.mean.into()),
                proof => Worth::exact(proof.into(), None),
            };
            Line::new(self.expected_play(node), worth)
        };
        let reason = tried.first().and_then(|best| match proof(best) {
            1 => Some(tr!("This forces a win.")),
            _ => None,
        });
        let (lines, best) = (tried.iter().map(line).collect(), tried.first().map_or(untried, |best| best.mv));
        Advice { reason, lines, nodes: simulations, depth: self.deepest as u32, ..Advice::new(best) }
    }
}

/// Plays on at random from a game that is not over.
pub(super) fn play_out<G: Game>(world: &mut G, rng: &mut Rng, scratch: &mut Moves<G::Move>) {
    for _ in 0..LONGEST_PLAYOUT {
        world.apply(world.random_move(rng, scratch));
        if world.turn() == Turn::Over {
            break;
        }
    }
}
