//! The best half of a few small dice, as the judge has them.
//!
//! With no tilt, the terms of the [series](crate::kernel) have the same sizes for every pick. So
//! all picks are scored from the first eight terms, one bound covers the rest, and only the picks
//! within that bound of the best are counted. The faces' waves come from a table, in single
//! precision, and each pick's product is that of two halves.

use std::{array, sync::LazyLock};

use itertools::Itertools;
use oddsmith_core::{Die, number::vectorized};
use smallvec::SmallVec;

use crate::{Counts, Pick, kernel::Kernel};

const MOST_DICE: usize = 12;
/// This keeps the rolls of one side within a `u32`.
const MOST_ROLLS: usize = 32;
/// The faces lie less far apart than this.
const WIDTH: usize = 128;
/// Enough for twelve dice of faces 1 to 100. Smaller faces take a half, a quarter or an eighth.
const PERIOD: usize = 640;
const HALVINGS: usize = 4;
/// More picks near the best are mostly ties, which the large search groups.
const MOST_COUNTED: usize = 24;

/// A complex number for each of eight terms: the real parts, then the imaginary ones.
type Block = [[f32; LANES]; 2];
const LANES: usize = 8;
const BLOCKS: usize = PERIOD / 2 / LANES;

struct Tables {
    /// For each face. A face x at half the period has the waves of 2x at the whole.
    waves: Vec<[Block; BLOCKS]>,
    /// For each period, K_k of the first block, and |K_k| of the later ones.
    weights: [(Block, Vec<[f32; LANES]>); HALVINGS],
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    fn block(index: usize, term: impl Fn(usize) -> num_complex::Complex64) -> Block {
        let terms: [_; LANES] = array::from_fn(|lane| term(index * LANES + lane));
        [
            terms.map(|term| term.re as f32),
            terms.map(|term| term.im as f32),
        ]
    }
    let kernel = Kernel::new(PERIOD as u64, 0.0);
    let waves = |face| array::from_fn(|index| block(index, |k| kernel.wave(k, face)));
    let weights = |halvings| {
        let kernel = Kernel::new(PERIOD as u64 >> halvings, 0.0);
        let sizes = |index| block(index, |k| kernel.most_weight(k).into())[0];
        (
            block(0, |k| kernel.weight(k)),
            (1..BLOCKS >> halvings).map(sizes).collect(),
        )
    };
    Tables {
        waves: (0..WIDTH as i64).map(waves).collect(),
        weights: array::from_fn(weights),
    }
});

/// The indices of the best half, if the dice are few and small enough.
pub(crate) fn best_half(dice: &[impl AsRef<[i64]>]) -> Option<Vec<usize>> {
    let bag = Bag::new(dice.iter().map(|faces| faces.as_ref().iter().copied()))?;
    Some(indices(bag.best()?))
}

/// The best half with its counts, if the dice are few and small enough.
pub(crate) fn best_pick(dice: &[Die]) -> Option<Pick> {
    let copies =
        |(face, weight)| std::iter::repeat_n(face, usize::try_from(weight).unwrap_or(usize::MAX));
    let bag = Bag::new(dice.iter().map(|die| die.faces().flat_map(copies)))?;
    let best = bag.best()?;
    let [wins, draws] = bag.count(best);
    let rolls = bag.dice().map(|faces| faces.len() as u64).product::<u64>();
    let counts = Counts::among(rolls.into(), wins.into(), draws.into());
    Some(Pick {
        dice: indices(best),
        counts,
    })
}

fn indices(pick: u16) -> Vec<usize> {
    let mut indices = Vec::with_capacity(pick.count_ones() as usize);
    indices.extend((0..MOST_DICE).filter(|die| pick >> die & 1 == 1));
    indices
}

/// The dice, with the lowest of all faces moved to 0. A pick is a mask of bits.
struct Bag {
    faces: [[u8; MOST_ROLLS]; MOST_DICE],
    lengths: [usize; MOST_DICE],
    count: usize,
    halvings: usize,
}

impl Bag {
    fn new(dice: impl ExactSizeIterator<Item = impl Iterator<Item = i64>>) -> Option<Self> {
        let count = dice.len();
        if count == 0 || count % 2 == 1 || count > MOST_DICE {
            return None;
        }
        let (mut faces, mut lengths) = ([[0; MOST_ROLLS]; MOST_DICE], [0; MOST_DICE]);
        let (mut lowest, mut highest) = (i64::MAX, i64::MIN);
        for ((die, faces), length) in dice.zip(&mut faces).zip(&mut lengths) {
            for face in die {
                *faces.get_mut(*length)? = face as u8;
                *length += 1;
                (lowest, highest) = (lowest.min(face), highest.max(face));
            }
        }
        faces
            .as_flattened_mut()
            .iter_mut()
            .for_each(|face| *face = face.wrapping_sub(lowest as u8));
        let width = usize::from(u8::try_from(highest.abs_diff(lowest)).ok()?);
        let fits =
            |&halvings: &usize| width < WIDTH >> halvings && width * count / 2 < PERIOD >> halvings;
        let halvings = (0..HALVINGS).rev().find(fits)?;
        (!lengths[..count].contains(&0)).then_some(Self {
            faces,
            lengths,
            count,
            halvings,
        })
    }

