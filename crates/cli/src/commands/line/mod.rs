//! Line mode, for pipes and screen readers: plain text out, one move a line in, and no pauses.

mod exercise;
mod input;
mod room;
mod words;

use std::io::{self, IsTerminal, Write};

use teban_engine::session::{Command, Hint, NoteKind, View, Waiting};
use teban_engine::{Catalog, Entry, Lang, Next, Text, fold_typed, tr};

use self::input::{Heard, Lines};
use self::words::{Wish, is_answer};
use crate::sitting::{Local, News, Sitting};
use crate::store::Store;
use crate::store::context::{Context, program_name};
use crate::store::failure::Failure;
use crate::store::notices::print_notices;
use crate::ui::wording;

/// A conversation in lines, on standard input and output.
pub(crate) struct Dialogue {
    lines: Lines,
    lang: Lang,
    store: Store,
    /// The notes that have been said.
    noted: Vec<NoteKind>,
}

/// What a line that was read leads to.
#[derive(PartialEq, Eq)]
enum After {
    Show,
    AskAgain,
    /// In a room: there is nothing to say until something happens.
    Wait,
    Leave,
}

impl Dialogue {
    pub fn new(context: &Context) -> Dialogue {
        Dialogue { lines: Lines::new(), lang: context.lang(), store: context.store.clone(), noted: Vec::new() }
    }

    /// Asks which game to play. Nothing if the input ends first.
    pub fn choose_game(&mut self, catalog: &Catalog) -> Result<Option<Entry>, Failure> {
        for (entry, number) in catalog.entries().iter().zip(1..) {
            let info = entry.info();
            let (name, summary) = (info.name.get(self.lang), info.summary.get(self.lang));
            writeln!(io::stdout(), "{number}. [{}] {name}: {summary}", info.id)?;
        }
        loop {
            self.say(&tr!("Which game?"))?;
            let Heard::Line(line) = self.lines.next(None)? else { break };
            let typed = fold_typed(&line);
            let mut numbered = catalog.entries().iter().zip(1..);
            let named = numbered.find(|(entry, number)| is_answer(&typed, *number, &entry.info().name));
            match named.map_or_else(|| catalog.get(&typed), |(entry, _)| Ok(entry)) {
                Ok(entry) => return Ok(Some(entry.clone())),
                Err(_) if typed == "quit" => break,
                Err(refusal) => self.say(refusal.message())?,
            }
        }
        Ok(None)
    }

    /// Plays until the game or the input ends.
    pub fn play(&mut self, sitting: &mut dyn Sitting) -> Result<(), Failure> {
        sitting.command(Command::SetBeat { ms: 0 })?;
        sitting.command(Command::Resume)?;
        self.greet(sitting)?;
        if let Some(remote) = sitting.remote() {
            return self.play_in_room(remote);
        }
        let mut after = After::Show;
        while after != After::Leave {
            let view = self.catch_up(sitting)?;
            if after == After::Show || view.waiting == Waiting::Over {
                self.show(&view)?;
            }
            self.prompt(&view)?;
            after = if view.waiting == Waiting::Over { After::Leave } else { self.take_line(sitting, &view)? };
        }
        sitting.command(Command::Close)?;
        sitting.local().map_or(Ok(()), |local| self.say_farewell(local))
    }

    fn greet(&mut self, sitting: &mut dyn Sitting) -> Result<(), Failure> {
        let view = sitting.view();
        let yours = |seat: usize| tr!("you play {side}"; side = &view.seats[seat].name);
        let standing = match sitting.local() {
            Some(local) => wording::standing(local.game()),
            None => view.you.map_or_else(|| tr!("watching"), yours),
        };
        let name = wording::game_name(sitting.entry(), &view);
        self.say(&tr!("{name} ({standing}). Type help for the rules and commands."; name, standing))
    }

    /// Tells all that happens until a person is wanted, and returns the view then.
    fn catch_up(&mut self, sitting: &mut dyn Sitting) -> Result<View, Failure> {
        loop {
            let has_news = self.tell(sitting.tick())?;
            if has_news || sitting.local().is_some_and(Local::wait_for_thought) {
                continue;
            }
            let view = sitting.view();
            match (&view.fault, view.is_running()) {
                (Some(fault), true) => return Err(fault.clone().into()),
                (None, true) if view.paused => sitting.command(Command::Resume)?,
                (None, true) => sitting.command(Command::Skip)?,
                (_, false) if view.pass_to.is_some() => self.hand_over(sitting, &view)?,
                (_, false) => return Ok(view),
            }
        }
    }

