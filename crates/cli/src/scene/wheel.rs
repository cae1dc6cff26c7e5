//! A ring of lamps, round the card in the spotlight.

use std::f64::consts::TAU;

use teban_engine::scene::Wheel;
use unicode_width::UnicodeWidthStr;

use super::painter::{Chip, Painter, Row, column, flow};
use super::{art, cards};
use crate::ui::palette::{PLAIN, bold, paint, reversed};
use crate::ui::{Area, Canvas};

pub(super) fn draw(painter: &Painter<'_>, wheel: &Wheel, hub: Option<Row<'_>>) -> Canvas {
    let widest = wheel.lamps.iter().map(|lamp| lamp.width()).max().unwrap_or(0);
    let (height, art_rows) = [(7, 0), (9, 5), (13, 5), (19, 10)][painter.scale as usize];
    let (count, width) = (wheel.lamps.len(), widest + 2);
    let fitted = |across: usize| oval(count, width, across.min(painter.width), height);
    let ring =
        fitted(height * 4).or_else(|| fitted(height * 6)).or_else(|| oblong(count, width, painter.width, height));
    let Some(places) = ring else {
        let chips: Vec<Chip> = (0..wheel.lamps.len()).map(|index| lamp(painter, wheel, index, width)).collect();
        let mut middle = painter.sheet(painter.width, art_rows + 1);
        let area = middle.area();
        draw_hub(painter, &mut middle, area, hub, art_rows);
        return column(painter, &[flow(painter, &chips, 0), middle]);
    };
    let mut sheet = painter.sheet(places.iter().map(|place| place.right()).max().unwrap_or(0).max(24), height);
    let shift = (sheet.area().width - places.iter().map(|place| place.right()).max().unwrap_or(0)) / 2;
    let middle = sheet.area().centre(art_rows.max(4) * 2 + 6, art_rows + 1);
    draw_hub(painter, &mut sheet, Area { y: (height - middle.height).div_ceil(2), ..middle }, hub, art_rows);
    for (index, place) in places.iter().enumerate() {
        let Chip { text, style, .. } = lamp(painter, wheel, index, width);
        sheet.put(place.x + shift, place.y, &text, style);
    }
    sheet
}

fn lamp(painter: &Painter<'_>, wheel: &Wheel, index: usize, width: usize) -> Chip {
    let (label, light) = (&wheel.lamps[index], painter.table.light);
    let padding = width - 2 - label.width();
    let text = format!("{}{label}{}", " ".repeat(padding.div_ceil(2)), " ".repeat(padding / 2));
    let (text, style) = if light.or(wheel.lit) == Some(index) {
        (format!("▸{text}◂"), reversed(bold(paint(226, 16))))
    } else if light == Some((index + 1) % wheel.lamps.len()) {
        (format!("({text})"), paint(16, 172))
    } else {
        (format!("({text})"), if wheel.spinning { paint(231, 125) } else { painter.colours.board })
    };
    Chip { text, style, target: None }
}

/// Places on an ellipse, clockwise from the top, unless two would touch.
fn oval(count: usize, lamp_width: usize, width: usize, height: usize) -> Option<Vec<Area>> {
    let (across, down) = (width.checked_sub(lamp_width)? as f64 / 2.0, (height - 1) as f64 / 2.0);
    let place = |index: usize| {
        let (sine, cosine) = (TAU * index as f64 / count as f64).sin_cos();
        // Nudged, so that mirrored lamps round alike.
        let reach = |radius: f64, share: f64| (radius * share * 0.999).round();
        let (x, y) = (across.floor() + reach(across.floor(), sine), down - reach(down, cosine));
        Area::new(x as usize, y as usize, lamp_width, 1)
    };
    let places: Vec<Area> = (0..count).map(place).collect();
    let apart = |a: &Area, b: &Area| a.y != b.y || a.x.abs_diff(b.x) > lamp_width;
    (count > 2 && (0..count).all(|index| places[..index].iter().all(|other| apart(other, &places[index]))))
        .then_some(places)
}

/// Places round a rectangle, which holds more, clockwise from the top left.
fn oblong(count: usize, lamp_width: usize, width: usize, height: usize) -> Option<Vec<Area>> {
    let across = count.checked_sub(2 * (height - 2))?.div_ceil(2).max(28 / lamp_width + 2);
    let (right, bottom) = (across - 1, height - 1);
    let rim = (0..right).map(|x| (x, 0)).chain((0..bottom).map(|y| (right, y)));
    let rim: Vec<_> =
        rim.chain((1..=right).rev().map(|x| (x, bottom))).chain((1..=bottom).rev().map(|y| (0, y))).collect();
    let place = |index: usize| rim[index * rim.len() / count];
    (across * lamp_width <= width)
        .then(|| (0..count).map(place).map(|(x, y)| Area::new(x * lamp_width, y, lamp_width, 1)).collect())
}

fn draw_hub(painter: &Painter<'_>, sheet: &mut Canvas, area: Area, hub: Option<Row<'_>>, art_rows: usize) {
    let Some((_, row)) = hub else { return };
    let (window, caption) = area.split_bottom(1);
    let lang = painter.look.lang;
    let (sprite, name, style) = match row.cards.first() {
        Some(card) => (cards::picture(card, window.width, art_rows), card.name.get(lang), bold(PLAIN)),
        None => (art::find(art::UNKNOWN, window.width, art_rows), row.title.get(lang), painter.faint()),
    };
    if let Some(sprite) = sprite {
        sprite.draw(sheet, window);
    }
    sheet.centred(caption, name, style);
}
