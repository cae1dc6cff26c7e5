//! Turns on which seats choose at once. The rules take the choices one after another.

use super::{Game, Position, Turn, Viewer};
use crate::base::Rng;
use crate::scene::{Narration, Pace};
use crate::tr;

/// What `viewer` is told of a move: of another seat's sealed choice, only that it was made.
pub(crate) fn narration<G: Game>(position: &G, mv: G::Move, viewer: Viewer) -> Narration {
    if position.is_sealed() && matches!(position.turn(), Turn::Seat(_)) && !viewer.is_in_play(position.turn()) {
        return Narration::new(tr!("Has chosen")).pace(Pace::Quick).secret();
    }
    position.narrate(mv, viewer)
}

impl Position {
    /// The position in which a seat that is yet to choose in this sealed turn will, with any moves
    /// for the seats before it. Nothing if the seat is in play, or takes no part.
    pub(crate) fn awaiting(&self, seat: usize) -> Option<Position> {
        let mut position = self.is_sealed().then(|| self.clone())?;
        let mut last = None;
        while let Turn::Seat(next) = position.turn()
            && position.is_sealed()
            && last < Some(next)
        {
            if next >= seat {
                return (next == seat && last.is_some() && !position.is_automatic()).then_some(position);
            }
            position.play(position.move_ids().first()?).ok()?;
            last = Some(next);
        }
        None
    }

    /// Some other positions that `viewer` cannot tell from this one.
    fn other_worlds(&self, viewer: Viewer) -> impl Iterator<Item = Position> {
        /// Enough tries that a redeal which can change a position is all but sure to.
        const REDEALS: usize = 16;
        let mut rng = Rng::new(0);
        (0..REDEALS).map(move |_| self.redeal(viewer, &mut rng)).filter(move |world| world != self)
    }

    /// Whether it holds anything that `viewer` cannot see.
    pub(crate) fn hides_from(&self, viewer: Viewer) -> bool {
        self.other_worlds(viewer).next().is_some()
    }

    /// Whether the seat in play has something to keep from others at the same screen.
    pub(crate) fn needs_privacy(&self) -> bool {
        let Turn::Seat(seat) = self.turn() else { return false };
        let shown = |position: &Position| position.view(Viewer::Seat(seat));
        let mut worlds = self.other_worlds(Viewer::Spectator);
        let is_secret = |id: &String| self.narrate(id, Viewer::Spectator).is_some_and(|told| told.secret);
        worlds.any(|world| shown(&world) != shown(self)) || self.move_ids().first().is_some_and(is_secret)
    }
}
