//! Mines the starter set of puzzles from the games of a training run.

use std::cell::Cell;
use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use teban_engine::games::gomoku::{Gomoku, Point, Rule};
use teban_engine::opponents::gomoku_proof::{By, Finding, prove};
use teban_engine::opponents::{GomokuPlayer, Level, Opponent, Search};
use teban_engine::puzzles::{Goal, Puzzle, StarterSet, Theme};
use teban_engine::{Catalog, Match, Options};

use super::run::replace;
use super::train::{Game, read_games};

const PUZZLES: usize = 1_050;
/// Each kind of puzzle: its theme, the range of its rating, and the most that are taken.
const KINDS: [(Theme, u32, u32, usize); 9] = [
    (Theme::Forbidden, 0, 9999, 120),
    (Theme::Fours, 0, 400, 60),
    (Theme::Fours, 401, 1100, 200),
    (Theme::Fours, 1101, 9999, 150),
    (Theme::Threes, 0, 1200, 150),
    (Theme::Threes, 1201, 1550, 220),
    (Theme::Threes, 1551, 1850, 200),
    (Theme::Threes, 1851, 9999, 70),
    (Theme::Defence, 0, 9999, 200),
];
const MOST_STONES: usize = 60;
/// A puzzle may have this many good first moves, by a search of so many nodes.
const MOST_GOOD_MOVES: usize = 2;
const SEARCH_NODES: u64 = 20_000;
/// A score beyond this is taken as a win, even with no proof.
const CLEAR: f64 = 0.9;
/// These keep a puzzle quick to judge, and the test of the whole set short.
const MOST_PROOF_NODES: u64 = 20_000;
const MOST_CHECKED_ROUNDS: u32 = 3_000;
/// A self-play score beyond this is a forced result.
const FORCED: i16 = 29_000;
const GAMES_AT_A_TIME: usize = 100;

#[derive(clap::Args)]
pub struct MinePuzzles {
    /// A file of games from `train gomoku`, such as 00.games.
    games: PathBuf,
    /// Where to write the set [default: the engine's own]
    #[arg(long)]
    out: Option<PathBuf>,
}

/// A puzzle with the line that stores it, and the index of its kind.
type Mined = (Puzzle, String, usize);

impl MinePuzzles {
    pub fn run(self) -> Result<()> {
        let games: Vec<Game> = read_games(&self.games)?.into_iter().filter(|game| game.size == 15).collect();
        let mut wanted = KINDS.map(|(.., count)| count);
        let (mut keys, mut lines) = (HashSet::new(), Vec::new());
        let out =
            self.out.unwrap_or_else(|| crate::shell::root().join("crates/engine/src/analysis/puzzles/starter.txt"));
        for (chunk, games) in games.chunks(GAMES_AT_A_TIME).enumerate() {
            let mined: Vec<Mined> =
                games.par_iter().filter_map(|game| Miner::new(game.rule, wanted).mine(game)).collect();
            for (puzzle, line, kind) in mined {
                if wanted[kind] > 0 && keys.insert(puzzle.key()) {
                    wanted[kind] -= 1;
                    lines.push((puzzle.rating, line + "\n"));
                }
            }
            lines.sort();
            replace(&out, lines.iter().map(|(_, line)| line.as_str()).collect::<String>().as_bytes())?;
            eprintln!("{} puzzles from {} games; room for {wanted:?}", lines.len(), (chunk + 1) * GAMES_AT_A_TIME);
            if lines.len() >= PUZZLES {
                break;
            }
        }
        ensure!(lines.len() >= PUZZLES, "the games ran out after {} puzzles", lines.len());
        println!("Wrote {} puzzles to {}.", keys.len(), out.display());
        Ok(())
    }
}

struct Miner {
    catalog: Catalog,
    rule: Rule,
    wanted: [usize; KINDS.len()],
}

impl Miner {
    fn new(rule: Rule, wanted: [usize; KINDS.len()]) -> Miner {
        Miner { catalog: Catalog::builtin(), rule, wanted }
    }

    /// One puzzle at most, so that no two are from one attack.
    fn mine(&self, game: &Game) -> Option<Mined> {
        let cells = game.opening.iter().copied().chain(game.turns.iter().map(|turn| turn.played));
        let stones: Vec<Point> = cells.filter_map(|cell| Point::new((cell % 32).into(), (cell / 32).into())).collect();
        let won_at =
            game.turns.iter().position(|turn| turn.score > FORCED).map_or(stones.len(), |at| game.opening.len() + at);
        let has_wanted = |theme| KINDS.iter().zip(self.wanted).any(|(kind, left)| kind.0 == theme && left > 0);
        let needs_win =
            has_wanted(Theme::Fours) || has_wanted(Theme::Threes) || (self.rule == Rule::Renju && won_at % 2 == 1);
        if won_at > MOST_STONES {
            return None;
        }
        let win = needs_win.then(|| self.along_the_win(&stones[..won_at])).flatten();
        let defence = || (1..=3).find_map(|back| self.keep(&stones[..won_at.checked_sub(2 * back - 1)?], Goal::Defend));
        win.or_else(|| has_wanted(Theme::Defence).then(defence)?)
    }

