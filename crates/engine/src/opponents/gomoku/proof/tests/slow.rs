//! The provers against a search that knows only the plain rules and tries every move.

use std::collections::HashMap;

use super::*;
use crate::base::bits::ones;
use crate::rules::legal_moves;

fn placements(position: &Gomoku) -> impl Iterator<Item = Gomoku> {
    with_cells(position).map(|(_, next)| next)
}

fn with_cells(position: &Gomoku) -> impl Iterator<Item = (usize, Gomoku)> {
    let moves: Vec<Move> = legal_moves(position).iter().map(|choice| choice.mv).collect();
    moves.into_iter().filter_map(move |mv| match mv {
        Move::Place(point) => Some((super::super::cell_of(point), after(position, mv))),
        _ => None,
    })
}

/// The positions after each legal stone in a row of five that holds `own` of the mover's stones and
/// none of the other side's. It only saves time: a five takes four such stones, and a four three.
fn in_rows_of(own: usize, position: &Gomoku) -> impl Iterator<Item = Gomoku> {
    in_rows(position.to_move(), own, position)
}

/// Every reply, after a first look at those most likely to refute the attack.
fn replies(attacked: &Gomoku) -> impl Iterator<Item = Gomoku> {
    let likely = [4, 3].into_iter().flat_map(|own| in_rows(attacked.to_move().other(), own, attacked));
    likely.chain(std::iter::once(attacked).flat_map(placements))
}

fn in_rows(side: Color, own: usize, position: &Gomoku) -> impl Iterator<Item = Gomoku> {
    // A bit for each point of a board up to 9 wide, ten to a row so that no five runs over the edge.
    let mut open = (0..position.size()).map(|row| ((1u128 << position.size()) - 1) << (10 * row)).sum::<u128>();
    let mut stones = 0u128;
    for (point, colour) in position.stones() {
        *if colour == side { &mut stones } else { &mut open } ^= 1 << (10 * point.row() + point.column());
    }
    let mut points = 0;
    for step in [1, 9, 10, 11] {
        let five: u128 = (0..5).map(|index| 1 << (index * step)).sum();
        let starts = open & open >> step & open >> (2 * step) & open >> (3 * step) & open >> (4 * step);
        let rows = bits(starts).map(|start| five << start);
        rows.filter(|row| (row & stones).count_ones() as usize >= own).for_each(|row| points |= row & !stones);
    }
    let points = bits(points).filter_map(|bit| Point::new(bit % 10, bit / 10));
    points.filter(|&point| position.foul(point).is_none()).map(|point| after(position, Move::Place(point)))
}

fn bits(set: u128) -> impl Iterator<Item = usize> {
    ones(set as u64).chain(ones((set >> 64) as u64).map(|bit| bit + 64))
}

fn has_five(position: &Gomoku) -> bool {
    position.turn() != Turn::Over && in_rows_of(4, position).any(|next| has_won(&next, position.to_move()))
}

fn is_four(attacked: &Gomoku) -> bool {
    attacked.turn() != Turn::Over && has_five(&passed(attacked))
}

fn has_unstoppable_four(position: &Gomoku) -> bool {
    let is_unstoppable = |four: Gomoku| is_four(&four) && replies(&four).all(|next| has_five(&next));
    position.turn() != Turn::Over && in_rows_of(3, position).any(is_unstoppable)
}

fn is_three(attacked: &Gomoku) -> bool {
    attacked.turn() != Turn::Over && has_unstoppable_four(&passed(attacked))
}

struct Slow {
    by: By,
    known: HashMap<(Gomoku, usize), bool>,
}

impl Slow {
    /// Whether the side to move wins within `stones`.
    fn wins(&mut self, position: &Gomoku, stones: usize) -> bool {
        if position.turn() == Turn::Over || has_five(position) {
            return position.turn() != Turn::Over;
        }
        if stones >= 3 && has_unstoppable_four(position) {
            return true;
        }
        if let Some(&known) = self.known.get(&(position.clone(), stones)) {
            return known;
        }
        let attacks: Vec<Gomoku> = match self.by {
            _ if stones < 5 => Vec::new(),
            By::Fours => in_rows_of(3, position).filter(is_four).collect(),
            By::Threats => placements(position).filter(|next| is_four(next) || is_three(next)).collect(),
        };
        let wins = attacks.iter().any(|attacked| replies(attacked).all(|next| self.wins(&next, stones - 2)));
        self.known.insert((position.clone(), stones), wins);
        wins
    }
}

