//! The memory as a file: each line that was played, with how it ended for the first player.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Exam, LONGEST_CURVE, Memory, Path, Results};
use crate::games::TicTacToe;
use crate::record::{read_versioned, write_json};
use crate::text::quoted;
use crate::{Error, ErrorKind, Game, Turn, text};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    game: String,
    lines: BTreeMap<String, Results>,
    #[serde(default)]
    curve: Vec<Exam>,
}

impl Memory {
    /// Reads the stored form.
    ///
    /// # Errors
    /// If it is damaged, has a newer format, or holds a game that the rules contradict.
    pub fn from_json(json: &str) -> Result<Memory, Error> {
        let Stored { game, lines, mut curve, .. } = read_versioned(json, FORMAT)?;
        if game != TicTacToe::info().id {
            let game = quoted(&game);
            let message = text!(
                "this is a memory of another game, {game}",
                "別のゲーム{game}の記憶です",
                "这是另一款游戏{game}的记忆"
            );
            return Err(Error::new(ErrorKind::Malformed, message));
        }
        let mut memory = Memory::new();
        for (line, results) in lines {
            let refuse = |cause: &crate::Text| {
                let line = quoted(&line);
                let message = text!("the line {line}: {cause}", "手順{line}: {cause}", "着法{line}：{cause}"; cause);
                Error::new(ErrorKind::Malformed, message)
            };
            let (path, end) = Path::read(line.split_whitespace()).map_err(|error| refuse(error.message()))?;
            let agreeing = results.combine(Results::of(end.verdict(0)), u32::saturating_mul);
            if end.turn() == Turn::Over && agreeing != results {
                return Err(refuse(&text!("its result is wrong", "結果が合いません", "结果不符")));
            }
            memory.insert(path, results);
        }
        // The curve is only a picture of the past, so one that does not fit is started again.
        let is_share = |share: f32| (0.0..=1.001).contains(&share);
        let fits = curve.len() <= LONGEST_CURVE
            && curve.is_sorted_by_key(|exam| exam.games)
            && curve.iter().all(|exam| is_share(exam.wins) && is_share(exam.losses))
            && curve.last() == Some(&memory.lessons.exam(memory.games()));
        memory.curve = if fits { std::mem::take(&mut curve) } else { Vec::new() };
        Ok(memory)
    }

    /// The stored form.
    pub fn to_json(&self) -> String {
        let line = |path: Path| path.squares().map(|square| square.to_string()).collect::<Vec<_>>().join(" ");
        let lines = self.endings().map(|(path, results)| (line(path), results)).collect();
        write_json(&Stored { format: FORMAT, game: TicTacToe::info().id.to_owned(), lines, curve: self.curve.clone() })
    }
}
