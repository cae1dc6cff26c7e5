//! The swap2 opening: placing stones that leave the game level, and choosing a colour.

use super::cells::{Cell, column_and_row};
use super::player::move_to;
use super::score::{LOGIT, MOST, Score};
use super::search::Searcher;
use super::thinking::{Reports, analyse, think, worth};
use crate::Rng;
use crate::games::gomoku::{Color, Move, Stage};
use crate::opponents::{Advice, Line, Search};

/// Offered a position as level as this, the engine sets one of its own in return.
const LEVEL_ENOUGH: Score = LOGIT / 5;
/// The nodes for each stone in the first round of [`level_the_game`].
const FIRST_ROUND_NODES: u64 = 200;

pub(super) fn choose(
    searcher: &mut Searcher,
    stage: Stage,
    search: &mut Search<'_>,
    nodes: u64,
) -> Option<Advice<Move>> {
    match (stage, searcher.board.stones()) {
        (Stage::FirstChoice | Stage::SecondChoice, _) => choose_colour(searcher, stage, search, nodes),
        (Stage::FirstThree, 0 | 1) => Some(Advice::new(move_to(scatter(searcher, search.rng())?))),
        (Stage::TwoMore, 3) => analyse(searcher, search, nodes),
        _ => level_the_game(searcher, search, nodes),
    }
}

/// Black's advantage is least near an edge, so the opening starts there, and White joins it.
fn scatter(searcher: &Searcher, rng: &mut Rng) -> Option<Cell> {
    let board = &searcher.board;
    let last = board.size() - 1;
    let cells: Vec<Cell> = if board.stones() == 0 {
        let from_edge = |cell: Cell| {
            let (column, row) = column_and_row(cell);
            column.min(row).min(last - column).min(last - row)
        };
        board.empty().iter().filter(|&cell| (1..=3).contains(&from_edge(cell))).collect()
    } else {
        board.neighbourhood().iter().collect()
    };
    rng.pick(&cells).copied()
}

/// White moves next, so White's score says which colour to take.
fn choose_colour(searcher: &mut Searcher, stage: Stage, search: &mut Search<'_>, nodes: u64) -> Option<Advice<Move>> {
    let root = think(searcher, search, 1, nodes, Reports::Withheld)?;
    let white = root.moves[0].score;
    let mut choices = vec![(Move::Take(Color::White), white), (Move::Take(Color::Black), -white)];
    choices.sort_by_key(|&(_, score)| -score);
    if stage == Stage::FirstChoice {
        choices.insert(usize::from(white.abs() >= LEVEL_ENOUGH), (Move::PlaceTwo, 0));
    }
    let lines =
        choices.iter().take(search.lines_wanted()).map(|&(choice, score)| Line::new(vec![choice], worth(score)));
    Some(Advice { lines: lines.collect(), nodes: searcher.nodes, depth: root.depth, ..Advice::new(choices[0].0) })
}

/// The other player will take the better colour, so the best stone is the one nearest a level
/// game. Each round drops half of the stones and searches the rest more deeply.
fn level_the_game(searcher: &mut Searcher, search: &mut Search<'_>, nodes: u64) -> Option<Advice<Move>> {
    let mut stones: Vec<(Score, Cell)> = Vec::new();
    for root_move in searcher.begin(usize::MAX).moves {
        searcher.play(root_move.cell);
        stones.push((searcher.evaluator.evaluate(&searcher.board).0.abs(), root_move.cell));
        searcher.undo();
    }
    stones.sort_unstable();
    let (mut spent, mut each, mut depth) = (0, FIRST_ROUND_NODES, 0);
    'rounds: while stones.len() > 1 {
        let mut round = stones[..stones.len().div_ceil(2)].to_vec();
        for (imbalance, cell) in &mut round {
            if spent + each > nodes || search.should_stop() {
                break 'rounds;
            }
            searcher.play(*cell);
            let mut root = searcher.begin(1);
            searcher.limit_nodes(each);
            while !searcher.stopped && !root.is_finished() {
                searcher.deepen(&mut root, &mut |_| search.should_stop());
            }
            searcher.undo();
            spent += searcher.nodes;
            depth = depth.max(root.depth);
            *imbalance = root.moves.first().map_or(0, |reply| reply.score.abs());
        }
        round.sort_unstable();
        (stones, each) = (round, each * 3);
    }
    let line = |&(imbalance, cell): &(Score, Cell)| Line::new(vec![move_to(cell)], worth(-imbalance.min(MOST)));
    let lines = stones.iter().take(search.lines_wanted()).map(line).collect();
    Some(Advice { lines, nodes: spent, depth, ..Advice::new(move_to(stones.first()?.1)) })
}
