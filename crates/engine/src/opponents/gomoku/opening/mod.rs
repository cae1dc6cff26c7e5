//! The openings: laying stones that leave the game level, taking the better colour, and offers.

mod appraiser;
#[cfg(test)]
mod tests;

use appraiser::{Appraiser, nearest_level};

use super::score::{LOGIT, Score};
use super::search::Searcher;
use super::thinking::{analyse, worth};
use crate::base::Sort;
use crate::games::gomoku::{Color, Gomoku, Move, Opening, Point, Stage};
use crate::opponents::{Advice, Line, Search};
use crate::rules::{after, legal_moves};

/// An edge smaller than this is as good as none.
const LEVEL_ENOUGH: Score = LOGIT / 5;
/// The most promising stones that are weighed where each needs a search of the offers.
const COSTLY_CANDIDATES: usize = 16;
/// Where later steps can level any third stone, it is the most level of so many, for variety.
const SAMPLED_THIRDS: usize = 4;

/// Moves with their worth to the seat in play, best first.
type Ranking = Vec<(Move, Score)>;

pub(super) fn choose(
    searcher: &mut Searcher,
    position: &Gomoku,
    search: &mut Search<'_>,
    nodes: u64,
) -> Option<Advice<Move>> {
    if position.stage() == Stage::TwoMore && position.stone_count() == 3 {
        return analyse(searcher, search, nodes);
    }
    if let Some(mv) = free_choice(position, search) {
        return Some(Advice::new(mv));
    }
    let lines = search.lines_wanted();
    let mut appraiser = Appraiser::new(searcher, search, nodes);
    let ranking = match position.stage() {
        Stage::FirstChoice | Stage::SecondChoice | Stage::Choosing => take_colour(&mut appraiser, position),
        Stage::Naming => name_offers(&mut appraiser, position),
        Stage::Offering => appraiser.best_moves(position, lines, appraiser.budget),
        Stage::Keeping => keep_offer(&mut appraiser, position),
        _ if position.may_change_colors() => lay_level_stone(&mut appraiser, position, lines),
        _ => lay_own_stone(&mut appraiser, position, lines),
    };
    Some(Advice {
        lines: ranking.iter().take(lines).map(|&(mv, score)| Line::new(vec![mv], worth(score))).collect(),
        nodes: appraiser.spent,
        depth: appraiser.depth,
        ..Advice::new(ranking.first()?.0)
    })
}

/// A move at a step so early that the later ones can make up for any choice.
fn free_choice(position: &Gomoku, search: &mut Search<'_>) -> Option<Move> {
    let stones = position.stone_count();
    let is_early = match position.stage() {
        Stage::Choosing => stones < 3,
        _ => stones == 0 || (stones == 1 && position.may_change_colors()),
    };
    if !is_early {
        return None;
    }
    let mut moves: Vec<Move> = legal_moves(position).iter().map(|choice| choice.mv).collect();
    if matches!(position.opening(), Opening::Swap | Opening::Swap2) {
        moves.retain(|mv| mv.point().is_some_and(|point| suits_a_level_start(position, point)));
    }
    search.rng().pick(&moves).copied()
}

/// Black's advantage is least near an edge, so the opening starts there, and White joins it.
fn suits_a_level_start(position: &Gomoku, point: Point) -> bool {
    if let Some((first, _)) = position.stones().next() {
        return point.distance(first) <= 2;
    }
    let last = position.size() - 1;
    let from_edge = point.column().min(point.row()).min(last - point.column()).min(last - point.row());
    (1..=3).contains(&from_edge)
}

fn take_colour(appraiser: &mut Appraiser<'_, '_>, position: &Gomoku) -> Ranking {
    let as_black = after(position, Move::Take(Color::Black));
    if as_black.may_change_colors() {
        return take_colour_for_now(appraiser, position);
    }
    let black = match as_black.stage() {
        Stage::Playing => -appraiser.think(&as_black),
        _ => appraiser.deepening(|appraiser, nodes| appraiser.black_worth(&as_black, nodes)),
    };
    let mut ranking = vec![(Move::Take(Color::White), -black), (Move::Take(Color::Black), black)];
    ranking.order_by_key(|&(_, score)| -score);
    if position.stage() == Stage::FirstChoice {
        // Offered a level position, the engine sets one of its own in return.
        ranking.insert(usize::from(black.abs() >= LEVEL_ENOUGH), (Move::PlaceTwo, 0));
    }
    ranking
}

