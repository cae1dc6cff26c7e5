//! A proof as plain data, and its checker. This file knows the rules of the game and nothing of
//! the engine: no fours, no threes, no idea of which defences matter.

use std::collections::HashSet;

use crate::games::gomoku::{Gomoku, Move};
use crate::rules::{Game, Turn, after, legal_moves};

/// What the side to move plays against every defence. Steps name each other by their place.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub steps: Vec<Step>,
    pub first: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub attack: Move,
    /// The defences with a step of their own, the most stubborn first.
    pub answers: Vec<(Move, usize)>,
    /// After any other reply, one of these steps wins.
    pub threats: Vec<usize>,
    /// The most stones from here to the win, this one included.
    pub stones: u16,
}

impl Plan {
    /// Whether following the plan from `step` wins in time, whatever legal moves the other side makes.
    pub fn wins(&self, position: &Gomoku, step: usize) -> bool {
        self.wins_while(position, step, &|| true)
    }

    /// The same, but false as soon as `may_go_on` is, which is asked before each round of replies.
    pub fn wins_while(&self, position: &Gomoku, step: usize, may_go_on: &dyn Fn() -> bool) -> bool {
        let Turn::Seat(attacker) = position.turn() else { return false };
        Checker { plan: self, attacker, may_go_on, checked: HashSet::new() }.wins(position, step, u16::MAX)
    }
}

struct Checker<'a> {
    plan: &'a Plan,
    attacker: usize,
    may_go_on: &'a dyn Fn() -> bool,
    /// Where several defences lead to one position, it is checked once.
    checked: HashSet<(usize, Gomoku)>,
}

impl Checker<'_> {
    fn wins(&mut self, position: &Gomoku, index: usize, stones_left: u16) -> bool {
        if position.turn() == Turn::Over {
            return position.score(self.attacker) > 0;
        }
        let Some(step) = self.plan.steps.get(index).filter(|step| (1..=stones_left).contains(&step.stones)) else {
            return false;
        };
        if position.turn() != Turn::Seat(self.attacker) || position.find_move(&step.attack.to_string()).is_none() {
            return false;
        }
        let attacked = after(position, step.attack);
        if attacked.turn() == Turn::Over {
            return attacked.score(self.attacker) > 0;
        }
        let is_shared = !step.answers.is_empty();
        if is_shared && self.checked.contains(&(index, position.clone())) {
            return true;
        }
        if !(self.may_go_on)() {
            return false;
        }
        let stones_left = step.stones.saturating_sub(2);
        let holds = legal_moves(&attacked).iter().all(|reply| {
            let next = after(&attacked, reply.mv);
            match step.answers.iter().find(|(defence, _)| *defence == reply.mv) {
                Some(&(_, answer)) => self.wins(&next, answer, stones_left),
                None => step.threats.iter().any(|&threat| self.wins(&next, threat, stones_left)),
            }
        });
        if holds && is_shared {
            self.checked.insert((index, position.clone()));
        }
        holds
    }
}
