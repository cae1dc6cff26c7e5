//! The pages that open over a game: rules and keys, all the moves, and what is in the piles.

use teban_engine::scene::{CardsRole, Part, Scene};
use teban_engine::{Entry, Lang, Options, Text, Viewer, tr};

use crate::scene::SceneView;
use crate::screens::{Flow, Reader, extras};
use crate::sitting::Sitting;
use crate::ui::{columns, key_table, wording};

/// The list of moves starts no further back than this; a replay shows the rest.
const MOST_MOVES: usize = 5000;

/// Every command, with its key.
pub(super) fn commands() -> Vec<(char, Text)> {
    vec![
        ('h', tr!("Hint")),
        ('u', tr!("Undo")),
        ('r', tr!("Redo")),
        ('/', tr!("Type a move")),
        ('m', tr!("List the moves")),
        ('i', tr!("Look into the piles")),
        ('s', tr!("Change a player")),
        ('p', tr!("Pause")),
        ('+', tr!("Faster")),
        ('-', tr!("Slower")),
        ('d', tr!("Offer a draw")),
        ('x', tr!("Resign")),
        ('n', tr!("Play again")),
        ('v', tr!("Review a finished game")),
        ('t', tr!("Table, odds or memory")),
        ('?', tr!("Rules and keys")),
        ('q', tr!("Quit")),
    ]
}

pub(in crate::screens) fn help(entry: &Entry, lang: Lang) -> Flow {
    let first = entry.start(&Options::new()).ok();
    let is_solo = first.as_ref().is_some_and(|position| position.seats() == 1);
    let table = SceneView::new(first.map(|position| position.scene(Viewer::Spectator)).unwrap_or_default());
    let mut keys: Vec<(String, Text)> = table.keys().into_iter().map(|(key, what)| (key.to_owned(), what)).collect();
    keys.push(("Esc".to_owned(), tr!("Back to the menu")));
    keys.push(("o".to_owned(), tr!("All commands")));
    for (key, what) in commands() {
        match key {
            'i' if !table.has_stacks() => {}
            'd' if is_solo => {}
            't' => keys.extend(extras::screen_of(entry).map(|(extra, _)| (key.into(), extra.name()))),
            _ => keys.push((key.into(), what)),
        }
    }
    let (info, heading) = (entry.info(), tr!("Keys (the mouse works too)"));
    let page = format!("{}\n\n# {}\n{}", info.rules.get(lang), heading.get(lang), key_table(&keys, 4, lang));
    Reader::new(info.name.clone(), page.trim_start().to_owned()).open()
}

pub(super) fn moves_title() -> Text {
    tr!("Moves")
}

pub(super) fn moves(sitting: &dyn Sitting, ply: usize, lang: Lang) -> Flow {
    let steps = sitting.steps(ply.saturating_sub(MOST_MOVES)..ply);
    let page = steps.iter().map(|step| wording::listed_step(step, lang) + "\n").collect();
    Reader::new(moves_title(), page).at_end().open()
}

pub(super) fn piles_title() -> Text {
    tr!("Piles" in "of cards")
}

pub(super) fn stacks(scene: &Scene, lang: Lang) -> Flow {
    let mut page = String::new();
    for part in &scene.parts {
        let Part::Cards(row) = part else { continue };
        if row.role == CardsRole::Stack {
            let cards = row.cards.iter().map(|card| {
                let effect = card.text.as_ref().map_or("", |text| text.get(lang));
                [card.count.to_string(), card.name.get(lang).to_owned(), effect.to_owned()]
            });
            let lines: String = columns(&cards.collect::<Vec<_>>(), 3).into_iter().map(|line| line + "\n").collect();
            page += &format!("# {} ({})\n{lines}\n", row.title.get(lang), row.total());
        }
    }
    Reader::new(piles_title(), page).open()
}
