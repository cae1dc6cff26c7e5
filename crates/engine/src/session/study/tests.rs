use std::collections::BTreeMap;

use super::*;
use crate::base::{Lang, Rng};
use crate::catalog::Catalog;
use crate::formats::Reader;
use crate::opponents::gomoku_proof::By;
use crate::opponents::memory::Memory;
use crate::record::{Place, Record, Shape, Variation};
use crate::rules::Options;
use crate::scene::Sign;

const LOST: &str = "b2 b1 a1 c3 a3 a2 c1";
const LINES_ON: LineSettings = LineSettings { on: true, count: 3, endless: false };

/// A frontend with a made-up clock. Its jobs wait until they are told to finish.
struct Rig {
    session: StudySession,
    now: u64,
    wake_at: Option<u64>,
    running: Vec<Job>,
    cancelled: Vec<Job>,
    /// The player's games; the last is the one that is saved over.
    saved: Vec<Record>,
    saves: usize,
    said: Vec<String>,
}

fn game(id: &str, options: Options, moves: &str) -> Match {
    let catalog = Catalog::builtin();
    let mut game = Match::builder(catalog.get(id).unwrap()).options(options).build().unwrap();
    for id in moves.split_whitespace() {
        game.force(id).unwrap();
    }
    game
}

fn sgf(text: &str) -> Match {
    Reader::new(&Catalog::builtin()).read(text.as_bytes()).unwrap().game
}

impl Rig {
    fn new(game: Match, source: Source) -> Rig {
        let saved = vec![game.record()];
        let mut session = StudySession::new(game);
        session.set_source(source);
        let (running, cancelled, said) = (Vec::new(), Vec::new(), Vec::new());
        let mut rig = Rig { session, now: 0, wake_at: None, running, cancelled, saved, saves: 0, said };
        rig.send(Command::Tick);
        rig
    }

    fn of(id: &str, moves: &str) -> Rig {
        Rig::new(game(id, Options::new(), moves), Source::Kept)
    }

    fn send(&mut self, command: Command) {
        let effects = self.session.send(command, self.now);
        self.carry_out(effects);
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Say { text, .. } => self.said.push(text.to_string()),
                Effect::Start { job } => self.running.push(*job),
                Effect::Cancel { job } => {
                    let at = self.running.iter().position(|running| running.id == job).expect("a running job");
                    self.cancelled.push(self.running.remove(at));
                }
                Effect::Wake { at } => self.wake_at = Some(at),
                Effect::Save { game, beside } => {
                    self.saves += 1;
                    self.saved.pop_if(|_| !beside);
                    self.saved.push(game.record());
                }
                Effect::Assisted { game } => self.saved[0] = game.record(),
                Effect::Show { .. } | Effect::Reviewed { .. } | Effect::Puzzles { .. } | Effect::Bookmark => {}
            }
        }
    }

    fn wait(&mut self, ms: u64) {
        let end = self.now + ms;
        while let Some(at) = self.wake_at.take_if(|at| *at <= end) {
            self.now = self.now.max(at);
            self.send(Command::Tick);
        }
        self.now = end;
    }

    /// Runs a job, on a clock that makes any search brief.
    fn answer(&mut self, job: &Job) {
        let job: Job = serde_json::from_str(&serde_json::to_string(job).unwrap()).unwrap();
        let report = job.run(Means {
            catalog: &Catalog::builtin(),
            kept: &mut None,
            memory: &Memory::new(),
            threads: None,
            elapsed_ms: &|| if job.is_review() { 0 } else { u64::MAX },
            is_cancelled: &|| false,
            progress: &mut drop,
        });
        self.send(Command::Report { job: job.id, report });
    }

    fn finish(&mut self) {
        let job = self.running.remove(0);
        self.answer(&job);
    }

    fn pick(&mut self, ids: &str) {
        ids.split_whitespace().for_each(|id| self.send(Command::Pick { id: id.into() }));
    }

    fn comment(&mut self, text: &str) {
        self.send(Command::Comment { text: text.into() });
    }

    fn last_saved(&self) -> &Record {
        self.saved.last().unwrap()
    }

    fn sign(&self, point: &str) -> Option<Sign> {
        let mut scene = self.session.view().scene;
        let grid = scene.grid_mut().unwrap();
        grid.cells[grid.cell_named(point).unwrap()].sign.clone()
    }
}

