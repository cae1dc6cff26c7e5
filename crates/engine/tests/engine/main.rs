//! The engine's tests, through its public API.

mod conformance;
mod formats;
mod mutations;
mod extras;
mod matches;
mod opponents;
mod options;
mod properties;
mod review;
mod rules;
mod support;
mod tree;
mod tricks;
