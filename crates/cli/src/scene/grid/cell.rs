//! One cell of a board: what marks it, and whatever is written on it.

use ratatui::style::{Modifier, Style};
use teban_engine::scene::{Cell, Grid, GridStyle, Mark, Piece, Shape, Sign};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Plan;
use super::piece::{colour_of, draw_stone};
use crate::scene::painter::Painter;
use crate::ui::palette::{ACCENT, ADVISED, FOCUS, HINT, PLAIN, bold, ink, paint, reversed};
use crate::ui::{Area, Canvas};

fn shape_glyph(shape: Shape, ascii: bool) -> &'static str {
    let (drawn, plain) = match shape {
        Shape::Triangle => ("△", "^"),
        Shape::Square => ("□", "#"),
        Shape::Circle => ("○", "o"),
        Shape::Cross => ("×", "x"),
    };
    if ascii { plain } else { drawn }
}

/// As much of a text as fits in so many columns.
fn start_of(text: &str, columns: usize) -> String {
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(1);
        used <= columns
    };
    text.chars().take_while(fits).collect()
}

/// What a cell has to do with a move from a cell to a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Chosen,
    Advised,
    Movable,
    Destination,
    Trail,
}

/// One cell, ready to be drawn.
pub(super) struct DrawnCell<'a> {
    pub painter: &'a Painter<'a>,
    pub plan: &'a Plan,
    pub grid: &'a Grid,
    pub cell: &'a Cell,
    pub focused: bool,
    pub role: Option<Role>,
    /// Whether some cells of the board are barred.
    pub is_confined: bool,
    /// Whether there is room for brackets between neighbours.
    pub has_brackets: bool,
    pub place: Area,
    pub middle: (usize, usize),
}

