//! What each key and click does on the analysis board.

use std::path::PathBuf;

use teban_engine::formats::Format;
use teban_engine::games::Gomoku;
use teban_engine::games::gomoku::{Color, Point};
use teban_engine::opponents::Level;
use teban_engine::review::Study;
use teban_engine::{Error, Lang, Text, fold_typed, text};

use super::saving::{Files, confirm};
use super::{Board, Mode};
use crate::context::Context;
use crate::listings::columns;
use crate::screens::{Choice, Reader};
use crate::study::files::typed_path;
use crate::study::prompt::Prompt;
use crate::table::Pick;
use crate::ui::{Flow, Input, Key, Target};

const PAGE: isize = 10;

/// What a choice from a list does.
#[derive(Clone, Debug)]
pub(super) enum Answer {
    Nothing,
    Key(char),
    PlayOn(&'static str),
    Delete,
    Export(Format),
    Write(Format, PathBuf),
    Leave { save: bool, quit: bool },
}

/// What typed words are for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Asked {
    Move,
    Ply,
    Comment,
    Path(Format),
}

fn commands() -> Vec<(char, Text)> {
    vec![
        ('v', text!("Review, or read the review", "検討する・結果を読む", "复盘或查看结果")),
        ('n', text!("Next mistake (N: previous)", "次の疑問手（N: 前）", "下一个失误（N：上一个）")),
        ('b', text!("Show the better line", "正着の手順を見る", "查看正解")),
        ('t', text!("Try again from the mistake", "疑問手から打ち直す", "从失误处重试")),
        ('p', text!("Play on from here, or stop", "ここから対局する・やめる", "从此续下或停止")),
        ('l', text!("Best lines on or off", "最善手順の表示切替", "开关最佳着法")),
        ('/', text!("Type a move", "手を入力する", "输入着法")),
        ('g', text!("Go to a move", "手数を指定して移動", "跳到某一步")),
        ('m', text!("Back to the main line", "本譜に戻る", "回到主线")),
        ('u', text!("Make this the main line", "この変化を本譜にする", "设为主线")),
        ('d', text!("Delete from this move", "この手から削除", "从这一步起删除")),
        ('c', text!("Comment", "コメント", "注释")),
        ('e', text!("Set stones by hand", "石を置いて局面を作る", "手动摆子")),
        ('s', text!("Save", "保存", "保存")),
        ('x', text!("Export", "書き出す", "导出")),
        ('q', text!("Quit", "終了", "退出")),
    ]
}

fn help(lang: Lang) -> Flow {
    let basics = [
        ("← → , .", text!("A move back or on", "1手戻る・進む", "后退或前进一步")),
        ("↑ ↓", text!("Another variation", "別の変化へ", "切换变化")),
        ("Home End", text!("The start, the end", "最初・最後へ", "开头、结尾")),
        ("Space + -", text!("Autoplay, its speed", "自動再生と速さ", "自动播放及速度")),
        ("Enter", text!("Try moves on the table", "盤上で手を試す", "在棋盘上试下")),
        ("o", text!("All commands", "コマンド一覧", "全部命令")),
    ];
    let keys = basics.map(|(key, what)| (key.to_owned(), what)).into_iter();
    let keys = keys.chain(commands().into_iter().map(|(key, what)| (key.into(), what)));
    let keys: Vec<[String; 2]> = keys.map(|(key, what)| [key, what.get(lang).to_owned()]).collect();
    let (left, right) = keys.split_at(keys.len() / 2);
    let rows: Vec<[String; 4]> = std::iter::zip(left, right)
        .map(|([key, what], [other_key, other])| [key.clone(), what.clone(), format!("  {other_key}"), other.clone()])
        .collect();
    Reader::new(text!("Keys", "キー", "按键"), columns(&rows, 4).join("\n")).open()
}

