//! Walking the game tree depth first, with only the line being followed in memory.

use std::collections::VecDeque;

use crate::base::{Error, ErrorKind, Text};
use crate::rules::{Choice, Game, Node, Turn, no_move};
use crate::tr;

/// The most positions with untried moves on one line, which bounds the memory of a walk.
const MOST_FORKS: usize = 100_000;
/// The most depths that are counted in one walk.
const LONGEST_STRIDE: u64 = 1 << 16;

/// One move of a walk.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeMove {
    /// How many moves from the root it leads, from 1.
    pub depth: u64,
    /// Its id.
    pub id: String,
    /// The name of the seat that plays it, unless chance does.
    pub seat: Option<Text>,
    /// Whether it is a chore or a chance move.
    pub automated: bool,
    /// On a chance turn, its weight and that of all the outcomes together.
    pub chance: Option<(u32, u64)>,
    /// Each seat's score, if it ends the game.
    pub scores: Option<Vec<i64>>,
}

/// A position on the line being followed, with moves still to try.
struct Fork<G: Game> {
    node: Node<G>,
    tried: usize,
    depth: u64,
}

/// A move as a walk meets it.
struct Edge<'a, G: Game> {
    from: &'a Node<G>,
    choice: Choice<G::Move>,
    to: &'a Node<G>,
    depth: u64,
}

pub(super) struct Walk<G: Game> {
    forks: Vec<Fork<G>>,
    deepest: u64,
    fault: Option<Error>,
}

impl<G: Game> Walk<G> {
    pub fn new(root: G, deepest: u64) -> Walk<G> {
        let mut walk = Walk { forks: Vec::new(), deepest, fault: None };
        walk.enter(Node::new(root), 0);
        walk
    }

    /// Follows the next move, and returns what `see` makes of it.
    fn step<T>(&mut self, see: impl FnOnce(Edge<'_, G>) -> T) -> Option<Result<T, Error>> {
        if let Some(fault) = self.fault.take() {
            self.forks.clear();
            return Some(Err(fault));
        }
        let fork = self.forks.last_mut()?;
        let choice = fork.node.moves()[fork.tried];
        let depth = fork.depth + 1;
        let node = fork.node.grow(choice.mv);
        let seen = see(Edge { from: &fork.node, choice, to: &node, depth });
        fork.tried += 1;
        if fork.tried == fork.node.moves().len() {
            self.forks.pop();
        }
        self.enter(node, depth);
        Some(Ok(seen))
    }

    fn enter(&mut self, node: Node<G>, depth: u64) {
        if node.position().turn() == Turn::Over {
            return;
        }
        if node.moves().is_empty() {
            self.fault = Some(no_move());
        } else if depth < self.deepest && self.forks.len() == MOST_FORKS {
            self.fault = Some(too_deep(depth));
        } else if depth < self.deepest {
            self.forks.push(Fork { node, tried: 0, depth });
        }
    }
}

impl<G: Game> Iterator for Walk<G> {
    type Item = Result<TreeMove, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.step(describe)
    }
}

fn describe<G: Game>(Edge { from, choice, to, depth }: Edge<'_, G>) -> TreeMove {
    let (before, after) = (from.position(), to.position());
    let total_weight = || from.moves().iter().map(|outcome| u64::from(outcome.weight)).sum();
    let scores = || (0..after.seats()).map(|seat| after.score(seat)).collect();
    TreeMove {
        depth,
        id: choice.mv.to_string(),
        seat: if let Turn::Seat(seat) = before.turn() { Some(before.seat_name(seat)) } else { None },
        automated: choice.automated,
        chance: (before.turn() == Turn::Chance).then(|| (choice.weight, total_weight())),
        scores: (after.turn() == Turn::Over).then(scores),
    }
}

fn too_deep(depth: u64) -> Error {
    let message = tr!("a line goes on past {depth} moves, which is too deep to follow; ask for a smaller depth", depth);
    Error::new(ErrorKind::TooLarge, message)
}

/// The number of lines of each length. It walks the tree again and again, deeper each time, so that
/// the short lines are counted even where the long ones are beyond anyone's patience.
pub(super) struct Counts<G> {
    root: G,
    deepest: u64,
    /// The depth to which lines are counted, and how many that makes in all.
    known: u64,
    lines: u64,
    /// How much deeper the next walk goes.
    stride: u64,
    ready: VecDeque<u64>,
}

impl<G: Game> Counts<G> {
    pub fn new(root: G, deepest: u64) -> Counts<G> {
        Counts { root, deepest, known: 0, lines: 0, stride: 1, ready: VecDeque::new() }
    }

    fn deepen(&mut self) -> Result<(), Error> {
        let stride = self.stride.min(self.deepest - self.known);
        let mut counts = vec![0; stride as usize];
        if self.known == 0 {
            counts[0] = Node::new(self.root.clone()).moves().len() as u64;
        }
        // The last moves are only listed, and not played.
        let mut walk = Walk::new(self.root.clone(), self.known + stride - 1);
        while let Some(step) = walk.step(|edge| (edge.depth, edge.to.moves().len())) {
            let (depth, replies) = step?;
            if let Some(index) = depth.checked_sub(self.known) {
                counts[index as usize] += replies as u64;
            }
        }
        self.known += stride;
        if let Some(end) = counts.iter().position(|&count| count == 0) {
            counts.truncate(end + 1);
            self.deepest = self.known;
        }
        // In a narrow tree, one depth at a time would take quadratic time.
        let found: u64 = counts.iter().sum();
        self.stride = if found <= self.lines { (stride * 2).min(LONGEST_STRIDE) } else { stride.div_ceil(2) };
        self.lines += found;
        self.ready.extend(counts);
        Ok(())
    }
}

impl<G: Game> Iterator for Counts<G> {
    type Item = Result<u64, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.is_empty()
            && self.known < self.deepest
            && let Err(fault) = self.deepen()
        {
            self.deepest = self.known;
            return Some(Err(fault));
        }
        self.ready.pop_front().map(Ok)
    }
}
