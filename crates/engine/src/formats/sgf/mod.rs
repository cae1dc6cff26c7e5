//! Smart Game Format, as gomoku and renju programs write it.
//!
//! The parser is our own because a refusal must name its line, and a long game must not recurse.

mod header;
mod lexer;
mod write;

use std::ops::Range;

pub(super) use write::write;

use header::Header;
use lexer::{Lexer, Token};

use super::import::{Import, off_board};
use super::{Opened, Reader, Refusal, at_line, malformed, too_deep};
use crate::games::gomoku::{Color, Point};
use crate::matches::too_many_moves;
use crate::{Error, ErrorKind, Options, Record, text};

/// Far more than the moves that the largest board holds, each in a variation of its own.
const DEEPEST: usize = 10_000;
const MOST_GAMES: usize = 1_000_000;
/// Our private property for a move that places no stone: a choice in swap2.
const CHOICE: &str = "TEBAN";

/// Where one game of a collection is. It runs to the start of the next.
#[derive(Debug)]
pub(super) struct Span {
    bytes: Range<usize>,
    first_line: usize,
}

/// Where the first game starts. Anything may come before it, such as the head of a mail.
pub(super) fn start(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|&at| text[at + 1..].trim_start().starts_with(';'))
}

pub(super) fn split(text: &str) -> Result<Vec<Span>, Error> {
    let mut games = Vec::new();
    let (mut next, mut first_line, mut counted) = (start(text), 1, 0);
    while let Some(first) = next {
        first_line += lexer::line_ends(&text[counted..first]);
        counted = first;
        let (mut lexer, mut depth, mut moves) = (Lexer::new(&text[first..]), 0, 0);
        for token in lexer.by_ref() {
            match token {
                Token::Open => depth += 1,
                Token::Close => depth -= 1,
                Token::Property(name, _) => moves += usize::from(matches!(&*name, "B" | "W")),
                Token::Node | Token::Stray(_) | Token::Cut => {}
            }
            match depth {
                0 => break,
                DEEPEST => return Err(too_deep()),
                _ if moves > Record::MAX_MOVES => return Err(too_many_moves()),
                _ => {}
            }
        }
        if games.len() == MOST_GAMES {
            let message = text!(
                "a file holds at most 1,000,000 games",
                "1ファイルは1,000,000局までです",
                "一个文件最多1,000,000局"
            );
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let end = first + lexer.offset();
        next = start(&text[end..]).map(|at| end + at);
        games.push(Span { bytes: first..next.unwrap_or(text.len()), first_line });
    }
    Ok(games)
}

pub(super) fn read(reader: &Reader<'_>, text: &str, span: &Span) -> Result<Opened, Refusal> {
    let text = &text[span.bytes.clone()];
    let place = |error, lexer: &Lexer<'_>| at_line(error, span.first_line + lexer::line_ends(&text[..lexer.offset()]));
    let mut lexer = Lexer::new(text);
    let header = Header::read(reader, &mut lexer).map_err(|error| place(error, &lexer))?;
    let mut import = Import::gomoku(reader, header.options.clone(), &Options::new())?;
    header.describe(&mut import);
    let mut lexer = Lexer::new(text);
    let outcome = play(&mut import, &header, &mut lexer).map_err(|error| place(error, &lexer));
    if outcome.is_err() && import.game.tags().keys().all(|key| !key.starts_with("name")) {
        header.name_players(&mut import);
    }
    import.finish(outcome)
}

fn play(import: &mut Import<'_>, header: &Header<'_>, lexer: &mut Lexer<'_>) -> Result<(), Error> {
    // The ply at which each open variation began.
    let mut starts = Vec::new();
    let (mut on_main_line, mut in_node, mut past_set_up) = (true, false, false);
    // A comment is on the position after its node's move, though it may be written before it.
    let mut remarks: Vec<String> = Vec::new();
    while let Some(token) = lexer.next() {
        if !matches!(token, Token::Property(..)) {
            remarks.drain(..).for_each(|remark| import.game.add_comment(&remark));
        }
        match token {
            Token::Open => {
                import.check_no_foul()?;
                past_set_up |= !starts.is_empty();
                starts.push(import.game.ply());
                in_node = false;
            }
            Token::Close => {
                if std::mem::take(&mut on_main_line) {
                    header.name_players(import);
                }
                import.end_line(header.result)?;
                import.game.seek(starts.pop().unwrap_or_default());
                in_node = false;
                if starts.is_empty() {
                    // Words may follow a game, but moves there mean that a bracket closed it too soon.
                    let rest = lexer.rest();
                    return if rest.contains(['[', ')', '(']) { Err(stray(rest.trim())) } else { Ok(()) };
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
                    "C" | "N" | "GC" => remarks.push(lexer::unescape(value)),
                    "LB" => remarks.extend(label(import, value)),
                    "AB" | "AW" | "AE" if past_set_up => return Err(late_set_up().at_step(import.game.ply() + 1)),
                    _ => {}
                }
            }
            Token::Stray(word) => return Err(stray(word).at_step(import.game.ply() + 1)),
            Token::Cut => break,
        }
    }
    let cut = text!(
        "the file is cut short: a bracket is never closed",
        "ファイルが途中で切れています（括弧が閉じていません）",
        "文件不完整：括号没有闭合"
    );
    Err(malformed(cut))
}

/// Gomoku Quest keeps the opening's moves in `QPR` and `QSLW`.
fn is_move(name: &str) -> bool {
    matches!(name, "B" | "W" | "QPR" | "QSLW" | CHOICE)
}

fn play_point(import: &mut Import<'_>, color: Color, value: &str) -> Result<(), Error> {
    let id = match point(import, value) {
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

fn point(import: &Import<'_>, value: &str) -> Option<Point> {
    coordinates(value).and_then(|(column, row)| import.point_from_top(column, row))
}

/// A label on the board, as a line of comment.
fn label(import: &Import<'_>, value: &str) -> Option<String> {
    let (place, text) = value.split_once(':')?;
    Some(format!("{}: {}", point(import, place)?, lexer::unescape(text)))
}

fn stray(word: &str) -> Error {
    let word = crate::text::quoted(word);
    malformed(text!("{word} is out of place in SGF", "SGFのこの位置に{word}は置けません", "SGF中此处不应出现{word}"))
}

fn late_set_up() -> Error {
    malformed(text!(
        "stones are added or removed after play has begun, which a game cannot hold",
        "対局の途中で石が追加・削除されています。これは棋譜にできません",
        "对局开始后又增减了棋子，棋谱无法表示"
    ))
}
