//! What a match can say about its board.

use std::collections::BTreeMap;

use super::Match;
use super::history::Node;
use crate::base::Text;
use crate::games::gomoku::{Gomoku, Point};
use crate::rules::{Position, Viewer};
use crate::scene::Grid;

impl Match {
    /// The name of each cell that holds a played piece, with the number of the move that put it there.
    #[doc(hidden)]
    pub fn numbered_cells(&self) -> Vec<(String, usize)> {
        let Some(grid) = self.position.view(Viewer::Spectator).grid_mut().cloned() else {
            return Vec::new();
        };
        let mut numbers = BTreeMap::new();
        for step in self.steps(0..self.ply, Viewer::Spectator) {
            let cell = step.id.as_deref().and_then(|id| named_cell(&grid, id));
            if let Some((cell, number)) = cell.zip(step.move_number) {
                numbers.insert(cell, number);
            }
        }
        numbers.into_iter().map(|(cell, number)| (grid.cell_name(cell), number)).collect()
    }

    /// Which of renju's 26 openings a game of gomoku began with, from its third stone on.
    #[doc(hidden)]
    pub fn opening_name(&self) -> Option<Text> {
        let mut position = self.position_at(0);
        for id in self.line().take(self.ply) {
            let game = position.downcast::<Gomoku>()?;
            if game.stone_count() >= 2
                && let Some(third) = Point::from_id(id)
            {
                return game.name_after(third);
            }
            position.play(id).ok()?;
        }
        None
    }

    /// The number that a move list gives to the move that leads from `before` to `node`.
    pub(super) fn move_number(&self, before: &Position, node: &Node) -> Option<usize> {
        let Some(counted) = before.moves_counted() else {
            return (!node.automated).then_some(node.decisions as usize);
        };
        let mut after = before.clone();
        after.play(&node.id).ok()?;
        let at_start = self.checkpoints.first()?.moves_counted()?;
        after.moves_counted().filter(|&now| now > counted)?.checked_sub(at_start)
    }
}

/// The occupied cell that a move's id names, as in `h8` or `keep:h8`.
fn named_cell(grid: &Grid, id: &str) -> Option<usize> {
    grid.cell_named(id.rsplit(':').next()?).filter(|&cell| grid.cells[cell].piece.is_some())
}
