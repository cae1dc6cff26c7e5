//! A study's move list.

use std::ops::Range;

use serde::Serialize;

use super::{Kind, Study, words};
use crate::base::Text;
use crate::matches::Step;
use crate::rules::Viewer;

/// How many moves of another line a row shows.
const PREVIEW: usize = 4;

/// One line of a move list.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// The move.
    pub step: Step,
    /// What the review says of it.
    pub mark: Option<Kind>,
    /// The other moves that have been tried in its place: each one's id, and how its line begins.
    pub others: Vec<(String, Text)>,
    /// The remark on the position after it.
    pub comment: Option<String>,
    /// Whether it is off the main line.
    pub in_variation: bool,
}

impl Study {
    /// The moves of the line being followed that start from the positions in `plies`.
    pub fn rows(&self, plies: Range<usize>) -> Vec<Row> {
        let shared = self.shared();
        let row = |step: Step| {
            let ply = step.number - 1;
            let remark = self.review().filter(|_| ply < shared).and_then(|review| review.remark(step.number));
            Row {
                mark: remark.map(|remark| remark.kind),
                others: self.others(ply),
                comment: self.game.comment_at(step.number).map(str::to_owned),
                in_variation: ply >= shared,
                step,
            }
        };
        self.game.steps(plies, self.viewer()).into_iter().map(row).collect()
    }

    /// The ply after the move that a list shows with this number, or else the end.
    pub(crate) fn ply_of_move(&self, number: usize) -> usize {
        let length = self.game.line().len();
        let is_there = |&ply: &usize| {
            let step = self.game.steps(ply - 1..ply, Viewer::Spectator).pop();
            step.and_then(|step| step.move_number).is_some_and(|shown| shown >= number)
        };
        if number == 0 { 0 } else { (number..=length).find(is_there).unwrap_or(length) }
    }

    fn others(&self, ply: usize) -> Vec<(String, Text)> {
        let mut position = None;
        let preview = |id: &str| {
            let position = position.get_or_insert_with(|| self.game.position_at(ply)).clone();
            let mut labels = words::labels(position, self.game.line_from(ply, id).take(PREVIEW + 1));
            let more = if labels.len() > PREVIEW { " ..." } else { "" };
            labels.truncate(PREVIEW);
            let start = words::join_labels(&labels);
            (id.to_owned(), Text::build(|lang| format!("{}{more}", start.get(lang))))
        };
        self.game.continuations_at(ply).filter(|&id| Some(id) != self.game.id_at(ply)).map(preview).collect()
    }
}
