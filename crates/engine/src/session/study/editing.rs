//! Changing a study: moves, comments, labels and marks, stones set by hand, and other books.

use std::collections::BTreeMap;

use super::{Effect, StudySession, Tool};
use crate::analysis::review::{SetUp, Study};
use crate::base::{Error, ErrorKind, Text, fold_typed, quoted};
use crate::games::gomoku::Color;
use crate::matches::{Match, Merged};
use crate::record::Annotation;
use crate::session::refuse;
use crate::tr;

/// What the person has added since the game was opened, so that another reading of its file can keep it.
#[derive(Debug, Default)]
pub(super) struct Writing {
    pub has_changed: bool,
    /// Whether it holds another book's comments, which are not listed here.
    pub has_merged: bool,
    /// By the moves that lead to each position.
    comments: BTreeMap<Vec<String>, String>,
    drawings: BTreeMap<Vec<String>, Annotation>,
}

impl StudySession {
    /// Shows another reading of the same file, with all that the person has added to this one. If
    /// some of that does not fit, this reading is kept beside it.
    pub fn reopen(&mut self, game: Match, notes: Vec<Text>, now: u64) -> Vec<Effect> {
        self.change(now, true, |session| {
            let mut study = Study::new(game);
            let fits = !session.writing.has_changed || session.carry_over(&mut study).is_some();
            if !fits {
                session
                    .say(tr!("Not all that you added fits this reading, so the earlier one stays among your games."));
            }
            session.replace(study, !fits);
            session.notes = notes;
            Ok(())
        })
    }

    pub(super) fn pick(&mut self, id: &str) -> Result<(), Error> {
        if self.tool == Tool::Move {
            return self.play(id);
        }
        let point = self.read_point(id)?;
        match self.tool.clone() {
            Tool::Mark(shape) => self.draw(|drawn| {
                let is_there = drawn.marks.get(&point) == Some(&shape);
                drawn.marks.set(&point, (!is_there).then_some(shape));
            }),
            Tool::Label(text) => self.draw(|drawn| {
                let label = next_label(drawn, &point, text.trim());
                drawn.labels.set(&point, label);
            }),
            Tool::Erase => self.draw(|drawn| {
                drawn.marks.set(&point, None);
                drawn.labels.set(&point, None);
            }),
            tool => self.set_up(|set_up| set_up.put(&point, next_stone(&tool, set_up.stone(&point))))?,
        }
        Ok(())
    }

    pub(super) fn play(&mut self, input: &str) -> Result<(), Error> {
        if self.study.awaits_answer() {
            return Ok(());
        }
        self.walk().play(input)?;
        if self.tool.sets_up() {
            self.tool = Tool::Move;
        }
        Ok(())
    }

    pub(super) fn promote(&mut self) {
        if self.walk().promote() {
            self.say(tr!("This is now the main line."));
        }
    }

    pub(super) fn comment(&mut self, text: &str) {
        self.study.set_comment(text);
        if self.study.is_changed() {
            self.writing.comments.insert(self.path(), text.to_owned());
        }
    }

    pub(super) fn take_tool(&mut self, tool: Tool) -> Result<(), Error> {
        if tool.sets_up() && !self.tool.sets_up() {
            let set_up = self.study.set_up()?;
            self.keeps_turn = !set_up.stones.is_empty() || set_up.to_move == Some(Color::White);
        }
        if tool != Tool::Move {
            if !self.has_board() {
                let message = tr!("this game has no board");
                return Err(Error::new(ErrorKind::BadOption, message));
            }
            self.walk().stop_playing();
        }
        self.tool = tool;
        Ok(())
    }

    pub(super) fn set_turn(&mut self, black: bool) -> Result<(), Error> {
        self.keeps_turn = true;
        self.set_up(|set_up| set_up.to_move = Some(if black { Color::Black } else { Color::White }))
    }

    pub(super) fn set_option(&mut self, key: &str, value: &str) -> Result<(), Error> {
        self.set_up(|set_up| set_up.options.set(key, value))
    }

