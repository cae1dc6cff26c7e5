//! Small pictures, drawn two pixels to a character cell.

use ratatui::style::Color;
use teban_engine::scene::Piece;

use crate::ui::palette::{PLAIN, ink};
use crate::ui::{Area, Canvas};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pixel {
    pub colour: u8,
    /// Whether it is a line or a shadow, which is left blank where there is no colour.
    pub is_detail: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Sprite {
    width: usize,
    pixels: Vec<Option<Pixel>>,
    /// A drawing in characters, which reads better than pixels do in ASCII.
    pub sketch: &'static [&'static str],
}

impl Sprite {
    pub fn new(width: usize, height: usize, pixel: impl Fn(usize, usize) -> Option<Pixel>) -> Sprite {
        Sprite {
            width,
            pixels: (0..width * height).map(|index| pixel(index % width, index / width)).collect(),
            sketch: &[],
        }
    }

    /// A piece that fills a square, if it has a shape.
    pub fn piece(piece: Piece, side: usize, colour: u8) -> Option<Sprite> {
        let radius = side as f64 / 2.0;
        let stroke = (radius / 3.2).max(1.0);
        let covers: fn(f64, f64, f64, f64) -> bool = match piece {
            Piece::Cross => |x, y, _, stroke| (x.abs() - y.abs()).abs() < stroke * 0.8,
            Piece::Nought => |x, y, radius, stroke| (radius - stroke - 0.1..radius + 0.1).contains(&x.hypot(y)),
            Piece::Black | Piece::White | Piece::Red | Piece::Yellow => |x, y, radius, _| x.hypot(y) < radius + 0.1,
            _ => return None,
        };
        let from_middle = |at: usize| at as f64 + 0.5 - radius;
        let pixel = Pixel { colour, is_detail: false };
        Some(Sprite::new(side, side, |x, y| covers(from_middle(x), from_middle(y), radius, stroke).then_some(pixel)))
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn rows(&self) -> usize {
        self.pixels.len().div_ceil(2 * self.width.max(1))
    }

    /// Draws it in the middle of an area, over the background that is there.
    pub fn draw(&self, canvas: &mut Canvas, area: Area) {
        if canvas.look.ascii && !self.sketch.is_empty() {
            let place = area.centre(self.sketch[0].len(), self.sketch.len());
            self.sketch.iter().enumerate().for_each(|(y, row)| _ = canvas.line(place.row(y), row, PLAIN));
            return;
        }
        let (place, colour) = (area.centre(self.width, self.rows()), canvas.look.colour && !canvas.look.ascii);
        let pixel = |x: usize, y: usize| {
            self.pixels.get(y * self.width + x).copied().flatten().filter(|pixel| colour || !pixel.is_detail)
        };
        for (x, y) in (0..place.height).flat_map(|y| (0..place.width).map(move |x| (x, y))) {
            let (glyph, style) = match (pixel(x, 2 * y), pixel(x, 2 * y + 1)) {
                (None, None) => continue,
                (Some(upper), None) => ("▀", ink(upper.colour)),
                (None, Some(lower)) => ("▄", ink(lower.colour)),
                // Both colours are set even when they agree, so that no gap between lines shows.
                (Some(upper), Some(lower)) if colour => {
                    (if upper == lower { "█" } else { "▀" }, ink(upper.colour).bg(Color::Indexed(lower.colour)))
                }
                (Some(upper), Some(_)) => ("█", ink(upper.colour)),
            };
            canvas.put(place.x + x, place.y + y, glyph, style);
        }
    }
}

/// A number in figures three rows high, if it has only characters that they cover.
pub(super) fn number(text: &str, colour: u8) -> Option<Sprite> {
    // Five rows of three pixels, an octal digit to a row.
    const FIGURES: [u16; 10] =
        [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];
    let figure = |character: char| match character {
        '/' => Some(0o11244),
        '%' => Some(0o51245),
        '-' => Some(0o00700),
        '.' => Some(0o00002),
        digit => digit.to_digit(10).map(|digit| FIGURES[digit as usize]),
    };
    let figures: Vec<u16> = text.chars().map(figure).collect::<Option<_>>()?;
    let is_lit = |x: usize, y: usize| x % 4 < 3 && figures[x / 4] >> (3 * (4 - y) + 2 - x % 4) & 1 == 1;
    let pixel = Pixel { colour, is_detail: false };
    Some(Sprite::new((4 * figures.len()).checked_sub(1)?, 5, |x, y| is_lit(x, y).then_some(pixel)))
}