impl DrawnCell<'_> {
    pub fn draw(&self, sheet: &mut Canvas) {
        let (cell, marks, (x, y)) = (self.cell, &self.painter.table.marks, self.middle);
        let action = cell.action.as_ref();
        let is_large = self.plan.boxed && self.place.height >= 3;
        let is_winning = cell.mark == Some(Mark::Winning);
        let ghost = self.grid.ghost.filter(|_| self.focused && action.is_some_and(|action| action.legal));
        if self.plan.boxed && (self.focused || is_winning) {
            sheet.tint(self.place, paint(253, if is_winning { 22 } else { 238 }));
        }
        if let Some(role) = self.role {
            self.draw_role(sheet, role);
        }
        match (cell.piece, ghost, cell.mark) {
            (Some(piece), ..) => self.draw_piece(sheet, piece, is_large, false),
            (.., Some(Mark::Offered)) => _ = sheet.put(x, y, "?", reversed(bold(paint(16, 231)))),
            (_, Some(piece), _) => self.draw_piece(sheet, piece, is_large, true),
            (.., Some(Mark::Forbidden)) => {
                _ = sheet.put(x, y, if sheet.look.ascii { "#" } else { "×" }, bold(ink(124)))
            }
            (.., Some(Mark::Twin)) => _ = sheet.put(x, y, "=", bold(ink(124))),
            // A star would pass for an allowed point.
            (.., Some(Mark::Star)) if self.is_confined => {}
            (.., Some(Mark::Star)) => {
                _ = sheet.put(x, y, if sheet.look.colour && !sheet.look.ascii { "╋" } else { "+" }, PLAIN)
            }
            _ => {}
        }
        let written = cell.sign.as_ref().map_or(1, |sign| self.draw_sign(sheet, sign));
        let is_best = marks.is_best(action);
        if let Some(note) = marks.note(action).map(|note| note.get(sheet.look.lang)).filter(|_| !is_best || is_large) {
            self.draw_note(sheet, note, is_large, is_best);
        }
        if is_best && (is_large || !self.focused) {
            sheet.put(x, if is_large { self.place.y } else { y }, "★", ADVISED);
        }
        let Some((open, close, style)) = self.brackets(is_large, is_best) else { return };
        if self.has_brackets {
            let reach = if self.plan.boxed { self.place.width / 2 } else { self.plan.pitch.0 / 2 };
            sheet.put(x - reach.max(written / 2 + 1), y, open, style);
            sheet.put(x + reach.max(written.div_ceil(2)), y, close, style);
        } else if self.focused {
            sheet.tint(self.place, style.add_modifier(Modifier::UNDERLINED));
        }
    }

    fn brackets(&self, is_large: bool, is_best: bool) -> Option<(&'static str, &'static str, Style)> {
        if self.focused {
            let plain = if is_large { ACCENT } else { FOCUS };
            Some(("[", "]", if is_best { ADVISED } else { plain }))
        } else if is_large && self.cell.mark == Some(Mark::Winning) {
            Some(("=", "=", ACCENT))
        } else if self.cell.last && (self.grid.trail.is_empty() || !self.painter.look.colour) {
            Some(("(", ")", if self.plan.boxed { self.painter.faint() } else { bold(ink(124)) }))
        } else {
            None
        }
    }

    /// Writes a sign in the colours of the piece under it, and returns the columns that it took.
    fn draw_sign(&self, sheet: &mut Canvas, sign: &Sign) -> usize {
        let (x, y) = self.middle;
        let room = (self.place.width - 1).max(2);
        let text = match sign {
            Sign::Number(number) if self.place.width <= 3 && *number > 99 => format!("{:02}", number % 100),
            Sign::Number(number) if self.place.width <= 3 => format!("{number:>2}"),
            Sign::Number(number) => start_of(&number.to_string(), room),
            Sign::Label(label) => start_of(label, room),
            Sign::Shape(shape) => shape_glyph(*shape, sheet.look.ascii).to_owned(),
        };
        let accent = if self.cell.mark == Some(Mark::Winning) { Some(34) } else { self.cell.last.then_some(196) };
        let style = match self.cell.piece {
            None => bold(ink(if self.plan.boxed { 123 } else { 19 })),
            Some(Piece::Black) if !sheet.look.colour => reversed(PLAIN),
            Some(_) if !sheet.look.colour => PLAIN.add_modifier(Modifier::UNDERLINED),
            Some(Piece::Black) => bold(paint(accent.unwrap_or(231), 16)),
            Some(piece) => bold(paint(accent.unwrap_or(16), colour_of(piece))),
        };
        // An X or an O is known by its shape alone, which a sign must not cover.
        if matches!(self.cell.piece, Some(Piece::Cross | Piece::Nought | Piece::Letter(_))) {
            if self.place.height > 1 {
                sheet.put(self.place.x, self.place.y, &text, self.painter.faint());
            }
            return 1;
        }
        sheet.put(x - text.width() / 2, y, &text, style);
        text.width()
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

    /// Colours the cell for its part in a move, and where there is no colour, marks it.
    fn draw_role(&self, sheet: &mut Canvas, role: Role) {
        let ((x, y), is_empty) = (self.middle, self.cell.piece.is_none());
        let (ground, mark) = match role {
            Role::Chosen => (Some(71), "<"),
            Role::Advised => (Some(74), "★"),
            Role::Movable => (None, "·"),
            Role::Destination => (Some(107), "+"),
            Role::Trail => (Some(143), ""),
        };
        match ground.filter(|_| sheet.look.colour) {
            Some(ground) if self.grid.style != GridStyle::Hexagons => sheet.tint(self.place, paint(22, ground)),
            Some(ground) if self.plan.pitch.1 > 1 => draw_stone(sheet, self.plan, self.middle, ground),
            _ => {}
        }
        let is_beside = !is_empty && self.place.width > 2;
        if is_empty && role != Role::Chosen || is_beside && (role == Role::Movable || !sheet.look.colour) {
            let x = if is_empty { x } else { self.place.right() - 1 };
            sheet.put(x, y, mark, bold(ink(231)));
        }
    }
}
