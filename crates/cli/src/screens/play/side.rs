//! The column beside the table: the players with their clocks, the hint, and the moves.

use ratatui::style::Style;
use teban_engine::record::clock_face;
use teban_engine::session::Waiting;
use teban_engine::{Turn, tr};
use unicode_width::UnicodeWidthStr;

use super::{Play, pages};
use crate::ui::palette::{ACCENT, BAD, FAINT, HINT, PLAIN, STRONG, ink, reversed};
use crate::ui::{Area, Canvas, Key, Target, wording, wrap};

/// A clock with less than this is drawn as a warning.
const LOW_TIME_MS: u64 = 10_000;

/// Takes the top row of an area.
fn next_row(rest: &mut Area) -> Area {
    let (row, below) = rest.split_top(1);
    *rest = below;
    row.row(0)
}

impl Play {
    pub(super) fn draw_side(&self, canvas: &mut Canvas, area: Area) {
        for y in area.y..area.bottom() {
            canvas.put(area.x, y, "│", ink(238));
        }
        let mut rest = area.split_left(2).1;
        if self.view.waiting != Waiting::Seat {
            self.draw_seats(canvas, &mut rest);
        }
        self.draw_advice(canvas, &mut rest, area.height / 4);
        self.draw_moves(canvas, rest);
    }

    fn draw_seats(&self, canvas: &mut Canvas, rest: &mut Area) {
        let lang = canvas.look.lang;
        for (at, seat) in self.view.seats.iter().enumerate() {
            let (mark, style) = if self.view.turn == Turn::Seat(at) { ("▸", ACCENT) } else { (" ", STRONG) };
            let mut row = next_row(rest);
            if let Some(ms) = seat.clock_at(self.sitting.now()) {
                let face = format!(" {} ", clock_face(ms));
                let (name, clock) = row.split_left(row.width.saturating_sub(face.width() + 1));
                let look = if ms < LOW_TIME_MS { BAD } else { STRONG };
                canvas.line(clock, &face, if seat.runs_from.is_some() { reversed(look) } else { look });
                row = name;
            }
            canvas.line(row, &format!("{mark} {}", seat.name.get(lang)), style);
            canvas.line(next_row(rest), &format!("  {}", self.holder(at).get(lang)), FAINT);
        }
    }

    fn draw_advice(&self, canvas: &mut Canvas, rest: &mut Area, most_lines: usize) {
        let lang = canvas.look.lang;
        let Some(hint) = &self.view.hint else {
            for line in self.legend.iter().flat_map(|legend| wrap(legend.get(lang), rest.width)).collect::<Vec<_>>() {
                canvas.line(next_row(rest), &line, HINT);
            }
            return;
        };
        next_row(rest);
        for line in hint.lines.iter().take(most_lines) {
            let star = if hint.best.as_ref() == Some(&line.id) { "★" } else { " " };
            canvas.line(next_row(rest), &format!("{star} {}  {}", line.label.get(lang), line.worth.get(lang)), HINT);
        }
    }

    /// The latest steps that fit, the newest last.
    fn draw_moves(&self, canvas: &mut Canvas, area: Area) {
        let lang = canvas.look.lang;
        let (heading, list) = area.split_top(1);
        canvas.line(heading.row(0), &"─".repeat(heading.width.saturating_sub(1)), FAINT);
        canvas.line(heading.row(0), &format!("─ {} ", pages::moves_title().get(lang)), FAINT);
        canvas.target(area, Target::Key(Key::Char('m')));

        let highest = self.steps.iter().rev().find_map(|step| step.move_number).unwrap_or(0);
        let digits = highest.to_string().len().max(2);
        let mut lines: Vec<(Option<usize>, String, Style)> = Vec::new();
        for (age, step) in self.steps.iter().rev().enumerate() {
            let style = match (age, step.automated) {
                (0, _) => STRONG,
                (_, true) => FAINT,
                _ => PLAIN,
            };
            let wrapped = wrap(step.summary().get(lang), list.width.saturating_sub(digits + 1));
            if lines.len() + wrapped.len() > list.height {
                break;
            }
            for (at, line) in wrapped.into_iter().enumerate().rev() {
                lines.push((step.move_number.filter(|_| at == 0), line, style));
            }
        }
        for (y, (number, line, style)) in lines.into_iter().rev().enumerate() {
            let (left, right) = list.row(y).split_left(digits + 1);
            canvas.line(left, &number.map(|number| format!("{number:>digits$}")).unwrap_or_default(), FAINT);
            canvas.line(right, &line, style);
        }
    }

    /// What the title bar says beside the game's name. It has the clocks when the side has no room.
    pub(super) fn detail(&self, canvas: &Canvas, lacks_side: bool) -> String {
        let clocks = wording::clocks(&self.view, self.sitting.now()).filter(|_| lacks_side);
        let notes = self.view.notes.iter().map(|note| tr!("({note})"; note = &note.label));
        let variant = self.sitting.entry().map(|entry| wording::variant(entry, &self.view.options));
        let parts: Vec<String> = clocks
            .into_iter()
            .chain(notes)
            .chain(variant)
            .chain(self.audience())
            .map(|part| canvas.words(&part))
            .collect();
        parts.join(" ").trim().to_owned()
    }
}