#[test]
fn autoplay_steps_by_the_clock_and_stops_at_the_end() {
    let mut rig = Rig::of("tictactoe", "b2 a1 c3");
    rig.send(Command::Beat { ms: 400 });
    rig.send(Command::Autoplay { on: true });
    rig.wait(799);
    assert_eq!(rig.session.view().ply, 1);
    rig.wait(5000);
    assert_eq!((rig.session.view().ply, rig.session.view().is_playing, rig.saves), (3, false, 0));
}

#[test]
fn lines_wait_until_the_walking_stops_and_a_late_answer_is_dropped() {
    let mut rig = Rig::of("tictactoe", "b2 a1 c3");
    rig.send(Command::Lines { settings: LineSettings { count: 99, ..LINES_ON } });
    for _ in 0..2 {
        rig.wait(100);
        rig.send(Command::Step { by: -1 });
    }
    assert!(rig.running.is_empty() && rig.cancelled.is_empty());
    rig.wait(200);
    rig.send(Command::Step { by: -1 });
    let late = rig.cancelled.remove(0);
    rig.answer(&late);
    assert_eq!(rig.session.view().lines, None);
    rig.wait(200);
    rig.finish();
    let view = rig.session.view();
    assert_eq!((view.line_settings.count, view.lines.unwrap().lines.len(), view.gauge), (10, 9, Some(0.5)));
}

#[test]
fn a_comment_stays_on_its_move_while_the_computer_thinks() {
    let mut rig = Rig::of("tictactoe", "");
    rig.send(Command::PlayOn { opponent: "best".into() });
    rig.pick("b2");
    rig.send(Command::Hold { on: true });
    let late = rig.cancelled.remove(0);
    rig.answer(&late);
    rig.comment("mine");
    rig.send(Command::Hold { on: false });
    rig.finish();
    assert_eq!((rig.last_saved().moves.len(), rig.last_saved().comments[0].at), (2, Place::new(0, 1)));
}

#[test]
fn a_comment_being_typed_is_saved_on_the_way_out() {
    let mut rig = Rig::of("tictactoe", "b2");
    rig.send(Command::Hold { on: true });
    ["h", "ha", "half"].into_iter().for_each(|typed| rig.comment(typed));
    rig.send(Command::Flush);
    assert_eq!((rig.saves, &*rig.last_saved().comments[0].text), (1, "half"));
}

#[test]
fn a_review_shows_the_losing_move_and_comes_back_with_the_place_and_the_notes() {
    let mut rig = Rig::of("tictactoe", LOST);
    rig.session.set_notes(vec!["assumed".into()]);
    rig.send(Command::Review);
    rig.finish();
    assert_eq!(rig.session.view().ply, 2);
    rig.send(Command::Retry);
    rig.pick("a1");
    let before = rig.session.view();

    let mut resting = rig.last_saved().clone();
    resting.cursor = None;
    let mut again = Rig::new(Match::load(&Catalog::builtin(), &resting).unwrap(), Source::Kept);
    again.session.restore(&rig.session.bookmark());
    again.send(Command::Tick);
    let after = again.session.view();
    let shown = |view: View| serde_json::json!([view.scene, view.review, view.notes, view.ply, view.opponent]);
    assert_eq!(shown(after), shown(before));
    assert_eq!((again.running.len(), again.saves), (1, 0));

    let mut other = Rig::of("tictactoe", "a1 b2");
    other.session.restore(&rig.session.bookmark());
    assert_eq!((other.session.view().review, other.session.game().record().variations.len()), (None, 0));
}

#[test]
fn a_review_of_a_line_that_is_gone_is_called_off() {
    let mut rig = Rig::of("tictactoe", LOST);
    rig.send(Command::Review);
    rig.comment("harmless");
    assert_eq!(rig.running.len(), 1);
    rig.send(Command::Delete);
    assert!(rig.running.is_empty() && rig.session.view().can_review);
}

