//! The network in floating point, with its gradient. It mirrors the engine's, step for step.

use teban_engine::opponents::gomoku_training::{CHANNELS, HEADS, HIDDEN, POLICY_SCALE, TOTAL_SCALE, layout};

use super::lessons::Lesson;
use super::selfplay::sigmoid;

/// Every part of the network is made of rows of this one width.
pub type Row = [f32; CHANNELS];
const ZERO: Row = [0.0; CHANNELS];
/// The largest feature.
const CLIP: f32 = 127.0;

/// The weights as the engine uses them, or their gradient.
#[derive(Clone)]
pub struct Weights {
    pub value: Vec<Row>,
    pub policy: Vec<Row>,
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

impl std::fmt::Display for Loss {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "value {:.4}, policy {:.4}", self.value / self.positions as f64, self.policy / self.choices as f64)
    }
}

#[inline(always)]
fn each(f: impl FnMut(usize) -> f32) -> Row {
    std::array::from_fn(f)
}

#[inline(always)]
pub fn add_scaled(sum: &mut Row, row: &Row, scale: f32) {
    *sum = each(|i| sum[i] + row[i] * scale);
}

#[inline(always)]
fn dot(one: &Row, other: &Row) -> f32 {
    let half: [f32; 16] = std::array::from_fn(|i| one[i] * other[i] + one[i + 16] * other[i + 16]);
    let quarter: [f32; 8] = std::array::from_fn(|i| half[i] + half[i + 8]);
    let eighth: [f32; 4] = std::array::from_fn(|i| quarter[i] + quarter[i + 4]);
    (eighth[0] + eighth[2]) + (eighth[1] + eighth[3])
}

#[inline(always)]
fn features(rows: &[Row], star: [u16; 4], view: u16) -> Row {
    let [a, b, c, d] = star.map(|pattern| &rows[usize::from(pattern ^ view)]);
    each(|i| {
        let sum = a[i] + b[i] + c[i] + d[i];
        let positive = if sum > 0.0 { sum } else { 0.0 };
        if positive < CLIP { positive } else { CLIP }
    })
}

/// Passes `slope` back through [`features`].
#[inline(always)]
fn blame_rows(rows: &mut [Row], star: [u16; 4], view: u16, features: &Row, slope: &Row) {
    let slope = each(|i| if (features[i] > 0.0) & (features[i] < CLIP) { slope[i] } else { 0.0 });
    for pattern in star {
        add_scaled(&mut rows[usize::from(pattern ^ view)], &slope, 1.0);
    }
}

fn affine(mut sum: Row, weights: &[Row], inputs: &Row) -> Row {
    weights.iter().zip(inputs).for_each(|(row, &input)| add_scaled(&mut sum, row, input));
    sum
}

/// Passes `slope` back through [`affine`], and returns the slope of its inputs.
fn blame_affine(weights: &[Row], gradient: &mut [Row], inputs: &Row, slope: &Row) -> Row {
    gradient.iter_mut().zip(inputs).for_each(|(row, &input)| add_scaled(row, slope, input));
    each(|i| dot(&weights[i], slope))
}

fn rectify(row: Row) -> Row {
    row.map(|unit| unit.max(0.0))
}

fn blame_rectify(outputs: &Row, slope: &Row) -> Row {
    each(|i| if outputs[i] > 0.0 { slope[i] } else { 0.0 })
}

/// Space that is reused from one lesson to the next.
#[derive(Default)]
pub struct Scratch {
    value_features: Vec<[Row; 2]>,
    policy_features: Vec<Row>,
    odds: Vec<f32>,
}

/// How much the policy's loss counts beside the value's.
const POLICY_WEIGHT: f32 = 0.1;

impl Weights {
    /// Adds one lesson's loss to `loss` and its gradient to `gradient`.
    pub fn study(&self, lesson: &Lesson, gradient: &mut Self, loss: &mut Loss, scratch: &mut Scratch) {
        let (head, dense) = (lesson.head, &self.heads[lesson.head]);
        let mut totals = [ZERO; 2];
        scratch.value_features.clear();
        scratch.value_features.extend(lesson.stars.iter().map(|&star| {
            let views = [features(&self.value, star, 0), features(&self.value, star, 1)];
            add_scaled(&mut totals[0], &views[0], TOTAL_SCALE);
            add_scaled(&mut totals[1], &views[1], TOTAL_SCALE);
            views
        }));
        let biases = lesson.summaries.map(|summary| layout::SUMMARY + summary);
        let first = affine(each(|i| dense[biases[0]][i] + dense[biases[1]][i]), &dense[layout::FIRST..], &totals[0]);
        let first = rectify(affine(first, &dense[layout::FIRST + CHANNELS..], &totals[1]));
        let second = rectify(affine(dense[layout::SECOND + HIDDEN], &dense[layout::SECOND..], &first));
        let chance = sigmoid(dot(&second, &dense[layout::VALUE])).clamp(1e-6, 1.0 - 1e-6);
        loss.value -= f64::from(lesson.target * chance.ln() + (1.0 - lesson.target) * (1.0 - chance).ln());
        loss.positions += 1;

        let error = chance - lesson.target;
        add_scaled(&mut gradient.heads[head][layout::VALUE], &second, error);
        let slope = blame_rectify(&second, &dense[layout::VALUE].map(|weight| weight * error));
        add_scaled(&mut gradient.heads[head][layout::SECOND + HIDDEN], &slope, 1.0);
        let mut slope =
            blame_affine(&dense[layout::SECOND..], &mut gradient.heads[head][layout::SECOND..], &first, &slope);
        if let Some(best) = lesson.best {
            add_scaled(&mut slope, &self.study_choice(lesson, best, &first, gradient, loss, scratch), 1.0);
        }
        let slope = blame_rectify(&first, &slope);
        biases.iter().for_each(|&bias| add_scaled(&mut gradient.heads[head][bias], &slope, 1.0));
        let slopes = [0, 1].map(|view| {
            let start = layout::FIRST + view * CHANNELS;
            blame_affine(&dense[start..], &mut gradient.heads[head][start..], &totals[view], &slope)
                .map(|slope| slope * TOTAL_SCALE)
        });
        for (&star, views) in lesson.stars.iter().zip(&scratch.value_features) {
            blame_rows(&mut gradient.value, star, 0, &views[0], &slopes[0]);
            blame_rows(&mut gradient.value, star, 1, &views[1], &slopes[1]);
        }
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
        let (head, dense) = (lesson.head, &self.heads[lesson.head]);
        let Scratch { policy_features, odds, .. } = scratch;
        let gate =
            affine(dense[layout::GATE + HIDDEN], &dense[layout::GATE..], first).map(|weight| weight * POLICY_SCALE);
        let hint_ratings = dense[layout::HINT..].as_flattened();
        policy_features.clear();
        policy_features.extend(lesson.stars[..lesson.hints.len()].iter().map(|&star| features(&self.policy, star, 0)));
        odds.clear();
        odds.extend(policy_features.iter().zip(&lesson.hints).map(|(features, hints)| {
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
            blame_rows(&mut gradient.policy, lesson.stars[index], 0, features, &gate.map(|weight| weight * error));
            for hint in lesson.hints[index] {
                gradient.heads[head][layout::HINT..].as_flattened_mut()[usize::from(hint)] += error;
            }
        }
        add_scaled(&mut gradient.heads[head][layout::GATE + HIDDEN], &gate_slope, 1.0);
        blame_affine(&dense[layout::GATE..], &mut gradient.heads[head][layout::GATE..], first, &gate_slope)
    }
}
