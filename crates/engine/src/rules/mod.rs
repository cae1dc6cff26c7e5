//! What a game is: the rules trait, its moves and options, its tree, and its positions with their types erased.

mod game;
mod info;
mod interpret;
mod moves;
mod options;
pub(crate) mod past;
mod position;
mod sealed;
mod tree;
mod wager;
mod walk;

pub use game::{Game, Turn, Verdict, Viewer, legal_moves, start};
pub(crate) use game::{after, win_or_lose};
pub use info::{GameInfo, OptionKind, OptionSpec, Preset};
pub use moves::{Choice, Moves};
pub(crate) use moves::{has_id, id_number, no_move};
pub use options::{Options, Value};
pub use position::{MoveInfo, Position};
pub(crate) use sealed::narration;
pub(crate) use tree::advances_by_itself;
pub use tree::{Branch, Node};
pub(crate) use wager::{Wager, Wagering};
pub use walk::TreeMove;
