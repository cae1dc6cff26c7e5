//! Piskvork's `.psq`, as it and GomocupJudge write it, and the older `.rec`.

use std::fmt::Write;

use super::import::{Import, Stated, not_square, off_board, rule_named};
use super::writing::{MainLine, ending_is_left_out, stone_of};
use super::{Format, Opened, Reader, Refusal, at_line, malformed, numbered_lines, one_line};
use crate::base::{Error, ErrorKind, Text, quoted};
use crate::games::gomoku::{Color, Point, Rule};
use crate::record::{Reason, Record};
use crate::rules::Options;
use crate::tr;

const MAGIC: &str = "piskvorky";
const OUT_OF_TIME: i64 = 15;
const UNKNOWN_END: i64 = -1;
/// The codes that follow the moves: a normal end, a time-out, unknown and an error.
const END_CODES: [i64; 4] = [0, OUT_OF_TIME, UNKNOWN_END, -2];
/// The most lines after the moves: two names, a code and a league.
const TRAILER_LINES: usize = 4;

pub(super) fn detect(text: &str) -> Option<Format> {
    if text.trim_start_matches('"').get(..MAGIC.len()).is_some_and(|start| start.eq_ignore_ascii_case(MAGIC)) {
        return Some(Format::Psq);
    }
    let is_stone = |(_, line)| matches!(classify(line), Line::Stone(..));
    numbered_lines(text, 1).take(3).any(is_stone).then_some(Format::Rec)
}

enum Line<'a> {
    /// A column, a row, and the time taken if it is given.
    Stone(i64, i64, Option<i64>),
    Code(i64),
    /// A result code and the league's name.
    League(i64, &'a str),
    Name(&'a str),
    Damaged,
}

fn classify(line: &str) -> Line<'_> {
    let mut fields = line.split([',', ';', '\t']).map(|field| field.trim().trim_matches('"'));
    let Ok(first) = fields.next().unwrap_or_default().parse() else {
        return Line::Name(line.trim_end_matches([',', ';']).trim_matches('"'));
    };
    let (second, third) = (fields.next(), fields.next().unwrap_or_default());
    let second = second.unwrap_or_default();
    match (second.parse(), third.parse().ok()) {
        _ if fields.any(|field| !field.is_empty()) => Line::Damaged,
        (Ok(row), time) if time.is_some() || third.is_empty() => Line::Stone(first, row, time),
        _ if !third.is_empty() => Line::Damaged,
        _ if second.is_empty() => Line::Code(first),
        _ if second.chars().count() > 2 => Line::League(first, second),
        _ => Line::Damaged,
    }
}

pub(super) fn read(reader: &Reader<'_>, text: &str, format: Format, file_name: &str) -> Result<Opened, Refusal> {
    let mut lines = numbered_lines(text, 1).filter(|(_, line)| !line.trim_matches([',', ';', '\u{1a}']).is_empty());
    let (mut states, mut hints, mut names) = (Options::new(), Options::new(), Vec::new());
    if format == Format::Psq {
        let (number, header) = lines.next().unwrap_or_default();
        states.set("size", board_size(header).map_err(|error| at_line(error, number))?);
    } else {
        for (number, line) in lines.by_ref().take(2) {
            if matches!(classify(line), Line::Stone(..)) {
                return Err(at_line(no_header(), number).into());
            }
            names.push(line);
        }
        hints.set("size", 20);
    }
    if let Some(Line::League(_, league)) = lines.clone().last().map(|(_, line)| classify(line))
        && let Some(rule) = rule_named(league)
    {
        hints.set("rule", rule);
    }
    let mut import = Import::gomoku(reader, states, &hints)?;
    let ends_whole = text.trim_end_matches([' ', '\t']).ends_with(['\n', '\r', '\u{1a}']);
    let outcome = play(&mut import, lines, format, ends_whole, &mut names);
    if format == Format::Rec {
        match second_moved_first(file_name) {
            Some(true) => names.reverse(),
            Some(false) => {}
            None => import
                .notes
                .push(tr!("assumed that the first name is Black's; a rec tells that only by its original file name")),
        }
    }
    for (color, name) in [Color::Black, Color::White].into_iter().zip(names) {
        import.name(color, name);
    }
    import.finish(outcome)
}

