//! What each key and click does on the analysis board.

use teban_engine::formats::Format;
use teban_engine::opponents::Level;
use teban_engine::review::Remark;
use teban_engine::session::exercise::Course;
use teban_engine::session::study::{Command, LineSettings, Tool};
use teban_engine::{Lang, Text, tr};

use super::Board;
use super::dialogs::Asked;
use crate::scene::Pick;
use crate::screens::study::{ExerciseScreen, exercise};
use crate::screens::{Flow, Reader};
use crate::store::context::Context;
use crate::ui::{Input, Key, Target, key_table};

const PAGE: isize = 10;

pub(super) fn commands() -> Vec<(char, Text)> {
    vec![
        ('v', tr!("Review, or read the review")),
        ('n', tr!("Next mistake (N: previous)")),
        ('b', tr!("Show the better line")),
        ('t', tr!("Try again from the mistake")),
        ('z', tr!("Solve your puzzles")),
        ('i', tr!("Explorer on or off")),
        ('I', tr!("Its moves and games")),
        ('p', tr!("Play on from here, or stop")),
        ('l', tr!("Best lines on or off")),
        ('L', tr!("How many lines, how long")),
        ('f', tr!("Find a win")),
        ('/', tr!("Type a move")),
        ('g', tr!("Go to a move")),
        ('m', tr!("Back to the main line")),
        ('u', tr!("Make this the main line")),
        ('d', tr!("Delete from this move")),
        ('c', tr!("Comment")),
        ('a', tr!("Labels and marks")),
        ('e', tr!("Set stones by hand")),
        ('#', tr!("Numbers on or off")),
        ('r', tr!("Turn the board")),
        ('R', tr!("Mirror the board")),
        ('M', tr!("Merge a book into this")),
        ('s', tr!("Save")),
        ('x', tr!("Export")),
        ('q', tr!("Quit")),
    ]
}

fn help(lang: Lang) -> Flow {
    let basics = [
        ("← → , .", tr!("A move back or on")),
        ("↑ ↓", tr!("Another variation")),
        ("Home End", tr!("The start, the end")),
        ("Space + -", tr!("Autoplay, its speed")),
        ("Enter", tr!("Try moves on the table")),
        ("o", tr!("All commands")),
    ];
    let keys = basics.map(|(key, what)| (key.to_owned(), what)).into_iter();
    let keys = keys.chain(commands().into_iter().map(|(key, what)| (key.into(), what)));
    Reader::new(tr!("Keys"), key_table(&keys.collect::<Vec<_>>(), 2, lang)).open()
}

impl Board {
    pub(super) fn board_input(&mut self, input: Input, context: &mut Context) -> Flow {
        let is_for_table = match input {
            Input::Click(Some(Target::Item(_) | Target::Arrow(..))) | Input::Scroll(_) => false,
            Input::Click(_) | Input::Drop(_) | Input::Key(Key::Char('0'..='9')) => true,
            Input::Hover(_) | Input::Key(_) => self.is_on_table,
        };
        if let Some(pick) = is_for_table.then(|| self.table.input(input)).flatten() {
            match pick {
                Pick::Move(id) => self.send(Command::Pick { id }),
                Pick::Refused(why) => self.refuse(why),
                // Stones picked from a pile are confirmed with Enter.
                _ => self.is_on_table = true,
            }
            return Flow::Stay;
        }
        match input {
            Input::Key(Key::Left | Key::Char(',')) => self.walk(Command::Step { by: -1 }),
            Input::Key(Key::Right | Key::Char('.')) => self.walk(Command::Step { by: 1 }),
            Input::Key(Key::PageUp) => self.walk(Command::Step { by: -PAGE }),
            Input::Key(Key::PageDown) => self.walk(Command::Step { by: PAGE }),
            Input::Scroll(by) => self.walk(Command::Step { by }),
            Input::Key(Key::Home) => self.walk(Command::Seek { ply: 0 }),
            Input::Key(Key::End) => self.walk(Command::Seek { ply: usize::MAX }),
            Input::Key(key @ (Key::Up | Key::Down)) => self.walk(Command::Switch { forwards: key == Key::Down }),
            Input::Click(Some(Target::Item(ply))) => self.walk(Command::Seek { ply }),
            Input::Click(Some(Target::Arrow(ply, true))) => self.walk(Command::SeekMain { ply }),
            Input::Click(Some(Target::Arrow(fork, false))) => {
                if let Some((ply, id)) = self.forks.get(fork).cloned() {
                    self.walk(Command::Enter { ply, id });
                }
            }
            Input::Key(Key::Enter) if !self.is_on_table => self.use_tool(Tool::Move),
            Input::Key(Key::Esc) if self.view.is_finding_win => self.send(Command::FindWin { by: None }),
            Input::Key(Key::Esc | Key::Enter) if self.is_on_table || self.view.is_playing => {
                self.send(Command::Autoplay { on: false });
                self.send(Command::Tool { tool: Tool::Move });
                self.is_on_table = false;
            }
            Input::Key(Key::Esc) if self.view.review_progress.is_some() => self.send(Command::CancelReview),
            Input::Key(Key::Esc) => return self.leave(false),
            Input::Key(Key::F(1)) => return help(context.lang()),
            Input::Key(Key::Char(key @ ('N' | 'L' | 'R' | 'M' | 'I'))) => return self.press(key, context),
            Input::Key(Key::Char(key)) => return self.press(key.to_ascii_lowercase(), context),
            _ => {}
        }
        Flow::Stay
    }

