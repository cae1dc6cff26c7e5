//! What a game says about itself: its name, its rules in words, and the options it takes.

use std::ops::RangeInclusive;

use serde::Serialize;

use crate::base::{Error, ErrorKind, Text, fold_typed, quoted};
use crate::rules::{Options, Value};
use crate::tr;

/// A game's description, for menus and for checking options.
///
/// ```
/// use teban_engine::{GameInfo, OptionKind, OptionSpec, Options};
///
/// let info = GameInfo::new("nim", "Nim")
///     .option(OptionSpec::new("heap", "Heap", OptionKind::int(1..=99)).default(21))
///     .preset("short", "A short game", Options::new().with("heap", 7));
/// assert_eq!(info.resolve(&Options::new())?.int("heap"), Ok(21));
/// assert!(info.resolve(&Options::new().with("heap", 100)).is_err());
/// # Ok::<(), teban_engine::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GameInfo {
    /// The name that records and command lines use.
    pub id: &'static str,
    /// The name that people see.
    pub name: Text,
    /// One line for a menu.
    pub summary: Text,
    /// The rules, in paragraphs parted by a blank line.
    pub rules: Text,
    /// The version of the rules. A record from a later version is refused.
    pub version: u32,
    /// The options.
    pub options: Vec<OptionSpec>,
    /// Named sets of options.
    pub presets: Vec<Preset>,
    /// Whether a person picks their seat after seeing the set-up that chance drew.
    pub seats_after_setup: bool,
}

impl GameInfo {
    /// A game with no options, at version 1.
    pub fn new(id: &'static str, name: impl Into<Text>) -> GameInfo {
        GameInfo {
            id,
            name: name.into(),
            summary: Text::default(),
            rules: Text::default(),
            version: 1,
            options: Vec::new(),
            presets: Vec::new(),
            seats_after_setup: false,
        }
    }

    /// Sets the line for a menu.
    #[must_use]
    pub fn summary(self, summary: impl Into<Text>) -> GameInfo {
        GameInfo { summary: summary.into(), ..self }
    }

    /// Sets the rules in words.
    #[must_use]
    pub fn rules(self, rules: impl Into<Text>) -> GameInfo {
        GameInfo { rules: rules.into(), ..self }
    }

    /// Sets the version of the rules.
    #[must_use]
    pub fn version(self, version: u32) -> GameInfo {
        GameInfo { version, ..self }
    }

    /// Adds an option.
    #[must_use]
    pub fn option(mut self, option: OptionSpec) -> GameInfo {
        self.options.push(option);
        self
    }

    /// Adds a named set of options.
    #[must_use]
    pub fn preset(self, id: &'static str, label: impl Into<Text>, options: Options) -> GameInfo {
        self.with_preset(Preset::new(id, label, options))
    }

    /// Adds a preset that sets more than options, such as a [clock](Preset::clock()).
    #[must_use]
    pub fn with_preset(mut self, preset: Preset) -> GameInfo {
        self.presets.push(preset);
        self
    }

    /// Lets a person pick their seat after seeing the set-up.
    #[must_use]
    pub fn seats_after_setup(self) -> GameInfo {
        GameInfo { seats_after_setup: true, ..self }
    }

    /// Checks `given` and fills in the defaults. Text is read as a person would type it, so
    /// `"15"` will do for a number and `"1,2,4"` for a list, and the case of a key does not matter.
    ///
    /// # Errors
    /// If a key is unknown or a value is out of its range.
    pub fn resolve(&self, given: &Options) -> Result<Options, Error> {
        let mut resolved = Options::new();
        for spec in &self.options {
            if let Some(default) = &spec.default {
                resolved.set(spec.key, default.clone());
            }
        }
        for (key, value) in given.iter() {
            let spec = self.options.iter().find(|spec| spec.key.eq_ignore_ascii_case(key));
            let spec = spec.ok_or_else(|| self.unknown_option(key))?;
            resolved.set(spec.key, spec.check(value)?);
        }
        Ok(resolved)
    }

