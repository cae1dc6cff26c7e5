//! The real `teban` binary, through pipes and in a pseudo-terminal.

mod extras;
mod frozen;
mod home;
mod line_mode;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod screen;
