//! The analysis board, as one state machine behind every frontend.
//!
//! A frontend [sends](StudySession::send) it commands with the time, carries out the [`Effect`]s that
//! come back, and draws its [`View`]. Nothing that one command does costs more than the line being
//! followed, except to merge a book and, after a pause, to save one.

mod editing;
mod jobs;
mod keeping;
mod lines;
mod merging;
mod messages;
mod proofs;
#[cfg(test)]
mod tests;
mod view;
mod work;

pub use jobs::{Job, Means, Report};
pub use keeping::Source;
pub use lines::{Badge, BestLine, BestLines, Tone};
pub use merging::{MergedFile, merge_file};
pub use messages::{Command, Effect, LineSettings, Tool};
pub use proofs::Verdict;
pub use view::View;

use self::editing::Writing;
use self::keeping::Keeping;
use self::work::Work;
use crate::analysis::review::{Row, Study};
use crate::base::{Error, Text};
use crate::games::Gomoku;
use crate::matches::Match;
use crate::opponents::Level;
use crate::rules::Viewer;
use crate::scene::{Orientation, Pace};
use crate::session::refuse;
use crate::tr;

/// A game on the analysis board, with all that goes on around it.
#[derive(Debug)]
pub struct StudySession {
    study: Study,
    tool: Tool,
    /// While stones are set: whether the turn stays as it is, and does not follow their count.
    keeps_turn: bool,
    numbers: bool,
    orientation: Orientation,
    lines: LineSettings,
    beat_ms: u32,
    is_playing: bool,
    /// Whether a dialog is open, under which the position must stay.
    is_held: bool,
    /// What was assumed in opening the file.
    notes: Vec<Text>,
    writing: Writing,
    work: Work,
    keeping: Keeping,
    /// The position that was last shown.
    shown: PositionKey,
    /// Counts the changes to the move list.
    revision: u32,
    now: u64,
    effects: Vec<Effect>,
}

/// Tells one position of a study from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct PositionKey {
    ply: usize,
    fingerprint: u64,
}

impl PositionKey {
    fn of(game: &Match) -> PositionKey {
        PositionKey { ply: game.ply(), fingerprint: game.position().fingerprint() }
    }
}

impl StudySession {
    /// Puts a game on the board, at its current position. Send [`Command::Tick`] to start.
    pub fn new(mut game: Match) -> StudySession {
        game.remove_tag(keeping::OPEN_TAG.0);
        StudySession {
            tool: Tool::Move,
            keeps_turn: false,
            numbers: game.position().downcast::<Gomoku>().is_some(),
            orientation: game.position().view(Viewer::Spectator).facing(game.only_person()),
            lines: LineSettings::default(),
            beat_ms: Pace::DEFAULT_BEAT_MS,
            is_playing: false,
            is_held: false,
            notes: Vec::new(),
            writing: Writing::default(),
            work: Work::default(),
            keeping: Keeping::default(),
            shown: PositionKey::of(&game),
            revision: 0,
            now: 0,
            effects: Vec::new(),
            study: Study::new(game),
        }
    }

    /// Says what was assumed in opening the file.
    pub fn set_notes(&mut self, notes: Vec<Text>) {
        self.notes = notes;
    }

    /// Takes a command at `now`, in milliseconds on any clock that never goes back.
    pub fn send(&mut self, command: Command, now: u64) -> Vec<Effect> {
        let is_from_person = !matches!(command, Command::Tick | Command::Report { .. });
        self.change(now, is_from_person, |session| session.handle(command))
    }

    /// The game, with all that has been added to it.
    pub fn game(&self) -> &Match {
        self.study.game()
    }

    /// The moves of the line being followed that start from the positions in `plies`.
    pub fn rows(&self, plies: std::ops::Range<usize>) -> Vec<Row> {
        self.study.rows(plies)
    }

