//! What a seat knows, as a number: two lines of play share it when the seat was shown and told the same.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::rules::{Game, Viewer, narration};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Knowledge(u64);

impl Knowledge {
    /// After the seat has looked at the table.
    pub fn seeing<G: Game>(self, position: &G, seat: usize) -> Knowledge {
        self.with((position.turn(), position.view(Viewer::Seat(seat))))
    }

    /// After the seat has been told of a move from `position`. It always knows its own.
    pub fn hearing<G: Game>(self, position: &G, mv: G::Move, seat: usize) -> Knowledge {
        let viewer = Viewer::Seat(seat);
        let told = narration(position, mv, viewer);
        let id = (!told.secret || viewer.is_in_play(position.turn())).then(|| mv.to_string());
        self.with((told.text, id))
    }

    /// After anything else that it can tell.
    pub fn with(self, news: impl Hash) -> Knowledge {
        let mut hasher = DefaultHasher::new();
        (self, news).hash(&mut hasher);
        Knowledge(hasher.finish())
    }
}
