//! Scores all picks at once.
//!
//! With no tilt, the terms of the [series](crate::kernel) have the same sizes for every pick. So the
//! first eight terms make the score, and one bound covers the rest. The faces' waves come from a
//! table, in single precision, and each pick's product is that of two halves.

use std::{
    array,
    sync::{LazyLock, OnceLock},
};

use num_complex::Complex64;
use smallvec::SmallVec;

use super::{Bag, HALVINGS, MOST_DICE, MOST_ROLLS, PERIOD, WIDTH};
use crate::kernel::Kernel;

/// A complex number for each of eight terms: the real parts, then the imaginary ones.
type Block = [[f32; LANES]; 2];
const LANES: usize = 8;
const BLOCKS: usize = PERIOD / 2 / LANES;

/// A block is one cache line, so that no load of it is split.
#[repr(align(64))]
struct Waves([Block; BLOCKS]);

/// The waves of a face. One at half the period has those of twice the face at the whole.
#[inline(always)]
fn waves(face: usize) -> &'static [Block; BLOCKS] {
    static KERNEL: LazyLock<Kernel> = LazyLock::new(|| Kernel::new(PERIOD as u64, 0.0));
    static WAVES: [OnceLock<Box<Waves>>; WIDTH] = [const { OnceLock::new() }; WIDTH];
    let wave = |index| block(index, |k| KERNEL.wave(k, face as i64));
    &WAVES[face]
        .get_or_init(|| Box::new(Waves(array::from_fn(wave))))
        .0
}

/// For each period, K_k of the first block, and |K_k| of the later ones.
static WEIGHTS: LazyLock<[(Block, Vec<[f32; LANES]>); HALVINGS]> = LazyLock::new(|| {
    array::from_fn(|halvings| {
        let kernel = Kernel::new(PERIOD as u64 >> halvings, 0.0);
        let sizes = |index| block(index, |k| kernel.most_weight(k).into())[0];
        (
            block(0, |k| kernel.weight(k)),
            (1..BLOCKS >> halvings).map(sizes).collect(),
        )
    })
});

fn block(index: usize, term: impl Fn(usize) -> Complex64) -> Block {
    let terms: [_; LANES] = array::from_fn(|lane| term(index * LANES + lane));
    [
        terms.map(|term| term.re as f32),
        terms.map(|term| term.im as f32),
    ]
}

impl Bag {
    /// The picks that may be best, with their scores: the rolls that do not win, less a constant.
    #[inline(always)]
    pub(super) fn finalists(&self) -> SmallVec<[(f32, u16); 32]> {
        let (factors, slack) = self.factors_and_slack();
        let half = self.count / 2;
        let low = products(WEIGHTS[self.halvings].0, &factors[..half]);
        let high = products([[1.0; LANES], [0.0; LANES]], &factors[half..self.count]);
        let (mut finalists, mut bar) = (SmallVec::new(), f32::INFINITY);
        let mut pick: usize = (1 << half) - 1;
        while pick >> self.count == 0 {
            let real = times(&low[pick & ((1 << half) - 1)], &high[pick >> half])[0];
            let [a, b, c, d] = array::from_fn(|lane| real[lane] + real[lane + LANES / 2]);
            let score = (a + c) + (b + d);
            if score <= bar {
                bar = bar.min(score + 2.0 * slack);
                finalists.push((score, pick as u16));
            }
            // The next mask with as many bits.
            let carried = pick + (1 << pick.trailing_zeros());
            pick = carried | (pick ^ carried) >> (pick.trailing_zeros() + 2);
        }
        finalists.retain(|(score, _)| *score <= bar);
        finalists
    }

    /// Each die's factor in the first terms, and a bound on the other terms and all rounding.
    #[inline(always)]
    fn factors_and_slack(&self) -> ([Block; MOST_DICE], f32) {
        let mut factors = [Block::default(); MOST_DICE];
        let mut squares = [[1.0; LANES]; BLOCKS];
        let (mut rolls, mut roundings) = (1.0, 0);
        let mut face_waves = [waves(0); MOST_ROLLS];
        for (faces, factor) in self.dice().zip(&mut factors) {
            // With no call left in the loop, five blocks of sums stay in registers.
            for (slot, &face) in face_waves.iter_mut().zip(faces) {
                *slot = waves(usize::from(face) << self.halvings);
            }
            let groups = squares[..BLOCKS >> self.halvings].as_chunks_mut::<5>().0;
            for (group, squares) in groups.iter_mut().enumerate() {
                let mut sums = [Block::default(); 5];
                for waves in &face_waves[..faces.len()] {
                    let wave = &waves.as_chunks::<5>().0[group];
                    let pairs = sums.as_flattened_mut().as_flattened_mut().iter_mut();
                    pairs
                        .zip(wave.as_flattened().as_flattened())
                        .for_each(|(sum, wave)| *sum += wave);
                }
                for (square, [re, im]) in squares.iter_mut().zip(&sums) {
                    *square = array::from_fn(|k| square[k] * (re[k] * re[k] + im[k] * im[k]));
                }
                if group == 0 {
                    *factor = sums[0];
                }
            }
            rolls *= faces.len() as f32;
            roundings += faces.len() + 4;
        }
        let mut dropped = [0.0; LANES];
        for (square, size) in squares[1..].iter().zip(&WEIGHTS[self.halvings].1) {
            dropped = array::from_fn(|k| dropped[k] + square[k].sqrt() * size[k]);
        }
        let rounding = 4.0 * f32::EPSILON * roundings as f32 * rolls;
        (factors, 1.001 * dropped.iter().sum::<f32>() + rounding)
    }
}

#[inline(always)]
fn times([a, b]: &Block, [c, d]: &Block) -> Block {
    [
        array::from_fn(|k| a[k] * c[k] - b[k] * d[k]),
        array::from_fn(|k| a[k] * d[k] + b[k] * c[k]),
    ]
}

/// For each mask, `start` times the factors, of which those of my dice are conjugated.
#[inline(always)]
fn products(start: Block, factors: &[Block]) -> Vec<Block> {
    let mut products = vec![start; 1 << factors.len()];
    for (die, factor) in factors.iter().enumerate() {
        let conjugate = [factor[0], array::from_fn(|k| -factor[1][k])];
        let (theirs, mine) = products.split_at_mut(1 << die);
        for (theirs, mine) in theirs.iter_mut().zip(mine) {
            (*theirs, *mine) = (times(theirs, factor), times(theirs, &conjugate));
        }
    }
    products
}
