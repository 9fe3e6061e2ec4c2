use itertools::Itertools;
use oddsmith_core::{Arithmetic, Cost, Die, Total, UBig, Watch, number::Semiring, ops::BitTest};

use crate::{Error, limits::MAX_ROWS};

/// Each total of a die, ascending, with the chances of exactly, at most and at least that total.
///
/// It takes time in proportion to the number of totals.
///
/// ```
/// use oddsmith_dice::{Die, Exact, totals};
///
/// let rows = totals(&Die::uniform(1..=6)?.repeated(2)?, Exact)?;
/// assert_eq!(rows[5].total, 7);
/// assert_eq!(rows[5].at_least.to_string(), "7/12");
/// # Ok::<(), oddsmith_dice::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Core`] past a [limit](crate::limits), or if the modulus divides the number of rolls.
pub fn totals<A: Arithmetic>(die: &Die, arithmetic: A) -> Result<Vec<Total<i64, A>>, Error> {
    totals_with_watch(die, arithmetic, &Watch::default())
}

/// [`totals`] within the budget of `watch`.
///
/// # Errors
///
/// Those of [`totals`], and [`Error::Core`] past the budget.
pub fn totals_with_watch<A: Arithmetic>(
    die: &Die,
    arithmetic: A,
    watch: &Watch,
) -> Result<Vec<Total<i64, A>>, Error> {
    let rows = die.face_count() as f64;
    MAX_ROWS.check(rows)?;
    let bits = die.total_weight().bit_len() as f64;
    let cost = Cost {
        operations: rows,
        results: rows,
        bits,
        ..Cost::default()
    };
    arithmetic.afford(&cost, watch)?;
    // A floating chance is a quotient of two sums, and whole weights add up with no rounding.
    let one_roll = match A::IS_FLOATING {
        true => arithmetic.count(1),
        false => arithmetic.ratio(&UBig::ONE, die.total_weight())?,
    };
    let chance = |weight: &UBig| arithmetic.whole(weight.as_ibig()) * &one_roll;
    let chances = die
        .faces()
        .map(|(face, weight)| (face, chance(weight)))
        .collect_vec();
    Ok(Total::tabulate(arithmetic, chances, &A::Number::zero())?)
}
