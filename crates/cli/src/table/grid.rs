//! Boards, as large as the room allows. One that cannot fit scrolls.

use std::ops::Range;

use ratatui::style::Style;
use teban_engine::scene::{Cell, Grid, GridStyle, Mark, Piece};
use unicode_width::UnicodeWidthStr;

use super::layout::Painter;
use super::sprite::Sprite;
use crate::ui::palette::{ACCENT, ADVISED, FOCUS, HINT, PLAIN, bold, ink, paint, reversed};
use crate::ui::{Area, Canvas, Key, Target};

/// The columns kept for row numbers, and as many at the right.
const SIDE: usize = 3;
/// Columns and rows from one cell to the next, largest first. The last always fits, by scrolling.
const CROSSING_PITCHES: [(usize, usize); 3] = [(6, 3), (4, 2), (2, 1)];
const SQUARE_PITCHES: [(usize, usize); 7] = [(20, 10), (16, 8), (12, 6), (10, 5), (8, 4), (4, 2), (2, 1)];

pub(super) fn narrowest(grid: &Grid) -> usize {
    2 * grid.width + 2 * SIDE
}

/// Where the cells that show are drawn.
struct Plan {
    pitch: (usize, usize),
    /// Whether lines run between the cells, and not through them.
    boxed: bool,
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Plan {
    /// The cell's own area, without any line around it.
    fn place(&self, column: usize, row: usize) -> Area {
        let (line, (width, height)) = (usize::from(self.boxed), self.pitch);
        let (x, y) = ((column - self.columns.start) * width, (row - self.rows.start) * height);
        Area::new(SIDE + x + line, y + line, width - line, height - line)
    }

    fn middle(&self, column: usize, row: usize) -> (usize, usize) {
        let place = self.place(column, row);
        (place.x + place.width / 2, place.y + place.height / 2)
    }

    fn size(&self) -> (usize, usize) {
        (
            self.columns.len() * self.pitch.0 + 1 + 2 * SIDE - 1,
            self.rows.len() * self.pitch.1 + usize::from(self.boxed) + 1,
        )
    }
}

pub(super) fn draw(
    painter: &Painter<'_>,
    part: usize,
    grid: &Grid,
    height: usize,
    corner: &mut Option<(usize, usize)>,
) -> Canvas {
    let plan = plan(painter, part, grid, height, corner);
    let (width, height) = plan.size();
    let mut sheet = painter.sheet(width, height);
    sheet.fill(sheet.area(), painter.colours.board);
    sheet.target(sheet.area(), Target::Margin);
    if plan.boxed {
        draw_boxes(&mut sheet, &plan);
    } else {
        draw_crossings(&mut sheet, &plan, grid);
    }
    draw_coordinates(painter, &mut sheet, &plan, part, grid);
    let cells = || plan.rows.clone().flat_map(|row| plan.columns.clone().map(move |column| (column, row)));
    // The focus comes last, so that its brackets lie over those of a neighbour.
    for focused in [false, true] {
        for (column, row) in cells() {
            let index = row * grid.width + column;
            if let Some(cell) =
                grid.cells.get(index).filter(|_| painter.has_focus(Target::Thing(part, index)) == focused)
            {
                Spot {
                    painter,
                    plan: &plan,
                    grid,
                    cell,
                    focused,
                    place: plan.place(column, row),
                    middle: plan.middle(column, row),
                }
                .draw(&mut sheet);
                sheet.target(plan.place(column, row), Target::Thing(part, index));
            }
        }
    }
    sheet
}

fn plan(painter: &Painter<'_>, part: usize, grid: &Grid, height: usize, corner: &mut Option<(usize, usize)>) -> Plan {
    let squares = grid.style == GridStyle::Squares;
    let pitches: &[(usize, usize)] = if squares { &SQUARE_PITCHES } else { &CROSSING_PITCHES };
    let mut whole = pitches.iter().map(|&pitch| Plan {
        pitch,
        boxed: squares && pitch.1 > 1,
        columns: 0..grid.width,
        rows: 0..grid.height,
    });
    if let Some(plan) = whole.find(|plan| plan.size().0 <= painter.width && plan.size().1 <= height) {
        return plan;
    }
    let shown = ((painter.width.saturating_sub(2 * SIDE) / 2).clamp(1, grid.width), (height - 1).clamp(1, grid.height));
    let last = grid.cells.iter().position(|cell| cell.last);
    let focus = match painter.table.focus.filter(|&focus| painter.has_focus(focus)) {
        Some(Target::Thing(focused, index)) if focused == part => Some(index),
        _ => None,
    };
    let corner = corner.get_or_insert(((grid.width - shown.0) / 2, (grid.height - shown.1) / 2));
    // A fresh move is brought into sight, and then the focus, with a line to spare where there is one.
    let middle = grid.height / 2 * grid.width + grid.width / 2;
    let kept = focus.or(last).unwrap_or(middle);
    for index in last.filter(|_| painter.table.landing).into_iter().chain([kept]) {
        let follow = |first: usize, at: usize, shown: usize, all: usize| {
            let spare = usize::from(shown > 2 && !painter.table.is_pointing);
            first.max((at + spare + 1).saturating_sub(shown)).min(at.saturating_sub(spare)).min(all - shown)
        };
        *corner = (
            follow(corner.0, index % grid.width, shown.0, grid.width),
            follow(corner.1, index / grid.width, shown.1, grid.height),
        );
    }
    Plan { pitch: (2, 1), boxed: false, columns: corner.0..corner.0 + shown.0, rows: corner.1..corner.1 + shown.1 }
}

fn junction(column: usize, row: usize, last_column: usize, last_row: usize) -> &'static str {
    let third = |at: usize, last: usize| usize::from(at > 0) + usize::from(at == last && at > 0);
    [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]][third(row, last_row)][third(column, last_column)]
}

