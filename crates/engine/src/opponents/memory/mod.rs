//! Every game of tic-tac-toe that was played, as a tree of moves.

mod learner;
mod lessons;
mod walk;

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

pub(crate) use learner::Learner;
use lessons::Lessons;
pub use walk::{MemoryNode, RememberedMove};

use crate::base::{Error, Rng, Text};
use crate::games::tictactoe::{Square, TicTacToe};
use crate::rules::{Game, Position, Verdict};
use crate::tr;

/// Training games between two points of the learning curve.
const GAMES_PER_POINT: u32 = 2;
pub(crate) const LONGEST_CURVE: usize = 200;

/// Every game played, as a tree in which games with the same start share nodes. The opponent
/// `learner` knows nothing else; lend it with [`Search::remembering`](crate::opponents::Search::remembering).
///
/// It displays depth first, one node a line, as `N:0 Y:1 X:1`: the move's number, its row from the
/// top and its column, all from 0.
///
/// ```
/// use teban_engine::extras::Memory;
/// use teban_engine::{Catalog, Match};
///
/// let mut game = Match::builder(Catalog::builtin().get("tictactoe")?).build()?;
/// game.play("b2")?;
/// let mut memory = Memory::new();
/// memory.add(&game);
/// assert_eq!(memory.to_string(), "N:0 Y:1 X:1\n");
/// # Ok::<(), teban_engine::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Memory {
    /// The games that passed through each node, as the first player saw them.
    pub(crate) nodes: BTreeMap<Path, Results>,
    pub(crate) lessons: Lessons,
    pub(crate) curve: Vec<CurvePoint>,
}

/// How some games went for one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Results {
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
}

impl Results {
    /// How many games there are.
    pub fn games(self) -> u64 {
        u64::from(self.wins) + u64::from(self.draws) + u64::from(self.losses)
    }

    pub(crate) fn of(verdict: Verdict) -> Results {
        let count = |which| u32::from(verdict == which);
        Results { wins: count(Verdict::Win), draws: count(Verdict::Draw), losses: count(Verdict::Loss) }
    }

    pub(crate) fn combine(self, other: Results, with: fn(u32, u32) -> u32) -> Results {
        Results {
            wins: with(self.wins, other.wins),
            draws: with(self.draws, other.draws),
            losses: with(self.losses, other.losses),
        }
    }
}

/// A point of the learning curve: how the learner would do against random moves, going first half
/// the time. The shares are exact, from every line that such a game could take.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CurvePoint {
    /// The games that it remembered.
    pub games: u64,
    /// The share that it would win.
    pub wins: f32,
    /// The share that it would lose. At 0, no line beats it.
    pub losses: f32,
}

impl CurvePoint {
    /// The result in words.
    pub fn text(&self) -> Text {
        let (wins, losses) = (self.wins * 100.0, (self.losses * 100.0).max(0.1));
        if self.losses == 0.0 {
            return tr!(
                "No line beats the learner. Against random moves it wins {wins}%.",
                wins = format!("{wins:.0}")
            );
        }
        tr!(
            "Against random moves the learner wins {wins}% and loses {losses}%.",
            wins = format!("{wins:.0}"),
            losses = format!("{losses:.1}")
        )
    }
}

/// The moves from the start, each as 1 to 9 in reading order and then zeros, so that sorting paths
/// puts them depth first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Path([u8; 9]);

impl Path {
    pub(crate) fn len(self) -> usize {
        self.squares().count()
    }

    pub(crate) fn squares(self) -> impl Iterator<Item = Square> {
        let square = |number: u8| usize::from(number).checked_sub(1).and_then(|at| Square::new(at % 3, 2 - at / 3));
        self.0.into_iter().map_while(square)
    }

    fn then(mut self, square: Square) -> Path {
        self.0[self.len()] = (3 * (2 - square.row()) + square.column() + 1) as u8;
        self
    }

