//! Chooses the cheapest method.

use oddsmith_core::{
    Arithmetic, Cost, Error, Floating, Method, Results, chain, limits::Limit, number::Semiring,
    walk::multisets,
};

use crate::{
    Game, Hand,
    reduced::ReducedGame,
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

/// How a game ends, in full.
pub(crate) struct Finals<N> {
    /// The possible totals, ascending, with their chances.
    pub(crate) totals: Vec<(u64, N)>,
    pub(crate) bust: N,
    pub(crate) turns: N,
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
    pub(crate) fn chain_cost(&self) -> Cost {
        let count = |most| self.faces(most).map(|run| run.count()).sum::<u64>();
        let (draws, faces) = (self.most_draws(), count(u64::MAX) as f64);
        let spread = (self.width() as f64 - self.stop as f64 / draws).max(0.0) + 1.0;
        let totals = (self.stop as f64)
            .min(draws * (draws * spread / 2.0 + 1.0))
            .min(multisets(draws, count(self.stop - 1) + 1));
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
        let chain_price = arithmetic.price(&game.chain_cost());
        let chain_price = chain_price.unwrap_or(f64::INFINITY);
        let reading = arithmetic.afford(&need.reading, watch);
        let work = Some(price.min(chain_price)).filter(|work| work.is_finite());
        if A::IS_FLOATING
            && reading.is_ok()
            && game.largest() <= MAX_FACE.most
            && let Some(visits) = game.settled(need.from, work.unwrap_or(WORK_TO_SETTLE), watch)?
        {
            watch.announce("settled walk");
            let own = |real| arithmetic.from_real(real).unwrap_or_else(Semiring::zero);
            return Ok(Solution::Visits(Visits::map(visits, own)));
        }
        if chain_price < price {
            return Ok(Solution::Finals(self.by_chain(arithmetic)?));
        }
        let (recurrence, _) = recurrence?;
        reading?;
        let is_precise = A::IS_FLOATING && Floating::needs_106_bits(&recurrence.cost());
        watch.announce(match (recurrence.squares, is_precise) {
            (false, false) => "stepping",
            (false, true) => "stepping, 106 bits",
            (true, false) => "squaring",
            (true, true) => "squaring, 106 bits",
        });
        Ok(Solution::Visits(arithmetic.evaluate(&recurrence, watch)?))
    }

    pub(crate) fn by_chain<A: Arithmetic>(
        &self,
        arithmetic: A,
    ) -> Result<Finals<A::Number>, Error> {
        let odds = chain::odds(self, arithmetic, &self.watch)?;
        let (mut totals, mut bust) = (Vec::new(), A::Number::zero());
        for (hand, chance) in &odds.sums().outcomes {
            match hand {
                Hand::Total(total) => totals.push((*total, chance.clone())),
                Hand::Bust => bust = chance.clone(),
            }
        }
        let turns = odds.sums().turns.clone();
        Ok(Finals {
            totals,
            bust,
            turns,
        })
    }
}
