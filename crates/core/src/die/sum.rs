//! Convolve: exact sums of dice.
//!
//! A die is a polynomial with its weights as coefficients, and a sum of dice is their product. Whole
//! weights lose no tail, as a floating transform would. The cheapest of four ways is taken:
//!
//! | Way | For |
//! |---|---|
//! | Each face with each run | Few runs, or faces far apart |
//! | One long product | Large dice |
//! | [`planes`] | Many small dice |
//! | [`power`] | Many copies of one die |

mod planes;
mod power;

use dashu_int::{UBig, ops::EstimatedLog2};
use itertools::Itertools;

use crate::{
    Die, Error, Run,
    limits::{MAX_BYTES, MAX_EXACT_BITS, MAX_WORK},
    walk::{gcd, multisets},
};

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Runs,
    Product,
    Planes,
    Power,
}

impl Die {
    /// The sum of a roll of this die and one of `other`.
    ///
    /// # Errors
    ///
    /// As for [`Die::sum`].
    pub fn plus(&self, other: &Self) -> Result<Self, Error> {
        Self::sum([self, other])
    }

    /// The die with the sign of each face changed.
    ///
    /// # Errors
    ///
    /// [`Error::FaceOverflow`] if it has the face −2^63.
    pub fn negated(&self) -> Result<Self, Error> {
        self.lowest().checked_neg().ok_or(Error::FaceOverflow)?;
        Self::from_runs(self.runs.iter().rev().map(|run| Run {
            first: -run.last,
            last: -run.first,
            weight: run.weight.clone(),
        }))
    }

    /// The sum of `count` rolls of this die.
    ///
    /// ```
    /// let three_d6 = oddsmith_core::Die::uniform(1..=6)?.repeated(3)?;
    /// assert_eq!(three_d6.weight(10), Some(&27u8.into()));
    /// # Ok::<(), oddsmith_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Die::sum`].
    pub fn repeated(&self, count: u64) -> Result<Self, Error> {
        sum(&[(self, count)])
    }

    /// The sum of one roll of each die. The sum of none is 0.
    ///
    /// # Errors
    ///
    /// [`Error::FaceOverflow`] if a total does not fit an `i64`, and [`Error::PastLimit`] if the
    /// sum would take too much time or memory.
    pub fn sum<'a>(dice: impl IntoIterator<Item = &'a Self>) -> Result<Self, Error> {
        sum(&terms(dice))
    }

    /// The units of work and the bytes that [`Die::sum`] would take.
    ///
    /// # Errors
    ///
    /// Those that [`Die::sum`] would give.
    pub fn sum_cost<'a>(dice: impl IntoIterator<Item = &'a Self>) -> Result<[f64; 2], Error> {
        let terms = terms(dice);
        Ok(cheapest(split_constants(&terms).1, Shape::of(&terms)?)?.1)
    }

    /// The gcd of the distances between faces, which is 0 for a single face.
    pub fn stride(&self) -> u64 {
        let step = |run: &Run| {
            if run.first < run.last {
                1
            } else {
                run.first.abs_diff(self.lowest())
            }
        };
        let finer = |stride, run| Some(gcd(stride, step(run))).filter(|&stride| stride != 1);
        self.runs.iter().try_fold(0, finer).unwrap_or(1)
    }

    /// Each face's distance from the lowest in strides, with its weight.
    fn coefficients(&self, stride: u64) -> impl DoubleEndedIterator<Item = (usize, &UBig)> + Clone {
        self.faces()
            .map(move |(face, weight)| ((face.abs_diff(self.lowest()) / stride) as usize, weight))
    }

    fn degree(&self, stride: u64) -> f64 {
        (self.highest().abs_diff(self.lowest()) / stride) as f64
    }

    fn bits(&self) -> f64 {
        self.total_weight.log2_bounds().1.into()
    }
}

/// The evenly spaced totals that a sum may have.
#[derive(Clone, Copy)]
struct Shape {
    lowest: i64,
    stride: u64,
    length: f64,
    /// The length of the total weight.
    bits: f64,
}

impl Shape {
    fn of(terms: &[Term<'_>]) -> Result<Self, Error> {
        let total = |face: fn(&Die) -> i64| {
            let sum = terms.iter().try_fold(0i128, |sum, (die, count)| {
                sum.checked_add(i128::from(face(die)) * i128::from(*count))
            });
            sum.and_then(|sum| i64::try_from(sum).ok())
                .ok_or(Error::FaceOverflow)
        };
        let (lowest, highest) = (total(Die::lowest)?, total(Die::highest)?);
        let stride = terms
            .iter()
            .map(|(die, _)| die.stride())
            .fold(0, gcd)
            .max(1);
        let bits = terms
            .iter()
            .map(|(die, count)| die.bits() * *count as f64)
            .sum();
        Ok(Self {
            lowest,
            stride,
            length: (highest.abs_diff(lowest) / stride) as f64 + 1.0,
            bits,
        })
    }

    fn die(self, weights: impl IntoIterator<Item = UBig>) -> Result<Die, Error> {
        let face = |index: u64| {
            self.lowest
                .wrapping_add_unsigned(index.wrapping_mul(self.stride))
        };
        Die::from_weights((0..).map(face).zip(weights))
    }

    fn face_bytes(self) -> f64 {
        size_of::<Run>() as f64 + self.bits / 8.0
    }
}

/// So many rolls of a die.
type Term<'a> = (&'a Die, u64);

