//! Plays seeded games with the built-in player: its wins, its speed, and how true its hints are.

use std::time::{Duration, Instant};

use anyhow::Result;
use teban_engine::opponents::Search;
use teban_engine::{Catalog, Position, Rng, Turn};

use super::Mode;

/// The upper ends of the bands that forecasts are sorted into.
const BANDS: [f64; 9] = [0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 0.97, 0.995, 1.0];

#[derive(clap::Args)]
pub struct Trial {
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value = "best")]
    player: String,
    #[arg(long, default_value = "standard")]
    mode: Mode,
    /// The node budget of a decision [default: the player's own]
    #[arg(long)]
    nodes: Option<u64>,
    /// Make one random move in each game, and check only the hint for that move against the result
    #[arg(long)]
    calibration: bool,
}

#[derive(Clone, Copy, Default)]
struct Band {
    games: u32,
    forecast: f64,
    wins: u32,
}

impl Trial {
    pub fn run(self) -> Result<()> {
        let mut computer = Catalog::builtin().get("shephy")?.computer(&self.player)?;
        let (mut times, mut scores) = (Vec::<Duration>::new(), Vec::new());
        let mut bands = [Band::default(); BANDS.len()];
        for game in 0..self.games {
            let (mut luck, mut whim) = (Rng::stream(self.seed, game), Rng::stream(!self.seed, game));
            let mut position = Position::new(self.mode.opening());
            let slip_at = self.calibration.then(|| times.len() + whim.below(70) as usize);
            let mut forecast = None;
            while position.turn() != Turn::Over {
                let moves = position.move_ids();
                let id = if position.turn() == Turn::Chance {
                    position.draw(&mut luck).unwrap_or_default()
                } else if let [only] = &moves[..] {
                    only.clone()
                } else {
                    let search = Search::new(whim.next_u64());
                    let mut search = if let Some(nodes) = self.nodes { search.nodes(nodes) } else { search };
                    let began = Instant::now();
                    let advice = computer.think(&position, &mut search)?;
                    let slip = whim.pick(&advice.lines).filter(|_| slip_at == Some(times.len()));
                    times.push(began.elapsed());
                    forecast = forecast.or(slip.map(|line| (line.value.score + 1.0) / 2.0));
                    slip.map_or(advice.best.clone(), |line| line.moves[0].clone())
                };
                position.play(&id)?;
            }
            let score = position.scores().unwrap_or_default()[0];
            scores.push(score);
            if let Some(forecast) = forecast {
                let band = &mut bands[BANDS.partition_point(|&end| end < forecast).min(BANDS.len() - 1)];
                band.games += 1;
                band.forecast += forecast;
                band.wins += u32::from(score > 0);
            }
        }
        self.print_scores(&scores);
        print_times(&mut times);
        if self.calibration && self.mode == Mode::Standard {
            print_bands(&bands);
        }
        Ok(())
    }

    fn print_scores(&self, scores: &[i64]) {
        let games = scores.len() as f64;
        if self.mode == Mode::Challenge {
            let perfect = scores.iter().filter(|&&score| score == 7000).count();
            let mean = scores.iter().sum::<i64>() as f64 / games;
            println!("{games} games: mean score {mean:.0}, {perfect} perfect");
        } else {
            let wins = scores.iter().filter(|&&score| score > 0).count();
            let share = wins as f64 / games;
            let margin = 1.96 * (share * (1.0 - share) / games).sqrt();
            println!("won {wins} of {games} games: {:.2}% ± {:.2}", 100.0 * share, 100.0 * margin);
        }
    }
}

fn print_times(times: &mut [Duration]) {
    times.sort();
    let mean = times.iter().sum::<Duration>().div_f64(times.len().max(1) as f64);
    let slow = times.get(times.len() * 99 / 100).copied().unwrap_or_default();
    println!("{} decisions: mean {mean:.0?}, 99th percentile {slow:.0?}", times.len());
}

fn print_bands(bands: &[Band]) {
    println!("{:>8} {:>8} {:>9} {:>8}", "up to", "games", "forecast", "won");
    for (band, end) in bands.iter().zip(BANDS).filter(|(band, _)| band.games > 0) {
        let percent = |sum: f64| 100.0 * sum / f64::from(band.games);
        let (forecast, won) = (percent(band.forecast), percent(band.wins.into()));
        println!("{:>7.1}% {:>8} {forecast:>8.2}% {won:>7.2}%", 100.0 * end, band.games);
    }
}
