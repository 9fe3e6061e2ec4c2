//! Chooses the cheapest method that keeps the accuracy promise.

use itertools::Itertools;
use oddsmith_core::{
    Arithmetic, Cost, Error as CoreError, Method, Real, Watch,
    chain::{self, Chain},
    number::Semiring,
    walk::{MarkedStep, invert, invert_price},
};

use crate::{
    Error, Outcome, Race,
    constant_total::ConstantTotalRace,
    drain::Drain,
    model::Model,
    rare,
    reduced::{ReducedRace, tidy},
    table::Table,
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
            let mut tally = Tally::zero();
            *tally.chance(if a { Outcome::AFirst } else { Outcome::BFirst }) = arithmetic.count(1);
            return Ok(tally);
        }
        let may_invert = A::IS_FLOATING && want == Want::Odds;
        let drains = Drain::both(self);
        let (model, reduced, constant_totals);
        let mut plan = Plan {
            race: self,
            arithmetic,
            ways: Vec::new(),
            refusal: None,
            work,
        };
        if let Some(drains @ [a, b]) = &drains {
            for is_cut in [true, false] {
                if !is_cut || A::IS_FLOATING && want != Want::Left {
                    let dice = TwoDice {
                        drains,
                        first: self.first,
                        want,
                        is_cut,
                    };
                    plan.offer(dice.cost(), false, Way::TwoDice(dice));
                }
            }
            // The other methods list every pair of faces, which is dear in itself.
            let pairs = a.face_count() * b.face_count();
            let too_many = crate::MAX_SERVINGS.check(pairs).is_err();
            let their_price = if too_many {
                f64::INFINITY
            } else {
                pairs * if may_invert { 4000.0 } else { 300.0 }
            };
            match plan.follow(their_price)? {
                Some(tally) => return Ok(tally),
                None if too_many => return Err(plan.give_up(may_invert)),
                None => {}
            }
        }
        model = self.model()?;
        let race = ReducedRace::new(&model);
        // A step that empties a pot by itself is shortened there, which can spoil a constant total.
        let mut whole_steps = self.menu.servings().unwrap_or_default().to_vec();
        tidy(&mut whole_steps);
        reduced = (race.swapped(), race, whole_steps);
        let (swapped, race, whole_steps) = &reduced;
        constant_totals = [1, 0].map(|pot| {
            ConstantTotalRace::new(race.amounts, &race.servings, pot)
                .or_else(|| ConstantTotalRace::new(self.amounts, whole_steps, pot))
                .filter(|_| want == Want::Odds)
        });
        for (is_swapped, race) in [(false, race), (true, swapped)] {
            if want != Want::Left || self.first.is_none() {
                let table = Table { race, want };
                plan.offer(table.cost(), is_swapped, Way::Table(table));
            }
            plan.offer_odds(
                race,
                constant_totals[usize::from(is_swapped)].as_ref(),
                is_swapped,
                may_invert,
            );
        }
        let has_opening = model.opening().is_some();
        plan.offer(race.chain_cost(has_opening), false, Way::Chain(&model));
        plan.follow(f64::INFINITY)?
            .ok_or_else(|| plan.give_up(may_invert))
    }
}

/// The methods that apply to a race.
struct Plan<'a, A> {
    race: &'a Race,
    arithmetic: A,
    /// Each with its price, and whether it takes the race with its pots swapped.
    ways: Vec<(f64, bool, Way<'a>)>,
    /// Why a method was left out, or failed.
    refusal: Option<CoreError>,
    work: &'a mut f64,
}

enum Way<'a> {
    Chain(&'a Model<'a>),
    Table(Table<'a>),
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

    /// Offers the methods that give the outcomes alone.
    fn offer_odds(
        &mut self,
        race: &'a ReducedRace,
        constant_total: Option<&'a ConstantTotalRace<'a>>,
        is_swapped: bool,
        may_invert: bool,
    ) {
        if let Some(race) = constant_total.filter(|race| !A::IS_FLOATING || race.only_adds()) {
            self.offer(race.cost(), is_swapped, Way::Recurrence(race));
        }
        let (price, way) = match constant_total {
            _ if !may_invert => return,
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

    fn give_up(&mut self, tried_inversion: bool) -> Error {
        match self.refusal.take() {
            Some(CoreError::PastLimit(_)) if tried_inversion => Error::OutOfReach,
            refusal => refusal.map_or(Error::OutOfReach, Error::Core),
        }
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
                Some(Tally::unpack(
                    arithmetic.evaluate(table, watch)?,
                    table.race.scales,
                ))
            }
            Self::TwoDice(dice) => {
                watch.announce(if dice.is_cut {
                    "two dice, cut short"
                } else {
                    "two dice"
                });
                let scales = dice.drains.each_ref().map(|drain| drain.scale);
                let tally = Tally::unpack(arithmetic.evaluate(dice, watch)?, scales);
                let chances = [&tally.a_first, &tally.tie, &tally.b_first];
                let is_tiny = chances
                    .iter()
                    .any(|chance| arithmetic.is_below(chance, TwoDice::LEAST_AFTER_CUT));
                (!dice.is_cut || dice.want == Want::MeanTurns || !is_tiny).then_some(tally)
            }
            Self::Recurrence(race) => {
                watch.announce("recurrence");
                let mut results = arithmetic.evaluate(*race, watch)?.into_iter();
                let [first, tie] = [(); 2].map(|()| results.next().unwrap_or_else(Semiring::zero));
                let last = arithmetic.count(1) - &first - &tie;
                (!arithmetic.is_below(&last, 0.1)).then(|| Tally::of_outcomes([first, tie, last]))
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
