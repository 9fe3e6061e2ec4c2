//! The total of the highest k of n dice, without going through the rolls.
//!
//! Take a face t as a threshold, and let F_t(j) be the generating function of the rolls in which
//! exactly j dice show more than t, by the total of those j. The lowest die kept shows t when fewer
//! than k dice show more than t, but not fewer than k show more than the face before t. So, with u
//! the face after t, the kept total has the generating function
//!
//! Σ_t Σ_{j < k} F_t(j) · (x^(t·(k − j)) − x^(u·(k − j))),
//!
//! where the highest face has no second term. Each method sums this in its own way.

mod powers;
mod thresholds;
mod uniform;

use dashu_int::UBig;
use itertools::Itertools;

use super::{
    estimate::cheapest,
    pool::{Kind, best_total, estimates},
    size,
};
use crate::{
    Die, Error, Estimate, Run, Watch,
    walk::{gcd, multisets},
};

#[derive(Clone, Copy)]
pub(super) enum Method {
    /// Any dice, with a place for every total in reach.
    Dense,
    /// The same with only the totals that occur, for faces far apart.
    Sparse,
    /// Many kept of like dice with equal faces, as in `100d100kh50`.
    Uniform,
    /// Few dropped of many like dice, as in `1000d6dl1`.
    Powers,
}

/// A pool whose faces are counted in strides from the lowest of all.
struct Task<'a> {
    kinds: &'a [Kind<'a>],
    keep: usize,
    /// Only the totals below this are wanted.
    length: u64,
    watch: &'a Watch,
}

/// What the work on a [`Task`] depends on.
struct Size<'a> {
    kinds: &'a [(Estimate, u64)],
    keep: f64,
    length: f64,
    /// The strides from the lowest face of all to the highest.
    steps: f64,
    /// The distinct faces of all the dice.
    faces: f64,
    total: Estimate,
}

/// The total of the highest `keep` dice, which are fewer than all.
pub(super) fn highest(
    kinds: &[Kind<'_>],
    keep: u64,
    cap: Option<i64>,
    watch: &Watch,
) -> Result<Die, Error> {
    let shapes = estimates(kinds);
    let (lowest, highest, stride) = faces(&shapes);
    let times_keep = |face: i128| {
        let total = face.checked_mul(keep.into()).map(i64::try_from);
        total.and_then(Result::ok).ok_or(Error::FaceOverflow)
    };
    let (least, most) = (times_keep(lowest.into())?, times_keep(highest.into())?);
    let steps = |face: i64| face.abs_diff(lowest) / stride.max(1);
    times_keep(steps(highest).into())?;
    let (method, estimate) = plan(&shapes, keep, cap);
    estimate.check(watch)?;

    let rolls = |&(die, count): &Kind<'_>| die.total_weight.pow(size(count));
    let rolls: UBig = kinds.iter().map(rolls).product();
    // The top total is not worked out: it takes the weight that the others leave.
    let top = most.min(cap.unwrap_or(i64::MAX));
    if top <= least {
        return Die::from_weights([(top, rolls)]);
    }
    let in_steps = |(die, _): &Kind<'_>| {
        Die::from_runs(die.runs.iter().map(|run| Run {
            first: steps(run.first).cast_signed(),
            last: steps(run.last).cast_signed(),
            weight: run.weight.clone(),
        }))
    };
    let dice: Vec<Die> = kinds.iter().map(in_steps).try_collect()?;
    let counts = kinds.iter().map(|&(_, count)| count);
    let task = Task {
        kinds: &dice.iter().zip(counts).collect_vec(),
        keep: size(keep),
        length: top.abs_diff(least).div_ceil(stride),
        watch,
    };
    let weights = match method {
        Method::Dense => thresholds::dense(&task)?,
        Method::Sparse => thresholds::sparse(&task)?,
        Method::Uniform => uniform::weights(&task)?,
        Method::Powers => powers::weights(&task)?,
    };
    let rest = rolls - weights.iter().map(|(_, weight)| weight).sum::<UBig>();
    let face = |(step, weight): (u64, UBig)| (least.wrapping_add_unsigned(step * stride), weight);
    Die::from_weights(weights.into_iter().map(face).chain([(top, rest)]))
}

/// The cheapest method for [`highest`], and its estimate.
pub(super) fn plan(kinds: &[(Estimate, u64)], keep: u64, cap: Option<i64>) -> (Method, Estimate) {
    let (lowest, highest, stride) = faces(kinds);
    let steps = (highest.abs_diff(lowest) / stride.max(1)) as f64;
    let faces = kinds.iter().map(|(die, _)| die.faces).sum::<f64>();
    let faces = faces.min(steps + 1.0);
    let mut total = Estimate {
        lowest: best_total(kinds, keep, Estimate::lowest),
        highest: best_total(kinds, keep, Estimate::highest),
        stride,
        bits: kinds.iter().map(|(die, n)| die.bits * *n as f64).sum(),
        ..Estimate::default()
    };
    total.faces = multisets(keep as f64, faces as u64).min(total.steps() + 1.0);
    total.runs = total.faces;
    let total = total.clamped(..=cap.unwrap_or(i64::MAX));
    let room = i128::from(total.highest) - i128::from(lowest) * i128::from(keep);
    let size = Size {
        kinds,
        keep: keep as f64,
        length: room.max(0) as f64 / stride.max(1) as f64,
        steps,
        faces,
        total,
    };
    if size.length == 0.0 {
        return (Method::Dense, total.costing(0.0, 0.0));
    }
    cheapest([
        (Method::Dense, thresholds::dense_estimate(&size)),
        (Method::Sparse, thresholds::sparse_estimate(&size)),
        (Method::Uniform, uniform::estimate(&size)),
        (Method::Powers, powers::estimate(&size)),
    ])
}

/// The lowest and the highest face of all the dice, and the stride between their faces.
fn faces(kinds: &[(Estimate, u64)]) -> (i64, i64, u64) {
    let dice = || kinds.iter().map(|(die, _)| die);
    let lowest = dice().map(Estimate::lowest).min().unwrap_or(0);
    let highest = dice().map(Estimate::highest).max().unwrap_or(0);
    let strides = dice().flat_map(|die| [die.stride, die.lowest.abs_diff(lowest)]);
    (lowest, highest, strides.fold(0, gcd))
}

/// C(n, j) for j from 0 to `last`.
fn binomials(n: u64, last: usize) -> Vec<UBig> {
    let mut row = vec![UBig::ONE];
    for j in 0..last {
        row.push(&row[j] * (n - j as u64) / (j + 1));
    }
    row
}
