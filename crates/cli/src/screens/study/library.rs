//! A list of games to search and study: the player's own and their collections, or those of one file.

use std::path::Path;

use teban_engine::formats::{Document, Reader};
use teban_engine::library::{Collection, Filter, Found, Index, OWN_SHELF, Row as Game};
use teban_engine::{Text, tr};

use super::opening::{empty_board, open_row, open_typed};
use crate::scene::SceneView;
use crate::screens::{Choice, Flow, Prompt, Screen};
use crate::store::collections::{Source, index};
use crate::store::context::Context;
use crate::store::failure::Failure;
use crate::store::input::{read_input, typed_path};
use crate::store::shelves::Shelves;
use crate::store::{modified, write_dated};
use crate::ui::palette::FAINT;
use crate::ui::{Canvas, Input, Key, List, Row, Use, chrome, wording};

/// Rows are made this many at a time, as the end of the list is reached.
const BATCH: usize = 100;

pub(crate) fn title() -> Text {
    tr!("Study")
}

/// What typed words are for.
enum Asked {
    Open,
    Import,
    Search,
    Title,
}

#[derive(Clone)]
enum Answer {
    Nothing,
    Shelf(String),
    Remove(String),
}

pub(crate) struct LibraryScreen {
    shelves: Shelves,
    /// Whether it lists one file, which is not among the collections.
    is_of_file: bool,
    filter: Filter,
    searched: String,
    found: Found,
    list: List,
    prompt: Option<Prompt<Asked>>,
    question: Option<Choice<Answer>>,
}

impl LibraryScreen {
    pub fn saved(context: &Context) -> LibraryScreen {
        LibraryScreen::new(Shelves::load(&context.store, &context.catalog), OWN_SHELF.to_owned())
    }

    pub(super) fn of_file(context: &Context, document: &Document<'_>, path: &Path) -> LibraryScreen {
        let collection = Collection::new(&path.display().to_string(), &[], document.reader());
        let (runs, shelf) = (index(document, &drop), collection.id());
        if runs.iter().any(|run| run.refused > 0) {
            context.store.notify_again(Text::list(Index::report(runs.iter())));
        }
        let mut shelves = Shelves::empty(&context.catalog);
        shelves.add(Source { collection, path: path.to_owned() }, runs);
        LibraryScreen { is_of_file: true, ..LibraryScreen::new(shelves, shelf) }
    }

    fn new(shelves: Shelves, shelf: String) -> LibraryScreen {
        let filter = Filter { shelf, ..Filter::default() };
        let found = shelves.library.search(&filter, 0..BATCH);
        let (searched, list) = Default::default();
        LibraryScreen { shelves, is_of_file: false, filter, searched, found, list, prompt: None, question: None }
    }

    fn search(&mut self) {
        self.found = self.shelves.library.search(&self.filter, 0..self.list.selected + BATCH);
    }

    fn show_shelf(&mut self, shelf: String) {
        self.filter.shelf = shelf;
        self.list = List::default();
        self.search();
    }

    fn selected(&self) -> Option<&Game> {
        self.found.rows.get(self.list.selected)
    }

    fn shelf_name(&self, shelf: &str) -> Text {
        match self.shelves.source(shelf) {
            Some(source) => source.collection.name.clone().into(),
            None if shelf == OWN_SHELF => tr!("Your games"),
            None => tr!("Everything"),
        }
    }

    fn take_typed(&mut self, asked: Asked, typed: &str, context: &Context) -> Result<Flow, Failure> {
        match asked {
            Asked::Search => {
                self.filter = Filter { shelf: self.filter.shelf.clone(), ..Filter::parse(typed)? };
                typed.trim().clone_into(&mut self.searched);
                self.show_shelf(self.filter.shelf.clone());
            }
            Asked::Title => self.rename(typed, context)?,
            _ if typed.trim().is_empty() => {}
            Asked::Open => return open_typed(context, typed).map(Flow::Open),
            Asked::Import => self.import(&typed_path(typed), context)?,
        }
        Ok(Flow::Stay)
    }

    fn rename(&mut self, title: &str, context: &Context) -> Result<(), Failure> {
        let Some((row, path)) = self.selected().and_then(|row| Some((row, self.shelves.own_path(row)?))) else {
            return Ok(());
        };
        let mut game = self.shelves.open(row)?.game;
        game.set_tag("title", title.trim());
        write_dated(path, &game.record().to_stored_json()?, modified(path))
            .map_err(|cause| Failure::in_file(path, cause))?;
        self.shelves.reload_own(&context.store);
        self.search();
        Ok(())
    }

    fn import(&mut self, path: &Path, context: &Context) -> Result<(), Failure> {
        let bytes = read_input(&context.catalog, path).map_err(|cause| Failure::in_file(path, cause))?;
        let (reader, name) = (Reader::new(&context.catalog), path.file_name().unwrap_or_default().to_string_lossy());
        let document = reader.open_named(&bytes, &name).map_err(|cause| Failure::in_file(path, cause))?;
        let collection = Collection::new(&name, &bytes, &reader);
        context.store.notify_again(Text::list(context.store.import(&collection, &bytes, &index(&document, &drop))?));
        self.shelves = Shelves::load(&context.store, &context.catalog);
        self.show_shelf(collection.id());
        Ok(())
    }

    fn ask_shelf(&mut self) {
        let ids = [OWN_SHELF.to_owned(), String::new()].into_iter();
        let ids = ids.chain(self.shelves.sources.iter().map(|source| source.collection.id()));
        let answers = ids.map(|id| (self.shelf_name(&id), Answer::Shelf(id))).collect();
        self.question = Some(Choice::new(collections_title(), answers));
    }

