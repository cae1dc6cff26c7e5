//! Lists of moves, as people paste them.

use super::import::{Import, Stated};
use super::{Opened, Reader, Refusal, at_line, malformed, numbered_lines, unknown_format};
use crate::games::Gomoku;
use crate::games::gomoku::Color;
use crate::record::Reason;
use crate::text::{fold_typed, quoted};
use crate::{Error, Game, Options, Record, Text, text};

const SWAP2_MOVES: [&str; 3] = ["take-black", "take-white", "place-two"];
const RESULTS: [(&str, Option<Color>); 6] = [
    ("1-0", Some(Color::Black)),
    ("0-1", Some(Color::White)),
    ("1:0", Some(Color::Black)),
    ("0:1", Some(Color::White)),
    ("1/2-1/2", None),
    ("½-½", None),
];

pub(super) fn write(record: &Record, notes: &mut Vec<Text>) -> String {
    if !(record.options.list("black").is_empty() && record.options.list("white").is_empty()) {
        notes.push(text!("set-up stones are left out", "置き石は含まれません", "预置棋子未写入"));
    }
    record.moves.join(" ") + "\n"
}

pub(super) fn read(reader: &Reader<'_>, text: &str) -> Result<Opened, Refusal> {
    let text = fold_typed(text);
    let gomoku = Gomoku::info().id;
    let usual = || Some(reader.catalog.get(gomoku).ok().or(reader.catalog.entries().first())?.info().id);
    match reader.game.as_deref().or_else(usual).filter(|game| fold_typed(game) != gomoku) {
        Some(game) => {
            let mut import = Import::start(reader, game, reader.options.clone())?;
            let outcome = play_ids(&mut import, &text);
            import.finish(outcome)
        }
        None => {
            let mut states = Options::new();
            if text.contains("pass") || text.contains("--") {
                states.set("passing", true);
            }
            if SWAP2_MOVES.iter().any(|id| text.contains(id)) {
                states.set("opening", "swap2");
            }
            let mut import = Import::gomoku(reader, states, &Options::new())?;
            let outcome = play_points(&mut import, &text);
            match import.game.ply() {
                0 if !outcome.as_ref().is_err_and(|error| error.kind() == crate::ErrorKind::IllegalMove) => {
                    Err(unknown_format().into())
                }
                _ => import.finish(outcome),
            }
        }
    }
}

fn move_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    numbered_lines(text).filter(|(_, line)| !line.starts_with('#'))
}

/// Plays the moves of any game, where a number is a move unless a full stop follows it.
fn play_ids(import: &mut Import<'_>, text: &str) -> Result<(), Error> {
    for (number, line) in move_lines(text) {
        for word in line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';')) {
            let numbered = word.split_once('.').filter(|(number, _)| number.parse::<usize>().is_ok());
            let word = numbered.map_or(word, |(_, word)| word);
            if !word.is_empty() && import.game.make(word).is_err() {
                let id = import.game.position().interpret(word).unwrap_or_else(|_| word.to_owned());
                import.play(&id).map_err(|error| at_line(error, number))?;
            }
        }
    }
    Ok(())
}

fn play_points(import: &mut Import<'_>, text: &str) -> Result<(), Error> {
    let (mut stated, mut awaited) = (None, None);
    for (number, mut line) in move_lines(text) {
        while let Some((token, rest)) = next_token(line) {
            let ply = import.game.ply();
            let word = &line[..line.len() - rest.len()];
            let played = match token {
                _ if stated.is_some() => Err(not_a_move(word).at_step(ply + 1)),
                Token::Move(id) => {
                    awaited = None;
                    import.play(&id)
                }
                // Checking the count is what tells a move number from a move that has lost its letter.
                Token::Number(count, dots) if counts(count, dots, ply) && awaited.is_none() => {
                    awaited = Some(number);
                    Ok(())
                }
                Token::Number(count, _) => Err(misnumbered(count).at_step(ply + 1)),
                Token::Result(winner) => {
                    stated = Some(Stated { winner, reason: Reason::Agreement });
                    Ok(())
                }
                Token::Unknown => Err(not_a_move(word).at_step(ply + 1)),
            };
            played.map_err(|error| at_line(error, number))?;
            line = rest;
        }
    }
    if let Some(line) = awaited {
        let cut = text!("the list is cut short after a move number", "手数のあとで切れています", "列表在步数之后中断");
        return Err(at_line(malformed(cut).at_step(import.game.ply() + 1), line));
    }
    import.end_line(stated)
}

/// Whether `count` numbers the move after `ply`, singly or in pairs as in chess.
fn counts(count: usize, ellipsis: bool, ply: usize) -> bool {
    count == ply + 1 || (count == ply / 2 + 1 && (ellipsis || ply.is_multiple_of(2)))
}

enum Token {
    Move(String),
    /// A number, and whether an ellipsis follows it.
    Number(usize, bool),
    Result(Option<Color>),
    Unknown,
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;.:|/>()[]\"'`*…→。·“”‘’–—".contains(c)
}

fn next_token(line: &str) -> Option<(Token, &str)> {
    let mut line = line.trim_start_matches(is_separator);
    while let Some(rest) = line.strip_prefix('-').filter(|rest| !rest.starts_with('-')) {
        line = rest.trim_start_matches(is_separator);
    }
    let first = line.chars().next()?;
    let words = SWAP2_MOVES.into_iter().map(|id| (id, id)).chain([("pass", "pass"), ("--", "pass")]);
    for (word, id) in words {
        if let Some(rest) = line.strip_prefix(word) {
            return Some((Token::Move(id.to_owned()), rest));
        }
    }
    for (word, winner) in RESULTS {
        if let Some(rest) = line.strip_prefix(word) {
            return Some((Token::Result(winner), rest));
        }
    }
    let digits = if first.is_ascii_lowercase() { &line[1..] } else { line };
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    Some(match digits[..digits.len() - rest.len()].parse::<usize>() {
        Ok(row) if first.is_ascii_lowercase() => (Token::Move(format!("{first}{row}")), rest),
        Ok(count) => (Token::Number(count, rest.starts_with("..") || rest.starts_with('…')), rest),
        Err(_) => (Token::Unknown, line.trim_start_matches(|c| !is_separator(c))),
    })
}

fn not_a_move(word: &str) -> Error {
    let word = quoted(word.trim_start_matches(is_separator));
    malformed(text!("{word} is not a move here", "{word}はここでは手として読めません", "{word}在此不是着法"))
}

fn misnumbered(count: usize) -> Error {
    malformed(text!(
        "{count} is neither a move nor this move's number; a move may be missing",
        "{count}は手でも、この手の番号でもありません。手が抜けているかもしれません",
        "{count}既不是着法也不是这一步的序号，可能漏了一步"
    ))
}
