//! The screen that shows a game's table of winning moves.

use teban_engine::extras::{Extra, Table};
use teban_engine::{Entry, Error, Lang, Options, Position, tr};
use unicode_width::UnicodeWidthStr;

use super::form::Form;
use crate::screens::{Flow, Screen};
use crate::store::context::Context;
use crate::ui::palette::{ADVISED, BAD, FAINT, PLAIN};
use crate::ui::{Canvas, Input, Key, chrome};

/// Room for the largest pile.
const NARROWEST_COLUMN: usize = 7;

pub(crate) fn headings(table: &Table, lang: Lang) -> Vec<String> {
    table.columns.iter().map(|heading| heading.get(lang).to_owned()).collect()
}

/// Sets each cell but the last to the right of its heading, so that no row waits for the others.
pub(crate) fn line(cells: &[String], headings: &[String]) -> String {
    let set = |(at, (cell, heading)): (usize, (&String, &String))| {
        let gap =
            if at + 1 < cells.len() { heading.width().max(NARROWEST_COLUMN).saturating_sub(cell.width()) } else { 0 };
        format!("{}{cell}", " ".repeat(gap))
    };
    cells.iter().zip(headings).enumerate().map(set).collect::<Vec<_>>().join("  ")
}

pub(super) struct TableScreen {
    entry: Entry,
    form: Form,
    table: Result<Table, Error>,
    position: Option<Position>,
    /// The first row on screen, once the screen's height is known.
    first: Option<usize>,
    page: usize,
}

impl TableScreen {
    pub fn new(entry: &Entry, options: &Options, position: Option<&Position>) -> TableScreen {
        let table = Table::new(entry, options);
        let keys = table.iter().flat_map(|table| &table.options);
        let form =
            Form::new([], keys.filter_map(|&key| entry.info().options.iter().find(|spec| spec.key == key)), options);
        TableScreen { entry: entry.clone(), form, table, position: position.cloned(), first: None, page: 1 }
    }
}

impl Screen for TableScreen {
    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let keys = [
            (Key::PageDown, tr!("Next")),
            (Key::PageUp, tr!("Previous")),
            (Key::Right, tr!("Change, or type")),
            chrome::back(),
        ];
        let lang = context.lang();
        let title = format!("{} · {}", self.entry.info().name.get(lang), Extra::Table.name().get(lang));
        let (form, rest) = chrome::page(canvas, &title, "", &keys).split_top(self.form.height());
        self.form.draw(canvas, form.split_left(40).0);
        let rest = rest.inset(2, 0);
        let table = match &self.table {
            Ok(table) => table,
            Err(refusal) => {
                canvas.paragraph(rest, refusal.message().get(lang), BAD);
                return;
            }
        };
        let note_rows = canvas.paragraph(rest.split_top(3).0, table.note.get(lang), PLAIN);
        let (head, body) = rest.split_top(note_rows).1.split_top(1);
        let (headings, current) =
            (headings(table, lang), self.position.as_ref().and_then(|position| table.row_of(position)));
        let first = self.first.unwrap_or(current.map_or(0, |row| (row + 2).saturating_sub(body.height)));
        let first = first.min(table.rows().len().saturating_sub(body.height));
        (self.first, self.page) = (Some(first), body.height);
        canvas.line(head.row(0), &line(&headings, &headings), FAINT);
        for (y, row) in table.rows().skip(first).take(body.height).enumerate() {
            let is_current = current == Some(first + y);
            canvas.line(body.row(y), &line(&row, &headings), if is_current { ADVISED } else { PLAIN });
            if is_current {
                canvas.put(0, body.y + y, "▸", PLAIN);
            }
        }
    }

    fn input(&mut self, input: Input, _: &mut Context) -> Flow {
        let first = self.first.unwrap_or(0);
        self.first = Some(match input {
            Input::Key(Key::Esc | Key::Char('q')) => return Flow::Close,
            Input::Key(Key::PageDown | Key::Char(' ')) => first.saturating_add(self.page),
            Input::Key(Key::PageUp) => first.saturating_sub(self.page),
            Input::Key(Key::Home) => 0,
            Input::Key(Key::End) => usize::MAX,
            Input::Scroll(notches) => first.saturating_add_signed(3 * notches),
            _ => {
                if self.form.input(input) {
                    self.table = Table::new(&self.entry, &self.form.values());
                }
                first
            }
        });
        Flow::Stay
    }
}
