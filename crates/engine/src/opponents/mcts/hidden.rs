//! Tree search over information sets. Each seat chooses by what it has been shown and told, so that
//! none answers a move that it cannot have seen.

use std::collections::HashMap;

use super::Growing;
use super::tree::{EXPLORATION, play_out};
use crate::base::{Rng, Sort};
use crate::opponents::knowledge::Knowledge;
use crate::opponents::{Advice, Line, Worth};
use crate::rules::{Game, Moves, Turn, Viewer};

/// Bounds the way down in a game that can loop.
const DEEPEST: usize = 200;
/// Roughly what the table takes for a decision, beside its moves.
const BYTES_PER_DECISION: usize = 80;

struct Arm<M> {
    mv: M,
    visits: u32,
    /// The mean score of the seat that plays it.
    mean: f32,
}

pub(super) struct Forest<G: Game> {
    root: G,
    seat: usize,
    /// What each seat knows at a decision, counted from the root.
    decisions: HashMap<Knowledge, usize>,
    arms: Vec<Vec<Arm<G::Move>>>,
    bytes_left: usize,
    lowest: f32,
    highest: f32,
    deepest: usize,
    /// Each decision of this simulation, the arm taken, and its seat.
    path: Vec<(usize, usize, usize)>,
    moves: Moves<G::Move>,
}

impl<G: Game> Forest<G> {
    /// A search for `seat`, which is in play and chooses among `moves`.
    pub fn new(root: &G, seat: usize, moves: &[G::Move], memory: usize) -> Self {
        Forest {
            root: root.clone(),
            seat,
            decisions: HashMap::new(),
            arms: vec![moves.iter().map(|&mv| Arm { mv, visits: 0, mean: 0.0 }).collect()],
            bytes_left: memory / 2,
            lowest: f32::INFINITY,
            highest: f32::NEG_INFINITY,
            deepest: 0,
            path: Vec::new(),
            moves: Moves::new(),
        }
    }

    /// Plays down through the known decisions, and one new one.
    fn descend(&mut self, world: &mut G, rng: &mut Rng) {
        let mut known: Vec<Knowledge> = (0..world.seats()).map(|seat| Knowledge::default().with(seat)).collect();
        let known_before = self.arms.len();
        self.path.clear();
        for depth in 0..DEEPEST {
            let mv = match world.turn() {
                Turn::Over => return,
                Turn::Seat(seat) if seat < known.len() => {
                    let decision =
                        if depth == 0 { Some(0) } else { self.decision(world, known[seat].seeing(world, seat), rng) };
                    let Some((decision, arm)) = decision.and_then(|decision| Some((decision, self.select(decision)?)))
                    else {
                        return;
                    };
                    self.path.push((decision, arm, seat));
                    self.arms[decision][arm].mv
                }
                _ => world.random_move(rng, &mut self.moves),
            };
            if self.arms.len() > known_before {
                return world.apply(mv);
            }
            known.iter_mut().enumerate().for_each(|(seat, known)| *known = known.hearing(world, mv, seat));
            world.apply(mv);
        }
    }

    /// The decision that a seat takes this to be. Nothing if there is no room for it, or if the rules
    /// offer other moves than they did where the seat knew the same.
    fn decision(&mut self, world: &G, known: Knowledge, rng: &mut Rng) -> Option<usize> {
        self.moves.clear();
        world.moves(&mut self.moves);
        if let Some(&decision) = self.decisions.get(&known) {
            let is_legal = |arm: &Arm<G::Move>| self.moves.iter().any(|choice| choice.mv == arm.mv);
            return self.arms[decision].iter().all(is_legal).then_some(decision);
        }
        self.bytes_left =
            self.bytes_left.checked_sub(BYTES_PER_DECISION + self.moves.len() * size_of::<Arm<G::Move>>())?;
        let mut arms: Vec<_> = self.moves.iter().map(|choice| Arm { mv: choice.mv, visits: 0, mean: 0.0 }).collect();
        // Untried moves are taken in order, so the order must not favour any.
        rng.shuffle(&mut arms);
        self.decisions.insert(known, self.arms.len());
        self.arms.push(arms);
        Some(self.arms.len() - 1)
    }

    fn select(&self, decision: usize) -> Option<usize> {
        let arms = &self.arms[decision];
        let visits: f32 = arms.iter().map(|arm| arm.visits as f32).sum();
        let exploration = EXPLORATION * (self.highest - self.lowest).max(1.0) * visits.max(1.0).ln().sqrt();
        let promise = |at: usize| arms[at].mean + exploration / (arms[at].visits as f32).sqrt();
        let untried = arms.iter().position(|arm| arm.visits == 0);
        untried.or_else(|| (0..arms.len()).max_by(|&one, &other| promise(one).total_cmp(&promise(other))))
    }
}

impl<G: Game> Growing<G::Move> for Forest<G> {
    fn simulate(&mut self, rng: &mut Rng) {
        let mut world = self.root.redeal(Viewer::Seat(self.seat), rng);
        self.descend(&mut world, rng);
        if world.turn() != Turn::Over && world.evaluate(0).is_none() {
            play_out(&mut world, rng, &mut self.moves);
        }
        self.deepest = self.deepest.max(self.path.len());
        for &(decision, arm, seat) in &self.path {
            let score = if world.turn() == Turn::Over {
                world.score(seat) as f32
            } else {
                world.evaluate(seat).unwrap_or(0.0) as f32
            };
            let arm = &mut self.arms[decision][arm];
            arm.visits = arm.visits.saturating_add(1);
            arm.mean += (score - arm.mean) / arm.visits as f32;
            self.lowest = self.lowest.min(score);
            self.highest = self.highest.max(score);
        }
    }

    fn advice(&self, simulations: u64) -> Advice<G::Move> {
        let mut tried: Vec<&Arm<G::Move>> = self.arms[0].iter().filter(|arm| arm.visits > 0).collect();
        tried.order_by(|one, other| other.visits.cmp(&one.visits).then(other.mean.total_cmp(&one.mean)));
        let lines = tried.iter().map(|arm| Line::new(vec![arm.mv], Worth::estimate(arm.mean.into()))).collect();
        let best = tried.first().map_or(self.arms[0][0].mv, |arm| arm.mv);
        Advice { lines, nodes: simulations, depth: self.deepest as u32, ..Advice::new(best) }
    }
}
