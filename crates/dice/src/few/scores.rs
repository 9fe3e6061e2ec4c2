//! Scores all picks at once.
//!
//! With no tilt, the terms of the [series](crate::kernel) have the same sizes for every pick. So the
//! first eight terms make the score, and one bound covers the rest. The faces' waves come from a
//! table, in single precision, and each pick's product is that of two halves.

use std::sync::{LazyLock, OnceLock};

use fearless_simd::{Level, dispatch, f32x8, prelude::*};
use num_complex::{Complex, Complex64};

use super::{Bag, FEW, MAX_FACES};
use crate::kernel::Kernel;

/// The number of rolls must fit a `u64`, and its square an `f32`.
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
type Finalists = Vec<(f32, u16)>;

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
            let weights = blocks(&kernel, &|k| kernel.weight(k));
            Self {
                kernel,
                weights,
                waves: vec![OnceLock::new(); 256],
            }
        }))
    }

    #[inline(always)]
    fn waves(&self, face: u8) -> &[Block] {
        let waves = || blocks(&self.kernel, &|k| self.kernel.wave(k, face.into()));
        self.waves[usize::from(face)].get_or_init(waves)
    }
}

fn blocks(kernel: &Kernel, term: &dyn Fn(usize) -> Complex64) -> Vec<Block> {
    let mut blocks = vec![Block(Complex::default()); kernel.len() / LANES];
    for k in 0..kernel.len() {
        let (Block(block), term) = (&mut blocks[k / LANES], term(k));
        (block.re[k % LANES], block.im[k % LANES]) = (term.re as f32, term.im as f32);
    }
    blocks
}

impl Bag {
    /// The picks that may be best.
    pub(super) fn finalists(&self) -> Option<Finalists> {
        let period = Period::above(usize::from(self.width) * self.count / 2)?;
        let (mut rolls, mut roundings) = (1.0, 0.0);
        for faces in self.dice() {
            rolls *= faces.len() as f32;
            roundings += faces.len() as f32 + 4.0;
        }
        if rolls > MAX_ROLLS {
            return None;
        }
        let rounding = 4.0 * f32::EPSILON * roundings * rolls;
        let (mut finalists, cutoff) =
            dispatch!(Level::new(), simd => self.score(simd, period, rounding));
        finalists.retain(|(score, _)| *score <= cutoff);
        Some(finalists)
    }

    /// The picks that were near the best in their turn, and the highest score that is so in the end.
    #[inline(always)]
    fn score<S: Simd>(&self, simd: S, period: &Period, rounding: f32) -> (Finalists, f32) {
        let (factors, dropped) = self.factors(simd, period);
        let (half, slack) = (self.count / 2, 1.001 * dropped + rounding);
        let one = Complex::new(f32x8::splat(simd, 1.0), f32x8::splat(simd, 0.0));
        let low = products(period.weights[0].load(simd), &factors[..half]);
        let high = products(one, &factors[half..self.count]);
        let (mut finalists, mut cutoff) = (Vec::with_capacity(32), f32::INFINITY);
        for taken in 0..=half {
            let (firsts, seconds) = (masks(half, taken), masks(half, half - taken));
            for &first in firsts {
                let terms = low[usize::from(first)];
                for &second in seconds {
                    let score = times(terms, high[usize::from(second)]).re.reduce_sum();
                    if score <= cutoff {
                        cutoff = cutoff.min(score + 2.0 * slack);
                        finalists.push((score, first | second << half));
                    }
                }
            }
        }
        (finalists, cutoff)
    }

    /// Each die's factor in the first terms, and the sum of the sizes of the other terms.
    #[inline(always)]
    fn factors<S: Simd>(&self, simd: S, period: &Period) -> ([Terms<S>; FEW], f32) {
        let zero = f32x8::splat(simd, 0.0);
        let mut factors = [Complex::new(zero, zero); FEW];
        let mut squares = [zero; GROUP * PERIODS];
        for (block, weight) in period.weights.iter().enumerate() {
            squares[block] = norm_sqr(weight.load(simd));
        }
        let mut face_waves: [&[Block]; MAX_FACES] = [&[]; MAX_FACES];
        for (die, faces) in self.dice().enumerate() {
            // With no call left in the loop below, its sums stay in registers.
            for (waves, &face) in face_waves.iter_mut().zip(faces) {
                *waves = period.waves(face);
            }
            for group in 0..period.weights.len() / GROUP {
                let mut sums = [Complex::new(zero, zero); GROUP];
                for waves in &face_waves[..faces.len()] {
                    for (block, wave) in waves.as_chunks::<GROUP>().0[group].iter().enumerate() {
                        let (sum, wave) = (sums[block], wave.load(simd));
                        sums[block] = Complex::new(sum.re + wave.re, sum.im + wave.im);
                    }
                }
                for block in 0..GROUP {
                    squares[group * GROUP + block] *= norm_sqr(sums[block]);
                }
                if group == 0 {
                    factors[die] = sums[0];
                }
            }
        }
        let mut dropped = zero;
        for square in &squares[1..period.weights.len()] {
            dropped += square.sqrt();
        }
        (factors, dropped.reduce_sum())
    }
}

/// The masks of `half` dice that take so many.
fn masks(half: usize, taken: usize) -> &'static [u16] {
    static MASKS: LazyLock<Vec<Vec<Vec<u16>>>> = LazyLock::new(|| {
        let mut masks = vec![vec![Vec::new(); FEW / 2 + 1]; FEW / 2 + 1];
        for (half, masks) in masks.iter_mut().enumerate() {
            for mask in 0..1u16 << half {
                masks[mask.count_ones() as usize].push(mask);
            }
        }
        masks
    });
    &MASKS[half][taken]
}

/// For each mask, `start` times the factors, of which those of my dice are conjugated.
#[inline(always)]
fn products<S: Simd>(start: Terms<S>, factors: &[Terms<S>]) -> Vec<Terms<S>> {
    let mut products = vec![start; 1 << factors.len()];
    for (die, &factor) in factors.iter().enumerate() {
        let conjugate = Complex::new(factor.re, -factor.im);
        for mask in 0..1 << die {
            let product = products[mask];
            products[mask] = times(product, factor);
            products[mask + (1 << die)] = times(product, conjugate);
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
