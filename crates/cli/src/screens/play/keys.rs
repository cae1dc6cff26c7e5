//! What each key and click does during a game.

use teban_engine::extras::Extra;
use teban_engine::session::room::Action;
use teban_engine::session::{Command, OfferKind, Waiting};
use teban_engine::{Text, tr};

use super::{Message, Play, pages};
use crate::scene::Pick;
use crate::screens::setup::candidates;
use crate::screens::study::Board;
use crate::screens::{Choice, Flow, Menu, extras};
use crate::store::context::Context;
use crate::ui::{Input, Key, wording};

const LONGEST_MOVE: usize = 60;

/// An answer to a question that the screen asks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    No,
    Key(char),
    Send(Command),
    Act(Action),
    Rematch,
    AskWho(usize),
}

impl Play {
    pub(super) fn handle(&mut self, input: Input, context: &mut Context) -> Flow {
        if self.question.is_some() {
            return self.answer_to(input).map_or(Flow::Stay, |answer| self.carry_out(answer, context));
        }
        if self.typed.is_some() {
            self.type_move(input, context);
            return Flow::Stay;
        }
        if self.view.is_running() {
            if matches!(input, Input::Key(Key::Enter | Key::Char(' ')) | Input::Click(_)) {
                self.send(Command::Skip, context);
            }
        } else if let Some(pick) = self.table.input(input) {
            match pick {
                Pick::Move(id) => self.send(Command::Play { input: id }, context),
                Pick::Extra(_) if self.view.pass_to.is_some() => self.send(Command::Reveal, context),
                Pick::Extra(seat) => self.send(Command::ChooseSeat { seat }, context),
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

    /// A command's own key answers a question too, as do y and n to one of yes or no.
    fn answer_to(&mut self, input: Input) -> Option<Answer> {
        let answers: Vec<&Answer> = self.question.as_ref()?.answers().collect();
        let keyed = match (input, answers.as_slice()) {
            (Input::Key(Key::Char('y')), [Answer::No, yes]) => Some((*yes).clone()),
            (Input::Key(Key::Char('n')), [Answer::No, ..]) => Some(Answer::No),
            (Input::Key(Key::Char(key)), _) => Some(Answer::Key(key)).filter(|answer| answers.contains(&answer)),
            _ => None,
        };
        if keyed.is_some() {
            self.question = None;
        }
        keyed.or_else(|| Choice::answer(&mut self.question, input))
    }

    fn press(&mut self, key: char, context: &mut Context) -> Flow {
        if let Some(flow) = self.press_in_room(key, context) {
            return flow;
        }
        match key {
            'q' => return Flow::Quit,
            '?' => return self.sitting.entry().map_or(Flow::Stay, |entry| pages::help(entry, context.lang())),
            'm' => return pages::moves(&*self.sitting, self.view.ply, context.lang()),
            'i' if self.table.has_stacks() => return pages::stacks(self.table.scene(), context.lang()),
            'v' if self.is_over() => return self.review(context),
            't' => return self.open_extra(context),
            'u' => self.send(Command::Undo, context),
            'r' => self.send(Command::Redo, context),
            'h' => self.send(Command::Hint, context),
            '/' | ':' if self.view.can.play => self.typed = Some(String::new()),
            'p' => self.send(if self.view.paused { Command::Resume } else { Command::Pause }, context),
            '+' | '=' | '-' => self.change_speed(key != '-', context),
            'n' if self.room.is_some() => {}
            'n' if self.is_over() => return self.carry_out(Answer::Rematch, context),
            'n' => {
                let question = tr!("Start again? This game stays saved.");
                self.confirm(question, Answer::Rematch);
            }
            'x' => self.ask_to_resign(context),
            'd' if !self.view.can.offer_draw.is_empty() || !self.view.can.answer_offer.is_empty() => {
                self.ask_about_draw()
            }
            's' if self.view.can.hand_over => return self.ask_which_seat(context),
            'o' => self.list_commands(),
            // The rest of `b2` or `j10` and its Enter must not be taken for keys of their own.
            'a'..='z' | '0'..='9' if self.view.can.play => self.typed = Some(key.into()),
            _ => {}
        }
        Flow::Stay
    }

    fn review(&mut self, context: &Context) -> Flow {
        let Some(local) = self.sitting.local() else { return Flow::Stay };
        let mut board = Board::new(context, local.game().clone()).reviewing();
        if let Some(path) = local.path() {
            board = board.of_file(context, path.into(), true);
        }
        Flow::Open(Box::new(board))
    }

    fn open_extra(&mut self, context: &mut Context) -> Flow {
        if self.sitting.entry().is_some_and(|entry| entry.offers(Extra::Table)) {
            self.send(Command::Consult, context);
        }
        match self.sitting.local() {
            Some(local) => extras::open(context, local.game().entry(), Some(local.game())),
            None => Flow::Stay,
        }
    }

    fn change_speed(&mut self, faster: bool, context: &mut Context) {
        context.change_speed(faster);
        self.send(Command::SetBeat { ms: context.settings.beat_ms }, context);
        let speed = context.settings.speed();
        self.message = Some(Message::Remark(tr!("Speed: {speed}"; speed)));
    }

    fn ask_to_resign(&mut self, context: &mut Context) {
        let resign = |seat| Answer::Send(Command::Resign { seat });
        let name = |seat: usize| &self.view.seats[seat].name;
        match self.view.can.resign[..] {
            // The session says why not.
            [] => self.send(Command::Resign { seat: self.view.you.unwrap_or(0) }, context),
            [seat] if self.view.seats.len() == 1 => self.confirm(tr!("Resign?"), resign(seat)),
            [seat] => {
                let question = tr!("Resign for {who}?"; who = name(seat));
                self.confirm(question, resign(seat));
            }
            _ => {
                let seats = self.view.can.resign.iter().map(|&seat| (name(seat).clone(), resign(seat)));
                self.ask_who(tr!("Who resigns?"), seats.collect());
            }
        }
    }

    fn ask_about_draw(&mut self) {
        let can = &self.view.can;
        let name = |seat: usize| &self.view.seats[seat].name;
        if let (Some(offer), Some(&seat)) = (&self.view.offer, can.answer_offer.first()) {
            let answers = vec![
                (tr!("Decline"), Answer::Send(Command::Decline { seat })),
                (tr!("Accept"), Answer::Send(Command::Offer { seat, kind: offer.kind })),
            ];
            self.question = Some(Choice::new(wording::offer_question(&self.view, offer, seat), answers));
            return;
        }
        let offer = |seat| Answer::Send(Command::Offer { seat, kind: OfferKind::Draw });
        match can.offer_draw[..] {
            [] => {}
            [seat] => self.confirm(tr!("Offer a draw?"), offer(seat)),
            _ => {
                let seats = can.offer_draw.iter().map(|&seat| (name(seat).clone(), offer(seat)));
                self.ask_who(tr!("Who offers a draw?"), seats.collect());
            }
        }
    }

    fn ask_which_seat(&mut self, context: &mut Context) -> Flow {
        if self.view.seats.len() == 1 {
            return self.carry_out(Answer::AskWho(0), context);
        }
        let seats = self.view.seats.iter().enumerate().map(|(at, seat)| {
            let (name, who) = (&seat.name, &seat.player_name);
            (tr!("{name}: {who}"; name, who), Answer::AskWho(at))
        });
        self.question = Some(Choice::new(tr!("Which seat?"), seats.collect()));
        Flow::Stay
    }

    fn list_commands(&mut self) {
        let can = &self.view.can;
        let applies = |(key, _): &(char, Text)| match key {
            'i' => self.table.has_stacks(),
            't' => self.sitting.entry().and_then(extras::screen_of).is_some() && can.hand_over,
            'v' => self.is_over() && can.hand_over,
            'x' => !can.resign.is_empty(),
            'd' => !can.offer_draw.is_empty() || !can.answer_offer.is_empty(),
            's' | 'r' | 'u' | 'n' => can.hand_over,
            'h' | 'p' => !self.is_over() && can.hand_over,
            '/' => !self.is_over(),
            _ => true,
        };
        let answers = pages::commands()
            .into_iter()
            .filter(applies)
            .chain(self.room_keys())
            .map(|(key, what)| (Text::build(|lang| format!("{key}  {}", what.get(lang))), Answer::Key(key)));
        self.question = Some(Choice::new(tr!("Commands"), answers.collect()));
    }

    fn confirm(&mut self, question: Text, yes: Answer) {
        let answers = vec![(tr!("No"), Answer::No), (tr!("Yes"), yes)];
        self.question = Some(Choice::new(question, answers));
    }

    fn ask_who(&mut self, question: Text, mut seats: Vec<(Text, Answer)>) {
        seats.insert(0, (tr!("Nobody"), Answer::No));
        self.question = Some(Choice::new(question, seats));
    }

    fn carry_out(&mut self, answer: Answer, context: &mut Context) -> Flow {
        match answer {
            Answer::No => {}
            Answer::Key(key) => return self.press(key, context),
            Answer::Send(command) => self.send(command, context),
            Answer::Act(action) => self.act(action, context),
            Answer::AskWho(seat) => {
                let Some(entry) = self.sitting.entry() else { return Flow::Stay };
                let held = &self.view.seats[seat];
                let players = candidates(entry);
                let current = players.iter().position(|player| *player == held.player).unwrap_or(0);
                let answers = players
                    .into_iter()
                    .map(|player| (wording::player(entry, &player), Answer::Send(Command::HandOver { seat, player })));
                self.question = Some(Choice::new(held.name.clone(), answers.collect()).starting_at(current));
            }
            Answer::Rematch => match self.sitting.local().map(|local| local.rematch(context)) {
                Some(Ok(local)) => *self = Play { alone: self.alone, ..Play::new(context, local) },
                Some(Err(refusal)) => self.refuse(refusal.message().clone(), context),
                None => {}
            },
        }
        Flow::Stay
    }

    fn type_move(&mut self, input: Input, context: &mut Context) {
        match (input, &mut self.typed) {
            (Input::Key(Key::Char(character)), Some(typed)) if typed.len() < LONGEST_MOVE => typed.push(character),
            (Input::Key(Key::Backspace), Some(typed)) if !typed.is_empty() => drop(typed.pop()),
            (Input::Key(Key::Esc | Key::Backspace) | Input::Click(_), _) => self.typed = None,
            (Input::Key(Key::Enter), _) => {
                if let Some(typed) = self.typed.take().filter(|typed| !typed.trim().is_empty()) {
                    self.send(Command::Play { input: typed }, context);
                }
            }
            _ => {}
        }
    }

    pub(super) fn is_over(&self) -> bool {
        self.view.waiting == Waiting::Over
    }
}
