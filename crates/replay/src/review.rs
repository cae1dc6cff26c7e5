//! `teban-replay review`.

use std::path::PathBuf;

use serde_json::{Value, json};
use teban_cli::__private::{Studio, at_main_end};
use teban_engine::formats::Format;
use teban_engine::review::{Review, Reviewer};
use teban_engine::{Error, Lang, Match, tr};

use crate::gathering::{Meant, gather, with_games};
use crate::output::{self, Failure, Output};
use crate::reviews::{self, Destination};
use crate::source::{self, Reading};
use crate::watch;

const CHART_WIDTH: usize = 72;
const CHART_HEIGHT: usize = 8;
/// The most moves shown of a better line.
const LINE_LENGTH: usize = 12;

#[derive(Debug, clap::Args)]
pub(crate) struct ReviewArgs {
    /// Games, collections, or folders to search [default: standard input]
    #[arg(value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Search this many nodes in each position [default: the opponent's own budget]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
    /// Write each game into this folder, with its review as comments and variations
    #[arg(long, value_name = "FOLDER")]
    output: Option<PathBuf>,
    /// Write them as sgf or json
    #[arg(long, value_name = "FORMAT", requires = "output", default_value = "sgf", value_parser = ["sgf", "json"])]
    to: String,
}

impl ReviewArgs {
    pub fn run(&self, studio: &Studio, reading: &Reading) -> Result<(), Failure> {
        let is_collection = |path: &PathBuf| {
            let (file, reader) = ((path.clone(), Ok(Meant::Named)), reading.reader(studio.catalog()));
            let count = || with_games(studio.catalog(), &reader, &file, |document| document.count());
            path.is_dir() || (path.is_file() && reading.file.index.is_none() && matches!(count(), Ok(Some(2..))))
        };
        if self.paths.len() < 2 && !self.paths.iter().any(is_collection) && self.output.is_none() {
            return review_one(studio, reading, self.paths.first().cloned(), self.json, self.nodes);
        }
        reviews::run(studio, reading, &gather(&self.paths)?, self)
    }

    /// The folder to write to, which is made if it is not there.
    pub fn destination(&self) -> Result<Option<Destination>, Failure> {
        let Some(folder) = self.output.clone() else { return Ok(None) };
        std::fs::create_dir_all(&folder)
            .map_err(|cause| source::in_file(&source::name(&folder), &cause.to_string().into()))?;
        Ok(Some(Destination { folder, format: Format::from_name(&self.to).unwrap_or(Format::Sgf) }))
    }
}

fn review_one(
    studio: &Studio,
    reading: &Reading,
    file: Option<PathBuf>,
    json: bool,
    nodes: Option<u64>,
) -> Result<(), Failure> {
    let game = at_main_end(reading.load(studio, &source::or_standard_input(file)?)?);
    let mut reviewer = reviewer(&game, nodes)?;
    let bar = output::progress(reviewer.progress().1, &tr!("Reviewing"), studio.lang());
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

/// A reviewer that searches so many `nodes` in each position, or else the opponent's own budget.
pub(crate) fn reviewer(game: &Match, nodes: Option<u64>) -> Result<Reviewer, Error> {
    let reviewer = Reviewer::new(game)?;
    Ok(match nodes {
        Some(nodes) => reviewer.nodes(nodes),
        None => reviewer,
    })
}

/// The review as the engine stores it, with its texts in one language.
pub(crate) fn to_json(game: &Match, review: &Review, lang: Lang) -> Value {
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
        let title = tr!("How it stood for {who}:"; who = game.position().seat_name(review.seat));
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
