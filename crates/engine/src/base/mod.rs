//! What everything else stands on: text, errors and the generator.

pub(crate) mod bits;
mod error;
mod hash;
mod rng;
mod sort;
mod text;
pub mod translations;

pub use error::{Error, ErrorKind};
pub(crate) use hash::stable_hash;
pub use rng::Rng;
pub(crate) use sort::Sort;
pub(crate) use text::quoted;
pub use text::{Lang, Text, fold_typed};

/// Tells serde which fields to leave out.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
