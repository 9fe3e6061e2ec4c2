//! Dice that are rolled together, of which all or some are added up.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{estimate::saturated, keep, sum};
use crate::{Die, Error, Estimate, Watch};

/// So many rolls of a die.
pub(super) type Kind<'a> = (&'a Die, u64);

/// Dice that are rolled together, alike or not.
///
/// ```
/// use oddsmith_core::{Die, Keep, Pool};
///
/// let (d6, d10) = (Die::uniform(1..=6)?, Die::uniform(1..=10)?);
/// let better = Pool::new([(&d6, 1), (&d10, 1)]).total(Keep::Highest(1))?;
/// assert_eq!(better.mean().to_string(), "73/12");
/// # Ok::<(), oddsmith_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pool<'a> {
    /// Those of fewer faces come first.
    kinds: Vec<Kind<'a>>,
    cap: Option<i64>,
    watch: Watch,
}

/// Which dice of a [`Pool`] count. Where it has too few, all are kept or all are dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Keep {
    /// Every die.
    All,
    /// So many of the highest.
    Highest(u64),
    /// So many of the lowest.
    Lowest(u64),
    /// All but so many of the highest.
    DropHighest(u64),
    /// All but so many of the lowest.
    DropLowest(u64),
}

impl Keep {
    /// How many of `count` dice are kept.
    pub fn kept(self, count: u64) -> u64 {
        match self {
            Self::All => count,
            Self::Highest(kept) | Self::Lowest(kept) => kept.min(count),
            Self::DropHighest(dropped) | Self::DropLowest(dropped) => count.saturating_sub(dropped),
        }
    }

    /// Whether it is the lowest dice that are kept.
    pub fn is_lowest(self) -> bool {
        matches!(self, Self::Lowest(_) | Self::DropHighest(_))
    }
}

impl<'a> Pool<'a> {
    /// A pool with so many of each die.
    pub fn new(dice: impl IntoIterator<Item = (&'a Die, u64)>) -> Self {
        let kinds = dice
            .into_iter()
            .filter(|&(_, count)| count > 0)
            .sorted_by_cached_key(|(die, _)| (die.face_count(), die.lowest(), die.highest()))
            .coalesce(|a, b| match a.1.checked_add(b.1) {
                Some(count) if a.0 == b.0 => Ok((a.0, count)),
                _ => Err((a, b)),
            });
        Self {
            kinds: kinds.collect(),
            cap: None,
            watch: Watch::default(),
        }
    }

    /// Counts every total above `cap` as `cap`, and spares the work of telling them apart. The
    /// weights may then lose a common factor.
    #[must_use]
    pub fn with_cap(self, cap: Option<i64>) -> Self {
        Self { cap, ..self }
    }

    /// Keeps to the budget of `watch`, which hears of progress and may cancel.
    #[must_use]
    pub fn with_watch(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    /// The total of the dice that are kept. That of none is 0.
    ///
    /// # Errors
    ///
    /// [`Error::FaceOverflow`] if a total does not fit an `i64`, and those of [`Estimate::check`]
    /// and [`Watch::report`].
    pub fn total(&self, keep: Keep) -> Result<Die, Error> {
        let (kinds, watch) = (&self.kinds[..], &self.watch);
        let count = count(kinds);
        let kept = keep.kept(count);
        if kept == count {
            return match self.cap {
                Some(cap) => sum::capped(kinds, cap, watch),
                None => sum::sum(kinds, watch),
            };
        }
        if !keep.is_lowest() {
            return keep::highest(kinds, kept, self.cap, watch);
        }
        let negated: Vec<_> = kinds.iter().map(|(die, _)| die.negated()).try_collect()?;
        let counts = kinds.iter().map(|&(_, count)| count);
        let kinds = negated.iter().zip(counts).collect_vec();
        let total = keep::highest(&kinds, kept, None, watch)?.negated()?;
        Ok(total.clamped(..=self.cap.unwrap_or(i64::MAX)))
    }
}

impl Estimate {
    /// For [`Pool::total`].
    pub fn pool(dice: &[(Self, u64)], keep: Keep, cap: Option<i64>) -> Self {
        let mut kinds = dice.to_vec();
        kinds.retain(|&(_, count)| count > 0);
        kinds.sort_by(|a, b| a.0.faces.total_cmp(&b.0.faces));
        let kept = keep.kept(count(&kinds));
        if kept == count(&kinds) {
            return match cap {
                Some(cap) => sum::capped_estimate(&kinds, cap),
                None => sum::plan(&kinds).1,
            };
        }
        if !keep.is_lowest() {
            return keep::plan(&kinds, kept, cap).1;
        }
        kinds.iter_mut().for_each(|(die, _)| *die = die.negated());
        let total = keep::plan(&kinds, kept, None).1;
        let capped = total.negated().clamped(..=cap.unwrap_or(i64::MAX));
        capped.after(&[total])
    }
}

impl Die {
    /// The sum of one roll of each die. The sum of none is 0.
    ///
    /// # Errors
    ///
    /// [`Error::FaceOverflow`] if a total does not fit an `i64`, and [`Error::PastLimit`] if the
    /// sum would take too much time or memory.
    pub fn sum<'a>(dice: impl IntoIterator<Item = &'a Self>) -> Result<Self, Error> {
        Pool::new(dice.into_iter().map(|die| (die, 1))).total(Keep::All)
    }

    /// The units of work and the bytes that [`Die::sum`] would take.
    ///
    /// # Errors
    ///
    /// Those that [`Die::sum`] would give.
    pub fn sum_cost<'a>(dice: impl IntoIterator<Item = &'a Self>) -> Result<[f64; 2], Error> {
        let pool = Pool::new(dice.into_iter().map(|die| (die, 1)));
        let (_, estimate) = sum::allowed(&pool.kinds, &pool.watch)?;
        Ok([estimate.work, estimate.peak])
    }

