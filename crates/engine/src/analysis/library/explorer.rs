//! What was played from a position, under every symmetry and in any order of moves.

use std::collections::BTreeMap;

use serde::Serialize;

use super::listing::{CODES, Play, code, stone};
use super::{Library, Listing, OWN_SHELF, Row, Shelf};
use crate::analysis::review::label;
use crate::base::{Sort, Text};
use crate::catalog::Entry;
use crate::games::gomoku::{Gomoku, Point, Rule};
use crate::record::Record;
use crate::rules::{Position, Turn, Verdict};
use crate::scene::Orientation;
use crate::tr;

/// How many of the games are named.
const EXAMPLES: usize = 12;

/// The games that reach a position.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Exploration {
    /// How many there are.
    pub games: usize,
    /// What was played, the commonest first. Moves that are mirror images here count as one.
    pub moves: Vec<Continuation>,
    /// How many more reach it under another rule.
    pub other_rules: usize,
    /// The first few.
    pub examples: Vec<Row>,
}

/// A move, and how its games went for the side that made it.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Continuation {
    /// Its id in the position that was asked about.
    pub id: String,
    /// Its label there.
    pub label: Text,
    /// How many games it was played in.
    pub games: usize,
    /// How many of those it won.
    pub wins: usize,
    /// How many were drawn.
    pub draws: usize,
    /// How many it lost. The rest are unfinished.
    pub losses: usize,
}

/// The stones of all a shelf's games side by side, so that a look-up reads memory in order.
#[derive(Debug, Default)]
pub(super) struct Lines {
    heads: Vec<Head>,
    stones: Vec<u16>,
}

/// One for each listing. Other games than gomoku have no size.
#[derive(Clone, Copy, Debug, Default)]
struct Head {
    length: u16,
    set_up: u16,
    size: u8,
    rule: Option<Rule>,
    verdicts: [Option<Verdict>; 2],
}

impl Lines {
    pub fn add(&mut self, listing: &Listing) {
        let Some(game) = listing.stones().filter(|game| game.stones.len() < CODES) else {
            return self.heads.push(Head::default());
        };
        let verdicts = [0, 1].map(|seat| listing.verdicts.get(seat).copied());
        let (length, rule) = (game.stones.len() as u16, Rule::from_id(&game.rule));
        self.heads.push(Head { length, set_up: game.set_up, size: game.size, rule, verdicts });
        self.stones.extend(&game.stones);
    }
}

impl Shelf {
    /// The player's unfinished games say nothing, and one of them is on the board.
    fn tells_of(&self, listing: &Listing) -> bool {
        self.id != OWN_SHELF || !listing.verdicts.is_empty()
    }
}

impl Exploration {
    /// How many games there are, in words.
    pub fn summary(&self) -> Text {
        match (self.games, self.other_rules) {
            (games, 0) => tr!("Games: {games}", games),
            (games, others) => tr!("Games: {games}, and {others} under other rules", games, others),
        }
    }
}

impl Continuation {
    /// Its share of the points in its finished games, from 0 to 1.
    pub fn score(&self) -> Option<f64> {
        let finished = self.wins + self.draws + self.losses;
        (finished > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / finished as f64)
    }

    fn count(&mut self, verdict: Option<Verdict>) {
        self.games += 1;
        self.wins += usize::from(verdict == Some(Verdict::Win));
        self.draws += usize::from(verdict == Some(Verdict::Draw));
        self.losses += usize::from(verdict == Some(Verdict::Loss));
    }

    fn absorb(&mut self, other: &Continuation) {
        self.games += other.games;
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
    }
}

impl Library {
    /// The games that reach a position of `entry`'s game. With `any_rule`, gomoku's rule need not match.
    pub fn explore(&self, entry: &Entry, position: &Position, any_rule: bool) -> Exploration {
        let mut found = match position.downcast::<Gomoku>() {
            Some(board) => self.explore_stones(board, any_rule),
            None => self.explore_moves(entry, position),
        };
        for mv in &mut found.moves {
            mv.label = label(position, &mv.id);
        }
        found.moves.order_by_key(|mv| std::cmp::Reverse(mv.games));
        found
    }

    /// The commonest board among its games of gomoku.
    pub fn usual_size(&self) -> Option<usize> {
        let mut counts = BTreeMap::<u8, usize>::new();
        let heads = self.shelves.iter().flat_map(|shelf| &shelf.lines.heads);
        heads.filter(|head| head.size > 0).for_each(|head| *counts.entry(head.size).or_default() += 1);
        counts.into_iter().max_by_key(|&(_, count)| count).map(|(size, _)| size.into())
    }

