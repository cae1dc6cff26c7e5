use teban_engine::games::Gomoku;
use teban_engine::games::gomoku::{Foul, Point};
use teban_engine::{Rng, Turn};

use crate::support::position;

#[test]
fn an_overline_wins_only_where_the_rule_says() {
    for (rule, color, expected) in [
        ("freestyle", "black", Some(vec![1, -1])),
        ("standard", "black", None),
        ("standard", "white", None),
        ("renju", "white", Some(vec![-1, 1])),
    ] {
        let pairs = format!("rule={rule} {color}=a1,b1,c1,e1,f1 to_move={color}");
        assert_eq!(position("gomoku", &pairs, "d1").scores(), expected, "{rule} {color}");
    }
}

#[test]
fn fives_are_found_along_every_edge_of_the_largest_board() {
    for five in
        ["v26,w26,x26,y26 z26", "z1,z2,z3,z4 z5", "a22,b23,c24,d25 e26", "v26,w25,x24,y23 z22", "a5,b4,c3,d2 e1"]
    {
        let (four, last) = five.split_once(' ').unwrap();
        assert_eq!(
            position("gomoku", &format!("size=26 black={four} to_move=black"), last).scores(),
            Some(vec![1, -1])
        );
    }
}

#[test]
fn renju_names_the_foul_at_h8() {
    for (black, white, expected) in [
        ("f8,g8,h6,h7", "", Some(Foul::DoubleThree)),
        ("f8,g8,h6,h7", "e8", None),
        ("e8,f8,g8,h5,h6,h7", "d8,h4", Some(Foul::DoubleFour)),
        ("e8,g8,i8,k8", "", Some(Foul::DoubleFour)),
        ("e8,f8,g8,i8,j8", "", Some(Foul::Overline)),
        ("e8,f8,g8,h6,h7", "d8", None),
        // A five wins, whatever else it makes.
        ("d8,e8,f8,g8,h5,h6,h7,h9,h10", "", None),
        // The row is no three: its one straight four needs i8, which would be an overline.
        ("f8,g8,h6,h7,i5,i6,i7,i9,i10", "d8", None),
    ] {
        let game = position("gomoku", &format!("rule=renju to_move=black black={black} white={white}"), "");
        assert_eq!(game.downcast::<Gomoku>().unwrap().foul(Point::from_id("h8").unwrap()), expected, "{black}");
        assert_eq!(game.move_ids().contains(&"h8".to_owned()), expected.is_none(), "{black}");
    }
}

#[test]
fn swap2_hands_the_colours_over() {
    let turn = |moves: &str| position("gomoku", "opening=swap2", &format!("h8 h9 a1 {moves}")).turn();
    assert_eq!(position("gomoku", "opening=swap2", "h8 h9").turn(), Turn::Seat(0));
    assert_eq!(turn(""), Turn::Seat(1));
    assert_eq!(turn("take-white"), Turn::Seat(1));
    assert_eq!(turn("take-black"), Turn::Seat(0));
    assert_eq!(turn("place-two b1"), Turn::Seat(1));
    assert_eq!(turn("place-two b1 c1"), Turn::Seat(0));
    assert_eq!(turn("place-two b1 c1 take-white"), Turn::Seat(0));
    assert_eq!(turn("place-two b1 c1 take-black"), Turn::Seat(1));
}

#[test]
fn janken_conserves_medals_and_stops_before_the_hopper_runs_dry() {
    let mut rng = Rng::new(1);
    let mut game = position("janken", "hopper=60", "");
    while let Some(id) = game.draw(&mut rng) {
        game.play(if id == "cash-out" { "insert" } else { &id }).unwrap();
        let state = serde_json::to_value(&game).unwrap();
        assert_eq!(state["medals"].as_u64().unwrap() + state["hopper"].as_u64().unwrap(), 70);
    }
    assert!(game.scores().unwrap()[0] >= 50);
}

#[test]
fn shephy_ends_in_the_stated_order() {
    let last_card = "enemy=100 deck= hand=dominion";
    let merged = |field: &str, moves: &str| position("shephy", &format!("{last_card} field={field}"), moves).scores();
    let four = "play:dominion pick:300 pick:300 pick:300 pick:100 done";
    assert_eq!(merged("300,300,300,100", four), Some(vec![1]));
    assert_eq!(merged("300,300,300,100", "play:dominion pick:100 done new-round"), Some(vec![-1]));
    let challenge = position(
        "shephy",
        &format!("{last_card} mode=challenge field=300,300,300,100,3"),
        &format!("{four} new-round"),
    );
    assert_eq!(challenge.scores(), Some(vec![1003]));
}

#[test]
fn the_generator_is_xoshiro256_plus_plus_seeded_by_splitmix64() {
    let mut rng = Rng::new(0);
    assert_eq!([rng.next_u64(), rng.next_u64()], [0x5317_5d61_490b_23df, 0x61da_6f3d_c380_d507]);
}
