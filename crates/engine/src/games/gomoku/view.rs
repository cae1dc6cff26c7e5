//! What a gomoku position looks like, and the words for it.

use super::{Color, Gomoku, Move, Point, Stage, prompts};
use crate::base::Text;
use crate::games::board_is_full;
use crate::rules::{Game, Turn};
use crate::scene::{Cell, Cue, Grid, GridStyle, Mark, Narration, Piece, Scene, Theme};
use crate::tr;

impl Color {
    /// The name that people see.
    pub(crate) fn name(self) -> Text {
        piece(self).name()
    }
}

pub(super) fn piece(color: Color) -> Piece {
    match color {
        Color::Black => Piece::Black,
        Color::White => Piece::White,
    }
}

pub(super) fn scene(game: &Gomoku) -> Scene {
    let placing = game.turn() != Turn::Over && game.move_on(game.board.centre()).is_some();
    let shows_fouls = (placing || game.stage == Stage::BlackIsStuck) && !game.fouls_lose;
    let twins: Vec<Point> = match game.stage {
        Stage::Offering => game.offers.iter().flat_map(|&offer| game.images(offer)).collect(),
        _ => Vec::new(),
    };
    let zone = game.zone();
    let grid = Grid::new(game.size(), game.size(), |column, row| {
        let point = Point { column: column as u8, row: row as u8 };
        let stone = game.stone(point);
        let mark = match stone {
            Some(color) => (game.stage == Stage::Five(color) && game.is_in_five(point, color)).then_some(Mark::Winning),
            None if game.offers.contains(&point) => Some(Mark::Offered),
            None if twins.contains(&point) => Some(Mark::Twin),
            None if shows_fouls && game.foul(point).is_some() => Some(Mark::Forbidden),
            None => is_star(point, game.size()).then_some(Mark::Star),
        };
        let mv = game.move_on(point).unwrap_or(Move::Place(point));
        let barred = !zone.contains(point, game.board.centre());
        Cell { barred, ..Cell::new(stone.map(piece)).action(mv).mark(mark) }
    });
    let grid = grid.style(GridStyle::Intersections).ghost(placing.then_some(piece(game.to_move)));
    Scene { prompt: prompts::prompt(game), ..Scene::new().theme(Theme::Wood).with(grid) }
}

fn is_star(point: Point, size: usize) -> bool {
    let inset = if size >= 13 { 3 } else { 2 };
    let near_corner = |line: usize| size >= 9 && (line == inset || line == size - 1 - inset);
    let central = |line: usize| 2 * line + 1 == size;
    (near_corner(point.column()) && near_corner(point.row())) || (central(point.column()) && central(point.row()))
}

pub(super) fn seat_name(game: &Gomoku, seat: usize) -> Text {
    if game.may_change_colors() {
        crate::games::order_name(seat)
    } else if seat == game.seat_of(Color::Black) {
        Color::Black.name()
    } else {
        Color::White.name()
    }
}

pub(super) fn label(game: &Gomoku, mv: Move) -> Text {
    match mv {
        Move::Place(point) => point.to_string().into(),
        Move::Take(Color::Black) => tr!("Take Black"),
        Move::Take(Color::White) => tr!("Take White"),
        Move::PlaceTwo => tr!("Place two more"),
        Move::Pass => tr!("Pass"),
        Move::Offers(count) if game.stage == Stage::Naming => count.to_string().into(),
        Move::Offers(count) => tr!("{count} offers", count),
        Move::Offer(point) => tr!("Offer {point}", point),
        Move::Keep(point) => tr!("Keep {point}", point),
    }
}

pub(super) fn narrate(game: &Gomoku, mv: Move) -> Narration {
    let told = match mv {
        Move::Place(point) if game.may_change_colors() => laid(game, point),
        Move::Offers(count) => tr!("{count} offer for stone 5" | "{count} offers for stone 5" for count, count),
        _ => label(game, mv),
    };
    Narration::new(told).cue(if mv.point().is_some() { Cue::Stone } else { Cue::Move })
}

/// A stone that is nobody's yet. The third of a renju opening gives the opening its name.
fn laid(game: &Gomoku, point: Point) -> Text {
    let color = game.to_move.name();
    let stone = tr!("{point} ({color})", point; color);
    match game.name_after(point).filter(|_| game.opening.needs_renju()) {
        Some(name) => tr!("{stone}, {name}"; stone, name),
        None => stone,
    }
}

pub(super) fn ending(game: &Gomoku) -> Text {
    match game.stage {
        Stage::Five(_) => tr!("Five in a row."),
        Stage::BlackIsStuck => tr!("Black has only forbidden points left."),
        Stage::Fouled(foul) => tr!("Black made {what}, which is forbidden."; what = foul.name()),
        _ if game.free == 0 => board_is_full(),
        _ => tr!("Both players passed."),
    }
}