    fn take_answer(&mut self, answer: Answer) -> Result<Flow, Failure> {
        match answer {
            Answer::Nothing => {}
            Answer::Shelf(shelf) => self.show_shelf(shelf),
            Answer::Remove(shelf) => {
                self.shelves.source(&shelf).map_or(Ok(()), Source::remove)?;
                self.shelves.remove(&shelf);
                self.show_shelf(OWN_SHELF.to_owned());
            }
        }
        Ok(Flow::Stay)
    }

    fn handle(&mut self, input: Input, context: &Context) -> Result<Flow, Failure> {
        if self.prompt.is_some() {
            let answer = Prompt::answer(&mut self.prompt, input);
            return answer.map_or(Ok(Flow::Stay), |(asked, typed)| self.take_typed(asked, &typed, context));
        }
        if self.question.is_some() {
            return Choice::answer(&mut self.question, input).map_or(Ok(Flow::Stay), |answer| self.take_answer(answer));
        }
        let used = self.list.input(input, self.found.rows.len());
        if self.list.selected + 1 >= self.found.rows.len() && self.found.rows.len() < self.found.total {
            self.search();
        }
        let key = if let Input::Key(key) = input { key } else { Key::Null };
        let is_own = self.selected().is_some_and(|row| row.shelf == OWN_SHELF);
        match (key, self.selected()) {
            (_, Some(row)) if matches!(used, Some(Use::Choose(_))) => {
                return Ok(Flow::Open(Box::new(open_row(context, &self.shelves, row)?)));
            }
            (Key::Char('v'), Some(row)) => {
                return Ok(Flow::Open(Box::new(open_row(context, &self.shelves, row)?.reviewing())));
            }
            (Key::Char('a'), _) => return Ok(Flow::Open(Box::new(empty_board(context)?))),
            (Key::Char('o'), _) => self.prompt = Some(Prompt::new(tr!("A file, a link or moves"), "", Asked::Open)),
            (Key::Char('/'), _) => {
                let ask = tr!("Words, or game: rule: player: opening: result: from: to:");
                self.prompt = Some(Prompt::new(ask, self.searched.clone(), Asked::Search));
            }
            (Key::Char('t'), _) if is_own => self.prompt = Some(Prompt::new(title_label(), "", Asked::Title)),
            (Key::Char('i'), _) if !self.is_of_file => {
                self.prompt = Some(Prompt::new(tr!("The file of games to import"), "", Asked::Import))
            }
            (Key::Char('c'), _) if !self.is_of_file => self.ask_shelf(),
            (Key::Char('d'), _) if self.can_remove() => {
                let answers =
                    vec![(tr!("No"), Answer::Nothing), (tr!("Yes"), Answer::Remove(self.filter.shelf.clone()))];
                self.question = Some(Choice::new(tr!("Remove this collection?"), answers));
            }
            (Key::Esc | Key::Char('q'), _) => return Ok(Flow::Close),
            _ => {}
        }
        Ok(Flow::Stay)
    }

    fn can_remove(&self) -> bool {
        !self.is_of_file && self.shelves.source(&self.filter.shelf).is_some()
    }

    fn keys(&self) -> Vec<(Key, Text)> {
        let keys = [
            (true, '/', tr!("Search")),
            (true, 'v', tr!("Review")),
            (true, 'o', tr!("Open")),
            (true, 'a', tr!("Board")),
            (!self.is_of_file, 'i', tr!("Import")),
            (!self.is_of_file, 'c', collections_title()),
            (self.selected().is_some_and(|row| row.shelf == OWN_SHELF), 't', title_label()),
            (self.can_remove(), 'd', tr!("Remove")),
        ];
        let shown = keys.into_iter().filter(|(is_shown, ..)| *is_shown).map(|(_, key, label)| (Key::Char(key), label));
        shown.chain([chrome::back()]).collect()
    }
}

fn collections_title() -> Text {
    tr!("Collections")
}

fn title_label() -> Text {
    tr!("Title")
}

impl Screen for LibraryScreen {
    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        let detail =
            format!("{} ({})  {}", canvas.words(&self.shelf_name(&self.filter.shelf)), self.found.total, self.searched);
        let body = chrome::page(canvas, &canvas.words(&title()), &detail, &self.keys());
        let row = |game: &Game| {
            let [label, about] = wording::listed_game(game, canvas.look.lang);
            Row::new(label).detail(about)
        };
        let rows: Vec<Row> = self.found.rows.iter().map(row).collect();
        let (top, bottom) = body.split_top(rows.len().min((body.height / 4).max(5)));
        self.list.draw(canvas, top.inset(1, 0), &rows);
        if let Some(game) = self.selected() {
            let (facts, picture) = bottom.split_top(1);
            canvas.line(facts.inset(3, 0), &canvas.words(&game.facts), FAINT);
            SceneView::new(game.scene.clone()).draw_still(canvas, picture);
        } else {
            let none = if self.searched.is_empty() {
                tr!("The games that you play are listed here.")
            } else {
                tr!("No game fits that.")
            };
            canvas.centred(body.row(body.height / 2), &canvas.words(&none), FAINT);
        }
        if let Some(prompt) = &self.prompt {
            prompt.draw(canvas);
        }
        if let Some(question) = &mut self.question {
            question.draw(canvas);
        }
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Flow {
        self.handle(input, context).map_err(|failure| context.store.notify_again(failure.text())).unwrap_or(Flow::Stay)
    }

    fn takes_text(&self) -> bool {
        self.prompt.is_some()
    }

    fn uncovered(&mut self, context: &mut Context) {
        if !self.is_of_file {
            self.shelves.reload_own(&context.store);
            self.search();
        }
    }
}
