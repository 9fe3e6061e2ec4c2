//! Takes the mean around the circle, from the few points that matter.
//!
//! Each point is scouted in doubles. If the front at a short stop has the total magnitude ν, then
//! the whole walk is made of many such stretches, and its sum is below a high power of ν. Since ν
//! changes with the angle no faster than the deviation of the marks over that stretch, one small ν
//! also clears the points that follow. This finds every peak, wherever nearly periodic steps put
//! one. The points that remain are computed in 106 bits, because a power of 10^9 costs 30 of them.

use std::{convert::Infallible, f64::consts::TAU};

use itertools::Itertools;
use num_complex::Complex;

use super::{
    Bounded, Walk,
    circle::{Circle, DEPTH},
    point_price,
};
use crate::{
    Error, Real, Watch,
    number::{self, Mantissa, Precise, Quad, Semiring, vectorized},
    walk::Steps,
};

/// Past this many turns times the largest mark, doubles are too coarse to scout with.
const MOST_SCOUTED: f64 = 1e14;

/// The tails of the visits to each place before the stop, at each cut.
pub(super) struct Means {
    /// Still tilted, by place and then by cut.
    tails: Vec<Quad>,
    /// A bound on the error of each of those.
    error: f64,
    /// The factors that undo the tilt.
    by_place: Vec<Precise>,
    by_cut: Vec<Precise>,
}

impl Means {
    /// `None` if the points that matter cost more than `budget`, from which they are paid.
    pub(super) fn new(
        walk: &Walk,
        circle: &Circle,
        budget: &mut f64,
        watch: &Watch,
    ) -> Result<Option<Self>, Error> {
        let tilt = &circle.tilt;
        let turns = walk.stop as f64 / tilt.mean_length;
        let marks = walk
            .steps
            .iter()
            .map(|step| step.mark)
            .sorted_unstable()
            .dedup()
            .collect_vec();
        let (x, radius) = (
            Precise::from(Real::exp(tilt.slope)),
            Precise::from(tilt.lambda.exp()),
        );
        if turns * marks[marks.len() - 1] as f64 > MOST_SCOUTED {
            return Ok(None);
        }
        let steps = walk.steps.iter().zip(&walk.chances).map(|(step, &chance)| {
            let tilted = chance * x.pow(step.length) * radius.pow(step.mark);
            (
                tilted.narrow(),
                marks.partition_point(|&mark| mark < step.mark),
            )
        });
        let sampler = Sampler {
            walk,
            circle,
            steps: steps.collect(),
            marks: &marks,
        };

        let price =
            point_price(walk.steps, walk.stop) + 10.0 * (walk.width * walk.cuts.len()) as f64;
        let Some(points) = sampler.points_that_matter(price, budget, watch)? else {
            return Ok(None);
        };
        let mut tails = vec![Quad::ZERO; walk.width * walk.cuts.len()];
        let mut kernel_sum = 0.0;
        for (done, &point) in points.iter().enumerate() {
            watch.report(done as f64 / points.len() as f64)?;
            kernel_sum += vectorized(
                #[inline(always)]
                || sampler.add_point(point, radius.narrow(), &mut tails),
            );
        }

        let highest_cut = walk.cuts[walk.cuts.len() - 1].unsigned_abs() as f64;
        let rounding = 1e-31 * (turns + highest_cut + 1e3) * kernel_sum;
        // Around the circle, the mean of 1/|1 − y| is below 30, and below 30/|y| outside the pole.
        let left_out = 40.0 * (-DEPTH - tilt.lambda.max(0.0)).exp();
        let untilted = |base: Precise, power: i128| {
            let factor = base.pow(power.unsigned_abs() as u64);
            if power < 0 {
                factor
            } else {
                Precise::from(1.0) / factor
            }
        };
        Ok(Some(Self {
            tails,
            error: (rounding + left_out) / tilt.moving,
            by_place: (1..=walk.width)
                .map(|back| untilted(x, i128::from(walk.stop) - back as i128))
                .collect(),
            by_cut: walk
                .cuts
                .iter()
                .map(|cut| untilted(radius, cut - 1))
                .collect(),
        }))
    }