    fn explore_stones(&self, board: &Gomoku, any_rule: bool) -> Exploration {
        let (size, count, mover) = (board.size(), board.stone_count(), board.to_move());
        let fits = symmetries_by_stone(board);
        let mut found = Exploration::default();
        let mut by_point = vec![Continuation::default(); CODES];
        for shelf in &self.shelves {
            let mut rest = &shelf.lines.stones[..];
            for (head, listing) in shelf.lines.heads.iter().zip(&shelf.listings) {
                let stones;
                (stones, rest) = rest.split_at(head.length.into());
                if usize::from(head.size) != size || !(usize::from(head.set_up)..=stones.len()).contains(&count) {
                    continue;
                }
                let symmetry = symmetry_onto(&fits, &stones[..count]);
                let Some(symmetry) = symmetry.filter(|_| shelf.tells_of(listing)) else { continue };
                let next = stones.get(count).and_then(|&code| stone(code));
                if next.is_some_and(|(point, color)| color != mover || point.column().max(point.row()) >= size) {
                    continue;
                }
                if !any_rule && head.rule != Some(board.rule()) {
                    found.other_rules += 1;
                    continue;
                }
                found.games += 1;
                if let Some((point, _)) = next {
                    let played = code(point.image(symmetry, size), mover);
                    by_point[usize::from(played)].count(head.verdicts[mover as usize]);
                }
                if found.examples.len() < EXAMPLES {
                    found.examples.push(self.row(shelf, listing));
                }
            }
        }
        found.moves = merge_twins(board, &fits, by_point);
        found
    }

    /// Other games come one to a file, so they are few enough to be replayed.
    fn explore_moves(&self, entry: &Entry, position: &Position) -> Exploration {
        let after = |id: &String| {
            let mut next = position.clone();
            next.play(id).ok().map(|()| next.canonical())
        };
        let ids = position.move_ids();
        let (wanted, results): (_, Vec<_>) = (position.canonical(), ids.iter().map(after).collect());
        let mut moves: Vec<_> = ids.into_iter().map(|id| Continuation { id, ..Continuation::default() }).collect();
        let mut found = Exploration::default();
        for (shelf, listing) in self.shelves.iter().flat_map(|shelf| shelf.listings.iter().map(move |it| (shelf, it))) {
            let Play::Moves(record) = &listing.play else { continue };
            if record.game != entry.info().id || !shelf.tells_of(listing) {
                continue;
            }
            let Some(next) = position_after(entry, record, &wanted) else { continue };
            found.games += 1;
            if let Some(at) = results.iter().position(|result| *result == next) {
                let seat = if let Turn::Seat(seat) = position.turn() { seat } else { 0 };
                moves[at].count(listing.verdicts.get(seat).copied());
            }
            if found.examples.len() < EXAMPLES {
                found.examples.push(self.row(shelf, listing));
            }
        }
        found.moves = moves.into_iter().filter(|mv| mv.games > 0).collect();
        found
    }
}

/// Nothing if the record never reaches `wanted`; else the position that follows, if one does.
fn position_after(entry: &Entry, record: &Record, wanted: &Position) -> Option<Option<Position>> {
    let mut position = entry.start(&record.options).ok()?;
    let mut moves = record.moves.iter();
    while position.canonical() != *wanted {
        position.play(moves.next()?).ok()?;
    }
    Some(moves.next().and_then(|id| position.play(id).ok()).map(|()| position.canonical()))
}

/// For each stone's code, a bit for each symmetry that takes it onto a stone of `board`.
fn symmetries_by_stone(board: &Gomoku) -> Vec<u8> {
    let (mut fits, size) = (vec![0; CODES], board.size());
    for point in (0..size * size).filter_map(|at| Point::new(at % size, at / size)) {
        for (bit, &symmetry) in Orientation::ALL.iter().enumerate() {
            if let Some(color) = board.stone(point.image(symmetry, size)) {
                fits[usize::from(code(point, color))] |= 1 << bit;
            }
        }
    }
    fits
}

/// The first symmetry that takes all of `stones` onto the board's.
fn symmetry_onto(fits: &[u8], stones: &[u16]) -> Option<Orientation> {
    let mut left = u8::MAX;
    for &code in stones {
        left &= fits[usize::from(code) % CODES];
        if left == 0 {
            return None;
        }
    }
    Some(Orientation::ALL[left.trailing_zeros() as usize])
}

/// Joins the moves that the position's own symmetries make alike, under the one most often played.
fn merge_twins(board: &Gomoku, fits: &[u8], mut by_point: Vec<Continuation>) -> Vec<Continuation> {
    let own = board.stones().fold(u8::MAX, |left, (point, color)| left & fits[usize::from(code(point, color))]);
    let symmetries = || Orientation::ALL.into_iter().enumerate().filter(|(bit, _)| own & (1 << bit) != 0);
    let mut played: Vec<u16> = (0..CODES as u16).filter(|&code| by_point[usize::from(code)].games > 0).collect();
    played.order_by_key(|&code| std::cmp::Reverse((by_point[usize::from(code)].games, code)));
    let mut moves = Vec::new();
    for (point, color) in played.into_iter().filter_map(stone) {
        let id = board.move_on(point).map_or_else(|| point.to_string(), |mv| mv.to_string());
        let mut merged = Continuation { id, ..Continuation::default() };
        for (_, symmetry) in symmetries() {
            let twin = code(point.image(symmetry, board.size()), color);
            merged.absorb(&std::mem::take(&mut by_point[usize::from(twin)]));
        }
        moves.extend((merged.games > 0).then_some(merged));
    }
    moves
}
