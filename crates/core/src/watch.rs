use std::{fmt, ops::ControlFlow, sync::Arc};

use crate::{
    Error,
    limits::{MAX_BYTES, MAX_WORK},
};

type Progress = dyn Fn(f64) -> ControlFlow<()> + Send + Sync;
type Listener = dyn Fn(&str) + Send + Sync;

/// What a caller will spend on one answer. The default is the [`limits`](crate::limits), which
/// hold whatever the budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Budget {
    /// Units of work. A unit is about a nanosecond on one core.
    pub work: u64,
    /// Bytes of working memory.
    pub bytes: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            work: MAX_WORK.most,
            bytes: MAX_BYTES.most,
        }
    }
}

/// The caller's hold on long work: it sets a budget, hears of progress and may cancel.
///
/// The default hears nothing. All watches compare equal, so that two questions are equal whoever
/// watches them.
///
/// ```
/// use std::ops::ControlFlow;
/// use oddsmith_core::{Budget, Error, Watch};
///
/// let impatient = Watch::new(|_done| ControlFlow::Break(()));
/// assert_eq!(impatient.report(0.5), Err(Error::Cancelled));
///
/// let thrifty = Watch::default().with_budget(Budget { work: 50_000_000, bytes: 16 << 20 });
/// assert_eq!(thrifty.allow(1e9, 0.0), Err(Error::OverBudget("work")));
/// ```
#[derive(Clone, Default)]
pub struct Watch {
    progress: Option<Arc<Progress>>,
    listener: Option<Arc<Listener>>,
    budget: Budget,
}

impl Watch {
    /// A watch that calls `progress`, and cancels the work when that returns `Break`.
    ///
    /// It gets the share done of the present stage, from 0 to 1, perhaps from several threads and
    /// thousands of times a second.
    pub fn new(progress: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self {
            progress: Some(Arc::new(progress)),
            ..Self::default()
        }
    }

    /// The same watch, which refuses work past `budget`.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The same watch, which tells `listener` the name of each method that is used.
    #[must_use]
    pub fn on_method(self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self {
            listener: Some(Arc::new(listener)),
            ..self
        }
    }

    /// What the caller will spend.
    pub fn budget(&self) -> Budget {
        self.budget
    }

    /// Allows so much work and memory, which may be estimates.
    ///
    /// # Errors
    ///
    /// [`Error::PastLimit`] or [`Error::OverBudget`].
    pub fn allow(&self, work: f64, bytes: f64) -> Result<(), Error> {
        MAX_WORK.check(work)?;
        MAX_BYTES.check(bytes)?;
        if work > self.budget.work as f64 {
            Err(Error::OverBudget("work"))
        } else if bytes > self.budget.bytes as f64 {
            Err(Error::OverBudget("memory"))
        } else {
            Ok(())
        }
    }

    /// Tells the watcher which method a solver has chosen.
    #[inline]
    pub fn announce(&self, method: &str) {
        if let Some(listener) = &self.listener {
            listener(method);
        }
    }

    /// Tells the watcher the share of the work that is done.
    ///
    /// # Errors
    ///
    /// [`Error::Cancelled`] if the watcher wants no more.
    #[inline]
    pub fn report(&self, done: f64) -> Result<(), Error> {
        match &self.progress {
            Some(progress) if progress(done.clamp(0.0, 1.0)).is_break() => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch")
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}

impl PartialEq for Watch {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Watch {}
