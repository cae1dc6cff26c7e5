//! A surface to draw on, which remembers what a click on each place would mean.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use teban_engine::{Lang, Text};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Key;

/// What the terminal and its user can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Look {
    pub lang: Lang,
    pub colour: bool,
    pub ascii: bool,
}

impl Default for Look {
    fn default() -> Look {
        Look { lang: Lang::En, colour: true, ascii: false }
    }
}

/// A rectangle of character cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Area {
    pub fn new(x: usize, y: usize, width: usize, height: usize) -> Area {
        Area { x, y, width, height }
    }

    pub fn right(self) -> usize {
        self.x + self.width
    }

    pub fn bottom(self) -> usize {
        self.y + self.height
    }

    /// Less a margin on each side.
    pub fn inset(self, x: usize, y: usize) -> Area {
        Area::new(self.x + x, self.y + y, self.width.saturating_sub(2 * x), self.height.saturating_sub(2 * y))
    }

    /// The middle of it, no larger than a size.
    pub fn centre(self, width: usize, height: usize) -> Area {
        let (width, height) = (width.min(self.width), height.min(self.height));
        Area::new(self.x + (self.width - width) / 2, self.y + (self.height - height) / 2, width, height)
    }

    /// One of its rows, which is empty past the last.
    pub fn row(self, row: usize) -> Area {
        Area::new(self.x, self.y + row, if row < self.height { self.width } else { 0 }, 1)
    }

    /// Its first rows, and the rest.
    pub fn split_top(self, rows: usize) -> (Area, Area) {
        let rows = rows.min(self.height);
        (Area { height: rows, ..self }, Area { y: self.y + rows, height: self.height - rows, ..self })
    }

    /// The rest, and its last rows.
    pub fn split_bottom(self, rows: usize) -> (Area, Area) {
        self.split_top(self.height.saturating_sub(rows))
    }

    /// Its first columns, and the rest.
    pub fn split_left(self, columns: usize) -> (Area, Area) {
        let columns = columns.min(self.width);
        (Area { width: columns, ..self }, Area { x: self.x + columns, width: self.width - columns, ..self })
    }

    pub fn contains(self, x: usize, y: usize) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    fn overlap(self, other: Area) -> Area {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Area::new(x, y, right.saturating_sub(x), bottom.saturating_sub(y))
    }
}

