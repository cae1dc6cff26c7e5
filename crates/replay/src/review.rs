//! `teban-replay review`.

use std::path::PathBuf;

use serde_json::{Value, json};
use teban_cli::__private::Studio;
use teban_engine::review::{Review, Reviewer};
use teban_engine::{Lang, Match, text};

use crate::output::{self, Failure, Output};
use crate::source::{self, Reading};
use crate::watch;

const CHART_WIDTH: usize = 72;
const CHART_HEIGHT: usize = 8;
/// The most moves shown of a better line.
const LINE_LENGTH: usize = 12;

pub(crate) fn run(
    studio: &Studio,
    reading: &Reading,
    file: Option<PathBuf>,
    json: bool,
    nodes: Option<u64>,
) -> Result<(), Failure> {
    let game = watch::at_main_end(reading.load(studio, &source::or_standard_input(file)?)?);
    let mut reviewer = nodes.into_iter().fold(Reviewer::new(&game)?, Reviewer::nodes);
    let bar = output::progress(reviewer.progress().1, &text!("Reviewing", "検討中", "正在复盘"), studio.lang());
    while reviewer.step() {
        bar.inc(1);
    }
    bar.finish_and_clear();
    let review = reviewer.finish();
    let mut out = Output::new();
    if json {
        out.json(&format!("{:#}", to_json(&game, &review, studio.lang())))?;
    } else {
        print(&mut out, studio, &game, &review)?;
    }
    out.finish()
}

/// The review as the engine stores it, with its texts in one language.
fn to_json(game: &Match, review: &Review, lang: Lang) -> Value {
    let mut json = json!(review);
    json["game"] = game.entry().info().id.into();
    json["losing_move"] = json!(review.losing_step.and_then(|step| review.remark(step)).map(|remark| &remark.played));
    json["summary"] = review.summary.iter().map(|line| line.get(lang)).collect();
    for (index, remark) in review.remarks.iter().enumerate() {
        json["remarks"][index]["text"] = remark.text.get(lang).into();
    }
    json
}

fn print(out: &mut Output, studio: &Studio, game: &Match, review: &Review) -> Result<(), Failure> {
    let lang = studio.lang();
    watch::heading(out, game, lang)?;
    out.line(game.outcome().map_or_else(watch::unfinished, |outcome| outcome.text).get(lang))?;
    if review.chart.len() > 1 {
        let title = text!(
            "How it stood for {who}:",
            "{who}から見た形勢:",
            "{who}的形势：";
            who = game.position().seat_name(review.seat)
        );
        out.line(&format!("\n{}", title.get(lang)))?;
        studio.chart(review, CHART_WIDTH, CHART_HEIGHT).iter().try_for_each(|row| out.line(row))?;
    }
    out.line("")?;
    for remark in &review.remarks {
        let who = (game.players().len() > 1).then(|| game.position_at(remark.step - 1).seat_name(remark.seat));
        let who = who.map(|who| format!("{}  ", who.get(lang))).unwrap_or_default();
        out.line(&format!("{:>4}. {:<3} {who}{}", remark.step, remark.kind.symbol(), remark.text.get(lang)))?;
        if remark.better.len() > 1 {
            out.line(&format!("{:10}{}", "", remark.better[..remark.better.len().min(LINE_LENGTH)].join(" ")))?;
        }
    }
    if !review.remarks.is_empty() {
        out.line("")?;
    }
    Ok(review.summary.iter().try_for_each(|line| out.line(line.get(lang)))?)
}
