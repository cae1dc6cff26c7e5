//! The colours of each kind of furniture, as indices of the 256-colour palette.

use ratatui::style::{Color, Style};
use teban_engine::scene::{Scene, Theme};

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

/// The terminal's colour that is nearest to `0xRRGGBB`.
pub(super) fn nearest(colour: u32) -> u8 {
    let [_, red, green, blue] = colour.to_be_bytes();
    anstyle_lossy::rgb_to_xterm(anstyle::RgbColor(red, green, blue)).0
}

/// Black or white, whichever can be read on `0xRRGGBB`.
pub(super) fn ink_on(colour: u32) -> u8 {
    let [_, red, green, blue] = colour.to_be_bytes().map(u32::from);
    if 3 * red + 6 * green + blue > 1400 { 16 } else { 231 }
}

pub(super) fn colours(scene: &Scene) -> Colours {
    let colours = of_theme(scene.theme);
    let Some(table) = scene.palette.table else { return colours };
    let ground = ink(ink_on(table)).bg(Color::Indexed(nearest(table)));
    Colours { ground, faint: ink(if ink_on(table) == 16 { 239 } else { 250 }), ..colours }
}

fn of_theme(theme: Theme) -> Colours {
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
