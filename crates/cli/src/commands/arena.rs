//! `teban arena`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::iter::{ParallelBridge, ParallelIterator};
use serde_json::json;
use teban_engine::arena::{Arena, LONGEST_GAME, Score, Standings};
use teban_engine::{Lang, Text, fold_typed, tr};

use crate::commands::OptionArgs;
use crate::store::context::Context;
use crate::store::failure::Failure;
use crate::store::write_atomically;
use crate::ui::columns;

#[derive(Debug, Args)]
pub(crate) struct ArenaArgs {
    /// The game, as `games` lists it
    game: String,
    /// An opponent for each seat, such as best,hard; they take turns to start
    #[arg(long, required = true, value_delimiter = ',', value_name = "A,B")]
    players: Vec<String>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Fixes the result, on any number of threads
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    options: OptionArgs,
    /// The most nodes for a move [default: each opponent's own]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    /// Start each game with so many random moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    opening: usize,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write each game's record into this folder
    #[arg(long, value_name = "FOLDER")]
    records: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl ArenaArgs {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let entry = context.catalog.get(&self.game)?;
        let (options, players) =
            (self.options.for_game(entry)?, self.players.iter().map(|id| fold_typed(id)).collect::<Vec<_>>());
        let learns = players.iter().any(|id| entry.opponent(id).is_ok_and(|opponent| opponent.learns));
        let mut arena = Arena::new(entry, options.clone(), players)?.seed(self.seed).opening(self.opening);
        if let Some(nodes) = self.nodes {
            arena = arena.nodes(nodes);
        }
        if learns {
            arena = arena.remembering(context.store.read());
        }
        let standings = self.play(&arena, entry.info().id)?;
        let report = if self.json {
            let player = |score: &Score| {
                json!({
                    "player": score.player, "wins": score.wins, "draws": score.draws, "losses": score.losses,
                    "score": score.share(), "interval": score.interval(), "mean": score.mean(),
                    "mean_interval": score.mean_interval(),
                })
            };
            let players: Vec<_> = standings.players.iter().map(player).collect();
            json!({
                "game": entry.info().id, "options": entry.info().resolve(&options)?, "seed": self.seed.to_string(),
                "nodes": self.nodes, "games": standings.games, "unfinished": standings.unfinished, "players": players,
            })
            .to_string()
        } else {
            describe(&standings, context.lang())
        };
        Ok(writeln!(io::stdout(), "{report}")?)
    }

    fn play(&self, arena: &Arena, game_id: &str) -> Result<Standings, Failure> {
        if let Some(folder) = &self.records {
            fs::create_dir_all(folder).map_err(|cause| Failure::in_file(folder, cause))?;
        }
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {eta}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let progress = ProgressBar::new(self.games).with_style(style.progress_chars("#>-"));
        let standings = Mutex::new(arena.standings());
        let play_one = |number: u64| {
            let game = arena.play(number)?;
            if let Some(folder) = &self.records {
                // The name tells series apart, so that one does not overwrite another's games.
                let (players, digits) = (self.players.join("-"), self.games.ilog10() as usize + 1);
                let name = format!("{game_id}-{players}-seed{}-{:0digits$}", self.seed, number + 1);
                let path = folder.join(name.replace(|c: char| !c.is_alphanumeric(), "-") + ".json");
                let json = game.record().to_json();
                write_atomically(&path, json.as_bytes(), false).map_err(|cause| Failure::in_file(&path, cause))?;
            }
            standings.lock().unwrap_or_else(PoisonError::into_inner).add(number, &game);
            progress.inc(1);
            Ok::<(), Failure>(())
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).build();
        let pool = pool.map_err(|cause| Text::from(cause.to_string()))?;
        let played = pool.install(|| (0..self.games).par_bridge().try_for_each(play_one));
        progress.finish_and_clear();
        played.map(|()| standings.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

fn describe(standings: &Standings, lang: Lang) -> String {
    let headings =
        [tr!("Player"), tr!("Won"), tr!("Drawn"), tr!("Lost"), tr!("Score"), tr!("95% interval"), tr!("Mean")];
    let row = |score: &Score| {
        let [wins, draws, losses] = [score.wins, score.draws, score.losses].map(|count| count.to_string());
        let (share, (low, high)) = (format!("{:.1}%", score.share() * 100.0), score.interval());
        let interval = format!("{:.1}-{:.1}%", low * 100.0, high * 100.0);
        let mean = format!("{:.2} ±{:.2}", score.mean(), score.mean_interval().1 - score.mean());
        [score.player.clone(), wins, draws, losses, share, interval, mean]
    };
    let headings = headings.map(|heading| heading.get(lang).to_owned());
    let mut lines = columns(&[headings].into_iter().chain(standings.players.iter().map(row)).collect::<Vec<_>>(), 1);
    if standings.players.iter().any(Score::counts_points) {
        let note = tr!("This game is played for points, so go by the mean. The score counts only who won.");
        lines.push(note.get(lang).to_owned());
    }
    if let count @ 1.. = standings.unfinished {
        let limit = LONGEST_GAME;
        let note = tr!("Games that did not end in {limit} moves, and are not counted: {count}", limit, count);
        lines.push(note.get(lang).to_owned());
    }
    lines.join("\n")
}
