//! One pot that loses rolls of its own die, and two such pots turn by turn.

use oddsmith_core::{
    Cost, Die, Error, Run, UBig,
    number::Field,
    ops::EstimatedLog2,
    walk::{ByTurn, Spread, likely_turns, most_turns, spread_cost},
};

use crate::{
    Race,
    reduced::{Scale, walk_roundings},
};

/// A pot and its die, in the pot's units.
pub(crate) struct Drain {
    pub(crate) scale: Scale,
    /// The amount.
    pub(crate) units: u64,
    /// All the faces. The first run is that of 0 alone, if the die can miss.
    runs: Vec<Run>,
    pub(crate) total_weight: UBig,
    pub(crate) miss_weight: UBig,
}

impl Drain {
    /// `None` unless the menu is two dice. Both pots must hold something.
    pub(crate) fn both(race: &Race) -> Option<[Self; 2]> {
        let dice = race.menu.capped_dice(race.amounts)?;
        Some([0, 1].map(|pot| Self::new(&dice[pot], race.amounts[pot])))
    }

    fn new(die: &Die, amount: u64) -> Self {
        let first_two = |run: &Run| (run.first..=run.last).take(2).map(|face| face as u64);
        let scale = Scale::new(amount, die.runs().iter().flat_map(first_two));
        let miss_weight = die.weight(0).cloned().unwrap_or_default();
        let in_units = |face: i64| scale.in_units(face as u64) as i64;
        let mut runs = Vec::from_iter(die.weight(0).cloned().map(|weight| Run {
            first: 0,
            last: 0,
            weight,
        }));
        for hit in die.runs().iter().filter(|hit| hit.last > 0) {
            let (first, last) = (in_units(hit.first.max(1)), in_units(hit.last));
            let weight = hit.weight.clone();
            runs.push(Run {
                first,
                last,
                weight,
            });
        }
        Self {
            scale,
            units: scale.units(),
            runs,
            total_weight: die.total_weight().clone(),
            miss_weight,
        }
    }

    pub(crate) fn face_count(&self) -> f64 {
        self.runs.iter().map(|run| run.face_count() as f64).sum()
    }

    /// Whether the pot can hold only few of the amounts below its own.
    pub(crate) fn is_sparse(&self) -> bool {
        (self.most_hits() + 1.0).powf(self.face_count()) < 1e6
    }

    pub(crate) fn can_miss(&self) -> bool {
        !self.miss_weight.is_zero()
    }

    pub(crate) fn hits(&self) -> &[Run] {
        &self.runs[self.can_miss().into()..]
    }

    pub(crate) fn hit_weight(&self) -> UBig {
        &self.total_weight - &self.miss_weight
    }

    /// The hits, less the highest if those are as rare as the far faces of an exploding die.
    pub(crate) fn hits_to_follow(&self, is_cut: bool) -> &[Run] {
        let mut hits = self.hits();
        // Less than 10^−42 a roll, which no number of rolls within the limits makes matter.
        let (negligible, mut dropped) = (self.hit_weight() >> 140, UBig::ZERO);
        while let (true, [lower @ .., highest]) = (is_cut, hits) {
            dropped += &highest.weight * highest.face_count();
            if dropped > negligible {
                break;
            }
            hits = lower;
        }
        hits
    }

    pub(crate) fn after_hits<F: Field>(&self, field: F, is_cut: bool) -> Result<Spread<F>, Error> {
        Spread::new(
            field,
            self.hits_to_follow(is_cut),
            &self.hit_weight(),
            self.units,
        )
    }

    pub(crate) fn most_hits(&self) -> f64 {
        most_turns(self.hits(), self.units)
    }
}

/// The cost of following both pots through so many rolls of some of their faces.
pub(crate) fn cost(drains: &[Drain; 2], runs: [&[Run]; 2], rolls: [f64; 2]) -> Cost {
    let [a, b] = [0, 1].map(|pot| spread_cost(runs[pot], drains[pot].units, rolls[pot]));
    let weight = &drains[0].total_weight * &drains[1].total_weight;
    let turns = if drains.iter().any(Drain::can_miss) {
        rolls[0] + rolls[1]
    } else {
        rolls[0]
    };
    Cost {
        operations: a.operations + b.operations,
        numbers: a.numbers + b.numbers,
        bits: turns * f64::from(weight.log2_bounds().1),
        roundings: walk_roundings(turns, (a.roundings + b.roundings) / turns),
        ..Cost::default()
    }
}

/// The race turn by turn, in which a miss is a roll like any other.
pub(crate) struct DiceByTurn<'a>(pub(crate) &'a [Drain; 2]);

impl ByTurn for DiceByTurn<'_> {
    const COLUMNS: usize = 4;

    fn most_turns(&self) -> f64 {
        let [a, b] = self
            .0
            .each_ref()
            .map(|drain| most_turns(&drain.runs, drain.units));
        a.min(b)
    }

    fn likely_turns(&self) -> f64 {
        let [a, b] = self
            .0
            .each_ref()
            .map(|drain| likely_turns(&drain.runs, &drain.total_weight, drain.units));
        a.min(b)
    }

    fn cost(&self, turns: f64) -> Cost {
        Cost {
            products: 4.0 * turns,
            ..cost(
                self.0,
                self.0.each_ref().map(|drain| &drain.runs[..]),
                [turns; 2],
            )
        }
    }

    fn start<F: Field>(&self, field: F) -> Result<impl FnMut(&mut Vec<F::Number>), Error> {
        let spread =
            |drain: &Drain| Spread::new(field, &drain.runs, &drain.total_weight, drain.units);
        let (mut a, mut b) = (spread(&self.0[0])?, spread(&self.0[1])?);
        Ok(move |columns: &mut Vec<F::Number>| {
            let (a_empties, a_holds) = (a.turn(), a.remaining());
            let (b_empties, b_holds) = (b.turn(), b.remaining());
            columns.extend([
                a_empties.clone() * &b_holds,
                a_empties * &b_empties,
                b_empties * &a_holds,
                a_holds * &b_holds,
            ]);
        })
    }
}
