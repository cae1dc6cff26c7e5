//! Discounted counterfactual regret minimisation (Brown and Sandholm, 2019), on the sequence form.
//!
//! A plan gives each sequence the probability that its seat makes all the moves in it.

use super::form::{Form, Side};

/// Exploitability costs as much as an iteration, so it is measured only this often.
const MEASURE_EVERY: u32 = 10;
/// Bounds the work on a game that converges slowly, in payoffs and sequences visited: about a second.
const MOST_WORK: usize = 400_000_000;

pub(super) struct Plans {
    pub plans: [Vec<f64>; 2],
    /// What the first seat can expect.
    pub value: f64,
    /// What a seat gains, on average, by the best answer to the other's plan.
    pub exploitability: f64,
    pub iterations: u32,
}

/// Iterates until the average plans can be exploited by no more than `target`.
pub(super) fn solve(form: &Form, target: f64) -> Plans {
    let zeros = || [0, 1].map(|seat| vec![0.0; form.sides[seat].sequences]);
    let (mut regrets, mut sums, mut plans, mut values) = (zeros(), zeros(), zeros(), zeros());
    (0..2).for_each(|seat| plan_by_regret(&form.sides[seat], &regrets[seat], &mut plans[seat]));
    let most = MOST_WORK / (form.payoffs.len() + form.sides[0].sequences + form.sides[1].sequences) / 2;
    let mut iterations = 0;
    loop {
        iterations += 1;
        let time = f64::from(iterations);
        let growth = time * time.sqrt();
        for seat in 0..2 {
            let side = &form.sides[seat];
            sums[seat].iter_mut().zip(&plans[seat]).for_each(|(sum, share)| *sum += time * time * share);
            immediate_values(form, seat, &plans[1 - seat], &mut values[seat]);
            add_regrets(side, &mut values[seat], &mut regrets[seat], growth / (growth + 1.0));
            plan_by_regret(side, &regrets[seat], &mut plans[seat]);
        }
        if iterations % MEASURE_EVERY == 0 {
            let found =
                measure(form, sums.each_ref().map(|sums| sums.iter().map(|sum| sum / sums[0]).collect()), iterations);
            if found.exploitability <= target || iterations as usize >= most {
                return found;
            }
        }
    }
}

fn measure(form: &Form, plans: [Vec<f64>; 2], iterations: u32) -> Plans {
    let best: f64 = (0..2).map(|seat| best_values(form, seat, &plans[1 - seat])[0]).sum();
    let reach = |sequences: [u32; 2]| plans[0][sequences[0] as usize] * plans[1][sequences[1] as usize];
    let value = form.payoffs.iter().map(|payoff| reach(payoff.sequences) * payoff.score).sum();
    Plans { plans, value, exploitability: (best / 2.0).max(0.0), iterations }
}

/// What each of a seat's sequences gets from the games that end after it, against a plan. The second
/// seat's are counted as minus the first's scores.
fn immediate_values(form: &Form, seat: usize, other: &[f64], values: &mut [f64]) {
    let sign = if seat == 0 { 1.0 } else { -1.0 };
    values.fill(0.0);
    for payoff in &form.payoffs {
        values[payoff.sequences[seat] as usize] += sign * payoff.score * other[payoff.sequences[1 - seat] as usize];
    }
}

/// What each sequence gets in all, with the best play after it.
pub(super) fn best_values(form: &Form, seat: usize, other: &[f64]) -> Vec<f64> {
    let mut values = vec![0.0; form.sides[seat].sequences];
    immediate_values(form, seat, other, &mut values);
    for decision in form.sides[seat].decisions.iter().rev() {
        values[decision.parent] += values[decision.moves.clone()].iter().copied().fold(f64::MIN, f64::max);
    }
    values
}

/// Old regrets fade: by `keep` if they are positive, and by half if not.
fn add_regrets(side: &Side, values: &mut [f64], regrets: &mut [f64], keep: f64) {
    for decision in side.decisions.iter().rev() {
        let (regrets, own) = (&mut regrets[decision.moves.clone()], &values[decision.moves.clone()]);
        let expected: f64 = shares(regrets).zip(own).map(|(share, value)| share * value).sum();
        for (regret, value) in regrets.iter_mut().zip(own) {
            *regret += value - expected;
            *regret *= if *regret > 0.0 { keep } else { 0.5 };
        }
        values[decision.parent] += expected;
    }
}

fn plan_by_regret(side: &Side, regrets: &[f64], plan: &mut [f64]) {
    plan[0] = 1.0;
    for decision in &side.decisions {
        let reach = plan[decision.parent];
        plan[decision.moves.clone()]
            .iter_mut()
            .zip(shares(&regrets[decision.moves.clone()]))
            .for_each(|(it, share)| *it = reach * share);
    }
}

/// Each move in proportion to its positive regret, or all alike if none has any.
fn shares(regrets: &[f64]) -> impl Iterator<Item = f64> {
    let total: f64 = regrets.iter().map(|regret| regret.max(0.0)).sum();
    regrets.iter().map(move |regret| if total > 0.0 { regret.max(0.0) / total } else { 1.0 / regrets.len() as f64 })
}
