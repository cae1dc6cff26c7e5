//! The table of winning takes in stones.

use serde::Serialize;

use super::Extra;
use crate::games::Stones;
use crate::games::stones::DRAWN_STONES;
use crate::opponents::stones::Solution;
use crate::{Entry, Error, Options, Text, start, text};

/// A game's winning moves, for looking up.
///
/// ```
/// use teban_engine::extras::Table;
/// use teban_engine::{Catalog, Options};
///
/// let table = Table::new(Catalog::builtin().get("stones")?, &Options::new().with("stones", 33))?;
/// assert_eq!(table.rows().last().unwrap(), ["33", "11", "11 33"]);
/// # Ok::<(), teban_engine::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Table {
    /// How to read it.
    pub note: Text,
    /// The headings.
    pub columns: Vec<Text>,
    /// The keys of the options that change it.
    pub options: Vec<&'static str>,
    #[serde(skip)]
    solution: Solution,
    #[serde(skip)]
    piles: u32,
}

impl Table {
    /// The table for every position that a game with these options can reach.
    ///
    /// # Errors
    /// If the game has no table, or an option is refused.
    pub fn new(entry: &Entry, options: &Options) -> Result<Table, Error> {
        Extra::Table.require(entry)?;
        let game: Stones = start(options)?;
        let (piles, addition) = (if game.pile() > 0 { game.pile() } else { *DRAWN_STONES.end() }, game.addition());
        Ok(Table {
            note: text!(
                "With an addition of {addition}, you win exactly when your limit reaches the smallest winning take.",
                "上乗せが{addition}のとき、上限が最小の必勝手に届けば勝ち、届かなければ負けです。",
                "增量为{addition}时，只要上限达到最小必胜取数就能获胜，否则必败。"
            ),
            columns: vec![
                text!("Pile", "残り", "剩余"),
                text!("Smallest winning take", "最小の必勝手", "最小必胜取数"),
                text!("All winning takes", "すべての必勝手", "全部必胜取数"),
            ],
            options: vec!["addition", "stones"],
            solution: Solution::new(piles, addition),
            piles,
        })
    }

    /// The rows, each with a cell for each column. There can be a million, so each is made when
    /// asked for, and skipping is free.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Vec<String>> {
        Rows { table: self, piles: 1..self.piles + 1 }
    }

    /// The index of the row for a position, if it has one.
    pub fn row_of(&self, position: &crate::Position) -> Option<usize> {
        let game = position.downcast::<Stones>().filter(|game| self.solution.covers(game))?;
        (game.pile() as usize).checked_sub(1)
    }
}

struct Rows<'a> {
    table: &'a Table,
    piles: std::ops::Range<u32>,
}

impl Iterator for Rows<'_> {
    type Item = Vec<String>;

    fn next(&mut self) -> Option<Vec<String>> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Vec<String>> {
        let pile = self.piles.nth(skipped)?;
        let takes: Vec<String> = self.table.solution.winning_takes(pile).map(|take| take.to_string()).collect();
        Some(vec![pile.to_string(), takes[0].clone(), takes.join(" ")])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.piles.size_hint()
    }
}

impl ExactSizeIterator for Rows<'_> {}
