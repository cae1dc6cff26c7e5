//! Cards with no order, held as a count of each kind.

use std::marker::PhantomData;

use serde::{Serialize, Serializer};

use super::{Event, Rank};

pub(crate) type Flock = Bag<Rank, 7>;
pub(crate) type Events = Bag<Event, 19>;

/// A card with few kinds.
pub(crate) trait Item: Copy + 'static {
    const KINDS: &[Self];

    fn index(self) -> usize;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bag<T, const KINDS: usize> {
    counts: [u8; KINDS],
    len: u8,
    item: PhantomData<T>,
}

impl<T: Item, const KINDS: usize> Bag<T, KINDS> {
    pub const EMPTY: Self = Bag { counts: [0; KINDS], len: 0, item: PhantomData };

    pub fn len(&self) -> u8 {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn count(&self, item: T) -> u8 {
        self.counts[item.index()]
    }

    pub fn add(&mut self, item: T, count: u8) {
        self.counts[item.index()] += count;
        self.len += count;
    }

    pub fn remove(&mut self, item: T, count: u8) {
        self.counts[item.index()] -= count;
        self.len -= count;
    }

    /// Moves one card to another bag.
    pub fn give(&mut self, item: T, to: &mut Self) {
        self.remove(item, 1);
        to.add(item, 1);
    }

    /// Each kind that is present, from the lowest.
    pub fn kinds(&self) -> impl DoubleEndedIterator<Item = T> + '_ {
        T::KINDS.iter().copied().filter(|&item| self.count(item) > 0)
    }

    /// Each card, from the lowest.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = T> + '_ {
        self.kinds().flat_map(|item| std::iter::repeat_n(item, self.count(item).into()))
    }
}

impl Flock {
    pub fn top(&self) -> Option<Rank> {
        self.kinds().next_back()
    }

    pub fn sheep(&self) -> u32 {
        self.iter().map(Rank::sheep).sum()
    }
}

impl<T: Item, const KINDS: usize> FromIterator<T> for Bag<T, KINDS> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut bag = Bag::EMPTY;
        items.into_iter().for_each(|item| bag.add(item, 1));
        bag
    }
}

impl<T: Item + Serialize, const KINDS: usize> Serialize for Bag<T, KINDS> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