    fn unknown_option(&self, key: &str) -> Error {
        let (game, key) = (self.id, quoted(key));
        let known = if self.options.is_empty() {
            tr!("none")
        } else {
            Text::list(self.options.iter().map(|spec| spec.key.into()))
        };
        let message = tr!("{game} has no option {key} (its options: {known})", game, key; known);
        Error::new(ErrorKind::BadOption, message)
    }
}

/// A named set of options.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Preset {
    /// The name that command lines use.
    pub id: &'static str,
    /// The name that people see.
    pub label: Text,
    /// The options that it sets.
    pub options: Options,
    /// Its time control: each seat's time at the start, and what a move adds, in milliseconds.
    pub clock: Option<(u32, u32)>,
}

impl Preset {
    /// A preset with no clock.
    pub fn new(id: &'static str, label: impl Into<Text>, options: Options) -> Preset {
        Preset { id, label: label.into(), options, clock: None }
    }

    /// Gives each seat so many minutes, and so many more seconds for each move. Frontends ignore a
    /// clock that [`TimeControl::new`](crate::record::TimeControl::new) would refuse.
    #[must_use]
    pub fn clock(self, minutes: impl Into<f64>, seconds: impl Into<f64>) -> Preset {
        let initial = (minutes.into() * 60_000.0).round() as u32;
        let increment = (seconds.into() * 1000.0).round() as u32;
        Preset { clock: Some((initial, increment)), ..self }
    }
}

/// One option of a game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OptionSpec {
    /// The key in [`Options`].
    pub key: &'static str,
    /// The name that people see.
    pub label: Text,
    /// The values that it takes.
    pub kind: OptionKind,
    /// Its value when not given. With none, the game decides, often by chance.
    pub default: Option<Value>,
    /// Whether menus tuck it away.
    pub advanced: bool,
    /// Whether it sets up a position, so that a game started with it is practice and is not counted.
    pub sets_up: bool,
}

impl OptionSpec {
    /// An option with no default.
    pub fn new(key: &'static str, label: impl Into<Text>, kind: OptionKind) -> OptionSpec {
        OptionSpec { key, label: label.into(), kind, default: None, advanced: false, sets_up: false }
    }

    /// Sets its value when not given.
    #[must_use]
    pub fn default(self, value: impl Into<Value>) -> OptionSpec {
        OptionSpec { default: Some(value.into()), ..self }
    }

    /// Has menus tuck it away.
    #[must_use]
    pub fn advanced(self) -> OptionSpec {
        OptionSpec { advanced: true, ..self }
    }

    /// Says that it sets up a position, so that a game started with it is practice and is not counted.
    #[must_use]
    pub fn sets_up(self) -> OptionSpec {
        OptionSpec { sets_up: true, ..self }
    }

    fn check(&self, value: &Value) -> Result<Value, Error> {
        self.kind.read(value).map_err(|culprit| {
            let (key, range, culprit) = (self.key, self.kind.exact_range(), quoted(&culprit));
            let message = tr!("option {key} must be {range}, not {culprit}", key, culprit; range);
            Error::new(ErrorKind::BadOption, message)
        })
    }
}

/// The values that an option takes.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
pub enum OptionKind {
    /// A whole number.
    #[non_exhaustive]
    Int {
        /// The least allowed.
        min: i64,
        /// The most allowed.
        max: i64,
    },
    /// One of a few values.
    #[non_exhaustive]
    Choice {
        /// Each value, with the name that people see.
        choices: Vec<(Value, Text)>,
    },
    /// On or off.
    Flag,
    /// A word that the game reads itself.
    #[non_exhaustive]
    Word {
        /// What it should look like, such as "a fraction like 1/5".
        form: Text,
    },
    /// A list.
    #[non_exhaustive]
    List {
        /// The values that an item takes.
        item: Box<OptionKind>,
        /// The fewest items.
        min: usize,
        /// The most items.
        max: usize,
    },
}

