//! Choosing the players and the options of a game.

use teban_engine::record::TimeControl;
use teban_engine::session::NewGame;
use teban_engine::{Entry, Error, Match, OptionKind, OptionSpec, Player, Text, Value, tr};

use super::{Play, play};
use crate::screens::{Flow, Screen};
use crate::sitting::room::{Entrance, Remote, Server};
use crate::sitting::{Local, new_match};
use crate::store::context::Context;
use crate::store::fresh_seed;
use crate::ui::palette::{BAD, FAINT};
use crate::ui::{Canvas, Input, Key, List, Row, Use, chrome, wording};

const LONGEST_VALUE: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Field {
    Start,
    Seat(usize),
    Clock,
    Side,
    Public,
    Option(usize),
    Advanced,
    Preset(usize),
    Reset,
}

/// What a game in a room needs besides.
struct RoomChoices {
    server: Server,
    /// The maker's seat; with none, it is drawn.
    side: Option<usize>,
    public: bool,
}

pub(super) struct SetupForm {
    room: Option<RoomChoices>,
    entry: Entry,
    setup: NewGame,
    /// The match that the choices make, or why they make none.
    trial: Result<Match, Error>,
    list: List,
    advanced: bool,
    /// What is being typed as the selected option's value.
    typed: Option<String>,
    refusal: Option<Text>,
}

/// The item after or before `current`, going round.
pub(super) fn neighbour<'a, T: PartialEq>(items: &'a [T], current: &T, forwards: bool) -> &'a T {
    let at = items.iter().position(|item| item == current).unwrap_or(0);
    &items[(at + if forwards { 1 } else { items.len() - 1 }) % items.len()]
}

/// Everyone who can take a seat.
pub(super) fn candidates(entry: &Entry) -> Vec<Player> {
    [Player::Human].into_iter().chain(entry.opponents().map(|opponent| opponent.id.into())).collect()
}

impl SetupForm {
    pub fn new(context: &Context, entry: &Entry) -> SetupForm {
        let remembered = context.settings.setups.get(entry.info().id);
        let start = |setup: &NewGame| new_match(&context.store, entry, setup, None, true);
        let setup =
            remembered.map(|setup| setup.lasting(entry)).filter(|setup| start(setup).is_ok()).unwrap_or_default();
        let advanced = entry.info().options.iter().any(|spec| spec.advanced && setup.options.get(spec.key).is_some());
        let trial = start(&setup);
        let mut form = SetupForm {
            room: None,
            entry: entry.clone(),
            setup,
            trial,
            list: List::default(),
            advanced,
            typed: None,
            refusal: None,
        };
        form.check(context);
        form
    }

    /// For a game between people in a new room.
    pub fn for_room(context: &Context, entry: &Entry, server: Server) -> SetupForm {
        let mut form = SetupForm::new(context, entry);
        form.room = Some(RoomChoices { server, side: None, public: false });
        form.setup.players.fill(Player::Human);
        form.check(context);
        form
    }

    /// The seats that a room's maker can take.
    fn people(&self) -> Vec<usize> {
        (0..self.setup.players.len()).filter(|&seat| self.setup.players[seat] == Player::Human).collect()
    }

    fn seat_name(&self, seat: usize) -> Text {
        let number = seat + 1;
        match &self.trial {
            Ok(game) if !self.entry.info().seats_after_setup || game.only_person().is_none() || self.room.is_some() => {
                game.position().seat_name(seat)
            }
            _ => tr!("Player {number}", number),
        }
    }

    /// Tries the choices out. Options may change how many seats there are.
    fn check(&mut self, context: &Context) {
        if let Ok(usual) = Match::builder(&self.entry).options(self.setup.options.clone()).build() {
            let chosen = &mut self.setup.players;
            chosen.truncate(usual.players().len());
            if self.room.is_some() {
                chosen.resize(usual.players().len(), Player::Human);
            }
            chosen.extend_from_slice(&usual.players()[chosen.len()..]);
            self.setup.clock.take_if(|_| chosen.len() < 2);
        }
        let people = self.people();
        if let Some(room) = &mut self.room {
            room.side.take_if(|side| !people.contains(side));
        }
        self.trial = new_match(&context.store, &self.entry, &self.setup, None, true);
    }

