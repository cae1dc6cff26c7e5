//! What the last move did to a board, so that it can be marked and animated.

use super::{Grid, Part, Scene};

impl Scene {
    /// Marks what the move `id` has changed since `before`.
    pub(crate) fn mark_changes(&mut self, before: &Scene, id: &str) {
        for pair in self.parts.iter_mut().zip(&before.parts) {
            if let (Part::Grid(now), Part::Grid(then)) = pair {
                if now.orientation == then.orientation {
                    now.mark_changes(then, id);
                } else {
                    let mut then = then.clone();
                    then.orient(now.orientation);
                    now.mark_changes(&then, id);
                }
            }
        }
    }
}

impl Grid {
    fn mark_changes(&mut self, before: &Grid, id: &str) {
        let pieces = || self.cells.iter().zip(&before.cells).map(|(now, then)| (then.piece, now.piece)).enumerate();
        let changed = |was: bool, is: bool| -> Vec<usize> {
            pieces()
                .filter(|(_, (then, now))| then != now && (then.is_some(), now.is_some()) == (was, is))
                .map(|(at, _)| at)
                .collect()
        };
        let (arrived, left, replaced) = (changed(false, true), changed(true, false), changed(true, true));
        let route = before.routes.iter().find(|route| route.action.id == id && route.places.len() > 1);
        // A game that names no routes still slides a piece that plainly went from one cell to another.
        self.trail = match (route, &left[..], &[&arrived[..], &replaced[..]].concat()[..]) {
            (Some(route), ..) => route.places.iter().copied().filter(|&at| at < self.cells.len()).collect(),
            (_, &[from], &[to]) if before.cells[from].piece == self.cells[to].piece => vec![from, to],
            _ => Vec::new(),
        };
        let end = self.trail.last().map(std::slice::from_ref);
        let last = end.unwrap_or(if arrived.is_empty() { &replaced } else { &arrived });
        for (at, cell) in self.cells.iter_mut().enumerate() {
            cell.last = cell.piece.is_some() && last.contains(&at);
            cell.flipped = replaced.contains(&at) && end != Some(&[at]);
        }
    }
}
