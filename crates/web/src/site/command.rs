//! The command line.

use std::ffi::OsString;
use std::io::{self, Write};
use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use clap::{CommandFactory, Parser, Subcommand};
use teban_engine::{Catalog, Lang, Text, tr};
use tracing::Level;

use super::{Files, Site};
use crate::server::{self, Limits, Location, Settings};

/// Serves the games and their rooms, or exports the games as a static site.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The port; 0 picks a free one. A browser keeps saved games apart for each port.
    #[arg(long, default_value_t = 8327)]
    port: u16,
    /// Open the server to a network, at an address such as 0.0.0.0:8327 [default: 127.0.0.1; alone: 0.0.0.0]
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "0.0.0.0")]
    listen: Option<String>,
    /// A postgres:// address or a SQLite file [default: TEBAN_DATABASE, or rooms.sqlite in the data folder]
    #[arg(long, value_name = "URL")]
    database: Option<String>,
    /// Take each visitor's address from the header X-Forwarded-For, which a reverse proxy sets.
    #[arg(long)]
    behind_proxy: bool,
    /// Change a limit, such as rooms=1000. docs/hosting.md lists them.
    #[arg(long, value_name = "NAME=NUMBER", value_parser = check_limit)]
    limit: Vec<String>,
    /// Write the log as lines of JSON.
    #[arg(long)]
    log_json: bool,
    /// Log every room, and every request that is refused.
    #[arg(long)]
    verbose: bool,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Writes a static site that works from any host and sub-path.
    Export {
        /// The folder to write, which is made if it is missing.
        dir: PathBuf,
    },
}

fn check_limit(setting: &str) -> Result<String, String> {
    Limits::default().set(setting).map(|()| setting.to_owned())
}

/// The description of the command line, for shell completions and man pages.
pub fn command() -> clap::Command {
    Arguments::command()
}

/// Reads the command line, and serves `site` and its rooms, or exports it.
pub fn run(site: Site) -> ExitCode {
    run_with(site, env::args_os())
}

/// [`run`], with these words as the command line.
pub fn run_with(site: Site, words: impl IntoIterator<Item = OsString>) -> ExitCode {
    let arguments = Arguments::parse_from(words);
    let done = site.files().map_err(Text::from).and_then(|files| match &arguments.command {
        Some(Command::Export { dir }) => export(&files, dir),
        None => serve(files, (site.catalog)(), arguments),
    });
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("error: {}", cause.get(language()));
            ExitCode::FAILURE
        }
    }
}

fn export(files: &Files, folder: &Path) -> Result<(), Text> {
    // In order of path, so the code is in place before the page that names it.
    for (path, bytes) in files {
        let path = folder.join(path);
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes)).map_err(|cause| {
            let path = path.display();
            tr!("cannot write {path}: {cause}", path, cause)
        })?;
    }
    let (count, folder) = (files.len(), folder.display());
    say(&tr!("Wrote {count} files to {folder}", count, folder));
    Ok(())
}

fn serve(files: Files, catalog: Option<Catalog>, arguments: Arguments) -> Result<(), Text> {
    let chosen = arguments.database.or_else(|| env::var("TEBAN_DATABASE").ok().filter(|url| !url.is_empty()));
    let mut limits = Limits::default();
    arguments.limit.iter().try_for_each(|setting| limits.set(setting))?;
    let settings = Settings {
        address: address(arguments.listen.as_deref(), arguments.port)?,
        needs_database: chosen.is_some(),
        database: chosen.map_or_else(|| Ok(Location::Sqlite(data_folder().join("rooms.sqlite"))), location)?,
        is_behind_proxy: arguments.behind_proxy,
        limits,
    };
    let level = if arguments.verbose { Level::DEBUG } else { Level::INFO };
    let log = tracing_subscriber::fmt().with_writer(io::stderr).with_target(false).with_max_level(level);
    // A program that has set up a log of its own keeps it.
    let _ = if arguments.log_json { log.json().flatten_event(true).try_init() } else { log.try_init() };
    server::serve(files, catalog, &settings, |address| {
        say(&tr!("Open http://{address}/ in a browser. Ctrl-C stops the server.", address));
    })
}

fn address(listen: Option<&str>, port: u16) -> Result<SocketAddr, Text> {
    let listen = listen.unwrap_or("127.0.0.1");
    if let Ok(host) = listen.parse::<IpAddr>() {
        return Ok((host, port).into());
    }
    listen.parse().map_err(|_| {
        tr!("cannot listen on {listen}; write an address such as 0.0.0.0:8327", listen = format!("{listen:?}"))
    })
}

/// The refusal does not quote the address, which may hold a password.
fn location(database: String) -> Result<Location, Text> {
    match database.split_once("://") {
        None => Ok(Location::Sqlite(database.into())),
        Some(("postgres" | "postgresql", _)) => Ok(Location::Postgres(database)),
        Some(_) => Err(tr!("the database must be a postgres:// address, or the path of a SQLite file")),
    }
}

/// The terminal's: `teban-web` shares the folder of `teban`.
fn data_folder() -> PathBuf {
    let program = env::current_exe().unwrap_or_default();
    let name = program.file_stem().and_then(|stem| stem.to_str()).unwrap_or("teban");
    let name = name.strip_suffix("-web").unwrap_or(name);
    let chosen = env::var_os("TEBAN_DATA_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let usual = || directories::BaseDirs::new().map(|folders| folders.data_dir().join(name));
    chosen.or_else(usual).unwrap_or_else(|| format!(".{name}").into())
}

fn say(line: &Text) {
    // Whoever closed the pipe has no use for the line.
    let _ = writeln!(io::stdout(), "{}", line.get(language()));
}

fn language() -> Lang {
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .filter_map(|name| env::var(name).ok())
        .find(|tag| !tag.is_empty());
    locale.and_then(|tag| Lang::from_tag(&tag)).unwrap_or_default()
}
