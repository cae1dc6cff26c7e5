//! An opponent's advice, in words.

use serde::{Deserialize, Serialize};

use crate::analysis::review::{describe, label, points};
use crate::base::{Lang, Text};
use crate::opponents::{Advice, Worth};
use crate::rules::{Position, Turn};
use crate::tr;

/// What a person is advised to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    /// The id of the move to play, unless a seat is being chosen.
    pub best: Option<String>,
    /// The seat to take, if one is being chosen.
    pub seat: Option<usize>,
    /// The advice, and why.
    pub text: Text,
    /// The moves that were weighed, best first.
    pub lines: Vec<HintLine>,
}

/// One move that was weighed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HintLine {
    /// Its id.
    pub id: String,
    /// Its label.
    pub label: Text,
    /// Its worth, in a word or two.
    pub worth: Text,
    /// Its worth.
    pub value: Worth,
}

impl Hint {
    pub(super) fn of_move(position: &Position, advice: &Advice<String>) -> Hint {
        let weighed = advice.lines.iter().filter(|line| !line.moves.is_empty()).zip(worths(advice));
        let lines: Vec<HintLine> = weighed
            .map(|(line, (id, worth))| HintLine {
                id: id.to_owned(),
                label: label(position, id),
                worth,
                value: line.value,
            })
            .collect();
        let why = advice.reason.clone().unwrap_or_default();
        let is_in_reason = |worth: &str| worth.ends_with('%') && why.get(Lang::En).contains(worth);
        let best = label(position, &advice.best);
        let best = match lines.iter().find(|line| line.id == advice.best) {
            Some(HintLine { worth, .. }) if is_in_reason(worth.get(Lang::En)) => best,
            Some(HintLine { worth, value, .. }) if value.score.abs() > 1.0 => {
                tr!("{best} (expected score {worth})"; best, worth)
            }
            Some(HintLine { worth, .. }) => tr!("{best} ({worth})"; best, worth),
            None => best,
        };
        let text = tr!("Hint: {best}. {why}"; best, why);
        Hint { best: Some(advice.best.clone()), seat: None, text, lines }
    }

    /// Which seat to take, from the advice for the seat that moves first.
    pub(super) fn of_seat(position: &Position, advice: &Advice<String>) -> Hint {
        let first = if let Turn::Seat(seat) = position.turn() { seat } else { 0 };
        let worth = best_worth(advice).unwrap_or(Worth::estimate(0.0));
        let seat = if worth.score >= 0.0 { first } else { (first + 1) % position.seats() };
        let name = position.seat_name(seat);
        let text = if worth.exact && worth.score != 0.0 {
            tr!("Hint: choose {name}, which wins with best play."; name)
        } else {
            tr!("Hint: choose {name}."; name)
        };
        Hint { best: None, seat: Some(seat), text, lines: Vec::new() }
    }
}

/// Each move that the advice weighed, best first, with its worth in a word or two.
pub fn worths(advice: &Advice<String>) -> Vec<(&str, Text)> {
    let in_points = advice.is_in_points();
    let tell = |worth: Worth| if in_points { points(worth.score) } else { describe(worth) };
    advice.lines.iter().filter_map(|line| Some((line.moves.first()?.as_str(), tell(line.value)))).collect()
}

/// What the move that was chosen is worth, if the opponent says.
pub(super) fn best_worth(advice: &Advice<String>) -> Option<Worth> {
    advice.lines.iter().find(|line| line.moves.first() == Some(&advice.best)).map(|line| line.value)
}

/// How far a search has got.
pub(super) fn progress(advice: &Advice<String>) -> Text {
    let depth = advice.depth;
    let depth = (depth > 0).then(|| tr!("depth {depth}", depth));
    let worth = worths(advice).into_iter().next().map(|(_, worth)| worth);
    Text::list(depth.into_iter().chain(worth))
}
