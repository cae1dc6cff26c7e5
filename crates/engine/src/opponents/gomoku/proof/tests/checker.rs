//! The checker on proofs that are wrong.

use super::super::check::{Plan, Step};
use super::*;

fn place(id: &str) -> Move {
    Move::Place(Point::from_id(id).unwrap())
}

fn step(attack: &str, threats: &[usize], stones: u16) -> Step {
    Step { attack: place(attack), answers: Vec::new(), threats: threats.to_vec(), stones }
}

/// A four at `four`, and then a five at either of two points.
fn double_four(four: &str, fives: [&str; 2]) -> Plan {
    Plan { steps: vec![step(four, &[1, 2], 3), step(fives[0], &[], 1), step(fives[1], &[], 1)], first: 0 }
}

#[test]
fn a_straight_four_wins_only_where_the_rules_say_so() {
    let plan = double_four("h8", ["d8", "i8"]);
    let holds = |rule, black, white| plan.wins(&stones(rule, black, white, "black"), 0);
    assert!(RULES.iter().all(|rule| holds(rule, "e8 f8 g8", "")));
    assert!(!holds("freestyle", "e8 f8 g8", "d8"), "one end is closed");
    assert!(!holds("freestyle", "e8 f8 g8", "h8"), "the point is taken");
    assert!(!holds("freestyle", "e8 f8 g8", "a1 a2 a3 a4"), "White makes five first");
    assert!(holds("freestyle", "e8 f8 g8 j8", "") && !holds("standard", "e8 f8 g8 j8", ""), "one end makes six");
    let two_fours = "e8 f8 g8 h9 h10 h11";
    assert!(holds("standard", two_fours, "") && !holds("renju", two_fours, ""), "the four is forbidden");
}

#[test]
fn a_distant_counter_attack_refutes_a_double_three() {
    let quiet = stones("freestyle", "f8 g8 h9 h10", "", "black");
    let proof = proved(&quiet, By::Threats);
    assert!(proof.check() && !proof.check_while(&|| false));
    let plan = proof.plan.unwrap();
    assert!(plan.wins(&quiet, plan.first));
    assert!(!plan.wins(&stones("freestyle", "f8 g8 h9 h10", "o2 o3 o4", "black"), plan.first));
    assert!(!plan.wins(&stones("freestyle", "f8 g8 h9 h10", "", "white"), plan.first));
}

#[test]
fn a_damaged_proof_is_refused() {
    for rule in RULES {
        let mut bench = Bench::new(rule, 9);
        for by in [By::Fours, By::Threats] {
            let (position, proof) = bench.find_win(24, by, 7);
            let plan = proof.plan.unwrap();
            assert!(plan.wins(&position, plan.first));
            let taken = Move::Place(position.stones().next().unwrap().0);
            let damages: [&dyn Fn(&mut Step); 7] = [
                &|step| drop(step.answers.drain(..1)),
                &|step| step.threats.clear(),
                &|step| step.stones -= 2,
                &|step| step.attack = taken,
                &|step| step.attack = Move::Pass,
                &|step| step.answers[0].1 = usize::MAX,
                &|step| step.answers[0].1 = plan.first,
            ];
            let second = plan.steps[plan.first].answers[0].1;
            for (number, damage) in damages.iter().enumerate() {
                for index in [plan.first, second] {
                    let mut damaged = plan.clone();
                    damage(&mut damaged.steps[index]);
                    assert!(!damaged.wins(&position, plan.first), "{rule} {by:?}: damage {number}");
                }
            }
        }
    }
}
