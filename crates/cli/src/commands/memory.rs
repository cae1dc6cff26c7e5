//! `teban memory`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use teban_engine::extras::{Extra, Memory};
use teban_engine::{Lang, Options, tr};

use crate::commands::typed_moves::follow;
use crate::screens::extras::Walker;
use crate::screens::extras::memory::{count, rows};
use crate::store::context::Context;
use crate::store::failure::Failure;
use crate::store::fresh_seed;
use crate::store::{read_text, write_file};
use crate::ui::columns;

#[derive(Debug, Args)]
pub(crate) struct MemoryArgs {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Debug, Subcommand)]
enum Action {
    /// Show the wins, draws and losses of each move, and what the learner thinks of it
    Walk {
        /// The moves to follow first, such as b2 a3
        #[arg(value_delimiter = ',')]
        moves: Vec<String>,
    },
    /// Let the learner play itself, and print its learning curve
    Train {
        /// The most games to play [default: until nothing is left to try]
        #[arg(long, value_name = "N")]
        games: Option<u32>,
        /// Fix the games that it plays
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// Write the memory as JSON
    Export {
        /// [default: standard output]
        file: Option<PathBuf>,
    },
    /// Add the games of an exported file
    Import { file: PathBuf },
    /// Forget every game
    Reset,
}

impl MemoryArgs {
    pub fn run(self, context: &mut Context, plain: bool) -> Result<(), Failure> {
        let entry = context.catalog.offering(Extra::Memory, None)?.clone();
        let (store, lang) = (context.store.clone(), context.lang());
        let mut out = BufWriter::new(io::stdout());
        match self.action {
            None => {
                let tree = store.read::<Memory>().to_string();
                if tree.is_empty() {
                    store.notify(count(&Memory::new()));
                }
                write!(out, "{tree}")?;
            }
            Some(Action::Walk { moves }) => {
                let (_, line) = follow(&entry, &Options::new(), &moves)?;
                if !plain {
                    return crate::screens::run(Box::new(Walker::new(context, &entry, line)), context);
                }
                let node = store.read::<Memory>().walk(line)?;
                let mut board = node.scene.clone();
                board.buttons.clear();
                writeln!(out, "{}{}", board.to_text(lang), node.caption.get(lang))?;
                rows(&node, lang).iter().try_for_each(|row| writeln!(out, "{row}"))?;
            }
            Some(Action::Train { games, seed }) => {
                let mut before = 0;
                let memory = store.try_update(|memory: &mut Memory| {
                    before = memory.games();
                    memory.train(games.unwrap_or(u32::MAX), seed.unwrap_or_else(fresh_seed));
                })?;
                write!(out, "{}", curve(&memory, before, lang))?;
            }
            Some(Action::Export { file: Some(path) }) if path.as_os_str() != "-" => export(&store.read(), &path)?,
            Some(Action::Export { .. }) => write!(out, "{}", store.read::<Memory>().to_json())?,
            Some(Action::Import { file }) => {
                let json = read_text(&file).map_err(|cause| Failure::in_file(&file, cause))?;
                let imported = Memory::from_json(&json).map_err(|cause| Failure::in_file(&file, cause))?;
                let memory = store.try_update(|memory: &mut Memory| memory.merge(&imported))?;
                writeln!(out, "{}", count(&memory).get(lang))?;
            }
            Some(Action::Reset) => {
                let memory = store.try_update(|memory| *memory = Memory::new())?;
                writeln!(out, "{}", count(&memory).get(lang))?;
            }
        }
        Ok(out.flush()?)
    }
}

/// Writes a new file, or replaces an earlier export.
fn export(memory: &Memory, path: &Path) -> Result<(), Failure> {
    let has_content = path.metadata().is_ok_and(|about| about.is_file() && about.len() > 0);
    if has_content && !read_text(path).is_ok_and(|json| Memory::from_json(&json).is_ok()) {
        let cause = tr!("it holds something other than a memory, and is left as it is");
        return Err(Failure::in_file(path, cause));
    }
    write_file(path, &memory.to_json()).map_err(|cause| Failure::in_file(path, cause))
}

/// The learning curve from `first` games on, as about a dozen rows, and its last point in words.
fn curve(memory: &Memory, first: u64, lang: Lang) -> String {
    let mut points = memory.curve();
    points.retain(|point| point.games >= first);
    let headings = [tr!("Games"), tr!("Wins"), tr!("Losses")];
    let every = points.len().div_ceil(12).max(1);
    let shown = points.iter().enumerate().filter(|(at, _)| at % every == 0 || at + 1 == points.len());
    let percent = |share: f32| format!("{:.1}%", share * 100.0);
    let rows: Vec<[String; 3]> = [headings.map(|heading| heading.get(lang).to_owned())]
        .into_iter()
        .chain(shown.map(|(_, point)| [point.games.to_string(), percent(point.wins), percent(point.losses)]))
        .collect();
    let verdict = points.last().map(|point| point.text()).unwrap_or_default();
    format!("{}\n{}\n", columns(&rows, 0).join("\n"), verdict.get(lang))
}
