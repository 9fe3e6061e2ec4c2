//! The exact counts of one hand.
//!
//! A die of mine is as good as its negative in my opponent's hand. So every method deals the dice
//! into two halves of equal length however few I take, and sums each half by itself.
//!
//! | Way | For |
//! |---|---|
//! | [`dense`] | Many small dice |
//! | [`sparse`] | Faces so far apart that few rolls share a total |
//! | [`Die::sum`] | Any dice |

mod dense;
mod sparse;

use std::thread;

use oddsmith_core::{Die, Error as CoreError, Keep, Pool, Watch};

use self::dense::Tail;
use crate::{Counts, Error, clock::Clock, versus};

/// Less work than this is not worth a thread, or the search for a cheaper method.
const SMALL_WORK: f64 = 3e5;

/// The cheapest way to count a hand.
pub(crate) struct Plan<'a> {
    method: Way<'a>,
    pub(crate) work: f64,
}

enum Way<'a> {
    Dense(Tail<'a>),
    Sparse([Vec<Die>; 2]),
    Sums([Vec<Die>; 2]),
}

impl<'a> Plan<'a> {
    pub(crate) fn new(dice: &'a [Die], hand: &'a [bool], watch: &Watch) -> Result<Self, Error> {
        let tail = Tail::new(dice, hand);
        let mut plans = vec![(tail.cost(), Way::Dense(tail))];
        let mut refusal = None;
        if plans[0].0[0] >= SMALL_WORK {
            let halves = halves(dice, hand)?;
            let added = |a: [f64; 2], b: [f64; 2]| [a[0] + b[0], a[1] + b[1]];
            let sums = [Die::sum_cost(&halves[0]), Die::sum_cost(&halves[1])];
            if !sums.contains(&Err(CoreError::FaceOverflow)) {
                let cost = added(sparse::cost(&halves[0]), sparse::cost(&halves[1]));
                plans.push((cost, Way::Sparse(halves.clone())));
            }
            match sums {
                [Ok(a), Ok(b)] => plans.insert(0, (added(a, b), Way::Sums(halves))),
                [Err(error), _] | [_, Err(error)] => refusal = Some(error),
            }
        }
        let mut best: Option<Self> = None;
        for ([work, bytes], method) in plans {
            match watch.allow(work, bytes) {
                Ok(()) if best.as_ref().is_some_and(|best| best.work <= work) => {}
                Ok(()) => best = Some(Self { method, work }),
                Err(error) => refusal = refusal.or(Some(error)),
            }
        }
        best.ok_or_else(|| refusal.expect("there is always the dense plan").into())
    }

    pub(crate) fn name(&self) -> &'static str {
        match self.method {
            Way::Dense(_) => "dense count",
            Way::Sparse(_) => "sparse count",
            Way::Sums(_) => "count by sums",
        }
    }

    pub(crate) fn count(&self, clock: &Clock) -> Result<Counts, Error> {
        let is_large = self.work >= SMALL_WORK;
        match &self.method {
            Way::Dense(tail) => tail.count(is_large, clock),
            Way::Sparse(halves) => sparse::count(halves, clock),
            Way::Sums(halves) => {
                let [mine, theirs] = both(is_large, &|half| {
                    let pool = Pool::new(halves[half].iter().map(|die| (die, 1)));
                    let total = pool.with_watch(clock.to_watch()).total(Keep::All);
                    // If the clock stopped the sum, it says why.
                    total.map_err(|error| clock.check().err().unwrap_or(error.into()))
                })?;
                versus(&mine, &theirs)
            }
        }
    }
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
fn both<R: Send>(
    is_large: bool,
    work: &(dyn Fn(usize) -> Result<R, Error> + Sync),
) -> Result<[R; 2], Error> {
    let (mut first, mut second) = (None, None);
    if cfg!(feature = "threads") && is_large {
        let mut there = || second = Some(work(1));
        at_once(&mut || first = Some(work(0)), &mut there);
    }
    let first = first.unwrap_or_else(|| work(0))?;
    Ok([first, second.unwrap_or_else(|| work(1))?])
}

/// Leaves `there` undone if no thread can start.
fn at_once(here: &mut dyn FnMut(), there: &mut (dyn FnMut() + Send)) {
    thread::scope(|scope| {
        _ = thread::Builder::new().spawn_scoped(scope, there);
        here();
    });
}
