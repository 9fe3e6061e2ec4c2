use oddsmith_core::Watch;

use crate::{Error, Menu};

/// A race between two pots: each turn pours a serving, until a pot is empty.
///
/// A pot that holds too little gives what it has, and the pots are checked before the first turn too.
///
/// ```
/// use oddsmith_soup::{Exact, Menu, Race};
///
/// let race = Race::new(50, 50, Menu::classic())?;
/// assert_eq!(race.odds(Exact)?.score.to_string(), "5/8");
/// # Ok::<(), oddsmith_soup::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Race {
    pub(crate) amounts: [u64; 2],
    pub(crate) menu: Menu,
    pub(crate) watch: Watch,
}

/// The places of the outcomes in an array of three.
pub(crate) const A_FIRST: usize = 0;
pub(crate) const TIE: usize = 1;
pub(crate) const B_FIRST: usize = 2;

impl Race {
    /// The race in which pot A holds `a` and pot B holds `b`.
    ///
    /// # Errors
    ///
    /// [`Error::NeverEnds`] if both hold something and the menu pours nothing.
    pub fn new(a: u64, b: u64, menu: Menu) -> Result<Self, Error> {
        if a > 0 && b > 0 && menu.drains() == [false; 2] {
            return Err(Error::NeverEnds);
        }
        Ok(Self {
            amounts: [a, b],
            menu,
            watch: Watch::default(),
        })
    }

    /// Has long work report to `watch`, which may cancel it.
    #[must_use]
    pub fn with_watch(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    /// The outcome, if a pot is empty from the start.
    pub(crate) fn over_at_once(&self) -> Option<usize> {
        outcome(self.amounts.map(|amount| amount == 0))
    }
}

/// The outcome when these pots are empty, if either is.
pub(crate) fn outcome(empty: [bool; 2]) -> Option<usize> {
    match empty {
        [true, false] => Some(A_FIRST),
        [true, true] => Some(TIE),
        [false, true] => Some(B_FIRST),
        [false, false] => None,
    }
}
