//! `teban-replay convert`.

use std::path::PathBuf;

use teban_cli::__private::{Studio, write_file};
use teban_engine::formats::Format;
use teban_engine::{Text, text};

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
    let unnamed = || text!("say which format with --to", "--to で形式を指定してください", "请用 --to 指定格式");
    let format = to.or_else(named).ok_or_else(unnamed)?;
    let file = source::or_standard_input(file)?;
    let name = source::name(&file);
    let place = |path: &PathBuf| path.canonicalize().ok().filter(|path| path.is_file());
    if place(&file).is_some_and(|input| output.as_ref().and_then(place) == Some(input)) {
        let cause = text!(
            "the output would replace the input; name another file",
            "出力が入力を上書きしてしまいます。別のファイル名にしてください",
            "输出会覆盖输入；请指定其他文件"
        );
        return Err(source::in_file(&name, &cause).into());
    }
    let game = reading.load(studio, &file)?;
    let written = format.write(&game).map_err(|error| source::in_file(&name, error.message()))?;
    source::tell_notes(&name, &written.notes, studio.lang());
    if let Some(path) = output.filter(|path| path.as_os_str() != "-") {
        let failed = |cause: std::io::Error| source::in_file(&source::name(&path), &Text::from(cause.to_string()));
        return Ok(write_file(&path, &written.text).map_err(failed)?);
    }
    let mut out = Output::new();
    if format == Format::Json { out.json(&written.text) } else { out.line(&written.text) }?;
    out.finish()
}
