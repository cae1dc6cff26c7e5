//! The questions that the analysis board asks, and what their answers do.

use std::path::{Path, PathBuf};

use teban_engine::formats::{Format, Reader};
use teban_engine::opponents::Level;
use teban_engine::opponents::gomoku_proof::By;
use teban_engine::record::Shape;
use teban_engine::session::study::{Command, LineSettings, Tool};
use teban_engine::{OptionKind, Text, fold_typed, tr};

use super::Board;
use crate::screens::{Choice, Flow, Prompt};
use crate::store::context::Context;
use crate::store::failure::Failure;
use crate::store::input::{read_input, typed_path};
use crate::ui::Input;

/// What a choice from a list does.
#[derive(Clone, Debug)]
pub(super) enum Answer {
    Nothing,
    Key(char),
    Send(Command),
    PlayOn(&'static str),
    Tool(Tool),
    Ask(Text, Asked),
    /// One of the explorer's games.
    Example(usize),
    Export(Format),
    Write(Format, PathBuf),
    Leave {
        save: bool,
        quit: bool,
    },
}

/// What typed words are for.
#[derive(Clone, Debug)]
pub(super) enum Asked {
    Move,
    Number,
    Comment { old: String },
    Label,
    Size,
    Book,
    Path(Format),
}

pub(super) fn confirm(question: Text, yes: Answer) -> Choice<Answer> {
    Choice::new(question, vec![(tr!("No"), Answer::Nothing), (tr!("Yes"), yes)])
}

impl Board {
    pub(super) fn dialog_input(&mut self, input: Input, context: &mut Context) -> Flow {
        let Some(prompt) = &self.prompt else {
            return Choice::answer(&mut self.question, input).map_or(Flow::Stay, |answer| self.take(answer, context));
        };
        let asked = prompt.purpose.clone();
        let answer = Prompt::answer(&mut self.prompt, input);
        match (asked, answer, &self.prompt) {
            (asked, Some((_, typed)), _) => self.take_typed(asked, &typed, context),
            (Asked::Comment { .. }, None, Some(prompt)) => self.send(Command::Comment { text: prompt.typed.clone() }),
            (Asked::Comment { old }, None, None) => self.ask_to_keep_comment(old),
            _ => {}
        }
        Flow::Stay
    }

    pub(super) fn ask(&mut self, title: Text, typed: &str, asked: Asked) {
        self.prompt = Some(Prompt::new(title, typed, asked));
    }

    pub(super) fn ask_command(&mut self) {
        let answer =
            |(key, what): (char, Text)| (Text::build(|lang| format!("{key}  {}", what.get(lang))), Answer::Key(key));
        let answers = super::keys::commands().into_iter().map(answer).collect();
        self.question = Some(Choice::new(tr!("Commands"), answers));
    }

    pub(super) fn ask_format(&mut self) {
        let formats = Format::EXPORTED.iter().map(|&format| (format.id().into(), Answer::Export(format)));
        self.question = Some(Choice::new(tr!("Export as"), formats.collect()));
    }

    pub(super) fn ask_opponent(&mut self) {
        let opponents =
            self.session.game().entry().opponents().map(|info| (info.name.clone(), Answer::PlayOn(info.id)));
        let title = tr!("Play on against");
        self.question = Some(Choice::new(title, opponents.collect()).starting_at(Level::Best as usize));
    }

    pub(super) fn ask_to_delete(&mut self) {
        if let Some(question) = self.view.delete_question.clone() {
            self.question = Some(confirm(question, Answer::Send(Command::Delete)));
        }
    }

    pub(super) fn ask_lines(&mut self) {
        let now = LineSettings { on: true, ..self.view.line_settings };
        let set = |settings| Answer::Send(Command::Lines { settings });
        let seconds = LineSettings::SECONDS;
        let time = if now.endless { tr!("Stop after {seconds} s", seconds) } else { tr!("Think with no time limit") };
        let counts =
            (1..=LineSettings::MOST).map(|count| (tr!("Lines: {count}", count), set(LineSettings { count, ..now })));
        let answers = [(time, set(LineSettings { endless: !now.endless, ..now }))].into_iter().chain(counts);
        let title = tr!("Best lines");
        self.question = Some(Choice::new(title, answers.collect()).starting_at(now.count));
    }

