//! Chooses the cheapest method that keeps the accuracy promise.

use itertools::Itertools;
use oddsmith_core::{
    Arithmetic, Cost, Error as CoreError, Method, Real, Watch,
    chain::{self, Chain},
    walk::{MarkedStep, invert, invert_price},
};

use crate::{
    Error, MAX_SERVINGS, Outcome, Race,
    constant_total::{ConstantTotalRace, Lower},
    drain::Drain,
    model::Model,
    rare,
    reduced::{ReducedRace, tidy},
    table::StateTable,
    tally::{Tally, Want},
    two_dice::TwoDice,
};

impl Race {
    /// Finds what is wanted, and adds the work that it took to `work`.
    pub(crate) fn tally<A: Arithmetic>(
        &self,
        want: Want,
        arithmetic: A,
        work: &mut f64,
    ) -> Result<Tally<A::Number>, Error> {
        if self.is_over() {
            return Ok(Tally::of_chain(
                chain::odds(&self.model()?, arithmetic, &self.watch)?.sums(),
            ));
        }
        if let (Want::Odds, [a, b]) = (want, self.menu.drains())
            && a != b
        {
            self.watch.announce("only one pot drains");
            let mut tally = Tally::zero();
            *tally.chance(if a { Outcome::AFirst } else { Outcome::BFirst }) = arithmetic.count(1);
            return Ok(tally);
        }
        let mut plan = Plan {
            race: self,
            arithmetic,
            want,
            ways: Vec::new(),
            refusal: None,
            work,
        };
        let drains = Drain::both(self);
        if let Some(drains @ [a, b]) = &drains {
            plan.offer_two_dice(drains);
            // The other methods list every pair of faces, which is dear in itself.
            let pairs = a.face_count() * b.face_count();
            if MAX_SERVINGS.check(pairs).is_err() {
                return plan.finish();
            }
            let listing = pairs * if plan.may_invert() { 4000.0 } else { 300.0 };
            if let Some(tally) = plan.follow(listing)? {
                return Ok(tally);
            }
        }
        let model = self.model()?;
        let reduced = ReducedRace::new(&model);
        let swapped = reduced.swapped();
        // A step that empties a pot by itself is shortened there, which can spoil a constant total.
        let mut whole_steps = self.menu.servings().unwrap_or_default().to_vec();
        tidy(&mut whole_steps);
        let [from_b, from_a] = [1, 0].map(|pot| {
            ConstantTotalRace::new(reduced.amounts, &reduced.servings, pot)
                .or_else(|| ConstantTotalRace::new(self.amounts, &whole_steps, pot))
        });
        plan.offer_servings(&reduced, from_b.as_ref(), false);
        plan.offer_servings(&swapped, from_a.as_ref(), true);
        let has_opening = model.opening().is_some();
        plan.offer(reduced.chain_cost(has_opening), false, Way::Chain(&model));
        plan.finish()
    }
}

/// The methods that apply to a race.
struct Plan<'a, A> {
    race: &'a Race,
    arithmetic: A,
    want: Want,
    /// Each with its price, and whether it takes the race with its pots swapped.
    ways: Vec<(f64, bool, Way<'a>)>,
    /// Why a method was left out, or failed.
    refusal: Option<CoreError>,
    work: &'a mut f64,
}

