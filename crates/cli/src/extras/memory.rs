//! `teban memory`, and the words and marks that the walker and the game share with it.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use teban_engine::extras::{Extra, Memory, Recollection, Spot};
use teban_engine::{Lang, Match, Options, Player, Text, text};

use super::walker::Walker;
use crate::context::Context;
use crate::failure::Failure;
use crate::listings::columns;
use crate::session::fresh_seed;
use crate::store::{Store, read_text, write_file};
use crate::table::Marks;
use crate::ui;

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
                let (_, line) = crate::solve::follow(&entry, &Options::new(), &moves)?;
                if !plain {
                    return ui::run(Box::new(Walker::new(context, &entry, line)), context);
                }
                let spot = store.read::<Memory>().walk(line)?;
                let mut board = spot.scene.clone();
                board.buttons.clear();
                writeln!(out, "{}{}", board.to_text(lang), spot.caption.get(lang))?;
                rows(&spot, lang).iter().try_for_each(|row| writeln!(out, "{row}"))?;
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
        let cause = text!(
            "it holds something other than a memory, and is left as it is",
            "記憶以外の内容が入っているため、上書きはしません",
            "其中不是记忆数据，文件保持原样"
        );
        return Err(Failure::in_file(path, cause));
    }
    write_file(path, &memory.to_json()).map_err(|cause| Failure::in_file(path, cause))
}

pub(super) fn count(memory: &Memory) -> Text {
    let games = memory.games();
    text!("Games remembered: {games}", "覚えている対局: {games}", "记住的对局：{games}")
}

/// The learning curve from `first` games on, as about a dozen rows, and its last point in words.
fn curve(memory: &Memory, first: u64, lang: Lang) -> String {
    let mut exams = memory.curve();
    exams.retain(|exam| exam.games >= first);
    let headings = [text!("Games", "対局数", "对局数"), text!("Wins", "勝ち", "胜"), text!("Losses", "負け", "负")];
    let every = exams.len().div_ceil(12).max(1);
    let shown = exams.iter().enumerate().filter(|(at, _)| at % every == 0 || at + 1 == exams.len());
    let percent = |share: f32| format!("{:.1}%", share * 100.0);
    let rows: Vec<[String; 3]> = [headings.map(|heading| heading.get(lang).to_owned())]
        .into_iter()
        .chain(shown.map(|(_, exam)| [exam.games.to_string(), percent(exam.wins), percent(exam.losses)]))
        .collect();
    let verdict = exams.last().map(|exam| exam.text()).unwrap_or_default();
    format!("{}\n{}\n", columns(&rows, 0).join("\n"), verdict.get(lang))
}

/// A row of headings, then a row for each move.
pub(super) fn rows(spot: &Spot, lang: Lang) -> Vec<String> {
    let headings = [
        Text::default(),
        Text::default(),
        text!("Won", "勝ち", "胜"),
        text!("Drawn", "引分", "和"),
        text!("Lost", "負け", "负"),
        text!("Learner", "学習者", "学习者"),
    ];
    let row = |mv: &Recollection| {
        let [wins, draws, losses] =
            [mv.results.wins, mv.results.draws, mv.results.losses].map(|count| count.to_string());
        [mv.id.clone(), mv.node.clone().unwrap_or_else(|| "-".to_owned()), wins, draws, losses, opinion(mv)]
    };
    let headings = (!spot.moves.is_empty()).then(|| headings.map(|heading| heading.get(lang).to_owned()));
    columns(&headings.into_iter().chain(spot.moves.iter().map(row)).collect::<Vec<_>>(), 2)
}

fn opinion(mv: &Recollection) -> String {
    mv.opinion.map_or_else(|| "?".to_owned(), |opinion| opinion.to_string())
}

pub(super) fn marks(spot: &Spot) -> Marks {
    Marks { best: None, notes: spot.moves.iter().map(|mv| (mv.id.clone(), opinion(mv).into())).collect() }
}

/// Whether an opponent that learns has a seat.
fn has_learner(game: &Match) -> bool {
    let learns = |player: &Player| game.entry().opponent(&player.to_string()).is_ok_and(|opponent| opponent.learns);
    game.players().iter().any(learns)
}

/// What the learner thinks of each move, if it is in the game, and how to read that.
pub(crate) fn opinions(store: &Store, game: &Match) -> Option<(Marks, Text)> {
    let memory: Memory = (has_learner(game) && game.outcome().is_none()).then(|| store.read())?;
    let legend = text!(
        "The learner's view: 100 wins, 50 draws, 0 loses, ? is untried.",
        "学習者の評価: 100は勝ち、50は引き分け、0は負け、?は未経験。",
        "学习者的评价：100为胜，50为平，0为负，?为尚未尝试。"
    );
    Some((marks(&memory.walk(game.line().take(game.ply())).ok()?), legend))
}
