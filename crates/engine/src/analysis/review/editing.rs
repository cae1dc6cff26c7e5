//! What the analysis board does to a study besides playing in it.

use super::Study;
use crate::base::Error;
use crate::matches::Match;
use crate::record::Annotation;

impl Study {
    /// Changes the labels and marks of the current position.
    pub(crate) fn annotate(&mut self, change: impl FnOnce(&mut Annotation)) {
        let before = self.game.annotation().cloned();
        self.game.annotate(change);
        self.changed |= self.game.annotation() != before.as_ref();
    }

    /// Changes the game in a way that can only add to it. `has_grown` says whether it did.
    pub(crate) fn edit<T>(
        &mut self,
        edit: impl FnOnce(&mut Match) -> Result<T, Error>,
        has_grown: impl FnOnce(&T) -> bool,
    ) -> Result<T, Error> {
        edit(&mut self.game).inspect(|done| self.changed |= has_grown(done))
    }

    /// Goes from the start along moves that are known already. Returns whether they all were.
    pub(crate) fn follow<'a>(&mut self, mut ids: impl Iterator<Item = &'a str>) -> bool {
        self.seek_main(0);
        ids.all(|id| self.game.continuations().contains(&id) && self.game.make(id).is_ok())
    }

    /// Marks the game as assisted, which is no change to save.
    pub(crate) fn mark_assisted(&mut self) {
        self.game.mark_assisted();
    }

    /// The person's seat, and the opponent who answers for the others.
    pub(crate) fn sparring(&self) -> Option<&(usize, String)> {
        self.sparring.as_ref()
    }

    /// Plays on as before a reload, if the game still has that opponent.
    pub(crate) fn resume_sparring(&mut self, seat: usize, opponent: String, awaits_answer: bool) {
        self.sparring = self.game.entry().opponent(&opponent).is_ok().then_some((seat, opponent));
        self.live = awaits_answer;
    }
}
