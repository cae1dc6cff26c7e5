//! A game's own colours.

use serde::{Deserialize, Serialize};

/// Told apart by lightness as well as by hue.
const SEATS: [u32; 6] = [0xc62828, 0x2f7de1, 0xf2b705, 0x2e9e5b, 0x8e44ad, 0xf07f1a];
const SQUARES: [u32; 2] = [0xecd9b0, 0xa9794b];

/// The colours of a scene, each as `0xRRGGBB`. A terminal shows the nearest that it has.
///
/// ```
/// use teban_engine::scene::{Palette, Scene};
///
/// let scene = Scene::new().palette(Palette::new().seats([0x202020, 0xf5f0e6]).table(0x1d3557));
/// assert_eq!(scene.palette.seat(1), 0xf5f0e6);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Palette {
    /// Each seat's pieces.
    pub seats: Vec<u32>,
    /// The light and the dark cells of a board.
    pub squares: [u32; 2],
    /// The table, in place of its theme's.
    pub table: Option<u32>,
}

impl Default for Palette {
    fn default() -> Palette {
        Palette { seats: SEATS.to_vec(), squares: SQUARES, table: None }
    }
}

impl Palette {
    /// The usual colours: red, blue, yellow and green seats on a wooden board.
    pub fn new() -> Palette {
        Palette::default()
    }

    /// Sets the colour of each seat's pieces.
    #[must_use]
    pub fn seats(self, seats: impl IntoIterator<Item = u32>) -> Palette {
        Palette { seats: seats.into_iter().collect(), ..self }
    }

    /// Sets the colours of [`Tint::Light`] and [`Tint::Dark`].
    #[must_use]
    pub fn squares(self, light: u32, dark: u32) -> Palette {
        Palette { squares: [light, dark], ..self }
    }

    /// Sets the colour of the table.
    #[must_use]
    pub fn table(self, table: u32) -> Palette {
        Palette { table: Some(table), ..self }
    }

    /// The colour of a seat.
    pub fn seat(&self, seat: usize) -> u32 {
        self.seats.get(seat).copied().unwrap_or(SEATS[seat % SEATS.len()])
    }

    /// The colour of a tinted cell. A seat's is paler than its pieces, which must show on it.
    pub fn tint(&self, tint: Tint) -> u32 {
        match tint {
            Tint::Light => self.squares[0],
            Tint::Dark => self.squares[1],
            Tint::Seat(seat) => ((self.seat(seat) & 0xfe_fefe) + (self.squares[0] & 0xfe_fefe)) / 2,
        }
    }
}

/// The colour of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Tint {
    /// A light square.
    Light,
    /// A dark square.
    Dark,
    /// A place that belongs to a seat, such as its home.
    Seat(usize),
}
