//! "Find a win": a forced win from the position on the board, with its proof as variations.

use serde::{Deserialize, Serialize};

use super::{PositionKey, StudySession};
use crate::base::{Error, Text};
use crate::opponents::gomoku_proof::{By, Finding, Proof};
use crate::tr;

/// The search that the person has asked for. It ends when the position is left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proving {
    pub by: By,
    pub position: PositionKey,
}

/// What a search for a win came to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Verdict {
    /// The proof's moves, depth first and the main line first, each after the number of moves before it.
    Win(Vec<(usize, String)>),
    /// There is no such win.
    None,
    /// The search gave up.
    Unknown,
}

impl From<Proof> for Verdict {
    fn from(proof: Proof) -> Verdict {
        let Some(tree) = proof.tree() else {
            return if proof.result == Finding::None { Verdict::None } else { Verdict::Unknown };
        };
        let mut moves = Vec::new();
        let mut waiting = vec![(0, tree)];
        while let Some((depth, variation)) = waiting.pop() {
            moves.push((depth, variation.id));
            waiting.extend(variation.next.into_iter().rev().map(|next| (depth + 1, next)));
        }
        Verdict::Win(moves)
    }
}

impl StudySession {
    pub(super) fn find_win(&mut self, by: Option<By>) {
        self.is_playing = false;
        self.work.proving = by.map(|by| Proving { by, position: self.shown });
    }

    /// Says what was found. A proof is added, and its main line followed from here.
    pub(super) fn show_verdict(&mut self, verdict: Verdict) -> Result<(), Error> {
        let Some(Proving { by, .. }) = self.work.proving.take() else { return Ok(()) };
        let how = match by {
            By::Fours => tr!("by fours"),
            By::Threats => tr!("by threats"),
        };
        let words = match verdict {
            Verdict::Win(moves) => self.add_proof(&moves, &how)?,
            Verdict::None => tr!("There is no win {how}."; how),
            Verdict::Unknown => tr!("No win {how} was found before the search gave up. There may still be one."; how),
        };
        self.say(words);
        Ok(())
    }

    fn add_proof(&mut self, moves: &[(usize, String)], how: &Text) -> Result<Text, Error> {
        let start = self.game().ply();
        let main = moves.iter().enumerate().take_while(|(at, (depth, _))| at == depth).count();
        let added = moves.iter().chain(&moves[..main]).try_for_each(|(depth, id)| {
            self.study.seek(start + depth);
            self.study.make(id)
        });
        self.study.seek(start);
        added?;
        let first = moves.first().map_or("", |(_, id)| id);
        Ok(tr!("{first} wins {how}, in {main} against the best defence. Step on to see the proof.", first, main; how))
    }
}
