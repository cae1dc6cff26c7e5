//! Tunes the search's margins by SPSA: two engines, pushed opposite ways in every margin at once,
//! play a pair of games, and the margins move towards the winner's.

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;
use teban_engine::Rng;
use teban_engine::games::gomoku::Rule;
use teban_engine::opponents::gomoku_training::{LOGIT, MARGINS, Margin, Trainee, Tuning, WEIGHTS};

use super::run::{Deadline, replace};
use super::train::play_opening;

const SIZE: usize = 15;
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
/// The pairs that are played at once, between two moves of the margins.
const PAIRS_PER_ROUND: u32 = 32;
/// Over a whole run, a margin could move this many of its steps if every pair said the same.
const REACH: f64 = 60.0;
/// Nor does one won game move it by more of a step than this.
const FASTEST_RATE: f64 = 0.02;
/// A game is drawn at this many stones, and won when both engines see this score.
const LONGEST_GAME: usize = 110;
const DECISIVE: i32 = 6 * LOGIT;

#[derive(clap::Args)]
pub struct Tune {
    /// The margins so far, as text. A run goes on from what it holds.
    #[arg(long, value_name = "FILE")]
    state: PathBuf,
    /// Pairs of games in all.
    #[arg(long, default_value_t = 10_000)]
    pairs: u32,
    /// Nodes for each move.
    #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u32).range(10..))]
    nodes: u32,
    /// Stop after this long. The same command then goes on from there.
    #[arg(long)]
    minutes: Option<u32>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Debug, PartialEq)]
struct State {
    pairs: u32,
    /// One for each of the [`MARGINS`].
    values: Vec<f64>,
}

impl State {
    /// Reads lines of a name and a number. A margin that has none keeps the engine's value.
    fn parse(text: &str) -> Result<Self> {
        let mut state = Self { pairs: 0, values: MARGINS.iter().map(|margin| margin.value.into()).collect() };
        for line in text.lines() {
            let (name, number) = line.split_once(' ').with_context(|| format!("`{line}` has no number"))?;
            let number: f64 = number.parse().with_context(|| format!("`{line}` has no number"))?;
            ensure!(number.is_finite(), "`{line}` has no number");
            match MARGINS.iter().position(|margin| margin.name == name) {
                Some(index) => state.values[index] = number,
                None if name == "pairs" => state.pairs = number as u32,
                None => anyhow::bail!("there is no margin `{name}`"),
            }
        }
        Ok(state)
    }

    fn to_text(&self) -> String {
        let mut text = format!("pairs {}\n", self.pairs);
        for (margin, value) in MARGINS.iter().zip(&self.values) {
            writeln!(text, "{} {value}", margin.name).expect("a string takes any text");
        }
        text
    }

    /// The margins moved by `pushes`, each rounded up as often as its fraction says.
    fn tuning(&self, pushes: impl Iterator<Item = f64>, rng: &mut Rng) -> Tuning {
        let mut tuning = Tuning::default();
        for ((margin, value), push) in MARGINS.iter().zip(&self.values).zip(pushes) {
            let value = within(margin, value + push + rng.fraction()).floor() as i32;
            tuning = tuning.with(margin.name, value).expect("the value is within its range");
        }
        tuning
    }
}

fn within(margin: &Margin, value: f64) -> f64 {
    value.clamp((*margin.range.start()).into(), (*margin.range.end()).into())
}

impl Tune {
    pub fn run(self) -> Result<()> {
        let text = if self.state.exists() { std::fs::read_to_string(&self.state) } else { Ok(String::new()) };
        let state = text.map_err(Into::into).and_then(|text| State::parse(&text));
        let mut state = state.with_context(|| format!("cannot read {}", self.state.display()))?;
        let deadline = Deadline::after(self.minutes);
        let progress = ProgressBar::new(self.pairs.into()).with_position(state.pairs.into());
        while state.pairs < self.pairs && !deadline.has_passed() {
            self.play_round(&mut state);
            replace(&self.state, state.to_text().as_bytes())?;
            progress.set_position(state.pairs.into());
        }
        progress.finish_and_clear();
        let setting = |(margin, value): (&Margin, &f64)| format!(",{}={}", margin.name, value.round());
        let settings: String = MARGINS.iter().zip(&state.values).map(setting).collect();
        println!("After {} of {} pairs, as a side for `cargo xtask match`:", state.pairs, self.pairs);
        println!("self,nodes={}{settings}", self.nodes);
        Ok(())
    }