    /// The sum of a roll of this die and one of `other`.
    ///
    /// # Errors
    ///
    /// As for [`Die::sum`].
    pub fn plus(&self, other: &Self) -> Result<Self, Error> {
        Self::sum([self, other])
    }

    /// The sum of `count` rolls of this die.
    ///
    /// ```
    /// let three_d6 = oddsmith_core::Die::uniform(1..=6)?.repeated(3)?;
    /// assert_eq!(three_d6.weight(10), Some(&27u8.into()));
    /// # Ok::<(), oddsmith_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Die::sum`].
    pub fn repeated(&self, count: u64) -> Result<Self, Error> {
        Pool::new([(self, count)]).total(Keep::All)
    }

    /// The total of the highest `keep` of `count` rolls, or of all if there are no more.
    ///
    /// ```
    /// let ability = oddsmith_core::Die::uniform(1..=6)?.keep_highest(4, 3)?;
    /// assert_eq!(ability.mean().to_string(), "15869/1296");
    /// # Ok::<(), oddsmith_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Die::sum`].
    pub fn keep_highest(&self, count: u64, keep: u64) -> Result<Self, Error> {
        Pool::new([(self, count)]).total(Keep::Highest(keep))
    }

    /// The total of the lowest `keep` of `count` rolls, or of all if there are no more.
    ///
    /// # Errors
    ///
    /// As for [`Die::sum`].
    pub fn keep_lowest(&self, count: u64, keep: u64) -> Result<Self, Error> {
        Pool::new([(self, count)]).total(Keep::Lowest(keep))
    }
}

/// The number of dice.
pub(super) fn count<D>(kinds: &[(D, u64)]) -> u64 {
    let counts = kinds.iter().map(|&(_, count)| count);
    counts.fold(0, u64::saturating_add)
}

pub(super) fn estimates(kinds: &[Kind<'_>]) -> Vec<(Estimate, u64)> {
    let estimate = |&(die, count): &Kind<'_>| (Estimate::of(die), count);
    kinds.iter().map(estimate).collect()
}

/// The total of the highest `keep` dice when each shows its `face`.
pub(super) fn best_total(kinds: &[(Estimate, u64)], keep: u64, face: fn(&Estimate) -> i64) -> i64 {
    let (mut total, mut left) = (0i128, keep);
    for (die, count) in kinds.iter().sorted_by_key(|(die, _)| Reverse(face(die))) {
        let taken = left.min(*count);
        total += i128::from(face(die)) * i128::from(taken);
        left -= taken;
    }
    saturated(total)
}
