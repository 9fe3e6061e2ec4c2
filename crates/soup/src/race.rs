use oddsmith_core::{Watch, chain::Chain};

use crate::{Error, Menu, model::Model};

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
    pub(crate) first: Option<Pot>,
    pub(crate) watch: Watch,
}

/// One of the two pots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Pot {
    /// Pot A.
    A,
    /// Pot B.
    B,
}

/// How a race ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Outcome {
    /// A runs out while B holds something.
    AFirst,
    /// Both run out on the same turn.
    Tie,
    /// B runs out while A holds something.
    BFirst,
}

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
            first: None,
            watch: Watch::default(),
        })
    }

    /// Drains `pot` first in each turn. If it runs out, the other pot is spared, so there is no tie.
    /// In a duel, the pot that is drained first belongs to the side that strikes second.
    ///
    /// ```
    /// use oddsmith_soup::{Die, Exact, Menu, Pot, Race};
    ///
    /// let blow = Die::uniform(0..=1)?;
    /// let duel = Race::new(1, 1, Menu::independent(&blow, &blow)?)?.with_first(Pot::B);
    /// assert_eq!(duel.odds(Exact)?.b_first.to_string(), "2/3");
    /// # Ok::<(), oddsmith_soup::Error>(())
    /// ```
    #[must_use]
    pub fn with_first(self, pot: Pot) -> Self {
        Self {
            first: Some(pot),
            ..self
        }
    }

    /// Has long work keep to the budget of `watch` and report to it, which may cancel it.
    #[must_use]
    pub fn with_watch(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    /// What pots A and B hold at the start.
    pub fn amounts(&self) -> [u64; 2] {
        self.amounts
    }

    /// What a turn may pour.
    pub fn menu(&self) -> &Menu {
        &self.menu
    }

    /// The pot that is drained first in each turn, unless both are drained at once.
    pub fn first(&self) -> Option<Pot> {
        self.first
    }

    /// The rules, for [`chain`](crate::chain)'s solver. A state is what the pots hold, and an outcome
    /// comes with what is left in the other pot.
    ///
    /// # Errors
    ///
    /// [`Error::Core`] if two dice have more than [`MAX_SERVINGS`](crate::MAX_SERVINGS) pairs of faces.
    pub fn rules(&self) -> Result<impl Chain<State = (u64, u64), Outcome = (Outcome, u64)>, Error> {
        self.model()
    }

    pub(crate) fn model(&self) -> Result<Model<'_>, Error> {
        Ok(Model {
            amounts: self.amounts,
            servings: if self.is_over() {
                Vec::new().into()
            } else {
                self.menu.listed(self.amounts)?
            },
            first: self.first,
        })
    }

    /// Whether a pot is empty from the start.
    pub(crate) fn is_over(&self) -> bool {
        self.amounts.contains(&0)
    }
}
