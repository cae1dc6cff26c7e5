//! Puzzles and lessons: how they are found, judged, played and brought back.

use std::collections::HashSet;

use teban_engine::formats::Reader;
use teban_engine::puzzles::{Goal, Puzzle, Ruling, STARTER_SET, StarterSet, Theme, mine, read_problems, worksheet};
use teban_engine::review::{Review, Reviewer};
use teban_engine::session::exercise::{Action, Command, Course, Effect, Exercise, Sources};
use teban_engine::session::study::Tone;
use teban_engine::session::{Attempt, Progress};
use teban_engine::{Catalog, Lang, Match, Options, Player, Record};

const TODAY: u32 = 20_000;

fn game(id: &str, options: Options, moves: &str) -> Match {
    let mut record = Record::new(id, options);
    record.moves = moves.split_whitespace().map(str::to_owned).collect();
    Match::load(&Catalog::builtin(), &record).unwrap()
}

fn mined(game: &Match) -> Vec<Puzzle> {
    mine(game, &Reviewer::new(game).unwrap().nodes(20_000).finish())
}

fn starter() -> StarterSet {
    StarterSet::read(STARTER_SET).unwrap()
}

/// An exercise with its judge, its clock and its progress at hand.
struct Table {
    exercise: Exercise,
    progress: Progress,
    today: u32,
}

impl Table {
    fn new(puzzle: &Puzzle, progress: Progress, today: u32) -> Table {
        Table {
            exercise: Exercise::puzzle(&Catalog::builtin(), puzzle.clone(), &progress, 500).unwrap(),
            progress,
            today,
        }
    }

    fn send(&mut self, command: Command) {
        for effect in self.exercise.send(command, 0) {
            match effect {
                Effect::Judge { job } => self.send(Command::Ruled { ruling: job.run(&Catalog::builtin()) }),
                Effect::Update => self.exercise.update(&mut self.progress, self.today),
                _ => {}
            }
        }
        if self.exercise.wake_at().is_some() {
            self.send(Command::Skip);
        }
    }

    fn play(&mut self, id: &str) {
        self.send(Command::Play { input: id.into() });
    }

    fn act(&mut self, action: Action) {
        self.send(Command::Act { action });
    }

    fn offers(&self, action: Action) -> bool {
        self.exercise.view().actions.iter().any(|(offered, _)| *offered == action)
    }

    fn words(&self) -> String {
        self.exercise.view().words.to_string()
    }
}

#[test]
fn the_starter_puzzles_cover_every_theme_and_none_is_a_mirror_of_another() {
    let set = starter();
    let puzzles = set.puzzles();
    assert!(puzzles.len() >= 1000);
    assert_eq!(puzzles.iter().map(Puzzle::key).collect::<HashSet<_>>().len(), puzzles.len());
    assert!(
        Theme::ALL.iter().all(|theme| puzzles.iter().filter(|puzzle| puzzle.themes.contains(theme)).count() >= 100)
    );
}

// In two halves, which run at once: these are the slowest tests by far.
#[test]
fn every_even_starter_puzzle_is_proved_by_the_checker() {
    check_proofs(starter().puzzles().iter().step_by(2));
}

#[test]
fn every_odd_starter_puzzle_is_proved_by_the_checker() {
    check_proofs(starter().puzzles().iter().skip(1).step_by(2));
}

fn check_proofs<'a>(puzzles: impl Iterator<Item = &'a Puzzle>) {
    let catalog = Catalog::builtin();
    for puzzle in puzzles {
        assert!(puzzle.proof(&catalog).is_some_and(|proof| proof.check()), "{puzzle:?}");
        let mut game = puzzle.start(&catalog).unwrap();
        let seat = game.viewer();
        match puzzle.goal {
            Goal::Defend => assert_eq!(puzzle.judge(&game, &puzzle.solution[0]), Ruling::Solved, "{puzzle:?}"),
            Goal::Win => {
                puzzle.solution.iter().for_each(|id| drop(game.force(id).unwrap()));
                let winner = game.outcome().unwrap().scores.iter().position(|&score| score > 0);
                assert_eq!(winner.map(teban_engine::Viewer::Seat), Some(seat), "{puzzle:?}");
            }
        }
    }
}

#[test]
fn following_the_hints_solves_starter_puzzles_of_every_grade() {
    for puzzle in starter().puzzles().iter().step_by(50) {
        let mut table = Table::new(puzzle, Progress::default(), TODAY);
        while table.offers(Action::Hint) {
            let pointed = [(); 3].map(|()| {
                table.act(Action::Hint);
                table.exercise.view().pointed
            });
            assert!(
                pointed[0].is_empty() && pointed[1].contains(&pointed[2][0]) && pointed[1].len() == 3,
                "{pointed:?}"
            );
            table.play(&pointed[2][0]);
            assert_eq!(table.exercise.view().tone, Tone::Good, "{puzzle:?}");
        }
        assert_eq!(table.words(), "Solved!");
        assert_eq!(table.progress.rating(), Progress::default().rating(), "help is not rated");
    }
}

