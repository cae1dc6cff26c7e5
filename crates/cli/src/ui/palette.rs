//! The colours, from the 256 that every modern terminal has. Screens paint their own background,
//! so they read the same on light and dark terminals. No meaning rests on colour alone.

use ratatui::style::{Color, Modifier, Style};

pub(crate) const fn ink(index: u8) -> Style {
    Style::new().fg(Color::Indexed(index))
}

pub(crate) const fn paint(foreground: u8, background: u8) -> Style {
    ink(foreground).bg(Color::Indexed(background))
}

pub(crate) const fn bold(style: Style) -> Style {
    style.add_modifier(Modifier::BOLD)
}

/// Swaps the colours, which shows without colour too.
pub(crate) const fn reversed(style: Style) -> Style {
    style.add_modifier(Modifier::REVERSED)
}

pub(crate) const PAGE: Style = paint(253, 234);
pub(crate) const BAR: Style = paint(250, 236);
pub(crate) const PLAIN: Style = Style::new();
pub(crate) const STRONG: Style = bold(ink(231));
pub(crate) const FAINT: Style = ink(245);
pub(crate) const ACCENT: Style = bold(ink(221));
pub(crate) const GOOD: Style = bold(ink(114));
pub(crate) const BAD: Style = bold(ink(210));
pub(crate) const HINT: Style = bold(ink(123));
/// What Enter would choose.
pub(crate) const FOCUS: Style = reversed(bold(paint(221, 16)));
/// What a hint advises.
pub(crate) const ADVISED: Style = bold(paint(16, 123));