/// What a place on the screen stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// A click here reaches the screen as this key.
    Key(Key),
    /// A row of a list, or whatever else a screen numbers.
    Item(usize),
    /// An arrow beside a row's value: the row, and whether it points forwards.
    Arrow(usize, bool),
    /// A cell, card or stone: the part of the scene, and its index there.
    Thing(usize, usize),
    /// The edge of a board, where nothing can be played.
    Margin,
    /// A button under the table.
    Button(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Border {
    Round,
    Heavy,
    Double,
    Dotted,
    /// Half blocks, which carry a filled inside out to the middle of the frame.
    Solid,
}

pub(crate) struct Canvas {
    pub look: Look,
    buffer: Buffer,
    targets: Vec<(Area, Target)>,
}

impl Canvas {
    pub fn new(width: usize, height: usize, look: Look, ground: Style) -> Canvas {
        let side = |length: usize| u16::try_from(length).unwrap_or(u16::MAX);
        let mut blank = Cell::EMPTY;
        blank.set_style(ground);
        Canvas { look, buffer: Buffer::filled(Rect::new(0, 0, side(width), side(height)), blank), targets: Vec::new() }
    }

    pub fn area(&self) -> Area {
        Area::new(0, 0, self.buffer.area.width.into(), self.buffer.area.height.into())
    }

    /// The text in the player's language.
    pub fn words(&self, text: &Text) -> String {
        text.get(self.look.lang).to_owned()
    }

    /// Writes from a place, and returns the column after the text. A style without a background
    /// keeps the one that is there. Control characters never reach the terminal.
    pub fn put(&mut self, mut x: usize, y: usize, text: &str, style: Style) -> usize {
        for character in text.chars().map(|c| if c.is_control() { ' ' } else { c }) {
            let width = character.width().unwrap_or(0);
            if width > 0 && self.area().contains(x + width - 1, y) {
                self.break_wide_character(x, y);
                for (column, shown) in (x..x + width).zip([character, ' ', ' ']) {
                    self.cell(column, y).set_char(shown).set_style(style);
                }
            }
            x += width;
        }
        x
    }

    /// Writes from the left of an area's first row, cutting the text short if it must.
    pub fn line(&mut self, area: Area, text: &str, style: Style) -> usize {
        self.put(area.x, area.y, &self.shorten(text, area.width), style)
    }

    /// Writes in the middle of an area's first row, and returns the place taken.
    pub fn centred(&mut self, area: Area, text: &str, style: Style) -> Area {
        let text = self.shorten(text, area.width);
        let place = area.row(0).centre(text.width(), 1);
        self.line(place, &text, style);
        place
    }

    /// Writes at the right of an area's first row, and returns the place taken.
    pub fn right(&mut self, area: Area, text: &str, style: Style) -> Area {
        let text = self.shorten(text, area.width);
        let place = Area::new(area.right() - text.width(), area.y, text.width(), 1);
        self.line(place, &text, style);
        place
    }

    /// Wraps text into an area, and returns how many rows it took.
    pub fn paragraph(&mut self, area: Area, text: &str, style: Style) -> usize {
        let lines = wrap(text, area.width);
        for (row, line) in lines.iter().enumerate() {
            self.line(area.row(row), line, style);
        }
        lines.len().min(area.height)
    }

    /// Wipes an area.
    pub fn fill(&mut self, area: Area, style: Style) {
        let area = area.overlap(self.area());
        for y in (area.y..area.bottom()).filter(|_| area.width > 0) {
            self.break_wide_character(area.x, y);
            for x in area.x..area.right() {
                let cell = self.cell(x, y);
                let background = cell.bg;
                cell.reset();
                cell.set_bg(background).set_style(style);
            }
        }
    }

    /// Restyles an area, keeping its text.
    pub fn tint(&mut self, area: Area, style: Style) {
        let Area { x, y, width, height } = area.overlap(self.area());
        if width > 0 && height > 0 {
            self.buffer.set_style(Rect::new(x as u16, y as u16, width as u16, height as u16), style);
        }
    }

    pub fn frame(&mut self, area: Area, border: Border, style: Style) {
        if area.width < 2 || area.height < 2 {
            return;
        }
        let [top, sides, bottom] = match border {
            Border::Round => [["╭", "─", "╮"], ["│", "", "│"], ["╰", "─", "╯"]],
            Border::Heavy => [["┏", "━", "┓"], ["┃", "", "┃"], ["┗", "━", "┛"]],
            Border::Double => [["╔", "═", "╗"], ["║", "", "║"], ["╚", "═", "╝"]],
            Border::Dotted => [["╭", "┄", "╮"], ["┆", "", "┆"], ["╰", "┄", "╯"]],
            Border::Solid => [["▗", "▄", "▖"], ["▐", "", "▌"], ["▝", "▀", "▘"]],
        };
        for (y, [left, level, right]) in [(area.y, top), (area.bottom() - 1, bottom)] {
            self.put(area.x, y, &format!("{left}{}{right}", level.repeat(area.width - 2)), style);
        }
        for y in area.y + 1..area.bottom() - 1 {
            self.put(area.x, y, sides[0], style);
            self.put(area.right() - 1, y, sides[2], style);
        }
    }

    /// Makes an area clickable. Later targets lie over earlier ones.
    pub fn target(&mut self, area: Area, target: Target) {
        self.targets.push((area, target));
    }

    pub fn targets(&self) -> &[(Area, Target)] {
        &self.targets
    }

    pub fn forget_targets(&mut self) {
        self.targets.clear();
    }

    /// Copies another canvas, from its row `first_row` on, to the top left of `area`.
    pub fn paste(&mut self, area: Area, other: &Canvas, first_row: usize) {
        let area = area.overlap(self.area());
        let shown = Area::new(0, first_row, area.width, area.height).overlap(other.area());
        for y in shown.y..shown.bottom() {
            for x in 0..shown.width {
                *self.cell(area.x + x, area.y + y - first_row) = other.buffer[(x as u16, y as u16)].clone();
            }
        }
        for &(place, target) in &other.targets {
            let place = place.overlap(shown);
            if place.width > 0 && place.height > 0 {
                self.target(Area { x: area.x + place.x, y: area.y + place.y - first_row, ..place }, target);
            }
        }
    }

    /// The picture, with nothing in it that the look rules out.
    pub fn finish(mut self) -> (Buffer, Vec<(Area, Target)>) {
        let mut is_covered = false;
        for cell in &mut self.buffer.content {
            // A terminal wipes the right half of a wide character when the left is overwritten. Unless
            // that cell is known to be blank, the next frame takes it for painted and leaves a hole.
            if is_covered {
                cell.reset();
            }
            is_covered = is_wide(cell);
            if !self.look.colour {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
            if let Some(plain) = cell.symbol().chars().next().filter(|_| self.look.ascii).and_then(ascii_for) {
                cell.set_char(plain);
            }
        }
        (self.buffer, self.targets)
    }

    fn shorten(&self, text: &str, width: usize) -> String {
        let text = text.replace(char::is_control, " ");
        if text.width() <= width {
            return text;
        }
        let mut used = 0;
        let fits = |character: &char| {
            used += character.width().unwrap_or(0);
            used < width
        };
        text.chars().take_while(fits).chain((width > 0).then_some('…')).collect()
    }

    fn cell(&mut self, x: usize, y: usize) -> &mut Cell {
        &mut self.buffer[(x as u16, y as u16)]
    }

    /// A wide character cannot show its left half alone.
    fn break_wide_character(&mut self, x: usize, y: usize) {
        if x > 0 && is_wide(self.cell(x - 1, y)) {
            self.cell(x - 1, y).set_char(' ');
        }
    }
}

fn is_wide(cell: &Cell) -> bool {
    cell.symbol().len() > 2 && cell.symbol().width() > 1
}

/// Breaks text into lines by the Unicode rules, which keep CJK punctuation off the start of a line.
pub(crate) fn wrap(text: &str, width: usize) -> Vec<String> {
    textwrap::wrap(text, width.max(2)).into_iter().map(String::from).collect()
}

/// The stand-in for a drawing character. Letters of any script stay as they are.
fn ascii_for(character: char) -> Option<char> {
    Some(match character {
        '─' | '–' | '—' | '−' => '-',
        '━' | '═' => '=',
        '│' => '|',
        '┃' | '║' | '█' | '▐' | '▌' | '╔' | '╗' | '╚' | '╝' => '#',
        '┄' | '·' | '…' | '░' => '.',
        '┆' => ':',
        '▀' => '"',
        '▄' => 'o',
        '◂' | '←' => '<',
        '▸' | '→' => '>',
        '▲' | '↑' => '^',
        '▼' | '↓' => 'v',
        '●' => '@',
        '○' => 'O',
        '×' => 'x',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '\u{2500}'..='\u{257f}' => '+',
        '\u{2580}'..='\u{259f}' => '#',
        '\u{2010}'..='\u{2bff}' => '*',
        _ => return None,
    })
}
