//! Where a game comes from: a file, standard input, or the command line itself.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use teban_cli::__private::{Studio, is_pasted, parse_option, read_bounded, read_input, reader};
use teban_engine::formats::{Opened, Reader, Refusal};
use teban_engine::{Catalog, Error, ErrorKind, Lang, Match, Options, Text, text};

use crate::output::{Failure, tell};

const STANDARD_INPUT: &str = "-";

/// The switches that say how to read a file.
#[derive(Debug, clap::Args)]
pub(crate) struct Reading {
    /// The rule, where a file does not say: freestyle, standard or renju
    #[arg(long, global = true)]
    rule: Option<String>,
    /// The board's size, where a file does not say
    #[arg(long, global = true, value_name = "N")]
    size: Option<String>,
    /// The game that a list of moves belongs to [default: gomoku]
    #[arg(long, global = true, value_name = "ID")]
    pub game: Option<String>,
    /// Any other option that a file leaves out
    #[arg(short = 'o', long = "option", global = true, value_name = "KEY=VALUE", value_parser = parse_option)]
    options: Vec<(String, String)>,
    /// Which game of a collection to use, from 1
    #[arg(long, global = true, value_name = "N")]
    pub index: Option<NonZeroUsize>,
    /// Go on with the valid beginning of a game that is damaged
    #[arg(long, global = true)]
    beginning: bool,
}

impl Reading {
    pub fn options(&self) -> Options {
        let named = [("rule", &self.rule), ("size", &self.size)];
        let named = named.into_iter().filter_map(|(key, value)| Some((key, value.as_deref()?)));
        let others = self.options.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        others.chain(named).fold(Options::new(), |options, (key, value)| options.with(key, value.to_lowercase()))
    }

    pub fn reader<'a>(&self, catalog: &'a Catalog) -> Reader<'a> {
        let reader = reader(catalog).options(self.options());
        self.game.iter().fold(reader, |reader, game| reader.game(game))
    }

    /// The game that a command works on, once what was assumed has been said.
    pub fn load(&self, studio: &Studio, path: &Path) -> Result<Match, Failure> {
        let (name, lang) = (name(path), studio.lang());
        let refusal = match self.read(studio.catalog(), path) {
            Ok(opened) => {
                tell_notes(&name, &opened.notes, lang);
                return Ok(opened.game);
            }
            Err(refusal) => refusal,
        };
        tell_notes(&name, &refusal.notes, lang);
        let cause = in_file(&name, refusal.error.message());
        let Some(game) = refusal.beginning else { return Err(cause.into()) };
        let valid = game.record().moves.len();
        if !self.beginning {
            return Err(text!(
                "{cause}\nThe game is valid up to move {valid}; add --beginning to use that much.",
                "{cause}\n{valid}手目までは有効です。--beginning を付けるとそこまでを使います。",
                "{cause}\n前{valid}步有效；加上 --beginning 可使用这一部分。";
                cause
            )
            .into());
        }
        let warning = text!(
            "warning: {cause}; using the game up to move {valid}",
            "警告: {cause}。{valid}手目までを使います",
            "警告：{cause}；使用前{valid}步";
            cause
        );
        tell(&warning, lang);
        Ok(*game)
    }

    fn read(&self, catalog: &Catalog, path: &Path) -> Result<Opened, Refusal> {
        let (reader, bytes) = (self.reader(catalog), bytes(catalog, path)?);
        let document = reader.open(&bytes)?;
        let mut opened = document.game(self.index.map_or(0, |number| number.get() - 1));
        let (Ok(Opened { notes, .. }) | Err(Refusal { notes, .. })) = &mut opened;
        if let (count @ 2.., None) = (document.count(), self.index) {
            notes.push(text!(
                "using the first of {count} games; choose another with --index",
                "全{count}局のうち1局目を使います。--index で選べます",
                "共{count}局，使用第1局；可用 --index 选择"
            ));
        }
        opened
    }
}

/// The file that was named, or else standard input if something is being piped to it.
pub(crate) fn or_standard_input(file: Option<PathBuf>) -> Result<PathBuf, Failure> {
    let piped = || (!io::stdin().is_terminal()).then(|| STANDARD_INPUT.into());
    let missing = || {
        text!(
            "name a file, or - for standard input",
            "ファイル名か、標準入力なら - を指定してください",
            "请指定文件，或用 - 表示标准输入"
        )
    };
    Ok(file.or_else(piped).ok_or_else(missing)?)
}

pub(crate) fn bytes(catalog: &Catalog, path: &Path) -> Result<Vec<u8>, Error> {
    let read = if path == Path::new(STANDARD_INPUT) { read_bounded(io::stdin()) } else { read_input(catalog, path) };
    read.map_err(|cause| {
        let message = text!("cannot be read: {cause}", "読み込めません: {cause}", "无法读取：{cause}");
        Error::new(ErrorKind::UnknownGame, message)
    })
}

/// What messages call a source. A link is too long to repeat.
pub(crate) fn name(path: &Path) -> String {
    const LONGEST: usize = 60;
    let name = path.display().to_string().replace(char::is_control, " ");
    match name.char_indices().nth(LONGEST) {
        _ if name == STANDARD_INPUT => "<stdin>".to_owned(),
        Some((end, _)) if is_pasted(path) => format!("{}...", &name[..end]),
        _ => name,
    }
}

pub(crate) fn in_file(name: &str, cause: &Text) -> Text {
    text!("{name}: {cause}", "{name}: {cause}", "{name}：{cause}"; cause)
}

pub(crate) fn tell_notes(name: &str, notes: &[Text], lang: Lang) {
    for note in notes {
        tell(&text!("note: {note}", "注: {note}", "注：{note}"; note = in_file(name, note)), lang);
    }
}

pub(crate) fn misplaced(file: &Path) -> Failure {
    let file = name(file);
    text!("put {file} after the command", "{file}はコマンドのあとに書いてください", "请把{file}写在命令之后").into()
}
