//! How far the player has got with puzzles and lessons. Days are counted from 1970, by the player's calendar.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::analysis::puzzles::Puzzle;
use crate::base::{Error, Sort, Text};
use crate::record::{read_versioned, write_json};
use crate::tr;

const FORMAT: u32 = 1;
const FIRST_RATING: i32 = 700;
/// The days until a missed puzzle comes back, by how often it has been solved since.
const INTERVALS: [u32; 5] = [1, 3, 7, 21, 60];

/// The player's puzzle rating, the puzzles that are to come back, and the lessons done.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    format: u32,
    rating: i32,
    /// How many puzzles the rating rests on.
    rated: u32,
    /// The keys of the puzzles that have been tried.
    tried: BTreeSet<String>,
    cards: Vec<Card>,
    lessons: BTreeSet<String>,
}

/// A puzzle that waits for its day.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Card {
    key: String,
    puzzle: Puzzle,
    due: u32,
    /// How often it has been tried, and solved since it was last missed.
    tries: u32,
    streak: usize,
}

/// How a puzzle went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    /// It was solved at the first try, with no help.
    Solved,
    /// A hint was asked for.
    Helped,
    /// A wrong move was played, or the answer shown.
    Failed,
}

impl Default for Progress {
    fn default() -> Progress {
        let (tried, lessons) = Default::default();
        Progress { format: FORMAT, rating: FIRST_RATING, rated: 0, tried, cards: Vec::new(), lessons }
    }
}

impl Progress {
    /// Reads the stored form.
    ///
    /// # Errors
    /// If it is damaged, or has a newer format.
    pub fn from_json(json: &str) -> Result<Progress, Error> {
        read_versioned(json, FORMAT)
    }

    /// The stored form.
    pub fn to_json(&self) -> String {
        write_json(self)
    }

    /// The rating that picks the next puzzle.
    pub fn rating(&self) -> i32 {
        self.rating
    }

    /// Adds the puzzles that are new to the player, due at once, and returns how many those are.
    pub fn add(&mut self, puzzles: impl IntoIterator<Item = Puzzle>, today: u32) -> usize {
        let before = self.cards.len();
        for puzzle in puzzles {
            let key = puzzle.key();
            match self.cards.iter_mut().find(|card| card.key == key) {
                // The same mistake, made again in a game.
                Some(card) => card.due = card.due.min(today),
                None => self.cards.push(Card { key, puzzle, due: today, tries: 0, streak: 0 }),
            }
        }
        self.cards.len() - before
    }

    /// The puzzles that wait, the longest due first.
    pub fn waiting(&self) -> impl Iterator<Item = (&Puzzle, u32)> {
        let mut cards: Vec<&Card> = self.cards.iter().collect();
        cards.order_by_key(|card| card.due);
        cards.into_iter().map(|card| (&card.puzzle, card.due))
    }

    /// Whether a puzzle has ever been tried.
    pub fn has_tried(&self, puzzle: &Puzzle) -> bool {
        self.tried.contains(&puzzle.key())
    }

    /// How often a puzzle that waits has been tried.
    pub fn tries(&self, puzzle: &Puzzle) -> u32 {
        let key = puzzle.key();
        self.cards.iter().find(|card| card.key == key).map_or(0, |card| card.tries)
    }

    /// Notes how a puzzle went, and says what follows from that. Only a first try is rated.
    pub fn note(&mut self, puzzle: &Puzzle, attempt: Attempt, today: u32) -> Text {
        let key = puzzle.key();
        let is_rated = self.tried.insert(key.clone()) && attempt != Attempt::Helped;
        let rated = is_rated.then(|| self.rate(puzzle, attempt == Attempt::Solved));
        let scheduled = self.schedule(key, puzzle, attempt, today).map(|days| match days {
            1 => tr!("It comes back tomorrow."),
            _ => tr!("It comes back in {days} days.", days),
        });
        Text::build(|lang| rated.iter().chain(&scheduled).map(|text| text.get(lang)).collect::<Vec<_>>().join(" "))
    }

    /// Elo's rule, with steps that shrink as the rating settles.
    fn rate(&mut self, puzzle: &Puzzle, is_solved: bool) -> Text {
        let expected = 1.0 / (1.0 + 10_f64.powf((f64::from(puzzle.rating) - f64::from(self.rating)) / 400.0));
        let step = 30.0 + 600.0 / (f64::from(self.rated) + 4.0);
        let change = (step * (f64::from(u8::from(is_solved)) - expected)).round() as i32;
        self.rating = self.rating.saturating_add(change);
        self.rated = self.rated.saturating_add(1);
        let (rating, change) = (self.rating, format!("{change:+}"));
        tr!("Rating {rating} ({change}).", rating, change)
    }

    /// The days until the puzzle comes back, if it does.
    fn schedule(&mut self, key: String, puzzle: &Puzzle, attempt: Attempt, today: u32) -> Option<u32> {
        let old = self.cards.iter().position(|card| card.key == key).map(|at| self.cards.remove(at));
        let streak = match (attempt, &old) {
            (Attempt::Helped | Attempt::Failed, _) => 0,
            (Attempt::Solved, None | Some(Card { tries: 0, .. })) => return None,
            // Solving it again before its day proves nothing.
            (Attempt::Solved, Some(card)) if card.due > today => {
                self.cards.push(card.clone());
                return Some(card.due - today);
            }
            (Attempt::Solved, Some(card)) => card.streak.saturating_add(1),
        };
        let days = *INTERVALS.get(streak)?;
        let tries = old.map_or(0, |card| card.tries).saturating_add(1);
        self.cards.push(Card { key, puzzle: puzzle.clone(), due: today.saturating_add(days), tries, streak });
        Some(days)
    }

    /// Whether a game's lesson has been played to its end.
    pub fn has_learned(&self, game: &str) -> bool {
        self.lessons.contains(game)
    }

    pub(crate) fn learn(&mut self, game: &str) {
        self.lessons.insert(game.to_owned());
    }

    /// Adds what a backup holds. The rating that rests on more puzzles stays.
    pub fn merge(&mut self, other: Progress) {
        if other.rated > self.rated {
            self.rating = other.rating;
            self.rated = other.rated;
        }
        let mut known = BTreeSet::new();
        known.extend(self.cards.iter().map(|card| card.key.clone()));
        self.cards.extend(other.cards.into_iter().filter(|card| !known.contains(&card.key)));
        self.tried.extend(other.tried);
        self.lessons.extend(other.lessons);
    }
}
