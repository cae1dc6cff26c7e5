//! The board as the protocol gives it: whose each stone is, but not its colour.

use teban_engine::games::gomoku::{Gomoku, Point, Stage};
use teban_engine::{Options, start};

use super::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Engine,
    Opponent,
}

/// Rows are counted from the top here and from the bottom in the game. The mirror image plays the same.
#[derive(Clone)]
pub(super) struct Stones {
    size: usize,
    placed: Vec<(Point, Owner)>,
}

pub(super) fn coordinates(point: Point) -> String {
    format!("{},{}", point.column(), point.row())
}

/// Exactly `N` numbers between commas.
pub(super) fn numbers<const N: usize>(text: &str, form: &str) -> Result<[usize; N], String> {
    let numbers: Option<Vec<usize>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| format!("expected {form}, not {}", quoted(text)))
}

impl Stones {
    pub fn new(size: usize) -> Result<Stones, String> {
        match size {
            5..=26 => Ok(Stones { size, placed: Vec::new() }),
            _ => Err(format!("size {size} is not supported: the board may be 5 to 26 wide")),
        }
    }

    pub fn square([width, height]: [usize; 2]) -> Result<Stones, String> {
        if width == height { Stones::new(width) } else { Err("only square boards are supported".to_owned()) }
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.placed.iter().map(|&(point, _)| point)
    }

    /// The same board with the engine on the side to move.
    pub fn for_the_mover(mut self) -> Stones {
        let own = self.placed.iter().filter(|stone| stone.1 == Owner::Engine).count();
        let has_just_moved = match self.placed[..] {
            [.., (_, Owner::Opponent), (_, Owner::Engine)] => true,
            [.., (_, Owner::Engine)] => 2 * own > self.placed.len(),
            _ => false,
        };
        for (_, owner) in self.placed.iter_mut().filter(|_| has_just_moved) {
            *owner = if *owner == Owner::Engine { Owner::Opponent } else { Owner::Engine };
        }
        self
    }

    pub fn cleared(&self) -> Stones {
        Stones { size: self.size, placed: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.placed.is_empty()
    }

    pub fn point(&self, [column, row]: [usize; 2]) -> Result<Point, String> {
        Point::new(column, row)
            .filter(|_| column.max(row) < self.size)
            .ok_or_else(|| format!("{column},{row} is off the board"))
    }

    pub fn add(&mut self, point: Point, owner: Owner) -> Result<(), String> {
        if self.placed.iter().any(|&(taken, _)| taken == point) {
            return Err(format!("{} is occupied", coordinates(point)));
        }
        self.placed.push((point, owner));
        Ok(())
    }

    pub fn remove(&mut self, point: Point) -> Result<(), String> {
        let index = self.placed.iter().position(|&(taken, _)| taken == point);
        self.placed.remove(index.ok_or_else(|| format!("{} is empty", coordinates(point)))?);
        Ok(())
    }

    pub fn options(&self, rule: &str) -> Options {
        Options::new().with("size", self.size as i64).with("rule", rule)
    }

    /// The position with the engine to move.
    pub fn position(&self, rule: &str) -> Result<Gomoku, String> {
        let ids = |owner: Owner| -> Vec<String> {
            self.placed.iter().filter(|stone| stone.1 == owner).map(|(point, _)| point.to_string()).collect()
        };
        let (own, theirs) = (ids(Owner::Engine), ids(Owner::Opponent));
        // The counts tell the colours, unless someone has passed; then Black is whoever began.
        let is_black =
            own.len() == theirs.len() || (own.len() + 1 != theirs.len() && self.placed[0].1 == Owner::Engine);
        let (black, white, to_move) = if is_black { (own, theirs, "black") } else { (theirs, own, "white") };
        let options = self.options(rule).with("black", black).with("white", white).with("to_move", to_move);
        let position: Gomoku = start(&options).map_err(|error| error.to_string())?;
        match position.stage() {
            Stage::Playing => Ok(position),
            Stage::Five(_) => Err("the game is over: there are five in a row".to_owned()),
            _ => Err("the game is over: no move is left".to_owned()),
        }
    }
}
