//! Piskvork's `.psq`, as it and GomocupJudge write it, and the older `.rec`.

use std::fmt::Write;

use super::import::{Import, Stated, off_board, rule_named};
use super::{Format, MainLine, Opened, Reader, Refusal, at_line, malformed, numbered_lines, one_line};
use crate::games::gomoku::{Color, Point, Rule};
use crate::record::Reason;
use crate::text::quoted;
use crate::{Error, ErrorKind, Options, Record, Text, text};

const MAGIC: &str = "piskvorky";
/// The codes that follow the moves: a normal end, a time-out, unknown and an error.
const END_CODES: [i64; 4] = [0, 15, -1, -2];
/// The most lines after the moves: two names, a code and a league.
const TRAILER_LINES: usize = 4;

pub(super) fn detect(text: &str) -> Option<Format> {
    if text.trim_start_matches('"').get(..MAGIC.len()).is_some_and(|start| start.eq_ignore_ascii_case(MAGIC)) {
        return Some(Format::Psq);
    }
    let is_stone = |(_, line)| matches!(classify(line), Line::Stone(..));
    numbered_lines(text).take(3).any(is_stone).then_some(Format::Rec)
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

pub(super) fn read(reader: &Reader<'_>, text: &str, format: Format) -> Result<Opened, Refusal> {
    let mut lines = numbered_lines(text).filter(|(_, line)| !line.trim_matches([',', ';', '\u{1a}']).is_empty());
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
    let origin = i64::from(format == Format::Psq);
    let outcome = play(&mut import, lines, origin, text.ends_with(['\n', '\r']), &mut names);
    for (color, name) in [Color::Black, Color::White].into_iter().zip(names) {
        import.name(color, name);
    }
    import.finish(outcome)
}

fn board_size(header: &str) -> Result<i64, Error> {
    let header = header.to_ascii_lowercase();
    let size = header.split_once(MAGIC).and_then(|(_, rest)| rest.split([',', ';', '"']).next());
    let sides = size.and_then(|size| size.split_once('x'));
    match sides.map(|(width, height)| (width.trim().parse::<i64>(), height.trim().parse())) {
        Some((Ok(width), Ok(height))) if width == height => Ok(width),
        Some((Ok(width), Ok(height))) => Err(not_square(width, height)),
        _ => Err(malformed(text!(
            "the header gives no board size, as in \"Piskvorky 20x20\"",
            "見出しに「Piskvorky 20x20」のような盤の大きさがありません",
            "文件头没有“Piskvorky 20x20”这样的棋盘大小"
        ))),
    }
}

fn play<'a>(
    import: &mut Import<'_>,
    lines: impl Iterator<Item = (usize, &'a str)>,
    origin: i64,
    ends_whole: bool,
    names: &mut Vec<&'a str>,
) -> Result<(), Error> {
    let mut lines = lines.peekable();
    let (mut timed, mut first_time, mut any_time) = (false, None, false);
    while let Some(&(number, line)) = lines.peek() {
        let Line::Stone(column, row, time) = classify(line) else { break };
        lines.next();
        let step = import.game.ply() + 1;
        // Where the other moves have times, "12,1" at the very end may be what is left of "12,13,250".
        if timed && time.is_none() && !ends_whole && lines.peek().is_none() && !line.ends_with(',') {
            return Err(at_line(damaged(line).at_step(step), number));
        }
        timed = time.is_some();
        first_time = first_time.or(time);
        any_time |= time > Some(0);
        let point = import.point_from_top(column.saturating_sub(origin), row.saturating_sub(origin));
        let played = point.ok_or_else(|| off_board(line).at_step(step));
        played.and_then(|point| import.play(&point.to_string())).map_err(|error| at_line(error, number))?;
    }

    let step = import.game.ply() + 1;
    let trailer: Vec<(usize, &str)> = lines.take(TRAILER_LINES + 1).collect();
    let mut result = None;
    for (index, &(number, line)) in trailer.iter().enumerate() {
        let may_be_name = names.len() < 2;
        match classify(line) {
            // Moves go on, so the line that seemed to end them is a damaged move.
            Line::Stone(..) => return Err(at_line(damaged(trailer[0].1).at_step(step), trailer[0].0)),
            Line::Code(code) if END_CODES.contains(&code) && !line.ends_with(',') => {}
            Line::Code(_) if index > 0 => {}
            Line::League(code @ -1..=2, _) if index + 1 == trailer.len() => result = Some((number, code)),
            Line::Name(name) if may_be_name && !resembles_move(name) => names.push(name),
            _ => return Err(at_line(damaged(line).at_step(step), number)),
        }
    }

    // The code counts from the first move after the opening, and opening stones take no time. So
    // it names a colour only where there is no opening; otherwise the side to move is the loser.
    let unfinished = import.game.position().scores().is_none();
    let (no_opening, last_mover) = (first_time > Some(0), import.to_move().other());
    let stated = result.and_then(|(_, code)| match code {
        0 => Some(Stated { winner: None, reason: Reason::Agreement }),
        1 | 2 if no_opening || (unfinished && !any_time) => {
            Some(Stated { winner: Some(if code == 1 { Color::Black } else { Color::White }), reason: Reason::Forfeit })
        }
        1 | 2 if unfinished => Some(Stated { winner: Some(last_mover), reason: Reason::Forfeit }),
        _ => None,
    });
    import.end_line(stated).map_err(|error| at_line(error, result.map_or(1, |(number, _)| number)))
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
        let message = text!(
            "psq cannot hold a pass, or set-up stones that were not placed in turn; use sgf",
            "psqはパスや、交互でない置き石を保存できません。sgfを使ってください",
            "psq无法保存停一手或非轮流摆放的棋子；请使用sgf"
        );
        return Err(Error::new(ErrorKind::BadOption, message));
    }
    let set_up = (0..black.len() + white.len()).map(|ply| [&black, &white][ply % 2][ply / 2]);
    let played: Vec<Point> = record.moves.iter().filter_map(|id| Point::from_id(id)).collect();
    if played.len() < record.moves.len() {
        notes.push(text!("the swap2 choices are left out", "swap2の選択は含まれません", "swap2的选择未写入"));
    }
    let size = game.first.size();
    let mut psq = format!("Piskvorky {size}x{size}, 11:11, 0\n");
    for point in set_up.chain(played) {
        let _ = writeln!(psq, "{},{},0", point.column() + 1, size - point.row());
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
    Ok(format!("{psq}-1\n{code},{league}\n"))
}

pub(super) fn not_square(width: i64, height: i64) -> Error {
    let message = text!(
        "the board is {width}x{height}, and Teban's boards are square",
        "盤が{width}x{height}ですが、Tebanの盤は正方形だけです",
        "棋盘为{width}x{height}，而Teban只支持正方形棋盘"
    );
    Error::new(ErrorKind::BadOption, message)
}

fn no_header() -> Error {
    malformed(text!(
        "x,y moves need a Piskvorky header (psq, counted from 1) or two names (rec, counted from 0) before them",
        "x,y形式の手の前には、Piskvorkyの見出し（psq、1から数える）か2人の名前（rec、0から数える）が必要です",
        "x,y着法之前需要Piskvorky文件头（psq，从1计）或两个名字（rec，从0计）"
    ))
}

fn damaged(line: &str) -> Error {
    let line = quoted(line);
    malformed(text!(
        "{line} is not a whole move of the form x,y,time; the file is damaged or cut short",
        "{line}は「x,y,時間」の形の手ではありません。ファイルが壊れているか、途中で切れています",
        "{line}不是“x,y,时间”形式的完整着法；文件已损坏或不完整"
    ))
}
