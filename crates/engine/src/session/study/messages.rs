//! What goes into the analysis board, and what comes out.

use serde::{Deserialize, Serialize};

use super::{Job, Report};
use crate::analysis::puzzles::Puzzle;
use crate::base::Text;
use crate::matches::Match;
use crate::opponents::gomoku_proof::By;
use crate::record::Shape;

/// What the person, a job or the clock tells the board.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Command {
    /// Goes to the position after so many moves of the line being followed.
    Seek { ply: usize },
    /// Goes so many moves on, or back.
    Step { by: isize },
    /// Goes to the move that the list shows with this number.
    SeekMove { number: usize },
    /// Goes to the position after so many moves of the main line.
    SeekMain { ply: usize },
    /// Goes to the next or the previous remark of the review.
    SeekRemark { forwards: bool },
    /// Goes to the next or the previous of the moves tried here.
    Switch { forwards: bool },
    /// Goes into the line that plays `id` after `ply` moves.
    Enter { ply: usize, id: String },
    /// Goes back to where the line being followed left the main line.
    LeaveVariation,
    /// Starts or stops walking by itself.
    Autoplay { on: bool },
    /// Sets how long autoplay stays on a step.
    Beat { ms: u32 },
    /// Shows or hides the numbers on the stones.
    Numbers { on: bool },
    /// Turns the board a quarter, clockwise. The moves keep their names.
    Turn,
    /// Mirrors the board from left to right.
    Mirror,

    /// Uses the tool in hand on the move or the point that was chosen or typed.
    Pick { id: String },
    /// Plays a move, whatever the tool.
    Play { id: String },
    /// Makes the line being followed the main line.
    Promote,
    /// Deletes the last move played and all that follows it. The frontend asks first.
    Delete,
    /// Sets the comment on this position. It is sent as it is typed, so that nothing can lose it.
    Comment { text: String },
    /// Takes another tool.
    Tool { tool: Tool },
    /// Makes this position a study of its own, with a colour to move.
    SetTurn { black: bool },
    /// Makes this position a study of its own, under another rule or on another board.
    SetOption { key: String, value: String },
    /// Starts another study, on an empty board with the same rule.
    EmptyBoard,

    /// Says which of the best lines are searched for.
    Lines { settings: LineSettings },
    /// Looks for a forced win from here, or with none stops looking.
    FindWin { by: Option<By> },
    /// Reviews the main line.
    Review,
    /// Calls the review off.
    CancelReview,
    /// Adds the review's better line for the last move, and goes into it.
    ShowBetter,
    /// Plays on from before the nearest mistake.
    Retry,
    /// Plays on from here against an opponent.
    PlayOn { opponent: String },
    /// Stops playing on.
    StopPlaying,

    /// A dialog has opened or closed. While one is open, the position stays.
    Hold { on: bool },
    /// What a job has found.
    Report { job: u32, report: Report },
    /// The time of an [`Effect::Wake`] has come.
    Tick,
    /// The board may be gone in a moment, so whatever waits to be saved must be saved now.
    Flush,
    /// The study has been written to the person's own file.
    Filed,
    /// The last [`Effect::Save`] failed.
    NotSaved,
}

impl Command {
    /// Whether it would help in a game that is still being played.
    pub(super) fn gives_help(&self) -> bool {
        match self {
            Command::Lines { settings } => settings.on,
            Command::Pick { .. } | Command::Play { .. } | Command::Review | Command::PlayOn { .. } => true,
            Command::SetTurn { .. } | Command::SetOption { .. } | Command::FindWin { .. } => true,
            _ => false,
        }
    }
}

/// What choosing a point does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tool {
    /// It plays there.
    Move,
    /// It sets a black stone, or takes one off.
    Black,
    /// It sets a white stone, or takes one off.
    White,
    /// It takes the stone off.
    Remove,
    /// It goes from empty to black, to white, and to empty again.
    Cycle,
    /// It draws a shape, or rubs that shape out.
    Mark(Shape),
    /// It writes this text, or rubs it out. With no text it writes the next free letter.
    Label(String),
    /// It rubs out the label and the shape.
    Erase,
}

impl Tool {
    /// Whether it sets stones.
    pub fn sets_up(&self) -> bool {
        matches!(self, Tool::Black | Tool::White | Tool::Remove | Tool::Cycle)
    }
}

/// Which of the best lines are searched for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LineSettings {
    /// Whether any are.
    pub on: bool,
    /// How many, up to [`LineSettings::MOST`].
    pub count: usize,
    /// Whether the search goes on until the position is left.
    pub endless: bool,
}

impl LineSettings {
    /// The most lines that can be asked for.
    pub const MOST: usize = 10;
    /// How long a search that is not endless takes.
    pub const SECONDS: u64 = 20;

    pub(super) fn within_limits(self) -> LineSettings {
        LineSettings { count: self.count.clamp(1, LineSettings::MOST), ..self }
    }
}

impl Default for LineSettings {
    fn default() -> LineSettings {
        LineSettings { on: false, count: 3, endless: false }
    }
}

/// What a frontend must do.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "camelCase")]
#[allow(missing_docs)]
pub enum Effect {
    /// Draw the view again. It has `moved` to another position, or even `stepped` to the next.
    Show { moved: bool, stepped: bool },
    /// Tell the person something.
    Say { text: Text, is_refusal: bool },
    /// The review is ready, and this is its first conclusion.
    Reviewed { verdict: Text },
    /// Add these to the player's progress.
    Puzzles { puzzles: Vec<Puzzle> },
    /// [Run](Job::run) a job away from the screen, and send each [`Command::Report`] of it.
    Start { job: Box<Job> },
    /// Call a job off.
    Cancel { job: u32 },
    /// Send [`Command::Tick`] at this time. It replaces any earlier such effect.
    Wake { at: u64 },
    /// Keep this game: in place of the last one saved, or from now on `beside` it as a study of its own.
    Save {
        #[serde(skip)]
        game: Box<Match>,
        beside: bool,
    },
    /// The game being played has had help. This is that game, so marked.
    Assisted {
        #[serde(skip)]
        game: Box<Match>,
    },
    /// Keep the [bookmark](super::StudySession::bookmark), if the board can come back after a reload.
    Bookmark,
}
