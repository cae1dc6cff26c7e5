//! The command line.

mod arena;
mod bounded_line;
mod library;
mod line;
mod memory;
mod odds;
pub(crate) mod pbrain;
mod purse;
mod puzzle;
mod query;
mod rooms;
mod solve;
pub(crate) mod studio;
mod table;
mod tree;
mod typed_moves;
pub(crate) mod usage;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::{Args, CommandFactory, Parser, Subcommand};
use teban_engine::record::TimeControl;
use teban_engine::session::{self, NewGame};
use teban_engine::{Entry, Options, Player, Preset, Text, fold_typed, tr};

use crate::commands::arena::ArenaArgs;
use crate::commands::library::LibraryArgs;
use crate::commands::line::Dialogue;
use crate::commands::memory::MemoryArgs;
use crate::commands::odds::OddsArgs;
use crate::commands::purse::PurseArgs;
use crate::commands::puzzle::PuzzleArgs;
use crate::commands::rooms::{HostArgs, JoinArgs};
use crate::commands::solve::SolveArgs;
use crate::commands::table::TableArgs;
use crate::commands::tree::TreeArgs;
use crate::screens;
use crate::screens::{Menu, Play, listings};
use crate::sitting::{Local, Sitting, new_match};
use crate::store::context::{Appearance, Context};
use crate::store::failure::Failure;
use crate::store::input::FileArgs;
use crate::store::{Shelf, Slot};

/// Turn-based games in the terminal. With no command, opens the menu.
#[derive(Debug, Parser)]
#[command(name = "teban", version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub appearance: Appearance,
    /// Line mode: plain text out, one move a line in, no pauses
    #[arg(long, global = true)]
    pub plain: bool,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Start a game
    Play(PlayArgs),
    /// Go on with a saved game
    Resume {
        /// A record, which is saved to as play goes on [default: the latest unfinished game]
        file: Option<PathBuf>,
        #[command(flatten)]
        reading: FileArgs,
    },
    /// Play or watch in a room, by its invitation
    Join(JoinArgs),
    /// Play a game's first lesson
    Lesson {
        /// The game, as `games` lists it
        game: String,
    },
    /// Solve puzzles, import a coach's problems, or print a worksheet
    Puzzle(PuzzleArgs),
    /// Search your games, and import collections
    Library(LibraryArgs),
    /// Write all that you keep to one file, which the browser reads too
    Backup {
        /// The file to write
        file: PathBuf,
    },
    /// Add what a backup holds
    Restore {
        /// A backup from the terminal or the browser
        file: PathBuf,
        /// Also replace the results, medals, memory and settings here
        #[arg(long)]
        replace: bool,
    },
    /// List the games, with their options and opponents
    Games,
    /// Show your results by game and level
    Stats,
    /// Print the tree of every game played; walk, train, export, import or reset it
    Memory(MemoryArgs),
    /// Work out the exact odds of a medal machine
    Odds(OddsArgs),
    /// Show the medals that you keep between games
    Purse(PurseArgs),
    /// Print a game's table of winning moves
    Table(TableArgs),
    /// Have opponents play a series of games
    Arena(ArenaArgs),
    /// Solve a small game exactly, and count its positions
    Solve(SolveArgs),
    /// Print a game's tree of moves, or count its lines
    Tree(TreeArgs),
    /// Answer JSON requests about positions, one a line
    Query,
}

/// The options of a game, as any command takes them.
#[derive(Debug, Default, Args)]
pub(crate) struct OptionArgs {
    /// Set an option of the game
    #[arg(short = 'o', long = "option", value_name = "KEY=VALUE", value_parser = parse_option)]
    options: Vec<(String, String)>,
    /// Start from a named set of options
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
}

#[derive(Debug, Default, Args)]
pub(crate) struct PlayArgs {
    /// The game, as `games` lists it [default: ask]
    game: Option<String>,
    #[command(flatten)]
    options: OptionArgs,
    /// Who sits in each seat, such as human,best
    #[arg(long, value_delimiter = ',', value_name = "A,B")]
    players: Vec<String>,
    /// Give each seat a clock: minutes, and seconds a move, such as 5+3
    #[arg(long, value_name = "M+S", allow_hyphen_values = true)]
    clock: Option<String>,
    /// Fix the luck
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Save to this file; if it holds a game of this kind, go on with that
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    room: HostArgs,
}

/// The description of the command line, for shell completions and man pages.
pub fn command() -> clap::Command {
    Cli::command()
}

/// Reads the `key=value` of `-o`.
pub fn parse_option(pair: &str) -> Result<(String, String), &'static str> {
    let (key, value) = pair.split_once(['=', '＝']).ok_or("write it as key=value")?;
    Ok((fold_typed(key), value.to_owned()))
}

impl OptionArgs {
    /// The preset's options, with those given one by one laid over them.
    pub fn for_game(&self, entry: &Entry) -> Result<Options, Failure> {
        let mut options = self.preset(entry)?.map(|preset| preset.options.clone()).unwrap_or_default();
        for (key, value) in &self.options {
            options.set(key, value.as_str());
        }
        Ok(options)
    }

