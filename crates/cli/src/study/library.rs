//! A list of games to study: the player's own, or those of one file.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use teban_engine::formats::{Document, Format, Opened, Refusal};
use teban_engine::review::Study;
use teban_engine::{Match, Player, Text, Viewer, text};

use super::Board;
use super::files::{self, typed_path};
use super::prompt::Prompt;
use crate::context::Context;
use crate::failure::Failure;
use crate::store::Shelf;
use crate::table::Table;
use crate::ui::palette::FAINT;
use crate::ui::{Canvas, Flow, Input, Key, List, Row, Screen, Use, chrome};

/// Each game is replayed to be listed, so there is a limit.
const MOST_LISTED: usize = 500;

pub(crate) fn title() -> Text {
    text!("Study", "検討", "复盘")
}

/// A game as it was read.
#[derive(Clone)]
struct Found {
    read: Result<Opened, Refusal>,
    path: PathBuf,
    /// Whether the file is this game's record and nothing else, and so can be saved over.
    is_record: bool,
}

struct Item {
    label: String,
    about: Text,
    found: Found,
}

pub(crate) struct Library {
    /// The file whose games these are; none for the player's own.
    file: Option<Text>,
    items: Vec<Item>,
    list: List,
    prompt: Option<Prompt<()>>,
}

/// The game, who played it, and how it ended.
pub(super) fn describe(game: &Match) -> Text {
    let mut study = Study::new(game.clone());
    study.seek_main(usize::MAX);
    let (name, standing) = (&game.entry().info().name, crate::wording::standing(study.game()));
    let result = study.game().outcome().map(|outcome| outcome.text).unwrap_or_default();
    text!("{name}  {standing}  {result}", "{name}  {standing}  {result}", "{name}  {standing}  {result}"; name, standing, result)
}

/// What `keep` makes of up to `most` games of each shelf, newest first.
pub(super) fn saved_games<T>(
    context: &Context,
    most: usize,
    keep: impl Fn(PathBuf, Match) -> T,
) -> Vec<(SystemTime, T)> {
    let shelves = [Shelf::Finished, Shelf::Unfinished, Shelf::Studies].into_iter();
    let games = shelves.flat_map(|shelf| context.store.games(shelf, &context.catalog).take(most));
    let mut games: Vec<_> = games.map(|saved| (saved.saved_at, keep(saved.path, saved.game))).collect();
    games.sort_by_key(|(saved_at, _)| std::cmp::Reverse(*saved_at));
    games
}

/// The board with a file's game on it, or the list of a collection.
pub(super) fn screen_for(
    context: &Context,
    document: &Document<'_>,
    index: Option<usize>,
    path: &Path,
) -> Result<Box<dyn Screen>, Text> {
    let is_record = document.format() == Format::Json && path.is_file();
    let find = |index| Found { read: document.game(index), path: path.to_owned(), is_record };
    if index.is_some() || document.count() == 1 {
        return Ok(Box::new(find(index.unwrap_or(0)).open(context)?));
    }
    let item = |index: usize| {
        let found = find(index);
        let about =
            found.read.as_ref().map_or_else(|refusal| refusal.error.message().clone(), |opened| describe(&opened.game));
        Item { label: format!("{:>3}", index + 1), about, found }
    };
    let (name, count) = (path.display(), document.count());
    let file = match count {
        ..=MOST_LISTED => name.to_string().into(),
        _ => text!(
            "the first {MOST_LISTED} of {count} games; --index opens any",
            "全{count}局のうち最初の{MOST_LISTED}局（--index で任意の対局を開けます）",
            "共{count}局，列出前{MOST_LISTED}局；可用 --index 打开任意一局"
        ),
    };
    let items = (0..count.min(MOST_LISTED)).map(item).collect();
    Ok(Box::new(Library { file: Some(file), items, list: List::default(), prompt: None }))
}

impl Found {
    fn game(&self) -> Option<&Match> {
        self.read.as_ref().map_or_else(|refusal| refusal.beginning.as_deref(), |opened| Some(&opened.game))
    }

    fn open(self, context: &Context) -> Result<Board, Text> {
        let (game, notes, is_record) = match self.read {
            Ok(Opened { game, notes, .. }) => (game, notes, self.is_record),
            Err(Refusal { error, beginning: None, .. }) => return Err(error.message().clone()),
            Err(Refusal { error, beginning: Some(game), notes, .. }) => {
                let (cause, valid) = (Failure::in_file(&self.path, error).text(), game.line().len());
                context.store.notify_again(text!(
                    "{cause}. This is the valid beginning, up to move {valid}.",
                    "{cause}。有効な{valid}手目までを表示します。",
                    "{cause}。以下是有效的前{valid}步。";
                    cause
                ));
                (*game, notes, false)
            }
        };
        let board = Board::new(context, game).rewound().saying(Text::list(notes));
        Ok(if files::is_pasted(&self.path) { board } else { board.of_file(context, self.path, is_record) })
    }
}

