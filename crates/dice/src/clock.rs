//! The time limit, which is also the measure of progress.

#[cfg(not(target_arch = "wasm32"))]
use std::time::Instant;

use oddsmith_core::Watch;
#[cfg(target_arch = "wasm32")]
use web_time::Instant;

use crate::{Draft, Error};

/// However short the limit, there are so many seconds to find some pick and count it.
const MIN_SECONDS: f64 = 0.25;

pub(crate) struct Clock<'a> {
    pub(crate) watch: &'a Watch,
    start: Instant,
    limit: f64,
}

impl<'a> Clock<'a> {
    pub(crate) fn start(draft: &'a Draft) -> Self {
        Self {
            watch: &draft.watch,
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
        self.check_ahead(0.0)
    }

    /// As [`Clock::check`], before so much work that cannot be interrupted.
    pub(crate) fn check_ahead(&self, work: f64) -> Result<(), Error> {
        let (spent, limit) = (
            self.start.elapsed().as_secs_f64(),
            self.limit.max(MIN_SECONDS),
        );
        self.watch.report(spent / limit)?;
        if spent + work * 1e-9 < limit {
            Ok(())
        } else {
            Err(Error::OutOfTime)
        }
    }
}
