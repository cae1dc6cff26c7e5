//! What a caller lends an opponent for one decision, and what comes back.

use serde::{Deserialize, Serialize};

use crate::base::{Rng, Text};
use crate::opponents::memory::Memory;
use crate::rules::past::Past;

/// Threads that a caller lends to a search.
pub trait Threads: Sync {
    /// How many there are, the calling thread included.
    fn count(&self) -> usize;

    /// Runs `helper(1)` to `helper(count - 1)` on other threads and `main` on this one, and returns
    /// when all have finished.
    fn run(&self, helper: &(dyn Fn(usize) + Sync), main: &mut dyn FnMut());
}

/// The budget and the means for one decision. The clock belongs to the caller, who turns it into a
/// stop signal. On one thread, a seed and a node budget fix the result.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// use teban_engine::games::TicTacToe;
/// use teban_engine::opponents::{Mcts, Opponent, Search};
///
/// let deadline = Instant::now() + Duration::from_secs(1);
/// let is_late = || Instant::now() >= deadline;
/// let mut search = Search::new(1).nodes(1_000).stop_when(&is_late);
/// let advice = Mcts::new().choose(&TicTacToe::default(), &mut search);
/// assert!(advice.nodes <= 1_000);
/// ```
pub struct Search<'a> {
    rng: Rng,
    nodes: Option<u64>,
    depth: u32,
    lines: usize,
    past: Option<Past>,
    stop: Option<&'a (dyn Fn() -> bool + Sync)>,
    progress: Option<&'a mut dyn FnMut(Advice<String>)>,
    threads: Option<&'a dyn Threads>,
    memory: Option<&'a Memory>,
}

impl<'a> Search<'a> {
    /// A search with the opponent's own modest budget.
    pub fn new(seed: u64) -> Search<'a> {
        Search {
            rng: Rng::new(seed),
            nodes: None,
            depth: u32::MAX,
            lines: 1,
            stop: None,
            progress: None,
            threads: None,
            memory: None,
            past: None,
        }
    }

    /// Sets the most nodes to search.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Search<'a> {
        Search { nodes: Some(nodes), ..self }
    }

    /// Sets the most iterations, for an opponent that heeds it.
    #[doc(hidden)]
    #[must_use]
    pub fn depth(self, depth: u32) -> Search<'a> {
        Search { depth: depth.max(1), ..self }
    }

    pub(crate) fn depth_limit(&self) -> u32 {
        self.depth
    }

    /// Asks for this many of the best lines.
    #[must_use]
    pub fn lines(self, lines: usize) -> Search<'a> {
        Search { lines: lines.max(1), ..self }
    }

    /// Sets the signal to stop. With no node budget, the strongest opponents think until it
    /// returns true. A stopped opponent still gives a legal move.
    #[must_use]
    pub fn stop_when(self, stop: &'a (dyn Fn() -> bool + Sync)) -> Search<'a> {
        Search { stop: Some(stop), ..self }
    }

    /// Sets where the advice so far is reported.
    #[must_use]
    pub fn on_progress(self, progress: &'a mut dyn FnMut(Advice<String>)) -> Search<'a> {
        Search { progress: Some(progress), ..self }
    }

    /// Lends threads, for an opponent that can use them.
    #[must_use]
    pub fn on_threads(self, threads: &'a dyn Threads) -> Search<'a> {
        Search { threads: Some(threads), ..self }
    }

    /// Lends the games played so far, for an opponent that learns from them.
    #[must_use]
    pub fn remembering(self, memory: &'a Memory) -> Search<'a> {
        Search { memory: Some(memory), ..self }
    }

    /// How the position came about, secrets included.
    pub(super) fn past(&self) -> Option<&Past> {
        self.past.as_ref()
    }

    pub(super) fn set_past(&mut self, past: Option<Past>) {
        self.past = past;
    }

    pub(crate) fn memory(&self) -> Option<&'a Memory> {
        self.memory
    }

    /// For the opponent: its randomness, which has nothing to do with the luck of the game.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// For the opponent: the most nodes to search, which is `modest` if nothing else would end it.
    pub fn node_limit(&self, modest: u64) -> u64 {
        self.nodes.unwrap_or(if self.stop.is_some() { u64::MAX } else { modest })
    }

    /// For the opponent: how many of the best lines are wanted.
    pub fn lines_wanted(&self) -> usize {
        self.lines
    }

    /// For the opponent: whether to stop now. It may read a clock, so ask every few hundred nodes.
    pub fn should_stop(&self) -> bool {
        self.stop.is_some_and(|stop| stop())
    }

    /// [`should_stop`](Search::should_stop), for use while the search is lent elsewhere.
    pub(crate) fn stop_signal(&self) -> impl Fn() -> bool + use<'a> {
        let stop = self.stop;
        move || stop.is_some_and(|stop| stop())
    }

    /// Runs `think` with every report passing through `amend`, whether or not someone listens.
    pub(crate) fn amending<T>(
        &mut self,
        amend: &mut dyn FnMut(Advice<String>) -> Advice<String>,
        think: impl FnOnce(&mut Search<'_>) -> T,
    ) -> T {
        let mut listener = self.progress.take();
        let mut relay = |advice| {
            let advice = amend(advice);
            if let Some(listener) = &mut listener {
                listener(advice);
            }
        };
        let mut inner = Search { rng: self.rng.clone(), progress: Some(&mut relay), past: self.past.clone(), ..*self };
        let thought = think(&mut inner);
        self.rng = inner.rng;
        self.progress = listener;
        thought
    }

    /// For the opponent: the threads on loan.
    pub fn threads(&self) -> Option<&'a dyn Threads> {
        self.threads
    }

    /// For the opponent: reports the advice so far. `advice` is called only if someone listens.
    pub fn report<M: ToString>(&mut self, advice: impl FnOnce() -> Advice<M>) {
        if let Some(progress) = &mut self.progress {
            progress(advice().map(|mv| mv.to_string()));
        }
    }
}

/// An opponent's move, with what it knows of the position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Advice<M> {
    /// The move to play.
    pub best: M,
    /// Why, in words.
    pub reason: Option<Text>,
    /// The lines that it weighed, best first.
    pub lines: Vec<Line<M>>,
    /// Every move that forces a win, if it has solved the position.
    pub winning: Option<Vec<M>>,
    /// How many nodes it searched.
    pub nodes: u64,
    /// How many moves deep it looked.
    pub depth: u32,
}

