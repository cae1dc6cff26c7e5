//! The network's parameters, and one step of fitting them on every thread.

use rayon::prelude::*;
use teban_engine::Rng;
use teban_engine::opponents::gomoku_training::{CHANNELS, HEADS, MAGIC, PATTERNS, layout, pattern_groups};

use super::lessons::Lesson;
use super::model::{IS_TOTALLED, Loss, Scratch, TABLES, Weights, starting_spread};
use super::optimiser::{Embedding, Parameters, Schedule, random_row};
use super::rows::{Row, ZERO, add_rows};

const OWN_LAYERS: Schedule = Schedule { rate: 1e-3, decay: 3e-4 };
const SHARED_LAYERS: Schedule = Schedule { rate: 3e-3, decay: 3e-5 };
/// The engine holds a layer's weights in 16 bits, 12 of them after the point.
const LAYER_LIMIT: f32 = 7.99;

pub struct Learner {
    groups: Vec<Option<[usize; 3]>>,
    tables: [Embedding; TABLES],
    /// What all heads share, and what each adds, so that each rule learns from the others' games.
    dense: Parameters,
    heads: [Parameters; HEADS],
    weights: Weights,
    /// One for each thread. They are zero between steps.
    gradients: Vec<Weights>,
}

impl Learner {
    pub fn new(rng: &mut Rng) -> Self {
        let dense = (0..layout::ROWS).map(|row| random_row(starting_spread(row), rng));
        let mut learner = Self {
            groups: pattern_groups(),
            dense: Parameters::new(dense.collect()),
            tables: std::array::from_fn(|_| Embedding::random(rng)),
            heads: std::array::from_fn(|_| Parameters::zeros(layout::ROWS)),
            weights: Weights::zeros(),
            gradients: vec![Weights::zeros(); rayon::current_num_threads()],
        };
        learner.refresh();
        learner
    }

    fn refresh(&mut self) {
        let tables = self.tables.par_iter().zip(&mut self.weights.tables);
        tables.for_each(|(table, rows)| table.write(&self.groups, rows));
        for (weights, head) in self.weights.heads.iter_mut().zip(&self.heads) {
            weights.clone_from(&self.dense.rows);
            add_rows(weights, &head.rows);
            weights.as_flattened_mut().iter_mut().for_each(|weight| *weight = weight.clamp(-LAYER_LIMIT, LAYER_LIMIT));
        }
    }

    /// Learns from one batch, at `pace` times the usual rates.
    pub fn step(&mut self, batch: &[&Lesson], pace: f32) -> Loss {
        let shares = batch.par_chunks(batch.len().div_ceil(self.gradients.len()));
        let losses: Vec<Loss> =
            shares.zip(&mut self.gradients).map(|(share, gradient)| study(&self.weights, share, gradient)).collect();
        let (gradient, others) = self.gradients.split_first_mut().expect("there is a thread");
        others.iter_mut().for_each(|other| gradient.take_from(other));

        let tables = (&mut self.tables, &self.weights.tables, &mut gradient.tables, IS_TOTALLED);
        tables.into_par_iter().for_each(|(table, rows, slopes, is_totalled)| {
            table.step(&self.groups, rows, slopes, pace);
            if is_totalled {
                table.silence_bare_cells(&self.groups);
            }
        });
        let mut shared = vec![ZERO; layout::ROWS];
        for (head, slopes) in self.heads.iter_mut().zip(&mut gradient.heads) {
            add_rows(&mut shared, slopes);
            head.step(slopes, OWN_LAYERS, pace);
        }
        self.dense.step(&mut shared, SHARED_LAYERS, pace);
        self.refresh();
        losses.into_iter().sum()
    }

    /// The loss on `lessons`, which it does not learn.
    pub fn test(&self, lessons: &[Lesson]) -> Loss {
        let lessons: Vec<&Lesson> = lessons.iter().collect();
        let shares = lessons.par_chunks(lessons.len().div_ceil(self.gradients.len()).max(1));
        shares.map(|share| study(&self.weights, share, &mut Weights::zeros())).sum()
    }

    /// The weights file.
    pub fn export(&self) -> Vec<u8> {
        let rows = self.weights.tables.iter().flatten().flatten().map(|&weight| (weight as i8).cast_unsigned());
        let dense = self.weights.heads.iter().flatten().flatten().flat_map(|weight| weight.to_le_bytes());
        MAGIC.iter().copied().chain(rows).chain(dense).collect()
    }

    /// Starts from a weights file, if it is one.
    pub fn import(&mut self, bytes: &[u8]) -> Option<()> {
        let (tables, dense) = bytes.strip_prefix(MAGIC)?.split_at_checked(TABLES * PATTERNS * CHANNELS)?;
        if dense.len() != HEADS * layout::ROWS * size_of::<Row>() {
            return None;
        }
        for (table, rows) in self.tables.iter_mut().zip(tables.as_chunks::<CHANNELS>().0.chunks(PATTERNS)) {
            *table = Embedding::starting_at(rows.iter().map(|row| row.map(|byte| byte.cast_signed().into())).collect());
        }
        let dense: Vec<Row> = dense.as_chunks().0.as_chunks().0.iter().map(|row| row.map(f32::from_le_bytes)).collect();
        self.dense = Parameters::new(dense[..layout::ROWS].to_vec());
        for (head, rows) in self.heads.iter_mut().zip(dense.chunks(layout::ROWS)) {
            let difference = |(row, shared): (&Row, &Row)| std::array::from_fn(|i| row[i] - shared[i]);
            *head = Parameters::new(rows.iter().zip(&self.dense.rows).map(difference).collect());
        }
        self.refresh();
        Some(())
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let tables = self.tables.iter_mut().flat_map(Embedding::parameters);
        tables.chain([&mut self.dense]).chain(&mut self.heads).flat_map(Parameters::numbers)
    }

    /// All that the steps so far have changed.
    pub fn save(&mut self) -> Vec<u8> {
        self.numbers().flat_map(|number| number.to_le_bytes()).collect()
    }

    /// Takes up what [`Self::save`] gave, if it suits this network.
    pub fn restore(&mut self, bytes: &[u8]) -> Option<()> {
        if bytes.len() != self.numbers().count() * size_of::<f32>() {
            return None;
        }
        self.numbers().zip(bytes.as_chunks().0).for_each(|(number, bytes)| *number = f32::from_le_bytes(*bytes));
        self.refresh();
        Some(())
    }
}

fn study(weights: &Weights, lessons: &[&Lesson], gradient: &mut Weights) -> Loss {
    let mut scratch = Scratch::default();
    lessons.iter().map(|lesson| weights.study(lesson, gradient, &mut scratch)).sum()
}
