//! Reading a line of input in bounded memory.

use std::io::{self, BufRead, Read};

/// No move or command is this long.
const LONGEST_LINE: u64 = 4096;

/// The next line, or nothing at the end of the input. The rest of a very long line is skipped.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let length = input.take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).into_owned()))
}
