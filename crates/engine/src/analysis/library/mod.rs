//! The player's games and collections: searched by their facts, and explored by position.

mod collection;
mod explorer;
mod filter;
mod listing;

use std::collections::HashMap;
use std::ops::Range;

use serde::Serialize;

pub use collection::{Collection, Index};
pub use explorer::{Continuation, Exploration};
pub use filter::{Filter, Wanted};
pub use listing::Listing;

use self::explorer::Lines;
use crate::base::{Sort, Text};
use crate::catalog::Catalog;
use crate::formats::svg::diagram;
use crate::matches::Match;
use crate::rules::{Verdict, Viewer};
use crate::scene::Scene;

/// The id of the shelf that holds the player's own games.
pub const OWN_SHELF: &str = "mine";

/// Every game that the player keeps, by shelf: their own, and one for each collection.
#[derive(Debug)]
pub struct Library {
    catalog: Catalog,
    shelves: Vec<Shelf>,
    /// The name of each opening that has been met, by its three stones.
    openings: HashMap<[u16; 3], Option<Text>>,
}

#[derive(Debug, Default)]
struct Shelf {
    id: String,
    listings: Vec<Listing>,
    lines: Lines,
}

/// A game as a list shows it.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Row {
    /// The id of its shelf.
    pub shelf: String,
    /// The number that its [`Listing`] was given.
    pub number: usize,
    /// The game's id.
    pub game: String,
    /// Its title, or else the game's name.
    pub title: Text,
    /// Who played.
    pub players: Text,
    /// How it ended, or how far it has got.
    pub result: Text,
    /// How it went for the player, in a game of their own.
    pub verdict: Option<Verdict>,
    /// The rule, the opening and the date.
    pub facts: Text,
    /// Whether anyone has written in it.
    pub has_comments: bool,
    /// Whether a review is kept with it.
    pub is_reviewed: bool,
    /// Its last position.
    #[serde(skip)]
    pub scene: Scene,
    /// The same as SVG, if that is a board.
    pub picture: Option<String>,
}

/// Some of the games that pass a [`Filter`].
#[derive(Clone, Debug, Serialize)]
pub struct Found {
    /// How many pass it.
    pub total: usize,
    /// Those that were asked for.
    pub rows: Vec<Row>,
}

impl Library {
    /// An empty library, for the games of `catalog`.
    pub fn new(catalog: Catalog) -> Library {
        Library {
            catalog,
            shelves: vec![Shelf { id: OWN_SHELF.to_owned(), ..Shelf::default() }],
            openings: HashMap::new(),
        }
    }

    /// Adds games to a shelf, which is made if it is new.
    pub fn extend(&mut self, id: &str, listings: impl IntoIterator<Item = Listing>) {
        let known = self.shelves.iter().position(|shelf| shelf.id == id);
        let at = known.unwrap_or_else(|| {
            self.shelves.push(Shelf { id: id.to_owned(), ..Shelf::default() });
            self.shelves.len() - 1
        });
        let shelf = &mut self.shelves[at];
        for listing in listings.into_iter().filter(|listing| self.catalog.get(&listing.game).is_ok()) {
            if let Some(stones) = listing.first_stones() {
                self.openings.entry(stones).or_insert_with(|| listing.opening_name());
            }
            shelf.lines.add(&listing);
            shelf.listings.push(listing);
        }
    }

    /// Takes every game off a shelf.
    pub fn clear(&mut self, id: &str) {
        for shelf in self.shelves.iter_mut().filter(|shelf| shelf.id == id) {
            *shelf = Shelf { id: id.to_owned(), ..Shelf::default() };
        }
    }

    /// The games that pass `filter`, with rows for those of them in `wanted`.
    pub fn search(&self, filter: &Filter, wanted: Range<usize>) -> Found {
        let test = filter.prepare(&self.catalog);
        let mut found = Found { total: 0, rows: Vec::new() };
        for shelf in self.shelves.iter().filter(|shelf| filter.shelf.is_empty() || filter.shelf == shelf.id) {
            for listing in shelf.listings.iter().filter(|listing| test.passes(listing, self.opening(listing))) {
                if wanted.contains(&found.total) {
                    found.rows.push(self.row(shelf, listing));
                }
                found.total += 1;
            }
        }
        found
    }

    /// The names of the openings that its games have.
    pub fn openings(&self) -> Vec<Text> {
        let mut names: Vec<Text> = self.openings.values().flatten().cloned().collect();
        names.order_by_key(Text::to_string);
        names.dedup();
        names
    }

    fn opening(&self, listing: &Listing) -> Option<&Text> {
        self.openings.get(&listing.first_stones()?)?.as_ref()
    }

    fn row(&self, shelf: &Shelf, listing: &Listing) -> Row {
        let entry = self.catalog.get(&listing.game).ok();
        let name = entry.map(|entry| entry.info().name.clone()).unwrap_or_default();
        let game = entry.and_then(|entry| listing.last_position(entry));
        let scene = game.as_ref().map(|game| game.position().view(Viewer::Spectator)).unwrap_or_default();
        let players: Vec<Text> = entry.iter().flat_map(|entry| listing.player_names(entry)).collect();
        let kind = listing.title.as_ref().map(|_| name.clone());
        let variant = game.as_ref().map(Match::variant).filter(|variant| !variant.to_string().is_empty());
        let facts = [kind, variant, self.opening(listing).cloned(), listing.date.clone().map(Text::from)];
        Row {
            shelf: shelf.id.clone(),
            number: listing.number,
            game: listing.game.clone(),
            title: listing.title.clone().map_or(name, Text::from),
            players: Text::build(|lang| players.iter().map(|name| name.get(lang)).collect::<Vec<_>>().join(" – ")),
            result: listing.result(game.as_ref().map(Match::position)),
            verdict: listing.you.and_then(|seat| listing.verdicts.get(seat).copied()),
            facts: Text::list(facts.into_iter().flatten()),
            has_comments: listing.has_comments,
            is_reviewed: listing.is_reviewed,
            picture: diagram(&scene),
            scene,
        }
    }
}
