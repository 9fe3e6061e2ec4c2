//! One side against another, by a sweep over their runs of faces.

use oddsmith_core::{Arithmetic, Die, Real, Run, UBig, ops::BitTest};

use crate::{Error, limits::MAX_WORK};

/// How many of the equally likely rolls win, draw and lose.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Counts {
    /// The rolls in which my sum is the larger.
    pub wins: UBig,
    /// The rolls in which the sums are equal.
    pub draws: UBig,
    /// The rolls in which my sum is the smaller.
    pub losses: UBig,
}

/// The chances of a win, a draw and a loss.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Odds<A: Arithmetic> {
    /// The chance that my sum is the larger.
    pub win: A::Chance,
    /// The chance that the sums are equal.
    pub draw: A::Chance,
    /// The chance that my sum is the smaller.
    pub loss: A::Chance,
}

impl Counts {
    pub(crate) fn among(rolls: UBig, wins: UBig, draws: UBig) -> Self {
        let losses = rolls - &wins - &draws;
        Self {
            wins,
            draws,
            losses,
        }
    }

    /// The same rolls as my opponent sees them.
    pub(crate) fn reversed(self) -> Self {
        Self {
            wins: self.losses,
            draws: self.draws,
            losses: self.wins,
        }
    }

    /// So many of the rolls, as a chance.
    pub(crate) fn share(&self, count: &UBig) -> Real {
        Real::from(count) / Real::from(&self.rolls())
    }

    /// The number of all rolls.
    pub fn rolls(&self) -> UBig {
        &self.wins + &self.draws + &self.losses
    }

    /// The counts as chances.
    ///
    /// # Errors
    ///
    /// [`Error::Core`] if the modulus divides the number of rolls.
    pub fn odds<A: Arithmetic>(&self, arithmetic: A) -> Result<Odds<A>, Error> {
        let rolls = self.rolls();
        let share = |count| arithmetic.share(count, &rolls);
        Ok(Odds {
            win: share(&self.wins)?,
            draw: share(&self.draws)?,
            loss: share(&self.losses)?,
        })
    }
}

/// How often a roll of `mine` is above, equal to and below one of `theirs`.
///
/// It takes time in proportion to the dice's numbers of runs. For a side of several dice, see
/// [`Die::sum`].
///
/// ```
/// use oddsmith_dice::{Die, Exact, versus};
///
/// let (peter, colin) = (Die::uniform(1..=4)?.repeated(9)?, Die::uniform(1..=6)?.repeated(6)?);
/// assert_eq!(versus(&peter, &colin)?.odds(Exact)?.win.to_string(), "48679795/84934656");
/// # Ok::<(), oddsmith_dice::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Core`] if the weights are so long that it would pass [`MAX_WORK`].
pub fn versus(mine: &Die, theirs: &Die) -> Result<Counts, Error> {
    MAX_WORK.check(sweep_work(mine, theirs))?;
    let (mut wins, mut draws) = (UBig::ZERO, UBig::ZERO);
    let (mut below, mut rest) = (UBig::ZERO, theirs.runs());
    for run in mine.runs() {
        while let [other, later @ ..] = rest
            && other.last < run.first
        {
            below += &other.weight * other.face_count();
            rest = later;
        }
        wins += &below * run.face_count() * &run.weight;
        for other in rest.iter().take_while(|other| other.first <= run.last) {
            let weight = &run.weight * &other.weight;
            let (above, equal) = (pairs_ahead(run, other, 1), pairs_ahead(run, other, 0));
            wins += &weight * above;
            draws += weight * (equal - above);
        }
    }
    Ok(Counts::among(
        mine.total_weight() * theirs.total_weight(),
        wins,
        draws,
    ))
}

/// The units of work that [`versus`] takes.
pub(crate) fn sweep_work(mine: &Die, theirs: &Die) -> f64 {
    let words = |die: &Die| (die.total_weight().bit_len() / 64) as f64 + 1.0;
    let (a, b) = (words(mine), words(theirs));
    let product = 40.0 + 4.0 * a.max(b) * a.min(b).sqrt();
    (mine.runs().len() + theirs.runs().len()) as f64 * product
}

/// The pairs of a face of `mine` and one of `theirs` in which mine leads by at least `lead`.
///
/// The runs overlap, so this is a rectangle cut by a diagonal: a triangle less two corners.
fn pairs_ahead(mine: &Run, theirs: &Run, lead: i128) -> u128 {
    let triangle = |my_face: i128, their_face: i128| {
        let side = (my_face - their_face - lead + 1).max(0) as u128;
        if side.is_multiple_of(2) {
            side / 2 * (side + 1)
        } else {
            side.div_ceil(2) * side
        }
    };
    let [first, last, their_first, their_last] =
        [mine.first, mine.last, theirs.first, theirs.last].map(i128::from);
    triangle(last, their_first) - triangle(first - 1, their_first) - triangle(last, their_last + 1)
}