enum Way<'a> {
    Chain(&'a Model<'a>),
    Table(StateTable<'a>),
    TwoDice(TwoDice<'a>),
    Recurrence(&'a ConstantTotalRace<'a>),
    InvertPower(&'a ConstantTotalRace<'a>),
    Invert(Vec<MarkedStep<'a>>, u64),
}

impl<'a, A: Arithmetic> Plan<'a, A> {
    /// Inversion gives up after this much work, or five times its usual price if that is more.
    const INVERSION_BUDGET: f64 = 2e9;

    fn offer(&mut self, cost: Cost, is_swapped: bool, way: Way<'a>) {
        match self.arithmetic.afford(&cost, &self.race.watch) {
            Ok(price) => self.ways.push((price, is_swapped, way)),
            Err(refusal) => _ = self.refusal.get_or_insert(refusal),
        }
    }

    fn may_invert(&self) -> bool {
        A::IS_FLOATING && self.want == Want::Odds
    }

    fn offer_two_dice(&mut self, drains: &'a [Drain; 2]) {
        let (first, want) = (self.race.first, self.want);
        for is_cut in [true, false] {
            if !is_cut || A::IS_FLOATING && want != Want::Left {
                let dice = TwoDice {
                    drains,
                    first,
                    want,
                    is_cut,
                };
                self.offer(dice.cost(), false, Way::TwoDice(dice));
            }
        }
    }

    /// Offers the fast methods for a list of servings, with the pots one way round.
    fn offer_servings(
        &mut self,
        race: &'a ReducedRace,
        constant_total: Option<&'a ConstantTotalRace<'a>>,
        is_swapped: bool,
    ) {
        let want = self.want;
        if want != Want::Left || self.race.first.is_none() {
            let table = StateTable { race, want };
            self.offer(table.cost(), is_swapped, Way::Table(table));
        }
        if want != Want::Odds {
            return;
        }
        if let Some(race) = constant_total.filter(|race| !A::IS_FLOATING || race.only_adds()) {
            self.offer(race.cost(), is_swapped, Way::Recurrence(race));
        }
        let (price, way) = match constant_total {
            _ if !A::IS_FLOATING => return,
            Some(race) => (
                invert_price(&race.steps, race.turns + 1),
                Way::InvertPower(race),
            ),
            None => {
                let (steps, stop) = (race.marked_steps(), race.amounts[0]);
                // Walking the pot that lasts far shorter leaves a distribution too flat to invert.
                let flatness = (race.amounts[1] as f64 / stop as f64 / 100.0).max(1.0);
                (
                    invert_price(&steps, stop) * flatness,
                    Way::Invert(steps, stop),
                )
            }
        };
        match self.race.watch.allow(price, 0.0) {
            Ok(()) => self.ways.push((price, is_swapped, way)),
            Err(refusal @ CoreError::OverBudget(_)) => self.refusal = Some(refusal),
            Err(_) => {}
        }
    }

    /// Tries the methods that cost at most `most`, from the cheapest up, until one answers.
    fn follow(&mut self, most: f64) -> Result<Option<Tally<A::Number>>, Error> {
        let watch = &self.race.watch;
        let cheapest =
            |ways: &[(f64, bool, Way)]| ways.iter().position_min_by(|a, b| a.0.total_cmp(&b.0));
        while let Some(index) = cheapest(&self.ways).filter(|&index| self.ways[index].0 <= most) {
            let (price, is_swapped, way) = self.ways.remove(index);
            let sure_ways = self.ways.iter().filter(|way| way.2.is_sure());
            let sure_price = sure_ways.map(|way| way.0).reduce(f64::min);
            let budget = Self::INVERSION_BUDGET
                .max(5.0 * price)
                .min(sure_price.unwrap_or(watch.budget().work as f64));
            *self.work += price;
            match way.run(self.arithmetic, budget, watch) {
                Ok(Some(mut tally)) => {
                    if is_swapped {
                        tally.swap_pots();
                    }
                    tally.break_tie(self.race.first);
                    return Ok(Some(tally));
                }
                Ok(None) => {}
                // The methods divide by different numbers.
                Err(error @ CoreError::NotInvertible(_)) => self.refusal = Some(error),
                Err(error) => return Err(error.into()),
            }
        }
        Ok(None)
    }

    /// Tries all the methods that are left.
    fn finish(mut self) -> Result<Tally<A::Number>, Error> {
        let tally = self.follow(f64::INFINITY)?;
        tally.ok_or_else(|| match self.refusal.take() {
            Some(CoreError::PastLimit(_)) if self.may_invert() => Error::OutOfReach,
            refusal => refusal.map_or(Error::OutOfReach, Error::Core),
        })
    }
}

impl Way<'_> {
    /// Whether the method never hands over to another.
    fn is_sure(&self) -> bool {
        matches!(
            self,
            Self::Chain(_) | Self::Table(_) | Self::TwoDice(TwoDice { is_cut: false, .. })
        )
    }

    /// `None` if the method cannot keep the accuracy promise on this race.
    fn run<A: Arithmetic>(
        &self,
        arithmetic: A,
        budget: f64,
        watch: &Watch,
    ) -> Result<Option<Tally<A::Number>>, CoreError> {
        let of_reals = |chances: Option<[Real; 3]>| {
            let [a_first, tie, b_first] = chances?.map(|chance| arithmetic.from_real(chance));
            Some(Tally::of_outcomes([a_first?, tie?, b_first?]))
        };
        Ok(match self {
            Self::Chain(model) => Some(Tally::of_chain(
                chain::odds(*model, arithmetic, watch)?.sums(),
            )),
            Self::Table(table) => {
                watch.announce("table");
                Some(arithmetic.evaluate(table, watch)?)
            }
            Self::TwoDice(dice) => {
                watch.announce(if dice.is_cut {
                    "two dice, cut short"
                } else {
                    "two dice"
                });
                let tally = arithmetic.evaluate(dice, watch)?;
                let chances = [&tally.a_first, &tally.tie, &tally.b_first];
                let is_tiny = chances
                    .iter()
                    .any(|chance| arithmetic.is_below(chance, TwoDice::LEAST_AFTER_CUT));
                (!dice.is_cut || dice.want == Want::MeanTurns || !is_tiny).then_some(tally)
            }
            Self::Recurrence(race) => {
                watch.announce("recurrence");
                let Lower { other_first, tie } = arithmetic.evaluate(*race, watch)?;
                let last = arithmetic.count(1) - &other_first - &tie;
                let keeps_digits = !arithmetic.is_below(&last, 0.1);
                keeps_digits.then(|| Tally::of_outcomes([other_first, tie, last]))
            }
            Self::InvertPower(race) => {
                watch.announce("inversion of a power");
                of_reals(match invert(&race.steps, race.turns + 1, budget, watch)? {
                    None => rare::outcomes(race, budget, watch)?,
                    chances => chances,
                })
            }
            Self::Invert(steps, stop) => {
                watch.announce("inversion");
                of_reals(invert(steps, *stop, budget, watch)?)
            }
        })
    }
}
