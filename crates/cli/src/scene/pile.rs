//! A heap of stones to pick from.

use teban_engine::scene::Pile;
use teban_engine::tr;

use super::painter::Painter;
use super::sprite;
use crate::ui::palette::{PLAIN, bold, ink, paint, reversed};
use crate::ui::{Area, Canvas, Target};

/// A heap this wide at its foot holds any usual pile, and so keeps its shape as stones go.
const USUAL_BASE: usize = 12;

/// The ways to draw a stone, largest first: as it lies, picked, and just taken.
const STONES: [[&[&str]; 3]; 3] = [
    [&["▄███▄ ", "▀███▀ "], &["▄▀▀▀▄ ", "▀▄▄▄▀ "], &["╭┄┄┄╮ ", "╰┄┄┄╯ "]],
    [&["(●) "], &["[○] "], &["( ) "]],
    [&["● "], &["○ "], &["· "]],
];

pub(super) fn draw(painter: &Painter<'_>, part: usize, pile: &Pile, height: usize) -> Canvas {
    let table = painter.table;
    let is_active = table.pile().is_some_and(|(active, _)| active == part);
    let (count, taken) = (pile.count as usize, if is_active { table.taken as usize } else { 0 });
    let holds = |base: usize| base * (base + 1) / 2;
    let fits = |shape: &[&[&str]; 3]| {
        (painter.width.saturating_sub(2) / shape[0][0].chars().count()).min(height / shape[0].len())
    };
    let wanted = (USUAL_BASE..).find(|&base| holds(base) >= count + taken).unwrap_or(USUAL_BASE);
    let shapes = &STONES[usize::from(painter.look.ascii)..];
    let shape = shapes
        .iter()
        .find(|shape| fits(shape) >= wanted)
        .unwrap_or(&STONES[if fits(&STONES[1]) >= USUAL_BASE { 1 } else { 2 }]);
    let (base, stone_width, stone_height) =
        (fits(shape).min(wanted).max(1), shape[0][0].chars().count(), shape[0].len());
    // Of a pile too large to draw, the top shows.
    let hidden = (count + taken.min(holds(base) / 2)).saturating_sub(holds(base));

    let mut sheet = painter.sheet((base * stone_width + 8).max(54), (base * stone_height + 1).min(height));
    let heap = sheet.area().centre(base * stone_width - 1, sheet.area().height);
    let mut stone = hidden;
    for level in 0..base {
        let across = base - level;
        // A row that is not full lies in the middle, so that it still looks heaped.
        let filled = (count + taken).saturating_sub(stone).min(across);
        for column in (0..filled).map(|column| column + (across - filled) / 2) {
            let x = heap.x + level * stone_width / 2 + column * stone_width;
            let place = Area::new(x, (base - 1 - level) * stone_height, stone_width, stone_height);
            let (rows, style) = if stone >= count {
                (shape[2], painter.faint())
            } else if is_active && table.picked.contains(&(stone as u32)) {
                (shape[1], if stone_height == 1 { reversed(bold(paint(166, 231))) } else { ink(166) })
            } else {
                (shape[0], ink([238, 241, 236, 59, 240, 95, 239][stone * stone / 3 % 7]))
            };
            for (y, row) in rows.iter().enumerate() {
                sheet.put(place.x, place.y + y, row.trim_end(), style);
            }
            if stone < count {
                sheet.target(place, Target::Thing(part, stone));
            }
            stone += 1;
        }
    }
    let floor = sheet.area().row(base * stone_height);
    sheet.line(floor, &"~".repeat(floor.width), painter.faint());
    if hidden > 0 {
        let more = tr!(" and {hidden} more beneath ", hidden);
        sheet.centred(floor, more.get(painter.look.lang), painter.colours.ground);
    }
    let corner = Area::new(1, 0, sheet.area().width / 2 - 8.min(sheet.area().width / 2), 4);
    sheet.line(corner, &format!("{} {count}", pile.title.get(painter.look.lang)), bold(PLAIN));
    let number = sprite::number(&count.to_string(), painter.colours.figures)
        .filter(|number| !painter.look.ascii && number.width() + 4 <= corner.width);
    if let Some(number) = number.filter(|_| base >= USUAL_BASE) {
        number.draw(&mut sheet, Area::new(1, 1, number.width(), 3));
    }
    sheet
}
