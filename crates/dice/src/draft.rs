use std::{sync::Arc, time::Duration};

use oddsmith_core::{Die, Real, Watch, limits::Limit};

use crate::{
    Counts, Error,
    clock::Clock,
    few,
    hand::{choices, hand_of, indices},
    limits::MAX_ROWS,
    search::{self, Proof, TopPicks},
};

/// The dice of one draft.
pub const MAX_DICE: Limit = Limit {
    most: 4000,
    unit: "dice in a draft",
    remedy: "pick from fewer",
};

/// How long a draft may take unless [`Draft::with_time_limit`] says otherwise.
pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30);

/// I take some of the dice and my opponent the rest. We roll, and the larger sum wins.
///
/// ```
/// use oddsmith_dice::{Die, Draft};
///
/// let dice = [4, 6, 8, 10, 12].map(|faces| Die::uniform(1..=faces).unwrap());
/// let picks = Draft::new(dice, 2)?.with_top(2)?.best_picks()?.proven()?;
/// assert_eq!(picks[0].dice, [3, 4]);
/// assert_eq!(picks[1].dice, [2, 4]);
/// # Ok::<(), oddsmith_dice::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Draft {
    dice: Arc<[Die]>,
    take: usize,
    top: usize,
    time_limit: Duration,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) watch: Watch,
}

/// Some dice to take, and how they fare against the rest.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Pick {
    /// Their indices, from 0 and ascending.
    pub dice: Vec<usize>,
    /// The exact counts of rolls.
    pub counts: Counts,
}

/// The best picks, by wins, with equal picks in dictionary order. There is at least one.
///
/// [`Draft::best_dice`] gives only the indices of the first.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub enum Ranking<T = Vec<Pick>> {
    /// Exactly the first of a ranking of all picks.
    Proven(T),
    /// The time limit ended the search.
    Unproven(Unproven),
}

/// The best picks that a search had found when the time limit ended it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Unproven {
    /// Best first, and perhaps fewer than were asked for. Their counts are exact.
    pub picks: Vec<Pick>,
    /// No other pick's chance of a win is above one of theirs by more than this.
    pub may_lose: Real,
    /// Whether the search found a bound. If not, `may_lose` is all that the last pick fails to win.
    pub has_bound: bool,
}

impl<T> Ranking<T> {
    /// The picks, if they are proven.
    ///
    /// # Errors
    ///
    /// [`Error::Unproven`] if they are not.
    pub fn proven(self) -> Result<T, Error> {
        match self {
            Self::Proven(picks) => Ok(picks),
            Self::Unproven(_) => Err(Error::Unproven),
        }
    }
}

impl Draft {
    /// A draft in which I take `take` of the dice.
    ///
    /// # Errors
    ///
    /// [`Error::NoDice`], [`Error::TooFewDice`], or [`Error::Core`] past [`MAX_DICE`].
    pub fn new(dice: impl Into<Arc<[Die]>>, take: usize) -> Result<Self, Error> {
        let dice = dice.into();
        MAX_DICE.check(dice.len() as f64)?;
        if dice.is_empty() {
            return Err(Error::NoDice);
        }
        if take > dice.len() {
            return Err(Error::TooFewDice {
                take,
                dice: dice.len(),
            });
        }
        Ok(Self {
            dice,
            take,
            top: 1,
            time_limit: DEFAULT_TIME_LIMIT,
            watch: Watch::default(),
        })
    }

    /// A draft in which I take half of the dice.
    ///
    /// # Errors
    ///
    /// [`Error::OddDice`], and those of [`Draft::new`].
    pub fn half(dice: impl Into<Arc<[Die]>>) -> Result<Self, Error> {
        let dice = dice.into();
        match dice.len() {
            count if count % 2 == 1 => Err(Error::OddDice(count)),
            count => Self::new(dice, count / 2),
        }
    }

    /// Asks for the best `top` picks, or for all if there are no more. The default is 1.
    ///
    /// # Errors
    ///
    /// [`Error::NoPicks`] for 0, and [`Error::Core`] if that makes more than [`MAX_ROWS`].
    pub fn with_top(self, top: usize) -> Result<Self, Error> {
        if top == 0 {
            return Err(Error::NoPicks);
        }
        let top = top.min(choices(self.dice.len(), self.take));
        MAX_ROWS.check(top as f64)?;
        Ok(Self { top, ..self })
    }

    /// Bounds the time of the search and the counts together.
    ///
    /// However short the limit, they get a quarter of a second to find and count some pick.
    #[must_use]
    pub fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Reports to `watch` how much of the time limit has passed, and lets it cancel. Its budget holds
    /// for each exact count.
    #[must_use]
    pub fn with_watch(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    /// The dice to pick from.
    pub fn dice(&self) -> &[Die] {
        &self.dice
    }

    /// How many of them I take.
    pub fn take(&self) -> usize {
        self.take
    }

    /// How many picks are asked for, or the number of all picks if that is less.
    pub fn top(&self) -> usize {
        self.top
    }

    /// How long the answer may take.
    pub fn time_limit(&self) -> Duration {
        self.time_limit
    }

    /// Finds the picks that win most often, with their exact counts.
    ///
    /// The time is mostly that of one exact count for each pick, which for n dice grows as n³.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfTime`], and [`Error::Core`] if a count or the list of picks is past a
    /// [limit](crate::limits) or the budget, if a total does not fit an `i64`, or if the watch cancels.
    pub fn best_picks(&self) -> Result<Ranking, Error> {
        let clock = Clock::start(self);
        let mut top = TopPicks::new(self, &clock, self.top);
        let proof = match (self.top == 1).then(|| self.best_of_few()).flatten() {
            Some(dice) => Proof::Alone(hand_of(&dice, self.dice.len())),
            None => search::prove(&mut top)?,
        };
        Ok(match proof {
            Proof::Alone(hand) => {
                let (dice, counts) = (indices(&hand), top.count(&hand)?);
                Ranking::Proven(vec![Pick { dice, counts }])
            }
            Proof::Ranked => Ranking::Proven(top.into_picks()),
            Proof::Unfinished(gap) => Ranking::Unproven(top.unproven(gap)),
        })
    }

    /// Finds the indices of the best pick alone. That mostly needs no exact count, and so is quicker.
    ///
    /// # Errors
    ///
    /// Those of [`Draft::best_picks`].
    pub fn best_dice(&self) -> Result<Ranking<Vec<usize>>, Error> {
        if let Some(dice) = self.best_of_few() {
            return Ok(Ranking::Proven(dice));
        }
        let clock = Clock::start(self);
        let mut top = TopPicks::new(self, &clock, 1);
        Ok(match search::prove(&mut top)? {
            Proof::Alone(hand) => Ranking::Proven(indices(&hand)),
            Proof::Ranked => Ranking::Proven(top.into_picks().swap_remove(0).dice),
            Proof::Unfinished(gap) => Ranking::Unproven(top.unproven(gap)),
        })
    }

    fn best_of_few(&self) -> Option<Vec<usize>> {
        if 2 * self.take != self.dice.len() {
            return None;
        }
        let copies = |(face, weight)| {
            std::iter::repeat_n(face, usize::try_from(weight).unwrap_or(usize::MAX))
        };
        let (best, method) =
            few::best_half(self.dice.iter().map(|die| die.faces().flat_map(copies)))?;
        self.watch.announce(method);
        Some(best)
    }
}
