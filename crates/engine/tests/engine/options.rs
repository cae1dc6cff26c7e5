use teban_engine::{Catalog, ErrorKind, Lang, Options};

use crate::support::{options, position};

#[test]
fn a_bad_option_is_refused_with_its_name_and_range() {
    for (game, pairs, expected) in [
        ("gomoku", "size=27", "option size must be a whole number from 5 to 26, not \"27\""),
        ("gomoku", "sise=15", "gomoku has no option \"sise\""),
        ("gomoku", "rule=caro", "one of freestyle, standard, renju"),
        ("gomoku", "black=h8 white=h8", "option white: \"h8\" is not a free point"),
        ("gomoku", "size=5 black=f1", "option black: \"f1\""),
        ("gomoku", "opening=swap2 black=h8", "swap2 needs an empty board"),
        ("stones", "stones=0", "from 1 to 1000000"),
        ("stones", "stones=99999999999999999999", "from 1 to 1000000"),
        ("janken", "wheel=", "a list of 1 to 64 items"),
        ("janken", "wheel=1,x", "not \"x\""),
        ("janken", "win_chance=3/2", "option win_chance must be a chance from 0 to 1"),
        ("janken", "win_chance=0.00000000000000000000001", "option win_chance"),
        ("shephy", "field=1,1,1,1,1,1,1,1", "a list of 0 to 7 items"),
        ("shephy", "hand=tornado", "not \"tornado\""),
        ("tictactoe", "size=4", "(its options: none)"),
    ] {
        let error = Catalog::builtin().get(game).unwrap().start(&options(pairs)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BadOption);
        assert!(error.to_string().contains(expected), "{pairs}: {error}");
        assert_ne!(error.message().get(Lang::Ja), error.message().get(Lang::En));
    }
}

#[test]
fn json_of_the_wrong_kind_is_refused_by_name() {
    for value in ["1.5", "null", "true", "[15]", "{}", "1e99"] {
        let given: Options = serde_json::from_str(&format!(r#"{{"size":{value}}}"#)).unwrap();
        let error = Catalog::builtin().get("gomoku").unwrap().start(&given).unwrap_err();
        assert!(error.to_string().starts_with("option size must be"), "{value}: {error}");
    }
}

#[test]
fn options_are_read_as_people_type_them() {
    assert_eq!(position("gomoku", "size=１９ rule=Renju", ""), position("gomoku", "size=19 rule=renju", ""));
    let odds = |chance: &str| {
        let moves = position("janken", &format!("win_chance={chance}"), "insert rock").moves();
        let weights: Vec<f64> = moves.iter().map(|mv| mv.weight.unwrap().into()).collect();
        weights.iter().map(|weight| weight / weights[0]).collect::<Vec<_>>()
    };
    for chance in ["1/5", "0.2", ".2", "20%"] {
        assert_eq!(odds(chance), [1.0, 0.4, 1.6]);
    }
}

#[test]
fn moves_are_read_as_people_type_them() {
    let gomoku = position("gomoku", "", "h1");
    let stones = position("stones", "stones=50 first_max=20", "");
    let janken = position("janken", "", "insert");
    let shephy = position("shephy", "hand=storm,slump,sheep-dog field=1,10,100", "");
    let losing = position("shephy", "hand=storm field=1,10,100", "play:storm");
    for (position, typed, id) in [
        (&gomoku, "H8", "h8"),
        (&gomoku, " h8 \r", "h8"),
        (&gomoku, "ｈ８", "h8"),
        (&gomoku, "h 8", "h8"),
        (&stones, "３", "3"),
        (&janken, "R", "rock"),
        (&janken, "チョキ", "scissors"),
        (&shephy, "Sheep Dog", "play:sheep-dog"),
        (&shephy, "play storm", "play:storm"),
        (&shephy, "嵐", "play:storm"),
        (&losing, "10", "lose:10"),
    ] {
        assert_eq!(position.interpret(typed).as_deref(), Ok(id), "{typed}");
    }
    for (position, typed, reason) in [
        (&gomoku, "H1", "h1 is already taken"),
        (&gomoku, "p1", "runs from a1 to o15"),
        (&gomoku, "h", "not a point on the board"),
        (&gomoku, "h1 0", "not a point on the board"),
        (&stones, "21", "the limit is 20"),
        (&stones, "-3", "at least 1"),
        (&stones, "1 2", "not a legal move"),
        (&stones, "", "not a legal move"),
        (&shephy, "s", "choose from play:sheep-dog, play:slump, play:storm"),
    ] {
        let error = position.interpret(typed).unwrap_err().to_string();
        assert!(error.contains(reason), "{typed}: {error}");
    }
}

#[test]
fn a_menu_describes_a_list_without_limits_that_say_nothing() {
    let catalog = Catalog::builtin();
    let described = |game, key| {
        let options = &catalog.get(game).unwrap().info().options;
        options.iter().find(|spec| spec.key == key).unwrap().kind.describe().get(Lang::En).to_owned()
    };
    assert_eq!(described("gomoku", "black"), "a list with commas between, each a point such as h8");
    assert!(described("shephy", "field").starts_with("a list of up to 7 "));
}
