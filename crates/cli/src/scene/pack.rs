//! Standard playing cards, narrow enough for a hand of thirteen.

use teban_engine::scene::{Card, Part, Scene, Suit};
use unicode_width::UnicodeWidthStr;

use super::cards::draw_edge;
use super::painter::{Painter, Row, Scale};
use crate::ui::palette::{ADVISED, FOCUS, PLAIN, bold, paint};
use crate::ui::{Area, Border, Canvas, Target};

const NARROWEST: usize = 4;

/// Whether a scene's cards are all of the standard pack, as far as can be seen.
pub(super) fn is_pack(scene: &Scene) -> bool {
    let cards = scene.parts.iter().flat_map(|part| if let Part::Cards(row) = part { &row.cards[..] } else { &[] });
    cards.clone().next().is_some() && cards.into_iter().all(|card| card.suit.is_some() || card.face_down)
}

pub(super) fn row(painter: &Painter<'_>, (part, row): Row<'_>) -> Canvas {
    let places = row.slots.max(row.cards.len()).max(1);
    let (widest, height) = [(6, 3), (7, 4), (9, 6), (11, 7)][painter.scale as usize];
    let width = (painter.width / places).clamp(NARROWEST, widest);
    let across = (painter.width / width).clamp(1, places);
    let title = row.title.get(painter.look.lang);
    let mut sheet = painter.sheet((across * width).max(title.width()), 1 + places.div_ceil(across) * height);
    let left = sheet.area().centre(across * width, 1).x;
    sheet.centred(sheet.area(), title, painter.faint());
    for index in 0..places {
        let place = Area::new(left + index % across * width, 1 + index / across * height, width, height);
        match row.cards.get(index) {
            Some(card) => draw_card(painter, &mut sheet, place, card, Target::Thing(part, index)),
            None => sheet.frame(place, Border::Dotted, painter.faint()),
        }
    }
    sheet
}

fn draw_card(painter: &Painter<'_>, sheet: &mut Canvas, place: Area, card: &Card, target: Target) {
    let (marks, action, inside) = (&painter.table.marks, card.action.as_ref(), place.inset(1, 1));
    let is_red = matches!(card.suit, Some(Suit::Hearts | Suit::Diamonds));
    let is_barred = action.is_some_and(|action| !action.legal) && painter.table.scene.actions().any(|it| it.legal);
    let paper = if card.selected {
        222
    } else if is_barred {
        248
    } else {
        231
    };
    let face = if card.face_down { paint(111, 25) } else { bold(paint(if is_red { 160 } else { 16 }, paper)) };
    draw_edge(painter, sheet, place, card, face, painter.has_focus(target));
    match card.suit.filter(|_| !card.face_down) {
        Some(suit) => draw_face(painter, sheet, inside, card, suit),
        None => (0..inside.height).for_each(|y| _ = sheet.line(inside.row(y), &"░".repeat(inside.width), PLAIN)),
    }
    let foot = place.row(place.height - 1);
    if card.count != 1 {
        sheet.centred(foot, &format!("×{}", card.count), face);
    } else if let Some(number) = painter.number(target).filter(|_| action.is_some_and(|action| action.legal)) {
        sheet.centred(foot, &number.to_string(), if painter.has_focus(target) { FOCUS } else { painter.colours.chip });
    }
    if marks.is_best(action) {
        sheet.centred(place, "★", ADVISED);
    }
    if action.is_some() {
        sheet.target(place, target);
    }
}

fn draw_face(painter: &Painter<'_>, sheet: &mut Canvas, inside: Area, card: &Card, suit: Suit) {
    let rank = card.name.get(painter.look.lang).trim_end_matches(suit.sign());
    let sign = if painter.look.ascii { ['C', 'D', 'H', 'S'][suit as usize] } else { suit.sign() }.to_string();
    if inside.height == 1 {
        // A ten is written T where it would crowd its suit out.
        let rank = if rank == "10" && inside.width < 3 { "T" } else { rank };
        sheet.centred(inside, &format!("{rank}{sign}"), PLAIN);
        return;
    }
    sheet.line(inside, rank, PLAIN);
    sheet.line(inside.row(1), &sign, PLAIN);
    if painter.scale >= Scale::Roomy && inside.width > 3 {
        sheet.right(inside.row(inside.height - 2), &sign, PLAIN);
        sheet.right(inside.row(inside.height - 1), rank, PLAIN);
    }
}
