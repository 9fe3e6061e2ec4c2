//! A power of a die, by a recurrence whose length is the die's number of runs.
//!
//! P = f^n obeys f·P′ = n·f′·P. Where f has long runs, g = (1 − x)·f has few terms, and in terms of it
//! A·P′ = B·P, with A = (1 − x)·g and B = n·((1 − x)·g′ + g). Comparing coefficients gives
//!
//! k · A(0) · P(k) = Σ_{j ≥ 1} (B(j − 1) − (k − j) · A(j)) · P(k − j).

use std::collections::BTreeMap;

use dashu_int::{IBig, UBig, ops::UnsignedAbs};

use crate::{
    Error, Estimate, Watch,
    die::{estimate::product_work, pool::Kind, size},
};

/// The work for each total, whose weight has so many words.
pub(super) fn work(kinds: &[(Estimate, u64)], words: f64) -> f64 {
    let [(die, 2..)] = kinds else {
        return f64::INFINITY;
    };
    let taps = (4.0 * die.runs).min(die.steps() + 2.0);
    (taps + 2.0) * (10.0 + product_work(words, die.words()))
}

pub(super) fn weights(
    (die, count): Kind<'_>,
    stride: u64,
    watch: &Watch,
) -> Result<Vec<UBig>, Error> {
    let index = |face: i64| size(face.abs_diff(die.lowest()) / stride);
    // For each j, A(j) and B(j − 1).
    let mut taps = BTreeMap::<usize, [IBig; 2]>::new();
    for run in die.runs() {
        let weight = IBig::from(run.weight.clone());
        for (j, g) in [
            (index(run.first), weight.clone()),
            (index(run.last) + 1, -weight),
        ] {
            for (tap, a, b) in [(j, g.clone(), &g * j), (j + 1, -&g, &g - &g * j)] {
                let [sum_a, sum_b] = taps.entry(tap).or_default();
                *sum_a += a;
                *sum_b += b * count;
            }
        }
    }
    taps.retain(|&j, tap| j > 0 && *tap != [IBig::ZERO, IBig::ZERO]);

    let lowest_weight = &die.runs[0].weight;
    let mut weights = vec![lowest_weight.pow(size(count))];
    let degree = index(die.highest()) * size(count);
    for k in 1..=degree {
        // The weights of equal faces' totals read the same backwards.
        if die.runs.len() == 1 && k > degree / 2 {
            weights.push(weights[degree - k].clone());
            continue;
        }
        if k % 256 == 0 {
            watch.report(k as f64 / degree as f64)?;
        }
        let terms = taps
            .range(..=k)
            .map(|(&j, [a, b])| (b - a * (k - j)) * &weights[k - j]);
        weights.push(terms.sum::<IBig>().unsigned_abs() / (lowest_weight * k));
    }
    Ok(weights)
}
