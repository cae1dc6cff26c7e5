//! The 26 openings of renju, which the first three stones name.

use super::{Color, Gomoku, Point};
use crate::base::Text;
use crate::scene::Orientation;
use crate::tr;

impl Gomoku {
    /// The name of the opening that a third stone on `third` makes from here.
    pub(crate) fn name_after(&self, third: Point) -> Option<Text> {
        let centre = self.board.centre();
        let is_third = self.stone_count() == 2 && self.to_move == Color::Black;
        if !is_third || self.size() != 15 || self.stone(centre) != Some(Color::Black) {
            return None;
        }
        let (second, _) = self.stones().find(|&(_, color)| color == Color::White)?;
        let offset = |line: u8| i32::from(line) - i32::from(centre.row);
        Orientation::ALL.into_iter().find_map(|orientation| {
            let image = |point: Point| {
                let (x, y) = orientation.image((offset(point.column), offset(point.row)));
                Point { column: centre.column.wrapping_add(x as u8), row: centre.row.wrapping_add(y as u8) }.to_string()
            };
            name(&image(second), &image(third))
        })
    }
}

fn name(second: &str, third: &str) -> Option<Text> {
    Some(match (second, third) {
        ("h9", "h10") => tr!("Kansei"),
        ("h9", "i10") => tr!("Keigetsu"),
        ("h9", "j10") => tr!("Sosei"),
        ("h9", "i9") => tr!("Kagetsu"),
        ("h9", "j9") => tr!("Zangetsu"),
        ("h9", "i8") => tr!("Ugetsu"),
        ("h9", "j8") => tr!("Kinsei"),
        ("h9", "h7") => tr!("Shogetsu"),
        ("h9", "i7") => tr!("Kyugetsu"),
        ("h9", "j7") => tr!("Shingetsu"),
        ("h9", "h6") => tr!("Zuisei"),
        ("h9", "i6") => tr!("Sangetsu"),
        ("h9", "j6") => tr!("Yusei"),
        ("i9", "j10") => tr!("Chosei"),
        ("i9", "j9") => tr!("Kyogetsu"),
        ("i9", "j8") => tr!("Kosei"),
        ("i9", "j7") => tr!("Suigetsu"),
        ("i9", "j6") => tr!("Ryusei"),
        ("i9", "i8") => tr!("Ungetsu"),
        ("i9", "i7") => tr!("Hogetsu"),
        ("i9", "i6") => tr!("Rangetsu"),
        ("i9", "h7") => tr!("Gingetsu"),
        ("i9", "h6") => tr!("Myojo"),
        ("i9", "g7") => tr!("Shagetsu"),
        ("i9", "g6") => tr!("Meigetsu"),
        ("i9", "f6") => tr!("Suisei"),
        _ => return None,
    })
}
