//! Choosing the players and the options of a game.

use teban_engine::{Entry, Error, Match, OptionKind, OptionSpec, Player, Text, Value, text};

use super::{Play, play};
use crate::context::Context;
use crate::session::{Session, new_match};
use crate::settings::Setup;
use crate::ui::palette::{BAD, FAINT};
use crate::ui::{Canvas, Flow, Input, Key, List, Row, Screen, Use, chrome};
use crate::{hooks, wording};

const LONGEST_VALUE: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Field {
    Start,
    Seat(usize),
    Option(usize),
    Advanced,
    Preset(usize),
    Reset,
}

pub(super) struct SetupForm {
    entry: Entry,
    setup: Setup,
    /// The same, with the medals of the purse.
    staked: Setup,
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
        let setup = remembered
            .filter(|&setup| new_match(entry, setup.clone(), None, false).is_ok())
            .cloned()
            .unwrap_or_default();
        let advanced = entry.info().options.iter().any(|spec| spec.advanced && setup.options.get(spec.key).is_some());
        let trial = new_match(entry, setup.clone(), None, true);
        let mut form = SetupForm {
            entry: entry.clone(),
            staked: setup.clone(),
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

    /// Tries the choices out. Options may change how many seats there are.
    fn check(&mut self, context: &Context) {
        if let Ok(usual) = Match::builder(&self.entry).options(self.setup.options.clone()).build() {
            let chosen = &mut self.setup.players;
            chosen.truncate(usual.players().len());
            chosen.extend_from_slice(&usual.players()[chosen.len()..]);
        }
        self.staked = hooks::stake(&context.store, &self.entry, &self.setup);
        self.trial = new_match(&self.entry, self.staked.clone(), None, true);
    }

    fn fields(&self) -> Vec<Field> {
        let info = self.entry.info();
        let options = |advanced: bool| {
            (0..info.options.len()).filter(move |&at| info.options[at].advanced == advanced).map(Field::Option)
        };
        let mut fields = vec![Field::Start];
        fields.extend((0..self.setup.players.len()).map(Field::Seat).chain(options(false)));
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
        match field {
            Field::Start => named(text!("Start", "はじめる", "开始")),
            Field::Seat(seat) => {
                let number = seat + 1;
                let name = match &self.trial {
                    Ok(game) if !info.seats_after_setup || game.only_person().is_none() => {
                        game.position().seat_name(seat)
                    }
                    _ => text!("Player {number}", "プレイヤー{number}", "玩家{number}"),
                };
                named(name)
                    .value(canvas.words(&wording::player(&self.entry, &self.setup.players[seat])))
                    .starts_group(seat == 0)
            }
            Field::Option(at) => {
                let spec = &info.options[at];
                let value = match self.typed.as_ref().filter(|_| is_selected) {
                    Some(typed) => format!("{}_", &typed[typed.char_indices().rev().nth(22).map_or(0, |(at, _)| at)..]),
                    None => canvas.words(&wording::option_value(spec, self.staked.options.get(spec.key))),
                };
                named(spec.label.clone()).value(value).starts_group(at == 0)
            }
            Field::Advanced => named(text!("More options...", "詳しいオプション…", "更多选项……")),
            Field::Preset(at) => {
                named(text!("Preset: {name}", "プリセット: {name}", "预设：{name}"; name = &info.presets[at].label))
                    .starts_group(at == 0)
            }
            Field::Reset => {
                named(text!("Back to the defaults", "初期設定に戻す", "恢复默认")).starts_group(info.presets.is_empty())
            }
        }
    }

    fn remark(&self, field: Field) -> Text {
        let info = self.entry.info();
        match field {
            Field::Seat(_) => text!(
                "Seat two people to share the keyboard, or none to watch.",
                "全員を「人」にすると交代で遊べ、人がいなければ観戦になります。",
                "全部选“真人”可轮流使用键盘，没有真人则为观战。"
            ),
            Field::Option(at) if is_typed(&info.options[at]) => {
                let kind = info.options[at].kind.describe();
                text!("Type {kind}. Delete restores the default.", "{kind}を入力します。Deleteで元に戻ります。", "请输入{kind}。按Delete恢复默认。"; kind)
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
        let current = self.staked.options.get(spec.key).or(spec.default.as_ref()).cloned();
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

    /// Returns whether the input was taken as typing.
    fn type_value(&mut self, spec: &OptionSpec, input: Input) -> bool {
        match (input, &mut self.typed) {
            (Input::Key(Key::Char(character)), Some(typed)) if typed.len() < LONGEST_VALUE => typed.push(character),
            (Input::Key(Key::Backspace), Some(typed)) => drop(typed.pop()),
            (Input::Key(Key::Esc), Some(_)) => self.typed = None,
            (Input::Key(Key::Enter | Key::Up | Key::Down | Key::Tab) | Input::Click(_), Some(typed)) => {
                let value = Some(typed.trim()).filter(|typed| !typed.is_empty()).map(Value::from);
                self.set(spec, value);
                self.typed.take_if(|_| self.refusal.is_none());
                return self.typed.is_some() || input == Input::Key(Key::Enter);
            }
            (_, Some(_)) => {}
            (Input::Key(Key::Char(digit @ '0'..='9')), None) if is_typed(spec) => self.typed = Some(digit.into()),
            (Input::Key(Key::Delete | Key::Backspace), None) => self.set(spec, None),
            _ => return false,
        }
        true
    }

    fn start(&mut self, context: &mut Context) -> Flow {
        let Ok(game) = self.trial.clone() else {
            context.warn();
            return Flow::Stay;
        };
        let id = self.entry.info().id;
        context.remember(|settings| {
            settings.last_game = Some(id.to_owned());
            settings.setups.insert(id.to_owned(), self.setup.clone());
        });
        Flow::Replace(Box::new(Play::new(context, Session::new(&context.store, game))))
    }

    fn act(&mut self, input: Input, context: &mut Context) -> Flow {
        let (entry, fields) = (self.entry.clone(), self.fields());
        let info = entry.info();
        if let Some(&Field::Option(at)) = fields.get(self.list.selected)
            && self.type_value(&info.options[at], input)
        {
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
            (Field::Advanced, None) => self.advanced = true,
            (Field::Preset(at), None) => {
                (self.setup.options, self.list.selected) = (info.presets[at].options.clone(), 0)
            }
            (Field::Reset, None) => (self.setup, self.list.selected) = (Setup::default(), 0),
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
            (Key::Right, text!("Change", "変更", "更改")),
            (Key::Char('s'), text!("Start", "はじめる", "开始")),
            (Key::Char('?'), text!("Rules", "ルール", "规则")),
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