    /// Waits until the next person has the screen. A script has no screen to pass.
    fn hand_over(&mut self, sitting: &mut dyn Sitting, view: &View) -> Result<(), Failure> {
        /// Enough to take the last person's secrets off a tall terminal.
        const BLANK_LINES: usize = 80;
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            write!(io::stdout(), "{}", "\n".repeat(BLANK_LINES))?;
            self.say(&tr!("{status}, and press Enter."; status = &view.status))?;
            self.lines.next(None)?;
        }
        Ok(sitting.command(Command::Reveal)?)
    }

    /// Returns whether there was anything to tell.
    fn tell(&mut self, news: Vec<News>) -> Result<bool, Failure> {
        for news in &news {
            match news {
                News::Step(step) => self.say(&step.summary())?,
                News::Remark(text) => self.say(text)?,
                News::YourTurn => {}
            }
        }
        Ok(!news.is_empty())
    }

    fn take_line(&mut self, sitting: &mut dyn Sitting, view: &View) -> Result<After, Failure> {
        let line = loop {
            match self.lines.next(sitting.wake_in())? {
                Heard::Line(line) => break line,
                Heard::End => return Ok(After::Leave),
                Heard::Nothing if self.tell(sitting.tick())? => return Ok(After::Show),
                Heard::Nothing => {}
            }
        };
        self.take(&line, sitting, view)
    }

    fn take(&mut self, line: &str, sitting: &mut dyn Sitting, view: &View) -> Result<After, Failure> {
        let reply = match words::read(line, view) {
            Wish::Nothing => return Ok(After::AskAgain),
            Wish::Leave => return Ok(After::Leave),
            Wish::Board => return Ok(After::Show),
            Wish::Help => {
                let rules = sitting.entry().map(|entry| entry.info().rules.clone()).unwrap_or_default();
                words::help(&rules, sitting.remote().is_some())
            }
            Wish::Moves => Text::list(view.moves.iter().cloned().map(Text::from)),
            Wish::History => {
                let steps = sitting.steps(0..view.ply);
                Text::build(|lang| steps.iter().map(|step| wording::listed_step(step, lang) + "\n").collect())
            }
            Wish::Refused(why) => why,
            Wish::Send(command) => match sitting.command(command.clone()) {
                Err(refusal) => refusal.message().clone(),
                Ok(()) if command == Command::Hint => {
                    let view = self.catch_up(sitting)?;
                    view.hint.as_ref().map(hint_in_lines).or(view.fault).unwrap_or_default()
                }
                Ok(()) if matches!(command, Command::Offer { .. } | Command::Decline { .. }) => Text::default(),
                Ok(()) => return Ok(After::Show),
            },
        };
        self.say(&reply).map(|()| After::AskAgain)
    }

    fn show(&mut self, view: &View) -> Result<(), Failure> {
        write!(io::stdout(), "\n{}", wording::printable(&view.scene.to_text(self.lang)))?;
        if view.waiting == Waiting::Seat {
            for (seat, number) in view.seats.iter().zip(1..) {
                writeln!(io::stdout(), "  [{number}] {}", wording::printable(seat.name.get(self.lang)))?;
            }
        }
        Ok(())
    }

    /// Says what is new about the game's standing, and what it waits for.
    fn prompt(&mut self, view: &View) -> Result<(), Failure> {
        for note in view.notes.iter().filter(|note| !self.noted.contains(&note.kind)) {
            self.say(&note.text)?;
        }
        self.noted = view.notes.iter().map(|note| note.kind).collect();
        if let Some(clocks) = wording::clocks(view, view.now) {
            self.say(&tr!("Clocks: {clocks}"; clocks))?;
        }
        if let (Some(offer), Some(&seat)) = (&view.offer, view.can.answer_offer.first()) {
            self.say(
                &tr!("{question} Type accept or decline."; question = wording::offer_question(view, offer, seat)),
            )?;
        }
        self.say(&view.status)
    }

    fn say_farewell(&self, local: &Local) -> Result<(), Failure> {
        if let Some(path) = local.slot().stale_path() {
            let (program, link) = (program_name(), local.game().record().to_link());
            let cause =
                tr!("the latest moves could not be saved. To go on from here: {program} resume {link}", program, link);
            return Err(Failure::in_file(path, cause));
        }
        let Some(file) = local.path() else { return Ok(()) };
        let (program, path) = (program_name(), file.display());
        self.say(&match local.game().next() {
            Next::Over => wording::record_is_in(file),
            _ => tr!("Saved. To go on: {program} resume {path}", program, path),
        })
    }

    fn say(&self, text: &Text) -> Result<(), Failure> {
        print_notices(&self.store, self.lang);
        match wording::printable(text.get(self.lang)).trim_end() {
            "" => Ok(()),
            words => Ok(writeln!(io::stdout(), "{words}")?),
        }
    }
}

/// The advice, and under it the worth of each move that was weighed.
fn hint_in_lines(hint: &Hint) -> Text {
    let worths = hint.lines.iter().map(|line| Text::build(|lang| format!("[{}] {}", line.id, line.worth.get(lang))));
    let worths = Text::list(worths);
    Text::build(|lang| format!("{}\n{}", hint.text.get(lang).trim_end(), worths.get(lang)))
}
