//! The exact search for a win by threes and fours: depth-first proof-number search.
//!
//! Every attack must leave a four, or the threat of a four that cannot be blocked. The search always
//! works on the line that is cheapest to settle, so it goes deep where the defender has few replies.

use std::ops::Range;

use super::super::board::{Board, Colour};
use super::super::cells::{Cell, CellSet};
use super::super::shapes::{Shape, threat};
use super::budget::{Budget, ByKey, Unsettled};
use super::forcing::{Fives, after_a_pass, attacks, defences, five, fives, unstoppable_fours};

/// The search gives up at this many moves in memory, which with their positions take about 300 MB.
const MOST_EDGES: usize = 16_000_000;
/// The attacker's effort after an untried defence, and after an untried attack that builds nothing.
const DEFENCE_GUESS: u16 = 6;
const IDLE_GUESS: u16 = 16;
/// What each further open defence adds to the attacker's effort.
const DEFENCE_EFFORT: u32 = 3;
/// More stones than any game has.
pub(super) const ANY_LENGTH: u16 = 1_000;
const NEVER: u32 = u32::MAX / 4;
const UNVISITED: u32 = u32::MAX;

/// How much work it seems to take for the side to move to get its way, and for the other side.
/// The defender gets its way when the threats run out.
#[derive(Clone, Copy)]
struct Effort {
    own: u32,
    other: u32,
}

const SUCCESS: Effort = Effort { own: 0, other: NEVER };
const FAILURE: Effort = Effort { own: NEVER, other: 0 };

struct Edge {
    node: u32,
    cell: u16,
    /// The attacker's effort after this move, until it has been tried.
    guess: u16,
}

struct Node {
    edges: Range<u32>,
    effort: Effort,
    /// The most stones to the five for which `effort` holds.
    limit: u16,
    /// The stones to the five in the best proof so far, or more than [`ANY_LENGTH`].
    wins_in: u16,
    /// No proof has fewer stones than this.
    needs: u16,
}

impl Node {
    /// What is known of it, when the five must come within `limit` stones.
    fn effort(&self, attacks: bool, limit: u16) -> Option<Effort> {
        if self.wins_in <= limit {
            Some(if attacks { SUCCESS } else { FAILURE })
        } else if self.needs > limit {
            Some(if attacks { FAILURE } else { SUCCESS })
        } else {
            (self.limit == limit).then_some(self.effort)
        }
    }
}

/// The positions searched for one attacker. They serve later questions too.
pub(super) struct Prover {
    attacker: Colour,
    index: ByKey<u32>,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

impl Prover {
    pub fn new(attacker: Colour) -> Self {
        Self { attacker, index: ByKey::default(), nodes: Vec::new(), edges: Vec::new() }
    }

    /// The stones to the attacker's five, if it comes within `limit`. Either side may be to move.
    pub fn prove(&mut self, board: &mut Board, limit: u16, budget: &mut Budget<'_>) -> Result<Option<u16>, Unsettled> {
        let root = self.find(board, budget)?;
        self.search(board, root, limit, Effort { own: NEVER, other: NEVER }, budget)?;
        Ok(Some(self.nodes[root].wins_in).filter(|&stones| stones <= limit))
    }

    /// Looks for ever shorter wins than one of `stones`, and says whether it found any.
    pub fn shorten(&mut self, board: &mut Board, stones: u16, budget: &mut Budget<'_>) -> bool {
        let mut fewest = stones;
        while let Ok(Some(fewer)) = self.prove(board, fewest.saturating_sub(2), budget) {
            fewest = fewer;
        }
        fewest < stones
    }

    /// In a position that is proved: the quickest attack, or every defence that has its own proof.
    pub fn proved_moves(&self, board: &Board) -> Vec<Cell> {
        let edges = self.index.get(&board.key()).map_or(&[][..], |&node| self.edges(node as usize));
        if board.mover() != self.attacker {
            return edges.iter().map(|edge| edge.cell.into()).collect();
        }
        let quickest = edges.iter().min_by_key(|edge| self.wins_in(edge));
        five(board).or(quickest.map(|edge| edge.cell.into())).into_iter().collect()
    }

    fn edges(&self, node: usize) -> &[Edge] {
        let edges = &self.nodes[node].edges;
        &self.edges[edges.start as usize..edges.end as usize]
    }

    fn wins_in(&self, edge: &Edge) -> u16 {
        self.nodes.get(edge.node as usize).map_or(u16::MAX, |node| node.wins_in)
    }

    /// Works on a position until it is settled, or one of its efforts reaches that in `bound`.
    fn search(
        &mut self,
        board: &mut Board,
        node: usize,
        limit: u16,
        bound: Effort,
        budget: &mut Budget<'_>,
    ) -> Result<(), Unsettled> {
        let attacks = board.mover() == self.attacker;
        if self.nodes[node].wins_in <= limit || self.nodes[node].needs > limit {
            return Ok(());
        }
        loop {
            let Survey { effort, best, child, runner_up } = self.survey(node, attacks, limit);
            self.record(node, attacks, limit, effort);
            if effort.own >= bound.own || effort.other >= bound.other {
                return Ok(());
            }
            // Staying a little past the runner-up saves many changes between two lines.
            let other = bound.own.min(runner_up + runner_up / 4 + 1);
            let bound = Effort { own: (bound.other - effort.other + child.own).min(NEVER), other };
            budget.spend()?;
            board.play(self.edges[best].cell.into());
            let searched = self.find(board, budget).and_then(|next| {
                self.edges[best].node = next as u32;
                self.search(board, next, limit - 1, bound, budget)
            });
            board.undo();
            searched?;
        }
    }

