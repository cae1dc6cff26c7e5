use teban_engine::games::Gomoku;
use teban_engine::scene::{Cell, Grid, Mark, Orientation, Part, Piece, Scene, Sign};
use teban_engine::{Catalog, Lang, Position, Turn, Viewer};

use crate::support::{force, game, options, position, reload};

const TARAGUCHI_FOUR: &str = "h8 take-white h9 take-black i9 take-white g8";
const TEN_OFFERS: &str =
    "offers:10 offer:a1 offer:a2 offer:a3 offer:a4 offer:a5 offer:a6 offer:a7 offer:a8 offer:a9 offer:i8";

fn renju(opening: &str, moves: &str) -> Position {
    position("gomoku", &format!("rule=renju opening={opening}"), moves)
}

fn refusal(position: &Position, typed: &str) -> String {
    position.interpret(typed).unwrap_err().to_string()
}

/// For each step and the one after, the seat in play and how many moves it has: `0:1 1:2`.
fn course(opening: &str, moves: &str) -> String {
    let mut position = renju(opening, "");
    let mut steps = Vec::new();
    for id in moves.split_whitespace().map(Some).chain([None]) {
        let Turn::Seat(seat) = position.turn() else { panic!("{opening} is over") };
        steps.push(format!("{seat}:{}", position.move_ids().len()));
        id.inspect(|id| position.play(id).unwrap());
    }
    assert!(!position.downcast::<Gomoku>().unwrap().is_opening(), "{opening} goes on");
    steps.join(" ")
}

fn grid(scene: &Scene) -> &Grid {
    let Part::Grid(grid) = &scene.parts[0] else { panic!("no board") };
    grid
}

fn cells_where(position: &Position, test: impl Fn(&Cell) -> bool) -> Vec<String> {
    let scene = position.scene(Viewer::Spectator);
    let grid = grid(&scene);
    (0..grid.cells.len()).filter(|&at| test(&grid.cells[at])).map(|at| grid.cell_name(at)).collect()
}

#[test]
fn each_opening_asks_the_right_seat_for_the_right_moves() {
    for (opening, moves, expected) in [
        ("pro", "h8 h9 h11", "0:1 1:224 0:200 1:222"),
        ("long-pro", "h8 a1 h12", "0:1 1:224 0:175 1:222"),
        ("swap", "a1 b2 o15 take-black", "0:225 0:224 0:223 1:2 0:222"),
        ("rif", "h8 h9 i9 take-black g8 offer:i8 offer:a1 keep:a1", "0:1 0:8 0:23 1:2 0:222 1:221 1:220 0:2 0:220"),
        (
            "yamaguchi",
            "h8 i9 j8 offers:1 take-white a1 offer:i8 keep:i8",
            "0:1 0:8 0:23 0:12 1:2 1:222 0:221 1:1 1:220",
        ),
        (
            "soosyrv-8",
            "h8 i9 j8 take-black a1 offers:2 take-white offer:i8 offer:i7 keep:i7",
            "0:1 0:8 0:23 1:2 0:222 0:8 1:2 0:221 0:220 1:2 1:220",
        ),
        (
            "taraguchi-10",
            "h8 take-black h9 take-black i9 take-white g8 take-white d4 take-black",
            "0:1 1:2 0:8 1:2 1:23 0:2 0:46 1:3 0:77 1:2 0:220",
        ),
    ] {
        assert_eq!(course(opening, moves), expected, "{opening}");
    }
}

#[test]
fn taraguchis_ten_offers_settle_the_colours() {
    let course = course("taraguchi-10", &format!("h8 take-white h9 take-black j9 take-white g8 {TEN_OFFERS} keep:i8"));
    assert_eq!(
        course,
        "0:1 1:2 1:8 0:2 0:23 1:2 1:46 0:3 0:221 0:220 0:219 0:218 0:217 0:216 0:215 0:214 0:213 0:212 1:10 1:220"
    );
}

