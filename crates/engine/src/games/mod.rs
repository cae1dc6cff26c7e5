//! The rules of the five games.
//!
//! ```
//! use teban_engine::games::Gomoku;
//! use teban_engine::games::gomoku::{Color, Move, Point};
//! use teban_engine::{Game, Options, start};
//!
//! let mut game: Gomoku = start(&Options::new().with("rule", "renju"))?;
//! let centre = Point::from_id("h8").unwrap();
//! game.apply(Move::Place(centre));
//! assert_eq!(game.stone(centre), Some(Color::Black));
//! # Ok::<(), teban_engine::Error>(())
//! ```

pub mod gomoku;
pub mod janken;
pub mod shephy;
pub mod stones;
pub mod tictactoe;

pub use gomoku::Gomoku;
pub use janken::Janken;
pub use shephy::Shephy;
pub use stones::Stones;
pub use tictactoe::TicTacToe;

use crate::base::Text;
use crate::tr;

fn occupied(point: &str) -> Text {
    tr!("{point} is already taken", point)
}

fn board_is_full() -> Text {
    tr!("The board is full.")
}

fn order_name(seat: usize) -> Text {
    if seat == 0 { tr!("First player") } else { tr!("Second player") }
}
