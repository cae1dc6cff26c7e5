//! Keeping a study: a draft in the data folder at every change, and the player's own files on request.

use std::fs;
use std::path::{Path, PathBuf};

use teban_engine::formats::Format;
use teban_engine::{Text, text};

use super::Board;
use super::commands::{Answer, Asked};
use crate::context::Context;
use crate::failure::Failure;
use crate::screens::Choice;
use crate::store::{GameFile, Shelf, read_bytes, write_file};
use crate::study::prompt::Prompt;

#[derive(Default)]
pub(super) struct Files {
    /// The player's file.
    pub origin: Option<PathBuf>,
    /// What that file held when it was opened or saved, if it is this game's record.
    pub seen: Option<Vec<u8>>,
    pub draft: Option<PathBuf>,
    /// Whether the study has changes that the player's file lacks.
    pub is_ahead: bool,
    /// Whether stones set by hand have changed it since the draft was written.
    pub is_set_up: bool,
}

impl Files {
    pub fn set_origin(&mut self, path: PathBuf, is_record: bool) {
        self.seen = (is_record && path.is_file()).then(|| read_bytes(&path).ok()).flatten();
        self.origin = Some(path);
    }

    /// The file that may be saved over: this game's record, read again in case another program has changed it.
    pub fn unchanged_record(&self) -> Option<&Path> {
        let (path, seen) = self.origin.as_deref().zip(self.seen.as_ref())?;
        (!GameFile::is_open(path) && read_bytes(path).is_ok_and(|now| now == *seen)).then_some(path)
    }
}

impl Board {
    pub(super) fn keep_draft(&mut self, context: &Context) {
        if !std::mem::take(&mut self.files.is_set_up) && !self.study.is_changed() {
            return;
        }
        let (shelf, game) = (context.store.shelf(Shelf::Studies), self.study.game());
        let draft = self.files.draft.get_or_insert_with(|| shelf.join(crate::session::file_name(game)));
        if let Err(cause) = fs::create_dir_all(&shelf).and_then(|()| write_file(draft, &game.record().to_json())) {
            context.store.cannot_save(&shelf, &cause);
        }
        self.files.is_ahead = true;
        self.study.mark_saved();
    }

    pub(super) fn ask_where(&mut self, format: Format) {
        let saves_record = format == Format::Json && self.files.seen.is_some();
        let record = if saves_record { self.files.unchanged_record() } else { None };
        let path = record.map_or_else(|| self.unused_path(format), Path::to_owned);
        let title = if saves_record && record.is_none() {
            text!(
                "The file has changed elsewhere. Save as",
                "ファイルが他で変更されました。保存先",
                "文件已在别处更改。保存为"
            )
        } else {
            text!("Save as", "保存先", "保存为")
        };
        self.prompt = Some(Prompt::new(title, path.to_string_lossy(), Asked::Path(format)));
    }

    fn unused_path(&self, format: Format) -> PathBuf {
        let named = self.files.origin.as_deref().unwrap_or(Path::new(self.study.game().entry().info().id));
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
        let question = text!("Replace {name}?", "{name}を上書きしますか？", "要替换{name}吗？");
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
        let written = format.write(self.study.game()).map_err(Failure::from).and_then(|written| {
            write_file(path, &written.text).map_err(|cause| Failure::in_file(path, cause))?;
            Ok(Text::list(written.notes))
        });
        let Ok(notes) = written.map_err(|failure| self.refuse(failure.text())) else { return false };
        if format == Format::Json {
            self.files.set_origin(path.to_owned(), true);
            self.files.is_ahead = false;
        }
        let name = path.display();
        self.say(text!("Saved to {name}  {notes}", "{name}に保存しました  {notes}", "已保存到{name}  {notes}"; notes));
        true
    }
}

pub(super) fn confirm(question: Text, yes: Answer) -> Choice<Answer> {
    Choice::new(question, vec![(text!("No", "いいえ", "否"), Answer::Nothing), (text!("Yes", "はい", "是"), yes)])
}
