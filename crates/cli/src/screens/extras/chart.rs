//! What the charts share.

use ratatui::style::Style;

use crate::ui::{Area, Canvas};

/// Fills a share of a column from the bottom, in eighths of a row. Anything above none shows.
pub(super) fn draw_column(canvas: &mut Canvas, column: Area, share: f64, style: Style) {
    let blocks = if canvas.look.ascii {
        ["_", "_", "_", "=", "=", "=", "#", "#"]
    } else {
        ["▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"]
    };
    let eighths = (share * 8.0 * column.height as f64).ceil() as usize;
    for (row, below) in (0..column.height).rev().zip((0..eighths).step_by(8)) {
        canvas.line(column.row(row), blocks[(eighths - below).min(8) - 1], style);
    }
}
