//! From the worth of each decision to a review: which moves were mistakes, and which one lost.

use super::reviewer::{Finding, Luck, ended, for_seat, is_proved_loss};
use super::{Kind, Remark, Review, Shares, Standing, words};
use crate::base::Text;
use crate::matches::Match;
use crate::opponents::Worth;
use crate::rules::{Verdict, Viewer};

/// What a move must give away to earn each mark, on a scale from -1 to 1.
const GRADES: [(f64, Kind); 3] = [(0.5, Kind::Blunder), (0.3, Kind::Mistake), (0.15, Kind::Inaccuracy)];
const NOTABLE_LUCK: f64 = 0.2;
/// Below this a game is as good as lost.
const LOST: f64 = -0.6;
/// A defence that leaves no more than this only puts off a slow loss.
const HOPELESS: f64 = -0.9;
/// A move that keeps this much of a forced win may well win too, only beyond the search's sight.
const NEARLY_PROVED: f64 = 0.9;
/// A forced win this short is missed even if the position stays very good, and let in even if it was very bad.
const SHORT_WIN: u32 = 7;

pub(super) fn review(game: &Match, ids: &[String], findings: &[Finding], has_luck: bool) -> Review {
    let seat = game.only_person().unwrap_or(0);
    let chart = chart_for(game, findings, seat);
    let range = range_of(&chart);
    let in_points = range != (-1.0, 1.0);
    let is_duel = game.players().len() == 2 && !has_luck;

    let mut remarks: Vec<Remark> = Vec::new();
    let mut shares = Shares { luck: 0.0, play: 0.0 };
    for finding in findings {
        let (before, Some(played)) = (finding.best.value, finding.played) else { continue };
        // Points have no natural scale, so a change counts by its share of what was at stake.
        let unit = if in_points { before.score.abs().max(1.0) / 2.0 } else { 1.0 };
        // Once a move has made the game hopeless, there is no use in marking those after it.
        let made_hopeless = |remark: &Remark| remark.seat == finding.seat && remark.after.score <= HOPELESS;
        let is_nagging = is_duel && before.score <= HOPELESS && remarks.iter().any(made_hopeless);
        let mut remark = |step: usize, kind, before, after, better: &[String]| {
            let (played, better) = (ids[step - 1].clone(), better.to_vec());
            let move_number = game.steps(step - 1..step, Viewer::Spectator).pop().and_then(|step| step.move_number);
            let (seat, text) = (finding.seat, Text::default());
            remarks.push(Remark { step, move_number, seat, played, kind, before, after, better, text });
        };
        let chose_best = finding.best.moves.first() == Some(&ids[finding.ply]);
        // No search can tell the most level stone from one that is nearly so.
        let is_noise = |kind: &Kind| finding.is_opening && *kind == Kind::Inaccuracy;
        let kind = grade(before, played, unit, is_duel && !in_points);
        let kind = kind.filter(|kind| !chose_best && !is_noise(kind) && !is_nagging);
        if let Some(kind) = kind {
            remark(finding.ply + 1, kind, before, played, &finding.best.moves);
        }
        let luck = finding.luck.map_or(0.0, |luck| luck.met.score - luck.expected.score);
        if let Some(Luck { step, expected, met }) = finding.luck.filter(|_| luck.abs() / unit >= NOTABLE_LUCK) {
            remark(step, if luck < 0.0 { Kind::BadLuck } else { Kind::GoodLuck }, expected, met, &[]);
        }
        if finding.seat == seat {
            shares = Shares { luck: shares.luck + luck, play: shares.play + played.score - before.score };
        } else {
            shares.luck -= luck;
        }
    }

    let losing = if in_points { None } else { losing_move(game, findings, &remarks) };
    for remark in &mut remarks {
        if Some(remark.step) == losing && matches!(remark.kind, Kind::Inaccuracy | Kind::Mistake) {
            remark.kind = Kind::Blunder;
        }
        remark.text = words::remark(game, remark, in_points);
    }
    // Among three seats, what a draw was worth to one says nothing of the others.
    let shares = (has_luck && !findings.is_empty() && game.players().len() <= 2).then_some(shares);
    let mut review =
        Review { seat, plies: ids.len(), chart, range, remarks, losing_step: losing, shares, summary: Vec::new() };
    review.summary = words::summary(game, &review, in_points);
    review
}

