//! A review's chart in character cells.

use ratatui::style::Style;
use teban_engine::review::{Kind, Remark, Review};

use crate::ui::palette::{ACCENT, BAD, FAINT, GOOD, HINT, ink, paint};
use crate::ui::{Area, Canvas, Target};

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const ASCII_EIGHTHS: [char; 9] = [' ', '_', '_', '_', '=', '=', '=', '#', '#'];
const SCALE_WIDTH: usize = 6;

pub(super) fn style_of(kind: Kind) -> Style {
    match kind {
        Kind::Inaccuracy => HINT,
        Kind::Mistake => ACCENT,
        Kind::GoodLuck => GOOD,
        Kind::BadLuck => ink(183),
        _ => BAD,
    }
}

/// The chart at one size.
struct Plot<'a> {
    review: &'a Review,
    width: usize,
    height: usize,
    ascii: bool,
}

impl Plot<'_> {
    /// The last ply that a column stands for.
    fn ply_at(&self, column: usize) -> usize {
        ((column + 1) * (self.review.plies + 1)).div_ceil(self.width) - 1
    }

    fn column_of(&self, ply: usize) -> usize {
        (2 * ply.min(self.review.plies) + 1) * self.width / (2 * (self.review.plies + 1))
    }

    fn cell(&self, column: usize, row: usize) -> char {
        let standing = self.review.standing(self.ply_at(column)).or(self.review.chart.first());
        let share = standing.map_or(0.0, |standing| self.review.height(standing.worth.score));
        let eighths = ((share * (8 * self.height) as f64).round() as usize).max(1);
        let glyphs = if self.ascii { ASCII_EIGHTHS } else { EIGHTHS };
        glyphs[eighths.saturating_sub(8 * (self.height - 1 - row)).min(8)]
    }

    /// The remarks with their columns and marks. The graver come later, and so lie on top.
    fn marks(&self) -> Vec<(usize, char, &Remark)> {
        let mark = |remark: &Remark| match remark.kind {
            _ if Some(remark.step) == self.review.losing_step => (3, '*'),
            Kind::GoodLuck => (0, '+'),
            Kind::BadLuck => (0, '-'),
            Kind::Inaccuracy => (1, '.'),
            _ => (2, '?'),
        };
        let mut remarks: Vec<&Remark> = self.review.remarks.iter().collect();
        remarks.sort_by_key(|remark| mark(remark).0);
        remarks.into_iter().map(|remark| (self.column_of(remark.step), mark(remark).1, remark)).collect()
    }
}

/// Draws the chart with its marks in the last row. A click on it is `Target::Arrow(ply, true)`.
pub(super) fn draw(canvas: &mut Canvas, area: Area, review: &Review, ply: usize) {
    if area.width == 0 || area.height < 2 {
        return;
    }
    let plot = Plot { review, width: area.width, height: area.height - 1, ascii: canvas.look.ascii };
    let (here, under) = (plot.column_of(ply), area.bottom() - 1);
    for column in 0..area.width {
        let style = if column == here { paint(221, 240) } else { paint(250, 236) };
        for row in 0..plot.height {
            canvas.put(area.x + column, area.y + row, plot.cell(column, row).encode_utf8(&mut [0; 4]), style);
        }
        canvas.target(Area::new(area.x + column, area.y, 1, area.height), Target::Arrow(plot.ply_at(column), true));
    }
    canvas.put(area.x + here, under, "^", FAINT);
    for (column, mark, remark) in plot.marks() {
        let style =
            if column == here { crate::ui::palette::reversed(style_of(remark.kind)) } else { style_of(remark.kind) };
        canvas.put(area.x + column, under, mark.encode_utf8(&mut [0; 4]), style);
        canvas.target(Area::new(area.x + column, area.y, 1, area.height), Target::Arrow(remark.step, true));
    }
}

pub(crate) fn as_text(review: &Review, width: usize, height: usize, ascii: bool) -> Vec<String> {
    let (room, positions) = (width.saturating_sub(SCALE_WIDTH).max(1), review.plies + 1);
    // Where they fit, every move is as wide as the next.
    let width = if positions <= room { positions * (room / positions).min(4) } else { room };
    let plot = Plot { review, width, height: height.max(1), ascii };
    let (bottom, top) = match review.range {
        (-1.0, 1.0) => ("0%".to_owned(), "100%".to_owned()),
        (bottom, top) => (format!("{bottom:.0}"), format!("{top:.0}")),
    };
    let margin = SCALE_WIDTH.max(top.len() + 2) - 2;
    let scale = |row: usize| {
        if row == 0 {
            &*top
        } else if row + 1 == plot.height {
            &*bottom
        } else {
            ""
        }
    };
    let row = |row| {
        format!("{:>margin$} |{}", scale(row), (0..width).map(|column| plot.cell(column, row)).collect::<String>())
    };
    let mut marks = vec![' '; width];
    plot.marks().into_iter().for_each(|(column, mark, _)| marks[column] = mark);
    let under = [marks.into_iter().collect(), format!("0{:>1$}", review.plies, width - 1)];
    (0..plot.height).map(row).chain(under.map(|words| format!("{:margin$}  {words}", ""))).collect()
}
