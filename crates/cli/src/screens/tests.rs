//! The screens, driven by keys and clicks.

use crossterm::event::{Event, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::style::Color;
use teban_engine::games::shephy::Event as Card;
use teban_engine::scene::{CardsRole, Part};
use teban_engine::{Catalog, Lang, Next, Rng, Statistics};

use super::Menu;
use crate::store::Shelf;
use crate::store::settings::Settings;
use crate::testing::{Rig, game};
use crate::ui::{Key, Look};

fn menu() -> Rig {
    Rig::new(Catalog::builtin(), |context| Box::new(Menu::new(context)))
}

/// A game in which no pause ends by itself.
fn slowly(game: teban_engine::Match) -> Rig {
    Rig::new(Catalog::builtin(), |context| {
        context.settings.beat_ms = 600_000;
        Box::new(super::Play::new(context, crate::sitting::Local::start(context, game)))
    })
}

fn moves(rig: &Rig) -> Vec<String> {
    let games = rig.saved(Shelf::Unfinished);
    games.iter().flat_map(|game| game.line().take(game.ply())).map(str::to_owned).collect()
}

#[test]
fn the_menu_starts_a_game_remembers_its_options_and_resumes_it() {
    let mut rig = menu();
    rig.click("Gomoku");
    rig.click("size");
    rig.keys("99\n");
    rig.find("from 5 to 26");
    rig.press(Key::Backspace);
    rig.keys("\ns\n");
    rig.wait_for("2 White");
    assert_eq!(moves(&rig)[0], "e5");
    assert_eq!(rig.context.store.read::<Settings>().setups["gomoku"].options.int("size"), Ok(9));
    rig.press(Key::Esc);
    rig.click("Continue");
    rig.find("1 Black: e5");
}

#[test]
fn an_unfinished_game_can_be_discarded() {
    let mut rig = menu();
    rig.click("Tic-tac-toe");
    rig.keys("s5");
    rig.press(Key::Esc);
    rig.click("Unfinished games");
    rig.keys("d\n");
    assert_eq!(rig.saved(Shelf::Unfinished).len(), 1);
    rig.keys("dj\n");
    assert!(rig.saved(Shelf::Unfinished).is_empty() && !rig.screen().contains("Continue"));
}

#[test]
fn two_people_play_undo_redo_and_play_again() {
    let mut rig = Rig::playing("tictactoe", "", "human,human");
    rig.keys("1425u");
    assert_eq!(moves(&rig), ["a1", "a2", "b1"]);
    rig.keys("r3");
    rig.find("X wins.");
    assert!(rig.saved(Shelf::Unfinished).is_empty());
    rig.keys("n");
    rig.find("X to move");
    assert_eq!(rig.saved(Shelf::Finished).len(), 1);
}

#[test]
fn a_game_counts_once_however_often_it_ends() {
    let mut rig = Rig::playing("stones", "stones=3 first_max=3", "human,best");
    rig.keys("3\nu3\n");
    rig.find("You win!");
    let statistics: Statistics = rig.context.store.read();
    assert_eq!(statistics.of("stones").map(|(id, tally)| (id, tally.wins)).collect::<Vec<_>>(), [("best", 1)]);
    assert_eq!(rig.saved(Shelf::Finished).len(), 1);
}

#[test]
fn a_key_release_is_not_a_press() {
    let mut rig = Rig::playing("tictactoe", "", "human,human");
    rig.keys("12u");
    rig.send(Event::Key(KeyEvent::new_with_kind(Key::Char('u'), KeyModifiers::NONE, KeyEventKind::Release)));
    assert_eq!(moves(&rig), ["a1"]);
}

#[test]
fn stones_are_picked_then_confirmed_and_bad_picks_ring() {
    let mut rig = Rig::playing("stones", "stones=20 first_max=2", "");
    rig.click("First player");
    for (keys, why) in [("\n", "at least 1"), ("   ", "The limit is 2")] {
        rig.context.bell = false;
        rig.keys(keys);
        rig.find(why);
        assert!(rig.context.bell);
    }
    rig.click("Cancel");
    rig.click("(●)");
    assert!(moves(&rig).is_empty());
    rig.click("Take 1 ]");
    assert_eq!(moves(&rig)[0], "1");
}

#[test]
fn a_million_stones_and_sixty_four_lamps_can_be_played() {
    let mut rig = Rig::playing("stones", "stones=1000000 first_max=1000", "human,human");
    rig.keys("987\n");
    rig.find("Stones 999013");

    let lamps: Vec<String> = (101..165).map(|prize: u32| prize.to_string()).collect();
    let mut rig = Rig::playing("janken", &format!("wheel={}", lamps.join(",")), "human");
    lamps.iter().for_each(|lamp| _ = rig.find(&format!("({lamp})")));
    rig.keys("\n");
    rig.click("Paper");
    assert_eq!(moves(&rig)[..2], ["insert", "paper"]);
}

#[test]
fn the_wheel_keeps_its_result_until_the_light_stops() {
    let mut won = game(&Catalog::builtin(), "janken", "", "human");
    ["insert", "rock", "scissors"].iter().for_each(|id| _ = won.force(id).unwrap());
    let mut rig = slowly(won);
    rig.frame();
    assert!(rig.screen().contains("Medals 9 ") && rig.screen().contains('◂') && !rig.screen().contains("pays"));
    rig.keys(" ");
    rig.find("The wheel pays");
}

#[test]
fn automated_steps_come_one_at_a_time_and_can_be_skipped() {
    let mut rig = slowly(game(&Catalog::builtin(), "shephy", "", "human"));
    rig.frame();
    let before = moves(&rig).len();
    rig.frame();
    assert_eq!(moves(&rig).len(), before);
    rig.keys(" ");
    assert_eq!(moves(&rig).len(), before + 1);
}

#[test]
fn every_corner_of_the_largest_board_can_be_reached() {
    let mut rig = Rig::playing("gomoku", "size=26", "human,human");
    for key in [Key::PageUp, Key::End, Key::PageDown, Key::Home] {
        (0..6).for_each(|_| rig.press(key));
        let (column, row) = rig.find("[");
        rig.click_at(column + 1, row);
    }
    assert_eq!(moves(&rig), ["n26", "z26", "z1", "a1"]);
}

#[test]
fn occupied_points_the_margin_and_forbidden_points_are_refused() {
    let mut rig = Rig::playing("gomoku", "rule=renju", "human,human");
    rig.keys("\n\n");
    rig.find("! h8");
    let (column, row) = rig.find(" 15 ");
    rig.click_at(column + 1, row);
    rig.find("off the board");
    rig.keys("/a1\n/i8\n/a3\n/j9\n/a5\n/ｊ１０\n/a7\n");
    let (column, row) = rig.find("×");
    rig.click_at(column, row);
    assert!(rig.context.bell && moves(&rig).len() == 8, "{}", rig.screen());
}

#[test]
fn a_hint_is_shown_and_marks_the_game() {
    let mut rig = Rig::playing("tictactoe", "", "human,human");
    rig.keys("1425h");
    rig.wait_for("Hint: c1 (win in 1)");
    rig.keys("\n");
    assert!(rig.saved(Shelf::Finished)[0].is_assisted());
}

#[test]
fn a_seat_changes_hands_and_a_person_resigns() {
    let mut rig = Rig::playing("tictactoe", "", "human,human");
    rig.keys("5s");
    rig.click("O: Person");
    rig.click("Computer (Best)");
    rig.wait_for("Your move");
    rig.keys("xnoxy");
    rig.find("You lose. By resignation.");
}

#[test]
fn a_clock_is_chosen_in_new_game_and_its_flag_falls() {
    let mut rig = menu();
    rig.click("Tic-tac-toe");
    rig.click("Clock");
    rig.find("1+0");
    rig.keys("5x\n");
    rig.find("is not a clock");
    rig.press(Key::Esc);
    rig.keys("0.01\ns");
    rig.wait_for("You lose. On time.");
    rig.find("0:00.0");
    rig.keys("n");
    rig.wait_for("You lose. On time.");
    assert_eq!(rig.saved(Shelf::Finished).len(), 2);
}

#[test]
fn two_people_say_who_resigns_and_agree_on_a_draw() {
    let mut rig = Rig::playing("gomoku", "", "human,human");
    rig.keys("x");
    rig.find("Who resigns?");
    rig.keys("jj\n");
    rig.find("Black wins. By resignation.");
    rig.keys("ndj\n");
    rig.find("Black offers a draw.");
    rig.keys("d");
    rig.find("White: accept a draw?");
    rig.click("Accept");
    rig.find("A draw. By agreement.");
}

#[test]
fn a_typed_number_of_medals_is_said_not_to_be_kept_and_is_not_remembered() {
    let mut rig = menu();
    rig.click("Janken Fever");
    rig.keys("jj77\ns");
    rig.find("(medals not kept)");
    rig.press(Key::Esc);
    rig.click("Janken Fever");
    rig.keys("s");
    rig.find("Medals 10 ");
}

#[test]
fn the_list_of_unfinished_games_goes_on_to_its_end() {
    let mut rig = menu();
    let shelf = rig.context.store.shelf(Shelf::Unfinished);
    std::fs::create_dir_all(&shelf).unwrap();
    for number in 0..210 {
        let id = if number == 0 { "stones" } else { "tictactoe" };
        let json = game(&Catalog::builtin(), id, "", "").record().to_json();
        std::fs::write(shelf.join(format!("{number:03}.json")), json).unwrap();
    }
    rig.app = crate::screens::App::new(Box::new(super::saved::Saved::new(&rig.context)));
    rig.press(Key::End);
    rig.press(Key::End);
    rig.find("Stones");
}

#[test]
fn a_watched_game_runs_to_its_end() {
    let mut rig = Rig::playing("tictactoe", "", "best,best");
    rig.wait_for("A draw.");
    rig.keys("u");
    rig.find("Paused");
}

#[test]
fn every_card_can_be_read_in_full_on_a_small_screen() {
    let squeezed = |text: &str| text.replace(' ', "");
    for hand in Card::ALL.windows(5).step_by(2) {
        let ids: Vec<&str> = hand.iter().map(|card| card.id()).collect();
        let options = format!("hand={} field=1,1,3,3,10,30,300", ids.join(","));
        let game = game(&Catalog::builtin(), "shephy", &options, "human");
        let mut rig = Rig::with_game(game.clone());
        rig.wait_for("Play a card");
        let scene = game.scene(game.viewer());
        let held = scene.parts.iter().find_map(|part| match part {
            Part::Cards(row) if row.role == CardsRole::Hand => Some(&row.cards),
            _ => None,
        });
        for &lang in Lang::ALL {
            rig.context.look.lang = lang;
            rig.frame();
            for (card, left) in held.unwrap().iter().zip((0..).step_by(16)) {
                let face = rig.columns(left + 1..left + 15).replace('\n', "");
                let whole = format!("{}{}", card.name.get(lang), card.text.as_ref().unwrap().get(lang));
                assert!(squeezed(&face).contains(&squeezed(&whole)), "{whole} in\n{}", rig.screen());
            }
            assert!(rig.screen().contains("300"));
        }
    }
}

#[test]
fn a_card_can_be_taken_from_the_deck() {
    let mut rig = Rig::playing("shephy", "hand=inspiration,storm,wolves,slump,plague", "human");
    rig.click("Inspiration");
    rig.click("[Sheep Dog]");
    assert_eq!(moves(&rig)[1], "take:sheep-dog");
}

#[test]
fn ascii_and_no_colour_hold_on_every_table() {
    for entry in Catalog::builtin().entries() {
        let mut game = game(&Catalog::builtin(), entry.info().id, "", "");
        let mut rng = Rng::new(3);
        while game.ply() < 7 && game.next() != Next::Over {
            game.force(&game.position().draw(&mut rng).unwrap()).unwrap();
        }
        let mut rig = Rig::with_game(game);
        rig.context.look = Look { colour: false, ascii: true, ..Look::default() };
        for (width, height, keys) in [(80, 24, ""), (160, 60, "?")] {
            rig.resize(width, height);
            rig.keys(keys);
            assert!(rig.screen().is_ascii(), "{}", rig.screen());
            assert!(rig.buffer().content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
        }
    }
}

#[test]
fn random_input_at_any_size_leaves_only_sound_records() {
    const KEYS: [Key; 12] = [
        Key::Enter,
        Key::Enter,
        Key::Enter,
        Key::Up,
        Key::Down,
        Key::Left,
        Key::Right,
        Key::Tab,
        Key::End,
        Key::PageUp,
        Key::Backspace,
        Key::Esc,
    ];
    let characters: Vec<char> = "123456 urmi?sox/np\nあ".chars().collect();
    let mut rng = Rng::new(1);
    for (entry, &lang) in Catalog::builtin().entries().iter().zip(Lang::ALL.iter().cycle()) {
        let players = vec!["human"; entry.start(&Default::default()).unwrap().seats()].join(",");
        let mut rig = Rig::playing(entry.info().id, "", &players);
        rig.context.look.lang = lang;
        let (mut width, mut height) = (80, 24);
        for turn in 0..150 {
            match rng.below(10) {
                _ if !rig.app.is_running() => rig.app = crate::screens::App::new(Box::new(Menu::new(&rig.context))),
                0 => {
                    (width, height) = (1 + rng.below(130), 1 + rng.below(50));
                    rig.resize(width as u16, height as u16);
                }
                1..=3 => rig.click_at(rng.below(width) as u16, rng.below(height) as u16),
                4..=6 => rig.press(KEYS[rng.below(if turn < 90 { 11 } else { 12 }) as usize]),
                _ => rig.keys(&characters[rng.below(characters.len() as u64) as usize].to_string()),
            }
        }
        assert!(rig.saved(Shelf::Unfinished).len() + rig.saved(Shelf::Finished).len() > 0);
    }
}

#[test]
fn a_table_that_is_too_tall_scrolls() {
    let mut rig = Rig::playing("shephy", "", "human");
    rig.wait_for("Your move");
    rig.resize(80, 14);
    rig.find("▲ PgUp");
    assert!(!rig.screen().contains("Enemy"));
    (0..5).for_each(|_| rig.press(Key::PageUp));
    rig.find("Enemy");
    rig.press(Key::Right);
    rig.find("▲ PgUp");
}
