//! The fast board against the plain rules, the tuned kernels against the portable ones, and play.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::GomokuPlayer;
use super::board::{Board, Colour};
use super::evaluator::Evaluator;
use super::kernels::{self, Kernels};
use super::moves::Candidate;
use super::network::{Network, WEIGHTS};
use super::patterns::Patterns;
use super::player::{cell_of, move_to};
use super::search::Searcher;
use super::shapes::threat;
use super::transpositions::Transpositions;
use crate::base::Rng;
use crate::games::gomoku::{Color, Gomoku, Move, Point, Stage};
use crate::opponents::{Advice, Level, Opponent, Search, Threads, win_in_one};
use crate::rules::{Game, Options, Turn, after, legal_moves, start};

const RULES: [&str; 3] = ["freestyle", "standard", "renju"];

fn options(rule: &str, size: usize) -> Options {
    Options::new().with("rule", rule).with("size", size as i64)
}

fn played(rule: &str, moves: &str) -> Gomoku {
    let empty: Gomoku = start(&options(rule, 15)).unwrap();
    moves.split_whitespace().fold(empty, |game, id| after(&game, game.find_move(id).unwrap().mv))
}

fn searcher(position: &Gomoku, kernels: Kernels) -> Searcher {
    let board = Board::new(Arc::new(Patterns::new(position.rule())), position.size());
    let evaluator = Evaluator::new(Arc::new(Network::from_bytes(WEIGHTS).unwrap()), kernels);
    let mut searcher = Searcher::new(board, evaluator, Arc::new(Transpositions::new(1 << 16)));
    searcher.follow(position);
    searcher
}

fn best(position: &Gomoku, nodes: u64) -> Advice<Move> {
    GomokuPlayer::new(Level::Best).choose(position, &mut Search::new(1).nodes(nodes))
}

/// Stones scattered over a patch, most of them black so that forbidden points are common.
fn crowded(rule: &str, size: usize, rng: &mut Rng) -> Gomoku {
    let patch = size.min(9);
    let corner = [(); 2].map(|()| rng.below((size - patch + 1) as u64) as usize);
    loop {
        let (mut black, mut white) = (Vec::new(), Vec::new());
        let shares = [0.15 + 0.3 * rng.fraction(), 0.25 * rng.fraction()];
        for index in 0..patch * patch {
            let id = Point::new(corner[0] + index % patch, corner[1] + index / patch).unwrap().to_string();
            match rng.fraction() {
                draw if draw < shares[0] => black.push(id),
                draw if draw < shares[0] + shares[1] => white.push(id),
                _ => {}
            }
        }
        let to_move = if rng.below(3) == 0 { "white" } else { "black" };
        let set_up = options(rule, size).with("black", black).with("white", white).with("to_move", to_move);
        if let Some(game) = start::<Gomoku>(&set_up).ok().filter(|game| game.stage() == Stage::Playing) {
            return game;
        }
    }
}

