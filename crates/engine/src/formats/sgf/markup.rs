//! What an SGF node holds beside its move: comments, labels, marks, and properties to pass through.

use std::collections::BTreeMap;

use super::lexer::{Lexer, Token, unescape};
use super::write::{escape, letters};
use super::{OPTION, TAG, is_move, is_set_up, point, rectangle};
use crate::base::{Error, ErrorKind, Text};
use crate::formats::import::Import;
use crate::games::gomoku::Point;
use crate::record::{Annotation, Record, Shape};
use crate::tr;

const SHAPES: [(&str, Shape); 4] =
    [("TR", Shape::Triangle), ("SQ", Shape::Square), ("CR", Shape::Circle), ("MA", Shape::Cross)];
/// One value may mark the whole board, so their number has a limit of its own.
const MOST_DRAWN: usize = 2 * Record::MAX_MOVES;

/// The node being read. It describes the position after its move, though it may be written before it.
#[derive(Default)]
pub(super) struct Markup {
    remarks: Vec<String>,
    annotation: Annotation,
    /// The last name in `annotation.sgf`, which a further value need not repeat.
    last_name: String,
    /// How many points the game has labelled or marked.
    drawn: usize,
    /// How many labels and marks were on no point of the board.
    lost: usize,
}

impl Markup {
    pub fn add(&mut self, import: &Import, name: &str, value: &str) -> Result<(), Error> {
        if matches!(name, "C" | "N" | "GC") {
            self.remarks.push(unescape(value));
        } else if name == "LB" {
            let label = value.split_once(':').and_then(|(place, text)| Some((point(import, place)?, unescape(text))));
            self.count(label.is_some())?;
            if let Some((point, text)) = label.filter(|(_, text)| !text.trim().is_empty()) {
                self.annotation.labels.set(&point.to_string(), Some(text.trim().to_owned()));
            }
        } else if let Some((_, shape)) = SHAPES.into_iter().find(|(known, _)| *known == name) {
            self.lost += usize::from(rectangle(value).is_none() && !value.trim().is_empty());
            for (column, row) in rectangle(value).into_iter().flatten() {
                let point = import.point_from_top(column, row);
                self.count(point.is_some())?;
                if let Some(point) = point {
                    self.annotation.marks.set(&point.to_string(), Some(shape));
                }
            }
        } else {
            if self.last_name != name {
                name.clone_into(&mut self.last_name);
                self.annotation.sgf += name;
            }
            self.annotation.sgf += &format!("[{}]", rewritten(value));
        }
        Ok(())
    }

    fn count(&mut self, is_on_board: bool) -> Result<(), Error> {
        self.drawn += 1;
        self.lost += usize::from(!is_on_board);
        if self.drawn <= MOST_DRAWN {
            return Ok(());
        }
        let message = tr!("there are too many labels and marks");
        Err(Error::new(ErrorKind::TooLarge, message))
    }

    /// Gives the position what the node said of it.
    pub fn end_node(&mut self, import: &mut Import) {
        self.remarks.drain(..).for_each(|remark| import.comment(&remark));
        self.last_name.clear();
        let new = std::mem::take(&mut self.annotation);
        if new.is_empty() || !import.is_at_a_position() {
            return;
        }
        import.game.annotate(|known| {
            if known.is_empty() {
                *known = new;
                return;
            }
            new.labels.iter().for_each(|(point, text)| known.labels.set(point, Some(text.clone())));
            new.marks.iter().for_each(|(point, &shape)| known.marks.set(point, Some(shape)));
            known.sgf += &new.sgf;
        });
    }

    pub fn note(&self) -> Option<Text> {
        let lost = self.lost;
        (lost > 0).then(|| tr!("labels and marks that are on no point of the board are left out: {lost}", lost))
    }
}

/// A value that is safe to write. An escaped colon stays so, since a bare one divides a value in two.
fn rewritten(value: &str) -> String {
    let parts: Vec<String> = value.split("\\:").map(|part| escape(&unescape(part))).collect();
    parts.join("\\:").trim().to_owned()
}

/// An annotation as properties, without those whose names the node has already `taken`.
pub(super) fn write(annotation: &Annotation, size: usize, taken: &str) -> String {
    let place = |id: &str| {
        let point = Point::from_id(id).filter(|point| point.column().max(point.row()) < size)?;
        Some(letters(point.column(), size - 1 - point.row()))
    };
    let labels = annotation.labels.iter().filter_map(|(id, text)| Some(format!("[{}:{}]", place(id)?, escape(text))));
    let mut properties = vec![("LB".into(), labels.collect::<String>())];
    for (name, shape) in SHAPES {
        let marked = annotation.marks.iter().filter(|(_, mark)| **mark == shape);
        properties.push((name.into(), marked.filter_map(|(id, _)| Some(format!("[{}]", place(id)?))).collect()));
    }
    // The record may come from anywhere, so what it passes through must not change the game.
    let taken: Vec<_> = named_values(taken).map(|(name, _)| name).collect();
    let mut places = BTreeMap::new();
    for (name, value) in named_values(&annotation.sgf).filter(|(name, _)| !is_ours(name) && !taken.contains(name)) {
        let at = *places.entry(name.clone()).or_insert_with(|| {
            properties.push((name, String::new()));
            properties.len() - 1
        });
        properties[at].1 += &format!("[{}]", rewritten(value));
    }
    properties
        .into_iter()
        .filter(|(_, values)| !values.is_empty())
        .map(|(name, values)| name.into_owned() + &values)
        .collect()
}

fn named_values(sgf: &str) -> impl Iterator<Item = (std::borrow::Cow<'_, str>, &str)> {
    Lexer::new(sgf).filter_map(|token| match token {
        Token::Property(name, value) => Some((name, value)),
        _ => None,
    })
}

fn is_ours(name: &str) -> bool {
    is_move(name) || is_set_up(name) || matches!(name, "FF" | "GM" | "CA" | "SZ" | OPTION | TAG)
}
