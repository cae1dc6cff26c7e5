//! Boards, as large as the room allows. One that cannot fit scrolls.

mod cell;
mod piece;
mod tiles;

use std::ops::Range;

use ratatui::style::{Color, Style};
use teban_engine::scene::{Grid, GridStyle, Route, Sign};

use unicode_width::UnicodeWidthStr;

use cell::{DrawnCell, Role};

use super::painter::Painter;
use crate::ui::palette::{PLAIN, bold, ink};
use crate::ui::{Area, Canvas, Key, Target};

/// The columns kept for row numbers, and as many at the right.
const SIDE: usize = 3;
/// Columns and rows from one cell to the next, largest first. The last always fits, by scrolling.
const CROSSING_PITCHES: [(usize, usize); 3] = [(6, 3), (4, 2), (2, 1)];
/// With one more, for a board on which numbers would otherwise run together.
const NUMBERED_PITCHES: [(usize, usize); 4] = [(6, 3), (4, 2), (3, 1), (2, 1)];
/// The ground of the points that may be played, where others may not.
const ALLOWED_GROUND: u8 = 180;
const SQUARE_PITCHES: [(usize, usize); 7] = [(20, 10), (16, 8), (12, 6), (10, 5), (8, 4), (4, 2), (2, 1)];

const TILE_PITCHES: [(usize, usize); 4] = [(7, 3), (5, 2), (3, 1), (2, 1)];

pub(super) fn narrowest(grid: &Grid) -> usize {
    2 * grid.width + 2 * SIDE + grid.indent(0).max(grid.indent(grid.height.saturating_sub(1)))
}

/// Where the cells that show are drawn.
struct Plan {
    pitch: (usize, usize),
    /// Whether lines run between the cells, and not through them.
    boxed: bool,
    is_tiled: bool,
    columns: Range<usize>,
    rows: Range<usize>,
    /// How many half cells each row is set in by.
    indents: Vec<usize>,
    /// The rows and columns kept on each side for the marks of who owns it.
    rim: usize,
}

impl Plan {
    fn new(grid: &Grid, pitch: (usize, usize), columns: Range<usize>, rows: Range<usize>) -> Plan {
        let boxed = grid.style == GridStyle::Squares && pitch.1 > 1 && !grid.is_tiled();
        let least = rows.clone().map(|row| grid.indent(row)).min().unwrap_or(0);
        let indents = rows.clone().map(|row| grid.indent(row) - least).collect();
        Plan {
            pitch,
            boxed,
            is_tiled: grid.is_tiled(),
            columns,
            rows,
            indents,
            rim: usize::from(grid.edges.is_some() && grid.is_tiled()),
        }
    }

