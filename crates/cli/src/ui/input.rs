//! What the player did.

use super::{Key, Target};

/// What the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Key(Key),
    /// A click, on a target or on nothing.
    Click(Option<Target>),
    /// The pointer has come onto a target.
    Hover(Target),
    /// The button, pressed on another target, was let go on this one.
    Drop(Target),
    /// The wheel, in notches towards the end.
    Scroll(isize),
}
