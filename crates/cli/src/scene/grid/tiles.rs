//! The ground of a board whose cells have colours or shapes of their own.

use ratatui::style::{Color, Style};
use teban_engine::scene::{Grid, GridStyle, Piece, Tint};

use super::Plan;
use super::piece::draw_stone;
use crate::scene::painter::Painter;
use crate::scene::theme::nearest;
use crate::ui::Canvas;
use crate::ui::palette::{bold, ink};

pub(super) fn draw(painter: &Painter<'_>, sheet: &mut Canvas, plan: &Plan, grid: &Grid) {
    let palette = &painter.table.scene.palette;
    let is_painted = sheet.look.colour && !sheet.look.ascii;
    for (column, row) in plan.cells() {
        let Some(cell) = grid.cells.get(row * grid.width + column).filter(|cell| !cell.hole) else { continue };
        let colour = nearest(palette.tint(cell.tint.unwrap_or(Tint::Light)));
        let (x, y) = plan.middle(column, row);
        if grid.style == GridStyle::Hexagons {
            match is_painted && plan.pitch.1 > 1 {
                true => draw_stone(sheet, plan, (x, y), colour),
                false => drop(sheet.put(x, y, "·", ink(colour))),
            }
            continue;
        }
        sheet.tint(plan.place(column, row), Style::new().bg(Color::Indexed(colour)));
        if let Some(name) = cell.name.as_ref().filter(|_| cell.piece.is_none() && plan.pitch.1 > 1) {
            sheet.line(plan.place(column, row).row(0), name, ink(nearest(palette.tint(Tint::Light))));
        }
        if !sheet.look.colour && cell.tint != Some(Tint::Light) {
            sheet.put(x, y, "·", Style::new());
        }
    }
    if let Some(seats) = grid.edges {
        draw_edges(painter, sheet, plan, grid, seats);
    }
}

/// Marks each side of the board with the seat that it belongs to.
fn draw_edges(painter: &Painter<'_>, sheet: &mut Canvas, plan: &Plan, grid: &Grid, seats: [usize; 2]) {
    let mut mark = |x: usize, y: usize, seat: usize, bar: &str, width: usize| {
        let letter = Piece::Disc(seat, None).symbol().to_ascii_lowercase().to_string();
        let text = if sheet.look.colour { bar.repeat(width) } else { letter };
        sheet.put(x - text.chars().count() / 2, y, &text, bold(ink(nearest(painter.table.scene.palette.seat(seat)))));
    };
    for (column, row) in plan.cells() {
        let (place, (x, y)) = (plan.place(column, row), plan.middle(column, row));
        if row == 0 {
            mark(x, place.y - 1, seats[0], "▄", place.width);
        }
        if row + 1 == grid.height {
            mark(x, place.bottom(), seats[0], "▀", place.width);
        }
        for y in if painter.look.colour { place.y..place.bottom() } else { y..y + 1 } {
            if column == 0 {
                mark(place.x - 1, y, seats[1], "█", 1);
            }
            if column + 1 == grid.width {
                mark(place.right() + 1, y, seats[1], "█", 1);
            }
        }
    }
}
