use crate::{Arithmetic, Error, number::Semiring};

/// One row of a distribution: a total of type `T`, with its chances in the arithmetic `A`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Total<T, A: Arithmetic> {
    /// The total.
    pub total: T,
    /// The chance of this total.
    pub exactly: A::Chance,
    /// The chance of this total or a lower one.
    pub at_most: A::Chance,
    /// The chance of this total or a higher one.
    pub at_least: A::Chance,
}

impl<T, A: Arithmetic> Total<T, A> {
    /// Tabulates ascending totals with their chances, and leaves the impossible ones out.
    ///
    /// `no_total` is the chance that there is no total, as after a bust, and is mostly 0. Each tail
    /// and each complement is a sum of its own, so no subtraction costs it digits.
    ///
    /// ```
    /// use oddsmith_core::{Exact, Total, number::Field};
    ///
    /// let (half, zero) = (Exact.divide(Exact.count(1), 2)?, Exact.count(0));
    /// let chances = vec![(0, half.clone()), (1, zero.clone()), (2, half)];
    /// let rows = Total::tabulate(Exact, chances, &zero)?;
    /// assert_eq!((rows[1].total, rows[1].at_least.to_string()), (2, "1/2".into()));
    /// # Ok::<(), oddsmith_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Arithmetic::chance`].
    pub fn tabulate(
        arithmetic: A,
        mut chances: Vec<(T, A::Number)>,
        no_total: &A::Number,
    ) -> Result<Vec<Self>, Error> {
        chances.retain(|(_, chance)| !chance.is_zero());
        let above = sums_after(chances.iter().map(|(_, chance)| chance));
        let mut below = A::Number::zero();
        let mut rows = Vec::with_capacity(chances.len());
        for ((total, chance), above) in chances.into_iter().zip(above) {
            let (not_at_most, not_at_least) = (above.clone() + no_total, below.clone() + no_total);
            let not_exactly = below.clone() + &not_at_most;
            below += &chance;
            rows.push(Self {
                total,
                at_most: arithmetic.chance(below.clone(), not_at_most)?,
                at_least: arithmetic.chance(above + &chance, not_at_least)?,
                exactly: arithmetic.chance(chance, not_exactly)?,
            });
        }
        Ok(rows)
    }
}

/// For each number, the sum of those after it.
pub(crate) fn sums_after<'a, N: Semiring + 'a>(
    numbers: impl DoubleEndedIterator<Item = &'a N>,
) -> Vec<N> {
    let mut sum = N::zero();
    let sum_then_add = |number| {
        let before = sum.clone();
        sum += number;
        before
    };
    let mut sums: Vec<N> = numbers.rev().map(sum_then_add).collect();
    sums.reverse();
    sums
}
