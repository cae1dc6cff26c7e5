//! The analysis board: the engine's session, and its jobs, which run in workers.

use std::cell::RefCell;
use std::collections::VecDeque;

use teban_engine::Match;
use teban_engine::formats::Reader;
use teban_engine::opponents::Computer;
use teban_engine::review::Study;
use teban_engine::session::study::{Effect, Job, Means, StudySession};
use wasm_bindgen::prelude::*;

use super::playing::PageMatch;
use super::{Data, Refusal, catalog, from_data, now, profile, report_progress, to_data, to_json};

thread_local! {
    static KEPT: RefCell<Option<(&'static str, Computer)>> = RefCell::default();
}

/// A [`StudySession`], on the clock of `performance.now()`.
#[wasm_bindgen(js_name = StudySession)]
pub struct PageStudy {
    pub(super) session: StudySession,
    /// The games of the effects that have been handed out, in their order.
    to_save: VecDeque<Match>,
}

#[wasm_bindgen(js_class = StudySession)]
impl PageStudy {
    /// Puts a match on the board, and uses it up.
    #[wasm_bindgen(constructor)]
    pub fn new(
        game: PageMatch,
        #[wasm_bindgen(unchecked_param_type = "data.StudySource")] source: &Data,
        #[wasm_bindgen(unchecked_param_type = "data.Text[]")] notes: &Data,
    ) -> Result<PageStudy, Refusal> {
        let mut session = StudySession::new(game.0);
        session.set_source(from_data(source)?);
        session.set_notes(from_data(notes)?);
        Ok(PageStudy { session, to_save: VecDeque::new() })
    }

    /// Takes a command.
    #[wasm_bindgen(unchecked_return_type = "data.StudyEffect[]")]
    pub fn send(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "data.StudyCommand")] command: &Data,
    ) -> Result<Data, Refusal> {
        let effects = self.session.send(from_data(command)?, now() as u64);
        Ok(self.hand_out(effects))
    }

    /// Merges a file into the study.
    #[wasm_bindgen(unchecked_return_type = "data.StudyEffect[]")]
    pub fn merge(&mut self, bytes: &[u8]) -> Data {
        let effects = self.session.merge(Reader::new(catalog()), bytes, now() as u64);
        self.hand_out(effects)
    }

    /// Shows another reading of the same file, and uses it up.
    #[wasm_bindgen(unchecked_return_type = "data.StudyEffect[]")]
    pub fn reopen(
        &mut self,
        game: PageMatch,
        #[wasm_bindgen(unchecked_param_type = "data.Text[]")] notes: &Data,
    ) -> Result<Data, Refusal> {
        let effects = self.session.reopen(game.0, from_data(notes)?, now() as u64);
        Ok(self.hand_out(effects))
    }

    /// The game of the next effect that has one.
    #[wasm_bindgen(js_name = takeGame)]
    pub fn take_game(&mut self) -> Option<PageMatch> {
        self.to_save.pop_front().map(PageMatch)
    }

    /// The board as it stands.
    #[wasm_bindgen(unchecked_return_type = "data.StudyView")]
    pub fn view(&self) -> Data {
        to_data(&self.session.view())
    }

    /// The moves that start from the plies `from..to`.
    #[wasm_bindgen(unchecked_return_type = "data.Row[]")]
    pub fn rows(&self, from: usize, to: usize) -> Data {
        to_data(&self.session.rows(from..to))
    }

    /// A copy of the game, at this position.
    pub fn game(&self) -> PageMatch {
        PageMatch(self.session.game().clone())
    }

    /// The link that opens on the analysis board.
    pub fn link(&self) -> String {
        self.session.shared().record().to_link()
    }

    /// All that a reload would lose besides the game.
    pub fn bookmark(&self) -> String {
        self.session.bookmark()
    }

    /// Goes back to a bookmark.
    pub fn restore(&mut self, bookmark: &str) {
        self.session.restore(bookmark);
    }

    fn hand_out(&mut self, effects: Vec<Effect>) -> Data {
        let data = to_data(&effects);
        for effect in effects {
            match effect {
                // A study is listed by the end of its main line. The bookmark has the place.
                Effect::Save { game, .. } if !self.session.is_played() => {
                    let mut study = Study::new(*game);
                    study.seek_main(usize::MAX);
                    self.to_save.push_back(study.into_game());
                }
                Effect::Save { game, .. } | Effect::Assisted { game } => self.to_save.push_back(*game),
                _ => {}
            }
        }
        data
    }
}

/// Does a job of the analysis board, in a worker.
#[wasm_bindgen(js_name = runStudyJob, unchecked_return_type = "data.StudyReport")]
pub fn run_study_job(
    #[wasm_bindgen(unchecked_param_type = "data.StudyJob")] job: &Data,
    memory: Option<String>,
) -> Result<Data, Refusal> {
    let (job, memory): (Job, _) = (from_data(job)?, profile::memory(memory)?);
    let start = now();
    let report = KEPT.with_borrow_mut(|kept| {
        job.run(Means {
            catalog: catalog(),
            kept,
            memory: &memory,
            threads: None,
            elapsed_ms: &|| (now() - start) as u64,
            // A worker is ended from outside.
            is_cancelled: &|| false,
            progress: &mut |report| report_progress(&to_json(&report)),
        })
    });
    Ok(to_data(&report))
}