    /// Makes a change, and then starts, stops, saves and shows whatever it calls for.
    fn change(
        &mut self,
        now: u64,
        is_from_person: bool,
        change: impl FnOnce(&mut StudySession) -> Result<(), Error>,
    ) -> Vec<Effect> {
        self.now = self.now.max(now);
        let ticket = self.game().ticket();
        if let Err(error) = change(self) {
            self.effects.push(Effect::Say { text: error.message().clone(), is_refusal: true });
        }
        if is_from_person || self.study.is_changed() || ticket != self.game().ticket() {
            self.revision = self.revision.wrapping_add(1);
        }
        let here = PositionKey::of(self.game());
        let before = std::mem::replace(&mut self.shown, here);
        if here != before {
            self.work.arrive(self.now);
        }
        self.plan_work();
        self.plan_saving(is_from_person || here != before);
        self.effects.push(Effect::Show { moved: here != before, stepped: here.ply == before.ply + 1 });
        let due = [self.work_due(), self.keeping.due()].into_iter().flatten().min();
        self.effects.extend(due.map(|at| Effect::Wake { at }));
        std::mem::take(&mut self.effects)
    }

    fn handle(&mut self, command: Command) -> Result<(), Error> {
        if command.gives_help() {
            self.note_help();
        }
        match command {
            Command::Seek { ply } => self.walk().seek(ply),
            Command::Step { by } => {
                let ply = self.game().ply().saturating_add_signed(by);
                self.walk().seek(ply);
            }
            Command::SeekMove { number } => {
                let ply = self.study.ply_of_move(number);
                self.walk().seek(ply);
            }
            Command::SeekMain { ply } => self.walk().seek_main(ply),
            Command::SeekRemark { forwards } => _ = self.walk().seek_remark(forwards),
            Command::Switch { forwards } => _ = self.walk().switch(forwards),
            Command::Enter { ply, id } => self.walk().enter(ply, &id)?,
            Command::LeaveVariation => self.walk().leave_variation(),
            Command::Autoplay { on } => self.autoplay(on),
            Command::Beat { ms } => self.beat_ms = ms,
            Command::Numbers { on } => self.numbers = on,
            Command::Turn => self.orientation = self.orientation.turned(),
            Command::Mirror => self.orientation = self.orientation.mirrored(),

            Command::Pick { id } => self.pick(&id)?,
            Command::Play { id } => self.play(&id)?,
            Command::Promote => self.promote(),
            Command::Delete => _ = self.walk().delete(),
            Command::Comment { text } => self.comment(&text),
            Command::Tool { tool } => self.take_tool(tool)?,
            Command::SetTurn { black } => self.set_turn(black)?,
            Command::SetOption { key, value } => self.set_option(&key, &value)?,
            Command::EmptyBoard => self.empty_board()?,

            Command::Lines { settings } => self.lines = settings.within_limits(),
            Command::FindWin { by } => self.find_win(by),
            Command::Review => self.start_review()?,
            Command::CancelReview => self.cancel_review(),
            Command::ShowBetter => self.show_better()?,
            Command::Retry => {
                let step = self.study.step_to_retry().ok_or_else(no_mistake)?;
                self.tool = Tool::Move;
                self.walk().retry(step, Level::Best.id())?;
            }
            Command::PlayOn { opponent } => {
                self.tool = Tool::Move;
                self.walk().play_on(&opponent)?;
            }
            Command::StopPlaying => self.study.stop_playing(),

            Command::Hold { on } => self.hold(on),
            Command::Report { job, report } => self.hear(job, report)?,
            Command::Tick => self.step_if_due(),
            Command::Flush => self.flush(),
            Command::Filed => self.keeping.is_ahead_of_file = false,
            Command::NotSaved => self.keeping.has_failed = true,
        }
        Ok(())
    }

    /// The study, for something that ends any autoplay.
    fn walk(&mut self) -> &mut Study {
        self.is_playing = false;
        &mut self.study
    }

    fn autoplay(&mut self, on: bool) {
        if on && !self.game().can_redo() {
            self.study.seek(0);
        }
        self.is_playing = on && self.game().can_redo();
        if self.is_playing {
            self.tool = Tool::Move;
            self.work.arrive(self.now);
        }
    }

    fn hold(&mut self, on: bool) {
        self.is_held = on;
        self.is_playing &= !on;
    }

    fn show_better(&mut self) -> Result<(), Error> {
        if self.walk().show_better() { Ok(()) } else { Err(no_mistake()) }
    }

    fn say(&mut self, text: Text) {
        self.effects.push(Effect::Say { text, is_refusal: false });
    }
}

fn no_mistake() -> Error {
    refuse(tr!("go to a mistake first"))
}
