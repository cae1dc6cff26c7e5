//! The engine's tests, through its public API.

mod conformance;
mod matches;
mod options;
mod properties;
mod rules;
mod support;
mod tree;
mod tricks;
