//! The network in floating point, with its gradient. It mirrors the engine's, step for step.

use std::fmt;

use rayon::prelude::*;
use teban_engine::opponents::gomoku_training::{CHANNELS, HEADS, HIDDEN, PATTERNS, POLICY_SCALE, TOTAL_SCALE, layout};

use super::lessons::Lesson;
use super::rows::{
    Row, ZERO, add_scaled, affine, blame_affine, blame_features, blame_rectify, dot, each, features, rectify, sigmoid,
};

/// The tables of pattern rows, in the order of the weights file.
pub const TABLES: usize = 2;
const VALUE: usize = 0;
const POLICY: usize = 1;
/// Whether a table's features are summed over the board.
pub const IS_TOTALLED: [bool; TABLES] = [true, false];
/// How much the policy's loss counts beside the value's.
const POLICY_WEIGHT: f32 = 0.1;

/// How large the random numbers are with which a row of the dense layers starts.
pub fn starting_spread(row: usize) -> f32 {
    if row < layout::SUMMARY {
        0.1
    } else if (layout::SECOND..layout::GATE).contains(&row) {
        0.25
    } else if row == layout::GATE + HIDDEN {
        0.5
    } else {
        0.0
    }
}

/// The weights as the engine uses them, or their gradient.
#[derive(Clone)]
pub struct Weights {
    pub tables: [Vec<Row>; TABLES],
    pub heads: [Vec<Row>; HEADS],
}

/// Summed cross-entropies.
#[derive(Default, Clone, Copy)]
pub struct Loss {
    pub value: f64,
    pub positions: usize,
    pub policy: f64,
    pub choices: usize,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.value / self.positions.max(1) as f64;
        let policy = self.policy / self.choices.max(1) as f64;
        write!(f, "value {value:.4}, policy {policy:.4} ({} positions)", self.positions)
    }
}

impl std::ops::AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.value += other.value;
        self.positions += other.positions;
        self.policy += other.policy;
        self.choices += other.choices;
    }
}

impl std::iter::Sum for Loss {
    fn sum<I: Iterator<Item = Self>>(losses: I) -> Self {
        let mut total = Self::default();
        losses.for_each(|loss| total += loss);
        total
    }
}

/// Space that is reused from one lesson to the next.
#[derive(Default)]
pub struct Scratch {
    value_features: Vec<[Row; 2]>,
    policy_features: Vec<Row>,
    odds: Vec<f32>,
}

impl Weights {
    pub fn zeros() -> Self {
        let rows = |count| vec![ZERO; count];
        Self { tables: [PATTERNS; TABLES].map(rows), heads: [layout::ROWS; HEADS].map(rows) }
    }

    /// Adds `other` to these, and clears it.
    pub fn take_from(&mut self, other: &mut Self) {
        let sums = self.tables.par_iter_mut().chain(&mut self.heads);
        sums.zip(other.tables.par_iter_mut().chain(&mut other.heads)).for_each(|(sums, rows)| {
            sums.iter_mut().zip(rows).for_each(|(sum, row)| add_scaled(sum, &std::mem::replace(row, ZERO), 1.0));
        });
    }

