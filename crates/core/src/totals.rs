use crate::{Arithmetic, Error, number::Semiring};

/// One row of a distribution: a total of type `T`, with its chances in the arithmetic `A`.
#[derive(Clone, Debug, PartialEq)]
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
    /// Tabulates ascending totals with their chances. `no_total` is the chance of none of them.
    ///
    /// Each tail and each complement is a sum of its own, so no subtraction costs it digits.
    ///
    /// # Errors
    ///
    /// Those of [`Arithmetic::chance`].
    pub fn tabulate(
        arithmetic: A,
        chances: Vec<(T, A::Number)>,
        no_total: &A::Number,
    ) -> Result<Vec<Self>, Error> {
        let mut above = vec![A::Number::zero()];
        for (_, chance) in chances.iter().skip(1).rev() {
            above.push(above[above.len() - 1].clone() + chance);
        }
        let mut below = A::Number::zero();
        let mut rows = Vec::with_capacity(chances.len());
        for ((total, chance), above) in chances.into_iter().zip(above.into_iter().rev()) {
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
