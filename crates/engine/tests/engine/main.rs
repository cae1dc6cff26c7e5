//! The engine's tests, through its public API.

mod conformance;
mod extras;
mod formats;
mod matches;
mod mutations;
mod opponents;
mod options;
mod properties;
mod review;
mod rules;
mod support;
mod tree;
mod tricks;