    /// The puzzle at the start of a win, or else an easier one further along it.
    fn along_the_win(&self, stones: &[Point]) -> Option<Mined> {
        let line = prove(self.play(stones)?.position(), By::Threats, MOST_PROOF_NODES, &|| false).ok()?.line;
        let all: Vec<Point> = stones.iter().copied().chain(line.iter().filter_map(|id| Point::from_id(id))).collect();
        let later =
            (stones.len()..all.len().saturating_sub(1)).step_by(2).find_map(|end| self.keep(&all[..end], Goal::Win));
        later.or_else(|| self.race_to_five(all.get(..all.len().checked_sub(2).filter(|_| line.len() > 1)?)?))
    }

    /// The defender answers a four with one of its own, so that only making five wins.
    fn race_to_five(&self, stones: &[Point]) -> Option<Mined> {
        let ids = self.play(stones).filter(|_| self.wanted[1] > 0)?.position().move_ids();
        let replies = ids.iter().filter_map(|id| Point::from_id(id));
        let mut raced = replies.map(|reply| [stones, &[reply]].concat()).filter(|raced| self.has_four(raced));
        self.keep(&raced.next()?, Goal::Win)
    }

    /// Whether the side that has just moved could make five.
    fn has_four(&self, stones: &[Point]) -> bool {
        let idle = Point::new(0, 0).into_iter();
        let passed = self.play(&stones.iter().copied().chain(idle).collect::<Vec<_>>());
        passed
            .and_then(|game| prove(game.position(), By::Fours, 1, &|| false).ok())
            .is_some_and(|proof| proof.line.len() == 1)
    }

    fn keep(&self, stones: &[Point], goal: Goal) -> Option<Mined> {
        let game = self.play(stones)?;
        // Posing is dear, so the cheap tests come first.
        let found = prove(game.position(), By::Threats, MOST_PROOF_NODES, &|| false).ok()?.result;
        let is_settled = found == if goal == Goal::Win { Finding::Win } else { Finding::None };
        let is_likely = is_settled && has_few_good_moves(game.position().downcast()?, goal);
        let puzzle = is_likely.then(|| Puzzle::pose(&game, goal, None))??;
        let is_of = |&(theme, least, most, _): &(Theme, u32, u32, usize)| {
            puzzle.themes.contains(&theme) && (least..=most).contains(&puzzle.rating)
        };
        let kind = KINDS.iter().position(is_of).filter(|&kind| self.wanted[kind] > 0)?;
        let is_sound = self.is_proved(&puzzle, game);
        is_sound.then(|| (puzzle.clone(), StarterSet::line(self.rule, stones, &puzzle), kind))
    }

    fn is_proved(&self, puzzle: &Puzzle, mut game: Match) -> bool {
        let rounds = Cell::new(0);
        let may_go_on = || rounds.replace(rounds.get() + 1) < MOST_CHECKED_ROUNDS;
        let proof = puzzle.proof(&self.catalog).filter(|proof| proof.nodes <= MOST_PROOF_NODES);
        let mut is_stopped = || {
            let left = game
                .force(&puzzle.solution[0])
                .and_then(|_| prove(game.position(), By::Threats, MOST_PROOF_NODES, &|| false));
            left.is_ok_and(|left| left.result == Finding::None)
        };
        proof.is_some_and(|proof| proof.check_while(&may_go_on)) && (puzzle.goal == Goal::Win || is_stopped())
    }

    fn play(&self, stones: &[Point]) -> Option<Match> {
        let options = Options::new().with("rule", self.rule.id());
        let mut game = Match::builder(self.catalog.get("gomoku").ok()?).options(options).build().ok()?;
        stones.iter().try_for_each(|point| game.force(&point.to_string()).map(drop)).ok()?;
        Some(game)
    }
}

fn has_few_good_moves(position: &Gomoku, goal: Goal) -> bool {
    let mut search = Search::new(0).nodes(SEARCH_NODES).lines(MOST_GOOD_MOVES + 1);
    let advice = GomokuPlayer::new(Level::Best).choose(position, &mut search);
    let least = if goal == Goal::Win { CLEAR } else { -CLEAR };
    (1..=MOST_GOOD_MOVES).contains(&advice.lines.iter().filter(|line| line.value.score > least).count())
}
