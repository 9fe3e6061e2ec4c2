//! What the other pot holds when one runs out.

use itertools::Itertools;
use oddsmith_core::{Arithmetic, limits::MAX_ROWS, number::Semiring};

use crate::{
    Error, Race,
    tally::{Tally, Want},
};

/// The chances that a pot holds some amount when the other runs out.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Left<A: Arithmetic> {
    /// The amount, above 0.
    pub left: u64,
    /// The chance that B runs out first and A holds that much.
    pub a: A::Chance,
    /// The chance that A runs out first and B holds that much.
    pub b: A::Chance,
}

impl Race {
    /// The possible amounts left in the pot that does not run out, ascending. With the tie, the
    /// chances sum to 1.
    ///
    /// ```
    /// use oddsmith_soup::{Exact, Menu, Race, Serving};
    ///
    /// let matchboxes = Menu::new([Serving::new(1, 0, 1), Serving::new(0, 1, 1)])?;
    /// let left = Race::new(3, 3, matchboxes)?.left(Exact)?;
    /// assert_eq!((left[2].left, left[2].a.to_string()), (3, "1/8".into()));
    /// # Ok::<(), oddsmith_soup::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Core`] if the table is past a limit or the budget, the modulus cannot serve, or the
    /// work is cancelled.
    pub fn left<A: Arithmetic>(&self, arithmetic: A) -> Result<Vec<Left<A>>, Error> {
        let Tally {
            left: [a, b], tie, ..
        } = self.tally(Want::Left, arithmetic, &mut 0.0)?;
        let (mut amounts, mut chances) = (Vec::new(), Vec::new());
        for row in a.into_iter().merge_join_by(b, |a, b| a.0.cmp(&b.0)) {
            amounts.push(row.as_ref().reduce(|a, _| a).0);
            let sides: [_; 2] = row.left_and_right().into();
            chances
                .extend(sides.map(|side| side.map_or_else(Semiring::zero, |(_, chance)| chance)));
        }
        MAX_ROWS.check(amounts.len() as f64)?;
        chances.push(tie);
        let rows = amounts
            .into_iter()
            .zip(arithmetic.partition(chances)?.into_iter().tuples());
        Ok(rows.map(|(left, (a, b))| Left { left, a, b }).collect())
    }
}
