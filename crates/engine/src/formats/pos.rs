//! `.pos`: a count, and a byte for each move on 15x15.

use std::collections::HashSet;

use super::import::{Import, off_board};
use super::{Opened, Reader, Refusal, cut_short};
use crate::base::Error;
use crate::rules::Options;
use crate::tr;

const SIZE: u8 = 15;

/// The format has no signature. A file is one if it has the shape and is not text, or if its name
/// and either of those say so.
pub(super) fn detect(bytes: &[u8], file_name: &str) -> bool {
    let Some((&count, points)) = bytes.split_first() else {
        return false;
    };
    let mut seen = HashSet::new();
    let has_shape = points.len() == usize::from(count) && points.iter().all(|&at| at < SIZE * SIZE && seen.insert(at));
    let is_plain = |text: &str| !text.contains(|c: char| c.is_control() && !matches!(c, '\t' | '\n' | '\r'));
    // No count is as large as the first byte of a byte-order mark.
    let is_text = || count > SIZE * SIZE || str::from_utf8(bytes).is_ok_and(is_plain);
    if file_name.ends_with(".pos") { has_shape || !is_text() } else { has_shape && count > 0 && !is_text() }
}

pub(super) fn read(reader: &Reader<'_>, bytes: &[u8]) -> Result<Opened, Refusal> {
    let mut import = Import::gomoku(reader, Options::new().with("size", i64::from(SIZE)), &Options::new())?;
    import.notes.push(tr!("read as RenLib writes it; a pos from Yixin-Board opens as its mirror image"));
    let outcome = play(&mut import, bytes);
    import.finish(outcome)
}

fn play(import: &mut Import, bytes: &[u8]) -> Result<(), Error> {
    let (&count, rest) = bytes.split_first().ok_or_else(cut_short)?;
    let (points, after) = rest.split_at(rest.len().min(count.into()));
    for &at in points {
        let point = import.point_from_top((at % SIZE).into(), (at / SIZE).into());
        let point = point.ok_or_else(|| off_board(&format!("{at:#04x}")).at_step(import.game.ply() + 1))?;
        import.play(&point.to_string())?;
    }
    if points.len() < count.into() {
        return Err(cut_short().at_step(points.len() + 1));
    }
    import.note_unread(after);
    import.end_line(None)
}
