use std::{fmt, ops::ControlFlow, sync::Arc};

use crate::Error;

type Callback = dyn Fn(f64) -> ControlFlow<()> + Send + Sync;

/// Hears how far long work has come, and may cancel it. The default hears nothing.
///
/// The callback gets the share done of the present stage, from 0 to 1, perhaps from several
/// threads and thousands of times a second. All watches compare equal, so that two questions are
/// equal whoever watches them.
///
/// ```
/// use std::ops::ControlFlow;
/// use oddsmith_core::{Error, Watch};
///
/// let impatient = Watch::new(|_done| ControlFlow::Break(()));
/// assert_eq!(impatient.report(0.5), Err(Error::Cancelled));
/// ```
#[derive(Clone, Default)]
pub struct Watch(Option<Arc<Callback>>);

impl Watch {
    /// A watch that calls `progress`, and cancels the work when that returns `Break`.
    pub fn new(progress: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(progress)))
    }

    /// Tells the watcher the share of the work that is done.
    ///
    /// # Errors
    ///
    /// [`Error::Cancelled`] if the watcher wants no more.
    #[inline]
    pub fn report(&self, done: f64) -> Result<(), Error> {
        match &self.0 {
            Some(progress) if progress(done.clamp(0.0, 1.0)).is_break() => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").finish_non_exhaustive()
    }
}

impl PartialEq for Watch {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Watch {}
