//! The screen on which the memory is walked and the learner is trained.

use std::time::{Duration, Instant};

use teban_engine::extras::{CurvePoint, Extra, Memory, MemoryNode};
use teban_engine::{Entry, Options, tr};

use super::chart::draw_column;
use super::memory::{count, marks, rows};
use crate::scene::{Pick, SceneView};
use crate::screens::{Choice, Flow, Screen};
use crate::store::context::Context;
use crate::store::fresh_seed;
use crate::ui::palette::{BAD, FAINT, GOOD, PLAIN, STRONG};
use crate::ui::{Area, Canvas, Input, Key, List, Row, Target, Use, chrome};

/// Training goes in small steps, so that the curve can be watched.
const GAMES_A_STEP: u32 = 10;
const STEP: Duration = Duration::from_millis(25);
const LIST_WIDTH: usize = 48;
/// The caption, the headings and nine moves.
const LIST_HEIGHT: usize = 11;

pub(crate) struct Walker {
    entry: Entry,
    memory: Memory,
    line: Vec<String>,
    node: Option<MemoryNode>,
    table: SceneView,
    list: List,
    /// When training last took a step, while it is going on.
    training: Option<Instant>,
    question: Option<Choice<bool>>,
}

impl Walker {
    pub fn new(context: &Context, entry: &Entry, line: Vec<String>) -> Walker {
        let (entry, memory) = (entry.clone(), context.store.read());
        let (table, list) = (SceneView::default(), List::default());
        let mut walker = Walker { entry, memory, line, node: None, table, list, training: None, question: None };
        walker.look();
        walker
    }

    fn look(&mut self) {
        self.node = self.memory.walk(&self.line).ok();
        if let Some(node) = &self.node {
            self.table.set_scene(node.scene.clone());
            self.table.set_marks(marks(node));
            self.table.drop_focus();
        }
    }

    fn ids(&self) -> Vec<String> {
        self.node.iter().flat_map(|node| &node.moves).map(|mv| mv.id.clone()).collect()
    }

    fn enter(&mut self, id: String) {
        if self.ids().contains(&id) {
            self.line.push(id);
            self.look();
            let played = self.node.iter().flat_map(|node| &node.moves).position(|mv| mv.node.is_some());
            self.list.selected = played.unwrap_or(0);
        }
    }

    fn leave(&mut self) {
        let left = self.line.pop();
        self.look();
        self.list.selected = self.ids().iter().position(|id| Some(id) == left.as_ref()).unwrap_or(self.list.selected);
    }

    fn draw_list(&mut self, canvas: &mut Canvas, area: Area) {
        let Some(node) = &self.node else { return };
        canvas.line(area.inset(2, 0), &canvas.words(&node.caption), STRONG);
        if let Some((headings, moves)) = rows(node, canvas.look.lang).split_first() {
            canvas.line(area.row(1).split_left(2).1, headings, FAINT);
            self.list.draw(canvas, area.split_top(2).1, &moves.iter().map(Row::new).collect::<Vec<_>>());
        }
    }
}

