//! The value network: features, two rectified layers, one logit.

use super::features::{FEATURES, Features};

/// The width of the first layer.
pub const WIDE: usize = 128;
/// The width of the second layer.
pub const NARROW: usize = 32;

const FORMAT: &[u8; 4] = b"TBN1";
/// Stored weights are bytes, in blocks that share a scale.
const BLOCK: usize = 32;
/// Where the second layer's weights start. After them come its biases and then the output weights.
const SECOND: usize = FEATURES * WIDE;
const WEIGHTS: usize = SECOND + (WIDE + 2) * NARROW;

/// The weights, or anything of the same shape, such as their gradient.
#[derive(Clone, Debug)]
pub struct Network(Vec<f32>);

/// The first layer's sums for a position. Those of a similar position are a few additions away.
#[derive(Clone, Debug)]
pub struct Sums {
    features: Features,
    values: [f32; WIDE],
}

impl Sums {
    /// The sums of no features, to start from.
    pub const NONE: Sums = Sums { features: Features::NONE, values: [0.0; WIDE] };
}

impl Default for Network {
    fn default() -> Network {
        Network(vec![0.0; WEIGHTS])
    }
}

impl Network {
    /// Reads what [`to_bytes`](Network::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Option<Network> {
        let (blocks, rest) = bytes.strip_prefix(FORMAT)?.as_chunks::<{ 4 + BLOCK }>();
        let mut weights = Vec::with_capacity(WEIGHTS);
        for block in blocks {
            let (scale, steps) = block.split_first_chunk()?;
            weights.extend(steps.iter().map(|&step| f32::from(step as i8) * f32::from_le_bytes(*scale)));
        }
        (rest.is_empty() && weights.len() == WEIGHTS).then_some(Network(weights))
    }

    /// The weights at a little over a byte each.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = FORMAT.to_vec();
        for block in self.0.chunks(BLOCK) {
            let scale = block.iter().fold(f32::MIN_POSITIVE, |most, weight| most.max(weight.abs())) / 127.0;
            bytes.extend(scale.to_le_bytes());
            bytes.extend(block.iter().map(|weight| (weight / scale).round() as i8 as u8));
        }
        bytes
    }

    /// Every weight.
    pub fn weights_mut(&mut self) -> &mut [f32] {
        &mut self.0
    }

    /// The rows of the first layer, one a feature, and those of the rest.
    #[inline]
    fn layers(&self) -> (&[[f32; WIDE]], &[[f32; NARROW]]) {
        let (first, rest) = self.0.split_at(SECOND);
        (first.as_chunks().0, rest.as_chunks().0)
    }

    /// The sums for `features`, starting from those of a similar position.
    #[inline]
    pub fn sums(&self, features: Features, similar: &Sums) -> Sums {
        let (rows, mut values) = (self.layers().0, similar.values);
        features.without(similar.features).for_each(|feature| add_scaled(&mut values, &rows[feature], 1.0));
        similar.features.without(features).for_each(|feature| add_scaled(&mut values, &rows[feature], -1.0));
        Sums { features, values }
    }

    #[inline]
    fn second_layer(&self, sums: &Sums) -> [f32; NARROW] {
        let rows = self.layers().1;
        let mut values = rows[WIDE];
        for_each_firing(&sums.values, |unit| add_scaled(&mut values, &rows[unit], sums.values[unit]));
        values.map(|value| value.max(0.0))
    }

    #[inline]
    fn output(&self, second: &[f32; NARROW]) -> f32 {
        logistic(dot(second, &self.layers().1[WIDE + 1]))
    }

    /// The value of a position, between 0 and 1.
    #[inline]
    pub fn value(&self, sums: &Sums) -> f32 {
        self.output(&self.second_layer(sums))
    }

    /// Adds to `gradient` that of the cross-entropy between the value of `features` and `target`.
    pub fn add_gradient(&self, features: Features, target: f32, gradient: &mut Network) {
        let sums = self.sums(features, &Sums::NONE);
        let second = self.second_layer(&sums);
        let error = self.output(&second) - target;
        let rows = self.layers().1;
        let (first_slopes, slopes) = gradient.0.split_at_mut(SECOND);
        let (first_slopes, slopes) = (first_slopes.as_chunks_mut().0, slopes.as_chunks_mut().0);

        add_scaled(&mut slopes[WIDE + 1], &second, error);
        let second_errors: [f32; NARROW] =
            std::array::from_fn(|unit| if second[unit] > 0.0 { error * rows[WIDE + 1][unit] } else { 0.0 });
        add_scaled(&mut slopes[WIDE], &second_errors, 1.0);
        let mut first_errors = [0.0; WIDE];
        for_each_firing(&sums.values, |unit| {
            add_scaled(&mut slopes[unit], &second_errors, sums.values[unit]);
            first_errors[unit] = dot(&rows[unit], &second_errors);
        });
        features.for_each(|feature| add_scaled(&mut first_slopes[feature], &first_errors, 1.0));
    }
}

/// Most units are silent, so skipping them is the larger part of the network's speed.
#[inline]
fn for_each_firing(values: &[f32; WIDE], mut visit: impl FnMut(usize)) {
    let mut firing = [0_u8; WIDE];
    let mut count = 0;
    for (unit, &value) in values.iter().enumerate() {
        firing[count % WIDE] = unit as u8;
        count += usize::from(value > 0.0);
    }
    firing[..count].iter().for_each(|&unit| visit(usize::from(unit) % WIDE));
}

#[inline]
fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], scale: f32) {
    for (sum, weight) in sums.iter_mut().zip(row) {
        *sum += weight * scale;
    }
}

/// Sums in a fixed order that vectorises, so every processor gets the same answer.
#[inline]
fn dot(a: &[f32; NARROW], b: &[f32; NARROW]) -> f32 {
    let lanes: [f32; 8] = std::array::from_fn(|lane| {
        (a[lane] * b[lane] + a[lane + 8] * b[lane + 8]) + (a[lane + 16] * b[lane + 16] + a[lane + 24] * b[lane + 24])
    });
    ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))
}

/// Never quite 0 or 1, so that a guess cannot tie with a certainty.
#[inline]
fn logistic(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit.clamp(-30.0, 15.0)).exp())
}
