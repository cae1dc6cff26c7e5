//! The first lesson in each of the five games.

use crate::base::Text;
use crate::catalog::Lesson;
use crate::record::{Player, Record};
use crate::rules::Options;
use crate::tr;

/// A lesson from its stages: what is said, and the moves that follow it.
fn lesson<const N: usize>(game: &str, options: Options, players: &[&str], stages: [(Text, &str); N]) -> Lesson {
    let mut record = Record::new(game, options);
    record.players = players.iter().copied().map(Player::from).collect();
    let mut notes = Vec::new();
    for (note, moves) in stages {
        notes.push((record.moves.len(), note));
        record.moves.extend(moves.split_whitespace().map(str::to_owned));
    }
    notes.into_iter().fold(Lesson::new(record), |lesson, (ply, note)| lesson.note(ply, note))
}

pub(super) fn tictactoe() -> Lesson {
    let stages = [
        (tr!("Three in a row wins. The centre lies on four lines, so take it."), "b2 b3"),
        (tr!("O took a side, which is a mistake. Play a corner, and threaten the diagonal."), "a1 c3"),
        (tr!("O had to block, and now threatens the top row. Block it: that makes two threats at once."), "a3 a2"),
        (tr!("O could block only one. Complete the other."), "c1"),
        (
            tr!(
                "Two threats at once are a fork, and a fork is how this game is won. The Learner starts out knowing none of this, and remembers every game."
            ),
            "",
        ),
    ];
    lesson("tictactoe", Options::new(), &["human", "easy"], stages)
}

pub(super) fn stones() -> Lesson {
    let stages = [
        (tr!("Whoever takes the last stone wins. The first take may be up to 3. Take 2."), "2 1"),
        (
            tr!(
                "From now on the limit depends on the last take, so a small take keeps the other side's small too. Take 1."
            ),
            "1 2",
        ),
        (tr!("Never take so many that the limit reaches all the rest. Take 1."), "1 2"),
        (tr!("Now the limit covers the whole heap. Take them all."), "3"),
        (
            tr!(
                "In a real game you see the heap first, and then choose who starts. That choice decides the game, and Hint explains it."
            ),
            "",
        ),
    ];
    lesson("stones", Options::new().with("stones", 12).with("first_max", 3), &["human", "easy"], stages)
}

pub(super) fn gomoku() -> Lesson {
    let stages = [
        (tr!("Five stones in a row win: across, down or diagonally. You are Black. Start in the centre."), "h8 h9"),
        (tr!("Keep your stones close, so that each works on several lines."), "i8 i9 g7 j9"),
        (
            tr!(
                "White has three in a row with both ends free: an open three. Left alone, it becomes a four that cannot be stopped. Block it."
            ),
            "g9 k9",
        ),
        (tr!("White made a four. A four leaves you one move: block it."), "l9 j10"),
        (tr!("White's threats have run out. Look for a stone that makes two open threes at once."), "g8 j8"),
        (tr!("White could block only one. Make the other a four with both ends free."), "g10 g11"),
        (tr!("Make five."), "g6"),
        (
            tr!(
                "That is the game: threes and fours force a reply, and two at once win. Under the renju rule Black may not make two threes at once, and needs a four and a three."
            ),
            "",
        ),
    ];
    lesson("gomoku", Options::new(), &["human", "easy"], stages)
}

pub(super) fn janken() -> Lesson {
    let stages = [
        (tr!("This is a medal machine. A round costs one medal. Put one in."), "insert"),
        (tr!("Play rock, paper or scissors against it. Its hand is pure luck. Try rock."), "rock paper"),
        (tr!("Paper beats rock, and the medal is gone. Try again."), "insert paper paper"),
        (tr!("A tie costs nothing: the machine calls \"Aiko de\", and you play again."), "scissors paper"),
        (tr!("You won, so the light runs round the wheel. Where it stops is what you are paid."), "lamp12"),
        (tr!("Stop between rounds, and you keep your medals for next time."), "cash-out"),
        (
            tr!(
                "No hand is better than another. Knowing when to stop is the whole skill, and Odds shows what to expect."
            ),
            "",
        ),
    ];
    lesson("janken", Options::new(), &["human"], stages)
}

pub(super) fn shephy() -> Lesson {
    let options = Options::new()
        .with("field", "300,100,1")
        .with("hand", "be-fruitful,falling-rock,sheep-dog,shephion,flourish")
        .with("deck", "be-fruitful,dominion");
    let stages = [
        (
            tr!(
                "Your goal is one sheep card of 1000. A real game starts from a single 1; this flock is nearly there. Each turn you must play a card. Play Be Fruitful."
            ),
            "play:be-fruitful",
        ),
        (tr!("It copies a sheep card. Copy the largest."), "pick:300 gain:300 draw:be-fruitful"),
        (
            tr!(
                "Red cards hurt, and they too must all leave your hand before the round ends. Play Falling Rock now, while you have a sheep to spare."
            ),
            "play:falling-rock",
        ),
        (tr!("Give up the smallest."), "lose:1 draw:dominion"),
        (
            tr!(
                "Shephion would take every sheep, and with none left you lose. The Sheep Dog discards a card unplayed. Play it."
            ),
            "play:sheep-dog discard:shephion",
        ),
        (tr!("Copy a 300 again."), "play:be-fruitful pick:300 gain:300"),
        (
            tr!(
                "Dominion merges sheep cards into one, rounded down. Yours add up to 1000. Play it, and pick them all."
            ),
            "play:dominion pick:300 pick:300 pick:300 pick:100 done",
        ),
        (
            tr!(
                "That is Shephy: copy, merge, and meet each disaster when it costs least. You have three rounds through the deck, before the enemy sheep reach 1000."
            ),
            "",
        ),
    ];
    lesson("shephy", options, &["human"], stages)
}
