//! Text in the player's language.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

/// A language that Teban speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Lang {
    /// English, which stands in for any missing translation.
    #[default]
    En,
    /// Japanese.
    Ja,
    /// Simplified Chinese.
    Zh,
}

impl Lang {
    /// Every language.
    pub const ALL: &[Lang] = &[Lang::En, Lang::Ja, Lang::Zh];

    /// The two-letter code, such as `ja`.
    pub fn code(self) -> &'static str {
        match self {
            Lang::En => "en",
            Lang::Ja => "ja",
            Lang::Zh => "zh",
        }
    }

    /// The language's name for itself.
    pub fn name(self) -> &'static str {
        match self {
            Lang::En => "English",
            Lang::Ja => "日本語",
            Lang::Zh => "简体中文",
        }
    }

    /// Reads a code or a locale: `ja`, `zh-CN`, `ja_JP.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Lang> {
        let code = tag.split(['-', '_', '.']).next()?;
        Lang::ALL.iter().copied().find(|lang| lang.code().eq_ignore_ascii_case(code))
    }
}

/// A piece of text with its translations. A plain string converts into one that reads the same in
/// every language; [`text!`](crate::text!) writes all three.
///
/// It displays as English, and serialises as a map from language code to string.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Text {
    english: Cow<'static, str>,
    translations: Vec<(Lang, Cow<'static, str>)>,
}

impl Text {
    /// Adds or replaces a translation.
    #[must_use]
    pub fn with(mut self, lang: Lang, text: impl Into<Cow<'static, str>>) -> Text {
        if lang == Lang::En {
            self.english = text.into();
        } else {
            self.translations.retain(|(known, _)| *known != lang);
            self.translations.push((lang, text.into()));
        }
        self
    }

    /// Builds the text once for each language.
    pub fn build(mut write: impl FnMut(Lang) -> String) -> Text {
        // Not generic, so that the hundreds of texts in a program share one copy of this code.
        #[inline(never)]
        fn build(write: &mut dyn FnMut(Lang) -> String) -> Text {
            Lang::ALL.iter().fold(Text::default(), |text, &lang| text.with(lang, write(lang)))
        }
        build(&mut write)
    }

    /// Joins texts as a list, with each language's comma.
    pub fn list(items: impl IntoIterator<Item = Text>) -> Text {
        let items: Vec<Text> = items.into_iter().collect();
        Text::build(|lang| {
            let words: Vec<&str> = items.iter().map(|item| item.get(lang)).collect();
            words.join(if lang == Lang::En { ", " } else { "、" })
        })
    }

    /// The text in `lang`, or in English where it has no translation.
    pub fn get(&self, lang: Lang) -> &str {
        let translation = self.translations.iter().find(|(known, _)| *known == lang);
        translation.map_or(&self.english, |(_, text)| text)
    }
}

impl From<&'static str> for Text {
    fn from(text: &'static str) -> Text {
        Text::default().with(Lang::En, text)
    }
}

impl From<String> for Text {
    fn from(text: String) -> Text {
        Text::default().with(Lang::En, text)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.english)
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(Lang::ALL.iter().map(|&lang| (lang.code(), self.get(lang))))
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Text, D::Error> {
        let translations = std::collections::BTreeMap::<String, String>::deserialize(deserializer)?;
        let known = translations.into_iter().filter_map(|(code, text)| Some((Lang::from_tag(&code)?, text)));
        Ok(known.fold(Text::default(), |all, (lang, text)| all.with(lang, text)))
    }
}

/// Writes a [`Text`] in English, Japanese and Simplified Chinese.
///
/// Each string captures variables as `format!` does. Variables named after a semicolon are
/// themselves [`Text`]s, and each language takes its own translation of them; `name = value` makes
/// such a variable on the spot.
///
/// ```
/// use teban_engine::{Lang, text};
///
/// let card = text!("Storm", "嵐", "风暴");
/// let count = 2;
/// let line = text!("{card} takes {count}", "{card}で{count}枚", "{card}带走{count}张"; card);
/// assert_eq!(line.get(Lang::Ja), "嵐で2枚");
/// ```
#[macro_export]
macro_rules! text {
    ($en:literal, $ja:literal, $zh:literal $(,)? $(; $($nested:ident $(= $value:expr)?),+)?) => {{
        $($($(let $nested = $value;)?)+)?
        $crate::Text::build(|lang| {
            $($(let $nested = $nested.get(lang);)+)?
            match lang {
                $crate::Lang::Ja => ::std::format!($ja),
                $crate::Lang::Zh => ::std::format!($zh),
                _ => ::std::format!($en),
            }
        })
    }};
}

/// Makes foreign text safe to quote in a message: short, and free of control characters.
pub(crate) fn quoted(input: &str) -> String {
    const LONGEST: usize = 40;
    let mut characters = input.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let start: String = characters.by_ref().take(LONGEST).collect();
    let more = if characters.next().is_some() { "..." } else { "" };
    format!("\"{start}{more}\"")
}

/// Folds what people type to the form of an id: no outer spaces, lower case, and ASCII in place of
/// the full-width forms that an input method produces.
pub fn fold_typed(input: &str) -> String {
    const FULL_WIDTH_OFFSET: u32 = 0xfee0;
    let narrow = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET).unwrap_or(c),
        '\u{3000}' | '\u{a0}' | '\u{feff}' => ' ',
        '\u{2212}' | '\u{2010}' => '-',
        '、' => ',',
        _ => c,
    };
    input.chars().map(narrow).collect::<String>().trim().to_lowercase()
}
