//! Scores, from the side of the player to move.

/// The log-odds of winning times [`LOGIT`], or a forced result counted down from [`WIN`].
pub(super) type Score = i32;

/// The score for one natural unit of log-odds.
pub const LOGIT: Score = 200;
/// No evaluation is larger.
pub(super) const MOST: Score = 2_400;
/// Every move that was tried wins, but unlikely defences were left out.
pub(super) const LIKELY_WIN: Score = 2_500;
/// Scores beyond this are forced results.
pub(super) const PROVEN: Score = 29_000;
pub(super) const WIN: Score = 30_000;
pub(super) const INFINITE: Score = 31_000;

/// The score for making five with the move that ends ply number `plies`.
pub(super) const fn win_in(plies: usize) -> Score {
    WIN - plies as Score
}

/// Moves the point from which a forced result is counted `plies` further down the line.
pub(super) const fn recount(score: Score, plies: Score) -> Score {
    if score.abs() > PROVEN { score + score.signum() * plies } else { score }
}
