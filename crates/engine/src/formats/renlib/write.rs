//! Writing a gomoku record as a RenLib book.

use super::nodes::{COMMENT, END_OF_TITLE, EXTENDED, LABEL, NO_CHILD, NO_MOVE, SIBLING};
use super::{CARRIED, HEADER_LENGTH, MAGIC, MOST_NODES, SIZE};
use crate::base::{Error, ErrorKind, Text};
use crate::formats::writing::{MainLine, stone_of};
use crate::games::gomoku::{Color, Point, Rule};
use crate::record::{Annotation, Place, Record, too_many_moves};
use crate::tr;

/// The version that every RenLib since 3.0 opens.
const VERSION: [u8; 2] = [3, 0];
const ROOT: usize = 0;
const PASS: u8 = 0;

#[derive(Default)]
struct Node<'a> {
    place: u8,
    flags: u8,
    comment: String,
    label: &'a str,
    children: Vec<usize>,
}

/// The record's lines as stones alone. Lines that differ only in an opening's choices become one.
struct Tree<'a>(Vec<Node<'a>>);

pub(in crate::formats) fn write(game: &MainLine, record: &Record, notes: &mut Vec<Text>) -> Result<Vec<u8>, Error> {
    let size = game.first.size();
    if size != SIZE {
        let message = tr!("lib holds only 15x15, and this board is {size}x{size}; use sgf", size);
        return Err(Error::new(ErrorKind::BadOption, message));
    }
    let mut tree = Tree(vec![Node::default()]);
    let start = set_up(game).into_iter().fold(ROOT, |node, place| tree.child(node, place));
    // For each line, its first ply and its node at each ply from there.
    let mut lines = vec![(0, tree.line(start, &record.moves))];
    let find = |lines: &[(usize, Vec<usize>)], at: Place| lines[at.line].1[at.ply - lines[at.line].0];
    for variation in &record.variations {
        lines.push((variation.from.ply, tree.line(find(&lines, variation.from), &variation.moves)));
    }
    for comment in &record.comments {
        let words = &mut tree.0[find(&lines, comment.at)].comment;
        *words += if words.is_empty() { "" } else { "\n" };
        *words += &comment.text;
    }
    if tree.0.len() > Record::MAX_MOVES + 1 {
        return Err(too_many_moves());
    }
    for annotated in &record.annotations {
        tree.annotate(find(&lines, annotated.at), &annotated.with);
    }
    if tree.0.len() > MOST_NODES {
        return Err(too_many_moves());
    }
    note_losses(game, record, &tree, notes);
    Ok(tree.to_bytes())
}

/// The set-up stones as moves, with passes where one colour has fewer, as RenLib's problems have.
fn set_up(game: &MainLine) -> Vec<u8> {
    let stones = |color| game.first.stones().filter(move |&(_, stone)| stone == color).map(|(point, _)| place(point));
    let mut waiting = [stones(Color::Black).peekable(), stones(Color::White).peekable()];
    let (mut places, mut color) = (Vec::new(), Color::Black);
    while waiting.iter_mut().any(|stones| stones.peek().is_some()) || color != game.first.to_move() {
        places.push(waiting[color as usize].next().unwrap_or(PASS));
        color = color.other();
    }
    places
}

fn place(point: Point) -> u8 {
    (16 * (SIZE - 1 - point.row()) + point.column() + 1) as u8
}

impl<'a> Tree<'a> {
    /// The node that follows `parent` on a point, which is added if there is none.
    fn child(&mut self, parent: usize, place: u8) -> usize {
        self.0[parent].children.iter().copied().find(|&child| self.0[child].place == place).unwrap_or_else(|| {
            let child = self.0.len();
            self.0[parent].children.push(child);
            self.0.push(Node { place, ..Node::default() });
            child
        })
    }

