//! Gomoku puzzles, posed and judged by the provers. "By force" means by fours and threes.

use super::{Goal, Puzzle, Ruling, Theme, rating};
use crate::base::Sort;
use crate::games::gomoku::{Color, Gomoku, Move, Point, Rule, Stage};
use crate::matches::Match;
use crate::opponents::gomoku_proof::{By, Finding, Proof, Resistance, prove, resist};
use crate::opponents::{GomokuPlayer, Level, Opponent, Search};
use crate::rules::{Game, Options, Position, Turn, after, start};
use crate::scene::Orientation;

/// For one proof, and for the proofs against all the replies to one move.
const PROOF_NODES: u64 = 300_000;
const RESISTANCE_NODES: u64 = 2_000_000;
const SEARCH_NODES: u64 = 30_000;
/// How many of the engine's moves are tried as a defence.
const DEFENCES_TRIED: usize = 6;

pub(super) fn pose(game: &Match, goal: Goal, idea: Option<&str>) -> Option<Puzzle> {
    let played = game.position().downcast::<Gomoku>().filter(|played| played.stage() == Stage::Playing)?;
    // The last stone is played again, so that it is marked.
    let last = game.ply().checked_sub(1).and_then(|ply| Point::from_id(game.id_at(ply)?));
    let last = last.filter(|&point| played.stone(point) == Some(played.to_move().other()));
    let options = set_up(played, last, if last.is_some() { played.to_move().other() } else { played.to_move() });
    let position: Gomoku = start(&set_up(played, None, played.to_move())).ok()?;
    let (solution, themes, rating) = match goal {
        Goal::Win => find_win(&position)?,
        Goal::Defend => find_defence(&position, idea)?,
    };
    let moves = last.iter().map(Point::to_string).collect();
    Some(Puzzle {
        game: "gomoku".to_owned(),
        options,
        moves,
        goal,
        solution,
        themes,
        rating,
        title: None,
        mistake: None,
    })
}

/// The options that set the stones up, with no opening, no passing and fouls barred.
fn set_up(position: &Gomoku, left_out: Option<Point>, to_move: Color) -> Options {
    let stones = position.stones().filter(|&(point, _)| Some(point) != left_out);
    options(position.rule(), position.size(), &stones.collect::<Vec<_>>(), to_move)
}

pub(super) fn options(rule: Rule, size: usize, stones: &[(Point, Color)], to_move: Color) -> Options {
    let of = |color| {
        let own = stones.iter().filter(|&&(_, stone)| stone == color);
        own.map(|(point, _)| point.to_string()).collect::<Vec<_>>()
    };
    Options::new()
        .with("rule", rule.id())
        .with("size", size as i64)
        .with("black", of(Color::Black))
        .with("white", of(Color::White))
        .with("to_move", if to_move == Color::Black { "black" } else { "white" })
}

type Answer = (Vec<String>, Vec<Theme>, u32);

fn find_win(position: &Gomoku) -> Option<Answer> {
    let by_fours = win(position, By::Fours);
    let by_threats = win(position, By::Threats);
    let (proof, theme) = match (by_fours, by_threats) {
        (Some(fours), threats) if threats.as_ref().is_none_or(|threats| threats.line.len() >= fours.line.len()) => {
            (fours, Theme::Fours)
        }
        (_, threats) => (threats?, Theme::Threes),
    };
    let has_fouls = is_decided_by_fouls(position, &proof.line);
    let (base, step) = if theme == Theme::Fours { (400, 330) } else { (350, 500) };
    let rating = rating(base + if has_fouls { 200 } else { 0 }, step, proof.line.len().div_ceil(2));
    Some((proof.line, [Some(theme), has_fouls.then_some(Theme::Forbidden)].into_iter().flatten().collect(), rating))
}

fn find_defence(position: &Gomoku, idea: Option<&str>) -> Option<Answer> {
    if win(position, By::Threats).is_some() {
        return None;
    }
    let threat = threat(position)?;
    let advised =
        GomokuPlayer::new(Level::Best).choose(position, &mut Search::new(0).nodes(SEARCH_NODES).lines(DEFENCES_TRIED));
    let advised = advised.lines.iter().filter_map(|line| line.moves.first()).map(Move::to_string);
    let mut tried = idea.map(str::to_owned).into_iter().chain(advised);
    let defence = tried.find(|id| judge(position, Goal::Defend, id) == Ruling::Solved)?;
    Some((vec![defence], vec![Theme::Defence], rating(450, 430, threat.line.len().div_ceil(2))))
}

