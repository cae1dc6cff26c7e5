//! Puzzles: positions with a proved answer, from the player's games, from the starter set or from a coach.

mod gomoku;
mod mining;
mod problems;
mod solved;
mod starter;
mod worksheet;

use serde::{Deserialize, Serialize};

pub use mining::mine;
pub use problems::{Problem, read_problems};
pub use starter::{STARTER_SET, StarterSet};
pub use worksheet::worksheet;

use crate::base::{Error, ErrorKind, Text, stable_hash};
use crate::catalog::Catalog;
use crate::games::Gomoku;
use crate::matches::Match;
use crate::opponents::gomoku_proof::Proof;
use crate::record::Record;
use crate::rules::{Options, Position, Turn};
use crate::tr;

/// The tag that makes a record a puzzle. Its value is the goal.
const TAG: &str = "puzzle";

/// A position, and what the side to move must do in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    /// The game's id.
    pub game: String,
    /// Its options, which may set stones up.
    pub options: Options,
    /// The moves that lead to the position.
    pub moves: Vec<String>,
    /// What must be done.
    pub goal: Goal,
    /// One right answer, against the longest resistance.
    pub solution: Vec<String>,
    /// What it is about.
    pub themes: Vec<Theme>,
    /// How hard it is, on the scale of the player's rating. It is worked out from the solution.
    pub rating: u32,
    /// What its author calls it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The move that was played here, if it comes from a game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mistake: Option<String>,
}

/// What a puzzle asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// To win by force.
    Win,
    /// To find a move that does not lose by force.
    Defend,
}

/// What a gomoku puzzle is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    /// A win by fours alone.
    Fours,
    /// A win that needs threes.
    Threes,
    /// Stopping a win.
    Defence,
    /// Renju's forbidden points decide it.
    Forbidden,
}

/// What a move in a puzzle comes to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Ruling {
    /// It is right, and nothing is left to do.
    Solved,
    /// It is right. The other side answers with `reply`, and `next` is a right move after that.
    Right {
        /// The ids of the moves up to the solver's next turn.
        reply: Vec<String>,
        /// The id of a right move then.
        next: String,
    },
    /// It is wrong, as `line` shows.
    Wrong {
        /// The ids of the moves that follow it.
        line: Vec<String>,
    },
    /// No proof was found either way.
    Unsettled,
}

impl Goal {
    /// The word that links and the starter set use.
    pub fn id(self) -> &'static str {
        match self {
            Goal::Win => "win",
            Goal::Defend => "defend",
        }
    }

    fn from_id(id: &str) -> Option<Goal> {
        [Goal::Win, Goal::Defend].into_iter().find(|goal| goal.id() == id)
    }
}

impl Theme {
    /// Every theme.
    pub const ALL: [Theme; 4] = [Theme::Fours, Theme::Threes, Theme::Defence, Theme::Forbidden];

    /// The word that command lines use.
    pub fn id(self) -> &'static str {
        match self {
            Theme::Fours => "fours",
            Theme::Threes => "threes",
            Theme::Defence => "defence",
            Theme::Forbidden => "forbidden",
        }
    }

    /// The theme with this id.
    pub fn from_id(id: &str) -> Option<Theme> {
        Theme::ALL.into_iter().find(|theme| theme.id() == id)
    }

    /// Its name.
    pub fn name(self) -> Text {
        match self {
            Theme::Fours => tr!("Fours"),
            Theme::Threes => tr!("Threes"),
            Theme::Defence => tr!("Defence"),
            Theme::Forbidden => tr!("Forbidden points"),
        }
    }
}

impl Puzzle {
    /// The puzzle at a game's current position, if its answer can be proved. `idea` is a move to try first.
    pub fn pose(game: &Match, goal: Goal, idea: Option<&str>) -> Option<Puzzle> {
        let position = game.position();
        if !matches!(position.turn(), Turn::Seat(_)) || position.is_automatic() {
            return None;
        }
        match position.downcast::<Gomoku>() {
            Some(_) => gomoku::pose(game, goal, idea),
            None => solved::pose(game, goal),
        }
    }

    /// The puzzle's position, with people in every seat.
    ///
    /// # Errors
    /// If the catalog lacks its game, or the rules refuse it.
    pub fn start(&self, catalog: &Catalog) -> Result<Match, Error> {
        let game = Match::load(catalog, &self.record())?;
        if !matches!(game.position().turn(), Turn::Seat(_)) {
            return Err(unproved());
        }
        Ok(game)
    }

    /// Rules on a legal move at the current position of `game`, which is this puzzle's or follows
    /// from it by right moves. It may take some seconds.
    pub fn judge(&self, game: &Match, id: &str) -> Ruling {
        match game.position().downcast::<Gomoku>() {
            Some(position) => gomoku::judge(position, self.goal, id),
            None => solved::judge(game, self.goal, id, game.ply().saturating_sub(self.moves.len())),
        }
    }

    /// In gomoku, the proof of the win that is to be found, or of the one that is to be stopped.
    pub fn proof(&self, catalog: &Catalog) -> Option<Proof> {
        gomoku::proof(self.start(catalog).ok()?.position().downcast()?, self.goal)
    }

    /// Names it for good. Mirror images of a gomoku position share a key.
    pub fn key(&self) -> String {
        let position = gomoku::shape(self).unwrap_or_else(|| format!("{} {}", self.options, self.moves.join(" ")));
        format!("{:016x}", stable_hash(format!("{} {} {position}", self.game, self.goal.id()).bytes()))
    }

    /// What is asked, in words. `position` is the puzzle's.
    pub fn task(&self, position: &Position) -> Text {
        let who = match position.turn() {
            Turn::Seat(seat) => position.seat_name(seat),
            _ => Text::default(),
        };
        match self.goal {
            Goal::Win if self.solution.len() == 1 && self.themes.contains(&Theme::Fours) => {
                tr!("{who} to play and make five."; who)
            }
            Goal::Win => tr!("{who} to play and win."; who),
            Goal::Defend => tr!("{who} to play and not lose."; who),
        }
    }

    /// A link that opens as this puzzle. It does not hold the answer.
    pub fn to_link(&self) -> String {
        let mut record = self.record();
        record.tags.insert(TAG.to_owned(), self.goal.id().to_owned());
        record.tags.extend(self.title.clone().map(|title| ("title".to_owned(), title)));
        record.to_link()
    }

    /// The goal of a game that was shared as a puzzle.
    pub fn goal_of(game: &Match) -> Option<Goal> {
        Goal::from_id(game.tags().get(TAG)?)
    }

    fn record(&self) -> Record {
        Record { moves: self.moves.clone(), ..Record::new(&self.game, self.options.clone()) }
    }
}

/// The rating of a puzzle that takes so many moves of one side, where each doubling adds `step`.
fn rating(base: u32, step: u32, moves: usize) -> u32 {
    let rating = f64::from(base) + f64::from(step) * (moves.max(1) as f64).log2();
    (rating / 10.0).round() as u32 * 10
}

fn unproved() -> Error {
    let message = tr!("no forced win or defence can be proved here");
    Error::new(ErrorKind::IllegalMove, message)
}
