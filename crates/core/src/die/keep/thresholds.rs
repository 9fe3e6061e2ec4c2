//! Keeping from any dice, one threshold at a time.
//!
//! Let A(x) be a die's generating function over its faces above the threshold, and B the weight of
//! the others. Then F(j) is the coefficient of y^j in the product of B + y·A(x) over all the dice.
//! Powers of x count the excess over the threshold, which keeps the polynomials short.

use std::collections::BTreeMap;

use dashu_int::UBig;
use itertools::Itertools;

use super::{Size, Task, binomials};
use crate::{
    Die, Error, Estimate,
    die::{estimate::product_work, pool::Kind, size},
    walk::multisets,
};

pub(super) fn dense(task: &Task<'_>) -> Result<Vec<(u64, UBig)>, Error> {
    task.watch.announce("keep by thresholds");
    Ok((0..).zip(weights::<Vec<UBig>>(task)?).collect())
}

pub(super) fn sparse(task: &Task<'_>) -> Result<Vec<(u64, UBig)>, Error> {
    task.watch.announce("keep by thresholds, sparse");
    Ok(weights::<BTreeMap<u64, UBig>>(task)?.into_iter().collect())
}

pub(super) fn dense_estimate(size: &Size<'_>) -> Estimate {
    let reach = size.keep * size.steps;
    let terms = ((reach - size.steps) / 4.0).min(size.length / 2.0) + 1.0;
    let thresholds = (size.faces * size.length / reach).max(1.0);
    let held = size.length + 8.0 * (size.keep - 1.0) * terms;
    estimate(size, thresholds, terms, |die| die.runs / 2.0, held)
}

pub(super) fn sparse_estimate(size: &Size<'_>) -> Estimate {
    // Over all thresholds, the polynomials have a term for each hand.
    let hands = multisets(size.keep, size.faces as u64);
    let terms = hands / size.faces / size.keep;
    let products = |die: &Estimate| 4.0 * die.faces.min(size.keep);
    estimate(size, size.faces, terms + 1.0, products, 4.0 * hands)
}

/// For polynomials of so many `terms`, each of which takes so many `products` with a die.
fn estimate(
    size: &Size<'_>,
    thresholds: f64,
    terms: f64,
    products: impl Fn(&Estimate) -> f64,
    numbers_held: f64,
) -> Estimate {
    let words = size.total.words();
    let long_product = product_work(words / 2.0, words / 2.0);
    let (mut work, mut before) = (size.keep * terms * 2.0 * (20.0 + words), 0.0_f64);
    for (die, count) in size.kinds {
        let powers = (*count as f64).min(size.keep - 1.0);
        let rows = (before + 1.0).min(size.keep);
        let by_die = products(die) * (20.0 + product_work(words / 2.0, die.words()));
        work += rows * terms * (powers * by_die + (powers + 1.0) * long_product);
        work += 500.0 + 20.0 * words + (powers + 3.0) * (200.0 + long_product);
        before += *count as f64;
    }
    let bytes = numbers_held * size.total.run_bytes();
    size.total.costing(thresholds * work, bytes)
}

fn weights<'a, P: Polynomial>(task: &Task<'a>) -> Result<P, Error> {
    let keep = task.keep as u64;
    let faces = task.kinds.iter().map(|(die, _)| {
        let faces = die.faces().map(|(face, _)| face.cast_unsigned());
        faces.take_while(|face| face * keep < task.length)
    });
    let thresholds = faces.kmerge().dedup().collect_vec();
    let mut totals = P::default();
    let split = |&(die, count): &Kind<'a>| Split::new(die, count);
    let mut kinds = task.kinds.iter().map(split).collect_vec();
    // From the top down, so that what is subtracted has been added before.
    for (index, &threshold) in thresholds.iter().enumerate().rev() {
        let length = task.length - threshold * keep;
        let mut by_count = vec![P::default()];
        *by_count[0].term(0) = UBig::ONE;
        for kind in &mut kinds {
            kind.lower_to(threshold.cast_signed());
            by_count = kind.multiply(by_count, task.keep, length, || {
                let done = 1.0 - index as f64 / thresholds.len() as f64;
                task.watch.report(done * done)
            })?;
        }
        let next_runs = kinds.iter().filter_map(|kind| kind.above().next());
        let gap = next_runs.map(|(excess, ..)| excess).min();
        for (excesses, ties) in by_count.iter().zip((1..=keep).rev()) {
            for (excess, weight) in excesses.terms() {
                *totals.term(threshold * keep + excess) += weight;
            }
            for (excess, weight) in excesses.terms() {
                if let Some(gap) = gap.filter(|gap| excess + gap * ties < length) {
                    *totals.term(threshold * keep + excess + gap * ties) -= weight;
                }
            }
        }
    }
    Ok(totals)
}

