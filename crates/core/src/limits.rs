//! The limits that every problem shares. A question past one is refused.

use std::fmt;

use crate::Error;

/// The most that a question may need of something.
///
/// ```
/// use oddsmith_core::limits::MAX_ROWS;
///
/// assert!(MAX_ROWS.check(1e6).is_ok());
/// assert!(MAX_ROWS.check(1e6 + 1.0).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limit {
    /// The largest amount allowed.
    pub most: u64,
    /// What is counted, in the plural.
    pub unit: &'static str,
    /// What the asker can do about it.
    pub remedy: &'static str,
}

impl Limit {
    /// Allows a need, which may be an estimate.
    ///
    /// # Errors
    ///
    /// [`Error::PastLimit`] if `need` is above the limit.
    pub fn check(&'static self, need: f64) -> Result<(), Error> {
        if need <= self.most as f64 {
            Ok(())
        } else {
            Err(Error::PastLimit(self))
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.most, self.unit)
    }
}

/// The rows of one table.
pub const MAX_ROWS: Limit = Limit {
    most: 1_000_000,
    unit: "rows in a table",
    remedy: "ask a smaller question, or one that has no table",
};

/// The estimated work of one answer. A unit is about a nanosecond on one core.
pub const MAX_WORK: Limit = Limit {
    most: 60_000_000_000,
    unit: "units of work (about a minute)",
    remedy: "ask a smaller question; floating answers reach furthest, and tables least far",
};

/// The estimated memory of one answer.
pub const MAX_BYTES: Limit = Limit {
    most: 768 << 20,
    unit: "bytes of memory (768 MiB)",
    remedy: "ask a smaller question; floating answers reach furthest, and tables least far",
};

/// The estimated length of one exact denominator, before it is reduced.
pub const MAX_EXACT_BITS: Limit = Limit {
    most: 1 << 23,
    unit: "bits in an exact fraction",
    remedy: "ask for a floating answer, or for the fraction modulo a prime",
};