fn free_points(position: &Gomoku) -> Vec<Point> {
    let size = position.size();
    let points = (0..size * size).filter_map(|index| Point::new(index % size, index / size));
    points.filter(|&point| position.stone(point).is_none()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_fast_board_agrees_with_the_plain_rules(seed: u64, rule in 0..3usize, size in 5..=26usize) {
        let mut rng = Rng::new(seed);
        let mut fast = searcher(&crowded(RULES[rule], size, &mut rng), Kernels::fastest());
        for _ in 0..12 {
            // Following an unrelated position takes stones off as well as putting them on.
            let position = crowded(RULES[rule], size, &mut rng);
            fast.follow(&position);
            let mover = position.to_move();
            for point in free_points(&position) {
                let forbidden = position.foul(point).is_some();
                prop_assert_eq!(fast.board.is_forbidden(cell_of(point)), forbidden, "{} in {:?}", point, position);
                let wins = !forbidden && after(&position, Move::Place(point)).stage() == Stage::Five(mover);
                prop_assert_eq!(fast.board.threats(cell_of(point), mover as Colour) == threat::FIVE, wins);
            }
        }
    }

    #[test]
    fn tuned_and_incremental_evaluation_equals_portable_and_fresh(seed: u64, rule in 0..3usize, size in 5..=26usize) {
        let mut rng = Rng::new(seed);
        let [earlier, position] = [(); 2].map(|()| crowded(RULES[rule], size, &mut rng));
        let opinion = |mut searcher: Searcher| {
            searcher.board.forget_order(searcher.board.stones());
            let (value, layer) = searcher.evaluator.evaluate(&searcher.board);
            let mut moves: Vec<_> = searcher.board.empty().iter().map(Candidate::new).collect();
            searcher.evaluator.rate(&searcher.board, &layer, &mut moves);
            (searcher.board.key(), value, layer, moves)
        };
        let fresh = opinion(searcher(&position, Kernels::supported().next().unwrap()));
        for kernels in Kernels::supported() {
            let mut tuned = searcher(&earlier, kernels);
            tuned.evaluator.evaluate(&tuned.board);
            tuned.follow(&position);
            prop_assert_eq!(&opinion(tuned), &fresh, "{:?}", kernels);
        }
    }

    #[test]
    fn tuned_matching_equals_portable(row: [u8; 32], mask: u8) {
        prop_assert_eq!(kernels::matching(&row, mask), kernels::portable::matching(&row, mask));
    }

    #[test]
    fn every_level_moves_legally_and_takes_a_five(seed: u64, rule in 0..3usize, size in 5..=26usize, nodes in 0..400u64) {
        let position = crowded(RULES[rule], size, &mut Rng::new(seed));
        for level in Level::ALL {
            let advice = GomokuPlayer::new(level).choose(&position, &mut Search::new(seed).nodes(nodes).lines(2));
            prop_assert!(position.find_move(&advice.best.to_string()).is_some(), "{:?} in {:?}", advice, position);
            prop_assert!(advice.nodes <= nodes + 1);
            if win_in_one(&position).is_some() {
                prop_assert_eq!(after(&position, advice.best).turn(), Turn::Over);
            }
            for line in &advice.lines {
                line.moves.iter().fold(position.clone(), |game, mv| {
                    assert_eq!(game.stage(), Stage::Playing);
                    after(&game, game.find_move(&mv.to_string()).expect("a line is legal").mv)
                });
            }
        }
    }
}

/// Whether the mover makes five within `plies` whatever the replies, following the engine's moves.
fn wins_against_everything(player: &mut GomokuPlayer, position: &Gomoku, plies: u32) -> bool {
    let next = after(position, player.choose(position, &mut Search::new(0).nodes(20_000)).best);
    next.stage() == Stage::Five(position.to_move())
        || next.stage() == Stage::BlackIsStuck
        || plies > 2
            && next.stage() == Stage::Playing
            && legal_moves(&next).iter().map(|reply| after(&next, reply.mv)).all(|position| {
                position.stage() == Stage::Playing && wins_against_everything(player, &position, plies - 2)
            })
}

#[test]
fn a_claimed_win_holds_against_every_reply() {
    let (mut rng, mut checked) = (Rng::new(9), 0);
    let mut player = GomokuPlayer::new(Level::Best).table_bytes(1 << 16);
    for rule in RULES.repeat(100) {
        let position = crowded(rule, 7, &mut rng);
        let value = player.choose(&position, &mut Search::new(0).nodes(2_000)).lines[0].value;
        if let Some(plies @ 3..=5) = value.plies.filter(|_| value.score > 0.0) {
            assert!(wins_against_everything(&mut player, &position, plies), "{position:?}");
            checked += 1;
        }
    }
    assert!(checked > 20, "only {checked} wins were claimed");
}

#[test]
fn a_forced_win_comes_with_its_distance_and_its_line() {
    let position = played("freestyle", "h8 a1 i8 a15 j9 o1 j10 o15");
    let line = &best(&position, 50_000).lines[0];
    assert_eq!((line.value.score, line.value.plies, line.moves.len()), (1.0, Some(5), 5));
    let end = line.moves.iter().fold(position, |game, &mv| after(&game, mv));
    assert_eq!(end.stage(), Stage::Five(Color::Black));
}

#[test]
fn a_search_stopped_at_once_still_looks_a_little() {
    let position = played("freestyle", "f5 g6 c5");
    let advice = GomokuPlayer::new(Level::Best).choose(&position, &mut Search::new(1).stop_when(&|| true));
    assert!(advice.depth > 0 && advice.nodes < 1_000, "{advice:?}");
}

#[test]
fn black_answers_legally_when_the_only_block_is_forbidden() {
    let position = played("renju", "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1");
    for level in Level::ALL {
        let advice = GomokuPlayer::new(level).choose(&position, &mut Search::new(1));
        assert!(position.find_move(&advice.best.to_string()).is_some());
    }
    assert_eq!(best(&position, 10_000).lines[0].value.score, -1.0);
}

#[test]
fn a_seed_and_a_budget_fix_the_analysis() {
    let position = played("freestyle", "f5 g6 c5");
    let analyse = || GomokuPlayer::new(Level::Best).choose(&position, &mut Search::new(7).nodes(20_000).lines(4));
    let advice = analyse();
    assert_eq!(advice, analyse());
    assert_eq!((advice.lines.len(), advice.lines[0].moves[0]), (4, advice.best));
}

/// Runs the helper to the end of its budget before the main search starts.
struct HelperFirst;

impl Threads for HelperFirst {
    fn count(&self) -> usize {
        2
    }

    fn run(&self, helper: &(dyn Fn(usize) + Sync), main: &mut dyn FnMut()) {
        helper(1);
        main();
    }
}

#[test]
fn a_helper_shares_what_it_finds() {
    let position = played("freestyle", "f5 g6 c5");
    let mut search = Search::new(1).nodes(60_000).on_threads(&HelperFirst);
    let helped = GomokuPlayer::new(Level::Best).choose(&position, &mut search);
    let alone = best(&position, 30_000);
    assert!(helped.nodes > 59_000 && helped.depth > alone.depth, "{} against {}", helped.depth, alone.depth);
}

/// Plays a game out, and returns the first seat's score.
fn duel(mut position: Gomoku, levels: [Level; 2], seed: u64) -> i64 {
    let mut players = levels.map(GomokuPlayer::new);
    let mut rng = Rng::new(seed);
    while let Turn::Seat(seat) = position.turn() {
        let advice = players[seat].choose(&position, &mut Search::new(rng.next_u64()).nodes(20_000));
        position.apply(position.find_move(&advice.best.to_string()).expect("the move is legal").mv);
    }
    position.score(0)
}

#[test]
fn each_level_beats_the_one_below() {
    for pair in Level::ALL.windows(2) {
        let level_start = || played("freestyle", "f5 g6 c5");
        let margin =
            |seed| duel(level_start(), [pair[1], pair[0]], seed) - duel(level_start(), [pair[0], pair[1]], seed);
        let margin: i64 = (0..6).map(margin).sum();
        assert!(margin >= 6, "{pair:?}: ahead by {margin} in 12 games");
    }
}

#[test]
fn swap2_is_played_from_either_seat_on_any_board() {
    for (seed, (rule, size)) in
        [("freestyle", 5), ("standard", 15), ("renju", 15), ("freestyle", 26)].into_iter().enumerate()
    {
        let position: Gomoku = start(&options(rule, size).with("opening", "swap2")).unwrap();
        let scores = [[Level::Hard, Level::Easy], [Level::Easy, Level::Hard]]
            .map(|levels| duel(position.clone(), levels, seed as u64));
        assert!(size == 5 || scores == [1, -1], "{rule} {size}: {scores:?}");
    }
}

#[test]
fn swap2_offers_a_level_opening_and_takes_the_better_colour() {
    let empty: Gomoku = start(&options("freestyle", 15).with("opening", "swap2")).unwrap();
    let offer = (0..3).fold(empty.clone(), |game, _| after(&game, best(&game, 100_000).best));
    assert!(best(&offer, 30_000).lines[0].value.score < 0.3);
    let lopsided = [(7, 7), (0, 0), (8, 8)].map(|(column, row)| move_to(super::cells::cell_at(column, row)));
    let lopsided = lopsided.into_iter().fold(empty, |game, mv| after(&game, mv));
    assert_eq!(best(&lopsided, 10_000).best, Move::Take(Color::Black));
}
