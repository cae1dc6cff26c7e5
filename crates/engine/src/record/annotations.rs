//! What a position carries beside its comment: labels and marks on points, and other programs' data.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Place;
use crate::scene::Shape;

/// What is drawn on one position, or kept with it. Points are named by their ids, such as `h8`.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Annotation {
    /// The text on each labelled point. It may hold anything: frontends must treat it as text.
    #[serde(skip_serializing_if = "OnPoints::is_empty")]
    pub labels: OnPoints<String>,
    /// The shape on each marked point.
    #[serde(skip_serializing_if = "OnPoints::is_empty")]
    pub marks: OnPoints<Shape>,
    /// The SGF properties that Teban does not use, as they were written: `TE[1]BL[88.5]`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub sgf: String,
}

impl Annotation {
    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.labels.is_empty() && self.marks.is_empty() && self.sgf.is_empty()
    }

    /// Adds what `other` has. Where both have something to say, this one stays.
    pub fn merge(&mut self, other: &Annotation) {
        self.labels = other.labels.iter().chain(self.labels.iter()).map(|(at, label)| (at, label.clone())).collect();
        self.marks = other.marks.iter().chain(self.marks.iter()).map(|(at, &shape)| (at, shape)).collect();
        if self.sgf.is_empty() {
            self.sgf.clone_from(&other.sgf);
        }
    }
}

/// A value for each of some points, in the order of their ids. It is a sorted list, because a book
/// has one for each of its positions, and a `BTreeMap` of one label takes half a kilobyte.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OnPoints<T>(Vec<(Box<str>, T)>);

impl<T> OnPoints<T> {
    /// Whether no point has a value.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each point with its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &T)> {
        self.0.iter().map(|(point, value)| (&**point, value))
    }

    /// The value on a point.
    pub fn get(&self, point: &str) -> Option<&T> {
        Some(&self.0[self.find(point).ok()?].1)
    }

    /// Puts a value on a point, or with none clears it.
    pub fn set(&mut self, point: &str, value: Option<T>) {
        match (self.find(point), value) {
            (Ok(at), Some(value)) => self.0[at].1 = value,
            (Ok(at), None) => drop(self.0.remove(at)),
            (Err(at), Some(value)) => {
                self.0.reserve_exact(1);
                self.0.insert(at, (point.into(), value));
            }
            (Err(_), None) => {}
        }
    }

    fn find(&self, point: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(known, _)| (**known).cmp(point))
    }
}

impl<T> Default for OnPoints<T> {
    fn default() -> OnPoints<T> {
        OnPoints(Vec::new())
    }
}

/// Of two values for one point, the later stays.
impl<P: Into<Box<str>>, T> FromIterator<(P, T)> for OnPoints<T> {
    fn from_iter<I: IntoIterator<Item = (P, T)>>(values: I) -> OnPoints<T> {
        let mut sorted = BTreeMap::new();
        sorted.extend(values.into_iter().map(|(point, value)| (point.into(), value)));
        OnPoints(sorted.into_iter().collect::<Box<[_]>>().into())
    }
}

impl<T: Serialize> Serialize for OnPoints<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OnPoints<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<OnPoints<T>, D::Error> {
        let sorted = BTreeMap::<Box<str>, T>::deserialize(deserializer)?;
        Ok(OnPoints(sorted.into_iter().collect::<Box<[_]>>().into()))
    }
}

/// An [`Annotation`] with its position in a record.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Annotated {
    /// The position.
    pub at: Place,
    /// What it carries.
    pub with: Annotation,
}

impl Annotated {
    /// `with`, on the position `at`.
    pub fn new(at: Place, with: Annotation) -> Annotated {
        Annotated { at, with }
    }
}
