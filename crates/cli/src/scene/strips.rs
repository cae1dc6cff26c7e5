//! The parts that are lines of words: counters, piles of cards, notes, the prompt and the buttons.

use teban_engine::scene::{Card, CardsRole, Counter, Note};
use teban_engine::tr;
use unicode_width::UnicodeWidthStr;

use super::painter::{Chip, Painter, Row, Scale, column, flow, words};
use super::{Button, cards, sprite};
use crate::ui::palette::{ACCENT, ADVISED, FOCUS, PLAIN, bold, paint};
use crate::ui::{Border, Canvas, Key, Target, wrap};

pub(super) fn counters(painter: &Painter<'_>, counters: &[&Counter]) -> Canvas {
    let lang = painter.look.lang;
    let width_of = |counter: &Counter| {
        Some(sprite::number(&counter.value, painter.colours.figures)?.width().max(counter.label.get(lang).width()) + 6)
    };
    let widths: Option<Vec<usize>> = counters.iter().map(|counter| width_of(counter)).collect();
    let large = painter.scale >= Scale::Roomy && !painter.look.ascii;
    let Some(widths) = widths.filter(|widths| large && widths.iter().sum::<usize>() <= painter.width) else {
        let chip = |counter: &&Counter| Chip {
            text: format!(" {} {} ", counter.label.get(lang), counter.value),
            style: bold(painter.colours.chip),
            target: None,
        };
        return flow(painter, &counters.iter().map(chip).collect::<Vec<_>>(), 2);
    };
    let mut sheet = painter.sheet(widths.iter().sum(), 4);
    let mut rest = sheet.area();
    for (counter, width) in counters.iter().zip(widths) {
        let (place, right) = rest.split_left(width);
        sheet.centred(place, counter.label.get(lang), painter.faint());
        if let Some(number) = sprite::number(&counter.value, painter.colours.figures) {
            number.draw(&mut sheet, place.split_top(1).1);
        }
        rest = right;
    }
    sheet
}

/// Piles of cards by their sizes. One that is being chosen from is spread out.
pub(super) fn stacks(painter: &Painter<'_>, stacks: &[Row<'_>]) -> Canvas {
    let lang = painter.look.lang;
    let is_legal = |card: &Card| card.action.as_ref().is_some_and(|action| action.legal);
    if let Some(&stack) = stacks.iter().find(|(_, row)| row.cards.iter().any(is_legal)) {
        return spread(painter, stack);
    }
    let look_inside = Target::Key(Key::Char('i'));
    if painter.scale < Scale::Roomy {
        let chip = |(_, row): &Row<'_>| Chip {
            text: format!(" {} {} ", row.title.get(lang), row.total()),
            style: painter.colours.chip,
            target: Some(look_inside),
        };
        return flow(painter, &stacks.iter().map(chip).collect::<Vec<_>>(), 2);
    }
    let mut sheet = painter.sheet(150, 7);
    let mut rest = sheet.area();
    // Each gets room for its title, and the rest is shared by how much each has to list.
    let least = (rest.width / stacks.len()).min(18);
    let (spare, kinds) =
        (rest.width - least * stacks.len(), stacks.iter().map(|(_, row)| row.cards.len() + 1).sum::<usize>());
    for (at, (_, row)) in stacks.iter().enumerate() {
        let width = if at + 1 == stacks.len() { rest.width } else { least + spare * (row.cards.len() + 1) / kinds };
        let (place, right) = rest.split_left(width);
        sheet.frame(place, Border::Round, painter.faint());
        sheet.line(place.inset(2, 0), &format!(" {} {} ", row.title.get(lang), row.total()), bold(PLAIN));
        let names: Vec<String> =
            row.cards.iter().map(|card| counted_name(painter, card).replace(' ', "\u{a0}")).collect();
        let lines = wrap(&names.join(", "), place.inset(2, 1).width);
        for (y, line) in lines.iter().enumerate() {
            let more = if y + 3 == place.height && y + 1 < lines.len() { "…" } else { "" };
            sheet.line(place.inset(2, 1).row(y), &(line.replace('\u{a0}', " ") + more), PLAIN);
        }
        sheet.target(place, look_inside);
        rest = right;
    }
    sheet
}

