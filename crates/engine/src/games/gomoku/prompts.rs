//! What to do at each step of an opening, and why a move is refused.
//!
//! Someone who has never met the rule must get through it on these words alone. In a terminal of
//! 80 by 24, the whole board leaves four lines of 54 columns for them and the buttons.

use super::opening::Zone;
use super::{Color, Gomoku, Move, Opening, Point, Stage};
use crate::base::{Text, quoted};
use crate::games::occupied;
use crate::tr;

pub(super) fn prompt(game: &Gomoku) -> Option<Text> {
    Some(match game.stage {
        Stage::FirstThree => tr!("Swap2: place black, white and black. The other player then picks a colour."),
        Stage::TwoMore => tr!("Swap2: place white and black. The other player then picks a colour."),
        Stage::FirstChoice | Stage::SecondChoice => tr!("Swap2: choose. White moves next."),
        Stage::Laying => laying(game),
        Stage::Choosing => choosing(game),
        Stage::Naming => {
            tr!("How many fifth stones must Black offer White to pick from? The other player then picks a colour.")
        }
        Stage::Offering => {
            let (number, due) = (game.offers.len() + 1, game.offers_due);
            tr!(
                "Offer a point for Black's stone 5 ({number} of {due}). White keeps one. No two may mirror each other.",
                number,
                due
            )
        }
        Stage::Keeping => {
            tr!("Keep the offer that suits White best. It becomes Black's stone 5, and White moves next.")
        }
        _ => return None,
    })
}

fn laying(game: &Gomoku) -> Text {
    let number = game.stone_count() + 1;
    let (color, place) = (stone_color(game.to_move), place(game, game.zone()));
    let then = if !game.may_change_colors() {
        offers_ahead(game)
    } else if game.opening.has_opener() && number < 3 {
        tr!("You lay three; the other player then picks a colour.")
    } else {
        tr!("Keep it even: the other player then picks a colour.")
    };
    let lay = tr!("Lay stone {number} ({color}) {place}.", number; color, place);
    sentences(&lay, &then)
}

fn choosing(game: &Gomoku) -> Text {
    let number = game.stone_count() + 1;
    if game.opening == Opening::Taraguchi10 && number == 5 {
        return tr!(
            "Pick a colour: Black lays stone 5, and the other player picks again. Or stay Black and offer 10 fifth stones, of which White keeps one."
        );
    }
    let choose = tr!("Pick the colour that you will play.");
    if game.opening == Opening::Soosyrv8 && number == 5 {
        return sentences(&choose, &offers_ahead(game));
    }
    let color = game.to_move.name();
    let next = if game.opening == Opening::Taraguchi10 && number < 5 || game.opening == Opening::Soosyrv8 {
        tr!("{color} lays stone {number}, and the other player picks again.", number; color)
    } else {
        tr!("It is final. {color} moves next."; color)
    };
    sentences(&sentences(&choose, &next), &offers_ahead(game))
}

/// The offers that are known to be coming, if any.
fn offers_ahead(game: &Gomoku) -> Text {
    let due = if game.opening == Opening::Rif { 2 } else { game.offers_due };
    if due == 0 {
        return Text::default();
    }
    tr!("Black then offers {due} point for stone 5, and White keeps one." | "Black then offers {due} points for stone 5, and White keeps one." for due, due)
}

fn sentences(first: &Text, second: &Text) -> Text {
    if *second == Text::default() {
        return first.clone();
    }
    tr!("{first} {second}"; first, second)
}

fn stone_color(color: Color) -> Text {
    match color {
        Color::Black => tr!("black"),
        Color::White => tr!("white"),
    }
}

fn place(game: &Gomoku, zone: Zone) -> Text {
    let centre = game.board.centre();
    let (Zone::Within(reach) | Zone::Beyond(reach)) = zone else {
        return tr!("anywhere");
    };
    let side = 2 * reach + 1;
    let from = Point { column: centre.column - reach, row: centre.row - reach };
    let to = Point { column: centre.column + reach, row: centre.row + reach };
    match zone {
        Zone::Within(0) => tr!("on the centre, {centre}", centre),
        Zone::Within(_) => tr!("in the central {side}x{side}, {from} to {to}", side, from, to),
        _ => tr!("outside the central {side}x{side}, {from} to {to}", side, from, to),
    }
}

pub(super) fn why_not(game: &Gomoku, id: &str) -> Option<Text> {
    if game.move_on(game.board.centre()).is_none() {
        return Some(choice_due(game));
    }
    let mv = Move::from_id(id);
    if mv == Some(Move::Pass) && game.may_pass {
        return Some(tr!("there is no passing at this step of the opening"));
    }
    let Some(point) = mv.and_then(Move::point).filter(|&point| game.board.contains(point)) else {
        let last = game.board.size - 1;
        let (id, corner) = (quoted(id), Point { column: last, row: last });
        return Some(tr!("{id} is not a point on the board, which runs from a1 to {corner}", id, corner));
    };
    if !game.board.is_free(point) {
        return Some(occupied(&point.to_string()));
    }
    if game.is_open(point) {
        let due = game.move_on(point)?;
        return Some(tr!("the move for that point is {due} here", due));
    }
    Some(match (game.stage, game.offer_like(point)) {
        (Stage::Keeping, _) => {
            let offers = Text::list(game.offers.iter().map(|offer| offer.to_string().into()));
            tr!("{point} was not offered; keep one of {offers}", point; offers)
        }
        (_, Some(offer)) if offer == point => tr!("{point} is already offered", point),
        (_, Some(offer)) => tr!(
            "{point} is symmetrical to the offer {offer}: mirrored or turned, they make the same position",
            point,
            offer
        ),
        (Stage::Laying, _) => {
            let (number, place) = (game.stone_count() + 1, place(game, game.zone()));
            tr!("stone {number} must go {place}", number; place)
        }
        _ => game.foul(point)?.explain(point),
    })
}

/// Why nothing but one of the buttons will do.
fn choice_due(game: &Gomoku) -> Text {
    if game.stage == Stage::Naming {
        let most = game.counts().end - 1;
        return tr!("first name the number of offers, from 1 to {most}", most);
    }
    let choices = Text::list(game.other_moves().into_iter().map(|mv| super::view::label(game, mv)));
    tr!("first choose one of these: {choices}"; choices)
}
