//! The points that renju forbids to Black.

use serde::Serialize;

use super::board::{Board, Color, Line, Point};
use crate::base::Text;
use crate::tr;

/// Why a point is forbidden to Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Foul {
    /// It makes six or more in a row.
    Overline,
    /// It makes two fours.
    DoubleFour,
    /// It makes two open threes.
    DoubleThree,
}

impl Foul {
    pub(super) fn name(self) -> Text {
        match self {
            Foul::Overline => tr!("an overline"),
            Foul::DoubleFour => tr!("a double four"),
            Foul::DoubleThree => tr!("a double three"),
        }
    }

    pub(super) fn explain(self, point: Point) -> Text {
        let what = self.name();
        tr!("{point} is forbidden to Black: it makes {what}", point; what)
    }
}

/// Why Black may not play on a free point, if so.
pub(super) fn foul(board: &Board, point: Point) -> Option<Foul> {
    let lines = board.lines(point, Color::Black).map(|line| line.with(0));
    // A foul takes three stones on each of two lines, or five on one.
    let crowded = |least: u32| lines.iter().filter(|line| line.near() >= least).count();
    if (crowded(3) < 2 && crowded(5) == 0) || makes_five(&lines) {
        return None;
    }
    if lines.iter().any(|line| line.run().len() > 5) {
        return Some(Foul::Overline);
    }
    let rays: [Ray<'_>; 4] = std::array::from_fn(|direction| Ray { board, point, direction, line: lines[direction] });
    if rays.iter().map(Ray::fours).sum::<usize>() >= 2 {
        return Some(Foul::DoubleFour);
    }
    if rays.iter().filter(|ray| ray.straight_four_points().next().is_some()).count() < 2 {
        return None;
    }
    let mut next = board.clone();
    next.place(point, Color::Black);
    let playable =
        |point| !makes_five(&next.lines(point, Color::Black).map(|line| line.with(0))) && foul(&next, point).is_none();
    let threes = rays.iter().filter(|ray| ray.straight_four_points().any(playable)).count();
    (threes >= 2).then_some(Foul::DoubleThree)
}

fn makes_five(lines: &[Line; 4]) -> bool {
    lines.iter().any(|line| line.run().len() == 5)
}

/// One line through the point being tested, with Black's stone on that point.
#[derive(Clone, Copy)]
struct Ray<'a> {
    board: &'a Board,
    point: Point,
    direction: usize,
    line: Line,
}

impl Ray<'_> {
    fn free_point(&self, steps: i32) -> Option<Point> {
        self.board.step(self.point, self.direction, steps).filter(|_| self.line.is_free(steps))
    }

    /// The two places where one more stone would lengthen the run through the point.
    fn ends(&self) -> [i32; 2] {
        let run = self.line.run();
        [run.start - 1, run.end]
    }

    fn five_points(&self) -> usize {
        let makes_five = |&steps: &i32| self.free_point(steps).is_some() && self.line.with(steps).run().len() == 5;
        self.ends().into_iter().filter(makes_five).count()
    }

    fn is_straight_four(&self) -> bool {
        self.line.run().len() == 4 && self.five_points() == 2
    }

    fn fours(&self) -> usize {
        if self.is_straight_four() { 1 } else { self.five_points() }
    }

    fn straight_four_points(&self) -> impl Iterator<Item = Point> {
        self.ends().into_iter().filter_map(|steps| {
            self.free_point(steps).filter(|_| Ray { line: self.line.with(steps), ..*self }.is_straight_four())
        })
    }
}
