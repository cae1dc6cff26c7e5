//! Writing a gomoku record as SGF, with its variations and comments.

use std::collections::HashMap;
use std::fmt::Write;

use super::header::{OPTIONS, OTHER_TAGS, RULE_TAG, TAGS};
use super::lexer::ends_in_move;
use super::{CHOICE, OPTION, TAG, markup};
use crate::formats::import::rule_named;
use crate::formats::one_line;
use crate::formats::writing::{MainLine, stone_of};
use crate::games::gomoku::{Color, Opening, Point};
use crate::record::{Reason, Record};
use crate::rules::Options;

const MOVES_A_LINE: usize = 10;

pub(in crate::formats) fn write(game: &MainLine, record: &Record) -> String {
    let mut sgf = root(game, record);
    let comments: HashMap<_, _> =
        record.comments.iter().map(|comment| ((comment.at.line, comment.at.ply), &comment.text)).collect();
    let mut branches: HashMap<(usize, usize), Vec<usize>> = HashMap::new();
    for (variation, line) in record.variations.iter().zip(1..) {
        branches.entry((variation.from.line, variation.from.ply)).or_default().push(line);
    }
    let annotations: HashMap<_, _> = record.annotations.iter().map(|it| ((it.at.line, it.at.ply), &it.with)).collect();
    let describe = |place, taken: &str| {
        let comment = comments.get(&place).map(|text| format!("C[{}]", escape(text))).unwrap_or_default();
        comment + &annotations.get(&place).map(|it| markup::write(it, game.first.size(), taken)).unwrap_or_default()
    };
    sgf += &describe((0, 0), &sgf);
    sgf.push('\n');

    // What is left to write, last first: a variation with the colour to move, or a closing bracket.
    let mut waiting = vec![Some((0_usize, game.first.to_move()))];
    while let Some(task) = waiting.pop() {
        let Some((line, mut color)) = task else {
            sgf.push(')');
            continue;
        };
        let (first_ply, moves) = match line.checked_sub(1).map(|index| &record.variations[index]) {
            Some(variation) => (variation.from.ply, &variation.moves),
            None => (0, &record.moves),
        };
        sgf += if line == 0 { "" } else { "\n(" };
        waiting.push(None);
        for (id, ply) in moves.iter().map(Some).chain([None]).zip(first_ply..) {
            if let Some(others) = branches.get(&(line, ply)) {
                waiting.extend(others.iter().rev().map(|&other| Some((other, color))));
                waiting.push(None);
                // A line that was resigned here stays the main one by going on with an empty node.
                sgf += if id.is_some() { "\n(" } else { "\n(;" };
            } else if id.is_some() && ply > first_ply && ply.is_multiple_of(MOVES_A_LINE) {
                sgf.push('\n');
            }
            let Some(id) = id else { break };
            let point = stone_of(id).map(|point| point_letters(point, game));
            let _ = match point.or_else(|| (id == "pass").then(String::new)) {
                Some(point) => {
                    color = color.other();
                    write!(sgf, ";{}[{point}]", initial(color.other()))
                }
                None => write!(sgf, ";{CHOICE}[{id}]"),
            };
            sgf += &describe((line, ply + 1), "");
        }
    }
    sgf + "\n"
}

fn root(game: &MainLine, record: &Record) -> String {
    // A name from the game's source stays, for as long as it is true.
    let rule_id = record.options.text("rule").ok();
    let is_true =
        |name: &&String| rule_named(name).map_or(rule_id == Some("freestyle"), |named| Some(named) == rule_id);
    let rule = record
        .tags
        .get(RULE_TAG)
        .filter(is_true)
        .map_or_else(|| rule_name(&record.options), |name| escape(&one_line(name)));
    let mut root = format!("(;FF[4]GM[4]CA[UTF-8]AP[Teban]SZ[{}]RU[{rule}]", game.first.size());
    let names = [("PB", Color::Black), ("PW", Color::White)].map(|(name, color)| (name, game.name(record, color)));
    let tags = TAGS.map(|(name, tag)| (name, record.tags.get(tag).cloned()));
    for (name, value) in names.into_iter().chain(tags).chain([("RE", result(game, record))]) {
        if let Some(value) = value {
            let _ = write!(root, "{name}[{}]", escape(&one_line(&value)));
        }
    }
    root += &private(record);
    for color in [Color::Black, Color::White] {
        let stones = game.first.stones().filter(|&(_, stone)| stone == color);
        let points: String = stones.map(|(point, _)| format!("[{}]", point_letters(point, game))).collect();
        if !points.is_empty() {
            let _ = write!(root, "A{}{points}", initial(color));
        }
    }
    if game.first.stones().next().is_some() || game.first.to_move() == Color::White {
        let _ = write!(root, "PL[{}]", initial(game.first.to_move()));
    }
    root
}

/// The name of a renju tournament's opening, or else of the rule.
pub(super) fn rule_name(options: &Options) -> String {
    match (options.text("opening").ok().and_then(Opening::from_id), options.text("rule")) {
        (Some(opening), _) if opening.needs_renju() => opening.name().to_string(),
        (_, Ok("standard")) => "Standard".to_owned(),
        (_, Ok("renju")) => "Renju".to_owned(),
        _ => "Freestyle".to_owned(),
    }
}

/// The options and tags that SGF has no property for.
fn private(record: &Record) -> String {
    let has_passed =
        record.moves.iter().chain(record.variations.iter().flat_map(|line| &line.moves)).any(|id| id == "pass");
    let options = OPTIONS.into_iter().filter_map(|key| Some((key, record.options.get(key)?.to_string())));
    let options = options.filter(|(key, value)| !(value == "free" || (*key == "passing" && has_passed)));
    let tags = OTHER_TAGS.into_iter().filter_map(|key| Some((key, one_line(record.tags.get(key)?))));
    let mut properties = String::new();
    for (name, pairs) in [(OPTION, options.collect::<Vec<_>>()), (TAG, tags.collect())] {
        properties += if pairs.is_empty() { "" } else { name };
        properties.extend(pairs.iter().map(|(key, value)| format!("[{key}={}]", escape(value))));
    }
    properties
}

fn result(game: &MainLine, record: &Record) -> Option<String> {
    let how = match record.result.as_ref()?.reason {
        Reason::Resignation => "R",
        Reason::Time => "T",
        Reason::Forfeit => "F",
        _ => "",
    };
    Some(game.winner(record)?.map_or_else(|| "0".to_owned(), |color| format!("{}+{how}", initial(color))))
}

fn initial(color: Color) -> char {
    if color == Color::Black { 'B' } else { 'W' }
}

fn point_letters(point: Point, game: &MainLine) -> String {
    letters(point.column(), game.first.size() - 1 - point.row())
}

/// A column and a row, from 0 at the top left.
pub(super) fn letters(column: usize, row: usize) -> String {
    [column, row].into_iter().map(|line| char::from(b'a' + line as u8)).collect()
}

pub(super) fn escape(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() && c != '\n', " ").replace('\\', "\\\\").replace(']', "\\]");
    if ends_in_move(&text) { text.replace('[', "\\[") } else { text }
}
