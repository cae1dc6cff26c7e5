//! A match between two engines, refereed by the game's rules.

mod log;
mod openings;
mod side;
mod statistics;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use teban_engine::games::gomoku::{Gomoku, Point};
use teban_engine::{Game, Turn};

use super::run::Deadline;
use log::{Log, Outcome, Pair, Played, Times};
pub use openings::MakeOpenings;
use openings::{Board, Opening};
use side::Side;
use statistics::Pairs;

#[derive(clap::Args)]
pub struct Arena {
    /// The engine to measure. A Gomocup program is PATH[,ms=N][,nodes=N][,threads=N], with ms=100 if
    /// it has no limit. `git:COMMIT` in place of PATH builds that commit's pbrain-teban. This
    /// checkout's search is self,nodes=N[,weights=FILE][,MARGIN=N]...
    first: String,
    /// Its opponent, in the same form.
    second: String,
    /// Each opening is played twice, with the colours exchanged.
    #[arg(long, default_value_t = 400, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    #[command(flatten)]
    board: Board,
    /// One opening a line, such as `h8 i9 f7`; mirror images follow when they run out [default: the
    /// repository's, then generated ones]
    #[arg(long)]
    openings: Option<PathBuf>,
    /// Play only generated openings, from this seed.
    #[arg(long, conflicts_with = "openings")]
    seed: Option<u64>,
    /// Games played at once.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    concurrency: u8,
    /// How late a move may be before it forfeits the game.
    #[arg(long, default_value_t = 1000)]
    grace_ms: u32,
    /// Stop once a sequential test, with 5% errors, tells a gain of this many Elo from none.
    #[arg(long, value_name = "ELO", value_parser = clap::value_parser!(u16).range(1..))]
    sprt: Option<u16>,
    /// Keep the games in this file, and go on from those that it holds.
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Start no pair after this long.
    #[arg(long)]
    minutes: Option<u32>,
}

#[derive(Default)]
struct Standings {
    pairs: Pairs,
    /// The first side's games, by their half points.
    games: [usize; 3],
    forfeits: [usize; 2],
    times: [Times; 2],
}

impl Standings {
    fn add(&mut self, pair: &Pair) {
        for game in &pair.games {
            self.games[game.outcome.half_points()] += 1;
            self.forfeits[0] += usize::from(game.outcome == Outcome::LostByForfeit);
            self.forfeits[1] += usize::from(game.outcome == Outcome::WonByForfeit);
            self.times.iter_mut().zip(game.times).for_each(|(total, times)| total.add(times));
        }
        self.pairs.add(pair.games.iter().map(|game| game.outcome.half_points()).sum());
    }

    fn played(&self) -> usize {
        self.games.iter().sum()
    }

    fn summary(&self) -> String {
        let [lost, drawn, won] = self.games;
        format!("+{won} ={drawn} -{lost}, {}", self.pairs)
    }
}

/// What the games that run at once share.
struct Schedule {
    /// The openings that no one has taken, the next one last.
    waiting: Vec<usize>,
    standings: Standings,
    log: Option<Log>,
}

struct Referee {
    sides: [Side; 2],
    empty: Gomoku,
    openings: Vec<Opening>,
    grace: Duration,
    progress: ProgressBar,
}

impl Arena {
    pub fn run(self) -> Result<()> {
        let standings = self.play()?;
        println!("{} games: {}", standings.played(), standings.summary());
        for (side, name) in [&self.first, &self.second].into_iter().enumerate() {
            let Times { moves, total, slowest } = standings.times[side];
            let mean = total / moves.max(1);
            println!("{name}: {mean:.1?} a move, slowest {slowest:.1?}, {} forfeits", standings.forfeits[side]);
        }
        if let Some(elo) = self.sprt {
            let verdict = match standings.pairs.verdict(elo.into()) {
                Some(true) => "stronger",
                Some(false) => "no stronger",
                None => "undecided",
            };
            let ratio = standings.pairs.log_likelihood_ratio(elo.into());
            println!("sequential test: {verdict} (log-likelihood ratio {ratio:.2})");
        }
        let forfeits: usize = standings.forfeits.iter().sum();
        ensure!(forfeits == 0, "the score is no measure of strength: it counts {forfeits} games lost by forfeit");
        Ok(())
    }

