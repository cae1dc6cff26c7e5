//! Looking round the memory.

use serde::Serialize;

use super::lessons::moves;
use super::{Memory, Path, Results};
use crate::base::{Error, Sort, Text};
use crate::rules::{Game, Position, Turn, Viewer};
use crate::scene::Scene;
use crate::tr;

/// One node of a [`Memory`], and the moves from it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MemoryNode {
    /// The board.
    pub scene: Scene,
    /// Who is to move, and how many games came this way.
    pub caption: Text,
    /// Every legal move, in the tree's order.
    pub moves: Vec<RememberedMove>,
}

/// What a [`Memory`] holds of one move.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RememberedMove {
    /// The move's id.
    pub id: String,
    /// Its node, such as `N:0 Y:1 X:1`, if it was ever played here.
    pub node: Option<String>,
    /// How those games went for the side that played it.
    pub results: Results,
    /// What the learner thinks of it, from 0 for a sure loss through 50 for a draw to 100, if it
    /// has anything to go by. Mirror images and other move orders count towards this.
    pub opinion: Option<u8>,
}

impl Memory {
    /// What it holds after these moves, which need not have been played.
    ///
    /// # Errors
    /// If one of them is not legal.
    pub fn walk(&self, ids: impl IntoIterator<Item = impl AsRef<str>>) -> Result<MemoryNode, Error> {
        let (path, game) = Path::read(ids)?;
        let (mut evaluator, mut squares) = (self.lessons.evaluator(), moves(&game));
        squares.order_by_key(|&square| path.then(square));
        let recall = |square| {
            let child = path.then(square);
            let first @ Results { wins, draws, losses } = self.results_at(child);
            RememberedMove {
                id: square.to_string(),
                node: self.nodes.contains_key(&child).then(|| child.to_string()),
                results: if game.turn() == Turn::Seat(0) {
                    first
                } else {
                    Results { wins: losses, draws, losses: wins }
                },
                opinion: evaluator.opinion(&game, square).map(|value| (50.0 + 50.0 * value).round() as u8),
            }
        };
        let games = self.results_at(path).games();
        let count = tr!("{games} game came this way." | "{games} games came this way." for games, games);
        let (state, viewer) = match game.turn() {
            Turn::Seat(seat) => (tr!("{name} to move."; name = game.seat_name(seat)), Viewer::Seat(seat)),
            _ => (game.ending().unwrap_or_default(), Viewer::Spectator),
        };
        Ok(MemoryNode {
            scene: Position::new(game).scene(viewer),
            caption: tr!("{state} {count}"; state, count),
            moves: squares.into_iter().map(recall).collect(),
        })
    }
}
