//! A Gomocup engine running as a child process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use teban_engine::games::gomoku::Point;

const START_UP_LIMIT: Duration = Duration::from_secs(30);
/// Some engines drop a command that arrives the instant after their move.
const PAUSE: Duration = Duration::from_millis(3);

/// How to run an engine: `PATH[,ms=N][,nodes=N][,threads=N]`.
#[derive(Clone)]
pub struct Contestant {
    pub path: String,
    pub ms: Option<u64>,
    pub nodes: Option<u64>,
    threads: u64,
}

impl std::str::FromStr for Contestant {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut parts = text.split(',');
        let mut contestant =
            Self { path: parts.next().unwrap_or_default().to_owned(), ms: None, nodes: None, threads: 1 };
        for part in parts {
            match part.split_once('=').map(|(key, value)| (key, value.parse::<u32>().map(u64::from))) {
                Some(("ms", Ok(ms))) => contestant.ms = Some(ms),
                Some(("nodes", Ok(nodes))) => contestant.nodes = Some(nodes),
                Some(("threads", Ok(threads))) => contestant.threads = threads,
                _ => bail!("expected ms=N, nodes=N or threads=N, not `{part}`"),
            }
        }
        Ok(contestant)
    }
}

impl Contestant {
    /// The time for a move: 100 ms by default, or ample where nodes are the limit.
    pub fn turn(&self) -> Duration {
        Duration::from_millis(self.ms.unwrap_or(if self.nodes.is_some() { 60_000 } else { 100 }))
    }
}

pub struct Answer {
    pub point: Point,
    pub time: Duration,
    /// As the engine's last message gave it.
    pub nodes: Option<f64>,
}

pub struct Brain {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
}

impl Brain {
    /// Starts the engine on an empty board. `rule` is the protocol's number.
    pub fn start(contestant: &Contestant, size: usize, rule: u8) -> Result<Brain> {
        let spawned = Command::new(&contestant.path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.with_context(|| format!("could not start {}", contestant.path))?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("the engine has no pipes")?;
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            let mut lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).trim().to_owned()))
        });
        let mut brain = Brain { child, input, lines };
        let ready = brain.ask(&format!("START {size}\n"), START_UP_LIMIT).with_context(|| contestant.path.clone())?.0;
        ensure!(ready == "OK", "{} answered START with `{ready}`", contestant.path);
        let Contestant { nodes, threads, .. } = contestant;
        let mut settings = format!("INFO rule {rule}\nINFO timeout_turn {}\n", contestant.turn().as_millis());
        settings += &format!("INFO timeout_match 0\nINFO time_left {}\nINFO thread_num {threads}\n", i32::MAX);
        settings.extend(nodes.map(|nodes| format!("INFO max_node {nodes}\n")));
        // Waiting for an answer keeps whatever the settings cost off the first move's clock.
        brain.ask(&(settings + "ABOUT\n"), START_UP_LIMIT).with_context(|| contestant.path.clone())?;
        Ok(brain)
    }

    /// Asks for a move after `moves`, sending only the last of them if the engine has seen the rest.
    pub fn choose(&mut self, moves: &[Point], has_seen_rest: bool, limit: Duration) -> Result<Answer> {
        let place = |point: &Point| format!("{},{}", point.column(), point.row());
        let command = match moves.last() {
            None => "BEGIN\n".to_owned(),
            Some(last) if has_seen_rest => format!("TURN {}\n", place(last)),
            Some(_) => {
                let stone = |(index, point)| format!("{},{}\n", place(point), 1 + (moves.len() - index) % 2);
                format!("BOARD\n{}DONE\n", moves.iter().enumerate().map(stone).collect::<String>())
            }
        };
        std::thread::sleep(PAUSE);
        let started = Instant::now();
        let (reply, nodes) = self.ask(&command, limit)?;
        let point = reply.split_once(',').and_then(|(x, y)| Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?));
        Ok(Answer { point: point.with_context(|| format!("`{reply}` is not a move"))?, time: started.elapsed(), nodes })
    }

    fn ask(&mut self, command: &str, limit: Duration) -> Result<(String, Option<f64>)> {
        let deadline = Instant::now() + limit;
        self.input.write_all(command.as_bytes()).context("the engine has quit")?;
        let mut nodes = None;
        loop {
            let line =
                self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())).context("no answer")?;
            if !(line.is_empty() || line.starts_with("MESSAGE") || line.starts_with("DEBUG")) {
                return Ok((line, nodes));
            }
            nodes = reported_nodes(&line).or(nodes);
        }
    }
}

/// Reads `nodes 1234` or `Node 12K`.
fn reported_nodes(message: &str) -> Option<f64> {
    let mut words = message.split_whitespace();
    words.find(|word| word.eq_ignore_ascii_case("node") || word.eq_ignore_ascii_case("nodes"))?;
    words.next()?.replace('K', "e3").replace('M', "e6").parse().ok()
}

impl Drop for Brain {
    fn drop(&mut self) {
        // The output closes when the engine exits; one that lingers is killed.
        if self.input.write_all(b"END\n").is_ok() {
            let _ = self.lines.recv_timeout(Duration::from_millis(200));
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
