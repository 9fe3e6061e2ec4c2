//! Scores all picks at once.
//!
//! With no tilt, the terms of the [series](crate::kernel) have the same sizes for every pick. So the
//! first eight terms make the score, and one bound covers the rest. The faces' waves come from a
//! table, in single precision, and each pick's product is that of two halves.

use std::{array, sync::OnceLock};

use fearless_simd::{Level, dispatch, f32x8, prelude::*};
use num_complex::{Complex, Complex64};
use smallvec::SmallVec;

use super::{Bag, MAX_DICE, MAX_FACES};
use crate::kernel::Kernel;

/// The square of the number of rolls must fit an `f32`.
const MAX_ROLLS: f32 = 4e18;
/// The periods are 80, 160 and so on. The longest serves sixteen dice of faces 1 to 100.
const MIN_PERIOD: usize = 80;
const PERIODS: usize = 10;
const LANES: usize = 8;
/// So many blocks of sums stay in registers. They are all the terms of the shortest period.
const GROUP: usize = MIN_PERIOD / 2 / LANES;

/// A complex number for each of eight terms, in one cache line.
#[derive(Clone)]
#[repr(align(64))]
struct Block(Complex<[f32; LANES]>);

/// A block in registers.
type Terms<S> = Complex<f32x8<S>>;

/// A pick with its score: the rolls that it does not win, less a constant.
type Finalists = SmallVec<[(f32, u16); 16]>;

/// What all bags of one period share.
struct Period {
    kernel: Kernel,
    /// K_k.
    weights: Vec<Block>,
    /// For each face, made when first needed.
    waves: Vec<OnceLock<Vec<Block>>>,
}

impl Period {
    /// The shortest period above `lead`.
    fn above(lead: usize) -> Option<&'static Self> {
        static ALL: [OnceLock<Period>; PERIODS] = [const { OnceLock::new() }; PERIODS];
        Some(ALL.get(lead / MIN_PERIOD)?.get_or_init(|| {
            let kernel = Kernel::new((lead + 1).next_multiple_of(MIN_PERIOD) as u64, 0.0);
            let weights = blocks(&kernel, |k| kernel.weight(k));
            Self {
                kernel,
                weights,
                waves: vec![OnceLock::new(); 256],
            }
        }))
    }

    #[inline(always)]
    fn waves(&self, face: u8) -> &[Block] {
        let waves = || blocks(&self.kernel, |k| self.kernel.wave(k, face.into()));
        self.waves[usize::from(face)].get_or_init(waves)
    }
}

fn blocks(kernel: &Kernel, term: impl Fn(usize) -> Complex64) -> Vec<Block> {
    let block = |first: usize| {
        let terms: [_; LANES] = array::from_fn(|lane| term(first + lane));
        Block(Complex::new(
            terms.map(|term| term.re as f32),
            terms.map(|term| term.im as f32),
        ))
    };
    (0..kernel.len()).step_by(LANES).map(block).collect()
}

impl Bag {
    /// The picks that may be best.
    pub(super) fn finalists(&self) -> Option<Finalists> {
        let period = Period::above(usize::from(self.width) * self.count / 2)?;
        let rolls: f32 = self.dice().map(|faces| faces.len() as f32).product();
        let roundings: usize = self.dice().map(|faces| faces.len() + 4).sum();
        let rounding = 4.0 * f32::EPSILON * roundings as f32 * rolls;
        (rolls <= MAX_ROLLS)
            .then(|| dispatch!(Level::new(), simd => self.score(simd, period, rounding)))
    }

