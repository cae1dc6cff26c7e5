use crate::games::gomoku::{Color, Gomoku, Move, Opening, Point};
use crate::opponents::{Advice, GomokuPlayer, Level, Opponent, Search};
use crate::rules::{Game, Options, after, start};

const NODES: u64 = 4_000;

fn position(opening: &str, moves: &str) -> Gomoku {
    let mut game: Gomoku = start(&Options::new().with("rule", "renju").with("opening", opening)).unwrap();
    for id in moves.split_whitespace() {
        game.apply(game.find_move(id).unwrap().mv);
    }
    game
}

fn advice(position: &Gomoku) -> Advice<Move> {
    GomokuPlayer::new(Level::Best).choose(position, &mut Search::new(1).nodes(NODES))
}

#[test]
fn every_step_of_every_opening_gets_a_legal_move_even_when_stopped_at_once() {
    let stop = || true;
    let mut player = GomokuPlayer::new(Level::Easy);
    for (seed, opening) in (0..).zip(Opening::ALL) {
        let options = Options::new().with("rule", "renju").with("opening", opening.id()).with("passing", true);
        let mut game: Gomoku = start(&options).unwrap();
        while game.is_opening() {
            let hurried = player.choose(&game, &mut Search::new(seed).stop_when(&stop)).best;
            let mv = player.choose(&game, &mut Search::new(seed).lines(3)).best;
            for mv in [hurried, mv] {
                assert!(mv != Move::Pass && game.find_move(&mv.to_string()).is_some(), "{opening:?}: {mv}");
            }
            game.apply(mv);
        }
    }
}

#[test]
fn the_better_colour_is_taken_with_the_offers_in_mind() {
    let take = |opening, moves| advice(&position(opening, moves)).best;
    assert_eq!(take("rif", "h8 h9 i9"), Move::Take(Color::Black), "Kagetsu wins for Black");
    assert_eq!(take("soosyrv-8", "h8 h9 i9 take-white a1 offers:8"), Move::Take(Color::Black));
    // White's two stones are the stronger, and Black's eighth best is poor.
    assert_eq!(take("soosyrv-8", "h8 i9 f6 take-white i8 offers:8"), Move::Take(Color::White));
    assert_eq!(take("taraguchi-10", "h8 take-white h9 take-black i9 take-white e5"), Move::Offers(10));
    assert_eq!(take("taraguchi-10", "h8 take-white i9 take-black f6 take-white i8"), Move::Take(Color::White));
}

#[test]
fn the_worst_offer_is_kept() {
    let offered = position("yamaguchi", "h8 h9 i9 offers:3 take-white g7 offer:i7 offer:o15 offer:i8");
    assert_eq!(advice(&offered).best, Move::Keep(Point::from_id("o15").unwrap()));
}

#[test]
fn offers_come_best_first_and_near_the_stones() {
    let mut game = position("yamaguchi", "h8 h9 h10 offers:8 take-white h7");
    let mut worths = Vec::new();
    while game.offers().len() < 8 {
        let advice = advice(&game);
        let Move::Offer(point) = advice.best else { panic!("{} is no offer", advice.best) };
        // Seven good points lie close by. The eighth best is a wide two, also to a much longer search.
        let near = if game.offers().len() < 7 { 2 } else { 3 };
        assert!(game.stones().any(|(stone, _)| stone.distance(point) <= near), "{point}");
        worths.push(advice.lines[0].value.score);
        game.apply(advice.best);
    }
    assert!(worths[0] > worths[7], "{worths:?}");
}

#[test]
fn a_stone_before_a_choice_leaves_the_game_level() {
    let won_for_black = position("taraguchi-10", "h8 take-white h9 take-black i9 take-white g7 take-black");
    let level = after(&won_for_black, advice(&won_for_black).best);
    let strongest = after(&won_for_black, advice(&won_for_black.without_opening()).best);
    // The judge looks further than the player did.
    let judge = |position| GomokuPlayer::new(Level::Best).choose(position, &mut Search::new(1).nodes(16 * NODES));
    let edge = |position| judge(position).lines[0].value.score.abs();
    assert!(edge(&level) < edge(&strongest) / 2.0, "{} against {}", edge(&level), edge(&strongest));
}
