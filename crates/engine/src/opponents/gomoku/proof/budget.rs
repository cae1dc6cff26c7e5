//! What a prover may spend, and the map in which it keeps positions.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// Nodes between two looks at the stop signal.
const POLL_INTERVAL: u64 = 256;

/// The nodes, the time or the memory ran out before the question was settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Unsettled;

pub(super) struct Budget<'a> {
    pub spent: u64,
    pub limit: u64,
    stop: &'a dyn Fn() -> bool,
    stopped: bool,
}

impl<'a> Budget<'a> {
    pub fn new(limit: u64, stop: &'a dyn Fn() -> bool) -> Self {
        Self { spent: 0, limit, stop, stopped: false }
    }

    /// Pays for one node.
    #[inline]
    pub fn spend(&mut self) -> Result<(), Unsettled> {
        if self.stopped || self.spent >= self.limit {
            return Err(Unsettled);
        }
        self.spent += 1;
        self.stopped = self.spent.is_multiple_of(POLL_INTERVAL) && (self.stop)();
        Ok(())
    }

    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent)
    }

    /// Does `work` on at most `nodes` of what is left.
    pub fn within<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let limit = self.limit;
        self.limit = self.spent + nodes.min(self.left());
        let result = work(self);
        self.limit = limit;
        result
    }
}

/// A map from the keys of positions, which are well mixed already.
pub(super) type ByKey<T> = HashMap<u64, T, BuildHasherDefault<Unmixed>>;

#[derive(Default)]
pub(super) struct Unmixed(u64);

impl Hasher for Unmixed {
    fn write(&mut self, _: &[u8]) {
        unreachable!("a key is one word")
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
