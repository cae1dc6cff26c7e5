//! The search's margins, chosen by self-play matches. Depths are in eighths of a quiet move.

use std::ops::RangeInclusive;

/// One margin, as `cargo xtask tune-gomoku` sees it.
pub struct Margin {
    /// Its field in [`Tuning`].
    pub name: &'static str,
    /// The value that the engine uses.
    pub value: i32,
    /// The values with which the search still works.
    pub range: RangeInclusive<i32>,
    /// A change that is about large enough for games to notice.
    pub step: i32,
}

macro_rules! margins {
    ($($(#[$doc:meta])* $name:ident = $value:literal, $range:expr, step $step:literal;)*) => {
        /// A value for each of the [`MARGINS`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct Tuning {
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        /// Every margin of the search.
        pub const MARGINS: &[Margin] = &[$(Margin { name: stringify!($name), value: $value, range: $range, step: $step },)*];

        impl Default for Tuning {
            fn default() -> Self {
                Self { $($name: $value,)* }
            }
        }

        impl Tuning {
            /// With one margin changed, or `None` if there is none that can take this value.
            pub fn with(self, name: &str, value: i32) -> Option<Self> {
                match name {
                    $(stringify!($name) if ($range).contains(&value) => Some(Self { $name: value, ..self }),)*
                    _ => None,
                }
            }
        }
    };
}

margins! {
    /// The depth that a move costs. Forcing moves leave few replies, so they are followed further.
    four_cost = 6, 1..=16, step 2;
    three_cost = 6, 1..=16, step 2;
    defence_cost = 3, 1..=16, step 2;

    /// How far past the horizon an open three is still answered, since the answer may not exist.
    defence_overtime = 16, 0..=32, step 8;

    /// The depth that a later move loses for each natural unit of surprise, less an allowance.
    reduction_per_nat = 12, 1..=32, step 3;
    reduction_allowance = 9, 0..=32, step 4;
    /// The further allowance on the principal variation.
    principal_allowance = 4, 0..=32, step 4;
    /// The eighths of its reduction that a defence against an open three suffers.
    defence_reduction = 6, 0..=16, step 3;

    /// A move is skipped when its reduction exceeds the depth, or, while every move tried has lost,
    /// exceeds it by more than this.
    losing_slack = 20, 0..=64, step 10;

    /// How far above beta a position must look to be left unsearched.
    futility_base = 60, 0..=400, step 40;
    futility_per_ply = 60, 0..=200, step 25;

    /// What a perfect history, and having refuted a sibling, add to a move's rating.
    history_bonus = 128, 0..=1024, step 128;
    killer_bonus = 256, 0..=1024, step 128;
}
