//! How a position came about, for the opponent that must know all that a seat has seen and been told.

use std::any::Any;
use std::sync::Arc;

use super::Game;

/// A game that lasts longer is too large for its past to be of use.
pub(crate) const LONGEST: usize = 200;

/// The first position and the moves since, secrets included. It is cheap to clone.
#[derive(Clone)]
pub(crate) struct Past {
    start: Arc<dyn Any + Send + Sync>,
    last: Option<Arc<Link>>,
    length: usize,
}

struct Link {
    id: Box<str>,
    before: Option<Arc<Link>>,
}

impl Past {
    pub fn starting_at<G: Game>(start: G) -> Past {
        Past { start: Arc::new(start), last: None, length: 0 }
    }

    /// With one more move, unless that makes it too long.
    pub fn then(self, id: &str) -> Option<Past> {
        let last = Some(Arc::new(Link { id: id.into(), before: self.last }));
        (self.length < LONGEST).then_some(Past { last, length: self.length + 1, start: self.start })
    }

    pub fn start<G: Game>(&self) -> Option<&G> {
        self.start.downcast_ref()
    }

    /// The ids of the moves, from the first.
    pub fn moves(&self) -> Vec<&str> {
        let links = std::iter::successors(self.last.as_deref(), |link| link.before.as_deref());
        let mut moves: Vec<&str> = links.map(|link| &*link.id).collect();
        moves.reverse();
        moves
    }
}
