//! The screens. Each is a [`Screen`], and opens others by the flow it returns.

mod app;
mod choice;
pub(crate) mod extras;
pub(crate) mod listings;
mod menu;
mod online;
#[cfg(test)]
mod opening_tests;
mod play;
mod preferences;
mod prompt;
mod reader;
mod saved;
mod setup;
pub(crate) mod study;
mod terminal;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod wording_tests;

pub(crate) use app::{App, Flow, Screen};
pub(crate) use choice::Choice;
pub(crate) use menu::Menu;
pub(crate) use play::Play;
pub(crate) use prompt::Prompt;
pub(crate) use reader::Reader;
pub(crate) use terminal::run;
