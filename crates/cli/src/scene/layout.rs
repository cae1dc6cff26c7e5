//! Setting the parts of a scene out, at the largest scale that fits.

use ratatui::style::Style;
use teban_engine::scene::{Cards, CardsRole, Counter, Dice, Grid, Note, Part, Pile, Scene, Wheel};

use super::painter::{Painter, Row, Scale, abreast};
use super::theme::colours;
use super::{SceneView, cards, dice, grid, pack, pile, strips, wheel};
use crate::ui::{Area, Canvas};

/// The fewest rows worth giving to a board or a pile.
const LEAST_STRETCH: usize = 7;

/// Parts that are drawn together.
enum Block<'a> {
    Counters(Vec<&'a Counter>),
    Stacks(Vec<Row<'a>>),
    /// With what is in the spotlight beside it.
    Cards(Row<'a>, Option<Row<'a>>),
    /// With what is in the spotlight at its hub.
    Wheel(&'a Wheel, Option<Row<'a>>),
    Note(&'a Note),
    Dice(usize, &'a Dice),
    /// Rows of playing cards, side by side where they fit.
    Pack(Vec<Row<'a>>),
    Grid(usize, &'a Grid),
    Pile(usize, &'a Pile),
}

fn blocks(scene: &Scene) -> Vec<Block<'_>> {
    let (mut blocks, is_pack) = (Vec::new(), pack::is_pack(scene));
    for (at, part) in scene.parts.iter().enumerate() {
        match (part, blocks.last_mut()) {
            (Part::Counter(counter), Some(Block::Counters(counters))) => counters.push(counter),
            (Part::Counter(counter), _) => blocks.push(Block::Counters(vec![counter])),
            (Part::Cards(row), last) => match (row.role, last) {
                (CardsRole::Stack, Some(Block::Stacks(stacks))) => stacks.push((at, row)),
                (CardsRole::Stack, _) => blocks.push(Block::Stacks(vec![(at, row)])),
                (CardsRole::Field | CardsRole::Showing, Some(Block::Pack(rows)))
                    if rows[0].1.role != CardsRole::Hand =>
                {
                    rows.push((at, row))
                }
                _ if is_pack => blocks.push(Block::Pack(vec![(at, row)])),
                (
                    CardsRole::Showing,
                    Some(
                        Block::Wheel(_, beside @ None)
                        | Block::Cards((_, Cards { role: CardsRole::Field, .. }), beside @ None),
                    ),
                ) if row.cards.len() <= 1 => *beside = Some((at, row)),
                _ => blocks.push(Block::Cards((at, row), None)),
            },
            (Part::Wheel(wheel), _) => blocks.push(Block::Wheel(wheel, None)),
            (Part::Dice(row), _) => blocks.push(Block::Dice(at, row)),
            (Part::Note(note), _) => blocks.push(Block::Note(note)),
            (Part::Grid(grid), _) if !grid.cells.is_empty() => blocks.push(Block::Grid(at, grid)),
            (Part::Pile(pile), _) => blocks.push(Block::Pile(at, pile)),
            _ => {}
        }
    }
    blocks
}

impl Block<'_> {
    /// Nothing for a board or a pile, which stretch to the room that the others leave.
    fn draw_fixed(&self, painter: &Painter<'_>) -> Option<Canvas> {
        Some(match self {
            Block::Counters(counters) => strips::counters(painter, counters),
            Block::Stacks(stacks) => strips::stacks(painter, stacks),
            Block::Cards(row, beside) => cards::row(painter, *row, *beside),
            Block::Wheel(wheel, hub) => wheel::draw(painter, wheel, *hub),
            Block::Dice(part, row) => dice::draw(painter, *part, row),
            Block::Pack(rows) => abreast(painter, &rows.iter().map(|&row| pack::row(painter, row)).collect::<Vec<_>>()),
            Block::Note(note) => strips::note(painter, note),
            Block::Grid(..) | Block::Pile(..) => return None,
        })
    }
}

impl SceneView {
    /// Draws it as a picture, with nothing to choose.
    pub fn draw_still(mut self, canvas: &mut Canvas, area: Area) {
        (self.focus, self.scene.prompt, self.is_still) = (None, None, true);
        self.buttons.clear();
        if area.width < self.width_wanted() {
            self.trim_cards(area.width);
        }
        let mut sheet = Canvas::new(area.width, area.height, canvas.look, Style::new());
        let whole = sheet.area();
        self.draw(&mut sheet, whole);
        sheet.forget_targets();
        canvas.paste(area, &sheet, 0);
    }

    /// Leaves one line of the hand and of the field, and no other cards.
    fn trim_cards(&mut self, width: usize) {
        let has_hand = self.has_row(CardsRole::Hand) && !pack::is_pack(&self.scene);
        self.scene.parts.retain_mut(|part| match part {
            Part::Cards(row) if has_hand => {
                let across =
                    width / if row.role == CardsRole::Hand { cards::READABLE_WIDTH } else { cards::READABLE_WIDTH / 2 };
                row.cards.truncate(across);
                row.slots = row.slots.min(across);
                matches!(row.role, CardsRole::Hand | CardsRole::Field)
            }
            _ => true,
        });
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Area) {
        let colours = colours(&self.scene);
        let (numbered, blocks, mut corner) = (self.numbered(), blocks(&self.scene), self.corner);
        let mut painter = Painter {
            table: self,
            look: canvas.look,
            colours,
            scale: Scale::Tight,
            width: area.width,
            numbered: &numbered,
        };
        let footer = strips::footer(&painter);
        let (top, bottom) = area.split_bottom(footer.area().height.min((area.height / 2).max(3)));

        let (mut sheets, mut spare) = (Vec::new(), 0);
        for (scale, least_width) in [(Scale::Grand, 110), (Scale::Roomy, 70), (Scale::Normal, 0), (Scale::Tight, 0)] {
            if area.width < least_width {
                continue;
            }
            painter.scale = scale;
            sheets = blocks.iter().map(|block| block.draw_fixed(&painter)).collect();
            let used: usize = sheets
                .iter()
                .map(|sheet: &Option<Canvas>| sheet.as_ref().map_or(LEAST_STRETCH, |sheet| sheet.area().height))
                .sum();
            spare = top.height.saturating_sub(used);
            if used <= top.height {
                break;
            }
        }
        let stretch = LEAST_STRETCH + spare / sheets.iter().filter(|sheet| sheet.is_none()).count().max(1);
        let sheets: Vec<Canvas> = std::iter::zip(&blocks, sheets)
            .filter_map(|(block, sheet)| match *block {
                Block::Grid(part, board) => Some(grid::draw(&painter, part, board, stretch, &mut corner)),
                Block::Pile(part, heap) => Some(pile::draw(&painter, part, heap, stretch)),
                _ => sheet,
            })
            .collect();

        let whole = stack_up(&painter, &sheets, top.height);
        let known = canvas.targets().len();
        let scrolled = show_part(&painter, canvas, top, &whole, self.scrolled);
        show_part(&painter, canvas, bottom, &footer, 0);
        self.scrolled = scrolled;
        self.places = canvas.targets()[known..].to_vec();
        self.corner = corner;
    }
}

/// Shows the rows of a sheet that keep the focus in sight, moved by `scrolled`. Returns how far they could move.
fn show_part(painter: &Painter<'_>, canvas: &mut Canvas, room: Area, sheet: &Canvas, scrolled: isize) -> isize {
    let focused = sheet.targets().iter().find(|(_, target)| painter.has_focus(*target));
    let by_focus = focused.map_or(0, |(place, _)| place.bottom().saturating_sub(room.height));
    let hidden = sheet.area().height.saturating_sub(room.height);
    let first_row = by_focus.saturating_add_signed(scrolled).min(hidden);
    canvas.paste(room, sheet, first_row);
    for (has_more, row, mark) in
        [(first_row > 0, 0, "▲ PgUp"), (first_row < hidden, room.height.saturating_sub(1), "▼")]
    {
        if has_more && !painter.table.is_still {
            canvas.right(room.row(row), mark, painter.faint());
        }
    }
    first_row.cast_signed() - by_focus.cast_signed()
}

/// Centres sheets one above another, spreading them out in `height` if they leave room.
fn stack_up(painter: &Painter<'_>, sheets: &[Canvas], height: usize) -> Canvas {
    let used: usize = sheets.iter().map(|sheet| sheet.area().height).sum();
    let (spare, gaps) = (height.saturating_sub(used), sheets.len().saturating_sub(1));
    let gap = (spare / gaps.max(1)).min(1);
    let mut whole = painter.sheet(painter.width, height.max(used));
    let mut y = (spare - gap * gaps) / 2;
    for sheet in sheets {
        let Area { width, height, .. } = sheet.area();
        whole.paste(Area::new(0, y, painter.width, height).centre(width, height), sheet, 0);
        y += height + gap;
    }
    whole
}
