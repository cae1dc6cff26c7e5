use serde::Serialize;
use teban_engine::conformance::{Check, check};
use teban_engine::games::{Gomoku, Janken, Shephy, Stones, TicTacToe};
use teban_engine::opponents::Search;
use teban_engine::scene::{Counter, Scene};
use teban_engine::{
    Entry, Error, Game, GameInfo, Lang, Match, Moves, Next, OptionKind, OptionSpec, Options, Turn, Viewer,
};

use crate::support::{force, options, settle};
use crate::tricks::{self, Tricks};

fn conforms<G: Game>(pairs: &str, games: u64) {
    let report = Check::new().options(options(pairs)).games(games).run::<G>().unwrap_or_else(|fault| panic!("{fault}"));
    assert!(report.finished > 0, "no game of {} ended", G::info().id);
}

#[test]
fn stones_janken_and_tictactoe_conform() {
    conforms::<Stones>("", 10);
    conforms::<Stones>("stones=30 first_max=30 addition=0", 5);
    conforms::<Janken>("", 20);
    conforms::<Janken>("medals=2 hopper=6 wheel=0,5 win_chance=1", 10);
    conforms::<TicTacToe>("", 20);
}

#[test]
fn shephy_conforms() {
    conforms::<Shephy>("", 20);
    conforms::<Shephy>("field=1,3,10,30,100,300,300", 20);
    conforms::<Shephy>("field=1000,1000,300,300,100 mode=challenge", 10);
}

#[test]
fn gomoku_conforms() {
    conforms::<Gomoku>("size=7", 2);
    conforms::<Gomoku>("size=7 rule=standard opening=swap2", 4);
    conforms::<Gomoku>("size=7 rule=renju", 3);
    conforms::<Gomoku>("size=5 passing=true black=c3,d3 to_move=black", 3);
    conforms::<Gomoku>("size=7 rule=renju opening=pro fouls_lose=true", 3);
}

#[test]
fn each_opening_of_gomoku_conforms() {
    for opening in ["swap", "long-pro", "rif", "yamaguchi", "soosyrv-8", "taraguchi-10"] {
        let options = options(&format!("rule=renju passing=true opening={opening}"));
        Check::new().options(options).games(4).steps(24).run::<Gomoku>().unwrap();
    }
}

#[test]
fn a_game_with_three_seats_and_hidden_cards_conforms() {
    conforms::<Tricks>("", 20);
}

#[test]
fn the_checker_names_each_fault() {
    fn fault<const FAULT: u8>() -> String {
        check::<Tricks<FAULT>>().unwrap_err().fault
    }
    for (found, expected) in [
        (fault::<{ tricks::SHOWS_HANDS }>(), "shows a secret"),
        (fault::<{ tricks::TELLS_THE_DEAL }>(), "the narration of"),
        (fault::<{ tricks::NEVER_REDEALS }>(), "redeal leaves it"),
        (fault::<{ tricks::KEEPS_ONE_HAND }>(), "redeal leaves it"),
        (fault::<{ tricks::HAS_A_BAD_PRESET }>(), "the preset long"),
        (fault::<{ tricks::REPEATS_AN_ID }>(), "two moves have the id"),
        (fault::<{ tricks::FORGETS_WEIGHTS }>(), "has no weight"),
        (fault::<{ tricks::ACCEPTS_ANY_CARD }>(), "is not listed, but is accepted"),
    ] {
        assert!(found.contains(expected), "{found}");
    }
}

/// Chance sets a counter, which then steps down to 0, or on for ever from below it.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Countdown {
    left: Option<i64>,
    rare_start: i64,
    rare_weight: u32,
}

/// The start at which [`Countdown`] lists no move.
const STUCK: i64 = 13;

impl Game for Countdown {
    type Move = i64;

    fn info() -> GameInfo {
        let number = |key| OptionSpec::new(key, key, OptionKind::int(-1..=1_000_000));
        GameInfo::new("countdown", "Countdown").option(number("start")).option(number("weight"))
    }

    fn start(options: &Options) -> Result<Countdown, Error> {
        Ok(Countdown { left: None, rare_start: options.int("start")?, rare_weight: options.int("weight")? })
    }

