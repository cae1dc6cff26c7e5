//! The command line.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use clap::{Args, CommandFactory, Parser, Subcommand};
use teban_engine::{Entry, Options, Player, Text, fold_typed, text};

use crate::arena::ArenaArgs;
use crate::context::{Appearance, Context};
use crate::extras::{MemoryArgs, OddsArgs, PurseArgs, TableArgs};
use crate::failure::Failure;
use crate::line::Dialogue;
use crate::screens::{Menu, Play};
use crate::session::{Session, hand_over, new_match};
use crate::settings::Setup;
use crate::solve::SolveArgs;
use crate::store::Shelf;
use crate::{hooks, listings, ui};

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
    /// Fix the luck
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Save to this file; if it holds a game of this kind, go on with that
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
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
        let info = entry.info();
        let mut options = Options::new();
        if let Some(name) = self.preset.as_deref().map(fold_typed) {
            let preset = info.presets.iter().find(|preset| preset.id.eq_ignore_ascii_case(&name)).ok_or_else(|| {
                let (game, known) = (info.id, Text::list(info.presets.iter().map(|preset| preset.id.into())));
                text!(
                    "{game} has no preset {name:?} (its presets: [{known}])",
                    "{game}にプリセット{name:?}はありません（使えるもの: [{known}]）",
                    "{game}没有预设{name:?}（可用预设：[{known}]）";
                    known
                )
            })?;
            options = preset.options.clone();
        }
        Ok(self.options.iter().fold(options, |options, (key, value)| options.with(key, value.as_str())))
    }
}

impl Cli {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        let plain = self.plain || !has_screen();
        match self.command {
            None if plain => play(context, PlayArgs::default(), plain),
            None => ui::run(Box::new(Menu::new(context)), context),
            Some(Command::Play(args)) => play(context, args, plain),
            Some(Command::Resume { file }) => resume(context, file, plain),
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
            Some(Command::Query) => Ok(crate::query::serve(&context.catalog, io::stdin().lock(), io::stdout().lock())?),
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
        (None, _) => Dialogue::new(context, io::stdin().lock(), io::stdout()).choose_game(&context.catalog)?,
    };
    let Some(entry) = entry else { return Ok(()) };
    let players: Vec<Player> = args.players.into_iter().map(Player::from).collect();
    let setup = Setup { options: args.options.for_game(&entry)?, players };
    let game = new_match(&entry, hooks::stake(&context.store, &entry, &setup), args.seed, setup.players.is_empty())?;
    let Some(path) = args.save else {
        return sit_down(context, Session::new(&context.store, game), plain);
    };
    let wanted = game.options().clone();
    let (mut session, resumed) = Session::with_file(context, game, &path)?;
    if resumed {
        let saved = session.game();
        let other_options = setup.options.iter().any(|(key, _)| wanted.get(key) != saved.options().get(key));
        if other_options || args.seed.is_some_and(|seed| seed != saved.seed()) {
            let path = path.display();
            context.store.notify(text!(
                "The game in {path} goes on with its own options and seed.",
                "{path}の対局を、保存されたオプションとシードで続けます。",
                "{path}中的对局将沿用其自身的选项和种子。"
            ));
        }
        if !setup.players.is_empty() && setup.players != saved.players() && saved.outcome().is_none() {
            let mut seats = setup.players.into_iter().enumerate();
            session.change(|game| seats.try_for_each(|(seat, player)| hand_over(game, seat, player)))?;
        }
    }
    sit_down(context, session, plain)
}

fn resume(context: &mut Context, file: Option<PathBuf>, plain: bool) -> Result<(), Failure> {
    let latest = || context.store.games(Shelf::Unfinished, &context.catalog).next().map(|saved| saved.path);
    let none = || text!("there is no unfinished game", "中断した対局はありません", "没有未完成的对局");
    let session = Session::open(context, &file.or_else(latest).ok_or_else(none)?)?;
    sit_down(context, session, plain)
}

fn sit_down(context: &mut Context, session: Session, plain: bool) -> Result<(), Failure> {
    if plain {
        Dialogue::new(context, io::stdin().lock(), io::stdout().lock()).play(session)
    } else {
        ui::run(Box::new(Play::new(context, session).alone()), context)
    }
}
