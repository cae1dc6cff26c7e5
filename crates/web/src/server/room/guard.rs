//! Running a game's own code, which may be slow or may panic.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tokio::task::block_in_place;

use crate::server::lock;

const SLOW: Duration = Duration::from_millis(20);
/// How many quick calls it takes a room to be trusted again.
const PROBATION: u32 = 64;
/// Long enough for a quick game that has only lost its core to another thread.
const WAIT_FOR_LANE: Duration = Duration::from_millis(5);

/// The threads that may run a game without handing their other work over.
pub struct Lanes {
    traffic: Mutex<Traffic>,
    freed: Condvar,
}

struct Traffic {
    free: usize,
    /// Whether a wait has been in vain since a lane was last freed.
    is_jammed: bool,
}

impl Lanes {
    pub fn new(count: usize) -> Lanes {
        Lanes { traffic: Mutex::new(Traffic { free: count, is_jammed: false }), freed: Condvar::new() }
    }

    /// Waits a moment first, or else a burst of moves would start a thread for each room.
    fn enter(&self) -> bool {
        let must_wait = |traffic: &mut Traffic| traffic.free == 0 && !traffic.is_jammed;
        let waited = self.freed.wait_timeout_while(lock(&self.traffic), WAIT_FOR_LANE, must_wait);
        let (mut traffic, _) = waited.unwrap_or_else(PoisonError::into_inner);
        traffic.is_jammed = traffic.free == 0;
        traffic.free = traffic.free.saturating_sub(1);
        !traffic.is_jammed
    }

    fn leave(&self) {
        let mut traffic = lock(&self.traffic);
        traffic.is_jammed = false;
        traffic.free += 1;
        // Waking costs a system call, and nobody waits while another lane is free.
        if traffic.free == 1 {
            drop(traffic);
            self.freed.notify_all();
        }
    }
}

/// Handing a thread's other work over costs more than a usual move. So it is done only for a room
/// that has been slow, or when so many threads are in games that too few would be left.
pub struct Guard {
    lanes: Arc<Lanes>,
    probation: u32,
}

impl Guard {
    pub fn new(lanes: Arc<Lanes>) -> Guard {
        Guard { lanes, probation: 0 }
    }

    /// Gives nothing if the work panics, which the panic's own message reports.
    pub fn run<T>(&mut self, work: impl FnOnce() -> T) -> Option<T> {
        let timed = || {
            let began = Instant::now();
            (catch_unwind(AssertUnwindSafe(work)).ok(), began.elapsed())
        };
        let (done, took) = if self.probation == 0 && self.lanes.enter() {
            let timed = timed();
            self.lanes.leave();
            timed
        } else {
            block_in_place(timed)
        };
        self.probation = if took > SLOW { PROBATION } else { self.probation.saturating_sub(1) };
        done
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_more_threads_enter_than_there_are_lanes_and_a_panic_frees_its_lane() {
        let lanes = Arc::new(Lanes::new(1));
        assert_eq!(Guard::new(lanes.clone()).run(|| lanes.enter()), Some(false));
        assert_eq!(Guard::new(lanes.clone()).run(|| panic!("a bad game")), None::<()>);
        assert!(lanes.enter());
        assert!(!lanes.enter() && lock(&lanes.traffic).is_jammed);
    }
}
