//! The best picks of many dice, by branch and bound.
//!
//! A *hand* is a pick as one flag for each die. Let D be my sum less my opponent's. A hand's *risk*
//! is P(D ≤ 0), and the best hand has the least. Floating point only rules hands out. Those that it
//! cannot are counted in whole numbers. The README has the proof.
//!
//! | File | Job |
//! |---|---|
//! | [`extremes`] | Settles the drafts in which the lowest and highest faces decide |
//! | [`grouping`] | Finds the dice that may change places |
//! | [`dominance`] | Finds the dice that are better than others in any hand |
//! | [`levels`] | Puts the faces on a common scale |
//! | [`baseline`] | Chooses the tilt, and the hand from which the others are measured |
//! | [`fourier`] | Encloses the risk of any one hand |
//! | [`cap`] | Rules out all hands that give up too much of the mean |
//! | [`bound`] | Bounds the risk of all hands in a subtree |
//! | [`tree`] | Branches |
//! | [`finalists`] | Holds the hands that may still be among the best |
//! | [`top`] | Counts hands and ranks them |
//! | [`dictionary`] | Lists equal hands in order |

mod baseline;
mod bound;
mod cap;
mod dictionary;
mod dominance;
mod extremes;
mod finalists;
mod fourier;
mod grouping;
mod levels;
mod top;
mod tree;

use itertools::Itertools;
use oddsmith_core::{Real, ops::BitTest};

pub(crate) use self::top::TopPicks;
use self::{
    baseline::Baseline, dominance::Dominance, fourier::FourierSeries, grouping::Groups,
    levels::Levels,
};
use crate::{Draft, Error, clock::Clock, count::Plan, order::by_worth};

/// After this share of the time limit, the search counts its best so far and starts nothing anew.
const EARLY_SHARE: f64 = 0.2;

/// For each die, whether I take it.
type Hand = Vec<bool>;

/// How a search ended.
pub(crate) enum Proof {
    /// One pick was asked for, and all but this were ruled out with no count.
    Alone(Vec<usize>),
    /// The best picks are counted and ranked.
    Ranked,
    /// The time ran out. No hand risks less than the last of those ranked by more than this.
    Unfinished(Real),
}

/// What the steps of a search share.
struct Search<'a> {
    draft: &'a Draft,
    clock: &'a Clock,
    groups: Groups,
    /// Empty until the search needs it.
    dominance: Dominance,
    levels: Levels,
    baseline: Baseline,
    /// The work of one exact count, which is what a sharper bound may save.
    count_work: f64,
}

/// Looks for the best picks, and enters in `top` those that it has to count.
pub(crate) fn prove(top: &mut TopPicks<'_>) -> Result<Proof, Error> {
    let (draft, dice) = (top.draft, top.draft.dice());
    let bits = dice.iter().map(|die| die.total_weight().bit_len() as f64);
    // This leaves room for the caller's tables, which name each die of each pick.
    let pick_bytes = (1000 + 4 * dice.len() + 240 * draft.take()) as f64 + bits.sum::<f64>() / 2.0;
    draft.watch.allow(0.0, top.places as f64 * pick_bytes)?;
    let proof = match extremes::shortlist(draft, top.places, top.clock)? {
        Some(hands) => rank_all(&hands, top),
        None => by_branching(top),
    };
    match proof {
        Err(Error::OutOfTime) if top.last().is_some() => Ok(Proof::Unfinished(Real::ONE)),
        proof => proof,
    }
}

fn rank_all(hands: &[Vec<Hand>], top: &mut TopPicks<'_>) -> Result<Proof, Error> {
    top.draft.watch.announce("extremes");
    if top.places == 1 {
        return Ok(Proof::Alone(indices(&hands[0][0])));
    }
    // Hands that are known to fare alike are counted once.
    for alike in hands {
        let counts = top.count(&alike[0])?;
        alike.iter().for_each(|hand| _ = top.offer(hand, &counts));
    }
    Ok(Proof::Ranked)
}

fn by_branching(top: &mut TopPicks<'_>) -> Result<Proof, Error> {
    let (draft, clock) = (top.draft, top.clock);
    let count_work = Plan::new(draft.dice(), &extremes::highest_hand(draft), &clock.watch)?.work;
    clock.watch.announce("branch and bound");
    let groups = Groups::new(draft.dice());
    let levels = Levels::new(draft, count_work);
    let baseline = Baseline::new(&levels, &groups, draft.take());
    let mut search = Search {
        draft,
        clock,
        groups,
        dominance: Dominance::default(),
        levels,
        baseline,
        count_work,
    };
    // Most drafts are decided by a short series. A crowd of finalists calls for a longer one, and
    // where that would not help, for dominance.
    let (mut effort, mut has_dominance) = (0, false);
    loop {
        let series = FourierSeries::new(&search, search.baseline.tilt, effort)?;
        let may_restart = series.can_improve || !has_dominance;
        if let Some(proof) = tree::search(&search, &series, top, may_restart)? {
            return Ok(proof);
        } else if series.can_improve {
            clock.watch.announce("longer series");
            effort += 1;
        } else {
            (search.dominance, has_dominance) = (Dominance::new(&search)?, true);
        }
    }
}

/// The ways to choose `take` of `count`, or `usize::MAX` if there are more.
pub(crate) fn choices(count: usize, take: usize) -> usize {
    let ways = (0..take.min(count - take)).try_fold(1u64, |ways, taken| {
        Some(ways.checked_mul((count - taken) as u64)? / (taken as u64 + 1))
    });
    ways.and_then(|ways| ways.try_into().ok())
        .unwrap_or(usize::MAX)
}

/// The hand that takes these of `count` dice.
pub(crate) fn hand_of(dice: &[usize], count: usize) -> Hand {
    let mut hand = vec![false; count];
    dice.iter().for_each(|&die| hand[die] = true);
    hand
}

fn size(hand: &[bool]) -> usize {
    hand.iter().filter(|&&mine| mine).count()
}

fn indices(hand: &[bool]) -> Vec<usize> {
    hand.iter().positions(|&mine| mine).collect()
}
