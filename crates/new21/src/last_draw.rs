//! From the visits to the odds: each total counts with the faces that end the game from there.

use oddsmith_core::{Arithmetic, Cost, Error, UBig, number::Semiring};

use crate::{
    method::Need,
    reduced::{ReducedGame, count},
    visits::Visits,
};

/// Sums of millions of terms are taken so many at a time, so that their roundings do not pile up.
pub(crate) const CHUNK: usize = 4096;

impl ReducedGame {
    /// The sum of each face times its weight.
    pub(crate) fn sum_of_faces(&self) -> UBig {
        let twice = (self.faces())
            .map(|(faces, weight)| weight * count(&faces) * (faces.start() + faces.end()));
        twice.sum::<UBig>() / 2u8
    }

    /// The lowest final total above the limit.
    fn too_high(&self) -> u128 {
        (u128::from(self.limit) + 1).max(self.stop.into())
    }

    /// The totals differ in what a draw leads to once a face can land on the stop or just past the
    /// limit. They differ in score as soon as any draw ends the game.
    pub(crate) fn need(&self, scores: bool) -> Need {
        let landing = |goal: u128| {
            let face = self.largest_up_to(u64::try_from(goal - 1).unwrap_or(u64::MAX));
            (goal - u128::from(face.unwrap_or(0))).min(self.stop.into()) as u64
        };
        let from = match self.largest_up_to(self.limit).filter(|_| scores) {
            Some(face) => self.stop.saturating_sub(face),
            None => self.stop,
        };
        let from = from
            .min(landing(self.stop.into()))
            .min(landing(self.too_high()));
        let totals = (self.stop - from) as f64;
        Need {
            from,
            reading: Cost {
                operations: 10.0 * totals,
                numbers: totals,
                ..Cost::default()
            },
        }
    }

    /// The chances of at most the limit and of more, the score, and the mean number of draws: each
    /// total's visits times the weight of the faces that end the game so from there.
    pub(crate) fn sums_of_visits<A: Arithmetic>(
        &self,
        arithmetic: A,
        visits: &Visits<A::Number>,
        scores: bool,
    ) -> Result<[A::Number; 4], Error> {
        let mut ends = LastDraw::new(self, i128::from(visits.from) - 1);
        let add = |[at_most, above, score, draws]: &mut [A::Number; 4],
                   ends: &LastDraw<'_>,
                   visits: &A::Number| {
            at_most.add_product(visits, &arithmetic.whole(ends.within.as_ibig()));
            above.add_product(visits, &arithmetic.whole(ends.above.as_ibig()));
            if scores {
                score.add_product(visits, &arithmetic.whole(ends.score.as_ibig()));
            }
            *draws += visits;
        };
        let zeros = || [(); 4].map(|()| A::Number::zero());
        let mut sums = zeros();
        add(&mut sums, &ends, &visits.before);
        for chunk in visits.last.chunks(CHUNK) {
            let mut parts = zeros();
            for chance in chunk {
                ends.raise(scores);
                add(&mut parts, &ends, chance);
            }
            sums.iter_mut()
                .zip(&parts)
                .for_each(|(sum, part)| *sum += part);
        }
        let one_roll = arithmetic.ratio(&UBig::ONE, &self.weight)?;
        let [at_most, above, score, draws] = sums;
        Ok([
            at_most * &one_roll,
            above * &one_roll,
            score * &one_roll,
            draws,
        ])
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
        for (faces, weight) in game.faces() {
            let lowest = total + i128::from(*faces.start());
            let end = lowest + i128::from(count(&faces));
            let [from, to] = [stop, too_high].map(|goal| goal.clamp(lowest, end) as u128);
            if end > stop {
                within += weight * (to - from);
                score += weight * (to - from) * (from + to - 1) / 2u8;
                above += weight * (end as u128 - to);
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
        let (face, runs) = (
            i64::try_from(goal as i128 - self.total).ok()?,
            &self.game.runs,
        );
        let run = runs.get(runs.partition_point(|run| run.last < face))?;
        (run.first <= face).then_some(&run.weight)
    }
}
