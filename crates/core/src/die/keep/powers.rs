//! Dropping d of many like dice, by d powers for each face.
//!
//! Summed over the j ≥ k that the general formula leaves out, its terms turn into
//!
//! Σ_t Σ_{m < d} C(n, m) · B_t^m · A_t(x)^(n − m) · (x^(−t·(d − m)) − x^(−s·(d − m))),
//!
//! where A_t has the faces from t up, those below weigh B_t, and s is the face before t. The lowest
//! face has no second term.

use dashu_int::{IBig, UBig, ops::UnsignedAbs};

use super::{Size, Task, binomials};
use crate::{
    Die, Error, Estimate,
    die::{estimate::product_work, size, sum},
};

pub(super) fn estimate(size: &Size<'_>) -> Estimate {
    let &[(die, count)] = size.kinds else {
        return size.total.costing(f64::INFINITY, 0.0);
    };
    let dropped = count as f64 - size.keep;
    let power = sum::plan(&[(die, count)]).1;
    let scaling = power.faces * (100.0 + product_work(power.words(), dropped * die.words()));
    // On average a power has half the faces.
    let work = (size.faces + 1.0) / 2.0 * dropped * (2000.0 + power.work + scaling);
    let bytes = size.length * size.total.run_bytes();
    size.total.costing(work + bytes, power.peak + bytes)
}

pub(super) fn weights(task: &Task<'_>) -> Result<Vec<(u64, UBig)>, Error> {
    task.watch.announce("drop by powers");
    let (die, count) = task.kinds[0];
    let dropped = count - task.keep as u64;
    let mut totals = vec![IBig::ZERO; size(task.length)];
    let mut before = None;
    for (face, _) in die.faces() {
        let below = die.weight_of(..face);
        let above = Die::from_runs(die.runs_in([face.into(), i128::MAX]))?;
        for (low, choices) in (0..).zip(binomials(count, size(dropped) - 1)) {
            let ways = IBig::from(choices * below.pow(size(low)));
            if ways.is_zero() {
                break;
            }
            let power = sum::sum(&[(&above, count - low)], task.watch)?;
            for (sum, weight) in power.faces() {
                let kept =
                    |face: i64| size(sum.cast_unsigned() - face.cast_unsigned() * (dropped - low));
                let term = weight * &ways;
                if let Some(total) = before.and_then(|before| totals.get_mut(kept(before))) {
                    *total -= &term;
                }
                if let Some(total) = totals.get_mut(kept(face)) {
                    *total += term;
                }
            }
        }
        before = Some(face);
    }
    let weights = totals.into_iter().map(IBig::unsigned_abs);
    Ok((0..).zip(weights).collect())
}
