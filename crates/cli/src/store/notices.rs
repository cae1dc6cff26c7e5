//! Saying on standard error what went wrong with files.

use std::io::{self, Write};

use teban_engine::{Lang, Text};

use super::Store;
use crate::ui::wording;

pub(crate) fn print_notices(store: &Store, lang: Lang) {
    store.take_notices().iter().for_each(|notice| complain(notice, lang));
}

/// Says something on standard error.
pub fn complain(text: &Text, lang: Lang) {
    // With standard error closed there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{}", wording::printable(text.get(lang)));
}
