//! What a gomoku position looks like, and the words for it.

use super::{Color, Gomoku, Move, Point, Stage};
use crate::games::{board_is_full, occupied};
use crate::scene::{Cell, Cue, Grid, GridStyle, Mark, Narration, Piece, Scene, Theme};
use crate::{Game, Text, Turn, text};

pub(super) fn piece(color: Color) -> Piece {
    match color {
        Color::Black => Piece::Black,
        Color::White => Piece::White,
    }
}

pub(super) fn scene(game: &Gomoku) -> Scene {
    let placing = game.turn() != Turn::Over && !game.is_choosing();
    let grid = Grid::new(game.size(), game.size(), |column, row| {
        let point = Point { column: column as u8, row: row as u8 };
        let stone = game.stone(point);
        let mark = match stone {
            Some(color) => (game.stage == Stage::Five(color) && game.is_in_five(point, color)).then_some(Mark::Winning),
            None if (placing || game.stage == Stage::BlackIsStuck) && game.foul(point).is_some() => {
                Some(Mark::Forbidden)
            }
            None => is_star(point, game.size()).then_some(Mark::Star),
        };
        Cell::new(stone.map(piece)).action(point).mark(mark)
    });
    let grid = grid.style(GridStyle::Intersections).ghost(placing.then_some(piece(game.to_move)));
    let scene = Scene::new().theme(Theme::Wood).with(grid);
    match game.stage {
        Stage::FirstThree => scene.prompt(text!(
            "Swap2: place black, white and black. The other player then picks a colour.",
            "Swap2: 黒・白・黒を置きます。そのあと相手が色を選びます。",
            "Swap2：依次摆黑、白、黑三子，然后由对方选择颜色。"
        )),
        Stage::TwoMore => scene.prompt(text!(
            "Swap2: place white and black. The other player then picks a colour.",
            "Swap2: 白・黒を置きます。そのあと相手が色を選びます。",
            "Swap2：依次摆白、黑两子，然后由对方选择颜色。"
        )),
        _ if game.is_choosing() => scene.prompt(text!(
            "Swap2: choose. White moves next.",
            "Swap2: 選んでください。次は白の番です。",
            "Swap2：请选择。接下来轮到白方。"
        )),
        _ => scene,
    }
}

fn is_star(point: Point, size: usize) -> bool {
    let inset = if size >= 13 { 3 } else { 2 };
    let near_corner = |line: usize| size >= 9 && (line == inset || line == size - 1 - inset);
    let central = |line: usize| 2 * line + 1 == size;
    (near_corner(point.column()) && near_corner(point.row())) || (central(point.column()) && central(point.row()))
}

pub(super) fn seat_name(game: &Gomoku, seat: usize) -> Text {
    match game.stage {
        Stage::FirstThree | Stage::FirstChoice | Stage::TwoMore | Stage::SecondChoice => crate::games::order_name(seat),
        _ if seat == game.seat_of(Color::Black) => Piece::Black.name(),
        _ => Piece::White.name(),
    }
}

pub(super) fn label(mv: Move) -> Text {
    match mv {
        Move::Place(point) => point.to_string().into(),
        Move::Take(Color::Black) => text!("Take Black", "黒を持つ", "执黑"),
        Move::Take(Color::White) => text!("Take White", "白を持つ", "执白"),
        Move::PlaceTwo => text!("Place two more", "もう2つ置く", "再摆两子"),
        Move::Pass => text!("Pass", "パス", "停一手"),
    }
}

pub(super) fn narrate(game: &Gomoku, mv: Move) -> Narration {
    match mv {
        Move::Place(_) if game.stage == Stage::Playing => Narration::new(label(mv)).cue(Cue::Stone),
        Move::Place(point) => {
            let color = piece(game.to_move).name();
            Narration::new(text!("{point} ({color})", "{point}（{color}）", "{point}（{color}）"; color))
                .cue(Cue::Stone)
        }
        _ => Narration::new(label(mv)),
    }
}

pub(super) fn why_not(game: &Gomoku, id: &str) -> Option<Text> {
    if game.is_choosing() {
        return None;
    }
    match Point::from_id(id) {
        Some(point) if game.board.contains(point) => {
            Some(game.foul(point).map_or_else(|| occupied(id), |foul| foul.explain(point)))
        }
        _ => {
            let last = game.board.size - 1;
            let (id, corner) = (crate::text::quoted(id), Point { column: last, row: last });
            Some(text!(
                "{id} is not a point on the board, which runs from a1 to {corner}",
                "{id}は盤上の点ではありません（a1から{corner}まで）",
                "{id}不在棋盘上（范围是a1到{corner}）"
            ))
        }
    }
}

pub(super) fn ending(game: &Gomoku) -> Text {
    match game.stage {
        Stage::Five(_) => text!("Five in a row.", "5つ並びました。", "五子相连。"),
        Stage::BlackIsStuck => {
            text!("Black has only forbidden points left.", "黒には禁手しか残っていません。", "黑方只剩禁手点。")
        }
        _ if game.free == 0 => board_is_full(),
        _ => text!("Both players passed.", "両者がパスしました。", "双方都停了一手。"),
    }
}