    /// Adds one lesson's gradient to `gradient`, and returns its loss.
    pub fn study(&self, lesson: &Lesson, gradient: &mut Self, scratch: &mut Scratch) -> Loss {
        let inputs = &lesson.inputs;
        let (head, dense) = (inputs.head, &self.heads[inputs.head]);
        let mut totals = [ZERO; 2];
        scratch.value_features.clear();
        scratch.value_features.extend(inputs.stars.iter().map(|&star| {
            let views = [features(&self.tables[VALUE], star, 0), features(&self.tables[VALUE], star, 1)];
            add_scaled(&mut totals[0], &views[0], TOTAL_SCALE);
            add_scaled(&mut totals[1], &views[1], TOTAL_SCALE);
            views
        }));
        let biases = inputs.summaries.map(|summary| layout::SUMMARY + summary);
        let mut first = each(|i| dense[biases[0]][i] + dense[biases[1]][i]);
        for (index, total) in totals.iter().enumerate() {
            first = affine(first, &dense[layout::FIRST + index * CHANNELS..], total);
        }
        let first = rectify(first);
        let second = rectify(affine(dense[layout::SECOND + HIDDEN], &dense[layout::SECOND..], &first));
        let chance = sigmoid(dot(&second, &dense[layout::VALUE])).clamp(1e-6, 1.0 - 1e-6);
        let value = -f64::from(lesson.target * chance.ln() + (1.0 - lesson.target) * (1.0 - chance).ln());
        let mut loss = Loss { value, positions: 1, ..Loss::default() };

        let error = chance - lesson.target;
        add_scaled(&mut gradient.heads[head][layout::VALUE], &second, error);
        let slope = blame_rectify(&second, &each(|i| dense[layout::VALUE][i] * error));
        add_scaled(&mut gradient.heads[head][layout::SECOND + HIDDEN], &slope, 1.0);
        let mut slope =
            blame_affine(&dense[layout::SECOND..], &mut gradient.heads[head][layout::SECOND..], &first, &slope);
        if let Some(best) = lesson.best {
            add_scaled(&mut slope, &self.study_choice(lesson, best, &first, gradient, &mut loss, scratch), 1.0);
        }
        let slope = blame_rectify(&first, &slope);
        biases.iter().for_each(|&bias| add_scaled(&mut gradient.heads[head][bias], &slope, 1.0));
        let slopes = [0, 1].map(|index| {
            let start = layout::FIRST + index * CHANNELS;
            blame_affine(&dense[start..], &mut gradient.heads[head][start..], &totals[index], &slope)
                .map(|slope| slope * TOTAL_SCALE)
        });
        for (&star, views) in inputs.stars.iter().zip(&scratch.value_features) {
            blame_features(&mut gradient.tables[VALUE], star, 0, &views[0], &slopes[0]);
            blame_features(&mut gradient.tables[VALUE], star, 1, &views[1], &slopes[1]);
        }
        loss
    }

    /// The policy's part of [`Self::study`]. Returns the slope of the first layer.
    fn study_choice(
        &self,
        lesson: &Lesson,
        best: usize,
        first: &Row,
        gradient: &mut Self,
        loss: &mut Loss,
        scratch: &mut Scratch,
    ) -> Row {
        let inputs = &lesson.inputs;
        let (head, dense) = (inputs.head, &self.heads[inputs.head]);
        let Scratch { policy_features, odds, .. } = scratch;
        let gate =
            affine(dense[layout::GATE + HIDDEN], &dense[layout::GATE..], first).map(|weight| weight * POLICY_SCALE);
        let hint_ratings = dense[layout::HINT..].as_flattened();
        let candidates = &inputs.stars[..inputs.hints.len()];
        policy_features.clear();
        policy_features.extend(candidates.iter().map(|&star| features(&self.tables[POLICY], star, 0)));
        odds.clear();
        odds.extend(policy_features.iter().zip(&inputs.hints).map(|(features, hints)| {
            dot(features, &gate) + hints.iter().map(|&hint| hint_ratings[usize::from(hint)]).sum::<f32>()
        }));
        let top = odds.iter().copied().fold(f32::MIN, f32::max);
        odds.iter_mut().for_each(|rating| *rating = (*rating - top).max(-30.0).exp());
        let total: f32 = odds.iter().sum();
        loss.policy -= f64::from((odds[best] / total).ln());
        loss.choices += 1;

        let mut gate_slope = ZERO;
        for (index, features) in policy_features.iter().enumerate() {
            let error = POLICY_WEIGHT * (odds[index] / total - f32::from(index == best));
            // Most moves are plainly bad and teach nothing.
            if error.abs() < POLICY_WEIGHT * 1e-4 {
                continue;
            }
            add_scaled(&mut gate_slope, features, error * POLICY_SCALE);
            blame_features(&mut gradient.tables[POLICY], candidates[index], 0, features, &each(|i| gate[i] * error));
            for hint in inputs.hints[index] {
                gradient.heads[head][layout::HINT..].as_flattened_mut()[usize::from(hint)] += error;
            }
        }
        add_scaled(&mut gradient.heads[head][layout::GATE + HIDDEN], &gate_slope, 1.0);
        blame_affine(&dense[layout::GATE..], &mut gradient.heads[head][layout::GATE..], first, &gate_slope)
    }
}