/// The first and the last excess of a run of faces, and their weight.
type Excesses<'a> = (u64, u64, &'a UBig);

/// Like dice, split at a threshold.
struct Split<'a> {
    die: &'a Die,
    count: u64,
    threshold: i64,
    /// The weight of the faces up to the threshold.
    below: UBig,
}

impl<'a> Split<'a> {
    fn new(die: &'a Die, count: u64) -> Self {
        Self {
            die,
            count,
            threshold: i64::MAX,
            below: die.total_weight.clone(),
        }
    }

    fn lower_to(&mut self, threshold: i64) {
        self.below -= self.die.weight_of(threshold + 1..=self.threshold);
        self.threshold = threshold;
    }

    fn above(&self) -> impl Iterator<Item = Excesses<'a>> {
        let (runs, threshold) = (self.die.runs(), self.threshold);
        let excess = move |face: i64| face.max(threshold + 1).abs_diff(threshold);
        let runs = runs[runs.partition_point(|run| run.last <= threshold)..].iter();
        runs.map(move |run| (excess(run.first), excess(run.last), &run.weight))
    }

    /// Multiplies by (B + y·A)^count, up to y^`keep` and x^`length`.
    fn multiply<P: Polynomial>(
        &self,
        by_count: Vec<P>,
        keep: usize,
        length: u64,
        report: impl Fn() -> Result<(), Error>,
    ) -> Result<Vec<P>, Error> {
        let in_reach = |(first, ..): &Excesses<'_>| keep > 1 && *first < length;
        let above = self.above().take_while(in_reach).collect_vec();
        let most = if above.is_empty() { 0 } else { keep - 1 };
        let most = most.min(size(self.count));
        let mut ways = binomials(self.count, most);
        let mut power = self.below.pow(size(self.count - most as u64));
        for ways in ways.iter_mut().rev() {
            *ways *= &power;
            power *= &self.below;
        }
        let mut product = vec![P::default(); keep.min(by_count.len() + most)];
        for (count, mut part) in by_count.into_iter().enumerate() {
            for (more, (sum, ways)) in product[count..].iter_mut().zip(&ways).enumerate() {
                report()?;
                if more > 0 {
                    part = part.times(&above, length);
                }
                for (excess, weight) in part.terms() {
                    *sum.term(excess) += weight * ways;
                }
            }
        }
        Ok(product)
    }
}

trait Polynomial: Clone + Default {
    fn terms(&self) -> impl Iterator<Item = (u64, &UBig)>;

    fn term(&mut self, power: u64) -> &mut UBig;

    /// The product with ascending runs of powers, up to x^`length`.
    fn times(self, runs: &[Excesses<'_>], length: u64) -> Self;
}

impl Polynomial for Vec<UBig> {
    fn terms(&self) -> impl Iterator<Item = (u64, &UBig)> {
        (0..).zip(self).filter(|(_, weight)| !weight.is_zero())
    }

    fn term(&mut self, power: u64) -> &mut UBig {
        if self.len() <= size(power) {
            self.resize(size(power) + 1, UBig::ZERO);
        }
        &mut self[size(power)]
    }

    /// A run takes one sum over a window for each term, however long it is. Runs of one length, as
    /// an exploding die has, share those sums.
    fn times(self, runs: &[Excesses<'_>], length: u64) -> Self {
        let mut product = Self::new();
        for runs in runs.chunk_by(|a, b| a.1 - a.0 == b.1 - b.0) {
            let (first, last, _) = runs[0];
            let width = size(last - first + 1);
            let wanted = size(length.saturating_sub(first));
            let (mut window, mut windows) = (UBig::ZERO, Vec::new());
            for end in 0..wanted.min(self.len().saturating_add(width - 1)) {
                if let Some(entering) = self.get(end) {
                    window += entering;
                }
                if let Some(leaving) = end.checked_sub(width) {
                    window -= &self[leaving];
                }
                windows.push(window.clone());
            }
            for &(first, _, weight) in runs {
                for (power, window) in (first..length).zip(&windows) {
                    *product.term(power) += window * weight;
                }
            }
        }
        product
    }
}

impl Polynomial for BTreeMap<u64, UBig> {
    fn terms(&self) -> impl Iterator<Item = (u64, &UBig)> {
        self.iter().map(|(&power, weight)| (power, weight))
    }

    fn term(&mut self, power: u64) -> &mut UBig {
        self.entry(power).or_default()
    }

    fn times(self, runs: &[Excesses<'_>], length: u64) -> Self {
        let mut product = Self::new();
        for ((power, ways), &(first, last, weight)) in self.terms().cartesian_product(runs) {
            for power in power + first..length.min(power + last + 1) {
                *product.term(power) += ways * weight;
            }
        }
        product
    }
}
