//! Counts for many small dice, by histograms in vector instructions.
//!
//! Measure each face from the one that is worst for me. Then I lose if these *steps* sum to less than
//! some limit, and no histogram need reach past it. If a win is the shorter tail, sides are swapped.
//!
//! The counts are cut into digits of 40 bits, and each digit's place has a *plane*: one word for each
//! total. Adding a die is linear, so it acts on each plane alone. The spare bits of a word put off
//! the carries for several dice.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};
use itertools::{Itertools, izip};
use oddsmith_core::{Die, UBig, ops::BitTest, walk::gcd};
use smallvec::SmallVec;

use super::both;
use crate::{Counts, Error, clock::Clock, order::by_worth};

const DIGIT_BITS: usize = 40;
/// The most that the words may be multiplied by between carries, with room for the carry itself.
const MAX_GROWTH: u64 = 1 << 23;
/// Up to here a plane's running sum fits 64 bits, and its product with another plane 128.
const MAX_LIMIT: i128 = (1 << 24) - 1;
/// So many sums stay in registers.
const LANES: usize = 32;

/// A die as steps with their weights.
pub(crate) type Steps = SmallVec<[(usize, u64); 6]>;

/// The end of the lead's range that is nearer to 0.
pub(super) struct Tail<'a> {
    dice: &'a [Die],
    hand: &'a [bool],
    is_wins: bool,
    /// The gcd of the steps.
    stride: u64,
    /// The distance from that end to a draw. Below 0, one side always wins.
    depth: i128,
}

impl<'a> Tail<'a> {
    pub(super) fn new(dice: &'a [Die], hand: &'a [bool]) -> Self {
        let (mut lowest, mut highest) = (0, 0);
        for (die, &mine) in dice.iter().zip(hand) {
            let [low, high] = [die.lowest(), die.highest()].map(i128::from);
            lowest += if mine { low } else { -high };
            highest += if mine { high } else { -low };
        }
        let finer = |stride, die: &Die| Some(gcd(stride, die.stride())).filter(|&gcd| gcd != 1);
        Self {
            dice,
            hand,
            is_wins: highest < -lowest,
            stride: dice.iter().try_fold(0, finer).unwrap_or(1).max(1),
            depth: highest.min(-lowest),
        }
    }

    /// The work and the bytes of a count.
    pub(super) fn cost(&self) -> [f64; 2] {
        let limit = self.depth / i128::from(self.stride);
        let bits = self.dice.iter().map(|die| die.total_weight().bit_len());
        if self.depth < 0 {
            return [0.0; 2];
        } else if limit > MAX_LIMIT || bits.clone().any(|bits| bits > MAX_GROWTH.ilog2() as usize) {
            return [f64::INFINITY; 2];
        }
        let (length, planes) = (
            limit as f64 + 1.0,
            (bits.sum::<usize>() / (2 * DIGIT_BITS) + 1) as f64,
        );
        let faces: f64 = self
            .dice
            .iter()
            .map(|die| die.face_count() as f64 + 2.0)
            .sum();
        [
            length * planes * (faces / 25.0 + planes + 4.0) + 10.0 * faces,
            8.0 * length * (2.0 * planes + 10.0) + 16.0 * faces,
        ]
    }

    pub(super) fn count(&self, is_large: bool, clock: &Clock) -> Result<Counts, Error> {
        let [inside, draws] = match self.depth {
            ..0 => Default::default(),
            _ => self.inside_and_draws(is_large, clock)?,
        };
        let rolls = self.dice.iter().map(Die::total_weight).product();
        let counts = Counts::among(rolls, inside, draws);
        Ok(if self.is_wins {
            counts
        } else {
            counts.reversed()
        })
    }

    fn inside_and_draws(&self, is_large: bool, clock: &Clock) -> Result<[UBig; 2], Error> {
        let stride = i128::from(self.stride);
        let limit = (self.depth / stride) as usize;
        let steps = |(die, &mine): (&Die, &bool)| {
            let origin = if mine == self.is_wins {
                die.highest()
            } else {
                die.lowest()
            };
            let mut steps = Steps::new();
            for run in die.runs() {
                let weight = u64::try_from(&run.weight).unwrap_or(MAX_GROWTH);
                let all = (run.first..=run.last).map(|face| face.abs_diff(origin) / self.stride);
                all.filter(|&step| step <= limit as u64)
                    .for_each(|step| steps.push((step as usize, weight)));
            }
            steps
        };
        let mut dice = self.dice.iter().zip(self.hand).map(steps).collect_vec();
        if is_large {
            // Narrow dice first keep the planes short for longer.
            let order = by_worth(&dice.iter().map(|steps| longest(steps) as f64).collect_vec());
            dice = order.iter().rev().map(|&die| dice[die].clone()).collect();
        }
        let [at_most, exactly] = rolls_up_to(&dice, limit, is_large, &|| clock.check())?;
        Ok(match self.depth % stride {
            0 => [at_most - &exactly, exactly],
            _ => [at_most, UBig::ZERO],
        })
    }
}

