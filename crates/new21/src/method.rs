//! Chooses the cheapest method.

use oddsmith_core::{Arithmetic, Cost, Error, Floating, Method, limits::Limit, walk::multisets};

use crate::{
    Game,
    model::Finals,
    reduced::{ReducedGame, count},
    settle,
    visits::{Recurrence, Visits},
};

/// The largest face, in units of the faces' gcd, where the stop is larger still. It does not bind
/// the odds of a uniform die, or a die so sparse that its totals can be listed.
pub const MAX_FACE: Limit = Limit {
    most: 10_000_000,
    unit: "as a face, where the stop is larger too",
    remedy: "count in larger units, or use a uniform die without a bust",
};

/// What the chain takes for one move, as a multiple of one step of the recurrence.
const OPERATIONS_A_MOVE: f64 = 30.0;

/// Where no other method is within the limits, so much work may go into seeing a walk settle.
const WORK_TO_SETTLE: f64 = 4e9;

/// What a method gives for an answer to be read from.
pub(crate) enum Solution<N> {
    Visits(Visits<N>),
    Finals(Finals<N>),
}

/// What an answer needs of the visits.
#[derive(Clone, Copy)]
pub(crate) struct Need {
    /// The lowest total that it tells apart from those before it.
    pub(crate) from: u64,
    /// The operations and numbers of reading the answer from them.
    pub(crate) reading: Cost,
}

impl ReducedGame {
    /// The cheaper way to run the recurrence, with its price.
    pub(crate) fn recurrence(
        &self,
        arithmetic: impl Arithmetic,
        need: Need,
    ) -> Result<(Recurrence<'_>, f64), Error> {
        MAX_FACE.check(self.width().max(self.stop - need.from) as f64)?;
        let ways = [false, true].map(|squares| {
            let way = Recurrence {
                game: self,
                from: need.from,
                squares,
            };
            let mut cost = way.cost();
            cost.operations += need.reading.operations;
            cost.numbers = cost.numbers.max(need.reading.numbers);
            (way, cost)
        });
        arithmetic.cheapest(ways)
    }

    /// The chain holds only the totals that can be reached, and takes each face from each.
    fn chain_cost(&self) -> Cost {
        let faces = self.faces().map(|(faces, _)| count(&faces) as f64);
        let short_faces = self.short_faces().map(|(faces, _)| count(&faces));
        let (draws, faces) = (self.most_draws(), faces.sum::<f64>());
        let spread = (self.width() as f64 - self.stop as f64 / draws).max(0.0) + 1.0;
        let totals = (self.stop as f64)
            .min(draws * (draws * spread / 2.0 + 1.0))
            .min(multisets(draws, short_faces.sum::<u64>() + 1));
        let largest = self.largest() as f64;
        Cost {
            operations: totals * (faces + 1.0) * OPERATIONS_A_MOVE,
            numbers: 8.0 * (totals * faces).min(largest),
            bits: self.bits(),
            ..Cost::default()
        }
    }
}

impl Game {
    /// Solves a game whose stop is above 0.
    pub(crate) fn solve<A: Arithmetic>(
        &self,
        arithmetic: A,
        need: Need,
    ) -> Result<Solution<A::Number>, Error> {
        let (game, watch) = (&self.reduced, &self.watch);
        let recurrence = game.recurrence(arithmetic, need);
        let price = recurrence.as_ref().map_or(f64::INFINITY, |way| way.1);
        let chain_price = arithmetic
            .price(&game.chain_cost())
            .unwrap_or(f64::INFINITY);
        if A::IS_FLOATING
            && recurrence.as_ref().err() != Some(&Error::PastLimit(&MAX_FACE))
            && arithmetic.afford(&need.reading, watch).is_ok()
        {
            let work = Some(price.min(chain_price)).filter(|work| work.is_finite());
            if let Some(visits) = settle::visits(
                arithmetic,
                game,
                need.from,
                work.unwrap_or(WORK_TO_SETTLE),
                watch,
            )? {
                watch.announce("settled walk");
                return Ok(Solution::Visits(visits));
            }
        }
        if chain_price < price {
            return Ok(Solution::Finals(self.by_chain(arithmetic)?));
        }
        let (recurrence, _) = recurrence?;
        arithmetic.afford(&need.reading, watch)?;
        let is_precise = A::IS_FLOATING && Floating::needs_106_bits(&recurrence.cost());
        watch.announce(match (recurrence.squares, is_precise) {
            (false, false) => "stepping",
            (false, true) => "stepping, 106 bits",
            (true, false) => "squaring",
            (true, true) => "squaring, 106 bits",
        });
        Ok(Solution::Visits(arithmetic.evaluate(&recurrence, watch)?))
    }
}
