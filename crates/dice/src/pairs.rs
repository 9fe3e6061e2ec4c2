//! Each die against each other.

use itertools::Itertools;
use oddsmith_core::{Die, Real, ops::BitTest};

use crate::{
    Counts, Error,
    counts::sweep_work,
    limits::{MAX_BYTES, MAX_ROWS, MAX_WORK},
    versus,
};

/// The counts of each die against each other. [`pairs`] makes it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pairs {
    rows: Vec<Vec<Counts>>,
}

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
    let count = dice.len() as f64;
    MAX_ROWS.check(count * (count - 1.0))?;
    let bits: usize = dice.iter().map(|die| die.total_weight().bit_len()).sum();
    // Three counts a pair, each as long as both dice's rolls, and as much again for their chances.
    MAX_BYTES.check(12.0 * count * bits as f64 / 8.0)?;
    let both_ways = dice.iter().cartesian_product(dice);
    MAX_WORK.check(
        both_ways
            .map(|(mine, theirs)| sweep_work(mine, theirs))
            .sum::<f64>()
            / 2.0,
    )?;
    let mut rows: Vec<Vec<Counts>> = Vec::new();
    for (index, die) in dice.iter().enumerate() {
        let mirrored = rows.iter().map(|row| {
            let Counts {
                wins,
                draws,
                losses,
            } = row[index].clone();
            Ok(Counts {
                wins: losses,
                draws,
                losses: wins,
            })
        });
        let row = mirrored
            .chain(dice[index..].iter().map(|other| versus(die, other)))
            .try_collect()?;
        rows.push(row);
    }
    Ok(Pairs { rows })
}

impl Pairs {
    /// `rows()[i][j]` counts die `i` against die `j`.
    pub fn rows(&self) -> &[Vec<Counts>] {
        &self.rows
    }

    /// Dice, by index, of which each beats the next and the last beats the first, if there are such.
    ///
    /// A die beats another if it wins more often than it loses. Of all cycles this is one whose
    /// weakest link is the strongest, and it starts at its lowest index.
    pub fn cycle(&self) -> Option<Vec<usize>> {
        let strength = |Counts { wins, losses, .. }: &Counts| {
            (wins > losses).then(|| (Real::from(wins) / Real::from(&(wins + losses))).to_f64())
        };
        let strengths = self
            .rows
            .iter()
            .map(|row| row.iter().map(strength).collect_vec())
            .collect_vec();
        let bars = strengths
            .iter()
            .flatten()
            .flatten()
            .copied()
            .sorted_unstable_by(f64::total_cmp);
        let bars = bars.dedup().collect_vec();
        let cycle_at =
            |bar: f64| cycle(strengths.len(), |from, to| strengths[from][to] >= Some(bar));
        let passed = bars.partition_point(|&bar| cycle_at(bar).is_some());
        cycle_at(*bars[..passed].last()?)
    }
}

/// Peels off the dice that beat none of the rest. A walk among those that remain must come round.
fn cycle(count: usize, beats: impl Fn(usize, usize) -> bool) -> Option<Vec<usize>> {
    let mut beaten = (0..count)
        .map(|from| (0..count).filter(|&to| beats(from, to)).count())
        .collect_vec();
    let mut peeled = beaten.iter().positions(|&beaten| beaten == 0).collect_vec();
    while let Some(to) = peeled.pop() {
        for from in (0..count).filter(|&from| beats(from, to)) {
            beaten[from] -= 1;
            if beaten[from] == 0 {
                peeled.push(from);
            }
        }
    }
    let mut remaining = beaten.iter().positions(|&beaten| beaten > 0);
    let (others, mut walk) = (remaining.clone(), vec![remaining.next()?]);
    loop {
        let next = others.clone().find(|&to| beats(walk[walk.len() - 1], to))?;
        if let Some(start) = walk.iter().position(|&die| die == next) {
            walk.drain(..start);
            let lowest = walk.iter().position_min()?;
            walk.rotate_left(lowest);
            return Some(walk);
        }
        walk.push(next);
    }
}
