//! Arithmetic on rows, each step beside the one that passes a slope back through it.

use teban_engine::opponents::gomoku_training::CHANNELS;

/// Every part of the network is made of rows of this one width.
pub type Row = [f32; CHANNELS];
pub const ZERO: Row = [0.0; CHANNELS];
/// The largest feature.
const CLIP: f32 = 127.0;

pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

#[inline(always)]
pub fn each(mut value: impl FnMut(usize) -> f32) -> Row {
    let mut row = ZERO;
    for (i, number) in row.iter_mut().enumerate() {
        *number = value(i);
    }
    row
}

#[inline(always)]
pub fn add_scaled(sum: &mut Row, row: &Row, scale: f32) {
    *sum = each(|i| sum[i] + row[i] * scale);
}

pub fn add_rows(sums: &mut [Row], rows: &[Row]) {
    sums.iter_mut().zip(rows).for_each(|(sum, row)| add_scaled(sum, row, 1.0));
}

#[inline(always)]
pub fn dot(one: &Row, other: &Row) -> f32 {
    let half: [f32; 16] = std::array::from_fn(|i| one[i] * other[i] + one[i + 16] * other[i + 16]);
    let quarter: [f32; 8] = std::array::from_fn(|i| half[i] + half[i + 8]);
    let eighth: [f32; 4] = std::array::from_fn(|i| quarter[i] + quarter[i + 4]);
    (eighth[0] + eighth[2]) + (eighth[1] + eighth[3])
}

/// Keeps features within what a byte holds. `f32::clamp` would be slower, as it minds NaN.
#[inline(always)]
pub fn clip(row: &Row) -> Row {
    each(|i| {
        let positive = if row[i] > 0.0 { row[i] } else { 0.0 };
        if positive < CLIP { positive } else { CLIP }
    })
}

#[inline(always)]
pub fn blame_clip(outputs: &Row, slope: &Row) -> Row {
    each(|i| if (outputs[i] > 0.0) & (outputs[i] < CLIP) { slope[i] } else { 0.0 })
}

/// A cell's features as the mover (`view` 0) or the waiter (1) sees them.
#[inline(always)]
pub fn features(rows: &[Row], star: [u16; 5], view: u16) -> Row {
    let row = |direction: usize| &rows[usize::from(star[direction] ^ view)];
    let (a, b, c, d, knight) = (row(0), row(1), row(2), row(3), row(4));
    let lines = each(|i| a[i] + b[i] + c[i] + d[i]);
    clip(&each(|i| knight[i] + if lines[i] < CLIP { lines[i] } else { CLIP }))
}

#[inline(always)]
pub fn blame_features(rows: &mut [Row], star: [u16; 5], view: u16, features: &Row, slope: &Row) {
    let slope = blame_clip(features, slope);
    for pattern in star {
        add_scaled(&mut rows[usize::from(pattern ^ view)], &slope, 1.0);
    }
}

pub fn affine(mut sum: Row, weights: &[Row], inputs: &Row) -> Row {
    weights.iter().zip(inputs).for_each(|(row, &input)| add_scaled(&mut sum, row, input));
    sum
}

/// Returns the slope of the inputs.
pub fn blame_affine(weights: &[Row], gradient: &mut [Row], inputs: &Row, slope: &Row) -> Row {
    gradient.iter_mut().zip(inputs).for_each(|(row, &input)| add_scaled(row, slope, input));
    each(|i| dot(&weights[i], slope))
}

pub fn rectify(row: Row) -> Row {
    each(|i| row[i].max(0.0))
}

pub fn blame_rectify(outputs: &Row, slope: &Row) -> Row {
    each(|i| if outputs[i] > 0.0 { slope[i] } else { 0.0 })
}
