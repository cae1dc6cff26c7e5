//! A list of rows to choose from, each with a value that can be stepped through if it has one.

use unicode_width::UnicodeWidthStr;

use super::palette::{FAINT, FOCUS, PLAIN, STRONG};
use super::{Area, Canvas, Input, Key, Target};

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    label: String,
    value: String,
    adjustable: bool,
    starts_group: bool,
}

impl Row {
    pub fn new(label: impl Into<String>) -> Row {
        Row { label: label.into(), ..Row::default() }
    }

    /// Adds words in the second column.
    pub fn detail(self, value: impl Into<String>) -> Row {
        Row { value: value.into(), ..self }
    }

    /// Adds a value with arrows.
    pub fn value(self, value: impl Into<String>) -> Row {
        Row { adjustable: true, ..self.detail(value) }
    }

    /// Leaves a blank line above it, where there is room.
    pub fn starts_group(self, starts_group: bool) -> Row {
        Row { starts_group, ..self }
    }
}

/// What the player did with a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Use {
    Choose(usize),
    /// Steps its value, forwards or not.
    Adjust(usize, bool),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct List {
    pub selected: usize,
    first: usize,
}

impl List {
    pub fn starting_at(selected: usize) -> List {
        List { selected, first: 0 }
    }

    /// The rows that `rows` take when nothing is left out.
    pub fn height(rows: &[Row]) -> usize {
        rows.len() + rows.iter().skip(1).filter(|row| row.starts_group).count()
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Area, rows: &[Row]) {
        self.selected = self.selected.min(rows.len().saturating_sub(1));
        let lowest = (self.selected + 1).saturating_sub(area.height.max(1));
        self.first = self.first.min(rows.len().saturating_sub(area.height)).clamp(lowest, self.selected);
        let spaced = List::height(rows) <= area.height;
        let label_width = label_width(rows, area.width);
        let mut y = 0;
        for (index, row) in rows.iter().enumerate().skip(self.first).take(area.height) {
            y += usize::from(spaced && row.starts_group && index > 0);
            draw_row(canvas, area.row(y), row, index, index == self.selected, label_width);
            y += 1;
        }
        if self.first > 0 {
            canvas.right(area.row(0), "▲", PLAIN);
        }
        if self.first + area.height < rows.len() {
            canvas.right(area.row(area.height.saturating_sub(1)), "▼", PLAIN);
        }
    }

    pub fn input(&mut self, input: Input, rows: usize) -> Option<Use> {
        let last = rows.checked_sub(1)?;
        let at = self.selected.min(last);
        self.selected = match input {
            Input::Key(Key::Up | Key::BackTab | Key::Char('k')) => (at + last) % rows,
            Input::Key(Key::Down | Key::Tab | Key::Char('j')) => (at + 1) % rows,
            Input::Key(Key::Home) => 0,
            Input::Key(Key::End) => last,
            Input::Key(Key::PageUp) => at.saturating_sub(10),
            Input::Key(Key::PageDown) => at + 10,
            Input::Scroll(notches) => at.saturating_add_signed(notches),
            Input::Hover(Target::Item(row)) | Input::Click(Some(Target::Item(row) | Target::Arrow(row, _))) => row,
            _ => at,
        }
        .min(last);
        match input {
            Input::Key(Key::Enter | Key::Char(' ')) | Input::Click(Some(Target::Item(_))) => {
                Some(Use::Choose(self.selected))
            }
            Input::Key(key @ (Key::Left | Key::Right)) => Some(Use::Adjust(self.selected, key == Key::Right)),
            Input::Click(Some(Target::Arrow(_, forwards))) => Some(Use::Adjust(self.selected, forwards)),
            _ => None,
        }
    }
}

/// The width of the first column, with the cursor before it and the gap after. It takes more than
/// half only from plain details that leave the room; a value that changes must hold still.
fn label_width(rows: &[Row], width: usize) -> usize {
    let paired = || rows.iter().filter(|row| !row.value.is_empty());
    let labels = paired().map(|row| row.label.width()).max().unwrap_or(0);
    let values = paired().map(|row| if row.adjustable { width } else { row.value.width() }).max().unwrap_or(0);
    let room = width.saturating_sub(values).max(width / 2);
    (labels + 4).min(room)
}

fn draw_row(canvas: &mut Canvas, area: Area, row: &Row, index: usize, selected: bool, label_width: usize) {
    let (quiet, loud) = if selected { (PLAIN, PLAIN) } else { (FAINT, STRONG) };
    if selected {
        canvas.fill(area, FOCUS);
        canvas.line(area, "▸", PLAIN);
    }
    canvas.target(area, Target::Item(index));
    let (label, value) = area.split_left(if row.value.is_empty() { area.width } else { label_width });
    let gap = usize::from(!row.value.is_empty());
    let label = label.split_left(label.width.saturating_sub(gap)).0;
    canvas.line(label.split_left(2).1, &row.label, PLAIN);
    if !row.adjustable {
        canvas.line(value, &row.value, quiet);
        return;
    }
    canvas.centred(value.inset(3, 0), &row.value, loud);
    let forwards = value.split_left(value.width.saturating_sub(3)).1;
    for (place, arrow, forwards) in [(value.split_left(3).0, "◂", false), (forwards, "▸", true)] {
        canvas.centred(place, arrow, quiet);
        canvas.target(place, Target::Arrow(index, forwards));
    }
}