    #[inline(always)]
    fn dice(&self) -> impl Iterator<Item = &[u8]> {
        self.faces[..self.count]
            .iter()
            .zip(self.lengths)
            .map(|(faces, length)| &faces[..length])
    }

    fn best(&self) -> Option<u16> {
        let finalists = vectorized(
            #[inline(always)]
            || self.finalists(),
        );
        match finalists[..] {
            [(_, only)] => Some(only),
            _ if finalists.len() > MOST_COUNTED => None,
            _ => {
                let picks = finalists.into_iter().map(|(_, pick)| pick);
                picks.max_by_key(|&pick| (self.count(pick)[0], pick.reverse_bits()))
            }
        }
    }

    /// The picks that may be best, with their scores: the rolls that do not win, less a constant.
    #[inline(always)]
    fn finalists(&self) -> SmallVec<[(f32, u16); 32]> {
        let (factors, slack) = self.factors_and_slack();
        let half = self.count / 2;
        let low = products(TABLES.weights[self.halvings].0, &factors[..half]);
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
        let Tables { waves, weights } = &*TABLES;
        let mut factors = [Block::default(); MOST_DICE];
        let mut squares = [[1.0; LANES]; BLOCKS];
        let (mut rolls, mut roundings) = (1.0, 0);
        for (faces, factor) in self.dice().zip(&mut factors) {
            // Five blocks of sums stay in registers.
            let groups = squares[..BLOCKS >> self.halvings].as_chunks_mut::<5>().0;
            for (group, squares) in groups.iter_mut().enumerate() {
                let mut sums = [Block::default(); 5];
                for &face in faces {
                    let wave = &waves[usize::from(face) << self.halvings].as_chunks::<5>().0[group];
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
        for (square, size) in squares[1..].iter().zip(&weights[self.halvings].1) {
            dropped = array::from_fn(|k| dropped[k] + square[k].sqrt() * size[k]);
        }
        let rounding = 4.0 * f32::EPSILON * roundings as f32 * rolls;
        (factors, 1.001 * dropped.iter().sum::<f32>() + rounding)
    }

    /// The wins and the draws of a pick.
    fn count(&self, pick: u16) -> [u64; 2] {
        let [theirs, mine] = [0, 1].map(|side| {
            let dice = self
                .dice()
                .enumerate()
                .filter(|(die, _)| pick >> die & 1 == side);
            vectorized(
                #[inline(always)]
                || histogram(dice.map(|(_, faces)| faces)),
            )
        });
        let (mut wins, mut draws, mut below) = (0, 0, 0);
        for pair in mine.iter().copied().zip_longest(theirs.iter().copied()) {
            let (mine, theirs) = pair.or_default();
            wins += u64::from(mine) * below;
            draws += u64::from(mine) * u64::from(theirs);
            below += u64::from(theirs);
        }
        [wins, draws]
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
fn products(start: Block, factors: &[Block]) -> SmallVec<[Block; 1 << (MOST_DICE / 2)]> {
    let mut products = SmallVec::from_elem(start, 1 << factors.len());
    let slots = &mut products[..];
    for (die, factor) in factors.iter().enumerate() {
        let conjugate = [factor[0], array::from_fn(|k| -factor[1][k])];
        let (theirs, mine) = slots.split_at_mut(1 << die);
        for (theirs, mine) in theirs.iter_mut().zip(mine) {
            (*theirs, *mine) = (times(theirs, factor), times(theirs, &conjugate));
        }
    }
    products
}

/// The rolls of each total from 0.
#[inline(always)]
fn histogram<'a>(dice: impl Iterator<Item = &'a [u8]>) -> Vec<u32> {
    let [mut rolls, mut next] = [(); 2].map(|()| Vec::with_capacity(PERIOD));
    rolls.push(1);
    for faces in dice {
        next.clear();
        next.resize(
            rolls.len() + faces.iter().max().map_or(0, |&face| face.into()),
            0,
        );
        for &face in faces {
            next[face.into()..]
                .iter_mut()
                .zip(&rolls)
                .for_each(|(sum, rolls)| *sum += rolls);
        }
        std::mem::swap(&mut rolls, &mut next);
    }
    rolls
}
