//! Rows of cards.

use ratatui::style::Style;
use teban_engine::scene::{Card, Cards, CardsRole, Tone};
use unicode_width::UnicodeWidthStr;

use super::art;
use super::painter::{Painter, Row, Scale, column};
use super::sprite::Sprite;
use crate::ui::palette::{ADVISED, FOCUS, PLAIN, bold, ink, paint};
use crate::ui::{Area, Border, Canvas, Target, wrap};

/// The narrowest card on which a sentence can be read.
pub(super) const READABLE_WIDTH: usize = 16;
/// The narrowest card that is known by its face.
const FACE_WIDTH: usize = 6;

/// How the cards of one row are cut.
#[derive(Clone, Copy)]
struct Cut {
    width: usize,
    height: usize,
    art_rows: usize,
}

pub(super) fn paper(card: &Card) -> Style {
    match card.tone {
        Tone::Good => paint(235, 194),
        Tone::Bad => paint(235, 224),
        _ => paint(235, 230),
    }
}

/// A row under its title, and the card in the spotlight beside it if there is room.
pub(super) fn row(painter: &Painter<'_>, row: Row<'_>, spotlight: Option<Row<'_>>) -> Canvas {
    let Some(spotlight) = spotlight else {
        return titled(painter, row, painter.width, 0);
    };
    let aside = (painter.width * 3 / 10).min(32);
    if aside < READABLE_WIDTH || painter.width - aside < places(row.1) * FACE_WIDTH {
        return column(painter, &[row, spotlight].map(|row| titled(painter, row, painter.width, 0)));
    }
    let least_height = if painter.scale == Scale::Tight { 0 } else { 6 };
    let left = titled(painter, row, painter.width - aside, least_height);
    let Area { width, height, .. } = left.area();
    let mut sheet = painter.sheet(width + aside, height);
    sheet.paste(left.area(), &left, 0);
    let (title, place) = sheet.area().split_left(width).1.split_top(1);
    sheet.line(title.inset(1, 0), spotlight.1.title.get(painter.look.lang), painter.faint());
    match spotlight.1.cards.first() {
        Some(card) => draw_card(painter, &mut sheet, place, card, Target::Thing(spotlight.0, 0), 0),
        None => sheet.frame(place, Border::Dotted, painter.faint()),
    }
    sheet
}

fn places(row: &Cards) -> usize {
    row.slots.max(row.cards.len()).max(1)
}

fn titled(painter: &Painter<'_>, (part, row): Row<'_>, width: usize, least_height: usize) -> Canvas {
    let is_only_backs = row.slots == 0 && row.cards.iter().all(|card| card.face_down && card.action.is_none());
    if is_only_backs && painter.scale == Scale::Tight && !row.cards.is_empty() {
        let count: usize = row.cards.iter().map(|card| card.count).sum();
        let line = format!("{}  ░░ ×{count}", row.title.get(painter.look.lang));
        let mut sheet = painter.sheet(line.width(), 1);
        sheet.line(sheet.area(), &line, painter.faint());
        return sheet;
    }
    let mut cut = cut(painter, row, width);
    cut.height = cut.height.max(least_height);
    let across = (width / cut.width).clamp(1, places(row));
    let mut sheet = painter.sheet(across * cut.width, 1 + places(row).div_ceil(across) * cut.height);
    sheet.line(sheet.area().inset(1, 0), row.title.get(painter.look.lang), painter.faint());
    for index in 0..places(row) {
        let place = Area::new(index % across * cut.width, 1 + index / across * cut.height, cut.width, cut.height);
        match row.cards.get(index) {
            Some(card) => draw_card(painter, &mut sheet, place, card, Target::Thing(part, index), cut.art_rows),
            None => sheet.frame(place, Border::Dotted, painter.faint()),
        }
    }
    sheet
}

fn cut(painter: &Painter<'_>, row: &Cards, width: usize) -> Cut {
    let (lang, scale) = (painter.look.lang, painter.scale as usize);
    let share = width / places(row);
    if row.role == CardsRole::Hand || row.cards.iter().any(|card| card.text.is_some()) {
        let width = share.clamp(READABLE_WIDTH, [20, 20, 24, 30][scale]).min(width.max(4));
        let inner = text_width(width);
        let rows = |card: &Card| wrap(card.name.get(lang), inner).len() + effect(painter, card, inner).len();
        // Room for a usual text whatever is held, so that the table keeps still.
        let usual = [4, 6, 5, 5][scale].max(if scale > 0 && inner < 18 { 6 } else { 0 });
        let art_rows = [0, 0, 4, if width >= 30 { 8 } else { 4 }][scale];
        return Cut { width, height: 2 + art_rows + row.cards.iter().map(rows).fold(usual, usize::max), art_rows };
    }
    let names = row.cards.iter().map(|card| card.name.get(lang).width() + 2);
    let width = share.min([16, 16, 20, 28][scale]).max(names.fold(FACE_WIDTH, usize::max)).min(width.max(4));
    let room = [0, 5, 5, 10][scale];
    let art_rows = row.cards.iter().filter_map(|card| picture(card, width - 2, room)).map(|sprite| sprite.rows()).max();
    let art_rows = art_rows.unwrap_or(room.min(width / 4));
    // Over a tall picture, the name moves into the frame.
    Cut { width, height: art_rows + if art_rows >= 5 && scale < 2 { 2 } else { 3 }, art_rows }
}

