//! SGF's tokens.

use std::borrow::Cow;

pub(super) enum Token<'a> {
    Open,
    Close,
    Node,
    /// A name in capitals with one of its values, still escaped.
    Property(Cow<'a, str>, &'a str),
    /// Something that SGF has no place for.
    Stray(&'a str),
    /// A value that has lost its bracket, and so ends with the move after it.
    Unclosed(&'a str),
    /// The file ends inside a property.
    Cut,
}

pub(super) struct Lexer<'a> {
    length: usize,
    rest: &'a str,
    /// The property that a further value would belong to.
    name: Option<Cow<'a, str>>,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Lexer<'a> {
        Lexer { length: text.len(), rest: text, name: None }
    }

    /// How many bytes have been read.
    pub fn offset(&self) -> usize {
        self.length - self.rest.len()
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn value(&mut self) -> Token<'a> {
        let mut escaped = false;
        let end = self.rest.bytes().position(|byte| {
            let closes = byte == b']' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        });
        let Some(mut end) = end else {
            self.take(self.rest.len());
            return Token::Cut;
        };
        if ends_in_move(&self.rest[1..end]) {
            return Token::Unclosed(self.take(end + 1));
        }
        // As in PB[Ann[2d]], from a program that escapes nothing.
        if self.rest[end + 1..].starts_with(']') && self.rest[1..end].contains('[') {
            end += 1;
        }
        let value = self.take(end + 1);
        self.name.clone().map_or(Token::Stray(value), |name| Token::Property(name, &value[1..end]))
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let trimmed = self.rest.trim_start();
        let first = trimmed.chars().next()?;
        self.rest = trimmed;
        if first == '[' {
            return Some(self.value());
        }
        self.name = None;
        if !first.is_ascii_alphabetic() {
            return Some(match self.take(first.len_utf8()) {
                "(" => Token::Open,
                ")" => Token::Close,
                ";" => Token::Node,
                other => Token::Stray(other),
            });
        }
        let name = self.take(self.rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
        self.rest = self.rest.trim_start();
        Some(match self.rest.chars().next() {
            Some('[') => {
                self.name = Some(capitals(name));
                self.value()
            }
            Some(_) => Token::Stray(name),
            None => Token::Cut,
        })
    }
}

/// Whether a value ends as `;B[hh` does.
pub(super) fn ends_in_move(value: &str) -> bool {
    let Some((before, point)) = value.rsplit_once('[') else {
        return false;
    };
    let is_point = matches!(point.len(), 0 | 2) && point.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_point && before.strip_suffix(['B', 'W']).is_some_and(|before| before.trim_end().ends_with(';'))
}

/// A property's name in today's form. Old files spell `AB` as `AddBlack`, and people type `ab`.
fn capitals(name: &str) -> Cow<'_, str> {
    // No name that matters is this long, and each value copies its name.
    const LONGEST: usize = 16;
    let is_small = |c: char| c.is_ascii_lowercase();
    if !name.contains(is_small) || name.len() > LONGEST {
        name.into()
    } else if name.len() <= 2 || name.chars().all(is_small) {
        name.to_ascii_uppercase().into()
    } else {
        name.replace(is_small, "").into()
    }
}

pub(super) fn unescape(value: &str) -> String {
    let value = value.replace("\r\n", "\n").replace('\r', "\n");
    let mut text = String::with_capacity(value.len());
    let mut characters = value.chars();
    while let Some(c) = characters.next() {
        match c {
            // An escaped line end is only where the writer wrapped the line.
            '\\' => text.extend(characters.next().filter(|&c| c != '\n')),
            _ => text.push(c),
        }
    }
    text
}
