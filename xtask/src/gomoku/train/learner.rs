//! Fits the network to lessons with AdamW, rounding the pattern rows as the engine stores them.

use teban_engine::Rng;
use teban_engine::opponents::gomoku_training::{
    CHANNELS, GROUPS, HEADS, HIDDEN, MAGIC, PATTERNS, layout, pattern_groups,
};

use super::lessons::Lesson;
use super::model::{Loss, Row, Scratch, Weights, add_scaled};

const BATCH: usize = 1024;
/// The engine adds two rows in one byte.
const ROW_LIMIT: f32 = 63.0;
/// The first two patterns stand for an occupied cell and stay zero.
const FIRST_PATTERN: usize = 2;
/// The learning rate and the weight decay of each kind of parameter.
const OWN_ROWS: Schedule = Schedule { rate: 0.1, decay: 2e-3 };
const SHARED_ROWS: Schedule = Schedule { rate: 0.2, decay: 2e-4 };
const OWN_LAYERS: Schedule = Schedule { rate: 1e-3, decay: 3e-4 };
const SHARED_LAYERS: Schedule = Schedule { rate: 3e-3, decay: 3e-5 };
/// Keeps a weight that is seldom used from taking full steps on noise.
const DAMPING: f32 = 1e-3;

#[derive(Clone, Copy)]
struct Schedule {
    rate: f32,
    decay: f32,
}

/// Some rows and their optimiser state.
struct Parameters {
    rows: Vec<Row>,
    momentum: Vec<Row>,
    variance: Vec<Row>,
}

impl Parameters {
    fn new(rows: Vec<Row>) -> Self {
        let zeros = vec![[0.0; CHANNELS]; rows.len()];
        Self { rows, momentum: zeros.clone(), variance: zeros }
    }

    /// Takes one step and clears the gradient.
    fn step(&mut self, gradient: &mut [Row], schedule: Schedule, pace: f32) {
        let (rate, decay) = (schedule.rate * pace, schedule.decay * pace);
        let state = self.momentum.as_flattened_mut().iter_mut().zip(self.variance.as_flattened_mut());
        let weights = self.rows.as_flattened_mut().iter_mut().zip(gradient.as_flattened_mut());
        for ((weight, slope), (momentum, variance)) in weights.zip(state) {
            // The tiny terms keep unused weights away from slow subnormal numbers.
            *momentum = 0.9 * *momentum + 0.1 * *slope + 1e-20;
            *variance = 0.99 * *variance + 0.01 * *slope * *slope + 1e-20;
            *weight -= rate * *momentum / (variance.sqrt() + DAMPING) + decay * *weight;
            *slope = 0.0;
        }
    }
}

/// Pattern rows, each the sum of a part of its own and the parts of its groups.
struct Embedding {
    own: Parameters,
    shared: Parameters,
}

type Groups = [Option<[usize; 3]>];

impl Embedding {
    fn new(rng: &mut Rng) -> Self {
        let pairs_of_shapes = GROUPS - 64..;
        let shared = (0..GROUPS).map(|group| random_row(if pairs_of_shapes.contains(&group) { 8.0 } else { 2.0 }, rng));
        Self { own: Parameters::new(vec![[0.0; CHANNELS]; PATTERNS]), shared: Parameters::new(shared.collect()) }
    }

    fn write(&self, groups: &Groups, rows: &mut [Row]) {
        for pattern in FIRST_PATTERN..PATTERNS {
            let mut row = self.own.rows[pattern];
            groups[pattern].iter().flatten().for_each(|&group| add_scaled(&mut row, &self.shared.rows[group], 1.0));
            rows[pattern] = row.map(|weight| weight.clamp(-ROW_LIMIT, ROW_LIMIT).round_ties_even());
        }
    }

    fn step(&mut self, groups: &Groups, rows: &[Row], gradient: &mut [Row], pace: f32) {
        let mut shared = vec![[0.0; CHANNELS]; GROUPS];
        for ((slope, row), groups) in gradient.iter_mut().zip(rows).zip(groups) {
            // A weight at its limit is not pushed further out.
            *slope = std::array::from_fn(|i| {
                if (row[i].abs() >= ROW_LIMIT) & (row[i] * slope[i] < 0.0) { 0.0 } else { slope[i] }
            });
            groups.iter().flatten().for_each(|&group| add_scaled(&mut shared[group], slope, 1.0));
        }
        self.own.step(gradient, OWN_ROWS, pace);
        self.shared.step(&mut shared, SHARED_ROWS, pace);
    }

    /// Keeps cells that see no stone featureless, so that the size of the board does not matter.
    fn silence_bare_cells(&mut self, groups: &Groups) {
        for (row, _) in self.own.rows.iter_mut().zip(groups).filter(|(_, groups)| groups.is_none()) {
            *row = row.map(|weight| weight.min(0.0));
        }
    }
}

