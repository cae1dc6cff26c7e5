//! The real `teban` binary, through pipes and in a pseudo-terminal.

mod extras;
mod frozen;
mod home;
mod learning;
mod line_mode;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod saving;
mod screen;
mod tree;
