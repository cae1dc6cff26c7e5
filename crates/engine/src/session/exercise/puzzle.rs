//! Solving a puzzle: each move is judged, a wrong one is refuted on the table, and hints come in steps.

use serde::{Deserialize, Serialize};

use super::{Action, Effect, Exercise, Task, Tone};
use crate::analysis::puzzles::{Goal, Puzzle, Ruling, Theme};
use crate::base::{Error, Rng, Sort, Text};
use crate::catalog::Catalog;
use crate::games::{Gomoku, TicTacToe};
use crate::matches::{Match, Next};
use crate::record::Record;
use crate::rules::{Turn, Viewer};
use crate::scene::Orientation;
use crate::session::profile::{Attempt, Progress};
use crate::tr;

/// The second hint names the right move among this many.
const CANDIDATES: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Solving {
    pub puzzle: Puzzle,
    pub stage: Stage,
    /// The ply of the last position that the solver was asked in, and a right move there.
    asked: (usize, String),
    /// The moves that the hints in that position point at, and how many hints there have been.
    pub hinted: Vec<String>,
    hints: usize,
    pub is_repeat: bool,
    /// How it went, from when that is known until it has been written down.
    attempt: Option<Attempt>,
    is_counted: bool,
    /// What followed from it for the rating and the days to come.
    pub consequence: Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Asking,
    Judging,
    Refuted,
    Over,
}

/// A move to rule on. It is plain data, so it can go to a thread or a worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    puzzle: Puzzle,
    position: Record,
    id: String,
}

impl Job {
    /// Rules on the move. It may take some seconds.
    pub fn run(&self, catalog: &Catalog) -> Ruling {
        Match::load(catalog, &self.position).map_or(Ruling::Unsettled, |game| self.puzzle.judge(&game, &self.id))
    }
}

impl Solving {
    pub fn update(&mut self, progress: &mut Progress, today: u32) {
        if let Some(attempt) = self.attempt.take() {
            self.consequence = progress.note(&self.puzzle, attempt, today);
        }
    }
}

impl Exercise {
    /// A puzzle. One that has been tried before is turned or mirrored, if its game allows that.
    ///
    /// # Errors
    /// If the catalog cannot set it up.
    pub fn puzzle(catalog: &Catalog, puzzle: Puzzle, progress: &Progress, beat_ms: u32) -> Result<Exercise, Error> {
        let game = puzzle.start(catalog)?;
        let viewer = if let Turn::Seat(seat) = game.position().turn() { Viewer::Seat(seat) } else { Viewer::Spectator };
        let tries = progress.tries(&puzzle) as usize;
        let is_symmetric =
            game.position().downcast::<Gomoku>().is_some() || game.position().downcast::<TicTacToe>().is_some();
        let asked = (game.ply(), puzzle.solution.first().cloned().unwrap_or_default());
        let solving = Solving {
            puzzle,
            stage: Stage::Asking,
            asked,
            hinted: Vec::new(),
            hints: 0,
            is_repeat: tries > 0,
            attempt: None,
            is_counted: false,
            consequence: Text::default(),
        };
        let mut exercise = Exercise::new(game, Task::Puzzle(Box::new(solving)), viewer, beat_ms);
        if is_symmetric && tries > 0 {
            exercise.orientation = Orientation::ALL[1 + tries * 4 % (Orientation::ALL.len() - 1)];
        }
        Ok(exercise)
    }

    pub(super) fn try_move(&mut self, input: &str) -> Result<(), Error> {
        let Task::Puzzle(solving) = &mut self.task else { return Ok(()) };
        if solving.stage != Stage::Asking {
            return Ok(());
        }
        let id = self.game.position().interpret(input)?;
        let job = Job { puzzle: solving.puzzle.clone(), position: self.game.position_record(), id: id.clone() };
        solving.stage = Stage::Judging;
        self.words = (Text::default(), Tone::Even);
        self.take_step(&id)?;
        self.effects.push(Effect::Judge { job: Box::new(job) });
        Ok(())
    }

    pub(super) fn hear(&mut self, ruling: Ruling) {
        let Task::Puzzle(solving) = &mut self.task else { return };
        if solving.stage != Stage::Judging {
            return;
        }
        match ruling {
            Ruling::Solved => self.finish(),
            Ruling::Right { reply, next } => {
                solving.stage = Stage::Asking;
                solving.asked = (self.game.ply() + reply.len(), next);
                solving.hints = 0;
                solving.hinted.clear();
                self.words = (tr!("Right. Go on."), Tone::Good);
                self.queue.extend(reply);
                self.arrive_in_puzzle();
            }
            Ruling::Wrong { line } => {
                solving.stage = Stage::Refuted;
                let words = match (solving.puzzle.goal, line.len()) {
                    (Goal::Win, ..=1) => tr!("That lets the forced win go."),
                    (Goal::Win, _) => tr!("That does not win, as the reply shows."),
                    (Goal::Defend, _) => tr!("That loses, as the reply shows."),
                };
                self.words = (words, Tone::Bad);
                self.queue.extend(line);
                self.count(Attempt::Failed);
                self.effects.push(Effect::Ended { is_success: false });
            }
            Ruling::Unsettled => {
                self.go_back();
                self.words.0 = tr!(
                    "That can be neither proved nor refuted, and is not held against you. There is a more forcing way."
                );
            }
        }
    }

