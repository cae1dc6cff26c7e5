//! Which games a search wants.

use serde::{Deserialize, Serialize};

use super::Listing;
use crate::base::{Error, ErrorKind, Lang, Text, fold_typed, quoted};
use crate::catalog::Catalog;
use crate::record::Player;
use crate::rules::Verdict;
use crate::tr;

/// What a game must have. An empty field asks for nothing, and case does not matter.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Filter {
    /// The id of its shelf.
    pub shelf: String,
    /// Words, each in its title, its event, a player's name, or the name of its game or its opening.
    pub words: String,
    /// Its game's id.
    pub game: String,
    /// Gomoku's rule.
    pub rule: String,
    /// A part of a player's name, or an opponent's id.
    pub player: String,
    /// The name of renju's opening, or the id of an opening rule.
    pub opening: String,
    /// How it ended.
    pub result: Option<Wanted>,
    /// The first and the last date, as `2026-12-31` or the start of that.
    pub from: String,
    /// See `from`.
    pub to: String,
}

/// A result. It is won or lost for the [player](Filter::player) who is searched for, or else for
/// the person in a game of their own, or else for the first seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Wanted {
    Won,
    Lost,
    Drawn,
    Unfinished,
}

impl Filter {
    /// Reads words and `key:value` pairs, such as `rule:renju result:lost from:2024 ando`.
    ///
    /// # Errors
    /// If a key, a result or a date is not known as one.
    pub fn parse(typed: &str) -> Result<Filter, Error> {
        let mut filter = Filter::default();
        for word in fold_typed(typed).split_whitespace() {
            let Some((key, value)) = word.split_once(':') else {
                filter.words += &format!("{word} ");
                continue;
            };
            let is_date = value.len() >= 4 && value.chars().all(|c| c.is_ascii_digit() || c == '-');
            let result = serde_json::from_value(value.into()).ok();
            match key {
                "game" => filter.game = value.into(),
                "rule" => filter.rule = value.into(),
                "player" => filter.player = value.into(),
                "opening" => filter.opening = value.into(),
                "result" if result.is_some() => filter.result = result,
                "from" if is_date => filter.from = value.into(),
                "to" if is_date => filter.to = value.into(),
                "date" if is_date => (filter.from, filter.to) = (value.into(), value.into()),
                _ => {
                    let word = quoted(word);
                    let message = tr!(
                        "{word} is not a filter; use game:, rule:, player:, opening:, result:won|lost|drawn|unfinished, or from:, to: and date: with 2026-12-31",
                        word
                    );
                    return Err(Error::new(ErrorKind::BadOption, message));
                }
            }
        }
        Ok(filter)
    }

    pub(super) fn prepare<'a>(&'a self, catalog: &'a Catalog) -> Test<'a> {
        let words = fold(&self.words).split_whitespace().map(str::to_owned).collect();
        Test { filter: self, catalog, words, player: fold(&self.player), opening: fold(&self.opening) }
    }
}

/// A filter with its words folded once.
pub(super) struct Test<'a> {
    filter: &'a Filter,
    catalog: &'a Catalog,
    words: Vec<String>,
    player: String,
    opening: String,
}

impl Test<'_> {
    pub fn passes(&self, listing: &Listing, opening: Option<&Text>) -> bool {
        let (filter, stones) = (self.filter, listing.stones());
        let has_opening = || {
            opening.is_some_and(|name| names(name, &self.opening))
                || stones.and_then(|game| game.opening.as_ref()) == Some(&self.opening)
        };
        (filter.game.is_empty() || filter.game == listing.game)
            && (filter.rule.is_empty() || stones.is_some_and(|game| game.rule == filter.rule))
            && (self.opening.is_empty() || has_opening())
            && self.is_in_time(listing.date.as_deref())
            && self.has_player_and_result(listing)
            && self.words.iter().all(|word| self.mentions(listing, opening, word))
    }

    fn is_in_time(&self, date: Option<&str>) -> bool {
        let Filter { from, to, .. } = self.filter;
        let Some(date) = date else { return from.is_empty() && to.is_empty() };
        (date >= from.as_str() || from.starts_with(date)) && (date <= to.as_str() || date.starts_with(to.as_str()))
    }

    fn has_player_and_result(&self, listing: &Listing) -> bool {
        let has_result = |seat: usize| match (self.filter.result, listing.verdicts.get(seat)) {
            (None, _) | (Some(Wanted::Unfinished), None) => true,
            (Some(Wanted::Won), Some(Verdict::Win)) | (Some(Wanted::Lost), Some(Verdict::Loss)) => true,
            (wanted, verdict) => wanted == Some(Wanted::Drawn) && verdict == Some(&Verdict::Draw),
        };
        if self.player.is_empty() {
            return has_result(listing.you.unwrap_or(0));
        }
        listing.seats.iter().enumerate().any(|(seat, holder)| has_result(seat) && is_called(holder, &self.player))
    }

    fn mentions(&self, listing: &Listing, opening: Option<&Text>, word: &str) -> bool {
        listing.seats.iter().any(|holder| is_called(holder, word))
            || [&listing.title, &listing.event].into_iter().flatten().any(|text| fold(text).contains(word))
            || opening.is_some_and(|name| names(name, word))
            || self
                .catalog
                .entries()
                .iter()
                .any(|entry| entry.info().id == listing.game && names(&entry.info().name, word))
    }
}

fn is_called((player, name): &(Player, Option<String>), word: &str) -> bool {
    name.as_ref().is_some_and(|name| fold(name).contains(word)) || matches!(player, Player::Computer(id) if id == word)
}

fn names(name: &Text, word: &str) -> bool {
    Lang::ALL.iter().any(|&lang| fold(name.get(lang)).contains(word))
}

/// Names are folded as the typed words are, or one with full-width letters could never be found.
fn fold(text: &str) -> String {
    if text.is_ascii() { text.trim().to_ascii_lowercase() } else { fold_typed(text) }
}
