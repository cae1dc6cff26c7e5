//! The commands that change the board or ask for a move. One that is refused changes nothing.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use teban_engine::games::gomoku::{Color, Gomoku, Move, Stage};
use teban_engine::opponents::{Advice, GomokuPlayer, Level, Opponent, Search, Threads};
use teban_engine::{Game, Turn, start};

use super::inbox::{Interruption, Interruptions};
use super::settings::Settings;
use super::stones::{Owner, Stones, coordinates, numbers};
use crate::thinker::Cores;

/// Beyond what a thread can search. The engine sizes its table by its node budget, and clearing a
/// large table would overrun a short move.
const MOST_NODES_PER_MS: u64 = 8_000;

/// The reply, or what to say after `ERROR`.
type Reply = Result<String, String>;

pub(super) struct Brain {
    pub settings: Settings,
    stones: Option<Stones>,
    player: Option<(GomokuPlayer, usize)>,
    /// Varies the swap2 openings, which an opponent could otherwise prepare for.
    opening_seed: u64,
    interruptions: Interruptions,
    ended: bool,
}

impl Brain {
    pub fn new(interruptions: Interruptions) -> Brain {
        let opening_seed = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0);
        Brain { settings: Settings::default(), stones: None, player: None, opening_seed, interruptions, ended: false }
    }

    /// Whether `END` arrived during the last search.
    pub fn was_ended(&self) -> bool {
        self.ended
    }

    fn stones(&self) -> Result<Stones, String> {
        self.stones.clone().ok_or_else(|| "there is no board yet: send START first".to_owned())
    }

    fn new_game(&mut self, stones: Stones) -> Reply {
        self.stones = Some(stones);
        self.settings.reset_clock();
        self.player = Some((GomokuPlayer::new(Level::Best), 0));
        Ok("OK".to_owned())
    }

    pub fn start(&mut self, argument: &str) -> Reply {
        let [size] = numbers(argument, "a board size")?;
        self.new_game(Stones::new(size)?)
    }

    pub fn start_rectangle(&mut self, argument: &str) -> Reply {
        match numbers(argument, "width,height")? {
            [width, height] if width == height => self.new_game(Stones::new(width)?),
            _ => Err("only square boards are supported".to_owned()),
        }
    }

    pub fn restart(&mut self) -> Reply {
        self.new_game(self.stones()?.cleared())
    }

    pub fn begin(&mut self) -> Reply {
        let stones = self.stones()?;
        if !stones.is_empty() {
            return Err("BEGIN needs an empty board: send RESTART first".to_owned());
        }
        self.answer(stones)
    }

    pub fn turn(&mut self, argument: &str) -> Reply {
        let mut stones = self.stones()?;
        stones.add(stones.point(numbers(argument, "x,y")?)?, Owner::Opponent)?;
        self.answer(stones)
    }

    pub fn take_back(&mut self, argument: &str) -> Reply {
        let mut stones = self.stones()?;
        stones.remove(stones.point(numbers(argument, "x,y")?)?)?;
        self.stones = Some(stones);
        Ok("OK".to_owned())
    }

    pub fn board(&mut self, lines: &[String]) -> Reply {
        let mut stones = self.stones()?.cleared();
        for line in lines {
            let [column, row, field] = numbers(line, "x,y,field")?;
            let owner = match field {
                1 => Owner::Engine,
                2 => Owner::Opponent,
                3 => return Err("field 3 belongs to the continuous game, which is not supported".to_owned()),
                _ => return Err(format!("field {field} is neither 1 nor 2")),
            };
            stones.add(stones.point([column, row])?, owner)?;
        }
        self.answer(stones)
    }

    fn answer(&mut self, mut stones: Stones) -> Reply {
        let started = Instant::now();
        let position = stones.position(self.settings.rule()?)?;
        let advice = self.think(&position, 0, started, self.settings.thinking_time());
        self.settings.spend(started.elapsed());
        let Move::Place(point) = advice.best else { return Err("no move is left".to_owned()) };
        stones.add(point, Owner::Engine)?;
        self.stones = Some(stones);
        Ok(format!("MESSAGE {}\n{}", summary(&advice, started.elapsed()), coordinates(point)))
    }

    /// Plays the engine's part of the opening: up to three of the game's moves in one reply.
    pub fn swap2(&mut self, lines: &[String]) -> Reply {
        let started = Instant::now();
        let mut stones = self.stones()?.cleared();
        if ![0, 3, 5].contains(&lines.len()) {
            return Err(format!("SWAP2BOARD takes 0, 3 or 5 stones, not {}", lines.len()));
        }
        let options = stones.options(self.settings.rule()?).with("opening", "swap2");
        let mut position: Gomoku = start(&options).map_err(|error| error.to_string())?;
        let mut points = Vec::new();
        for line in lines {
            let point = stones.point(numbers(line, "x,y")?)?;
            if position.stage() == Stage::FirstChoice {
                position.apply(Move::PlaceTwo);
            }
            position.find_move(&point.to_string()).ok_or_else(|| format!("{} is occupied", coordinates(point)))?;
            position.apply(Move::Place(point));
            points.push(point);
        }
        let (seat, time) = (position.turn(), self.settings.thinking_time());
        for steps_left in (1..=3).rev() {
            if position.turn() != seat || seat == Turn::Over {
                break;
            }
            // Each step may use its share of the time that the earlier ones have left.
            let until = time.map(|time| time - time.saturating_sub(started.elapsed()) * (steps_left - 1) / steps_left);
            self.opening_seed = self.opening_seed.wrapping_add(1);
            let step = self.think(&position, self.opening_seed, started, until).best;
            position.apply(step);
            match step {
                Move::Place(point) => points.push(point),
                Move::Take(Color::Black) => break,
                _ => {}
            }
        }
        self.settings.spend(started.elapsed());
        // If TURN comes next, the opponent has taken the colour that did not place the last stone.
        for (index, &point) in points.iter().enumerate() {
            stones.add(point, if (points.len() - index) % 2 == 1 { Owner::Engine } else { Owner::Opponent })?;
        }
        self.stones = Some(stones);
        let placed: Vec<String> = points[lines.len()..].iter().copied().map(coordinates).collect();
        Ok(if placed.is_empty() { "SWAP".to_owned() } else { placed.join(" ") })
    }

    /// Searches until `time` has passed since `started`, or another limit is met.
    fn think(&mut self, position: &Gomoku, seed: u64, started: Instant, time: Option<Duration>) -> Advice<Move> {
        let table_bytes = self.settings.table_bytes();
        let mut player = match self.player.take() {
            Some((player, bytes)) if bytes == table_bytes => player,
            Some((player, _)) => player.table_bytes(table_bytes),
            None => GomokuPlayer::new(Level::Best).table_bytes(table_bytes),
        };
        let threads = Cores(self.settings.threads());
        let by_time = time.map(|time| (time.as_millis() as u64 * MOST_NODES_PER_MS).max(200) * threads.count() as u64);
        let nodes = by_time.into_iter().chain(self.settings.nodes).min().unwrap_or(u64::MAX);
        let is_deep_enough = AtomicBool::new(false);
        let stop = || {
            is_deep_enough.load(Relaxed)
                || time.is_some_and(|time| started.elapsed() >= time)
                || self.interruptions.since(started).is_some()
        };
        let mut watch_depth = |advice: Advice<String>| {
            is_deep_enough.store(self.settings.depth.is_some_and(|most| u64::from(advice.depth) >= most), Relaxed);
        };
        let mut search =
            Search::new(seed).nodes(nodes).stop_when(&stop).on_progress(&mut watch_depth).on_threads(&threads);
        let advice = player.choose(position, &mut search);
        self.player = Some((player, table_bytes));
        self.ended = self.interruptions.since(started) == Some(Interruption::End);
        advice
    }
}

fn summary(advice: &Advice<Move>, time: Duration) -> String {
    let mut summary = format!("depth {} nodes {} time {}", advice.depth, advice.nodes, time.as_millis());
    if let Some(line) = advice.lines.first() {
        summary += &match line.value.plies {
            Some(plies) => format!(" {} in {plies}", if line.value.score > 0.0 { "win" } else { "loss" }),
            None => format!(" eval {:+.3}", line.value.score),
        };
        summary += " pv";
        for step in &line.moves {
            if let Move::Place(point) = step {
                summary += &format!(" {}", coordinates(*point));
            }
        }
    }
    summary
}
