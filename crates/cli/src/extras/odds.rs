//! `teban odds`.

use std::io::{self, BufWriter, Write};

use clap::Args;
use teban_engine::extras::{Bar, Extra, Odds};
use teban_engine::{Entry, Error, Lang, Options, text};

use crate::commands::OptionArgs;
use crate::context::Context;
use crate::failure::Failure;
use crate::listings::columns;

const BARS: usize = 24;
const LONGEST_BAR: f64 = 44.0;

#[derive(Debug, Args)]
pub(crate) struct OddsArgs {
    /// The game [default: the first that has odds]
    game: Option<String>,
    /// How many games are played, unless the medals run out
    #[arg(long, value_name = "N", default_value = "100")]
    games: String,
    /// Find the win_chance that pays back this much, such as 85%
    #[arg(long, value_name = "SHARE")]
    payback: Option<String>,
    #[command(flatten)]
    options: OptionArgs,
    /// Print the figures and the whole distribution as JSON
    #[arg(long)]
    json: bool,
}

impl OddsArgs {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let entry = context.catalog.offering(Extra::Odds, self.game.as_deref())?;
        let (odds, _) = work_out(entry, self.options.for_game(entry)?, &self.games, self.payback.as_deref())?;
        let (mut out, lang) = (BufWriter::new(io::stdout()), context.lang());
        if self.json {
            serde_json::to_writer(&mut out, &odds).map_err(io::Error::from)?;
            writeln!(out)?;
            return Ok(out.flush()?);
        }
        let bars = odds.bars(BARS);
        let (tallest, block) = (tallest(&bars), if context.look.ascii { "#" } else { "█" });
        let headings = [text!("Medals", "メダル", "代币"), text!("Chance", "確率", "概率")];
        let rows: Vec<[String; 2]> = [headings.map(|heading| heading.get(lang).to_owned())]
            .into_iter()
            .chain(bars.iter().map(|bar| [range(bar), format!("{:.2}%", bar.chance * 100.0)]))
            .collect();
        let lengths = bars.iter().map(|bar| (bar.chance / tallest * LONGEST_BAR).round() as usize);
        writeln!(out, "{}\n", figures(&odds, lang).join("\n"))?;
        for (row, length) in columns(&rows, 0).iter().zip([0].into_iter().chain(lengths)) {
            writeln!(out, "{}", format!("{row}  {}", block.repeat(length)).trim_end())?;
        }
        Ok(out.flush()?)
    }
}

/// The odds for what was typed, and the options that they are for.
pub(super) fn work_out(
    entry: &Entry,
    options: Options,
    games: &str,
    payback: Option<&str>,
) -> Result<(Odds, Options), Error> {
    let options = payback.map(|payback| Odds::with_payback(entry, &options, payback)).unwrap_or(Ok(options))?;
    Ok((Odds::new(entry, &options, Odds::read_games(games)?)?, options))
}

pub(super) fn figures(odds: &Odds, lang: Lang) -> Vec<String> {
    let rows: Vec<[String; 2]> =
        odds.figures().into_iter().map(|(name, value)| [name.get(lang).to_owned(), value]).collect();
    columns(&rows, 2)
}

pub(super) fn tallest(bars: &[Bar]) -> f64 {
    bars.iter().fold(f64::MIN_POSITIVE, |tallest, bar| tallest.max(bar.chance))
}

fn range(bar: &Bar) -> String {
    if bar.from == bar.to { bar.from.to_string() } else { format!("{}-{}", bar.from, bar.to) }
}