    fn survey(&self, node: usize, attacks: bool, limit: u16) -> Survey {
        let mut survey = Survey { effort: FAILURE, best: 0, child: SUCCESS, runner_up: NEVER };
        let (mut hardest, mut open) = (0, 0);
        for index in self.nodes[node].edges.clone() {
            let edge = &self.edges[index as usize];
            let guess = u32::from(edge.guess);
            let untried = if attacks { Effort { own: 1, other: guess } } else { Effort { own: guess, other: 1 } };
            let known = self.nodes.get(edge.node as usize).and_then(|next| next.effort(!attacks, limit - 1));
            let child = known.unwrap_or(untried);
            if child.other < survey.effort.own {
                survey.runner_up = survey.effort.own;
                survey.effort.own = child.other;
                survey.best = index as usize;
                survey.child = child;
            } else {
                survey.runner_up = survey.runner_up.min(child.other);
            }
            hardest = hardest.max(child.own);
            open += u32::from(child.own > 0);
        }
        // A sum would count a position once for every order of the moves that lead to it.
        survey.effort.other = (hardest + open.saturating_sub(1) * if attacks { 1 } else { DEFENCE_EFFORT }).min(NEVER);
        survey
    }

    fn record(&mut self, node: usize, attacks: bool, limit: u16, effort: Effort) {
        let (proof, disproof) = if attacks { (effort.own, effort.other) } else { (effort.other, effort.own) };
        if proof == 0 {
            let lengths = self.edges(node).iter().map(|edge| self.wins_in(edge));
            // A reply that is not listed loses to a four and a five.
            let rest = if attacks { lengths.min() } else { lengths.max() };
            self.nodes[node].wins_in = 1 + rest.unwrap_or(3);
        }
        let node = &mut self.nodes[node];
        if disproof == 0 {
            node.needs = limit + 1;
        }
        node.effort = effort;
        node.limit = limit;
    }

    /// The node of the position on the board, with its moves listed.
    fn find(&mut self, board: &mut Board, budget: &mut Budget<'_>) -> Result<usize, Unsettled> {
        if let Some(&node) = self.index.get(&board.key()) {
            return Ok(node as usize);
        }
        if self.edges.len() + 4 * self.nodes.len() > MOST_EDGES {
            return Err(Unsettled);
        }
        let attacks = board.mover() == self.attacker;
        let first = self.edges.len() as u32;
        let (mut wins_in, mut needs) = (u16::MAX, u16::MAX);
        match if attacks { attackers_choice(board, budget)? } else { defenders_choice(board, budget)? } {
            Choice::WinsIn(stones) => [wins_in, needs] = [stones; 2],
            Choice::Fails => {}
            Choice::Among(cells, fewest) => {
                needs = fewest;
                for cell in cells.iter() {
                    if !board.is_forbidden(cell) {
                        let guess = if attacks { guess_attack(board, cell) } else { DEFENCE_GUESS };
                        self.edges.push(Edge { node: UNVISITED, cell: cell as u16, guess });
                    }
                }
            }
        }
        let edges = first..self.edges.len() as u32;
        self.index.insert(board.key(), self.nodes.len() as u32);
        self.nodes.push(Node { edges, effort: FAILURE, limit: 0, wins_in, needs });
        Ok(self.nodes.len() - 1)
    }
}

/// The moves of a position at a glance.
struct Survey {
    effort: Effort,
    /// The edge that is easiest for the side to move, and the effort after it.
    best: usize,
    child: Effort,
    /// The mover's effort by the next easiest.
    runner_up: u32,
}

/// What the attack comes to in a position, before any search.
enum Choice {
    WinsIn(u16),
    Fails,
    /// The moves to search, and the fewest stones that a win can take.
    Among(CellSet, u16),
}

fn only(cell: Cell, fewest: u16) -> Choice {
    let mut cells = CellSet::default();
    cells.insert(cell);
    Choice::Among(cells, fewest)
}

fn attackers_choice(board: &mut Board, budget: &mut Budget<'_>) -> Result<Choice, Unsettled> {
    if board.has(board.mover(), threat::FIVE) {
        return Ok(Choice::WinsIn(1));
    }
    Ok(match fives(board, board.waiter()) {
        Fives::Several => Choice::Fails,
        Fives::One(block) => only(block, 3),
        Fives::None => match unstoppable_fours(board).first() {
            Some(&four) => only(four, 3),
            None => Choice::Among(attacks(board, budget)?, 5),
        },
    })
}

fn defenders_choice(board: &mut Board, budget: &mut Budget<'_>) -> Result<Choice, Unsettled> {
    if board.has(board.mover(), threat::FIVE) {
        return Ok(Choice::Fails);
    }
    Ok(match fives(board, board.waiter()) {
        Fives::One(block) if !board.is_forbidden(block) => only(block, 4),
        Fives::One(_) | Fives::Several => Choice::WinsIn(2),
        Fives::None => match after_a_pass(board, unstoppable_fours).as_slice() {
            [] => Choice::Fails,
            fours => Choice::Among(defences(board, fours, budget)?, 4),
        },
    })
}

/// An attack is the more promising the more it builds on other lines.
fn guess_attack(board: &Board, cell: Cell) -> u16 {
    let worth = |direction| match board.shape(cell, board.mover(), direction) {
        Shape::OpenTwo => 2,
        Shape::ClosedThree => 3,
        Shape::OpenThree => 4,
        Shape::Four => 6,
        Shape::OpenFour => IDLE_GUESS,
        _ => 0,
    };
    IDLE_GUESS.saturating_sub((0..4).map(worth).sum()).max(1)
}
