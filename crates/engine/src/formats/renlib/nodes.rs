//! The nodes of a RenLib file, one after another.

pub(super) const SIBLING: u8 = 0x80;
pub(super) const NO_CHILD: u8 = 0x40;
const OLD_COMMENT: u8 = 0x20;
pub(super) const MARKED: u8 = 0x10;
pub(super) const COMMENT: u8 = 0x08;
pub(super) const START: u8 = 0x04;
pub(super) const NO_MOVE: u8 = 0x02;
/// Two more bytes of flags follow, the last of which may hold [`LABEL`].
pub(super) const EXTENDED: u8 = 0x01;
pub(super) const LABEL: u8 = 0x01;
/// What stands between a comment's first line and the rest.
pub(super) const END_OF_TITLE: char = '\u{8}';

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    /// 16 times the row from 0 at the top, plus the column from 1. Zero is the root, or a pass.
    pub place: u8,
    pub flags: u8,
    pub is_root: bool,
    pub comment: &'a [u8],
    pub label: &'a [u8],
}

impl<'a> Node<'a> {
    pub fn has_sibling(self) -> bool {
        self.flags & SIBLING != 0
    }

    /// Whether it is more than a label. Whatever has a continuation must be.
    pub fn is_move(self) -> bool {
        self.flags & NO_MOVE == 0 || self.flags & NO_CHILD == 0 || self.is_root
    }

    pub fn has_old_comment(self) -> bool {
        self.flags & OLD_COMMENT != 0
    }

    /// What it holds in the author's encoding.
    pub fn texts(self) -> impl Iterator<Item = &'a [u8]> {
        [self.label].into_iter().chain((!self.has_old_comment()).then_some(self.comment))
    }
}

/// It stops where the tree is complete, or else where the file ends.
pub(super) struct Nodes<'a> {
    pub rest: &'a [u8],
    /// Whether the file ended inside a node.
    pub is_cut: bool,
    is_first: bool,
    /// How many lines have begun and not ended.
    open_lines: usize,
}

impl<'a> Nodes<'a> {
    pub fn new(tree: &'a [u8]) -> Nodes<'a> {
        Nodes { rest: tree, is_cut: false, is_first: true, open_lines: 1 }
    }

    fn pair(&mut self) -> Option<[u8; 2]> {
        let (&pair, rest) = self.rest.split_first_chunk()?;
        self.rest = rest;
        Some(pair)
    }

    /// Reads up to and including the byte that ends a text, and any padding to an even length.
    fn text(&mut self, is_last: fn(&u8) -> bool) -> &'a [u8] {
        let end = self.rest.iter().position(is_last).map(|last| last + 1);
        self.is_cut |= end.is_none();
        let text = &self.rest[..end.unwrap_or(self.rest.len())];
        self.rest = self.rest.get(text.len().next_multiple_of(2)..).unwrap_or_default();
        text.strip_suffix(b"\0").unwrap_or(text)
    }
}

impl<'a> Iterator for Nodes<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        if self.open_lines == 0 {
            return None;
        }
        let [place, flags] = self.pair()?;
        let is_root = std::mem::take(&mut self.is_first) && place == 0;
        let more = if flags & EXTENDED == 0 { Some([0, 0]) } else { self.pair() };
        self.is_cut |= more.is_none();
        let mut node = Node { place, flags, is_root, comment: &[], label: &[] };
        if node.has_old_comment() {
            node.comment = self.text(|byte| !byte.is_ascii());
        } else if flags & COMMENT != 0 {
            node.comment = self.text(|&byte| byte == 0);
        }
        if more.is_some_and(|[_, last]| last & LABEL != 0) {
            node.label = self.text(|&byte| byte == 0);
        }
        self.open_lines += usize::from(node.has_sibling());
        self.open_lines -= usize::from(flags & NO_CHILD != 0);
        Some(node)
    }
}

/// An old-style comment is Swedish 7-bit text, with the high bit set on its last letter.
pub(super) fn old_text(bytes: &[u8]) -> String {
    let letter = |byte: &u8| match char::from(byte & 0x7f) {
        '{' => 'ä',
        '|' => 'ö',
        '}' => 'å',
        '[' => 'Ä',
        '\\' => 'Ö',
        ']' => 'Å',
        other => other,
    };
    bytes.iter().map(letter).filter(|&letter| letter != '\0').collect()
}
