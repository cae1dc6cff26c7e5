//! The search's margins, chosen by self-play matches. Depths are in eighths of a quiet move.

/// The depth that a move costs. Forcing moves leave few replies, so they are followed further.
pub const FOUR_COST: i32 = 6;
pub const THREE_COST: i32 = 6;
pub const DEFENCE_COST: i32 = 3;

/// How far past the horizon an open three is still answered, since the answer may not exist.
pub const DEFENCE_OVERTIME: i32 = 16;

/// The depth that a later move loses for each natural unit of surprise, less an allowance.
pub const REDUCTION_PER_NAT: i32 = 12;
pub const REDUCTION_ALLOWANCE: i32 = 9;
/// The further allowance on the principal variation.
pub const PRINCIPAL_ALLOWANCE: i32 = 4;
/// The eighths of its reduction that a defence against an open three suffers.
pub const DEFENCE_REDUCTION: i32 = 6;

/// A move is skipped when its reduction exceeds the depth, or, while every move tried has lost,
/// exceeds it by more than this.
pub const LOSING_SLACK: i32 = 20;

/// How far above beta a position must look to be left unsearched.
pub const FUTILITY_BASE: i32 = 60;
pub const FUTILITY_PER_PLY: i32 = 60;

/// What a perfect history, and having refuted a sibling, add to a move's rating.
pub const HISTORY_BONUS: i32 = 128;
pub const KILLER_BONUS: i32 = 256;
