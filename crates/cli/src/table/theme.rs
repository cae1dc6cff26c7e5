//! The colours of each kind of furniture, as indices of the 256-colour palette.

use ratatui::style::Style;
use teban_engine::scene::Theme;

use crate::ui::palette::{ink, paint};

#[derive(Clone, Copy, Debug)]
pub(super) struct Colours {
    /// The table top, and writing on it.
    pub ground: Style,
    /// Titles and empty places.
    pub faint: Style,
    /// A board, and its lines.
    pub board: Style,
    /// The letters and numbers round a board.
    pub coordinates: Style,
    /// Large numbers.
    pub figures: u8,
    /// The face of a picture card.
    pub picture: Style,
    /// The background of a counter or a button.
    pub chip: Style,
}

pub(super) fn colours(theme: Theme) -> Colours {
    let plain = Colours {
        ground: paint(253, 234),
        faint: ink(245),
        board: paint(243, 235),
        coordinates: ink(245),
        figures: 221,
        picture: paint(231, 24),
        chip: paint(255, 238),
    };
    match theme {
        Theme::Wood => Colours { board: paint(94, 137), coordinates: ink(52), ..plain },
        Theme::Garden => {
            Colours { ground: paint(235, 187), faint: ink(137), figures: 94, chip: paint(230, 95), ..plain }
        }
        Theme::Arcade => Colours {
            ground: paint(231, 17),
            faint: ink(104),
            board: paint(231, 53),
            picture: paint(231, 25),
            chip: paint(231, 161),
            ..plain
        },
        Theme::Felt => {
            Colours { ground: paint(255, 22), faint: ink(108), picture: paint(231, 31), chip: paint(255, 235), ..plain }
        }
        _ => plain,
    }
}
