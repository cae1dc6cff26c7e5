//! A small game for two in sequence form: each seat's decisions, and what each pair of sequences pays.
//!
//! A sequence is a seat's own moves so far, numbered by the last of them; 0 is none yet.

use std::collections::HashMap;
use std::ops::Range;

use crate::base::{Rng, Sort};
use crate::opponents::knowledge::Knowledge;
use crate::rules::{Game, Turn, Viewer, after, legal_moves, narration, past};

/// The lines of play that one seat cannot tell apart when it chooses.
pub(super) struct Decision {
    /// The sequence that leads to it, and those that its moves make.
    pub parent: usize,
    pub moves: Range<usize>,
}

pub(super) struct Payoff {
    pub sequences: [u32; 2],
    /// The first seat's score, times the chance of the luck on the way.
    pub score: f64,
}

/// One position in which a decision is made: the other seat's sequence, and the chance of the luck.
pub(super) type Arrival = (usize, f64);

#[derive(Default)]
pub(super) struct Side {
    /// Each comes after the one that leads to it.
    pub decisions: Vec<Decision>,
    pub by_knowledge: HashMap<Knowledge, usize>,
    pub arrivals: Vec<Vec<Arrival>>,
    pub sequences: usize,
}

pub(super) struct Form {
    pub sides: [Side; 2],
    pub payoffs: Vec<Payoff>,
    /// What the two scores always add up to.
    pub total: f64,
    pub nodes: usize,
}

/// Why a game has no form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unfit {
    NoSecrets,
    TooBig,
    NotZeroSum,
}

/// Where one line of play stands.
#[derive(Clone, Copy)]
struct Line {
    known: [Knowledge; 2],
    sequences: [usize; 2],
    chance: f64,
}

impl Form {
    pub fn of<G: Game>(start: &G, most_nodes: usize) -> Result<Form, Unfit> {
        let mut survey = Survey { nodes: 0, most_nodes, total: None, has_secrets: false, rng: Rng::new(0) };
        let surveyed = survey.walk(start, 0);
        // What is wrong with a game matters only if it needs an equilibrium at all.
        if !survey.has_secrets {
            return Err(Unfit::NoSecrets);
        }
        surveyed?;
        let sides = [(); 2].map(|()| Side { sequences: 1, ..Side::default() });
        let mut form =
            Form { sides, payoffs: Vec::new(), total: survey.total.unwrap_or(0) as f64, nodes: survey.nodes };
        form.add(start, Line { known: Default::default(), sequences: [0; 2], chance: 1.0 });
        form.payoffs.order_by_key(|payoff| payoff.sequences);
        form.payoffs.dedup_by(|next, kept| {
            let is_same = next.sequences == kept.sequences;
            kept.score += if is_same { next.score } else { 0.0 };
            is_same
        });
        Ok(form)
    }

    fn add<G: Game>(&mut self, position: &G, line: Line) {
        let (turn, moves) = (position.turn(), legal_moves(position));
        let known = [0, 1].map(|seat| line.known[seat].seeing(position, seat));
        let weights: f64 = moves.iter().map(|choice| f64::from(choice.weight)).sum();
        let decided = match turn {
            Turn::Seat(seat) if moves.len() > 1 => {
                let arrival = (line.sequences[1 - seat], line.chance);
                let known = known[seat].with(moves.len());
                Some((seat, self.sides[seat].decide(known, line.sequences[seat], moves.len(), arrival)))
            }
            _ => None,
        };
        for (index, choice) in moves.iter().enumerate() {
            let (next, mut line) = (after(position, choice.mv), line);
            match decided {
                Some((seat, first)) => line.sequences[seat] = first + index,
                None => line.chance *= f64::from(choice.weight) / weights,
            }
            if next.turn() == Turn::Over {
                let sequences = line.sequences.map(|sequence| sequence as u32);
                self.payoffs.push(Payoff { sequences, score: line.chance * next.score(0) as f64 });
            } else {
                line.known = [0, 1].map(|seat| known[seat].hearing(position, choice.mv, seat));
                self.add(&next, line);
            }
        }
    }
}

impl Side {
    /// The first of the sequences that a decision's moves make.
    fn decide(&mut self, known: Knowledge, parent: usize, moves: usize, arrival: Arrival) -> usize {
        let index = *self.by_knowledge.entry(known).or_insert(self.decisions.len());
        if index == self.decisions.len() {
            self.decisions.push(Decision { parent, moves: self.sequences..self.sequences + moves });
            self.arrivals.push(Vec::new());
            self.sequences += moves;
        }
        self.arrivals[index].push(arrival);
        self.decisions[index].moves.start
    }
}

/// A first walk, which draws no table, and so gives up on a large game quickly.
struct Survey {
    nodes: usize,
    most_nodes: usize,
    total: Option<i128>,
    has_secrets: bool,
    rng: Rng,
}

impl Survey {
    fn walk<G: Game>(&mut self, position: &G, depth: usize) -> Result<(), Unfit> {
        self.nodes += 1;
        if self.nodes > self.most_nodes || depth > past::LONGEST {
            return Err(Unfit::TooBig);
        }
        let moves = legal_moves(position);
        match position.turn() {
            Turn::Over if position.seats() == 2 => {
                let total = i128::from(position.score(0)) + i128::from(position.score(1));
                return if *self.total.get_or_insert(total) == total { Ok(()) } else { Err(Unfit::NotZeroSum) };
            }
            Turn::Seat(seat) if !self.has_secrets => {
                let other = Viewer::Seat((seat + 1) % position.seats());
                let is_secret = |mv| narration(position, mv, other).secret;
                self.has_secrets = position.redeal(Viewer::Seat(seat), &mut self.rng) != *position
                    || moves.first().is_some_and(|choice| is_secret(choice.mv));
            }
            _ => {}
        }
        if self.has_secrets && position.seats() != 2 {
            return Err(Unfit::NotZeroSum);
        }
        moves.iter().try_for_each(|choice| self.walk(&after(position, choice.mv), depth + 1))
    }
}
