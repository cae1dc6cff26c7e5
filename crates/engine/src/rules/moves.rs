//! The legal moves of a position.

use std::fmt::{self, Display, Write};
use std::ops::Deref;

use crate::base::{Error, ErrorKind, Rng};
use crate::tr;

/// A legal move, with what the rules say about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice<M> {
    /// The move itself.
    pub mv: M,
    /// Whether it is a chore that involves no decision.
    pub automated: bool,
    /// How likely it is beside the other outcomes of a chance turn; 1 on a seat's turn.
    pub weight: u32,
}

impl<M> Choice<M> {
    /// A move that a seat decides on.
    #[inline]
    pub fn new(mv: M) -> Self {
        Choice { mv, automated: false, weight: 1 }
    }

    /// A chore. When it is the only move, the game advances by itself.
    #[inline]
    pub fn automated(mv: M) -> Self {
        Choice::chance(mv, 1)
    }

    /// An outcome of a chance turn.
    #[inline]
    pub fn chance(mv: M, weight: u32) -> Self {
        Choice { mv, automated: true, weight }
    }

    pub(crate) fn map<N>(self, convert: impl FnOnce(M) -> N) -> Choice<N> {
        Choice { mv: convert(self.mv), automated: self.automated, weight: self.weight }
    }
}

/// The list that [`Game::moves`](crate::Game::moves) fills. Search reuses one, so listing moves
/// does not allocate.
///
/// ```
/// use teban_engine::{Moves, Rng};
///
/// let mut coin = Moves::new();
/// coin.push_chance("heads", 1);
/// coin.push_chance("edge", 0);
/// assert_eq!(coin.draw(&mut Rng::new(7)).map(|choice| choice.mv), Some("heads"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moves<M>(Vec<Choice<M>>);

impl<M> Moves<M> {
    /// An empty list.
    pub fn new() -> Self {
        Moves(Vec::new())
    }

    /// Adds a move that the seat decides on.
    #[inline]
    pub fn push(&mut self, mv: M) {
        self.0.push(Choice::new(mv));
    }

    /// Adds a chore. When it is the only move, the game advances by itself.
    #[inline]
    pub fn push_automated(&mut self, mv: M) {
        self.0.push(Choice::automated(mv));
    }

    /// Adds an outcome of a chance turn, unless its weight is 0.
    #[inline]
    pub fn push_chance(&mut self, mv: M, weight: u32) {
        if weight > 0 {
            self.0.push(Choice::chance(mv, weight));
        }
    }

    /// Empties the list, keeping its memory.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Whether this is a lone automated move, which plays itself.
    pub(crate) fn is_chore(&self) -> bool {
        matches!(self.0[..], [Choice { automated: true, .. }])
    }

    /// One of the moves, by weight.
    #[inline]
    pub fn draw(&self, rng: &mut Rng) -> Option<&Choice<M>> {
        let total: u64 = self.iter().map(|choice| u64::from(choice.weight)).sum();
        let mut ticket = rng.below(total);
        self.iter().find(|choice| {
            let (rest, hit) = ticket.overflowing_sub(u64::from(choice.weight));
            ticket = rest;
            hit
        })
    }
}

impl<M> Default for Moves<M> {
    fn default() -> Self {
        Moves::new()
    }
}

impl<M> Deref for Moves<M> {
    type Target = [Choice<M>];

    #[inline]
    fn deref(&self) -> &[Choice<M>] {
        &self.0
    }
}

impl<M> Extend<M> for Moves<M> {
    /// Adds moves that the seat decides on.
    #[inline]
    fn extend<I: IntoIterator<Item = M>>(&mut self, moves: I) {
        self.0.extend(moves.into_iter().map(Choice::new));
    }
}

/// The fault of rules that list no move in a game that is not over.
pub(crate) fn no_move() -> Error {
    let message =
        tr!("the rules list no move here, though the game is not over (a chance move needs a weight above 0)");
    Error::new(ErrorKind::IllegalMove, message)
}

/// Whether `mv` displays as `id`, without building the string.
pub(crate) fn has_id(mv: &impl Display, id: &str) -> bool {
    struct Unmatched<'a>(&'a str);

    impl Write for Unmatched<'_> {
        fn write_str(&mut self, part: &str) -> fmt::Result {
            self.0 = self.0.strip_prefix(part).ok_or(fmt::Error)?;
            Ok(())
        }
    }

    let mut rest = Unmatched(id);
    write!(rest, "{mv}").is_ok() && rest.0.is_empty()
}

/// Reads a positive number as an id spells it: digits alone, with no leading zero.
pub(crate) fn id_number(digits: &str) -> Option<u32> {
    digits.parse().ok().filter(|_| !digits.starts_with(['0', '+']))
}
