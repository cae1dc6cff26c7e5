//! Scenes as plain text, for line mode, screen readers and snapshots.

use super::{Card, Cards, CardsRole, Cell, Grid, Mark, Part, Scene, Wheel};
use crate::{Lang, Text, text};

impl Scene {
    /// The whole scene as lines of text, with the id of each move on offer in brackets.
    pub fn to_text(&self, lang: Lang) -> String {
        let mut text = String::new();
        for (index, part) in self.parts.iter().enumerate() {
            let beside_next = matches!(self.parts[index..], [Part::Counter(_), Part::Counter(_), ..]);
            text += &part.to_text(lang);
            text += if beside_next { "   " } else { "\n" };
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
            Part::Grid(grid) => grid_text(grid),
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
fn grid_text(grid: &Grid) -> String {
    let symbol = |cell: &Cell| match (cell.piece, cell.mark) {
        (Some(piece), Some(Mark::Winning)) => piece.symbol().to_ascii_lowercase(),
        (Some(piece), _) => piece.symbol(),
        (None, Some(Mark::Forbidden)) => '#',
        (None, _) => '.',
    };
    let mut lines = Vec::new();
    for (row, cells) in (1..=grid.height).rev().zip(grid.cells.chunks(grid.width.max(1))) {
        let mut line = format!("{row:>2}");
        let mut gap = ' ';
        for cell in cells {
            line.extend([if cell.last { '(' } else { gap }, symbol(cell)]);
            gap = if cell.last { ')' } else { ' ' };
        }
        lines.push(format!("{line}{gap}").trim_end().to_owned());
    }
    let letters: String = (0..grid.width).map(|column| format!("{:>2}", Grid::column_name(column))).collect();
    lines.push(format!("  {letters}"));
    lines.join("\n")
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
    text!("Wheel: {lamps}", "ルーレット: {lamps}", "转盘：{lamps}")
}
