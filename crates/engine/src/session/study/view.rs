//! All that a frontend draws of the analysis board.

use serde::Serialize;

use super::{Badge, BestLines, LineSettings, StudySession, Tool};
use crate::analysis::review::{Remark, Review};
use crate::base::Text;
use crate::games::Gomoku;
use crate::games::gomoku::Color;
use crate::matches::Step;
use crate::record::clock_face;
use crate::rules::{Options, Turn, Viewer};
use crate::scene::{self, Action, Grid, Scene, Sign};
use crate::tr;

/// What stands on each move that is known from here, where there are several.
const KNOWN_MOVE: &str = "·";

/// The analysis board as it stands.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// The game's id.
    pub game: &'static str,
    /// Its options.
    pub options: Options,
    /// The record's title.
    pub title: Option<String>,
    /// The rule, and the options that are not the usual ones.
    pub rules: Text,
    /// The name of the opening on the board.
    pub opening: Option<Text>,
    /// Each seat's name, and its player's.
    pub seats: Vec<(Text, Text)>,
    /// What each seat has left on its clock here, in a timed game.
    pub clocks: Vec<String>,
    /// What was assumed in opening the file.
    pub notes: Vec<Text>,

    /// The table, with its numbers, labels and marks, turned as it is wanted.
    pub scene: Scene,
    /// Whether the table is a board.
    pub has_board: bool,
    /// Whether anything can be chosen on it.
    pub is_live: bool,
    /// What is written beside moves.
    pub badges: Vec<Badge>,
    /// Whether the stones bear their numbers.
    pub numbers: bool,
    /// What choosing a point does.
    pub tool: Tool,
    /// Whether Black is to move, in a game whose stones can be set by hand.
    pub black_to_move: Option<bool>,

    /// One line on the position.
    pub status: Text,
    /// The seat that has a choice to make here.
    pub seat: Option<usize>,
    /// The step that led here.
    pub last_step: Option<Step>,
    /// How many steps from the start the position is.
    pub ply: usize,
    /// How many steps the line being followed has.
    pub length: usize,
    /// The ply at which it leaves the main line.
    pub variation_start: Option<usize>,
    /// The comment on the position.
    pub comment: Option<String>,
    /// What to ask before deleting from here, if there is a move to delete.
    pub delete_question: Option<Text>,
    /// It changes whenever the [rows](StudySession::rows) may have.
    pub revision: u32,
    /// Whether the board walks by itself.
    pub is_playing: bool,
    /// How long it then stays on a step.
    pub beat_ms: u32,

    /// Which of the best lines are searched for.
    pub line_settings: LineSettings,
    /// Those found so far.
    pub lines: Option<BestLines>,
    /// Whether the lines, a reply or a proof are still being searched for.
    pub is_thinking: bool,
    /// Whether a forced win can be looked for here.
    pub can_find_win: bool,
    /// Whether one is being looked for.
    pub is_finding_win: bool,
    /// The first seat's share of a game for two, from 0 to 1, by the lines or else the review.
    pub gauge: Option<f64>,
    /// The id of the opponent being played against.
    pub opponent: Option<String>,
    /// Whether that opponent is to move.
    pub awaits_answer: bool,

    /// Whether the main line has moves that no review has weighed.
    pub can_review: bool,
    /// While it is reviewed: the decisions weighed so far, and their number.
    pub review_progress: Option<(usize, usize)>,
    /// The review.
    pub review: Option<Review>,
    /// How many puzzles the last review found.
    pub puzzles: usize,
    /// Where in its chart the board is, or left the main line.
    pub chart_ply: usize,
    /// What it says of the move that led here.
    pub remark: Option<Remark>,
    /// How it says the game stands here.
    pub standing: Option<Text>,
    /// What it says of the move that "try again" would take back.
    pub to_retry: Option<Remark>,

    /// Whether the study has changed since it was opened, or written to the person's own file.
    pub is_ahead_of_file: bool,
    /// Whether the last try to save it failed.
    pub is_at_risk: bool,
}