#[test]
fn symmetrical_offers_are_refused_with_the_reason() {
    for (stones, offer, twins) in [
        ("h8 h9 h10 take-white h7", "g9", vec!["i9"]),
        ("h8 i9 j10 take-white g7", "h9", vec!["i8"]),
        // About the stones' own centre: a mirror between two columns, a half turn, and both diagonals.
        ("h8 h9 i8 take-white i9", "g8", vec!["j8"]),
        ("h8 h9 i9 take-white i8", "g8", vec!["i10", "j9", "h7"]),
        ("h8 h9 i9 take-white g8", "i8", vec![]),
        // A turn that exchanges the colours is no symmetry.
        ("h8 h9 j8 take-white k9", "g8", vec![]),
    ] {
        let position = renju("rif", &format!("{stones} offer:{offer}"));
        assert_eq!(cells_where(&position, |cell| cell.mark == Some(Mark::Offered)), [offer]);
        assert_eq!(cells_where(&position, |cell| cell.mark == Some(Mark::Twin)), twins, "{stones}");
        assert_eq!(position.move_ids().len(), 220 - twins.len());
        assert!(refusal(&position, offer).contains("already offered"));
        for twin in twins {
            assert!(refusal(&position, twin).contains(&format!("{twin} is symmetrical to the offer {offer}")));
            assert!(position.clone().play(&format!("offer:{twin}")).is_err());
        }
    }
}

#[test]
fn a_refusal_says_what_is_due_and_lists_no_ids() {
    for (opening, moves, typed, expected) in [
        ("swap2", "h8 h9 a1", "b2", "first choose one of these: Take Black, Take White, Place two more"),
        ("pro", "", "a1", "stone 1 must go on the centre, h8"),
        ("pro", "h8 h9", "j10", "stone 3 must go outside the central 5x5, f6 to j10"),
        ("rif", "h8", "h10", "stone 2 must go in the central 3x3, g7 to i9"),
        ("rif", "h8", "h8", "h8 is already taken"),
        ("yamaguchi", "h8 h9 i9", "13", "first name the number of offers, from 1 to 12"),
        ("rif", "h8 h9 i9 take-white g8 offer:i8 offer:a1", "b2", "b2 was not offered; keep one of a1, i8"),
        ("rif passing=true", "h8 h9", "pass", "there is no passing at this step of the opening"),
    ] {
        assert_eq!(refusal(&renju(opening, moves), typed), expected);
    }
}

#[test]
fn a_point_or_a_number_alone_means_the_move_that_is_due() {
    assert_eq!(renju("yamaguchi", "h8 h9 i9").interpret("1").unwrap(), "offers:1");
    assert_eq!(renju("taraguchi-10", TARAGUCHI_FOUR).interpret("10").unwrap(), "offers:10");
    assert_eq!(renju("rif", "h8 h9 i9 take-white g8").interpret("I 8").unwrap(), "offer:i8");
    assert_eq!(renju("rif", "h8 h9 i9 take-white g8 offer:i8 offer:a1").interpret("a1").unwrap(), "keep:a1");
}

#[test]
fn the_board_shows_the_allowed_square() {
    let position = renju("rif", "h8");
    assert_eq!(cells_where(&position, |cell| !cell.barred), ["g9", "h9", "i9", "g8", "h8", "i8", "g7", "h7", "i7"]);
    assert!(position.scene(Viewer::Seat(0)).to_text(Lang::En).contains(" 8 . . . . . . + X + . . . . . .\n"));
}

#[test]
fn an_opening_is_refused_where_it_cannot_be_played() {
    for (pairs, expected) in [
        ("opening=rif", "needs rule renju and size 15"),
        ("opening=taraguchi-10 rule=renju size=19", "needs rule renju and size 15"),
        ("opening=long-pro size=8", "needs a size of 9 or more"),
        ("opening=swap white=a1", "needs an empty board"),
    ] {
        let error = Catalog::builtin().get("gomoku").unwrap().start(&options(pairs)).unwrap_err();
        assert!(error.to_string().contains(expected), "{pairs}: {error}");
    }
}

