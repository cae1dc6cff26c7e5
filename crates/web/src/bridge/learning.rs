//! Puzzles and lessons. The page stores the progress's JSON and passes it in, with the day.

use std::cell::RefCell;

use teban_engine::Lang;
use teban_engine::formats::Reader;
use teban_engine::puzzles::{self, Puzzle, StarterSet};
use teban_engine::session::exercise::{Course, Exercise, Job, Sources};
use wasm_bindgen::prelude::*;

use super::playing::PageMatch;
use super::profile::progress;
use super::{Data, Refusal, catalog, from_data, now, to_data};

thread_local! {
    static STARTER: RefCell<StarterSet> = RefCell::default();
}

fn ask_sources<T>(stored: Option<String>, today: u32, ask: impl FnOnce(Sources<'_>) -> T) -> Result<T, Refusal> {
    let progress = progress(stored)?;
    Ok(STARTER.with_borrow(|starter| ask(Sources { catalog: catalog(), starter, progress: &progress, today })))
}

/// Takes the starter set, which the page has fetched.
#[wasm_bindgen(js_name = loadStarterSet)]
pub fn load_starter_set(text: &str) {
    STARTER.set(StarterSet::read(text).unwrap_or_default());
}

/// The runs of puzzles on offer, with how each stands.
#[wasm_bindgen(js_name = listCourses, unchecked_return_type = "data.Offered[]")]
pub fn list_courses(stored: Option<String>, today: u32) -> Result<Data, Refusal> {
    ask_sources(stored, today, |sources| to_data(&sources.courses()))
}

/// The next puzzles of a course, of which there is at least one.
#[wasm_bindgen(js_name = nextPuzzles, unchecked_return_type = "data.Puzzle[]")]
pub fn next_puzzles(
    stored: Option<String>,
    today: u32,
    #[wasm_bindgen(unchecked_param_type = "data.Course")] course: &Data,
    count: usize,
) -> Result<Data, Refusal> {
    let course: Course = from_data(course)?;
    Ok(to_data(&ask_sources(stored, today, |sources| sources.next(&course, count))??))
}

/// The stored progress, with these puzzles due.
#[wasm_bindgen(js_name = addPuzzles)]
pub fn add_puzzles(
    stored: Option<String>,
    today: u32,
    #[wasm_bindgen(unchecked_param_type = "data.Puzzle[]")] puzzles: &Data,
) -> Result<String, Refusal> {
    let mut progress = progress(stored)?;
    progress.add(from_data::<Vec<Puzzle>>(puzzles)?, today);
    Ok(progress.to_json())
}

/// Whether a game's lesson has been played to its end.
#[wasm_bindgen(js_name = hasLearned)]
pub fn has_learned(stored: Option<String>, game: &str) -> Result<bool, Refusal> {
    Ok(progress(stored)?.has_learned(game))
}

/// Checks each game of a file, or a link, as a puzzle. It runs in a worker.
#[wasm_bindgen(js_name = readProblems, unchecked_return_type = "data.Problem[]")]
pub fn read_problems(bytes: &[u8], name: &str) -> Result<Data, Refusal> {
    let reader = Reader::new(catalog());
    Ok(to_data(&puzzles::read_problems(&reader.open_named(bytes, name)?).collect::<Vec<_>>()))
}

/// Puzzles as a page to print.
#[wasm_bindgen]
pub fn worksheet(
    #[wasm_bindgen(unchecked_param_type = "data.Puzzle[]")] puzzles: &Data,
    lang: &str,
) -> Result<String, Refusal> {
    Ok(puzzles::worksheet(catalog(), &from_data::<Vec<Puzzle>>(puzzles)?, Lang::from_tag(lang).unwrap_or_default())?)
}

/// Rules on a move in a puzzle. It runs in a worker.
#[wasm_bindgen(js_name = judgeMove, unchecked_return_type = "data.Ruling")]
pub fn judge_move(#[wasm_bindgen(unchecked_param_type = "object")] job: &Data) -> Result<Data, Refusal> {
    Ok(to_data(&from_data::<Job>(job)?.run(catalog())))
}

#[wasm_bindgen(js_class = Match)]
impl PageMatch {
    /// Whether it was shared as a puzzle.
    #[wasm_bindgen(js_name = isPuzzle)]
    pub fn is_puzzle(&self) -> bool {
        Puzzle::goal_of(&self.0).is_some()
    }
}

/// An [`Exercise`], on the clock of `performance.now()`. Its methods are that type's.
#[wasm_bindgen(js_name = Exercise)]
pub struct PageExercise(Exercise);

#[wasm_bindgen(js_class = Exercise)]
#[allow(missing_docs)]
impl PageExercise {
    pub fn puzzle(
        #[wasm_bindgen(unchecked_param_type = "data.Puzzle")] puzzle: &Data,
        stored: Option<String>,
        beat_ms: u32,
    ) -> Result<PageExercise, Refusal> {
        Ok(PageExercise(Exercise::puzzle(catalog(), from_data(puzzle)?, &progress(stored)?, beat_ms)?))
    }

    pub fn lesson(game: &str, beat_ms: u32) -> Result<PageExercise, Refusal> {
        Ok(PageExercise(Exercise::lesson(catalog().get(game)?, beat_ms)?))
    }

    #[wasm_bindgen(unchecked_return_type = "data.ExerciseEffect[]")]
    pub fn send(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "data.ExerciseCommand")] command: &Data,
    ) -> Result<Data, Refusal> {
        Ok(to_data(&self.0.send(from_data(command)?, now() as u64)))
    }

    #[wasm_bindgen(unchecked_return_type = "data.ExerciseView")]
    pub fn view(&self) -> Data {
        to_data(&self.0.view())
    }

    #[wasm_bindgen(js_name = wakeAt)]
    pub fn wake_at(&self) -> Option<f64> {
        self.0.wake_at().map(|at| at as f64)
    }

    pub fn game(&self) -> PageMatch {
        PageMatch(self.0.game().clone())
    }

    pub fn update(&mut self, stored: Option<String>, today: u32) -> Result<String, Refusal> {
        let mut progress = progress(stored)?;
        self.0.update(&mut progress, today);
        Ok(progress.to_json())
    }
}