    /// An option's value as the game would start with it, which for medals may be the purse's.
    fn value_of(&self, spec: &OptionSpec) -> Option<&Value> {
        self.setup.options.get(spec.key).or_else(|| self.trial.as_ref().ok()?.options().get(spec.key))
    }

    fn fields(&self) -> Vec<Field> {
        let info = self.entry.info();
        let options = |advanced: bool| {
            (0..info.options.len()).filter(move |&at| info.options[at].advanced == advanced).map(Field::Option)
        };
        let mut fields = vec![Field::Start];
        fields.extend((0..self.setup.players.len()).map(Field::Seat));
        fields.extend(options(false));
        fields.extend((self.setup.players.len() > 1).then_some(Field::Clock));
        fields.extend(self.room.iter().flat_map(|_| [Field::Side, Field::Public]));
        if self.advanced {
            fields.extend(options(true));
        } else {
            fields.extend(options(true).next().map(|_| Field::Advanced));
        }
        fields.extend((0..info.presets.len()).map(Field::Preset).chain([Field::Reset]));
        fields
    }

    fn row(&self, field: Field, is_selected: bool, canvas: &Canvas) -> Row {
        let info = self.entry.info();
        let named = |text: Text| Row::new(canvas.words(&text));
        let shown = |value: &Text| match self.typed.as_ref().filter(|_| is_selected) {
            Some(typed) => format!("{}_", &typed[typed.char_indices().rev().nth(22).map_or(0, |(at, _)| at)..]),
            None => canvas.words(value),
        };
        match field {
            Field::Clock => {
                let clock = self.setup.clock.map_or_else(|| tr!("None"), |clock| clock.to_string().into());
                named(tr!("Clock")).value(shown(&clock))
            }
            Field::Side => {
                let side = self.room.as_ref().and_then(|room| room.side);
                let side = side.map_or_else(|| tr!("Random"), |seat| self.seat_name(seat));
                named(tr!("You play")).value(shown(&side))
            }
            Field::Public => {
                let public = wording::on_or_off(self.room.as_ref().is_some_and(|room| room.public));
                named(tr!("List in the lobby")).value(shown(&public))
            }
            Field::Start => named(tr!("Start")),
            Field::Seat(seat) => named(self.seat_name(seat))
                .value(canvas.words(&wording::player(&self.entry, &self.setup.players[seat])))
                .starts_group(seat == 0),
            Field::Option(at) => {
                let spec = &info.options[at];
                let value = shown(&wording::option_value(spec, self.value_of(spec)));
                named(spec.label.clone()).value(value).starts_group(at == 0)
            }
            Field::Advanced => named(tr!("More options...")),
            Field::Preset(at) => named(tr!("Preset: {name}"; name = &info.presets[at].label)).starts_group(at == 0),
            Field::Reset => named(tr!("Back to the defaults")).starts_group(info.presets.is_empty()),
        }
    }

    fn remark(&self, field: Field) -> Text {
        let info = self.entry.info();
        match field {
            Field::Seat(_) if self.room.is_none() => tr!("Seat two people to share the keyboard, or none to watch."),
            Field::Clock => {
                tr!("Minutes for each player, and seconds gained a move. Pick one, or type your own, such as 2.5+1.")
            }
            Field::Option(at) if is_typed(&info.options[at]) => {
                let kind = info.options[at].kind.describe();
                tr!("Type {kind}. Delete restores the default."; kind)
            }
            Field::Preset(at) => info.presets[at].options.to_string().into(),
            _ => info.summary.clone(),
        }
    }

