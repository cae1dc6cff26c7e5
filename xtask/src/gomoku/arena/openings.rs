//! The openings of a match.

use std::collections::HashSet;
use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use teban_engine::games::gomoku::{Gomoku, Point, Rule};
use teban_engine::opponents::gomoku_training::{LOGIT, Trainee, WEIGHTS};
use teban_engine::{Game, Options, Rng, Turn, start};

use crate::gomoku::train::play_opening;

/// The log-odds within which an opening counts as level.
const LEVEL: f32 = 0.5;
/// The searches that must each find it so. Most openings fail the short one.
const CHECKING_NODES: [u64; 2] = [2_000, 20_000];
/// A small board has few openings, so after this many failures in a row anything will do.
const PATIENCE: usize = 200;

pub type Opening = Vec<Point>;

#[derive(clap::Args)]
pub struct Board {
    #[arg(long, default_value = "freestyle", value_parser = ["freestyle", "standard", "renju"])]
    rule: String,
    #[arg(long, default_value_t = 15)]
    size: u8,
}

impl Board {
    pub fn empty(&self) -> Result<Gomoku> {
        Ok(start(&Options::new().with("size", i64::from(self.size)).with("rule", self.rule.as_str()))?)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.rule, self.size)
    }
}

#[derive(clap::Args)]
pub struct MakeOpenings {
    #[arg(long, default_value_t = 200)]
    count: usize,
    #[command(flatten)]
    board: Board,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl MakeOpenings {
    pub fn run(self) -> Result<()> {
        for opening in generate(Vec::new(), &self.board.empty()?, self.count, self.seed) {
            println!("{}", opening.iter().map(Point::to_string).collect::<Vec<_>>().join(" "));
        }
        Ok(())
    }
}

pub fn position(empty: &Gomoku, opening: &[Point]) -> Result<Gomoku> {
    let mut position = empty.clone();
    for point in opening {
        position.apply(position.find_move(&point.to_string()).with_context(|| format!("{point} is illegal"))?.mv);
        ensure!(position.turn() != Turn::Over, "{point} ends the game");
    }
    Ok(position)
}

fn parse(text: &str, empty: &Gomoku) -> Result<Vec<Opening>> {
    let mut openings = Vec::new();
    for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
        let points =
            line.split_whitespace().map(|id| Point::from_id(id).with_context(|| format!("`{id}` is not a point")));
        let opening = points.collect::<Result<Vec<_>>>().and_then(|opening| position(empty, &opening).map(|_| opening));
        openings.push(opening.with_context(|| format!("line {}", index + 1))?);
    }
    Ok(openings)
}

/// The repository's openings for this board, if it has any. Standard shares those of freestyle.
pub fn held(empty: &Gomoku) -> Result<Vec<Opening>> {
    let text = match (empty.rule(), empty.size()) {
        (Rule::Renju, 15) => include_str!("openings/renju-15.txt"),
        (_, 15) => include_str!("openings/freestyle-15.txt"),
        _ => "",
    };
    parse(text, empty)
}

/// `count` openings: the file's, then their mirror images, then their other reflections.
pub fn read(path: &Path, empty: &Gomoku, count: usize) -> Result<Vec<Opening>> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let openings = parse(&text, empty).with_context(|| path.display().to_string())?;
    ensure!(!openings.is_empty(), "{} holds no opening", path.display());
    let reflected = |index: usize| reflect(&openings[index % openings.len()], empty.size(), index / openings.len());
    let openings: Vec<_> = (0..count).map(reflected).collect();
    let distinct = count_distinct(&openings, empty.size());
    if distinct < count {
        eprintln!("Only {distinct} of the {count} openings are no mirror of another, so the interval is too narrow.");
    }
    Ok(openings)
}

/// The low three bits of `symmetry` flip the columns, flip the rows, and exchange the two.
fn reflect(opening: &[Point], size: usize, symmetry: usize) -> Opening {
    let flip = |line: usize, bit: usize| if symmetry & bit == 0 { line } else { size - 1 - line };
    let reflect = |point: &Point| {
        let (column, row) = (flip(point.column(), 1), flip(point.row(), 2));
        if symmetry & 4 == 0 { Point::new(column, row) } else { Point::new(row, column) }
    };
    opening.iter().filter_map(reflect).collect()
}

/// What an opening shares with its mirror images, and with the same stones in another order.
fn shape(opening: &[Point], size: usize) -> Vec<[usize; 3]> {
    let stones = |symmetry| {
        let stone = |(index, point): (usize, Point)| [index % 2, point.column(), point.row()];
        let mut stones: Vec<_> = reflect(opening, size, symmetry).into_iter().enumerate().map(stone).collect();
        stones.sort_unstable();
        stones
    };
    (0..8).map(stones).min().unwrap_or_default()
}

pub fn count_distinct(openings: &[Opening], size: usize) -> usize {
    openings.iter().map(|opening| shape(opening, size)).collect::<HashSet<_>>().len()
}

/// Brings `openings` to `count` with scattered stones that the engine finds level, none a mirror of another.
pub fn generate(mut openings: Vec<Opening>, empty: &Gomoku, count: usize, seed: u64) -> Vec<Opening> {
    let size = empty.size();
    let mut engine = Trainee::new(WEIGHTS, empty.rule(), size).expect("the built-in weights are well formed");
    let mut rng = Rng::new(seed);
    let mut shapes: HashSet<_> = openings.iter().map(|opening| shape(opening, size)).collect();
    let mut failures = 0;
    while openings.len() < count {
        let cells = play_opening(&mut engine, size, LEVEL, &mut rng);
        let opening: Opening = cells.into_iter().filter_map(|cell| Point::new(cell % 32, cell / 32)).collect();
        let is_level =
            |nodes| engine.search(nodes).is_some_and(|(_, score)| (score.abs() as f32) < LEVEL * LOGIT as f32);
        failures += 1;
        if shapes.insert(shape(&opening, size)) && CHECKING_NODES.into_iter().all(is_level) || failures > PATIENCE {
            openings.push(opening);
            failures = 0;
        }
    }
    openings.truncate(count);
    openings
}