    pub(super) fn empty_board(&mut self) -> Result<(), Error> {
        let old = self.study.set_up()?;
        let game = self.game();
        let is_written = game.comment().is_some() || game.annotation().is_some() || !game.tags().is_empty();
        let apart = self.has_own_moves() || is_written || !old.stones.is_empty();
        let study = self.study.of_position(SetUp { stones: Vec::new(), to_move: None, ..old })?;
        self.keeps_turn = false;
        self.start_afresh(study, apart);
        Ok(())
    }

    fn has_board(&self) -> bool {
        self.study.scene().grid_mut().is_some()
    }

    fn set_up(&mut self, change: impl FnOnce(&mut SetUp)) -> Result<(), Error> {
        let mut set_up = self.study.set_up()?;
        let before = set_up.clone();
        change(&mut set_up);
        if set_up == before {
            return Ok(());
        }
        if self.tool.sets_up() && !self.keeps_turn {
            set_up.to_move = None;
        }
        let study = self.study.starting_from(set_up)?;
        self.start_afresh(study, self.has_own_moves());
        Ok(())
    }

    fn start_afresh(&mut self, study: Study, apart: bool) {
        if apart {
            self.say(tr!("This position is a new study. What was on the board stays among your games."));
        }
        self.replace(study, apart);
        self.notes.clear();
        self.writing = Writing::default();
    }

    fn draw(&mut self, change: impl FnOnce(&mut Annotation)) {
        self.study.annotate(change);
        self.writing.drawings.insert(self.path(), self.game().annotation().cloned().unwrap_or_default());
    }

    /// The board's own name for a point, so that `h08` and `h8` do not each get a label.
    fn read_point(&self, typed: &str) -> Result<String, Error> {
        let point = fold_typed(typed);
        let name = self.study.scene().grid_mut().and_then(|grid| Some(grid.cell_name(grid.cell_named(&point)?)));
        name.ok_or_else(|| refuse(tr!("{point} is not a point on the board", point = quoted(&point))))
    }

    /// The moves that lead here.
    fn path(&self) -> Vec<String> {
        self.game().line().take(self.game().ply()).map(str::to_owned).collect()
    }

    /// Adds the person's moves and writing to another reading. Nothing if any of it does not fit.
    fn carry_over(&self, study: &mut Study) -> Option<()> {
        let merged = study.edit(|game| game.merge_moves(self.game()), Merged::has_grown).ok()?;
        let mut fits = merged.left_out == 0;
        if study.follow(self.game().main_line()) {
            study.promote();
        }
        for (path, comment) in &self.writing.comments {
            if study.follow(path.iter().map(String::as_str)) {
                study.set_comment(comment);
            } else {
                fits = false;
            }
        }
        for (path, drawing) in &self.writing.drawings {
            if study.follow(path.iter().map(String::as_str)) {
                study.annotate(|drawn| drawn.clone_from(drawing));
            } else {
                fits = false;
            }
        }
        study.follow(self.game().line().take(self.game().ply()));
        (fits && !self.writing.has_merged).then_some(())
    }
}

fn next_stone(tool: &Tool, stone: Option<Color>) -> Option<Color> {
    match (tool, stone) {
        (Tool::Black, Some(Color::Black)) | (Tool::White, Some(Color::White)) => None,
        (Tool::Black, _) | (Tool::Cycle, None) => Some(Color::Black),
        (Tool::White, _) | (Tool::Cycle, Some(Color::Black)) => Some(Color::White),
        _ => None,
    }
}

/// What a point's label becomes when `text` is written on it.
fn next_label(drawn: &Annotation, point: &str, text: &str) -> Option<String> {
    let is_free = |label: &String| drawn.labels.iter().all(|(_, known)| known != label);
    match (drawn.labels.get(point), text) {
        (None, "") => ('A'..='Z').chain('a'..='z').map(String::from).find(is_free),
        // Only the eraser takes off words that someone wrote.
        (Some(known), "") => Some(known.clone()).filter(|known| known.chars().count() > 1),
        (Some(known), _) if known == text => None,
        _ => Some(text.to_owned()),
    }
}
