//! `teban tree`.

use std::io::{self, BufWriter, Write};

use clap::Args;
use teban_engine::{Lang, Position, Text, TreeMove, tr};

use crate::commands::OptionArgs;
use crate::commands::typed_moves::follow;
use crate::store::context::Context;
use crate::store::failure::Failure;

/// Past this only the number shows a move's depth, so that a long line does not become all spaces.
const DEEPEST_INDENT: u64 = 30;

#[derive(Debug, Args)]
pub(crate) struct TreeArgs {
    /// The game, as `games` lists it
    game: String,
    #[command(flatten)]
    options: OptionArgs,
    /// Start after these moves, chance moves included
    #[arg(long, value_delimiter = ',', value_name = "MOVES")]
    at: Vec<String>,
    /// How many moves deep to go, automated and chance moves included
    #[arg(long, value_name = "N")]
    depth: u64,
    /// Print only the number of lines at each depth
    #[arg(long)]
    count: bool,
}

impl TreeArgs {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let entry = context.catalog.get(&self.game)?;
        let (root, _) = follow(entry, &self.options.for_game(entry)?, &self.at)?;
        if self.count { print_counts(&root, self.depth) } else { print_tree(&root, self.depth, context.lang()) }
    }
}

/// Each count goes out as soon as it is known, since the next may take hours.
fn print_counts(root: &Position, deepest: u64) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    if deepest == 0 {
        writeln!(out, "0 1")?;
    }
    for (count, depth) in root.count_lines(deepest).zip(1_u64..) {
        writeln!(out, "{depth} {}", count?)?;
    }
    Ok(())
}

fn print_tree(root: &Position, deepest: u64, lang: Lang) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    for mv in root.walk(deepest) {
        let mv = mv?;
        let indent = 2 * (mv.depth - 1).min(DEEPEST_INDENT) as usize;
        writeln!(out, "{:indent$}{}. {}  ({})", "", mv.depth, mv.id, marks(&mv).get(lang))?;
    }
    Ok(out.flush()?)
}

/// Who plays a move, whether it plays itself, and the scores if it ends the game.
fn marks(mv: &TreeMove) -> Text {
    let mut marks = Vec::from_iter(mv.seat.clone());
    if let Some((weight, total)) = mv.chance {
        marks.push(tr!("chance {weight}/{total}", weight, total));
    } else if mv.automated {
        marks.push(tr!("automated"));
    }
    if let Some(scores) = &mv.scores {
        let scores = scores.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
        marks.push(tr!("ends {scores}", scores));
    }
    Text::list(marks)
}