    fn play(&self) -> Result<Standings> {
        let style = ProgressStyle::with_template("{pos}/{len} {msg} ({eta} left)")?;
        let referee = Referee {
            empty: self.board.empty()?,
            sides: [Side::prepare(&self.first)?, Side::prepare(&self.second)?],
            openings: self.openings()?,
            grace: Duration::from_millis(self.grace_ms.into()),
            progress: ProgressBar::new(self.games.next_multiple_of(2).into()).with_style(style),
        };
        let schedule = Mutex::new(self.schedule(&referee)?);
        let deadline = Deadline::after(self.minutes);
        std::thread::scope(|scope| {
            let work = || {
                let outcome = self.play_pairs(&referee, &schedule, deadline);
                // One worker's error ends the match for all.
                schedule.lock().expect("no game panics").waiting.clear();
                outcome
            };
            let workers: Vec<_> = (0..self.concurrency).map(|_| scope.spawn(work)).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect("no game panics"))
        })?;
        referee.progress.finish_and_clear();
        Ok(schedule.into_inner().expect("no game panics").standings)
    }

    fn openings(&self) -> Result<Vec<Opening>> {
        let (empty, count) = (self.board.empty()?, self.games.div_ceil(2) as usize);
        match (&self.openings, self.seed) {
            (Some(path), _) => openings::read(path, &empty, count),
            (None, Some(seed)) => Ok(openings::generate(Vec::new(), &empty, count, seed)),
            (None, None) => Ok(openings::generate(openings::held(&empty)?, &empty, count, 1)),
        }
    }

    /// All the openings, less those that the log has played.
    fn schedule(&self, referee: &Referee) -> Result<Schedule> {
        let waiting = (0..referee.openings.len()).rev().collect();
        let mut schedule = Schedule { waiting, standings: Standings::default(), log: None };
        let Some(path) = &self.log else { return Ok(schedule) };
        let [first, second] =
            referee.sides.each_ref().map(|side| format!("{} ({:08x})", side.name, side.fingerprint()));
        let (log, pairs) = Log::open(path, &format!("{first} against {second}, {}", self.board))?;
        for pair in &pairs {
            let Some(place) = schedule.waiting.iter().rposition(|&opening| opening == pair.opening) else { continue };
            let is_same = pair.games[0].moves.starts_with(&joined(&referee.openings[pair.opening]));
            ensure!(is_same, "the log {} was played from other openings", path.display());
            schedule.waiting.remove(place);
            schedule.standings.add(pair);
        }
        referee.progress.set_position(schedule.standings.played() as u64);
        Ok(Schedule { log: Some(log), ..schedule })
    }

    fn play_pairs(&self, referee: &Referee, schedule: &Mutex<Schedule>, deadline: Deadline) -> Result<()> {
        let next = || {
            let mut schedule = schedule.lock().expect("no game panics");
            let is_decided = self.sprt.is_some_and(|elo| schedule.standings.pairs.verdict(elo.into()).is_some());
            schedule.waiting.pop().filter(|_| !is_decided && !deadline.has_passed())
        };
        while let Some(opening) = next() {
            let pair = Pair { opening, games: [referee.play(opening, 0)?, referee.play(opening, 1)?] };
            let Schedule { standings, log, .. } = &mut *schedule.lock().expect("no game panics");
            if let Some(log) = log {
                log.add(&pair)?;
            }
            standings.add(&pair);
            referee.progress.set_message(standings.summary());
            referee.progress.inc(2);
            if referee.progress.is_hidden() && standings.played() % 20 == 0 {
                eprintln!("{}/{} {}", standings.played(), 2 * referee.openings.len(), standings.summary());
            }
        }
        Ok(())
    }
}

impl Referee {
    /// Plays one game, in which side number `black` has the first stone.
    fn play(&self, opening: usize, black: usize) -> Result<Played> {
        let start = |side: usize| self.sides[side].start(&self.empty, self.grace);
        let mut players = [start(0)?, start(1)?];
        let mut moves = self.openings[opening].clone();
        let mut position = openings::position(&self.empty, &moves)?;
        let mut times = [Times::default(); 2];
        while let Turn::Seat(seat) = position.turn() {
            let side = seat ^ black;
            let answer = players[side].choose(&moves).and_then(|answer| {
                let legal = position.find_move(&answer.point.to_string());
                position.apply(legal.with_context(|| format!("{} is illegal", answer.point))?.mv);
                Ok(answer)
            });
            match answer {
                Ok(answer) => {
                    moves.push(answer.point);
                    times[side].add(Times { moves: 1, total: answer.time, slowest: answer.time });
                }
                Err(error) => {
                    let moves = joined(&moves);
                    self.progress.suspend(|| eprintln!("{} forfeits after {moves}: {error:#}", self.sides[side].name));
                    let outcome = [Outcome::LostByForfeit, Outcome::WonByForfeit][side];
                    return Ok(Played { outcome, moves, times });
                }
            }
        }
        let outcome = match position.score(black) - position.score(1 - black) {
            1.. => Outcome::Won,
            0 => Outcome::Drawn,
            _ => Outcome::Lost,
        };
        Ok(Played { outcome, moves: joined(&moves), times })
    }
}

fn joined(moves: &[Point]) -> String {
    moves.iter().map(Point::to_string).collect()
}
