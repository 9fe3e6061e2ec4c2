//! Counts for many small dice, by histograms in vector instructions.
//!
//! Measure each face from the one that is worst for me. Then I lose if these *steps* sum to less than
//! some limit, and no histogram need reach past it. If a win is the shorter tail, sides are swapped.
//!
//! The counts are cut into digits of 40 bits, and each digit's place has a *plane*: one word for each
//! total. Adding a die is linear, so it acts on each plane alone. The spare bits of a word put off
//! the carries for several dice.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};
use oddsmith_core::{Die, UBig, ops::BitTest, walk::gcd};
use smallvec::SmallVec;

use super::both;
use crate::{Counts, Error, clock::Clock};

const DIGIT_BITS: usize = 40;
/// The most that the words may be multiplied by between carries, with room for the carry itself.
const MAX_GROWTH: u64 = 1 << 23;
/// Up to here a plane's running sum fits 64 bits, and its product with another plane 128.
const MAX_LIMIT: i128 = (1 << 24) - 1;
/// So many sums stay in registers.
const LANES: usize = 32;

/// A die as steps with their weights.
type Steps = SmallVec<[(usize, u64); 6]>;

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
        let (mut lowest, mut highest, mut stride) = (0, 0, 0);
        for (die, &mine) in dice.iter().zip(hand) {
            let (low, high) = (i128::from(die.lowest()), i128::from(die.highest()));
            lowest += if mine { low } else { -high };
            highest += if mine { high } else { -low };
            if stride != 1 {
                stride = gcd(stride, die.stride());
            }
        }
        Self {
            dice,
            hand,
            is_wins: highest < -lowest,
            stride: stride.max(1),
            depth: highest.min(-lowest),
        }
    }

    /// The work and the bytes of a count.
    pub(super) fn cost(&self) -> [f64; 2] {
        if self.depth < 0 {
            return [0.0; 2];
        }
        let (limit, mut bits, mut faces) = (self.depth / i128::from(self.stride), 0, 0.0);
        for die in self.dice {
            if limit > MAX_LIMIT || *die.total_weight() >= MAX_GROWTH.into() {
                return [f64::INFINITY; 2];
            }
            bits += die.total_weight().bit_len();
            faces += die.face_count() as f64 + 2.0;
        }
        let (length, planes) = (limit as f64 + 1.0, (bits / (2 * DIGIT_BITS) + 1) as f64);
        [
            length * planes * (faces / 25.0 + planes + 4.0) + 10.0 * faces,
            8.0 * length * (2.0 * planes + 10.0) + 16.0 * faces,
        ]
    }

    pub(super) fn count(&self, is_large: bool, clock: &Clock) -> Result<Counts, Error> {
        let (stride, mut inside, mut draws) = (i128::from(self.stride), UBig::ZERO, UBig::ZERO);
        if self.depth >= 0 {
            let limit = (self.depth / stride) as usize;
            let [at_most, exactly] = rolls_up_to(&self.steps(limit), limit, is_large, clock)?;
            if self.depth % stride == 0 {
                draws = exactly;
            }
            inside = at_most - &draws;
        }
        let rolls = self.dice.iter().map(Die::total_weight).product();
        Ok(match Counts::among(rolls, inside, draws) {
            counts if self.is_wins => counts,
            counts => counts.reversed(),
        })
    }

    /// Each die's steps up to `limit`.
    fn steps(&self, limit: usize) -> Vec<Steps> {
        let mut dice = Vec::with_capacity(self.dice.len());
        for (die, &mine) in self.dice.iter().zip(self.hand) {
            let origin = match mine == self.is_wins {
                true => die.highest(),
                false => die.lowest(),
            };
            let mut steps = Steps::new();
            for (face, weight) in die.faces() {
                let step = face.abs_diff(origin) / self.stride;
                if step <= limit as u64 {
                    steps.push((step as usize, u64::try_from(weight).unwrap_or(MAX_GROWTH)));
                }
            }
            dice.push(steps);
        }
        dice
    }
}