type Check<'a> = &'a (dyn Fn() -> Result<(), Error> + Sync);

/// The rolls whose steps sum to at most `limit`, and to exactly that.
pub(crate) fn rolls_up_to(
    dice: &[Steps],
    limit: usize,
    is_large: bool,
    check: Check<'_>,
) -> Result<[UBig; 2], Error> {
    let check: Check<'_> = if is_large { check } else { &|| Ok(()) };
    let [first, second] = both(is_large, |half| {
        histogram(dice.iter().skip(half).step_by(2), limit, check)
    });
    let (first, second) = (first?, second?);
    let [even, odd] = both(is_large, |half| {
        let mut rolls = [UBig::ZERO, UBig::ZERO];
        for (place, plane) in first.iter().enumerate().skip(half).step_by(2) {
            check()?;
            for (other_place, other) in second.iter().enumerate() {
                for (rolls, part) in rolls.iter_mut().zip(pairs_up_to(plane, other)) {
                    *rolls += UBig::from(part) << (DIGIT_BITS * (place + other_place));
                }
            }
        }
        Ok::<_, Error>(rolls)
    });
    let ([a, b], [c, d]) = (even?, odd?);
    Ok([a + c, b + d])
}

/// The same from a plane of each half.
fn pairs_up_to(first: &[u64], second: &[u64]) -> [u128; 2] {
    let (mut at_most, mut exactly, mut running_sum) = (0, 0, 0);
    for (&a, &b) in first.iter().rev().zip(second) {
        running_sum += b;
        at_most += u128::from(a) * u128::from(running_sum);
        exactly += u128::from(a) * u128::from(b);
    }
    [at_most, exactly]
}

/// The planes of the rolls of each total from 0 to `limit`.
fn histogram<'a>(
    mut dice: impl Iterator<Item = &'a Steps> + Clone,
    limit: usize,
    check: Check<'_>,
) -> Result<Vec<Vec<u64>>, Error> {
    // Zeros before the total 0 spare the inner loop a test.
    let margin = dice.clone().map(longest).max().unwrap_or(0);
    let mut scratch = vec![0; 2 * (margin + limit + LANES)];
    let (mut from, mut to) = scratch.split_at_mut(margin + limit + LANES);
    let (mut planes, mut carries, mut length) = (Vec::new(), vec![0; limit + 1], 1);
    carries[0] = 1;
    loop {
        if carries[..length].iter().any(|&carry| carry > 0) {
            planes.push(std::mem::replace(&mut carries, vec![0; limit + 1]));
        }
        let mut growth = 1;
        let group = dice.take_while_ref(|steps| {
            growth *= steps.iter().map(|(_, weight)| weight).sum::<u64>();
            growth <= MAX_GROWTH
        });
        let group: SmallVec<[_; 24]> = group.collect();
        if group.is_empty() {
            return Ok(planes);
        }
        length = (length + group.iter().copied().map(longest).sum::<usize>()).min(limit + 1);
        let end = margin + length.next_multiple_of(LANES);
        // A whole group for each plane in turn, while the plane is in the cache.
        for plane in &mut planes {
            check()?;
            from[margin..][..length].copy_from_slice(&plane[..length]);
            from[margin + length..end].fill(0);
            dispatch!(Level::new(), simd => {
                for steps in &group {
                    add_die(simd, from, steps, margin, &mut to[margin..end]);
                    std::mem::swap(&mut from, &mut to);
                }
                for (digit, carry, word) in izip!(&mut plane[..length], &mut carries, &from[margin..]) {
                    let sum = word + *carry;
                    (*digit, *carry) = (sum & ((1 << DIGIT_BITS) - 1), sum >> DIGIT_BITS);
                }
            });
        }
    }
}

#[inline(always)]
fn add_die<S: Simd>(simd: S, from: &[u64], steps: &[(usize, u64)], margin: usize, to: &mut [u64]) {
    for (index, block) in to.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
        let mut sums = [u64x8::splat(simd, 0); LANES / 8];
        for &(step, weight) in steps {
            let words = from[margin + index * LANES - step..][..LANES].as_chunks().0;
            for (sum, words) in sums.iter_mut().zip(words) {
                let words = u64x8::load_array_ref(simd, words);
                *sum += if weight == 1 { words } else { words * weight };
            }
        }
        for (sum, words) in sums.iter().zip(block.as_chunks_mut().0) {
            sum.store_array(words);
        }
    }
}

fn longest(steps: &Steps) -> usize {
    steps.iter().map(|&(step, _)| step).max().unwrap_or(0)
}
