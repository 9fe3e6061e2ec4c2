//! The exact counts of one hand.
//!
//! A die of mine is as good as its negative in my opponent's hand. So every method deals the dice
//! into two halves of equal length however few I take, and sums each half by itself.
//!
//! | Method | For |
//! |---|---|
//! | [`dense`] | Many small dice |
//! | [`sparse`] | Faces so far apart that few rolls share a total |
//! | [`Die::sum`] | Any dice |

pub(crate) mod dense;
mod sparse;

use std::{panic::resume_unwind, thread};

use itertools::Itertools;
use oddsmith_core::{Die, Error as CoreError, Keep, Pool, Watch};

use self::dense::Tail;
use crate::{Counts, Error, clock::Clock, versus};

/// Less work than this is not worth a thread, or the search for a cheaper method.
const SMALL_WORK: f64 = 3e5;

/// The cheapest way to count a hand.
pub(crate) struct Plan<'a> {
    method: Method<'a>,
    pub(crate) work: f64,
}

enum Method<'a> {
    Dense(Tail<'a>),
    Sparse([Vec<Die>; 2]),
    Sums([Vec<Die>; 2]),
}

impl<'a> Plan<'a> {
    pub(crate) fn new(dice: &'a [Die], hand: &'a [bool], watch: &Watch) -> Result<Self, Error> {
        let tail = Tail::new(dice, hand);
        let mut plans = vec![(Ok(tail.cost()), Method::Dense(tail))];
        if !matches!(plans[0].0, Ok([work, _]) if work < SMALL_WORK) {
            let halves = halves(dice, hand)?;
            let sums = halves.iter().map(Die::sum_cost).collect_vec();
            if !sums.contains(&Err(CoreError::FaceOverflow)) {
                let cost = added(sparse::cost(&halves[0]), sparse::cost(&halves[1]));
                plans.push((Ok(cost), Method::Sparse(halves.clone())));
            }
            let cost = sums.into_iter().fold_ok([0.0; 2], added);
            plans.insert(0, (cost, Method::Sums(halves)));
        }
        let allowed = plans.into_iter().map(|(cost, method)| {
            let [work, bytes] = cost?;
            watch.allow(work, bytes).map(|()| Self { method, work })
        });
        // If none is allowed, the first says why.
        let work = |plan: &Result<Self, _>| plan.as_ref().map_or(f64::INFINITY, |plan| plan.work);
        let cheapest = allowed.min_by(|a, b| work(a).total_cmp(&work(b)));
        Ok(cheapest.expect("there is always the dense plan")?)
    }

    pub(crate) fn name(&self) -> &'static str {
        match self.method {
            Method::Dense(_) => "dense count",
            Method::Sparse(_) => "sparse count",
            Method::Sums(_) => "count by sums",
        }
    }

    pub(crate) fn count(&self, clock: &Clock) -> Result<Counts, Error> {
        let is_large = self.work >= SMALL_WORK;
        match &self.method {
            Method::Dense(tail) => tail.count(is_large, clock),
            Method::Sparse(halves) => sparse::count(halves, clock),
            Method::Sums(halves) => {
                let [mine, theirs] = both(is_large, |half| {
                    let pool = Pool::new(halves[half].iter().map(|die| (die, 1)));
                    pool.with_watch(clock.to_watch()).total(Keep::All)
                });
                // If the clock stopped a sum, it says why.
                if mine.is_err() || theirs.is_err() {
                    clock.check()?;
                }
                versus(&mine?, &theirs?)
            }
        }
    }
}

fn added(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

/// My dice and my opponent's, with the surplus of the longer side moved over.
fn halves(dice: &[Die], hand: &[bool]) -> Result<[Vec<Die>; 2], CoreError> {
    let mut halves = [Vec::new(), Vec::new()];
    for (die, &mine) in dice.iter().zip(hand) {
        match usize::from(!mine) {
            half if halves[half].len() < dice.len().div_ceil(2) => halves[half].push(die.clone()),
            half => halves[1 - half].push(die.negated()?),
        }
    }
    Ok(halves)
}

/// Does `work` for 0 and for 1, on two threads if it is large and a second can be had.
fn both<R: Send>(is_large: bool, work: impl Fn(usize) -> R + Sync) -> [R; 2] {
    if !(cfg!(feature = "threads") && is_large) {
        return [work(0), work(1)];
    }
    thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, || work(1));
        let first = work(0);
        let second = helper.map_or_else(|_| Ok(work(1)), |helper| helper.join());
        [first, second.unwrap_or_else(|panic| resume_unwind(panic))]
    })
}
