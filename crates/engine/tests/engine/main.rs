//! The engine's tests, through its public API.

mod books;
mod club_files;
mod conformance;
mod encodings;
mod extras;
mod formats;
mod library;
mod matches;
mod misreads;
mod mutations;
mod openings;
mod opponents;
mod options;
mod prompts;
mod properties;
mod puzzles;
mod review;
mod rooms;
mod rules;
mod session;
mod supplied;
mod support;
mod tree;
mod tricks;
