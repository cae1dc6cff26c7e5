//! The search's board: it keeps the patterns and threats of every empty cell up to date.

use std::sync::Arc;

use super::cells::{CELLS, Cell, CellSet, NOWHERE, STRIDE, along, cell_at, column_and_row};
use super::kernels;
use super::patterns::{BOTH_SHAPES, OCCUPIED, Pattern, Patterns, WALL, WHITE_SHIFT};
use super::shapes::{REACH, Shape, Shapes};
use super::unroll::each;
use crate::games::gomoku::Rule;

/// 0 for Black, 1 for White.
pub(super) type Colour = usize;
pub(super) const BLACK: Colour = 0;

/// The [`Pattern`]s of a cell in its four directions.
pub(super) type Star = [Pattern; 4];

/// What a cell sees, in two words that are quick to copy. An occupied cell sees nothing.
#[derive(Clone, Copy, Default)]
struct Sight {
    star: Star,
    /// From the low bits up: the shapes 32, each colour's threats 8, and the cell itself 16.
    facts: u64,
}

impl Sight {
    #[inline(always)]
    fn facts(cell: Cell, shapes: u32, [black, white]: [u8; 2]) -> u64 {
        (cell as u64) << 48 | u64::from(white) << 40 | u64::from(black) << 32 | u64::from(shapes)
    }

    #[inline(always)]
    fn blank(cell: Cell, star: Star) -> Self {
        Self { star, facts: Self::facts(cell, 0, [0; 2]) }
    }

    #[inline(always)]
    fn cell(&self) -> Cell {
        (self.facts >> 48) as usize % CELLS
    }

    /// Black's shapes in the four directions, then White's.
    #[inline(always)]
    fn shapes(&self) -> u32 {
        self.facts as u32
    }

    #[inline(always)]
    fn threats(&self) -> [u8; 2] {
        [(self.facts >> 32) as u8, (self.facts >> 40) as u8]
    }
}

/// What one move did to one cell: enough to undo it, and to update the network later.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    old: Sight,
    /// The new pattern in `direction`.
    new: Pattern,
    direction: u16,
}

impl Change {
    #[inline(always)]
    pub fn cell(&self) -> Cell {
        self.old.cell()
    }

    #[inline(always)]
    pub fn old_star(&self) -> Star {
        self.old.star
    }

    /// The old pattern of the line that changed, its new one, and those of the other three lines.
    #[inline(always)]
    pub fn patterns(&self) -> [Pattern; 5] {
        let (line, old) = (usize::from(self.direction) % 4, &self.old.star);
        [old[line], self.new, old[line ^ 1], old[line ^ 2], old[line ^ 3]]
    }
}

/// A move changes its own cell and ten on each of four lines, at most.
const MOST_CHANGES: usize = 1 + 8 * REACH;

#[derive(Clone, Copy)]
struct Frame {
    cell: Cell,
    colour: Colour,
    first_change: usize,
    present: [u8; 2],
}

/// What is known of each cell.
#[derive(Clone)]
#[repr(C, align(64))]
struct Maps {
    /// Each colour's threats again, in rows that a kernel can scan.
    threats: [[u8; CELLS]; 2],
    sights: [Sight; CELLS],
}

impl Maps {
    #[inline(always)]
    fn set(&mut self, sight: &Sight) {
        let cell = sight.cell();
        self.sights[cell] = *sight;
        [self.threats[0][cell], self.threats[1][cell]] = sight.threats();
    }

    /// Rereads the empty cells near `cell` on one line, of which `window` starts ten cells before it.
    /// Logs the changes after the `used` that there are, and returns their new number.
    #[inline(always)]
    fn update_line<const DIRECTION: usize>(
        &mut self,
        patterns: &Patterns,
        cell: Cell,
        window: u64,
        log: &mut [Change; MOST_CHANGES],
        mut used: usize,
    ) -> usize {
        // The fifth cell away matters only where an overline does.
        let in_reach = if patterns.rule == Rule::Freestyle { 0x05_5554 } else { 0x15_5555 };
        let near = (window >> (2 * REACH)) as u32;
        let mut empties = !(near | near >> 1) & in_reach;
        while empties != 0 {
            let bit = empties.trailing_zeros();
            empties &= empties - 1;
            let neighbour = along(cell, DIRECTION, (bit / 2) as isize - REACH as isize);
            let reading = patterns.read((window >> bit) as u32);
            let shift = Shape::BITS * DIRECTION;
            let sight = &mut self.sights[neighbour];
            let shapes = sight.shapes() & !(BOTH_SHAPES << shift) | reading.shapes() << shift;
            let threats = each!(colour in [0, 1] => {
                patterns.shapes[colour].threats[(shapes >> (colour * WHITE_SHIFT)) as usize % (1 << WHITE_SHIFT)]
            });
            log[used] = Change { old: *sight, new: reading.pattern(), direction: DIRECTION as u16 };
            used += 1;
            sight.star[DIRECTION] = reading.pattern();
            sight.facts = Sight::facts(neighbour, shapes, threats);
            [self.threats[0][neighbour], self.threats[1][neighbour]] = threats;
        }
        used
    }
}

