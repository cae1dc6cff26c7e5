//! What surrounds the moves of a list: headings, links, and the other games of the same file.

use std::collections::BTreeSet;

use super::tokens::{Token, words};
use crate::base::{Error, fold_typed};
use crate::formats::{MOST_GAMES, Span, numbered_lines, offset_in, spans, too_many_games};
use crate::games::gomoku::Point;

const MOST_HEADING_LINES: usize = 12;
/// No game has more moves on one line, so no more are looked at to tell what the line is.
const MOST_WORDS: usize = 4_000;
/// A line with fewer moves is a row of a table, and never a game of its own.
const SHORTEST_OPENING: usize = 3;
/// A line as long as this may have been broken only because it was full.
const FULL_LINE: usize = 30;
/// How many lines away from every stone a move is no longer a likely continuation.
const FAR: u8 = 4;

/// One game's lines.
#[derive(Default)]
pub(super) struct Layout<'a> {
    /// The lines of words above the moves, as they were written.
    pub heading: Vec<&'a str>,
    /// The lines of moves, folded, with their numbers.
    pub moves: Vec<(usize, String)>,
    pub footing: Vec<&'a str>,
    /// What the lines that start with `#` say.
    pub remarks: Vec<&'a str>,
}

impl<'a> Layout<'a> {
    pub fn of(text: &'a str, first_line: usize) -> Layout<'a> {
        let mut layout = Layout::default();
        let mut lines = Vec::new();
        for (number, line) in numbered_lines(text, first_line).take(MOST_GAMES) {
            match remark(line) {
                Some(remark) => layout.remarks.push(remark),
                None => lines.push((number, line, folded(line))),
            }
        }
        // Above a first move that has its number, even what looks like a point is no move.
        let numbered = lines.iter().position(|(_, _, line)| starts_at_one(line));
        let is_heading = |(index, (_, _, line)): (usize, &(usize, &str, String))| {
            let is_date = words(line).all(|word| matches!(word.token, Token::Number(..))) && words(line).count() != 1;
            is_date || is_ruling(line) || (is_prose(line) && (Some(index) < numbered || !has_points(line)))
        };
        let above = lines.iter().enumerate().take(MOST_HEADING_LINES).take_while(|&line| is_heading(line)).count();
        layout.heading = lines.drain(..above).map(|(_, line, _)| line).filter(|line| !is_ruling(line)).collect();
        if let Some((_, line, moves)) = lines.first_mut()
            && let Some((label, rest)) = line.split_once([':', '：'])
            && !is_link(moves)
            && is_label(&fold_typed(label), &fold_typed(rest))
        {
            layout.heading.push(label);
            *moves = fold_typed(rest);
        }
        let is_footing =
            |(_, _, line): &&(usize, &str, String)| is_ruling(line) || (is_prose(line) && !has_points(line));
        let below = lines.iter().skip(1).rev().take_while(is_footing).count();
        let footing = lines.drain(lines.len() - below..).map(|(_, line, _)| line);
        layout.footing = footing.filter(|line| !is_ruling(line)).collect();
        layout.moves = lines.into_iter().map(|(number, _, line)| (number, line)).collect();
        layout
    }

    /// The players that head the two columns of a table of pairs.
    pub fn names(&self) -> Option<[&'a str; 2]> {
        let is_pair = |line: &str| starts_at_one(line) && words(line).filter(|word| word.is_move()).count() == 2;
        let heading = self.heading.last().filter(|_| self.moves.first().is_some_and(|(_, line)| is_pair(line)))?;
        let columns =
            heading.split('\t').flat_map(|part| part.split("  ")).map(str::trim).filter(|name| !name.is_empty());
        let names: [&str; 2] = columns.collect::<Vec<_>>().try_into().ok()?;
        let is_colour =
            |name: &&str| ["black", "white", "黒", "黑", "白", "黑方", "白方"].contains(&&*fold_typed(name));
        Some(names).filter(|names| !names.iter().any(is_colour))
    }

    /// Whether its lines are short enough to be openings, though they are read as one game.
    pub fn may_be_several(&self) -> bool {
        let Some((_, earlier)) = self.moves.split_last().filter(|(_, earlier)| !earlier.is_empty()) else {
            return false;
        };
        earlier
            .iter()
            .all(|(_, line)| line.len() < FULL_LINE && points(line).len() >= SHORTEST_OPENING && !is_numbered(line))
    }
}

/// The games of a file. A new one starts where the numbers start again, and with each line where
/// the lines cannot well be one game.
pub(in crate::formats) fn split(text: &str) -> Result<Vec<Span>, Error> {
    struct Line {
        end: usize,
        length: usize,
        points: Vec<Point>,
    }

    let (mut lines, mut restarts) = (Vec::<Line>::new(), vec![0]);
    let (mut has_numbers, mut are_links) = (false, true);
    for (count, (_, written)) in numbered_lines(text, 1).enumerate() {
        if count == MOST_GAMES {
            return Err(too_many_games());
        }
        let line = folded(written);
        let points = points(&line);
        if points.is_empty() || remark(written).is_some() || (is_prose(&line) && !is_numbered(&line)) {
            continue;
        }
        if let Some(last) = lines.last().filter(|_| has_numbers && starts_at_one(&line)) {
            restarts.push(last.end);
        }
        has_numbers |= is_numbered(&line);
        are_links &= is_link(&fold_typed(written));
        lines.push(Line { end: offset_in(text, written) + written.len(), length: line.len(), points });
    }
    let Some((last, earlier)) = lines.split_last().filter(|_| !has_numbers) else {
        return spans(text, restarts);
    };

    let first_points = || earlier.iter().map(|line| line.points[0]);
    let start_alike = first_points().all(|point| point == last.points[0]);
    let longest = lines.iter().map(|line| line.points.len()).max().unwrap_or_default();
    let are_openings = earlier.iter().all(|line| line.points.len() >= SHORTEST_OPENING);
    let are_full = earlier.iter().all(|line| line.length >= FULL_LINE);
    let (mut played, mut repeats, mut jumps) = (BTreeSet::<Point>::new(), 0, false);
    for line in &lines {
        let distance = |to: &Point| to.distance(line.points[0]);
        jumps |= played.iter().map(distance).min().is_some_and(|nearest| nearest >= FAR);
        repeats += line.points.iter().filter(|point| played.contains(point)).count();
        played.extend(&line.points);
    }
    // One point twice in a long game is a slip, and is reported as that.
    let cannot_be_one = if are_full { repeats > 1 } else { repeats > 0 || jumps };
    if are_links || (start_alike && longest >= SHORTEST_OPENING) || (are_openings && cannot_be_one) {
        spans(text, [0].into_iter().chain(earlier.iter().map(|line| line.end)))
    } else {
        spans(text, [0])
    }
}

/// A line in the form that is read. Of a link to Gomocalc or PlayOK, that is its moves.
pub(in crate::formats) fn folded(line: &str) -> String {
    let line = fold_typed(line);
    let moves = ["#/", "?g=gm+", "?g=gm%2b", "?g=gm%20"].into_iter().find_map(|mark| Some(line.split_once(mark)?.1));
    match moves.and_then(|moves| moves.split(['#', '&', '?']).next()) {
        Some(moves) if is_link(&line) => moves.replace("%20", " ").replace("%2c", " ").replace("%2b", " "),
        _ => line,
    }
}

/// What a line says after its `#`, unless it is the end of a link such as `#/h8h9`.
fn remark(line: &str) -> Option<&str> {
    line.strip_prefix(['#', '＃']).filter(|remark| !remark.starts_with('/'))
}

/// Whether a folded line is one web address.
pub(super) fn is_link(line: &str) -> bool {
    let is_address = ["://", "www.", ".com/"].iter().any(|mark| line.contains(mark)) || line.starts_with("#/");
    is_address && !line.contains(char::is_whitespace)
}

fn points(line: &str) -> Vec<Point> {
    words(line).take(MOST_WORDS).filter_map(|word| word.point()).collect()
}

fn has_points(line: &str) -> bool {
    words(line).any(|word| word.point().is_some() || word.text.starts_with("keep:"))
}

/// Whether a line has a word that is too long to be a damaged move.
fn is_prose(line: &str) -> bool {
    let weight = |c: char| if c.is_ascii() { 1 } else { 2 };
    let is_long = |word: &str| word.chars().filter(|c| c.is_alphabetic()).map(weight).sum::<usize>() >= 3;
    words(line).take(MOST_WORDS).any(|word| word.token == Token::Unknown && is_long(word.text))
}

/// Whether it is a line drawn above or below a table. Two dashes are a pass.
fn is_ruling(line: &str) -> bool {
    line.contains("---") && line.chars().all(|c| "-=+|: ".contains(c)) || line.starts_with("===")
}

/// Whether the words before a colon name the moves after it, as in `Moves: h8 h9`.
fn is_label(label: &str, rest: &str) -> bool {
    is_prose(label) && !has_points(label) && words(rest).take(2).any(|word| word.is_move()) && !is_prose(rest)
}

fn is_numbered(line: &str) -> bool {
    let mut words = words(line);
    words.next().is_some_and(|word| matches!(word.token, Token::Number(..)))
        && words.next().is_some_and(|word| word.is_move())
}

pub(in crate::formats) fn starts_at_one(line: &str) -> bool {
    is_numbered(line) && words(line).next().is_some_and(|word| word.token == Token::Number(1, false))
}
