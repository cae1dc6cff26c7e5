//! What each key and click does during a game.

use teban_engine::extras::Extra;
use teban_engine::{Match, Next, Player, Text, text};

use super::{Message, Play, pages};
use crate::context::Context;
use crate::screens::setup::candidates;
use crate::screens::{Choice, Menu};
use crate::session::{Session, hand_over, new_match};
use crate::study::Board;
use crate::table::Pick;
use crate::ui::{Flow, Input, Key};
use crate::{extras, hooks, wording};

const LONGEST_MOVE: usize = 60;

/// An answer to a question that the screen asks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Nothing,
    Key(char),
    Resign(usize),
    Rematch,
    AskWho(usize),
    Seat(usize, Player),
}

impl Play {
    pub(super) fn obey(&mut self, input: Input, context: &mut Context) -> Flow {
        if let Some(question) = &self.question {
            // A command's own key answers too, as do y and n to a question of yes or no.
            let keyed = question.answers().find(|command| match (command, input) {
                (Command::Key(key), _) => input == Input::Key(Key::Char(*key)),
                (Command::Nothing, Input::Key(Key::Char('n'))) => true,
                (Command::Resign(_) | Command::Rematch, Input::Key(Key::Char('y'))) => true,
                _ => false,
            });
            if let Some(command) = keyed.cloned() {
                self.question = None;
                return self.carry_out(command, context);
            }
            return Choice::answer(&mut self.question, input)
                .map_or(Flow::Stay, |command| self.carry_out(command, context));
        }
        if self.typed.is_some() {
            self.type_move(input, context);
            return Flow::Stay;
        }
        if self.is_busy() {
            if matches!(input, Input::Key(Key::Enter | Key::Char(' ')) | Input::Click(_)) {
                self.held = false;
                self.skip(context);
            }
        } else if let Some(pick) = self.table.input(input) {
            match pick {
                Pick::Move(id) => self.take_step(context, |game| game.play(&id)),
                Pick::Extra(seat) => self.change(context, |game| game.choose_seat(seat)),
                Pick::Refused(why) => self.refuse(why, context),
                Pick::Handled if matches!(input, Input::Hover(_)) => {}
                Pick::Handled => drop(self.message.take_if(|message| matches!(message, Message::Refusal(_)))),
            }
            return Flow::Stay;
        }
        match input {
            Input::Key(Key::Esc) if self.alone => Flow::Replace(Box::new(Menu::new(context))),
            Input::Key(Key::Esc) => Flow::Close,
            Input::Key(Key::F(1)) => self.press('?', context),
            Input::Key(Key::Char(key)) => self.press(key.to_ascii_lowercase(), context),
            _ => Flow::Stay,
        }
    }

