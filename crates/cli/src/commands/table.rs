//! `teban table`.

use std::io::{self, BufWriter, Write};

use clap::Args;
use teban_engine::extras::{Extra, Table};

use crate::commands::OptionArgs;
use crate::screens::extras::table::{headings, line};
use crate::store::context::Context;
use crate::store::failure::Failure;

#[derive(Debug, Args)]
pub(crate) struct TableArgs {
    /// The game [default: the first that has a table]
    game: Option<String>,
    #[command(flatten)]
    options: OptionArgs,
}

impl TableArgs {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let entry = context.catalog.offering(Extra::Table, self.game.as_deref())?;
        let (table, lang) = (Table::new(entry, &self.options.for_game(entry)?)?, context.lang());
        let (headings, mut out) = (headings(&table, lang), BufWriter::new(io::stdout()));
        writeln!(out, "{}\n\n{}", table.note.get(lang), line(&headings, &headings))?;
        table.rows().try_for_each(|row| writeln!(out, "{}", line(&row, &headings)))?;
        Ok(out.flush()?)
    }
}
