//! The eight ways to look at a board.

use serde::{Deserialize, Serialize};

/// How a board is turned and mirrored for showing. The default is as the rules see it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Orientation {
    /// Whether the board's columns run across the picture.
    transposed: bool,
    /// Whether the picture's left and right are then exchanged.
    mirrored: bool,
    /// Whether its top and bottom are then exchanged.
    flipped: bool,
}

impl Orientation {
    /// Every orientation, the default first.
    pub const ALL: [Orientation; 8] = {
        let mut all = [Orientation { transposed: false, mirrored: false, flipped: false }; 8];
        let mut bits = 0;
        while bits < all.len() {
            all[bits] = Orientation { transposed: bits & 4 != 0, mirrored: bits & 1 != 0, flipped: bits & 2 != 0 };
            bits += 1;
        }
        all
    };

    /// The picture turned a quarter clockwise.
    #[must_use]
    pub fn turned(self) -> Orientation {
        Orientation { transposed: !self.transposed, mirrored: !self.flipped, flipped: self.mirrored }
    }

    /// The picture with its left and right exchanged.
    #[must_use]
    pub fn mirrored(self) -> Orientation {
        Orientation { mirrored: !self.mirrored, ..self }
    }

    /// Whether rows of hexagons go left from the top, and not right.
    pub(super) fn leans_left(self) -> bool {
        self.mirrored != self.flipped
    }

    pub(super) fn is_transposed(self) -> bool {
        self.transposed
    }

    /// Where a step to the right and down on the board goes in the picture.
    pub(crate) fn image(self, (right, down): (i32, i32)) -> (i32, i32) {
        let (x, y) = if self.transposed { (down, right) } else { (right, down) };
        (if self.mirrored { -x } else { x }, if self.flipped { -y } else { y })
    }

    /// The board's column and row at a place in a picture of this size. All count from the top left.
    pub(super) fn on_board(self, (x, y): (usize, usize), (width, height): (usize, usize)) -> (usize, usize) {
        let x = if self.mirrored { width.saturating_sub(x + 1) } else { x };
        let y = if self.flipped { height.saturating_sub(y + 1) } else { y };
        if self.transposed { (y, x) } else { (x, y) }
    }
}
