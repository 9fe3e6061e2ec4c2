//! Each die against each other.

use itertools::Itertools;
use oddsmith_core::{Arithmetic, Cost, Die, Real, Watch, limits::MAX_ROWS, ops::BitTest};

use crate::{Counts, Error, Odds, order::by_worth, versus, versus::sweep_work};

/// The counts of each die against each other. [`pairs`] makes it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Pairs {
    pub(crate) rows: Vec<Vec<Counts>>,
}

/// The indices of two dice, and the odds of the first against the second.
pub type PairOdds<A> = (usize, usize, Odds<A>);

/// Rolls each die against each other.
///
/// ```
/// use oddsmith_dice::{Die, pairs};
///
/// let dice = [[2, 4, 9], [1, 6, 8], [3, 5, 7]].map(|faces| Die::from_faces(faces).unwrap());
/// let pairs = pairs(&dice)?;
/// assert_eq!(pairs.rows()[0][1].wins, 5u8.into());
/// assert_eq!(pairs.cycle(), Some(vec![0, 1, 2]));
/// # Ok::<(), oddsmith_dice::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Core`] past a [limit](crate::limits). The ordered pairs count as rows, so there may be
/// 1,000 dice.
pub fn pairs(dice: &[Die]) -> Result<Pairs, Error> {
    pairs_with_watch(dice, &Watch::default())
}

/// [`pairs`] within the budget of `watch`, which also hears of progress.
///
/// # Errors
///
/// [`Error::Core`] past a [limit](crate::limits) or the budget, or if the watch cancels.
pub fn pairs_with_watch(dice: &[Die], watch: &Watch) -> Result<Pairs, Error> {
    let count = dice.len() as f64;
    MAX_ROWS.check(count * (count - 1.0))?;
    let (mut work, mut bits) = (0.0, 0.0);
    for (index, die) in dice.iter().enumerate() {
        bits += die.total_weight().bit_len() as f64;
        for other in &dice[..index] {
            work += sweep_work(die, other);
        }
    }
    // Three counts a pair, each as long as both dice's rolls, and as much again for their chances.
    let bytes = count * (count * size_of::<Counts>() as f64 + 12.0 * bits / 8.0);
    watch.allow(work, bytes)?;
    let mut rows: Vec<Vec<Counts>> = Vec::new();
    for (index, die) in dice.iter().enumerate() {
        watch.report(1.0 - (1.0 - index as f64 / count).powi(2))?;
        let mut row = Vec::with_capacity(dice.len());
        row.extend(rows.iter().map(|row| row[index].clone().reversed()));
        for other in &dice[index..] {
            row.push(versus(die, other)?);
        }
        rows.push(row);
    }
    Ok(Pairs { rows })
}

impl Pairs {
    /// `rows()[i][j]` counts die `i` against die `j`.
    pub fn rows(&self) -> &[Vec<Counts>] {
        &self.rows
    }

    /// The odds of each die against each other, made as they are read.
    ///
    /// # Errors
    ///
    /// [`Error::Core`] if the fractions are too long to reduce. The items are [`Counts::odds`].
    pub fn odds<A: Arithmetic>(
        &self,
        arithmetic: A,
    ) -> Result<impl Iterator<Item = Result<PairOdds<A>, Error>>, Error> {
        let dice = 0..self.rows.len();
        let bits = |die: usize| self.rows[die][die].rolls().bit_len() as f64;
        let bits: f64 = dice.clone().map(bits).sum();
        let count = dice.len().max(1) as f64;
        let products = 12.0 * count * count;
        arithmetic.price(&Cost {
            products,
            bits: bits / count,
            ..Cost::default()
        })?;
        let pairs = dice.clone().cartesian_product(dice).filter(|(a, b)| a != b);
        Ok(pairs.map(move |(a, b)| Ok((a, b, self.rows[a][b].odds(arithmetic)?))))
    }

    /// Dice, by index, of which each beats the next and the last beats the first, if there are such.
    ///
    /// A die beats another if it wins more often than it loses. Of all cycles this is one whose
    /// weakest link is the strongest, and it starts at its lowest index.
    pub fn cycle(&self) -> Option<Vec<usize>> {
        let (count, mut strengths, mut bars) = (self.rows.len(), Vec::new(), Vec::new());
        for Counts { wins, losses, .. } in self.rows.iter().flatten() {
            let mut strength = 0.0;
            if wins > losses {
                strength = (Real::from(wins) / Real::from(&(wins + losses))).to_f64();
                bars.push(strength);
            }
            strengths.push(strength);
        }
        let cycle_at = |bar| cycle(count, |from, to| strengths[from * count + to] >= bars[bar]);
        let order = by_worth(&bars);
        cycle_at(*order.get(order.partition_point(|&bar| cycle_at(bar).is_none()))?)
    }
}

/// Peels off the dice that beat none of the rest. A walk among those that remain must come round.
fn cycle(count: usize, beats: impl Fn(usize, usize) -> bool) -> Option<Vec<usize>> {
    let (mut beaten, mut peeled) = (Vec::new(), Vec::new());
    for from in 0..count {
        beaten.push((0..count).filter(|&to| beats(from, to)).count());
        if beaten[from] == 0 {
            peeled.push(from);
        }
    }
    while let Some(to) = peeled.pop() {
        for from in (0..count).filter(|&from| beats(from, to)) {
            beaten[from] -= 1;
            if beaten[from] == 0 {
                peeled.push(from);
            }
        }
    }
    let (mut walk, mut next) = (Vec::new(), beaten.iter().position(|&beaten| beaten > 0)?);
    while !walk.contains(&next) {
        walk.push(next);
        next = (0..count).find(|&to| beaten[to] > 0 && beats(next, to))?;
    }
    let mut cycle = walk[walk.iter().position(|&die| die == next)?..].to_vec();
    let lowest = cycle.iter().position_min()?;
    cycle.rotate_left(lowest);
    Some(cycle)
}
