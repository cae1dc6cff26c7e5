//! Gomoku's openings on a terminal of 80 by 24.

use std::time::{Duration, Instant};

use ratatui::buffer::Cell;
use teban_engine::scene::{Orientation, Shape, Sign};
use teban_engine::{Catalog, Lang, Match, Viewer};

use super::Menu;
use crate::scene::{Pick, SceneView};
use crate::store::Shelf;
use crate::testing::{Rig, game};
use crate::ui::palette::PLAIN;
use crate::ui::{Canvas, Input, Look};

const TARAGUCHI: &str = "rule=renju opening=taraguchi-10";
const TEN_OFFERS: [&str; 10] = ["i8", "j10", "g7", "i7", "i10", "j8", "g8", "j9", "h7", "g10"];

fn after(options: &str, moves: &str) -> Match {
    let mut game = game(&Catalog::builtin(), "gomoku", options, "human,human");
    for id in moves.split_whitespace() {
        game.play(id).unwrap();
    }
    game
}

fn click_point(rig: &mut Rig, point: &str) {
    let (letter, row) = point.split_at(1);
    let (a, bottom) = rig.find("a b c d e");
    let column = u16::from(letter.as_bytes()[0] - b'a');
    rig.click_at(a + 2 * column, bottom - row.parse::<u16>().unwrap());
}

#[test]
fn taraguchi_is_played_from_its_preset_by_clicks_and_saved_with_its_offers() {
    let mut rig = Rig::new(Catalog::builtin(), |context| Box::new(Menu::new(context)));
    rig.click("Gomoku");
    rig.click("Taraguchi-10 tournament");
    rig.keys("s");
    rig.wait_for("Lay stone 1 (black) on the centre, h8");
    rig.find("15:00");

    let mut rig = Rig::with_game(after(TARAGUCHI, "h8"));
    rig.click("Take White");
    rig.find("· + + + ·");
    click_point(&mut rig, "h10");
    rig.find("stone 2 must go in the central 3x3");
    for (point, choice) in [("h9", "Take Black"), ("i9", "Take White"), ("e5", "10 offers ]")] {
        click_point(&mut rig, point);
        rig.click(choice);
    }
    for point in TEN_OFFERS {
        click_point(&mut rig, point);
    }
    assert_eq!(rig.columns(0..50).lines().skip(1).take(17).collect::<String>().matches('?').count(), 10);
    for point in ["j10", "a1", "k11", "a2", "l12"] {
        click_point(&mut rig, point);
    }
    rig.find("Black wins");
    rig.find(" 5 White: Keep j10");
    let saved = rig.saved(Shelf::Finished).remove(0);
    let offers: Vec<&str> = saved.line().filter_map(|id| id.strip_prefix("offer:")).collect();
    assert_eq!(offers, TEN_OFFERS);
}

#[test]
fn the_computer_plays_taraguchi_to_the_end_from_either_seat() {
    for players in ["human,hard", "hard,human"] {
        let mut rig = Rig::playing("gomoku", TARAGUCHI, players);
        let deadline = Instant::now() + Duration::from_secs(120);
        while rig.saved(Shelf::Finished).is_empty() {
            assert!(Instant::now() < deadline, "{}", rig.screen());
            if rig.screen().contains("Your move") {
                let game = rig.saved(Shelf::Unfinished).pop().unwrap_or_else(|| after(TARAGUCHI, ""));
                rig.keys(&format!("/{}\n", game.position().move_ids().last().unwrap()));
            }
            std::thread::sleep(rig.app.wake_in().unwrap_or_default());
            rig.frame();
        }
        rig.wait_for("You lose. Five in a row.");
    }
}

#[test]
fn every_step_shows_its_words_with_the_whole_board_in_every_language() {
    for (opening, moves) in [
        ("long-pro", "h8 h9"),
        ("rif", "h8 h9 i9 take-black g8 offer:i8 offer:a1"),
        ("yamaguchi", "h8 i9 j8 offers:12 take-white a1"),
        ("soosyrv-8", "h8 i9 j8 take-black a1 offers:2"),
        ("taraguchi-10", "h8 take-black h9 take-black i9 take-white g8 take-white d4"),
    ] {
        let moves: Vec<&str> = moves.split(' ').collect();
        for (played, &lang) in (0..=moves.len()).flat_map(|played| Lang::ALL.iter().map(move |lang| (played, lang))) {
            let mut rig = Rig::with_game(after(
                &format!("rule=renju passing=true opening={opening}"),
                &moves[..played].join(" "),
            ));
            rig.context.look.lang = lang;
            rig.frame();
            assert!(!rig.screen().contains(['▲', '▼']), "{}", rig.screen());
        }
    }
}

#[test]
fn typing_twelve_offers_does_not_name_one() {
    let mut rig = Rig::with_game(after("rule=renju opening=yamaguchi", "h8 h9 i9"));
    rig.keys("12");
    rig.find("How many fifth stones");
    rig.click("[ 12 ]");
    rig.find("12 offers for stone 5");
}

#[test]
fn a_turned_board_shows_its_signs_and_its_cells_keep_their_moves() {
    let mut scene = after("size=11", "a1 b1").scene(Viewer::Seat(0));
    let grid = scene.grid_mut().unwrap();
    grid.sign("a1", Sign::Number(1));
    grid.sign("b1", Sign::Number(12));
    grid.sign("c1", Sign::Label("A\u{1b}[2J".to_owned()));
    grid.sign("d1", Sign::Shape(Shape::Triangle));
    scene.orient(Orientation::default().turned());
    let mut view = SceneView::new(scene);
    let mut canvas = Canvas::new(54, 12, Look::default(), PLAIN);
    let area = canvas.area();
    view.draw(&mut canvas, area);
    let (buffer, targets) = canvas.finish();
    let text = |row: &[Cell]| row.iter().map(Cell::symbol).collect::<String>().trim().chars().take(7).collect();
    let rows: Vec<String> = buffer.content.chunks(54).map(text).collect();
    assert_eq!(rows[..4], ["a  1──┬", "b(12)─┼", "c A ──┼", "d  △──┼"]);
    let (_, below) = targets[1 + 4 * 11];
    assert_eq!(view.input(Input::Click(Some(below))), Some(Pick::Move("e1".to_owned())));
}