#[test]
fn a_played_game_keeps_its_main_line_and_is_marked_if_it_is_unfinished() {
    let mut rig = Rig::new(game("tictactoe", Options::new(), LOST), Source::Played);
    rig.send(Command::Seek { ply: 1 });
    rig.pick("a1");
    assert_eq!((rig.saved.len(), rig.saved[0].assisted), (1, false));
    rig.send(Command::Promote);
    let main_lines: Vec<String> = rig.saved.iter().map(|record| record.moves.join(" ")).collect();
    assert_eq!(main_lines, [LOST, "b2 a1"]);

    let mut rig = Rig::new(game("tictactoe", Options::new(), "b2 a1"), Source::Played);
    rig.send(Command::Seek { ply: 0 });
    assert!(!rig.saved[0].assisted);
    rig.send(Command::Lines { settings: LINES_ON });
    assert!(rig.saved[0].assisted);
}

#[test]
fn the_rule_chosen_in_set_up_holds_and_shows() {
    let mut rig = Rig::of("gomoku", "");
    rig.send(Command::Tool { tool: Tool::Black });
    rig.send(Command::SetOption { key: "rule".into(), value: "renju".into() });
    rig.pick("h8 i8 j8 k9 k10 k11");
    rig.send(Command::Tool { tool: Tool::White });
    rig.pick("g8 k12 a1 a3 o1 o3");
    rig.send(Command::Tool { tool: Tool::Move });
    rig.pick("k8");
    let view = rig.session.view();
    assert_eq!((view.rules.get(Lang::En), view.ply, view.black_to_move), ("Renju", 0, Some(true)));
    assert!(rig.said[0].contains("k8"), "{:?}", rig.said);
    assert_eq!(rig.saved.len(), 1);
}

#[test]
fn setting_stones_keeps_the_turn_the_writing_and_the_game() {
    let mut rig = Rig::new(sgf("(;SZ[15]GN[Lesson]C[About];B[hh]C[Here])"), Source::Kept);
    rig.send(Command::Tool { tool: Tool::Label("x".into()) });
    rig.pick("a2");
    rig.send(Command::Tool { tool: Tool::White });
    rig.pick("a1 b1");
    let view = rig.session.view();
    assert_eq!((view.title.as_deref(), view.comment.as_deref()), (Some("Lesson"), Some("About\nHere")));
    assert_eq!((view.black_to_move, rig.sign("a2")), (Some(false), Some(Sign::Label("x".into()))));
    assert_eq!((rig.saved.len(), rig.saved[0].moves.len()), (2, 1));
    rig.send(Command::EmptyBoard);
    assert_eq!((rig.saved.len(), rig.saved[1].options.list("white").len()), (3, 2));
}

