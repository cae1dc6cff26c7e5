//! The words of a list of moves. Every line given here has been [folded](crate::fold_typed).

use crate::games::gomoku::{Color, Point};

const CHOICES: [&str; 3] = ["take-black", "take-white", "place-two"];
const RESULTS: [(&str, Option<Color>); 6] = [
    ("1-0", Some(Color::Black)),
    ("0-1", Some(Color::White)),
    ("1:0", Some(Color::Black)),
    ("0:1", Some(Color::White)),
    ("1/2-1/2", None),
    ("½-½", None),
];

#[derive(Clone, PartialEq, Eq)]
pub(in crate::formats) enum Token {
    /// The id of a point, which may be off the board.
    Stone(String),
    /// The id of any other move.
    Move(String),
    /// `--`: a pass, or on PlayOK a seat with nothing to do.
    Dashes,
    /// A number, and whether an ellipsis follows it.
    Number(usize, bool),
    Result(Option<Color>),
    Resigns,
    Unknown,
}

/// A token as it was written, with the punctuation before it.
pub(in crate::formats) struct Word<'a> {
    pub token: Token,
    pub gap: &'a str,
    pub text: &'a str,
}

impl Word<'_> {
    pub fn is_move(&self) -> bool {
        matches!(self.token, Token::Stone(_) | Token::Move(_) | Token::Dashes)
    }

    pub fn point(&self) -> Option<Point> {
        let Token::Stone(id) = &self.token else { return None };
        Point::from_id(id)
    }
}

pub(in crate::formats) fn words(mut line: &str) -> impl Iterator<Item = Word<'_>> {
    std::iter::from_fn(move || {
        let mut start = line.trim_start_matches(is_separator);
        while let Some(rest) = start.strip_prefix('-').filter(|rest| !rest.starts_with('-')) {
            start = rest.trim_start_matches(is_separator);
        }
        let (token, rest) = first_token(start)?;
        let word = Word { token, gap: &line[..line.len() - start.len()], text: &start[..start.len() - rest.len()] };
        line = rest;
        Some(word)
    })
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;.:|/>()[]\"'`*_+…→。·“”‘’–—".contains(c)
}

fn first_token(text: &str) -> Option<(Token, &str)> {
    if text.is_empty() {
        return None;
    }
    if let Some((id, rest)) = point(text) {
        return Some((Token::Stone(id), rest));
    }
    for id in CHOICES.into_iter().chain(["pass"]) {
        if let Some(rest) = text.strip_prefix(id) {
            return Some((Token::Move(id.to_owned()), rest));
        }
    }
    for prefix in ["offer:", "keep:"] {
        if let Some((id, rest)) = text.strip_prefix(prefix).and_then(point) {
            return Some((Token::Move(format!("{prefix}{id}")), rest));
        }
    }
    if let Some((count, rest)) = text.strip_prefix("offers:").and_then(number) {
        return Some((Token::Move(format!("offers:{count}")), rest));
    }
    if let Some(rest) = text.strip_prefix("--") {
        return Some((Token::Dashes, rest));
    }
    for (word, winner) in RESULTS {
        if let Some(rest) = text.strip_prefix(word) {
            return Some((Token::Result(winner), rest));
        }
    }
    if let Some((count, rest)) = number(text) {
        return Some((Token::Number(count, rest.starts_with("..") || rest.starts_with('…')), rest));
    }
    let (word, rest) = text.split_at(text.find(is_separator).unwrap_or(text.len()));
    Some((if matches!(word, "resign" | "resigns" | "resigned") { Token::Resigns } else { Token::Unknown }, rest))
}

fn point(text: &str) -> Option<(String, &str)> {
    let column = text.chars().next().filter(char::is_ascii_lowercase)?;
    let (row, rest) = number(&text[1..])?;
    Some((format!("{column}{row}"), rest))
}

fn number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}
