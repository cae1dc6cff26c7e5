//! The best lines in words, and what they and the review write on the table.

use serde::Serialize;

use super::StudySession;
use crate::analysis::review::{Study, join_labels};
use crate::base::Text;
use crate::opponents::{Advice, Line, Worth};

/// Beyond this, a chance is coloured as good or bad.
const CLEAR_SCORE: f64 = 0.2;

/// The best lines here, as far as the search has come.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BestLines {
    /// The best first.
    pub lines: Vec<BestLine>,
    /// What an opponent that weighs no lines says.
    pub reason: Option<Text>,
    /// How many moves deep it has looked.
    pub depth: u32,
    /// How many nodes it has searched.
    pub nodes: u64,
    #[serde(skip)]
    badges: Vec<Badge>,
}

/// One of the [`BestLines`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BestLine {
    /// The id of its first move.
    pub id: String,
    /// Its worth to the seat in play.
    pub score: f64,
    /// That in a word or two.
    pub worth: Text,
    /// Whether that is good.
    pub tone: Tone,
    /// Its moves.
    pub moves: Text,
}

/// A word or two beside a move on the table.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Badge {
    /// The move's id.
    pub id: String,
    /// The words; none if it is only pointed out.
    pub label: Option<Text>,
    /// Their colour.
    pub tone: Tone,
    /// Whether it is the move to play.
    pub best: bool,
}

/// How a worth is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Tone {
    Good,
    Even,
    Bad,
}

impl BestLines {
    pub(super) fn new(study: &Study, found: Advice<String>, count: usize) -> BestLines {
        let in_points = found.is_in_points();
        let tell = |Line { moves, value: worth }: &Line<String>| {
            let tone = match worth.score {
                _ if in_points => Tone::Even,
                score if score > CLEAR_SCORE => Tone::Good,
                score if score < -CLEAR_SCORE => Tone::Bad,
                _ => Tone::Even,
            };
            Some(BestLine {
                id: moves.first()?.clone(),
                score: worth.score,
                worth: study.describe_worth(*worth, in_points),
                tone,
                moves: join_labels(&study.describe_line(moves, *worth).1),
            })
        };
        let lines: Vec<BestLine> = found.lines.iter().filter_map(tell).take(count).collect();
        let mut badges: Vec<Badge> = Vec::new();
        let mut add = |id: &String, label, tone| {
            if badges.iter().all(|badge| badge.id != *id) {
                badges.push(Badge { id: id.clone(), label, tone, best: *id == found.best });
            }
        };
        for line in &lines {
            add(&line.id, Some(line.worth.clone()), line.tone);
        }
        for id in found.winning.iter().flatten() {
            add(id, Some(study.describe_worth(Worth::exact(1.0, None), false)), Tone::Good);
        }
        add(&found.best, None, Tone::Good);
        BestLines { lines, reason: found.reason, depth: found.depth, nodes: found.nodes, badges }
    }
}

impl StudySession {
    /// The worths of the best lines; and on a board, the mistake just made and the better move.
    pub(super) fn badges(&self, is_board: bool) -> Vec<Badge> {
        let mut badges = self.work.lines.as_ref().map(|lines| lines.badges.clone()).unwrap_or_default();
        let Some(remark) = self.study.remark().filter(|_| is_board) else { return badges };
        let Some(better) = remark.better.first() else { return badges };
        if badges.is_empty() {
            badges.push(Badge { id: better.clone(), label: None, tone: Tone::Good, best: true });
        }
        let label = Some(remark.kind.symbol().into());
        badges.push(Badge { id: remark.played.clone(), label, tone: Tone::Bad, best: false });
        badges
    }
}