/// Counts equal dice, and puts those of fewer faces first.
fn terms<'a>(dice: impl IntoIterator<Item = &'a Die>) -> Vec<Term<'a>> {
    dice.into_iter()
        .sorted_by_cached_key(|die| (die.face_count(), die.lowest(), die.highest()))
        .dedup_with_count()
        .map(|(count, die)| (die, count as u64))
        .collect()
}

fn split_constants<'a, 'b>(terms: &'b [Term<'a>]) -> (&'b [Term<'a>], &'b [Term<'a>]) {
    terms.split_at(terms.partition_point(|(die, _)| die.face_count() == 1))
}

/// The sum of the terms, of which those of fewer faces come first.
fn sum(terms: &[Term<'_>]) -> Result<Die, Error> {
    let shape = Shape::of(terms)?;
    let (constants, terms) = split_constants(terms);
    let (way, _) = cheapest(terms, shape)?;
    let dice = || {
        terms
            .iter()
            .flat_map(|&(die, count)| std::iter::repeat_n(die, count as usize))
    };
    // Constants move the total, which the shape has done, and multiply every weight.
    let factor: UBig = constants
        .iter()
        .map(|(die, count)| die.total_weight.pow(*count as usize))
        .product();
    let scaled = |weights: Vec<UBig>| shape.die(weights.into_iter().map(|weight| weight * &factor));
    match way {
        Way::Runs => dice().try_fold(shape.die([factor.clone()])?, |sum, die| by_runs(&sum, die)),
        Way::Product => scaled(by_product(&dice().collect_vec(), shape.stride)),
        Way::Planes => scaled(planes::weights(dice().collect(), shape)),
        Way::Power => scaled(power::weights(terms[0].0, terms[0].1, shape)),
    }
}

/// The way that takes the least work, with that work and its bytes.
fn cheapest(terms: &[Term<'_>], shape: Shape) -> Result<(Way, [f64; 2]), Error> {
    MAX_EXACT_BITS.check(shape.bits)?;
    let rolls = terms.iter().map(|(_, count)| *count as f64).sum::<f64>();
    let (held, words) = (
        shape.length * shape.face_bytes(),
        shape.length * (shape.bits / 64.0 + 1.0),
    );
    let ways = [
        (Way::Runs, runs_cost(terms, shape)),
        (
            Way::Product,
            [
                words * (words + 8.0).log2().powi(2) * rolls.max(2.0).log2().min(3.0)
                    + 300.0 * rolls,
                held + 12.0 * 8.0 * words,
            ],
        ),
        (Way::Planes, [planes::work(terms, shape), 4.5 * held]),
        (Way::Power, [power::work(terms, shape), 1.5 * held]),
    ];
    let fitting = ways
        .into_iter()
        .filter(|(_, [_, bytes])| MAX_BYTES.check(*bytes).is_ok());
    let (way, [work, bytes]) = fitting
        .min_by(|a, b| a.1[0].total_cmp(&b.1[0]))
        .ok_or(Error::PastLimit(&MAX_BYTES))?;
    MAX_WORK.check(work)?;
    Ok((way, [work, bytes]))
}

/// The work and the bytes of adding the dice one by one with [`by_runs`].
fn runs_cost(terms: &[Term<'_>], shape: Shape) -> [f64; 2] {
    let (mut faces, mut degree, mut pairs, mut most_pairs) = (1.0_f64, 0.0, 0.0, 0.0_f64);
    for &(die, count) in terms.iter().filter(|(_, count)| *count > 0) {
        let faces_after = |rolls: u64| {
            (faces * multisets(rolls as f64, die.face_count().min(u64::MAX.into()) as u64))
                .min(degree + rolls as f64 * die.degree(shape.stride) + 1.0)
        };
        most_pairs = most_pairs.max(faces_after(count - 1) * die.runs.len() as f64);
        pairs += count as f64 * faces_after(count - 1) * die.runs.len() as f64;
        (faces, degree) = (
            faces_after(count),
            degree + count as f64 * die.degree(shape.stride),
        );
    }
    [
        pairs * (150.0 + shape.bits / 16.0),
        most_pairs * 4.0 * shape.face_bytes(),
    ]
}

/// Adds what `die` rolls above its lowest face.
fn by_runs(sum: &Die, die: &Die) -> Result<Die, Error> {
    let moved = |(face, weight): (i64, &UBig), run: &Run| {
        let [first, last] =
            [run.first, run.last].map(|end| face.wrapping_add(end.wrapping_sub(die.lowest())));
        Run {
            first,
            last,
            weight: weight * &run.weight,
        }
    };
    Die::from_runs(
        die.runs
            .iter()
            .flat_map(|run| sum.faces().map(move |face| moved(face, run))),
    )
}

/// Kronecker's substitution: with the weights as the digits of two numbers, in a base that no
/// weight of the sum reaches, the digits of the product are those weights.
fn by_product(dice: &[&Die], stride: u64) -> Vec<UBig> {
    match dice {
        [] => vec![UBig::ONE],
        [die] => {
            let mut weights = vec![UBig::ZERO; die.degree(stride) as usize + 1];
            die.coefficients(stride)
                .for_each(|(index, weight)| weights[index] = weight.clone());
            weights
        }
        _ => {
            let digit_bits = dice.iter().map(|die| die.bits()).sum::<f64>() as usize + 2;
            let (low, high) = dice.split_at(dice.len() / 2);
            let [low, high] = [low, high]
                .map(|half| UBig::from_chunks(by_product(half, stride).iter(), digit_bits));
            (low * high).to_chunks(digit_bits).into_vec()
        }
    }
}
