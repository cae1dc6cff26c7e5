//! The analysis board, as the page holds it, and the review and the live lines that workers give it.

use serde::{Deserialize, Serialize};
use teban_engine::games::gomoku::Color;
use teban_engine::opponents::{Advice, Level, Search, Worth};
use teban_engine::review::{Remark, Reviewer, Study};
use teban_engine::scene::Scene;
use teban_engine::{Match, Options, Player, Step, Text, Turn, Viewer};
use wasm_bindgen::prelude::*;

use super::playing::{PageMatch, Ticket};
use super::{Answer, Refusal, from_json, now, report_progress, to_json};

const PROGRESS_EVERY_MS: f64 = 100.0;

/// A [`Study`]. The methods without documentation of their own are its.
#[wasm_bindgen(js_name = Study)]
pub struct PageStudy(Study);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct View<'a> {
    game: &'a str,
    options: &'a Options,
    scene: Scene,
    status: Text,
    /// Each seat's name and its player's.
    seats: Vec<(Text, Text)>,
    /// The seat that may be moved for here.
    seat: Option<usize>,
    last_step: Option<Step>,
    ply: usize,
    length: usize,
    variation_start: Option<usize>,
    comment: Option<&'a str>,
    remark: Option<&'a Remark>,
    standing: Option<Text>,
    reviewed: bool,
    step_to_retry: Option<usize>,
    opponent: Option<&'a str>,
    awaits_answer: bool,
    can_set_up: bool,
    changed: bool,
}

#[wasm_bindgen(js_class = Study)]
#[allow(missing_docs)]
impl PageStudy {
    pub fn view(&self) -> String {
        let (study, game) = (&self.0, self.0.game());
        let position = game.position();
        to_json(&View {
            game: game.entry().info().id,
            options: game.options(),
            scene: study.scene(),
            status: study.status(),
            seats: (0..position.seats()).map(|seat| (position.seat_name(seat), game.player_name(seat))).collect(),
            seat: match position.turn() {
                Turn::Seat(seat) if !position.is_automatic() => Some(seat),
                _ => None,
            },
            last_step: game.last_step(Viewer::Spectator),
            ply: game.ply(),
            length: game.line().len(),
            variation_start: game.variation_start(),
            comment: game.comment(),
            remark: study.remark(),
            standing: study.standing(),
            reviewed: study.review().is_some(),
            step_to_retry: study.step_to_retry(),
            opponent: study.opponent(),
            awaits_answer: study.awaits_answer(),
            can_set_up: study.can_set_up(),
            changed: study.is_changed(),
        })
    }

    /// The match at this position.
    pub fn game(&self) -> PageMatch {
        PageMatch(self.0.game().clone())
    }

    /// The match at the end of its main line, which is how it is kept among the player's games.
    pub fn resting(&self) -> PageMatch {
        let mut study = self.0.clone();
        study.seek_main(usize::MAX);
        PageMatch(study.into_game())
    }

    /// The match with the opponent in play seated, for `think`.
    pub fn question(&self) -> Result<PageMatch, Refusal> {
        let mut game = self.0.game().clone();
        if let (Turn::Seat(seat), Some(opponent)) = (game.position().turn(), self.0.opponent()) {
            game.set_player(seat, Player::from(opponent))?;
        }
        Ok(PageMatch(game))
    }

    /// Each line of an advice in words: its worth, and its moves' labels.
    #[wasm_bindgen(js_name = describeLines)]
    pub fn describe_lines(&self, lines: &str) -> Answer {
        #[derive(Deserialize)]
        struct Line {
            moves: Vec<String>,
            value: Worth,
        }
        let lines: Vec<Line> = from_json(lines)?;
        Ok(to_json(&lines.iter().map(|line| self.0.describe_line(&line.moves, line.value)).collect::<Vec<_>>()))
    }

    pub fn rows(&self, from: usize, to: usize) -> String {
        to_json(&self.0.rows(from..to))
    }

    pub fn seek(&mut self, ply: usize) {
        self.0.seek(ply);
    }

    #[wasm_bindgen(js_name = seekMain)]
    pub fn seek_main(&mut self, ply: usize) {
        self.0.seek_main(ply);
    }

    #[wasm_bindgen(js_name = seekRemark)]
    pub fn seek_remark(&mut self, forwards: bool) {
        self.0.seek_remark(forwards);
    }

