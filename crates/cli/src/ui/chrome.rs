//! What surrounds every screen: the title, the bar of keys, dialogs and notices.

use ratatui::style::Modifier;
use teban_engine::{Text, tr};
use unicode_width::UnicodeWidthStr;

use super::palette::{ACCENT, BAR, FAINT, PAGE, PLAIN, bold, paint};
use super::{Area, Border, Canvas, Key, Target, wrap};

/// Draws the title and the clickable keys, and returns the room between them. When the keys do not
/// all fit, the last two stay and those before them go.
pub(crate) fn page(canvas: &mut Canvas, title: &str, detail: &str, keys: &[(Key, Text)]) -> Area {
    let (top, rest) = canvas.area().split_top(1);
    canvas.fill(top, BAR);
    let end = canvas.line(top.inset(1, 0), title, ACCENT);
    canvas.line(top.split_left(end + 2).1, detail, PLAIN);
    key_bar(canvas, keys);
    rest.split_bottom(1).0
}

pub(crate) fn key_bar(canvas: &mut Canvas, keys: &[(Key, Text)]) {
    let bar = canvas.area().split_bottom(1).1;
    canvas.fill(bar, BAR);
    let mut items: Vec<(Key, String, String)> =
        keys.iter().map(|(key, label)| (*key, key_name(*key), canvas.words(label))).collect();
    let width = |(_, name, label): &(Key, String, String)| name.width() + label.width() + 3;
    while items.len() > 1 && items.iter().map(width).sum::<usize>() > bar.width + 1 {
        items.remove(items.len().saturating_sub(3));
    }
    let mut x = 1;
    for item in &items {
        let end = canvas.put(x, bar.y, &item.1, ACCENT);
        canvas.put(end + 1, bar.y, &item.2, PLAIN);
        canvas.target(Area::new(x, bar.y, width(item) - 2, 1), Target::Key(item.0));
        x += width(item);
    }
}

fn key_name(key: Key) -> String {
    match key {
        Key::Char(' ') => "Space".to_owned(),
        Key::Char(character) => character.to_string(),
        Key::Enter => "Enter".to_owned(),
        Key::Left => "←".to_owned(),
        Key::Right => "→".to_owned(),
        Key::Up => "↑".to_owned(),
        Key::Down => "↓".to_owned(),
        other => format!("{other:?}"),
    }
}

/// The key that leaves any screen.
pub(crate) fn back() -> (Key, Text) {
    (Key::Esc, tr!("Back"))
}

/// Draws a framed box in the middle, with room inside for a size if it can, and returns that room.
pub(crate) fn dialog(canvas: &mut Canvas, title: &str, width: usize, height: usize) -> Area {
    let outer = canvas.area().inset(0, 1).centre(width + 4, height + 2);
    canvas.forget_targets();
    canvas.tint(canvas.area().inset(0, 1), paint(237, 233).remove_modifier(Modifier::all()));
    canvas.fill(outer, PAGE);
    canvas.frame(outer, Border::Round, FAINT);
    canvas.line(outer.inset(2, 0), &format!(" {title} "), ACCENT);
    outer.inset(2, 1)
}

pub(crate) fn notices<'a>(canvas: &mut Canvas, notices: impl Iterator<Item = &'a String>) {
    let area = canvas.area().inset(0, 1);
    let lines: Vec<String> = notices.flat_map(|notice| wrap(&format!("! {notice}"), area.width - 2)).collect();
    let banner = area.split_top(lines.len()).0;
    canvas.fill(banner, bold(paint(231, 124)));
    for (row, line) in lines.iter().enumerate() {
        canvas.line(banner.inset(1, 0).row(row), line, PLAIN);
    }
}

pub(crate) fn choose() -> (Key, Text) {
    (Key::Enter, tr!("Choose"))
}
