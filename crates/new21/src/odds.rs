//! The headline answer.
//!
//! A game ends on a draw from some total n below the stop. So each outcome's chance is the sum over
//! n of the chance of visiting n, times the chance of a draw from n that gives that outcome. The
//! second factor changes only at a few totals, and [`visits`](crate::visits) sums the first between
//! them.

use itertools::{Itertools, chain};
use oddsmith_core::{Arithmetic, Cost, Error as CoreError, UBig, number::Semiring};

use crate::{Error, Game, uniform::Uniform, visits::Visits};

/// How a game ends. The three chances sum to 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds<A: Arithmetic> {
    /// The chance of a final total of at most the limit. With no limit, that is any total.
    pub at_most: A::Chance,
    /// The chance of a final total above the limit.
    pub above: A::Chance,
    /// The chance of drawing a face that busts.
    pub bust: A::Chance,
    /// The mean number of draws.
    pub mean_turns: A::Value,
}

impl Game {
    /// The chances of the three ways to end, and the mean number of draws.
    ///
    /// ```
    /// use oddsmith_new21::{Floating, Game};
    ///
    /// let odds = Game::uniform(17, 10)?.with_limit(21).odds(Floating)?;
    /// assert_eq!(format!("{:.9}", odds.at_most), "0.732777787");
    /// # Ok::<(), oddsmith_new21::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Core`] if the question is past a limit, the modulus divides a denominator, or the
    /// watch cancels.
    pub fn odds<A: Arithmetic>(&self, arithmetic: A) -> Result<Odds<A>, Error> {
        let zero = A::Number::zero;
        let ([at_most, above, draws], bust, turns_a_draw) = if self.stop == 0 {
            ([arithmetic.count(1), zero(), zero()], zero(), zero())
        } else {
            let share = |weight: &UBig| arithmetic.ratio(weight, &self.active_weight);
            (
                self.endings(arithmetic)?,
                share(&self.bust_weight)?,
                share(&(&self.active_weight + &self.idle_weight))?,
            )
        };
        let [at_most, above, bust] = arithmetic.three_ways([at_most, above, bust * &draws])?;
        Ok(Odds {
            at_most,
            above,
            bust,
            mean_turns: arithmetic.value(draws * &turns_a_draw)?,
        })
    }

    /// The chances of ending at most on the limit and above it, and the mean number of draws other
    /// than 0.
    fn endings<A: Arithmetic>(&self, arithmetic: A) -> Result<[A::Number; 3], CoreError> {
        self.by_closed_form(arithmetic, 1.0, |uniform| {
            uniform.endings(arithmetic, self.limit, &self.watch)
        })
        .unwrap_or_else(|| self.endings_from_visits(arithmetic))
    }

    /// The result of `solve`, which makes `passes` passes of the closed form, if the die is uniform
    /// and no other method is better.
    pub(crate) fn by_closed_form<A: Arithmetic, T>(
        &self,
        arithmetic: A,
        passes: f64,
        solve: impl FnOnce(Uniform) -> Result<T, CoreError>,
    ) -> Option<Result<T, CoreError>> {
        let uniform = Uniform {
            stop: self.stop,
            width: self.uniform_width()?,
        };
        if A::IS_FLOATING {
            return Some(solve(uniform));
        }
        let other_price = Visits::new(self, &[]).price(arithmetic);
        let price = match (arithmetic.price(&uniform.cost(passes)), &other_price) {
            (Err(refusal), Err(_)) => return Some(Err(refusal)),
            (price, _) => price.ok()?,
        };
        if other_price.as_ref().is_ok_and(|&other| other < price) {
            return None;
        }
        // The closed form divides by more numbers than the answer does.
        Some(solve(uniform)).filter(|result| result.is_ok() || other_price.is_err())
    }

    fn endings_from_visits<A: Arithmetic>(
        &self,
        arithmetic: A,
    ) -> Result<[A::Number; 3], CoreError> {
        let stop = i128::from(self.stop);
        let goals = [stop, stop.max(i128::from(self.limit) + 1)];
        // The totals below the stop from which some face lands exactly on a goal.
        let stretches = goals
            .iter()
            .cartesian_product(&self.steps)
            .map(|(goal, run)| {
                let clamp = |total: i128| total.clamp(1, stop) as u64;
                clamp(goal - i128::from(run.last))..clamp(goal - i128::from(run.first) + 1)
            });
        let count: f64 = stretches
            .clone()
            .map(|totals| (totals.end - totals.start) as f64)
            .sum();
        Visits::new(self, &[]).price(arithmetic)?;
        arithmetic.price(&Cost {
            operations: 100.0 * count,
            numbers: 2.0 * count,
            ..Cost::default()
        })?;
        let mut cuts = stretches.flatten().collect_vec();
        cuts.sort();
        cuts.dedup();
        let visits = Visits::new(self, &cuts).sums(arithmetic)?;

        let mut tails = goals.map(|_| Tail::new(self));
        let [mut at_most, mut above] = [A::Number::zero(), A::Number::zero()];
        for (&total, visits) in chain(&[0], &cuts).zip(&visits) {
            let [ending, exceeding] =
                [0, 1].map(|goal| tails[goal].weight_from(goals[goal] - i128::from(total)));
            at_most.add_product(visits, &arithmetic.whole((ending - &exceeding).as_ibig()));
            above.add_product(visits, &arithmetic.whole(exceeding.as_ibig()));
        }
        let one_roll = arithmetic.ratio(&UBig::ONE, &self.active_weight)?;
        Ok([
            at_most * &one_roll,
            above * &one_roll,
            Semiring::sum(&visits),
        ])
    }
}

/// The weight of the faces from some face up, for ever lower faces.
struct Tail<'a> {
    /// The runs that are not yet wholly counted.
    lower: &'a [oddsmith_core::Run],
    counted: UBig,
}

impl<'a> Tail<'a> {
    fn new(game: &'a Game) -> Self {
        Self {
            lower: &game.steps,
            counted: UBig::ZERO,
        }
    }

    fn weight_from(&mut self, face: i128) -> UBig {
        while let [lower @ .., run] = self.lower {
            if face > run.first.into() {
                return &self.counted
                    + &run.weight * (i128::from(run.last) + 1 - face).max(0) as u128;
            }
            self.counted += &run.weight * run.face_count();
            self.lower = lower;
        }
        self.counted.clone()
    }
}
