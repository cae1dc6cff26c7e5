//! Seats that leave a game, by resigning or on time. With two seats still there, play goes on.

use super::{Match, Next, NodeId, ROOT};
use crate::base::Error;
use crate::record::{Departure, GameResult, Reason};
use crate::rules::{Position, Verdict};

impl Match {
    /// Takes a seat out of the game, as a loser. The last seat left wins; until then the computer
    /// makes the moves that the rules ask of the seat.
    pub(crate) fn leave(&mut self, seat: usize, reason: Reason) -> Result<(), Error> {
        self.check_seat(seat)?;
        let scores = self.scores_without(seat);
        let staying = scores.iter().filter(|&&score| score > 0).count();
        if staying < 2 || self.next() == Next::Over {
            return self.end(GameResult::new(reason, scores));
        }
        self.drop_departures_ahead();
        self.departures.push((self.here(), Departure::new(seat, self.ply, reason)));
        self.revision += 1;
        Ok(())
    }

    /// A loss for `seat` and for those that have left, and a win for the rest.
    pub(super) fn scores_without(&self, seat: usize) -> Vec<i64> {
        (0..self.players.len()).map(|other| if other == seat || self.has_left(other) { -1 } else { 1 }).collect()
    }

    /// Forgets who left later on. Beside a new departure they could be too many for a record to load.
    fn drop_departures_ahead(&mut self) {
        let (here, history) = (self.here(), &self.history);
        let is_ahead = |node: NodeId| node != here && (here == ROOT || history.path(node).contains(&here));
        self.departures.retain(|&(node, _)| !is_ahead(node));
    }

    /// Ends the game in a draw between the seats that are still in it.
    pub(crate) fn agree_draw(&mut self) -> Result<(), Error> {
        let scores = (0..self.players.len()).map(|seat| -i64::from(self.has_left(seat)));
        self.end(GameResult::new(Reason::Agreement, scores.collect()))
    }

    /// Whether a seat had left by this point of the game.
    pub(crate) fn has_left(&self, seat: usize) -> bool {
        self.departures_so_far().any(|departure| departure.seat == seat)
    }

    pub(crate) fn departures_so_far(&self) -> impl Iterator<Item = &Departure> {
        let is_behind = |node: NodeId, ply: usize| ply <= self.ply && self.node_at(ply) == node;
        self.departures.iter().filter(move |(node, left)| is_behind(*node, left.ply)).map(|(_, left)| left)
    }

    /// The departures on the way to a position of any line.
    pub(super) fn departures_before(&self, end: NodeId) -> Vec<Departure> {
        if self.departures.is_empty() {
            return Vec::new();
        }
        let path = self.history.path(end);
        let is_on_path = |node: NodeId, ply: usize| ply == 0 || path.get(ply - 1) == Some(&node);
        self.departures.iter().filter(|(node, left)| is_on_path(*node, left.ply)).map(|&(_, left)| left).collect()
    }

    /// The scores and verdicts of a game that the rules have ended, at the position `end`.
    pub(super) fn standings(&self, end: NodeId, position: &Position) -> Option<(Vec<i64>, Vec<Verdict>)> {
        let scores = position.scores()?;
        let departures = self.departures_before(end);
        if departures.is_empty() {
            let verdicts = (0..scores.len()).map(|seat| position.verdict(seat)).collect();
            return Some((scores, verdicts));
        }
        // A seat that left loses whatever its stand-in did, and the best of the others win.
        let stayed = |seat: &usize| departures.iter().all(|departure| departure.seat != *seat);
        let theirs = || (0..scores.len()).filter(stayed).map(|seat| scores[seat]);
        let (lowest, highest) = (theirs().min(), theirs().max());
        let sign = |seat: usize| {
            if !stayed(&seat) || Some(scores[seat]) != highest { -1 } else { i64::from(lowest != highest) }
        };
        let signs: Vec<i64> = (0..scores.len()).map(sign).collect();
        let verdicts = signs.iter().copied().map(Verdict::from_sign).collect();
        Some((signs, verdicts))
    }

    /// The last departure, if no person has decided anything since: undo takes it back first.
    pub(super) fn departure_to_undo(&self, last_decision: Option<usize>) -> Option<Departure> {
        self.departures_so_far().last().copied().filter(|departure| last_decision < Some(departure.ply))
    }
}

#[cfg(test)]
mod tests {
    use serde::Serialize;

    use super::*;
    use crate::catalog::{Catalog, Entry};
    use crate::rules::{Game, GameInfo, Moves, Options, Turn, Viewer};
    use crate::scene::Scene;

    /// Three seats that pass in turn, for ever.
    #[derive(Clone, PartialEq, Eq, Hash, Serialize)]
    struct Passing(usize);

    impl Game for Passing {
        type Move = &'static str;

        fn info() -> GameInfo {
            GameInfo::new("passing", "Passing")
        }

        fn start(_: &Options) -> Result<Passing, Error> {
            Ok(Passing(0))
        }

        fn seats(&self) -> usize {
            3
        }

        fn turn(&self) -> Turn {
            Turn::Seat(self.0 % 3)
        }

        fn moves(&self, moves: &mut Moves<Self::Move>) {
            moves.push("pass");
        }

        fn apply(&mut self, _: Self::Move) {
            self.0 += 1;
        }

        fn score(&self, _: usize) -> i64 {
            0
        }

        fn view(&self, _: Viewer) -> Scene {
            Scene::new()
        }
    }

    /// A game that the first seat left after two moves.
    fn one_has_left() -> Match {
        let mut game = Match::builder(&Entry::of::<Passing>().into()).build().unwrap();
        game.make("pass").unwrap();
        game.make("pass").unwrap();
        game.leave(0, Reason::Time).unwrap();
        game
    }

    #[test]
    fn leaving_before_an_earlier_departure_keeps_the_record_loadable() {
        for (ply, seat) in [(0, 1), (1, 0), (1, 2)] {
            let mut game = one_has_left();
            game.seek(ply);
            game.leave(seat, Reason::Resignation).unwrap();
            let loaded = Match::load(&Catalog::new().with(game.entry().clone()), &game.record()).unwrap();
            assert_eq!(loaded.record().departures, [Departure::new(seat, ply, Reason::Resignation)]);
        }
    }

    #[test]
    fn a_seat_that_has_left_does_not_win_by_a_resignation() {
        let mut game = one_has_left();
        game.resign(1).unwrap();
        assert_eq!(game.outcome().unwrap().scores, [-1, -1, 1]);
    }
}
