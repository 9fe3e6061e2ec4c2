//! The best picks of many dice, by branch and bound.
//!
//! Let D be my sum less my opponent's. A pick's *risk* is P(D ≤ 0), and the best pick has the least.
//! Floating point only rules picks out. Those that it cannot are counted in whole numbers.
//!
//! | File | Job |
//! |---|---|
//! | [`extremes`] | Settles the drafts in which the highest and lowest faces decide |
//! | [`grouping`] | Finds the dice that may change places |
//! | [`levels`] | Puts the faces on a common scale |
//! | [`aim`] | Chooses the tilt, and the pick from which the others are measured |
//! | [`series`] | Encloses the risk of any one pick |
//! | [`cap`] | Rules out all picks that give up too much of the mean |
//! | [`bound`] | Bounds the risk of all picks in a subtree |
//! | [`tree`] | Branches |
//! | [`finalists`] | Holds the picks that may still be among the best |
//! | [`counting`], [`sparse`] | Count one pick's rolls |
//! | [`podium`] | Ranks the counted picks |
//! | [`dictionary`] | Lists equal picks in order |

mod aim;
mod bound;
mod cap;
mod counting;
mod dictionary;
mod extremes;
mod finalists;
mod grouping;
mod levels;
mod podium;
mod series;
mod sparse;
mod tree;

use std::time::Instant;

use itertools::Itertools;
use oddsmith_core::{Real, ops::BitTest};

use self::{aim::Aim, grouping::Groups, levels::Levels, podium::Podium, series::Series};
use crate::{Draft, Error, Ranking, limits::MAX_BYTES};

/// For each die, whether I take it.
type Hand = Vec<bool>;

pub(crate) fn rank(draft: &Draft) -> Result<Ranking, Error> {
    let clock = Clock {
        draft,
        start: Instant::now(),
    };
    let bits: usize = draft
        .dice
        .iter()
        .map(|die| die.total_weight().bit_len())
        .sum();
    // This leaves room for the caller's tables, which name each die of each pick.
    let pick_bytes = 1000 + 4 * draft.dice.len() + 240 * draft.take + 4 * bits / 8;
    MAX_BYTES.check(draft.top as f64 * pick_bytes as f64)?;
    if let Some(shortlist) = extremes::shortlist(draft) {
        return rank_all(shortlist, &clock);
    }
    let count_work = counting::work(&draft.dice, &extremes::highest_hand(draft))?;
    let groups = Groups::new(&draft.dice);
    let levels = Levels::new(draft, count_work);
    let aim = Aim::new(&levels, &groups, draft.take);
    // Most drafts are decided by a short series. A crowd of finalists calls for a longer one.
    let mut effort = 0;
    loop {
        let series = Series::new(&levels, &aim, aim.tilt, effort, count_work);
        if let Some(ranking) = tree::search(&levels, &groups, &aim, &series, &clock)? {
            return Ok(ranking);
        }
        effort += 1;
    }
}

/// Counts every hand of a list that holds the best.
fn rank_all(hands: impl Iterator<Item = Hand>, clock: &Clock<'_>) -> Result<Ranking, Error> {
    let mut podium = Podium::new(clock.draft.top);
    for hand in hands {
        if clock.is_over(Clock::GRACE)? && !podium.is_empty() {
            return Ok(podium.unproven(Real::ONE));
        }
        podium.offer(&hand, &counting::count(&clock.draft.dice, &hand)?);
    }
    Ok(podium.proven())
}

/// The ways to choose `take` of `count`, or `usize::MAX` if there are more.
pub(crate) fn choices(count: usize, take: usize) -> usize {
    (0..take.min(count - take))
        .try_fold(1usize, |ways, taken| {
            Some(ways.checked_mul(count - taken)? / (taken + 1))
        })
        .unwrap_or(usize::MAX)
}

/// The hand of the first `take` dice of an order.
fn first_of(order: &[usize], take: usize) -> Hand {
    let mut hand = vec![false; order.len()];
    order[..take].iter().for_each(|&die| hand[die] = true);
    hand
}

/// The dice by falling worth, and equal ones by position.
fn by_worth(worth: &[f64]) -> Vec<usize> {
    (0..worth.len())
        .sorted_by(|&a, &b| worth[b].total_cmp(&worth[a]))
        .collect()
}

/// A draft whose time is running.
struct Clock<'a> {
    draft: &'a Draft,
    start: Instant,
}

impl Clock<'_> {
    /// The seconds past the limit in which picks that are already found may still be counted.
    const GRACE: f64 = 0.5;

    /// Reports to the watch, and says whether the time limit and `grace` more seconds have passed.
    fn is_over(&self, grace: f64) -> Result<bool, Error> {
        let (spent, limit) = (
            self.start.elapsed().as_secs_f64(),
            self.draft.time_limit.as_secs_f64(),
        );
        self.draft
            .watch
            .report(spent / limit.max(f64::MIN_POSITIVE))?;
        Ok(spent >= limit + grace)
    }
}
