//! The full-screen toolkit: the terminal, the event loop, a canvas and a few widgets.

mod app;
mod canvas;
pub(crate) mod chrome;
mod list;
pub(crate) mod palette;
mod terminal;

pub(crate) use app::{App, Flow, Input, Screen};
pub(crate) use canvas::{Area, Border, Canvas, Look, Target, wrap};
pub(crate) use crossterm::event::KeyCode as Key;
pub(crate) use list::{List, Row, Use};
pub(crate) use terminal::run;