    fn set(&mut self, spec: &OptionSpec, value: Option<Value>) {
        let mut options = self.setup.options.clone();
        match value {
            Some(value) => options.set(spec.key, value),
            None => drop(options.remove(spec.key)),
        }
        match self.entry.info().resolve(&options) {
            Ok(resolved) => {
                if let Some(value) = options.get(spec.key).and(resolved.get(spec.key)) {
                    options.set(spec.key, value.clone());
                }
                self.setup.options = options;
            }
            Err(refusal) => self.refusal = Some(refusal.message().clone()),
        }
    }

    fn adjust(&mut self, spec: &OptionSpec, forwards: bool) {
        let current = self.value_of(spec).or(spec.default.as_ref()).cloned();
        let unset = spec.default.is_none().then_some(None);
        let next = match &spec.kind {
            OptionKind::Int { min, max, .. } => match current.and_then(|value| value.int::<i64>()) {
                Some(number) if number == *min && !forwards && unset.is_some() => None,
                Some(number) => Some(number.saturating_add(if forwards { 1 } else { -1 }).clamp(*min, *max).into()),
                None => forwards.then(|| (*min).into()),
            },
            OptionKind::Choice { choices, .. } => {
                let values: Vec<_> =
                    unset.into_iter().chain(choices.iter().map(|(value, _)| Some(value.clone()))).collect();
                neighbour(&values, &current, forwards).clone()
            }
            OptionKind::Flag => Some((current != Some(true.into())).into()),
            _ => return self.typed = Some(current.map(|value| value.to_string()).unwrap_or_default()),
        };
        self.set(spec, next);
    }

    /// Gives the clock or an option what was typed; nothing restores its default.
    fn enter(&mut self, field: Field, typed: &str) {
        let typed = Some(typed.trim()).filter(|typed| !typed.is_empty());
        if let Field::Option(at) = field {
            return self.set(&self.entry.clone().info().options[at], typed.map(Value::from));
        }
        match typed.map(TimeControl::parse).transpose() {
            Ok(clock) => self.setup.clock = clock,
            Err(refusal) => self.refusal = Some(refusal.message().clone()),
        }
    }

    /// Returns whether the input was taken as typing.
    fn type_value(&mut self, field: Field, input: Input) -> bool {
        let takes_digits = match field {
            Field::Option(at) => is_typed(&self.entry.info().options[at]),
            Field::Clock => true,
            _ => return false,
        };
        match (input, &mut self.typed) {
            (Input::Key(Key::Char(character)), Some(typed)) if typed.len() < LONGEST_VALUE => typed.push(character),
            (Input::Key(Key::Backspace), Some(typed)) => drop(typed.pop()),
            (Input::Key(Key::Esc), Some(_)) => self.typed = None,
            (Input::Key(Key::Enter | Key::Up | Key::Down | Key::Tab) | Input::Click(_), Some(typed)) => {
                let typed = typed.clone();
                self.enter(field, &typed);
                self.typed.take_if(|_| self.refusal.is_none());
                return self.typed.is_some() || input == Input::Key(Key::Enter);
            }
            (_, Some(_)) => {}
            (Input::Key(Key::Char(digit @ '0'..='9')), None) if takes_digits => self.typed = Some(digit.into()),
            (Input::Key(Key::Delete | Key::Backspace), None) => self.enter(field, ""),
            _ => return false,
        }
        true
    }

    fn start(&mut self, context: &mut Context) -> Flow {
        let Ok(game) = self.trial.clone() else {
            context.warn();
            return Flow::Stay;
        };
        if let Some(room) = &self.room {
            let people = self.people();
            let drawn = people.get(fresh_seed() as usize % people.len().max(1)).copied();
            let entrance = Entrance { seat: room.side.or(drawn), ..Entrance::default() };
            let address = room.server.create(&self.entry, &self.setup, room.public);
            match address.and_then(|address| Remote::join(context, address, &entrance)) {
                Ok(remote) => return Flow::Replace(Box::new(Play::new(context, remote))),
                Err(failure) => self.refusal = Some(failure.text()),
            }
            return Flow::Stay;
        }
        let id = self.entry.info().id;
        context.remember(|settings| {
            settings.last_game = Some(id.to_owned());
            settings.setups.insert(id.to_owned(), self.setup.lasting(&self.entry));
        });
        Flow::Replace(Box::new(Play::new(context, Local::start(context, game))))
    }

