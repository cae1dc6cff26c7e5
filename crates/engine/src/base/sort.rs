//! Stable sorts that share their code in wasm, where each use of a standard one adds to the download.

use std::cmp::Ordering;

pub(crate) trait Sort<T> {
    /// As `sort_by`.
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// As `sort`.
    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }

    /// As `sort_by_key`.
    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }
}

impl<T> Sort<T> for [T] {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
        if cfg!(target_family = "wasm") { sort_by_places(self, compare) } else { self.sort_by(compare) }
    }
}

fn sort_by_places<T>(items: &mut [T], mut compare: impl FnMut(&T, &T) -> Ordering) {
    let swaps = swaps_that_sort(items.len(), &mut |one, other| compare(&items[one], &items[other]));
    for (place, other) in swaps.into_iter().enumerate() {
        items.swap(place, other);
    }
}

/// For each place in turn, the place to swap it with.
#[inline(never)]
fn swaps_that_sort(len: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..len).collect();
    sources.sort_by(|&one, &other| compare(one, other));
    for place in 0..len {
        // An item that stood before this place has been swapped away since.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn sorting_by_places_is_the_standard_stable_sort(mut items: Vec<(u8, u8)>) {
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0 % 8);
            sort_by_places(&mut items, |one, other| (one.0 % 8).cmp(&(other.0 % 8)));
            prop_assert_eq!(items, expected);
        }
    }
}
