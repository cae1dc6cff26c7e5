//! Seeded random sittings: whatever is done, the accounts hold.

use teban_engine::games::Janken;
use teban_engine::session::{OfferKind, Waiting};
use teban_engine::{Lang, Rng, Verdict};

use super::*;

const TABLES: [(&str, &str, &str, &str); 7] = [
    ("tictactoe", "", "human,easy", ""),
    ("tictactoe", "", "human,human", "0.2+1"),
    ("stones", "", "", "0.3+0"),
    ("janken", "", "human", ""),
    ("shephy", "", "human", ""),
    ("gomoku", "size=5", "human,random", ""),
    ("tricks", "", "human,random,human", "0.3+0"),
];

fn random_command(view: &View, rng: &mut Rng) -> Command {
    let seat = rng.below(view.seats.len() as u64) as usize;
    match (rng.below(40), rng.pick(&view.moves)) {
        (0..=2, _) => Command::Undo,
        (3, _) => Command::Redo,
        (4, _) => Command::Hint,
        (5, _) => Command::HandOver { seat, player: (*rng.pick(&["human", "random"]).unwrap()).into() },
        (6, _) => Command::Resign { seat },
        (7, _) => Command::Offer { seat, kind: OfferKind::Draw },
        (8, _) => Command::Pause,
        (9, _) => Command::Skip,
        (_, Some(id)) => Command::Play { input: id.clone() },
        _ if view.waiting == Waiting::Seat => Command::ChooseSeat { seat },
        _ => Command::Resume,
    }
}

/// Whether the view says that the command would be carried out, where it says.
fn is_offered(view: &View, command: &Command) -> Option<bool> {
    match command {
        Command::Undo => Some(view.can.undo),
        Command::Redo => Some(view.can.redo),
        Command::Hint => Some(view.can.hint),
        Command::Resign { seat } => Some(view.can.resign.contains(seat)),
        Command::Play { .. } => Some(view.can.play),
        _ => None,
    }
}

/// The medals that the player will hold when the machine has stopped.
fn medals_at_rest(screen: &Screen) -> i64 {
    let mut game = screen.session.game().clone();
    settle(&mut game);
    game.position().downcast::<Janken>().unwrap().medals() as i64
}

#[test]
fn every_step_is_shown_a_game_is_counted_once_and_truly_and_no_medal_goes_astray() {
    let (mut endings, mut late_answers) = (0, 0);
    for (seed, &(id, pairs, players, clock)) in (0..84).zip(TABLES.iter().cycle()) {
        let (profile, rng) = (&mut Profile::default(), &mut Rng::new(seed));
        let mut screen = profile.sit(seeded_game(profile, id, pairs, players, clock, seed), "game");
        let mut expected = [0; 3];
        let mut has_ended = false;
        let mut old_task = None;
        for _ in 0..150 {
            let before = screen.view();
            let counted_before = profile.statistics.clone();
            screen.shown.clear();
            let mut has_jumped = false;
            match rng.below(20) {
                0 => {
                    if rng.below(2) == 0 {
                        screen.send(profile, Command::Close);
                    }
                    screen = profile.reopen(&screen);
                    (has_jumped, old_task) = (true, None);
                }
                1 => {
                    if let Some(task) = old_task.take().filter(|old| screen.task.as_ref() != Some(old)) {
                        screen.answer(profile, &task, 0);
                        assert_eq!(screen.view(), before, "a late answer, seed {seed}");
                        late_answers += 1;
                    }
                }
                2..=5 => {
                    if let Some(task) = screen.task.take() {
                        screen.answer(profile, &task, rng.below(300));
                    }
                }
                6..=11 => screen.wait(profile, rng.below(1500)),
                _ => {
                    let command = random_command(&before, rng);
                    old_task = screen.task.clone().or(old_task);
                    has_jumped = matches!(command, Command::Undo | Command::Redo | Command::HandOver { .. });
                    let is_done = screen.attempt(profile, command.clone()).is_ok();
                    assert!(is_offered(&before, &command).is_none_or(|can| can == is_done), "{command:?}, seed {seed}");
                }
            }

            let view = screen.view();
            assert_eq!(view.fault, None, "seed {seed}");
            if !has_jumped {
                let numbers: Vec<usize> = screen.shown.iter().map(|step| step.number).collect();
                assert_eq!(numbers, (before.ply + 1..=view.ply).collect::<Vec<_>>(), "seed {seed}");
            }
            assert!(screen.shown.iter().all(|step| Lang::ALL.iter().all(|&lang| !step.text.get(lang).is_empty())));
            assert_eq!(view.recent.last().map_or(0, |step| step.number), view.ply, "seed {seed}");

            let game = screen.session.game();
            let stored = Record::from_json(&screen.stored).unwrap();
            assert_eq!((stored.moves, stored.result), (game.record().moves, game.record().result), "seed {seed}");
            if let (Some(outcome), Some(seat)) = (game.outcome(), game.only_person())
                && (profile.statistics != counted_before
                    || !has_jumped && before.outcome.is_none() && before.spin.is_none())
                && view.notes.iter().all(|note| note.kind == NoteKind::Assisted)
            {
                let verdict = outcome.verdicts[seat];
                let is_first = !has_ended;
                expected = [Verdict::Win, Verdict::Draw, Verdict::Loss].map(|one| u32::from(one == verdict));
                if !is_first && profile.statistics == counted_before {
                    // The same ending again, perhaps from another seat.
                    expected.copy_from_slice(&profile.tally(id)[..3]);
                }
                endings += 1;
            }
            has_ended |= game.outcome().is_some();
            assert_eq!(profile.tally(id)[..3], expected, "seed {seed}");
            assert!(expected.iter().sum::<u32>() <= 1 && profile.memory.games() <= 1);

            if id == "janken" && medals_at_rest(&screen) > 0 && !screen.has_note(NoteKind::Practice) {
                assert!(profile.medals() == medals_at_rest(&screen) || game.only_person().is_none(), "seed {seed}");
            }
        }
    }
    assert!(endings > 50 && late_answers > 10, "{endings} endings, {late_answers} late answers");
}
