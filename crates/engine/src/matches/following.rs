//! What a match needs to follow one that is played on a server.

use super::Match;
use crate::base::Error;
use crate::record::Departure;

impl Match {
    /// Changes the seed of the luck to come.
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Sets which seats have left, and when. A departure that is still ahead is dropped.
    pub(crate) fn set_departures(&mut self, departures: &[Departure]) -> Result<(), Error> {
        departures.iter().try_for_each(|departure| self.check_seat(departure.seat))?;
        let behind = departures.iter().filter(|departure| departure.ply <= self.ply);
        self.departures = behind.map(|&departure| (self.node_at(departure.ply), departure)).collect();
        Ok(())
    }

    /// The time taken by the move that the line plays after `ply` moves.
    pub(crate) fn move_ms(&self, ply: usize) -> u32 {
        self.history.node(self.line[ply]).ms
    }
}