impl<M> Advice<M> {
    /// A move and nothing more.
    pub fn new(best: M) -> Advice<M> {
        Advice { best, reason: None, lines: Vec::new(), winning: None, nodes: 0, depth: 0 }
    }

    /// Whether its worths are points, and not chances of winning. A score of 0 is then no draw.
    pub(crate) fn is_in_points(&self) -> bool {
        self.lines.iter().any(|line| line.value.score.abs() > 1.0)
    }

    /// The same advice with each move converted.
    pub fn map<N>(self, mut convert: impl FnMut(M) -> N) -> Advice<N> {
        let mut convert_all = |moves: Vec<M>| moves.into_iter().map(&mut convert).collect::<Vec<N>>();
        let lines =
            self.lines.into_iter().map(|line| Line { moves: convert_all(line.moves), value: line.value }).collect();
        let winning = self.winning.map(convert_all);
        Advice { best: convert(self.best), reason: self.reason, lines, winning, nodes: self.nodes, depth: self.depth }
    }
}

/// A move, the play expected after it, and its worth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line<M> {
    /// The move, then the replies expected.
    pub moves: Vec<M>,
    /// Its worth to the seat in play.
    pub value: Worth,
}

impl<M> Line<M> {
    /// A line that starts with the first of `moves`.
    pub fn new(moves: Vec<M>, value: Worth) -> Line<M> {
        Line { moves, value }
    }
}

/// What a move is worth to the seat that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Worth {
    /// The score expected. In a game that is won or lost it runs from -1 to 1.
    pub score: f64,
    /// Whether that is proved, and not an estimate.
    pub exact: bool,
    /// How many moves remain in a forced win or loss, this one included.
    pub plies: Option<u32>,
}

impl Worth {
    /// An estimate.
    pub fn estimate(score: f64) -> Worth {
        Worth { score, exact: false, plies: None }
    }

    /// A proved score, with the number of moves to the end where that is known.
    pub fn exact(score: f64, plies: Option<u32>) -> Worth {
        Worth { score, exact: true, plies }
    }
}
