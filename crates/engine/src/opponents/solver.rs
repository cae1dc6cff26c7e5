//! Solves and counts any small game, from its rules alone.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use serde::Serialize;

use crate::base::{Error, ErrorKind, Rng};
use crate::rules::{Game, Moves, Turn, Verdict, Viewer, after, legal_moves};
use crate::tr;

/// Bounds the tables of positions, so that a game with large positions is refused sooner.
const MOST_BYTES: usize = 1 << 30;
const MOST_MOVES_PER_POSITION: usize = 32;
/// The moves that may be looked at while the values of a game with loops settle.
const MOST_SETTLING_STEPS: usize = 1_000_000_000;
const SETTLED: f64 = 1e-12;

/// All there is to know about a position.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// What each seat can expect when each plays for its own score. Of equal moves a seat takes
    /// the first, and play that never ends scores 0.
    pub scores: Vec<f64>,
    /// The id of each legal move, with the scores after it.
    pub moves: Vec<(String, Vec<f64>)>,
    /// The positions that can be reached, this one included.
    pub positions: usize,
    /// The same, with mirror images counted once.
    pub up_to_symmetry: usize,
    /// The ways to play on, unless they are endless or more than 2^128.
    pub tree: Option<TreeSize>,
    /// In a game for two without luck: how long the game lasts after each move, when the winner
    /// hurries and the loser holds out.
    #[serde(skip)]
    pub(crate) plies: Option<Vec<u32>>,
}

/// The size of a game's whole tree.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TreeSize {
    /// Its nodes, the root included.
    pub nodes: u128,
    /// Its complete games.
    pub games: u128,
    /// How many of those each seat wins.
    pub wins: Vec<u128>,
    /// How many nobody wins.
    pub no_winner: u128,
}

/// Solves the game from `position`, visiting at most `most_positions`.
///
/// # Errors
/// [`ErrorKind::TooLarge`] if it has more positions than that or than fit in about a gigabyte, or
/// if it has secrets, which no table of positions can solve.
pub fn solve<G: Game>(position: &G, most_positions: usize) -> Result<Solution, Error> {
    let (graph, up_to_symmetry) = explore(position, most_positions.min(MOST_BYTES / (4 * size_of::<G>() + 128)))?;
    let order = graph.parents_first();
    let values = graph.values(order.as_deref())?;
    let scores = |node: usize| values[node * graph.seats..][..graph.seats].to_vec();
    let children = &graph.edges[graph.nodes[0].edges.clone()];
    let ids = legal_moves(position).iter().map(|choice| choice.mv.to_string()).collect::<Vec<_>>();
    Ok(Solution {
        scores: scores(0),
        moves: ids.into_iter().zip(children).map(|(id, edge)| (id, scores(edge.to as usize))).collect(),
        positions: graph.nodes.len(),
        up_to_symmetry,
        plies: graph
            .plies(&values, order.as_deref())
            .map(|plies| children.iter().map(|edge| plies[edge.to as usize]).collect()),
        tree: order.and_then(|order| graph.tree_size(&order)),
    })
}

/// Every seat's score, and whether it won.
type Ending = Vec<(i64, bool)>;

struct Edge {
    to: u32,
    weight: u32,
}

struct Node {
    turn: Turn,
    edges: Range<usize>,
}

/// The positions as numbers, in the order found, and the moves between them.
struct Graph {
    seats: usize,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    endings: Vec<(usize, Ending)>,
}

fn explore<G: Game>(start: &G, most: usize) -> Result<(Graph, usize), Error> {
    let mut graph = Graph { seats: start.seats(), nodes: Vec::new(), edges: Vec::new(), endings: Vec::new() };
    let mut numbers = HashMap::from([(start.clone(), 0)]);
    let mut waiting = VecDeque::from([start.clone()]);
    let (mut moves, mut rng) = (Moves::new(), Rng::new(0));
    while let Some(position) = waiting.pop_front() {
        let (turn, first_edge) = (position.turn(), graph.edges.len());
        moves.clear();
        match turn {
            Turn::Over => {
                let result = |seat| (position.score(seat), position.verdict(seat) == Verdict::Win);
                graph.endings.push((graph.nodes.len(), (0..graph.seats).map(result).collect()));
            }
            Turn::Seat(seat) if position.is_sealed() || position.redeal(Viewer::Seat(seat), &mut rng) != position => {
                return Err(has_secrets());
            }
            _ => position.moves(&mut moves),
        }
        for choice in moves.iter() {
            let next_number = numbers.len() as u32;
            let to = *numbers.entry(after(&position, choice.mv)).or_insert_with_key(|next| {
                waiting.push_back(next.clone());
                next_number
            });
            graph.edges.push(Edge { to, weight: choice.weight });
        }
        graph.nodes.push(Node { turn, edges: first_edge..graph.edges.len() });
        if numbers.len() > most || graph.edges.len() > most * MOST_MOVES_PER_POSITION {
            return Err(too_big(numbers.len().min(most), graph.edges.len()));
        }
    }
    let classes: HashSet<G> = numbers.into_keys().map(|position| position.canonical()).collect();
    Ok((graph, classes.len()))
}

