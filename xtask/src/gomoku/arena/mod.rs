//! A match between two Gomocup engines, refereed by the game's rules.

mod openings;
mod statistics;

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use teban_engine::games::gomoku::{Gomoku, Point};
use teban_engine::{Game, Options, Turn, start};

use super::brain::{Brain, Contestant};
use statistics::Pairs;

#[derive(clap::Args)]
pub struct Arena {
    /// The engine to measure: PATH[,ms=N][,nodes=N][,threads=N] [default limit: ms=100]
    first: Contestant,
    /// Its opponent, in the same form.
    second: Contestant,
    /// Each opening is played twice, with the colours exchanged.
    #[arg(long, default_value_t = 240)]
    games: usize,
    #[arg(long, default_value = "freestyle", value_parser = ["freestyle", "standard", "renju"])]
    rule: String,
    #[arg(long, default_value_t = 15)]
    size: u8,
    /// One opening a line, such as `h8 i9 f7`; mirror images follow when they run out [default: generated]
    #[arg(long)]
    openings: Option<PathBuf>,
    /// The seed of the generated openings.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Games played at once.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    concurrency: u8,
    /// How late a move may be before it forfeits the game.
    #[arg(long, default_value_t = 1000)]
    grace_ms: u32,
    /// Stop once a sequential test, with 5% errors, tells a gain of this many Elo from none.
    #[arg(long, value_name = "ELO", value_parser = clap::value_parser!(u16).range(1..))]
    sprt: Option<u16>,
}

/// One engine's side of a game, or of a match.
#[derive(Clone, Copy, Default)]
struct Conduct {
    wins: usize,
    forfeits: usize,
    moves: u32,
    time: Duration,
    slowest: Duration,
}

#[derive(Default)]
struct Standings {
    pairs: Pairs,
    games: usize,
    sides: [Conduct; 2],
}

impl Standings {
    fn add(&mut self, pair: [[Conduct; 2]; 2]) {
        for game in pair {
            self.games += 1;
            for (total, side) in self.sides.iter_mut().zip(game) {
                total.wins += side.wins;
                total.forfeits += side.forfeits;
                total.moves += side.moves;
                total.time += side.time;
                total.slowest = total.slowest.max(side.slowest);
            }
        }
        // A forfeit says nothing about strength, so its pair stays out of the score.
        if pair.as_flattened().iter().all(|side| side.forfeits == 0) {
            self.pairs.add(pair.iter().map(|[first, second]| 1 + first.wins - second.wins).sum());
        }
    }

    fn summary(&self) -> String {
        let [first, second] = self.sides;
        let draws = self.games - first.wins - second.wins - first.forfeits - second.forfeits;
        format!("+{} ={draws} -{}, {}", first.wins, second.wins, self.pairs)
    }
}

impl Arena {
    pub fn run(self) -> Result<()> {
        let empty: Gomoku = start(&Options::new().with("size", i64::from(self.size)).with("rule", self.rule.as_str()))?;
        let count = self.games.div_ceil(2);
        let openings = match &self.openings {
            Some(path) => openings::read(path, &empty, count)?,
            None => openings::generate(&empty, count, self.seed),
        };
        let progress = ProgressBar::new(2 * count as u64)
            .with_style(ProgressStyle::with_template("{pos}/{len} {msg} ({eta} left)")?);
        let (next, standings) = (AtomicUsize::new(0), Mutex::new(Standings::default()));
        let play_pairs = || -> Result<()> {
            while let Some(opening) = openings.get(next.fetch_add(1, Relaxed)) {
                let pair = [self.play(&empty, opening, 0, &progress)?, self.play(&empty, opening, 1, &progress)?];
                let mut standings = standings.lock().expect("no game panics");
                standings.add(pair);
                progress.set_message(standings.summary());
                progress.inc(2);
                if progress.is_hidden() && standings.games % 20 == 0 {
                    eprintln!("{}/{} {}", standings.games, 2 * count, standings.summary());
                }
                if self.sprt.is_some_and(|elo| standings.pairs.verdict(elo.into()).is_some()) {
                    next.store(count, Relaxed);
                }
            }
            Ok(())
        };
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..self.concurrency).map(|_| scope.spawn(play_pairs)).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect("no game panics"))
        })?;
        progress.finish_and_clear();
        self.report(&standings.into_inner().expect("no game panics"));
        Ok(())
    }

    /// Plays one game, in which engine number `black` has the first stone.
    fn play(&self, empty: &Gomoku, opening: &[Point], black: usize, progress: &ProgressBar) -> Result<[Conduct; 2]> {
        let contestants = [&self.first, &self.second];
        let rule = match self.rule.as_str() {
            "standard" => 1,
            "renju" => 4,
            _ => 0,
        };
        let start = |contestant| Brain::start(contestant, empty.size(), rule);
        let mut brains = [start(&self.first)?, start(&self.second)?];
        let (mut position, mut moves) = (openings::position(empty, opening)?, opening.to_vec());
        let mut sides = [Conduct::default(); 2];
        while let Turn::Seat(seat) = position.turn() {
            let engine = seat ^ black;
            let side = &mut sides[engine];
            let limit = contestants[engine].turn() + Duration::from_millis(self.grace_ms.into());
            let answer = brains[engine].choose(&moves, side.moves > 0, limit).and_then(|answer| {
                let legal = position
                    .find_move(&answer.point.to_string())
                    .with_context(|| format!("{} is illegal", answer.point))?;
                position.apply(legal.mv);
                Ok(answer)
            });
            match answer {
                Ok(answer) => {
                    moves.push(answer.point);
                    (side.moves, side.time, side.slowest) =
                        (side.moves + 1, side.time + answer.time, side.slowest.max(answer.time));
                }
                Err(error) => {
                    let game: String = moves.iter().map(Point::to_string).collect();
                    progress.suspend(|| eprintln!("{} forfeits after {game}: {error:#}", contestants[engine].path));
                    side.forfeits = 1;
                    return Ok(sides);
                }
            }
        }
        for seat in 0..2 {
            sides[seat ^ black].wins = usize::from(position.score(seat) > position.score(1 - seat));
        }
        Ok(sides)
    }

    fn report(&self, standings: &Standings) {
        println!("{} games: {}", standings.games, standings.summary());
        for (contestant, side) in [&self.first, &self.second].into_iter().zip(standings.sides) {
            let (mean, slowest) = (side.time / side.moves.max(1), side.slowest);
            println!("{}: {mean:.1?} a move, slowest {slowest:.1?}, {} forfeits", contestant.path, side.forfeits);
        }
        if let Some(elo) = self.sprt {
            let verdict = match standings.pairs.verdict(elo.into()) {
                Some(true) => "stronger",
                Some(false) => "no stronger",
                None => "undecided",
            };
            println!(
                "sequential test: {verdict} (log-likelihood ratio {:.2})",
                standings.pairs.log_likelihood_ratio(elo.into())
            );
        }
    }
}