    #[wasm_bindgen(js_name = leaveVariation)]
    pub fn leave_variation(&mut self) {
        self.0.leave_variation();
    }

    pub fn enter(&mut self, ply: usize, id: &str) -> Result<(), Refusal> {
        Ok(self.0.enter(ply, id)?)
    }

    #[wasm_bindgen(js_name = switchLine)]
    pub fn switch(&mut self, forwards: bool) {
        self.0.switch(forwards);
    }

    pub fn play(&mut self, id: &str) -> Result<(), Refusal> {
        Ok(self.0.play(id)?)
    }

    pub fn promote(&mut self) {
        self.0.promote();
    }

    #[wasm_bindgen(js_name = deleteFromHere)]
    pub fn delete(&mut self) {
        self.0.delete();
    }

    #[wasm_bindgen(js_name = setComment)]
    pub fn set_comment(&mut self, text: &str) {
        self.0.set_comment(text);
    }

    #[wasm_bindgen(js_name = playOn)]
    pub fn play_on(&mut self, opponent: &str) -> Result<(), Refusal> {
        Ok(self.0.play_on(opponent)?)
    }

    pub fn retry(&mut self, step: usize, opponent: &str) -> Result<(), Refusal> {
        Ok(self.0.retry(step, opponent)?)
    }

    #[wasm_bindgen(js_name = stopPlaying)]
    pub fn stop_playing(&mut self) {
        self.0.stop_playing();
    }

    pub fn ticket(&self) -> Ticket {
        Ticket(self.0.game().ticket())
    }

    pub fn answer(&mut self, ticket: Ticket, id: &str) -> Result<bool, Refusal> {
        Ok(self.0.answer(ticket.0, id)?)
    }

    #[wasm_bindgen(js_name = setReview)]
    pub fn set_review(&mut self, review: &str) -> Result<(), Refusal> {
        self.0.set_review(from_json(review)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = showBetter)]
    pub fn show_better(&mut self) {
        self.0.show_better();
    }

    #[wasm_bindgen(js_name = markSaved)]
    pub fn mark_saved(&mut self) {
        self.0.mark_saved();
    }

    /// Starts afresh from this position, with a `black` or `white` stone on a point, or else none.
    #[wasm_bindgen(js_name = setStone)]
    pub fn set_stone(&mut self, point: &str, stone: &str) -> Result<(), Refusal> {
        let stone = [("black", Color::Black), ("white", Color::White)].into_iter().find(|(name, _)| *name == stone);
        self.0 = self.0.with_stone(point, stone.map(|(_, color)| color))?;
        Ok(())
    }

    /// Starts afresh from this position, with the other colour to move.
    #[wasm_bindgen(js_name = passTurn)]
    pub fn pass_turn(&mut self) -> Result<(), Refusal> {
        self.0 = self.0.with_turn_passed()?;
        Ok(())
    }
}

/// Puts a copy of a match on the analysis board.
#[wasm_bindgen]
pub fn study(game: &PageMatch) -> PageStudy {
    PageStudy(Study::new(game.0.clone()))
}

fn load(record: &str) -> Result<Match, Refusal> {
    Ok(PageMatch::load(record)?.0)
}

/// The review of a record's main line. Its progress is the decisions weighed, and their number.
#[wasm_bindgen]
pub fn review(record: &str) -> Answer {
    let (mut reviewer, mut due) = (Reviewer::new(&load(record)?)?, now());
    while reviewer.step() {
        if now() >= due {
            due = now() + PROGRESS_EVERY_MS;
            report_progress(&to_json(&reviewer.progress()));
        }
    }
    Ok(to_json(&reviewer.finish()))
}

/// The best lines in the position that a record opens at, searched for up to `ms`.
#[wasm_bindgen]
pub fn analyse(record: &str, lines: usize, ms: f64) -> Answer {
    let (game, deadline) = (load(record)?, now() + ms);
    let is_late = || now() >= deadline;
    let mut report = |advice: Advice<String>| report_progress(&to_json(&advice));
    let mut search = Search::new(0).lines(lines).stop_when(&is_late).on_progress(&mut report);
    Ok(to_json(&game.entry().computer(Level::Best.id())?.think(game.position(), &mut search)?))
}
