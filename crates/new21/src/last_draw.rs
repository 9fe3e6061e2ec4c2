//! From the visits to the odds: each total counts with the faces that end the game from there.

use std::{iter, slice};

use oddsmith_core::{Arithmetic, Cost, Error, UBig, number::Semiring};

use crate::{method::Need, reduced::ReducedGame, visits::Visits};

/// Sums of millions of terms are taken so many at a time, so that their roundings do not pile up.
pub(crate) const CHUNK: usize = 4096;

/// How a reduced game ends.
pub(crate) struct Endings<N> {
    pub(crate) at_most: N,
    pub(crate) above: N,
    /// The mean score, if it was asked for.
    pub(crate) score: N,
    /// The mean number of draws other than 0.
    pub(crate) draws: N,
}

impl ReducedGame {
    /// The lowest final total above the limit.
    fn too_high(&self) -> u128 {
        (u128::from(self.limit) + 1).max(self.stop.into())
    }

    /// The totals differ in what a draw leads to once a face can land on the stop or just past the
    /// limit. They differ in score as soon as any draw ends the game.
    pub(crate) fn need(&self, scores: bool) -> Need {
        let (stop, highest) = (self.stop, self.limit.max(self.stop - 1));
        let largest = |most| self.largest_up_to(most).unwrap_or(0);
        let to_stop = stop.saturating_sub(largest(if scores { highest } else { stop - 1 }));
        self.need_from(to_stop.min((highest - largest(highest)).saturating_add(1)))
    }

    pub(crate) fn need_from(&self, from: u64) -> Need {
        let totals = (self.stop - from) as f64;
        let reading = Cost {
            operations: 10.0 * totals,
            numbers: totals,
            ..Cost::default()
        };
        Need { from, reading }
    }

    /// Each total's visits times the weight of the faces that end the game so from there.
    pub(crate) fn endings<A: Arithmetic>(
        &self,
        arithmetic: A,
        visits: &Visits<A::Number>,
        scores: bool,
    ) -> Result<Endings<A::Number>, Error> {
        let mut ends = LastDraw::new(self, i128::from(self.stop) - visits.last.len() as i128 - 1);
        let zeros = || [(); 3].map(|()| A::Number::zero());
        let mut sums = zeros();
        for chunk in iter::once(slice::from_ref(&visits.before)).chain(visits.last.chunks(CHUNK)) {
            let [mut at_most, mut above, mut score] = zeros();
            for chance in chunk {
                at_most.add_product(chance, &arithmetic.whole(ends.within.as_ibig()));
                above.add_product(chance, &arithmetic.whole(ends.above.as_ibig()));
                if scores {
                    score.add_product(chance, &arithmetic.whole(ends.score.as_ibig()));
                }
                ends.raise(scores);
            }
            for (sum, part) in sums.iter_mut().zip(&[at_most, above, score]) {
                *sum += part;
            }
        }
        let one_roll = arithmetic.ratio(&UBig::ONE, &self.weight)?;
        let [at_most, above, score] = sums.map(|sum| sum * &one_roll);
        Ok(Endings {
            at_most,
            above,
            score,
            draws: visits.draws(),
        })
    }
}

/// The faces that end the game from one total. Whole numbers may be subtracted without harm.
struct LastDraw<'a> {
    game: &'a ReducedGame,
    total: i128,
    /// The weight of those that end within the limit.
    within: UBig,
    /// The same, with each face's weight times the final total.
    score: UBig,
    /// The weight of those that end above the limit.
    above: UBig,
}

impl<'a> LastDraw<'a> {
    fn new(game: &'a ReducedGame, total: i128) -> Self {
        let (mut within, mut score, mut above) = (UBig::ZERO, UBig::ZERO, UBig::ZERO);
        let (stop, too_high) = (i128::from(game.stop), game.too_high() as i128);
        for run in game.faces(u64::MAX) {
            let (lowest, end) = (
                total + i128::from(run.first),
                total + i128::from(run.last) + 1,
            );
            let [from, to] = [stop, too_high].map(|goal| goal.clamp(lowest, end) as u128);
            if end > stop {
                within += run.weight * (to - from);
                score += run.weight * (to - from) * (from + to - 1) / 2u8;
                above += run.weight * (end as u128 - to);
            }
        }
        Self {
            game,
            total,
            within,
            score,
            above,
        }
    }

    /// Moves on to the next total. One more face then reaches the stop, and one more passes the limit.
    fn raise(&mut self, scores: bool) {
        self.total += 1;
        let (stop, too_high) = (self.game.stop, self.game.too_high());
        if scores {
            self.score += &self.within;
        }
        if let Some(weight) = self.landing_on(stop.into()) {
            self.within += weight;
            if scores {
                self.score += weight * stop;
            }
        }
        if let Some(weight) = self.landing_on(too_high) {
            self.within -= weight;
            self.above += weight;
            if scores {
                self.score -= weight * too_high;
            }
        }
    }

    /// The weight of the face that leads to `goal`, if there is one.
    fn landing_on(&self, goal: u128) -> Option<&'a UBig> {
        let face = i64::try_from(goal as i128 - self.total).ok()?;
        let runs = &self.game.runs;
        let run = runs.get(runs.partition_point(|run| run.last < face))?;
        (run.first <= face).then_some(&run.weight)
    }
}