fn chart_for(game: &Match, findings: &[Finding], seat: usize) -> Vec<Standing> {
    let mut chart: Vec<Standing> = Vec::new();
    // A move's own worth stands until the next decision, which replaces it if that comes at once.
    let mut add = |ply: usize, worth: Worth| {
        chart.pop_if(|last| last.ply == ply);
        chart.push(Standing { ply, worth });
    };
    for finding in findings {
        for (ply, worth) in [(finding.ply, Some(finding.best.value)), (finding.ply + 1, finding.played)] {
            if let Some(worth) = worth.and_then(|worth| for_seat(worth, finding.seat, seat, game.players().len())) {
                add(ply, worth);
            }
        }
    }
    if let Some(scores) = game.position().scores() {
        add(game.ply(), ended(scores[seat]));
    }
    chart
}

/// From -1 to 1 if that holds every score, and else a range of points that includes 0.
fn range_of(chart: &[Standing]) -> (f64, f64) {
    let scores = || chart.iter().map(|standing| standing.worth.score);
    let (low, high) = (scores().fold(0.0, f64::min), scores().fold(1.0, f64::max));
    if low < -1.0 || high > 1.0 { (low, high) } else { (-1.0, 1.0) }
}

fn grade(best: Worth, played: Worth, unit: f64, proofs_count: bool) -> Option<Kind> {
    let is_proved_win = |worth: Worth| worth.exact && worth.score > 0.0;
    let is_short = |worth: Worth| worth.plies.is_some_and(|plies| plies <= SHORT_WIN);
    if proofs_count && is_proved_win(best) && !is_proved_win(played) {
        return (is_short(best) || played.score < NEARLY_PROVED).then_some(Kind::MissedWin);
    }
    if proofs_count && is_proved_loss(played) && !is_proved_loss(best) && (is_short(played) || best.score > HOPELESS) {
        return Some(Kind::MissedDefence);
    }
    GRADES.into_iter().find(|(least, _)| (best.score - played.score) / unit >= *least).map(|(_, kind)| kind)
}

/// The loser's last move from a playable position into a lost one; failing that, their worst.
/// A mistake that the game later recovered from lost nothing.
fn losing_move(game: &Match, findings: &[Finding], remarks: &[Remark]) -> Option<usize> {
    let verdicts = game.outcome().map(|outcome| outcome.verdicts);
    let mut losers =
        (0..game.players().len()).filter(|&seat| verdicts.as_ref().is_none_or(|all| all[seat] == Verdict::Loss));
    losers.find_map(|seat| {
        let chart = chart_for(game, findings, seat);
        chart.last().filter(|end| end.worth.score <= LOST)?;
        let mut peaks: Vec<f64> = chart.iter().map(|standing| standing.worth.score).collect();
        (1..peaks.len()).rev().for_each(|at| peaks[at - 1] = peaks[at - 1].max(peaks[at]));
        let lasting = |remark: &&Remark| {
            let peak = peaks.get(chart.partition_point(|standing| standing.ply < remark.step));
            remark.seat == seat && remark.kind.is_mistake() && peak.is_none_or(|&peak| peak < remark.before.score)
        };
        let loss = |remark: &Remark| remark.before.score - remark.after.score;
        let last = |fits: fn(&&Remark) -> bool| remarks.iter().filter(lasting).rfind(fits);
        let fatal = last(|remark| remark.before.score > LOST && remark.after.score <= LOST)
            .or_else(|| last(|remark| remark.kind == Kind::MissedDefence));
        let worst = remarks.iter().filter(lasting).max_by(|a, b| loss(a).total_cmp(&loss(b)));
        let unluckiest = remarks.iter().filter(|remark| remark.kind == Kind::BadLuck).map(loss).fold(0.0, f64::max);
        let worst = worst.filter(|worst| loss(worst) >= unluckiest);
        fatal.or(worst).map(|remark| remark.step)
    })
}