/// The rolls whose steps sum to at most `limit`, and to exactly that.
fn rolls_up_to(
    dice: &[Steps],
    limit: usize,
    is_large: bool,
    clock: &Clock,
) -> Result<[UBig; 2], Error> {
    let halves = <[_; 2]>::from(dice.split_at(dice.len() / 2));
    let [first, second] = both(is_large, &|half| histogram(halves[half], limit, clock))?;
    let [[a, b], [c, d]] = both(is_large, &|half| {
        let (mut at_most, mut exactly) = (UBig::ZERO, UBig::ZERO);
        for place in (half..first.len()).step_by(2) {
            clock.check()?;
            for (other_place, other) in second.iter().enumerate() {
                let pairs = pairs_up_to(&first[place], other);
                at_most += UBig::from(pairs[0]) << (DIGIT_BITS * (place + other_place));
                exactly += UBig::from(pairs[1]) << (DIGIT_BITS * (place + other_place));
            }
        }
        Ok([at_most, exactly])
    })?;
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
fn histogram(mut dice: &[Steps], limit: usize, clock: &Clock) -> Result<Vec<Vec<u64>>, Error> {
    // Zeros before the total 0 spare the inner loop a test.
    let margin = dice.iter().map(longest).max().unwrap_or(0);
    let mut scratch = vec![0; 2 * (margin + limit + LANES)];
    let (mut from, mut to) = scratch.split_at_mut(margin + limit + LANES);
    let (mut planes, mut carries, mut length) = (Vec::new(), vec![0; limit + 1], 1);
    carries[0] = 1;
    loop {
        if carries[..length].iter().any(|&carry| carry > 0) {
            planes.push(std::mem::replace(&mut carries, vec![0; limit + 1]));
        }
        if dice.is_empty() {
            return Ok(planes);
        }
        let (mut growth, mut count) = (1, 0);
        for steps in dice {
            growth *= steps.iter().map(|(_, weight)| weight).sum::<u64>();
            if growth > MAX_GROWTH {
                break;
            }
            (count, length) = (count + 1, (length + longest(steps)).min(limit + 1));
        }
        let group;
        (group, dice) = dice.split_at(count);
        let end = margin + length.next_multiple_of(LANES);
        // A whole group for each plane in turn, while the plane is in the cache.
        for plane in &mut planes {
            clock.check()?;
            from[margin..][..length].copy_from_slice(&plane[..length]);
            from[margin + length..end].fill(0);
            dispatch!(Level::new(), simd => {
                for steps in group {
                    add_die(simd, from, steps, margin, &mut to[..end]);
                    std::mem::swap(&mut from, &mut to);
                }
                carry(&from[margin..][..length], &mut plane[..length], &mut carries[..length]);
            });
        }
    }
}

#[inline(always)]
fn add_die<S: Simd>(simd: S, from: &[u64], steps: &[(usize, u64)], margin: usize, to: &mut [u64]) {
    let (blocks, _) = to[margin..].as_chunks_mut::<LANES>();
    for (index, block) in blocks.iter_mut().enumerate() {
        let mut sums = [u64x8::splat(simd, 0); LANES / 8];
        for &(step, weight) in steps {
            let words = from[margin + index * LANES - step..][..LANES].as_chunks().0;
            for part in 0..LANES / 8 {
                let words = u64x8::load_array_ref(simd, &words[part]);
                sums[part] += if weight == 1 { words } else { words * weight };
            }
        }
        for (part, words) in block.as_chunks_mut().0.iter_mut().enumerate() {
            sums[part].store_array(words);
        }
    }
}

/// Cuts words into the digits of their plane and the carries to the next.
#[inline(always)]
fn carry(words: &[u64], digits: &mut [u64], carries: &mut [u64]) {
    for ((word, digit), carry) in words.iter().zip(digits).zip(carries) {
        let sum = word + *carry;
        (*digit, *carry) = (sum & ((1 << DIGIT_BITS) - 1), sum >> DIGIT_BITS);
    }
}

/// The steps ascend or descend.
fn longest(steps: &Steps) -> usize {
    steps[0].0.max(steps[steps.len() - 1].0)
}
