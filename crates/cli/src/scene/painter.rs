//! What every part is drawn with, and the ways of setting things out that they share.

use ratatui::style::Style;
use teban_engine::scene::Cards;
use unicode_width::UnicodeWidthStr;

use super::SceneView;
use super::theme::Colours;
use crate::ui::{Area, Canvas, Look, Target, wrap};

/// How generously parts are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scale {
    Tight,
    Normal,
    Roomy,
    Grand,
}

/// What every part is drawn with.
pub(super) struct Painter<'a> {
    pub table: &'a SceneView,
    pub look: Look,
    pub colours: Colours,
    pub scale: Scale,
    pub width: usize,
    pub numbered: &'a [Target],
}

impl Painter<'_> {
    pub fn sheet(&self, width: usize, height: usize) -> Canvas {
        Canvas::new(width.min(self.width), height, self.look, self.colours.ground)
    }

    pub fn has_focus(&self, target: Target) -> bool {
        self.table.focus == Some(target) && !self.table.hides_focus
    }

    /// The key that chooses a target.
    pub fn number(&self, target: Target) -> Option<usize> {
        self.numbered.iter().position(|&numbered| numbered == target).map(|index| index + 1)
    }

    pub fn faint(&self) -> Style {
        self.colours.faint
    }
}

/// A row of cards, with its index among the parts.
pub(super) type Row<'a> = (usize, &'a Cards);

/// A word on a background of its own.
pub(super) struct Chip {
    pub text: String,
    pub style: Style,
    pub target: Option<Target>,
}

/// Sets chips out in as many centred lines as they need.
pub(super) fn flow(painter: &Painter<'_>, chips: &[Chip], gap: usize) -> Canvas {
    let mut lines: Vec<(usize, Vec<&Chip>)> = Vec::new();
    for chip in chips {
        match lines.last_mut() {
            Some((width, line)) if *width + gap + chip.text.width() <= painter.width => {
                *width += gap + chip.text.width();
                line.push(chip);
            }
            _ => lines.push((chip.text.width(), vec![chip])),
        }
    }
    let mut sheet = painter.sheet(painter.width, lines.len());
    for (y, (width, line)) in lines.into_iter().enumerate() {
        let mut x = painter.width.saturating_sub(width) / 2;
        for chip in line {
            let place = Area::new(x, y, chip.text.width().min(painter.width), 1);
            x = sheet.line(place, &chip.text, chip.style) + gap;
            if let Some(target) = chip.target {
                sheet.target(place, target);
            }
        }
    }
    sheet
}

/// Centred lines of text.
pub(super) fn words(painter: &Painter<'_>, text: &str, style: Style) -> Canvas {
    let lines = wrap(text, painter.width.saturating_sub(2));
    let mut sheet = painter.sheet(painter.width, lines.len());
    for (y, line) in lines.iter().enumerate() {
        sheet.centred(sheet.area().row(y), line, style);
    }
    sheet
}

/// Sheets one under another.
pub(super) fn column(painter: &Painter<'_>, sheets: &[Canvas]) -> Canvas {
    let mut whole = painter.sheet(painter.width, sheets.iter().map(|sheet| sheet.area().height).sum());
    let mut rest = whole.area();
    for sheet in sheets {
        let (place, below) = rest.split_top(sheet.area().height);
        whole.paste(place.centre(sheet.area().width, place.height), sheet, 0);
        rest = below;
    }
    whole
}

/// Sheets side by side, or one under another if they are too wide for that.
pub(super) fn abreast(painter: &Painter<'_>, sheets: &[Canvas]) -> Canvas {
    const GAP: usize = 3;
    let width = sheets.iter().map(|sheet| sheet.area().width + GAP).sum::<usize>().saturating_sub(GAP);
    if width > painter.width {
        return column(painter, sheets);
    }
    let mut whole = painter.sheet(width, sheets.iter().map(|sheet| sheet.area().height).max().unwrap_or(0));
    let mut x = 0;
    for sheet in sheets {
        whole.paste(Area { x, ..sheet.area() }, sheet, 0);
        x += sheet.area().width + GAP;
    }
    whole
}