impl Graph {
    /// The nodes with each before its children, unless the game has loops.
    fn parents_first(&self) -> Option<Vec<usize>> {
        let mut parents = vec![0_u32; self.nodes.len()];
        self.edges.iter().for_each(|edge| parents[edge.to as usize] += 1);
        let mut order = if parents[0] == 0 { vec![0] } else { Vec::new() };
        let mut done = 0;
        while let Some(&node) = order.get(done) {
            for edge in &self.edges[self.nodes[node].edges.clone()] {
                parents[edge.to as usize] -= 1;
                order.extend((parents[edge.to as usize] == 0).then_some(edge.to as usize));
            }
            done += 1;
        }
        (order.len() == self.nodes.len()).then_some(order)
    }

    /// Every seat's value at every node: in one pass if there is an order, or else in as many as
    /// it takes for them to stop changing.
    fn values(&self, order: Option<&[usize]>) -> Result<Vec<f64>, Error> {
        let mut values = vec![0.0; self.nodes.len() * self.seats];
        for (node, results) in &self.endings {
            values[node * self.seats..].iter_mut().zip(results).for_each(|(value, &(score, _))| *value = score as f64);
        }
        if let Some(order) = order {
            order.iter().rev().for_each(|&node| _ = self.back_up(node, &mut values));
            return Ok(values);
        }
        for _ in 0..MOST_SETTLING_STEPS / self.edges.len().max(1000) {
            let change = (0..self.nodes.len()).rev().map(|node| self.back_up(node, &mut values)).fold(0.0, f64::max);
            if change < SETTLED {
                return Ok(values);
            }
        }
        let message = tr!("the game is too big to solve: its positions repeat, and their values do not settle");
        Err(Error::new(ErrorKind::TooLarge, message))
    }

    /// Sets a node's values from its children's, and returns the largest relative change.
    fn back_up(&self, node: usize, values: &mut [f64]) -> f64 {
        let (turn, edges) = (self.nodes[node].turn, &self.edges[self.nodes[node].edges.clone()]);
        let at = |edge: &Edge, seat| edge.to as usize * self.seats + seat;
        let chosen = match turn {
            Turn::Over => return 0.0,
            Turn::Seat(seat) => edges.iter().rev().max_by(|a, b| values[at(a, seat)].total_cmp(&values[at(b, seat)])),
            Turn::Chance => None,
        };
        let mut change = 0.0_f64;
        for seat in 0..self.seats {
            let weighted = |value: &dyn Fn(&Edge) -> f64| {
                edges.iter().map(|edge| value(edge) * f64::from(edge.weight)).sum::<f64>()
            };
            let value = match chosen {
                Some(edge) => values[at(edge, seat)],
                None => weighted(&|edge| values[at(edge, seat)]) / weighted(&|_| 1.0),
            };
            let old = std::mem::replace(&mut values[node * self.seats + seat], value);
            change = change.max((value - old).abs() / value.abs().max(1.0));
        }
        change
    }

    /// The moves to the end from every node. Where play can go on for ever, that is the largest number.
    fn plies(&self, values: &[f64], order: Option<&[usize]>) -> Option<Vec<u32>> {
        if self.seats != 2 || self.nodes.iter().any(|node| node.turn == Turn::Chance) {
            return None;
        }
        let mut plies: Vec<u32> =
            self.nodes.iter().map(|node| if node.turn == Turn::Over { 0 } else { u32::MAX }).collect();
        let backwards: Vec<usize> = order.map_or_else(|| (0..self.nodes.len()).collect(), <[_]>::to_vec);
        for _ in 0..MOST_SETTLING_STEPS / self.edges.len().max(1000) {
            let mut has_changed = false;
            for &node in backwards.iter().rev() {
                let Turn::Seat(seat) = self.nodes[node].turn else { continue };
                let children = self.edges[self.nodes[node].edges.clone()].iter().map(|edge| edge.to as usize);
                let best = children.filter(|child| values[2 * child + seat] == values[2 * node + seat]);
                let lengths = best.map(|child| plies[child].saturating_add(1));
                let is_winning = values[2 * node + seat] > values[2 * node + 1 - seat];
                let length = if is_winning { lengths.min() } else { lengths.max() }.unwrap_or(0);
                has_changed |= std::mem::replace(&mut plies[node], length) != length;
            }
            if !has_changed || order.is_some() {
                return Some(plies);
            }
        }
        None
    }

    fn tree_size(&self, order: &[usize]) -> Option<TreeSize> {
        let mut paths = vec![0_u128; self.nodes.len()];
        paths[0] = 1;
        for &node in order {
            for edge in &self.edges[self.nodes[node].edges.clone()] {
                paths[edge.to as usize] = paths[edge.to as usize].checked_add(paths[node])?;
            }
        }
        let nodes = paths.iter().try_fold(0_u128, |sum, &paths| sum.checked_add(paths))?;
        let games = |counts: &dyn Fn(&Ending) -> bool| {
            self.endings.iter().filter(|(_, results)| counts(results)).map(|&(node, _)| paths[node]).sum()
        };
        Some(TreeSize {
            nodes,
            games: games(&|_| true),
            wins: (0..self.seats).map(|seat| games(&|results| results[seat].1)).collect(),
            no_winner: games(&|results| results.iter().all(|&(_, won)| !won)),
        })
    }
}

fn too_big(positions: usize, moves: usize) -> Error {
    let message = tr!(
        "the game is too big to solve: it goes on past {positions} positions and {moves} moves; try smaller options or a later position",
        positions,
        moves
    );
    Error::new(ErrorKind::TooLarge, message)
}

fn has_secrets() -> Error {
    let message = tr!("a game with hidden information cannot be solved position by position");
    Error::new(ErrorKind::TooLarge, message)
}