    /// Adds moves, and gives the node before them and the node after each.
    fn line(&mut self, mut node: usize, moves: &[String]) -> Vec<usize> {
        let mut nodes = vec![node];
        for id in moves {
            if let Some(place) = stone_of(id).map(place).or((id == "pass").then_some(PASS)) {
                node = self.child(node, place);
            }
            nodes.push(node);
        }
        nodes
    }

    fn annotate(&mut self, node: usize, annotation: &'a Annotation) {
        for (flag, _) in CARRIED.into_iter().filter(|(_, property)| annotation.sgf.contains(property)) {
            self.0[node].flags |= flag;
        }
        for (id, label) in annotation.labels.iter() {
            let Some(point) = Point::from_id(id).filter(|point| point.column().max(point.row()) < SIZE) else {
                continue;
            };
            let known = self.0.len();
            let child = self.child(node, place(point));
            self.0[child].label = label;
            self.0[child].flags |= if child == known { NO_MOVE } else { 0 };
        }
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [MAGIC, &VERSION].concat();
        bytes.resize(HEADER_LENGTH, 0xff);
        let root = &self.0[ROOT];
        let starts_on_a_point = root.children.first().is_some_and(|&first| self.0[first].place != PASS);
        // What is left to write, last first, with whether a sibling follows.
        let mut waiting = vec![(ROOT, false)];
        while let Some((index, has_sibling)) = waiting.pop() {
            let node = &self.0[index];
            // RenLib itself writes a root only where it needs one.
            if index != ROOT || !(starts_on_a_point && root.comment.is_empty() && root.flags == 0) {
                node.write(has_sibling, &mut bytes);
            }
            waiting.extend(node.children.iter().rev().enumerate().map(|(later, &child)| (child, later > 0)));
        }
        bytes
    }
}

impl Node<'_> {
    fn write(&self, has_sibling: bool, bytes: &mut Vec<u8>) {
        let (has_comment, has_label) = (!self.comment.is_empty(), !self.label.is_empty());
        let flags = [
            (has_sibling, SIBLING),
            (self.children.is_empty(), NO_CHILD),
            (has_comment, COMMENT),
            (has_label, EXTENDED),
        ];
        let flags: u8 = flags.into_iter().filter(|&(is_set, _)| is_set).map(|(_, flag)| flag).sum();
        bytes.extend([self.place, self.flags | flags]);
        if has_label {
            bytes.extend([0, LABEL]);
        }
        if has_comment {
            let comment = self.comment.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), " ");
            write_text(&comment.replacen('\n', &END_OF_TITLE.to_string(), 1).replace('\n', "\r\n"), bytes);
        }
        if has_label {
            write_text(&self.label.replace(char::is_control, " "), bytes);
        }
    }
}

fn write_text(text: &str, bytes: &mut Vec<u8>) {
    bytes.extend(text.as_bytes());
    bytes.resize((bytes.len() + 1).next_multiple_of(2), 0);
}

fn note_losses(game: &MainLine, record: &Record, tree: &Tree<'_>, notes: &mut Vec<Text>) {
    if game.first.rule() != Rule::Renju {
        notes.push(tr!("the rule is left out, and a lib opens as renju unless another is given"));
    }
    if !set_up(game).is_empty() {
        notes.push(tr!("the set-up is written as moves"));
    }
    let is_carried = |property: &str| CARRIED.iter().any(|(_, carried)| *carried == property);
    let is_held = |it: &Annotation| it.marks.is_empty() && it.sgf.split_inclusive(']').all(is_carried);
    if !record.annotations.iter().all(|at| is_held(&at.with)) {
        notes.push(tr!("marks and SGF's other properties are left out"));
    }
    if ["name1", "name2", "title", "event", "date"].iter().any(|&tag| record.tags.contains_key(tag)) {
        notes.push(tr!("the names, the title and the date are left out"));
    }
    if tree.0.iter().any(|node| !(node.comment.is_ascii() && node.label.is_ascii())) {
        notes.push(tr!("texts are written in UTF-8, and RenLib shows them in the system's code page"));
    }
}