/// Draws a junction at a place, with its lines to the right and downwards.
fn draw_lines(sheet: &mut Canvas, plan: &Plan, (x, y): (usize, usize), at: (usize, usize), last: (usize, usize)) {
    sheet.put(x, y, junction(at.0, at.1, last.0, last.1), PLAIN);
    if at.0 < last.0 {
        sheet.put(x + 1, y, &"─".repeat(plan.pitch.0 - 1), PLAIN);
    }
    for below in (1..plan.pitch.1).filter(|_| at.1 < last.1) {
        sheet.put(x, y + below, "│", PLAIN);
    }
}

fn draw_boxes(sheet: &mut Canvas, plan: &Plan) {
    let last = (plan.columns.end, plan.rows.end);
    for at in (0..=last.1).flat_map(|row| (0..=last.0).map(move |column| (column, row))) {
        draw_lines(sheet, plan, (SIDE + at.0 * plan.pitch.0, at.1 * plan.pitch.1), at, last);
    }
}

fn draw_crossings(sheet: &mut Canvas, plan: &Plan, grid: &Grid) {
    // Lines as close as these would drown the pieces, unless colour sets them back.
    let dotted = grid.style == GridStyle::Squares || (plan.pitch.1 == 1 && (sheet.look.ascii || !sheet.look.colour));
    for at in plan.rows.clone().flat_map(|row| plan.columns.clone().map(move |column| (column, row))) {
        let (x, y) = plan.middle(at.0, at.1);
        if dotted {
            sheet.put(x, y, "·", PLAIN);
        } else {
            draw_lines(sheet, plan, (x, y), at, (grid.width - 1, grid.height - 1));
        }
    }
}

