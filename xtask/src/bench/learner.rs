//! How fast the tic-tac-toe learner learns, from play and from training.

use std::time::Instant;

use anyhow::Result;
use teban_engine::extras::Memory;
use teban_engine::opponents::Search;
use teban_engine::{Catalog, Match, Rng};

/// The stretches of a run that are reported, by their first and last game.
const STRETCHES: [(u64, u64); 5] = [(1, 10), (11, 20), (21, 50), (51, 170), (171, 220)];

#[derive(clap::Args)]
pub struct Learner {
    /// How many learners to raise from nothing.
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
}

impl Learner {
    pub fn run(self) -> Result<()> {
        let lost = (0..self.runs).map(lost_games).collect::<Result<Vec<_>>>()?.concat();
        println!("Moving first against varied perfect play, over {} runs:", self.runs);
        for (first, last) in STRETCHES {
            let losses = lost.iter().filter(|&&game| (first..=last).contains(&game)).count();
            let games = self.runs * (last - first + 1);
            println!(
                "  games {first} to {last}: lost {losses} of {games}, {:.2}%",
                100.0 * losses as f64 / games as f64
            );
        }

        let (began, mut games, mut beatable) = (Instant::now(), 0, 0);
        for seed in 0..self.runs {
            let mut memory = Memory::new();
            games += u64::from(memory.train(u32::MAX, seed));
            beatable += u32::from(memory.curve().last().is_none_or(|exam| exam.losses > 0.0));
        }
        let (games, time) = (games / self.runs, began.elapsed().div_f64(self.runs as f64));
        println!("Training takes {games} games and {time:.0?} on average, and leaves {beatable} learners beatable.");
        Ok(())
    }
}

/// The numbers of the games that one new learner loses.
fn lost_games(run: u64) -> Result<Vec<u64>> {
    let catalog = Catalog::builtin();
    let entry = catalog.get("tictactoe")?;
    let mut seats = [entry.computer("learner")?, entry.computer("best")?];
    let (mut memory, mut rng, mut lost) = (Memory::new(), Rng::new(run), Vec::new());
    for number in 1..=STRETCHES[STRETCHES.len() - 1].1 {
        let mut game = Match::builder(entry).players(["learner", "best"]).seed(rng.next_u64()).build()?;
        while let Some(request) = game.request() {
            let mut search = Search::new(request.seed).remembering(&memory);
            game.force(&seats[request.seat].think(&request.position, &mut search)?.best)?;
        }
        memory.add(&game);
        lost.extend(game.outcome().filter(|outcome| outcome.scores[0] < 0).map(|_| number));
    }
    Ok(lost)
}