impl Board {
    pub(super) fn obey(&mut self, input: Input, context: &mut Context) -> Flow {
        if self.question.is_some() {
            return Choice::answer(&mut self.question, input)
                .map_or(Flow::Stay, |answer| self.carry_out(answer, context));
        }
        if self.prompt.is_some() {
            if let Some((asked, typed)) = Prompt::answer(&mut self.prompt, input) {
                self.take_typed(asked, &typed);
            }
            return Flow::Stay;
        }
        let on_table = matches!(self.mode, Mode::Trying | Mode::SettingUp);
        let is_for_table = match input {
            Input::Click(Some(Target::Item(_) | Target::Arrow(..))) | Input::Scroll(_) => false,
            Input::Click(_) | Input::Key(Key::Char('0'..='9')) => true,
            Input::Hover(_) | Input::Key(_) => on_table,
        };
        if let Some(pick) = is_for_table.then(|| self.table.input(input)).flatten() {
            self.pick(pick);
            return Flow::Stay;
        }
        match input {
            Input::Key(Key::Left) | Input::Key(Key::Char(',')) => self.step(-1),
            Input::Key(Key::Right) | Input::Key(Key::Char('.')) => self.step(1),
            Input::Key(Key::PageUp) => self.step(-PAGE),
            Input::Key(Key::PageDown) => self.step(PAGE),
            Input::Scroll(notches) => self.step(notches),
            Input::Key(Key::Home) => self.walk(|study| study.seek(0)),
            Input::Key(Key::End) => self.walk(|study| study.seek(usize::MAX)),
            Input::Key(key @ (Key::Up | Key::Down)) => self.walk(|study| _ = study.switch(key == Key::Down)),
            Input::Click(Some(Target::Item(ply))) => self.walk(|study| study.seek(ply)),
            Input::Click(Some(Target::Arrow(ply, true))) => self.walk(|study| study.seek_main(ply)),
            Input::Click(Some(Target::Arrow(fork, false))) => {
                if let Some((ply, id)) = self.forks.get(fork).cloned() {
                    self.walk(|study| _ = study.enter(ply, &id));
                }
            }
            Input::Key(Key::Enter) if !on_table => self.set_mode(Mode::Trying),
            Input::Key(Key::Esc | Key::Enter) if self.mode != Mode::Walking => self.set_mode(Mode::Walking),
            Input::Key(Key::Esc) if self.reviewing.is_some() => self.reviewing = None,
            Input::Key(Key::Esc) => return self.leave(false),
            Input::Key(Key::F(1)) => return help(context.lang()),
            Input::Key(Key::Char('N')) => self.walk(|study| _ = study.seek_remark(false)),
            Input::Key(Key::Char(key)) => return self.press(key.to_ascii_lowercase(), context),
            _ => {}
        }
        Flow::Stay
    }

