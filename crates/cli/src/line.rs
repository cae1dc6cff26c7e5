//! Line mode, for pipes and screen readers: plain text out, one move a line in, and no pauses.

use std::io::{BufRead, Read, Write};

use teban_engine::{Catalog, Entry, Lang, Match, Next, Text, fold_typed, text};

use crate::context::{Context, program_name};
use crate::failure::Failure;
use crate::session::Session;
use crate::store::Store;
use crate::thinker::Thinker;
use crate::wording;

/// No move is this long; the rest of such a line is skipped.
const LONGEST_LINE: u64 = 4096;

/// The two ends of a conversation in lines.
pub(crate) struct Dialogue<R, W> {
    input: R,
    output: W,
    lang: Lang,
    store: Store,
}

/// What a line that was read leads to.
enum After {
    Show,
    AskAgain,
    Leave,
}

impl<R: BufRead, W: Write> Dialogue<R, W> {
    pub fn new(context: &Context, input: R, output: W) -> Self {
        Dialogue { input, output, lang: context.lang(), store: context.store.clone() }
    }

    /// Asks which game to play. Nothing if the input ends first.
    pub fn choose_game(&mut self, catalog: &Catalog) -> Result<Option<Entry>, Failure> {
        for (entry, number) in catalog.entries().iter().zip(1..) {
            let info = entry.info();
            let (name, summary) = (info.name.get(self.lang), info.summary.get(self.lang));
            writeln!(self.output, "{number}. [{}] {name}: {summary}", info.id)?;
        }
        while let Some(line) = self.ask(&text!("Which game?", "どのゲームにしますか？", "玩哪个游戏？"))?
        {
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
    pub fn play(&mut self, mut session: Session) -> Result<(), Failure> {
        let thinker = Thinker::new(&self.store, session.game().entry());
        let (name, standing) = (&session.game().entry().info().name, wording::standing(session.game()));
        self.say(&text!(
            "{name} ({standing}). Type help for the rules and commands.",
            "{name}（{standing}）。help でルールとコマンドを表示します。",
            "{name}（{standing}）。输入 help 查看规则和命令。";
            name, standing
        ))?;
        loop {
            let step = match (session.game().next(), session.game().request()) {
                (Next::Over, _) => {
                    self.show(session.game())?;
                    self.say(&session.game().status())?;
                    break;
                }
                (Next::Automatic, _) => session.step(Match::advance)?,
                (_, Some(request)) => {
                    let ticket = request.ticket;
                    let advice = thinker.ask(request, 1).wait()?;
                    session.step(|game| game.answer(ticket, &advice.best))?
                }
                _ if self.take_turn(&mut session, &thinker)? => continue,
                _ => break,
            };
            self.say(&step.summary())?;
        }
        self.say_farewell(&session)
    }

    /// Returns whether the person is still there.
    fn take_turn(&mut self, session: &mut Session, thinker: &Thinker) -> Result<bool, Failure> {
        self.show(session.game())?;
        while let Some(line) = self.ask(&session.game().status())? {
            match self.obey(&line, session, thinker)? {
                After::Show => return Ok(true),
                After::AskAgain => {}
                After::Leave => break,
            }
        }
        Ok(false)
    }

    fn obey(&mut self, line: &str, session: &mut Session, thinker: &Thinker) -> Result<After, Failure> {
        let (typed, game) = (fold_typed(line), session.game());
        // A game may have a move with the name of a command.
        let command = if game.position().label(&typed).is_some() { "move" } else { typed.as_str() };
        let reply = match (command, game.next()) {
            ("", _) => return Ok(After::AskAgain),
            ("quit" | "exit" | "q", _) => return Ok(After::Leave),
            ("board", _) => return Ok(After::Show),
            ("help" | "rules" | "?", _) => help(game),
            ("moves", _) => Text::list(game.position().move_ids().into_iter().map(Text::from)),
            ("history", _) => Text::build(|lang| {
                let steps = game.steps(0..game.ply(), game.viewer());
                steps.iter().map(|step| format!("{}. {}\n", step.number, step.summary().get(lang))).collect()
            }),
            ("undo", _) if !game.can_undo() => wording::nothing_to_undo(),
            ("redo", _) if !game.can_redo() => wording::nothing_to_redo(),
            ("undo" | "redo", _) => {
                session.change(if command == "undo" { Match::undo } else { Match::redo });
                return Ok(After::Show);
            }
            ("hint", _) => match session.change(Match::hint) {
                Some(request) => {
                    let advice = thinker.ask(request, wording::HINT_LINES).wait()?;
                    self.say(&wording::hint(session.game().position(), &advice))?;
                    let worths = wording::worths(&advice).into_iter().take(wording::HINT_LINES);
                    Text::list(worths.map(|(id, worth)| Text::build(|lang| format!("[{id}] {}", worth.get(lang)))))
                }
                None => wording::no_hint_now(),
            },
            ("resign", Next::Person(seat)) => {
                session.change(|game| game.resign(seat))?;
                return Ok(After::Show);
            }
            (_, Next::ChooseSeat) => {
                let seats = game.players().len();
                match (0..seats).find(|&seat| is_answer(&typed, seat + 1, &game.position().seat_name(seat))) {
                    Some(seat) => {
                        session.change(|game| game.choose_seat(seat))?;
                        return Ok(After::Show);
                    }
                    None => text!(
                        "Type the number of a seat, from 1 to {seats}.",
                        "手番を1から{seats}の番号で選んでください。",
                        "请输入1到{seats}的座位编号。"
                    ),
                }
            }
            _ => match session.step(|game| game.play(line)) {
                Ok(step) => return self.say(&step.summary()).map(|()| After::Show),
                Err(refusal) => refusal.message().clone(),
            },
        };
        self.say(&reply).map(|()| After::AskAgain)
    }

    fn show(&mut self, game: &Match) -> Result<(), Failure> {
        write!(self.output, "\n{}", wording::printable(&game.scene(game.viewer()).to_text(self.lang)))?;
        if game.next() == Next::ChooseSeat {
            for seat in 0..game.players().len() {
                writeln!(self.output, "  [{}] {}", seat + 1, game.position().seat_name(seat).get(self.lang))?;
            }
        }
        Ok(())
    }

    fn say_farewell(&mut self, session: &Session) -> Result<(), Failure> {
        let Some(path) = session.path().map(|path| path.display()) else { return Ok(()) };
        let program = program_name();
        self.say(&match session.game().next() {
            Next::Over => text!("The record is in {path}", "棋譜の保存先: {path}", "棋谱已保存到 {path}"),
            _ => text!(
                "Saved. To go on: {program} resume {path}",
                "保存しました。続きは: {program} resume {path}",
                "已保存。继续游戏：{program} resume {path}"
            ),
        })
    }

    fn say(&mut self, text: &Text) -> Result<(), Failure> {
        crate::print_notices(&self.store, self.lang);
        match wording::printable(text.get(self.lang)).trim_end() {
            "" => Ok(()),
            words => Ok(writeln!(self.output, "{words}")?),
        }
    }

    fn ask(&mut self, question: &Text) -> Result<Option<String>, Failure> {
        self.say(question)?;
        self.output.flush()?;
        let mut line = Vec::new();
        if self.input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 == LONGEST_LINE
            && !line.ends_with(b"\n")
        {
            self.input.skip_until(b'\n')?;
        }
        Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
    }
}

/// Whether what was typed is an item's number, or its name in any language, or that name's first word.
fn is_answer(typed: &str, number: usize, name: &Text) -> bool {
    let mut names = Lang::ALL.iter().map(|&lang| fold_typed(name.get(lang)));
    typed == number.to_string() || names.any(|name| name == typed || name.split(' ').next() == Some(typed))
}

fn help(game: &Match) -> Text {
    let rules = &game.entry().info().rules;
    text!(
        "{rules}\n\nType a move, or: moves, board, history, hint, undo, redo, resign, quit.",
        "{rules}\n\n手を入力してください。コマンド: moves（指せる手）、board（盤面）、history（棋譜）、hint（ヒント）、undo（待った）、redo（やり直し）、resign（投了）、quit（終了）",
        "{rules}\n\n请输入着法。命令：moves（可选着法）、board（局面）、history（棋谱）、hint（提示）、undo（撤销）、redo（重做）、resign（认输）、quit（退出）";
        rules
    )
}