#[test]
fn a_pass_is_legal_after_three_stones_and_ends_the_opening() {
    let position = renju("rif passing=true", "h8 h9 i9 take-white pass");
    assert_eq!((position.turn(), position.label("a1").is_some()), (Turn::Seat(0), true));
}

#[test]
fn where_fouls_lose_a_forbidden_point_is_unmarked_and_loses() {
    let mut position = position("gomoku", "rule=renju fouls_lose=true black=f8,g8,h6,h7 to_move=black", "");
    assert!(cells_where(&position, |cell| cell.mark == Some(Mark::Forbidden)).is_empty());
    position.play("h8").unwrap();
    assert_eq!(position.scores(), Some(vec![-1, 1]));
    assert_eq!(cells_where(&position, |cell| cell.piece == Some(Piece::Black)).len(), 5);
}

#[test]
fn only_stones_take_move_numbers() {
    let mut swapped = game("gomoku", "rule=renju opening=rif passing=true", "human,human");
    force(&mut swapped, "h8 h9 i9 take-black g8 offer:a1 offer:i8 keep:i8 pass g7");
    let steps = reload(&swapped).steps(0..usize::MAX, Viewer::Spectator);
    let numbers: Vec<usize> = steps.iter().map(|step| step.move_number.unwrap_or(0)).collect();
    assert_eq!(numbers, [1, 2, 3, 0, 4, 0, 0, 5, 0, 6]);
    let cells: Vec<String> = swapped.numbered_cells().iter().map(|(cell, number)| format!("{cell}={number}")).collect();
    assert_eq!(cells, ["h9=2", "i9=3", "g8=4", "h8=1", "i8=5", "g7=6"]);

    let mut set_up = game("gomoku", "black=a1 white=a2", "human,human");
    force(&mut set_up, "h8");
    assert_eq!(set_up.numbered_cells(), [("h8".to_owned(), 1)]);
}

#[test]
fn every_start_in_the_central_squares_has_one_of_26_names() {
    let name = |moves: &str| {
        let mut game = game("gomoku", "", "human,human");
        force(&mut game, moves);
        game.opening_name().map(|name| name.to_string())
    };
    let mut names = std::collections::BTreeSet::new();
    for second in renju("rif", "h8").move_ids() {
        for third in renju("rif", &format!("h8 {second}")).move_ids() {
            names.insert(name(&format!("h8 {second} {third}")).unwrap());
        }
    }
    assert_eq!(names.len(), 26);
    assert_eq!(name("h8 g8 g7 a1").as_deref(), Some("Kagetsu"));
    assert_eq!(name("h8 g7 g9").as_deref(), Some("Hogetsu"));
    assert_eq!([name("h8 h9"), name("h8 h9 a1"), name("i9 h9 h8")], [None, None, None]);
}

#[test]
fn a_turned_board_keeps_each_cells_name_and_move() {
    let upright =
        Grid::new(3, 2, |column, row| Cell::new(None).action(format!("{}{}", Grid::column_name(column), row + 1)));
    let mut scene = Scene::new().with(upright);
    scene.grid_mut().unwrap().cells[0].piece = Some(Piece::Black);
    let mut pictures = std::collections::BTreeSet::new();
    for orientation in Orientation::ALL {
        scene.orient(orientation);
        let grid = scene.grid_mut().unwrap();
        for (at, cell) in grid.cells.iter().enumerate() {
            assert_eq!(cell.action.as_ref().unwrap().id, grid.cell_name(at));
            assert_eq!(grid.cell_named(&grid.cell_name(at)), Some(at));
        }
        grid.sign("d1", Sign::Number(1));
        assert!(grid.cells.iter().all(|cell| cell.sign.is_none()));
        pictures.insert(scene.to_text(Lang::En));
    }
    assert_eq!(pictures.len(), 8);
    scene.orient(Orientation::default().turned());
    assert_eq!(scene.to_text(Lang::En), " a . X\n b . .\n c . .\n   1 2\n");
    scene.orient(Orientation::default().turned().mirrored().turned());
    assert_eq!(scene.to_text(Lang::En), " 2 . . X\n 1 . . .\n   c b a\n");
}