    pub(super) fn press(&mut self, key: char, context: &mut Context) -> Flow {
        let view = &self.view;
        match key {
            'q' => return self.leave(true),
            '?' => return help(context.lang()),
            'v' if view.review.is_some() && !view.can_review => return self.report(context.lang()),
            'v' => self.send(Command::Review),
            'n' | 'N' | 'b' | 't' if view.review.is_none() => self.send(Command::Review),
            'n' | 'N' => self.walk(Command::SeekRemark { forwards: key == 'n' }),
            'b' => self.walk(Command::ShowBetter),
            't' => self.play_on(Command::Retry),
            'p' if view.opponent.is_some() => self.walk(Command::StopPlaying),
            'p' if view.seats.len() == 1 => self.play_on(Command::PlayOn { opponent: Level::Best.id().into() }),
            'p' => self.ask_opponent(),
            'l' => self
                .send(Command::Lines { settings: LineSettings { on: !view.line_settings.on, ..view.line_settings } }),
            'z' => return exercise::open(context, ExerciseScreen::of_course(context, Course::Due)),
            'i' => self.toggle_explorer(context),
            'I' => self.ask_explorer(context),
            'f' => self.ask_how_to_win(),
            'L' => self.ask_lines(),
            ' ' => self.walk(Command::Autoplay { on: !view.is_playing }),
            '+' | '=' | '-' => {
                context.change_speed(key != '-');
                self.send(Command::Beat { ms: context.settings.beat_ms });
            }
            'm' => self.walk(Command::LeaveVariation),
            'u' => self.walk(Command::Promote),
            'd' => self.ask_to_delete(),
            '/' | ':' => self.ask(tr!("Move"), "", Asked::Move),
            'g' => self.ask(tr!("Go to move"), "", Asked::Number),
            'c' => {
                let old = view.comment.clone().unwrap_or_default();
                self.ask(tr!("Comment"), &old.clone(), Asked::Comment { old });
            }
            'a' => self.ask_mark(),
            'e' if view.tool.sets_up() => self.use_tool(Tool::Move),
            'e' => self.use_tool(Tool::Cycle),
            'w' if view.tool.sets_up() => self.send(Command::SetTurn { black: view.black_to_move == Some(false) }),
            'k' if view.tool.sets_up() => self.ask_rule(),
            '#' => self.send(Command::Numbers { on: !view.numbers }),
            'r' => self.send(Command::Turn),
            'R' => self.send(Command::Mirror),
            'M' => self.ask(tr!("The book to merge"), "", Asked::Book),
            's' => self.ask_where(Format::Json),
            'x' => self.ask_format(),
            'o' => self.ask_command(),
            _ => {}
        }
        Flow::Stay
    }

    /// Sends a command after which the arrow keys walk, unless there is still something to do on the table.
    pub(super) fn walk(&mut self, command: Command) {
        self.send(command);
        self.is_on_table &= (self.view.opponent.is_some() || self.view.tool != Tool::Move) && !self.view.is_playing;
    }

    pub(super) fn play_on(&mut self, command: Command) {
        self.send(command);
        self.is_on_table |= self.view.opponent.is_some();
    }

    pub(super) fn use_tool(&mut self, tool: Tool) {
        self.send(Command::Autoplay { on: false });
        self.send(Command::Tool { tool: tool.clone() });
        self.is_on_table |= self.view.tool == tool;
    }

    fn report(&self, lang: Lang) -> Flow {
        let Some(review) = &self.view.review else { return Flow::Stay };
        let summary = review.summary.iter().map(|line| line.get(lang).to_owned());
        let number = |remark: &Remark| remark.move_number.map(|number| format!("{number}. ")).unwrap_or_default();
        let remarks = review.remarks.iter().map(|remark| number(remark) + remark.text.get(lang));
        let lines: Vec<String> = summary.chain([String::new()]).chain(remarks).collect();
        Reader::new(tr!("Review"), lines.join("\n")).open()
    }
}
