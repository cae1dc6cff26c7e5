//! The commands that change the board or ask for a move. One that is refused changes nothing.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::time::Instant;

use teban_engine::games::gomoku::{Gomoku, Move, Point};
use teban_engine::legal_moves;
use teban_engine::opponents::Advice;

use super::inbox::Signals;
use super::report;
use super::settings::Settings;
use super::stones::{Owner, Stones, coordinates, numbers};
use super::thinker::{Task, Thinker};
use crate::store::fresh_seed;

/// The reply, or what to say after `ERROR`.
pub(super) type Reply = Result<String, String>;

pub(super) struct Brain<'a> {
    pub settings: Settings,
    pub thinker: Thinker,
    /// Varies the openings, which an opponent could otherwise prepare for.
    pub opening_seed: u64,
    /// The points that the engine is told not to play.
    pub blocked: BTreeSet<Point>,
    /// Whether the opponent is thinking about the engine's last move.
    pub is_waiting: bool,
    stones: Option<Stones>,
    signals: Signals,
    output: &'a mut dyn Write,
    ended: bool,
}

fn say(output: &mut dyn Write, lines: &str) -> io::Result<()> {
    writeln!(output, "{lines}")?;
    output.flush()
}

impl<'a> Brain<'a> {
    pub fn new(signals: Signals, output: &'a mut dyn Write) -> Brain<'a> {
        Brain {
            settings: Settings::default(),
            thinker: Thinker::default(),
            opening_seed: fresh_seed(),
            blocked: BTreeSet::new(),
            is_waiting: false,
            stones: None,
            signals,
            output,
            ended: false,
        }
    }

    pub fn say(&mut self, lines: &str) -> io::Result<()> {
        say(self.output, lines)
    }

    /// Whether `END` arrived during the last search.
    pub fn was_ended(&self) -> bool {
        self.ended
    }

    pub fn stones(&self) -> Result<Stones, String> {
        self.stones.clone().ok_or_else(|| "there is no board yet: send START first".to_owned())
    }

    pub fn set_stones(&mut self, stones: Stones) {
        self.stones = Some(stones);
        self.is_waiting = false;
    }

    fn new_game(&mut self, stones: Stones) -> Reply {
        self.set_stones(stones);
        self.settings.reset_clock();
        self.blocked.clear();
        self.thinker = Thinker::fresh();
        Ok("OK".to_owned())
    }

    pub fn start(&mut self, argument: &str) -> Reply {
        let Some((width, height)) = argument.split_once(char::is_whitespace) else {
            let [size] = numbers(argument, "a board size")?;
            return self.new_game(Stones::new(size)?);
        };
        // Yixin-Board sends this form before every position, so the clock and the table stay.
        self.set_stones(Stones::square(numbers(&format!("{width},{height}"), "a width and a height")?)?);
        Ok("OK".to_owned())
    }

    pub fn start_rectangle(&mut self, argument: &str) -> Reply {
        self.new_game(Stones::square(numbers(argument, "width,height")?)?)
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
        self.set_stones(stones);
        Ok("OK".to_owned())
    }

    pub fn board(&mut self, lines: &[String]) -> Reply {
        self.answer(self.read_board(lines)?)
    }

    pub fn read_board(&self, lines: &[String]) -> Result<Stones, String> {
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
        Ok(stones)
    }

    /// Shows the best lines for the side to move as they deepen, and then plays the first.
    pub fn analyse(&mut self, lines: usize) -> Reply {
        self.play(self.stones()?.for_the_mover(), lines, true)
    }

    fn answer(&mut self, stones: Stones) -> Reply {
        self.play(stones, 1, self.settings.is_yixin && self.settings.shows_detail)
    }

    fn play(&mut self, mut stones: Stones, lines: usize, is_live: bool) -> Reply {
        let started = Instant::now();
        let position = &stones.position(self.settings.rule_to_play()?)?;
        let (size, blocked) = (position.size(), &self.blocked);
        // The best of the open points are among so many more lines.
        let wanted = lines.saturating_add(blocked.iter().filter(|&&point| position.stone(point).is_none()).count());
        let is_interrupted = &self.interruption(started);
        let task = Task { position, lines: wanted, seed: 0, started, time: self.settings.allowance(), is_interrupted };
        let show = |advice: &Advice<String>| {
            let log = report::log(advice, started.elapsed(), size);
            if is_live { format!("{}\n{log}", report::realtime(advice, size)) } else { log }
        };
        let advice = self.thinker.think(&task, &self.settings, &mut |advice| {
            if is_live {
                // A broken pipe is met again, and ends the session, when the move is written.
                say(self.output, &show(&unblocked(advice, position, blocked, lines))).ok();
            }
        });
        let advice = unblocked(advice.map(|mv| mv.to_string()), position, blocked, lines);
        self.finish_turn(started);
        let point = Point::from_id(&advice.best).ok_or("no move is left")?;
        stones.add(point, Owner::Engine)?;
        self.set_stones(stones);
        self.is_waiting = true;
        let summary = if self.settings.is_yixin { show(&advice) } else { report::summary(&advice, started.elapsed()) };
        Ok(format!("{summary}\n{}", coordinates(point)))
    }

    /// Tells whether a search that began at `started` is asked to stop.
    pub fn interruption(&self, started: Instant) -> impl Fn() -> bool + Sync + use<> {
        let (signals, is_yixin) = (self.signals.clone(), self.settings.is_yixin);
        move || signals.ends_after(started) || signals.stops_after(started) || is_yixin && signals.has_stop_waiting()
    }

    pub fn finish_turn(&mut self, started: Instant) {
        self.settings.spend(started.elapsed());
        self.ended = self.signals.ends_after(started);
    }

    /// Thinks on the opponent's time, if that is allowed, until a line arrives or nothing is left to find.
    pub fn ponder(&mut self) {
        let signals = &self.signals;
        if !self.settings.ponders || !self.is_waiting || signals.has_input() {
            return;
        }
        let position = self.settings.rule_to_play().and_then(|rule| self.stones()?.for_the_mover().position(rule));
        if let Ok(position) = position {
            self.thinker.ponder(&position, &self.settings, &|| signals.has_input());
        }
        self.is_waiting = signals.has_input();
    }
}

/// The best `lines` of the advice that start on no blocked point. If every point is blocked, none is.
fn unblocked(mut advice: Advice<String>, position: &Gomoku, blocked: &BTreeSet<Point>, lines: usize) -> Advice<String> {
    let is_open = |id: &String| Point::from_id(id).is_none_or(|point| !blocked.contains(&point));
    advice.lines.retain(|line| line.moves.first().is_some_and(is_open));
    advice.lines.truncate(lines);
    if !is_open(&advice.best) {
        let any = || legal_moves(position).iter().map(|choice| Move::to_string(&choice.mv)).find(is_open);
        advice.best = advice.lines.first().map(|line| line.moves[0].clone()).or_else(any).unwrap_or(advice.best);
    }
    advice
}
