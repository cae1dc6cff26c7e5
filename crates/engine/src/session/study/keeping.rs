//! What is kept of the analysis board, and when: the game, and a bookmark for all the rest.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::work::SETTLE_MS;
use super::{Effect, LineSettings, StudySession, Tool};
use crate::analysis::review::Study;
use crate::base::Text;
use crate::matches::Match;
use crate::scene::Orientation;
use crate::tr;

/// The tag, and its value, of a game that was shared from the analysis board.
pub(super) const OPEN_TAG: (&str, &str) = ("open", "study");
/// Writing more moves than this at every change would be felt.
const LARGE: usize = 5000;
/// A large book is saved once the person has paused this long.
const LARGE_PAUSE_MS: u64 = 3000;
const TYPING_PAUSE_MS: u64 = 1000;

/// Where the game on the board comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// It is a game that the person has played, or is playing. Its main line is never saved over.
    Played,
    /// It is kept somewhere already, or is an empty board. It is saved when it changes.
    Kept,
    /// It is kept nowhere yet.
    New,
}

#[derive(Debug, Default)]
pub(super) struct Keeping {
    /// The game that was played, while that game is what is saved over.
    played: Option<Played>,
    pub is_unsaved: bool,
    /// Whether the next save starts a study of its own.
    is_apart: bool,
    /// Whether the study has been replaced since the last plan.
    is_replaced: bool,
    save_at: Option<u64>,
    bookmark_at: Option<u64>,
    pub is_ahead_of_file: bool,
    /// Whether the last save failed. The next change tries again, and so does leaving.
    pub has_failed: bool,
}

#[derive(Clone, Copy, Debug)]
struct Played {
    main_line: u64,
    /// Where play stopped, which after an undo is not the end.
    ply: usize,
}

impl Keeping {
    pub fn due(&self) -> Option<u64> {
        self.save_at.into_iter().chain(self.bookmark_at).min()
    }

    /// Whether the command being handled has changed the game.
    pub fn is_touched(&self, study: &Study) -> bool {
        self.is_replaced || study.is_changed()
    }
}

/// All that the board shows besides the game.
#[derive(Serialize, Deserialize)]
struct Bookmark {
    /// The moves by which the line being followed leaves the first choice, each after its ply.
    forks: Vec<(usize, String)>,
    ply: usize,
    notes: Vec<Text>,
    lines: LineSettings,
    numbers: bool,
    orientation: Orientation,
    tool: Tool,
    opponent: Option<(usize, String)>,
    awaits_answer: bool,
}

impl StudySession {
    /// Says where the game comes from, if it is not [`Source::Kept`].
    pub fn set_source(&mut self, source: Source) {
        let played = Played { main_line: main_line_key(self.game()), ply: self.game().ply() };
        self.keeping.played = (source == Source::Played).then_some(played);
        self.keeping.is_unsaved = source == Source::New;
    }

    /// Whether a game was [shared](StudySession::shared) from the analysis board, and so opens there.
    pub fn is_shared(game: &Match) -> bool {
        game.tags().get(OPEN_TAG.0).is_some_and(|value| value == OPEN_TAG.1)
    }

    /// The game as a link carries it.
    pub fn shared(&self) -> Match {
        let mut game = self.game().clone();
        game.set_tag(OPEN_TAG.0, OPEN_TAG.1);
        game.set_kept_review(None);
        game
    }

    /// The place, the notes and the settings, for [`restore`](StudySession::restore).
    pub fn bookmark(&self) -> String {
        let game = self.game();
        let start = game.variation_start().unwrap_or(usize::MAX);
        let leaves = |&(ply, id): &(usize, &str)| ply == start || game.continuations_at(ply).next() != Some(id);
        let forks = game.line().enumerate().skip(start).filter(leaves);
        let bookmark = Bookmark {
            forks: forks.map(|(ply, id)| (ply, id.to_owned())).collect(),
            ply: game.ply(),
            notes: self.notes.clone(),
            lines: self.lines,
            numbers: self.numbers,
            orientation: self.orientation,
            tool: self.tool.clone(),
            opponent: self.study.sparring().cloned(),
            awaits_answer: self.study.awaits_answer(),
        };
        serde_json::to_string(&bookmark).expect("a bookmark has only string keys")
    }

