//! The records of the Chinese computer games competitions:
//! `{[C5][first][second][result][date and place][event];B(H,8);W(I,9)}`.

use super::import::{Import, Stated, likely_renju, off_board};
use super::{Opened, Reader, Refusal, Span, at_line, cut_short, line_end, malformed, spans};
use crate::base::{Error, ErrorKind, fold_typed, quoted};
use crate::games::gomoku::Color;
use crate::record::Reason;
use crate::rules::Options;
use crate::tr;

const FIRST_TAG: usize = 4;
const TAGS: [&str; 2] = ["date", "event"];

/// What the competitions prescribe, if the bytes are one of their records.
pub(super) fn encoding(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    detect(&super::sgf::outline(bytes)).then_some(encoding_rs::GBK)
}

/// JSON never has a bracket straight after a brace. Lines that start with `#` may come first.
pub(super) fn detect(text: &str) -> bool {
    let start =
        text.find('{').filter(|&at| text[..at].lines().all(|line| line.trim().is_empty() || line.starts_with('#')));
    start.is_some_and(|at| starts_record(&text[at..]))
}

fn starts_record(text: &str) -> bool {
    text[1..].trim_start().starts_with('[')
}

pub(super) fn split(text: &str) -> Result<Vec<Span>, Error> {
    spans(text, text.match_indices('{').map(|(at, _)| at).filter(|&at| starts_record(&text[at..])))
}

pub(super) fn read(reader: &Reader<'_>, text: &str, first_line: usize) -> Result<Opened, Refusal> {
    let header_end = first_move(text).or_else(|| text.rfind(['}', ']'])).unwrap_or(text.len());
    let fields = text[..header_end].split('[').skip(1).map(|field| field.split(']').next().unwrap_or_default().trim());
    let fields: Vec<&str> = fields.take(FIRST_TAG + TAGS.len()).collect();
    let field = |index: usize| fields.get(index).copied().unwrap_or_default();
    if fold_typed(field(0)) != "c5" {
        let kind = quoted(field(0));
        let message = tr!("this competition record is of the game {kind}, not gomoku (C5)", kind);
        return Err(Error::new(ErrorKind::UnknownGame, message).into());
    }
    let stated = stated_result(field(3));
    likely_renju(|hints| {
        let mut import = Import::gomoku(reader, Options::new(), hints)?;
        import.name(Color::Black, field(1));
        import.name(Color::White, field(2));
        for (index, tag) in TAGS.into_iter().enumerate() {
            import.tag(tag, field(FIRST_TAG + index));
        }
        if stated.is_none() && !field(3).is_empty() {
            let result = quoted(field(3));
            import.notes.push(tr!("the result {result} is not one that Teban knows", result));
        }
        let mut rest = &text[header_end..];
        let outcome = play(&mut import, &mut rest).and_then(|()| import.end_line(stated));
        let line = || first_line + text[..text.len() - rest.len()].matches(line_end(text)).count();
        import.finish(outcome.map_err(|error| at_line(error, line())))
    })
}

/// Where the moves begin: at the semicolon after the last field, or failing that at a `B(`.
fn first_move(text: &str) -> Option<usize> {
    let follows_a_field = |&at: &usize| text[..at].trim_end().ends_with(']');
    let semicolon = text.match_indices([';', '；']).map(|(at, _)| at).find(follows_a_field);
    let is_move = |&at: &usize| split_move(&text[at..]).is_some();
    let stone = text.match_indices(['B', 'W']).map(|(at, _)| at).find(is_move);
    semicolon.into_iter().chain(stone).min()
}

/// Leaves `rest` at the move that failed.
fn play(import: &mut Import, rest: &mut &str) -> Result<(), Error> {
    loop {
        *rest = rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, ';' | '；' | ']'));
        let step = import.game.ply() + 1;
        if let Some(after) = rest.strip_prefix('}') {
            // Moves after the brace mean that it closed the record too soon.
            return if first_move(after).is_some() { Err(not_a_move(rest).at_step(step)) } else { Ok(()) };
        } else if let Some((color, point, after)) = split_move(rest) {
            let id = fold_typed(point).replace([',', ' '], "");
            if !id.starts_with(|c: char| c.is_ascii_lowercase()) || id == "pass" {
                return Err(off_board(point).at_step(step));
            }
            import.play_as(color, &id)?;
            *rest = after;
        } else if let Some((mark, after)) = rest.strip_prefix("MARK[").and_then(|rest| rest.split_once(']')) {
            import.comment(&format!("MARK[{mark}]"));
            *rest = after;
        } else {
            return Err(if rest.contains('}') { not_a_move(rest) } else { cut_short() }.at_step(step));
        }
    }
}

/// The colour and the point of a `B(H,8)` at the start of `text`, and what follows it.
fn split_move(text: &str) -> Option<(Color, &str, &str)> {
    const LONGEST_POINT: usize = 8;
    let color = match text.chars().next()? {
        'B' | 'b' => Color::Black,
        'W' | 'w' => Color::White,
        _ => return None,
    };
    let inside = text[1..].trim_start_matches(' ').strip_prefix(['(', '（'])?;
    let (end, bracket) = inside.char_indices().take(LONGEST_POINT).find(|(_, c)| matches!(c, ')' | '）'))?;
    Some((color, &inside[..end], &inside[end + bracket.len_utf8()..]))
        .filter(|(_, point, _)| point.contains([',', '，']))
}

fn stated_result(result: &str) -> Option<Stated> {
    let winner = match result {
        "先手胜" | "先手勝" | "黑胜" | "黑方胜" => Some(Color::Black),
        "后手胜" | "後手勝" | "白胜" | "白方胜" => Some(Color::White),
        "和棋" | "平局" | "和局" => None,
        _ => return None,
    };
    Some(Stated { winner, reason: Reason::Agreement })
}

fn not_a_move(rest: &str) -> Error {
    let word = quoted(rest.split(';').next().unwrap_or_default());
    malformed(tr!("{word} is not a move of the form B(H,8)", word))
}
