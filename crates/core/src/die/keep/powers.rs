//! Dropping d of many like dice, by d powers for each face.
//!
//! Summed over the j ≥ k that the general formula leaves out, its terms turn into
//!
//! Σ_t Σ_{m < d} C(n, m) · B_t^m · A_t(x)^(n − m) · (x^(−t·(d − m)) − x^(−s·(d − m))),
//!
//! where A_t has the faces from t up, those below weigh B_t, and s is the face before t. The lowest
//! face has no second term.

use dashu_int::{IBig, UBig, ops::UnsignedAbs};

use super::{Size, Task, add_ties, binomials};
use crate::{
    Error, Estimate,
    die::{
        power::{self, Power},
        size,
    },
};

pub(super) fn estimate(size: &Size<'_>) -> Option<Estimate> {
    let &[(die, count)] = size.kinds else {
        return None;
    };
    let (dropped, length) = (count as f64 - size.keep, count as f64 * die.steps());
    let power = power::estimate(size.total, length, die, Estimate::default());
    // On average a power has half the faces.
    let work = (die.faces + 1.0) / 2.0 * dropped * (2000.0 + power.work + 50.0 * length);
    Some(size.total.costing(work, power.peak))
}

pub(super) fn weights(task: &Task<'_>) -> Result<Vec<UBig>, Error> {
    task.watch.announce("drop by powers");
    let (die, count) = task.kinds[0];
    let dropped = count - task.keep as u64;
    let mut totals = vec![IBig::ZERO; size(task.length)];
    let mut before = None;
    for (face, _) in die.faces() {
        let below = die.weight_of(..face);
        let above = Power::of(&die.runs_in([face.into(), i128::MAX]), 1);
        for (low, choices) in (0..).zip(binomials(count, size(dropped) - 1)) {
            let ways = choices * below.pow(size(low));
            if ways.is_zero() {
                break;
            }
            let length = die.highest().abs_diff(face) * (count - low) + 1;
            let weights = above.weights(count - low, &ways, length, task.watch)?;
            let ties = before.map_or(usize::MAX, |before| {
                size(face - before) * size(dropped - low)
            });
            for (total, weight) in (size(face) * task.keep..).zip(weights) {
                add_ties(&mut totals, total, ties, weight.into());
            }
        }
        before = Some(face);
    }
    Ok(totals.into_iter().map(IBig::unsigned_abs).collect())
}