pub(super) fn proof(position: &Gomoku, goal: Goal) -> Option<Proof> {
    match goal {
        Goal::Win => win(position, By::Threats).or_else(|| win(position, By::Fours)),
        Goal::Defend => threat(position),
    }
}

/// The win that the other side would have if the side to move passed.
fn threat(position: &Gomoku) -> Option<Proof> {
    win(&start(&set_up(position, None, position.to_move().other())).ok()?, By::Threats)
}

fn win(position: &Gomoku, by: By) -> Option<Proof> {
    prove(&Position::new(position.clone()), by, PROOF_NODES, &|| false)
        .ok()
        .filter(|proof| proof.result == Finding::Win)
}

/// Whether White's winning line leaves Black a block that is forbidden.
fn is_decided_by_fouls(position: &Gomoku, line: &[String]) -> bool {
    let Some((five, before)) = line.split_last().filter(|(_, before)| !before.is_empty()) else { return false };
    let mut position = position.clone();
    before[..before.len() - 1].iter().filter_map(|id| Move::from_id(id)).for_each(|mv| position.apply(mv));
    Point::from_id(five).is_some_and(|point| position.foul(point).is_some())
}

pub(super) fn judge(position: &Gomoku, goal: Goal, id: &str) -> Ruling {
    let Some(choice) = position.find_move(id) else { return Ruling::Unsettled };
    let next = after(position, choice.mv);
    if next.turn() == Turn::Over {
        let least = if goal == Goal::Win { 1 } else { 0 };
        let is_enough = next.score(next.seat_of(position.to_move())) >= least;
        return if is_enough { Ruling::Solved } else { Ruling::Wrong { line: Vec::new() } };
    }
    match (win(&next, By::Threats), goal) {
        (Some(loss), _) => Ruling::Wrong { line: loss.line },
        (None, Goal::Win) => judge_attack(&next),
        (None, Goal::Defend) => judge_defence(&next),
    }
}

fn judge_attack(position: &Gomoku) -> Ruling {
    match resist(position, best_move(position), RESISTANCE_NODES) {
        Resistance::Holds(reply) => Ruling::Wrong { line: vec![reply.to_string()] },
        Resistance::Unsettled(_) => Ruling::Unsettled,
        Resistance::Loses(reply) => {
            let next = after(position, reply);
            if next.turn() == Turn::Over {
                return Ruling::Solved;
            }
            let proved = win(&next, By::Threats).and_then(|proof| proof.line.into_iter().next());
            Ruling::Right {
                reply: vec![reply.to_string()],
                next: proved.unwrap_or_else(|| best_move(&next).to_string()),
            }
        }
    }
}

/// A four only puts the question off, unless it or its block spoils the threat.
fn judge_defence(position: &Gomoku) -> Ruling {
    let is_four = threat(position).is_some_and(|threat| threat.line.len() == 1);
    if !is_four {
        return Ruling::Solved;
    }
    let block = best_move(position);
    let next = after(position, block);
    if next.turn() == Turn::Over || threat(&next).is_none() {
        return Ruling::Solved;
    }
    match resist(&next, best_move(&next), RESISTANCE_NODES) {
        Resistance::Holds(defence) => Ruling::Right { reply: vec![block.to_string()], next: defence.to_string() },
        Resistance::Unsettled(_) => Ruling::Unsettled,
        Resistance::Loses(_) => Ruling::Wrong { line: vec![block.to_string()] },
    }
}

fn best_move(position: &Gomoku) -> Move {
    GomokuPlayer::new(Level::Best).choose(position, &mut Search::new(0).nodes(SEARCH_NODES)).best
}

/// A gomoku puzzle's position as text that its mirror images share.
pub(super) fn shape(puzzle: &Puzzle) -> Option<String> {
    let mut position: Gomoku = start(&puzzle.options).ok().filter(|_| puzzle.game == "gomoku")?;
    for id in &puzzle.moves {
        position.apply(position.find_move(id)?.mv);
    }
    let seen = |orientation: Orientation| {
        let image =
            |(point, color): (Point, Color)| (point.image(orientation, position.size()).to_string(), color as u8);
        let mut stones: Vec<_> = position.stones().map(image).collect();
        stones.order();
        stones.iter().map(|(point, color)| format!("{point}:{color} ")).collect::<String>()
    };
    let stones = Orientation::ALL.into_iter().map(seen).min()?;
    Some(format!("{} {} {} {stones}", position.rule().id(), position.size(), position.to_move() as u8))
}
