//! Finding the games of a file and the ends of their values, before any byte is decoded.
//!
//! In Shift_JIS, GBK and Big5 a character's second byte may be `]` or `\`. So after a byte that is
//! not ASCII, what follows a bracket tells whether it closes a value, whatever the encoding.

use super::DEEPEST;
use super::lexer::{Lexer, Token};
use crate::base::Error;
use crate::formats::{MOST_GAMES, Span, spans};
use crate::record::{Record, too_deep, too_many_moves};

/// Where the first game starts. Anything may come before it, such as the head of a mail.
pub(in crate::formats) fn start(text: &str) -> Option<usize> {
    let opens_game = |rest: &str| {
        rest.starts_with(';')
            || matches!(rest.as_bytes(), [b'A'..=b'Z', b'[', ..] | [b'A'..=b'Z', b'A'..=b'Z', b'[', ..])
    };
    text.match_indices('(').map(|(at, _)| at).find(|&at| opens_game(text[at + 1..].trim_start()))
}

pub(in crate::formats) fn split(text: &str) -> Result<Vec<Span>, Error> {
    let mut starts = Vec::new();
    let mut next = start(text);
    while let Some(first) = next.filter(|_| starts.len() <= MOST_GAMES) {
        let (mut lexer, mut depth, mut moves) = (Lexer::new(&text[first..]), 0, 0);
        for token in lexer.by_ref() {
            match token {
                Token::Open => depth += 1,
                Token::Close => depth -= 1,
                Token::Property(name, _) => moves += usize::from(matches!(&*name, "B" | "W")),
                Token::Node | Token::Stray(_) | Token::Unclosed(_) | Token::Cut => {}
            }
            match depth {
                0 => break,
                DEEPEST => return Err(too_deep()),
                _ if moves > Record::MAX_MOVES => return Err(too_many_moves()),
                _ => {}
            }
        }
        starts.push(first);
        let end = first + lexer.offset();
        next = start(&text[end..]).map(|at| end + at);
    }
    spans(text, starts)
}

/// The file with `?` for each byte that is, or may be, part of a character that is not ASCII.
pub(in crate::formats) fn outline(bytes: &[u8]) -> String {
    let is_hidden = |at: usize| match bytes[at.saturating_sub(1)..] {
        _ if !bytes[at].is_ascii() => true,
        [0x80..=0xff, b']', ..] => !closes(bytes, at),
        [0x80..=0xff, b'\\', b']', ..] => closes(bytes, at + 1),
        _ => false,
    };
    (0..bytes.len()).map(|at| if is_hidden(at) { '?' } else { char::from(bytes[at]) }).collect()
}

/// The game with a space before each closing bracket that a bad byte, or a wrong encoding, could swallow.
pub(in crate::formats) fn with_brackets_apart(game: &[u8]) -> Vec<u8> {
    let mut apart = Vec::with_capacity(game.len());
    for (at, &byte) in game.iter().enumerate() {
        if byte == b']' && matches!(game[..at], [.., 0x80..=0xff] | [.., 0x80..=0xff, b'\\']) && closes(game, at) {
            apart.push(b' ');
        }
        apart.push(byte);
    }
    apart
}

/// Whether the bracket at `at` is followed by more SGF, or by the end of the game, and not by words.
fn closes(bytes: &[u8], at: usize) -> bool {
    let rest = &bytes[at + 1..];
    let (marks, rest) =
        rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_whitespace() || b"();".contains(byte)).count());
    let (name, rest) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
    // Within a comment, the next bracket would be escaped, or close the comment.
    let next_bracket = rest.iter().position(|&byte| byte == b']');
    let is_escaped = |bracket: usize| matches!(rest[..bracket], [.., ..0x80, b'\\']);
    let may_be_escaped = bytes[at - 1] == b'\\';
    match rest.trim_ascii_start().first() {
        None => true,
        Some(b'[') if name.is_empty() => !may_be_escaped,
        Some(b'[') => !(may_be_escaped && next_bracket.is_some_and(is_escaped)),
        // Words may follow a game.
        _ => marks.contains(&b')') && (marks.contains(&b'\n') || next_bracket.is_none()),
    }
}
