//! Self-play games on disk. A file is only ever added to, so a kill loses the game in hand at most.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use teban_engine::games::gomoku::Rule;

use crate::gomoku::run::Journal;

/// The start of a file of games, with its format version.
const MAGIC: &[u8; 8] = b"TEBANS\x00\x01";
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
const HEADER_BYTES: usize = 12;

/// A game in terms that no network's design enters into. A cell is `row * 32 + column`.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// Its place in its generation, which fixes its random numbers.
    pub number: u32,
    /// The budget of each search.
    pub nodes: u32,
    pub rule: Rule,
    pub size: u8,
    pub opening: Vec<u16>,
    pub turns: Vec<Turn>,
}

/// A move that was searched.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub played: u16,
    pub best: u16,
    /// The search's score for the mover.
    pub score: i16,
}

impl Game {
    /// Little-endian: the number, the nodes, a byte each for the rule, the size and the two lengths,
    /// two bytes for each opening stone, and six for each turn.
    fn to_bytes(&self) -> Vec<u8> {
        let rule = RULES.iter().position(|&rule| rule == self.rule).expect("every rule is listed");
        let mut bytes = [self.number.to_le_bytes(), self.nodes.to_le_bytes()].concat();
        bytes.extend([rule as u8, self.size, self.opening.len() as u8, self.turns.len() as u8]);
        let turns = self.turns.iter().flat_map(|turn| [turn.played, turn.best, turn.score.cast_unsigned()]);
        bytes.extend(self.opening.iter().copied().chain(turns).flat_map(u16::to_le_bytes));
        bytes
    }

    /// The first game in `bytes` and its length, or `None` if it is cut short.
    fn from_bytes(bytes: &[u8]) -> Result<Option<(Game, usize)>> {
        let Some((header, rest)) = bytes.split_first_chunk::<HEADER_BYTES>() else { return Ok(None) };
        let words = header.as_chunks::<4>().0;
        let [rule, size, stones, turns] = words[2];
        let rule = *RULES.get(usize::from(rule)).context("the rule is unknown")?;
        ensure!((5..=26).contains(&size), "the board is {size} wide");
        let Some(body) = rest.get(..2 * usize::from(stones) + 6 * usize::from(turns)) else { return Ok(None) };
        let numbers: Vec<u16> = body.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
        let (opening, turns) = numbers.split_at(stones.into());
        let turn = |&[played, best, score]: &[u16; 3]| Turn { played, best, score: score.cast_signed() };
        let game = Game {
            number: u32::from_le_bytes(words[0]),
            nodes: u32::from_le_bytes(words[1]),
            rule,
            size,
            opening: opening.to_vec(),
            turns: turns.as_chunks().0.iter().map(turn).collect(),
        };
        game.check_cells()?;
        Ok(Some((game, HEADER_BYTES + body.len())))
    }

    fn check_cells(&self) -> Result<()> {
        let mut taken = [false; 32 * 32];
        for cell in self.opening.iter().copied().chain(self.turns.iter().map(|turn| turn.played)) {
            ensure!((cell % 32).max(cell / 32) < self.size.into(), "a stone is off the board");
            ensure!(!std::mem::replace(&mut taken[usize::from(cell)], true), "a point is played twice");
        }
        Ok(())
    }
}

/// The whole games in `bytes` by number, and where the last of them ends.
fn parse(bytes: &[u8], path: &Path) -> Result<(Vec<Game>, usize)> {
    let mut games = Vec::new();
    if !bytes.starts_with(MAGIC) {
        ensure!(MAGIC.starts_with(bytes), "{} is not a file of self-play games", path.display());
        return Ok((games, 0));
    }
    let mut end = MAGIC.len();
    while let Some((game, length)) =
        Game::from_bytes(&bytes[end..]).with_context(|| format!("{} is damaged at byte {end}", path.display()))?
    {
        games.push(game);
        end += length;
    }
    games.sort_by_key(|game| game.number);
    Ok((games, end))
}

/// The games in a file, to which another run may be adding.
pub fn read(path: &Path) -> Result<Vec<Game>> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(parse(&bytes, path)?.0)
}

/// A file of games that is open for more.
pub struct GameFile(Journal);

impl GameFile {
    /// Opens or starts a file, and returns the games that it holds. A game cut short is dropped.
    pub fn open(path: &Path) -> Result<(GameFile, Vec<Game>)> {
        let (mut file, bytes) = Journal::open(path)?;
        let (games, end) = parse(&bytes, path)?;
        file.cut(end)?;
        if end == 0 {
            file.add(MAGIC)?;
        }
        Ok((GameFile(file), games))
    }

    pub fn add(&mut self, game: &Game) -> Result<()> {
        self.0.add(&game.to_bytes())
    }
}