fn counted_name(painter: &Painter<'_>, card: &Card) -> String {
    let name = card.name.get(painter.look.lang);
    if card.count == 1 { name.to_owned() } else { format!("{name} ×{}", card.count) }
}

fn spread(painter: &Painter<'_>, (part, row): Row<'_>) -> Canvas {
    let (lang, marks) = (painter.look.lang, &painter.table.marks);
    let mut focused = String::new();
    let mut chips = Vec::new();
    for (index, card) in row.cards.iter().enumerate() {
        let (target, action) = (Target::Thing(part, index), card.action.as_ref());
        let note = marks.note(action).map(|note| format!(" {}", note.get(lang))).unwrap_or_default();
        let mut style = if marks.is_best(action) { ADVISED } else { cards::paper(card) };
        if painter.has_focus(target) {
            style = FOCUS;
            focused =
                format!("{}{note}: {}", card.name.get(lang), card.text.as_ref().map_or("", |text| text.get(lang)));
        }
        let (star, note) =
            (if marks.is_best(action) { "★" } else { "" }, if painter.scale > Scale::Tight { &note } else { "" });
        chips.push(Chip {
            text: format!("[{star}{}{note}]", counted_name(painter, card)),
            style,
            target: Some(target),
        });
    }
    column(painter, &[flow(painter, &chips, 1), words(painter, &focused, bold(PLAIN))])
}

pub(super) fn note(painter: &Painter<'_>, note: &Note) -> Canvas {
    let text = note.text.get(painter.look.lang);
    if !note.call {
        return words(painter, text, PLAIN);
    }
    if painter.scale < Scale::Roomy || text.width() + 8 > painter.width {
        return words(painter, &format!("★  {text}  ★"), ACCENT);
    }
    let mut sheet = painter.sheet((text.width() + 8).max(36), 3);
    sheet.fill(sheet.area(), bold(paint(226, 16)));
    sheet.frame(sheet.area(), Border::Double, PLAIN);
    sheet.centred(sheet.area().row(1), text, PLAIN);
    sheet
}

/// The prompt and the buttons. A scene that has them now and then keeps their room, to hold still.
pub(super) fn footer(painter: &Painter<'_>) -> Canvas {
    let table = painter.table;
    let chips: Vec<Chip> =
        table.buttons.iter().enumerate().map(|(index, button)| button_chip(painter, index, button)).collect();
    let prompt = table.scene.prompt.iter().map(|prompt| words(painter, prompt.get(painter.look.lang), bold(PLAIN)));
    let mut sheets: Vec<Canvas> = prompt.chain([flow(painter, &chips, 2)]).collect();
    let used: usize = sheets.iter().map(|sheet| sheet.area().height).sum();
    let kept: usize = match (table.has_grid() || table.is_still, table.pile()) {
        (true, _) => 0,
        (_, Some(_)) => 3,
        _ if table.has_row(CardsRole::Hand) => 2,
        _ => 1,
    };
    sheets.insert(0, painter.sheet(painter.width, kept.saturating_sub(used)));
    column(painter, &sheets)
}

fn button_chip(painter: &Painter<'_>, index: usize, button: &Button) -> Chip {
    let (target, marks, amount) = (Target::Button(index), &painter.table.marks, painter.table.amount());
    let (label, id) = match button {
        Button::Move { id, label } => (label.clone(), Some(id.clone())),
        Button::Extra(_, label) => (label.clone(), None),
        Button::ConfirmTake => (tr!("Take {amount}", amount), painter.table.take().map(|take| take.id(amount))),
        Button::CancelTake => (tr!("Cancel"), None),
    };
    let lang = painter.look.lang;
    let is_best = id.is_some() && id == marks.best;
    let number = painter.number(target).filter(|number| number.to_string() != label.get(lang));
    let number = number.map(|number| format!("{number} ")).unwrap_or_default();
    let note = id.and_then(|id| marks.notes.get(&id)).map(|note| format!(" ({})", note.get(lang))).unwrap_or_default();
    let text = format!("{number}{}{}{note}", if is_best { "★ " } else { "" }, label.get(lang));
    let (text, style) = match (painter.has_focus(target), is_best) {
        (true, _) => (format!("[▸{text} ]"), FOCUS),
        (_, true) => (format!("[ {text} ]"), ADVISED),
        _ => (format!("[ {text} ]"), painter.colours.chip),
    };
    Chip { text, style, target: Some(target) }
}