fn draw_coordinates(painter: &Painter<'_>, sheet: &mut Canvas, plan: &Plan, part: usize, grid: &Grid) {
    let focus = match painter.table.focus.filter(|&focus| painter.has_focus(focus)) {
        Some(Target::Thing(focused, index)) if focused == part => Some((index % grid.width, index / grid.width)),
        _ => None,
    };
    let style = |is_focused: bool| if is_focused { bold(ink(231)) } else { painter.colours.coordinates };
    let Area { width, height, .. } = sheet.area();
    for column in plan.columns.clone() {
        let x = plan.middle(column, plan.rows.start).0;
        sheet.put(x, height - 1, &Grid::column_name(column), style(focus.is_some_and(|at| at.0 == column)));
    }
    for row in plan.rows.clone() {
        let y = plan.middle(plan.columns.start, row).1;
        sheet.put(0, y, &format!("{:>3}", grid.height - row), style(focus.is_some_and(|at| at.1 == row)));
    }
    let beyond = [
        (plan.rows.start > 0, width.saturating_sub(2), 0, "▲", Key::PageUp),
        (plan.rows.end < grid.height, width.saturating_sub(2), height.saturating_sub(2), "▼", Key::PageDown),
        (plan.columns.start > 0, 1, height - 1, "◂", Key::Home),
        (plan.columns.end < grid.width, width.saturating_sub(2), height - 1, "▸", Key::End),
    ];
    for (_, x, y, arrow, key) in beyond.into_iter().filter(|(is_more, ..)| *is_more) {
        sheet.put(x, y, arrow, bold(ink(231)));
        sheet.target(Area::new(x.saturating_sub(1), y, 3, 1), Target::Key(key));
    }
}

fn colour_of(piece: Piece) -> u8 {
    match piece {
        Piece::Black => 16,
        Piece::Cross => 210,
        Piece::Nought => 117,
        Piece::Red => 196,
        Piece::Yellow => 226,
        _ => 231,
    }
}

/// One cell, ready to be drawn.
struct Spot<'a> {
    painter: &'a Painter<'a>,
    plan: &'a Plan,
    grid: &'a Grid,
    cell: &'a Cell,
    focused: bool,
    place: Area,
    middle: (usize, usize),
}