    /// The lower tail inside the pole, and minus the upper tail outside it.
    pub(super) fn tail(&self, back: usize, cut: usize) -> Bounded {
        let factor = self.by_place[back] * self.by_cut[cut];
        Bounded {
            value: factor * Precise::from(self.tails[back * self.by_cut.len() + cut]),
            error: Real::from(factor) * Real::from(self.error),
        }
    }
}

struct Sampler<'a> {
    walk: &'a Walk<'a>,
    circle: &'a Circle,
    /// Each step's tilted chance, and the index of its mark.
    steps: Vec<(Quad, usize)>,
    /// The distinct marks, ascending.
    marks: &'a [u64],
}

impl Sampler<'_> {
    fn points_that_matter(
        &self,
        price: f64,
        budget: &mut f64,
        watch: &Watch,
    ) -> Result<Option<Vec<u64>>, Error> {
        let (mut point, half) = (0, self.circle.points / 2);
        let mut points = Vec::new();
        while point <= half {
            watch.report(point as f64 / half as f64)?;
            match self.clear_angle(point) {
                Some(angle) => {
                    point += (angle / TAU * self.circle.points as f64).min(half as f64) as u64
                }
                None => {
                    points.push(point);
                    *budget -= price;
                }
            }
            point += 1;
            *budget -= price / 3.0;
            if *budget < 0.0 {
                return Ok(None);
            }
        }
        Ok(Some(points))
    }

    fn rough_root(&self, point: u64) -> Complex<f64> {
        Complex::cis(TAU * point as f64 / self.circle.points as f64)
    }

    /// The angle from this point on over which nothing matters, or `None` if this point does.
    fn clear_angle(&self, point: u64) -> Option<f64> {
        let (tilt, width) = (&self.circle.tilt, self.walk.width as u64);
        let mut clear: Option<f64> = None;
        let _ = self.visits(self.rough_root(point), Quad::leading, |stop, front| {
            let stretch = stop + width;
            let magnitude: f64 = front.iter().map(|chance| chance.norm_sqr().sqrt()).sum();
            let room = (-DEPTH / ((self.walk.stop - width) / stretch) as f64).exp() - magnitude;
            if room > 0.0 {
                // Wald's identity gives the deviation over the stretch.
                let angle = room / (tilt.deviation * (stretch as f64 / tilt.mean_length).sqrt());
                clear = Some(angle.max(clear.unwrap_or(0.0)));
            }
            // Longer stretches leave no more room, and change faster.
            if clear.is_some() && magnitude < 0.3 {
                Err(())
            } else {
                Ok(())
            }
        });
        clear
    }

    /// Adds a point and its conjugate to the means, and returns the magnitude of its kernel.
    #[inline(always)]
    fn add_point(&self, point: u64, radius: Quad, tails: &mut [Quad]) -> f64 {
        let (one, count) = (
            Complex::from(Quad::ONE),
            Quad::from(self.circle.points as f64),
        );
        let rough = self.rough_root(point);
        let mut root = Complex::new(Quad::from(rough.re), Quad::from(rough.im));
        // Newton's method on root^N = 1 doubles the digits.
        for _ in 0..2 {
            root = root - (root * (power(root, self.circle.points) - one)).unscale(count);
        }
        let Ok(visits) = self.visits(root, |chance| chance, |_, _| Ok::<(), Infallible>(()));
        // Dividing through by the larger of 1 and |y| keeps the square of the magnitude in range.
        let size = if radius.0 > 1.0 { radius } else { Quad::ONE };
        let share = Quad::from(if point == 0 { 1.0 } else { 2.0 }) / count / size;
        let kernel = (one - root.scale(radius)).unscale(size).inv().scale(share);
        let (mut phase, mut last_cut) = (kernel * root, 0);
        for (index, &cut) in self.walk.cuts.iter().enumerate() {
            let turn = if cut < last_cut { root } else { root.conj() };
            phase = times(phase, power(turn, cut.abs_diff(last_cut) as u64));
            last_cut = cut;
            for (tails, visit) in tails.chunks_mut(self.walk.cuts.len()).zip(&visits) {
                tails[index] += visit.re * phase.re - visit.im * phase.im;
            }
        }
        kernel.re.0.hypot(kernel.im.0)
    }

    /// The tilted visits at the point of the circle in the direction `root`.
    #[inline(always)]
    fn visits<M: Mantissa, E>(
        &self,
        root: Complex<M>,
        round: impl Fn(Quad) -> M,
        pass: impl FnMut(u64, &[Complex<M>]) -> Result<(), E>,
    ) -> Result<Vec<Complex<M>>, E> {
        let one = Complex::from(M::one());
        let (mut phases, mut phase, mut last_mark) = (Vec::with_capacity(self.marks.len()), one, 0);
        for &mark in self.marks {
            phase = times(phase, power(root, mark - last_mark));
            phases.push(phase);
            last_mark = mark;
        }
        let terms = self.walk.steps.iter().zip(&self.steps);
        let mut terms =
            terms.map(|(step, &(chance, mark))| (step.length, phases[mark].scale(round(chance))));
        let standing = terms
            .take_while_ref(|term| term.0 == 0)
            .fold(Complex::zero(), |sum: Complex<M>, term| sum + term.1);
        visits_before_stop(self.walk, terms, one, &(one - standing).inv(), pass)
    }
}

