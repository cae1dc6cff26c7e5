//! Positions made by seeded play, and what the tests of the provers share.

mod checker;
mod play;
mod slow;

use std::sync::Arc;

use super::super::patterns::Patterns;
use super::{Budget, By, Finding, Proof, Variation, prove, prove_on, set_up};
use crate::base::Rng;
use crate::games::TicTacToe;
use crate::games::gomoku::{Color, Gomoku, Move, Point, Stage};
use crate::rules::{Game, Options, Position, Turn, after, start};

const RULES: [&str; 3] = ["freestyle", "standard", "renju"];

fn options(rule: &str, size: usize) -> Options {
    Options::new().with("rule", rule).with("size", size as i64)
}

fn stones(rule: &str, black: &str, white: &str, to_move: &str) -> Gomoku {
    let ids = |stones: &str| stones.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
    start(&options(rule, 15).with("black", ids(black)).with("white", ids(white)).with("to_move", to_move)).unwrap()
}

fn play_ids<'a>(position: &Gomoku, ids: impl IntoIterator<Item = &'a String>) -> Gomoku {
    let mut position = position.clone();
    for id in ids {
        assert_ne!(position.turn(), Turn::Over, "{id} comes after the end");
        position.apply(position.find_move(id).unwrap_or_else(|| panic!("{id} is illegal")).mv);
    }
    position
}

fn has_won(position: &Gomoku, colour: Color) -> bool {
    position.turn() == Turn::Over && position.score(position.seat_of(colour)) > 0
}

fn proved(position: &Gomoku, by: By) -> Proof {
    prove(&Position::new(position.clone()), by, 200_000, &|| false).unwrap()
}

/// Makes positions under one rule, and proves them without building the patterns anew.
struct Bench {
    empty: Gomoku,
    patterns: Arc<Patterns>,
    rng: Rng,
}

impl Bench {
    fn new(rule: &str, size: usize) -> Bench {
        let empty: Gomoku = start(&options(rule, size).with("passing", true)).unwrap();
        Bench { patterns: Arc::new(Patterns::new(empty.rule())), empty, rng: Rng::new(size as u64) }
    }

    /// Random play for about this many stones, in which neither side makes a four.
    fn scatter(&mut self, stones: usize) -> Gomoku {
        let mut position = self.empty.clone();
        let mut board = set_up(Arc::clone(&self.patterns), &position);
        let (size, stones) = (position.size() as u64, stones + self.rng.below(2) as usize);
        for _ in 0..stones * 20 {
            let point = Point::new(self.rng.below(size) as usize, self.rng.below(size) as usize).unwrap();
            let cell = super::cell_of(point);
            let is_open = position.stone(point).is_none() && position.foul(point).is_none();
            if board.stones() < stones && is_open {
                board.play(cell);
                if super::forcing::is_threatened(&mut board) {
                    board.undo();
                } else {
                    position.apply(Move::Place(point));
                }
            }
        }
        position
    }

    fn prove(&self, position: &Gomoku, by: By, nodes: u64) -> Proof {
        let mut board = set_up(Arc::clone(&self.patterns), position);
        prove_on(&mut board, position, by, &mut Budget::new(nodes, &|| false))
    }

    /// The next position with a win of at least this many stones.
    fn find_win(&mut self, stones: usize, by: By, least: usize) -> (Gomoku, Proof) {
        loop {
            let position = self.scatter(stones);
            let proof = self.prove(&position, by, 20_000);
            if proof.line.len() >= least {
                return (position, proof);
            }
        }
    }
}

#[test]
fn a_block_that_makes_a_four_must_be_answered_by_a_four() {
    let result = |black, white| proved(&stones("freestyle", black, white, "black"), By::Fours).result;
    assert_eq!(result("h8 i8 j8 k9 k10 l4", "g8"), Finding::Win);
    // The four-three at k8 forces l8, which now gives White a four.
    assert_eq!(result("h8 i8 j8 k9 k10 l4", "g8 l5 l6 l7"), Finding::None);
    // Here Black's forced l9 is a four in its turn.
    assert_eq!(result("h8 i8 j8 k9 k10 l4 m9 n9", "g8 l5 l6 l7 j9"), Finding::Win);
}

