//! Building a whole tree of variations in linear time, as the readers of files do.

use super::Match;
use crate::rules::Position;

impl Match {
    /// Goes back along the line without replaying it. `position` must be the one after `ply` moves.
    pub(crate) fn return_to(&mut self, ply: usize, position: Position) {
        self.ply = ply;
        self.position = position;
        self.revision += 1;
    }

    /// Stands as a freshly loaded record does: at the end of the main line, which new moves extend.
    pub(crate) fn rest_at_main_end(&mut self) {
        self.follow_main_line();
        self.seek(usize::MAX);
        self.branched_at = None;
    }
}
