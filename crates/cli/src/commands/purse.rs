//! `teban purse`.

use std::io::{self, Write};

use clap::Args;
use teban_engine::extras::{Extra, Purse};

use crate::store::context::Context;
use crate::store::failure::Failure;

#[derive(Debug, Args)]
pub(crate) struct PurseArgs {
    /// Give them up, and start as a newcomer
    #[arg(long)]
    reset: bool,
}

impl PurseArgs {
    pub fn run(self, context: &Context) -> Result<(), Failure> {
        let (entry, store) = (context.catalog.offering(Extra::Purse, None)?, &context.store);
        let purse: Purse = if self.reset { store.try_update(|purse| *purse = Purse::new())? } else { store.read() };
        Ok(writeln!(io::stdout(), "{}", purse.text(entry).get(context.lang()))?)
    }
}
