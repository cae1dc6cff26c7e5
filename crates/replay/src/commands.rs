//! The command line.

use std::path::PathBuf;

use clap::{Parser, Subcommand};
use teban_cli::__private::{Studio, parse_lang};
use teban_engine::Lang;
use teban_engine::formats::Format;

use crate::output::Failure;
use crate::source::Reading;
use crate::{convert, explore, review, verify, watch};

/// Watch, verify, review and convert saved games. With no file, lists yours.
#[derive(Debug, Parser)]
#[command(name = "teban-replay", version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// A record, an SGF, psq, rec, lib, pos or rif file, a link, a list of moves, or - for standard input
    file: Option<PathBuf>,
    /// Print the game as text, even on a terminal
    #[arg(long, global = true)]
    plain: bool,
    /// In text, show the table after every move
    #[arg(long)]
    boards: bool,
    #[command(flatten)]
    reading: Reading,
    /// The language: en, ja or zh [default: from the settings, then the locale]
    #[arg(long, global = true, value_parser = parse_lang)]
    pub lang: Option<Lang>,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    pub ascii: bool,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Check files and folders; the exit status is 1 if any game is bad
    Verify {
        /// Files, or folders to search [default: standard input]
        #[arg(value_name = "FILE")]
        paths: Vec<PathBuf>,
        /// Print one JSON object, with a result for every game
        #[arg(long)]
        json: bool,
    },
    /// Find the mistakes, and the move that lost the game
    Review(review::ReviewArgs),
    /// Show what was played from a position, and how it scored
    Explore {
        /// Files, or folders to search [default: standard input]
        #[arg(value_name = "FILE")]
        paths: Vec<PathBuf>,
        /// The moves that lead to the position, such as 'h8 i9' [default: none]
        #[arg(long, value_name = "MOVES")]
        at: Option<String>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Write a game in another format
    Convert {
        /// The game [default: standard input]
        file: Option<PathBuf>,
        /// json, sgf, lib, psq, moves, svg or link [default: from the name of the output]
        #[arg(long, value_name = "FORMAT", required_unless_present = "output", value_parser = parse_format)]
        to: Option<Format>,
        /// Write to this file, not to standard output
        #[arg(long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Open an empty analysis board, with live best lines
    Board,
}

fn parse_format(name: &str) -> Result<Format, &'static str> {
    Format::from_name(name).ok_or("choose from json, sgf, lib, psq, moves, svg, link")
}

impl Cli {
    pub fn run(self, studio: &mut Studio) -> Result<(), Failure> {
        let (reading, plain) = (&self.reading, self.plain || !Studio::has_screen());
        match (self.command, self.file) {
            (None, None) if plain => watch::list(studio),
            (None, None) => Ok(studio.browse()?),
            (None, Some(file)) if plain => watch::print(studio, reading, &file, self.boards),
            (None, Some(file)) => watch::show(studio, reading, &file),
            (Some(_), Some(file)) => Err(crate::source::misplaced(&file)),
            (Some(Command::Verify { paths, json }), _) => verify::run(studio, reading, &paths, json),
            (Some(Command::Review(args)), _) => args.run(studio, reading),
            (Some(Command::Explore { paths, at, json }), _) => {
                explore::run(studio, reading, &paths, &at.unwrap_or_default(), json)
            }
            (Some(Command::Convert { file, to, output }), _) => convert::run(studio, reading, file, to, output),
            (Some(Command::Board), _) => watch::board(studio, reading, plain),
        }
    }
}
