//! The provers in the player's advice.

use super::*;
use crate::opponents::{Advice, GomokuPlayer, Level, Opponent, Search};
use crate::rules::legal_moves;

fn ids(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

#[test]
fn the_strong_levels_find_long_wins_by_fours_in_one_line_or_several() {
    for rule in RULES {
        let (position, proof) = Bench::new(rule, 15).find_win(70, By::Fours, 19);
        for (level, lines) in [(Level::Hard, 1), (Level::Best, 1), (Level::Best, 3)] {
            let mut last_report = None;
            let mut listen = |report| last_report = Some(report);
            let mut search = Search::new(1).nodes(80_000).lines(lines).on_progress(&mut listen);
            let advice = GomokuPlayer::new(level).choose(&position, &mut search);
            let line = &advice.lines[0];
            assert_eq!((line.value.exact, line.value.score, line.moves[0]), (true, 1.0, advice.best));
            assert!(line.value.plies.unwrap() as usize <= proof.line.len());
            assert!(advice.lines.len() == lines && advice.nodes <= 80_001);
            assert!(last_report.is_none_or(|report: Advice<String>| report.lines[0].value.exact));
        }
    }
}

#[test]
fn a_proved_win_is_played_out_in_no_more_stones_than_were_claimed() {
    for rule in RULES {
        let (mut position, proof) = Bench::new(rule, 15).find_win(60, By::Fours, 15);
        let (winner, mut player) = (position.to_move(), GomokuPlayer::new(Level::Hard));
        let mut played = Vec::new();
        while position.turn() != Turn::Over {
            played.push(player.choose(&position, &mut Search::new(1)).best);
            position.apply(played[played.len() - 1]);
        }
        assert!(has_won(&position, winner) && played.len() <= proof.line.len(), "{:?}", ids(&played));
    }
}

/// Whether `winner` makes five within `stones`, by trying every move of both sides.
fn is_forced(position: &Gomoku, winner: Color, stones: u32) -> bool {
    if position.turn() == Turn::Over || stones == 0 {
        return has_won(position, winner);
    }
    let moves = legal_moves(position);
    let holds = |stones: u32| move |mv: Move| is_forced(&after(position, mv), winner, stones);
    let moves = || moves.iter().map(|choice| choice.mv);
    if position.to_move() == winner {
        (0..stones).step_by(2).any(|stones| moves().any(holds(stones)))
    } else {
        moves().all(holds(stones - 1))
    }
}

#[test]
fn an_exact_worth_holds_against_every_move() {
    for rule in RULES {
        let (mut bench, mut player) = (Bench::new(rule, 7), GomokuPlayer::new(Level::Best));
        let (mut wins, mut losses) = (0, 0);
        for _ in 0..60 {
            let position = bench.scatter(20);
            let advice = player.choose(&position, &mut Search::new(1).nodes(4_000).lines(4));
            for line in advice.lines.iter().filter(|line| line.value.exact) {
                let Some(plies @ ..=6) = line.value.plies else { continue };
                let winner = if line.value.score > 0.0 { position.to_move() } else { position.to_move().other() };
                assert!(is_forced(&after(&position, line.moves[0]), winner, plies - 1), "{line:?} in {position:?}");
                *if line.value.score > 0.0 { &mut wins } else { &mut losses } += 1;
            }
        }
        assert!(wins > 0 && losses > 0, "{rule}: {wins} wins, {losses} losses");
    }
}

#[test]
fn a_side_that_can_draw_by_passing_is_not_called_lost() {
    let black: Vec<String> = ["e8", "f8", "g8", "h8"].map(str::to_owned).into();
    let open_four = options("freestyle", 15).with("passing", true).with("black", black).with("to_move", "black");
    let position = passed(&start(&open_four).unwrap());
    let advice = GomokuPlayer::new(Level::Best).choose(&position, &mut Search::new(1).nodes(5_000));
    assert!(!advice.lines[0].value.exact, "{advice:?}");
}
