//! The puzzles that come with Teban, mined from the engine's games against itself.

use super::{Goal, Puzzle, Theme, gomoku};
use crate::games::gomoku::{Color, Point, Rule};

/// Written by `cargo xtask mine-puzzles`. The page fetches it, and so does not link it.
pub const STARTER_SET: &str = include_str!("starter.txt");
const SIZE: usize = 15;

/// Gomoku puzzles on 15x15 boards, one a line: the rule, the goal, the themes, the rating, the
/// stones from Black's first, and the solution. A point is two letters, its column and its row.
#[derive(Clone, Debug, Default)]
pub struct StarterSet(Vec<Puzzle>);

impl StarterSet {
    /// The puzzles of `text`, or nothing if a line is not one.
    pub fn read(text: &str) -> Option<StarterSet> {
        text.lines().map(read_line).collect::<Option<_>>().map(StarterSet)
    }

    /// The line for a puzzle that is posed after `stones`.
    pub fn line(rule: Rule, stones: &[Point], puzzle: &Puzzle) -> String {
        let letters = |point: Point| [point.column(), point.row()].map(|line| char::from(b'a' + line as u8));
        let stones: String = stones.iter().copied().flat_map(letters).collect();
        let solution: String = puzzle.solution.iter().filter_map(|id| Point::from_id(id)).flat_map(letters).collect();
        let themes: Vec<&str> = puzzle.themes.iter().map(|theme| theme.id()).collect();
        format!("{} {} {} {} {stones} {solution}", rule.id(), puzzle.goal.id(), themes.join(","), puzzle.rating)
    }

    /// The puzzles, the easiest first.
    pub fn puzzles(&self) -> &[Puzzle] {
        &self.0
    }
}

fn read_line(line: &str) -> Option<Puzzle> {
    let [rule, goal, themes, rating, stones, solution] = line.split(' ').collect::<Vec<_>>().try_into().ok()?;
    let mut stones: Vec<(Point, Color)> =
        points(stones)?.into_iter().zip([Color::Black, Color::White].into_iter().cycle()).collect();
    let (last, color) = stones.pop()?;
    Some(Puzzle {
        game: "gomoku".to_owned(),
        options: gomoku::options(Rule::from_id(rule)?, SIZE, &stones, color),
        moves: vec![last.to_string()],
        goal: Goal::from_id(goal)?,
        solution: points(solution)?.iter().map(Point::to_string).collect(),
        themes: themes.split(',').map(Theme::from_id).collect::<Option<_>>()?,
        rating: rating.parse().ok()?,
        title: None,
        mistake: None,
    })
}

fn points(letters: &str) -> Option<Vec<Point>> {
    let line = |letter: u8| letter.checked_sub(b'a').map(usize::from);
    letters.as_bytes().as_chunks().0.iter().map(|&[column, row]| Point::new(line(column)?, line(row)?)).collect()
}
