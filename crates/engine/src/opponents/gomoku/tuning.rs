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
    four_cost = 3, 1..=16, step 2;
    bare_four_cost = 6, 1..=24, step 3;
    defending_four_cost = 4, 1..=24, step 3;
    three_cost = 4, 1..=16, step 2;
    defence_cost = 5, 1..=16, step 2;
    fork_defence_cost = 7, 1..=16, step 2;

    /// How far past the horizon an open three is still answered, and a fork.
    defence_overtime = 13, 0..=31, step 6;
    fork_overtime = 4, 0..=31, step 4;
    /// The fours that one attempt at a win by fours may play. Longer wins are left to the main search.
    fours_budget = 46, 1..=100, step 12;

    /// The eighths of a depth that a later move loses for each natural unit of surprise, and how many
    /// more that is eight moves from the horizon.
    reduction_per_nat = 64, 8..=256, step 16;
    reduction_growth = 3, -8..=128, step 16;
    /// The same for each doubling of the moves tried, and for each unit of log-odds below alpha.
    reduction_per_doubling = 43, 0..=128, step 16;
    reduction_per_logit = 27, 0..=128, step 20;
    /// The depth of that which is forgiven: anywhere, on the principal variation, and at the root.
    reduction_allowance = 10, 0..=32, step 4;
    principal_allowance = 1, 0..=32, step 4;
    root_allowance = 11, 0..=32, step 4;
    /// What it also loses where an earlier move was expected to reach beta.
    cut_reduction = 3, 0..=32, step 4;
    /// The eighths of its reduction that a defence against an open three suffers.
    defence_reduction = 6, 0..=16, step 2;
    /// A move that beats alpha is not searched again for a reduction as small as this.
    retry_slack = 4, 0..=16, step 3;

    /// A move is skipped when what it loses at these rates exceeds the depth by more than the slack.
    pruning_per_nat = 89, 8..=256, step 16;
    pruning_per_doubling = 15, 0..=128, step 16;
    pruning_per_logit = 31, 0..=160, step 24;
    pruning_slack = 20, 0..=48, step 5;
    /// Further slack on the principal variation, at the root, and while every move tried has lost.
    principal_slack = 10, 0..=48, step 6;
    root_slack = 23, 0..=48, step 8;
    losing_slack = 7, 0..=64, step 10;

    /// Below this depth, points where a stone makes one open two at most are not even rated.
    lively_depth = 46, -32..=512, step 14;

    /// How far above beta a position must look to be left unsearched.
    futility_base = 77, 0..=400, step 30;
    futility_per_ply = 74, 0..=200, step 18;
    /// How much further, if it faces an open three or a fork.
    futility_threatened = 265, 0..=1000, step 100;
    futility_forked = 49, 0..=400, step 50;
    /// The eighths of that margin which are taken off its score.
    futility_doubt = 4, 0..=8, step 2;

    /// How far below alpha a position must look to be left unsearched, and how much further if it can make a three.
    razor_base = 237, 0..=800, step 60;
    razor_per_ply = 117, 0..=400, step 35;
    razor_with_three = 224, 0..=600, step 60;

    /// A stored result that lacks no more than this depth is trusted, if it is this far outside the window.
    trust_depth = 10, 0..=48, step 8;
    trust_per_ply = 95, 0..=400, step 30;

    /// From this depth and this far above beta a pass is tried, at this cost.
    pass_depth = 23, 1..=128, step 8;
    pass_margin = 8, 0..=800, step 70;
    pass_cost = 33, 8..=64, step 8;

    /// From this depth, the table's move is followed further if no other comes within this margin.
    singular_depth = 58, 16..=128, step 10;
    singular_margin = 25, 1..=300, step 30;
    singular_extension = 2, 0..=8, step 3;

    /// From this depth, a position with no move in the table is searched less deeply.
    unknown_depth = 23, 16..=128, step 10;
    unknown_reduction = 8, 0..=15, step 4;

    /// What a perfect history, having refuted a sibling, and having refuted the last move add to a move's rating.
    history_bonus = 358, 0..=1024, step 110;
    killer_bonus = 236, 0..=1024, step 110;
    counter_bonus = 203, 0..=1024, step 110;
    /// How quickly a history follows new results.
    history_pace = 18, 1..=64, step 5;

    /// Half the width of the root's first window around the last score.
    aspiration = 23, 4..=200, step 14;
}
