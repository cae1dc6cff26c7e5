//! The screens. Each is a [`Screen`](crate::ui::Screen), and opens others by the flow it returns.

mod choice;
mod menu;
mod play;
mod preferences;
mod reader;
mod saved;
mod setup;
#[cfg(test)]
mod tests;

pub(crate) use choice::Choice;
pub(crate) use menu::Menu;
pub(crate) use play::Play;
pub(crate) use reader::Reader;
