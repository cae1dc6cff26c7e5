//! Keeping a study: a draft in the data folder at every change, and the player's own files on request.

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;
use std::{fs, io};

use teban_engine::formats::Format;
use teban_engine::puzzles::Puzzle;
use teban_engine::session::Progress;
use teban_engine::session::study::Command;
use teban_engine::{Match, Text, tr};

use super::Board;
use super::dialogs::{Answer, Asked, confirm};
use crate::screens::{Choice, Flow, Prompt};
use crate::store::context::Context;
use crate::store::failure::Failure;
use crate::store::puzzles::today;
use crate::store::{GameFile, Shelf, Store, modified, read_bytes, write_dated, write_file};

pub(super) struct Files {
    store: Store,
    /// The player's file.
    origin: Option<PathBuf>,
    /// What that file held when it was opened or saved, if it is this game's record.
    seen: Option<Vec<u8>>,
    /// The file of the unfinished game that is being studied.
    pub in_play: Option<PathBuf>,
    pub draft: Option<PathBuf>,
    /// The draft is written on a thread, so that a large book does not hold up the keys.
    writing: Option<JoinHandle<io::Result<()>>>,
    has_failed: bool,
}

impl Files {
    pub fn new(context: &Context) -> Files {
        let store = context.store.clone();
        Files { store, origin: None, seen: None, in_play: None, draft: None, writing: None, has_failed: false }
    }

    pub fn keep_draft(&mut self, game: Match, beside: bool, is_large: bool) {
        self.finish_writing();
        if beside {
            self.origin = None;
            self.seen = None;
            self.draft = None;
        }
        let shelf = self.store.shelf(Shelf::Studies);
        let draft = self.draft.get_or_insert_with(|| shelf.join(crate::store::file_name(&game))).clone();
        // A game that was played keeps its date, whatever is written in it later.
        let date = modified(&draft).filter(|_| !draft.starts_with(&shelf));
        self.has_failed = false;
        self.writing = Some(thread::spawn(move || {
            fs::create_dir_all(&shelf)?;
            write_record(&draft, &game, date)
        }));
        if !is_large {
            self.finish_writing();
        }
    }

    pub fn keep_game_in_play(&self, game: &Match) {
        if let Some(path) = &self.in_play {
            write_record(path, game, None).unwrap_or_else(|cause| self.store.cannot_save(path, &cause));
        }
    }

    pub fn keep_puzzles(&self, puzzles: Vec<Puzzle>) {
        self.store.update(|progress: &mut Progress| _ = progress.add(puzzles, today()));
    }

    pub fn is_writing(&self) -> bool {
        self.writing.is_some()
    }

    /// Whether the draft could not be written. That is told once.
    pub fn take_failure(&mut self) -> bool {
        if self.writing.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish_writing();
        }
        std::mem::take(&mut self.has_failed)
    }

    fn finish_writing(&mut self) {
        let Some(writing) = self.writing.take() else { return };
        if let Err(cause) = writing.join().unwrap_or_else(|_| Err(io::ErrorKind::Interrupted.into())) {
            self.store.cannot_save(&self.store.shelf(Shelf::Studies), &cause);
            self.has_failed = true;
        }
    }

    pub fn set_origin(&mut self, path: PathBuf, is_record: bool) {
        self.seen = (is_record && path.is_file()).then(|| read_bytes(&path).ok()).flatten();
        self.origin = Some(path);
    }

    /// The file that may be saved over: this game's record, read again in case another program has changed it.
    fn unchanged_record(&self) -> Option<&Path> {
        let (path, seen) = self.origin.as_deref().zip(self.seen.as_ref())?;
        (!GameFile::is_open(path) && read_bytes(path).is_ok_and(|now| now == *seen)).then_some(path)
    }
}

impl Board {
    /// Writes whatever waits to be written, and waits for it.
    pub(super) fn flush(&mut self) {
        self.send(Command::Flush);
        self.files.finish_writing();
        if self.files.take_failure() {
            self.send(Command::NotSaved);
        }
    }