    /// A right move may be answered by one that ends the game.
    pub(super) fn arrive_in_puzzle(&mut self) {
        let is_asking = matches!(&self.task, Task::Puzzle(solving) if solving.stage == Stage::Asking);
        if is_asking && self.queue.is_empty() && self.game.next() == Next::Over {
            self.finish();
        }
    }

    pub(super) fn act_in_puzzle(&mut self, action: Action) {
        match action {
            Action::Hint => self.hint(),
            Action::Retry => self.go_back(),
            Action::Reveal => self.reveal(),
            _ => {}
        }
    }

    pub(super) fn puzzle_actions(&self, solving: &Solving) -> Vec<Action> {
        match solving.stage {
            Stage::Asking if self.queue.is_empty() => vec![Action::Hint, Action::Reveal],
            Stage::Asking | Stage::Judging => Vec::new(),
            Stage::Refuted => vec![Action::Retry, Action::Reveal, Action::Next],
            Stage::Over => vec![Action::Next, Action::Analyse],
        }
    }

    fn finish(&mut self) {
        let Task::Puzzle(solving) = &mut self.task else { return };
        solving.stage = Stage::Over;
        solving.hinted.clear();
        self.words = (tr!("Solved!"), Tone::Good);
        self.count(Attempt::Solved);
        self.effects.push(Effect::Ended { is_success: true });
    }

    /// The first thing that happens counts, and at once, so that leaving does not undo it.
    fn count(&mut self, attempt: Attempt) {
        let Task::Puzzle(solving) = &mut self.task else { return };
        if !std::mem::replace(&mut solving.is_counted, true) {
            solving.attempt = Some(attempt);
            self.effects.push(Effect::Update);
        }
    }

    fn go_back(&mut self) {
        let Task::Puzzle(solving) = &mut self.task else { return };
        solving.stage = Stage::Asking;
        self.queue.clear();
        self.game.seek(solving.asked.0);
        self.words = (Text::default(), Tone::Even);
    }

    fn reveal(&mut self) {
        let Task::Puzzle(solving) = &mut self.task else { return };
        solving.stage = Stage::Over;
        solving.hinted.clear();
        self.game.seek(solving.puzzle.moves.len());
        self.queue = solving.puzzle.solution.iter().cloned().collect();
        self.next_step_at = self.now + u64::from(self.beat_ms);
        self.words = (tr!("This is one answer."), Tone::Even);
        self.count(Attempt::Failed);
    }

    fn hint(&mut self) {
        let Task::Puzzle(solving) = &mut self.task else { return };
        let (position, right) = (self.game.position(), &solving.asked.1);
        solving.hints += 1;
        solving.hinted = match solving.hints {
            1 => Vec::new(),
            2 => candidates(position.move_ids(), right),
            _ => vec![right.clone()],
        };
        let moves = Text::list(solving.hinted.iter().filter_map(|id| position.label(id)));
        let words = match solving.hinted.len() {
            0 => idea(&solving.puzzle),
            1 => tr!("The move is: {moves}"; moves),
            _ => tr!("It is one of these: {moves}"; moves),
        };
        self.words = (words, Tone::Even);
        self.count(Attempt::Helped);
    }
}

/// The right move among others that are listed near it, which on a board lie near it.
fn candidates(legal: Vec<String>, right: &str) -> Vec<String> {
    let at = legal.iter().position(|id| id == right).unwrap_or(0);
    let row = legal.len().isqrt();
    let near = [1, 2, row, row + 1].into_iter().flat_map(|step| [at.checked_sub(step), Some(at + step)]).flatten();
    let mut near: Vec<usize> = near.filter(|&index| index < legal.len()).collect();
    near.order();
    near.dedup();
    Rng::new(at as u64).shuffle(&mut near);
    near.truncate(CANDIDATES - 1);
    legal.into_iter().enumerate().filter(|(index, _)| *index == at || near.contains(index)).map(|(_, id)| id).collect()
}

fn idea(puzzle: &Puzzle) -> Text {
    let moves = puzzle.solution.len().div_ceil(2);
    let has = |theme| puzzle.themes.contains(&theme);
    match puzzle.goal {
        Goal::Defend => tr!("Ask what the other side would play, if it were to move."),
        Goal::Win if has(Theme::Forbidden) => tr!("Make a four whose only block is forbidden to Black."),
        Goal::Win if has(Theme::Fours) => tr!("Fours alone will do. Your moves in all: {moves}", moves),
        Goal::Win if has(Theme::Threes) => tr!("It takes threes as well as fours. Your moves in all: {moves}", moves),
        Goal::Win => tr!("Look for a move after which every reply loses."),
    }
}
