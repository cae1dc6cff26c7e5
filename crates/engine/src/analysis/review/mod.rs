//! Studying a game: walking its lines, and finding where it was lost.
//!
//! A [`Reviewer`] asks a game's `best` opponent about every decision, so any game whose opponent
//! reports the [`Worth`] of its lines can be reviewed. A [`Study`] is what a frontend shows.
//!
//! ```
//! use teban_engine::Catalog;
//! use teban_engine::formats::Reader;
//! use teban_engine::review::Reviewer;
//!
//! let catalog = Catalog::builtin();
//! let game = Reader::new(&catalog).game("tictactoe").read(b"b2 b1 a1 c3 a3 a2 c1")?.game;
//! let review = Reviewer::new(&game)?.finish();
//! assert_eq!(review.losing_step, Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod editing;
mod judge;
mod kept;
mod reviewer;
mod rows;
mod set_up;
mod study;
mod words;

use serde::{Deserialize, Serialize};

pub use reviewer::Reviewer;
pub use rows::Row;
pub(crate) use set_up::SetUp;
pub use study::Study;
pub use words::describe;
pub(crate) use words::{join_labels, label, labels, points};

use crate::base::Text;
use crate::opponents::Worth;

/// What a [`Reviewer`] found in a game's main line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Review {
    /// The seat that the chart speaks for: the only person's, or else the first.
    pub seat: usize,
    /// How many moves were reviewed, automated ones included.
    pub plies: usize,
    /// How the game stood before and after each decision and at its end, in order.
    pub chart: Vec<Standing>,
    /// The scores at the bottom and at the top of the chart: -1 and 1 in a game that is won or lost.
    pub range: (f64, f64),
    /// The mistakes and the strokes of luck, in order.
    pub remarks: Vec<Remark>,
    /// The number of the move that lost the game, if one did.
    pub losing_step: Option<usize>,
    /// In a game of chance for one or two, how much of the seat's score went by luck and how much by its play.
    pub shares: Option<Shares>,
    /// The conclusions in words, the most important first.
    pub summary: Vec<Text>,
}

impl Review {
    /// The remark on the move with this number.
    pub fn remark(&self, step: usize) -> Option<&Remark> {
        self.remarks.binary_search_by_key(&step, |remark| remark.step).ok().map(|at| &self.remarks[at])
    }

    /// How the game stood after `ply` moves, or at the last decision before that.
    pub fn standing(&self, ply: usize) -> Option<&Standing> {
        self.chart[..self.chart.partition_point(|standing| standing.ply <= ply)].last()
    }

    /// A score's height in the chart, from 0 to 1.
    pub fn height(&self, score: f64) -> f64 {
        let (bottom, top) = self.range;
        ((score - bottom) / (top - bottom)).clamp(0.0, 1.0)
    }
}

/// One point of the chart.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// How many moves from the start the position is.
    pub ply: usize,
    /// What it is worth to the review's seat.
    pub worth: Worth,
}

/// The change in a seat's expected score over a game, by cause.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shares {
    /// The sum of what chance gave and took.
    pub luck: f64,
    /// The sum of what its choices gave away, which is zero or less.
    pub play: f64,
}

/// A move that changed how the game stood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Remark {
    /// The move's number, from 1.
    pub step: usize,
    /// The number that a move list shows for it, which in gomoku is the stone's.
    #[doc(hidden)]
    #[serde(default)]
    pub move_number: Option<usize>,
    /// The seat that played it, or that the luck befell.
    pub seat: usize,
    /// The move's id.
    pub played: String,
    /// What kind of change it was.
    pub kind: Kind,
    /// What the position was worth to the seat before the move.
    pub before: Worth,
    /// What it was worth afterwards.
    pub after: Worth,
    /// The ids of the better move and the play expected after it; none for luck.
    pub better: Vec<String>,
    /// All this in words.
    pub text: Text,
}

/// What a [`Remark`] says of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// It gave away a little.
    Inaccuracy,
    /// It gave away much.
    Mistake,
    /// It gave away a quarter of the chance of winning, or more, or lost the game.
    Blunder,
    /// There was a forced win, and it let that go.
    MissedWin,
    /// It loses by force, and another move did not.
    MissedDefence,
    /// Chance hurt the seat.
    BadLuck,
    /// Chance helped the seat.
    GoodLuck,
}

impl Kind {
    /// Whether the seat was to blame.
    pub fn is_mistake(self) -> bool {
        !matches!(self, Kind::BadLuck | Kind::GoodLuck)
    }

    /// Its mark in a move list.
    pub fn symbol(self) -> &'static str {
        match self {
            Kind::Inaccuracy => "?!",
            Kind::Mistake => "?",
            Kind::Blunder | Kind::MissedWin | Kind::MissedDefence => "??",
            Kind::BadLuck => "(-)",
            Kind::GoodLuck => "(+)",
        }
    }
}
