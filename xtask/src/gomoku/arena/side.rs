//! One side of a match: a program, an earlier commit's engine, or this checkout's own.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use teban_engine::games::gomoku::{Gomoku, Point, Rule};
use teban_engine::opponents::gomoku_training::{MARGINS, Trainee, Tuning, WEIGHTS};

use crate::gomoku::brain::{Answer, Brain, Contestant};
use crate::shell::{cargo, outside_xtask, run, target_folder};

pub struct Side {
    /// As it was typed.
    pub name: String,
    kind: Kind,
}

enum Kind {
    Program(Contestant),
    /// The search alone, in this process, so that weights and margins are tried without a build.
    Own {
        weights: Vec<u8>,
        tuning: Tuning,
        nodes: u64,
    },
}

impl Side {
    /// Reads a side's description, and builds its engine if that is an earlier commit's.
    pub fn prepare(name: &str) -> Result<Side> {
        let prepare = || {
            if name.split(',').next() == Some("self") {
                return own(name.split(',').skip(1));
            }
            let mut contestant: Contestant = name.parse()?;
            if let Some(revision) = contestant.path.strip_prefix("git:") {
                contestant.path = build_revision(revision)?.display().to_string();
            }
            Ok(Kind::Program(contestant))
        };
        Ok(Side { name: name.to_owned(), kind: prepare().with_context(|| format!("cannot use `{name}`"))? })
    }

    /// Changes when the engine does, so that a log is not taken up by another build.
    pub fn fingerprint(&self) -> u32 {
        let mut hasher = DefaultHasher::new();
        let program = match &self.kind {
            Kind::Program(contestant) => Ok(PathBuf::from(&contestant.path)),
            Kind::Own { weights, .. } => {
                weights.hash(&mut hasher);
                std::env::current_exe()
            }
        };
        program.and_then(std::fs::read).ok().hash(&mut hasher);
        hasher.finish() as u32
    }

    pub fn start(&self, empty: &Gomoku, grace: Duration) -> Result<Player> {
        Ok(match &self.kind {
            Kind::Program(contestant) => {
                let rule = match empty.rule() {
                    Rule::Standard => 1,
                    Rule::Renju => 4,
                    _ => 0,
                };
                let brain = Brain::start(contestant, empty.size(), rule)?;
                Player::Program { brain, limit: contestant.turn() + grace, has_moved: false }
            }
            Kind::Own { weights, tuning, nodes } => {
                let engine = Trainee::new(weights, empty.rule(), empty.size());
                let mut engine = engine.with_context(|| format!("`{}` has weights for another network", self.name))?;
                engine.tune(*tuning);
                engine.forget(*nodes);
                Player::Own { engine: Box::new(engine), nodes: *nodes, seen: 0 }
            }
        })
    }
}

fn own<'a>(settings: impl Iterator<Item = &'a str>) -> Result<Kind> {
    let (mut weights, mut tuning, mut nodes) = (WEIGHTS.to_vec(), Tuning::default(), None);
    for setting in settings {
        let (key, value) = setting.split_once('=').with_context(|| format!("`{setting}` has no value"))?;
        match (key, MARGINS.iter().find(|margin| margin.name == key)) {
            ("nodes", _) => nodes = Some(value.parse::<u32>().with_context(|| format!("`{value}` is not a count"))?),
            ("weights", _) => weights = std::fs::read(value).with_context(|| format!("cannot read {value}"))?,
            (_, Some(margin)) => {
                let changed = value.parse().ok().and_then(|value| tuning.with(key, value));
                tuning = changed.with_context(|| format!("{key} must be within {:?}", margin.range))?;
            }
            (_, None) => {
                let margins: Vec<_> = MARGINS.iter().map(|margin| margin.name).collect();
                bail!("`self` takes nodes, weights, {}, but not {key}", margins.join(", "));
            }
        }
    }
    Ok(Kind::Own { weights, tuning, nodes: nodes.context("`self` needs nodes=N")?.into() })
}

/// The `pbrain-teban` of a commit, which is built once and kept in the target folder.
fn build_revision(revision: &str) -> Result<PathBuf> {
    let mut find = outside_xtask("git", "rev-parse --verify --quiet --end-of-options");
    let found = find.arg(format!("{revision}^{{commit}}")).output().context("could not start git")?;
    ensure!(found.status.success(), "`{revision}` is not a commit of this repository");
    let commit = String::from_utf8(found.stdout)?;
    let folder = target_folder()?.join("revisions").join(commit.trim());
    let program = folder.join(format!("target/release/pbrain-teban{}", std::env::consts::EXE_SUFFIX));
    if !program.exists() {
        std::fs::create_dir_all(&folder)?;
        let archive = folder.join("source.tar");
        run(outside_xtask("git", "archive --output").arg(&archive).arg(commit.trim()))?;
        run(Command::new("tar").arg("-xf").arg(&archive).current_dir(&folder))?;
        run(cargo("build --release --locked --bin pbrain-teban --target-dir target").current_dir(&folder))?;
    }
    Ok(program)
}

/// A side in one game.
pub enum Player {
    Program { brain: Brain, limit: Duration, has_moved: bool },
    Own { engine: Box<Trainee>, nodes: u64, seen: usize },
}

impl Player {
    pub fn choose(&mut self, moves: &[Point]) -> Result<Answer> {
        match self {
            Player::Program { brain, limit, has_moved } => {
                brain.choose(moves, std::mem::replace(has_moved, true), *limit)
            }
            Player::Own { engine, nodes, seen } => {
                let started = Instant::now();
                moves[*seen..].iter().for_each(|point| engine.play(point.row() * 32 + point.column()));
                *seen = moves.len();
                let point = engine.search_exactly(*nodes).and_then(|(cell, _)| Point::new(cell % 32, cell / 32));
                Ok(Answer { point: point.context("no move")?, time: started.elapsed(), nodes: None })
            }
        }
    }
}