    fn preset<'a>(&self, entry: &'a Entry) -> Result<Option<&'a Preset>, Failure> {
        let Some(name) = self.preset.as_deref().map(fold_typed) else { return Ok(None) };
        let info = entry.info();
        let preset = info.presets.iter().find(|preset| preset.id.eq_ignore_ascii_case(&name)).ok_or_else(|| {
            let (game, known) = (info.id, Text::list(info.presets.iter().map(|preset| preset.id.into())));
            tr!("{game} has no preset {name} (its presets: [{known}])", game, name = format!("{name:?}"); known)
        })?;
        Ok(Some(preset))
    }

    /// The choices for a new game. A `clock` that is given takes the place of the preset's.
    fn new_game(&self, entry: &Entry, players: &[String], clock: Option<&str>) -> Result<NewGame, Failure> {
        let clock = match clock {
            Some(typed) if fold_typed(typed) == "none" => None,
            Some(typed) => Some(TimeControl::parse(typed)?),
            None => self.preset(entry)?.and_then(NewGame::clock_of),
        };
        let players = players.iter().map(|name| Player::from(name.as_str())).collect();
        Ok(NewGame { options: self.for_game(entry)?, players, clock })
    }
}

impl Cli {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        let plain = self.plain || !has_screen();
        match self.command {
            None if plain => play(context, PlayArgs::default(), plain),
            None => screens::run(Box::new(Menu::new(context)), context),
            Some(Command::Play(args)) => play(context, args, plain),
            Some(Command::Resume { file, reading }) => resume(context, file, &reading, plain),
            Some(Command::Join(args)) => sit_down(context, args.join(context)?, plain),
            Some(Command::Lesson { game }) => puzzle::lesson(context, &game, plain),
            Some(Command::Puzzle(args)) => args.run(context, plain),
            Some(Command::Library(args)) => args.run(context, plain),
            Some(Command::Backup { file }) => library::back_up(context, &file),
            Some(Command::Restore { file, replace }) => library::restore(context, &file, replace),
            Some(Command::Games) => Ok(write!(io::stdout(), "{}", listings::games(&context.catalog, context.lang()))?),
            Some(Command::Stats) => {
                let lines = listings::statistics(&context.catalog, &context.store.read(), context.lang());
                Ok(writeln!(io::stdout(), "{}", lines.join("\n"))?)
            }
            Some(Command::Memory(args)) => args.run(context, plain),
            Some(Command::Odds(args)) => args.run(context),
            Some(Command::Purse(args)) => args.run(context),
            Some(Command::Table(args)) => args.run(context),
            Some(Command::Arena(args)) => args.run(context),
            Some(Command::Solve(args)) => args.run(context),
            Some(Command::Tree(args)) => args.run(context),
            Some(Command::Query) => Ok(query::serve(&context.catalog, io::stdin().lock(), io::stdout().lock())?),
        }
    }
}

/// Whether there is a terminal that can show a full screen.
pub(crate) fn has_screen() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

fn play(context: &mut Context, args: PlayArgs, plain: bool) -> Result<(), Failure> {
    let entry = match (&args.game, context.catalog.entries()) {
        (Some(id), _) => Some(context.catalog.get(id)?.clone()),
        (None, [only]) => Some(only.clone()),
        (None, _) => Dialogue::new(context).choose_game(&context.catalog)?,
    };
    let Some(entry) = entry else { return Ok(()) };
    let choices = args.options.new_game(&entry, &args.players, args.clock.as_deref())?;
    if let Some(remote) = args.room.create(context, &entry, &choices)? {
        return sit_down(context, remote, plain);
    }
    let game = new_match(&context.store, &entry, &choices, args.seed, choices.players.is_empty())?;
    let Some(path) = args.save else {
        return sit_down(context, Local::start(context, game), plain);
    };
    if let Some(slot) = Slot::create(&context.store, &game, &path)? {
        return sit_down(context, Local::start_in(context, game, slot), plain);
    }
    let mut local = Local::open(context, Slot::resume_same(context, &path, entry.info().id)?);
    let saved = local.game();
    let other_options = choices.options.iter().any(|(key, _)| game.options().get(key) != saved.options().get(key));
    let other_clock = args.clock.is_some() && game.clock() != saved.clock();
    if other_options || other_clock || args.seed.is_some_and(|seed| seed != saved.seed()) {
        let path = path.display();
        context.store.notify(tr!("The game in {path} goes on with its own options, clock and seed.", path));
    }
    if saved.outcome().is_none() {
        for (seat, player) in choices.players.into_iter().enumerate() {
            local.command(session::Command::HandOver { seat, player })?;
        }
    }
    sit_down(context, local, plain)
}

fn resume(context: &mut Context, file: Option<PathBuf>, reading: &FileArgs, plain: bool) -> Result<(), Failure> {
    let latest = || context.store.games(Shelf::Unfinished, &context.catalog).next().map(|saved| saved.path);
    let none = || tr!("there is no unfinished game");
    let stored = Slot::open(context, &file.or_else(latest).ok_or_else(none)?, reading)?;
    sit_down(context, Local::open(context, stored), plain)
}

fn sit_down(context: &mut Context, mut sitting: impl Sitting + 'static, plain: bool) -> Result<(), Failure> {
    if plain {
        Dialogue::new(context).play(&mut sitting)
    } else {
        screens::run(Box::new(Play::new(context, sitting).alone()), context)
    }
}