/// The visits to each place before the stop, nearest first.
///
/// `moves` are the steps of a length above 0, and `waiting` is the sum over all that the other
/// steps can do between two moves.
#[inline(always)]
pub(super) fn visits_before_stop<N: Semiring, E>(
    walk: &Walk,
    moves: impl Iterator<Item = (u64, N)>,
    one: N,
    waiting: &N,
    pass: impl FnMut(u64, &[N]) -> Result<(), E>,
) -> Result<Vec<N>, E> {
    let after_waiting = |term: &N| {
        let mut product = N::zero();
        product.add_product(term, waiting);
        product
    };
    let mut by_length: Vec<(usize, N)> = Vec::new();
    for (length, term) in moves {
        match by_length.last_mut() {
            Some((last, sum)) if *last as u64 == length => sum.add_product(&term, waiting),
            _ => by_length.push((length as usize, after_waiting(&term))),
        }
    }
    let steps = Steps::new(by_length);
    let front = steps.leap(one, walk.stop - walk.width as u64, pass)?;
    let visits = steps.step(&front.chances, walk.width as u64, |_, _| Ok(()))?;
    Ok(visits.iter().rev().map(after_waiting).collect())
}

/// `a * b`, sure to be inlined into code that has the processor's best instructions.
#[inline(always)]
fn times<M: Mantissa>(a: Complex<M>, b: Complex<M>) -> Complex<M> {
    Complex::new(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re)
}

#[inline(always)]
fn power<M: Mantissa>(base: Complex<M>, exponent: u64) -> Complex<M> {
    number::power(
        || M::one().into(),
        &base,
        exponent,
        #[inline(always)]
        |a, b| times(a, *b),
    )
}

impl<M: Mantissa> Semiring for Complex<M> {
    #[inline(always)]
    fn zero() -> Self {
        Self::new(M::zero(), M::zero())
    }

    fn is_zero(&self) -> bool {
        self.re.is_zero() && self.im.is_zero()
    }

    #[inline(always)]
    fn add_product(&mut self, a: &Self, b: &Self) {
        let product = times(*a, *b);
        self.re += product.re;
        self.im += product.im;
    }
}
