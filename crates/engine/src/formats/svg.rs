//! A numbered diagram of the main line, for any game that is played on a board.

use std::fmt::Write;

use super::one_line;
use crate::scene::{Cell, Grid, GridStyle, Mark, Part, Piece};
use crate::{Error, ErrorKind, Match, Position, Viewer, text};

const CELL: usize = 36;
const MARGIN: usize = 30;
const CAPTION: usize = 48;
const NARROWEST: usize = 320;

pub(super) fn write(game: &Match) -> Result<String, Error> {
    let mut game = game.clone();
    game.follow_main_line();
    let mut position = game.position_at(0);
    let mut grid = board(&position).ok_or_else(|| {
        let game = game.entry().info().id;
        let message = text!(
            "{game} has no board to draw; use json or moves",
            "{game}には図にする盤がありません。jsonかmovesを使ってください",
            "{game}没有可绘制的棋盘；请使用json或moves"
        );
        Error::new(ErrorKind::BadOption, message)
    })?;
    // A stone bears the count of the moves that changed the board, so choices and passes leave no gaps.
    let (mut numbers, mut count) = (vec![None; grid.cells.len()], 0);
    for id in game.line() {
        position.play(id)?;
        let Some(next) = board(&position) else { continue };
        numbers.resize(next.cells.len(), None);
        let changed: Vec<usize> = (0..next.cells.len())
            .filter(|&at| next.cells[at].piece != grid.cells.get(at).and_then(|cell| cell.piece))
            .collect();
        count += usize::from(!changed.is_empty());
        changed.into_iter().for_each(|at| numbers[at] = Some(count));
        grid = next;
    }
    game.seek(usize::MAX);
    Ok(draw(&game, &grid, &numbers, count))
}

fn board(position: &Position) -> Option<Grid> {
    position.view(Viewer::Spectator).parts.into_iter().find_map(|part| match part {
        Part::Grid(grid) if grid.width > 0 && grid.height > 0 => Some(grid),
        _ => None,
    })
}

fn draw(game: &Match, grid: &Grid, numbers: &[Option<usize>], last: usize) -> String {
    let width = (grid.width * CELL + 2 * MARGIN).max(NARROWEST);
    let (left, bottom) = ((width - grid.width * CELL) / 2, MARGIN + grid.height * CELL);
    let height = bottom + MARGIN + CAPTION;
    let (x, y) = (|column| left + column * CELL + CELL / 2, |row| MARGIN + row * CELL + CELL / 2);
    let player = |seat| format!("{}: {}", game.position().seat_name(seat), game.player_name(seat));
    let players = escape(&(0..game.players().len()).map(player).collect::<Vec<_>>().join(", "));
    let outcome = escape(&game.outcome().map(|outcome| outcome.text.to_string()).unwrap_or_default());

    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" font-size=\"14\" text-anchor=\"middle\" fill=\"#222\">\n<title>{players}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#e8c78a\"/>\n"
    );
    let _ = writeln!(svg, "<path d=\"{}\" stroke=\"#5b4523\"/>", rulings(grid, left));
    for column in 0..grid.width {
        svg += &words(x(column), bottom + MARGIN / 2, "", &Grid::column_name(column));
    }
    for row in 0..grid.height {
        svg += &words(left - MARGIN / 2, y(row), "", &(grid.height - row).to_string());
    }
    for (at, cell) in grid.cells.iter().enumerate() {
        svg += &stone(x(at % grid.width), y(at / grid.width), cell, numbers[at], last);
    }
    svg += &words(width / 2, bottom + MARGIN + CAPTION / 4, "", &players);
    svg += &words(width / 2, bottom + MARGIN + CAPTION * 2 / 3, "", &outcome);
    svg + "</svg>\n"
}

fn rulings(grid: &Grid, left: usize) -> String {
    let inset = if grid.style == GridStyle::Intersections { CELL / 2 } else { 0 };
    let (left, top) = (left + inset, MARGIN + inset);
    let (across, down) = (grid.width * CELL - 2 * inset, grid.height * CELL - 2 * inset);
    let rows = (0..=down).step_by(CELL).map(|y| format!("M{left} {}h{across}", top + y));
    rows.chain((0..=across).step_by(CELL).map(|x| format!("M{} {top}v{down}", left + x))).collect()
}

fn stone(x: usize, y: usize, cell: &Cell, number: Option<usize>, last: usize) -> String {
    let Some(piece) = cell.piece else {
        let is_star = cell.mark == Some(Mark::Star);
        return if is_star { format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"3\"/>\n") } else { String::new() };
    };
    let (fill, ink, last_ink) = match piece {
        Piece::Black | Piece::Cross => ("#111", "#fff", "#ff8a80"),
        Piece::Red => ("#b71c1c", "#fff", "#ffe082"),
        Piece::Yellow => ("#fdd835", "#111", "#c62828"),
        _ => ("#fff", "#111", "#c62828"),
    };
    let ring =
        if cell.mark == Some(Mark::Winning) { "stroke=\"#c62828\" stroke-width=\"3\"" } else { "stroke=\"#111\"" };
    let symbol = (!matches!(piece, Piece::Black | Piece::White | Piece::Red | Piece::Yellow)).then(|| piece.symbol());
    let label: String = symbol.map(String::from).into_iter().chain(number.map(|number| number.to_string())).collect();
    let ink = format!(" fill=\"{}\"", if number == Some(last) { last_ink } else { ink });
    format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"16\" fill=\"{fill}\" {ring}/>{}", words(x, y, &ink, &escape(&label)))
}

fn words(x: usize, y: usize, attributes: &str, escaped: &str) -> String {
    match escaped {
        "" => "\n".to_owned(),
        _ => format!("<text x=\"{x}\" y=\"{}\"{attributes}>{escaped}</text>\n", y + 5),
    }
}

fn escape(text: &str) -> String {
    one_line(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
