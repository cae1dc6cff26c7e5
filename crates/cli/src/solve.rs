//! `teban solve`.

use std::io::{self, Write};

use clap::Args;
use teban_engine::solver::Solution;
use teban_engine::{Entry, Error, Lang, Options, Position, Text, Turn, text};

use crate::commands::OptionArgs;
use crate::context::Context;
use crate::failure::Failure;
use crate::listings::columns;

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
        let (position, _) = follow(entry, &self.options.for_game(entry)?, &self.moves)?;
        let solution = entry.solve(&position, self.limit)?;
        let report = match self.json {
            true => serde_json::to_string(&solution).map_err(io::Error::from)?,
            false => describe(&position, &solution, context.lang()),
        };
        Ok(writeln!(io::stdout(), "{report}")?)
    }
}

/// The position after moves as a person typed them, and their ids.
pub(crate) fn follow(entry: &Entry, options: &Options, typed: &[String]) -> Result<(Position, Vec<String>), Error> {
    let (mut position, mut ids) = (entry.start(options)?, Vec::new());
    for (typed, step) in typed.iter().flat_map(|moves| moves.split_whitespace()).zip(1..) {
        let id = position.interpret(typed).map_err(|error| error.at_step(step))?;
        position.play(&id)?;
        ids.push(id);
    }
    Ok((position, ids))
}

fn describe(position: &Position, solution: &Solution, lang: Lang) -> String {
    let names: Vec<Text> = (0..position.seats()).map(|seat| position.seat_name(seat)).collect();
    let mut facts: Vec<(Text, String)> = Vec::new();
    for (name, &score) in names.iter().zip(&solution.scores) {
        facts.push((
            text!("Score of {name} with best play", "最善の場合の{name}の得点", "最佳应对下{name}的得分"; name),
            number(score),
        ));
    }
    facts.push((text!("Positions", "局面数", "局面数"), solution.positions.to_string()));
    facts.push((text!("  up to symmetry", "  対称形を除くと", "  去除对称后"), solution.up_to_symmetry.to_string()));
    let games = text!("Games", "対局の数", "对局数");
    match &solution.tree {
        Some(tree) => {
            facts.push((text!("Tree nodes", "木のノード数", "树的节点数"), tree.nodes.to_string()));
            facts.push((games, tree.games.to_string()));
            for (name, wins) in names.iter().zip(&tree.wins) {
                facts.push((text!("  won by {name}", "  {name}の勝ち", "  {name}获胜"; name), wins.to_string()));
            }
            facts.push((text!("  won by nobody", "  勝者なし", "  无人获胜"), tree.no_winner.to_string()));
        }
        None => facts.push((games, text!("beyond counting", "数えきれません", "多到无法计数").get(lang).to_owned())),
    }
    let rows: Vec<[String; 2]> = facts.into_iter().map(|(name, value)| [name.get(lang).to_owned(), value]).collect();
    let mut lines = columns(&rows, 1);
    if let Turn::Seat(seat) = position.turn() {
        let mut moves: Vec<_> = solution.moves.iter().collect();
        moves.sort_by(|a, b| b.1[seat].total_cmp(&a.1[seat]));
        let headings = [
            text!("Move", "手", "着法"),
            text!("Score of {name}", "{name}の得点", "{name}的得分"; name = &names[seat]),
        ];
        let rows = moves.into_iter().map(|(id, scores)| [id.clone(), number(scores[seat])]);
        let rows: Vec<[String; 2]> =
            [headings.map(|heading| heading.get(lang).to_owned())].into_iter().chain(rows).collect();
        lines.push(String::new());
        lines.extend(columns(&rows, 1));
    }
    lines.join("\n")
}

/// Six decimals at most, and no sign on zero.
fn number(score: f64) -> String {
    ((score * 1e6).round() / 1e6 + 0.0).to_string()
}
