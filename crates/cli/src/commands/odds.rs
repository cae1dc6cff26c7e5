//! `teban odds`.

use std::io::{self, BufWriter, Write};

use clap::Args;
use teban_engine::extras::{Bar, Extra};
use teban_engine::tr;

use crate::commands::OptionArgs;
use crate::screens::extras::odds::{figures, tallest, work_out};
use crate::store::context::Context;
use crate::store::failure::Failure;
use crate::ui::columns;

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
        let headings = [tr!("Medals"), tr!("Chance")];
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

fn range(bar: &Bar) -> String {
    if bar.from == bar.to { bar.from.to_string() } else { format!("{}-{}", bar.from, bar.to) }
}