#[derive(Clone)]
pub(super) struct Board {
    patterns: Arc<Patterns>,
    size: usize,
    mover: Colour,
    key: u64,
    /// Each line is a ring of 32 two-bit cells, so its wall serves both ends.
    lines: [[u64; 64]; 4],
    maps: Maps,
    /// The union of each colour's threats.
    present: [u8; 2],
    empty: CellSet,
    frames: Vec<Frame>,
    unordered: usize,
    changes: Vec<Change>,
    changes_used: usize,
}

/// Which line in `direction` holds `cell`, and where on it.
#[inline(always)]
fn locate(cell: Cell, direction: usize) -> (usize, u32) {
    let (column, row) = column_and_row(cell);
    let (line, place) = match direction {
        0 => (row, column),
        1 => (column, row),
        2 => (column + STRIDE - row, column),
        _ => (column + row, column),
    };
    (line % 64, place as u32)
}

/// A stone's share of the position key: the SplitMix64 finaliser, in place of a table.
#[inline(always)]
fn stone_key(cell: Cell, colour: Colour) -> u64 {
    let mut key = ((cell * 2 + colour) as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ key >> 31
}

impl Board {
    /// An empty board, 26 cells wide at most, with Black to move.
    pub fn new(patterns: Arc<Patterns>, size: usize) -> Self {
        assert!(size + REACH < STRIDE, "the board is too large");
        let mut board = Self {
            key: stone_key(CELLS + size * 4 + patterns.rule as usize, BLACK),
            patterns,
            size,
            mover: BLACK,
            lines: [[u64::MAX; 64]; 4],
            maps: Maps { threats: [[0; CELLS]; 2], sights: [Sight::default(); CELLS] },
            present: [0; 2],
            empty: CellSet::default(),
            frames: Vec::new(),
            unordered: 0,
            changes: Vec::new(),
            changes_used: 0,
        };
        let cells = || (0..size * size).map(|index| cell_at(index % size, index / size));
        for cell in cells() {
            board.empty.insert(cell);
            board.flip_on_lines(cell, WALL as u64);
        }
        for cell in cells() {
            let read = |direction| board.patterns.read(board.window(cell, direction, REACH) as u32).pattern();
            board.maps.sights[cell] = Sight::blank(cell, std::array::from_fn(read));
        }
        board
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn rule(&self) -> Rule {
        self.patterns.rule
    }

    pub fn mover(&self) -> Colour {
        self.mover & 1
    }

    pub fn waiter(&self) -> Colour {
        self.mover() ^ 1
    }

    pub fn key(&self) -> u64 {
        self.key ^ (self.mover as u64).wrapping_mul(0xd6e8_feb8_6659_fd93)
    }

    /// The key that the position would have after `cell`.
    #[inline(always)]
    pub fn key_after(&self, cell: Cell) -> u64 {
        self.key() ^ stone_key(cell, self.mover) ^ 0xd6e8_feb8_6659_fd93
    }

    pub fn empty(&self) -> &CellSet {
        &self.empty
    }

    pub fn stones(&self) -> usize {
        self.frames.len()
    }

    /// The stone placed `age` stones before the newest, or [`NOWHERE`].
    pub fn recent(&self, age: usize) -> Cell {
        self.frames.iter().skip(self.unordered).rev().nth(age).map_or(NOWHERE, |frame| frame.cell)
    }

    /// Declares that the order of the first `stones` stones is not known.
    pub fn forget_order(&mut self, stones: usize) {
        self.unordered = stones;
    }

    /// The stone that was placed after `number` others.
    #[inline(always)]
    pub fn stone(&self, number: usize) -> (Cell, Colour) {
        let frame = &self.frames.as_slice()[number];
        (frame.cell, frame.colour)
    }

    /// Every stone, oldest first.
    pub fn placed(&self) -> impl Iterator<Item = (Cell, Colour)> + '_ {
        (0..self.stones()).map(|number| self.stone(number))
    }

    #[inline(always)]
    pub fn star(&self, cell: Cell) -> Star {
        self.maps.sights[cell % CELLS].star
    }

    #[inline(always)]
    pub fn shape(&self, cell: Cell, colour: Colour, direction: usize) -> Shape {
        Shape::unpack(self.maps.sights[cell % CELLS].shapes() >> (colour * WHITE_SHIFT), direction)
    }

    /// Whether a stone of either colour here would do more than make one open two.
    #[inline(always)]
    pub fn is_lively(&self, cell: Cell) -> bool {
        const OPEN_TWOS: u32 = 0o1111_1111;
        let shapes = self.maps.sights[cell % CELLS].shapes();
        (shapes & !OPEN_TWOS) | (shapes & shapes.wrapping_sub(1)) != 0
    }

    #[inline(always)]
    pub fn threats(&self, cell: Cell, colour: Colour) -> u8 {
        self.maps.threats[colour][cell % CELLS]
    }

    /// Every kind of threat that `colour` could make with its next stone.
    #[inline(always)]
    pub fn present(&self, colour: Colour) -> u8 {
        self.present[colour]
    }

    /// The cells where `colour` would make one of `threats`.
    pub fn cells_making(&self, colour: Colour, threats: u8) -> CellSet {
        let mut cells = CellSet::default();
        for (found, row) in cells.rows.iter_mut().zip(self.threat_rows(colour).as_flattened()) {
            *found = kernels::matching(row, threats);
        }
        cells
    }

    /// In fours, so that a kernel can take four at a time. Those beyond the board are zero.
    #[inline(always)]
    fn threat_rows(&self, colour: Colour) -> &[[[u8; STRIDE]; 4]] {
        &self.maps.threats[colour].as_chunks().0.as_chunks().0[..self.size.div_ceil(4)]
    }

    /// The cells in `direction` that would make five once `colour` had played `cell`, as a mask in
    /// which bit [`REACH`] is `cell`.
    pub fn fives_after(&self, cell: Cell, colour: Colour, direction: usize) -> u32 {
        let (before, after) = self.patterns.sides(self.window(cell, direction, REACH) as u32);
        self.patterns.shapes[colour].fives[Shapes::index(before.codes[colour], after.codes[colour])].into()
    }

    /// What stone number `stone` changed, its own cell first.
    #[inline(always)]
    pub fn changes(&self, stone: usize) -> &[Change] {
        let end = self.frames.get(stone + 1).map_or(self.changes_used, |frame| frame.first_change);
        &self.changes.as_slice()[self.frames.as_slice()[stone].first_change..end]
    }

    /// The line through `cell`, starting `back` cells before it.
    #[inline(always)]
    fn window(&self, cell: Cell, direction: usize, back: usize) -> u64 {
        let (line, place) = locate(cell, direction);
        self.lines[direction][line].rotate_right((2 * place).wrapping_sub(2 * back as u32))
    }

    #[inline(always)]
    fn flip_on_lines(&mut self, cell: Cell, bits: u64) {
        each!(direction in [0, 1, 2, 3] => {
            let (line, place) = locate(cell, direction);
            self.lines[direction][line] ^= bits << (2 * place);
        });
    }

    pub fn set_mover(&mut self, colour: Colour) {
        self.mover = colour;
    }

    pub fn pass(&mut self) {
        self.mover ^= 1;
    }

    #[inline(always)]
    pub fn play(&mut self, cell: Cell) {
        self.place(cell, self.mover());
        self.pass();
    }

    #[inline(always)]
    pub fn undo(&mut self) {
        self.lift();
        self.pass();
    }

    /// Puts a stone on an empty cell, leaving the turn alone.
    pub fn place(&mut self, cell: Cell, colour: Colour) {
        assert!(self.empty.contains(cell));
        let cell = cell % CELLS;
        let first_change = self.changes_used;
        self.frames.push(Frame { cell, colour, first_change, present: self.present });
        if self.changes.len() < first_change + MOST_CHANGES {
            self.changes.resize(first_change + 16 * MOST_CHANGES, Change::default());
        }
        self.key ^= stone_key(cell, colour);
        self.empty.remove(cell);
        self.flip_on_lines(cell, colour as u64 + 1);
        let windows = each!(direction in [0, 1, 2, 3] => self.window(cell, direction, 2 * REACH));

        let (maps, patterns) = (&mut self.maps, &*self.patterns);
        let log = self.changes.as_mut_slice()[first_change..].first_chunk_mut().expect("the log has just been grown");
        log[0] = Change { old: maps.sights[cell], new: OCCUPIED, direction: 0 };
        maps.set(&Sight::blank(cell, [OCCUPIED; 4]));
        let used = maps.update_line::<0>(patterns, cell, windows[0], log, 1);
        let used = maps.update_line::<1>(patterns, cell, windows[1], log, used);
        let used = maps.update_line::<2>(patterns, cell, windows[2], log, used);
        self.changes_used += maps.update_line::<3>(patterns, cell, windows[3], log, used);
        self.present = [kernels::union(self.threat_rows(0)), kernels::union(self.threat_rows(1))];
    }

    /// Takes the newest stone off, leaving the turn alone.
    pub fn lift(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        for change in &self.changes.as_slice()[frame.first_change..self.changes_used] {
            self.maps.set(&change.old);
        }
        self.changes_used = frame.first_change;
        self.present = frame.present;
        self.key ^= stone_key(frame.cell, frame.colour);
        self.empty.insert(frame.cell);
        self.flip_on_lines(frame.cell, frame.colour as u64 + 1);
    }
}