fn text_width(card_width: usize) -> usize {
    card_width.saturating_sub(if card_width >= 20 { 4 } else { 2 })
}

fn effect(painter: &Painter<'_>, card: &Card, width: usize) -> Vec<String> {
    card.text.as_ref().map(|text| wrap(text.get(painter.look.lang), width)).unwrap_or_default()
}

pub(super) fn picture(card: &Card, width: usize, rows: usize) -> Option<Sprite> {
    art::find(card.art.as_deref().filter(|_| !card.face_down)?, width, rows)
}

fn draw_card(painter: &Painter<'_>, sheet: &mut Canvas, place: Area, card: &Card, target: Target, art_rows: usize) {
    let (lang, marks, action) = (painter.look.lang, &painter.table.marks, card.action.as_ref());
    let face = match (&card.text, card.selected) {
        (_, true) if card.text.is_none() => paint(231, 166),
        (None, _) => painter.colours.picture,
        _ => paper(card),
    };
    draw_edge(painter, sheet, place, card, face, painter.has_focus(target));
    let (top, bottom, inside) = (place.inset(1, 0), place.inset(1, 0).row(place.height - 1), place.inset(1, 1));
    let name = if card.count == 1 {
        card.name.get(lang).to_owned()
    } else {
        format!("{} ×{}", card.name.get(lang), card.count)
    };
    if card.face_down {
        (0..inside.height).for_each(|y| _ = sheet.line(inside.row(y), &"░".repeat(inside.width), PLAIN));
    } else if card.text.is_some() {
        draw_text(painter, sheet, place, card, &name, art_rows);
    } else {
        let sprite = picture(card, inside.width, art_rows.max(inside.height.saturating_sub(1)));
        let (upper, lower) = inside.split_bottom(usize::from(art_rows < inside.height));
        let label = match &sprite {
            Some(_) if lower.height == 0 => bottom,
            Some(_) => lower,
            None => inside.centre(inside.width, 1),
        };
        if let Some(sprite) = sprite {
            sprite.draw(sheet, upper);
        }
        sheet.centred(label, &name, bold(face));
    }
    if let Some(number) = painter.number(target).filter(|_| action.is_some()) {
        sheet.line(top, &format!(" {number} "), if painter.has_focus(target) { FOCUS } else { bold(face) });
    }
    let badge = match card.tone {
        _ if marks.is_best(action) => Some(("★", ADVISED)),
        _ if card.selected => Some(("✓", bold(face))),
        Tone::Good => Some(("▲", face.patch(ink(28)))),
        Tone::Bad => Some(("▼", face.patch(ink(160)))),
        _ => None,
    };
    if let Some((badge, style)) = badge {
        sheet.right(top, badge, style);
    }
    if let Some(note) = marks.note(action) {
        // The name may have taken the bottom of the frame.
        let edge =
            if card.text.is_none() && art_rows >= inside.height { top.split_left(top.width - 1).0 } else { bottom };
        sheet.right(edge, note.get(lang), if marks.is_best(action) { ADVISED } else { bold(paint(123, 235)) });
    }
    if action.is_some() {
        sheet.target(place, target);
    }
}

/// With colour a card is a solid sheet, half a cell in from its place. Without, it is a frame.
pub(super) fn draw_edge(
    painter: &Painter<'_>,
    sheet: &mut Canvas,
    place: Area,
    card: &Card,
    face: Style,
    focused: bool,
) {
    let is_best = painter.table.marks.is_best(card.action.as_ref());
    let (border, edge) = if focused {
        (Border::Double, bold(ink(220)))
    } else if painter.look.colour && !painter.look.ascii {
        (Border::Solid, if is_best { ink(123) } else { face.bg.map_or(PLAIN, |colour| PLAIN.fg(colour)) })
    } else if card.selected {
        (Border::Heavy, bold(PLAIN))
    } else {
        (Border::Round, PLAIN)
    };
    sheet.fill(place.inset(1, 1), face);
    sheet.frame(place, border, edge);
}

fn draw_text(painter: &Painter<'_>, sheet: &mut Canvas, place: Area, card: &Card, name: &str, art_rows: usize) {
    let inside = place.inset(1, 1);
    let (window, below) = inside.split_top(art_rows);
    if let Some(sprite) = picture(card, window.width, art_rows) {
        sheet.fill(window, paint(231, if card.tone == Tone::Bad { 60 } else { 31 }));
        sprite.draw(sheet, window);
    }
    let below = below.centre(text_width(place.width), below.height);
    let heading = match card.tone {
        Tone::Good => ink(22),
        Tone::Bad => ink(124),
        _ => ink(18),
    };
    let names = wrap(name, below.width);
    for (y, line) in names.iter().enumerate() {
        sheet.centred(below.row(y), line, bold(heading));
    }
    let lines = effect(painter, card, below.width);
    let body = below.split_top(names.len() + usize::from(names.len() + lines.len() < below.height && art_rows == 0)).1;
    for (y, line) in lines.iter().enumerate() {
        sheet.line(body.row(y), line, PLAIN);
    }
}
