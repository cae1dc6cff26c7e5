//! Telling a game of Go from gomoku that a Go editor saved. Both say `GM[1]`, or nothing.

use super::header::Header;
use crate::base::{Error, ErrorKind, fold_typed};
use crate::formats::{Opened, Reader, Refusal};
use crate::games::Gomoku;
use crate::games::gomoku::Stage;
use crate::tr;

const GO_RULES: [&str; 8] = ["japanese", "chinese", "korean", "aga", "nz", "goe", "ing", "tromp-taylor"];
/// Go opens in the corners, and gomoku's first stones are within a few lines of each other.
const FAR: i64 = 6;

/// Refuses what was `read` if it is Go. A rule from the file or the person, or a five, says that it is not.
pub(super) fn check(
    reader: &Reader<'_>,
    header: &Header<'_>,
    read: Result<Opened, Refusal>,
) -> Result<Opened, Refusal> {
    let has_rule = header.options.get("rule").or(reader.options.get("rule")).is_some();
    let is_won = |opened: &Opened| {
        opened.game.position().downcast().is_some_and(|it: &Gomoku| matches!(it.stage(), Stage::Five(_)))
    };
    if has_rule || !looks_like_go(header) || read.as_ref().is_ok_and(is_won) {
        return read;
    }
    let message = tr!("this SGF is a game of Go, not gomoku; if it is gomoku, give its rule");
    Err(Error::new(ErrorKind::UnknownGame, message).into())
}

fn looks_like_go(header: &Header<'_>) -> bool {
    let number = |text: &str| text.trim().parse::<f64>().unwrap_or_default();
    let margin = number(header.fact("RE").split_once('+').unwrap_or_default().1);
    let (kind, size) = (header.fact("GM"), header.fact("SZ"));
    // An editor writes its komi and its rules whatever is played, so on 15x15 they mean nothing.
    let has_go_words = number(header.fact("KM")) != 0.0
        || number(header.fact("HA")) >= 2.0
        || margin > 1.0
        || GO_RULES.contains(&&*fold_typed(header.fact("RU")));
    let stones: Vec<(i64, i64)> = header.first_stones.iter().flatten().copied().collect();
    let is_far = |pair: &[(i64, i64)]| (pair[0].0 - pair[1].0).abs().max((pair[0].1 - pair[1].1).abs()) >= FAR;
    let is_spread = stones.len() > 1 && stones.windows(2).all(is_far);
    match (kind, size) {
        ("4" | "5", _) => false,
        _ if margin.fract() != 0.0 => true,
        ("1", "9" | "13" | "19") => has_go_words || is_spread,
        (_, "9" | "13" | "19") => has_go_words,
        (_, "") => has_go_words && is_spread,
        _ => false,
    }
}
