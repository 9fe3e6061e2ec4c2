//! Exact sums of dice.
//!
//! A die is a polynomial with its weights as coefficients, and a sum of dice is their product. Whole
//! weights lose no tail, as a floating transform would.

mod power;

use dashu_int::{
    UBig,
    ops::{EstimatedLog2, Gcd},
};
use itertools::Itertools;

use super::{
    estimate::{cheapest, product_work},
    pool::{Kind, best_total, count, estimates},
    size,
};
use crate::{
    Die, Error, Estimate, Run, Watch,
    walk::{gcd, multisets},
};

#[derive(Clone, Copy)]
pub(super) enum Method {
    /// Each face with each run, for few runs or for faces far apart.
    Runs,
    /// One long product, for large dice and for many unlike ones.
    Kronecker,
    /// A recurrence, for many copies of one die.
    Power,
}

/// The sum of the dice, of which those of fewer faces come first.
pub(super) fn sum(kinds: &[Kind<'_>], watch: &Watch) -> Result<Die, Error> {
    let (method, shape) = allowed(kinds, watch)?;
    let (constants, kinds) = kinds.split_at(kinds.partition_point(|(die, _)| die.stride() == 0));
    let dice = kinds
        .iter()
        .flat_map(|&(die, count)| std::iter::repeat_n(die, size(count)));
    // Constants move the total, which the shape has done, and multiply every weight.
    let factor: UBig = constants
        .iter()
        .map(|(die, count)| die.total_weight.pow(size(*count)))
        .product();
    let weights = match method {
        Method::Runs => {
            watch.announce("sum by runs");
            let mut sum = Die::from_weights([(shape.lowest, factor)])?;
            for (done, die) in dice.enumerate() {
                watch.report(done as f64 / count(kinds) as f64)?;
                sum = by_runs(&sum, die)?;
            }
            return Ok(sum);
        }
        Method::Kronecker => {
            watch.announce("sum by Kronecker substitution");
            by_kronecker(&dice.collect_vec(), shape.stride, [0.0, 1.0], watch)?
        }
        Method::Power => {
            watch.announce("sum by the recurrence for a power");
            power::weights(kinds[0], shape.stride, watch)?
        }
    };
    let face = |step: u64| shape.lowest.wrapping_add_unsigned(step * shape.stride);
    let faces = weights.into_iter().zip(0..);
    Die::from_weights(faces.map(|(weight, step)| (face(step), weight * &factor)))
}

/// The plan for a sum, unless the sum is too much.
pub(super) fn allowed(kinds: &[Kind<'_>], watch: &Watch) -> Result<(Method, Estimate), Error> {
    total(kinds, Die::lowest)?;
    total(kinds, Die::highest)?;
    let (method, estimate) = plan(&estimates(kinds));
    estimate.check(watch)?;
    Ok((method, estimate))
}

/// The total when each die shows its `face`.
fn total(kinds: &[Kind<'_>], face: fn(&Die) -> i64) -> Result<i64, Error> {
    let total = kinds.iter().try_fold(0i128, |total, &(die, count)| {
        total.checked_add(i128::from(face(die)) * i128::from(count))
    });
    let total = total.and_then(|total| i64::try_from(total).ok());
    total.ok_or(Error::FaceOverflow)
}

/// The cheapest method for [`sum`], and its estimate.
pub(super) fn plan(kinds: &[(Estimate, u64)]) -> (Method, Estimate) {
    let over_rolls = |of: fn(&Estimate) -> f64| -> f64 {
        let each = |(die, count): &(Estimate, u64)| of(die) * *count as f64;
        kinds.iter().map(each).sum()
    };
    let mut shape = Estimate {
        lowest: best_total(kinds, u64::MAX, Estimate::lowest),
        highest: best_total(kinds, u64::MAX, Estimate::highest),
        stride: kinds.iter().map(|(die, _)| die.stride).fold(0, gcd),
        faces: 1.0,
        runs: 1.0,
        bits: over_rolls(|die| die.bits),
        explosion_bits: over_rolls(|die| die.explosion_bits),
        ..Estimate::default()
    };
    let kinds = &kinds[kinds.partition_point(|(die, _)| die.faces <= 1.0)..];

    // Follow the sum as it grows die by die, and count the pairs of a face and a run.
    let (mut steps, mut pairs, mut most_pairs) = (0.0, 0.0, 0.0_f64);
    for &(die, count) in kinds {
        let die_steps = die.steps() * die.stride as f64 / shape.stride.max(1) as f64;
        let faces_after = |rolls: f64| {
            (shape.faces * multisets(rolls, die.faces as u64)).min(steps + rolls * die_steps + 1.0)
        };
        let count = count as f64;
        let last_pairs = faces_after(count - 1.0) * die.runs;
        pairs += count * last_pairs;
        most_pairs = most_pairs.max(last_pairs);
        shape.faces = faces_after(count);
        shape.runs = shape.faces.min(2.0 * last_pairs - 1.0);
        steps += count * die_steps;
    }
    let (rolls, length) = (count(kinds) as f64, steps + 1.0);
    let (words, bytes) = (length * shape.words(), length * shape.run_bytes());
    let widest = kinds.iter().map(|(die, _)| die.words()).fold(1.0, f64::max);
    let by_runs = pairs * (120.0 + 4.0 * shape.words() + product_work(shape.words(), widest));
    let by_kronecker = words * (words + 8.0).log2().powi(2) * rolls.max(2.0).log2().min(3.0);
    let by_power = length * power::work(kinds, shape.words());
    cheapest([
        (
            Method::Runs,
            shape.costing(by_runs, 3.0 * most_pairs * shape.run_bytes()),
        ),
        (
            Method::Kronecker,
            shape.costing(by_kronecker + 300.0 * rolls, bytes + 88.0 * words),
        ),
        (Method::Power, shape.costing(by_power, bytes / 2.0)),
    ])
}

/// Adds what `die` rolls above its lowest face.
fn by_runs(sum: &Die, die: &Die) -> Result<Die, Error> {
    let moved = |(face, weight): (i64, &UBig), run: &Run| {
        let [first, last] =
            [run.first, run.last].map(|end| face.wrapping_add(end.wrapping_sub(die.lowest())));
        Run {
            first,
            last,
            weight: weight * &run.weight,
        }
    };
    Die::from_runs(
        die.runs
            .iter()
            .flat_map(|run| sum.faces().map(move |face| moved(face, run))),
    )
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
    Ok(match dice {
        [] => vec![UBig::ONE],
        [die] => {
            let index = |face: i64| size(face.abs_diff(die.lowest()) / stride);
            let mut weights = vec![UBig::ZERO; index(die.highest()) + 1];
            for (face, weight) in die.faces() {
                weights[index(face)] = weight.clone();
            }
            weights
        }
        _ => {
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
            (low * high).to_chunks(digit_bits).into_vec()
        }
    })
}

/// The sum with every total above `cap` counted as `cap`, by repeated squaring. Each partial sum is
/// capped too, and reduced: the weights of exploding dice would else grow with the number of dice.
pub(super) fn capped(kinds: &[Kind<'_>], cap: i64, watch: &Watch) -> Result<Die, Error> {
    let lowest = total(kinds, Die::lowest)?;
    if cap <= lowest {
        return Die::from_faces([cap]);
    }
    let add = |a: &Die, b: &Die| {
        let mut pair = [(a, 1), (b, 1)];
        pair.sort_by_key(|(die, _)| die.face_count());
        let sum = sum(&pair, watch)?;
        let highest = sum.lowest().saturating_add_unsigned(cap.abs_diff(lowest));
        reduced(&sum.clamped(..=highest))
    };
    let mut total = Die::from_faces([0])?;
    for &(die, count) in kinds {
        let mut part = die.clone();
        for bit in (0..count.ilog2()).rev() {
            part = add(&part, &part)?;
            if count >> bit & 1 == 1 {
                part = add(&part, die)?;
            }
        }
        total = add(&total, &part)?;
    }
    Ok(total)
}

/// For [`capped`].
pub(super) fn capped_estimate(kinds: &[(Estimate, u64)], cap: i64) -> Estimate {
    let whole = plan(kinds).1;
    let explosion_bits = kinds.iter().map(|(die, _)| die.explosion_bits).sum();
    let shape = Estimate {
        bits: whole.bits - whole.explosion_bits + explosion_bits,
        explosion_bits,
        ..whole.clamped(..=cap)
    };
    // A square takes about the work of the last one, and a constant only moves the runs.
    let squares: f64 = kinds
        .iter()
        .filter(|(die, _)| die.faces > 1.0)
        .map(|(_, count)| f64::from(count.ilog2() + count.count_ones()))
        .sum();
    let square = plan(&[(shape, 1), (shape, 1)]).1;
    let gcds = shape.runs * 2.0 * product_work(shape.words(), shape.words());
    if squares <= 1.0 {
        return shape.costing(gcds, shape.runs * shape.run_bytes());
    }
    shape.costing((squares - 1.0) * (square.work + gcds), square.peak)
}

/// The die with the least whole weights that give the same chances.
fn reduced(die: &Die) -> Result<Die, Error> {
    // The highest faces have the shortest weights, so the divisor is soon found.
    let weights = die.runs.iter().rev().map(|run| &run.weight);
    let common = weights.fold(UBig::ZERO, |common, weight| common.gcd(weight));
    Die::from_runs(die.runs.iter().map(|run| Run {
        weight: &run.weight / &common,
        ..*run
    }))
}
