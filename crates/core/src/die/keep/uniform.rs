//! Keeping from like dice with f equal faces, all thresholds at once.
//!
//! Here F_t(j) = C(n, j) · (t + 1)^(n − j) · (x^(t + 1) − x^f)^j / (1 − x)^j. Each numerator has only
//! j + 1 terms and all thresholds share the denominators, so Horner's rule in 1 / (1 − x), which is
//! a prefix sum, adds them up.

use dashu_int::{IBig, UBig, ops::UnsignedAbs};
use itertools::Itertools;

use super::{Size, Task, binomials};
use crate::{
    Error, Estimate,
    die::{estimate::product_work, size},
};

pub(super) fn estimate(size: &Size<'_>) -> Estimate {
    let Size { keep, faces, .. } = *size;
    let words = size.total.words();
    let work = match size.kinds {
        [(die, _)] if die.runs == 1.0 => {
            let term = 2.0 * (20.0 + words) + product_work(words, keep / 64.0 + 1.0);
            let threshold = keep * (keep / 2.0 + 2.0) * term + product_work(words, words);
            faces * threshold + keep * size.length * (20.0 + words)
        }
        _ => f64::INFINITY,
    };
    let bytes = (size.length + faces) * size.total.run_bytes();
    size.total.costing(work, bytes)
}

pub(super) fn weights(task: &Task<'_>) -> Result<Vec<(u64, UBig)>, Error> {
    task.watch.announce("keep from equal faces");
    let (keep, (die, count)) = (task.keep, task.kinds[0]);
    let faces = size(die.highest().cast_unsigned()) + 1;
    let mut totals = vec![IBig::ZERO; size(task.length)];
    let mut powers = (1..=faces)
        .map(|below| IBig::from(below).pow(size(count) - keep + 1))
        .collect_vec();
    for (above, choices) in binomials(count, keep - 1).iter().enumerate().rev() {
        let ties = keep - above;
        let mut row = binomials(above as u64, above)
            .into_iter()
            .map(IBig::from)
            .collect_vec();
        row.iter_mut()
            .skip(1)
            .step_by(2)
            .for_each(|ways| *ways *= -1);
        for (threshold, power) in powers.iter_mut().enumerate() {
            task.watch
                .report(1.0 - (above as f64 / keep as f64).powi(2))?;
            let weight = &*power * choices;
            *power *= threshold + 1;
            for (highest, ways) in row.iter().enumerate() {
                let total = threshold * keep + above + highest * (faces - threshold - 1);
                let term = &weight * ways;
                if let Some(total) = totals.get_mut(total + ties) {
                    *total -= &term;
                }
                if let Some(total) = totals.get_mut(total) {
                    *total += term;
                }
            }
        }
        if above > 0 {
            for next in 1..totals.len() {
                let (before, after) = totals.split_at_mut(next);
                after[0] += &before[next - 1];
            }
        }
    }
    let scale = die.runs[0].weight.pow(size(count));
    let weights = totals.into_iter().map(|ways| ways.unsigned_abs() * &scale);
    Ok((0..).zip(weights).collect())
}
