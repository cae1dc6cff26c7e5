//! The transposition table. An entry is one atomic word, so threads share it without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::cells::{Cell, NOWHERE};
use super::kernels;
use super::score::Score;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Entry {
    pub best: Cell,
    pub score: Score,
    pub depth: i32,
    pub bound: Bound,
}

/// The range of depths that an entry can record.
const MIN_DEPTH: i32 = -32;
pub(super) const MAX_DEPTH: i32 = MIN_DEPTH + 511;
const CHECK_SHIFT: u32 = 39;
const AGES: u64 = 4;

impl Entry {
    /// From the low bits up: bound 2, age 2, depth 9, move 10, score 16, key 25.
    fn pack(self, key: u64, age: u64) -> u64 {
        self.bound as u64
            | (age % AGES) << 2
            | ((self.depth.clamp(MIN_DEPTH, MAX_DEPTH) - MIN_DEPTH) as u64) << 4
            | (self.best as u64) << 13
            | u64::from(self.score as u16) << 23
            | key << CHECK_SHIFT
    }

    #[inline(always)]
    fn unpack(word: u64) -> Self {
        Self {
            bound: [Bound::Upper, Bound::Upper, Bound::Lower, Bound::Exact][word as usize & 3],
            depth: ((word >> 4) as i32 & 511) + MIN_DEPTH,
            best: (word >> 13) as usize & 1023,
            score: ((word >> 23) as i16).into(),
        }
    }

    /// Whether the score decides a search between `alpha` and `beta`.
    pub fn settles(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::Exact => true,
            Bound::Lower => self.score >= beta,
            Bound::Upper => self.score <= alpha,
        }
    }
}

#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; 4]);

pub(super) struct Transpositions {
    buckets: Box<[Bucket]>,
    age: AtomicU64,
}

fn holds(word: u64, key: u64) -> bool {
    (word ^ key << CHECK_SHIFT) >> CHECK_SHIFT == 0 && word != 0
}

impl Transpositions {
    pub fn new(bytes: usize) -> Self {
        let buckets = (bytes / size_of::<Bucket>()).max(1);
        Self { buckets: std::iter::repeat_with(Bucket::default).take(buckets).collect(), age: AtomicU64::new(0) }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.buckets)
    }

    /// Makes what is stored so far the first to be replaced.
    pub fn grow_older(&self) {
        self.age.fetch_add(1, Relaxed);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[(((key >> 32) * self.buckets.len() as u64) >> 32) as usize]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        kernels::prefetch(&self.bucket(key).0[0]);
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Entry> {
        for slot in &self.bucket(key).0 {
            let word = slot.load(Relaxed);
            if holds(word, key) {
                return Some(Entry::unpack(word));
            }
        }
        None
    }

    pub fn put(&self, key: u64, mut entry: Entry) {
        let age = self.age.load(Relaxed);
        let slots = &self.bucket(key).0;
        let (mut victim, mut least) = (&slots[0], i32::MAX);
        for slot in slots {
            let word = slot.load(Relaxed);
            let old = Entry::unpack(word);
            if holds(word, key) {
                if entry.best == NOWHERE {
                    entry.best = old.best;
                }
                if entry.bound != Bound::Exact && entry.depth + 32 < old.depth && word >> 2 & 3 == age % AGES {
                    return;
                }
                victim = slot;
                break;
            }
            let staleness = (age.wrapping_sub(word >> 2) % AGES) as i32;
            let worth = if word == 0 { i32::MIN } else { old.depth - 32 * staleness };
            if worth < least {
                (victim, least) = (slot, worth);
            }
        }
        victim.store(entry.pack(key, age), Relaxed);
    }
}