impl Library {
    pub fn saved(context: &Context) -> Library {
        let item = |(saved_at, (path, game)): (SystemTime, (PathBuf, Match))| {
            let when = jiff::Zoned::try_from(saved_at).map(|when| when.strftime("%m-%d %H:%M").to_string());
            let is_study = path.starts_with(context.store.shelf(Shelf::Studies));
            let label = format!(
                "{} {}",
                when.unwrap_or_default(),
                if is_study { title() } else { Text::default() }.get(context.lang())
            );
            Item { label, about: describe(&game), found: Found { read: Ok(game.into()), path, is_record: true } }
        };
        let items = saved_games(context, MOST_LISTED, |path, game| (path, game)).into_iter().map(item).collect();
        Library { file: None, items, list: List::default(), prompt: None }
    }

    fn open_typed(context: &Context, typed: &str) -> Result<Box<dyn Screen>, Text> {
        let path = typed_path(typed);
        let in_file =
            |cause: Failure| if files::is_pasted(&path) { cause } else { Failure::in_file(&path, cause) }.text();
        let (bytes, reader) = (
            files::read_input(&context.catalog, &path).map_err(|cause| in_file(cause.into()))?,
            files::reader(&context.catalog),
        );
        let document = reader.open(&bytes).map_err(|cause| in_file(cause.into()))?;
        screen_for(context, &document, None, &path).map_err(|cause| in_file(cause.into()))
    }

    /// An empty board of gomoku, or else of the first game, with the options last played.
    fn empty_board(context: &Context) -> Result<Box<dyn Screen>, Text> {
        let build = || {
            let entry =
                context.catalog.get("gomoku").or_else(|error| context.catalog.entries().first().ok_or(error))?;
            let last = context.settings.setups.get(entry.info().id).map(|setup| setup.options.clone());
            let options = last.filter(|options| entry.start(options).is_ok()).unwrap_or_default();
            let people = vec![Player::Human; entry.start(&options)?.seats()];
            Match::builder(entry).options(options).players(people).build()
        };
        Ok(Box::new(Board::new(context, build().map_err(|error| error.message().clone())?).analysing()))
    }
}

impl Screen for Library {
    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let keys = [
            (Key::Enter, text!("Watch", "見る", "观看")),
            (Key::Char('v'), text!("Review", "検討", "复盘")),
            (Key::Char('o'), text!("Open or paste", "開く・貼付", "打开或粘贴")),
            (Key::Char('a'), text!("Analysis board", "検討盤", "分析棋盘")),
            chrome::back(),
        ];
        let detail = self.file.clone().unwrap_or_else(|| text!("Your games", "あなたの対局", "你的对局"));
        let body = chrome::page(canvas, &canvas.words(&title()), &canvas.words(&detail), &keys);
        let row = |item: &Item| Row::new(item.label.trim_end()).detail(canvas.words(&item.about));
        let rows: Vec<Row> = self.items.iter().map(row).collect();
        let (top, bottom) = body.split_top(rows.len().min((body.height / 4).max(5)));
        self.list.draw(canvas, top.inset(1, 0), &rows);
        if let Some(game) = self.items.get(self.list.selected).and_then(|item| item.found.game()) {
            Table::new(game.scene(Viewer::Spectator)).draw_still(canvas, bottom);
        } else if rows.is_empty() {
            let none = text!(
                "The games that you play are listed here.",
                "遊んだ対局はここに並びます。",
                "你玩过的对局会列在这里。"
            );
            canvas.centred(body.row(body.height / 2), &canvas.words(&none), FAINT);
        }
        if let Some(prompt) = &self.prompt {
            prompt.draw(canvas);
        }
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Flow {
        let opened = if self.prompt.is_some() {
            let typed = Prompt::answer(&mut self.prompt, input).filter(|(_, typed)| !typed.trim().is_empty());
            typed.map(|(_, typed)| Library::open_typed(context, &typed))
        } else {
            let used = self.list.input(input, self.items.len());
            let board = || self.items.get(self.list.selected).map(|item| item.found.clone().open(context));
            match (used, input) {
                (Some(Use::Choose(_)), _) => board().map(|board| Ok(Box::new(board?) as _)),
                (_, Input::Key(Key::Char('v'))) => board().map(|board| Ok(Box::new(board?.reviewing()) as _)),
                (_, Input::Key(Key::Char('a'))) => Some(Library::empty_board(context)),
                (_, Input::Key(Key::Char('o'))) => {
                    let ask = text!("A file, a link or moves", "ファイル名・リンク・手順", "文件、链接或着法");
                    self.prompt = Some(Prompt::new(ask, "", ()));
                    None
                }
                (_, Input::Key(Key::Esc | Key::Char('q'))) => return Flow::Close,
                _ => None,
            }
        };
        let opened = opened.and_then(|screen| screen.map_err(|why| context.store.notify_again(why)).ok());
        opened.map_or(Flow::Stay, Flow::Open)
    }

    fn uncovered(&mut self, context: &mut Context) {
        if self.file.is_none() {
            self.items = Library::saved(context).items;
        }
    }
}
