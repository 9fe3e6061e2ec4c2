//! Keeping from like dice with f equal faces, all thresholds at once.
//!
//! Here F_t(j) = C(n, j) · (t + 1)^(n − j) · (x^(t + 1) − x^f)^j / (1 − x)^j. Each numerator has only
//! j + 1 terms and all thresholds share the denominators, so Horner's rule in 1 / (1 − x), which is
//! a prefix sum, adds them up.

use dashu_int::{IBig, UBig, ops::UnsignedAbs};

use super::{Size, Task, add_ties, binomials};
use crate::{
    Error, Estimate,
    die::{estimate::product_work, size},
};

pub(super) fn estimate(size: &Size<'_>) -> Option<Estimate> {
    let (keep, words) = (size.keep, size.total.words());
    let term = 2.0 * (20.0 + words) + product_work(words, keep / 64.0 + 1.0);
    let threshold = keep * (keep / 2.0 + 2.0) * term + product_work(words, words);
    let work = size.union.faces * threshold + keep * size.length * (20.0 + words);
    let bytes = (size.length + size.union.faces) * size.total.run_bytes();
    matches!(size.kinds, [(die, _)] if die.runs == 1.0).then(|| size.total.costing(work, bytes))
}

pub(super) fn weights(task: &Task<'_>) -> Result<Vec<UBig>, Error> {
    task.watch.announce("keep from equal faces");
    let (keep, (die, count)) = (task.keep, task.kinds[0]);
    let (faces, scale) = (size(die.face_count()), die.runs[0].weight.pow(size(count)));
    let mut totals = vec![IBig::ZERO; size(task.length)];
    let power = |below| UBig::from(below).pow(size(count) - keep + 1) * &scale;
    let mut powers: Vec<_> = (1..=faces).map(power).collect();
    for (above, choices) in binomials(count, keep - 1).iter().enumerate().rev() {
        let row = binomials(above as u64, above);
        for (threshold, power) in powers.iter_mut().enumerate() {
            task.watch
                .report(1.0 - (above as f64 / keep as f64).powi(2))?;
            let mut weight = IBig::from(&*power * choices);
            *power *= threshold + 1;
            for (highest, ways) in row.iter().enumerate() {
                let total = threshold * keep + above + highest * (faces - threshold - 1);
                add_ties(&mut totals, total, keep - above, &weight * ways);
                weight = -weight;
            }
        }
        for next in (1..totals.len()).filter(|_| above > 0) {
            let (before, after) = totals.split_at_mut(next);
            after[0] += &before[next - 1];
        }
    }
    Ok(totals.into_iter().map(IBig::unsigned_abs).collect())
}
