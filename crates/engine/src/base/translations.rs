//! Teban's own texts: English where they are used, and the other languages from the gettext files
//! under `locales`. The frontends share this; it is no part of the API.

use std::cmp::Ordering;
use std::fmt::{Display, Write};

use super::{Lang, Text};

/// A text's translations, by language code.
pub type Translations = &'static [(&'static str, &'static str)];
/// A text's key, and its translations.
pub type Row = (&'static str, Translations);

mod tables {
    use super::Row;

    include!(concat!(env!("OUT_DIR"), "/translations.rs"));
}

/// One of Teban's own texts.
///
/// Each `{name}` is filled from the arguments: a variable, or `name = value`. Those after a
/// semicolon are [`Text`]s, and each language takes its own translation of them. `"one" | "many"
/// for count` is a plural, and `"Best" in "level"` tells apart two meanings of one English text.
#[doc(hidden)]
#[macro_export]
macro_rules! tr {
    (
        $english:literal $(in $context:literal)? $(| $plural:literal for $count:expr)?
        $(, $plain:ident $(= $plain_value:expr)?)* $(,)?
        $(; $($nested:ident $(= $nested_value:expr)?),+ $(,)?)?
    ) => {{
        let english = $english;
        $(let english = if $count == 1 { english } else { $plural };)?
        $($(let $plain = &$plain_value;)?)*
        $($($(let $nested = &$nested_value;)?)+)?
        // The compiler checks that the arguments are just those that the English names.
        let _ = || {
            let _ = ::std::format_args!(::std::concat!($english $(, $plural)?) $(, $plain = "")* $($(, $nested = "")+)?);
        };
        $crate::translations::translate(
            // Found by the compiler, so that a program holds only the texts that it uses.
            const { $crate::translations::of(::std::concat!($($context, "\u{4}",)? $english)) },
            english,
            &[$(::std::stringify!($plain),)* $($(::std::stringify!($nested),)+)?],
            &[$(&$plain),*],
            &[$($(&$nested),+)?],
        )
    }};
}

/// What [`tr!`] calls. `names` has those of `plain`, and then those of `nested`.
pub fn translate(
    translations: Translations,
    english: &'static str,
    names: &[&str],
    plain: &[&dyn Display],
    nested: &[&Text],
) -> Text {
    let mut text = Text::default();
    for &lang in Lang::ALL {
        let pattern = in_language(translations, lang).unwrap_or(english);
        if !pattern.contains(['{', '}']) {
            text = text.with(lang, pattern);
            continue;
        }
        let filled = fill(pattern, |name, filled| match names.iter().position(|known| *known == name) {
            Some(at) if at < plain.len() => _ = write!(filled, "{}", plain[at]),
            Some(at) => filled.push_str(nested[at - plain.len()].get(lang)),
            None => filled.push_str(name),
        });
        text = text.with(lang, filled);
    }
    text
}

/// The translations of the programs' text with this key.
pub const fn of(key: &str) -> Translations {
    find(tables::PROGRAMS, key)
}

/// A line of `--help` in another language, found by its English.
pub fn help(english: &str, lang: Lang) -> Option<&'static str> {
    in_language(find(tables::HELP, english), lang)
}

/// The texts of the page.
pub fn page() -> &'static [Row] {
    tables::PAGE
}

/// A binary search, since the standard one is not `const`.
const fn find(mut table: &[Row], key: &str) -> Translations {
    while let (before, [(known, translations), after @ ..]) = table.split_at(table.len() / 2) {
        table = match compare(key.as_bytes(), known.as_bytes()) {
            Ordering::Less => before,
            Ordering::Equal => return translations,
            Ordering::Greater => after,
        };
    }
    &[]
}

const fn compare(mut one: &[u8], mut other: &[u8]) -> Ordering {
    loop {
        (one, other) = match (one, other) {
            ([], []) => return Ordering::Equal,
            ([a, one @ ..], [b, other @ ..]) if *a == *b => (one, other),
            ([a, ..], [b, ..]) if *a < *b => return Ordering::Less,
            ([], _) => return Ordering::Less,
            _ => return Ordering::Greater,
        };
    }
}

fn in_language(translations: &[(&str, &'static str)], lang: Lang) -> Option<&'static str> {
    translations.iter().find(|(code, _)| *code == lang.code()).map(|&(_, translation)| translation)
}

/// Has `write` put a value in place of each `{name}`. A doubled brace stands for itself.
fn fill(pattern: &str, mut write: impl FnMut(&str, &mut String)) -> String {
    let mut filled = String::with_capacity(pattern.len() + 16);
    let mut rest = pattern;
    while let Some(at) = rest.find(['{', '}']) {
        filled.push_str(&rest[..at]);
        let (brace, after) = rest[at..].split_at(1);
        rest = match after.split_once('}') {
            Some((name, later)) if brace == "{" && !after.starts_with('{') => {
                write(name, &mut filled);
                later
            }
            _ => {
                filled.push_str(brace);
                after.strip_prefix(brace).unwrap_or(after)
            }
        };
    }
    filled + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_text_is_found_and_no_other() {
        for &(key, translations) in tables::PROGRAMS {
            assert_eq!(of(key), translations, "{key}");
            assert!(of(&format!("{key}\0")).is_empty(), "{key}");
        }
    }

    #[test]
    fn a_value_is_never_read_as_a_pattern() {
        let (name, word) = ("{word}", Text::from("en").with(Lang::Ja, "ja"));
        let text = translate(&[], "{{{name}}} {word}", &["name", "word"], &[&name], &[&word]);
        assert_eq!((text.get(Lang::En), text.get(Lang::Ja)), ("{{word}} en", "{{word}} ja"));
    }
}