impl OptionKind {
    /// A whole number in a range.
    pub fn int(range: RangeInclusive<i64>) -> OptionKind {
        OptionKind::Int { min: *range.start(), max: *range.end() }
    }

    /// One of these values, each with the name that people see.
    pub fn choice<V: Into<Value>, T: Into<Text>>(choices: impl IntoIterator<Item = (V, T)>) -> OptionKind {
        let choices = choices.into_iter().map(|(value, name)| (value.into(), name.into()));
        OptionKind::Choice { choices: choices.collect() }
    }

    /// A word that the game reads itself, and what it should look like.
    pub fn word(form: impl Into<Text>) -> OptionKind {
        OptionKind::Word { form: form.into() }
    }

    /// A list of `item`, with a length in a range.
    pub fn list(item: OptionKind, length: RangeInclusive<usize>) -> OptionKind {
        OptionKind::List { item: Box::new(item), min: *length.start(), max: *length.end() }
    }

    /// The range in words, such as "a whole number from 5 to 26".
    pub fn describe(&self) -> Text {
        /// Nobody types so many items that a limit past this would matter.
        const MOST_TYPED: usize = 100;
        let OptionKind::List { item, min: 0..=1, max: max @ 2.. } = self else { return self.exact_range() };
        let item = item.describe();
        if *max > MOST_TYPED {
            return tr!("a list with commas between, each {item}"; item);
        }
        tr!("a list of up to {max} with commas between, each {item}", max; item)
    }

    /// The range with all its limits, for a refusal.
    fn exact_range(&self) -> Text {
        match self {
            OptionKind::Int { min, max } => tr!("a whole number from {min} to {max}", min, max),
            OptionKind::Choice { choices } => {
                let values = Text::list(choices.iter().map(|(value, _)| value.to_string().into()));
                tr!("one of {values}"; values)
            }
            OptionKind::Flag => tr!("true or false"),
            OptionKind::Word { form } => form.clone(),
            OptionKind::List { item, min, max } => {
                let item = item.describe();
                tr!("a list of {min} to {max} items, each {item}", min, max; item)
            }
        }
    }

    /// The value in its stored form, or else the part of it that is at fault.
    fn read(&self, value: &Value) -> Result<Value, String> {
        let typed = match (self, value) {
            (OptionKind::List { item, min, max }, _) => return item.read_list(value, *min..=*max),
            (_, Value::List(_)) => return Err(format!("[{value}]")),
            _ => fold_typed(&value.to_string()),
        };
        let read = match self {
            OptionKind::Int { min, max } => typed.parse().ok().filter(|n| (min..=max).contains(&n)).map(Value::Int),
            OptionKind::Choice { choices } => {
                choices.iter().map(|(value, _)| value).find(|value| fold_typed(&value.to_string()) == typed).cloned()
            }
            OptionKind::Flag => match typed.as_str() {
                "true" | "yes" | "on" | "1" => Some(Value::Bool(true)),
                "false" | "no" | "off" | "0" => Some(Value::Bool(false)),
                _ => None,
            },
            OptionKind::Word { .. } | OptionKind::List { .. } => Some(Value::Text(typed)),
        };
        read.ok_or_else(|| value.to_string())
    }

    fn read_list(&self, value: &Value, length: RangeInclusive<usize>) -> Result<Value, String> {
        let items: Vec<Value> = match value {
            Value::List(items) => items.clone(),
            other => fold_typed(&other.to_string())
                .split([',', ' ', '[', ']', '"'])
                .filter(|word| !word.is_empty())
                .map(Value::from)
                .collect(),
        };
        if !length.contains(&items.len()) {
            return Err(format!("[{}]", Value::List(items)));
        }
        items.iter().map(|item| self.read(item)).collect::<Result<_, _>>().map(Value::List)
    }
}
