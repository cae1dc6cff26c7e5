//! Keeping the memory: adding a match to it, and its file, which holds each line that was played
//! with how it ended for the first player.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::{Error, ErrorKind, Text, quoted};
use crate::matches::Match;
use crate::opponents::memory::{CurvePoint, LONGEST_CURVE, Memory, Path, Results};
use crate::record::{read_versioned, write_json};
use crate::rules::{Game, Turn};
use crate::tr;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    game: String,
    lines: BTreeMap<String, Results>,
    #[serde(default)]
    curve: Vec<CurvePoint>,
}

impl Memory {
    /// Adds a match as far as it has been played, and returns whether that changed anything. An
    /// unfinished match adds its moves and no result, so it can be added again when it ends.
    pub fn add(&mut self, game: &Match) -> bool {
        if !Memory::can_hold(game.position()) {
            return false;
        }
        let played = Path::read(game.line().take(game.ply())).ok();
        let Some((path, _)) = played.filter(|(path, _)| path.len() > 0) else { return false };
        let Some(outcome) = game.outcome() else {
            let is_new = !self.nodes.contains_key(&path);
            self.insert(path, Results::default());
            return is_new;
        };
        self.start_curve();
        self.insert(path, Results::of(outcome.verdicts[0]));
        self.extend_curve();
        true
    }

    /// Reads the stored form.
    ///
    /// # Errors
    /// If it is damaged, has a newer format, or holds a game that the rules contradict.
    pub fn from_json(json: &str) -> Result<Memory, Error> {
        let Stored { game, lines, curve, .. } = read_versioned(json, FORMAT)?;
        if game != Memory::game_id() {
            let game = quoted(&game);
            let message = tr!("this is a memory of another game, {game}", game);
            return Err(Error::new(ErrorKind::Malformed, message));
        }
        let mut memory = Memory::new();
        for (line, results) in lines {
            let refuse = |cause: &Text| {
                let line = quoted(&line);
                let message = tr!("the line {line}: {cause}", line; cause);
                Error::new(ErrorKind::Malformed, message)
            };
            let (path, end) = Path::read(line.split_whitespace()).map_err(|error| refuse(error.message()))?;
            let agreeing = results.combine(Results::of(end.verdict(0)), u32::saturating_mul);
            if end.turn() == Turn::Over && agreeing != results {
                return Err(refuse(&tr!("its result is wrong")));
            }
            memory.insert(path, results);
        }
        // The curve is only a picture of the past, so one that does not fit is started again.
        let is_share = |share: f32| (0.0..=1.001).contains(&share);
        let fits = curve.len() <= LONGEST_CURVE
            && curve.is_sorted_by_key(|point| point.games)
            && curve.iter().all(|point| is_share(point.wins) && is_share(point.losses))
            && curve.last() == Some(&memory.lessons.curve_point(memory.games()));
        memory.curve = if fits { curve } else { Vec::new() };
        Ok(memory)
    }

    /// The stored form.
    pub fn to_json(&self) -> String {
        let line = |path: Path| path.squares().map(|square| square.to_string()).collect::<Vec<_>>().join(" ");
        let mut lines = BTreeMap::new();
        lines.extend(self.endings().map(|(path, results)| (line(path), results)));
        write_json(&Stored { format: FORMAT, game: Memory::game_id().to_owned(), lines, curve: self.curve.clone() })
    }
}