    pub(super) fn ask_how_to_win(&mut self) {
        let find = |by| Answer::Send(Command::FindWin { by: Some(by) });
        let answers = vec![(tr!("By fours (VCF)"), find(By::Fours)), (tr!("By threats (VCT)"), find(By::Threats))];
        self.question = Some(Choice::new(tr!("Find a win"), answers));
    }

    pub(super) fn ask_mark(&mut self) {
        let mark = |shape| Answer::Tool(Tool::Mark(shape));
        let label = tr!("A label of your own");
        let answers = vec![
            (tr!("Letters A, B, C"), Answer::Tool(Tool::Label(String::new()))),
            (label.clone(), Answer::Ask(label, Asked::Label)),
            (tr!("Triangle"), mark(Shape::Triangle)),
            (tr!("Square"), mark(Shape::Square)),
            (tr!("Circle"), mark(Shape::Circle)),
            (tr!("Cross"), mark(Shape::Cross)),
            (tr!("Erase"), Answer::Tool(Tool::Erase)),
        ];
        self.question = Some(Choice::new(tr!("Labels and marks"), answers));
    }

    pub(super) fn ask_rule(&mut self) {
        let mut answers = Vec::new();
        for spec in &self.session.game().entry().info().options {
            match (spec.key, &spec.kind) {
                ("rule", OptionKind::Choice { choices, .. }) => {
                    let set = |value: String| Answer::Send(Command::SetOption { key: spec.key.into(), value });
                    answers.splice(..0, choices.iter().map(|(value, name)| (name.clone(), set(value.to_string()))));
                }
                ("size", _) => answers.push((spec.label.clone(), Answer::Ask(spec.label.clone(), Asked::Size))),
                _ => {}
            }
        }
        answers.push((tr!("Empty board"), Answer::Send(Command::EmptyBoard)));
        self.question = Some(Choice::new(tr!("Rule and board"), answers));
    }

    fn ask_to_keep_comment(&mut self, old: String) {
        if self.view.comment.as_deref().unwrap_or_default() != old {
            let answers = vec![
                (tr!("Keep it"), Answer::Nothing),
                (tr!("Undo the change"), Answer::Send(Command::Comment { text: old })),
            ];
            let title = tr!("The comment has changed");
            self.question = Some(Choice::new(title, answers));
        }
    }

    fn take(&mut self, answer: Answer, context: &mut Context) -> Flow {
        match answer {
            Answer::Nothing => {}
            Answer::Key(key) => return self.press(key, context),
            Answer::Send(command) => self.send(command),
            Answer::PlayOn(opponent) => self.play_on(Command::PlayOn { opponent: opponent.into() }),
            Answer::Tool(tool) => self.use_tool(tool),
            Answer::Ask(title, asked) => self.ask(title, "", asked),
            Answer::Example(at) => return self.open_example(at, context),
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

    fn take_typed(&mut self, asked: Asked, typed: &str, context: &Context) {
        match asked {
            Asked::Comment { .. } => {}
            _ if typed.trim().is_empty() => {}
            Asked::Move => self.send(Command::Pick { id: typed.into() }),
            Asked::Label => self.use_tool(Tool::Label(typed.into())),
            Asked::Size => self.send(Command::SetOption { key: "size".into(), value: fold_typed(typed) }),
            Asked::Path(format) => self.save_as(format, typed_path(typed)),
            Asked::Number => match fold_typed(typed).replace(',', "").parse() {
                Ok(number) => self.walk(Command::SeekMove { number }),
                Err(_) => self.refuse(tr!("Type a move's number.")),
            },
            Asked::Book => self.merge(&typed_path(typed), context),
        }
    }

    fn merge(&mut self, path: &Path, context: &Context) {
        match read_input(&context.catalog, path) {
            Ok(bytes) => {
                let effects = self.session.merge(Reader::new(&context.catalog), &bytes, self.now());
                self.carry_out(effects);
            }
            Err(cause) => self.refuse(Failure::in_file(path, cause).text()),
        }
    }
}