/// Whoever lays the next stone can at best leave the game level, so it is left to the other player.
fn take_colour_for_now(appraiser: &mut Appraiser<'_, '_>, position: &Gomoku) -> Ranking {
    let (lay, wait) = (Move::Take(position.to_move()), Move::Take(position.to_move().other()));
    let Some(count) = position.counts().next() else {
        return vec![(wait, 0), (lay, 0)];
    };
    let offers = appraiser.deepening(|appraiser, nodes| appraiser.offers(position, count.into(), nodes));
    let white_edge = offers.first().map_or(0, |&best| -best.min(0));
    let last_offer = offers.last().copied().unwrap_or_default();
    let mut ranking = vec![(wait, white_edge), (lay, -white_edge)];
    let rank = if last_offer >= LEVEL_ENOUGH { 0 } else { 1 + usize::from(last_offer < -white_edge) };
    ranking.insert(rank, (Move::Offers(count), last_offer));
    ranking
}

fn name_offers(appraiser: &mut Appraiser<'_, '_>, position: &Gomoku) -> Ranking {
    let offers = appraiser.deepening(|appraiser, nodes| appraiser.offers(position, position.counts().len(), nodes));
    let mut ranking: Ranking =
        position.counts().zip(offers).map(|(count, black)| (Move::Offers(count), -black.abs())).collect();
    ranking.order_by_key(|&(_, score)| -score);
    ranking
}

fn keep_offer(appraiser: &mut Appraiser<'_, '_>, position: &Gomoku) -> Ranking {
    let offers = position.offers().iter().map(|&offer| Move::Keep(offer)).collect();
    appraiser.race(offers, |appraiser, mv, nodes| -appraiser.black_worth(&after(position, mv), nodes))
}

/// A stone of the colour that the seat will keep.
fn lay_own_stone(appraiser: &mut Appraiser<'_, '_>, position: &Gomoku, lines: usize) -> Ranking {
    if position.to_move() == Color::Black {
        return appraiser.best_moves(position, lines, appraiser.budget);
    }
    // The rule binds Black's reply, which a plain search would not know.
    let stones = appraiser.candidates(position, COSTLY_CANDIDATES);
    appraiser.race(stones, |appraiser, mv, nodes| -appraiser.black_worth(&after(position, mv), nodes))
}

/// The other player will take the better colour, so the best stone is the one nearest a level game.
fn lay_level_stone(appraiser: &mut Appraiser<'_, '_>, position: &Gomoku, lines: usize) -> Ranking {
    let stone = position.stone_count() + 1;
    let is_costly = stone == 4 && position.opening().needs_renju();
    let mut stones = appraiser.candidates(position, if is_costly { COSTLY_CANDIDATES } else { usize::MAX });
    let is_levelled_later = stone == 3 && matches!(position.opening(), Opening::Soosyrv8 | Opening::Taraguchi10);
    if is_levelled_later {
        appraiser.search.rng().shuffle(&mut stones);
        stones.truncate(SAMPLED_THIRDS.max(lines));
    }
    let mut ranking = appraiser.race(stones, |appraiser, mv, nodes| -edge(appraiser, &after(position, mv), nodes));
    if is_levelled_later {
        ranking.iter_mut().for_each(|(_, score)| *score = 0);
    }
    ranking
}

/// What the better colour will be worth to the player who is about to choose.
fn edge(appraiser: &mut Appraiser<'_, '_>, position: &Gomoku, nodes: u64) -> Score {
    match position.counts().next_back() {
        Some(most) => nearest_level(&appraiser.offers(position, most.into(), nodes)),
        None => appraiser.black_worth(&after(position, Move::Take(Color::Black)), nodes).abs(),
    }
}
