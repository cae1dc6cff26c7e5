use teban_engine::Catalog;
use teban_engine::extras::Memory;

use crate::screens::Menu;
use crate::store::Shelf;
use crate::testing::Rig;
use crate::ui::Key;

#[test]
fn the_learner_shows_its_opinions_and_is_trained_from_a_game() {
    let mut rig = Rig::playing("tictactoe", "", "human,learner");
    assert!(rig.screen().contains("untried"), "{}", rig.screen());
    rig.keys("tt");
    while let Some(pause) = rig.app.wake_in() {
        std::thread::sleep(pause);
        rig.frame();
    }
    rig.find("No line beats");
    rig.keys("\n");
    rig.find("O to move");
    rig.press(Key::Esc);
    assert_eq!(rig.screen().matches("50").count(), 10, "nine squares and the legend:\n{}", rig.screen());
    rig.keys("txj\n");
    assert_eq!(rig.context.store.read::<Memory>(), Memory::new());
}

#[test]
fn the_odds_follow_what_is_typed() {
    let mut rig = Rig::new(Catalog::builtin(), |context| Box::new(Menu::new(context)));
    rig.click("Janken Fever: Odds");
    rig.wait_for("141.8431");
    rig.keys("j85%");
    rig.wait_for("51/280");
    rig.keys("j/");
    rig.wait_for("must be a whole number");
}

#[test]
fn the_table_opens_at_the_pile_and_counts_as_a_hint() {
    let mut rig = Rig::playing("stones", "stones=999999 first_max=2", "human,easy");
    rig.keys("t");
    rig.find("▸  999999");
    assert!(rig.saved(Shelf::Unfinished)[0].is_assisted());
}

#[test]
fn the_screens_fit_any_terminal() {
    for (game, players) in [("tictactoe", "human,learner"), ("janken", "human"), ("stones", "human,human")] {
        let mut rig = Rig::playing(game, "", players);
        rig.keys("t");
        rig.wait_for(if game == "janken" { "Payback  " } else { "Esc" });
        for (width, height) in [(40, 12), (41, 60), (63, 17), (100, 13), (300, 90)] {
            rig.resize(width, height);
            rig.find("Esc");
        }
    }
}
