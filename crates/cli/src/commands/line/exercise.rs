//! A puzzle or a lesson in line mode.

use teban_engine::session::exercise::{Action, Command, View};
use teban_engine::{Text, fold_typed, tr};

use super::Dialogue;
use super::input::Heard;
use crate::sitting::{News, Practice};
use crate::store::failure::Failure;

/// The word for each button that line mode has.
const WORDS: [(Action, &str); 4] =
    [(Action::Hint, "hint"), (Action::Retry, "retry"), (Action::Reveal, "answer"), (Action::Continue, "go")];

impl Dialogue {
    /// Goes on until the exercise or the input ends.
    pub fn practise(&mut self, mut practice: Practice) -> Result<(), Failure> {
        let mut shown = None;
        loop {
            while let Some(wait) = practice.wake_in() {
                let news = if practice.view().is_judging {
                    std::thread::sleep(wait);
                    practice.tick()
                } else {
                    practice.send(Command::Skip)
                };
                self.tell(news)?;
            }
            let view = practice.view();
            let words: Vec<&str> =
                WORDS.iter().filter(|(action, _)| offers(&view, *action)).map(|(_, word)| *word).collect();
            self.show_exercise(&view, shown.replace(view.ply) != Some(view.ply))?;
            if offers(&view, Action::Analyse) || offers(&view, Action::Play) {
                return Ok(());
            }
            let words = [words, vec!["quit"]].concat().join(", ");
            self.say(&if view.is_live { tr!("Type a move, or: {words}", words) } else { tr!("Type: {words}", words) })?;
            let Heard::Line(line) = self.lines.next(None)? else { return Ok(()) };
            let news: Vec<News> =
                match (fold_typed(&line).as_str(), WORDS.iter().find(|(_, word)| *word == fold_typed(&line))) {
                    ("quit" | "exit" | "q", _) => return Ok(()),
                    (_, Some(&(action, _))) => practice.send(Command::Act { action }),
                    ("", _) => practice.send(Command::Act { action: Action::Continue }),
                    _ => practice.send(Command::Play { input: line }),
                };
            self.tell(news)?;
        }
    }

    fn show_exercise(&mut self, view: &View, is_new: bool) -> Result<(), Failure> {
        if is_new {
            self.say(&format!("\n{}", view.scene.to_text(self.lang)).into())?;
            self.say(&view.task)?;
        }
        self.say(&view.words)?;
        if let [id] = &view.pointed[..] {
            self.say(&format!("[{id}]").into())?;
        }
        self.say(&Text::list(view.facts.iter().cloned()))
    }
}

fn offers(view: &View, action: Action) -> bool {
    view.actions.iter().any(|(offered, _)| *offered == action)
}
