//! Tables in plain text.

use teban_engine::{Lang, Text};
use unicode_width::UnicodeWidthStr;

/// Lines up a table. The first `words` columns are set to the left, and the rest to the right.
pub fn columns<const N: usize>(rows: &[[String; N]], words: usize) -> Vec<String> {
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).enumerate().map(|(column, (cell, width))| {
            let gap = " ".repeat(width - cell.width());
            if column < words { format!("{cell}{gap}") } else { format!("{gap}{cell}") }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// Sets keys and what they do in two halves side by side, with `gap` more columns between the halves.
pub(crate) fn key_table(keys: &[(String, Text)], gap: usize, lang: Lang) -> String {
    let cells = |at: usize| keys.get(at).map_or(("", ""), |(key, what)| (key.as_str(), what.get(lang)));
    let half = keys.len().div_ceil(2);
    let row = |at: usize| {
        let ((key, what), (other_key, other)) = (cells(at), cells(half + at));
        [key.to_owned(), what.to_owned(), format!("{:gap$}{other_key}", ""), other.to_owned()]
    };
    columns(&(0..half).map(row).collect::<Vec<_>>(), 4).join("\n")
}
