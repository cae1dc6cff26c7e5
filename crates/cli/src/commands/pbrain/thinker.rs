//! One search, within the limits that the settings give.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use teban_engine::games::gomoku::{Gomoku, Move};
use teban_engine::opponents::{Advice, GomokuPlayer, Level, Opponent, Search};

use super::clock::{Allowance, Unrest};
use super::settings::Settings;
use crate::sitting::thinker::Cores;

/// Beyond what a thread can search. The engine sizes its table by its node budget, and clearing a
/// large table would overrun a short move.
const MOST_NODES_PER_MS: u64 = 8_000;

/// What to think about, and for how long.
pub(super) struct Task<'a> {
    pub position: &'a Gomoku,
    pub lines: usize,
    pub seed: u64,
    pub started: Instant,
    pub time: Option<Allowance>,
    pub is_interrupted: &'a (dyn Fn() -> bool + Sync),
}

/// The player, which keeps its table between searches, and the most bytes for that table.
#[derive(Default)]
pub(super) struct Thinker(Option<(GomokuPlayer, usize)>);

impl Thinker {
    /// A thinker with an empty table, and otherwise ready.
    pub fn fresh() -> Thinker {
        Thinker(Some((GomokuPlayer::new(Level::Best), 0)))
    }

    pub fn think(
        &mut self,
        task: &Task<'_>,
        settings: &Settings,
        report: &mut dyn FnMut(Advice<String>),
    ) -> Advice<Move> {
        let mut unrest = Unrest::default();
        let micros = |unrest: &Unrest| task.time.map_or(u64::MAX, |time| time.time(unrest).as_micros() as u64);
        let deadline = AtomicU64::new(micros(&unrest));
        let stop =
            || task.started.elapsed() >= Duration::from_micros(deadline.load(Relaxed)) || (task.is_interrupted)();
        let mut watch = |advice: Advice<String>| {
            unrest.observe(&advice.best, advice.lines.first().map_or(0.0, |line| line.value.score));
            deadline.store(micros(&unrest), Relaxed);
            report(advice);
        };
        let threads = Cores(settings.threads());
        let search = limited(Search::new(task.seed), task.time, settings).lines(task.lines);
        let mut search = search.stop_when(&stop).on_progress(&mut watch).on_threads(&threads);
        self.player(settings).choose(task.position, &mut search)
    }

    /// Fills the table from a position in which the opponent is to move. It has the nodes of the
    /// engine's own move, which keeps a weak level weak and the table at its size.
    pub fn ponder(&mut self, position: &Gomoku, settings: &Settings, stop: &(dyn Fn() -> bool + Sync)) {
        let threads = Cores(settings.threads());
        let mut search = limited(Search::new(0), settings.allowance(), settings).stop_when(stop).on_threads(&threads);
        self.player(settings).choose(position, &mut search);
    }

    fn player(&mut self, settings: &Settings) -> &mut GomokuPlayer {
        let table_bytes = settings.table_bytes();
        let player = match self.0.take() {
            Some((player, bytes)) if bytes == table_bytes => player,
            Some((player, _)) => player.table_bytes(table_bytes),
            None => GomokuPlayer::new(Level::Best).table_bytes(table_bytes),
        };
        &mut self.0.insert((player, table_bytes)).0
    }
}

fn limited<'a>(search: Search<'a>, time: Option<Allowance>, settings: &Settings) -> Search<'a> {
    let threads = settings.threads() as u64;
    let by_time = time.map(|time| (time.most.as_millis() as u64 * MOST_NODES_PER_MS).max(200) * threads);
    let nodes = by_time.into_iter().chain(settings.nodes).min().unwrap_or(u64::MAX);
    search.nodes(nodes).depth(settings.depth.unwrap_or(u32::MAX))
}
