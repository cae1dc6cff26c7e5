//! Seats that leave a game, by resigning or on time. With two seats still there, play goes on.

use super::{Match, Next, NodeId};
use crate::base::Error;
use crate::record::{Departure, GameResult, Reason};
use crate::rules::{Position, Verdict};

impl Match {
    /// Takes a seat out of the game, as a loser. The last seat left wins; until then the computer
    /// makes the moves that the rules ask of the seat.
    pub(crate) fn leave(&mut self, seat: usize, reason: Reason) -> Result<(), Error> {
        self.check_seat(seat)?;
        let stays = |other: usize| other != seat && !self.has_left(other);
        let scores: Vec<i64> = (0..self.players.len()).map(|other| if stays(other) { 1 } else { -1 }).collect();
        let staying = scores.iter().filter(|&&score| score > 0).count();
        if staying < 2 || self.next() == Next::Over {
            return self.end(GameResult::new(reason, scores));
        }
        self.departures.push((self.here(), Departure::new(seat, self.ply, reason)));
        self.revision += 1;
        Ok(())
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
