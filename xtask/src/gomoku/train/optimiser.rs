//! AdamW, and pattern rows that it fits rounded as the engine stores them.

use teban_engine::Rng;
use teban_engine::opponents::gomoku_training::{GROUPS, PATTERNS};

use super::rows::{Row, ZERO, add_scaled, each};

/// The engine adds two rows in one byte.
const ROW_LIMIT: f32 = 63.0;
/// The first two patterns stand for an occupied cell and stay zero.
const FIRST_PATTERN: usize = 2;
const OWN_ROWS: Schedule = Schedule { rate: 0.1, decay: 2e-3 };
const SHARED_ROWS: Schedule = Schedule { rate: 0.2, decay: 2e-4 };
/// Keeps a weight that is seldom used from taking full steps on noise.
const DAMPING: f32 = 1e-3;

/// The learning rate and the weight decay of one kind of parameter.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub rate: f32,
    pub decay: f32,
}

/// Some rows and their optimiser state.
pub struct Parameters {
    pub rows: Vec<Row>,
    momentum: Vec<Row>,
    variance: Vec<Row>,
}

impl Parameters {
    pub fn new(rows: Vec<Row>) -> Self {
        let zeros = vec![ZERO; rows.len()];
        Self { rows, momentum: zeros.clone(), variance: zeros }
    }

    pub fn zeros(count: usize) -> Self {
        Self::new(vec![ZERO; count])
    }

    /// Takes one step and clears the gradient.
    pub fn step(&mut self, gradient: &mut [Row], schedule: Schedule, pace: f32) {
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

    /// Every number that a checkpoint keeps.
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        [&mut self.rows, &mut self.momentum, &mut self.variance].into_iter().flatten().flatten()
    }
}

/// For each pattern that holds a stone, the groups that it belongs to.
pub type Groups = [Option<[usize; 3]>];

/// Pattern rows, each the sum of where it started, a part of its own and the parts of its groups.
/// Decay draws a row back to where it started, so a rare pattern keeps what it knew.
pub struct Embedding {
    start: Vec<Row>,
    own: Parameters,
    shared: Parameters,
}

impl Embedding {
    pub fn random(rng: &mut Rng) -> Self {
        let pairs_of_shapes = GROUPS - 64..;
        let shared = (0..GROUPS).map(|group| random_row(if pairs_of_shapes.contains(&group) { 8.0 } else { 2.0 }, rng));
        Self { shared: Parameters::new(shared.collect()), ..Self::starting_at(vec![ZERO; PATTERNS]) }
    }

    pub fn starting_at(start: Vec<Row>) -> Self {
        Self { start, own: Parameters::zeros(PATTERNS), shared: Parameters::zeros(GROUPS) }
    }

    pub fn parameters(&mut self) -> [&mut Parameters; 2] {
        [&mut self.own, &mut self.shared]
    }

    /// Writes the rows as the engine would hold them.
    pub fn write(&self, groups: &Groups, rows: &mut [Row]) {
        for pattern in FIRST_PATTERN..PATTERNS {
            let mut row = each(|i| self.start[pattern][i] + self.own.rows[pattern][i]);
            groups[pattern].iter().flatten().for_each(|&group| add_scaled(&mut row, &self.shared.rows[group], 1.0));
            rows[pattern] = each(|i| round(row[i].clamp(-ROW_LIMIT, ROW_LIMIT)));
        }
    }

    pub fn step(&mut self, groups: &Groups, rows: &[Row], gradient: &mut [Row], pace: f32) {
        let mut shared = vec![ZERO; GROUPS];
        for ((slope, row), groups) in gradient.iter_mut().zip(rows).zip(groups) {
            // A weight at its limit is not pushed further out.
            *slope = each(|i| if (row[i].abs() >= ROW_LIMIT) & (row[i] * slope[i] < 0.0) { 0.0 } else { slope[i] });
            groups.iter().flatten().for_each(|&group| add_scaled(&mut shared[group], slope, 1.0));
        }
        self.own.step(gradient, OWN_ROWS, pace);
        self.shared.step(&mut shared, SHARED_ROWS, pace);
    }

    /// Keeps cells that see no stone featureless, so that the size of the board does not matter.
    pub fn silence_bare_cells(&mut self, groups: &Groups) {
        for pattern in (0..PATTERNS).filter(|&pattern| groups[pattern].is_none()) {
            let own = &mut self.own.rows[pattern];
            *own = each(|i| own[i].min(-self.start[pattern][i]));
        }
    }
}

/// Rounds a small number by pushing its fraction out of a float, since SSE2 has no such instruction.
fn round(number: f32) -> f32 {
    const NO_FRACTION: f32 = (3 << 22) as f32;
    number + NO_FRACTION - NO_FRACTION
}

pub fn random_row(scale: f32, rng: &mut Rng) -> Row {
    each(|_| (2.0 * rng.fraction() as f32 - 1.0) * scale)
}
