//! What a match says of itself as a whole, for lists and headings.

use std::sync::Arc;

use super::Match;
use crate::base::Text;
use crate::rules::{OptionKind, OptionSpec, Verdict};
use crate::tr;

impl Match {
    /// The rule, and the options that are not the usual ones.
    #[doc(hidden)]
    pub fn variant(&self) -> Text {
        let name = |spec: &OptionSpec| {
            let value = self.options.get(spec.key)?;
            let named = match &spec.kind {
                OptionKind::Choice { choices, .. } => choices.iter().find(|(choice, _)| choice == value),
                _ => None,
            };
            Some(named.map_or_else(|| value.to_string().into(), |(_, name)| name.clone()))
        };
        let (rule, others): (Vec<_>, Vec<_>) = self.entry.info().options.iter().partition(|spec| spec.key == "rule");
        let is_unusual = |spec: &&OptionSpec| !spec.advanced && self.options.get(spec.key) != spec.default.as_ref();
        let others = others.into_iter().filter(is_unusual).filter_map(|spec| {
            let (label, value) = (&spec.label, name(spec)?);
            Some(tr!("{label}: {value}"; label, value))
        });
        Text::list(rule.into_iter().filter_map(name).chain(others))
    }

    /// How the main line went for each seat; nothing while it is unfinished.
    pub(crate) fn main_verdicts(&self) -> Vec<Verdict> {
        let (end, position) = self.main_end();
        let stopped = || Some(self.history.stops.get(&end)?.scores.iter().copied().map(Verdict::from_sign).collect());
        self.standings(end, &position).map(|(_, verdicts)| verdicts).or_else(stopped).unwrap_or_default()
    }

    pub(crate) fn has_comments(&self) -> bool {
        !self.history.comments.is_empty()
    }

    /// The review that its record holds, as it is stored.
    pub(crate) fn kept_review(&self) -> Option<&serde_json::Value> {
        self.review.as_deref()
    }

    /// Replaces that review.
    #[doc(hidden)]
    pub fn set_kept_review(&mut self, review: Option<serde_json::Value>) {
        self.review = review.map(Arc::new);
    }
}
