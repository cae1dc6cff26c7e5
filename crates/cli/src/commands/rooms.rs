//! The switches for playing in a room.

use clap::Args;
use teban_engine::session::NewGame;
use teban_engine::{Entry, tr};

use crate::sitting::room::{Address, Entrance, Remote, Server};
use crate::store::context::Context;
use crate::store::failure::Failure;

#[derive(Debug, Default, Args)]
pub(crate) struct SeatArgs {
    /// Your name in the room [default: from the settings]
    #[arg(long)]
    name: Option<String>,
    /// The seat to take in the room, from 1 [default: the first that is open]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    seat: Option<u16>,
    /// Watch the room, and take no seat
    #[arg(long, conflicts_with_all = ["name", "seat"])]
    watch: bool,
}

#[derive(Debug, Args)]
pub(crate) struct JoinArgs {
    /// The invitation
    url: String,
    #[command(flatten)]
    seat: SeatArgs,
}

#[derive(Debug, Default, Args)]
pub(crate) struct HostArgs {
    /// Play in a new room on this server, and get an invitation to it
    #[arg(long, value_name = "URL", conflicts_with_all = ["seed", "save"])]
    server: Option<String>,
    /// List the room in the server's lobby
    #[arg(long, requires = "server")]
    public: bool,
    #[command(flatten)]
    seat: SeatArgs,
}

impl SeatArgs {
    fn entrance(&self) -> Entrance {
        Entrance { name: self.name.clone(), seat: self.seat.map(|number| usize::from(number) - 1), watch: self.watch }
    }
}

impl JoinArgs {
    pub fn join(&self, context: &Context) -> Result<Remote, Failure> {
        Remote::join(context, Address::parse(&self.url)?, &self.seat.entrance())
    }
}

impl HostArgs {
    /// A new room, if a server was named.
    pub fn create(&self, context: &Context, entry: &Entry, choices: &NewGame) -> Result<Option<Remote>, Failure> {
        let Some(server) = &self.server else {
            if self.seat.name.is_some() || self.seat.seat.is_some() || self.seat.watch {
                let cause = tr!("--name, --seat and --watch are for a room; add --server");
                return Err(cause.into());
            }
            return Ok(None);
        };
        let address = Server::parse(server)?.create(entry, choices, self.public)?;
        Remote::join(context, address, &self.seat.entrance()).map(Some)
    }
}
