#![doc = include_str!("../README.md")]

mod answer;
#[cfg(feature = "serde")]
mod serialize;

pub use answer::{Error, MAX_EXACT_WINS, MAX_WINS, Odds};
use oddsmith_core::chain::{Chain, Moves};
pub use oddsmith_core::{
    Arithmetic, Budget, Error as CoreError, Exact, Floating, Fraction, Modular, Probability, Real,
    Watch, chain,
};

/// A and B play games until one has enough wins, and enough of a lead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    target: u64,
    win_by: u64,
    chances: Vec<Fraction>,
    score: [u64; 2],
    watch: Watch,
}

/// Who takes a [`Series`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Winner {
    /// The side whose chances are given.
    A,
    /// The other side.
    B,
}

impl Chain for Series {
    /// The next game's place in the list of chances, and the score.
    type State = (usize, [u64; 2]);
    type Outcome = Winner;

    fn start(&self) -> Self::State {
        let [a, b] = self.score.map(u128::from);
        let place = (a + b) % self.chances.len() as u128;
        (place as usize, self.back_to_deuce(self.score))
    }

    fn outcome(&self, &(_, [a, b]): &Self::State) -> Option<Winner> {
        let is_over = a.max(b) >= self.target && a.abs_diff(b) >= self.win_by;
        is_over.then_some(if a > b { Winner::A } else { Winner::B })
    }

    fn moves(&self, &(place, [a, b]): &Self::State, moves: &mut Moves<Self::State>) {
        let (chance, next) = (&self.chances[place], (place + 1) % self.chances.len());
        let (wins, games) = (chance.numerator(), chance.denominator().as_ibig());
        moves.add(wins, (next, self.back_to_deuce([a + 1, b])));
        moves.add(games - wins, (next, self.back_to_deuce([a, b + 1])));
    }

    fn rank(&self, &(_, [a, b]): &Self::State) -> Option<u64> {
        (self.win_by == 1).then_some(a + b)
    }
}

impl Series {
    /// The series that ends at `target` wins. A wins each game with the next of `chances`, which repeat.
    ///
    /// # Errors
    ///
    /// If the target is 0 or above [`MAX_WINS`], or the chances are none or not between 0 and 1.
    pub fn first_to(
        target: u64,
        chances: impl IntoIterator<Item = Fraction>,
    ) -> Result<Self, Error> {
        let series = Self {
            target,
            win_by: 1,
            chances: chances.into_iter().collect(),
            score: [0, 0],
            watch: Watch::default(),
        };
        series.checked()
    }

    /// The series that ends when a side has won most of so many games.
    ///
    /// # Errors
    ///
    /// [`Error::EvenBestOf`], and those of [`Series::first_to`].
    pub fn best_of(games: u64, chances: impl IntoIterator<Item = Fraction>) -> Result<Self, Error> {
        if games > 0 && games.is_multiple_of(2) {
            return Err(Error::EvenBestOf(games));
        }
        Self::first_to(games.div_ceil(2), chances)
    }

    /// The winner must also lead by `win_by`.
    ///
    /// # Errors
    ///
    /// If that is 0 or above [`MAX_WINS`].
    pub fn with_win_by(self, win_by: u64) -> Result<Self, Error> {
        Self { win_by, ..self }.checked()
    }

    /// A has won `a` games already, and B `b`.
    ///
    /// # Errors
    ///
    /// [`Error::ImpossibleScore`] by the rules set so far.
    pub fn with_score(self, a: u64, b: u64) -> Result<Self, Error> {
        let score = [a, b];
        Self { score, ..self }.checked()
    }

    /// Has the work keep to the budget of `watch`, which hears of progress and may cancel.
    #[must_use]
    pub fn with_watch(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    /// The wins that a side needs.
    pub fn target(&self) -> u64 {
        self.target
    }

    /// The lead that a side needs.
    pub fn win_by(&self) -> u64 {
        self.win_by
    }

    /// A's chances, from the series' first game.
    pub fn chances(&self) -> &[Fraction] {
        &self.chances
    }

    /// The games that A and B have won already.
    pub fn score(&self) -> [u64; 2] {
        self.score
    }

    /// Once a winning lead would bring either side to the target, only the lead matters.
    fn back_to_deuce(&self, [a, b]: [u64; 2]) -> [u64; 2] {
        let deuce = self.target.saturating_sub(self.win_by);
        let excess = a.min(b).saturating_sub(deuce);
        [a - excess, b - excess]
    }

    fn checked(self) -> Result<Self, Error> {
        if self.target == 0 || self.win_by == 0 {
            return Err(Error::NothingToWin);
        }
        MAX_WINS.check(self.target.max(self.win_by) as f64)?;
        let is_chance = |chance| (Fraction::from(0)..=Fraction::from(1)).contains(chance);
        if self.chances.is_empty() || !self.chances.iter().all(is_chance) {
            return Err(Error::BadChances);
        }
        let [a, b] = self.score;
        let is_reachable = match self.win_by {
            1 => a.max(b) <= self.target && a.min(b) < self.target,
            lead => a.max(b) <= self.target || a.abs_diff(b) <= lead,
        };
        if !is_reachable {
            return Err(Error::ImpossibleScore(a, b));
        }
        Ok(self)
    }
}