    /// The column and row of each cell that shows.
    fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.rows.clone().flat_map(|row| self.columns.clone().map(move |column| (column, row)))
    }

    fn indent(&self, row: usize) -> usize {
        self.indents[row - self.rows.start] * self.pitch.0 / 2
    }

    /// The cell's own area, without any line around it.
    fn place(&self, column: usize, row: usize) -> Area {
        let (line, (width, height)) = (usize::from(self.boxed), self.pitch);
        let (x, y) = ((column - self.columns.start) * width, (row - self.rows.start) * height);
        Area::new(SIDE + 2 * self.rim + self.indent(row) + x + line, self.rim + y + line, width - line, height - line)
    }

    fn middle(&self, column: usize, row: usize) -> (usize, usize) {
        let place = self.place(column, row);
        // A cell three wide has two columns for a number, after one for a bracket.
        let across = if place.width == 3 && !self.boxed && !self.is_tiled { 2 } else { place.width / 2 };
        (place.x + across, place.y + place.height / 2)
    }

    fn size(&self) -> (usize, usize) {
        let slant = self.rows.clone().map(|row| self.indent(row)).max().unwrap_or(0);
        (
            self.columns.len() * self.pitch.0 + slant + 2 * SIDE + 2 * self.rim,
            self.rows.len() * self.pitch.1 + usize::from(self.boxed) + 2 * self.rim + 1,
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
    if !plan.is_tiled {
        sheet.fill(sheet.area(), painter.colours.board);
    }
    sheet.target(sheet.area(), Target::Margin);
    if plan.is_tiled {
        tiles::draw(painter, &mut sheet, &plan, grid);
    } else if plan.boxed {
        draw_boxes(&mut sheet, &plan);
    } else {
        draw_crossings(&mut sheet, &plan, grid);
    }
    draw_coordinates(painter, &mut sheet, &plan, part, grid);
    let is_confined = grid.has_barred_cells();
    let has_brackets = plan.pitch.0 > 2 || !has_wide_signs(grid);
    let index_of = |(column, row): (usize, usize)| row * grid.width + column;
    let sliding = grid.trail.last().filter(|_| painter.table.landing);
    // The focus comes late, so that its brackets lie over those of a neighbour, and a sliding piece last.
    let mut cells: Vec<(usize, usize)> = plan.cells().collect();
    cells.sort_by_key(|&at| (sliding == Some(&index_of(at)), painter.has_focus(Target::Thing(part, index_of(at)))));
    for (column, row) in cells {
        let (index, home) = (index_of((column, row)), plan.place(column, row));
        let Some(cell) = grid.cells.get(index) else { continue };
        let (target, middle) = (Target::Thing(part, index), plan.middle(column, row));
        let (x, y) =
            sliding.filter(|&&end| end == index).and_then(|_| in_flight(painter, &plan, grid)).unwrap_or(middle);
        let place = Area { x: x + home.x - middle.0, y: y + home.y - middle.1, ..home };
        let (focused, role) = (painter.has_focus(target), role(painter, part, grid, index));
        DrawnCell { painter, plan: &plan, grid, cell, focused, role, is_confined, has_brackets, place, middle: (x, y) }
            .draw(&mut sheet);
        sheet.target(home, target);
    }
    sheet
}

/// Where the piece that is sliding along the last move's trail has got to, if all of that is in sight.
fn in_flight(painter: &Painter<'_>, plan: &Plan, grid: &Grid) -> Option<(usize, usize)> {
    let middle = |&index: &usize| {
        let (column, row) = (index % grid.width, index / grid.width);
        (plan.columns.contains(&column) && plan.rows.contains(&row)).then(|| plan.middle(column, row))
    };
    let gone = (1.0 - painter.table.flight) * (grid.trail.len() - 1) as f64;
    let (from, to) = (middle(grid.trail.get(gone as usize)?)?, middle(grid.trail.get(gone as usize + 1)?)?);
    let between = |from: usize, to: usize| (from as f64 + (to as f64 - from as f64) * gone.fract()).round() as usize;
    Some((between(from.0, to.0), between(from.1, to.1)))
}

fn role(painter: &Painter<'_>, part: usize, grid: &Grid, index: usize) -> Option<Role> {
    let (table, selection) = (painter.table, &painter.table.selection);
    let is_chosen_on = table.routed().is_some_and(|(at, _)| at == part) && !table.is_still;
    let is_advised = |route: &Route| table.marks.is_best(Some(&route.action)) && route.places.contains(&index);
    if is_chosen_on && selection.path.contains(&index) {
        Some(Role::Chosen)
    } else if grid.routes.iter().any(is_advised) {
        Some(Role::Advised)
    } else if is_chosen_on && selection.targets.contains(&index) {
        Some(if selection.path.is_empty() { Role::Movable } else { Role::Destination })
    } else {
        grid.trail.contains(&index).then_some(Role::Trail)
    }
}

fn plan(painter: &Painter<'_>, part: usize, grid: &Grid, height: usize, corner: &mut Option<(usize, usize)>) -> Plan {
    let pitches: &[(usize, usize)] = if grid.style == GridStyle::Hexagons {
        &CROSSING_PITCHES
    } else if grid.is_tiled() {
        &TILE_PITCHES
    } else if grid.style == GridStyle::Squares {
        &SQUARE_PITCHES
    } else if has_wide_signs(grid) || grid.label_below(0).parse::<usize>().is_ok() {
        &NUMBERED_PITCHES
    } else {
        &CROSSING_PITCHES
    };
    let mut whole = pitches.iter().map(|&pitch| Plan::new(grid, pitch, 0..grid.width, 0..grid.height));
    if let Some(plan) = whole.find(|plan| plan.size().0 <= painter.width && plan.size().1 <= height) {
        return plan;
    }
    let rims = 2 * usize::from(grid.edges.is_some());
    let rows = height.saturating_sub(1 + rims).clamp(1, grid.height);
    let slant = if grid.style == GridStyle::Hexagons { rows } else { 0 };
    let shown = ((painter.width.saturating_sub(2 * SIDE + rims + slant) / 2).clamp(1, grid.width), rows);
    let last = grid.cells.iter().position(|cell| cell.last);
    let focus = focused_cell(painter, part);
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
    Plan::new(grid, (2, 1), corner.0..corner.0 + shown.0, corner.1..corner.1 + shown.1)
}

fn focused_cell(painter: &Painter<'_>, part: usize) -> Option<usize> {
    match painter.table.focus.filter(|&focus| painter.has_focus(focus)) {
        Some(Target::Thing(focused, index)) if focused == part => Some(index),
        _ => None,
    }
}

fn has_wide_signs(grid: &Grid) -> bool {
    grid.cells.iter().any(|cell| match &cell.sign {
        Some(Sign::Number(_)) => true,
        Some(Sign::Label(label)) => label.width() > 1,
        _ => false,
    })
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
    let is_crowded = plan.pitch.1 == 1 && (sheet.look.ascii || !sheet.look.colour);
    let is_confined = grid.has_barred_cells();
    let dotted = grid.style == GridStyle::Squares || is_crowded || is_confined;
    for at in plan.cells() {
        let (x, y) = plan.middle(at.0, at.1);
        let is_allowed = is_confined && grid.cells.get(at.1 * grid.width + at.0).is_some_and(|cell| !cell.barred);
        if is_allowed {
            let place = plan.place(at.0, at.1);
            sheet.tint(Area { width: place.width + 1, ..place }, Style::new().bg(Color::Indexed(ALLOWED_GROUND)));
        }
        if dotted {
            sheet.put(x, y, if is_allowed { "+" } else { "·" }, PLAIN);
        } else {
            draw_lines(sheet, plan, (x, y), at, (grid.width - 1, grid.height - 1));
        }
    }
}

fn draw_coordinates(painter: &Painter<'_>, sheet: &mut Canvas, plan: &Plan, part: usize, grid: &Grid) {
    let focus = focused_cell(painter, part).map(|index| (index % grid.width, index / grid.width));
    let usual = if plan.is_tiled { painter.faint() } else { painter.colours.coordinates };
    let style = |is_focused: bool| if is_focused { bold(ink(231)) } else { usual };
    let Area { width, height, .. } = sheet.area();
    for column in plan.columns.clone() {
        let x = plan.middle(column, plan.rows.end - 1).0;
        let label = grid.label_below(column);
        // Where labels would touch, every other one is left out.
        if label.width() < plan.pitch.0 || column % 2 == 0 {
            sheet.put(
                (x + 1).saturating_sub(label.width()),
                height - 1,
                &label,
                style(focus.is_some_and(|at| at.0 == column)),
            );
        }
    }
    for row in plan.rows.clone() {
        let y = plan.middle(plan.columns.start, row).1;
        sheet.put(
            plan.indent(row),
            y,
            &format!("{:>3}", grid.label_beside(row)),
            style(focus.is_some_and(|at| at.1 == row)),
        );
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
