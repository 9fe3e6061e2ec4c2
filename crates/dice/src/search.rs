//! The best picks of many dice, by branch and bound.
//!
//! Let D be my sum less my opponent's. A hand's *risk* is P(D ≤ 0), and the best hand has the least.
//! Floating point only rules hands out. Those that it cannot are counted in whole numbers. The README
//! has the proof.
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

mod baseline;
mod bound;
mod cap;
mod dominance;
mod extremes;
mod finalists;
mod fourier;
mod grouping;
mod levels;
mod top;
mod tree;

use oddsmith_core::{Real, ops::BitTest};

pub(crate) use self::top::TopPicks;
use self::{
    baseline::Baseline, dominance::Dominance, extremes::Extremes, fourier::FourierSeries,
    grouping::Groups, levels::Levels,
};
use crate::{Draft, Error, clock::Clock, count::Plan, hand::Hand};

/// How a search ended.
pub(crate) enum Proof {
    /// One pick was asked for, and all but this were ruled out with no count.
    Alone(Hand),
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
}

/// Looks for the best picks, and enters in `top` those that it has to count.
pub(crate) fn prove(top: &mut TopPicks<'_>) -> Result<Proof, Error> {
    let (draft, dice) = (top.draft, top.draft.dice());
    let bits = dice.iter().map(|die| die.total_weight().bit_len() as f64);
    // This leaves room for the caller's tables, which name each die of each pick.
    let pick_bytes = (1000 + 4 * dice.len() + 240 * draft.take()) as f64 + bits.sum::<f64>() / 2.0;
    draft.watch.allow(0.0, top.places as f64 * pick_bytes)?;
    let extremes = Extremes::new(draft, top.clock);
    let proof = match extremes.shortlist(top.places)? {
        Some(hands) => rank_all(hands, &extremes, top),
        None => by_branching(&extremes.highest_hand(), top),
    };
    match proof {
        Err(Error::OutOfTime) if top.last().is_some() => Ok(Proof::Unfinished(Real::ONE)),
        proof => proof,
    }
}

fn rank_all(
    mut hands: Vec<Hand>,
    extremes: &Extremes<'_>,
    top: &mut TopPicks<'_>,
) -> Result<Proof, Error> {
    top.draft.watch.announce("extremes");
    if top.places == 1 {
        return Ok(Proof::Alone(hands.swap_remove(0)));
    }
    for alike in hands.chunk_by(|a, b| extremes.fare_alike(a, b)) {
        let counts = top.count(&alike[0])?;
        alike.iter().for_each(|hand| _ = top.offer(hand, &counts));
    }
    Ok(Proof::Ranked)
}

/// A count of the `likely` hand tells how much a sharper series may save.
fn by_branching(likely: &[bool], top: &mut TopPicks<'_>) -> Result<Proof, Error> {
    let (draft, clock) = (top.draft, top.clock);
    let count_work = Plan::new(draft.dice(), likely, &clock.watch)?.work;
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
    };
    let series = FourierSeries::new(&search, search.baseline.tilt)?;
    // The series alone decides most drafts. A crowd of finalists calls for a new start, with dominance.
    let mut may_restart = true;
    loop {
        if let Some(proof) = tree::search(&search, &series, top, may_restart)? {
            return Ok(proof);
        }
        (search.dominance, may_restart) = (Dominance::new(&search)?, false);
    }
}
