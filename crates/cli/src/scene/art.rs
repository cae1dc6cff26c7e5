//! The pictures that a scene can ask for by name.

use super::sprite::{Pixel, Sprite};

/// Stands in for a card that has yet to show.
pub(super) const UNKNOWN: &str = "unknown";

/// Each picture is a line `= NAME...` and then its rows of pixels, a letter to a colour.
const PICTURES: &str = include_str!("art.txt");

/// The largest picture by a name that fits, enlarged if there is room. A name such as `sheep-30`
/// that has no picture of its own gets that of `sheep`.
pub(super) fn find(name: &str, width: usize, rows: usize) -> Option<Sprite> {
    let sizes = |name: &str| {
        let pictures = PICTURES.split("= ").map(str::lines).filter_map(|mut lines| {
            lines.next()?.split(' ').any(|known| known == name).then(|| lines.map(str::as_bytes).collect::<Vec<_>>())
        });
        let zoomed =
            |picture: Vec<&'static [u8]>| ((width / picture[0].len()).min(2 * rows / picture.len()).min(2), picture);
        // Detail is better than size.
        pictures.map(zoomed).filter(|(zoom, _)| *zoom > 0).max_by_key(|(_, picture)| picture[0].len())
    };
    let (name, (zoom, picture)) = [Some(name), name.rsplit_once('-').map(|(kind, _)| kind)]
        .into_iter()
        .flatten()
        .find_map(|name| Some((name, sizes(name)?)))?;
    let mut sprite =
        Sprite::new(picture[0].len() * zoom, picture.len() * zoom, |x, y| pixel(*picture[y / zoom].get(x / zoom)?));
    sprite.sketch = sketch(name);
    Some(sprite)
}

#[rustfmt::skip]
fn sketch(name: &str) -> &'static [&'static str] {
    match name {
        "rock" =>     &["           ", "  _ _ _ _  ", " (_|_|_|_) ", " (___)   | ", "  \\_____/  "],
        "scissors" => &[" ()  ()    ", "  \\\\//_ _  ", "  |  |_|_) ", " (___)   | ", "  \\_____/  "],
        "paper" =>    &["   _.-.-._ ", "  | | | | |", " _| | | | |", " \\        |", "  \\______/ "],
        "sheep" =>    &[" ,@@. ", "(@@@\")", " |  | "],
        UNKNOWN =>    &[" .--. ", "    _)", "   |  ", "   o  "],
        _ => &[],
    }
}

/// Capital letters are details, which are left blank where there is no colour.
fn pixel(letter: u8) -> Option<Pixel> {
    let colour = match letter.to_ascii_lowercase() {
        b'w' => 231,
        b'l' => 252,
        b'a' => 246,
        b'k' => 16,
        b's' => 223,
        b't' => 173,
        b'n' => 130,
        b'r' => 196,
        b'o' => 208,
        b'y' => 226,
        b'g' => 77,
        b'b' => 117,
        b'v' => 141,
        b'p' => 218,
        _ => return None,
    };
    Some(Pixel { colour, is_detail: letter.is_ascii_uppercase() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_picture_is_a_rectangle_of_known_colours() {
        for picture in PICTURES.split("= ").skip(1) {
            let rows: Vec<&str> = picture.lines().skip(1).collect();
            assert!(rows.iter().all(|row| row.len() == rows[0].len()), "{picture}");
            assert!(rows.concat().bytes().all(|letter| letter == b'.' || pixel(letter).is_some()), "{picture}");
        }
    }
}
