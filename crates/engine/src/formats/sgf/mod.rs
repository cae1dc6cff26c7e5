//! Smart Game Format, as gomoku and renju programs write it.
//!
//! The parser is our own because a refusal must name its line, and a long game must not recurse.

mod go;
mod header;
mod lexer;
mod markup;
mod split;
mod write;

pub(super) use split::{outline, split, start, with_brackets_apart};
pub(super) use write::write;

use header::Header;
use lexer::{Lexer, Token};
use markup::Markup;

use super::import::{Import, off_board};
use super::{Opened, Reader, Refusal, at_line, line_end, malformed};
use crate::base::{Error, quoted};
use crate::games::gomoku::{Color, Point, Stage};
use crate::record::too_deep;
use crate::rules::Options;
use crate::tr;

/// Far more than the moves that the largest board holds, each in a variation of its own.
const DEEPEST: usize = 10_000;
/// Our private property for a move that places no stone: a choice or an offer in an opening.
const CHOICE: &str = "TEBAN";
/// Our private properties for the options and the tags that SGF has none for, each as `key=value`.
const OPTION: &str = "TEBANOPTION";
const TAG: &str = "TEBANTAG";

pub(super) fn read(reader: &Reader<'_>, text: &str, first_line: usize) -> Result<Opened, Refusal> {
    let place =
        |error, lexer: &Lexer<'_>| at_line(error, first_line + text[..lexer.offset()].matches(line_end(text)).count());
    let mut lexer = Lexer::new(text);
    let header = Header::read(reader, &mut lexer).map_err(|error| place(error, &lexer))?;
    let mut import = Import::gomoku(reader, header.options.clone(), &Options::new())?;
    import.is_book = header.has_variations;
    header.describe(&mut import);
    let mut lexer = Lexer::new(text);
    let outcome = play(&mut import, &header, &mut lexer).map_err(|error| place(error, &lexer));
    if outcome.is_err() && import.game.tags().keys().all(|key| !key.starts_with("name")) {
        header.name_players(&mut import);
    }
    go::check(reader, &header, import.finish(outcome))
}

fn play(import: &mut Import, header: &Header<'_>, lexer: &mut Lexer<'_>) -> Result<(), Error> {
    let (mut on_main_line, mut in_node, mut past_set_up) = (true, false, false);
    let mut markup = Markup::default();
    while let Some(token) = lexer.next() {
        if !matches!(token, Token::Property(..)) {
            markup.end_node(import);
        }
        match token {
            Token::Open if import.depth() == DEEPEST => return Err(too_deep()),
            Token::Open => {
                // Some programs leave out the semicolon of the first node.
                in_node = import.depth() == 0;
                past_set_up |= !in_node;
                import.open_branch()?;
            }
            Token::Close => {
                if std::mem::take(&mut on_main_line) {
                    header.name_players(import);
                }
                import.close_branch(header.result)?;
                in_node = false;
                if import.depth() == 0 {
                    import.notes.extend(markup.note());
                    return check_after_game(import, lexer.rest());
                }
            }
            Token::Node => in_node = true,
            Token::Property(name, _) if !in_node => return Err(stray(&name)),
            Token::Property(name, value) => {
                past_set_up |= is_move(&name);
                match &*name {
                    "B" => play_point(import, Color::Black, value)?,
                    "W" | "QSLW" => play_point(import, Color::White, value)?,
                    "QPR" => value.split(',').try_for_each(|point| play_point(import, import.to_move(), point))?,
                    CHOICE => import.play(value.trim())?,
                    name if is_set_up(name) && past_set_up => return Err(late_set_up().at_step(import.game.ply() + 1)),
                    name if is_set_up(name) || header.has_used(name, value) => {}
                    name => markup.add(import, name, value)?,
                }
            }
            Token::Stray(word) => return Err(stray(word).at_step(import.game.ply() + 1)),
            Token::Unclosed(value) => return Err(unclosed(value).at_step(import.game.ply() + 1)),
            Token::Cut => break,
        }
    }
    let cut = tr!("the file is cut short: a bracket is never closed");
    Err(malformed(cut))
}

/// Anything may follow a game but moves, which mean that a bracket closed it too soon.
fn check_after_game(import: &mut Import, rest: &str) -> Result<(), Error> {
    let (rest, mut has_sgf) = (rest.trim(), false);
    for token in Lexer::new(rest) {
        match token {
            Token::Property(name, _) if is_move(&name) || is_set_up(&name) => return Err(stray(rest)),
            Token::Unclosed(_) => return Err(stray(rest)),
            Token::Cut if rest.contains('[') => return Err(stray(rest)),
            Token::Property(..) | Token::Open | Token::Close => has_sgf = true,
            Token::Node | Token::Stray(_) | Token::Cut => {}
        }
    }
    if has_sgf {
        let rest = quoted(rest);
        import.notes.push(tr!("{rest} stands after the end of the game, and is not read", rest));
    }
    Ok(())
}

/// Gomoku Quest keeps the opening's moves in `QPR` and `QSLW`.
fn is_move(name: &str) -> bool {
    matches!(name, "B" | "W" | "QPR" | "QSLW" | CHOICE)
}

fn is_set_up(name: &str) -> bool {
    matches!(name, "AB" | "AW" | "AE")
}

fn play_point(import: &mut Import, color: Color, value: &str) -> Result<(), Error> {
    let is_keeping = import.is_at_a_position() && import.board().is_some_and(|board| board.stage() == Stage::Keeping);
    let id = match point(import, value) {
        Some(point) if is_keeping => format!("keep:{point}"),
        Some(point) => point.to_string(),
        None if is_pass(value) => "pass".to_owned(),
        None => return Err(off_board(value).at_step(import.game.ply() + 1)),
    };
    import.play_as(color, &id)
}

/// Whether a value is a pass, given that it is no point on the board.
fn is_pass(value: &str) -> bool {
    ["", "tt", "pass"].iter().any(|pass| value.trim().eq_ignore_ascii_case(pass))
}

/// A column and a row, from 0 at the top left.
fn coordinates(value: &str) -> Option<(i64, i64)> {
    let line = |letter: u8| letter.is_ascii_alphabetic().then(|| i64::from(letter.to_ascii_lowercase() - b'a'));
    let [column, row] = value.trim().as_bytes().try_into().ok()?;
    line(column).zip(line(row))
}

/// The columns and rows of a point, or of the rectangle between two.
fn rectangle(value: &str) -> Option<impl Iterator<Item = (i64, i64)> + use<>> {
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let (first, last) = coordinates(first).zip(coordinates(last))?;
    let between = |a: i64, b: i64| a.min(b)..=a.max(b);
    Some(between(first.0, last.0).flat_map(move |column| between(first.1, last.1).map(move |row| (column, row))))
}

fn point(import: &Import, value: &str) -> Option<Point> {
    coordinates(value).and_then(|(column, row)| import.point_from_top(column, row))
}

fn stray(word: &str) -> Error {
    let word = quoted(word);
    malformed(tr!("{word} is out of place in SGF", word))
}

fn unclosed(value: &str) -> Error {
    let value = quoted(value);
    malformed(tr!("{value} lacks its closing bracket, and runs into the next move", value))
}

fn late_set_up() -> Error {
    malformed(tr!("stones are added or removed after play has begun, which a game cannot hold"))
}
