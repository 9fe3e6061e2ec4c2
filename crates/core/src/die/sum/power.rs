//! A power of a die, by a recurrence whose length is the die's number of runs.
//!
//! P = f^n obeys f·P′ = n·f′·P. Where f has long runs, g = (1 − x)·f has few terms, and in terms of it
//! A·P′ = B·P, with A = (1 − x)·g and B = n·((1 − x)·g′ + g). Comparing coefficients gives
//!
//! k · A(0) · P(k) = Σ_{j ≥ 1} (B(j − 1) − (k − j) · A(j)) · P(k − j).

use std::collections::BTreeMap;

use dashu_int::{IBig, UBig, ops::UnsignedAbs};

use super::Shape;
use crate::Die;

pub(super) fn work(terms: &[(&Die, u64)], shape: Shape) -> f64 {
    let [(die, 2..)] = terms else {
        return f64::INFINITY;
    };
    let taps = (4.0 * die.runs.len() as f64).min(die.degree(shape.stride) + 2.0);
    shape.length * (taps + 2.0) * (40.0 + shape.bits / 64.0 * (1.0 + die.bits() / 64.0))
}

pub(super) fn weights(die: &Die, count: u64, shape: Shape) -> Vec<UBig> {
    // For each j, A(j) and B(j − 1).
    let mut taps = BTreeMap::<usize, [IBig; 2]>::new();
    for run in die.runs() {
        let index = |face: i64| (face.abs_diff(die.lowest()) / shape.stride) as usize;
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
    let mut weights = vec![lowest_weight.pow(count as usize)];
    for k in 1..shape.length as usize {
        let terms = taps
            .range(..=k)
            .map(|(&j, [a, b])| (b - a * (k - j)) * &weights[k - j]);
        weights.push(terms.sum::<IBig>().unsigned_abs() / (lowest_weight * k));
    }
    weights
}
