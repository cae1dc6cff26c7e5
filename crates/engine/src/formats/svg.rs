//! A numbered diagram of the main line, for any game that is played on a board.

use std::fmt::Write;

use super::one_line;
use crate::base::{Error, ErrorKind};
use crate::matches::Match;
use crate::rules::{Position, Viewer};
use crate::scene::{Cell, Grid, GridStyle, Mark, Palette, Part, Piece, Scene, Tint};
use crate::tr;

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
        let message = tr!("{game} has no board to draw; use json or moves", game);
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
    first_board(&position.view(Viewer::Spectator)).cloned()
}

fn first_board(scene: &Scene) -> Option<&Grid> {
    scene.parts.iter().find_map(|part| match part {
        Part::Grid(grid) if grid.width > 0 && grid.height > 0 => Some(grid),
        _ => None,
    })
}

/// A scene's first board alone, at whatever size it is given.
pub fn diagram(scene: &Scene) -> Option<String> {
    let grid = first_board(scene)?;
    let (width, height) = (extent(grid).0 + 2 * MARGIN, extent(grid).1 + 2 * MARGIN);
    let board = draw_board(grid, &scene.palette, MARGIN, &vec![None; grid.cells.len()], 0);
    Some(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" \
         font-size=\"18\" text-anchor=\"middle\" fill=\"#222\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#f0d9ab\"/>\n{board}</svg>\n"
    ))
}

fn draw(game: &Match, grid: &Grid, numbers: &[Option<usize>], last: usize) -> String {
    let width = (extent(grid).0 + 2 * MARGIN).max(NARROWEST);
    let (left, bottom) = ((width - extent(grid).0) / 2, MARGIN + extent(grid).1);
    let height = bottom + MARGIN + CAPTION;
    let player = |seat| format!("{}: {}", game.position().seat_name(seat), game.player_name(seat));
    let players = escape(&(0..game.players().len()).map(player).collect::<Vec<_>>().join(", "));
    let outcome = escape(&game.outcome().map(|outcome| outcome.text.to_string()).unwrap_or_default());

    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"sans-serif\" font-size=\"14\" text-anchor=\"middle\" fill=\"#222\">\n<title>{players}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#e8c78a\"/>\n"
    );
    svg += &draw_board(grid, &game.position().view(Viewer::Spectator).palette, left, numbers, last);
    svg += &words(width / 2, bottom + MARGIN + CAPTION / 4, "", &players);
    svg += &words(width / 2, bottom + MARGIN + CAPTION * 2 / 3, "", &outcome);
    svg + "</svg>\n"
}

/// The room that a board's cells take.
fn extent(grid: &Grid) -> (usize, usize) {
    let indent = grid.indent(0).max(grid.indent(grid.height.saturating_sub(1)));
    (grid.width * CELL + indent * CELL / 2, grid.height * row_height(grid))
}

fn row_height(grid: &Grid) -> usize {
    if grid.style == GridStyle::Hexagons { CELL * 7 / 8 } else { CELL }
}

fn draw_board(grid: &Grid, palette: &Palette, left: usize, numbers: &[Option<usize>], last: usize) -> String {
    let x = |column, row| left + column * CELL + (grid.indent(row) + 1) * CELL / 2;
    let y = |row| MARGIN + row * row_height(grid) + row_height(grid) / 2;
    let places = || {
        grid.cells.iter().enumerate().map(|(at, cell)| (x(at % grid.width, at / grid.width), y(at / grid.width), cell))
    };
    let mut svg = String::new();
    if grid.is_tiled() {
        svg.extend(
            places()
                .filter(|(.., cell)| !cell.hole)
                .map(|(x, y, cell)| tile(x, y, grid.style, palette.tint(cell.tint.unwrap_or(Tint::Light)))),
        );
    } else {
        let _ = writeln!(svg, "<path d=\"{}\" stroke=\"#5b4523\"/>", rulings(grid, left));
    }
    for column in 0..grid.width {
        svg += &words(
            x(column, grid.height.saturating_sub(1)),
            MARGIN + extent(grid).1 + MARGIN / 2,
            "",
            &escape(&grid.label_below(column)),
        );
    }
    for row in 0..grid.height {
        svg += &words(x(0, row) - (CELL + MARGIN) / 2, y(row), "", &escape(&grid.label_beside(row)));
    }
    svg.extend(places().zip(numbers).map(|((x, y, cell), &number)| stone(x, y, cell, palette, number, last)));
    svg
}

fn tile(x: usize, y: usize, style: GridStyle, colour: u32) -> String {
    let outline = if style == GridStyle::Hexagons { "m0-21 18 10v21l-18 10-18-10v-21z" } else { "m-18-18h36v36h-36z" };
    format!("<path d=\"M{x} {y}{outline}\" fill=\"#{colour:06x}\" stroke=\"#5b4523\"/>\n")
}

fn rulings(grid: &Grid, left: usize) -> String {
    let inset = if grid.style == GridStyle::Intersections { CELL / 2 } else { 0 };
    let (left, top) = (left + inset, MARGIN + inset);
    let (across, down) = (grid.width * CELL - 2 * inset, grid.height * CELL - 2 * inset);
    let rows = (0..=down).step_by(CELL).map(|y| format!("M{left} {}h{across}", top + y));
    rows.chain((0..=across).step_by(CELL).map(|x| format!("M{} {top}v{down}", left + x))).collect()
}

fn stone(x: usize, y: usize, cell: &Cell, palette: &Palette, number: Option<usize>, last: usize) -> String {
    let Some(piece) = cell.piece else {
        let is_star = cell.mark == Some(Mark::Star);
        return if is_star { format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"3\"/>\n") } else { String::new() };
    };
    if let Some((seat, glyph)) = piece.of_seat() {
        let (colour, glyph) = (palette.seat(seat), escape(&glyph.map(String::from).unwrap_or_default()));
        let disc = format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"14\" fill=\"#{colour:06x}\" stroke=\"#111\"/>");
        return disc + &words(x, y, " fill=\"#fff\" stroke=\"#111\" paint-order=\"stroke\"", &glyph);
    }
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

pub(crate) fn escape(text: &str) -> String {
    one_line(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