/// What the name of a tournament's `rec` says: it has four digits, four characters and two digits,
/// and the last is even where the second player moved first.
fn second_moved_first(file_name: &str) -> Option<bool> {
    let stem: Vec<char> = file_name.trim_end_matches(".gz").trim_end_matches(".rec").chars().collect();
    let fits = stem.len() == 10 && stem[..4].iter().chain(&stem[8..]).all(char::is_ascii_digit);
    Some(stem.last().filter(|_| fits)?.to_digit(10)? % 2 == 0)
}

fn board_size(header: &str) -> Result<i64, Error> {
    let header = header.to_ascii_lowercase();
    let size = header.split_once(MAGIC).and_then(|(_, rest)| rest.split([',', ';', '"']).next());
    let sides = size.and_then(|size| size.split_once('x'));
    match sides.map(|(width, height)| (width.trim().parse::<i64>(), height.trim().parse())) {
        Some((Ok(width), Ok(height))) if width == height => Ok(width),
        Some((Ok(width), Ok(height))) => Err(not_square(width, height)),
        _ => Err(malformed(tr!("the header gives no board size, as in \"Piskvorky 20x20\""))),
    }
}

fn play<'a>(
    import: &mut Import,
    lines: impl Iterator<Item = (usize, &'a str)>,
    format: Format,
    ends_whole: bool,
    names: &mut Vec<&'a str>,
) -> Result<(), Error> {
    let mut lines = lines.peekable();
    let origin = i64::from(format == Format::Psq);
    let (mut timed, mut first_time, mut any_time) = (false, None, false);
    while let Some(&(number, line)) = lines.peek() {
        let Line::Stone(column, row, time) = classify(line) else { break };
        lines.next();
        let step = import.game.ply() + 1;
        // Where the other moves have times, "12,1" at the very end may be what is left of "12,13,250".
        if timed && time.is_none() && !ends_whole && lines.peek().is_none() {
            return Err(at_line(damaged(line).at_step(step), number));
        }
        timed = time.is_some();
        first_time = first_time.or(time);
        any_time |= time > Some(0);
        let point = import.point_from_top(column.saturating_sub(origin), row.saturating_sub(origin));
        let played = point.ok_or_else(|| off_board(line).at_step(step));
        played.and_then(|point| import.play(&point.to_string())).map_err(|error| at_line(error, number))?;
        if import.is_at_a_position() {
            import.game.set_move_ms(time.and_then(|ms| ms.try_into().ok()).unwrap_or_default());
        }
    }

    let closing: Vec<(usize, &str)> = lines.take(TRAILER_LINES + 1).collect();
    let trailer = read_trailer(&closing, origin, ends_whole, names)
        .map_err(|(number, line)| at_line(damaged(line).at_step(import.game.ply() + 1), number))?;
    let stated = stated_result(import, &trailer, first_time, any_time);
    if format == Format::Psq && !import.is_over() && closing.is_empty() {
        import.notes.push(tr!("the file ends without its closing lines, and may be cut short"));
    }
    import.end_line(stated).map_err(|error| at_line(error, trailer.result.map_or(1, |(number, _)| number)))
}

/// What the lines after the moves say of the end.
#[derive(Default)]
struct Trailer {
    /// The number of the result's line, and its code.
    result: Option<(usize, i64)>,
    is_out_of_time: bool,
}

