//! Checks that what a viewer is shown and what `redeal` hides from them agree.

use super::{Checker, Finding, require};
use crate::base::Rng;
use crate::rules::{Game, Position, Turn, Viewer, after, legal_moves, narration};

/// Enough tries that a redeal which can change a position is all but sure to.
const REDEALS: usize = 64;

impl<G: Game> Checker<G> {
    pub(super) fn check_secrets(&mut self, position: &G) -> Finding {
        for viewer in (0..position.seats()).map(Viewer::Seat).chain([Viewer::Spectator]) {
            self.check_view(position, viewer)?;
            self.check_narration(position, viewer)?;
        }
        self.check_sealed(position)
    }

    /// A room lets a seat choose before those ahead of it, so their choices must not change its own.
    fn check_sealed(&mut self, position: &G) -> Finding {
        let offered = |next: &G| (next.turn(), next.is_sealed(), legal_moves(next));
        let (Turn::Seat(seat), true) = (position.turn(), position.is_sealed()) else { return Ok(()) };
        let nexts: Vec<G> = self.sample(legal_moves(position).iter().map(|choice| after(position, choice.mv)));
        let goes_on = |next: &&G| next.is_sealed() && matches!(next.turn(), Turn::Seat(later) if later > seat);
        if let Some(first) = nexts.iter().find(goes_on) {
            require!(
                nexts.iter().all(|next| offered(next) == offered(first)),
                "a sealed choice changes who chooses next, or among what"
            );
        }
        Ok(())
    }

    fn worlds(&mut self, position: &G, viewer: Viewer) -> Vec<G> {
        (0..REDEALS).map(|_| position.redeal(viewer, &mut self.rng)).filter(|world| world != position).collect()
    }

    fn check_view(&mut self, position: &G, viewer: Viewer) -> Finding {
        let real = Position::new(position.clone());
        let scene = real.scene(viewer);
        let in_play = viewer.is_in_play(position.turn());
        let worlds = self.worlds(position, viewer);
        for world in self.sample(worlds).into_iter().map(Position::new) {
            require!(world.turn() == real.turn(), "a redeal for {viewer:?} changes whose turn it is");
            require!(world.scene(viewer) == scene, "the view of {viewer:?} shows a secret");
            require!(!in_play || world.moves() == real.moves(), "the moves of {viewer:?} show a secret");
        }
        Ok(())
    }

    /// A viewer who cannot tell two moves apart afterwards must not have been told which it was,
    /// and the other way round.
    fn check_narration(&mut self, position: &G, viewer: Viewer) -> Finding {
        let moves = self.sample(legal_moves(position).iter().map(|choice| choice.mv));
        let Some((&mv, others)) = moves.split_first() else {
            return Ok(());
        };
        let (told, next) = (narration(position, mv, viewer), after(position, mv));
        let (worlds, seed) = (self.worlds(&next, viewer), self.rng.next_u64());
        let redealt = |position: &G| position.redeal(viewer, &mut Rng::new(seed));
        let world = redealt(&next);
        let knows_own_move = viewer.is_in_play(position.turn()) && !told.secret;
        for &other in others {
            let (told_other, next_other) = (narration(position, other, viewer), after(position, other));
            if next == next_other {
                continue;
            }
            let redealt_alike = world == redealt(&next_other);
            let is_hidden = redealt_alike || worlds.contains(&next_other);
            require!(
                !is_hidden || (told.secret && told == told_other),
                "the narration of {mv} tells {viewer:?} a secret, or is not marked as secret"
            );
            let look_alike = told == told_other && next.view(viewer) == next_other.view(viewer);
            require!(
                !look_alike || redealt_alike || knows_own_move,
                "{viewer:?} cannot tell {mv} from {other}, but redeal leaves it for opponents to see \
                 (gather all that is hidden, and sort it before shuffling)"
            );
        }
        Ok(())
    }
}
