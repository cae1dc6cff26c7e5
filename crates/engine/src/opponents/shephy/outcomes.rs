//! The positions that finishing a card can lead to, before anything is drawn.

use crate::games::shephy::{Move, Rank, Shephy};
use crate::rules::{Game, Moves, after};

/// Lists outcomes, reusing its memory.
#[derive(Debug, Default)]
pub struct Outcomes {
    spare: Vec<Moves<Move>>,
}

impl Outcomes {
    /// Visits each legal move of the seat with each position in which its card can end.
    pub fn for_each(&mut self, game: &Shephy, mut visit: impl FnMut(Move, &Shephy)) {
        self.with_moves(game, |outcomes, mv| outcomes.finish(&after(game, mv), None, &mut |end| visit(mv, end)));
    }

    /// The order in which sheep are picked makes no difference, so only rising orders are tried.
    fn finish(&mut self, game: &Shephy, last_pick: Option<Rank>, visit: &mut impl FnMut(&Shephy)) {
        if game.playing.is_none() {
            return visit(game);
        }
        self.with_moves(game, |outcomes, mv| match mv {
            Move::Pick(rank) | Move::Lose(rank) if Some(rank) < last_pick => {}
            Move::Pick(rank) | Move::Lose(rank) => outcomes.finish(&after(game, mv), Some(rank), visit),
            _ => outcomes.finish(&after(game, mv), last_pick, visit),
        });
    }

    fn with_moves(&mut self, game: &Shephy, mut visit: impl FnMut(&mut Outcomes, Move)) {
        let mut moves = self.spare.pop().unwrap_or_default();
        moves.clear();
        game.moves(&mut moves);
        moves.iter().for_each(|choice| visit(self, choice.mv));
        self.spare.push(moves);
    }
}