impl StudySession {
    /// The board as it stands.
    pub fn view(&self) -> View {
        let (study, game) = (&self.study, self.game());
        let position = game.position();
        let seat = match position.turn() {
            Turn::Seat(seat) if !position.is_automatic() => Some(seat),
            _ => None,
        };
        let mut scene = study.scene();
        let has_board = scene.grid_mut().map(|grid| self.write_on(grid)).is_some();
        if self.tool != Tool::Move {
            scene.buttons.clear();
            scene.prompt = None;
        }
        scene.orient(self.orientation);
        let last_step = game.last_step(Viewer::Spectator);
        let variation_start = game.variation_start();
        let reviewed = study.review().map_or(0, |review| review.plies);
        View {
            game: game.entry().info().id,
            options: game.options().clone(),
            title: game.tags().get("title").cloned(),
            rules: game.variant(),
            opening: game.opening_name(),
            seats: (0..position.seats()).map(|seat| (position.seat_name(seat), game.player_name(seat))).collect(),
            clocks: (0..position.seats()).filter_map(|seat| game.time_left(seat)).map(clock_face).collect(),
            notes: self.notes.clone(),

            scene,
            has_board,
            is_live: self.tool != Tool::Move || (seat.is_some() && !study.awaits_answer()),
            badges: self.badges(has_board),
            numbers: self.numbers,
            tool: self.tool.clone(),
            black_to_move: position.downcast::<Gomoku>().map(|board| board.to_move() == Color::Black),

            status: study.status(),
            seat,
            delete_question: last_step.as_ref().map(delete_question),
            last_step,
            ply: game.ply(),
            length: game.line().len(),
            variation_start,
            comment: game.comment().map(str::to_owned),
            revision: self.revision,
            is_playing: self.is_playing,
            beat_ms: self.beat_ms,

            line_settings: self.lines,
            lines: self.work.lines.clone(),
            is_thinking: self.work.is_thinking(),
            can_find_win: seat.is_some() && position.downcast::<Gomoku>().is_some_and(|board| !board.is_opening()),
            is_finding_win: self.work.proving.is_some(),
            gauge: self.gauge(seat),
            opponent: study.opponent().map(str::to_owned),
            awaits_answer: study.awaits_answer(),

            can_review: self.work.reviewing.is_none() && game.main_line().nth(reviewed).is_some(),
            review_progress: self.work.reviewing.as_ref().map(|reviewing| reviewing.progress),
            review: study.review().cloned(),
            puzzles: self.work.puzzles,
            chart_ply: game.ply().min(variation_start.unwrap_or(usize::MAX)).min(reviewed),
            remark: study.remark().cloned(),
            standing: study.standing(),
            to_retry: study.step_to_retry().and_then(|step| study.review()?.remark(step).cloned()),

            is_ahead_of_file: self.keeping.is_ahead_of_file,
            is_at_risk: self.keeping.has_failed,
        }
    }

    /// Writes numbers, known moves, marks and labels on a board, each over those before it.
    fn write_on(&self, grid: &mut Grid) {
        let game = self.game();
        if self.numbers {
            for (point, number) in game.numbered_cells() {
                grid.sign(&point, Sign::Number(number));
            }
        }
        let known = game.continuations();
        if known.len() > 1 {
            let is_known = |action: &Action| known.contains(&action.id.as_str());
            for cell in &mut grid.cells {
                if cell.piece.is_none() && cell.action.as_ref().is_some_and(is_known) {
                    cell.sign = Some(Sign::Label(KNOWN_MOVE.to_owned()));
                }
            }
        }
        if let Some(drawn) = game.annotation() {
            for (point, &shape) in drawn.marks.iter() {
                grid.sign(point, Sign::Shape(shape));
            }
            for (point, label) in drawn.labels.iter() {
                grid.sign(point, Sign::Label(label.clone()));
            }
        }
        if self.tool != Tool::Move {
            // Any point can be chosen, taken or forbidden, and goes by its own name.
            for at in 0..grid.cells.len() {
                grid.cells[at].action = Some(Action { id: grid.cell_name(at), legal: true });
            }
            grid.ghost = match self.tool {
                Tool::Black | Tool::Cycle => Some(scene::Piece::Black),
                Tool::White => Some(scene::Piece::White),
                _ => None,
            };
        }
    }

    fn gauge(&self, seat: Option<usize>) -> Option<f64> {
        let live = seat.zip(self.work.lines.as_ref().and_then(|found| found.lines.first()).map(|line| line.score));
        let reviewed = || {
            let review = self.study.review().filter(|_| self.study.standing().is_some())?;
            Some((review.seat, review.standing(self.game().ply())?.worth.score))
        };
        let (seat, score) = live.or_else(reviewed).filter(|_| self.game().players().len() == 2)?;
        let first_seats = if seat == 0 { score } else { -score };
        Some(f64::midpoint(first_seats, 1.0).clamp(0.0, 1.0))
    }
}

fn delete_question(step: &Step) -> Text {
    match step.move_number {
        Some(number) => tr!("Delete move {number} and all that follows it?", number),
        None => tr!("Delete \"{what}\" and all that follows it?"; what = &step.text),
    }
}
