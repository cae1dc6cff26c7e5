//! A review in words.

use super::{Kind, Remark, Review};
use crate::opponents::Worth;
use crate::text::plural;
use crate::{Match, Position, Text, Verdict, text};

/// A worth in a few words, for the seat that it belongs to: "62%", or "win in 3", which counts both
/// sides' moves.
pub fn describe(worth: Worth) -> Text {
    match (worth.exact, worth.score, worth.plies.filter(|&plies| plies > 0)) {
        (true, 1.0, Some(moves)) => text!("win in {moves}", "{moves}手で勝ち", "{moves}步胜"),
        (true, 1.0, None) => text!("won", "勝ち", "胜势"),
        (true, -1.0, Some(moves)) => text!("loss in {moves}", "{moves}手で負け", "{moves}步负"),
        (true, -1.0, None) => text!("lost", "負け", "败势"),
        (true, 0.0, _) => text!("drawn", "引き分け", "和棋"),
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

fn points(score: f64) -> Text {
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

pub(super) fn label(position: &Position, id: &str) -> Text {
    position.label(id).unwrap_or_else(|| id.to_owned().into())
}

/// The labels of moves played one after another, for as long as they are legal.
pub(super) fn labels<'a>(mut position: Position, ids: impl Iterator<Item = &'a str>) -> Vec<Text> {
    ids.map_while(|id| position.label(id).filter(|_| position.play(id).is_ok())).collect()
}

impl Kind {
    /// Its name.
    pub fn name(self) -> Text {
        match self {
            Kind::Inaccuracy => text!("Inaccuracy", "緩手", "缓手"),
            Kind::Mistake => text!("Mistake", "疑問手", "疑问手"),
            Kind::Blunder => text!("Blunder", "悪手", "败着"),
            Kind::MissedWin => text!("Missed win", "勝ち逃し", "漏胜"),
            Kind::MissedDefence => text!("Missed defence", "受け損ない", "漏防"),
            Kind::BadLuck => text!("Bad luck", "不運", "运气差"),
            Kind::GoodLuck => text!("Good luck", "幸運", "运气好"),
        }
    }
}

pub(super) fn remark(game: &Match, remark: &Remark, in_points: bool) -> Text {
    let position = game.position_at(remark.step - 1);
    let (kind, played) = (remark.kind.name(), label(&position, &remark.played));
    let [before, after] = [remark.before, remark.after].map(|worth| describe_in(game, worth, in_points));
    match remark.better.first().map(|id| label(&position, id)) {
        Some(better) => text!(
            "{kind}: {played} ({after}). Better was {better} ({before}).",
            "{kind}: {played}（{after}）。{better}（{before}）が優りました。",
            "{kind}：{played}（{after}）。应走{better}（{before}）。";
            kind, played, after, better, before
        ),
        None => text!(
            "{kind}: from {before} to {after}.",
            "{kind}: {before}から{after}へ。",
            "{kind}：从{before}变为{after}。";
            kind, before, after
        ),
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
            text!(
                "Score: {luck} by luck, {play} by play.",
                "得点: 運で{luck}、選択で{play}。",
                "得分：运气{luck}，决策{play}。"
            )
        } else {
            text!(
                "Chance of winning, in points: {luck} by luck, {play} by play.",
                "勝率の増減（ポイント）: 運で{luck}、選択で{play}。",
                "胜率增减（百分点）：运气{luck}，决策{play}。"
            )
        });
    }
    if review.chart.len() > 1 {
        lines.extend((0..game.players().len()).map(|seat| tally(game, review, seat)));
    }
    lines
}

fn verdict(game: &Match, review: &Review, in_points: bool) -> Option<Text> {
    if let Some(remark) = review.losing_step.and_then(|step| review.remark(step)) {
        let (step, position) = (remark.step, game.position_at(remark.step - 1));
        let (who, played) = (game.position().seat_name(remark.seat), label(&position, &remark.played));
        let better = label(&position, remark.better.first()?);
        return Some(text!(
            "{who} lost the game at move {step}, {played}. Better was {better}.",
            "{who}の敗着は{step}手目の{played}です。{better}が優りました。",
            "{who}输在第{step}步：{played}。应走{better}。";
            who, played, better
        ));
    }
    if review.chart.len() < 2 {
        return Some(text!(
            "There is nothing to judge: no move here can be weighed against another.",
            "比べられる手がないため、評価できることはありません。",
            "没有可以比较的着法，因此无可评判。"
        ));
    }
    let loser = game.outcome()?.verdicts.iter().position(|&verdict| verdict == Verdict::Loss).filter(|_| !in_points)?;
    let who = game.position().seat_name(loser);
    let start = review.chart[0].worth;
    let doomed = start.exact && start.score == if loser == review.seat { -1.0 } else { 1.0 };
    Some(match review.shares {
        Some(shares) if loser == review.seat && shares.luck < shares.play => {
            text!("Luck lost this game, more than any move.", "敗因は手よりも運でした。", "这局输在运气，而非某一步。")
        }
        _ if doomed && game.position().scores().is_some() => text!(
            "{who} was lost from the start against best play.",
            "最善を尽くされると、{who}は最初から負けの局面でした。",
            "面对最佳应对，{who}从一开始就是败局。";
            who
        ),
        _ => text!("No single move lost the game.", "決定的な敗着はありません。", "没有哪一步直接导致失败。"),
    })
}

fn tally(game: &Match, review: &Review, seat: usize) -> Text {
    let count = |symbol| {
        review.remarks.iter().filter(|remark| remark.seat == seat && remark.kind.symbol() == symbol).count() as u64
    };
    let (blunders, mistakes, slips) = (count("??"), count("?"), count("?!"));
    let (b, m, y) = (plural(blunders), plural(mistakes), if slips == 1 { "y" } else { "ies" });
    text!(
        "{who}: {blunders} blunder{b}, {mistakes} mistake{m}, {slips} inaccurac{y}",
        "{who}: 悪手{blunders}、疑問手{mistakes}、緩手{slips}",
        "{who}：败着{blunders}，疑问手{mistakes}，缓手{slips}";
        who = game.position().seat_name(seat)
    )
}