    fn play_round(&self, state: &mut State) {
        let pairs = state.pairs..self.pairs.min(state.pairs + PAIRS_PER_ROUND);
        let results: Vec<_> = pairs.clone().into_par_iter().map(|pair| self.play_pair(state, pair)).collect();
        // The moves shrink to a quarter, so that the end of a run averages its noise away.
        let slowing = 1.0 - 0.75 * f64::from(pairs.start) / f64::from(self.pairs);
        let rate = (REACH / f64::from(self.pairs)).min(FASTEST_RATE) * slowing;
        for (pushes, lead) in results {
            for ((margin, value), push) in MARGINS.iter().zip(&mut state.values).zip(pushes) {
                *value = within(margin, *value + rate * f64::from(lead) * push);
            }
        }
        state.pairs = pairs.end;
    }

    /// The push given to each margin, and the games by which that engine beat its opposite.
    fn play_pair(&self, state: &State, pair: u32) -> (Vec<f64>, i32) {
        let mut rng = Rng::stream(self.seed, pair.into());
        let push = |margin: &Margin| f64::from(if rng.below(2) == 0 { margin.step } else { -margin.step });
        let pushes: Vec<f64> = MARGINS.iter().map(push).collect();
        let rule = RULES[pair as usize % RULES.len()];
        let mut engines = [1.0, -1.0].map(|sign| {
            let mut engine = Trainee::new(WEIGHTS, rule, SIZE).expect("the built-in weights are well formed");
            engine.tune(state.tuning(pushes.iter().map(|push| sign * push), &mut rng));
            engine
        });
        let opening = play_opening(&mut engines[0], SIZE, 0.5, &mut rng);
        let lead = [0, 1].map(|first| duel(&mut engines, &opening, first, self.nodes.into())).iter().sum();
        (pushes, lead)
    }
}

/// Plays on from `opening` with engine number `mover`. Returns 1, 0 or -1, for the first engine.
fn duel(engines: &mut [Trainee; 2], opening: &[usize], mut mover: usize, nodes: u64) -> i32 {
    for engine in engines.iter_mut() {
        engine.restart();
        engine.forget(nodes);
        opening.iter().for_each(|&cell| engine.play(cell));
    }
    let mut last_verdict = 0;
    for _ in opening.len()..LONGEST_GAME {
        let sign = [1, -1][mover];
        if engines[mover].wins_at_sight() {
            return sign;
        }
        let Some((cell, score)) = engines[mover].search_exactly(nodes) else { break };
        let verdict = if score.abs() >= DECISIVE { sign * score.signum() } else { 0 };
        if verdict != 0 && verdict == last_verdict {
            return verdict;
        }
        last_verdict = verdict;
        engines.iter_mut().for_each(|engine| engine.play(cell));
        mover ^= 1;
    }
    0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_moves_each_margin_towards_the_winner_and_is_read_back() {
        let tune = |seed| Tune { state: PathBuf::new(), pairs: 1, nodes: 10, minutes: None, seed };
        let start = State::parse("").unwrap();
        let mut pairs = (0..).map(|seed| (seed, tune(seed).play_pair(&start, 0)));
        let (seed, (pushes, lead)) = pairs.find(|(_, (_, lead))| *lead != 0).unwrap();
        let mut state = State::parse("").unwrap();
        tune(seed).play_round(&mut state);
        assert!((state.values[0] - start.values[0]) * pushes[0] * f64::from(lead) > 0.0);
        assert_eq!(State::parse(&state.to_text()).unwrap(), state);
        assert_eq!(State::parse("luck 3").unwrap_err().to_string(), "there is no margin `luck`");
    }
}
