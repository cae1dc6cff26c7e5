//! What the network is told about a position between two cards.

use crate::games::shephy::{Event, Rank, Shephy};

const CARDS: usize = 22;
const RANKS: usize = 7;
const SLOTS: usize = 7;
/// How many of the highest sheep are named by their place.
const LEADERS: usize = 3;
const LARGEST_DECK: usize = 17;

const HAND: usize = 0;
const DECK: usize = HAND + CARDS;
const GONE: usize = DECK + CARDS;
const SHEEP: usize = GONE + CARDS;
const FIELD_SIZE: usize = SHEEP + RANKS * SLOTS;
const LEADER: usize = FIELD_SIZE + SLOTS + 1;
const MERGED: usize = LEADER + LEADERS * RANKS;
const DECK_SIZE: usize = MERGED + RANKS;
const PER_ROUND: usize = DECK_SIZE + LARGEST_DECK + 1;

/// How many features there are. Each round has its own, because a card that is a threat in the
/// first may be harmless in the last.
pub const FEATURES: usize = 3 * PER_ROUND;

/// The yes-or-no facts that hold in a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Features {
    round: u8,
    bits: [u64; 3],
}

impl Features {
    pub(super) const NONE: Features = Features { round: 0, bits: [0; 3] };

    /// The facts about `game`. A card that a set-up position leaves out counts as exiled.
    pub fn of(game: &Shephy) -> Features {
        let mut features = Features { round: u8::from(game.enemy >= 10) + u8::from(game.enemy >= 100), bits: [0; 3] };
        let (mut hand, mut deck, mut gone, mut first_copy) = (0, 0, 0, 0);
        for card in Event::ALL {
            let (in_hand, in_deck) = (game.hand.count(card), game.deck.count(card));
            let copies = |count: u8| low_bits(count.min(card.copies())) << first_copy;
            hand |= copies(in_hand);
            deck |= copies(in_deck);
            gone |= copies(card.copies().saturating_sub(in_hand + in_deck + game.discard.count(card)));
            first_copy += card.copies();
        }
        let (mut sheep, mut leaders, mut placed, mut total) = (0, 0, 0, 0);
        for (index, &rank) in Rank::ALL.iter().enumerate().rev() {
            let count = game.field.count(rank);
            sheep |= low_bits(count) << (index * SLOTS);
            leaders |= (low_bits(count * RANKS as u8) & EVERY_SEVENTH) << (placed * RANKS + index);
            placed += usize::from(count);
            total += rank.sheep() * u32::from(count);
        }
        let merged = Rank::ALL[1..].iter().filter(|rank| rank.sheep() <= total).count();
        features.set(HAND, hand);
        features.set(DECK, deck);
        features.set(GONE, gone);
        features.set(SHEEP, sheep);
        features.set(FIELD_SIZE, 1 << placed);
        features.set(LEADER, leaders & low_bits((LEADERS * RANKS) as u8));
        features.set(MERGED, 1 << merged);
        features.set(DECK_SIZE, 1 << usize::from(game.deck.len()).min(LARGEST_DECK));
        features
    }

    #[inline]
    fn set(&mut self, start: usize, bits: u64) {
        let wide = u128::from(bits) << (start % 64);
        self.bits[start / 64] |= wide as u64;
        if let Some(next) = self.bits.get_mut(start / 64 + 1) {
            *next |= (wide >> 64) as u64;
        }
    }

    /// The facts that hold here and not in `other`.
    #[inline]
    pub(super) fn without(self, other: Features) -> Features {
        let shared = if self.round == other.round { other.bits } else { [0; 3] };
        Features { round: self.round, bits: std::array::from_fn(|word| self.bits[word] & !shared[word]) }
    }

    /// Calls `visit` with the index of each fact.
    #[inline]
    pub fn for_each(self, mut visit: impl FnMut(usize)) {
        for (word, bits) in self.bits.into_iter().enumerate() {
            crate::base::bits::ones(bits).for_each(|bit| visit(usize::from(self.round) * PER_ROUND + word * 64 + bit));
        }
    }
}

const EVERY_SEVENTH: u64 = 1 | 1 << 7 | 1 << 14;

#[inline]
fn low_bits(count: u8) -> u64 {
    (1 << count) - 1
}