    #[inline(always)]
    fn score<S: Simd>(&self, simd: S, period: &Period, rounding: f32) -> Finalists {
        let (factors, dropped) = self.factors(simd, period);
        let (half, slack) = (self.count / 2, 1.001 * dropped + rounding);
        let one = Complex::new(f32x8::splat(simd, 1.0), f32x8::splat(simd, 0.0));
        let low = products(period.weights[0].load(simd), &factors[..half]);
        let high = products(one, &factors[half..self.count]);
        let (mut finalists, mut cutoff) = (Finalists::new(), f32::INFINITY);
        let masks = masks();
        for taken in 0..=half {
            for &first in masks[taken].iter().take_while(|&&mask| mask >> half == 0) {
                let terms = low[usize::from(first)];
                for &second in masks[half - taken]
                    .iter()
                    .take_while(|&&mask| mask >> half == 0)
                {
                    let score = times(terms, high[usize::from(second)]).re.reduce_sum();
                    if score <= cutoff {
                        cutoff = cutoff.min(score + 2.0 * slack);
                        finalists.push((score, first | second << half));
                    }
                }
            }
        }
        finalists.retain(|(score, _)| *score <= cutoff);
        finalists
    }

    /// Each die's factor in the first terms, and the sum of the sizes of the other terms.
    #[inline(always)]
    fn factors<S: Simd>(&self, simd: S, period: &Period) -> ([Terms<S>; MAX_DICE], f32) {
        let zero = f32x8::splat(simd, 0.0);
        let mut factors = [Complex::new(zero, zero); MAX_DICE];
        let mut squares = [zero; GROUP * PERIODS];
        let squares = &mut squares[..period.weights.len()];
        for (square, weight) in squares.iter_mut().zip(&period.weights) {
            *square = norm_sqr(weight.load(simd));
        }
        let mut face_waves: [&[Block]; MAX_FACES] = [&[]; MAX_FACES];
        for (faces, factor) in self.dice().zip(&mut factors) {
            // With no call left in the loop below, its sums stay in registers.
            for (waves, &face) in face_waves.iter_mut().zip(faces) {
                *waves = period.waves(face);
            }
            for (group, squares) in squares.as_chunks_mut::<GROUP>().0.iter_mut().enumerate() {
                let mut sums = [Complex::new(zero, zero); GROUP];
                for waves in &face_waves[..faces.len()] {
                    for (sum, wave) in sums.iter_mut().zip(&waves.as_chunks::<GROUP>().0[group]) {
                        let wave = wave.load(simd);
                        *sum = Complex::new(sum.re + wave.re, sum.im + wave.im);
                    }
                }
                for (square, sum) in squares.iter_mut().zip(sums) {
                    *square *= norm_sqr(sum);
                }
                if group == 0 {
                    *factor = sums[0];
                }
            }
        }
        let mut dropped = zero;
        for square in &squares[1..] {
            dropped += square.sqrt();
        }
        (factors, dropped.reduce_sum())
    }
}

/// The masks of half of the dice, ascending, by their number of bits.
fn masks() -> &'static [Vec<u16>; MAX_DICE / 2 + 1] {
    static MASKS: OnceLock<[Vec<u16>; MAX_DICE / 2 + 1]> = OnceLock::new();
    let with = |bits| {
        (0..1u16 << (MAX_DICE / 2))
            .filter(|mask| mask.count_ones() as usize == bits)
            .collect()
    };
    MASKS.get_or_init(|| array::from_fn(with))
}

/// For each mask, `start` times the factors, of which those of my dice are conjugated.
#[inline(always)]
fn products<S: Simd>(start: Terms<S>, factors: &[Terms<S>]) -> Vec<Terms<S>> {
    let mut products = vec![start; 1 << factors.len()];
    for (die, &factor) in factors.iter().enumerate() {
        let conjugate = Complex::new(factor.re, -factor.im);
        let (theirs, mine) = products.split_at_mut(1 << die);
        for (theirs, mine) in theirs.iter_mut().zip(mine) {
            (*theirs, *mine) = (times(*theirs, factor), times(*theirs, conjugate));
        }
    }
    products
}

impl Block {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> Terms<S> {
        Complex::new(self.0.re.simd_into(simd), self.0.im.simd_into(simd))
    }
}

#[inline(always)]
fn times<S: Simd>(a: Terms<S>, b: Terms<S>) -> Terms<S> {
    Complex::new(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re)
}

#[inline(always)]
fn norm_sqr<S: Simd>(a: Terms<S>) -> f32x8<S> {
    a.re * a.re + a.im * a.im
}
