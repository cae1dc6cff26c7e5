//! Reading a move as a person typed it.

use crate::base::{Error, Lang, fold_typed};
use crate::rules::{MoveInfo, Position};

impl Position {
    /// The id of the legal move that a person means by `input`. Letter case, spaces and full-width
    /// characters do not matter, and a label, the part after a colon or the start of a word will do
    /// where it fits one move only.
    ///
    /// # Errors
    /// If it means no legal move, or several.
    pub fn interpret(&self, input: &str) -> Result<String, Error> {
        let typed = fold_typed(input);
        let squeezed = squeeze(&typed);
        if let Some(id) = [input, &typed, &squeezed].into_iter().find(|id| self.label(id).is_some()) {
            return Ok(id.to_owned());
        }
        let moves = self.moves();
        let is_word = squeezed.chars().all(char::is_alphabetic);
        let closest_first: [&dyn Fn(&str) -> bool; 3] =
            [&|name| name == squeezed, &|name| is_word && name.starts_with(&squeezed), &|name| {
                is_word && !squeezed.is_ascii() && name.contains(&squeezed)
            }];
        let names: Vec<Vec<String>> = moves.iter().map(typed_names).collect();
        for fits in closest_first.iter().filter(|_| !squeezed.is_empty()) {
            let meant = moves.iter().zip(&names).filter(|(_, names)| names.iter().any(|name| fits(name)));
            match meant.map(|(mv, _)| mv.id.clone()).collect::<Vec<_>>().as_slice() {
                [] => {}
                [id] => return Ok(id.clone()),
                ids => return Err(self.refusal_or(&typed, ids)),
            }
        }
        // The rules can say more of "h8" than of "h 8".
        let is_point = squeezed.strip_prefix(char::is_alphabetic).is_some_and(|row| row.parse::<u8>().is_ok());
        Err(self.refusal(if is_point { &squeezed } else { &typed }))
    }
}

/// Drops the separators that people type or leave out at will.
fn squeeze(name: &str) -> String {
    let words: Vec<&str> = name.split([' ', '-', '_', ':']).filter(|word| !word.is_empty()).collect();
    let is_digit = |c: char| c.is_ascii_digit();
    // "1 2" and "-3" are slips, and must not turn into other numbers.
    let joins_digits = words.windows(2).any(|pair| pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit));
    if joins_digits || name.starts_with('-') { name.to_owned() } else { words.concat() }
}

/// Everything that a person might call a move.
fn typed_names(mv: &MoveInfo) -> Vec<String> {
    let labels = Lang::ALL.iter().map(|&lang| mv.text.get(lang));
    let names = [mv.id.as_str()].into_iter().chain(mv.id.split_once(':').map(|(_, object)| object));
    names.chain(labels).map(|name| squeeze(&fold_typed(name))).collect()
}
