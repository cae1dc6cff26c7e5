//! The piece on a cell.

use ratatui::style::Style;
use teban_engine::scene::{Mark, Piece};
use unicode_width::UnicodeWidthStr;

use super::Plan;
use super::cell::DrawnCell;
use crate::scene::sprite::Sprite;
use crate::scene::theme::{ink_on, nearest};
use crate::ui::Canvas;
use crate::ui::palette::{bold, ink, paint, reversed};

pub(super) fn colour_of(piece: Piece) -> u8 {
    match piece {
        Piece::Black => 16,
        Piece::Cross => 210,
        Piece::Nought => 117,
        Piece::Red => 196,
        Piece::Yellow => 226,
        _ => 231,
    }
}

/// A round stone, for a board with room between its lines.
pub(super) fn draw_stone(sheet: &mut Canvas, plan: &Plan, (x, y): (usize, usize), colour: u8) {
    let rows: &[&str] =
        if plan.pitch.1 > 2 { &["▄▄▄", "█████", "▀▀▀"] } else { &["▗▄▖", "▜█▛"] };
    for (y, row) in (y - 1..).zip(rows) {
        sheet.put(x - row.width() / 2, y, row, ink(colour));
    }
}

impl DrawnCell<'_> {
    /// A piece in a seat's colour. Without colour its seat's letter stands in, with any glyph after it.
    fn draw_seat_piece(&self, sheet: &mut Canvas, piece: Piece, is_ghost: bool) {
        let ((x, y), look) = (self.middle, sheet.look);
        let Some((seat, glyph)) = piece.of_seat() else { return };
        let own = self.painter.table.scene.palette.seat(seat);
        let glyph = glyph.map(|glyph| if look.ascii && !glyph.is_ascii() { "*".to_owned() } else { glyph.to_string() });
        if !look.colour || look.ascii {
            let letter = if is_ghost { piece.symbol().to_ascii_lowercase() } else { piece.symbol() };
            let text = format!("{letter}{}", glyph.filter(|_| self.plan.pitch.0 > 2).unwrap_or_default());
            let style = bold(paint(ink_on(own), nearest(own)));
            sheet.put(x, y, &text, if self.cell.mark == Some(Mark::Winning) { reversed(style) } else { style });
            return;
        }
        let is_turning = self.cell.flipped && self.painter.table.landing;
        let is_round = self.plan.pitch.1 > 1 && self.place.height > 1 && !is_ghost && !is_turning;
        if is_round {
            draw_stone(sheet, self.plan, self.middle, nearest(own));
        }
        let star = (self.cell.mark == Some(Mark::Winning)).then(|| "★".to_owned());
        match glyph.or(star) {
            _ if is_turning => sheet.put(x, y, "┃", ink(nearest(own))),
            Some(glyph) => sheet.put(x, y, &glyph, bold(paint(ink_on(own), nearest(own)))),
            None if is_round => x,
            None if is_ghost && self.plan.is_tiled && self.plan.pitch.1 > 1 => {
                sheet.put(x, y, "●", paint(nearest(own), nearest(self.painter.table.scene.palette.squares[0])))
            }
            None => sheet.put(x, y, if is_ghost { "○" } else { "●" }, ink(nearest(own))),
        };
    }

    pub fn draw_piece(&self, sheet: &mut Canvas, piece: Piece, is_large: bool, is_ghost: bool) {
        if piece.of_seat().is_some() {
            return self.draw_seat_piece(sheet, piece, is_ghost);
        }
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
            draw_stone(sheet, self.plan, self.middle, body);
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
