//! A match's games as text, a pair to a line, from which the match can go on.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::gomoku::run::Journal;

/// How long one side thought.
#[derive(Clone, Copy, Default, Debug, PartialEq)]
pub struct Times {
    pub moves: u32,
    pub total: Duration,
    pub slowest: Duration,
}

impl Times {
    pub fn add(&mut self, other: Times) {
        self.moves += other.moves;
        self.total += other.total;
        self.slowest = self.slowest.max(other.slowest);
    }
}

/// How a game ended for the first side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Drawn,
    Lost,
    WonByForfeit,
    LostByForfeit,
}

impl Outcome {
    const WORDS: [(Outcome, &str); 5] = [
        (Outcome::Won, "won"),
        (Outcome::Drawn, "drawn"),
        (Outcome::Lost, "lost"),
        (Outcome::WonByForfeit, "won-by-forfeit"),
        (Outcome::LostByForfeit, "lost-by-forfeit"),
    ];

    pub fn half_points(self) -> usize {
        match self {
            Outcome::Won | Outcome::WonByForfeit => 2,
            Outcome::Drawn => 1,
            Outcome::Lost | Outcome::LostByForfeit => 0,
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Played {
    pub outcome: Outcome,
    /// Every stone, as in `h8i9f7`.
    pub moves: String,
    pub times: [Times; 2],
}

/// The two games of an opening. The first side has Black in the first.
#[derive(Debug, PartialEq)]
pub struct Pair {
    pub opening: usize,
    pub games: [Played; 2],
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.opening)?;
        for game in &self.games {
            write!(f, " | {} {}", Outcome::WORDS[game.outcome as usize].1, game.moves)?;
            for times in game.times {
                write!(f, " {} {} {}", times.moves, times.total.as_micros(), times.slowest.as_micros())?;
            }
        }
        Ok(())
    }
}

impl Pair {
    fn parse(line: &str) -> Option<Pair> {
        let mut parts = line.split(" | ");
        let opening = parts.next()?.parse().ok()?;
        let mut game = || {
            let mut words = parts.next()?.split(' ');
            let word = words.next()?;
            let outcome = Outcome::WORDS.iter().find(|known| known.1 == word)?.0;
            let moves = words.next()?.to_owned();
            let mut times = || {
                let moves = words.next()?.parse().ok()?;
                let mut time = || words.next()?.parse().ok().map(Duration::from_micros);
                Some(Times { moves, total: time()?, slowest: time()? })
            };
            Some(Played { outcome, moves, times: [times()?, times()?] })
        };
        Some(Pair { opening, games: [game()?, game()?] })
    }
}

pub struct Log(Journal);

impl Log {
    /// Opens or starts the log of the match that `title` describes, and returns the pairs that it
    /// holds. A line cut short is dropped.
    pub fn open(path: &Path, title: &str) -> Result<(Log, Vec<Pair>)> {
        let (mut file, bytes) = Journal::open(path)?;
        let open = || {
            let text = String::from_utf8(bytes)?;
            if text.is_empty() {
                file.add(format!("{title}\n").as_bytes())?;
                return Ok((Log(file), Vec::new()));
            }
            let whole = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
            let mut lines = whole.lines();
            ensure!(lines.next() == Some(title), "it is not of this match, which is: {title}");
            let pairs =
                lines.zip(2..).map(|(line, number)| Pair::parse(line).context(format!("line {number} is damaged")));
            let pairs = pairs.collect::<Result<_>>()?;
            file.cut(whole.len())?;
            Ok((Log(file), pairs))
        };
        open().with_context(|| format!("cannot use the log {}", path.display()))
    }

    pub fn add(&mut self, pair: &Pair) -> Result<()> {
        self.0.add(format!("{pair}\n").as_bytes())
    }
}
