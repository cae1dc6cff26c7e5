//! Keeping a room in step with the database. Between letters, all that the host holds is stored.

use std::time::Duration;

use teban_engine::session::room::{Attendance, Host, Phase, Refusal};
use tokio::time::Instant;
use tracing::{debug, error};

use super::Room;
use crate::server::clock::today;
use crate::server::hub::Hub;
use crate::server::store::{Failure, Write};
use crate::server::{refusals, secrets};

/// How often a change is tried while other servers keep getting there first.
const ATTEMPTS: usize = 8;
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(500);
/// Steps alone renew a room's date this many times in the span for which it is kept.
const TOUCHES: u32 = 100;

impl Room {
    /// Makes a change and stores it, with every step that falls due before and after it.
    pub(super) async fn change<T>(
        &mut self,
        change: impl Fn(&mut Host, u64) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        for _ in 0..ATTEMPTS {
            let has_looked = self.is_stale;
            if self.is_stale {
                Box::pin(self.look()).await?;
            }
            let run = self.guarded(|host, now| {
                host.run(now, &mut secrets::new_seed)?;
                let done = change(host, now);
                host.run(now, &mut secrets::new_seed).map(|()| done)
            });
            let done = run?.map_err(|fault: teban_engine::Text| self.break_down(&fault.to_string()))?;
            match self.commit().await? {
                true if done.is_ok() || has_looked => return done,
                // What is refused here may be right after what another server has done.
                _ => self.is_stale = true,
            }
        }
        Err(refusals::busy())
    }

    /// Runs the game's code, and ends the room if that panics.
    pub(super) fn guarded<T>(&mut self, work: impl FnOnce(&mut Host, u64) -> T) -> Result<T, Refusal> {
        self.check_open()?;
        let (host, now) = (&mut self.host, self.hub.clock.now());
        self.guard.run(|| work(host, now)).ok_or_else(|| self.break_down("it panicked"))
    }

    pub(super) fn break_down(&mut self, cause: &str) -> Refusal {
        error!(room = self.id, game = self.host.plan().game(), cause, "a game has failed, and its room ends");
        self.hub.metrics.crashes.add(1);
        self.host.break_down();
        self.end_with(self.host.check_whole().err().unwrap_or_else(refusals::cannot_replay))
    }

    fn end_with(&mut self, why: Refusal) -> Refusal {
        self.end.insert(why).clone()
    }

    fn fail(&mut self) -> Refusal {
        self.retry_at = Some(Instant::now() + PAUSE_AFTER_FAILURE);
        refusals::database_away()
    }

    /// Reads what other servers have added.
    async fn look(&mut self) -> Result<(), Refusal> {
        let read = self.hub.store.read(&self.id, self.host.new_rows().0).await;
        let stored = read.map_err(|_| self.fail())?.ok_or_else(|| self.end_with(refusals::no_such_room()))?;
        let caught_up = self.guarded(|host, now| host.catch_up(stored.rows, now))?;
        self.check_replay(caught_up)?;
        self.is_stale = false;
        self.elsewhere = stored.elsewhere;
        self.count_heads();
        Ok(())
    }

    fn check_replay(&mut self, replayed: Result<(), teban_engine::Error>) -> Result<(), Refusal> {
        // The cause may name a secret move, so only the log has it.
        if let Err(cause) = replayed {
            error!(room = self.id, %cause, "a room cannot be replayed");
            return Err(self.end_with(refusals::cannot_replay()));
        }
        self.host.check_whole().map_err(|why| self.end_with(why))
    }

    /// Stores the new rows, or else forgets them. Gives false if another server was first.
    pub(super) async fn commit(&mut self) -> Result<bool, Refusal> {
        let has_rows = !self.host.new_rows().1.is_empty();
        let has_changed = self.host.room_version() != self.headed.0;
        if !(has_rows || has_changed && self.host.plan().is_public()) {
            self.headed.0 = self.host.room_version();
            return Ok(true);
        }
        let is_old =
            self.headed.1.is_none_or(|at| at.elapsed() * TOUCHES > Duration::from_secs(self.hub.limits.kept_seconds));
        let mut heading = None;
        if has_changed || is_old {
            let (phase, listing) = self.guarded(|host, _| (host.phase(), host.listing()))?;
            if !has_rows && listing.is_none() {
                self.headed.0 = self.host.room_version();
                return Ok(true);
            }
            heading = Some(self.hub.heading(phase, listing));
            debug!(room = self.id, ?phase, "a room has changed");
        }
        let written = self.hub.write(Write { heading, ..Hub::new_rows(&self.id, &self.host) }).await;
        if written.is_ok() {
            self.host.mark_stored();
            if has_changed || is_old {
                self.headed = (self.host.room_version(), Some(Instant::now()));
            }
            return Ok(true);
        }
        self.is_stale = true;
        self.forget_new_rows()?;
        if matches!(written, Err(Failure::Overtaken)) { Ok(false) } else { Err(self.fail()) }
    }

    fn forget_new_rows(&mut self) -> Result<(), Refusal> {
        if self.host.new_rows().1.is_empty() {
            return Ok(());
        }
        let rolled_back = self.guarded(Host::roll_back)?;
        self.check_replay(rolled_back)
    }

    /// The new room is stored first. If another server's is then chosen, it expires unseen.
    pub(super) async fn start_rematch(&mut self) -> Result<(), Refusal> {
        if !self.host.needs_rematch() {
            return Ok(());
        }
        let (hub, id) = (self.hub.clone(), secrets::new_id());
        let made = self.guarded(|host, now| {
            let next = host.rematch(&id, (secrets::new_seed(), &today()), now)?;
            Ok(Write { heading: Some(hub.heading(Phase::Waiting, None)), ..hub.first_write(&id, &next) })
        });
        let write = made?.map_err(|error: teban_engine::Error| self.break_down(&error.to_string()))?;
        if let Err(refusal) = hub.add(write).await {
            self.fail();
            self.forget_new_rows()?;
            return Err(refusal);
        }
        self.commit().await.map(drop)
    }

    /// Tells the host and the other servers who is here, if that has changed.
    pub(super) async fn attend(&mut self) {
        if let Some(here) = self.audience.take_attendance().filter(|here| *here != self.here) {
            self.here = here;
            self.is_attendance_shared = false;
            self.count_heads();
        }
        if !self.is_attendance_shared && self.retry_at.is_none() {
            self.is_attendance_shared =
                self.hub.store.attend(&self.id, &self.here).await.map_err(|_| self.fail()).is_ok();
        }
    }

    pub(super) fn count_heads(&mut self) {
        let everywhere = || self.elsewhere.iter().chain([&self.here]);
        let attendance = Attendance {
            seats: everywhere().flat_map(|there| there.seats.iter().copied()).collect(),
            spectators: everywhere().map(|there| there.spectators).sum(),
        };
        self.host.attend(&attendance, self.hub.clock.now());
    }
}