/// Reads the lines after the moves, and adds the names among them. It fails with the line that is damaged.
fn read_trailer<'a>(
    lines: &[(usize, &'a str)],
    origin: i64,
    ends_whole: bool,
    names: &mut Vec<&'a str>,
) -> Result<Trailer, (usize, &'a str)> {
    let mut trailer = Trailer::default();
    for (index, &(number, line)) in lines.iter().enumerate() {
        match classify(line) {
            // Moves go on, so the line that seemed to end them is a damaged move.
            Line::Stone(..) => return Err(lines[0]),
            // A number that breaks off straight after the moves may be the start of another.
            Line::Code(code) if lines.len() == 1 && !ends_whole && code >= origin => return Err((number, line)),
            Line::Code(code) if END_CODES.contains(&code) && (index > 0 || !line.ends_with(',')) => {
                trailer.is_out_of_time = code == OUT_OF_TIME;
            }
            Line::Code(_) if index > 0 => {}
            Line::League(code @ -1..=2, _) if index + 1 == lines.len() => trailer.result = Some((number, code)),
            Line::Name(name) if names.len() < 2 && !resembles_move(name) => names.push(name),
            _ => return Err((number, line)),
        }
    }
    Ok(trailer)
}

/// The code counts from the first move after the opening, and opening stones take no time. So it
/// names a colour only where there is no opening; otherwise the side to move is the loser.
fn stated_result(import: &Import, trailer: &Trailer, first_time: Option<i64>, any_time: bool) -> Option<Stated> {
    let unfinished = !import.is_over();
    let (no_opening, last_mover) = (first_time > Some(0), import.to_move().other());
    let stated = trailer.result.and_then(|(_, code)| match code {
        0 => Some(Stated { winner: None, reason: Reason::Agreement }),
        1 | 2 if no_opening || (unfinished && !any_time) => {
            Some(Stated { winner: Some(if code == 1 { Color::Black } else { Color::White }), reason: Reason::Forfeit })
        }
        1 | 2 if unfinished => Some(Stated { winner: Some(last_mover), reason: Reason::Forfeit }),
        _ => None,
    });
    match stated {
        Some(stated) if trailer.is_out_of_time => Some(Stated { reason: Reason::Time, ..stated }),
        None if trailer.is_out_of_time && unfinished => Some(Stated { winner: Some(last_mover), reason: Reason::Time }),
        stated => stated,
    }
}

/// Whether a line such as "x,5,120" is more likely a damaged move than a player's name.
fn resembles_move(line: &str) -> bool {
    line.split(',').skip(1).any(|field| field.trim().parse::<i64>().is_ok())
        || (line.starts_with(|c: char| c.is_ascii_digit()) && !line.contains(char::is_alphabetic))
        || line.split_whitespace().all(|field| field.parse::<f64>().is_ok_and(f64::is_finite))
}

pub(super) fn write(game: &MainLine, record: &Record, notes: &mut Vec<Text>) -> Result<String, Error> {
    let stones = |color| game.first.stones().filter(move |&(_, stone)| stone == color).map(|(point, _)| point);
    let (black, white): (Vec<Point>, Vec<Point>) = (stones(Color::Black).collect(), stones(Color::White).collect());
    let in_turn = black.len() == white.len() + usize::from(game.first.to_move() == Color::White);
    if !in_turn || record.moves.iter().any(|id| id == "pass") {
        let message = tr!("psq cannot hold a pass, or set-up stones that were not placed in turn; use sgf");
        return Err(Error::new(ErrorKind::BadOption, message));
    }
    let set_up = (0..black.len() + white.len()).map(|ply| [&black, &white][ply % 2][ply / 2]);
    let time = |ply: usize| record.times.get(ply).copied().unwrap_or_default();
    let played = record.moves.iter().enumerate().filter_map(|(ply, id)| Some((stone_of(id)?, time(ply))));
    let mut stones: Vec<(Point, u32)> = set_up.map(|point| (point, 0)).chain(played).collect();
    // A first stone that took no time means an opening, after which the result names no colour.
    if stones.iter().any(|&(_, ms)| ms > 0) && game.winner(record) == Some(Some(game.last.to_move())) {
        stones[0].1 = stones[0].1.max(1);
    }
    let size = game.first.size();
    let mut psq = format!("Piskvorky {size}x{size}, 11:11, 0\n");
    for (point, ms) in stones {
        let _ = writeln!(psq, "{},{},{ms}", point.column() + 1, size - point.row());
    }
    for color in [Color::Black, Color::White] {
        let name = game.name(record, color).map(|name| one_line(&name.replace([',', ';', '"'], " ")));
        let name = name.filter(|name| !resembles_move(name));
        let _ = writeln!(psq, "{}", name.unwrap_or_else(|| format!("homo-{}", color as u8 + 1)));
    }
    let code = match game.winner(record) {
        Some(winner) => winner.map_or(0, |color| color as i64 + 1),
        None => -1,
    };
    let league = match game.first.rule() {
        Rule::Freestyle => "Freestyle",
        Rule::Standard => "Standard",
        Rule::Renju => "Renju",
    };
    let is_out_of_time = record.result.as_ref().is_some_and(|result| result.reason == Reason::Time);
    if is_out_of_time && code == 0 {
        notes.push(ending_is_left_out());
    }
    let end = if is_out_of_time && code > 0 { OUT_OF_TIME } else { UNKNOWN_END };
    Ok(format!("{psq}{end}\n{code},{league}\n"))
}

fn no_header() -> Error {
    malformed(tr!(
        "x,y moves need a Piskvorky header (psq, counted from 1) or two names (rec, counted from 0) before them"
    ))
}

fn damaged(line: &str) -> Error {
    let line = quoted(line);
    malformed(tr!("{line} is not a whole move of the form x,y,time; the file is damaged or cut short", line))
}
