//! From a file's bytes to its text.

use std::borrow::Cow;

use crate::text::quoted;
use crate::{Text, text};

/// Decodes bytes from the encoding with a WHATWG label such as `gb2312`, or returns nothing if the
/// label is unknown or the bytes are not in that encoding. The tables are large and every platform
/// has them, so the engine carries none.
pub type Decoder = fn(label: &str, bytes: &[u8]) -> Option<String>;

/// The text, with a note if its encoding had to be guessed.
pub(super) fn decode(bytes: &[u8], decoder: Option<Decoder>) -> (Cow<'_, str>, Option<Text>) {
    match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => (String::from_utf8_lossy(rest), None),
        [0xff, 0xfe, rest @ ..] => (utf16(rest, u16::from_le_bytes), None),
        [0xfe, 0xff, rest @ ..] => (utf16(rest, u16::from_be_bytes), None),
        // Every format starts with ASCII, so a zero there is half of a UTF-16 unit.
        [1..=255, 0, ..] => (utf16(bytes, u16::from_le_bytes), None),
        [0, 1..=255, ..] => (utf16(bytes, u16::from_be_bytes), None),
        // Files that declare GB2312 are often UTF-8, so that is tried first.
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => (text.into(), None),
            Err(cut) if cut.error_len().is_none() && !bytes[..cut.valid_up_to()].is_ascii() => {
                (String::from_utf8_lossy(bytes), None)
            }
            Err(_) => legacy(bytes, decoder.unwrap_or(|_, _| None)),
        },
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Cow<'static, str> {
    // Half a unit at the end becomes a replacement character, and so is not lost unseen.
    let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit));
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn legacy(bytes: &[u8], decoder: Decoder) -> (Cow<'static, str>, Option<Text>) {
    if let Some(text) = declared(bytes).and_then(|label| decoder(label, bytes)) {
        return (text.into(), None);
    }
    let guess = likeliest(bytes);
    let (label, text) = match decoder(guess, bytes) {
        Some(text) => (guess, text),
        None => ("Latin-1", bytes.iter().copied().map(char::from).collect()),
    };
    let label = quoted(label);
    let note = text!(
        "assumed the encoding {label} for names and comments",
        "名前とコメントの文字コードを{label}とみなしました",
        "已假定名字和注释的编码为{label}"
    );
    (text.into(), Some(note))
}

/// The label in SGF's `CA[...]`.
fn declared(bytes: &[u8]) -> Option<&str> {
    let start = bytes.windows(3).position(|window| window.eq_ignore_ascii_case(b"CA["))? + 3;
    let length = bytes[start..].iter().take(40).position(|&byte| byte == b']')?;
    std::str::from_utf8(&bytes[start..start + length]).ok().map(str::trim)
}

/// GB2312 writes a character as two high bytes, most of Shift_JIS starts with a byte that the
/// others hardly use, and accented Latin letters stand alone.
fn likeliest(bytes: &[u8]) -> &'static str {
    let runs = || bytes.split(u8::is_ascii).filter(|run| !run.is_empty());
    if runs().all(|run| run.len() % 2 == 0 && run.iter().all(|&byte| byte > 0xa0)) {
        "gb18030"
    } else if runs().any(|run| run.len() > 1 && run[0] < 0xa0) {
        "shift_jis"
    } else if runs().any(|run| run.len() > 3) {
        "gb18030"
    } else {
        "windows-1252"
    }
}
