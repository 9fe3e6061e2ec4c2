//! The answers that need no table: how a game ends, its mean length and its mean score.

use oddsmith_core::{Arithmetic, Error as CoreError, UBig, number::Semiring};

use crate::{
    Error, Game,
    last_draw::{CHUNK, Endings},
    method::{Finals, Need, Solution},
    uniform::Uniform,
};

/// How a game ends. The three chances sum to 1.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
        let sums = self.sums(arithmetic, false)?;
        let [at_most, above, bust] =
            arithmetic.three_ways([sums.at_most, sums.above, sums.bust])?;
        Ok(Odds {
            at_most,
            above,
            bust,
            mean_turns: arithmetic.value(sums.turns)?,
        })
    }

    /// The mean final total, where a bust and a total above the limit count as 0.
    ///
    /// ```
    /// use oddsmith_new21::{Exact, Game};
    ///
    /// assert_eq!(Game::uniform(2, 2)?.mean_score(Exact)?.to_string(), "9/4");
    /// # Ok::<(), oddsmith_new21::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Game::odds`].
    pub fn mean_score<A: Arithmetic>(&self, arithmetic: A) -> Result<A::Value, Error> {
        Ok(arithmetic.value(self.sums(arithmetic, true)?.score)?)
    }

    fn sums<A: Arithmetic>(
        &self,
        arithmetic: A,
        scores: bool,
    ) -> Result<Tally<A::Number>, CoreError> {
        let game = &self.reduced;
        if game.stop == 0 {
            return Ok(self.sums_of_finals(arithmetic, self.by_chain(arithmetic)?));
        }
        // Where every game scores, Wald's identity gives the score from the number of draws.
        let highest = game.stop - 1 + game.largest();
        let by_wald = scores && game.bust_weight.is_zero() && game.limit >= highest;
        let scores = scores && !by_wald;
        let need = if by_wald {
            game.need_from(game.stop)
        } else {
            game.need(scores)
        };
        let closed_form = (!scores).then(|| self.by_closed_form(arithmetic, need));
        let endings = match closed_form.flatten() {
            Some(endings) => endings?,
            None => match self.solve(arithmetic, need)? {
                Solution::Finals(finals) => return Ok(self.sums_of_finals(arithmetic, finals)),
                Solution::Visits(visits) => game.endings(arithmetic, &visits, scores)?,
            },
        };
        let of_draws = |weight: &UBig| {
            arithmetic
                .ratio(weight, &game.weight)
                .map(|share| share * &endings.draws)
        };
        let score = if by_wald {
            of_draws(&game.sum_of_faces())?
        } else {
            endings.score
        };
        Ok(Tally {
            bust: of_draws(&game.bust_weight)?,
            turns: of_draws(self.draw().total_weight())?,
            at_most: endings.at_most,
            above: endings.above,
            score: score * &arithmetic.count(game.unit),
        })
    }

    /// The closed form's answer, if the die is uniform and no other method is better.
    fn by_closed_form<A: Arithmetic>(
        &self,
        arithmetic: A,
        need: Need,
    ) -> Option<Result<Endings<A::Number>, CoreError>> {
        let game = &self.reduced;
        let (stop, width) = (game.stop, game.uniform_width()?);
        let uniform = Uniform { stop, width };
        let solve = || uniform.endings(arithmetic, game.limit, &self.watch);
        if A::IS_FLOATING {
            return Some(solve());
        }
        let own = arithmetic.price(&uniform.cost());
        match (own, game.recurrence(arithmetic, need)) {
            (_, Err(_)) => Some(solve()),
            // The closed form divides by more numbers than the answer does, and a prime may mind.
            (Ok(own), Ok((_, other))) if own <= other => Some(solve()).filter(Result::is_ok),
            _ => None,
        }
    }

    fn sums_of_finals<A: Arithmetic>(
        &self,
        arithmetic: A,
        finals: Finals<A::Number>,
    ) -> Tally<A::Number> {
        let (within, above) = finals.totals.split_at(self.count_within(&finals.totals));
        Tally {
            at_most: Semiring::sum(within.iter().map(|(_, chance)| chance)),
            above: Semiring::sum(above.iter().map(|(_, chance)| chance)),
            score: self.score(arithmetic, within),
            bust: finals.bust,
            turns: finals.turns,
        }
    }

    fn count_within<N>(&self, totals: &[(u64, N)]) -> usize {
        totals.partition_point(|&(total, _)| self.limit().is_none_or(|limit| total <= limit))
    }

    /// The sum of each total up to the limit times its chance.
    pub(crate) fn score<A: Arithmetic>(
        &self,
        arithmetic: A,
        totals: &[(u64, A::Number)],
    ) -> A::Number {
        let mut score = A::Number::zero();
        for chunk in totals[..self.count_within(totals)].chunks(CHUNK) {
            let mut part = A::Number::zero();
            for (total, chance) in chunk {
                part.add_product(chance, &arithmetic.count(*total));
            }
            score += &part;
        }
        score
    }
}

/// Either the score or the chances are right, whichever was asked for.
struct Tally<N> {
    at_most: N,
    above: N,
    bust: N,
    turns: N,
    score: N,
}
