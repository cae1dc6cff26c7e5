//! RenLib's `.lib`: a tree of moves on 15x15, in preorder, with comments and labels.

mod nodes;
mod write;

pub(super) use write::write;

use encoding_rs::{Encoding, UTF_8};
use nodes::{NO_CHILD, Node, Nodes};

use super::import::{Import, off_board};
use super::{Opened, Reader, Refusal, cut_short, encoding};
use crate::base::{Error, ErrorKind};
use crate::record::{Record, too_many_moves};
use crate::rules::Options;
use crate::tr;

pub(super) const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_LENGTH: usize = 20;
const SIZE: usize = 15;
/// The flags that Teban has no use for, and the SGF properties that carry them: a marked move, and
/// the position at which RenLib opens the book.
const CARRIED: [(u8, &str); 2] = [(nodes::MARKED, "HO[1]"), (nodes::START, "RENLIBSTART[1]")];
/// Each move may have a label of its own, and so may a point that is no move.
const MOST_NODES: usize = 2 * Record::MAX_MOVES;

/// A book states no rule. It is read as renju, and under a wider rule only if that keeps more of it.
pub(super) fn read(reader: &Reader<'_>, bytes: &[u8]) -> Result<Opened, Refusal> {
    let book = Book::survey(reader, bytes.get(HEADER_LENGTH..).ok_or_else(cut_short)?)?;
    let renju = Options::new().with("rule", "renju");
    let mut best = book.read(book.options.clone(), &renju)?;
    if best.import.fouls > 0 && reader.options.get("fouls_lose").is_none() {
        best = book.read(book.options.clone().with("fouls_lose", true), &renju)?;
        best.import.notes.push(tr!("the book has forbidden moves, so they may be played here, and lose"));
        if best.import.aside.moves > 0 && reader.options.get("rule").is_none() {
            let mut freestyle = book.read(book.options.clone(), &Options::new())?;
            freestyle.import.notes.push(tr!(
                "play goes on after forbidden moves; under renju those lines would be kept only in comments"
            ));
            if freestyle.import.aside.moves < best.import.aside.moves {
                best = freestyle;
            }
        }
    }
    best.import.finish(best.outcome)
}

struct Book<'a> {
    reader: &'a Reader<'a>,
    tree: &'a [u8],
    options: Options,
    encoding: &'static Encoding,
}

struct Attempt {
    import: Import,
    outcome: Result<(), Error>,
}

impl<'a> Book<'a> {
    /// Finds what must be known before the first move.
    fn survey(reader: &'a Reader<'a>, tree: &'a [u8]) -> Result<Book<'a>, Error> {
        let mut options = Options::new().with("size", SIZE as i64);
        let (mut moves, mut is_utf8) = (0, true);
        for (index, node) in Nodes::new(tree).enumerate() {
            moves += usize::from(node.is_move() && !node.is_root);
            if moves > Record::MAX_MOVES || index > MOST_NODES {
                return Err(too_many_moves());
            }
            if node.place == 0 && node.is_move() && !node.is_root {
                options.set("passing", true);
            }
            is_utf8 &= node.texts().all(|text| str::from_utf8(text).is_ok());
        }
        let guess = || if is_utf8 { UTF_8 } else { encoding::guess(Nodes::new(tree).flat_map(|node| node.texts())) };
        let encoding = reader.decoding.chosen().unwrap_or_else(guess);
        Ok(Book { reader, tree, options, encoding })
    }

    fn read(&self, states: Options, hints: &Options) -> Result<Attempt, Error> {
        let mut import = Import::gomoku(self.reader, states, hints)?;
        import.is_book = true;
        import.notes.extend(self.reader.decoding.note(self.encoding));
        let outcome = self.play(&mut import);
        Ok(Attempt { import, outcome })
    }

    fn play(&self, import: &mut Import) -> Result<(), Error> {
        let mut nodes = Nodes::new(self.tree);
        for node in nodes.by_ref() {
            if node.has_sibling() && node.is_move() {
                import.open_branch()?;
            }
            self.visit(import, &node)?;
            // A label that is no move ends its line only if it is the last at its position.
            if node.flags & NO_CHILD != 0 && (node.is_move() || !node.has_sibling()) {
                import.close_branch(None)?;
            }
        }
        if import.depth() > 0 || nodes.is_cut {
            import.notes.push(tr!("the book ends before all the lines that it announces, and may be cut short"));
        }
        import.note_unread(nodes.rest);
        (0..=import.depth()).try_for_each(|_| import.close_branch(None))
    }

    fn visit(&self, import: &mut Import, node: &Node<'_>) -> Result<(), Error> {
        let id = match node.place {
            0 => "pass".to_owned(),
            place => {
                let point = import.point_from_top(i64::from(place % 16) - 1, i64::from(place / 16));
                point.ok_or_else(|| off_board(&format!("{place:#04x}")).at_step(import.game.ply() + 1))?.to_string()
            }
        };
        // A label stands on the move's point before the move is played.
        if !node.label.is_empty() && node.place != 0 && import.is_at_a_position() {
            import.game.set_label(&id, &self.text(node.label));
        }
        if node.is_move() && !node.is_root {
            match import.play(&id) {
                Err(error) if error.kind() == ErrorKind::IllegalMove => import.aside.open(&id, &error),
                played => played?,
            }
        }
        if !node.comment.is_empty() {
            let comment = if node.has_old_comment() { nodes::old_text(node.comment) } else { self.text(node.comment) };
            let comment = comment.replace("\r\n", "\n").replace(['\r', nodes::END_OF_TITLE], "\n");
            import.comment(&if node.is_move() { comment } else { format!("{id}: {comment}") });
        }
        for (flag, property) in CARRIED {
            if node.flags & flag != 0 && node.is_move() && import.is_at_a_position() {
                import.game.annotate(|annotation| {
                    if !annotation.sgf.contains(property) {
                        annotation.sgf += property;
                    }
                });
            }
        }
        Ok(())
    }

    fn text(&self, bytes: &[u8]) -> String {
        self.reader.decoding.decode(bytes, self.encoding).into_owned()
    }
}
