//! All that a frontend draws of an exercise.

use serde::Serialize;

use super::puzzle::{Solving, Stage};
use super::{Action, Exercise, Task, Tone};
use crate::base::Text;
use crate::matches::Step;
use crate::scene::Scene;
use crate::session::disable;
use crate::tr;

const RECENT_STEPS: usize = 3;

/// A puzzle or a lesson as it stands.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// The game's id.
    pub game: &'static str,
    /// What this is.
    pub title: Text,
    /// What is asked.
    pub task: Text,
    /// What is said now.
    pub words: Text,
    /// Whether that is good news.
    pub tone: Tone,
    /// The rule, where the puzzle is from, and once it is over its themes and what follows from it.
    pub facts: Vec<Text>,
    /// The table.
    pub scene: Scene,
    /// How many steps from the start of the game it is.
    pub ply: usize,
    /// The latest steps, oldest first.
    pub recent: Vec<Step>,
    /// Whether the person may move.
    pub is_live: bool,
    /// Whether a move is being judged.
    pub is_judging: bool,
    /// The ids of the moves that are pointed at.
    pub pointed: Vec<String>,
    /// The buttons, the likeliest first.
    pub actions: Vec<(Action, Text)>,
    /// The link that shares a puzzle.
    pub link: Option<String>,
}

impl Exercise {
    /// The exercise as it stands.
    pub fn view(&self) -> View {
        let game = &self.game;
        let mut view = View {
            game: game.entry().info().id,
            title: game.entry().info().name.clone(),
            task: Text::default(),
            words: self.words.0.clone(),
            tone: self.words.1,
            facts: Vec::new(),
            scene: game.scene(self.viewer),
            ply: game.ply(),
            recent: game.steps(game.ply().saturating_sub(RECENT_STEPS)..game.ply(), self.viewer),
            is_live: false,
            is_judging: false,
            pointed: Vec::new(),
            actions: self.actions().into_iter().map(|action| (action, action.label())).collect(),
            link: None,
        };
        match &self.task {
            Task::Puzzle(solving) => self.describe_puzzle(solving, &mut view),
            Task::Lesson(lesson) => {
                let (at, of) = (lesson.notes.range(..=game.ply()).count(), lesson.notes.len());
                view.task = tr!("Lesson, {at} of {of}", at, of);
                view.pointed.extend(self.lesson_move().map(str::to_owned));
                view.is_live = !view.pointed.is_empty();
            }
        }
        if !view.is_live {
            disable(&mut view.scene);
        }
        view.scene.orient(self.orientation);
        view
    }

    pub(super) fn actions(&self) -> Vec<Action> {
        match &self.task {
            Task::Puzzle(solving) => self.puzzle_actions(solving),
            Task::Lesson(_) => self.lesson_actions(),
        }
    }

    fn describe_puzzle(&self, solving: &Solving, view: &mut View) {
        let puzzle = &solving.puzzle;
        let start = self.game.position_at(puzzle.moves.len());
        view.task = puzzle.task(&start);
        view.is_live = solving.stage == Stage::Asking && self.queue.is_empty();
        view.is_judging = solving.stage == Stage::Judging;
        view.pointed = if view.is_live { solving.hinted.clone() } else { Vec::new() };
        view.link = Some(puzzle.to_link());
        view.facts.extend(puzzle.title.clone().map(Text::from));
        view.facts.push(self.game.variant());
        if solving.is_repeat {
            view.facts.push(tr!("You have met this one before."));
        }
        if let Some(played) = puzzle.mistake.as_ref().and_then(|id| start.label(id)) {
            view.facts.push(tr!("From your game, where you played: {played}"; played));
        }
        if solving.stage == Stage::Over {
            let rating = puzzle.rating;
            let themes = puzzle.themes.iter().map(|theme| theme.name());
            view.facts.push(Text::list(themes.chain([tr!("difficulty {rating}", rating)])));
        }
        view.facts.push(solving.consequence.clone());
        view.facts.retain(|fact| !fact.to_string().is_empty());
    }
}

impl Action {
    fn label(self) -> Text {
        match self {
            Action::Hint => tr!("Hint"),
            Action::Retry => tr!("Try again"),
            Action::Reveal => tr!("Show the answer"),
            Action::Continue => tr!("Go on"),
            Action::Next => tr!("Next puzzle"),
            Action::Analyse => tr!("Analysis board"),
            Action::Play => tr!("Play a game"),
        }
    }
}