#[test]
fn a_missed_win_and_a_missed_defence_in_gomoku_become_puzzles() {
    let puzzles = mined(&game("gomoku", Options::new(), "h8 a1 i8 a3 j8 a5 o15 g8"));
    let found: Vec<_> = puzzles.iter().map(|puzzle| (puzzle.goal, puzzle.mistake.as_deref().unwrap())).collect();
    assert!(found.contains(&(Goal::Win, "o15")), "{found:?}");
    let puzzles = mined(&game("gomoku", Options::new(), "h8 h9 i8 i9 j8 a1 k8"));
    assert!(
        puzzles.iter().any(|puzzle| puzzle.goal == Goal::Defend && puzzle.mistake.as_deref() == Some("a1")),
        "{puzzles:?}"
    );
}

#[test]
fn a_game_that_was_hopeless_still_teaches_to_block_a_three() {
    let puzzles = mined(&game("gomoku", Options::new(), "a1 d4 a3 e5 a5 f6 o1 c3 o3 b2"));
    let found: Vec<_> = puzzles.iter().map(|puzzle| (puzzle.goal, puzzle.mistake.as_deref().unwrap())).collect();
    assert!(found.contains(&(Goal::Defend, "o1")), "{found:?}");
}

#[test]
fn every_winning_answer_is_accepted_even_a_quiet_or_a_slow_one() {
    let game = game("gomoku", Options::new(), "h8 a1 i8 a3 j8 a15");
    let puzzle = Puzzle::pose(&game, Goal::Win, None).unwrap();
    for id in ["g8", "k8", "i9"] {
        assert!(matches!(puzzle.judge(&game, id), Ruling::Right { .. }), "{id}");
    }
    assert!(matches!(puzzle.judge(&game, "o15"), Ruling::Wrong { line } if line.len() == 1));
    // This four spends the three.
    assert_eq!(puzzle.judge(&game, "l8"), Ruling::Wrong { line: vec!["k8".to_owned()] });
}

#[test]
fn only_a_persons_mistakes_are_mined_and_the_solver_finds_them_in_other_games() {
    let mut lost = game("tictactoe", Options::new(), "b2 b1 a1 c3 a3 a2 c1");
    let puzzles = mined(&lost);
    assert_eq!(puzzles.iter().map(|puzzle| (puzzle.goal, puzzle.moves.len())).collect::<Vec<_>>(), [(Goal::Defend, 1)]);
    lost.set_player(1, Player::from("easy")).unwrap();
    assert_eq!(mined(&lost), []);
    let stones = game("stones", Options::new().with("stones", 12).with("first_max", 3), "3 6 3");
    assert_eq!(mined(&stones)[0].mistake.as_deref(), Some("3"));
}

#[test]
fn the_computer_resists_as_long_as_it_can() {
    let start = game("tictactoe", Options::new(), "b2 b1");
    let puzzle = Puzzle::pose(&start, Goal::Win, None).unwrap();
    assert!(matches!(puzzle.judge(&start, "a1"), Ruling::Right { reply, .. } if reply == ["c3"]));
    let start = game("gomoku", Options::new(), "h8 a1 i8 a3 g9 a15 g10 o15");
    let puzzle = Puzzle::pose(&start, Goal::Win, None).unwrap();
    let Ruling::Right { reply, .. } = puzzle.judge(&start, "g8") else { panic!("two threes win") };
    assert!(reply[0].starts_with('g') || reply[0].ends_with('8'), "{reply:?}");
}

#[test]
fn a_failed_puzzle_is_refuted_and_comes_back_turned_after_growing_intervals() {
    let (catalog, set) = (Catalog::builtin(), StarterSet::default());
    let puzzle = Puzzle::pose(&game("tictactoe", Options::new(), "a1"), Goal::Defend, None).unwrap();
    let mut table = Table::new(&puzzle, Progress::default(), TODAY);
    let first_seen = table.exercise.view().scene;
    table.play("b1");
    assert!(table.exercise.game().outcome().is_some(), "the loss is played out");
    table.act(Action::Retry);
    table.play("b2");
    assert_eq!(table.words(), "Solved!");
    assert!(table.progress.rating() < Progress::default().rating());

    let mut progress = Progress::from_json(&table.progress.to_json()).unwrap();
    let mut days = Vec::new();
    for today in TODAY..TODAY + 200 {
        if let Ok(due) =
            (Sources { catalog: &catalog, starter: &set, progress: &progress, today }).next(&Course::Due, 1)
        {
            let mut table = Table::new(&due[0], progress, today);
            assert_ne!(table.exercise.view().scene, first_seen);
            table.play("b2");
            progress = table.progress;
            days.push(today - TODAY);
        }
    }
    assert_eq!(days, [1, 4, 11, 32, 92]);
}