    fn press(&mut self, key: char, context: &mut Context) -> Flow {
        let (study, ply) = (&self.study, self.study.game().ply());
        match key {
            'q' => return self.leave(true),
            '?' => return help(context.lang()),
            'v' if study.review().is_some() => return self.report(context.lang()),
            'v' | 'n' | 'b' | 't' if self.reviewing.is_some() => {}
            'v' | 'n' | 'b' | 't' if study.review().is_none() => self.start_review(),
            'n' => self.walk(|study| _ = study.seek_remark(true)),
            'b' if study.remark().is_some_and(|remark| remark.kind.is_mistake()) => {
                self.walk(|study| _ = study.show_better())
            }
            'b' | 't' => match study.step_to_retry().filter(|_| key == 't') {
                Some(step) => self.spar(|study| study.retry(step, Level::Best.id())),
                None => self.refuse(text!(
                    "Go to a mistake first, with n.",
                    "先に n で疑問手へ移動してください。",
                    "请先按 n 跳到一个失误。"
                )),
            },
            'p' if study.opponent().is_some() => self.walk(Study::stop_playing),
            'p' if study.game().players().len() == 1 => self.spar(|study| study.play_on(Level::Best.id())),
            'p' => {
                let opponents =
                    study.game().entry().opponents().map(|info| (info.name.clone(), Answer::PlayOn(info.id)));
                let title = text!("Play on against", "続きの相手", "续下对手");
                self.question = Some(Choice::new(title, opponents.collect()).starting_at(Level::Best as usize));
            }
            'l' => {
                self.is_analysing = !self.is_analysing;
                self.refresh();
            }
            ' ' if self.mode == Mode::Playing => self.set_mode(Mode::Walking),
            ' ' => {
                self.study.seek(if study.game().can_redo() { ply } else { 0 });
                self.set_mode(Mode::Playing);
            }
            '+' | '=' | '-' => context.change_speed(key != '-'),
            'm' => self.walk(Study::leave_variation),
            'u' if study.game().variation_start().is_some() => {
                self.reviewing = None;
                self.walk(|study| _ = study.promote());
                self.say(text!("This is now the main line.", "この手順を本譜にしました。", "已设为主线。"));
            }
            'd' if ply > 0 => {
                let question = text!(
                    "Delete move {ply} and all after it?",
                    "{ply}手目から先を削除しますか？",
                    "删除第{ply}步及其后的着法？"
                );
                self.question = Some(confirm(question, Answer::Delete));
            }
            '/' | ':' => self.ask(text!("Move", "手", "着法"), "", Asked::Move),
            'g' => self.ask(text!("Go to move", "移動先の手数", "跳到第几步"), "", Asked::Ply),
            'c' => {
                let comment = study.game().comment().unwrap_or_default().to_owned();
                self.ask(text!("Comment", "コメント", "注释"), &comment, Asked::Comment);
            }
            'e' if self.mode == Mode::SettingUp => self.set_mode(Mode::Trying),
            'e' if study.can_set_up() => self.set_mode(Mode::SettingUp),
            'e' => self.refuse(text!(
                "Only gomoku has stones to set up.",
                "石を置けるのは五目並べだけです。",
                "只有五子棋可以摆子。"
            )),
            'w' if self.mode == Mode::SettingUp => self.set_up(self.study.with_turn_passed()),
            's' => self.ask_where(Format::Json),
            'x' => {
                let formats = Format::WRITTEN.iter().map(|&format| (format.id().into(), Answer::Export(format)));
                self.question = Some(Choice::new(text!("Export as", "書き出す形式", "导出格式"), formats.collect()));
            }
            'o' => {
                let answer = |(key, what): (char, Text)| {
                    (Text::build(|lang| format!("{key}  {}", what.get(lang))), Answer::Key(key))
                };
                self.question = Some(Choice::new(
                    text!("Commands", "コマンド", "命令"),
                    commands().into_iter().map(answer).collect(),
                ));
            }
            _ => {}
        }
        Flow::Stay
    }

    fn carry_out(&mut self, answer: Answer, context: &mut Context) -> Flow {
        match answer {
            Answer::Nothing => {}
            Answer::Key(key) => return self.press(key, context),
            Answer::PlayOn(opponent) => self.spar(|study| study.play_on(opponent)),
            Answer::Delete => {
                self.reviewing = None;
                self.walk(|study| _ = study.delete());
            }
            Answer::Export(format) => self.ask_where(format),
            Answer::Write(format, path) => _ = self.write(format, &path),
            Answer::Leave { save, quit } => {
                if !save || self.save_record() {
                    return if quit { Flow::Quit } else { Flow::Close };
                }
            }
        }
        Flow::Stay
    }

    fn ask(&mut self, title: Text, typed: &str, asked: Asked) {
        self.prompt = Some(Prompt::new(title, typed, asked));
    }

    fn take_typed(&mut self, asked: Asked, typed: &str) {
        match asked {
            Asked::Comment => self.study.set_comment(typed),
            _ if typed.trim().is_empty() => {}
            Asked::Move if self.mode == Mode::SettingUp => self.pick(Pick::Move(fold_typed(typed))),
            Asked::Move => self.play(typed),
            Asked::Path(format) => self.save_as(format, typed_path(typed)),
            Asked::Ply => match fold_typed(typed).replace(',', "").parse() {
                Ok(ply) => self.walk(|study| study.seek(ply)),
                Err(_) => self.refuse(text!("Type a move's number.", "手数を数字で入力してください。", "请输入步数。")),
            },
        }
    }

