//! What outlasts a sitting: the saved game, the statistics, the purse and the memory.

use serde::{Deserialize, Serialize};

use super::{Effect, Session, Setting};
use crate::base::Text;
use crate::catalog::Extra;
use crate::matches::{Match, Next};
use crate::opponents::memory::Memory;
use crate::record::Reason;
use crate::session::profile::{Purse, Statistics, settled_holding};
use crate::tr;

/// Marks a game that has ended before, and so was counted.
const COUNTED_TAG: &str = "counted";
/// Marks a game that has been played without the purse.
const PRACTICE_TAG: &str = "practice";
const RETRY_SAVE_MS: u64 = 3000;

/// A part of the player's profile, which every game and every running copy shares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Kept {
    /// For [`Session::update_statistics`].
    Statistics,
    /// For [`Session::update_purse`].
    Purse,
    /// For [`Session::update_memory`].
    Memory,
}

/// Something that the player should know about how this game is kept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    /// Which note it is.
    pub kind: NoteKind,
    /// In a word or two, to be in sight all the time.
    pub label: Text,
    /// In a sentence.
    pub text: Text,
}

/// The kinds of [`Note`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum NoteKind {
    /// The last save failed.
    Unsaved,
    /// The game is not counted: it was set up, or its medals are not the purse's.
    Practice,
    /// The person has had help.
    Assisted,
    /// An earlier ending of the game stays in the statistics.
    CountedBefore,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Change {
    Move(String),
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Medals {
    /// The game has no purse, or no person has sat at it yet.
    Unasked,
    /// The purse follows the game, and held this many when it last did.
    Kept(i64),
    NotKept,
}

#[derive(Clone, Debug)]
pub(super) struct Keeping {
    updates: Vec<Kept>,
    /// What has changed since the last save, and when that must be saved.
    unsaved: Option<(Change, u64)>,
    saved_at: Option<u64>,
    save_failed: bool,
    /// Whether the line being followed has an ending that has been dealt with.
    is_settled: bool,
    /// Whether the key may still be that of an earlier game.
    has_new_key: bool,
    counted_before: bool,
    medals: Medals,
}

impl Keeping {
    pub fn new(game: &Match, setting: &Setting, is_new: bool) -> Keeping {
        let mut updates = Vec::new();
        if !setting.hosted {
            updates.extend(is_new.then_some(Kept::Statistics));
            updates.extend(game.entry().offers(Extra::Purse).then_some(Kept::Purse));
        }
        Keeping {
            updates,
            unsaved: None,
            saved_at: None,
            save_failed: false,
            is_settled: game.main_result().reason != Reason::Unfinished,
            has_new_key: is_new,
            counted_before: false,
            medals: Medals::Unasked,
        }
    }

    pub fn save_due_at(&self) -> Option<u64> {
        self.unsaved.as_ref().map(|&(_, due)| due)
    }

    fn ask_to_update(&mut self, kept: Kept) {
        if !self.updates.contains(&kept) {
            self.updates.push(kept);
        }
    }
}

impl Session {
    /// Says whether the game was stored. If it was not, the session says so and asks again.
    pub fn saved(&mut self, is_saved: bool) {
        self.keeping.save_failed = !is_saved;
        if !is_saved {
            self.keeping.unsaved = Some((Change::Other, self.now + RETRY_SAVE_MS));
        }
    }

    /// Counts the game if it has ended, in place of any earlier ending. Returns whether the
    /// statistics changed.
    pub fn update_statistics(&mut self, statistics: &mut Statistics) -> bool {
        let key = self.setting.key.clone();
        let released = std::mem::take(&mut self.keeping.has_new_key) && statistics.knows(&key);
        if released {
            statistics.release(&key);
        }
        if self.game.next() != Next::Over || self.keeping.is_settled {
            return released;
        }
        self.keeping.is_settled = true;
        let is_known = statistics.knows(&key);
        if !is_known && self.game.tags().contains_key(COUNTED_TAG) {
            self.keeping.counted_before = true;
            return released;
        }
        if !is_known && self.game.entry().offers(Extra::Memory) {
            self.keeping.ask_to_update(Kept::Memory);
        }
        statistics.count(&key, &self.game, self.why_practice().is_some());
        self.game.set_tag(COUNTED_TAG, "yes");
        true
    }

    /// Lets the purse follow the game, if no other game has drawn on it since. Returns whether
    /// the purse changed.
    pub fn update_purse(&mut self, purse: &mut Purse) -> bool {
        let Some(holding) = settled_holding(&self.game) else { return false };
        let (before, entry) = (self.keeping.medals, self.game.entry());
        let is_kept = match before {
            Medals::Kept(held) => purse.has(entry, held),
            Medals::NotKept => false,
            Medals::Unasked if self.game.tags().contains_key(PRACTICE_TAG) => false,
            Medals::Unasked if self.game.ply() > 0 && purse.follows(&self.game) => true,
            Medals::Unasked if self.game.only_person().is_none() => return false,
            Medals::Unasked => purse.has(entry, holding),
        };
        self.keeping.medals = if is_kept { Medals::Kept(holding) } else { Medals::NotKept };
        if !is_kept && before != Medals::Unasked && !self.game.tags().contains_key(PRACTICE_TAG) {
            self.game.set_tag(PRACTICE_TAG, "yes");
            self.keeping.unsaved = Some((Change::Other, self.now));
        }
        // A game that is only opened takes nothing over.
        let is_untouched = before == Medals::Unasked && purse.has(self.game.entry(), holding);
        is_kept && !is_untouched && purse.follow(&self.game, holding)
    }

    /// Adds the game to the memory. Returns whether the memory changed.
    pub fn update_memory(&mut self, memory: &mut Memory) -> bool {
        memory.add(&self.game)
    }

    pub(super) fn next_keeping_effect(&mut self) -> Option<Effect> {
        if !self.keeping.updates.is_empty() {
            return Some(Effect::Update { kept: self.keeping.updates.remove(0) });
        }
        let now = self.now;
        let (change, _) = self.keeping.unsaved.take_if(|(_, due)| *due <= now)?;
        self.keeping.saved_at = Some(now);
        self.charge_clock();
        let appended = if let Change::Move(id) = change { Some(id) } else { None };
        Some(Effect::Save { appended })
    }

    /// Notes a change to the game: the move `appended` to its line, or any other.
    pub(super) fn keep_change(&mut self, appended: Option<String>) {
        let is_over = self.game.next() == Next::Over;
        if !self.setting.hosted {
            if self.game.entry().offers(Extra::Purse) {
                self.keeping.ask_to_update(Kept::Purse);
            }
            if is_over && !self.keeping.is_settled {
                self.keeping.ask_to_update(Kept::Statistics);
            }
        }
        let due = match self.keeping.saved_at {
            Some(at) if appended.is_some() && self.is_running() => at + u64::from(self.setting.save_every_ms),
            _ => self.now,
        };
        // A move alone holds neither its time nor an ending.
        let is_alone = self.keeping.unsaved.is_none() && !is_over && self.game.clock().is_none();
        let change = appended.filter(|_| is_alone).map_or(Change::Other, Change::Move);
        self.keeping.unsaved = Some((change, due));
    }

    /// Leaves nothing for later.
    pub(super) fn keep_all(&mut self) {
        let is_midway = self.game.next() != Next::Over && self.game.ply() > 0;
        if is_midway && self.game.entry().offers(Extra::Memory) && !self.setting.hosted {
            self.keeping.ask_to_update(Kept::Memory);
        }
        if self.keeping.unsaved.is_some() || is_midway && self.game.clock().is_some() {
            self.keeping.unsaved = Some((Change::Other, self.now));
        }
    }

    /// Notes that the game is heading for an ending that it has not had. A second try is help.
    pub(super) fn note_new_line(&mut self) {
        if std::mem::take(&mut self.keeping.is_settled) {
            self.game.set_tag(COUNTED_TAG, "yes");
            self.game.mark_assisted();
        }
    }

    /// Marks an unfinished game as assisted.
    pub(super) fn note_help(&mut self) {
        if self.game.next() != Next::Over && !self.game.is_assisted() {
            self.game.mark_assisted();
            self.keeping.unsaved = Some((Change::Other, self.now));
        }
    }

    fn why_practice(&self) -> Option<(Text, Text)> {
        let options = self.game.options();
        let mut specs = self.game.entry().info().options.iter().filter(|spec| spec.sets_up);
        if specs.any(|spec| options.get(spec.key).is_some_and(|value| Some(value) != spec.default.as_ref())) {
            let why = tr!("This game starts from a set-up position, so it is not counted.");
            return Some((tr!("practice"), why));
        }
        // A game that was played to its end with the purse was no practice, whatever came after.
        let is_past = self.game.next() == Next::Over && !self.game.tags().contains_key(PRACTICE_TAG);
        (self.keeping.medals == Medals::NotKept && !is_past).then(|| {
            let why =
                tr!("These medals are not the ones in your purse, so they are not kept and the game is not counted.");
            (tr!("medals not kept"), why)
        })
    }

    pub(super) fn notes(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        if self.setting.hosted {
            return notes;
        }
        let mut add = |kind, label, text| notes.push(Note { kind, label, text });
        if self.keeping.save_failed {
            let text = tr!("The latest moves are not saved.");
            add(NoteKind::Unsaved, tr!("not saved"), text);
        }
        if let Some((label, why)) = self.why_practice().filter(|_| self.game.only_person().is_some()) {
            add(NoteKind::Practice, label, why);
        }
        if self.game.is_assisted() {
            let text = tr!("After a hint, a second try or a change of player, the game counts as assisted.");
            add(NoteKind::Assisted, tr!("assisted"), text);
        }
        if self.keeping.counted_before && self.game.only_person().is_some() {
            let text = tr!("This game had ended before, so this result is not counted.");
            add(NoteKind::CountedBefore, tr!("not counted again"), text);
        }
        notes
    }
}