    fn turn(&self) -> Turn {
        match self.left {
            None => Turn::Chance,
            Some(0) => Turn::Over,
            Some(_) => Turn::Seat(0),
        }
    }

    fn moves(&self, moves: &mut Moves<i64>) {
        match self.left {
            None => {
                moves.push_chance(2, 1_000_000);
                moves.push_chance(self.rare_start, self.rare_weight);
            }
            Some(STUCK) if self.rare_start == STUCK => {}
            Some(left) => moves.push(left - 1),
        }
    }

    fn apply(&mut self, left: i64) {
        self.left = Some(left);
    }

    fn score(&self, _seat: usize) -> i64 {
        0
    }

    fn view(&self, _viewer: Viewer) -> Scene {
        Scene::new().with(Counter::new("Left", self.left.unwrap_or(0)))
    }
}

#[test]
fn a_game_that_never_ends_fails_and_a_long_one_passes() {
    let check = |pairs| Check::new().options(options(pairs)).steps(10);
    let violation = check("start=-1 weight=1000000").run::<Countdown>().unwrap_err();
    assert!(violation.fault.contains("never ends") && violation.moves[0] == "-1", "{violation}");
    for passing in [check("start=-1 weight=1000000").may_be_endless(), check("start=50000 weight=1000000")] {
        assert!((1..20).contains(&passing.run::<Countdown>().unwrap().finished));
    }
}

#[test]
fn a_fault_that_random_play_misses_is_found_at_the_top_of_the_tree() {
    let violation = Check::new().options(options("start=13 weight=1")).run::<Countdown>().unwrap_err();
    assert!(violation.fault.contains("there is no move") && violation.moves == ["13"], "{violation}");
}

#[test]
fn rules_that_list_no_move_are_named_in_play() {
    let start = |entry: Entry| Match::builder(&entry).players(["human", "best", "best"]).build().unwrap();
    let undealt = start(Entry::of::<Tricks<{ tricks::WEIGHS_NOTHING }>>().into()).advance();
    let mut stuck = start(Entry::of::<Tricks<{ tricks::LISTS_NO_CARD }>>().into());
    settle(&mut stuck);
    let hint = stuck.entry().computer("best").unwrap().think(stuck.position(), &mut Search::new(0));
    for error in [undealt.unwrap_err(), stuck.play("1").unwrap_err(), hint.unwrap_err()] {
        assert!(error.to_string().contains("the rules list no move"), "{error}");
    }
}

fn tricks(players: [&str; 3]) -> Match {
    Match::builder(&Entry::of::<Tricks>().into()).players(players).build().unwrap()
}

#[test]
fn a_seat_is_told_its_own_cards_and_no_others() {
    let mut game = tricks(["best", "human", "best"]);
    force(&mut game, "1 2 3 4 5 6");
    let ids: Vec<_> = game.steps(0..6, game.viewer()).into_iter().map(|step| step.id).collect();
    assert_eq!(ids, [None, Some("2".into()), None, None, Some("5".into()), None]);
    let table = game.scene(Viewer::Seat(1)).to_text(Lang::En);
    assert_eq!(table, "Played: -\nPlayer 1: ?, ?\nPlayer 2: 2, 5\nPlayer 3: ?, ?\n");
}

#[test]
fn an_opponent_gets_the_same_question_whatever_the_others_hold() {
    let asked = |deal| {
        let mut game = tricks(["best", "human", "best"]);
        force(&mut game, deal);
        game.request().unwrap().position
    };
    assert_eq!(asked("1 2 3 4 5 6"), asked("1 7 6 4 3 2"));
}

#[test]
fn tree_search_plays_three_seats_to_the_end() {
    let mut game = tricks(["best", "medium", "easy"]);
    settle(&mut game);
    while let Some(request) = game.request() {
        let mut computer = game.entry().computer(&request.opponent).unwrap();
        let advice = computer.think(&request.position, &mut Search::new(request.seed).nodes(300)).unwrap();
        game.answer(request.ticket, &advice.best).unwrap();
    }
    assert_eq!(game.next(), Next::Over);
    assert_eq!(game.outcome().unwrap().scores.iter().sum::<i64>(), 2);
}
