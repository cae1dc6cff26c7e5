//! Dice.

use teban_engine::scene::{Dice, Die};
use teban_engine::tr;

use super::painter::{Chip, Painter, Scale, flow};
use crate::ui::palette::{ACCENT, FOCUS, PLAIN, bold, ink, paint};
use crate::ui::{Area, Border, Canvas, Target};

const WIDTH: usize = 9;
const HEIGHT: usize = 5;
/// Three rows of three pips, an octal digit to a row.
const PIPS: [u16; 7] = [0, 0o020, 0o401, 0o421, 0o505, 0o525, 0o555];

/// One die as it shows now.
struct Shown {
    face: u8,
    is_held: bool,
    target: Target,
}

pub(super) fn draw(painter: &Painter<'_>, part: usize, row: &Dice) -> Canvas {
    let table = painter.table;
    let is_picking = table.holdable().is_some_and(|(at, _)| at == part);
    let show = |(index, die): (usize, &Die)| {
        let is_held = if is_picking { table.held.contains(&index) } else { die.held };
        let tumbles = table.rolling && !is_held && die.face > 0;
        let face = if tumbles { ((table.flight * 7.0) as usize * 5 + index * 2) as u8 % 6 + 1 } else { die.face };
        Shown { face, is_held, target: Target::Thing(part, index) }
    };
    let dice: Vec<Shown> = row.dice.iter().enumerate().map(show).collect();
    if painter.scale == Scale::Tight || dice.len() * WIDTH > painter.width {
        return flow(painter, &dice.iter().map(|die| chip(painter, die)).collect::<Vec<_>>(), 1);
    }
    let mut sheet = painter.sheet((dice.len() * WIDTH).max(2 * WIDTH), HEIGHT + 2);
    let whole = sheet.area().centre(dice.len() * WIDTH, HEIGHT + 2);
    sheet.centred(sheet.area(), row.title.get(painter.look.lang), painter.faint());
    for (index, die) in dice.iter().enumerate() {
        draw_die(painter, &mut sheet, Area::new(whole.x + index * WIDTH, 1, WIDTH, HEIGHT), die);
    }
    sheet
}

fn ivory(die: &Shown) -> u8 {
    if die.is_held { 222 } else { 231 }
}

fn chip(painter: &Painter<'_>, die: &Shown) -> Chip {
    let face = if die.face == 0 { "?".to_owned() } else { die.face.to_string() };
    Chip {
        text: format!("[ {face}{}]", if die.is_held { "✓" } else { " " }),
        style: if painter.has_focus(die.target) { FOCUS } else { bold(paint(16, ivory(die))) },
        target: Some(die.target),
    }
}

fn draw_die(painter: &Painter<'_>, sheet: &mut Canvas, place: Area, die: &Shown) {
    let (border, edge) = if painter.has_focus(die.target) {
        (Border::Double, bold(ink(220)))
    } else if painter.look.colour && !painter.look.ascii {
        (Border::Solid, ink(ivory(die)))
    } else {
        (Border::Round, PLAIN)
    };
    sheet.fill(place.inset(1, 1), paint(16, ivory(die)));
    sheet.frame(place, border, edge);
    match PIPS.get(usize::from(die.face)) {
        Some(pips) => {
            for pip in (0..9).filter(|pip| pips >> pip & 1 == 1) {
                sheet.put(place.x + 2 + pip % 3 * 2, place.y + 1 + pip / 3, "●", PLAIN);
            }
        }
        None => drop(sheet.centred(place.row(2), &die.face.to_string(), bold(PLAIN))),
    }
    let number = painter.number(die.target).map(|number| number.to_string());
    let held = die.is_held.then(|| sheet.words(&tr!("held")));
    let caption = [number, held].into_iter().flatten().collect::<Vec<_>>().join(" ");
    let below = Area { y: place.bottom(), height: 1, ..place };
    sheet.centred(below, &caption, if die.is_held { ACCENT } else { painter.faint() });
    sheet.target(Area { height: HEIGHT + 1, ..place }, die.target);
}
