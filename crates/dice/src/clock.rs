//! The time limit, which is also the measure of progress.

use std::ops::ControlFlow;
#[cfg(not(target_arch = "wasm32"))]
use std::time::Instant;

use oddsmith_core::Watch;
#[cfg(target_arch = "wasm32")]
use web_time::Instant;

use crate::{Draft, Error};

/// However short the limit, there are so many seconds to find some pick and count it.
const MIN_SECONDS: f64 = 0.25;

#[derive(Clone)]
pub(crate) struct Clock {
    pub(crate) watch: Watch,
    start: Instant,
    limit: f64,
}

impl Clock {
    pub(crate) fn start(draft: &Draft) -> Self {
        Self {
            watch: draft.watch.clone(),
            start: Instant::now(),
            limit: draft.time_limit().as_secs_f64(),
        }
    }

    /// Whether this share of the limit has passed.
    pub(crate) fn has_used(&self, share: f64) -> bool {
        self.start.elapsed().as_secs_f64() >= share * self.limit
    }

    /// Reports to the watch, and fails if it cancels or the time is over.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let used = self.start.elapsed().as_secs_f64() / self.limit.max(MIN_SECONDS);
        self.watch.report(used)?;
        if used < 1.0 {
            Ok(())
        } else {
            Err(Error::OutOfTime)
        }
    }

    /// A watch that cancels where [`Clock::check`] fails.
    pub(crate) fn to_watch(&self) -> Watch {
        let clock = self.clone();
        Watch::new(move |_| {
            clock
                .check()
                .map_or(ControlFlow::Break(()), ControlFlow::Continue)
        })
    }
}
