//! Positions from self-play in the form that the learner reads.

use teban_engine::opponents::gomoku_training::Trainee;

use super::selfplay::{Turn, targets};

pub struct Lesson {
    /// The patterns of the candidate moves, then of the other cells that see a stone.
    pub stars: Box<[[u16; 4]]>,
    /// One for each candidate move.
    pub hints: Box<[[u8; 3]]>,
    pub summaries: [usize; 2],
    pub head: usize,
    /// The search's move, unless there was nothing to choose.
    pub best: Option<usize>,
    /// The mover's chance of winning.
    pub target: f32,
}

/// Replays a game. `groups` tells which patterns hold a stone.
pub fn lessons(engine: &mut Trainee, groups: &[Option<[usize; 3]>], turns: &[Turn]) -> Vec<Lesson> {
    engine.restart();
    let mut lessons = Vec::new();
    for (turn, target) in turns.iter().zip(targets(turns)) {
        if let (Some((best, log_odds)), Some(inputs)) = (turn.verdict, engine.inputs()) {
            let (candidates, others) = inputs.stars.split_at(inputs.moves.len());
            let sees_stone = |star: &&[u16; 4]| star.iter().any(|&pattern| groups[usize::from(pattern)].is_some());
            let is_choice = inputs.moves.len() > 1 && log_odds > -12.0;
            lessons.push(Lesson {
                stars: candidates.iter().chain(others.iter().filter(sees_stone)).copied().collect(),
                hints: inputs.hints.into(),
                summaries: inputs.summaries,
                head: inputs.head,
                best: inputs.moves.iter().position(|&cell| cell == best).filter(|_| is_choice),
                target,
            });
        }
        engine.play(turn.played);
    }
    lessons
}