    /// Goes back to a bookmark, as far as it still fits the game. It never changes the game.
    pub fn restore(&mut self, bookmark: &str) {
        let Ok(bookmark) = serde_json::from_str::<Bookmark>(bookmark) else { return };
        self.study.seek_main(0);
        for (ply, id) in &bookmark.forks {
            let is_known =
                *ply <= self.game().line().len() && self.game().continuations_at(*ply).any(|known| known == id);
            if !is_known || self.study.enter(*ply, id).is_err() {
                break;
            }
        }
        self.study.seek(bookmark.ply);
        self.shown = super::PositionKey::of(self.game());
        let seats = self.game().players().len();
        if let Some((seat, opponent)) = bookmark.opponent.filter(|(seat, _)| *seat < seats) {
            self.study.resume_sparring(seat, opponent, bookmark.awaits_answer);
        }
        self.notes = bookmark.notes;
        self.numbers = bookmark.numbers;
        self.orientation = bookmark.orientation;
        self.lines = bookmark.lines.within_limits();
        // A tool that does not suit the game stays where it is.
        let _ = self.take_tool(bookmark.tool);
    }

    /// Whether what is saved over is still a game that was [played](Source::Played).
    pub fn is_played(&self) -> bool {
        self.keeping.played.is_some()
    }

    /// Whether saving it takes long enough to be felt.
    pub fn is_large(&self) -> bool {
        self.game().size() > LARGE
    }

    /// Saves what has changed: at once, unless that would get in the person's way.
    pub(super) fn plan_saving(&mut self, is_active: bool) {
        if self.keeping.is_touched(&self.study) {
            self.writing.has_changed |= self.study.is_changed();
            self.study.mark_saved();
            self.keeping.is_replaced = false;
            self.keeping.is_unsaved = true;
            self.keeping.is_ahead_of_file = true;
        }
        if self.keeping.is_unsaved && (is_active || self.keeping.save_at.is_none()) {
            let typing = if self.is_held { TYPING_PAUSE_MS } else { 0 };
            self.keeping.save_at = Some(self.now + if self.is_large() { LARGE_PAUSE_MS } else { typing });
        }
        if self.keeping.save_at.is_some_and(|at| at <= self.now) {
            self.save();
        }
        if is_active {
            self.keeping.bookmark_at = Some(self.now + SETTLE_MS);
        } else if self.keeping.bookmark_at.take_if(|at| *at <= self.now).is_some() {
            self.effects.push(Effect::Bookmark);
        }
    }

    pub(super) fn flush(&mut self) {
        if self.keeping.is_unsaved || self.keeping.has_failed {
            self.save();
        }
        self.effects.push(Effect::Bookmark);
    }

    /// Puts another study on the board. `apart` leaves the one before it as it was saved.
    pub(super) fn replace(&mut self, study: Study, apart: bool) {
        if apart && (self.keeping.is_unsaved || self.keeping.has_failed) {
            self.save();
        }
        self.study = study;
        self.is_playing = false;
        self.keeping.is_replaced = true;
        self.keeping.is_apart |= apart;
    }

    /// Whether a position made from this study must leave it as it is.
    pub(super) fn has_own_moves(&self) -> bool {
        self.is_played() || self.game().continuations_at(0).next().is_some()
    }

    /// Marks a game that is still being played as assisted.
    pub(super) fn note_help(&mut self) {
        if !self.is_played() || self.game().is_assisted() || self.game().has_ended() {
            return;
        }
        self.study.mark_assisted();
        self.effects.push(Effect::Assisted { game: self.copy_to_keep() });
    }

    fn save(&mut self) {
        let mut beside = std::mem::take(&mut self.keeping.is_apart);
        if !beside && self.keeping.played.is_some_and(|played| played.main_line != main_line_key(self.game())) {
            beside = true;
            self.say(tr!("The game stays as it was played. This is now a study of its own."));
        }
        if beside {
            self.keeping.played = None;
        }
        self.keeping.is_unsaved = false;
        self.keeping.has_failed = false;
        self.keeping.save_at = None;
        self.effects.push(Effect::Save { game: self.copy_to_keep(), beside });
    }

    /// A study is kept where the board is, and a played game where play stopped.
    fn copy_to_keep(&self) -> Box<Match> {
        let mut game = Box::new(self.game().clone());
        if let Some(played) = self.keeping.played {
            game.follow_main_line();
            game.seek(played.ply);
        }
        game
    }
}

/// Tells one main line from another.
pub(super) fn main_line_key(game: &Match) -> u64 {
    let mut hasher = DefaultHasher::new();
    game.options().hash(&mut hasher);
    game.main_line().for_each(|id| id.hash(&mut hasher));
    hasher.finish()
}