    /// The path of these move ids, and the position that it leads to.
    pub(crate) fn read(ids: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(Path, TicTacToe), Error> {
        let (mut path, mut game) = (Path::default(), TicTacToe::default());
        for (id, step) in ids.into_iter().zip(1..) {
            match game.find_move(id.as_ref()).filter(|_| game.turn() != crate::rules::Turn::Over) {
                Some(choice) => {
                    path = path.then(choice.mv);
                    game.apply(choice.mv);
                }
                None => Position::new(game).play(id.as_ref()).map_err(|error| error.at_step(step))?,
            }
        }
        Ok((path, game))
    }
}

impl fmt::Display for Path {
    /// Its last node.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((number, square)) = self.squares().enumerate().last() else { return Ok(()) };
        write!(f, "N:{number} Y:{} X:{}", 2 - square.row(), square.column())
    }
}

impl Memory {
    /// A memory of no games.
    pub fn new() -> Memory {
        Memory::default()
    }

    /// Adds all the games of another memory.
    pub fn merge(&mut self, other: &Memory) {
        if self.nodes.is_empty() {
            return self.clone_from(other);
        }
        self.start_curve();
        other.endings().for_each(|(path, results)| self.insert(path, results));
        self.extend_curve();
    }

    /// Lets the learner play itself up to `games` times, each time trying something that it has
    /// not, and remembers those games. Returns how many it played, which is fewer once nothing is
    /// left to try.
    pub fn train(&mut self, games: u32, seed: u64) -> u32 {
        let mut rng = Rng::stream(seed, self.games());
        self.start_curve();
        let mut played = 0;
        while played < games {
            let Some((squares, end)) = self.lessons.explore(&mut rng) else { break };
            let path = squares.into_iter().fold(Path::default(), Path::then);
            self.insert(path, Results::of(end.verdict(0)));
            played += 1;
            if played.is_multiple_of(GAMES_PER_POINT) {
                self.extend_curve();
            }
        }
        self.extend_curve();
        played
    }

    /// How many finished games it holds.
    pub fn games(&self) -> u64 {
        self.results_at(Path::default()).games()
    }

    /// How the learner has done as games were added, ending with how it does now.
    pub fn curve(&self) -> Vec<CurvePoint> {
        if self.curve.is_empty() { vec![self.lessons.curve_point(self.games())] } else { self.curve.clone() }
    }

    /// The id of the game that it remembers.
    pub(crate) fn game_id() -> &'static str {
        TicTacToe::info().id
    }

    /// Whether a position is of that game.
    pub(crate) fn can_hold(position: &Position) -> bool {
        position.downcast::<TicTacToe>().is_some()
    }

    fn results_at(&self, path: Path) -> Results {
        self.nodes.get(&path).copied().unwrap_or_default()
    }

    pub(crate) fn insert(&mut self, path: Path, results: Results) {
        let (mut at, mut game) = (Path::default(), TicTacToe::default());
        for square in path.squares().map(Some).chain([None]) {
            let through = self.nodes.entry(at).or_default();
            if through.games() == 0 && results.games() > 0 {
                self.lessons.see(&game);
            }
            *through = through.combine(results, u32::saturating_add);
            if let Some(square) = square {
                at = at.then(square);
                game.apply(square);
            }
        }
    }

    /// Each node where a line stops, with the games that ended there.
    pub(crate) fn endings(&self) -> impl Iterator<Item = (Path, Results)> {
        self.nodes.iter().filter_map(|(&path, &through)| {
            let next = (0..9).filter(|_| path.len() < 9).filter_map(|at| Square::new(at % 3, at / 3));
            let mut children = next.filter_map(|square| self.nodes.get(&path.then(square))).peekable();
            let is_leaf = children.peek().is_none();
            let ended = children.fold(through, |left, &child| left.combine(child, u32::saturating_sub));
            (is_leaf || ended.games() > 0).then_some((path, ended))
        })
    }

    pub(crate) fn start_curve(&mut self) {
        self.curve = self.curve();
    }

    pub(crate) fn extend_curve(&mut self) {
        if self.curve.last().is_some_and(|last| last.games == self.games()) {
            return;
        }
        if self.curve.len() >= LONGEST_CURVE {
            self.curve = self.curve.iter().copied().step_by(2).collect();
        }
        self.curve.push(self.lessons.curve_point(self.games()));
    }
}

impl fmt::Display for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.nodes.keys().skip(1).try_for_each(|path| writeln!(f, "{path}"))
    }
}
