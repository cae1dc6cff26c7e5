//! The search's margins, set by self-play matches.

pub const HISTORY_WEIGHT: i32 = 128;
pub const KILLER_BONUS: i32 = 256;
pub const FOUR_COST: i32 = 6;
pub const THREE_COST: i32 = 6;
pub const DEFENCE_COST: i32 = 3;
pub const REDUCTION_PER_NAT: i32 = 8;
pub const FREE_SURPRISE: i32 = 6;
pub const PRUNING_SLACK: i32 = 12;
pub const LOSING_SLACK: i32 = 16;
pub const FUTILITY_BASE: i32 = 60;
pub const FUTILITY_PER_PLY: i32 = 60;
pub const NULL_MOVE_DEPTH: i32 = 999;
pub const THREAT_DEPTH: i32 = 0;
pub const THREAT_SURPRISE: i32 = 400;
pub const REDUCTION_GROWTH: i32 = 0;
pub const PRINCIPAL_RELIEF: i32 = 4;
pub const UNKNOWN_NODE_REDUCTION: i32 = 0;
pub const DEFICIT_REDUCTION: i32 = 0;
pub const DEFENCE_DEPTH: i32 = 8;
pub const THREE_RELIEF: i32 = 0;
pub const DEFENCE_REDUCTION: i32 = 6;
pub const ITERATION_STEP: i32 = 8;
