//! A hash that is the same in every release and on every platform, for keys that are stored.

use super::Rng;

pub(crate) fn stable_hash(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0, |hash, byte| Rng::stream(hash, byte.into()).next_u64())
}