#[test]
fn labels_and_marks_are_drawn_changed_and_rubbed_out() {
    let mut rig = Rig::of("gomoku", "h8");
    assert_eq!(rig.sign("h8"), Some(Sign::Number(1)));
    rig.send(Command::Tool { tool: Tool::Label(String::new()) });
    rig.pick("a1 a2 a1 A3 z9");
    rig.send(Command::Tool { tool: Tool::Mark(Shape::Square) });
    rig.pick("h8 h9");
    rig.send(Command::Tool { tool: Tool::Erase });
    rig.pick("h9");
    rig.send(Command::Turn);
    let drawn = serde_json::to_string(&rig.last_saved().annotations[0].with).unwrap();
    assert_eq!(drawn, r#"{"labels":{"a2":"B","a3":"A"},"marks":{"h8":"square"}}"#);
    assert_eq!((rig.sign("a2"), rig.said.len()), (Some(Sign::Label("B".into())), 1));
}

#[test]
fn a_point_is_one_point_however_it_is_typed() {
    let mut rig = Rig::of("gomoku", "");
    rig.send(Command::Tool { tool: Tool::Label("x".into()) });
    rig.pick("h08");
    assert_eq!(rig.last_saved().annotations[0].with.labels.get("h8").unwrap(), "x");
    rig.send(Command::Tool { tool: Tool::Black });
    rig.pick("a1 b1 a01");
    assert_eq!(rig.last_saved().options.get("black").unwrap().to_string(), "b1");
}

#[test]
fn a_merged_book_adds_its_lines_and_says_what_the_rules_refuse() {
    let mut rig =
        Rig::new(sgf("(;SZ[15]RU[Renju];B[hh]C[ours];W[aa];B[ih];W[ac];B[jg];W[ae];B[jf];W[ag])"), Source::Kept);
    let mut other = sgf("(;SZ[15]RU[Freestyle];B[hh]C[theirs](;W[aa];B[ih];W[ac];B[jg];W[ae];B[jf];W[ag];B[jh];W[ai])
        (;W[hg];B[gg]))");
    other.seek(2);
    other.set_mark("h8", Some(Shape::Triangle));
    let other = other.record().to_json();
    let catalog = Catalog::builtin();
    for _ in 0..2 {
        let effects = rig.session.merge(Reader::new(&catalog), other.as_bytes(), 0);
        rig.carry_out(effects);
    }
    let record = rig.last_saved();
    assert_eq!((record.moves.len(), record.variations[0].moves.join(" ")), (8, "h9 g9".into()));
    assert_eq!((&*record.comments[0].text, record.annotations.len(), rig.saves), ("ours\ntheirs", 1, 1));
    assert!(rig.said[0].starts_with("New moves: 2. Positions with new comments or marks: 2. Moves left out: 2 (j8"));
    let effects = rig.session.merge(Reader::new(&catalog), b"(;SZ[19];B[hh])", 0);
    assert!(matches!(effects[0], Effect::Say { is_refusal: true, .. }));
}

#[test]
fn another_reading_of_the_file_keeps_what_was_written() {
    let mut rig = Rig::new(sgf("(;SZ[15];B[hh]C[garbled];W[hg])"), Source::Kept);
    rig.comment("mine");
    rig.pick("a1");
    let effects = rig.session.reopen(sgf("(;SZ[15]RU[Renju];B[hh]C[clear];W[hg])"), Vec::new(), 0);
    rig.carry_out(effects);
    let comments: Vec<&str> = rig.last_saved().comments.iter().map(|comment| &*comment.text).collect();
    assert_eq!((comments, rig.last_saved().moves.len(), rig.saved.len()), (vec!["clear", "mine"], 3, 1));

    let effects = rig.session.reopen(sgf("(;SZ[19];B[hh];W[hg])"), Vec::new(), 0);
    rig.carry_out(effects);
    assert_eq!((rig.saved.len(), rig.saved[0].comments.len()), (2, 2));
}

#[test]
fn a_large_book_is_saved_only_after_a_pause_and_its_jobs_carry_one_line() {
    let points: Vec<String> = (b'a'..=b'o').flat_map(|x| (1..=6).map(move |y| format!("{}{y}", x as char))).collect();
    let mut record = Record::new("gomoku", Options::new());
    record.moves = vec!["h8".into()];
    for first in &points {
        record.variations.push(Variation::new(Place::new(0, 0), vec![first.clone(), "h8".into()]));
        let from = Place::new(record.variations.len(), 1);
        let replies = points.iter().filter(|&reply| reply != first);
        record.variations.extend(replies.map(|reply| Variation::new(from, vec![reply.clone()])));
    }
    let mut rig = Rig::new(Match::load(&Catalog::builtin(), &record).unwrap(), Source::Kept);
    rig.pick("h9");
    rig.send(Command::Lines { settings: LINES_ON });
    rig.send(Command::Review);
    for _ in 0..10 {
        rig.wait(1000);
        rig.send(Command::Switch { forwards: true });
    }
    assert_eq!(rig.saves, 0);
    assert!(rig.running.iter().chain(&rig.cancelled).all(|job| job.record.variations.is_empty()));
    rig.wait(3000);
    assert_eq!((rig.saves, rig.saved[0].moves.len()), (1, 2));
}

#[test]
fn a_win_is_added_as_a_variation_and_followed() {
    let mut rig = Rig::of("gomoku", "h8 a1 i8 a3 j8 a5 o15");
    rig.send(Command::FindWin { by: Some(By::Fours) });
    rig.finish();
    assert_eq!((&*rig.said[0], rig.saves), ("There is no win by fours.", 0));
    rig.send(Command::FindWin { by: Some(By::Threats) });
    rig.send(Command::Step { by: -1 });
    assert!(rig.running.is_empty());
    rig.send(Command::FindWin { by: Some(By::Fours) });
    rig.finish();
    assert_eq!((rig.session.view().ply, rig.last_saved().moves.len()), (6, 7));
    rig.send(Command::Seek { ply: usize::MAX });
    assert_eq!((rig.session.view().ply, rig.session.game().position().scores()), (9, Some(vec![1, -1])));
}

#[test]
fn a_shared_game_says_so_until_it_is_on_a_board_again() {
    let rig = Rig::of("tictactoe", "b2");
    let shared = rig.session.shared();
    assert!(StudySession::is_shared(&shared) && !StudySession::is_shared(StudySession::new(shared).game()));
}

fn random_command(rig: &Rig, rng: &mut Rng) -> Command {
    let mut below = |count: usize| (rng.next_u64() % count.max(1) as u64) as usize;
    let moves = rig.session.game().position().move_ids();
    let id = moves.get(below(moves.len())).cloned().unwrap_or_else(|| "a1".into());
    let on = below(2) == 0;
    match below(24) {
        0 => Command::Seek { ply: below(12) },
        1 => Command::Step { by: -1 },
        2 => Command::SeekMain { ply: below(12) },
        3 => Command::Switch { forwards: on },
        4 => Command::Enter { ply: below(12), id },
        5 => Command::LeaveVariation,
        6 => Command::Autoplay { on },
        7 => Command::Promote,
        8 => Command::Hold { on },
        9 => Command::Lines { settings: LineSettings { on, ..LINES_ON } },
        10 => Command::PlayOn { opponent: "easy".into() },
        11 => Command::StopPlaying,
        12 => {
            Command::Tool { tool: [Tool::Cycle, Tool::Label(String::new()), Tool::Move, Tool::Move][below(4)].clone() }
        }
        13 => Command::SetTurn { black: on },
        14 => Command::Review,
        15 => Command::Retry,
        16 => Command::ShowBetter,
        17 => Command::SeekMove { number: below(12) },
        18 => Command::FindWin { by: on.then_some(By::Fours) },
        _ => Command::Pick { id },
    }
}

#[test]
fn random_commands_lose_no_writing_and_leave_no_job_behind() {
    let small = Options::new().with("size", 6);
    let games =
        [("tictactoe", Options::new()), ("stones", Options::new()), ("shephy", Options::new()), ("gomoku", small)];
    for (seed, (id, options)) in (0..8).zip(games.iter().cycle()) {
        let source = if seed < 4 { Source::Played } else { Source::New };
        let mut rig = Rig::new(game(id, options.clone(), ""), source);
        let mut rng = Rng::new(seed);
        let mut written = BTreeMap::new();
        for step in 0..250 {
            match rng.next_u64() % 10 {
                0 => rig.wait(rng.next_u64() % 1500),
                // Only these games are quick to review.
                1 if rig.running.first().is_some_and(|job| !job.is_review() || *id == "tictactoe") => rig.finish(),
                2 if rig.cancelled.last().is_some_and(|job| !job.is_review()) => {
                    let (late, before) = (rig.cancelled.pop().unwrap(), rig.session.game().record());
                    rig.answer(&late);
                    assert_eq!(rig.session.game().record(), before);
                }
                3 if rig.session.game().comment().is_none() => {
                    written.insert(step, format!("<{step}>"));
                    rig.comment(&written[&step]);
                }
                _ => rig.send(random_command(&rig, &mut rng)),
            }
            let view = rig.session.view();
            let reviews = rig.running.iter().filter(|job| job.is_review()).count();
            assert_eq!(reviews, usize::from(view.review_progress.is_some()), "{id}, seed {seed}, step {step}");
            assert!(rig.running.len() - reviews <= usize::from(view.is_thinking), "{id}, seed {seed}, step {step}");
            assert!(!view.awaits_answer || view.is_thinking || rig.session.is_held, "{id}, seed {seed}, step {step}");
        }
        rig.send(Command::Flush);
        for comment in written.values() {
            let has_it = |record: &Record| record.comments.iter().any(|kept| kept.text.contains(comment));
            assert!(rig.saved.iter().any(has_it), "{id}, seed {seed}: {comment}");
        }
        for record in &rig.saved {
            Match::load(&Catalog::builtin(), record).unwrap();
        }
    }
}