#[test]
fn white_wins_where_the_block_is_forbidden_and_black_may_not_fork() {
    let (black, white) = ("f8 g8 h9 h10 c3", "d4 e5 f6");
    let trap = proved(&stones("renju", black, white, "white"), By::Fours);
    assert_eq!((trap.line.len(), &*trap.line[0], &*trap.line[2]), (3, "g7", "h8"));
    assert!(trap.check());
    assert_eq!(proved(&stones("standard", black, white, "white"), By::Fours).result, Finding::None);

    let fork = |rule| proved(&stones(rule, "e8 f8 g8 h9 h10 h11", "d8 h12", "black"), By::Fours).result;
    assert_eq!(RULES.map(fork), [Finding::Win, Finding::Win, Finding::None]);
}

#[test]
fn a_four_that_leads_only_to_six_counts_in_freestyle_alone() {
    let result = |rule| proved(&stones(rule, "e8 f8 g8 j8", "c8", "black"), By::Fours).line.len();
    assert_eq!(RULES.map(result), [3, 0, 0]);
}

#[test]
fn a_spent_budget_or_a_stop_gives_unknown_and_never_none() {
    let mut bench = Bench::new("freestyle", 15);
    for by in [By::Fours, By::Threats] {
        let (position, _) = bench.find_win(70, by, 15);
        for nodes in [0, 1, 3] {
            let proof = bench.prove(&position, by, nodes);
            assert_eq!((proof.result, proof.nodes, proof.line.len()), (Finding::Unknown, nodes, 0));
        }
    }
    let long = std::iter::repeat_with(|| bench.scatter(70)).take(50).collect::<Vec<_>>();
    let long = long.into_iter().find(|position| bench.prove(position, By::Threats, 2_000).result == Finding::Unknown);
    let stopped = prove(&Position::new(long.unwrap()), By::Threats, u64::MAX, &|| true).unwrap();
    assert_eq!((stopped.result, stopped.nodes), (Finding::Unknown, 256));
}

#[test]
fn other_games_openings_and_finished_games_are_refused() {
    let opening: Gomoku = start(&options("renju", 15).with("opening", "swap2")).unwrap();
    let over = stones("freestyle", "a1 a2 a3 a4 a5", "", "white");
    let positions = [Position::new(TicTacToe::default()), Position::new(opening), Position::new(over)];
    for (position, cause) in positions.iter().zip(["only gomoku", "after the opening", "is over"]) {
        assert!(prove(position, By::Fours, 1, &|| false).unwrap_err().to_string().contains(cause));
    }
}

/// Plays through every variation to a win, and returns how many there are.
fn count_wins(position: &Gomoku, variation: &Variation, winner: Color) -> usize {
    let next = play_ids(position, [&variation.id]);
    assert_eq!(variation.next.is_empty(), has_won(&next, winner));
    variation.next.iter().map(|variation| count_wins(&next, variation, winner)).sum::<usize>().max(1)
}

#[test]
fn every_variation_ends_in_a_win_and_the_first_is_the_main_line() {
    for rule in RULES {
        let mut bench = Bench::new(rule, 11);
        let mut variations = 0;
        for _ in 0..6 {
            let (position, proof) = bench.find_win(22, By::Threats, 7);
            let tree = proof.tree().unwrap();
            variations += count_wins(&position, &tree, position.to_move());
            let first = std::iter::successors(Some(&tree), |variation| variation.next.first());
            assert!(first.map(|variation| &variation.id).eq(&proof.line));
        }
        assert!(variations > 12, "{rule}: {variations}");
    }
}

/// The position with the other side to move.
fn passed(position: &Gomoku) -> Gomoku {
    let next = after(position, Move::Pass);
    assert_eq!(next.stage(), Stage::Playing);
    next
}