    fn pick(&mut self, pick: Pick) {
        match pick {
            Pick::Move(point) if self.mode == Mode::SettingUp => {
                let board = self.study.game().position().downcast::<Gomoku>();
                let next = match board.zip(Point::from_id(&point)).and_then(|(board, point)| board.stone(point)) {
                    None => Some(Color::Black),
                    Some(Color::Black) => Some(Color::White),
                    Some(Color::White) => None,
                };
                self.set_up(self.study.with_stone(&point, next));
            }
            Pick::Move(id) => self.play(&id),
            Pick::Refused(why) => self.refuse(why),
            // Stones picked from a pile are confirmed with Enter.
            _ if self.mode != Mode::SettingUp => self.mode = Mode::Trying,
            _ => {}
        }
    }

    fn play(&mut self, input: &str) {
        if !self.study.awaits_answer() {
            self.mode = if self.mode == Mode::Playing { Mode::Walking } else { self.mode };
            let played = self.study.play(input);
            self.conclude(played);
        }
    }

    fn set_up(&mut self, study: Result<Study, Error>) {
        let replaced = study.map(|study| {
            // A game's own moves are never replaced by a position made from it; an earlier position is.
            let draft = self.files.draft.take().filter(|_| self.study.game().line().len() == 0);
            (self.study, self.reviewing, self.files) =
                (study, None, Files { draft, is_set_up: true, ..Files::default() });
        });
        self.conclude(replaced);
    }

    fn spar(&mut self, start: impl FnOnce(&mut Study) -> Result<(), Error>) {
        let started = start(&mut self.study);
        self.mode = if started.is_ok() { Mode::Trying } else { self.mode };
        self.conclude(started);
    }

    /// Shows the study after a change, or else why it was refused.
    pub(super) fn conclude(&mut self, change: Result<(), Error>) {
        match change {
            Ok(()) => self.refresh(),
            Err(error) => self.refuse(error.message().clone()),
        }
    }

    fn step(&mut self, plies: isize) {
        self.walk(|study| study.seek(study.game().ply().saturating_add_signed(plies)));
    }

    fn walk(&mut self, walk: impl FnOnce(&mut Study)) {
        walk(&mut self.study);
        self.set_mode(if self.mode == Mode::Trying && self.study.opponent().is_some() {
            Mode::Trying
        } else {
            Mode::Walking
        });
    }

    fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
        self.refresh();
    }

    fn leave(&mut self, quit: bool) -> Flow {
        let behind = if self.files.is_ahead { self.files.unchanged_record() } else { None };
        let Some(name) = behind.and_then(|path| path.file_name()) else {
            return if quit { Flow::Quit } else { Flow::Close };
        };
        let name = name.display();
        let answers = vec![
            (text!("Save to {name}", "{name}に保存する", "保存到{name}"), Answer::Leave { save: true, quit }),
            (
                text!("Keep them only among my studies", "検討の一覧にだけ残す", "只保留在复盘列表中"),
                Answer::Leave { save: false, quit },
            ),
        ];
        self.question = Some(Choice::new(text!("There are changes", "変更があります", "有更改"), answers));
        Flow::Stay
    }

    fn report(&self, lang: Lang) -> Flow {
        let Some(review) = self.study.review() else { return Flow::Stay };
        let summary = review.summary.iter().map(|line| line.get(lang).to_owned());
        let remarks = review.remarks.iter().map(|remark| format!("{}. {}", remark.step, remark.text.get(lang)));
        let lines: Vec<String> = summary.chain([String::new()]).chain(remarks).collect();
        Reader::new(text!("Review", "検討", "复盘"), lines.join("\n")).open()
    }
}
