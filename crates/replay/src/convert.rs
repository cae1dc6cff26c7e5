//! `teban-replay convert`.

use std::io::IsTerminal;
use std::path::PathBuf;

use teban_cli::__private::{Studio, check_output, write_file};
use teban_engine::formats::Format;
use teban_engine::{Text, tr};

use crate::output::{Failure, Output};
use crate::source::{self, Reading};

pub(crate) fn run(
    studio: &Studio,
    reading: &Reading,
    file: Option<PathBuf>,
    to: Option<Format>,
    output: Option<PathBuf>,
) -> Result<(), Failure> {
    let named = || Format::from_name(output.as_ref()?.extension()?.to_str()?);
    let unnamed = || tr!("say which format with --to");
    let format = to.or_else(named).ok_or_else(unnamed)?;
    let file = source::or_standard_input(file)?;
    let name = source::name(&file);
    if let Some(output) = &output {
        check_output(&file, output).map_err(|cause| source::in_file(&name, &cause))?;
    }
    let game = reading.load(studio, &file)?;
    let written = format.export(&game).map_err(|error| source::in_file(&name, error.message()))?;
    source::tell_notes(&name, &written.notes, studio.lang());
    if let Some(path) = output.filter(|path| path.as_os_str() != "-") {
        let failed = |cause: std::io::Error| source::in_file(&source::name(&path), &Text::from(cause.to_string()));
        return Ok(write_file(&path, &written.bytes).map_err(failed)?);
    }
    let mut out = Output::new();
    match format {
        Format::Lib if std::io::stdout().is_terminal() => {
            return Err(tr!("a lib is not text; name a file with --output").into());
        }
        Format::Lib => out.bytes(&written.bytes)?,
        Format::Json => out.json(&String::from_utf8_lossy(&written.bytes))?,
        _ => out.line(&String::from_utf8_lossy(&written.bytes))?,
    }
    out.finish()
}