    fn press(&mut self, key: char, context: &mut Context) -> Flow {
        let game = self.session.game();
        match key {
            'q' => return Flow::Quit,
            '?' => return pages::help(game.entry(), context.lang()),
            'm' => return pages::moves(game, self.steps.last().map_or(0, |step| step.number), context.lang()),
            'i' if self.table.has_stacks() => return pages::stacks(self.table.scene(), context.lang()),
            'v' if game.next() == Next::Over => {
                let board = Board::new(context, game.clone()).reviewing();
                let file = self.session.path().map(Into::into);
                return Flow::Open(Box::new(
                    file.into_iter().fold(board, |board, path| board.of_file(context, path, true)),
                ));
            }
            't' => {
                if game.entry().offers(Extra::Table) && game.outcome().is_none() {
                    self.session.change(Match::mark_assisted);
                }
                let game = self.session.game();
                return extras::open(context, game.entry(), Some(game));
            }
            'u' if !game.can_undo() => self.refuse(wording::nothing_to_undo(), context),
            'r' if !game.can_redo() => self.refuse(wording::nothing_to_redo(), context),
            'u' | 'r' => {
                // A game that is only watched would run straight on again.
                self.held = !game.players().contains(&Player::Human);
                self.session.change(if key == 'u' { Match::undo } else { Match::redo });
                self.refresh();
            }
            'h' if self.is_busy() || !matches!(game.next(), Next::Person(_)) => {
                self.refuse(wording::no_hint_now(), context)
            }
            'h' => {
                (self.advice, self.message) = (None, None);
                self.thought =
                    self.session.change(Match::hint).map(|request| self.thinker.ask(request, wording::HINT_LINES));
            }
            '/' | ':' if matches!(game.next(), Next::Person(_)) && !self.is_busy() => self.typed = Some(String::new()),
            'p' => self.held = !self.held && self.is_busy(),
            '+' | '=' | '-' => {
                context.change_speed(key != '-');
                let speed = context.settings.speed();
                self.message = Some(Message::Remark(text!("Speed: {speed}", "速さ: {speed}", "速度：{speed}"; speed)));
            }
            'n' if game.next() == Next::Over => return self.carry_out(Command::Rematch, context),
            'n' => self.confirm(
                text!(
                    "Start again? This game stays saved.",
                    "最初からにしますか？ この対局は保存されます。",
                    "重新开始？本局会保留。"
                ),
                Command::Rematch,
            ),
            'x' => match (game.next(), game.only_person()) {
                (Next::Over | Next::ChooseSeat, _) => {}
                (_, Some(seat)) | (Next::Person(seat), _) => {
                    self.confirm(text!("Resign?", "投了しますか？", "要认输吗？"), Command::Resign(seat))
                }
                _ => {}
            },
            's' if game.players().len() == 1 => return self.carry_out(Command::AskWho(0), context),
            's' => {
                let seat = |seat: usize| {
                    let (name, who) = (game.position().seat_name(seat), game.player_name(seat));
                    (text!("{name}: {who}", "{name}: {who}", "{name}：{who}"; name, who), Command::AskWho(seat))
                };
                self.question = Some(Choice::new(
                    text!("Which seat?", "どの席ですか？", "哪个座位？"),
                    (0..game.players().len()).map(seat).collect(),
                ));
            }
            'o' => {
                let applies = |(key, _): &(char, Text)| match key {
                    'i' => self.table.has_stacks(),
                    't' => extras::screen_of(game.entry()).is_some(),
                    'v' => game.next() == Next::Over,
                    'h' | '/' | 'p' | 'x' => game.next() != Next::Over,
                    _ => true,
                };
                let answers = pages::commands().into_iter().filter(applies).map(|(key, what)| {
                    (text!("{key}  {what}", "{key}  {what}", "{key}  {what}"; what), Command::Key(key))
                });
                self.question = Some(Choice::new(text!("Commands", "コマンド", "命令"), answers.collect()));
            }
            _ => {}
        }
        Flow::Stay
    }

    fn confirm(&mut self, question: Text, command: Command) {
        let answers = vec![(text!("No", "いいえ", "否"), Command::Nothing), (text!("Yes", "はい", "是"), command)];
        self.question = Some(Choice::new(question, answers));
    }

    fn carry_out(&mut self, command: Command, context: &mut Context) -> Flow {
        let game = self.session.game();
        match command {
            Command::Nothing => {}
            Command::Key(key) => return self.press(key, context),
            Command::Resign(seat) => self.change(context, |game| game.resign(seat)),
            Command::Seat(seat, player) => self.change(context, |game| hand_over(game, seat, player)),
            Command::AskWho(seat) => {
                let players = candidates(game.entry());
                let current = players.iter().position(|player| *player == game.players()[seat]).unwrap_or(0);
                let answers = players
                    .into_iter()
                    .map(|player| (wording::player(game.entry(), &player), Command::Seat(seat, player)));
                self.question =
                    Some(Choice::new(game.position().seat_name(seat), answers.collect()).starting_at(current));
            }
            Command::Rematch => match new_match(game.entry(), hooks::rematch(&context.store, game), None, true) {
                Ok(game) => {
                    *self = Play { alone: self.alone, ..Play::new(context, Session::new(&context.store, game)) }
                }
                Err(refusal) => self.refuse(refusal.message().clone(), context),
            },
        }
        Flow::Stay
    }

    fn change(&mut self, context: &mut Context, change: impl FnOnce(&mut Match) -> Result<(), teban_engine::Error>) {
        match self.session.change(change) {
            Ok(()) => {
                self.refresh();
                self.held = false;
                self.pause = std::time::Duration::from_millis(context.settings.beat_ms.into());
            }
            Err(refusal) => self.refuse(refusal.message().clone(), context),
        }
    }

    fn type_move(&mut self, input: Input, context: &mut Context) {
        match (input, &mut self.typed) {
            (Input::Key(Key::Char(character)), Some(typed)) if typed.len() < LONGEST_MOVE => typed.push(character),
            (Input::Key(Key::Backspace), Some(typed)) if !typed.is_empty() => drop(typed.pop()),
            (Input::Key(Key::Esc | Key::Backspace) | Input::Click(_), _) => self.typed = None,
            (Input::Key(Key::Enter), _) => {
                if let Some(typed) = self.typed.take().filter(|typed| !typed.trim().is_empty()) {
                    self.take_step(context, |game| game.play(&typed));
                }
            }
            _ => {}
        }
    }
}
