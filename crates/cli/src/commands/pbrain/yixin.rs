//! The commands that Yixin-Board adds. It takes any line without a known first word for a move,
//! so every other reply here starts with one.

use teban_engine::games::gomoku::Point;

use super::brain::{Brain, Reply};
use super::inbox::Inbox;
use super::quoted;
use super::settings::{MOST_HASH_LOG_KB, MOST_THREADS};
use super::stones::numbers;
use super::thinker::Thinker;

/// Words that mark the board's commands for features that Teban lacks.
const LEFT_OUT: [&str; 9] = ["BALANCE", "BLOCKPATH", "DATABASE", "DB", "DEFEND", "DRAW", "FEATURE", "HASH", "RESIGN"];

/// What follows a command before it is complete, or `None` if the session ends first.
pub(super) fn read_rest(command: &str, inbox: &Inbox) -> Option<Vec<String>> {
    match command {
        "YXHASHDUMP" | "YXHASHLOAD" | "YXSETDATABASE" | "YXDBTOPOS" | "YXDBTOTXT" | "YXTXTTODB" => {
            Some(vec![inbox.next()?])
        }
        "YXBOARD" | "YXBLOCK" | "YXBLOCKUNDO" | "YXBLOCKPATH" | "YXBLOCKPATHUNDO" => inbox.block(),
        _ if command.contains("DATABASE") || matches!(step(command, "YXSOOSORVSTEP"), Some(2..=6)) => inbox.block(),
        _ => Some(Vec::new()),
    }
}

fn step(command: &str, stem: &str) -> Option<usize> {
    command.strip_prefix(stem)?.parse().ok()
}

impl Brain<'_> {
    /// Answers a command that starts with `YX`. An empty reply is none.
    pub fn yixin(&mut self, command: &str, argument: &str, lines: &[String]) -> Reply {
        self.settings.is_yixin = true;
        if let Some(step @ 1..=3) = step(command, "YXSWAP2STEP") {
            return self.swap2_step(step);
        }
        if let Some(step @ 1..=6) = step(command, "YXSOOSORVSTEP") {
            return self.soosyrv_step(step, argument, lines);
        }
        match command {
            "YXSHOWINFO" => {
                return Ok(format!(
                    "MESSAGE INFO MAX_THREAD_NUM {MOST_THREADS}\nMESSAGE INFO MAX_HASH_SIZE {MOST_HASH_LOG_KB}"
                ));
            }
            "YXSHOWFORBID" => return self.forbidden_points(),
            "YXNBEST" => {
                let [count] = numbers(argument, "the number of lines")?;
                return self.analyse(count.max(1));
            }
            "YXQUERYDATABASEALL" => return Ok("MESSAGE DATABASE REFRESH\nMESSAGE DATABASE DONE".to_owned()),
            "YXBOARD" => self.set_stones(self.read_board(lines)?),
            "YXHASHCLEAR" => self.thinker = Thinker::fresh(),
            "YXBLOCK" => self.blocked.extend(self.read_points(lines)?),
            "YXBLOCKUNDO" => {
                let points = self.read_points(lines)?;
                self.blocked.retain(|point| !points.contains(point));
            }
            "YXBLOCKRESET" => self.blocked.clear(),
            "YXBLOCKPATHRESET" => {}
            _ if LEFT_OUT.iter().any(|word| command.contains(word)) => {
                return Ok(format!("MESSAGE {} is not supported", quoted(command)));
            }
            _ => return Ok(format!("UNKNOWN command {}", quoted(command))),
        }
        Ok(String::new())
    }

    /// The board asks under every rule and after the last move too, when the list is empty.
    fn forbidden_points(&self) -> Reply {
        let stones = self.stones()?.for_the_mover();
        let mut list = String::new();
        if let Ok(position) = stones.position(self.settings.rule()?) {
            let size = position.size();
            let points = (0..size * size).filter_map(|index| Point::new(index / size, index % size));
            for point in points.filter(|&point| position.foul(point).is_some()) {
                list += &format!("{:02}{:02}", point.column(), point.row());
            }
        }
        Ok(format!("FORBID {list}."))
    }
}
