//! From a file's bytes to its text: encoding_rs decodes, and chardetng guesses where nothing is declared.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::base::{Error, ErrorKind, Text, quoted};
use crate::tr;

/// Decodes bytes from the encoding with a WHATWG label such as `gb2312`, or returns nothing if it
/// cannot.
pub type Decoder = fn(label: &str, bytes: &[u8]) -> Option<String>;

/// How much text that is not ASCII a guess looks at. More does harm: one stray byte rules an encoding out.
const SAMPLE: usize = 1 << 10;
/// Windows' names for the code pages that WHATWG labels otherwise.
const CODE_PAGES: [(&str, &str); 4] =
    [("cp932", "shift_jis"), ("cp936", "gbk"), ("cp949", "euc-kr"), ("cp950", "big5")];

/// The encodings that a menu offers, each with the people who use it.
pub fn encodings() -> Vec<(&'static str, Text)> {
    vec![
        ("utf-8", "Unicode".into()),
        ("gbk", tr!("Simplified Chinese")),
        ("big5", tr!("Traditional Chinese")),
        ("shift_jis", tr!("Japanese")),
        ("euc-jp", tr!("Japanese")),
        ("euc-kr", tr!("Korean")),
        ("windows-1251", tr!("Cyrillic")),
        ("windows-1250", tr!("Central European")),
        ("windows-1252", tr!("Western European")),
        ("windows-1257", tr!("Baltic")),
    ]
}

/// The encoding with a WHATWG label or a Windows name.
fn named(label: &str) -> Option<&'static Encoding> {
    let alias = CODE_PAGES.into_iter().find(|(page, _)| label.eq_ignore_ascii_case(page));
    Encoding::for_label_no_replacement(alias.map_or(label, |(_, label)| label).as_bytes())
}

/// The likeliest encoding of some texts.
pub(super) fn guess<'a>(texts: impl IntoIterator<Item = &'a [u8]>) -> &'static Encoding {
    // None of these is ever the second byte of a character.
    let pieces = texts.into_iter().flat_map(|text| text.split(|byte| matches!(byte, b'\n' | b';')));
    let telling = pieces.filter(|piece| !piece.is_ascii()).flat_map(|piece| piece.iter().chain(b"\n"));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&telling.copied().take(SAMPLE).collect::<Vec<u8>>(), false);
    detector.guess(None, Utf8Detection::Allow)
}

#[derive(Clone, Default)]
pub(super) struct Decoding {
    /// The label that the person chose.
    pub chosen: Option<String>,
    /// The caller's, in place of encoding_rs.
    pub decoder: Option<Decoder>,
}

impl Decoding {
    /// Refuses a chosen label that names no encoding.
    pub fn check(&self) -> Result<(), Error> {
        let Some(label) = self.chosen.as_deref().filter(|label| named(label).is_none()) else {
            return Ok(());
        };
        let (label, known) = (quoted(label), Text::list(encodings().into_iter().map(|(label, _)| label.into())));
        let message = tr!("there is no encoding {label}; the usual ones are {known}", label; known);
        Err(Error::new(ErrorKind::BadOption, message))
    }

    pub fn chosen(&self) -> Option<&'static Encoding> {
        self.chosen.as_deref().and_then(named)
    }

    /// The Unicode encoding that the bytes are in, if any. Files that are UTF-8 often declare something else.
    pub fn unicode(&self, bytes: &[u8]) -> Option<&'static Encoding> {
        match (Encoding::for_bom(bytes), bytes) {
            (Some((marked, _)), _) => Some(marked),
            _ if self.chosen.is_some() => None,
            // UTF-16 with no mark, told by the 0 in a first character that is ASCII.
            (_, [1..=255, 0, ..]) => Some(UTF_16LE),
            (_, [0, 1..=255, ..]) => Some(UTF_16BE),
            _ => str::from_utf8(bytes).is_ok().then_some(UTF_8),
        }
    }

    /// The encoding of some bytes, if it needs no guess.
    pub fn known(&self, bytes: &[u8], declared: Option<&'static Encoding>) -> Option<&'static Encoding> {
        self.unicode(bytes).or(self.chosen()).or(declared)
    }

    /// The text. A byte that does not fit spoils only itself.
    pub fn decode<'a>(&self, bytes: &'a [u8], encoding: &'static Encoding) -> Cow<'a, str> {
        let callers = self.decoder.filter(|_| is_legacy(encoding)).and_then(|decode| decode(encoding.name(), bytes));
        callers.map_or_else(|| encoding.decode_with_bom_removal(bytes).0, Cow::Owned)
    }

    /// A note on the encoding, unless that is Unicode or was chosen.
    pub fn note(&self, encoding: &'static Encoding) -> Option<Text> {
        let label = quoted(encoding.name());
        (self.chosen.is_none() && is_legacy(encoding))
            .then(|| tr!("assumed the encoding {label} for names and comments", label))
    }
}

fn is_legacy(encoding: &'static Encoding) -> bool {
    encoding.output_encoding() != UTF_8
}

/// The encoding in a game's `CA[...]`.
pub(super) fn declared_by_sgf(game: &[u8]) -> Option<&'static Encoding> {
    declared_after(game, b"CA[")
}

/// The encoding in `<?xml encoding="..."?>`.
pub(super) fn declared_by_xml(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.trim_ascii_start().strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    declared_after(declaration, b"encoding=")
}

fn declared_after(bytes: &[u8], key: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(key.len()).position(|window| window.eq_ignore_ascii_case(key))? + key.len();
    let label = bytes[start..].split(|byte| b"]\"'".contains(byte)).take(2).find(|label| !label.is_empty())?;
    // A label that was itself read as ASCII cannot mean UTF-16.
    named(str::from_utf8(label).ok()?.trim()).map(Encoding::output_encoding)
}
