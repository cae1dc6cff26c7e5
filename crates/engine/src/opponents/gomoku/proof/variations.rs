//! A proof as moves to play through.

use super::check::{Plan, Step};
use crate::games::gomoku::{Gomoku, Move};
use crate::rules::{Game, Turn, after, legal_moves};

/// A move of a proof, and what follows it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Variation {
    /// The move's id.
    pub id: String,
    /// The defences after an attack, the most stubborn first, or the one attack after a defence.
    pub next: Vec<Variation>,
}

/// The win against the most stubborn defence, to the end of the game.
pub(super) fn main_line(plan: &Plan, position: &Gomoku) -> Vec<Move> {
    let mut position = position.clone();
    let mut line = Vec::new();
    let mut step = &plan.steps[plan.first];
    loop {
        line.push(step.attack);
        position.apply(step.attack);
        let Some(&(defence, next)) = defences(plan, step, &position).first() else { return line };
        line.push(defence);
        position.apply(defence);
        step = &plan.steps[next];
    }
}

/// The win against every defence that needs an answer. A position that has been shown before gets
/// only its main line.
pub(super) fn tree(plan: &Plan, position: &Gomoku) -> Variation {
    grow(plan, plan.first, position, &mut vec![false; plan.steps.len()])
}

fn grow(plan: &Plan, index: usize, position: &Gomoku, shown: &mut [bool]) -> Variation {
    let step = &plan.steps[index];
    let attacked = after(position, step.attack);
    let mut defences = defences(plan, step, &attacked);
    if std::mem::replace(&mut shown[index], true) {
        defences.truncate(1);
    }
    let answer = |(defence, next): (Move, usize)| Variation {
        id: defence.to_string(),
        next: vec![grow(plan, next, &after(&attacked, defence), shown)],
    };
    Variation { id: step.attack.to_string(), next: defences.into_iter().map(answer).collect() }
}

/// The replies to show after a step's attack. Where none helps, it is the one nearest to a threat.
fn defences(plan: &Plan, step: &Step, attacked: &Gomoku) -> Vec<(Move, usize)> {
    if !step.answers.is_empty() || attacked.turn() == Turn::Over {
        return step.answers.clone();
    }
    let distance = |reply: &Move| match (*reply, plan.steps[step.threats[0]].attack) {
        (Move::Place(one), Move::Place(other)) => {
            one.column().abs_diff(other.column()) + one.row().abs_diff(other.row())
        }
        _ => usize::MAX,
    };
    let plays_on = |reply: &Move| after(attacked, *reply).turn() != Turn::Over;
    let token = legal_moves(attacked).iter().map(|choice| choice.mv).filter(plays_on).min_by_key(distance);
    let answered = token.and_then(|reply| {
        let next = after(attacked, reply);
        Some((reply, *step.threats.iter().find(|&&threat| plan.wins(&next, threat))?))
    });
    answered.into_iter().collect()
}
