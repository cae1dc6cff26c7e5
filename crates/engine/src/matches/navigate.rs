//! Moving about the history: undo, redo, seeking, variations and comments.

use super::{CHECKPOINT_SPACING, Match, Next, NodeId};
use crate::record::Seating;
use crate::rules::{Position, Turn};

impl Match {
    /// How many moves from the start the current position is.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The ids of the line being followed, from the start to its end, which may be past
    /// [`ply`](Match::ply). They include secrets; [`steps`](Match::steps) is for showing.
    pub fn line(&self) -> impl ExactSizeIterator<Item = &str> {
        self.line.iter().map(|&node| &*self.history.node(node).id)
    }

    /// The id of the move that the line plays after `ply` moves.
    pub(crate) fn id_at(&self, ply: usize) -> Option<&str> {
        self.line.get(ply).map(|&node| &*self.history.node(node).id)
    }

    /// Whether [`undo`](Match::undo) has anything to take back.
    pub fn can_undo(&self) -> bool {
        self.stop().is_some()
            || self.last_decision().is_some()
            || self.departures_so_far().next().is_some()
            || self.seating == Seating::Chosen
    }

    /// Goes back to the person's last decision, across opponents' and automated moves, or to
    /// anyone's in a game with no person. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        if self.stop().is_some() && self.branched_at.is_none() {
            self.history.stops.remove(&self.here());
            self.line.extend(self.history.main_line(self.here()));
            self.revision += 1;
        } else if let Some(departure) = self.departure_to_undo(self.last_decision()) {
            self.departures.retain(|(_, known)| *known != departure);
            self.seek(departure.ply);
        } else if let Some(ply) = self.last_decision() {
            let draws = |ply| self.history.node(self.node_at(ply)).draws;
            self.assisted |= draws(ply) != draws(self.ply);
            self.seek(ply);
        } else if self.seating == Seating::Chosen {
            self.seek(self.setup_length());
            self.seating = Seating::Open;
        } else {
            return false;
        }
        true
    }

    /// Whether [`redo`](Match::redo) has anything to repeat.
    pub fn can_redo(&self) -> bool {
        self.ply < self.line.len()
    }

    /// Repeats the moves that the last undo took back. Returns whether there were any.
    pub fn redo(&mut self) -> bool {
        let could = self.can_redo();
        let mut first = self.ply + 1;
        if could && self.next() == Next::ChooseSeat {
            self.seating = Seating::Chosen;
            first = self.ply;
        }
        let next_decision = (first..self.line.len()).find(|&ply| self.is_decision(self.line[ply]));
        self.seek(next_decision.unwrap_or(self.line.len()));
        could
    }

    /// Goes to the position after `ply` moves of the line, or to its end.
    pub fn seek(&mut self, ply: usize) {
        self.ply = ply.min(self.line.len());
        while self.checkpoints.len() <= self.ply / CHECKPOINT_SPACING {
            self.checkpoints.push(self.position_at(self.checkpoints.len() * CHECKPOINT_SPACING));
        }
        self.position = self.position_at(self.ply);
        self.revision += 1;
    }

    /// The position after `ply` moves of the line, or at its end.
    pub fn position_at(&self, ply: usize) -> Position {
        let ply = ply.min(self.line.len());
        let checkpoint = (ply / CHECKPOINT_SPACING).min(self.checkpoints.len() - 1);
        let mut position = self.checkpoints[checkpoint].clone();
        for &node in &self.line[checkpoint * CHECKPOINT_SPACING..ply] {
            self.replay(&mut position, node);
        }
        position
    }

    /// Lets play go on from here as a variation. Until this is called, the line last played is the
    /// main line; afterwards the main line and its result stay as they are.
    pub fn branch(&mut self) {
        self.branched_at = Some(self.here());
        self.revision += 1;
    }

    /// The ids of the moves that have been tried from here, the main one first.
    /// [`force`](Match::force) one after [`branch`](Match::branch) to walk into it.
    pub fn continuations(&self) -> Vec<&str> {
        self.continuations_at(self.ply).collect()
    }

    pub(crate) fn continuations_at(&self, ply: usize) -> impl Iterator<Item = &str> {
        self.history.children(self.node_at(ply)).map(|node| &*self.history.node(node).id)
    }

    /// A move that has been tried after `ply` moves, and the main continuation after it.
    pub(crate) fn line_from(&self, ply: usize, id: &str) -> impl Iterator<Item = &str> {
        let first = self.history.child(self.node_at(ply), id);
        let nodes = first.into_iter().flat_map(|first| [first].into_iter().chain(self.history.main_line(first)));
        nodes.map(|node| &*self.history.node(node).id)
    }

    /// Makes new moves variations, and leaves any ending here in force.
    pub(crate) fn keep_main_line(&mut self) {
        self.branched_at = Some(NodeId::MAX);
    }

    /// Follows the main line, from where the line being followed leaves it if that is behind.
    pub(crate) fn follow_main_line(&mut self) {
        if let Some(fork) = self.variation_start() {
            let ply = self.ply.min(fork);
            self.seek(fork);
            self.cut_line();
            self.line.extend(self.history.main_line(self.here()));
            self.seek(ply);
        }
    }

    /// The ply at which the line being followed leaves the main line, if it does.
    pub fn variation_start(&self) -> Option<usize> {
        (0..self.line.len()).find(|&ply| self.history.main_child(self.node_at(ply)) != Some(self.line[ply]))
    }

    /// Makes the line being followed the main line. The old one stays as a variation.
    pub fn promote(&mut self) {
        for &node in &self.line {
            self.history.promote(node);
        }
    }

    /// Deletes the last move played and all that follows it, and goes back to before it. Returns
    /// whether there was one.
    pub fn delete(&mut self) -> bool {
        let Some(before) = self.ply.checked_sub(1) else {
            return false;
        };
        self.history.detach(self.here());
        self.seek(before);
        self.cut_line();
        self.line.extend(self.history.main_line(self.here()));
        true
    }

    /// Goes back to the position after `ply` moves, and deletes the line from there.
    pub(crate) fn take_back(&mut self, ply: usize) {
        self.seek(ply + 1);
        self.delete();
    }

    /// The ply at which a seat last chose a move.
    pub(crate) fn last_decision_of(&self, seat: usize) -> Option<usize> {
        self.line[..self.ply].iter().rposition(|&node| {
            let node = self.history.node(node);
            node.mover == Turn::Seat(seat) && !node.automated
        })
    }

    /// The remark on the current position.
    pub fn comment(&self) -> Option<&str> {
        self.comment_at(self.ply)
    }

    pub(crate) fn comment_at(&self, ply: usize) -> Option<&str> {
        self.history.comments.get(&self.node_at(ply)).map(String::as_str)
    }

    pub(crate) fn add_comment(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.history.add_comment(self.here(), text.trim());
        }
    }

    /// Sets the remark on the current position; an empty one removes it.
    pub fn set_comment(&mut self, text: &str) {
        match text.trim() {
            "" => self.history.comments.remove(&self.here()),
            text => self.history.comments.insert(self.here(), text.to_owned()),
        };
    }

    /// Makes the line go on from here by `node`.
    pub(super) fn follow(&mut self, node: NodeId) {
        if self.line.get(self.ply) != Some(&node) {
            self.cut_line();
            self.line.push(node);
            self.line.extend(self.history.main_line(node));
        }
    }

    /// Makes the line end here.
    pub(super) fn cut_line(&mut self) {
        self.line.truncate(self.ply);
        self.checkpoints.truncate(self.ply / CHECKPOINT_SPACING + 1);
    }

    pub(super) fn replay(&self, position: &mut Position, node: NodeId) {
        let played = position.play(&self.history.node(node).id);
        debug_assert!(played.is_ok(), "the history holds only checked moves");
    }

    fn last_decision(&self) -> Option<usize> {
        (0..self.ply).rfind(|&ply| self.is_decision(self.line[ply]))
    }
}