impl Screen for Walker {
    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let keys = [
            (Key::Char('t'), tr!("Train")),
            (Key::Enter, tr!("Follow")),
            (Key::Left, tr!("Up")),
            (Key::Char('p'), tr!("Play the learner")),
            (Key::Char('x'), tr!("Reset")),
            chrome::back(),
        ];
        let lang = context.lang();
        let title = format!("{} · {}", self.entry.info().name.get(lang), Extra::Memory.name().get(lang));
        let body = chrome::page(canvas, &title, &self.line.join(" → "), &keys);
        let (top, bottom) = body.split_top((LIST_HEIGHT + 1).max(body.height * 3 / 5));
        let (board, list) = top.split_left(top.width.saturating_sub(LIST_WIDTH));
        if board.width >= 16 {
            self.table.draw(canvas, board);
        }
        self.draw_list(canvas, list);
        let curve = self.memory.curve();
        let (words, chart) = bottom.inset(1, 0).split_top(2);
        canvas.line(words.row(0), &canvas.words(&count(&self.memory)), FAINT);
        canvas.line(words.row(1), &curve.last().map(|point| canvas.words(&point.text())).unwrap_or_default(), PLAIN);
        draw_curve(canvas, chart, &curve);
        if let Some(question) = &mut self.question {
            question.draw(canvas);
        }
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Flow {
        if self.question.is_some() {
            if Choice::answer(&mut self.question, input) == Some(true) {
                (self.memory, self.training) = (context.store.update(|memory| *memory = Memory::new()), None);
                self.look();
            }
            return Flow::Stay;
        }
        match (self.list.input(input, self.ids().len()), input) {
            (Some(Use::Choose(row) | Use::Adjust(row, true)), _) => self.enter(self.ids().swap_remove(row)),
            (_, Input::Key(Key::Left | Key::Backspace | Key::Char('u'))) => self.leave(),
            (_, Input::Click(Some(Target::Thing(..)))) => {
                if let Some(Pick::Move(id)) = self.table.input(input) {
                    self.enter(id);
                }
            }
            (_, Input::Key(Key::Char('t'))) => self.training = Some(Instant::now()),
            (_, Input::Key(Key::Char('p'))) => {
                let learners: Vec<&str> = self.entry.opponents().filter(|one| one.learns).map(|one| one.id).collect();
                return super::play(context, &self.entry, Options::new(), &learners);
            }
            (_, Input::Key(Key::Char('x'))) => {
                let question = tr!("Forget every game?");
                self.question = Some(super::confirmation(question));
            }
            (_, Input::Key(Key::Esc | Key::Char('q'))) => return Flow::Close,
            _ => {}
        }
        Flow::Stay
    }

    fn tick(&mut self, context: &mut Context) -> Flow {
        if self.training.is_some_and(|last| last.elapsed() >= STEP) {
            let before = self.memory.games();
            self.memory = context.store.update(|memory: &mut Memory| _ = memory.train(GAMES_A_STEP, fresh_seed()));
            // The count also stands still when the memory cannot be saved.
            self.training = (self.memory.games() > before).then(Instant::now);
            self.look();
        }
        Flow::Stay
    }

    fn wake_in(&self) -> Option<Duration> {
        self.training.map(|last| STEP.saturating_sub(last.elapsed()))
    }

    fn uncovered(&mut self, context: &mut Context) {
        self.memory = context.store.read();
        self.look();
    }
}

/// Each column is a moment in the learner's life, split by how it would then do against random
/// moves: losses from the bottom, wins from the top, and draws between.
fn draw_curve(canvas: &mut Canvas, area: Area, curve: &[CurvePoint]) {
    let (plot, axis) = area.split_bottom(1);
    let (labels, plot) = plot.split_left(9);
    let Some(last) = curve.last().filter(|_| plot.height >= 2) else { return };
    canvas.line(labels, &format!("░ {}", canvas.words(&tr!("Wins"))), GOOD);
    canvas.line(labels.row(plot.height - 1), &format!("█ {}", canvas.words(&tr!("Losses"))), BAD);
    for x in 0..plot.width {
        let games = (x as u64 * (last.games + 1)) / plot.width as u64;
        let games = if x + 1 == plot.width { last.games } else { games };
        let point = curve[curve.partition_point(|point| point.games <= games).saturating_sub(1)];
        let column = Area::new(plot.x + x, plot.y, 1, plot.height);
        for y in 0..(point.wins * plot.height as f32).round() as usize {
            canvas.line(column.row(y), "░", GOOD);
        }
        draw_column(canvas, column, point.losses.into(), BAD);
    }
    let axis = axis.split_left(labels.width).1;
    canvas.line(axis, "0", FAINT);
    canvas.centred(axis, &canvas.words(&tr!("games remembered")), FAINT);
    canvas.right(axis, &last.games.to_string(), FAINT);
}
