//! Random playouts and tree-search simulations through the public rules trait, beside OpenSpiel's.

use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use teban_engine::games::{Gomoku, TicTacToe};
use teban_engine::opponents::{Mcts, Opponent, Search};
use teban_engine::{Game, Moves, Options, Rng, Turn, start};

use super::median;

/// Playouts in a batch, and simulations in a search, on both sides.
const BATCH: u64 = 10_000;

#[derive(clap::Args)]
pub struct Speed {
    /// The Python that has the package open-spiel.
    #[arg(long, default_value = "python3")]
    python: String,
    /// How many times to measure each figure; the median is shown.
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
}

struct Case {
    name: &'static str,
    /// The game and the task, as the OpenSpiel script takes them.
    theirs: [&'static str; 2],
    /// Runs a batch from a seed, and returns how many it did.
    ours: fn(u64) -> u64,
    target: f64,
}

const CASES: [Case; 4] = [
    Case {
        name: "Tic-tac-toe playouts",
        theirs: ["tic_tac_toe", "playouts"],
        ours: playouts::<TicTacToe>,
        target: 5.0,
    },
    Case { name: "Tic-tac-toe simulations", theirs: ["tic_tac_toe", "search"], ours: search::<TicTacToe>, target: 3.0 },
    Case { name: "15x15 gomoku playouts", theirs: ["gomoku", "playouts"], ours: playouts::<Gomoku>, target: 30.0 },
    Case { name: "15x15 gomoku simulations", theirs: ["gomoku", "search"], ours: search::<Gomoku>, target: 20.0 },
];

impl Speed {
    pub fn run(self) -> Result<()> {
        let probe = Command::new(&self.python).args(["-c", "import pyspiel"]).output();
        let compare = probe.is_ok_and(|output| output.status.success());
        println!("{:<26}{:>12}{:>12}{:>9}{:>8}", "A second, on one thread", "Teban", "OpenSpiel", "Ratio", "Target");
        for case in &CASES {
            // The two sides take turns, so that a busy spell of the machine falls on both.
            let (mut ours, mut theirs) = (Vec::new(), Vec::new());
            for _ in 0..self.rounds {
                ours.push(rate(case.ours));
                theirs.extend(compare.then(|| self.open_spiel(case)).transpose()?);
            }
            let (name, target, ours) = (case.name, case.target, median(&mut ours));
            match compare.then(|| median(&mut theirs)) {
                Some(theirs) => println!("{name:<26}{ours:>12.0}{theirs:>12.0}{:>8.1}x{target:>7}x", ours / theirs),
                None => println!("{name:<26}{ours:>12.0}"),
            }
        }
        if !compare {
            println!("For the comparison, run `{} -m pip install open-spiel`.", self.python);
        }
        Ok(())
    }

    fn open_spiel(&self, case: &Case) -> Result<f64> {
        let mut script = Command::new(&self.python);
        let output =
            script.args(["-c", include_str!("open_spiel.py")]).args(case.theirs).arg(BATCH.to_string()).output()?;
        ensure!(output.status.success(), "OpenSpiel failed: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).trim().parse().context("OpenSpiel's script printed no rate")
    }
}

fn rate(batch: fn(u64) -> u64) -> f64 {
    let began = Instant::now();
    let done: u64 = (0..).take_while(|_| began.elapsed() < Duration::from_secs(1)).map(batch).sum();
    done as f64 / began.elapsed().as_secs_f64()
}

fn opening<G: Game>() -> G {
    start(&Options::new()).expect("a game starts with its default options")
}

fn playouts<G: Game>(seed: u64) -> u64 {
    let (opening, mut rng, mut moves) = (opening::<G>(), Rng::new(seed), Moves::new());
    for _ in 0..BATCH {
        let mut game = black_box(&opening).clone();
        while game.turn() != Turn::Over {
            game.apply(game.random_move(&mut rng, &mut moves));
        }
        black_box(game.score(0));
    }
    BATCH
}

fn search<G: Game>(seed: u64) -> u64 {
    Mcts::new().choose(&opening::<G>(), &mut Search::new(seed).nodes(BATCH)).nodes
}
