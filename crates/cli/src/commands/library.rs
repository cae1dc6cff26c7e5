//! `teban library`, `teban backup` and `teban restore`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use indicatif::ProgressBar;
use teban_engine::library::{Collection, Filter};
use teban_engine::session::Backup;
use teban_engine::{Text, tr};

use crate::screens::study::LibraryScreen;
use crate::store::collections::index;
use crate::store::context::Context;
use crate::store::failure::Failure;
use crate::store::input::{FileArgs, open_input, read_input};
use crate::store::shelves::Shelves;
use crate::store::write_file;
use crate::ui::{columns, wording};

#[derive(Debug, Args)]
pub(crate) struct LibraryArgs {
    #[command(subcommand)]
    task: Option<Task>,
}

#[derive(Debug, Subcommand)]
enum Task {
    /// Add files of games to the library
    Import {
        /// Files in any format that Teban reads
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        reading: FileArgs,
    },
    /// List the games that fit
    Search {
        /// Words, and any of game:, rule:, player:, opening:, result:, from: and to:
        words: Vec<String>,
        /// List no more than this many
        #[arg(long, value_name = "N", default_value_t = 50)]
        limit: usize,
    },
    /// Take a collection out of the library
    Remove {
        /// The name of the file that it was imported from
        name: String,
    },
}

impl LibraryArgs {
    pub fn run(self, context: &mut Context, plain: bool) -> Result<(), Failure> {
        match self.task {
            None if plain => search(context, "", usize::MAX),
            None => crate::screens::run(Box::new(LibraryScreen::saved(context)), context),
            Some(Task::Import { files, reading }) => files
                .iter()
                .try_for_each(|path| import(context, path, &reading).map_err(|cause| Failure::in_file(path, cause))),
            Some(Task::Search { words, limit }) => search(context, &words.join(" "), limit),
            Some(Task::Remove { name }) => remove(context, &name),
        }
    }
}

fn remove(context: &Context, name: &str) -> Result<(), Failure> {
    let sources = context.store.collections();
    let named = sources.iter().filter(|source| source.collection.name == name || source.folder() == Path::new(name));
    match named.collect::<Vec<_>>().as_slice() {
        [source] => source.remove(),
        [] => {
            let known = Text::list(sources.iter().map(|source| source.collection.name.clone().into()));
            Err(tr!("there is no such collection; the library has: {known}"; known).into())
        }
        several => {
            let folders = Text::list(several.iter().map(|source| source.folder().display().to_string().into()));
            Err(tr!("several collections have that name; give the folder of one: {folders}"; folders).into())
        }
    }
}

fn import(context: &Context, path: &Path, reading: &FileArgs) -> Result<(), Failure> {
    reading.expect_every_game()?;
    let (bytes, reader) = (read_input(&context.catalog, path)?, reading.reader(&context.catalog));
    let document = open_input(&reader, &bytes, path)?;
    let progress = ProgressBar::new(document.count() as u64);
    let runs = index(&document, &|games| progress.inc(games as u64));
    progress.finish_and_clear();
    let collection = Collection::new(&path.file_name().unwrap_or_default().to_string_lossy(), &bytes, &reader);
    print(context, context.store.import(&collection, &bytes, &runs)?)
}

fn search(context: &Context, typed: &str, limit: usize) -> Result<(), Failure> {
    let filter = Filter::parse(typed)?;
    let found = Shelves::load(&context.store, &context.catalog).library.search(&filter, 0..limit);
    let row = |game| {
        let [label, about] = wording::listed_game(game, context.lang());
        [label, about, game.facts.get(context.lang()).to_owned()]
    };
    let (shown, total) = (found.rows.len(), found.total);
    let lines = columns(&found.rows.iter().map(row).collect::<Vec<_>>(), 3).into_iter().map(Text::from);
    print(context, lines.chain([tr!("Games: {shown} of {total}", shown, total)]))
}

pub(super) fn back_up(context: &Context, path: &Path) -> Result<(), Failure> {
    let backup = context.store.back_up(&context.catalog)?;
    write_file(path, &backup.to_json()).map_err(|cause| Failure::in_file(path, cause))?;
    let (games, collections) = (backup.games.len(), backup.collections().len());
    print(context, [tr!("Games backed up: {games}. Collections: {collections}.", games, collections)])
}

pub(super) fn restore(context: &Context, path: &Path, replaces: bool) -> Result<(), Failure> {
    let bytes = std::fs::read(path).map_err(|cause| Failure::in_file(path, cause))?;
    let backup = Backup::from_json(&bytes).map_err(|cause| Failure::in_file(path, cause))?;
    print(context, context.store.restore(&context.catalog, &backup, replaces)?)
}

pub(super) fn print(context: &Context, lines: impl IntoIterator<Item = Text>) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    Ok(lines.into_iter().try_for_each(|line| writeln!(out, "{}", wording::printable(line.get(context.lang()))))?)
}