#[derive(Default, Debug)]
struct Seen {
    nones: usize,
    long_wins: usize,
    through_a_foul: usize,
    counter_fours: usize,
}

fn compare(bench: &Bench, position: &Gomoku, by: By, seen: &mut Seen) {
    let proof = bench.prove(position, by, 151);
    // The plain search would take too long.
    if proof.nodes > 150 {
        return;
    }
    let mut slow = Slow { by, known: HashMap::new() };
    if proof.result != Finding::Win {
        assert_eq!((proof.result, slow.wins(position, 99)), (Finding::None, false), "{position:?}");
        seen.nones += 1;
        return;
    }
    let (line, length) = (&proof.line, proof.line.len());
    assert!(proof.check() && has_won(&play_ids(position, line), position.to_move()), "{position:?}");
    assert!(slow.wins(position, length), "{line:?} uses other moves in {position:?}");
    assert!(length == 1 || !slow.wins(position, length - 2), "{line:?} is not the shortest in {position:?}");
    let before = |index: usize| play_ids(position, &line[..index]);
    let five = Point::from_id(&line[length - 1]).unwrap();
    seen.long_wins += usize::from(length >= 7);
    seen.through_a_foul += usize::from(length > 1 && before(length - 2).foul(five).is_some());
    seen.counter_fours += usize::from((2..length - 1).step_by(2).any(|index| has_five(&passed(&before(index)))));
}

#[test]
fn wins_by_fours_agree_with_a_plain_search() {
    for rule in RULES {
        let (mut bench, mut seen) = (Bench::new(rule, 9), Seen::default());
        for index in 0..300 {
            let position = bench.scatter(24 + index % 16);
            compare(&bench, &position, By::Fours, &mut seen);
        }
        assert!(seen.nones > 50 && seen.long_wins > 10 && seen.counter_fours > 0, "{rule}: {seen:?}");
        assert_eq!(seen.through_a_foul > 0, rule == "renju", "{seen:?}");
    }
}

#[test]
fn wins_by_threats_agree_with_a_plain_search() {
    for rule in RULES {
        let (mut bench, mut seen) = (Bench::new(rule, 7), Seen::default());
        for index in 0..150 {
            let position = bench.scatter(18 + index % 10);
            compare(&bench, &position, By::Threats, &mut seen);
        }
        assert!(seen.nones > 20 && seen.long_wins > 3 && seen.counter_fours > 0, "{rule}: {seen:?}");
    }
}

/// The lists of attacks and defences are what make `none` and `win` true, so they are tried on
/// boards too large for a plain search.
#[test]
fn no_attack_or_defence_is_left_out() {
    use super::super::forcing::{after_a_pass, attacks, defences, unstoppable_fours};

    let budget = &mut Budget::new(u64::MAX, &|| false);
    for rule in RULES {
        let mut bench = Bench::new(rule, 9);
        let mut threes = 0;
        for _ in 0..if rule == "renju" { 80 } else { 20 } {
            let position = bench.scatter(32);
            let mut board = set_up(Arc::clone(&bench.patterns), &position);
            if has_unstoppable_four(&position) {
                continue;
            }
            let listed = attacks(&mut board, budget).unwrap();
            for (cell, attacked) in with_cells(&position).filter(|(_, next)| is_four(next) || is_three(next)) {
                assert!(listed.contains(cell), "{attacked:?}");
                if !is_four(&attacked) {
                    threes += 1;
                    board.play(cell);
                    let fours = after_a_pass(&mut board, unstoppable_fours);
                    let listed = defences(&mut board, &fours, budget).unwrap();
                    for (cell, defended) in with_cells(&attacked) {
                        assert!(listed.contains(cell) || has_unstoppable_four(&defended));
                    }
                    board.undo();
                }
            }
        }
        assert!(threes > 20, "{rule}: {threes}");
    }
}