fn add_rows(sums: &mut [Row], rows: &[Row]) {
    sums.iter_mut().zip(rows).for_each(|(sum, row)| add_scaled(sum, row, 1.0));
}

fn random_row(scale: f32, rng: &mut Rng) -> Row {
    std::array::from_fn(|_| (2.0 * rng.fraction() as f32 - 1.0) * scale)
}

pub struct Learner {
    groups: Vec<Option<[usize; 3]>>,
    value: Embedding,
    policy: Embedding,
    /// What all heads share, and what each adds, so that renju learns from freestyle games too.
    dense: Parameters,
    heads: [Parameters; HEADS],
    weights: Weights,
}

impl Learner {
    pub fn new(rng: &mut Rng) -> Self {
        let dense = (0..layout::ROWS).map(|row| match row {
            _ if row < layout::SUMMARY => random_row(0.1, rng),
            _ if row == layout::GATE + HIDDEN => random_row(0.5, rng),
            _ if (layout::SECOND..layout::GATE).contains(&row) => random_row(0.25, rng),
            _ => [0.0; CHANNELS],
        });
        let dense = Parameters::new(dense.collect());
        let heads = zeros().heads.map(Parameters::new);
        let mut learner = Self {
            groups: pattern_groups(),
            value: Embedding::new(rng),
            policy: Embedding::new(rng),
            dense,
            heads,
            weights: zeros(),
        };
        learner.refresh();
        learner
    }

    fn refresh(&mut self) {
        self.value.write(&self.groups, &mut self.weights.value);
        self.policy.write(&self.groups, &mut self.weights.policy);
        for (weights, head) in self.weights.heads.iter_mut().zip(&self.heads) {
            weights.clone_from(&self.dense.rows);
            add_rows(weights, &head.rows);
        }
    }

    /// Goes through `lessons` `epochs` times, slowing to a halt. Returns the last epoch's loss.
    pub fn fit(&mut self, lessons: &[Lesson], epochs: usize, rng: &mut Rng) -> Loss {
        let mut order: Vec<&Lesson> = lessons.iter().collect();
        let (mut gradient, mut scratch, mut loss) = (zeros(), Scratch::default(), Loss::default());
        let (mut step, steps) = (0.0, (epochs * lessons.len().div_ceil(BATCH)) as f32);
        for _ in 0..epochs {
            rng.shuffle(&mut order);
            loss = Loss::default();
            for batch in order.chunks(BATCH) {
                // Touching the whole batch first lets its cache misses overlap.
                std::hint::black_box(
                    batch.iter().flat_map(|lesson| lesson.stars.iter().step_by(8)).fold(0, |all, star| all | star[0]),
                );
                batch.iter().for_each(|lesson| self.weights.study(lesson, &mut gradient, &mut loss, &mut scratch));
                let pace = (1.0 - step / steps) * ((step + 1.0) / 30.0).min(1.0);
                step += 1.0;
                self.value.step(&self.groups, &self.weights.value, &mut gradient.value, pace);
                self.value.silence_bare_cells(&self.groups);
                self.policy.step(&self.groups, &self.weights.policy, &mut gradient.policy, pace);
                let mut shared = vec![[0.0; CHANNELS]; layout::ROWS];
                for (head, slopes) in self.heads.iter_mut().zip(&mut gradient.heads) {
                    add_rows(&mut shared, slopes);
                    head.step(slopes, OWN_LAYERS, pace);
                }
                self.dense.step(&mut shared, SHARED_LAYERS, pace);
                self.refresh();
            }
        }
        loss
    }

    /// The loss on `lessons`, which it does not learn.
    pub fn test(&self, lessons: &[Lesson]) -> Loss {
        let (mut gradient, mut scratch, mut loss) = (zeros(), Scratch::default(), Loss::default());
        lessons.iter().for_each(|lesson| self.weights.study(lesson, &mut gradient, &mut loss, &mut scratch));
        loss
    }

    /// The weights file.
    pub fn export(&self) -> Vec<u8> {
        let rows = self.weights.value.iter().chain(&self.weights.policy).flatten();
        let dense = self.weights.heads.iter().flatten().flatten().flat_map(|weight| weight.to_le_bytes());
        MAGIC.iter().copied().chain(rows.map(|&weight| (weight as i8).cast_unsigned())).chain(dense).collect()
    }
}

fn zeros() -> Weights {
    let rows = |count| vec![[0.0; CHANNELS]; count];
    Weights { value: rows(PATTERNS), policy: rows(PATTERNS), heads: [layout::ROWS; HEADS].map(rows) }
}