    fn act(&mut self, input: Input, context: &mut Context) -> Flow {
        let (entry, fields) = (self.entry.clone(), self.fields());
        let info = entry.info();
        if fields.get(self.list.selected).is_some_and(|&field| self.type_value(field, input)) {
            return Flow::Stay;
        }
        let (field, step) = match (self.list.input(input, fields.len()), input) {
            (Some(Use::Choose(row)), _) => (fields[row], None),
            (Some(Use::Adjust(row, forwards)), _) => (fields[row], Some(forwards)),
            (_, Input::Key(Key::Esc | Key::Char('q'))) => return Flow::Close,
            (_, Input::Key(Key::Char('?'))) => return play::help(&entry, context.lang()),
            (_, Input::Key(Key::Char('s'))) => (Field::Start, None),
            _ => return Flow::Stay,
        };
        match (field, step) {
            (Field::Start, None) => return self.start(context),
            (Field::Seat(seat), _) => {
                self.setup.players[seat] =
                    neighbour(&candidates(&entry), &self.setup.players[seat], step != Some(false)).clone();
            }
            (Field::Option(at), None) if matches!(info.options[at].kind, OptionKind::Int { .. }) => {
                self.typed = Some(String::new())
            }
            (Field::Option(at), _) => self.adjust(&info.options[at], step != Some(false)),
            (Field::Clock, _) => {
                let usual = TimeControl::USUAL.map(|clock| TimeControl::parse(clock).ok());
                self.setup.clock = *neighbour(&[&[None], &usual[..]].concat(), &self.setup.clock, step != Some(false));
            }
            (Field::Side, _) => {
                let sides: Vec<Option<usize>> = [None].into_iter().chain(self.people().into_iter().map(Some)).collect();
                self.room.iter_mut().for_each(|room| room.side = *neighbour(&sides, &room.side, step != Some(false)));
            }
            (Field::Public, _) => self.room.iter_mut().for_each(|room| room.public = !room.public),
            (Field::Advanced, None) => self.advanced = true,
            (Field::Preset(at), None) => {
                self.setup.options = info.presets[at].options.clone();
                self.setup.clock = NewGame::clock_of(&info.presets[at]).or(self.setup.clock);
                self.list.selected = 0;
            }
            (Field::Reset, None) => (self.setup, self.list.selected) = (NewGame::default(), 0),
            _ => {}
        }
        Flow::Stay
    }
}

fn is_typed(spec: &OptionSpec) -> bool {
    !matches!(spec.kind, OptionKind::Choice { .. } | OptionKind::Flag)
}

impl Screen for SetupForm {
    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let fields = self.fields();
        let rows: Vec<Row> =
            fields.iter().enumerate().map(|(at, &field)| self.row(field, at == self.list.selected, canvas)).collect();
        let area = chrome::dialog(canvas, self.entry.info().name.get(context.lang()), 58, List::height(&rows) + 4);
        let (top, bottom) = area.split_bottom(3);
        self.list.draw(canvas, top, &rows);
        let (remark, style) = match self.refusal.as_ref().or(self.trial.as_ref().err().map(Error::message)) {
            Some(refusal) => (refusal.clone(), BAD),
            None => (self.remark(fields[self.list.selected]), FAINT),
        };
        canvas.paragraph(bottom.inset(1, 0), remark.get(context.lang()), style);
        let keys = [
            chrome::choose(),
            (Key::Right, tr!("Change")),
            (Key::Char('s'), tr!("Start")),
            (Key::Char('?'), tr!("Rules")),
            chrome::back(),
        ];
        chrome::key_bar(canvas, &keys);
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Flow {
        if !matches!(input, Input::Hover(_)) {
            self.refusal = None;
        }
        let flow = self.act(input, context);
        if self.refusal.is_some() && !matches!(input, Input::Hover(_)) {
            context.warn();
        }
        self.check(context);
        flow
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
