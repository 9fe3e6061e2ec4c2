//! The least equal amounts that reach a score.
//!
//! The score of equal amounts need not rise with them. But it never rises with A's amount and never
//! falls with B's, so the score of (m, n) bounds that of all equal amounts from m to n. The search
//! rules out such ranges from the bottom up, as wide as it can. In a series of single games, a
//! longer one is better for the better side, so there the score of (n, n) is that bound.

use std::{cmp::Ordering, fmt};

use oddsmith_core::{
    Budget, Error as CoreError, Exact, Floating, Fraction, IBig, Real, UBig, Watch, walk::gcd,
};

use crate::{Error, Menu, Odds, Race, tally::Want};

/// The search goes up to this many times the gcd of the menu's steps.
pub const MAX_SEARCH_UNITS: u64 = 2_000_000_000;

/// The search solves at most so many races, and a thousandth of that unless the score tends to 1.
pub const MAX_SEARCH_RACES: u32 = 1_000_000;

/// Where the score of equal amounts goes as they grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Trend {
    /// B loses more in a mean turn.
    Zero,
    /// Both pots lose the same in a mean turn.
    Half,
    /// A loses more in a mean turn.
    One,
}

impl fmt::Display for Trend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Zero => "0",
            Self::Half => "1/2",
            Self::One => "1",
        })
    }
}

impl Menu {
    /// The least amount that, in both pots, gives at least `score`. Empty pots score 1/2.
    ///
    /// ```
    /// use oddsmith_soup::{Fraction, Menu, Watch};
    ///
    /// let score = Fraction::new(99_999, 100_000)?;
    /// assert_eq!(Menu::classic().least_amount(&score, &Watch::default())?, 4451);
    /// # Ok::<(), oddsmith_soup::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::NotReached`] if the search meets [`MAX_SEARCH_UNITS`], [`MAX_SEARCH_RACES`] or the budget,
    /// [`Error::NoSuchScore`], [`Error::NeverEnds`], and [`Error::Core`] if the watch cancels.
    #[inline] // With `reaches`, so that the solvers are compiled only where they are used.
    pub fn least_amount(&self, score: &Fraction, watch: &Watch) -> Result<u64, Error> {
        if *score.numerator() < IBig::ZERO || *score.complement().numerator() < IBig::ZERO {
            return Err(Error::NoSuchScore(score.clone()));
        }
        Race::new(1, 1, self.clone())?;
        if *score <= score.complement() {
            return Ok(0);
        }
        let (unit, trend) = (self.unit(), self.trend());
        // All amounts of `units` units play alike, and this is the least of them.
        let amount = |units: u64| (units - 1) * unit + 1;
        let most_units = MAX_SEARCH_UNITS.min(u64::MAX / unit);
        let races = if trend == Trend::One {
            MAX_SEARCH_RACES
        } else {
            MAX_SEARCH_RACES / 1000
        };
        let rises = trend == Trend::One && self.is_series(unit);
        let (mut lowest, mut width, mut work) = (1, 0, 0.0);
        for race in 0..races {
            watch.report(f64::from(race) / f64::from(races))?;
            let highest = most_units.min(lowest + width);
            let a = amount(if rises { highest } else { lowest });
            let race = Race::new(a, amount(highest), self.clone())?.with_watch(watch.clone());
            match reaches(&race, score, &mut work) {
                Ok(true) if lowest == highest => return Ok(amount(lowest)),
                Ok(true) => width = (highest - lowest) * 2 / 3,
                Ok(false) => (lowest, width) = (highest + 1, width + width / 8 + 1),
                Err(Error::OutOfReach) => break,
                Err(error) => return Err(error),
            }
            if lowest > most_units || watch.allow(work, 0.0).is_err() {
                break;
            }
        }
        Err(Error::NotReached {
            searched: (lowest - 1) * unit,
            trend,
        })
    }

    /// The gcd of all steps of both pots.
    fn unit(&self) -> u64 {
        let steps = self
            .servings()
            .into_iter()
            .flatten()
            .flat_map(|serving| [serving.a, serving.b]);
        let runs = self.dice().into_iter().flatten().flat_map(|die| die.runs());
        steps
            .chain(runs.flat_map(|run| [run.first as u64, (run.last > run.first).into()]))
            .fold(0, gcd)
    }

    /// Whether a turn takes one unit from one pot, or nothing.
    fn is_series(&self, unit: u64) -> bool {
        let is_game = |s: &crate::Serving| s.a.min(s.b) == 0 && s.a.max(s.b) <= unit;
        self.servings()
            .is_some_and(|servings| servings.iter().all(is_game))
    }

    fn trend(&self) -> Trend {
        let servings = self.servings().unwrap_or_default();
        let [a, b]: [UBig; 2] =
            [0, 1].map(|pot| servings.iter().map(|s| &s.weight * [s.a, s.b][pot]).sum());
        match self
            .dice()
            .map_or(a.cmp(&b), |[a, b]| a.mean().cmp(&b.mean()))
        {
            Ordering::Less => Trend::Zero,
            Ordering::Equal => Trend::Half,
            Ordering::Greater => Trend::One,
        }
    }
}

/// Whether the race has at least `score`, which is above 1/2. Exact numbers decide a close call,
/// where they take no more than a second.
#[inline]
fn reaches(race: &Race, score: &Fraction, work: &mut f64) -> Result<bool, Error> {
    let (short, allowed) = (
        Odds::new(Floating, race.tally(Want::Odds, Floating, work)?)?
            .score
            .complement(),
        score.complement().to_real(),
    );
    if (short - allowed).abs() < allowed * Real::from(1e-11) {
        let quick = Budget {
            work: race.watch.budget().work.min(1 << 30),
            ..race.watch.budget()
        };
        match race
            .clone()
            .with_watch(race.watch.clone().with_budget(quick))
            .odds(Exact)
        {
            Err(Error::Core(CoreError::PastLimit(_) | CoreError::OverBudget(_))) => {}
            odds => return Ok(odds?.score >= *score),
        }
    }
    Ok(short <= allowed)
}
