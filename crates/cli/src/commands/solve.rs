//! `teban solve`.

use std::io::{self, Write};

use clap::Args;
use teban_engine::solver::{Equilibrium, Solution};
use teban_engine::{Lang, Position, Text, Turn, tr};

use crate::commands::OptionArgs;
use crate::commands::typed_moves::follow;
use crate::store::context::Context;
use crate::store::failure::Failure;
use crate::ui::columns;

#[derive(Debug, Args)]
pub(crate) struct SolveArgs {
    /// The game, as `games` lists it
    game: String,
    #[command(flatten)]
    options: OptionArgs,
    /// Solve the position after these moves, chance moves included
    #[arg(long, value_delimiter = ',', value_name = "A,B")]
    moves: Vec<String>,
    /// Give up past this many positions
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    limit: usize,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl SolveArgs {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let entry = context.catalog.get(&self.game)?;
        let options = self.options.for_game(entry)?;
        let (position, ids) = follow(entry, &options, &self.moves)?;
        if let Some(found) = entry.equilibrium(&options, &ids, self.limit)? {
            let report = match self.json {
                true => serde_json::to_string(&found).map_err(io::Error::from)?,
                false => describe_equilibrium(&position, &found, context.lang()),
            };
            return Ok(writeln!(io::stdout(), "{report}")?);
        }
        let solution = entry.solve(&position, self.limit)?;
        let report = match self.json {
            true => serde_json::to_string(&solution).map_err(io::Error::from)?,
            false => describe(&position, &solution, context.lang()),
        };
        Ok(writeln!(io::stdout(), "{report}")?)
    }
}

fn describe(position: &Position, solution: &Solution, lang: Lang) -> String {
    let names: Vec<Text> = (0..position.seats()).map(|seat| position.seat_name(seat)).collect();
    let mut facts: Vec<(Text, String)> = Vec::new();
    for (name, &score) in names.iter().zip(&solution.scores) {
        facts.push((tr!("Score of {name} with best play"; name), number(score)));
    }
    facts.push((tr!("Positions"), solution.positions.to_string()));
    facts.push((tr!("  up to symmetry"), solution.up_to_symmetry.to_string()));
    let games = tr!("Games" in "lines of play");
    match &solution.tree {
        Some(tree) => {
            facts.push((tr!("Tree nodes"), tree.nodes.to_string()));
            facts.push((games, tree.games.to_string()));
            for (name, wins) in names.iter().zip(&tree.wins) {
                facts.push((tr!("  won by {name}"; name), wins.to_string()));
            }
            facts.push((tr!("  won by nobody"), tree.no_winner.to_string()));
        }
        None => facts.push((games, tr!("beyond counting").get(lang).to_owned())),
    }
    let rows: Vec<[String; 2]> = facts.into_iter().map(|(name, value)| [name.get(lang).to_owned(), value]).collect();
    let mut lines = columns(&rows, 1);
    if let Turn::Seat(seat) = position.turn() {
        let mut moves: Vec<_> = solution.moves.iter().collect();
        moves.sort_by(|a, b| b.1[seat].total_cmp(&a.1[seat]));
        let headings = [tr!("Move"), tr!("Score of {name}"; name = &names[seat])];
        let rows = moves.into_iter().map(|(id, scores)| [id.clone(), number(scores[seat])]);
        let rows: Vec<[String; 2]> =
            [headings.map(|heading| heading.get(lang).to_owned())].into_iter().chain(rows).collect();
        lines.push(String::new());
        lines.extend(columns(&rows, 1));
    }
    lines.join("\n")
}

fn describe_equilibrium(position: &Position, found: &Equilibrium, lang: Lang) -> String {
    let value = |(seat, &score): (usize, &f64)| {
        (tr!("Value of the game for {name}"; name = position.seat_name(seat)), number(score))
    };
    let mut facts: Vec<(Text, String)> = found.scores.iter().enumerate().map(value).collect();
    facts.push((tr!("Exploitability"), number(found.exploitability)));
    facts.push((tr!("Information sets"), found.information_sets.to_string()));
    facts.push((tr!("Tree nodes"), found.nodes.to_string()));
    facts.push((tr!("Iterations"), found.iterations.to_string()));
    let often = |(id, share): &(String, f64)| (tr!("How often to play {id}", id), format!("{:.1}%", share * 100.0));
    facts.extend(found.moves.iter().map(often));
    let rows: Vec<[String; 2]> = facts.into_iter().map(|(name, value)| [name.get(lang).to_owned(), value]).collect();
    columns(&rows, 1).join("\n")
}

/// Six decimals at most, and no sign on zero.
fn number(score: f64) -> String {
    ((score * 1e6).round() / 1e6 + 0.0).to_string()
}
