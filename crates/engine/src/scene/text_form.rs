//! Scenes as plain text, for line mode, screen readers and snapshots.

use super::{Card, Cards, CardsRole, Cell, Dice, Die, Grid, Mark, Part, Piece, Route, Scene, Wheel};
use crate::base::{Lang, Text};
use crate::tr;

impl Scene {
    /// The whole scene as lines of text, with the id of each move on offer in brackets.
    pub fn to_text(&self, lang: Lang) -> String {
        let mut text = String::new();
        for (index, part) in self.parts.iter().enumerate() {
            let beside_next = matches!(self.parts[index..], [Part::Counter(_), Part::Counter(_), ..]);
            text += &part.to_text(lang);
            text += if beside_next { "   " } else { "\n" };
        }
        if !self.seat_names.is_empty() {
            let key = |(seat, name): (usize, &Text)| format!("{} {}", Piece::Disc(seat, None).symbol(), name.get(lang));
            text += &format!("{}\n", self.seat_names.iter().enumerate().map(key).collect::<Vec<_>>().join("   "));
        }
        if let Some(prompt) = &self.prompt {
            text += &format!("{}\n", prompt.get(lang));
        }
        for button in &self.buttons {
            text += &format!("  [{}] {}\n", button.id, button.label.get(lang));
        }
        text
    }
}

impl Part {
    /// The part as text, with no line end after it.
    pub fn to_text(&self, lang: Lang) -> String {
        match self {
            Part::Grid(grid) => grid_text(grid) + &routes_text(&grid.routes),
            Part::Dice(dice) => dice_text(dice, lang) + &routes_text(&dice.holds),
            Part::Cards(row) => cards_text(row, lang),
            Part::Pile(pile) => {
                let take = pile.take.as_ref().filter(|take| take.legal);
                let range = take.map(|take| format!(" [{}-{}]", take.id(take.min), take.id(take.max)));
                format!("{}: {}{}", pile.title.get(lang), pile.count, range.unwrap_or_default())
            }
            Part::Wheel(wheel) => wheel_text(wheel).get(lang).to_owned(),
            Part::Counter(counter) => format!("{}: {}", counter.label.get(lang), counter.value),
            Part::Note(note) => note.text.get(lang).to_owned(),
        }
    }
}

/// The last move is in round brackets, the winning line in lower case, a forbidden point is `#`.
/// An offer is `?` and its twin `=`. Where play is kept to a part of the board, that part is `+`.
fn grid_text(grid: &Grid) -> String {
    let is_confined = grid.has_barred_cells();
    let symbol = |cell: &Cell| match (cell.piece, cell.mark) {
        _ if cell.hole => ' ',
        (Some(piece), Some(Mark::Winning)) => piece.symbol().to_ascii_lowercase(),
        (Some(piece), _) => piece.symbol(),
        (None, Some(Mark::Forbidden)) => '#',
        (None, Some(Mark::Offered)) => '?',
        (None, Some(Mark::Twin)) => '=',
        (None, _) if is_confined && !cell.barred => '+',
        (None, _) => '.',
    };
    // Where cells have names, an empty one shows its own, and one with none is no place for a piece.
    let face = |cell: &Cell| match (cell.piece, &cell.name) {
        (None, name) if grid.names_cells() => name.clone().unwrap_or_default(),
        (piece, _) => {
            [symbol(cell)].into_iter().chain(piece.and_then(Piece::of_seat).and_then(|(_, glyph)| glyph)).collect()
        }
    };
    let faces: Vec<String> = grid.cells.iter().map(face).collect();
    let below: Vec<String> = (0..grid.width).map(|x| grid.label_below(x)).collect();
    let widest = |words: &[String]| words.iter().map(|word| word.chars().count()).max().unwrap_or(0);
    let width = widest(&faces).max(if grid.labels[0].is_empty() { 1 } else { widest(&below) });
    let side = widest(&(0..grid.height).map(|y| grid.label_beside(y)).collect::<Vec<_>>()).max(2);
    let indent = |y: usize| " ".repeat(grid.indent(y) * (width + 1) / 2);
    let mut lines = Vec::new();
    for (y, (cells, faces)) in grid.cells.chunks(grid.width.max(1)).zip(faces.chunks(grid.width.max(1))).enumerate() {
        let mut line = format!("{}{:>side$}", indent(y), grid.label_beside(y));
        let mut gap = ' ';
        for (cell, face) in cells.iter().zip(faces) {
            line += &format!("{}{face:>width$}", if cell.last { '(' } else { gap });
            gap = if cell.last { ')' } else { ' ' };
        }
        lines.push(format!("{line}{gap}").trim_end().to_owned());
    }
    if !grid.names_cells() {
        let letters: String = below.iter().map(|label| format!("{label:>0$}", width + 1)).collect();
        lines.push(format!("{}{:side$}{letters}", indent(grid.height.saturating_sub(1)), ""));
    }
    lines.join("\n")
}

/// The legal ones, on a line of their own.
fn routes_text(routes: &[Route]) -> String {
    let ids: String =
        routes.iter().filter(|route| route.action.legal).map(|route| format!(" [{}]", route.action.id)).collect();
    if ids.is_empty() { ids } else { format!("\n {ids}") }
}

/// A die that is held has a star.
fn dice_text(row: &Dice, lang: Lang) -> String {
    let die_text = |die: &Die| {
        let id = die.action.iter().filter(|action| action.legal).map(|action| format!("[{}] ", action.id));
        let face = if die.face == 0 { "?".to_owned() } else { die.face.to_string() };
        format!(" {}{face}{}", id.collect::<String>(), if die.held { "*" } else { "" })
    };
    format!("{}:{}", row.title.get(lang), row.dice.iter().map(die_text).collect::<String>())
}

fn cards_text(row: &Cards, lang: Lang) -> String {
    let card_text = |card: &Card| {
        let action = card.action.as_ref().filter(|action| action.legal);
        let id = action.map(|action| format!("[{}] ", action.id)).unwrap_or_default();
        let copies = if card.count == 1 { String::new() } else { format!(" x{}", card.count) };
        format!("{id}{}{copies}{}", card.name.get(lang), if card.selected { "*" } else { "" })
    };
    let mut text = row.title.get(lang).to_owned();
    if row.role == CardsRole::Stack {
        text += &format!(" ({})", row.total());
    }
    text.push(':');
    let one_a_line = row.role != CardsRole::Stack && row.cards.iter().any(|card| card.text.is_some());
    if one_a_line {
        for card in &row.cards {
            let effect = card.text.as_ref().map(|effect| format!(": {}", effect.get(lang)));
            text += &format!("\n  {}{}", card_text(card), effect.unwrap_or_default());
        }
    } else if row.cards.is_empty() {
        text += " -";
    } else {
        text += &format!(" {}", row.cards.iter().map(card_text).collect::<Vec<_>>().join(", "));
    }
    text
}

fn wheel_text(wheel: &Wheel) -> Text {
    let lamp_text =
        |(at, lamp): (usize, &String)| if wheel.lit == Some(at) { format!("({lamp})") } else { lamp.clone() };
    let lamps = wheel.lamps.iter().enumerate().map(lamp_text).collect::<Vec<_>>().join(" ");
    tr!("Wheel: {lamps}", lamps)
}
