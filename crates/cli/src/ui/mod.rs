//! Widgets and words: a canvas, lists, the frame around a page, and what screens and line mode both say.

mod canvas;
pub(crate) mod chrome;
mod columns;
mod input;
mod list;
pub(crate) mod palette;
pub(crate) mod wording;

pub(crate) use canvas::{Area, Border, Canvas, Look, Target, wrap};
pub use columns::columns;
pub(crate) use columns::key_table;
pub(crate) use crossterm::event::KeyCode as Key;
pub(crate) use input::Input;
pub(crate) use list::{List, Row, Use};
