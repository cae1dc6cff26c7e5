//! The values that a game is set up with.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};

use crate::base::{Error, ErrorKind, quoted};
use crate::tr;

/// The value of one option.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// A whole number.
    Int(i64),
    /// On or off.
    Bool(bool),
    /// A word, or anything typed that is yet to be read.
    Text(String),
    /// Several values.
    List(Vec<Value>),
}

impl Value {
    /// The number, if this is one that `T` can hold.
    pub fn int<T: TryFrom<i64>>(&self) -> Option<T> {
        match self {
            Value::Int(number) => T::try_from(*number).ok(),
            _ => None,
        }
    }

    /// The word, if this is one.
    pub fn text(&self) -> Option<&str> {
        match self {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    fn from_json(json: serde_json::Value) -> Value {
        use serde_json::Value as Json;
        match json {
            Json::Bool(flag) => Value::Bool(flag),
            Json::String(text) => Value::Text(text),
            Json::Array(items) => Value::List(items.into_iter().map(Value::from_json).collect()),
            // What fits no option is kept as text, so that its refusal can name the option.
            other => other.as_i64().map_or_else(|| Value::Text(other.to_string()), Value::Int),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
        serde_json::Value::deserialize(deserializer).map(Value::from_json)
    }
}

impl fmt::Display for Value {
    /// The value as it is typed after `key=`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Int(number) => number.fmt(f),
            Value::Bool(flag) => flag.fmt(f),
            Value::Text(text) => text.fmt(f),
            Value::List(items) => items.iter().map(Value::to_string).collect::<Vec<_>>().join(",").fmt(f),
        }
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Value {
        Value::Int(number)
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Value {
        Value::Bool(flag)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::Text(text.to_owned())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Value {
        Value::Text(text)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Value {
        Value::List(items.into_iter().map(Into::into).collect())
    }
}

/// Option values by key. [`GameInfo::resolve`](crate::GameInfo::resolve) checks them.
///
/// ```
/// use teban_engine::Options;
///
/// let options = Options::new().with("size", 9).with("rule", "renju");
/// assert_eq!(options.int::<u8>("size"), Ok(9));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Options(BTreeMap<String, Value>);

impl Options {
    /// No options, which means every default.
    pub fn new() -> Options {
        Options::default()
    }

    /// Sets an option, for chaining.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Options {
        self.set(key, value);
        self
    }

    /// Sets an option.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.0.insert(key.to_owned(), value.into());
    }

    /// Unsets an option.
    pub fn remove(&mut self, key: &str) -> Option<Value> {
        self.0.remove(key)
    }

    /// An option's value, if it is set.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.get(key)
    }

    /// The options in order of key.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value))
    }

    /// A whole-number option.
    ///
    /// # Errors
    /// If it is not set, or is not a number that `T` can hold.
    pub fn int<T: TryFrom<i64>>(&self, key: &str) -> Result<T, Error> {
        self.get(key).and_then(Value::int).ok_or_else(|| missing(key))
    }

    /// A word option.
    ///
    /// # Errors
    /// If it is not set, or is not a word.
    pub fn text(&self, key: &str) -> Result<&str, Error> {
        self.get(key).and_then(Value::text).ok_or_else(|| missing(key))
    }

    /// Whether an on-or-off option is on.
    pub fn flag(&self, key: &str) -> bool {
        self.get(key) == Some(&Value::Bool(true))
    }

    /// The items of a list option; none if it is not set.
    pub fn list(&self, key: &str) -> &[Value] {
        match self.get(key) {
            Some(Value::List(items)) => items,
            _ => &[],
        }
    }
}

impl fmt::Display for Options {
    /// `key=value` pairs with spaces between.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs: Vec<String> = self.iter().map(|(key, value)| format!("{key}={value}")).collect();
        f.pad(&pairs.join(" "))
    }
}

fn missing(key: &str) -> Error {
    let key = quoted(key);
    let message = tr!("option {key} is missing or of the wrong kind", key);
    Error::new(ErrorKind::BadOption, message)
}