impl Spot<'_> {
    fn draw(&self, sheet: &mut Canvas) {
        let (cell, marks, (x, y)) = (self.cell, &self.painter.table.marks, self.middle);
        let action = cell.action.as_ref();
        let is_large = self.plan.boxed && self.place.height >= 3;
        let is_winning = cell.mark == Some(Mark::Winning);
        let ghost = self.grid.ghost.filter(|_| self.focused && action.is_some_and(|action| action.legal));
        if self.plan.boxed && (self.focused || is_winning) {
            sheet.tint(self.place, paint(253, if is_winning { 22 } else { 238 }));
        }
        match (cell.piece, ghost, cell.mark) {
            (Some(piece), ..) => self.draw_piece(sheet, piece, is_large, false),
            (_, Some(piece), _) => self.draw_piece(sheet, piece, is_large, true),
            (.., Some(Mark::Forbidden)) => {
                _ = sheet.put(x, y, if sheet.look.ascii { "#" } else { "×" }, bold(ink(124)))
            }
            (.., Some(Mark::Star)) => {
                _ = sheet.put(x, y, if sheet.look.colour && !sheet.look.ascii { "╋" } else { "+" }, PLAIN)
            }
            _ => {}
        }
        let is_best = marks.is_best(action);
        if let Some(note) = marks.note(action).map(|note| note.get(sheet.look.lang)).filter(|_| !is_best || is_large) {
            self.draw_note(sheet, note, is_large, is_best);
        }
        if is_best && (is_large || !self.focused) {
            sheet.put(x, if is_large { self.place.y } else { y }, "★", ADVISED);
        }
        let brackets = match () {
            () if self.focused => Some((
                "[",
                "]",
                if is_best {
                    ADVISED
                } else if is_large {
                    ACCENT
                } else {
                    FOCUS
                },
            )),
            () if is_winning && is_large => Some(("=", "=", ACCENT)),
            () if cell.last => Some(("(", ")", if self.plan.boxed { self.painter.faint() } else { bold(ink(124)) })),
            () => None,
        };
        if let Some((open, close, style)) = brackets {
            let reach = if self.plan.boxed { self.place.width / 2 } else { self.plan.pitch.0 / 2 };
            sheet.put(x - reach, y, open, style);
            sheet.put(x + reach, y, close, style);
        }
    }

    fn draw_note(&self, sheet: &mut Canvas, note: &str, is_large: bool, is_best: bool) {
        let (x, y) = self.middle;
        let style = if self.plan.boxed { HINT } else { bold(ink(21)) };
        if is_large {
            sheet.centred(self.place.row(self.place.height - 1), note, if is_best { ADVISED } else { style });
            return;
        }
        // A percentage can do without its decimals. Other words that do not fit are beside the table.
        let rounded = note.split_once('.').filter(|_| note.ends_with('%')).map(|(whole, _)| format!("{whole}%"));
        let forms = [note, rounded.as_deref().unwrap_or(note)];
        let shown = forms.into_iter().find(|form| form.width() < self.plan.pitch.0).unwrap_or("*");
        sheet.put(x - shown.width() / 2, y, shown, style);
    }

    /// A round stone on a crossing, for a board with room between its lines.
    fn draw_stone(&self, sheet: &mut Canvas, colour: u8) {
        let (x, y) = self.middle;
        let rows: &[&str] = if self.plan.pitch.1 > 2 {
            &["▄▄▄", "█████", "▀▀▀"]
        } else {
            &["▗▄▖", "▜█▛"]
        };
        for (y, row) in (y - 1..).zip(rows) {
            sheet.put(x - row.width() / 2, y, row, ink(colour));
        }
    }

    fn draw_piece(&self, sheet: &mut Canvas, piece: Piece, is_large: bool, is_ghost: bool) {
        let ((x, y), look) = (self.middle, sheet.look);
        let is_landing = self.cell.last && self.painter.table.landing;
        let is_winning = self.cell.mark == Some(Mark::Winning);
        let colour = match piece {
            Piece::Black if is_ghost => 239,
            Piece::White if is_ghost => 187,
            _ => colour_of(piece),
        };
        let side = (self.place.width.saturating_sub(2)).min(2 * self.place.height - usize::from(self.place.height > 3));
        let sprite = Sprite::piece(piece, side, colour).filter(|_| is_large && !is_ghost);
        if let Some(sprite) = sprite {
            sprite.draw(sheet, self.place);
            if look.colour || matches!(piece, Piece::Cross | Piece::Nought) {
                return;
            }
        }
        // Without colour a filled disc is black on one terminal and white on another, so letters stand in.
        let mut glyph = match piece {
            Piece::Black | Piece::Red if look.colour && !look.ascii => '●',
            Piece::White | Piece::Yellow if look.colour && !look.ascii => '◉',
            _ if is_ghost && !look.colour => piece.symbol().to_ascii_lowercase(),
            _ => piece.symbol(),
        };
        let mut style: Style = bold(ink(colour));
        let has_room = !self.plan.boxed && self.plan.pitch.1 > 1 && look.colour && !look.ascii;
        if has_room && !is_ghost {
            let body = if is_landing { 221 } else { colour };
            self.draw_stone(sheet, body);
            let is_letter = matches!(piece, Piece::Letter(_));
            style = paint(
                if self.cell.last {
                    196
                } else if is_letter {
                    16
                } else {
                    body
                },
                body,
            );
            if is_winning {
                (glyph, style) = ('★', paint(208, body));
            }
        } else if !look.colour && (is_winning || is_landing) {
            style = reversed(style);
        } else if is_winning || is_landing {
            style = bold(paint(colour, if is_winning { 34 } else { 214 }));
        } else if self.cell.last && !self.plan.boxed {
            style = bold(paint(colour, 167));
        }
        sheet.put(x, y, &glyph.to_string(), style);
    }
}
