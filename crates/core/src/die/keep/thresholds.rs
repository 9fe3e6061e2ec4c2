//! Keeping from any dice, one threshold at a time.
//!
//! Let A(x) be a die's generating function over its faces above the threshold, and B the weight of
//! the others. Then F(j) is the coefficient of y^j in the product of B + y·A(x) over all the dice.
//! Powers of x count the excess over the threshold, which keeps the polynomials short.

use ahash::AHashMap;
use dashu_int::UBig;

use super::{Size, Task, binomials};
use crate::{
    Die, Error, Estimate, Run,
    die::{estimate::product_work, pool::Kind, size},
    walk::multisets,
};

pub(super) fn dense_estimate(size: &Size<'_>) -> Estimate {
    let steps = size.union.steps();
    let terms = ((size.keep - 1.0) * steps / 4.0).min(size.length / 2.0) + 1.0;
    let thresholds = (size.union.faces * size.length / (size.keep * steps)).max(1.0);
    let held = size.length + 8.0 * (size.keep - 1.0) * terms;
    estimate(size, thresholds, terms, &|die| die.runs / 2.0, held)
}

pub(super) fn sparse_estimate(size: &Size<'_>) -> Estimate {
    // Over all thresholds, the polynomials have a term for each hand.
    let faces = size.union.faces;
    let hands = multisets(size.keep, faces as u64);
    let products = |die: &Estimate| 4.0 * die.faces.min(size.keep);
    estimate(
        size,
        faces,
        hands / faces / size.keep + 1.0,
        &products,
        4.0 * hands,
    )
}

/// For polynomials of so many `terms`, each of which takes so many `products` with a die.
fn estimate(
    size: &Size<'_>,
    thresholds: f64,
    terms: f64,
    products: &dyn Fn(&Estimate) -> f64,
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

pub(super) fn weights<P: Polynomial>(task: &Task<'_>) -> Result<P, Error> {
    task.watch.announce(P::METHOD);
    let keep = task.keep as i64;
    let highest = (task.length - 1) / keep;
    let (mut all_runs, mut weights_below) = (Vec::new(), Vec::new());
    for (die, _) in task.kinds {
        all_runs.extend_from_slice(&die.runs);
        weights_below.push(die.weight_of(..=highest));
    }
    let union = Die::new(all_runs)?;
    let thresholds = Die::new(union.runs_in([0, highest.into()]))?;
    let mut totals = P::default();
    // From the top down, so that what is subtracted has been added before.
    for (threshold, _) in thresholds.faces().rev() {
        let least = threshold * keep;
        let mut by_count = vec![P::default()];
        *by_count[0].term(0) = UBig::ONE;
        for (&(die, count), below) in task.kinds.iter().zip(&mut weights_below) {
            by_count = multiply(by_count, (die, count), threshold, below, task)?;
            *below -= die.weight(threshold).unwrap_or(&UBig::ZERO);
        }
        let next = &union.runs_from(threshold + 1)[0];
        let gap = (next.first - threshold).max(1);
        for (excesses, ties) in by_count.iter().zip((1..=keep).rev()) {
            for (excess, weight) in excesses.terms() {
                *totals.term(least + excess) += weight;
            }
            for (excess, weight) in excesses.terms() {
                if least + excess + gap * ties < task.length {
                    *totals.term(least + excess + gap * ties) -= weight;
                }
            }
        }
    }
    Ok(totals)
}

/// Multiplies by (B + y·A)^count, where B is the weight `below` or at the threshold.
fn multiply<P: Polynomial>(
    by_count: Vec<P>,
    (die, count): Kind<'_>,
    threshold: i64,
    below: &UBig,
    task: &Task<'_>,
) -> Result<Vec<P>, Error> {
    let length = task.length - threshold * task.keep as i64;
    let mut above = Vec::new();
    for run in die.runs_from(threshold + 1) {
        let first = (run.first - threshold).max(1);
        if task.keep == 1 || first >= length {
            break;
        }
        above.push(Run::new(first, run.last - threshold, run.weight.clone()));
    }
    let most_above = size(count).min(if above.is_empty() { 0 } else { task.keep - 1 });
    let mut ways = binomials(count, most_above);
    let mut power = below.pow(size(count - most_above as u64));
    for ways in ways.iter_mut().rev() {
        *ways *= &power;
        power *= below;
    }
    let mut product = vec![P::default(); task.keep.min(by_count.len() + most_above)];
    for (before, mut part) in by_count.into_iter().enumerate() {
        for (more, (sum, ways)) in product[before..].iter_mut().zip(&ways).enumerate() {
            task.watch
                .report((length as f64 / task.length as f64).powi(2))?;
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

pub(super) trait Polynomial: Clone + Default {
    const METHOD: &str;

    fn terms(&self) -> impl Iterator<Item = (i64, &UBig)>;

    fn term(&mut self, power: i64) -> &mut UBig;

    /// The product with ascending runs of powers, up to x^`length`.
    fn times(self, runs: &[Run], length: i64) -> Self;
}

impl Polynomial for Vec<UBig> {
    const METHOD: &str = "keep by thresholds";

    fn terms(&self) -> impl Iterator<Item = (i64, &UBig)> {
        (0..).zip(self).filter(|(_, weight)| !weight.is_zero())
    }

    fn term(&mut self, power: i64) -> &mut UBig {
        if self.len() <= size(power) {
            self.resize(size(power) + 1, UBig::ZERO);
        }
        &mut self[size(power)]
    }

    /// A run takes one sum over a window for each term, however long it is. Runs of one length, as
    /// an exploding die has, share those sums.
    fn times(self, runs: &[Run], length: i64) -> Self {
        let mut product = Self::new();
        for runs in runs.chunk_by(|a, b| a.face_count() == b.face_count()) {
            let (width, wanted) = (size(runs[0].face_count()), size(length - runs[0].first));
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
            for run in runs {
                for (power, window) in (run.first..length).zip(&windows) {
                    match run.weight.is_one() {
                        true => *product.term(power) += window,
                        false => *product.term(power) += window * &run.weight,
                    }
                }
            }
        }
        product
    }
}

impl Polynomial for AHashMap<i64, UBig> {
    const METHOD: &str = "keep by thresholds, sparse";

    fn terms(&self) -> impl Iterator<Item = (i64, &UBig)> {
        self.iter().map(|(&power, weight)| (power, weight))
    }

    fn term(&mut self, power: i64) -> &mut UBig {
        self.entry(power).or_default()
    }

    fn times(self, runs: &[Run], length: i64) -> Self {
        let mut product = Self::new();
        for (power, ways) in self {
            for run in runs {
                for power in power + run.first..length.min(power + run.last + 1) {
                    *product.term(power) += &ways * &run.weight;
                }
            }
        }
        product
    }
}
