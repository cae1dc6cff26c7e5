//! Beside the table: the chart, the best lines and the moves.

use ratatui::style::Style;
use teban_engine::record::clock_face;
use teban_engine::review::Row;
use teban_engine::{Lang, Text, tr};

use super::Board;
use crate::screens::study::chart;
use crate::ui::palette::{FAINT, FOCUS, HINT, PLAIN, ink};
use crate::ui::{Area, Canvas, Key, Target, wording, wrap};

const VARIATION: Style = ink(183);
/// The most rows that one comment takes in the move list.
const COMMENT_ROWS: usize = 4;

impl Board {
    pub(super) fn draw_side(&mut self, canvas: &mut Canvas, area: Area) {
        (area.y..area.bottom()).for_each(|y| _ = canvas.put(area.x, y, "│", ink(238)));
        let (mut rest, lang) = (area.split_left(1).1.inset(1, 0), canvas.look.lang);
        let mut section = |canvas: &mut Canvas, title: &str, rows: usize| {
            let (heading, below) = rest.split_top(1);
            canvas.line(heading.row(0), &"─".repeat(heading.width), FAINT);
            canvas.line(heading.row(0), &format!("─ {title} "), FAINT);
            let room;
            (room, rest) = below.split_top(rows);
            room
        };
        let view = &self.view;
        if let Some(review) = view.review.as_ref().filter(|review| review.chart.len() > 1) {
            let who = view.seats[review.seat].0.get(lang);
            let title = view.standing.as_ref().map_or(who.to_owned(), |worth| format!("{who}: {}", worth.get(lang)));
            let room = section(canvas, &title, (area.height / 4).clamp(3, 9));
            chart::draw(canvas, room, review, view.chart_ply);
        }
        if view.line_settings.on {
            let title = match view.lines.as_ref().map_or(0, |lines| lines.depth) {
                0 => tr!("Best lines"),
                depth => tr!("Best lines, depth {depth}", depth),
            };
            let room = section(canvas, title.get(lang), view.line_settings.count);
            self.best_lines(lang).iter().enumerate().for_each(|(y, line)| _ = canvas.line(room.row(y), line, HINT));
        }
        if let Some(explorer) = &self.explorer {
            let lines = wording::continuations(&explorer.found, lang);
            let room = section(canvas, explorer.found.summary().get(lang), lines.len().min(area.height / 3));
            lines.iter().take(room.height).enumerate().for_each(|(y, line)| _ = canvas.line(room.row(y), line, PLAIN));
            canvas.target(room, Target::Key(Key::Char('I')));
        }
        let title = view.opening.clone().unwrap_or_else(|| tr!("Moves"));
        let list = section(canvas, title.get(lang), usize::MAX);
        self.draw_moves(canvas, list);
    }

    pub(super) fn best_lines(&self, lang: Lang) -> Vec<String> {
        let Some(found) = &self.view.lines else { return Vec::new() };
        let lines = found.lines.iter().map(|line| format!("{} {}", line.worth.get(lang), line.moves.get(lang)));
        let reason = found.reason.iter().filter(|_| found.lines.is_empty());
        lines.chain(reason.map(|reason: &Text| reason.get(lang).to_owned())).collect()
    }

    fn draw_moves(&mut self, canvas: &mut Canvas, area: Area) {
        let (ply, lang) = (self.view.ply, canvas.look.lang);
        let rows = self.session.rows(ply.saturating_sub(area.height)..ply + area.height);
        let digits = rows.last().map_or(0, |row| row.step.number.to_string().len()).max(2);
        let indent = " ".repeat(digits + 1);
        let (mut lines, mut current) = (Vec::new(), 0);
        self.forks.clear();
        for row in rows {
            let step = row.step.number;
            current = if step == ply { lines.len() } else { current };
            let number = row.step.move_number.map(|number| number.to_string()).unwrap_or_default();
            let mark = row.mark.map(|kind| format!(" {}", kind.symbol())).unwrap_or_default();
            let time = row.step.ms.map(|ms| format!(" {}", clock_face(ms.into()))).unwrap_or_default();
            let words =
                wrap(&format!("{}{mark}{time}", row.step.summary().get(lang)), area.width.saturating_sub(digits + 1));
            let style = if step == ply { FOCUS } else { row_style(&row) };
            for (at, line) in words.into_iter().enumerate() {
                let lead = if at == 0 { format!("{number:>digits$} ") } else { indent.clone() };
                lines.push((lead + &line, style, Target::Item(step)));
            }
            let comment = row.comment.map(|comment| {
                wrap(&comment.chars().take(400).collect::<String>(), area.width.saturating_sub(digits + 3))
            });
            let comment = comment.into_iter().flatten().take(COMMENT_ROWS);
            lines.extend(comment.map(|line| (format!("{indent}┆ {line}"), FAINT, Target::Item(step))));
            for (id, preview) in row.others {
                let target = Target::Arrow(self.forks.len(), false);
                lines.push((format!("{indent}└ {}", preview.get(lang)), VARIATION, target));
                self.forks.push((step - 1, id));
            }
        }
        let first = current.saturating_sub(area.height / 2).min(lines.len().saturating_sub(area.height));
        for (y, (line, style, target)) in lines.into_iter().skip(first).take(area.height).enumerate() {
            canvas.tint(area.row(y), style);
            canvas.line(area.row(y), &line, style);
            canvas.target(area.row(y), target);
        }
    }
}

fn row_style(row: &Row) -> Style {
    match row.mark {
        Some(kind) => chart::style_of(kind),
        None if row.in_variation => VARIATION,
        None if row.step.automated => FAINT,
        None => PLAIN,
    }
}