#[test]
fn the_rating_picks_the_next_puzzle_and_the_day_picks_the_daily_one() {
    let (catalog, set) = (Catalog::builtin(), starter());
    let next = |progress: &Progress, course, today| {
        Sources { catalog: &catalog, starter: &set, progress, today }.next(&course, 1).unwrap().remove(0)
    };
    let mut progress = Progress::default();
    let first = next(&progress, Course::Rated, TODAY);
    assert_eq!(first, next(&progress, Course::Rated, TODAY), "a reload gives no other");
    for _ in 0..12 {
        let puzzle = next(&progress, Course::Rated, TODAY);
        assert!(!progress.has_tried(&puzzle));
        progress.note(&puzzle, Attempt::Solved, TODAY);
    }
    assert!(next(&progress, Course::Rated, TODAY).rating > first.rating + 200);
    assert_eq!(next(&progress, Course::Daily, TODAY), next(&Progress::default(), Course::Daily, TODAY));
    assert_ne!(next(&progress, Course::Daily, TODAY), next(&progress, Course::Daily, TODAY + 1));
}

#[test]
fn a_coachs_problems_are_checked_and_print_and_a_link_holds_no_answer() {
    let catalog = Catalog::builtin();
    let sgf = "(;GN[<b>Open three]AB[hh][ih][jh]AW[aa][ac][ao]PL[B];B[kh])(;AB[hh][ih][jh]AW[aa][ac][ao]PL[B];B[oo])(;AB[hh]AW[aa]PL[B])";
    let reader = Reader::new(&catalog);
    let problems: Vec<_> = read_problems(&reader.open(sgf.as_bytes()).unwrap()).collect();
    let faults: Vec<_> = problems.iter().map(|problem| problem.fault.as_ref().map(ToString::to_string)).collect();
    assert_eq!(faults[0], None);
    assert!(faults[1].as_ref().unwrap().starts_with("Problem 2: the file's answer, o1, fails"), "{faults:?}");
    assert_eq!(faults[2].as_deref(), Some("Problem 3: no forced win or defence can be proved here"));

    let puzzle = problems[0].puzzle.clone().unwrap();
    let page = worksheet(&catalog, std::slice::from_ref(&puzzle), Lang::En).unwrap();
    assert!(page.contains("&lt;b&gt;Open three") && page.contains(&format!("<li>{}</li>", puzzle.solution.join(" "))));
    let link = puzzle.to_link();
    assert!(Record::from_link(&link).unwrap().moves.is_empty());
    assert_eq!(read_problems(&reader.open(link.as_bytes()).unwrap()).next().unwrap().puzzle, Some(puzzle));
}

#[test]
fn every_games_lesson_can_be_played_to_a_win_and_takes_no_other_move() {
    for entry in Catalog::builtin().entries() {
        let mut table =
            Table { exercise: Exercise::lesson(entry, 500).unwrap(), progress: Progress::default(), today: TODAY };
        let mut said = HashSet::new();
        while !table.offers(Action::Play) {
            let view = table.exercise.view();
            said.insert(view.words.clone());
            let Some(wanted) = view.pointed.first() else {
                assert!(table.offers(Action::Continue));
                table.act(Action::Continue);
                continue;
            };
            if let Some(other) = table.exercise.game().position().move_ids().iter().find(|id| *id != wanted) {
                table.play(other);
                assert_eq!(table.exercise.view().ply, view.ply);
            }
            table.play(wanted);
        }
        assert!(said.len() >= 4 && table.progress.has_learned(entry.info().id));
        assert!(table.exercise.game().outcome().unwrap().scores[0] > 0, "{}", entry.info().id);
    }
}

#[test]
fn a_review_is_kept_with_its_game_until_the_main_line_changes() {
    let mut lost = game("tictactoe", Options::new(), "b2 b1 a1 c3 a3 a2 c1");
    let review = Reviewer::new(&lost).unwrap().finish();
    review.keep_in(&mut lost);
    let mut record = Record::from_json(&lost.record().to_json()).unwrap();
    let kept = |record: &Record| Review::kept_in(&Match::load(&Catalog::builtin(), record).unwrap());
    assert_eq!(kept(&record), Some(review));
    let mut forged = record.clone();
    forged.review.as_mut().unwrap()["remarks"][0]["step"] = 0.into();
    assert_eq!(kept(&forged), None);
    (record.moves[1], record.result) = ("b3".into(), None);
    assert_eq!(kept(&record), None);
}