    /// Leaves, or first asks about changes that the player's file lacks or that are kept nowhere.
    pub(super) fn leave(&mut self, quit: bool) -> Flow {
        self.flush();
        let record = self.view.is_ahead_of_file.then(|| self.files.unchanged_record()).flatten();
        let save = match record.and_then(Path::file_name).map(|name| name.display()) {
            Some(name) => tr!("Save to {name}", name),
            None if self.view.is_ahead_of_file && self.view.is_at_risk => {
                tr!("Save to a file")
            }
            None => return if quit { Flow::Quit } else { Flow::Close },
        };
        let go =
            if self.view.is_at_risk { tr!("Leave, and lose them") } else { tr!("Keep them only among my studies") };
        let answers = vec![(save, Answer::Leave { save: true, quit }), (go, Answer::Leave { save: false, quit })];
        self.question = Some(Choice::new(tr!("There are changes"), answers));
        Flow::Stay
    }

    pub(super) fn ask_where(&mut self, format: Format) {
        let saves_record = format == Format::Json && self.files.seen.is_some();
        let record = if saves_record { self.files.unchanged_record() } else { None };
        let path = record.map_or_else(|| self.unused_path(format), Path::to_owned);
        let title = if saves_record && record.is_none() {
            tr!("The file has changed elsewhere. Save as")
        } else {
            tr!("Save as")
        };
        self.prompt = Some(Prompt::new(title, path.to_string_lossy(), Asked::Path(format)));
    }

    fn unused_path(&self, format: Format) -> PathBuf {
        let named = self.files.origin.as_deref().unwrap_or(Path::new(self.session.game().entry().info().id));
        let stem = named.file_stem().unwrap_or_default().to_string_lossy();
        let numbered = |number: u32| {
            let suffix = if number == 1 { String::new() } else { format!("-{number}") };
            named.with_file_name(format!("{stem}{suffix}.{}", format.extension()))
        };
        (1..1000).map(numbered).find(|path| !path.exists()).unwrap_or_else(|| numbered(1))
    }

    /// Writes a file, asking first if that would replace one that is not this game's.
    pub(super) fn save_as(&mut self, format: Format, path: PathBuf) {
        let format = path
            .extension()
            .and_then(|end| Format::from_name(end.to_str()?))
            .filter(|_| format != Format::Link)
            .unwrap_or(format);
        if !path.exists() || (format == Format::Json && self.files.unchanged_record() == Some(&path)) {
            self.write(format, &path);
            return;
        }
        let name = path.display();
        let question = tr!("Replace {name}?", name);
        self.question = Some(confirm(question, Answer::Write(format, path)));
    }

    /// Saves over the record, or asks for another name if it has changed. Returns whether it was written.
    pub(super) fn save_record(&mut self) -> bool {
        let Some(path) = self.files.unchanged_record().map(Path::to_owned) else {
            self.ask_where(Format::Json);
            return false;
        };
        self.write(Format::Json, &path)
    }

    /// Returns whether it was written.
    pub(super) fn write(&mut self, format: Format, path: &Path) -> bool {
        let shared = (format == Format::Link).then(|| self.session.shared());
        let written =
            format.export(shared.as_ref().unwrap_or(self.session.game())).map_err(Failure::from).and_then(|written| {
                write_file(path, &written.bytes).map_err(|cause| Failure::in_file(path, cause))?;
                Ok(Text::list(written.notes))
            });
        let Ok(notes) = written.map_err(|failure| self.refuse(failure.text())) else { return false };
        if format == Format::Json {
            self.files.set_origin(path.to_owned(), true);
            self.send(Command::Filed);
        }
        let name = path.display();
        self.say(tr!("Saved to {name}  {notes}", name; notes));
        true
    }
}

fn write_record(path: &Path, game: &Match, date: Option<SystemTime>) -> io::Result<()> {
    write_dated(path, &Format::Json.write(game).map_err(io::Error::other)?.text, date)
}
