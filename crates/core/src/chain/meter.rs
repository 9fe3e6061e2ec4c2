//! Counts a pass's work, memory and roundings as it goes, since a chain states no cost.

use crate::{Error, Watch, number::Semiring};

/// The work of adding a short number, times a move's chance, to another.
pub(super) const STEP_WORK: f64 = 3.0;

/// The watch hears of the work each time that it has grown by so much.
const REPORT_WORK: f64 = 1e5;

/// Why a pass stopped.
pub(super) enum Stop {
    TooManyRoundings,
    Error(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::TooManyRoundings => Self::TooSmall,
            Stop::Error(error) => error,
        }
    }
}

pub(super) struct Meter<'a> {
    pub(super) watch: &'a Watch,
    /// How much of the budget a unit of work takes, which is more in a trial for dearer numbers.
    price: f64,
    pub(super) work: f64,
    next_report: f64,
    /// How many more roundings may follow one another, where they count.
    pub(super) roundings_left: Option<usize>,
}

impl<'a> Meter<'a> {
    pub(super) fn new(watch: &'a Watch, price: f64) -> Self {
        Self {
            watch,
            price,
            work: 0.0,
            next_report: REPORT_WORK,
            roundings_left: None,
        }
    }

    /// Notes some work, done while the pass holds `bytes`.
    #[inline]
    pub(super) fn spend(&mut self, work: f64, bytes: impl FnOnce() -> f64) -> Result<(), Error> {
        self.work += work;
        if self.work < self.next_report {
            return Ok(());
        }
        self.next_report = self.work + REPORT_WORK;
        self.foresee(0.0, bytes())?;
        self.watch
            .report(self.work * self.price / self.watch.budget().work as f64)
    }

    /// Refuses at once what is known to lie ahead, if it is too much.
    pub(super) fn foresee(&self, work: f64, bytes: f64) -> Result<(), Error> {
        self.watch.allow((self.work + work) * self.price, bytes)
    }

    /// Notes that results now rest on so many more roundings in a row.
    pub(super) fn round(&mut self, roundings: usize) -> Result<(), Stop> {
        if let Some(left) = &mut self.roundings_left {
            *left = left.checked_sub(roundings).ok_or(Stop::TooManyRoundings)?;
        }
        Ok(())
    }
}

/// The work of adding a number as long as this one, times a move's chance, to another.
#[inline]
pub(super) fn step_work<N: Semiring>(number: &N) -> f64 {
    number
        .words()
        .map_or(STEP_WORK, |words| 150.0 + 4.0 * words)
}

/// The memory of a number.
#[inline]
pub(super) fn bytes<N: Semiring>(number: &N) -> f64 {
    size_of::<N>() as f64 + 8.0 * number.words().unwrap_or(0.0)
}
