//! A room in memory: one task, which reads its letters in turn and waits for no socket.

mod audience;
mod guard;
mod letters;
mod storing;

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use teban_engine::session::room::{Attendance, Host, Phase, Plan, Refusal};
use tokio::sync::{Notify, mpsc};
use tokio::task::{spawn_blocking, yield_now};
use tokio::time::{Instant, sleep_until};
use tracing::error;

pub use audience::error_message;
pub use guard::Lanes;
pub use letters::{Joining, Key, Letter, Question};

use super::hub::Hub;
use super::store::Write;
use super::thinkers::Thought;
use super::{refusals, secrets};
use audience::Audience;
use guard::Guard;

/// A room stays in memory to drop a flag that falls within this time. Any later one is dropped when
/// the room is next asked for, to the same effect.
const STAYS_FOR_FLAG_MS: u64 = 60 * 60 * 1000;

struct Room {
    hub: Arc<Hub>,
    id: String,
    host: Host,
    guard: Guard,
    audience: Audience,
    /// Who is connected through this server, and through each of the others.
    here: Attendance,
    elsewhere: Vec<Attendance>,
    is_attendance_shared: bool,
    thought: Option<Thought>,
    /// When the host next has a step to take or a flag to drop, by the servers' clock.
    wake_at: Option<u64>,
    /// Whether the database may hold more than the host.
    is_stale: bool,
    /// The version of the room that its heading was last written for, and when.
    headed: (u64, Option<Instant>),
    /// After a failure, the room does nothing by itself until then.
    retry_at: Option<Instant>,
    used_at: Instant,
    /// Why the room can no longer be served.
    end: Option<Refusal>,
}

/// Serves a room until it is idle or has ended.
pub async fn serve(hub: Arc<Hub>, id: String, mut letters: mpsc::Receiver<Letter>, look_again: Arc<Notify>) {
    let why = match Box::pin(Room::load(&hub, &id)).await {
        Ok(mut room) => match room.live(&mut letters, &look_again).await {
            Some(why) => why,
            None => return,
        },
        Err(why) => why,
    };
    hub.release(&id, || true);
    letters.close();
    while let Some(letter) = letters.recv().await {
        letter.refuse(&why);
    }
}

impl Room {
    async fn load(hub: &Arc<Hub>, id: &str) -> Result<Box<Room>, Refusal> {
        let read = hub.store.read(id, 0).await.map_err(|_| refusals::database_away())?;
        let stored = read.ok_or_else(refusals::no_such_room)?;
        let (shared, room) = (hub.clone(), id.to_owned());
        let restore = move || {
            let plan: Plan = serde_json::from_str(&stored.plan).map_err(|cause| cause.to_string())?;
            let (limits, now) = (shared.limits.of_a_room(), shared.clock.now());
            Host::restore(&shared.catalog, &room, (plan, stored.rows), limits, now).map_err(|cause| cause.to_string())
        };
        let restored = spawn_blocking(restore).await.unwrap_or_else(|crash| Err(crash.to_string()));
        let host = restored.map_err(|cause| {
            error!(room = id, cause, "a room cannot be replayed");
            refusals::cannot_replay()
        })?;
        host.check_whole()?;
        let mut room = Box::new(Room {
            hub: hub.clone(),
            id: id.to_owned(),
            guard: Guard::new(hub.lanes.clone()),
            headed: (0, None),
            host,
            audience: Audience::default(),
            here: Attendance::default(),
            elsewhere: stored.elsewhere,
            is_attendance_shared: true,
            thought: None,
            wake_at: Some(0),
            is_stale: false,
            retry_at: None,
            used_at: Instant::now(),
            end: None,
        });
        room.count_heads();
        Ok(room)
    }

