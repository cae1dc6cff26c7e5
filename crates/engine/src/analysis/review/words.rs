//! A review in words.

use super::{Kind, Remark, Review};
use crate::base::Text;
use crate::matches::Match;
use crate::opponents::Worth;
use crate::rules::{Position, Verdict};
use crate::tr;

/// A worth in a few words, for the seat that it belongs to: "62%", or "win in 3", which counts both
/// sides' moves.
pub fn describe(worth: Worth) -> Text {
    match (worth.exact, worth.score, worth.plies.filter(|&plies| plies > 0)) {
        (true, 1.0, Some(moves)) => tr!("win in {moves}", moves),
        (true, 1.0, None) => tr!("won"),
        (true, -1.0, Some(moves)) => tr!("loss in {moves}", moves),
        (true, -1.0, None) => tr!("lost"),
        (true, 0.0, _) => tr!("drawn"),
        (_, score, _) if score.abs() > 1.0 => points(score),
        (_, score, _) => percent(score),
    }
}

fn percent(score: f64) -> Text {
    match (score + 1.0) * 50.0 {
        percent @ 95.0..100.0 => format!("{:.1}%", percent.min(99.9)).into(),
        percent => format!("{percent:.0}%").into(),
    }
}

pub(crate) fn points(score: f64) -> Text {
    format!("{score:.1}").into()
}

/// A worth as it is told in this game: a solitaire is never drawn, and has no moves to count.
pub(super) fn describe_in(game: &Match, worth: Worth, in_points: bool) -> Text {
    match game.players().len() {
        _ if in_points => points(worth.score),
        1 => percent(worth.score),
        _ => describe(worth),
    }
}

/// A move's label, or its id if it is not legal here.
pub(crate) fn label(position: &Position, id: &str) -> Text {
    position.label(id).unwrap_or_else(|| id.to_owned().into())
}

/// The labels of moves played one after another, for as long as they are legal.
pub(crate) fn labels<'a>(mut position: Position, ids: impl Iterator<Item = &'a str>) -> Vec<Text> {
    ids.map_while(|id| position.label(id).filter(|_| position.play(id).is_ok())).collect()
}

/// Labels as one line.
pub(crate) fn join_labels(labels: &[Text]) -> Text {
    Text::build(|lang| {
        let words: Vec<&str> = labels.iter().map(|label| label.get(lang)).collect();
        words.join(if words.iter().any(|word| word.contains(' ')) { ", " } else { " " })
    })
}

impl Kind {
    /// Its name.
    pub fn name(self) -> Text {
        match self {
            Kind::Inaccuracy => tr!("Inaccuracy"),
            Kind::Mistake => tr!("Mistake"),
            Kind::Blunder => tr!("Blunder"),
            Kind::MissedWin => tr!("Missed win"),
            Kind::MissedDefence => tr!("Missed defence"),
            Kind::BadLuck => tr!("Bad luck"),
            Kind::GoodLuck => tr!("Good luck"),
        }
    }
}

pub(super) fn remark(game: &Match, remark: &Remark, in_points: bool) -> Text {
    let position = game.position_at(remark.step - 1);
    let (kind, played) = (remark.kind.name(), label(&position, &remark.played));
    let [before, after] = [remark.before, remark.after].map(|worth| describe_in(game, worth, in_points));
    match remark.better.first().map(|id| label(&position, id)) {
        Some(better) => {
            tr!("{kind}: {played} ({after}). Better was {better} ({before})."; kind, played, after, better, before)
        }
        None => tr!("{kind}: from {before} to {after}."; kind, before, after),
    }
}

pub(super) fn summary(game: &Match, review: &Review, in_points: bool) -> Vec<Text> {
    let mut lines = Vec::from_iter(verdict(game, review, in_points));
    if let Some(shares) = review.shares {
        let amount = |change: f64| {
            if in_points { format!("{:+.1}", change + 0.0) } else { format!("{:+}", (change * 50.0).round() as i64) }
        };
        let (luck, play) = (amount(shares.luck), amount(shares.play));
        lines.push(if in_points {
            tr!("Score: {luck} by luck, {play} by play.", luck, play)
        } else {
            tr!("Chance of winning, in points: {luck} by luck, {play} by play.", luck, play)
        });
    }
    if review.chart.len() > 1 {
        lines.extend((0..game.players().len()).map(|seat| tally(game, review, seat)));
    }
    lines
}

fn verdict(game: &Match, review: &Review, in_points: bool) -> Option<Text> {
    if let Some(remark) = review.losing_step.and_then(|step| review.remark(step)) {
        let position = game.position_at(remark.step - 1);
        let (who, played) = (game.position().seat_name(remark.seat), label(&position, &remark.played));
        let better = label(&position, remark.better.first()?);
        let Some(step) = remark.move_number else {
            return Some(tr!("{who} lost the game by a choice: {played}. Better was {better}."; who, played, better));
        };
        return Some(
            tr!("{who} lost the game at move {step}, {played}. Better was {better}.", step; who, played, better),
        );
    }
    if review.chart.len() < 2 {
        return Some(tr!("There is nothing to judge: no move here can be weighed against another."));
    }
    let loser = game.outcome()?.verdicts.iter().position(|&verdict| verdict == Verdict::Loss).filter(|_| !in_points)?;
    let who = game.position().seat_name(loser);
    let start = review.chart[0].worth;
    let doomed = start.exact && start.score == if loser == review.seat { -1.0 } else { 1.0 };
    Some(match review.shares {
        Some(shares) if loser == review.seat && shares.luck < shares.play => {
            tr!("Luck lost this game, more than any move.")
        }
        _ if doomed && game.position().scores().is_some() => {
            tr!("{who} was lost from the start against best play."; who)
        }
        _ => tr!("No single move lost the game."),
    })
}

fn tally(game: &Match, review: &Review, seat: usize) -> Text {
    let count = |symbol| {
        review.remarks.iter().filter(|remark| remark.seat == seat && remark.kind.symbol() == symbol).count() as u64
    };
    let (blunders, mistakes, slips) = (count("??"), count("?"), count("?!"));
    tr!("{who}: {blunders}, {mistakes}, {slips}"; who = game.position().seat_name(seat),
        blunders = tr!("{blunders} blunder" | "{blunders} blunders" for blunders, blunders),
        mistakes = tr!("{mistakes} mistake" | "{mistakes} mistakes" for mistakes, mistakes),
        slips = tr!("{slips} inaccuracy" | "{slips} inaccuracies" for slips, slips))
}
