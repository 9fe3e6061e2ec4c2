//! The power of a die, plain or exploding, by a recurrence about as long as its number of runs.
//!
//! P = (u / v)ⁿ obeys A·P′ = B·P, with A = u·v and B = n·(u′·v − u·v′). Comparing coefficients gives
//!
//! k · A(0) · P(k) = Σ_{j ≥ 1} (B(j − 1) − (k − j) · A(j)) · P(k − j).
//!
//! Both u and v are first multiplied by 1 − x, which leaves two terms of each run of faces.

use dashu_int::{IBig, UBig, ops::UnsignedAbs};

use super::{estimate::product_work, size};
use crate::{Die, Error, Estimate, Run, Watch};

/// A die's generating function as u / v, in strides from its lowest face.
pub(super) struct Power {
    u: Vec<(u64, IBig)>,
    v: Vec<(u64, IBig)>,
}

/// For `length` weights of the `total` of many of `die`, which may explode on the faces `again`.
pub(super) fn estimate(total: Estimate, length: f64, die: Estimate, again: Estimate) -> Estimate {
    let pairs = 4.0 * die.runs * (1.0 + again.runs);
    let taps = pairs
        .min(die.steps() + again.highest as f64 + 2.0)
        .min(length);
    let step = 10.0 + product_work(total.words(), die.words() + again.bits / 64.0);
    let work = 200.0 * pairs + length * (taps + 2.0) * step;
    total.costing(work, (1.25 * length - total.runs) * total.run_bytes())
}

impl Power {
    pub(super) fn of(runs: &[Run], stride: u64) -> Self {
        let u = changes(runs, runs[0].first, stride);
        let v = vec![(0, IBig::ONE), (1, IBig::NEG_ONE)];
        Self { u, v }
    }

    /// For the exploding die that ends on a face of `stop`, and goes on after one of `again`.
    pub(super) fn of_ratio(stop: &Die, again: &Die, stride: u64) -> Self {
        let whole = IBig::from(&stop.total_weight + &again.total_weight);
        let mut v = vec![(0, whole.clone()), (1, -whole)];
        let again = changes(&again.runs, 0, stride);
        v.extend(again.into_iter().map(|(step, change)| (step, -change)));
        let u = changes(&stop.runs, stop.lowest(), stride);
        Self { u, v }
    }

    /// The weights of the lowest `length` totals of `count` dice, times `scale`.
    pub(super) fn weights(
        &self,
        count: u64,
        scale: &UBig,
        length: u64,
        watch: &Watch,
    ) -> Result<Vec<UBig>, Error> {
        let (lowest_weight, taps) = (&self.u[0].1, self.taps(count, length));
        let leading = (lowest_weight * &self.v[0].1).unsigned_abs();
        // The weights of a plain die of one run read the same backwards.
        let is_even = self.u.len() == 2 && self.v.len() == 2;
        let degree = size((self.u[1].0 - 1).saturating_mul(count));
        let mut weights = vec![lowest_weight.pow(size(count)).unsigned_abs() * scale];
        for k in 1..size(length) {
            if is_even && k > degree / 2 {
                weights.push(weights[degree - k].clone());
                continue;
            }
            if k % 256 == 0 {
                watch.report(k as f64 / length as f64)?;
            }
            let mut sum = IBig::ZERO;
            for (j, [a, b]) in taps.iter().take_while(|(j, _)| *j <= k) {
                sum += (b - a * (k - j)) * &weights[k - j];
            }
            weights.push(sum.unsigned_abs() / (&leading * k));
        }
        Ok(weights)
    }

    /// Each j from 1 to below `length` with A(j) and B(j − 1), unless both are 0.
    fn taps(&self, count: u64, length: u64) -> Vec<(usize, [IBig; 2])> {
        const NONE: [IBig; 2] = [IBig::ZERO; 2];
        let mut taps = Vec::new();
        for (i, u) in &self.u {
            for (j, v) in self.v.iter().filter(|(j, _)| i.saturating_add(*j) < length) {
                taps.resize(taps.len().max(size(i + j) + 1), NONE);
                let [a, b] = &mut taps[size(i + j)];
                *a += u * v;
                *b += u * v * (IBig::from(*i) - j) * count;
            }
        }
        let taps = taps.into_iter().enumerate().skip(1);
        taps.filter(|(_, tap)| *tap != NONE).collect()
    }
}

/// The terms of the runs' generating function times 1 − x, in strides from `origin`.
fn changes(runs: &[Run], origin: i64, stride: u64) -> Vec<(u64, IBig)> {
    let mut changes = Vec::new();
    for run in runs {
        let [first, last] = [run.first, run.last].map(|face| face.abs_diff(origin) / stride);
        changes.push((first, IBig::from(run.weight.clone())));
        changes.push((last.saturating_add(1), -IBig::from(run.weight.clone())));
    }
    changes
}
