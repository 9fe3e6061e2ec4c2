//! Dice that are rolled together, of which all or some are added up.

use dashu_int::UBig;

use super::{ascending, keep, saturated, size, sum};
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
    cap: i64,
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
        Self::of(&dice.into_iter().collect::<Vec<_>>())
    }

    fn of(dice: &[Kind<'a>]) -> Self {
        let mut kinds: Vec<Kind<'a>> = Vec::new();
        for (_, index) in ascending(dice.iter().map(|(die, _)| die.face_count().cast_signed())) {
            match (dice[index], kinds.last_mut()) {
                ((_, 0), _) => {}
                // Like dice cost far less when they are known to be alike.
                ((die, more), Some((last, count))) if die == *last && more <= u64::MAX - *count => {
                    *count += more;
                }
                (kind, _) => kinds.push(kind),
            }
        }
        Self {
            kinds,
            cap: i64::MAX,
            watch: Watch::default(),
        }
    }

    /// Counts every total above `cap` as `cap`, and spares the work of telling them apart.
    #[must_use]
    pub fn with_cap(self, cap: i64) -> Self {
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
        let kept = keep.kept(count(kinds));
        if kept == count(kinds) {
            return sum::total(kinds, self.cap, watch);
        }
        if !keep.is_lowest() {
            return keep::highest(kinds, kept, self.cap, watch);
        }
        let mut negated = Vec::new();
        for (die, _) in kinds {
            negated.push(die.negated()?);
        }
        let total = keep::highest(&in_place_of(kinds, &negated), kept, i64::MAX, watch)?;
        Ok(total.negated()?.clamped(..=self.cap))
    }
}

impl Estimate {
    /// For [`Pool::total`].
    pub fn pool(dice: &[(Self, u64)], keep: Keep, cap: i64) -> Self {
        let order = ascending(dice.iter().map(|(die, _)| die.faces as i128));
        let mut kinds: Vec<_> = order.iter().map(|&(_, index)| dice[index]).collect();
        kinds.retain(|&(_, count)| count > 0);
        let kept = keep.kept(count(&kinds));
        if kept == count(&kinds) {
            return sum::plan(&kinds, cap).1;
        }
        if !keep.is_lowest() {
            return keep::plan(&kinds, kept, cap).1;
        }
        kinds.iter_mut().for_each(|(die, _)| *die = die.negated());
        let total = keep::plan(&kinds, kept, i64::MAX).1;
        total.negated().clamped(..=cap).after(&[total])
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
        let (_, estimate) = sum::allowed(&pool.kinds, pool.cap, &pool.watch)?;
        Ok([estimate.work, estimate.peak])
    }

    /// The sum of a roll of this die and one of `other`.
    ///
    /// # Errors
    ///
    /// As for [`Die::sum`].
    pub fn plus(&self, other: &Self) -> Result<Self, Error> {
        Pool::of(&[(self, 1), (other, 1)]).total(Keep::All)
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
        Pool::of(&[(self, count)]).total(Keep::All)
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
        Pool::of(&[(self, count)]).total(Keep::Highest(keep))
    }

    /// The total of the lowest `keep` of `count` rolls, or of all if there are no more.
    ///
    /// # Errors
    ///
    /// As for [`Die::sum`].
    pub fn keep_lowest(&self, count: u64, keep: u64) -> Result<Self, Error> {
        Pool::of(&[(self, count)]).total(Keep::Lowest(keep))
    }
}

/// The number of dice.
pub(super) fn count<D>(kinds: &[(D, u64)]) -> u64 {
    let counts = kinds.iter().map(|&(_, count)| count);
    counts.fold(0, u64::saturating_add)
}

/// The number of equally likely rolls of all the dice.
pub(super) fn rolls(kinds: &[Kind<'_>]) -> UBig {
    let rolls = |&(die, count): &Kind<'_>| die.total_weight.pow(size(count));
    kinds.iter().map(rolls).product()
}

/// Other dice, in the same numbers.
pub(super) fn in_place_of<'a>(kinds: &[Kind<'_>], dice: &'a [Die]) -> Vec<Kind<'a>> {
    let counts = kinds.iter().map(|&(_, count)| count);
    dice.iter().zip(counts).collect()
}

pub(super) fn estimates(kinds: &[Kind<'_>]) -> Vec<(Estimate, u64)> {
    let estimate = |&(die, count): &Kind<'_>| (Estimate::of(die), count);
    kinds.iter().map(estimate).collect()
}

/// Bounds the total of the highest `keep` dice, which has this stride and at most so many faces.
pub(super) fn shape(kinds: &[(Estimate, u64)], keep: u64, stride: u64, faces: f64) -> Estimate {
    let total = |face: fn(&Estimate) -> i64| {
        let (mut total, mut left) = (0, keep);
        for (face, index) in ascending(kinds.iter().map(|(die, _)| -i128::from(face(die)))) {
            let taken = left.min(kinds[index].1);
            total -= face * i128::from(taken);
            left -= taken;
        }
        saturated(total)
    };
    let bits = kinds.iter().map(|(die, count)| die.bits * *count as f64);
    let ends = [total(Estimate::lowest), total(Estimate::highest)];
    Estimate::spanning(ends, stride, faces, bits.sum())
}

/// The total of so many dice of each face, if it can be a face itself.
pub(super) fn total_of(faces: impl IntoIterator<Item = (i64, u64)>) -> Result<i64, Error> {
    let add = |total: i128, (face, count)| total.checked_add(i128::from(face) * i128::from(count));
    let total = faces.into_iter().try_fold(0, add).map(i64::try_from);
    total.and_then(Result::ok).ok_or(Error::FaceOverflow)
}
