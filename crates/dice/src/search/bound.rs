//! A floor under the risks of all hands in a subtree, from the series of one of them.
//!
//! The others differ from that hand by swaps among the open dice. With e_ik for die i's shift less
//! that of one open die, the swaps change term k's exponent by Δ = Σ ±e_ik, and the risk by
//!
//! Re Σ T_k·(e^Δ − 1) ≥ Re Σ T_k·Δ − Σ p_k·|Δ|.
//!
//! The *bend* p_k is what the exponential's curve can undo, for |Δ| up to the most that the swaps
//! reach. The right side is a sum of one cost for each flip, so sorting finds its least.

use itertools::Itertools;
use num_complex::Complex64;

use super::series::{Series, Sum, wrapped};

/// A term whose exponent may move further is taken at its worst.
const MOST_REACH: f64 = 2.5;

pub(super) struct Bound {
    pub(super) floor: f64,
    /// For each open die, a floor for the hands that flip it.
    pub(super) flipped: Vec<f64>,
    /// The open die whose flip leaves the most doubt, by its place among them.
    pub(super) most_doubtful: usize,
}

impl Bound {
    /// `sum` is that of the hand that takes the first `taken` of `open`, but not all and not none.
    /// Hands with a scale above e^`most_ln_scale` are not covered.
    pub(super) fn new(
        series: &Series<'_>,
        sum: &Sum,
        open: &[usize],
        taken: usize,
        most_ln_scale: f64,
    ) -> Self {
        let (pivot_scale, pivot) = series.shifts(open[taken]);
        let sign = |place: usize| if place < taken { 1.0 } else { -1.0 };
        let growth = |(place, &die): (usize, &usize)| {
            (sign(place) * (series.shifts(die).0 - pivot_scale)).max(0.0)
        };
        let ln_scale =
            most_ln_scale.min(sum.ln_scale + open.iter().enumerate().map(growth).sum::<f64>());

        let moves = |die: usize| {
            series
                .shifts(die)
                .1
                .iter()
                .zip(pivot)
                .map(|(shift, pivot)| wrapped(shift - pivot))
        };
        let length = |change: Complex64| change.norm_sqr().sqrt();
        let mut reaches = vec![(0.0, 0.0_f64); pivot.len()];
        for &die in open {
            for ((total, longest), change) in reaches.iter_mut().zip(moves(die).map(length)) {
                (*total, *longest) = (*total + change, longest.max(change));
            }
        }
        let most_flips = 2.0 * taken.min(open.len() - taken) as f64;
        let mut floor = sum.risk - series.slack(ln_scale);
        let scale = ln_scale.exp();
        let lines = itertools::izip!(&sum.terms, &series.terms, reaches).map(
            |(&value, term, (total, longest))| match f64::min(total, most_flips * longest) {
                reach @ ..=MOST_REACH => (value, bend(value, reach, series.tilt)),
                _ => {
                    floor -= value.re + term.ceiling * scale;
                    (Complex64::ZERO, 0.0)
                }
            },
        );
        let lines = lines.collect_vec();

        let (costs, doubts): (Vec<f64>, Vec<f64>) = (open.iter().enumerate())
            .map(|(place, &die)| {
                let (mut cost, mut doubt) = (0.0, 0.0);
                for (change, (value, bend), term) in
                    itertools::izip!(moves(die), &lines, &series.terms)
                {
                    cost += sign(place) * (value * change).re - bend * length(change);
                    doubt += term.ceiling * length(change);
                }
                (cost, doubt)
            })
            .unzip();
        let most_doubtful = doubts
            .iter()
            .position_max_by(|a, b| a.total_cmp(b))
            .unwrap_or(0);
        if !(floor + costs.iter().sum::<f64>()).is_finite() {
            let floor = f64::NEG_INFINITY;
            return Self {
                floor,
                flipped: vec![floor; open.len()],
                most_doubtful,
            };
        }

        let sides = [&costs[..taken], &costs[taken..]]
            .map(|side| side.iter().copied().sorted_by(f64::total_cmp).collect_vec());
        let gains = sides[0]
            .iter()
            .zip(&sides[1])
            .map(|(give, take)| give + take)
            .take_while(|&swap| swap < 0.0);
        let swaps = gains.clone().count();
        floor += gains.sum::<f64>();
        // One more flip needs one more partner, or takes the place of its side's last flip.
        let partner = |side: usize| {
            let (next, last) = (sides[1 - side].get(swaps), sides[side][..swaps].last());
            next.copied()
                .into_iter()
                .chain(last.map(|cost| -cost))
                .fold(f64::INFINITY, f64::min)
        };
        let partners = [partner(0), partner(1)];
        let flipped = costs
            .iter()
            .enumerate()
            .map(|(place, cost)| floor + (cost + partners[usize::from(place >= taken)]).max(0.0));
        Self {
            floor,
            flipped: flipped.collect(),
            most_doubtful,
        }
    }
}

/// A p with Re T·(e^Δ − 1 − Δ) ≥ −p·|Δ| for all |Δ| ≤ `reach`.
fn bend(value: Complex64, reach: f64, tilt: f64) -> f64 {
    if tilt == 0.0 {
        // Δ is imaginary. The terms mostly are too, and then only the sine's third order counts.
        value.re.max(0.0) * reach / 2.0 + value.im.abs() * reach * reach / 6.0
    } else {
        // (e^R − 1 − R)/R is at most this up to R = 2.5.
        value.l1_norm() * reach * (0.5 + reach * (1.0 / 6.0 + reach / 12.0))
    }
}
