//! The openings of a match.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use teban_engine::games::gomoku::{Gomoku, Point};
use teban_engine::opponents::gomoku_training::{Trainee, WEIGHTS};
use teban_engine::{Game, Rng, Turn};

use crate::gomoku::train::play_opening;

/// The log-odds within which an opening counts as level, and the nodes spent on checking that.
const LEVEL: f32 = 0.5;
const CHECKING_NODES: u64 = 10_000;

pub fn position(empty: &Gomoku, opening: &[Point]) -> Result<Gomoku> {
    let mut position = empty.clone();
    for point in opening {
        position.apply(position.find_move(&point.to_string()).with_context(|| format!("{point} is illegal"))?.mv);
        ensure!(position.turn() != Turn::Over, "{point} ends the game");
    }
    Ok(position)
}

/// `count` openings: the file's, then their mirror images, then their other reflections.
pub fn read(path: &Path, empty: &Gomoku, count: usize) -> Result<Vec<Vec<Point>>> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut openings = Vec::new();
    for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
        let points =
            line.split_whitespace().map(|id| Point::from_id(id).with_context(|| format!("`{id}` is not a point")));
        let opening = points.collect::<Result<Vec<_>>>().and_then(|opening| position(empty, &opening).map(|_| opening));
        openings.push(opening.with_context(|| format!("{}, line {}", path.display(), index + 1))?);
    }
    ensure!(!openings.is_empty(), "{} holds no opening", path.display());
    let reflected = |index: usize| {
        let reflect = |&point: &Point| reflect(point, empty.size(), index / openings.len());
        openings[index % openings.len()].iter().filter_map(reflect).collect()
    };
    Ok((0..count).map(reflected).collect())
}

/// The low three bits of `symmetry` flip the columns, flip the rows, and exchange the two.
fn reflect(point: Point, size: usize, symmetry: usize) -> Option<Point> {
    let flip = |line: usize, bit: usize| if symmetry & bit == 0 { line } else { size - 1 - line };
    let (column, row) = (flip(point.column(), 1), flip(point.row(), 2));
    if symmetry & 4 == 0 { Point::new(column, row) } else { Point::new(row, column) }
}

/// Scattered stones that Teban's engine finds level.
pub fn generate(empty: &Gomoku, count: usize, seed: u64) -> Vec<Vec<Point>> {
    let mut engine = Trainee::new(WEIGHTS, empty.rule(), empty.size()).expect("the built-in weights are well formed");
    let mut rng = Rng::new(seed);
    let level_opening = || {
        let opening = play_opening(&mut engine, empty.size(), LEVEL, &mut rng);
        let is_level = engine.search(CHECKING_NODES).is_some_and(|(_, log_odds, _)| log_odds.abs() < LEVEL);
        is_level.then(|| opening.into_iter().filter_map(|cell| Point::new(cell % 32, cell / 32)).collect())
    };
    std::iter::repeat_with(level_opening).flatten().take(count).collect()
}
