//! Exact sums of dice.
//!
//! A die is a polynomial with its weights as coefficients, and a sum of dice is their product. Whole
//! weights lose no tail, as a floating transform would.

use dashu_int::{UBig, ops::EstimatedLog2};

use super::{
    estimate::{cheapest, product_work},
    pool::{Kind, count, estimates, rolls, shape, total_of},
    power::{self, Power},
    size,
};
use crate::{
    Die, Error, Estimate, Run, Watch,
    walk::{gcd, multisets},
};

#[derive(Clone, Copy)]
pub(super) enum Way {
    /// Each face with each run, for few runs or for faces far apart.
    Runs,
    /// One long product, for large dice and for many unlike ones.
    Kronecker,
    /// A recurrence, for many copies of one die.
    Power,
}

/// The sum of the dice up to `cap`. Those of fewer faces come first.
pub(super) fn total(all: &[Kind<'_>], cap: i64, watch: &Watch) -> Result<Die, Error> {
    let (method, estimate) = allowed(all, cap, watch)?;
    let (lowest, top) = (estimate.lowest, estimate.highest);
    if lowest == top {
        return Die::from_weights([(top, rolls(all))]);
    }
    // Constants move the total, which the estimate has done, and multiply every weight.
    let (constants, kinds) = all.split_at(all.partition_point(|(die, _)| die.stride() == 0));
    let factor = rolls(constants);
    let stride = kinds.iter().map(|(die, _)| die.stride()).fold(0, gcd);
    let length = top.abs_diff(lowest).div_ceil(stride);
    let each_die = || {
        let mut dice = Vec::new();
        for &(die, count) in kinds {
            dice.resize(dice.len() + size(count), die);
        }
        dice
    };
    let weights = match method {
        Way::Runs => {
            watch.announce("sum by runs");
            let sum = by_runs(Run::new(lowest, lowest, factor), &each_die(), watch)?;
            let is_whole = sum.highest() <= cap;
            return Ok(if is_whole { sum } else { sum.clamped(..=cap) });
        }
        Way::Kronecker => {
            watch.announce("sum by Kronecker substitution");
            let mut weights = by_kronecker(&each_die(), stride, [0.0, 1.0], watch)?;
            weights.truncate(size(length));
            weights.iter_mut().for_each(|weight| *weight *= &factor);
            weights
        }
        Way::Power => {
            watch.announce("sum by the recurrence for a power");
            let (die, count) = kinds[0];
            Power::of(&die.runs, stride).weights(count, &factor, length, watch)?
        }
    };
    Ok(Die::from_steps(weights, lowest, stride, top, &rolls(all)))
}

/// The plan for a sum, unless the sum is too much.
pub(super) fn allowed(
    kinds: &[Kind<'_>],
    cap: i64,
    watch: &Watch,
) -> Result<(Way, Estimate), Error> {
    for face in [Die::lowest, Die::highest] {
        total_of(kinds.iter().map(|&(die, count)| (face(die), count)))?;
    }
    let (method, estimate) = plan(&estimates(kinds), cap);
    estimate.check(watch).map(|()| (method, estimate))
}

/// The cheapest method for [`total`], and its estimate.
pub(super) fn plan(all: &[(Estimate, u64)], cap: i64) -> (Way, Estimate) {
    let kinds = &all[all.partition_point(|(die, _)| die.faces <= 1.0)..];
    let stride = kinds.iter().map(|(die, _)| die.stride).fold(0, gcd);

    // Follow the sum as it grows die by die, and count the pairs of a face and a run.
    let (mut faces, mut length, mut widest) = (1.0, 1.0, 1.0_f64);
    let (mut pairs, mut most_pairs) = (0.0, 1.0_f64);
    for &(die, count) in kinds {
        let count = count as f64;
        let steps = die.steps() * die.stride as f64 / stride.max(1) as f64;
        let hands = |rolls| faces * multisets(rolls, die.faces as u64);
        let faces_after = |rolls| hands(rolls).min(length + rolls * steps);
        let last_pairs = faces_after(count - 1.0) * die.runs;
        pairs += count * last_pairs;
        most_pairs = most_pairs.max(last_pairs);
        widest = widest.max(die.words());
        faces = faces_after(count);
        length += count * steps;
    }
    let whole = shape(all, u64::MAX, stride, faces).in_runs(2.0 * most_pairs - 1.0);
    let total = whole.clamped(..=cap);

    let (words, bytes) = (total.words(), total.run_bytes());
    let pair = 120.0 + 4.0 * words + product_work(words, widest);
    let by_runs = total.costing(pairs * pair, 3.0 * most_pairs * bytes);
    let (rolls, digits) = (count(kinds) as f64, length * words);
    let products = digits * (digits + 8.0).log2().powi(2) * rolls.log2().clamp(1.0, 3.0);
    let by_kronecker = total.costing(products + 300.0 * rolls, length * bytes + 88.0 * digits);
    let capped_length = total.highest.abs_diff(total.lowest) as f64 / stride.max(1) as f64 + 1.0;
    let by_power = matches!(kinds, [(_, 2..)])
        .then(|| power::estimate(total, capped_length, kinds[0].0, Estimate::default()));
    let others = [(Way::Kronecker, Some(by_kronecker)), (Way::Power, by_power)];
    cheapest((Way::Runs, by_runs), &others)
}

/// Adds to the `lowest` total what each die rolls above its lowest face.
fn by_runs(lowest: Run, dice: &[&Die], watch: &Watch) -> Result<Die, Error> {
    let mut sum = Die::new(vec![lowest])?;
    for (done, die) in dice.iter().enumerate() {
        watch.report(done as f64 / dice.len() as f64)?;
        let mut runs = Vec::new();
        for (face, weight) in sum.faces() {
            let moved = |end: i64| face.wrapping_add_unsigned(end.abs_diff(die.lowest()));
            for run in &die.runs {
                let weight = weight * &run.weight;
                runs.push(Run::new(moved(run.first), moved(run.last), weight));
            }
        }
        sum = Die::new(runs)?;
    }
    Ok(sum)
}

/// Kronecker's substitution: with the weights as the digits of two numbers, in a base that no
/// weight of the sum reaches, the digits of the product are those weights. `from` and `to` are
/// this part's share of the progress.
fn by_kronecker(
    dice: &[&Die],
    stride: u64,
    [from, to]: [f64; 2],
    watch: &Watch,
) -> Result<Vec<UBig>, Error> {
    if let [die] = dice {
        let index = |face: i64| size(face.abs_diff(die.lowest()) / stride);
        let mut weights = vec![UBig::ZERO; index(die.highest()) + 1];
        for (face, weight) in die.faces() {
            weights[index(face)] = weight.clone();
        }
        return Ok(weights);
    }
    let bits = |die: &&Die| f64::from(die.total_weight.log2_bounds().1);
    let digit_bits = size(dice.iter().map(bits).sum::<f64>() as u64 + 2);
    let third = (to - from) / 3.0;
    let half = |dice, from| {
        let weights = by_kronecker(dice, stride, [from, from + third], watch)?;
        Ok::<_, Error>(UBig::from_chunks(weights.iter(), digit_bits))
    };
    let (low, high) = dice.split_at(dice.len() / 2);
    let (low, high) = (half(low, from)?, half(high, from + third)?);
    watch.report(to - third)?;
    Ok((low * high).to_chunks(digit_bits).into_vec())
}
