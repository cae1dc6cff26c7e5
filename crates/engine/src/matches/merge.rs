//! A match as a book: its size, its main line alone, and adding another to it.

use super::{Match, NodeId, ROOT};
use crate::base::{Error, ErrorKind, Text};
use crate::record::{Reason, Record, Seating};
use crate::rules::{Position, Viewer};
use crate::scene::{Grid, Part};
use crate::tr;

/// What [`Match::merge`] did.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Merged {
    /// The moves that were new.
    pub moves: usize,
    /// The positions whose comment, labels or marks grew.
    pub remarks: usize,
    /// The moves that the rules refuse or that did not fit, with all that follows them.
    pub left_out: usize,
    /// Why the first of those was left out.
    pub cause: Option<Text>,
}

impl Merged {
    /// Whether anything was new.
    pub fn has_grown(&self) -> bool {
        self.moves > 0 || self.remarks > 0
    }

    pub(crate) fn add(&mut self, other: Merged) {
        self.moves += other.moves;
        self.remarks += other.remarks;
        self.left_out += other.left_out;
        self.cause = self.cause.take().or(other.cause);
    }

    /// All this in words.
    pub fn text(&self) -> Text {
        let Merged { moves, remarks, left_out, .. } = self;
        let added = tr!("New moves: {moves}. Positions with new comments or marks: {remarks}.", moves, remarks);
        let Some(cause) = &self.cause else { return added };
        tr!("{added} Moves left out: {left_out} ({cause}).", left_out; added, cause)
    }
}

impl Match {
    /// Adds the lines, comments, labels and marks of another match that starts from the same table.
    /// New moves come after the known ones, and are checked by this match's rules.
    ///
    /// # Errors
    /// If the other is another game, or starts from another table.
    #[doc(hidden)]
    pub fn merge(&mut self, other: &Match) -> Result<Merged, Error> {
        self.graft(other, true)
    }

    /// [`merge`](Match::merge), for the moves alone.
    pub(crate) fn merge_moves(&mut self, other: &Match) -> Result<Merged, Error> {
        self.graft(other, false)
    }

    /// How many moves it has been given, on all lines.
    pub(crate) fn size(&self) -> usize {
        self.history.size()
    }

    /// The ids of the main line.
    pub(crate) fn main_line(&self) -> impl Iterator<Item = &str> {
        self.history.main_line(ROOT).map(|node| &*self.history.node(node).id)
    }

    /// Whether the main line has ended.
    pub(crate) fn has_ended(&self) -> bool {
        self.main_result().reason != Reason::Unfinished
    }

    /// The record of the main line alone, which costs nothing of the other lines.
    pub(crate) fn main_line_record(&self) -> Record {
        let end = self.history.main_line(ROOT).last().unwrap_or(ROOT);
        Record {
            players: self.players.clone(),
            result: self.history.stops.get(&end).cloned(),
            ..self.record_of(self.main_line())
        }
    }

    /// The record of the moves that lead here, and of nothing else.
    pub(crate) fn position_record(&self) -> Record {
        self.record_of(self.line().take(self.ply))
    }

    fn record_of<'a>(&self, moves: impl Iterator<Item = &'a str>) -> Record {
        let info = self.entry.info();
        let moves = moves.map(str::to_owned).collect();
        Record { rules: info.version, seed: self.seed, moves, ..Record::new(info.id, self.options.clone()) }
    }

    fn graft(&mut self, other: &Match, with_remarks: bool) -> Result<Merged, Error> {
        let start = self.position_at(0);
        if self.entry.info().id != other.entry.info().id || !look_alike(&start, &other.position_at(0)) {
            let message = tr!("the two do not start from the same position: the game, the board or the set-up differs");
            return Err(Error::new(ErrorKind::BadOption, message));
        }
        let mut merged = Merged::default();
        let mut waiting = vec![(ROOT, ROOT, start)];
        while let Some((own, theirs, position)) = waiting.pop() {
            if with_remarks {
                merged.remarks += usize::from(self.add_remarks(own, other, theirs));
            }
            let is_open = self.history.children(own).next().is_none() && position.scores().is_none();
            if let Some(stop) = other.history.stops.get(&theirs).filter(|_| is_open) {
                self.history.stops.entry(own).or_insert_with(|| stop.clone());
            }
            for child in other.history.children(theirs) {
                let before = self.size();
                match self.add_move(own, &position, &other.history.node(child).id) {
                    Ok((node, next)) => waiting.push((node, child, next)),
                    Err(refusal) => {
                        merged.left_out += other.moves_from(child);
                        merged.cause.get_or_insert_with(|| refusal.message().clone());
                    }
                }
                merged.moves += self.size() - before;
            }
        }
        self.line.extend(self.history.main_line(self.node_at(self.line.len())));
        if merged.moves > 0 && self.seating == Seating::Open {
            self.seating = Seating::Fixed;
        }
        self.revision += 1;
        Ok(merged)
    }

    /// The node of a move, which is added if it is new, and the position after it.
    fn add_move(&mut self, parent: NodeId, before: &Position, id: &str) -> Result<(NodeId, Position), Error> {
        let mut position = before.clone();
        let automated = position.play_choice(id)?.automated;
        if let Some(known) = self.history.child(parent, id) {
            return Ok((known, position));
        }
        if self.size() >= Record::MAX_MOVES {
            return Err(crate::record::too_many_moves());
        }
        let node = self.history.add(parent, id);
        self.history.describe(node, before.turn(), automated);
        Ok((node, position))
    }

    /// Returns whether anything was new.
    fn add_remarks(&mut self, own: NodeId, other: &Match, theirs: NodeId) -> bool {
        let mut grew = false;
        if let Some(comment) = other.history.comments.get(&theirs) {
            let known = self.history.comments.get(&own);
            if !known.is_some_and(|known| has_lines(known, comment)) {
                if known.is_some_and(|known| has_lines(comment, known)) {
                    self.history.comments.remove(&own);
                }
                self.history.add_comment(own, comment);
                grew = true;
            }
        }
        if let Some(annotation) = other.history.annotations.get(&theirs) {
            self.history.annotate(own, |known| {
                let before = known.clone();
                known.merge(annotation);
                grew |= *known != before;
            });
        }
        grew
    }

    /// How many moves a node stands for, with all that follows it.
    fn moves_from(&self, node: NodeId) -> usize {
        let mut waiting = vec![node];
        let mut count = 0;
        while let Some(node) = waiting.pop() {
            waiting.extend(self.history.children(node));
            count += 1;
        }
        count
    }
}

/// Whether `part` stands in `whole` as whole lines.
fn has_lines(whole: &str, part: &str) -> bool {
    format!("\n{whole}\n").contains(&format!("\n{part}\n"))
}

/// Whether two tables hold the same things. The rules that mark or allow points may differ.
fn look_alike(one: &Position, other: &Position) -> bool {
    let pieces = |grid: &Grid| (grid.width, grid.ghost, grid.cells.iter().map(|cell| cell.piece).collect::<Vec<_>>());
    let alike = |pair: (&Part, &Part)| match pair {
        (Part::Grid(one), Part::Grid(other)) => pieces(one) == pieces(other),
        (one, other) => one == other,
    };
    let [mine, theirs] = [one, other].map(|position| position.view(Viewer::Spectator).parts);
    one.seats() == other.seats() && mine.len() == theirs.len() && mine.iter().zip(&theirs).all(alike)
}
