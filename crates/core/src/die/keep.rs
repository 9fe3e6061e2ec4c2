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

use ahash::AHashMap;
use dashu_int::{IBig, UBig};

use super::{
    disentangled,
    estimate::cheapest,
    pool::{Kind, estimates, in_place_of, rolls, shape, total_of},
    size,
};
use crate::{Die, Error, Estimate, Run, Watch, walk::multisets};

#[derive(Clone, Copy)]
pub(super) enum Way {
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
    length: i64,
    watch: &'a Watch,
}

/// What the work on a [`Task`] depends on.
struct Size<'a> {
    kinds: &'a [(Estimate, u64)],
    keep: f64,
    length: f64,
    /// The faces of all the dice.
    union: Estimate,
    total: Estimate,
}

/// The total of the highest `keep` dice, which are fewer than all, up to `cap`.
pub(super) fn highest(
    kinds: &[Kind<'_>],
    keep: u64,
    cap: i64,
    watch: &Watch,
) -> Result<Die, Error> {
    let shapes = estimates(kinds);
    let union = union(&shapes);
    let stride = union.stride.max(1);
    let steps = |face: i64| face.abs_diff(union.lowest) / stride;
    let most_steps = i64::try_from(steps(union.highest)).map_err(|_| Error::FaceOverflow)?;
    // Totals are also counted in steps, and must fit in that form too.
    total_of([(most_steps, keep)])?;
    let least = total_of([(union.lowest, keep)])?;
    let top = total_of([(union.highest, keep)])?.min(cap);
    let (method, estimate) = plan(&shapes, keep, cap);
    estimate.check(watch)?;
    if top <= least {
        return Die::from_weights([(top, rolls(kinds))]);
    }

    let mut dice = Vec::new();
    for (die, _) in kinds {
        let step = |face| steps(face).cast_signed();
        let in_steps = |run: &Run| Run::new(step(run.first), step(run.last), run.weight.clone());
        dice.push(Die::from_runs(die.runs.iter().map(in_steps))?);
    }
    let task = Task {
        kinds: &in_place_of(kinds, &dice),
        keep: size(keep),
        length: top.abs_diff(least).div_ceil(stride).cast_signed(),
        watch,
    };
    let weights = match method {
        Way::Dense => thresholds::weights::<Vec<UBig>>(&task)?,
        Way::Uniform => uniform::weights(&task)?,
        Way::Powers => powers::weights(&task)?,
        Way::Sparse => {
            let mut runs = Vec::new();
            for (step, weight) in thresholds::weights::<AHashMap<i64, UBig>>(&task)? {
                let face = least.wrapping_add_unsigned(step.cast_unsigned() * stride);
                runs.push(Run::new(face, face, weight));
            }
            return Ok(Die::with_rest(disentangled(&runs), top, &rolls(kinds)));
        }
    };
    Ok(Die::from_steps(weights, least, stride, top, &rolls(kinds)))
}

/// The cheapest method for [`highest`], and its estimate.
pub(super) fn plan(kinds: &[(Estimate, u64)], keep: u64, cap: i64) -> (Way, Estimate) {
    let union = union(kinds);
    let hands = multisets(keep as f64, union.faces as u64);
    let total = shape(kinds, keep, union.stride, hands).clamped(..=cap);
    let room = i128::from(total.highest) - i128::from(union.lowest) * i128::from(keep);
    if room <= 0 {
        return (Way::Dense, total);
    }
    let size = Size {
        kinds,
        keep: keep as f64,
        length: room as f64 / union.stride.max(1) as f64,
        union,
        total,
    };
    let others = [
        (Way::Sparse, Some(thresholds::sparse_estimate(&size))),
        (Way::Uniform, uniform::estimate(&size)),
        (Way::Powers, powers::estimate(&size)),
    ];
    cheapest((Way::Dense, thresholds::dense_estimate(&size)), &others)
}

fn union(kinds: &[(Estimate, u64)]) -> Estimate {
    Estimate::union(&kinds.iter().map(|kind| kind.0).collect::<Vec<_>>(), 0.0)
}

/// Adds `weight` · x^`total` · (1 − x^`ties`), as far as the totals go.
fn add_ties(totals: &mut [IBig], total: usize, ties: usize, weight: IBig) {
    if let Some(sum) = totals.get_mut(total.saturating_add(ties)) {
        *sum -= &weight;
    }
    if let Some(sum) = totals.get_mut(total) {
        *sum += weight;
    }
}

/// C(n, j) for j from 0 to `last`.
fn binomials(n: u64, last: usize) -> Vec<UBig> {
    let mut row = vec![UBig::ONE];
    for j in 0..last {
        row.push(&row[j] * (n - j as u64) / (j + 1));
    }
    row
}
