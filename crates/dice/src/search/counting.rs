//! The exact counts of one hand.
//!
//! A die of mine is as good as its negative in my opponent's hand. So the dice are dealt into two
//! halves of equal length however few I take, and each half is summed on a thread of its own.

use std::borrow::Cow;

use itertools::Itertools;
use oddsmith_core::{Die, Error as CoreError, UBig};

use super::sparse;
use crate::{
    Counts, Error,
    limits::{MAX_BYTES, MAX_WORK},
    versus,
};

/// Less work than this is not worth waking a thread for.
const WORK_FOR_THREADS: f64 = 5e5;

pub(super) fn count(dice: &[Die], hand: &[bool]) -> Result<Counts, Error> {
    if let Some(counts) = foregone(dice, hand) {
        return Ok(counts);
    }
    let halves = halves(dice, hand)?;
    let [mine, theirs] = halves
        .each_ref()
        .map(|half| half.iter().map(AsRef::as_ref).collect_vec());
    let (work, is_sparse) = plan(&mine, &theirs)?;
    if is_sparse {
        return sparse::count(&mine, &theirs);
    }
    let (mine, theirs) = if work < WORK_FOR_THREADS {
        (Die::sum(mine), Die::sum(theirs))
    } else {
        rayon::join(|| Die::sum(mine), || Die::sum(theirs))
    };
    versus(&mine?, &theirs?)
}

/// The units of work that [`count`] takes, or why it would refuse.
pub(super) fn work(dice: &[Die], hand: &[bool]) -> Result<f64, Error> {
    let halves = halves(dice, hand)?;
    let [mine, theirs] = halves
        .each_ref()
        .map(|half| half.iter().map(AsRef::as_ref).collect_vec());
    Ok(plan(&mine, &theirs)?.0)
}

/// The counts of a hand that always wins or always loses.
fn foregone(dice: &[Die], hand: &[bool]) -> Option<Counts> {
    let lead = |mine: fn(&Die) -> i64, theirs: fn(&Die) -> i64| -> i128 {
        let face = |(die, &is_mine)| {
            if is_mine {
                i128::from(mine(die))
            } else {
                -i128::from(theirs(die))
            }
        };
        dice.iter().zip(hand).map(face).sum()
    };
    let always_wins = lead(Die::lowest, Die::highest) > 0;
    (always_wins || lead(Die::highest, Die::lowest) < 0).then(|| {
        let rolls: UBig = dice.iter().map(Die::total_weight).product();
        let wins = if always_wins {
            rolls.clone()
        } else {
            UBig::ZERO
        };
        Counts::among(rolls, wins, UBig::ZERO)
    })
}

fn halves<'a>(dice: &'a [Die], hand: &[bool]) -> Result<[Vec<Cow<'a, Die>>; 2], CoreError> {
    let mut halves = [true, false].map(|side| {
        dice.iter()
            .zip(hand)
            .filter(|(_, mine)| **mine == side)
            .map(|(die, _)| Cow::Borrowed(die))
            .collect_vec()
    });
    let longer = usize::from(halves[0].len() < halves[1].len());
    for die in halves[longer].split_off(dice.len().div_ceil(2)) {
        halves[1 - longer].push(Cow::Owned(die.negated()?));
    }
    Ok(halves)
}

/// The work of the cheaper way, and whether that is the sparse one.
fn plan(mine: &[&Die], theirs: &[&Die]) -> Result<(f64, bool), CoreError> {
    let costs = [mine, theirs].map(|half| Die::sum_cost(half.iter().copied()));
    if costs.contains(&Err(CoreError::FaceOverflow)) {
        return Err(CoreError::FaceOverflow);
    }
    let dense = costs
        .into_iter()
        .fold_ok([0.0; 2], |sum, cost| [sum[0] + cost[0], sum[1] + cost[1]]);
    let dense = dense.and_then(|[work, bytes]| MAX_BYTES.check(bytes).map(|()| work));
    let sparse = sparse::work(mine) + sparse::work(theirs);
    match dense {
        Ok(work) if work <= sparse => Ok((work, false)),
        _ if MAX_WORK.check(sparse).is_ok() => Ok((sparse, true)),
        dense => Ok((dense?, false)),
    }
}
