//! The mirror images and turned images of a point, given the stones on the board.

use super::{Color, Gomoku, Point};
use crate::scene::Orientation;

impl Gomoku {
    /// The points that make the same shape with the stones as `point` does, itself first.
    ///
    /// A symmetry keeps each stone's colour, and turns about the stones' own centre, which need
    /// not be the board's.
    pub(crate) fn images(&self, point: Point) -> Vec<Point> {
        let stones: Vec<(Point, Color)> = self.stones().collect();
        let mut images = vec![point];
        for orientation in Orientation::ALL {
            let image = |point| image_about(&stones, point, orientation).filter(|&image| self.board.contains(image));
            let keeps_stones =
                stones.iter().all(|&(stone, color)| image(stone).and_then(|image| self.stone(image)) == Some(color));
            if let Some(image) = image(point).filter(|image| keeps_stones && !images.contains(image)) {
                images.push(image);
            }
        }
        images
    }
}

impl Point {
    /// Where it goes when a board that it is on, `size` wide, is turned about its centre.
    pub(crate) fn image(self, orientation: Orientation, size: usize) -> Point {
        let last = size as i32 - 1;
        let (x, y) = orientation.image((2 * i32::from(self.column) - last, 2 * i32::from(self.row) - last));
        Point { column: ((x + last) / 2) as u8, row: ((y + last) / 2) as u8 }
    }
}

/// Where a point goes when the board is turned about the stones' centre, if that is a point.
fn image_about(stones: &[(Point, Color)], point: Point, orientation: Orientation) -> Option<Point> {
    // Distances are multiplied by the number of stones, so that the centre falls on whole numbers.
    let scale = stones.len() as i32;
    let centre_x: i32 = stones.iter().map(|(stone, _)| i32::from(stone.column)).sum();
    let centre_y: i32 = stones.iter().map(|(stone, _)| i32::from(stone.row)).sum();
    let offset = (scale * i32::from(point.column) - centre_x, scale * i32::from(point.row) - centre_y);
    let (x, y) = orientation.image(offset);
    let line = |scaled: i32| (scaled.checked_rem(scale)? == 0).then(|| usize::try_from(scaled / scale).ok())?;
    Point::new(line(centre_x + x)?, line(centre_y + y)?)
}