    /// Gives why the room has ended, or nothing once it has left memory for being idle.
    async fn live(&mut self, letters: &mut mpsc::Receiver<Letter>, look_again: &Notify) -> Option<Refusal> {
        while self.end.is_none() {
            let alarm = self.alarm();
            let thought = async {
                match &mut self.thought {
                    Some(thought) => (thought.task, thought.answer().await),
                    None => pending().await,
                }
            };
            tokio::select! {
                Some(letter) = letters.recv() => {
                    self.used_at = Instant::now();
                    self.read(letter).await;
                }
                () = look_again.notified() => self.is_stale = true,
                (task, answer) = thought => {
                    self.thought = None;
                    // A failure has been dealt with: the task is asked again, or the room ends.
                    let _ = Box::pin(self.change(|host, now| {
                        host.answer(task, answer.clone(), now);
                        Ok(())
                    }))
                    .await;
                }
                () = sleep_until(alarm) => {
                    if self.is_idle() && self.hub.release(&self.id, || letters.is_empty()) {
                        return None;
                    }
                }
            }
            let _ = self.settle().await;
        }
        Box::pin(self.close()).await
    }

    /// Does all that follows from a change, and tells the sockets.
    async fn settle(&mut self) -> Result<(), Refusal> {
        self.check_open()?;
        self.retry_at = self.retry_at.filter(|&at| at > Instant::now());
        if self.retry_at.is_none() {
            let now = self.hub.clock.now();
            // A failure is tried again, and meanwhile the sockets hear of what is stored.
            if self.is_stale || self.wake_at.is_some_and(|due| due <= now) {
                let _ = Box::pin(self.change(|_, _| Ok(()))).await;
                yield_now().await;
            }
            if self.host.needs_rematch() {
                let _ = Box::pin(self.start_rematch()).await;
            }
        }
        self.attend().await;
        self.check_open()?;
        let (audience, host, now) = (&mut self.audience, &self.host, self.hub.clock.now());
        let told = self.guard.run(|| (audience.tell(host, now), host.wake_at()));
        let (slow_readers, wake_at) = told.ok_or_else(|| self.break_down("it panicked"))?;
        self.hub.metrics.slow_readers.add(slow_readers);
        self.wake_at = wake_at;
        if self.retry_at.is_none() {
            self.ask_opponent()?;
            // The lobby shows who is there.
            self.commit().await?;
        }
        Ok(())
    }

    fn check_open(&self) -> Result<(), Refusal> {
        self.end.clone().map_or(Ok(()), Err)
    }

    fn ask_opponent(&mut self) -> Result<(), Refusal> {
        let task = self.host.task().cloned();
        if task.as_ref().map(|task| task.id) != self.thought.as_ref().map(|thought| thought.task) {
            self.thought = None;
            if let Some(task) = task {
                let request = self.guarded(|host, _| host.request(&task, secrets::new_seed()))?;
                self.thought = Some(self.hub.thinkers.ask(self.host.entry().clone(), &task, request));
            }
        }
        Ok(())
    }

    /// When the room next has something to do by itself.
    fn alarm(&self) -> Instant {
        let now = Instant::now();
        let idle = Duration::from_secs(self.hub.limits.idle_seconds);
        let idle_at = Some(self.used_at + idle).filter(|&at| at > now).unwrap_or(now + idle);
        let wake_at = self.wake_at.map(|due| now + Duration::from_millis(due.saturating_sub(self.hub.clock.now())));
        let work_at = self.retry_at.or(self.is_stale.then_some(now)).or(wake_at);
        [work_at, self.audience.attendance_due_at()].into_iter().flatten().fold(idle_at, Instant::min)
    }

    fn is_idle(&self) -> bool {
        let has_work = self.wake_at.is_some_and(|due| due < self.hub.clock.now() + STAYS_FOR_FLAG_MS);
        let is_empty = self.audience.is_empty() && self.here == Attendance::default() && self.is_attendance_shared;
        is_empty
            && !has_work
            && self.thought.is_none()
            && self.used_at.elapsed().as_secs() >= self.hub.limits.idle_seconds
    }

    /// If the breakdown cannot be stored, the room comes back as it was before it.
    async fn close(&mut self) -> Option<Refusal> {
        let why = self.end.take()?;
        if self.host.check_whole().is_err() && !self.host.new_rows().1.is_empty() {
            let heading = Some(self.hub.heading(Phase::Over, None));
            let _ = self.hub.write(Write { heading, ..Hub::new_rows(&self.id, &self.host) }).await;
        }
        self.audience.close(&why);
        Some(why)
    }
}
