//! What the games tell a player who would not otherwise know.

use teban_engine::{Lang, Viewer};

use crate::support::{force, game, position};

#[test]
fn each_of_jankens_calls_is_explained_as_it_is_made() {
    for (moves, call, meaning) in [
        ("insert", "Jan, ken", "show a hand"),
        ("insert rock", "Pon", "shows its hand"),
        ("insert rock rock", "Aiko de", "a tie"),
        ("insert rock rock paper", "Sho", "shows its hand"),
        ("insert rock scissors", "Fever", "a win"),
        ("insert rock paper", "Zuko", "lost"),
    ] {
        let scene = position("janken", "", moves).scene(Viewer::Seat(0));
        assert_eq!(scene.to_text(Lang::En).matches(call).count(), 2, "{call} is called, and then explained");
        assert!(scene.prompt.unwrap().get(Lang::En).contains(meaning), "{call}");
    }
}

#[test]
fn undo_puts_back_one_picked_sheep_at_no_cost_and_the_table_says_so() {
    for card in ["dominion", "golden-hooves"] {
        let mut played = game("shephy", &format!("field=1,3,10,30 hand={card},storm,wolves,slump,plague"), "human");
        force(&mut played, &format!("play:{card} pick:1"));
        let one_picked = played.position().clone();
        assert!(one_picked.scene(Viewer::Seat(0)).prompt.unwrap().get(Lang::En).contains("Undo"));
        force(&mut played, "pick:3");
        assert!(played.undo());
        assert_eq!(played.position(), &one_picked);
        assert!(!played.is_assisted());
    }
}
